/* A block is a run of numbers that one thread decides. For a pair n = h * k with h <= k, call n - h
 * its near number and n - k its far number; the pair wins if both lose. A block starts from a guess
 * at every outcome, and corrects it as it learns more, so it need not wait for the blocks before
 * it. docs/algorithms.md says which step sees which pair. */
#ifndef NG_FS_BLOCK_H
#define NG_FS_BLOCK_H

#include "base/bytes.h"
#include "base/list.h"
#include "numgames/run.h"
#include "sieve/primes.h"

#include <assert.h>

enum {
    NG_FS_SHORT = 32,       /* a pair is short if h is below this, and long otherwise */
    NG_FS_ROWS_IN_LINE = 8, /* short rows whose masks for a word share a cache line */
    NG_FS_ROW_GROUPS = NG_FS_SHORT / NG_FS_ROWS_IN_LINE,
    NG_FS_MASK_MARGIN = 128, /* words that may be masked on either side of a block */
    NG_FS_BATCH = 512,       /* pairs that are looked up together */
    NG_FS_BUCKET = 16,       /* slots for filed pairs in a cache line */
    NG_FS_GROUP = 64 * 64,   /* numbers in the words that one word of flags covers */
    NG_FS_FACTORED_AT_ONCE = 64,
    /* The most divisors, and factors of 3, of a number that is factored quickly. */
    NG_FS_QUICK_DIVISORS = 720,
    NG_FS_MOST_THREES = 8,
};

/* The moduli that a number is tried against: the 16 primes from 5 to 61, their squares, their
 * cubes, the fourth powers of 5 and 7, and the powers of 3. Those from NG_FS_HIGH_POWERS to the
 * powers of 3 seldom divide, and are left to a slower method if they do. */
enum {
    NG_FS_SMALL_PRIMES = 16,
    NG_FS_HIGH_POWERS = 2 * NG_FS_SMALL_PRIMES + 2,
    NG_FS_POWERS_OF_THREE = NG_FS_HIGH_POWERS + NG_FS_SMALL_PRIMES,
    NG_FS_MODULI = NG_FS_POWERS_OF_THREE + NG_FS_MOST_THREES + 1
};

/* What all the blocks of a window have in common. */
typedef struct {
    uint64_t start, end;       /* of the window */
    uint64_t *const *segments; /* of the table; they hold all that is read before the window */
    uint64_t pushed_from;      /* losers before this have pushed nothing, since a run began there */
    uint64_t limit;            /* no pair past it is wanted */

    const ng_primes *primes;
    /* An odd m divides a 32-bit x if x times m's inverse is at most UINT32_MAX / m. */
    uint32_t moduli[NG_FS_MODULI], inverses[NG_FS_MODULI], quotients[NG_FS_MODULI];
} ng_fs_context;

/* Pairs, each as the offset of n in the block, and h. */
typedef struct {
    uint32_t *offsets, *hs;
    size_t count;
} ng_fs_pairs;

/* For one word and each of eight short h: the multiples of h whose far number loses. */
typedef struct {
    uint64_t rows[NG_FS_ROWS_IN_LINE];
} ng_fs_masks;

/* A block's look-up tables. */
typedef struct {
    uint64_t start; /* a multiple of 64 */
    uint32_t words;
    uint32_t root; /* no pair in the block, or whose near number is, has a larger h */
    ng_fs_masks *masks[NG_FS_ROW_GROUPS];
    /* Forecasts, which guide the work and decide nothing: the numbers with a pair that seldom
     * fails, and those with one that fails a quarter of the time at most. */
    uint64_t *sure_winners, *likely_winners;
    uint64_t *factor_entries[2]; /* of the numbers that are 0 and 4 modulo 6 */
    /* The long pairs of the numbers that are 1 modulo 6, chained together for each number. */
    ng_fs_pairs chained;
    uint32_t *last_chained, *chained_before; /* an index plus 1, or 0 */
} ng_fs_lookups;

typedef struct {
    uint32_t slot, offset;
} ng_fs_watched_pair;

/* Filed pairs whose far number is in the window, and so may change. */
typedef struct {
    ng_bytes fars;  /* of uint32_t: twice the far number's place, plus 1 if it last won */
    ng_bytes pairs; /* of ng_fs_watched_pair */
} ng_fs_watches;

/* What else it takes to file a pair that wins. */
typedef enum {
    NG_FS_GUESSING, /* its number joins the sure winners */
    NG_FS_PUSHING,  /* nothing, since every word is yet to be decided */
    NG_FS_DECIDING, /* its word may have to be decided again */
} ng_fs_phase;

