/* The engine for a range of boards. It puts a board's questions to minimax one at a time: the
 * margin, then each opening, then a best line. A checkpoint is a journal of costly results. */
#include "base/compiler.h"
#include "base/memory.h"
#include "base/system/machine.h"
#include "core/factor_game/check.h"
#include "core/factor_game/minimax.h"
#include "core/runtime/estimate.h"
#include "core/runtime/journal.h"

enum { SMALLEST_MEMO = 1 << 20, FIRST_MEMO_FOR_A_THREAD = 16 << 20, UNSAVED_ROOM = 1 << 20 };
static const uint64_t unsaved_bytes = 4 * (uint64_t)UNSAVED_ROOM; /* at their peak */
static const double audit_seconds = 0.1;
static const double slice = 0.25; /* seconds */

typedef struct {
    const ng_factor_game_job *job;
    ng_runner runner;
    ng_journal journal;
    ng_minimax minimax;
    double deadline;
    size_t most_buckets; /* that the memo may grow to */
    uint64_t positions;  /* that it has been given, or more */

    ng_factor_check *check; /* NULL with no double check */
    ng_position gone;       /* before the search begins */
    int32_t played_margin;

    ng_factor_game_result result; /* for the player to move, until it is solved */
    ng_position board, end_of_line;
    ng_bounds margin, replies[NG_FACTOR_GAME_LIMIT]; /* the values after each opening */
    int32_t guess, value_at_end;
    uint32_t refuted; /* moves at the end of the line that are known not to be best */
    bool solved, has_warned;
} solver;

static bool test(solver *s, ng_position position, int32_t goal, ng_bounds *bounds) {
    return ng_minimax_test(&s->minimax, position, goal, s->deadline, bounds);
}

/* Plaat's MTD(f). */
static bool find_value(solver *s, ng_position position, int32_t guess, ng_bounds *bounds) {
    while (bounds->lower < bounds->upper) {
        const int32_t goal = guess <= bounds->lower  ? bounds->lower + 1
                             : guess > bounds->upper ? bounds->upper
                                                     : guess;
        if (!test(s, position, goal, bounds)) return false;
    }
    return true;
}

static bool judge_openings(solver *s) {
    ng_factor_game_result *const result = &s->result;
    ng_factor_move moves[NG_FACTOR_GAME_LIMIT];
    const uint32_t count = ng_factor_all_moves(&s->minimax.game, s->board, moves);
    result->best_moves.count = result->openings.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t least_reply = moves[i].gain - result->margin;
        ng_bounds *const reply = &s->replies[i];
        if (!test(s, moves[i].after, least_reply + 1, reply)) return false;
        if (reply->upper <= least_reply)
            result->best_moves.picks[result->best_moves.count++] = moves[i].pick;
        if (!s->job->all_openings) continue;
        if (!find_value(s, moves[i].after, least_reply, reply)) return false;
        result->opening_margins[i] = moves[i].gain - reply->lower;
        result->openings.picks[result->openings.count++] = moves[i].pick;
    }
    result->pass_is_best = count && s->job->rules.passes && !result->margin;
    return true;
}

static bool extend_line(solver *s) {
    ng_factor_move moves[NG_FACTOR_GAME_LIMIT];
    while (s->refuted < ng_factor_good_moves(&s->minimax.game, s->end_of_line, moves)) {
        const ng_factor_move move = moves[s->refuted];
        const ng_position after = ng_factor_simplify(&s->minimax.game, move.after);
        const int32_t least_reply = move.gain - s->value_at_end;
        ng_bounds reply = ng_unbounded;
        if (!test(s, after, least_reply + 1, &reply)) return false;
        s->refuted++;
        if (reply.upper > least_reply) continue;
        s->result.line.picks[s->result.line.count++] = move.pick;
        s->end_of_line = after;
        s->value_at_end = least_reply;
        s->refuted = 0;
    }
    return true;
}

static ng_status write_results(solver *s, ng_error *error) {
    ng_bytes *const unsaved = &s->minimax.unsaved;
    if (unsaved->out_of_memory) return NG_OUT_OF_MEMORY(error);
    const size_t size = unsaved->size;
    unsaved->size = 0;
    return size ? ng_journal_append(&s->journal, s->journal.at.end + 1, unsaved->data, size, error)
                : NG_OK;
}

