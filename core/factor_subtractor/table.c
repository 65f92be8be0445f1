/* One step of the engine decides a segment, double-checks one, or reloads one into the tail. */
#include "core/factor_subtractor/table.h"

#include "core/factor_subtractor/check.h"
#include "core/factor_subtractor/moves.h"
#include "core/factor_subtractor/plan.h"
#include "core/factor_subtractor/stripes.h"
#include "core/runtime/digest.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SAMPLE = 256 /* numbers in each segment */, MOST_REPAIRS = 100, SLOTS_TO_READ = 4 };

static uint64_t all_segments(const ng_fs_table *table) { return table->limit / NG_FS_SEGMENT + 1; }

static ng_status commit(ng_fs_table *table, ng_error *error) {
    const uint64_t count = table->archive.count;
    const ng_fs_record last = count ? table->store.records[count - 1] : (ng_fs_record){0};
    uint64_t winners = 0;
    for (size_t i = 0; i < 6; i++) winners += last.winners[i];
    return ng_checkpoint_commit(table->runner.checkpoint,
                                json_pack("{sosososo}", "decided_below",
                                          json_count(count * NG_FS_SEGMENT), "double_checked_below",
                                          json_count(table->checked * NG_FS_SEGMENT), "winners",
                                          json_count(winners), "digest", json_digest(last.digest)),
                                error);
}

static ng_status save(void *state, ng_error *error) {
    ng_fs_table *const table = state;
    NG_TRY(ng_fs_store_flush(&table->store, error));
    NG_TRY(ng_fs_archive_sync(&table->archive, table->store.records, error));
    return commit(table, error);
}

static ng_status fall_back(ng_fs_table *table, uint64_t count, ng_error *error) {
    ng_fs_store_cut(&table->store, table->store.archive ? count : 0);
    table->checked = ng_min(table->checked, table->store.count);
    table->in_tail = 0;
    if (!table->store.archive || ng_checkpoint_may_write(table->runner.checkpoint, NULL) != NG_OK)
        return NG_OK;
    /* The manifest goes first, so that it never promises what the files have lost. */
    NG_TRY(ng_file_sync(&table->archive.segments, error));
    NG_TRY(ng_file_sync(&table->archive.index, error));
    return commit(table, error);
}

ng_status ng_fs_recover(ng_fs_table *table, ng_status status, const ng_error *problem,
                        ng_error *error) {
    if (status == NG_OK) return NG_OK;
    if (status != NG_DAMAGED || ++table->repairs > MOST_REPAIRS)
        return NG_FAIL(error, status, "%s", problem->message);
    ng_runner_notice(&table->runner, "%s; keeping the table below %" PRIu64, problem->message,
                     table->store.damaged * NG_FS_SEGMENT);
    return fall_back(table, table->store.damaged, error);
}

/* Nothing from a wrong outcome on is kept, so that no later question gets a wrong answer. */
static ng_status drop_if_wrong(ng_fs_table *table, uint64_t segment, ng_status status) {
    if (status == NG_MISMATCH) fall_back(table, segment, NULL);
    return status;
}

static ng_status check_sample(ng_fs_table *table, uint64_t segment, ng_error *error) {
    const uint64_t first = segment * NG_FS_SEGMENT,
                   length = ng_min(NG_FS_SEGMENT, table->store.limit + 1 - first);
    table->sample_seed = ng_digest_append(table->sample_seed, segment);
    const uint64_t start =
        first + table->sample_seed % (length / SAMPLE + !(length / SAMPLE)) * SAMPLE;
    ng_fs_walk walk = {.next = start, .last = ng_min(start + SAMPLE - 1, table->store.limit)};
    return drop_if_wrong(table, segment,
                         ng_fs_walk_on(&walk, &table->store, &table->primes, error));
}

static ng_status check_next(ng_fs_table *table, ng_error *error) {
    NG_TRY(
        ng_fs_store_focus(&table->store, table->checked, true, table->runner.run.threads, error));
    const ng_status status =
        ng_fs_check_segment(&table->store, table->checked, &table->runner, error);
    if (status == NG_STOPPED) return NG_OK;
    NG_TRY(drop_if_wrong(table, table->checked, status));
    table->checked++;
    return NG_OK;
}

