#include "core/subtraction/table.h"

#include "base/compiler.h"
#include "base/memory.h"

typedef struct {
    ng_sub_task task;
    ng_sub_shortcut *shortcut;
} sub_game;

typedef struct {
    ng_table *table;
    ng_sub_task task;
    ng_sub_pattern pattern;
    ng_sub_stream *stream; /* NULL if there is a period, or the copy is whole */
    uint64_t *wins;        /* the copy is one of these two */
    uint16_t *values;
    uint64_t copied; /* heaps */
    ng_list members; /* all that are below `listed_below`, for moves */
    uint64_t listed_below;
} sub_table;

static uint64_t bytes_of_copy(bool nim_values, uint64_t limit) {
    return nim_values ? (limit + 1) * sizeof(uint16_t) : (limit / 64 + 1) * sizeof(uint64_t);
}

static bool could_open(const ng_sub_task *task, const char *folder, uint64_t *saved) {
    const ng_sub_job_name job = ng_sub_name_job(task);
    return ng_checkpoint_peek(folder, job.text, "decided_below", saved, NULL) == NG_OK;
}

/* Saved nim-values give outcomes too. Extending them is slow, so one long count does not. */
static bool uses_saved_values(const ng_sub_task *task, const ng_run *run) {
    ng_sub_task for_values = *task;
    for_values.nim_values = true;
    uint64_t saved = 0;
    if (task->misere || !run->checkpoint || could_open(task, run->checkpoint, &saved) ||
        !could_open(&for_values, run->checkpoint, &saved))
        return false;
    return saved > task->limit || run->any_order || task->is_open_ended;
}

ng_sub_task ng_sub_plan_stream(ng_sub_task task, const ng_run *run) {
    if (run->any_order) task.other_bytes = bytes_of_copy(task.nim_values, task.limit);
    if (!task.nim_values) task.nim_values = uses_saved_values(&task, run);
    return task;
}

