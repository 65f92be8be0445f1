#include "core/factor_subtractor/store/store.h"

#include "base/compiler.h"
#include "base/digest.h"
#include "base/memory.h"
#include "core/table/table.h"
#include "sieve/primes.h"

#include <assert.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_PAGE = 4096, LOADS_AT_ONCE = 512 };

uint64_t ng_fs_next_read(ng_fs_span readers, uint64_t from) {
    if (readers.start == readers.end || from * NG_FS_SEGMENT >= readers.end) return UINT64_MAX;
    const uint64_t h =
        readers.end / (readers.end - from * NG_FS_SEGMENT) + 1; /* the first to get there */
    return ng_max(from, (readers.start - (readers.start + h - 1) / h) / NG_FS_SEGMENT);
}

static bool is_read_by(ng_fs_span readers, uint64_t segment) {
    return ng_fs_next_read(readers, segment) == segment;
}

/* Row h has yet to read from n (h-1)/h to limit (h-1)/h. That is most, 3/8, when n is 3/4 there. */
uint64_t ng_fs_most_to_be_read(uint64_t limit) { return limit / NG_FS_SEGMENT * 3 / 8 + 8; }

/* A stretch for each row before some h, and one stretch for all the rest. */
uint64_t ng_fs_most_read_by(uint64_t length, uint64_t limit) {
    const uint64_t segments = limit / NG_FS_SEGMENT + 1;
    const uint64_t stretch = (length + NG_FS_SEGMENT - 1) / NG_FS_SEGMENT + 1;
    const uint64_t h = 2 + ng_isqrt(segments / stretch);
    return ng_min(segments, (h - 1) * stretch + segments / h + 1);
}

static uint64_t all_segments(const ng_fs_store *store) { return store->limit / NG_FS_SEGMENT + 1; }

ng_status ng_fs_store_init(ng_fs_store *store, uint64_t limit, uint64_t records, uint64_t slots,
                           uint32_t threads, ng_error *error) {
    const uint64_t segments = limit / NG_FS_SEGMENT + 2;
    *store = (ng_fs_store){.limit = limit,
                           .records = calloc(ng_max(records, segments), sizeof *store->records),
                           .words = calloc(segments, sizeof *store->words),
                           .stripe.every = 1,
                           .threads = threads,
                           .summaries = calloc(threads, sizeof *store->summaries),
                           .pool = ng_pages_alloc(slots * NG_FS_SEGMENT_BYTES),
                           .free_slots = calloc(slots, sizeof *store->free_slots),
                           .slots = slots};
    if (!store->records || !store->words || !store->summaries || !store->pool || !store->free_slots)
        return NG_OUT_OF_MEMORY(error);
    ng_fs_store_cut(store, 0);
    return NG_OK;
}

ng_status ng_fs_store_add_codecs(ng_fs_store *store, ng_error *error) {
    store->codecs = calloc(store->threads, sizeof *store->codecs);
    bool ok = store->codecs;
    for (uint32_t i = 0; ok && i < store->threads; i++) ok = ng_fs_codec_init(&store->codecs[i]);
    return ok ? NG_OK : NG_OUT_OF_MEMORY(error);
}

void ng_fs_store_free(ng_fs_store *store) {
    for (uint32_t i = 0; store->codecs && i < store->threads; i++)
        ng_fs_codec_free(&store->codecs[i]);
    free(store->codecs);
    free(store->summaries);
    free(store->records);
    free(store->words);
    ng_pages_free(store->pool);
    free(store->free_slots);
}

void ng_fs_store_cut(ng_fs_store *store, uint64_t count) {
    if (store->archive) {
        count = ng_min(count, store->archive->count);
        store->archive->count = count;
        store->archive->begun = 0;
    }
    store->count = store->placed = store->recent = count;
    memset(store->words, 0, all_segments(store) * sizeof *store->words);
    for (size_t i = 0; i < NG_FS_FOCUSES; i++) store->focus[i] = (ng_fs_span){0};
    store->free_count = store->slots;
    for (uint64_t slot = 0; slot < store->slots; slot++)
        store->free_slots[slot] = store->pool + (store->slots - 1 - slot) * NG_FS_SEGMENT_WORDS;
}

