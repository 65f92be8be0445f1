/* A block is a run of numbers no longer than the square root of its start. For a pair n = h * k
 * with h <= k, call n - h its near number and n - k its far number; the pair wins if both lose.
 * Every far number lies before the block, so much of the work on a block can be prepared while
 * earlier blocks are still being decided. docs/algorithms.md says which step sees which pair. */
#ifndef NG_FS_BLOCK_H
#define NG_FS_BLOCK_H

#include "sieve/compiler.h"
#include "sieve/factor_table.h"

enum {
    NG_FS_SHORT = 64,            /* a pair is short if h is below this, and long otherwise */
    NG_FS_FIRST_BLOCK = 1 << 13, /* from here on, a short pair's far number is before its block */
    NG_FS_BUCKET = 80,           /* 5 cache lines, so that buckets spread over the cache's sets */
    NG_FS_OVERREAD = 32,         /* words that a kernel may load past the end of its input */
    NG_FS_BATCH = 512,           /* pairs that are looked up together */
};

/* Recent outcomes, a bit each, in a ring. Bits ahead of the front mark winners found early. */
typedef struct {
    uint64_t *words;
    uint64_t word_mask;
} ng_fs_tail;

/* Long pairs whose far number has not been looked up. Numbers are relative to the block's start. */
typedef struct {
    int32_t *far;
    uint32_t *offset, *h;
    size_t count;
} ng_fs_pairs;

typedef struct {
    uint64_t start; /* a multiple of 64 */
    uint32_t words;
    uint32_t root; /* no pair in the block, or pushed from it, has a larger h */
    ng_fs_tail tail;
    const ng_primes *primes;

    /* far_rows[h] starts at the word with the far number of h's first multiple in the block. */
    const uint64_t *far_rows[NG_FS_SHORT];
    uint64_t *row_copies; /* room for each row, should it not lie in one piece */
    size_t row_room;
    uint64_t *far_losers; /* see ng_fs_far_losers */
    size_t group_stride;

    /* For each word, listed pairs with a losing far number, as h << 6 | n % 64. */
    uint32_t (*buckets)[NG_FS_BUCKET];
    uint32_t *bucket_sizes;
    uint32_t bucket_room;    /* the slot after these takes the overflow */
    ng_fs_pairs crowded;     /* pairs that found their bucket full */
    ng_fs_pairs batch, late; /* `late` waits for far numbers that were not yet known */
    size_t list_room;        /* how full a list may be and still take more */
    /* Suspects are multiples of 6 that look set to lose. Their long pairs; and those of them that
     * would mark a winner after this block. */
    ng_fs_pairs of_suspects, outgoing;
    uint32_t *suspects, *routes;

    /* For each word, the numbers to factor if nothing else shows that they win. */
    uint64_t *unsure;
    /* Forecasts from short pairs, for multiples of 6: they guide the work, and decide nothing. */
    uint64_t *nearly_sure, *hopeful;
    uint64_t *factor_entries[2]; /* of the numbers that are 0 and 4 modulo 6 */
    uint64_t *long_sixths;       /* a bit for each multiple of 6: may it have a long pair? */
    uint32_t trial_residues[2][16];
    uint32_t *divisors;
    uint64_t *overwritten;

    void *memory;
} ng_fs_block;

typedef struct {
    /* Needs the outcomes below `known`, which covers the far numbers of all short pairs. */
    void (*prepare)(ng_fs_block *block, uint64_t known);
    /* Needs every outcome before the block, and writes the block's own to the tail. */
    void (*decide)(ng_fs_block *block);
} ng_fs_kernel;

extern const ng_fs_kernel ng_fs_kernel_portable, ng_fs_kernel_avx2, ng_fs_kernel_avx512;

/* The working memory for any block up to `limit`. */
size_t ng_fs_block_bytes(uint64_t limit);
bool ng_fs_block_init(ng_fs_block *block, uint64_t limit, ng_fs_tail tail, const ng_primes *primes);
void ng_fs_block_free(ng_fs_block *block);

/* Sets the block's start, length and root. */
void ng_fs_block_place(ng_fs_block *block, uint64_t start, uint32_t words);

static inline uint64_t *ng_fs_tail_word(ng_fs_tail tail, uint64_t n) {
    return &tail.words[n / 64 & tail.word_mask];
}

static inline uint64_t ng_fs_tail_loses(ng_fs_tail tail, uint64_t n) {
    return ~*ng_fs_tail_word(tail, n) >> n % 64 & 1;
}

/* The multiples of a short h in one word whose far number loses. Eight values of h share a cache
 * line, and each such group has an array of its own. */
static inline uint64_t *ng_fs_far_losers(const ng_fs_block *block, uint32_t word, uint32_t h) {
    return &block->far_losers[h / 8 * block->group_stride + 8 * (size_t)word + h % 8];
}

/* The far number of the first multiple of h from `start` on. */
static inline uint64_t ng_fs_first_far(uint64_t start, uint32_t h) {
    return (start + h - 1) / h * (h - 1);
}

#endif
