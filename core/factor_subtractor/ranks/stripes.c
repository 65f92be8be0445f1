/* Moves whole segments between ranks. Who needs which is a matter of arithmetic, so no rank has to
 * ask for what a window reads. */
#include "core/factor_subtractor/ranks/ranks.h"

#include "base/compiler.h"

static uint32_t keeper_of(const ng_fs_ranks *ranks, uint64_t segment) {
    return (uint32_t)(segment % ng_max(ranks->team->size, 1));
}

static ng_status borrow(void *context, uint64_t segment, uint64_t *words, ng_error *error) {
    const ng_fs_ranks *const ranks = context;
    ng_team *const team = ranks->team;
    const uint32_t keeper = keeper_of(ranks, segment);
    size_t size = 0;
    if (keeper) {
        team->send(team, keeper, &(ng_order){NG_FS_ORDER_LEND, segment}, sizeof(ng_order), true);
        size = team->expect(team, keeper);
        team->receive(team, keeper, words, size);
    }
    return size ? NG_OK : ng_fs_forgotten(error);
}

void ng_fs_ranks_lend(const ng_fs_ranks *ranks, uint64_t segment) {
    const uint64_t *const words = ranks->store->words[segment];
    ranks->team->send(ranks->team, 0, words, words ? NG_FS_SEGMENT_BYTES : 0, false);
    ranks->team->settle(ranks->team);
}

void ng_fs_ranks_init(ng_fs_ranks *ranks, ng_team *team, ng_fs_store *store,
                      ng_fs_sharing *sharing) {
    const uint32_t *const workers =
        ng_team_gather(team, &sharing->workers, sizeof sharing->workers);
    for (uint32_t rank = 0; rank < team->size; rank++)
        sharing->workers = (uint32_t)ng_min(sharing->workers, workers[rank]);
    const uint64_t *const newest =
        ng_team_gather(team, &store->stripe.newest, sizeof store->stripe.newest);
    for (uint32_t rank = 0; rank < team->size; rank++)
        store->stripe.newest = ng_min(store->stripe.newest, newest[rank]);
    *ranks = (ng_fs_ranks){.team = team, .store = store, .sharing = *sharing};
    if (team->rank) return;
    store->source = borrow;
    store->source_context = ranks;
}

void ng_fs_ranks_free(ng_fs_ranks *ranks) {
    ng_bytes_free(&ranks->message);
    ng_list_free(&ranks->pairs);
}

/* The plan leaves room, and a rank that went without would leave others waiting. */
static uint64_t *place_for(const ng_fs_ranks *ranks, uint64_t segment) {
    ng_error error;
    if (ng_fs_store_make_place(ranks->store, segment, &error) != NG_OK)
        ranks->team->abort(ranks->team, error.message);
    return ranks->store->words[segment];
}

static bool is_kept_by_all(const ng_fs_store *store, uint64_t segment, uint64_t front) {
    return segment + store->stripe.newest >= front;
}