static bool next_result(ng_cursor *from, ng_position *position, ng_bounds *bounds) {
    const uint64_t low = ng_cursor_word(from);
    *position = (ng_position)ng_cursor_word(from) << 64 | low;
    *bounds = ng_unpack_bounds((uint32_t)ng_cursor_word(from));
    return !from->overrun;
}

static ng_status restore(void *state, ng_error *error) {
    (void)error;
    solver *const s = state;
    ng_position position = 0;
    ng_bounds bounds;
    for (ng_cursor from = {s->journal.bytes, s->journal.length, false};
         next_result(&from, &position, &bounds);)
        ng_memo_put(&s->minimax.memo, position, bounds);
    s->positions += s->journal.length / (3 * sizeof(uint64_t));
    return NG_OK;
}

/* Searches an entry's first positions again with an empty memo, for as long as there is time. */
static ng_status audit(void *state, ng_error *error) {
    const solver *const s = state;
    if (s->journal.before.offset && !ng_journal_wants_sample(&s->journal)) return NG_OK;
    ng_minimax *const fresh = calloc(1, sizeof *fresh);
    ng_memo_bucket *const buckets = ng_pages_alloc(SMALLEST_MEMO);
    ng_status status = fresh && buckets ? NG_OK : NG_OUT_OF_MEMORY(error);
    if (status == NG_OK) {
        fresh->game = s->minimax.game;
        fresh->memo = (ng_memo){.buckets = buckets, .count = SMALLEST_MEMO / sizeof *buckets};
        fresh->threads = 1;
    }
    const double deadline = ng_seconds() + audit_seconds;
    ng_position position = 0;
    ng_bounds claimed;
    for (ng_cursor from = {s->journal.bytes, s->journal.length, false};
         status == NG_OK && ng_seconds() < deadline && next_result(&from, &position, &claimed);) {
        ng_bounds found = ng_unbounded;
        position = ng_factor_simplify(&fresh->game, position);
        ng_minimax_test(fresh, position, claimed.lower, deadline, &found);
        ng_minimax_test(fresh, position, claimed.upper + 1, deadline, &found);
        if (found.upper < claimed.lower || found.lower > claimed.upper) status = NG_MISMATCH;
    }
    ng_pages_free(buckets);
    free(fresh);
    return status;
}

/* Even a board that is saved takes a little search, which needs no lock. A longer search waits its
 * turn at the folder, or if no one can write there goes on unsaved. */
static ng_status go_on_unsaved(solver *s, ng_error *error) {
    const ng_lock *const lock = &s->runner.checkpoint->lock;
    if (lock->is_taken) return ng_runner_may_write(&s->runner, error);
    if (!s->has_warned)
        ng_runner_notice(&s->runner, "warning: %s, so nothing new is saved", lock->refusal.message);
    s->has_warned = true;
    return NG_OK;
}

static void add_played_moves(solver *s) {
    ng_factor_game_result *const result = &s->result;
    const uint32_t played = s->job->after_count;
    const int32_t sign = played % 2 ? -1 : 1;
    if (!played) return;
    result->margin = s->played_margin + sign * result->margin;
    for (uint32_t i = 0; i < result->openings.count; i++)
        result->opening_margins[i] = s->played_margin + sign * result->opening_margins[i];
    uint32_t *const line = result->line.picks;
    memmove(line + played, line, result->line.count * sizeof *line);
    memcpy(line, s->job->after, played * sizeof *line);
    result->line.count += played;
}

static ng_status extend(void *state, ng_error *error) {
    solver *const s = state;
    s->deadline = ng_seconds() + slice;
    const uint64_t nodes_before = s->minimax.nodes;
    if (find_value(s, s->board, s->guess, &s->margin)) {
        s->result.margin = s->margin.lower;
        if (!s->result.line.count) s->value_at_end = s->margin.lower;
        s->solved = judge_openings(s) && extend_line(s);
    }
    s->positions += s->minimax.nodes - nodes_before;
    if (s->solved) add_played_moves(s);
    if (s->solved && s->check) NG_TRY(ng_factor_check_begin(s->check, s->job, &s->result, error));
    if (!s->solved && s->runner.checkpoint && !s->minimax.saves_results)
        return go_on_unsaved(s, error);
    return s->minimax.unsaved.size > UNSAVED_ROOM ? write_results(s, error) : NG_OK;
}