static void vacate(ng_fs_store *store, uint64_t segment) {
    store->free_slots[store->free_count++] = store->words[segment];
    store->words[segment] = NULL;
}

static bool will_be_read(const ng_fs_store *store, uint64_t segment) {
    return is_read_by((ng_fs_span){store->recent * NG_FS_SEGMENT, store->limit + 1}, segment);
}

static bool must_stay(const ng_fs_store *store, uint64_t segment) {
    const ng_fs_stripe stripe = store->stripe;
    if (segment + stripe.newest >= store->recent) return true;
    if (stripe.every && segment % stripe.every == stripe.at && will_be_read(store, segment))
        return true;
    for (size_t i = 0; i < NG_FS_FOCUSES; i++)
        if (is_read_by(store->focus[i], segment)) return true;
    return false;
}

/* The oldest go first, since the fewest rows will read them again. */
static void free_up_to(ng_fs_store *store, uint64_t wanted, bool if_it_will_be_read) {
    const uint64_t end = ng_min(store->recent, all_segments(store));
    for (uint64_t segment = 0; segment < end && store->free_count < wanted; segment++)
        if (store->words[segment] && (if_it_will_be_read || !will_be_read(store, segment)) &&
            !must_stay(store, segment))
            vacate(store, segment);
}

void ng_fs_store_trim(ng_fs_store *store) { free_up_to(store, store->slots, true); }

ng_status ng_fs_store_make_place(ng_fs_store *store, uint64_t segment, ng_error *error) {
    if (store->words[segment]) return NG_OK;
    if (!store->free_count) {
        /* Several at a time, since the search is long. */
        const uint64_t wanted = store->slots / 64 + 1;
        free_up_to(store, wanted, false);
        if (!store->free_count) free_up_to(store, wanted, true);
    }
    if (!store->free_count) return NG_FAIL(error, NG_NO_MEMORY, "the table outgrew its memory");
    store->words[segment] = store->free_slots[--store->free_count];
    return NG_OK;
}

/* A page lies on the memory node of the thread that first writes to it. So the threads take a
 * segment each, which spreads the table over the nodes, and spares a window the page faults. */
ng_status ng_fs_store_place_ahead(ng_fs_store *store, uint64_t end, ng_error *error) {
    const uint64_t first = store->placed;
    for (; store->placed < ng_min(end, all_segments(store)); store->placed++)
        NG_TRY(ng_fs_store_make_place(store, store->placed, error));
#pragma omp parallel for schedule(static, 1)                                                       \
    num_threads(store->threads) if (store->placed > first + 1)
    for (uint64_t segment = first; segment < store->placed; segment++) {
        const uint64_t numbers = ng_min(NG_FS_SEGMENT, store->limit + 1 - segment * NG_FS_SEGMENT);
        for (uint64_t word = 0; word < numbers / 64; word += SMALLEST_PAGE / sizeof(uint64_t))
            store->words[segment][word] = 0;
    }
    return NG_OK;
}

static ng_status load_one(const ng_fs_store *store, uint64_t segment, ng_error *error) {
    if (!store->archive)
        return store->source(store->source_context, segment, store->words[segment], error);
    return ng_fs_archive_read(store->archive, &store->codecs[omp_get_thread_num()],
                              &store->records[segment], store->words[segment], error);
}

/* Of several that fail, the first is reported. */
static ng_status load(ng_fs_store *store, const uint64_t *segments, size_t count, ng_error *error) {
    ng_status status = NG_OK;
#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(store->threads) if (count > 1 && store->archive)
    for (size_t i = 0; i < count; i++) {
        ng_error problem;
        const ng_status outcome = load_one(store, segments[i], &problem);
        if (outcome == NG_OK) continue;
#pragma omp critical(ng_fs_load)
        {
            vacate(store, segments[i]);
            if (status == NG_OK || segments[i] < store->damaged) {
                store->damaged = segments[i];
                status = NG_FAIL(error, outcome, "%s", problem.message);
            }
        }
    }
    return status;
}

