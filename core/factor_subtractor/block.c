/* A block's working memory is one allocation, so that it can sit in huge pages. */
#include "core/factor_subtractor/block.h"

#include "core/runtime/memory.h"

static void *carve(ng_fs_block *block, size_t *used, size_t bytes) {
    void *part = block->memory ? (char *)block->memory + *used : NULL;
    *used += (bytes + 127) / 64 * 64;
    return part;
}

static void carve_pairs(ng_fs_block *block, size_t *used, ng_fs_pairs *pairs, size_t room) {
    pairs->far = carve(block, used, room * sizeof *pairs->far);
    pairs->offset = carve(block, used, room * sizeof *pairs->offset);
    pairs->h = carve(block, used, room * sizeof *pairs->h);
}

/* Returns the size of it all, and with no memory does nothing else. */
static size_t lay_out(ng_fs_block *block, uint64_t limit) {
    const size_t words = ng_isqrt(limit) / 64 + 16, numbers = 64 * words, word = sizeof(uint64_t);
    size_t used = 0;
    block->group_stride = (8 * words | 511) + 1 + 72; /* keeps the groups in different cache sets */
    block->far_losers = carve(block, &used, 8 * block->group_stride * word);
    block->buckets = carve(block, &used, words * sizeof *block->buckets);
    block->bucket_sizes = carve(block, &used, words * sizeof *block->bucket_sizes);
    block->unsure = carve(block, &used, words * word);
    for (size_t i = 0; i < 2; i++)
        block->factor_entries[i] = carve(block, &used, numbers / 6 * word);
    block->nearly_sure = carve(block, &used, words * word);
    block->hopeful = carve(block, &used, words * word);
    block->long_sixths = carve(block, &used, words * word);
    block->divisors = carve(block, &used, NG_MOST_DIVISORS * sizeof *block->divisors);
    block->overwritten = carve(block, &used, NG_MOST_DIVISORS * word);
    const size_t one_listing = NG_FS_BATCH + NG_MOST_DIVISORS + numbers / 4;
    block->list_room = numbers / 2;
    carve_pairs(block, &used, &block->batch, one_listing);
    carve_pairs(block, &used, &block->of_suspects, one_listing);
    carve_pairs(block, &used, &block->late, block->list_room + one_listing);
    carve_pairs(block, &used, &block->outgoing, block->list_room + one_listing);
    carve_pairs(block, &used, &block->crowded, block->list_room + 1);
    block->suspects = carve(block, &used, numbers / 6 * sizeof *block->suspects);
    block->routes = carve(block, &used, one_listing * sizeof *block->routes);
    block->row_room = words + NG_FS_OVERREAD;
    block->row_copies = carve(block, &used, NG_FS_SHORT * block->row_room * word);
    return used;
}

size_t ng_fs_block_bytes(uint64_t limit) { return lay_out(&(ng_fs_block){0}, limit); }

bool ng_fs_block_init(ng_fs_block *block, uint64_t limit, ng_fs_tail tail,
                      const ng_primes *primes) {
    *block = (ng_fs_block){.tail = tail, .primes = primes, .bucket_room = NG_FS_BUCKET - 1};
    block->memory = ng_pages_alloc(ng_fs_block_bytes(limit));
    lay_out(block, limit);
    return block->memory;
}

void ng_fs_block_free(ng_fs_block *block) {
    ng_pages_free(block->memory);
    block->memory = NULL;
}

void ng_fs_block_place(ng_fs_block *block, uint64_t start, uint32_t words) {
    block->start = start;
    block->words = words;
    block->root = (uint32_t)ng_isqrt(start + 64 * (uint64_t)words) + 1;
}
