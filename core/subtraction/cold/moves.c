#include "core/subtraction/cold/moves.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"

enum { DENSE_GAP = 128, FEWEST_DENSE = 64 };

static uint64_t *new_bitmap(uint64_t places) {
    return ng_pages_alloc((places + 3 * (uint64_t)NG_SUB_TILE) / 8);
}

static bool make_bitmap(ng_sub_move_class *class) {
    const ng_list *const shifts = &class->shifts;
    if (shifts->count < FEWEST_DENSE ||
        shifts->items[shifts->count - 1] / DENSE_GAP > shifts->count)
        return true;
    class->bits = new_bitmap(shifts->items[shifts->count - 1]);
    for (size_t i = 0; class->bits && i < shifts->count; i++)
        ng_set_bit(class->bits, NG_SUB_TILE + shifts->items[i]);
    return class->bits;
}

static bool list_shortest(ng_sub_moves_by_class *moves, const ng_list *members) {
    const uint64_t fitting = ng_list_below(members, moves->planes << 32);
    moves->short_count = ng_max(ng_list_below(members, moves->planes * NG_SUB_TILE),
                                ng_min(fitting, NG_SUB_MOST_LINKS));
    moves->shortest = calloc(moves->short_count + 1, sizeof *moves->shortest);
    for (size_t i = 0; moves->shortest && i < moves->short_count; i++)
        moves->shortest[i] = (ng_sub_short_move){(uint32_t)(members->items[i] / moves->planes),
                                                 (uint32_t)(members->items[i] % moves->planes)};
    return moves->shortest;
}

bool ng_sub_classify_moves(ng_sub_moves_by_class *moves, const ng_list *members) {
    if (!list_shortest(moves, members)) return false;
    for (size_t i = 0; i < members->count; i++)
        ng_list_add(&moves->classes[members->items[i] % moves->planes].shifts,
                    members->items[i] / moves->planes);
    for (uint64_t c = 0; c < moves->planes; c++)
        if (moves->classes[c].shifts.out_of_memory || !make_bitmap(&moves->classes[c]))
            return false;
    return true;
}

bool ng_sub_add_far_move(ng_sub_moves_by_class *moves, uint64_t move) {
    ng_sub_move_class *const class = &moves->classes[move % moves->planes];
    if (!class->far) class->far = new_bitmap(moves->far_places);
    if (class->far) ng_set_bit(class->far, NG_SUB_TILE + move / moves->planes);
    return class->far;
}

void ng_sub_classes_free(ng_sub_moves_by_class *moves) {
    free(moves->shortest);
    for (uint64_t c = 0; c < moves->planes; c++) {
        ng_list_free(&moves->classes[c].shifts);
        ng_pages_free(moves->classes[c].bits);
        ng_pages_free(moves->classes[c].far);
    }
}

uint64_t ng_sub_moves_within(const ng_sub_moves_by_class *moves, uint64_t places) {
    uint64_t count = 0;
    for (uint64_t c = 0; c < moves->planes; c++)
        count += ng_list_below(&moves->classes[c].shifts, places);
    return count;
}