ng_status ng_fs_ranks_hand_out(ng_fs_ranks *ranks, uint64_t *next, ng_error *error) {
    ng_team *const team = ranks->team;
    ng_fs_store *const store = ranks->store;
    if (!*next) ng_team_order(team, NG_FS_ORDER_START, store->count);
    const ng_fs_span readers = {store->count * NG_FS_SEGMENT, store->limit + 1};
    const uint64_t first = ng_min(ng_fs_next_read(readers, *next), store->count);
    const uint64_t end = ng_min(first + ranks->sharing.workers, store->count);
    for (uint64_t segment = first; segment < end; segment = ng_fs_next_read(readers, segment + 1)) {
        if (!store->words[segment])
            NG_TRY(ng_fs_store_bring(store, NG_FS_QUESTION, readers, segment, end, error));
        for (uint32_t rank = 1; rank < team->size; rank++) {
            if (rank != keeper_of(ranks, segment) && !is_kept_by_all(store, segment, store->count))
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

void ng_fs_ranks_keep(ng_fs_ranks *ranks, uint64_t segment) {
    ranks->team->receive(ranks->team, 0, place_for(ranks, segment), NG_FS_SEGMENT_BYTES);
}

static ng_fs_span share_of(const ng_fs_ranks *ranks, ng_fs_layout layout, uint32_t rank) {
    return (ng_fs_span){ng_fs_share_start(layout, ranks->sharing, rank),
                        ng_fs_share_start(layout, ranks->sharing, rank + 1)};
}

/* Starts to move what each rank reads in this window, and did not in the one before. */
static void supply(ng_fs_ranks *ranks, ng_fs_layout layout) {
    ng_team *const team = ranks->team;
    ng_fs_store *const store = ranks->store;
    store->focus[NG_FS_THIS_WINDOW] = store->focus[NG_FS_NEXT_WINDOW];
    store->focus[NG_FS_NEXT_WINDOW] = store->focus[NG_FS_WINDOW_AFTER];
    store->focus[NG_FS_WINDOW_AFTER] = share_of(ranks, layout, team->rank);
    for (uint32_t rank = 0; rank < team->size; rank++) {
        const ng_fs_span readers = share_of(ranks, layout, rank);
        const ng_fs_span before = share_of(ranks, ranks->supplied, rank);
        for (uint64_t segment = ng_fs_next_read(readers, 0);
             segment < store->count && !is_kept_by_all(store, segment, store->recent);
             segment = ng_fs_next_read(readers, segment + 1)) {
            const uint32_t keeper = keeper_of(ranks, segment);
            if (keeper == rank || ng_fs_next_read(before, segment) == segment) continue;
            if (keeper == team->rank)
                team->start_sending(team, rank, store->words[segment], NG_FS_SEGMENT_BYTES);
            if (rank == team->rank)
                team->start_receiving(team, keeper, place_for(ranks, segment), NG_FS_SEGMENT_BYTES);
        }
    }
    ranks->supplied = layout;
}

static void supply_next(ng_fs_ranks *ranks) {
    ng_fs_ranks_finish_trading(ranks);
    supply(ranks, ng_fs_lay_out(ranks->sharing, ranks->supplied.end, ranks->store->limit));
}

void ng_fs_ranks_trade_rows(ng_fs_ranks *ranks, ng_fs_layout layout) {
    if (!ranks->supplied.end) {
        supply(ranks, layout);
        supply_next(ranks);
    }
    supply_next(ranks);
}

void ng_fs_ranks_finish_trading(const ng_fs_ranks *ranks) {
    ranks->team->finish_transfers(ranks->team);
}

static void send_summaries(const ng_fs_ranks *ranks, const ng_fs_record *summaries,
                           uint64_t count) {
    ng_team *const team = ranks->team;
    for (uint64_t i = 0; i < count; i++) {
        team->send(team, 0, &summaries[i], sizeof summaries[i], false);
        team->send(team, 0, ng_fs_store_packed(ranks->store, i), summaries[i].size, false);
    }
    team->settle(team);
}

/* After a failure it still takes what the others have sent. */
static ng_status record_summaries(ng_fs_ranks *ranks, const ng_fs_record *own, uint64_t first,
                                  uint64_t end, ng_status status, ng_error *error) {
    for (uint64_t segment = first; segment < end; segment++) {
        const uint32_t keeper = keeper_of(ranks, segment);
        const uint64_t thread = (segment - first) / ranks->team->size;
        ng_fs_record summary = own[thread];
        const uint8_t *packed = ng_fs_store_packed(ranks->store, thread);
        if (keeper) {
            ranks->team->receive(ranks->team, keeper, &summary, sizeof summary);
            packed = ng_team_receive(ranks->team, keeper, &ranks->message).data;
        }
        if (status == NG_OK) status = ng_fs_store_finish(ranks->store, &summary, packed, error);
    }
    return status;
}

ng_status ng_fs_ranks_finish_segments(ng_fs_ranks *ranks, uint64_t end, ng_error *error) {
    const ng_team *const team = ranks->team;
    ng_fs_store *const store = ranks->store;
    const uint64_t at_once = ng_fs_all_blocks(ranks->sharing);
    ng_status status = NG_OK;
    for (uint64_t first = store->count; first < end; first += at_once) {
        const uint64_t stop = ng_min(first + at_once, end);
        uint64_t own = first;
        while (keeper_of(ranks, own) != team->rank) own++;
        const uint64_t count = ng_fs_store_summarize(store, own, stop, team->size);
        if (team->rank) send_summaries(ranks, store->summaries, count);
        else status = record_summaries(ranks, store->summaries, first, stop, status, error);
    }
    if (team->rank) store->count = end;
    return status;
}