static ng_status start_stream(sub_table *own, ng_error *error) {
    ng_table *const table = own->table;
    own->task = ng_sub_plan_stream(own->task, &table->runner.run);
    table->keeps = table->asked.any_order ? NG_KEEPS_ALL : NG_KEEPS_LAST;
    table->has_many_moves = ng_sub_is_sieved(own->task.set);
    NG_TRY(ng_sub_stream_open(&own->stream, ng_sub_stream_for(&own->task), &own->task,
                              &table->runner, error));
    if (table->keeps == NG_KEEPS_LAST) return NG_OK;
    void *const copy = ng_pages_alloc(own->task.other_bytes);
    if (table->has_nim_values) own->values = copy;
    else own->wins = copy;
    return copy ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static ng_status start(ng_table *table, ng_error *error) {
    const sub_game *const game = table->game;
    sub_table *const own = table->state;
    own->table = table;
    own->task = game->task;
    own->task.limit = table->limit;
    own->task.is_open_ended = table->grows;
    if (game->shortcut)
        NG_TRY(game->shortcut(&own->task, &table->runner, &own->pattern, &table->last_periodic,
                              error));
    table->preperiod = own->pattern.found.preperiod;
    table->period = own->pattern.found.period;
    if (!table->period) return start_stream(own, error);
    if (table->asked.checkpoint)
        ng_runner_notice(&table->runner,
                         "the answer comes from a period, so there is nothing to save");
    return NG_OK;
}

static void stop(void *state) {
    sub_table *const own = state;
    ng_sub_stream_close(own->stream);
    free(own->pattern.values);
    ng_pages_free(own->wins);
    ng_pages_free(own->values);
    ng_list_free(&own->members);
}

static ng_status next_batch(const sub_table *own, ng_stretch *batch, ng_error *error) {
    const ng_status status = ng_sub_stream_next(own->stream, batch, error);
    own->table->is_broken = own->stream->has_failed;
    return status;
}

/* A word is filled as its first heap comes, so that the later ones start as hot. */
static void copy_outcomes(uint64_t *wins, ng_stretch batch) {
    const uint64_t first_word = (batch.first + 63) / 64;
    memset(wins + first_word, 0xff, ((batch.end + 63) / 64 - first_word) * sizeof *wins);
    uint64_t cold[NG_BATCH];
    while (batch.first < batch.end)
        for (size_t i = ng_stretch_take(&batch, false, cold); i-- > 0;) ng_clear_bit(wins, cold[i]);
}

/* Once the copy is whole, the stream's memory, ranks and checkpoint are let go. */
static ng_status copy_next_batch(sub_table *own, ng_error *error) {
    ng_stretch batch;
    NG_TRY(next_batch(own, &batch, error));
    if (own->wins) copy_outcomes(own->wins, batch);
    else
        memcpy(own->values + batch.first, batch.values,
               (batch.end - batch.first) * sizeof *own->values);
    own->copied = batch.end;
    if (own->copied <= own->task.limit) return NG_OK;
    const ng_status status = ng_runner_finish(&own->table->runner, NG_OK, error);
    ng_sub_stream_close(own->stream);
    own->stream = NULL;
    return status;
}

/* The pattern's values, moved on by as many periods as bring heap n into the first. */
static ng_stretch stretch_of_pattern(const ng_sub_pattern *pattern, uint64_t n) {
    const ng_sub_period found = pattern->found;
    const uint64_t shift =
        n < pattern->length ? 0 : (n - found.preperiod) / found.period * found.period;
    return (ng_stretch){.first = shift ? shift + found.preperiod : 0,
                        .end = shift + pattern->length,
                        .origin = shift,
                        .values = pattern->values,
                        .largest = NG_LARGEST_NIM_VALUE};
}

static ng_status read_heaps(void *state, uint64_t n, ng_stretch *stretch, ng_error *error) {
    sub_table *const own = state;
    if (own->table->keeps == NG_KEEPS_LAST) return next_batch(own, stretch, error);
    if (own->table->period) {
        *stretch = stretch_of_pattern(&own->pattern, n);
        return NG_OK;
    }
    while (own->stream && own->copied <= n) NG_TRY(copy_next_batch(own, error));
    *stretch = (ng_stretch){
        .end = own->copied, .wins = own->wins, .values = own->values, .largest = UINT16_MAX};
    return NG_OK;
}

/* The list at least doubles its reach, so that a range of heaps makes it only a few times. */
static ng_status list_members_to(sub_table *own, uint64_t n, ng_error *error) {
    if (n < own->listed_below) return NG_OK;
    const uint64_t last = ng_min(ng_max(n, 2 * own->listed_below), own->table->limit);
    ng_list_free(&own->members);
    own->listed_below = 0;
    NG_TRY(ng_sub_list_members(own->task.set, last, &own->table->runner, &own->members, error));
    own->listed_below = last + 1;
    return NG_OK;
}

static ng_status visit_moves(void *state, uint64_t n, ng_move_visitor *visit, void *context,
                             ng_error *error) {
    sub_table *const own = state;
    NG_TRY(list_members_to(own, n, error));
    const ng_list members = own->members;
    for (size_t i = 0; i < members.count && members.items[i] <= n; i++)
        if (!visit(context, &(uint64_t){n - members.items[i]}, 1)) break;
    return NG_OK;
}

static ng_status keep_reachable(void *state, uint64_t n, uint64_t *heaps, size_t *count,
                                ng_error *error) {
    sub_table *const own = state;
    const ng_sub_set *const set = own->task.set;
    if (!ng_sub_is_sieved(set)) NG_TRY(list_members_to(own, n, error));
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (ng_sub_is_sieved(set) ? ng_sub_sieved_has(set, n - heaps[i])
                                  : ng_list_has(&own->members, n - heaps[i]))
            heaps[kept++] = heaps[i];
    *count = kept;
    return NG_OK;
}

static const ng_family family = {.largest_heap = NG_SUB_LIMIT,
                                 .digest_of_outcomes = NG_DIGEST_OF_COLD_HEAPS,
                                 .state_bytes = sizeof(sub_table),
                                 .start = start,
                                 .stop = stop,
                                 .read = read_heaps,
                                 .visit_moves = visit_moves,
                                 .keep_reachable = keep_reachable};

ng_status ng_sub_open_task(ng_table **table, const ng_sub_task *task, ng_sub_shortcut *shortcut,
                           uint64_t limit, const ng_run *run, ng_error *error) {
    sub_game *const game = malloc(sizeof *game);
    if (!game) return NG_OUT_OF_MEMORY(error);
    *game = (sub_game){*task, shortcut};
    return ng_table_open(table, &family, game, task->nim_values, limit, run, error);
}