ng_status ng_fs_refill(ng_fs_table *table, uint64_t segment, ng_error *error) {
    ng_fs_store *const store = &table->store;
    ng_team *const team = store->team;
    NG_TRY(ng_team_agree(team, ng_fs_store_enter_tail(store, segment, error), error));
    table->in_tail = segment + 1;
    if (segment == store->count) ng_fs_push_across(store->tail, segment * NG_FS_SEGMENT);
    else if (team && team->rank) team->receive(team, 0, store->words[segment], NG_FS_SEGMENT_BYTES);
    else if (team) {
        for (uint32_t rank = 1; rank < team->size; rank++)
            team->send(team, rank, store->words[segment], NG_FS_SEGMENT_BYTES, false);
        team->settle(team);
    }
    return NG_OK;
}

/* Ranks get their stripes as the segments pass through the tail, so they start from the oldest that
 * a row reads. */
static ng_status refill_tail(ng_fs_table *table, ng_error *error) {
    const ng_fs_store *const store = &table->store;
    if (*table->too_large.message)
        return NG_FAIL(error, NG_TOO_LARGE, "%s", table->too_large.message);
    const uint64_t behind =
        ng_max(ng_fs_tail_segments(store->limit) - 2, store->team ? store->count / 2 + 2 : 0);
    const uint64_t segment = ng_max(table->in_tail, store->count - ng_min(store->count, behind));
    if (!table->in_tail) ng_team_order(store->team, NG_FS_ORDER_START, store->count);
    ng_team_order(store->team, NG_FS_ORDER_ENTER, segment);
    return ng_fs_refill(table, segment, error);
}

static ng_status make_way(ng_fs_table *table, ng_error *error) {
    ng_fs_store *const store = &table->store;
    const uint64_t segment = store->count;
    if (!table->relay.workers)
        NG_TRY(ng_fs_relay_init(&table->relay, &table->runner.run, store, &table->primes, error));
    store->focus = segment;
    store->deep = false;
    if (table->in_tail == segment + 1) NG_TRY(ng_fs_store_enter_tail(store, segment + 1, error));
    table->in_tail = segment + 2;
    return store->team ? NG_OK
                       : ng_fs_store_focus(store, segment, false, table->runner.run.threads, error);
}

ng_status ng_fs_decide(ng_fs_table *table, ng_error *error) {
    ng_fs_store *const store = &table->store;
    NG_TRY(ng_team_agree(store->team, make_way(table, error), error));
    if (store->team) NG_TRY(ng_fs_trade_rows(store, error));
    table->archived = ng_fs_relay_run(&table->relay, store, error);
    return NG_OK;
}

static ng_status decide_next(ng_fs_table *table, ng_error *error) {
    ng_team_order(table->store.team, NG_FS_ORDER_DECIDE, 0);
    NG_TRY(ng_fs_decide(table, error));
    ng_fs_store_finish(&table->store);
    NG_TRY(check_sample(table, table->store.count - 1, error));
    return table->archived;
}

static bool check_is_behind(const ng_fs_table *table) {
    return table->runner.run.double_check &&
           table->checked < ng_min(table->store.count, table->wanted);
}

static ng_status advance(void *state, ng_error *error) {
    ng_fs_table *const table = state;
    ng_error problem;
    const ng_status status = check_is_behind(table)                 ? check_next(table, &problem)
                             : table->in_tail <= table->store.count ? refill_tail(table, &problem)
                                                                    : decide_next(table, &problem);
    return ng_fs_recover(table, status, &problem, error);
}

static bool is_ready(const void *state) {
    const ng_fs_table *const table = state;
    return table->store.count >= table->wanted && !check_is_behind(table);
}

static void describe(const void *state, ng_progress *progress) {
    const ng_fs_table *const table = state;
    const uint64_t done = table->runner.run.double_check ? table->checked : table->store.count;
    progress->total = table->limit;
    progress->done = ng_min(done * NG_FS_SEGMENT, table->limit);
}

ng_status ng_fs_reach(ng_fs_table *table, uint64_t segment, ng_error *error) {
    table->wanted = segment + 1;
    NG_TRY(ng_runner_drive(&table->runner, error));
    return table->wanted == all_segments(table) ? ng_runner_save(&table->runner, error) : NG_OK;
}

