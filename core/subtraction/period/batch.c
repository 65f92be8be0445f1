#include "core/subtraction/period/batch.h"

#include "base/bits.h"
#include "base/compiler.h"

enum {
    LARGEST_VALUE = 65000,
    MOVES_BETWEEN_POLLS = 1 << 24,
    SETS_AT_ONCE = 4, /* that a thread takes, if there are MANY_SETS */
    MANY_SETS = 1024,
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

uint64_t ng_sub_batch_bytes(uint64_t limit, uint64_t largest) {
    return 4 * limit + 4 * ng_min(largest, limit);
}

/* One thread's, which it keeps from set to set. */
typedef struct {
    ng_sub_pattern nim_values, outcomes;
    uint64_t room;
    ng_bytes borders;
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

ng_status ng_sub_solve_batch(ng_sub_batch *batch, size_t first, size_t stride,
                             const ng_runner *runner, size_t *reached, ng_error *error) {
    const size_t count = batch->sets.ends.count;
    const double deadline = ng_seconds() + batch_seconds;
    size_t stop = count;
    bool failed = false;
#pragma omp parallel num_threads(runner->run.threads) reduction(min : stop) reduction(| : failed)
    {
        workspace space = {0};
#pragma omp for schedule(dynamic, count > MANY_SETS * stride ? SETS_AT_ONCE : 1) nowait
        for (size_t i = first; i < count; i += stride) {
            if (i > stop) continue;
            const ng_status status = i > first && ng_seconds() > deadline
                                         ? NG_STOPPED
                                         : solve_set(&space, ng_sub_set_at(&batch->sets, i),
                                                     batch->limit, runner, &batch->periods[i]);
            if (status != NG_OK) stop = i;
            failed |= status == NG_NO_MEMORY;
        }
        free(space.nim_values.values);
        free(space.outcomes.values);
        ng_bytes_free(&space.borders);
    }
    *reached = stop;
    return failed ? NG_OUT_OF_MEMORY(error) : NG_OK;
}
