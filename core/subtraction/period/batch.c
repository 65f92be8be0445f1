#include "core/subtraction/period/batch.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "core/subtraction/check/period_check.h"
#include "core/subtraction/period/lanes.h"

#include <inttypes.h>

enum {
    LARGEST_VALUE = 65000,
    MOVES_BETWEEN_POLLS = 1 << 24,
    SETS_AT_ONCE = 4, /* that a thread takes, if there are MANY_SETS */
    MANY_SETS = 1024,
    /* For the lanes, it takes a *slice* of many more. */
    LONGEST_SLICE = 1024,
    SLICES_FOR_EACH_THREAD = 4,
};

static const double batch_seconds = 0.5;

void ng_sub_sets_add(ng_sub_sets *sets, ng_list set) {
    ng_list_add_all(&sets->members, set.items, set.count);
    ng_list_add(&sets->ends, sets->members.count);
    sets->ends.out_of_memory |= sets->members.out_of_memory;
}

void ng_sub_sets_free(ng_sub_sets *sets) {
    ng_list_free(&sets->members);
    ng_list_free(&sets->ends);
}

uint64_t ng_sub_batch_bytes(uint64_t limit, uint64_t largest, bool is_checked) {
    const uint64_t window = ng_min(largest, limit);
    const uint64_t to_solve = ng_max(4 * limit + 4 * window, ng_sub_lanes_bytes(NG_SUB_PREPERIODS));
    return ng_max(to_solve, is_checked ? ng_sub_period_check_bytes(limit, window) : 0);
}

/* One thread's, which it keeps from set to set. */
typedef struct {
    ng_sub_pattern nim_values, outcomes;
    uint64_t room;
    ng_bytes borders;
    ng_sub_period_checker checker;
} workspace;

static bool grow(ng_sub_pattern *pattern, uint64_t length) {
    uint16_t *const grown = realloc(pattern->values, length * sizeof *grown);
    if (grown) pattern->values = grown;
    return grown;
}

static bool make_room(workspace *space, uint64_t length) {
    if (length <= space->room) return true;
    if (!grow(&space->nim_values, length) || !grow(&space->outcomes, length)) return false;
    space->room = length;
    return true;
}

/* A value is at most the count of moves, so for a few of them one word holds all that are seen. */
static inline uint32_t least_unseen(const uint16_t *heap, const uint64_t *moves, size_t count) {
    if (count < 64) {
        uint64_t seen = 0;
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): earlier heaps are set.
        for (size_t i = 0; i < count; i++) seen |= UINT64_C(1) << *(heap - moves[i]);
        return (uint32_t)__builtin_ctzll(~seen);
    }
    uint64_t seen[LARGEST_VALUE / 64 + 1];
    memset(seen, 0, (count / 64 + 1) * sizeof *seen);
    for (size_t i = 0; i < count; i++) ng_set_bit(seen, *(heap - moves[i]));
    uint32_t word = 0;
    while (seen[word] == UINT64_MAX) word++;
    return 64 * word + (uint32_t)__builtin_ctzll(~seen[word]);
}

NG_CLONED_FOR(NG_X86_V3)
static void extend(workspace *space, ng_list moves, uint64_t length) {
    uint16_t *const values = space->nim_values.values;
    uint16_t *const outcomes = space->outcomes.values;
    size_t fitting = ng_list_below(&moves, space->nim_values.length);
    for (uint64_t n = space->nim_values.length; n < length; n++) {
        fitting += fitting < moves.count && moves.items[fitting] == n;
        values[n] = (uint16_t)least_unseen(values + n, moves.items, fitting);
        outcomes[n] = !values[n];
    }
    space->nim_values.length = length;
    space->outcomes.length = length;
}

/* Outcomes follow from nim-values, so they repeat no later. */
static ng_status solve_set(workspace *space, ng_list moves, uint64_t limit, const ng_runner *runner,
                           ng_sub_both_periods *found) {
    const uint64_t window = ng_max(ng_sub_largest_move(moves), 1);
    *found = (ng_sub_both_periods){0};
    if (window > limit) return NG_OK;
    uint32_t *const borders = (void *)ng_bytes_reserve(&space->borders, window * sizeof *borders);
    ng_sub_pattern *const nim_values = &space->nim_values;
    ng_sub_pattern *const outcomes = &space->outcomes;
    *nim_values = (ng_sub_pattern){.values = nim_values->values};
    *outcomes = (ng_sub_pattern){.values = outcomes->values};
    const uint64_t between_polls = MOVES_BETWEEN_POLLS / (moves.count + 1);
    while (!nim_values->found.period && nim_values->length <= limit) {
        const uint64_t length = ng_min(ng_max(2 * nim_values->length, 4 * window), limit + 1);
        if (!borders || !make_room(space, length)) return NG_NO_MEMORY;
        while (nim_values->length + between_polls < length) {
            extend(space, moves, nim_values->length + between_polls);
            if (ng_runner_should_stop(runner)) return NG_STOPPED;
        }
        extend(space, moves, length);
        if (!outcomes->found.period) ng_sub_find_period(outcomes, window, borders, runner);
        if (outcomes->found.period) ng_sub_find_period(nim_values, window, borders, runner);
        if (length > between_polls && ng_runner_should_stop(runner)) return NG_STOPPED;
    }
    *found = (ng_sub_both_periods){outcomes->found, nim_values->found};
    return NG_OK;
}