static ng_status prepare_to_load(ng_fs_store *store, uint64_t segment, ng_error *error) {
    if (store->archive && segment >= store->archive->count)
        NG_TRY(ng_fs_store_write(store, UINT64_MAX, error));
    return ng_fs_store_make_place(store, segment, error);
}

ng_status ng_fs_store_fetch(ng_fs_store *store, uint64_t segment, ng_error *error) {
    if (store->words[segment]) return NG_OK;
    if (!ng_fs_store_can_reload(store)) return ng_table_forgotten(error);
    store->focus[NG_FS_QUESTION] = (ng_fs_span){0};
    NG_TRY(prepare_to_load(store, segment, error));
    return load(store, &segment, 1, error);
}

/* The disk can be reading what each row comes to next. */
static void expect_after(const ng_fs_store *store, uint64_t segment) {
    if (store->archive && segment + 1 < store->archive->count && !store->words[segment + 1])
        ng_fs_archive_expect(store->archive, &store->records[segment + 1]);
}

ng_status ng_fs_store_bring(ng_fs_store *store, ng_fs_focus focus, ng_fs_span readers,
                            uint64_t first, uint64_t end, ng_error *error) {
    store->focus[focus] = readers;
    if (!ng_fs_store_can_reload(store)) return NG_OK;
    ng_status status = NG_OK;
    for (uint64_t segment = ng_fs_next_read(readers, first); status == NG_OK && segment < end;) {
        uint64_t missing[LOADS_AT_ONCE];
        size_t count = 0;
        for (; status == NG_OK && segment < end && count < LOADS_AT_ONCE;
             segment = ng_fs_next_read(readers, segment + 1)) {
            if (store->words[segment]) continue;
            status = prepare_to_load(store, segment, error);
            if (status == NG_OK) missing[count++] = segment;
        }
        NG_TRY(load(store, missing, count, error));
        for (size_t i = 0; i < count; i++) expect_after(store, missing[i]);
    }
    return status;
}

uint64_t ng_fs_store_summarize(ng_fs_store *store, uint64_t first, uint64_t end, uint64_t step) {
    assert(!store->archive || store->archive->count == store->count); /* the codecs are free */
    store->first_packed = first;
    const uint64_t count =
        first < end ? ng_min((end - first + step - 1) / step, store->threads) : 0;
#pragma omp parallel for schedule(dynamic) num_threads(store->threads) if (count > 1)
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t segment = first + i * step;
        const uint64_t *const words = store->words[segment];
        const uint64_t start = segment * NG_FS_SEGMENT;
        const uint64_t last = start + NG_FS_SEGMENT - 1;
        ng_fs_record record = {0};
        /* Nothing reads the record of a segment that the limit cuts short. */
        if (last <= store->limit) {
            record.hash = ng_hash(words, NG_FS_SEGMENT_BYTES);
            ng_stretch_count(&(ng_stretch){start, last + 1, start, .wins = words}, true, 6,
                             record.winners, 1);
            if (store->codecs) record.size = ng_fs_pack(&store->codecs[i], words);
        }
        store->summaries[i] = record;
    }
    return count;
}

ng_status ng_fs_store_finish(ng_fs_store *store, const ng_fs_record *summary, ng_error *error) {
    if (store->archive && !summary->size) return NG_OUT_OF_MEMORY(error);
    ng_fs_record *const record = &store->records[store->count];
    const ng_fs_record before = store->count ? record[-1] : (ng_fs_record){0};
    *record = *summary;
    record->digest = ng_digest_append(before.digest, record->hash);
    for (size_t i = 0; i < 6; i++) record->winners[i] += before.winners[i];
    store->count++;
    return NG_OK;
}

ng_status ng_fs_store_write(ng_fs_store *store, uint64_t most, ng_error *error) {
    ng_fs_archive *const archive = store->archive;
    if (!archive || archive->count >= store->count) return NG_OK;
    while (most && archive->count < store->count) {
        const uint64_t size = ng_min(store->records[archive->count].size - archive->begun, most);
        const uint8_t *const packed =
            ng_fs_store_packed(store, archive->count - store->first_packed);
        NG_TRY(ng_fs_archive_append(archive, store->records, packed, size, error));
        most -= size;
    }
    ng_fs_archive_start_writing(archive);
    return NG_OK;
}
