#include "core/factor_subtractor/stripes.h"

typedef struct {
    uint64_t count, segments[2 * NG_FS_SHORT]; /* a row reads at most two */
} wish_list;

static ng_status list_missing(ng_fs_store *store, wish_list *wishes, ng_error *error) {
    for (uint64_t h = 2; h < NG_FS_SHORT; h++) {
        const ng_fs_span far = ng_fs_far_span((ng_fs_span){store->count, store->count}, h);
        for (uint64_t segment = far.first; segment <= far.last; segment++) {
            if (store->words[segment]) continue;
            NG_TRY(ng_fs_store_make_place(store, segment, error));
            wishes->segments[wishes->count++] = segment;
        }
    }
    return NG_OK;
}

ng_status ng_fs_trade_rows(ng_fs_store *store, ng_error *error) {
    ng_team *const team = store->team;
    wish_list mine = {0};
    NG_TRY(ng_team_agree(team, list_missing(store, &mine, error), error));
    const wish_list *const all = ng_team_gather(team, &mine, sizeof mine);
    for (uint32_t rank = 0; rank < team->size; rank++)
        for (size_t i = 0; i < all[rank].count; i++)
            if (ng_fs_keeper(team, all[rank].segments[i]) == team->rank)
                team->send(team, rank, store->words[all[rank].segments[i]], NG_FS_SEGMENT_BYTES,
                           false);
    for (size_t i = 0; i < mine.count; i++)
        team->receive(team, ng_fs_keeper(team, mine.segments[i]), store->words[mine.segments[i]],
                      NG_FS_SEGMENT_BYTES);
    team->settle(team);
    return NG_OK;
}

ng_status ng_fs_borrow(ng_fs_store *store, uint64_t segment, ng_error *error) {
    ng_team *const team = store->team;
    const uint32_t keeper = ng_fs_keeper(team, segment);
    size_t size = 0;
    if (keeper) {
        team->send(team, keeper, &(ng_order){NG_FS_ORDER_LEND, segment}, sizeof(ng_order), true);
        size = team->expect(team, keeper);
        team->receive(team, keeper, store->words[segment], size);
    }
    return size ? NG_OK : ng_fs_forgotten(error);
}

void ng_fs_lend(const ng_fs_store *store, uint64_t segment) {
    const uint64_t *const words = store->words[segment];
    store->team->send(store->team, 0, words, words ? NG_FS_SEGMENT_BYTES : 0, false);
    store->team->settle(store->team);
}
