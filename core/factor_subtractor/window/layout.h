/* Where windows and their blocks lie. It follows from the start and the number of blocks alone, so
 * ranks agree on it without a word. */
#ifndef NG_FS_LAYOUT_H
#define NG_FS_LAYOUT_H

#include "base/compiler.h"
#include "core/factor_subtractor/kernel/block.h"

enum {
    NG_FS_FIRST_WINDOW = 1 << 13, /* the numbers before this are decided one by one */
    NG_FS_LEAST_BLOCK = 1 << 16,  /* unless the window has to be short */
};

/* The blocks of a window are dealt out in equal shares, of which a process decides one. */
typedef struct {
    uint32_t workers; /* blocks in a share, and threads to decide them */
    uint32_t shares, share;
} ng_fs_sharing;

/* From `start` up to `end`, in equal blocks of whole groups. The last may be short or empty. */
typedef struct {
    uint64_t start, end;
    uint32_t block_words;
} ng_fs_layout;

static inline uint64_t ng_fs_all_blocks(ng_fs_sharing sharing) {
    return (uint64_t)sharing.workers * sharing.shares;
}

/* The far numbers of a window's short pairs must lie before it, and a place in it fit 31 bits. */
static inline uint64_t ng_fs_most_numbers(uint64_t start) {
    return ng_min(start / NG_FS_SHORT, INT32_MAX) / 64 * 64;
}

/* A block visits a row for every two numbers below its root, so it should not be much shorter than
 * that. A longer one only falls out of the caches. */
static inline uint32_t ng_fs_block_words(ng_fs_sharing sharing, uint64_t start) {
    /* A block alone waits for no other, and ranks wait longest. */
    const uint64_t least = sharing.shares > 1    ? NG_FS_LEAST_BLOCK
                           : sharing.workers > 1 ? NG_FS_LEAST_BLOCK
                                                 : NG_FS_LEAST_BLOCK * 5 / 8;
    const uint64_t wanted = ng_max(least, ng_isqrt(start));
    const uint64_t most = ng_fs_most_numbers(start) / ng_max(1, ng_fs_all_blocks(sharing));
    return 64 * (uint32_t)ng_max(1, ng_min(wanted, most) / NG_FS_GROUP);
}

/* No window up to `limit` has more numbers. */
static inline uint64_t ng_fs_longest_window(ng_fs_sharing sharing, uint64_t limit) {
    return 64 * ng_fs_all_blocks(sharing) * ng_fs_block_words(sharing, limit);
}

/* The window that begins at `start`. */
static inline ng_fs_layout ng_fs_lay_out(ng_fs_sharing sharing, uint64_t start, uint64_t limit) {
    const uint64_t length = ng_min(ng_fs_longest_window(sharing, start), ng_fs_most_numbers(start));
    return (ng_fs_layout){start, ng_min(start + length, limit + 1),
                          ng_fs_block_words(sharing, start)};
}

/* Where a block starts, counting through all shares. */
static inline uint64_t ng_fs_block_start(ng_fs_layout layout, uint64_t block) {
    return ng_min(layout.start + 64 * block * layout.block_words, layout.end);
}

static inline uint64_t ng_fs_share_start(ng_fs_layout layout, ng_fs_sharing sharing,
                                         uint32_t share) {
    return ng_fs_block_start(layout, (uint64_t)share * sharing.workers);
}

#endif