typedef struct {
    const ng_fs_context *context;
    ng_fs_lookups lookups;
    uint64_t start;
    uint32_t words, root;
    uint32_t first_multiple_of_six; /* its offset */
    ng_fs_phase phase;
    /* The window's outcomes after the last round, and a bit for each word that it changed. */
    const uint64_t *guesses, *changed_guesses;
    uint32_t residues[NG_FS_MODULI]; /* the start modulo each of the moduli, times its inverse */

    /* The margin is the numbers before the block that can be near numbers, in whole words. These
     * cover the margin and then the block. */
    uint32_t margin;
    uint64_t *outcomes;
    uint64_t *flipped;     /* the outcomes that the counts have yet to follow */
    uint32_t *bucket_ends; /* for each word; its bucket starts at slot NG_FS_BUCKET * word */
    uint32_t *slots, slot_count, slot_room;
    bool out_of_slots;

    /* These cover the block alone. */
    uint8_t *winning_pairs; /* for each number, a count of those filed, up to 255 */
    bool must_recount;      /* since a count that had stopped at 255 has fallen */
    uint64_t *pending;      /* the numbers with more pairs to file, should they lose */
    /* A bit for each word that is to be decided again; that is being; that may have a pending
     * loser; and that has changed since the window last cleared this. */
    uint64_t *dirty, *tried, *pending_words, *changed;

    ng_fs_watches far_inside, far_before; /* in this block, and in earlier ones */
    size_t unwatched_flips;               /* words that far_inside has yet to follow */
    ng_list pushed;                       /* packed pairs for later blocks; the window takes them */

    /* Working lists. */
    ng_fs_pairs batch, chosen, listed, divisors;
    uint32_t *small_primes, *classes, *losers, *listed_words, *flipped_watches;

    void *memory;
} ng_fs_block;

typedef struct {
    /* The far numbers of its short pairs must lie before the window. */
    void (*fill_lookups)(const ng_fs_context *context, ng_fs_lookups *lookups);
    /* Forecasts the outcomes, for later blocks, from the look-ups and the pairs pushed from before
     * the window. */
    void (*forecast)(ng_fs_block *block, const ng_list *pushed);
    /* Makes a first guess, from what is known before the window and the pairs pushed from there. */
    void (*prepare)(ng_fs_block *block, const ng_list *pushed);
    /* Makes every outcome follow the rule from the guesses and some more pushed pairs. */
    void (*decide)(ng_fs_block *block, const ng_list *pushed);
} ng_fs_kernel;

extern const ng_fs_kernel ng_fs_kernel_portable, ng_fs_kernel_avx2, ng_fs_kernel_avx512;

/* `primes` reaches 64 past the root of the limit. */
void ng_fs_context_init(ng_fs_context *context, uint64_t *const *segments, const ng_primes *primes,
                        uint64_t limit);

/* About how much memory a block of `words` words takes near `limit`. */
uint64_t ng_fs_block_bytes(uint64_t limit, uint32_t words);

/* Makes room for any block of up to `words` words. Free it even if this fails. */
bool ng_fs_block_init(ng_fs_block *block, const ng_fs_context *context, uint32_t words);
void ng_fs_block_free(ng_fs_block *block);

/* Moves the block and its look-ups to those numbers, and forgets all about the last ones. */
void ng_fs_block_place(ng_fs_block *block, uint64_t start, uint64_t end);

/* Makes sure of slots for so many more pairs, or returns false. */
bool ng_fs_block_make_room(ng_fs_block *block, size_t pairs);

/* If so, its outcomes mean nothing. */
bool ng_fs_block_ran_out_of_memory(const ng_fs_block *block);

/* The outcomes from the block's start on. */
static inline uint64_t *ng_fs_block_outcomes(const ng_fs_block *block) {
    return block->outcomes + block->margin / 64;
}

/* A pair in one word: k, h, and in the low five bits the length of h. */
static inline uint64_t ng_fs_pack_pair(uint32_t h, uint64_t k) {
    const uint32_t length = 32 - (uint32_t)__builtin_clz(h);
    return (k << length | h) << 5 | length;
}

static inline uint32_t ng_fs_packed_h(uint64_t pair) {
    return (uint32_t)(pair >> 5) & ((UINT32_C(1) << pair % 32) - 1);
}

static inline uint64_t ng_fs_packed_n(uint64_t pair) {
    return ng_fs_packed_h(pair) * (pair >> 5 >> pair % 32);
}

#endif