static ng_status resume(ng_fs_table *table, uint64_t saved, ng_error *error) {
    const ng_checkpoint *const checkpoint = table->runner.checkpoint;
    table->store.archive = &table->archive;
    NG_TRY(ng_fs_archive_open(&table->archive, checkpoint, error));
    ng_error problem;
    const ng_status status =
        ng_fs_archive_read_index(&table->archive, table->store.records, saved, &problem);
    table->store.count = table->store.damaged = table->archive.count;
    table->checked =
        ng_min(ng_checkpoint_number(checkpoint, "double_checked_below") / NG_FS_SEGMENT,
               table->store.count);
    NG_TRY(ng_fs_recover(table, status, &problem, error));
    if (table->store.count >= all_segments(table)) return NG_OK;
    NG_TRY(ng_checkpoint_may_write(checkpoint, error));
    /* Segments compress to a little under half. */
    const uint64_t needed = all_segments(table) * (NG_FS_SEGMENT_BYTES / 2),
                   used = ng_file_size(&table->archive.segments);
    return ng_checkpoint_has_room(checkpoint, needed - ng_min(needed, used), error);
}

static ng_status open_table(ng_fs_table *table, const ng_run *run, ng_error *error) {
    static const ng_engine engine = {advance, is_ready, save, describe};
    ng_runner *const runner = &table->runner;
    NG_TRY(ng_runner_init(runner, run, &engine, table, error));
    NG_TRY(ng_runner_attach(runner, "factor-subtractor", error));
    const uint64_t saved = runner->checkpoint
                               ? ng_min(ng_checkpoint_number(runner->checkpoint, "decided_below"),
                                        NG_FS_LIMIT + NG_FS_SEGMENT) /
                                     NG_FS_SEGMENT
                               : 0;
    if (saved >= all_segments(table) || !ng_team_is_free(runner->run.team)) runner->run.team = NULL;
    uint64_t slots = SLOTS_TO_READ;
    if (ng_fs_plan(table->limit, &runner->run, &slots, &table->too_large) != NG_OK &&
        (saved < all_segments(table) || runner->run.double_check))
        return NG_FAIL(error, NG_TOO_LARGE, "%s", table->too_large.message);
    const uint64_t last = ng_fs_rounded_limit(table->limit, &runner->run);
    NG_TRY(ng_fs_store_init(&table->store, last, saved, slots, error));
    if (!ng_primes_init(&table->primes, (uint32_t)ng_isqrt(last) + 64))
        return NG_OUT_OF_MEMORY(error);
    table->sample_seed = (uint64_t)(ng_seconds() * 1e9);
    if (runner->checkpoint) NG_TRY(resume(table, saved, error));
    table->store.team = ng_runner_enlist(runner, NG_HELP_FS_TABLE);
    if (table->store.team) ng_team_tell_others(table->store.team, &last, sizeof last);
    return ng_team_agree(table->store.team, NG_OK, error);
}

ng_status ng_fs_open(ng_fs_table **table, uint64_t limit, const ng_run *run, ng_error *error) {
    *table = NULL;
    if (limit > NG_FS_LIMIT)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "%" PRIu64 " is too large: Factor Subtractor goes up to 10^14", limit);
    ng_fs_table *const opened = calloc(1, sizeof *opened);
    if (!opened) return NG_OUT_OF_MEMORY(error);
    opened->limit = limit;
    const ng_status status = open_table(opened, run, error);
    if (status == NG_OK) *table = opened;
    else ng_fs_close(opened, NULL);
    return status;
}

ng_status ng_fs_close(ng_fs_table *table, ng_error *error) {
    if (!table) return NG_OK;
    const ng_status status = ng_runner_finish(&table->runner, NG_OK, error);
    if (table->store.team && !table->store.team->rank) ng_team_release(table->store.team);
    if (table->store.archive) ng_fs_archive_close(&table->archive);
    ng_fs_relay_free(&table->relay);
    ng_fs_store_free(&table->store);
    ng_primes_free(&table->primes);
    free(table);
    return status;
}
