#include "core/subtraction/partners.h"

typedef struct {
    const ng_sub_partners *partners;
    uint8_t *items;
    uint64_t count;
    size_t item_size;
} ring_array;

/* Where the piece that is here after so many passes starts; or with `ahead` as 1, the next. */
static uint64_t start_of(ring_array array, uint32_t passes, uint32_t ahead) {
    const uint64_t piece = (ng_sub_share(array.partners) + passes) % ng_sub_shares(array.partners);
    return ng_sub_piece_start(array.partners, array.count, piece + ahead);
}

static ng_sub_piece piece_after(ring_array array, uint32_t passes) {
    const uint64_t first = start_of(array, passes, 0);
    return (ng_sub_piece){array.items + first * array.item_size,
                          (start_of(array, passes, 1) - first) * array.item_size};
}

static void pass_on(ring_array array, uint32_t passes) {
    array.partners->pass(array.partners->context, piece_after(array, passes),
                         piece_after(array, passes + 1));
}

void ng_sub_work_in_turn(const ng_sub_partners *partners, void *items, uint64_t count,
                         size_t item_size, ng_sub_piece_worker *work, void *context) {
    const ring_array array = {partners, items, count, item_size};
    const uint32_t shares = ng_sub_shares(partners);
    for (uint32_t turn = 0; turn < 2 * shares - 1; turn++) {
        if (turn) pass_on(array, turn - 1);
        if (turn < shares) work(context, start_of(array, turn, 0), start_of(array, turn, 1), turn);
    }
}

void ng_sub_all_gather(const ng_sub_partners *partners, void *items, uint64_t count,
                       size_t item_size) {
    for (uint32_t passes = 0; passes + 1 < ng_sub_shares(partners); passes++)
        pass_on((ring_array){partners, items, count, item_size}, passes);
}
