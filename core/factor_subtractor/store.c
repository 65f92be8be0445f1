#include "core/factor_subtractor/store.h"

#include "core/factor_subtractor/stripes.h"
#include "core/runtime/digest.h"
#include "core/runtime/memory.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t nobody = UINT64_MAX;

/* Long pairs reach back a 64th of the way. Also: one segment being decided, one zeroed ahead of it,
 * and one to be checked behind it. */
uint64_t ng_fs_tail_segments(uint64_t limit) {
    uint64_t segments = 4;
    while (segments < limit / NG_FS_SHORT / NG_FS_SEGMENT + 4) segments *= 2;
    return segments;
}

/* Row h has yet to read from n (h-1)/h to limit (h-1)/h. That is most, 3/8, when n is 3/4 there. */
uint64_t ng_fs_most_slots(uint64_t limit) { return limit / NG_FS_SEGMENT * 3 / 8 + 8; }

/* Two segments for each row before some h, and one stretch for all the rest. */
uint64_t ng_fs_fewest_slots(uint64_t limit, bool deep) {
    const uint64_t in_tail = deep ? 0 : ng_fs_tail_segments(limit) - 2;
    uint64_t fewest = ng_fs_most_slots(limit);
    for (uint64_t h = 2; h <= NG_FS_SHORT; h++) {
        const uint64_t stretch = limit / h / NG_FS_SEGMENT + 2;
        fewest = ng_min(fewest, 2 * h + stretch - ng_min(stretch, in_tail));
    }
    return fewest;
}

ng_status ng_fs_store_init(ng_fs_store *store, uint64_t limit, uint64_t records, uint64_t slots,
                           ng_error *error) {
    const uint64_t segments = limit / NG_FS_SEGMENT + 2;
    *store = (ng_fs_store){.limit = limit,
                           .slots = slots,
                           .records = calloc(ng_max(records, segments), sizeof *store->records),
                           .words = calloc(segments, sizeof *store->words),
                           .pool = ng_pages_alloc(slots * NG_FS_SEGMENT_BYTES),
                           .tenants = calloc(slots, sizeof *store->tenants),
                           .free_slots = calloc(slots, sizeof *store->free_slots)};
    if (!store->records || !store->words || !store->pool || !store->tenants || !store->free_slots)
        return NG_OUT_OF_MEMORY(error);
    ng_fs_store_cut(store, 0);
    return NG_OK;
}

void ng_fs_store_free(ng_fs_store *store) {
    free(store->records);
    free(store->words);
    ng_pages_free(store->pool);
    ng_pages_free(store->tail.words);
    free(store->tenants);
    free(store->free_slots);
}

void ng_fs_store_cut(ng_fs_store *store, uint64_t count) {
    store->count = count;
    if (store->archive) store->archive->count = store->count = ng_min(count, store->archive->count);
    memset(store->words, 0, (store->limit / NG_FS_SEGMENT + 2) * sizeof *store->words);
    store->free_count = store->slots;
    for (uint64_t slot = 0; slot < store->slots; slot++) {
        store->tenants[slot] = nobody;
        store->free_slots[slot] = store->slots - 1 - slot;
    }
}

static bool is_read_by(uint64_t segment, ng_fs_span readers, bool deep) {
    for (uint64_t h = 2; h < NG_FS_SHORT + (uint64_t)deep; h++) {
        const ng_fs_span far = ng_fs_far_span(readers, h);
        if (segment < far.first) return false;
        if (segment <= far.last) return true;
    }
    return false;
}

static void vacate(ng_fs_store *store, uint64_t slot) {
    store->words[store->tenants[slot]] = NULL;
    store->tenants[slot] = nobody;
    store->free_slots[store->free_count++] = slot;
}

static bool must_stay(const ng_fs_store *store, uint64_t segment) {
    if (!store->team) return !store->archive;
    const ng_fs_span to_come = {store->count - 1, store->limit / NG_FS_SEGMENT};
    return ng_fs_keeper(store->team, segment) == store->team->rank &&
           is_read_by(segment, to_come, true);
}

/* Of the segments that can go, the oldest is the one that the fewest rows will read again. */
static void make_room(ng_fs_store *store) {
    const uint64_t from = store->archive ? store->focus : store->count - 1;
    const ng_fs_span to_come = {from, store->limit / NG_FS_SEGMENT},
                     focus = {store->focus, store->focus};
    uint64_t oldest = nobody;
    for (uint64_t slot = 0; slot < store->slots; slot++) {
        const uint64_t segment = store->tenants[slot];
        if (!is_read_by(segment, to_come, true)) vacate(store, slot);
        else if ((oldest == nobody || segment < store->tenants[oldest]) &&
                 !must_stay(store, segment) && !is_read_by(segment, focus, store->deep))
            oldest = slot;
    }
    if (!store->free_count && oldest != nobody) vacate(store, oldest);
}

