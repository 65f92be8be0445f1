/* Who needs which segment is a matter of arithmetic, so no rank has to ask for what it reads. */
#include "core/factor_subtractor/ranks/stripes.h"

#include "base/compiler.h"
#include "core/table/table.h"

static uint32_t keeper_of(const ng_fs_stripes *stripes, uint64_t segment) {
    return (uint32_t)(segment % ng_max(stripes->team->size, 1));
}

static ng_status borrow(void *context, uint64_t segment, uint64_t *words, ng_error *error) {
    const ng_fs_stripes *const stripes = context;
    ng_team *const team = stripes->team;
    const uint32_t keeper = keeper_of(stripes, segment);
    size_t size = 0;
    if (keeper) {
        team->send(team, keeper, &(ng_order){NG_FS_ORDER_LEND, segment}, sizeof(ng_order), true);
        size = team->expect(team, keeper);
        team->receive(team, keeper, words, size);
    }
    return size ? NG_OK : ng_table_forgotten(error);
}

void ng_fs_stripes_lend(const ng_fs_stripes *stripes, uint64_t segment) {
    const uint64_t *const words = stripes->store->words[segment];
    stripes->team->send(stripes->team, 0, words, words ? NG_FS_SEGMENT_BYTES : 0, false);
    stripes->team->settle(stripes->team);
}

void ng_fs_stripes_init(ng_fs_stripes *stripes, ng_team *team, ng_fs_store *store,
                        ng_fs_sharing *sharing) {
    const uint32_t *const workers =
        ng_team_gather(team, &sharing->workers, sizeof sharing->workers);
    for (uint32_t rank = 0; rank < team->size; rank++)
        sharing->workers = (uint32_t)ng_min(sharing->workers, workers[rank]);
    const uint64_t *const newest =
        ng_team_gather(team, &store->stripe.newest, sizeof store->stripe.newest);
    for (uint32_t rank = 0; rank < team->size; rank++)
        store->stripe.newest = ng_min(store->stripe.newest, newest[rank]);
    *stripes = (ng_fs_stripes){.team = team, .store = store, .sharing = *sharing};
    if (team->rank) return;
    store->source = borrow;
    store->source_context = stripes;
}

/* The plan leaves room, and a rank that went without would leave others waiting. */
static uint64_t *place_for(const ng_fs_stripes *stripes, uint64_t segment) {
    ng_error error;
    if (ng_fs_store_make_place(stripes->store, segment, &error) != NG_OK)
        stripes->team->abort(stripes->team, error.message);
    return stripes->store->words[segment];
}

static bool is_kept_by_all(const ng_fs_store *store, uint64_t segment, uint64_t front) {
    return segment + store->stripe.newest >= front;
}

ng_status ng_fs_stripes_hand_out(ng_fs_stripes *stripes, uint64_t *next, ng_error *error) {
    ng_team *const team = stripes->team;
    ng_fs_store *const store = stripes->store;
    if (!*next) ng_team_order(team, NG_FS_ORDER_START, store->count);
    const ng_fs_span readers = {store->count * NG_FS_SEGMENT, store->limit + 1};
    const uint64_t first = ng_min(ng_fs_next_read(readers, *next), store->count);
    const uint64_t end = ng_min(first + stripes->sharing.workers, store->count);
    for (uint64_t segment = first; segment < end; segment = ng_fs_next_read(readers, segment + 1)) {
        if (!store->words[segment])
            NG_TRY(ng_fs_store_bring(store, NG_FS_QUESTION, readers, segment, end, error));
        for (uint32_t rank = 1; rank < team->size; rank++) {
            if (rank != keeper_of(stripes, segment) &&
                !is_kept_by_all(store, segment, store->count))
                continue;
            team->send(team, rank, &(ng_order){NG_FS_ORDER_KEEP, segment}, sizeof(ng_order), true);
            team->send(team, rank, store->words[segment], NG_FS_SEGMENT_BYTES, false);
        }
        team->settle(team);
    }
    store->focus[NG_FS_QUESTION] = (ng_fs_span){0};
    ng_fs_store_trim(store);
    *next = end;
    return NG_OK;
}

void ng_fs_stripes_keep(ng_fs_stripes *stripes, uint64_t segment) {
    stripes->team->receive(stripes->team, 0, place_for(stripes, segment), NG_FS_SEGMENT_BYTES);
}

