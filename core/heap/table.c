#include "core/heap/table.h"

#include "base/compiler.h"
#include "core/heap/check.h"
#include "core/heap/window/step.h"

enum {
    ENTRY_BYTES = 1 << 20, /* that are worth an entry in the journal */
    FEWEST_CHECKED = 256,  /* heaps at once, for each block of a window */
};

static const double seconds_at_once = 0.03;

/* Outcomes are kept in whole bytes, so two entries may share one. */
static uint64_t byte_of(const ng_heap_game *game, uint64_t n) {
    return game->nim_values ? 2 * n : n / 8;
}

static uint64_t bytes_between(const ng_heap_game *game, uint64_t first, uint64_t end) {
    return byte_of(game, end + (game->nim_values ? 0 : 7)) - byte_of(game, first);
}

static uint8_t *bytes_at(const ng_heap_table *table, uint64_t n) {
    const ng_heap_decided *const decided = &table->window.decided;
    return (decided->wins ? (uint8_t *)decided->wins : (uint8_t *)decided->nim_values) +
           byte_of(&table->own->game, n);
}

static ng_status restore(void *state, ng_error *error) {
    ng_heap_table *const table = state;
    const ng_journal *const journal = &table->journal;
    const uint64_t first = journal->before.end;
    if (journal->at.end > NG_HEAP_LIMIT + 1 ||
        journal->length != bytes_between(&table->own->game, first, journal->at.end))
        return NG_FAIL(error, NG_DAMAGED, "%s makes no sense", journal->file.path);
    const uint64_t end = ng_min(journal->at.end, table->limit + 1);
    memcpy(bytes_at(table, first), journal->bytes, bytes_between(&table->own->game, first, end));
    table->window.decided.end = end;
    return NG_OK;
}

/* Several steps go together, since checking and reading them make the threads meet again. */
static ng_status extend(void *state, ng_error *error) {
    ng_heap_table *const table = state;
    NG_TRY(ng_runner_may_write(table->runner, error));
    ng_heap_window *const window = &table->window;
    const double deadline = ng_seconds() + seconds_at_once;
    const uint64_t last = ng_min(window->decided.end + window->decided.end / 8, table->limit);
    do NG_TRY(ng_heap_step(window, table->limit, error));
    while (window->decided.end <= last && !window->faulty_heap && ng_seconds() < deadline);
    return NG_OK;
}

/* The heaps below this are ready to be saved. */
static uint64_t finished_end(const ng_heap_table *table) {
    return table->has_fingerprint ? ng_min(table->checked, table->fingerprint.end) : table->checked;
}

static ng_status append(ng_heap_table *table, uint64_t least_bytes, ng_error *error) {
    const uint64_t first = table->journal.at.end;
    const uint64_t end = finished_end(table);
    if (end <= first || !table->runner->checkpoint) return NG_OK;
    const uint64_t bytes = bytes_between(&table->own->game, first, end);
    if (bytes < least_bytes) return NG_OK;
    return ng_journal_append(&table->journal, end, bytes_at(table, first), bytes, error);
}

static ng_status refuse_changed_rule(const ng_heap_table *table, ng_error *error) {
    return NG_FAIL(error, NG_BAD_INPUT,
                   "%s holds the results of a rule that is also called %s, but has other "
                   "moves.\nUse another folder.",
                   table->runner->checkpoint->folder, table->own->name);
}

/* Saved heaps that no fingerprint covers are all derived again, since their rule may be another. */
static ng_status check_more(ng_heap_table *table, ng_error *error) {
    const ng_heap_window *const window = &table->window;
    const uint64_t first = table->checked;
    const bool is_restored = first < table->journal.at.end;
    const bool is_unvouched =
        is_restored && table->has_fingerprint && table->journal.at.end > table->saved_end;
    const uint64_t double_checked = table->journal.checked;
    const bool checks_again = table->runner->run.double_check && first >= double_checked;
    const bool all = checks_again || is_unvouched;
    uint64_t end = window->decided.end;
    if (all)
        end = ng_min(end, first + ng_max(window->block_size, FEWEST_CHECKED) * window->block_count);
    else if (table->runner->run.double_check) end = ng_min(end, double_checked);
    const ng_status status = all ? ng_heap_check_all(window, first, end, error)
                                 : ng_heap_check_sample(window, first, end, table->limit, error);
    if (status == NG_MISMATCH && is_unvouched) return refuse_changed_rule(table, error);
    if (status == NG_MISMATCH && is_restored) ng_journal_reject(&table->journal);
    NG_TRY(status);
    table->checked = end;
    if (checks_again) table->journal.checked = end;
    return NG_OK;
}

static bool is_known_rule(const ng_heap_table *table) {
    return table->fingerprint.end > table->saved_end ||
           (table->fingerprint.end == table->saved_end &&
            table->fingerprint.digest == table->saved_digest);
}

static ng_status recognize_rule(ng_heap_table *table, ng_error *error) {
    NG_TRY(
        ng_heap_fingerprint_extend(&table->fingerprint, &table->window, table->saved_end, error));
    if (table->fingerprint.end < table->saved_end || is_known_rule(table)) return NG_OK;
    return refuse_changed_rule(table, error);
}

