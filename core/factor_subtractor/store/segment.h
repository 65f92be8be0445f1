/* The table is a run of segments. A finished one never changes, and has a record. */
#ifndef NG_FS_SEGMENT_H
#define NG_FS_SEGMENT_H

#include "core/table/stretch.h"

#define NG_FS_SEGMENT NG_CHUNK /* numbers, so that a record can hold the digest */
#define NG_FS_SEGMENT_WORDS (NG_FS_SEGMENT / 64)
#define NG_FS_SEGMENT_BYTES (NG_FS_SEGMENT / 8)

/* As it lies in the index file. */
typedef struct {
    uint64_t offset, size; /* in the segments file */
    uint64_t hash;         /* of the outcomes */
    uint64_t digest;       /* up to the segment's end */
    uint64_t winners[6];   /* up to the segment's end, by residue modulo 6 */
    uint64_t checksum;
} ng_fs_record;

/* Word `word` of a table, given where each segment is. */
static inline uint64_t *ng_fs_word(uint64_t *const *segments, uint64_t word) {
    return &segments[word / NG_FS_SEGMENT_WORDS][word % NG_FS_SEGMENT_WORDS];
}

static inline bool ng_fs_wins(uint64_t *const *segments, uint64_t n) {
    return *ng_fs_word(segments, n / 64) >> n % 64 & 1;
}

#endif
