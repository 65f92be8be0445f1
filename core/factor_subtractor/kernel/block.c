/* A block's arrays are one allocation, so that they can sit in huge pages. */
#include "core/factor_subtractor/kernel/block.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "sieve/factor_table.h"

#include <math.h>

enum { CACHE_LINE = 64, VECTOR_BYTES = 64 };

/* Newton's method doubles the right bits at each step. */
static uint32_t inverse_of(uint32_t odd) {
    uint32_t inverse = odd;
    while (inverse * odd != 1) inverse *= 2 - inverse * odd;
    return inverse;
}

static void list_moduli(ng_fs_context *context) {
    uint32_t *const moduli = context->moduli;
    for (size_t i = 0; i < NG_FS_POWERS_OF_THREE; i++)
        moduli[i] = context->primes->values[2 + i % NG_FS_SMALL_PRIMES] *
                    (i < NG_FS_SMALL_PRIMES ? 1 : moduli[i - NG_FS_SMALL_PRIMES]);
    for (uint32_t i = NG_FS_POWERS_OF_THREE, power = 3; i < NG_FS_MODULI; i++, power *= 3)
        moduli[i] = power;
    for (size_t i = 0; i < NG_FS_MODULI; i++) {
        context->inverses[i] = inverse_of(context->moduli[i]);
        context->quotients[i] = UINT32_MAX / context->moduli[i];
    }
}

void ng_fs_context_init(ng_fs_context *context, uint64_t *const *segments, const ng_primes *primes,
                        uint64_t limit) {
    *context = (ng_fs_context){.segments = segments, .limit = limit, .primes = primes};
    list_moduli(context);
}

static uint32_t root_below(uint64_t end) { return (uint32_t)ng_isqrt(end) + 1; }

/* A pair pushed from its far number may have h one past the root. */
static uint32_t margin_for(uint32_t root) { return (root / 64 + 2) * 64; }