ng_status ng_fs_store_make_place(ng_fs_store *store, uint64_t segment, ng_error *error) {
    if (!store->free_count) make_room(store);
    if (!store->free_count) return NG_FAIL(error, NG_NO_MEMORY, "the table outgrew its memory");
    const uint64_t slot = store->free_slots[--store->free_count];
    store->tenants[slot] = segment;
    store->words[segment] = store->pool + slot * NG_FS_SEGMENT_WORDS;
    return NG_OK;
}

static void leave_pool(ng_fs_store *store, uint64_t segment) {
    for (uint64_t slot = 0; slot < store->slots; slot++)
        if (store->tenants[slot] == segment) vacate(store, slot);
}

static ng_status load(ng_fs_store *store, const uint64_t *segments, size_t count, uint32_t threads,
                      ng_error *error) {
    ng_status status = NG_OK;
#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(ng_min(threads, NG_FS_CODECS)) if (count > 1 && store->archive)
    for (size_t i = 0; i < count; i++) {
        ng_error problem;
        const uint64_t segment = segments[i];
        const ng_status outcome =
            !store->archive
                ? ng_fs_borrow(store, segment, &problem)
                : ng_fs_archive_read(store->archive, (uint32_t)omp_get_thread_num(),
                                     &store->records[segment], store->words[segment], &problem);
        if (outcome == NG_OK) continue;
#pragma omp critical(ng_fs_load)
        {
            leave_pool(store, segment);
            store->words[segment] = NULL;
            store->damaged = segment;
            status = NG_FAIL(error, outcome, "%s", problem.message);
        }
    }
    return status;
}

ng_status ng_fs_store_fetch(ng_fs_store *store, uint64_t segment, ng_error *error) {
    if (store->words[segment]) return NG_OK;
    if (!ng_fs_store_can_reload(store)) return ng_fs_forgotten(error);
    store->focus = 0;
    store->deep = false;
    NG_TRY(ng_fs_store_make_place(store, segment, error));
    return load(store, &segment, 1, 1, error);
}

ng_status ng_fs_store_focus(ng_fs_store *store, uint64_t segment, bool deep, uint32_t threads,
                            ng_error *error) {
    store->focus = segment;
    store->deep = deep;
    uint64_t wanted[NG_FS_SHORT];
    size_t count = 0;
    ng_status status = NG_OK;
    for (uint64_t h = 2; ng_fs_store_can_reload(store) && h < NG_FS_SHORT + (uint64_t)deep; h++) {
        const ng_fs_span far = ng_fs_far_span((ng_fs_span){segment, segment}, h);
        for (uint64_t i = far.first; status == NG_OK && i <= far.last; i++) {
            if (store->words[i]) continue;
            status = ng_fs_store_make_place(store, i, error);
            if (status == NG_OK) wanted[count++] = i;
            if (count < NG_LENGTH(wanted)) continue;
            status = load(store, wanted, count, threads, error);
            count = 0;
        }
        if (store->archive && far.last + 1 < store->archive->count && !store->words[far.last + 1])
            ng_fs_archive_expect(store->archive, &store->records[far.last + 1]);
    }
    NG_TRY(load(store, wanted, count, threads, error));
    return status;
}

ng_status ng_fs_store_enter_tail(ng_fs_store *store, uint64_t segment, ng_error *error) {
    const uint64_t length = ng_fs_tail_segments(store->limit);
    if (!store->tail.words)
        store->tail = (ng_fs_tail){ng_pages_alloc(length * NG_FS_SEGMENT_BYTES),
                                   length * NG_FS_SEGMENT_WORDS - 1};
    if (!store->tail.words) return NG_OUT_OF_MEMORY(error);
    uint64_t *const place = ng_fs_tail_word(store->tail, segment * NG_FS_SEGMENT);
    if (segment >= length && store->words[segment - length] == place) {
        NG_TRY(ng_fs_store_make_place(store, segment - length, error));
        memcpy(store->words[segment - length], place, NG_FS_SEGMENT_BYTES);
    }
    if (store->words[segment]) leave_pool(store, segment);
    store->words[segment] = place;
    if (segment < store->count && store->archive) return load(store, &segment, 1, 1, error);
    memset(place, 0, NG_FS_SEGMENT_BYTES);
    return NG_OK;
}

void ng_fs_store_finish(ng_fs_store *store) {
    const uint64_t segment = store->count++, first = segment * NG_FS_SEGMENT;
    ng_fs_record *const record = &store->records[segment];
    *record = segment ? record[-1] : (ng_fs_record){0};
    record->hash = ng_hash(store->words[segment], NG_FS_SEGMENT_BYTES);
    record->digest = ng_digest_append(record->digest, record->hash);
    ng_fs_segment_count(store->words[segment], first, first + NG_FS_SEGMENT - 1, 6,
                        record->winners);
}

ng_status ng_fs_store_flush(ng_fs_store *store, ng_error *error) {
    while (store->archive && store->archive->count < store->count)
        NG_TRY(ng_fs_archive_append(store->archive, store->records,
                                    store->words[store->archive->count], error));
    return NG_OK;
}