/* It leaves room to double, or none. */
static size_t next_count(const solver *s, size_t wanted) {
    return 2 * wanted > s->most_buckets ? s->most_buckets : wanted;
}

/* Memory costs time when it is first touched, so the memo has about a bucket a position. */
static ng_status advance(void *state, ng_error *error) {
    enum { GROWTH = 4 };
    static const ng_journal_user user = {restore, audit, extend};
    solver *const s = state;
    ng_memo *const memo = &s->minimax.memo;
    if (s->solved) return ng_factor_check_advance(s->check, ng_seconds() + slice, error);
    if (!memo->unmoved && s->positions > memo->count && memo->count < s->most_buckets) {
        memo->unmoved = memo->count;
        memo->count = next_count(s, GROWTH * memo->count);
    }
    if (!memo->unmoved) return ng_journal_advance(&s->journal, &user, s, error);
    ng_memo_rehash(memo, s->minimax.threads);
    return NG_OK;
}

static bool is_ready(const void *state) {
    const solver *const s = state;
    return s->solved && !(s->check && ng_factor_check_claims_left(s->check));
}

static ng_status save(void *state, ng_error *error) {
    NG_TRY(write_results(state, error));
    return ng_journal_commit(&((solver *)state)->journal, error);
}

static void describe(const void *state, ng_progress *progress) {
    const solver *const s = state;
    const bool is_checking = s->solved && s->check;
    snprintf(progress->detail, sizeof progress->detail, "%sboard %" PRIu32 ": %" PRIu64 " %s",
             is_checking ? "checking " : "", s->result.n,
             is_checking ? ng_factor_check_claims_left(s->check) : s->minimax.nodes,
             is_checking ? "positions left" : "nodes");
}

static const ng_engine engine = {advance, is_ready, save, describe};

static ng_position whole_board(uint32_t n) { return (ng_only(n) - 1) << 1; }

static void begin_board(solver *s, uint32_t n) {
    s->guess = s->result.margin;
    s->result = (ng_factor_game_result){.n = n};
    s->board = s->end_of_line = ng_factor_simplify(&s->minimax.game, whole_board(n) & ~s->gone);
    s->margin = ng_unbounded;
    for (size_t i = 0; i < NG_LENGTH(s->replies); i++) s->replies[i] = ng_unbounded;
    s->minimax.nodes = s->refuted = 0;
    s->solved = false;
}

/* Finds what has left the board before the search begins, and what the players have scored. */
static ng_status check_job(const ng_factor_game_job *job, ng_position *gone, int32_t *margin,
                           ng_error *error) {
    NG_REQUIRE(job, error);
    if (!job->first)
        return NG_FAIL(error, NG_BAD_INPUT, "a board holds 1 to N, so N must be at least 1");
    if (job->first > job->last)
        return NG_FAIL(error, NG_BAD_INPUT, "the range of boards runs backward");
    if (job->last > NG_FACTOR_GAME_LIMIT)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "that board is too large: a search takes boards up to %d",
                       NG_FACTOR_GAME_LIMIT);
    if (job->after_count && job->first != job->last)
        return NG_FAIL(error, NG_BAD_INPUT, "a position in mid-game needs a single board");
    uint32_t taken_by[NG_FACTOR_GAME_LIMIT + 1];
    ng_factor_game_state start;
    NG_TRY(ng_factor_game_replay(job, taken_by, &start, error));
    for (uint32_t i = 0; i < job->removed_count; i++) *gone |= ng_only(job->removed[i]);
    for (uint32_t m = 1; m <= job->last; m++)
        if (taken_by[m] || start.is_over) *gone |= ng_only(m);
    *margin = (int32_t)start.scores[0] - (int32_t)start.scores[1];
    return NG_OK;
}

static uint64_t table_count(const ng_runner *runner) { return runner->run.double_check ? 2 : 1; }

