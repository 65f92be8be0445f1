/* The part of a table that a rank other than the leader holds. */
#include "core/factor_subtractor/plan.h"
#include "core/factor_subtractor/stripes.h"
#include "core/factor_subtractor/table.h"

static ng_status set_up(ng_fs_table *table, ng_team *team, const ng_run *run, ng_error *error) {
    ng_runner *const runner = &table->runner;
    uint64_t slots = 0;
    team->receive(team, 0, &table->limit, sizeof table->limit);
    NG_TRY(ng_runner_init(runner, run, NULL, NULL, error));
    NG_TRY(ng_fs_plan(table->limit, &runner->run, &slots, error));
    NG_TRY(ng_fs_store_init(&table->store, table->limit, 0, slots, error));
    table->store.team = team;
    return ng_primes_init(&table->primes, (uint32_t)ng_isqrt(table->limit) + 64)
               ? NG_OK
               : NG_OUT_OF_MEMORY(error);
}

/* The leader hears of each failure, and decides what follows. */
void ng_fs_help(ng_team *team, const ng_run *run) {
    ng_fs_table *const table = calloc(1, sizeof *table);
    if (!table) team->abort(team, "out of memory");
    ng_fs_store *const store = &table->store;
    ng_error error;
    ng_team_agree(team, set_up(table, team, run, &error), &error);
    for (ng_order order; (order = ng_team_next_order(team)).kind;) {
        if (order.kind == NG_FS_ORDER_START) ng_fs_store_cut(store, store->focus = order.value);
        else if (order.kind == NG_FS_ORDER_LEND) ng_fs_lend(store, order.value);
        else if (order.kind == NG_FS_ORDER_ENTER) ng_fs_refill(table, order.value, &error);
        else if (ng_fs_decide(table, &error) == NG_OK) store->count++;
    }
    ng_fs_close(table, NULL);
}
