/* The moves, in a class for each residue. A move of class c takes plane p to plane p + c, or
 * if that wraps round, to the next place of plane p + c - planes. */
#ifndef NG_SUB_COLD_MOVES_H
#define NG_SUB_COLD_MOVES_H

#include "base/list.h"
#include "core/subtraction/cold/planes.h"

typedef struct {
    ng_list shifts; /* the moves, divided by the count of planes */
    uint64_t *bits; /* the same, if they are dense; with a tile of zeros before and after */
    uint64_t *far;  /* like `bits`, for the longer moves that are not listed; or NULL if none */
} ng_sub_move_class;

typedef struct {
    uint32_t shift, class;
} ng_sub_short_move;

enum {
    NG_SUB_MOST_LINKS = 1 << 13,
    /* Of a dense formula's moves. That is more than lie within a row, or can be links. */
    NG_SUB_MOST_LISTED = 1 << 19,
};

typedef struct {
    uint64_t planes;
    ng_sub_tile_kernel *kernel;
    ng_sub_move_class classes[NG_SUB_MOST_PLANES];
    /* In rising order: all within a row, and NG_SUB_MOST_LINKS if there are so many that fit. */
    ng_sub_short_move *shortest;
    size_t short_count;
    uint64_t far_from, far_places; /* the least shift in any `far` bitmap, and their length */
} ng_sub_moves_by_class;

/* Fills in the classes. Free them even if memory runs out, which gives false. */
bool ng_sub_classify_moves(ng_sub_moves_by_class *moves, const ng_list *members);

/* Adds a move that is longer than all that are listed, and within `far_places`. */
bool ng_sub_add_far_move(ng_sub_moves_by_class *moves, uint64_t move);

void ng_sub_classes_free(ng_sub_moves_by_class *moves);

/* How many listed moves shift by less than this. */
uint64_t ng_sub_moves_within(const ng_sub_moves_by_class *moves, uint64_t places);

static inline bool ng_sub_wraps(uint64_t source, uint64_t target) { return source > target; }

static inline const ng_sub_move_class *ng_sub_class_between(const ng_sub_moves_by_class *moves,
                                                            uint64_t source, uint64_t target) {
    return &moves->classes[source > target ? target + moves->planes - source : target - source];
}

#endif