/* The most that the memo may grow to. A double check takes as much again. */
static uint64_t memo_bytes(const ng_factor_game_job *job, ng_position gone,
                           const ng_runner *runner) {
    const ng_factor_game_rules rules = job->rules;
    const uint32_t size = ng_position_size(whole_board(job->last) & ~gone);
    const bool wide = rules.free_picks || rules.keeps_wrong_picks;
    const uint64_t useful = UINT64_C(1) << ng_min(wide ? 6 + size / 2 : 8 + size / 4, 40);
    const uint64_t allowed =
        runner->run.memory - ng_min(runner->run.memory, NG_BASE_MEMORY + unsaved_bytes);
    return ng_max(SMALLEST_MEMO,
                  ng_min(useful, allowed / (runner->asked.memory ? 1 : 2) / table_count(runner)));
}

static ng_status set_up(solver *s, const ng_run *run, ng_error *error) {
    const ng_factor_game_rules rules = s->job->rules;
    NG_TRY(ng_runner_init(&s->runner, run, &engine, s, error));
    NG_TRY(ng_runner_has_memory(&s->runner, table_count(&s->runner) * SMALLEST_MEMO + unsaved_bytes,
                                error));
    ng_factor_game_init(&s->minimax.game, rules);
    s->minimax.threads = s->runner.run.threads;
    const uint64_t bytes = memo_bytes(s->job, s->gone, &s->runner);
    const size_t first_count =
        FIRST_MEMO_FOR_A_THREAD / sizeof(ng_memo_bucket) * s->minimax.threads;
    s->most_buckets = bytes / sizeof(ng_memo_bucket);
    s->minimax.memo =
        (ng_memo){.buckets = ng_pages_alloc(bytes), .count = next_count(s, first_count)};
    if (!s->minimax.memo.buckets) return NG_OUT_OF_MEMORY(error);
    if (s->runner.run.double_check &&
        !(s->check = ng_factor_check_open(rules, bytes, s->minimax.threads)))
        return NG_OUT_OF_MEMORY(error);
    char name[80];
    snprintf(name, sizeof name, "factor-game%s%s%s", rules.free_picks ? " free-picks" : "",
             rules.passes ? " passes" : "", rules.keeps_wrong_picks ? " keeps-wrong-picks" : "");
    NG_TRY(ng_runner_attach(&s->runner, name, error));
    s->minimax.saves_results = s->runner.checkpoint && ng_lock_is_held(&s->runner.checkpoint->lock);
    return ng_journal_open(&s->journal, &s->runner, "positions.journal", error);
}

ng_status ng_factor_game_solve(const ng_factor_game_job *job, const ng_run *run,
                               ng_factor_game_visitor *visit, void *context, ng_error *error) {
    NG_REQUIRE(visit, error);
    ng_position gone = 0;
    int32_t played_margin = 0;
    NG_TRY(check_job(job, &gone, &played_margin, error));
    solver *const s = calloc(1, sizeof *s);
    if (!s) return NG_OUT_OF_MEMORY(error);
    s->job = job;
    s->gone = gone;
    s->played_margin = played_margin;
    ng_status status = set_up(s, run, error);
    for (uint32_t n = job->first; status == NG_OK && n <= job->last; n++) {
        begin_board(s, n);
        status = ng_runner_drive(&s->runner, error);
        s->result.nodes = s->minimax.nodes;
        if (status == NG_OK && !visit(context, &s->result)) break;
    }
    status = ng_runner_finish(&s->runner, status, error);
    ng_journal_close(&s->journal);
    ng_factor_check_free(s->check);
    ng_pages_free(s->minimax.memo.buckets);
    ng_bytes_free(&s->minimax.unsaved);
    free(s);
    return status;
}

ng_status ng_factor_game_estimate(const ng_factor_game_job *job, const ng_run *run,
                                  ng_estimate *estimate, ng_error *error) {
    ng_position gone = 0;
    NG_TRY(check_job(job, &gone, &(int32_t){0}, error));
    ng_runner runner;
    NG_TRY(ng_estimate_begin(estimate, &runner, run, error));
    estimate->ranks = 1;
    estimate->memory_bytes += table_count(&runner) * memo_bytes(job, gone, &runner) + unsaved_bytes;
    return NG_OK;
}
