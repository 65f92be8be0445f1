/* Whether a set's cold positions pair up three apart, found with no theorem. */
#include "core/subtraction/stream.h"

typedef struct {
    uint64_t waiting[2], waiting_count; /* even cold positions whose partner is yet to come */
    uint64_t failure;
    bool failed;
} pairing;

static bool fail_at(pairing *so_far, uint64_t n) {
    so_far->failure = n;
    so_far->failed = true;
    return false;
}

static bool pair_up(void *context, uint64_t before, const uint64_t *cold, size_t count) {
    (void)before;
    pairing *const so_far = context;
    for (size_t i = 0; i < count; i++) {
        if (so_far->waiting_count && so_far->waiting[0] + 3 < cold[i])
            return fail_at(so_far, so_far->waiting[0]);
        if (cold[i] % 2 == 0) so_far->waiting[so_far->waiting_count++] = cold[i];
        else if (!so_far->waiting_count || so_far->waiting[0] + 3 != cold[i])
            return fail_at(so_far, cold[i]);
        else {
            so_far->waiting[0] = so_far->waiting[1];
            so_far->waiting_count--;
        }
    }
    return true;
}

ng_status ng_sub_pairing(const ng_sub_set *set, uint64_t limit, const ng_run *run, bool *paired,
                         uint64_t *first_unpaired, ng_error *error) {
    NG_REQUIRE(set && paired && first_unpaired, error);
    NG_TRY(ng_sub_check_engine_limit(limit, error));
    pairing so_far = {0};
    ng_table *table = NULL;
    NG_TRY(ng_sub_open(&table, &(ng_sub_game){.set = set, .no_theorems = true}, limit, run, error));
    const ng_status status =
        ng_table_list(table, &(ng_listing){.last = limit}, pair_up, &so_far, error);
    NG_TRY(ng_table_close_after(table, status, error));
    if (!so_far.failed && so_far.waiting_count && so_far.waiting[0] + 3 <= limit)
        fail_at(&so_far, so_far.waiting[0]);
    *paired = !so_far.failed;
    *first_unpaired = so_far.failure;
    return NG_OK;
}
