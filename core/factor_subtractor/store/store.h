/* Where each segment is. Those in memory lie in a pool of slots. When slots run short, a segment
 * leaves if no row will read it again, or else if it can be brought back. */
#ifndef NG_FS_STORE_H
#define NG_FS_STORE_H

#include "core/factor_subtractor/store/archive.h"

/* Numbers, from `start` up to `end`. */
typedef struct {
    uint64_t start, end;
} ng_fs_span;

static inline ng_fs_span ng_fs_segment_span(uint64_t segment) {
    return (ng_fs_span){segment * NG_FS_SEGMENT, (segment + 1) * NG_FS_SEGMENT};
}

/* The first segment from `from` on that the pairs of `readers` read, or UINT64_MAX. Row h reads
 * (h - 1) / h of the way to its numbers. */
uint64_t ng_fs_next_read(ng_fs_span readers, uint64_t from);

/* The segments that stay for as long as they will be read: every so many, and the newest. */
typedef struct {
    uint64_t every, at; /* `every` is 0 for none */
    uint64_t newest;
} ng_fs_stripe;

/* Fills a segment's place from somewhere other than the archive. */
typedef ng_status ng_fs_source(void *context, uint64_t segment, uint64_t *words, ng_error *error);

typedef enum { NG_FS_QUESTION, NG_FS_THIS_WINDOW, NG_FS_NEXT_WINDOW, NG_FS_FOCUSES } ng_fs_focus;

typedef struct {
    uint64_t limit;  /* no number after it is ever decided */
    uint64_t count;  /* finished segments */
    uint64_t placed; /* those, and the ones that have a slot to be decided in */
    uint64_t recent; /* from this one on, all stay, and so do the stripe's that they read */
    ng_fs_record *records;
    uint64_t **words; /* for each segment; NULL if it is not in memory */

    ng_fs_stripe stripe;
    ng_fs_span focus[NG_FS_FOCUSES]; /* whatever these read stays */
    ng_fs_archive *archive;          /* NULL without a checkpoint */
    ng_fs_source *source;            /* may be NULL */
    void *source_context;
    uint64_t damaged; /* the segment behind the last NG_DAMAGED */

    uint32_t threads;
    ng_fs_record *summaries; /* one for each thread */
    ng_fs_codec *codecs;     /* one for each thread, or NULL if nothing is compressed */
    uint64_t first_packed;   /* the segment in the first codec */
    uint64_t *pool, **free_slots, slots, free_count;
} ng_fs_store;

/* Whether a segment that leaves memory can come back. */
static inline bool ng_fs_store_can_reload(const ng_fs_store *store) {
    return store->archive || store->source;
}

/* The most segments that will be read again, at any time on the way to `limit`; and the most that
 * `length` neighbouring numbers read. */
uint64_t ng_fs_most_to_be_read(uint64_t limit);
uint64_t ng_fs_most_read_by(uint64_t length, uint64_t limit);

/* It keeps all that will be read. Free it even if this fails. `records` is how many records to make
 * room for, at the least. */
ng_status ng_fs_store_init(ng_fs_store *store, uint64_t limit, uint64_t records, uint64_t slots,
                           uint32_t threads, ng_error *error);
ng_status ng_fs_store_add_codecs(ng_fs_store *store, ng_error *error);
void ng_fs_store_free(ng_fs_store *store);

/* Keeps the first `count` segments, and empties the memory. */
void ng_fs_store_cut(ng_fs_store *store, uint64_t count);

/* Lets go of every segment that need not stay. */
void ng_fs_store_trim(ng_fs_store *store);

/* Gives a segment a slot if it has none, for the caller to fill. */
ng_status ng_fs_store_make_place(ng_fs_store *store, uint64_t segment, ng_error *error);

/* Gives a slot to each segment before `end` that is yet to be decided. */
ng_status ng_fs_store_place_ahead(ng_fs_store *store, uint64_t end, ng_error *error);

/* Brings in the finished segments from `first` up to `end` that `readers` read, and keeps them in
 * focus. */
ng_status ng_fs_store_bring(ng_fs_store *store, ng_fs_focus focus, ng_fs_span readers,
                            uint64_t first, uint64_t end, ng_error *error);

/* The same for all that they read. */
static inline ng_status ng_fs_store_focus(ng_fs_store *store, ng_fs_focus focus, ng_fs_span readers,
                                          ng_error *error) {
    return ng_fs_store_bring(store, focus, readers, 0, store->count, error);
}

/* Brings one finished segment into memory, perhaps in place of any other. */
ng_status ng_fs_store_fetch(ng_fs_store *store, uint64_t segment, ng_error *error);

/* Counts, hashes and perhaps compresses up to store->threads decided segments at once: `first`, and
 * each `step` after it before `end`. The ith goes to
 * codec i and summary i, which is a record for that segment alone. Returns how many. */
uint64_t ng_fs_store_summarize(ng_fs_store *store, uint64_t first, uint64_t end, uint64_t step);

static inline const uint8_t *ng_fs_store_packed(const ng_fs_store *store, uint64_t i) {
    return store->codecs ? store->codecs[i].packed : NULL;
}

/* Finishes the next segment, given its summary. It is yet to be written. */
ng_status ng_fs_store_finish(ng_fs_store *store, const ng_fs_record *summary, ng_error *error);

/* Writes up to `most` bytes of the finished segments that wait in the codecs. All must be written
 * before more are summarized. Windows may be decided meanwhile. */
ng_status ng_fs_store_write(ng_fs_store *store, uint64_t most, ng_error *error);

#endif
