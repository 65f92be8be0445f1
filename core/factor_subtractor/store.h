/* Where each segment is. The newest lie in the tail. As the tail moves on they go to a pool of
 * slots, and leave it once no row will read them again or, with an archive, when room is short. */
#ifndef NG_FS_STORE_H
#define NG_FS_STORE_H

#include "core/factor_subtractor/archive.h"
#include "core/factor_subtractor/block.h"
#include "core/runtime/team.h"

typedef struct {
    uint64_t limit; /* no number after it is ever decided */
    uint64_t count; /* finished segments */
    ng_fs_record *records;
    uint64_t **words;       /* for each segment; NULL if it is not in memory */
    ng_fs_archive *archive; /* NULL without a checkpoint */
    ng_team *team;          /* NULL unless other ranks keep some of the segments */
    uint64_t damaged;       /* the segment behind the last NG_DAMAGED */
    ng_fs_tail tail;

    uint64_t *pool, *tenants; /* the segment in each slot */
    uint64_t *free_slots, slots, free_count;

    uint64_t focus; /* the segment whose pairs are being looked up */
    bool deep;      /* whether that includes its long pairs */
} ng_fs_store;

typedef struct {
    uint64_t first, last;
} ng_fs_span;

/* The segments with the far numbers of row h, for the numbers in the segments `from`. Row 64 stands
 * for all long pairs. */
static inline ng_fs_span ng_fs_far_span(ng_fs_span from, uint64_t h) {
    const uint64_t last = h == NG_FS_SHORT ? from.last : ((from.last + 1) * (h - 1) - 1) / h;
    return (ng_fs_span){from.first * (h - 1) / h, last};
}

/* Whether a segment that leaves memory can come back. */
static inline bool ng_fs_store_can_reload(const ng_fs_store *store) {
    return store->archive || store->team;
}

static inline ng_status ng_fs_forgotten(ng_error *error) {
    return NG_FAIL(
        error, NG_BAD_INPUT,
        "that part of the table has been forgotten; ask in rising order, or use a checkpoint");
}

/* In segments: the tail's length; the most slots that can be of use; and the fewest that will do
 * with an archive. */
uint64_t ng_fs_tail_segments(uint64_t limit);
uint64_t ng_fs_most_slots(uint64_t limit);
uint64_t ng_fs_fewest_slots(uint64_t limit, bool deep);

/* Free it even if this fails. `records` is how many records to make room for, at the least. */
ng_status ng_fs_store_init(ng_fs_store *store, uint64_t limit, uint64_t records, uint64_t slots,
                           ng_error *error);
void ng_fs_store_free(ng_fs_store *store);

/* Gives a segment a slot, for the caller to fill. */
ng_status ng_fs_store_make_place(ng_fs_store *store, uint64_t segment, ng_error *error);

/* Brings one finished segment into memory, perhaps in place of any other. */
ng_status ng_fs_store_fetch(ng_fs_store *store, uint64_t segment, ng_error *error);

/* Brings in every finished segment that holds a far number of this one's short pairs, or with
 * `deep` of any of its pairs. */
ng_status ng_fs_store_focus(ng_fs_store *store, uint64_t segment, bool deep, uint32_t threads,
                            ng_error *error);

/* Gives a segment its place in the tail: loaded if it is in the archive, and zeroed if not. */
ng_status ng_fs_store_enter_tail(ng_fs_store *store, uint64_t segment, ng_error *error);

/* Records the next segment, which has been decided in the tail. */
void ng_fs_store_finish(ng_fs_store *store);

/* Archives every finished segment. */
ng_status ng_fs_store_flush(ng_fs_store *store, ng_error *error);

/* Keeps the first `count` segments, and empties the memory. */
void ng_fs_store_cut(ng_fs_store *store, uint64_t count);

/* n's segment must be in memory. */
static inline bool ng_fs_store_wins(const ng_fs_store *store, uint64_t n) {
    return store->words[n / NG_FS_SEGMENT][n / 64 % NG_FS_SEGMENT_WORDS] >> n % 64 & 1;
}

#endif