static ng_status take_step(ng_heap_table *table, ng_error *error) {
    static const ng_journal_user user = {restore, NULL, extend};
    if (!is_known_rule(table)) return recognize_rule(table, error);
    if (finished_end(table) == table->window.decided.end)
        NG_TRY(ng_journal_advance(&table->journal, &user, table, error));
    if (table->checked < table->window.decided.end) NG_TRY(check_more(table, error));
    if (finished_end(table) < table->checked)
        NG_TRY(
            ng_heap_fingerprint_extend(&table->fingerprint, &table->window, table->checked, error));
    return append(table, ENTRY_BYTES, error);
}

/* A formula breaks off a slow heap for a stop. That spoils nothing, and the runner then saves. */
static ng_status advance(void *table, ng_error *error) {
    const ng_status status = take_step(table, error);
    return status == NG_STOPPED ? NG_OK : status;
}

static bool is_ready(const void *state) {
    const ng_heap_table *const table = state;
    return finished_end(table) > table->wanted;
}

static ng_status save(void *state, ng_error *error) {
    ng_heap_table *const table = state;
    NG_TRY(append(table, 0, error));
    const ng_heap_fingerprint *const print = &table->fingerprint;
    if (print->end > table->saved_end && print->end >= table->journal.last.end) {
        if (json_object_set_new(table->runner->checkpoint->manifest, "rule",
                                json_pack("{soso}", "digest", json_digest(print->digest), "below",
                                          json_count(print->end))))
            return NG_OUT_OF_MEMORY(error);
        table->saved_digest = print->digest;
        table->saved_end = print->end;
        table->journal.has_changed = true;
    }
    return ng_journal_commit(&table->journal, error);
}

static void describe(const void *state, ng_progress *progress) {
    const ng_heap_table *const table = state;
    progress->done = table->checked;
    progress->total = table->limit + 1;
}

static ng_status read_fingerprint(ng_heap_table *table, ng_error *error) {
    const json_t *const saved = json_object_get(table->runner->checkpoint->manifest, "rule");
    const char *const digest = json_string_value(json_object_get(saved, "digest"));
    table->saved_digest = digest ? strtoull(digest, NULL, 16) : 0;
    table->saved_end = (uint64_t)json_integer_value(json_object_get(saved, "below"));
    if (table->saved_end > NG_HEAP_LIMIT + 1 || (table->saved_digest && !table->saved_end))
        return NG_FAIL(error, NG_DAMAGED, "the manifest in %s makes no sense",
                       table->runner->checkpoint->folder);
    table->has_fingerprint = saved || !table->own->rule.formula;
    if (!table->has_fingerprint ||
        ng_heap_fingerprint_init(&table->fingerprint, ng_max(table->limit, table->saved_end)))
        return NG_OK;
    return NG_OUT_OF_MEMORY(error);
}

static ng_status attach(ng_heap_table *table, ng_error *error) {
    const ng_heap_game *const game = &table->own->game;
    NG_TRY(ng_runner_attach(table->runner, table->own->job, error));
    NG_TRY(ng_journal_open(&table->journal, table->runner, "heap.journal", error));
    const uint64_t saved = table->journal.last.end;
    if (!table->runner->checkpoint) return NG_OK;
    NG_TRY(read_fingerprint(table, error));
    if (saved > table->limit) return NG_OK;
    /* Outcomes hardly shrink when they are compressed, but nim-values are small. */
    const uint64_t more = table->limit + 1 - saved;
    return ng_checkpoint_has_room(table->runner->checkpoint, game->nim_values ? more : more / 8,
                                  error);
}

uint64_t ng_heap_peak_bytes(const ng_heap_game *game, uint64_t limit, uint32_t threads) {
    return bytes_between(game, 0, limit + 1) + game->start_count +
           ng_heap_window_bytes(game, limit, threads) + 4 * (uint64_t)ENTRY_BYTES;
}

ng_status ng_heap_table_start(ng_heap_table *table, const ng_heap_game_copy *game, uint64_t limit,
                              ng_runner *runner, ng_error *error) {
    static const ng_engine engine = {advance, is_ready, save, describe};
    const uint32_t threads = runner->run.threads;
    *table = (ng_heap_table){.runner = runner, .own = game, .limit = limit};
    ng_runner_engage(runner, &engine, table);
    NG_TRY(ng_heap_check_limit(limit, error));
    NG_TRY(ng_runner_has_memory(runner, ng_heap_peak_bytes(&game->game, limit, threads), error));
    NG_TRY(attach(table, error));
    return ng_heap_window_init(&table->window, &game->game, limit, runner)
               ? NG_OK
               : NG_OUT_OF_MEMORY(error);
}

void ng_heap_table_stop(ng_heap_table *table) {
    ng_journal_close(&table->journal);
    ng_heap_window_free(&table->window);
    ng_heap_fingerprint_free(&table->fingerprint);
}

ng_status ng_heap_reach(ng_heap_table *table, uint64_t n, uint64_t *end, ng_error *error) {
    table->wanted = n;
    if (!is_ready(table)) NG_TRY(ng_runner_drive(table->runner, error));
    *end = finished_end(table);
    return NG_OK;
}