/* Each part is followed by room for a vector that runs past its end. */
static void *carve(ng_fs_block *block, size_t *used, size_t bytes) {
    void *part = block->memory ? (char *)block->memory + *used : NULL;
    *used += (bytes + VECTOR_BYTES + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return part;
}

static void carve_pairs(ng_fs_block *block, size_t *used, ng_fs_pairs *pairs, size_t room) {
    pairs->offsets = carve(block, used, room * sizeof *pairs->offsets);
    pairs->hs = carve(block, used, room * sizeof *pairs->hs);
}

/* Row h has at most numbers / 6h + 1 pairs of one class, and there is a row for every sixth h. */
static size_t most_in_class(size_t numbers, uint32_t root) {
    return (size_t)((double)numbers / 36 * log(root)) + root / 6 + 32;
}

static void carve_lookups(ng_fs_block *block, size_t *used, ng_fs_lookups *lookups, size_t words,
                          uint32_t root) {
    const size_t sixths = 64 * words / 6 + 2;
    const size_t chained = most_in_class(64 * words, root);
    for (size_t i = 0; i < NG_FS_ROW_GROUPS; i++) {
        carve(block, used, NG_FS_MASK_MARGIN * sizeof(ng_fs_masks));
        lookups->masks[i] = carve(block, used, (words + NG_FS_MASK_MARGIN) * sizeof(ng_fs_masks));
    }
    for (size_t i = 0; i < 2; i++)
        lookups->factor_entries[i] = carve(block, used, sixths * sizeof(uint64_t));
    lookups->sure_winners = carve(block, used, words * sizeof(uint64_t));
    lookups->likely_winners = carve(block, used, words * sizeof(uint64_t));
    carve_pairs(block, used, &lookups->chained, chained);
    lookups->chained_before = carve(block, used, chained * sizeof(uint32_t));
    lookups->last_chained = carve(block, used, sixths * sizeof(uint32_t));
}

/* Returns the size of it all, and with no memory does nothing else. */
static size_t lay_out(ng_fs_block *block, uint64_t limit, size_t words) {
    const uint32_t root = root_below(limit + 1);
    const size_t with_margin = margin_for(root) / 64 + words;
    const size_t word = sizeof(uint64_t);
    const size_t half = sizeof(uint32_t);
    const size_t groups = words / 64 + 1;
    size_t used = 0;
    carve_lookups(block, &used, &block->lookups, words, root);
    block->outcomes = carve(block, &used, with_margin * word);
    block->flipped = carve(block, &used, with_margin * word);
    block->bucket_ends = carve(block, &used, with_margin * half);
    block->winning_pairs = carve(block, &used, 64 * words);
    block->pending = carve(block, &used, words * word);
    block->dirty = carve(block, &used, groups * word);
    block->tried = carve(block, &used, groups * word);
    block->pending_words = carve(block, &used, groups * word);
    block->changed = carve(block, &used, groups * word);
    block->listed_words = carve(block, &used, with_margin * half);
    block->losers = carve(block, &used, 2 * NG_FS_BATCH * half);
    block->flipped_watches = carve(block, &used, NG_FS_BATCH * half);
    carve_pairs(block, &used, &block->batch, 3 * NG_FS_BATCH);
    carve_pairs(block, &used, &block->chosen, NG_FS_BATCH);
    /* One step of listing takes up to 16 rows, none of which has more than the first. */
    carve_pairs(block, &used, &block->listed,
                4 * NG_FS_BATCH + 16 * (64 * words / 6 / NG_FS_SHORT + 1));
    /* The plain method may add NG_MOST_DIVISORS to a list that already has as many. */
    const size_t divisors =
        ng_max(NG_FS_FACTORED_AT_ONCE * NG_FS_QUICK_DIVISORS, 2 * NG_MOST_DIVISORS);
    carve_pairs(block, &used, &block->divisors, divisors);
    block->small_primes = block->classes = carve(block, &used, divisors * half);
    return used;
}

/* The lists that grow take up to four bytes a number. */
uint64_t ng_fs_block_bytes(uint64_t limit, uint32_t words) {
    return lay_out(&(ng_fs_block){0}, limit, words) + 4 * 64 * (uint64_t)words;
}

bool ng_fs_block_init(ng_fs_block *block, const ng_fs_context *context, uint32_t words) {
    *block = (ng_fs_block){.context = context};
    block->memory = ng_pages_alloc(lay_out(block, context->limit, words));
    lay_out(block, context->limit, words);
    const size_t buckets = margin_for(root_below(context->limit + 1)) / 64 + words;
    return block->memory && ng_fs_block_make_room(block, buckets + NG_FS_BATCH);
}

bool ng_fs_block_make_room(ng_fs_block *block, size_t pairs) {
    const size_t needed = block->slot_count + NG_FS_BUCKET * pairs;
    if (needed <= block->slot_room) return true;
    const size_t room = needed + needed / 2;
    uint32_t *const slots = room <= UINT32_MAX ? ng_pages_alloc(room * sizeof *slots) : NULL;
    block->out_of_slots |= !slots;
    if (!slots) return false;
    if (block->slots) memcpy(slots, block->slots, block->slot_count * sizeof *slots);
    ng_pages_free(block->slots);
    block->slots = slots;
    block->slot_room = (uint32_t)room;
    return true;
}

static void free_watches(ng_fs_watches *watches) {
    ng_bytes_free(&watches->fars);
    ng_bytes_free(&watches->pairs);
}

static void clear_watches(ng_fs_watches *watches) { watches->fars.size = watches->pairs.size = 0; }

static bool is_incomplete(const ng_fs_watches *watches) {
    return watches->fars.out_of_memory || watches->pairs.out_of_memory;
}

void ng_fs_block_free(ng_fs_block *block) {
    ng_pages_free(block->memory);
    ng_pages_free(block->slots);
    free_watches(&block->far_inside);
    free_watches(&block->far_before);
    ng_list_free(&block->pushed);
    *block = (ng_fs_block){0};
}

void ng_fs_block_place(ng_fs_block *block, uint64_t start, uint64_t end) {
    ng_fs_lookups *const lookups = &block->lookups;
    const ng_fs_context *const context = block->context;
    block->start = lookups->start = start;
    block->words = lookups->words = (uint32_t)((end - start) / 64);
    block->root = lookups->root = root_below(end);
    block->first_multiple_of_six = (uint32_t)(6 - lookups->start % 6) % 6;
    block->margin = margin_for(lookups->root);
    clear_watches(&block->far_inside);
    clear_watches(&block->far_before);
    const uint32_t buckets = block->margin / 64 + lookups->words;
    for (uint32_t i = 0; i < buckets; i++) block->bucket_ends[i] = NG_FS_BUCKET * i;
    block->slot_count = NG_FS_BUCKET * buckets;
    for (size_t i = 0; i < NG_FS_MODULI; i++)
        block->residues[i] = (uint32_t)(lookups->start % context->moduli[i]) * context->inverses[i];
}

bool ng_fs_block_ran_out_of_memory(const ng_fs_block *block) {
    return block->out_of_slots || is_incomplete(&block->far_inside) ||
           is_incomplete(&block->far_before) || block->pushed.out_of_memory;
}