static ng_fs_span share_of(const ng_fs_stripes *stripes, ng_fs_layout layout, uint32_t rank) {
    return (ng_fs_span){ng_fs_share_start(layout, stripes->sharing, rank),
                        ng_fs_share_start(layout, stripes->sharing, rank + 1)};
}

/* Starts to move what each rank reads in this window, and did not in the one before. */
static void start_transfers(ng_fs_stripes *stripes, ng_fs_layout layout) {
    ng_team *const team = stripes->team;
    ng_fs_store *const store = stripes->store;
    store->focus[NG_FS_THIS_WINDOW] = store->focus[NG_FS_NEXT_WINDOW];
    store->focus[NG_FS_NEXT_WINDOW] = share_of(stripes, layout, team->rank);
    for (uint32_t rank = 0; rank < team->size; rank++) {
        const ng_fs_span readers = share_of(stripes, layout, rank);
        const ng_fs_span before = share_of(stripes, stripes->sent_for, rank);
        for (uint64_t segment = ng_fs_next_read(readers, 0);
             segment < store->count && !is_kept_by_all(store, segment, store->recent);
             segment = ng_fs_next_read(readers, segment + 1)) {
            const uint32_t keeper = keeper_of(stripes, segment);
            if (keeper == rank || ng_fs_next_read(before, segment) == segment) continue;
            if (keeper == team->rank)
                team->start_sending(team, rank, store->words[segment], NG_FS_SEGMENT_BYTES);
            if (rank == team->rank)
                team->start_receiving(team, keeper, place_for(stripes, segment),
                                      NG_FS_SEGMENT_BYTES);
        }
    }
    stripes->sent_for = layout;
}

void ng_fs_stripes_transfer_rows(ng_fs_stripes *stripes, ng_fs_layout layout) {
    if (!stripes->sent_for.end) start_transfers(stripes, layout);
    stripes->team->finish_transfers(stripes->team);
    start_transfers(stripes, ng_fs_lay_out(stripes->sharing, layout.end, stripes->store->limit));
}

static void send_summaries(const ng_fs_stripes *stripes, const ng_fs_record *summaries,
                           uint64_t count) {
    ng_team *const team = stripes->team;
    for (uint64_t i = 0; i < count; i++) {
        team->send(team, 0, &summaries[i], sizeof summaries[i], false);
        team->send(team, 0, ng_fs_store_packed(stripes->store, i), summaries[i].size, false);
    }
    team->settle(team);
}

/* After a failure it still takes what the others have sent. */
static ng_status record_summaries(ng_fs_stripes *stripes, const ng_fs_record *own, uint64_t first,
                                  uint64_t end, ng_status status, ng_error *error) {
    ng_fs_store *const store = stripes->store;
    for (uint64_t segment = first; segment < end; segment++) {
        const uint32_t keeper = keeper_of(stripes, segment);
        const uint64_t thread = (segment - first) / stripes->team->size;
        ng_fs_record summary = own[thread];
        const uint8_t *packed = ng_fs_store_packed(store, thread);
        if (keeper) {
            stripes->team->receive(stripes->team, keeper, &summary, sizeof summary);
            packed = ng_team_receive(stripes->team, keeper, &stripes->message).data;
        }
        if (status == NG_OK) status = ng_fs_store_finish(store, &summary, error);
        if (status == NG_OK && store->archive)
            status =
                ng_fs_archive_append(store->archive, store->records, packed, summary.size, error);
    }
    if (store->archive) store->count = store->archive->count; /* less one that was not written */
    return status;
}

ng_status ng_fs_stripes_finish_segments(ng_fs_stripes *stripes, uint64_t end, ng_error *error) {
    const ng_team *const team = stripes->team;
    ng_fs_store *const store = stripes->store;
    const uint64_t at_once = ng_fs_all_blocks(stripes->sharing);
    ng_status status = NG_OK;
    for (uint64_t first = store->count; first < end; first += at_once) {
        const uint64_t stop = ng_min(first + at_once, end);
        uint64_t own = first;
        while (keeper_of(stripes, own) != team->rank) own++;
        const uint64_t count = ng_fs_store_summarize(store, own, stop, team->size);
        if (team->rank) send_summaries(stripes, store->summaries, count);
        else status = record_summaries(stripes, store->summaries, first, stop, status, error);
    }
    if (team->rank) store->count = end;
    if (store->archive) ng_fs_archive_start_writing(store->archive);
    return status;
}
