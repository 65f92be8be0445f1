/* A conflict is a set of picks that no game holds all of. A search branches on one whose free
 * members are all costly, and remembers those it finds. */
#ifndef NG_TAXMAN_CONFLICTS_H
#define NG_TAXMAN_CONFLICTS_H

#include "core/taxman/peel.h"

enum { NG_TAXMAN_FREE, NG_TAXMAN_KEPT, NG_TAXMAN_BARRED };

enum {
    NG_TAXMAN_REMEMBERED = 4096, /* conflicts */
    NG_TAXMAN_MOST_MEMBERS = 63, /* members of one that is remembered */
};

/* What a search knows about each number. */
typedef struct {
    uint8_t *roles;
    bool *picked;
    float *efforts; /* for a free pick, a guess at the work of searching without it */
} ng_taxman_view;

typedef struct {
    ng_taxman_peeler peeler, spare; /* each attempt starts from the spare's core */
    uint32_t *core, *members, *trial;
    uint32_t *small_picks, small_pick_count; /* those up to n/2, which may be factors */
    uint64_t *order;
    bool *listed;
    uint64_t random;
    /* A ring. Each starts with its length. */
    uint16_t (*remembered)[NG_TAXMAN_MOST_MEMBERS + 1];
    uint64_t remembered_count;
} ng_taxman_finder;

typedef struct {
    uint32_t *members, count; /* only the free ones */
    float effort;
} ng_taxman_conflict;

/* Makes its members the free ones among `picks`, which may be its own. */
static inline void ng_taxman_set_members(ng_taxman_conflict *conflict, const ng_taxman_view *view,
                                         const uint32_t *picks, uint32_t count) {
    conflict->count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (view->roles[picks[i]] == NG_TAXMAN_FREE)
            conflict->members[conflict->count++] = picks[i];
}

/* An effort to beat, so that rounding never finds the same conflict again. */
static inline float ng_taxman_just_below(float effort) { return effort * 0.999F; }

void ng_taxman_finder_init(ng_taxman_finder *finder, const ng_taxman_board *board, uint64_t seed,
                           ng_taxman_arena *arena);

/* Peels the picked ones among `candidates` into finder->core, holds that, and returns its size. */
uint32_t ng_taxman_find_core(ng_taxman_finder *finder, const ng_taxman_view *view,
                             const uint32_t *candidates, uint32_t count);

/* Shrinks that core to a conflict, several ways, and keeps any of less effort than `best`. */
void ng_taxman_find_conflict(ng_taxman_finder *finder, const ng_taxman_view *view,
                             uint32_t core_size, uint32_t attempts, ng_taxman_conflict *best);

/* For picks that peel, on a board with bridges. Returns false if they are a game, and otherwise
 * makes `found` a conflict among them. */
bool ng_taxman_find_bridge_conflict(ng_taxman_finder *finder, const ng_taxman_view *view,
                                    ng_taxman_conflict *found);

#endif