static ng_status check_set(workspace *space, ng_list moves, uint64_t limit,
                           const ng_sub_both_periods *claimed) {
    const ng_sub_period nim = claimed->nim_values;
    const uint64_t window = ng_max(ng_sub_largest_move(moves), 1);
    const uint64_t enough = nim.period ? nim.preperiod + nim.period + window : UINT64_MAX;
    ng_sub_both_periods again;
    NG_TRY(ng_sub_check_periods(&space->checker, moves, ng_min(enough, limit + 1), &again));
    return memcmp(&again, claimed, sizeof again) ? NG_MISMATCH : NG_OK;
}

static void free_workspace(workspace *space) {
    free(space->nim_values.values);
    free(space->outcomes.values);
    ng_bytes_free(&space->borders);
    ng_sub_period_checker_free(&space->checker);
}

/* Takes the sets `first`, `first + stride` and so on. */
static void solve_slice(ng_sub_lanes *lanes, ng_sub_batch *batch, size_t first, size_t stride,
                        size_t count) {
    ng_sub_mask masks[LONGEST_SLICE] = {0};
    ng_sub_both_periods found[LONGEST_SLICE] = {0};
    uint64_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        const ng_list moves = ng_sub_set_at(&batch->sets, first + i * stride);
        for (size_t j = 0; j < moves.count; j++) masks[i] |= (ng_sub_mask)1 << (moves.items[j] - 1);
        largest = ng_max(largest, ng_sub_largest_move(moves));
    }
    ng_sub_lanes_solve(lanes, masks, count, NG_SUB_USUAL_WINDOWS * (uint32_t)largest, found);
    for (size_t i = 0; i < count; i++) batch->periods[first + i * stride] = found[i];
}

/* The lanes must not look past the limit. */
static bool fits_lanes(const ng_sub_batch *batch) {
    uint64_t largest = 0;
    for (size_t i = batch->task.first; i < batch->task.end; i++)
        largest = ng_max(largest, ng_sub_largest_move(ng_sub_set_at(&batch->sets, i)));
    return largest <= NG_SUB_LONGEST_MOVE && batch->task.limit >= NG_SUB_LANE_HISTORY;
}

/* Solves as many sets as it soon can. Returns false if memory runs out. */
static bool solve_in_lanes(ng_sub_batch *batch, size_t first, size_t stride,
                           const ng_runner *runner) {
    const size_t end = batch->task.end;
    const size_t even_share = end / stride / runner->run.threads / SLICES_FOR_EACH_THREAD;
    const size_t length = ng_min(even_share + 1, LONGEST_SLICE);
    const double deadline = ng_seconds() + batch_seconds;
    bool failed = false;
#pragma omp parallel num_threads(runner->run.threads) reduction(| : failed)
    {
        ng_sub_lanes *const lanes = ng_sub_lanes_new(NG_SUB_PREPERIODS, runner);
        failed = !lanes;
#pragma omp for schedule(dynamic) nowait
        for (size_t i = first; i < end; i += length * stride)
            if (lanes && ng_seconds() < deadline)
                solve_slice(lanes, batch, i, stride, ng_min(length, (end - i - 1) / stride + 1));
        free(lanes);
    }
    return !failed;
}

static size_t sets_at_once(const ng_sub_batch_task *task, size_t ranks) {
    return task->end - task->first > MANY_SETS * ranks ? SETS_AT_ONCE : 1;
}

ng_status ng_sub_solve_batch(ng_sub_batch *batch, size_t rank, size_t ranks,
                             const ng_runner *runner, size_t *reached, ng_error *error) {
    const ng_sub_batch_task task = batch->task;
    const size_t first = task.first + rank;
    if (!task.is_check && fits_lanes(batch) && !solve_in_lanes(batch, first, ranks, runner))
        return NG_OUT_OF_MEMORY(error);
    const double deadline = ng_seconds() + batch_seconds;
    size_t stop = task.end;
    size_t wrong = task.end;
    size_t out_of_memory = task.end;
#pragma omp parallel num_threads(runner->run.threads) reduction(min : stop, wrong, out_of_memory)
    {
        workspace space = {.checker.runner = runner};
#pragma omp for schedule(monotonic : dynamic, sets_at_once(&task, ranks)) nowait
        for (size_t i = first; i < task.end; i += ranks) {
            ng_sub_both_periods *const periods = &batch->periods[i];
            if (i > stop || (!task.is_check && periods->nim_values.period)) continue;
            const ng_list moves = ng_sub_set_at(&batch->sets, i);
            ng_status status = NG_STOPPED;
            if (i == first || ng_seconds() < deadline)
                status = task.is_check ? check_set(&space, moves, task.limit, periods)
                                       : solve_set(&space, moves, task.limit, runner, periods);
            if (status != NG_OK) stop = i;
            if (status == NG_MISMATCH) wrong = i;
            if (status == NG_NO_MEMORY) out_of_memory = i;
        }
        free_workspace(&space);
    }
    *reached = stop;
    if (wrong < task.end)
        return NG_DISAGREE(error, "set %" PRIu64 " of the sweep", task.before + wrong + 1);
    return out_of_memory < task.end ? NG_OUT_OF_MEMORY(error) : NG_OK;
}
