/* Heaps go a block at a time. First the threads mark, for each group of heaps, the values that it
 * reaches before the block. If those are nearly all, they also guess each heap's value, and one
 * thread corrects the few that a move within the block rules out. If not, a long block goes in
 * parts, and for each the threads mark the values in the parts before. One thread then takes the
 * groups in order, marks the values within the part, and finishes heap by heap. */
#include "base/compiler.h"
#include "base/memory.h"
#include "core/subtraction/nim/kernel/mex.h"
#include "core/subtraction/nim/method.h"
#include "core/subtraction/nim/store.h"

#include <inttypes.h>

enum {
    FEWEST_GROUPS = 32, /* in a block */
    MOST_GROUPS = 768,
    NEIGHBOURS = 6, /* groups that a thread takes at once, since they share cache lines */
    PART = 64,      /* groups */
    MOST_BANDS = (UINT16_MAX + 1) / NG_SUB_BAND,
    LONGEST_STEP = 1 << 20,       /* heaps */
    MARKS_FOR_A_THREAD = 1 << 27, /* in a step */
    FEW_MOVES = 1000,
    THREADS_TO_MARK_AHEAD = 3,
    MOVES_FOR_A_NEAR_ONE = 4, /* or more, to guess */
    WORTH_THREADS = 256,      /* moves times pairs of bands */
};

typedef struct {
    const ng_sub_partners *partners;
    uint32_t threads;
    ng_sub_mark_kernel *mark;
    uint64_t limit, groups, block;

    ng_list moves;
    ng_sub_short_moves shortest;
    /* For each group, how many moves can land in the block; the last is all below a block. */
    size_t within[MOST_GROUPS];
    uint32_t *near_moves; /* those */
    bool guesses;         /* in this block */

    uint64_t done; /* heaps, in whole blocks */
    uint32_t largest;
    ng_sub_value_store store;
    size_t run_count;                /* of the store's, for this block */
    uint16_t *first_block;           /* the first block */
    uint16_t *values;                /* of a step, after the block before it */
    uint64_t filled;                 /* of those */
    size_t first_new;                /* the first move that the block's first heap lacks */
    ng_sub_band *all_bands;          /* room for any one group's, and then for two blocks' */
    ng_sub_band *seen;               /* the bands of each group in turn */
    bool has_marks;                  /* in `seen`, for the moves of two blocks or more */
    size_t bands;                    /* that the threads mark */
    uint32_t bits[2 * NG_SUB_GROUP]; /* of the last two groups' values, while they are few */
} by_move;

static size_t bands_for(uint32_t largest) { return 2 * ((size_t)largest / (2 * NG_SUB_BAND) + 1); }

static void mark_value(ng_sub_band *seen, size_t heap, uint32_t value) {
    seen[value / NG_SUB_BAND].heaps[heap] |= (uint16_t)(1U << value % NG_SUB_BAND);
}

static ng_sub_move_run recent_run(const by_move *method, size_t first, size_t end) {
    return (ng_sub_move_run){.values = (const uint8_t *)(method->values - method->block),
                             .bits = 16,
                             .origin = method->block + method->filled,
                             .moves = method->moves.items + first,
                             .count = end - first};
}

static ng_sub_groups groups_at(const by_move *method, uint64_t first, uint64_t count) {
    return (ng_sub_groups){method->seen + first * method->bands, method->bands, first, count};
}

/* The moves that land in the block before, and those that only some of this block's heaps have. */
static void mark_near_ends(const by_move *method, uint64_t group) {
    ng_sub_band *const seen = method->seen + group * method->bands;
    const uint64_t first = method->done + group * NG_SUB_GROUP;
    const ng_sub_move_run recent =
        recent_run(method, method->within[group], method->within[method->groups - 1]);
    if (recent.count) method->mark(groups_at(method, group, 1), &recent, 1);
    for (size_t i = method->first_new;
         i < method->moves.count && method->moves.items[i] < first + NG_SUB_GROUP; i++) {
        const uint64_t move = method->moves.items[i];
        for (uint64_t n = ng_max(first, move); n < first + NG_SUB_GROUP; n++)
            mark_value(seen, n - first, method->first_block[n - move]);
    }
}

static uint32_t threads_for(const by_move *method, uint64_t marks) {
    return marks >= WORTH_THREADS ? method->threads : 1;
}

static uint16_t *values_of(const by_move *method, uint64_t group) {
    return method->values + method->filled + group * NG_SUB_GROUP;
}

/* Adds the moves of the store's runs to the marks. */
static void mark_neighbours(const by_move *method, ng_sub_groups groups, bool is_first_turn) {
    static const ng_sub_short_moves no_moves;
    if (is_first_turn && !method->has_marks)
        memset(groups.seen, 0, groups.count * groups.bands * sizeof *groups.seen);
    for (uint64_t i = 0; is_first_turn && i < groups.count; i++)
        mark_near_ends(method, groups.first + i);
    method->mark(groups, method->store.runs, method->run_count);
    for (uint64_t i = 0; method->guesses && i < groups.count; i++)
        ng_sub_mex_of_many(groups.seen + i * groups.bands, groups.bands,
                           values_of(method, groups.first + i), &no_moves);
}

static void mark_groups(void *context, uint64_t first, uint64_t end, uint32_t turn) {
    const by_move *const method = context;
    const uint32_t threads = threads_for(method, method->first_new * method->bands / 2);
    const uint64_t at_once =
        ng_min(ng_max(NEIGHBOURS, (end - first) / threads / 2), NG_SUB_MOST_NEIGHBOURS);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (uint64_t group = first; group < end; group += at_once)
        mark_neighbours(method, groups_at(method, group, ng_min(end - group, at_once)), !turn);
}

static void mark_block(by_move *method) {
    const ng_list *const moves = &method->moves;
    const size_t near = method->within[method->groups - 1];
    method->first_new = ng_list_below(moves, method->done + 1);
    method->guesses = !method->partners && method->largest >= NG_SUB_FEW_VALUES &&
                      MOVES_FOR_A_NEAR_ONE * near <= method->first_new;
    method->has_marks &= method->bands == bands_for(method->largest);
    method->bands = bands_for(method->largest);
    if (!method->has_marks) method->seen = method->all_bands + MOST_BANDS;
    const size_t end = method->has_marks ? ng_list_below(moves, 2 * method->block) : moves->count;
    method->run_count =
        ng_sub_store_find_runs(&method->store, &(ng_list){.items = moves->items, .count = end}, 0);
    ng_sub_work_in_turn(method->partners, method->seen, method->groups,
                        method->bands * sizeof *method->seen, mark_groups, method);
}

static bool finish_few(by_move *method, const ng_sub_band *seen, uint16_t *values, bool has_bits) {
    uint32_t *const bits = method->bits + NG_SUB_GROUP;
    if (has_bits) memcpy(bits - NG_SUB_GROUP, bits, NG_SUB_GROUP * sizeof *bits);
    else
        for (ptrdiff_t i = -NG_SUB_GROUP; i < 0; i++) bits[i] = 1U << values[i];
    for (size_t i = 0; i < NG_SUB_GROUP; i++)
        bits[i] = seen[0].heaps[i] | (uint32_t)seen[1].heaps[i] << NG_SUB_BAND;
    const uint32_t all = ng_sub_mex_of_few(bits, values, NG_SUB_GROUP, &method->shortest);
    if (all == UINT32_MAX) return false;
    method->largest = (uint32_t)ng_max(method->largest, 31 - (uint32_t)__builtin_clz(all));
    return true;
}

/* A new largest value may need more bands. */
static ng_sub_band *marks_of(const by_move *method, uint64_t group, size_t bands) {
    ng_sub_band *const own = method->seen + group * method->bands;
    if (bands == method->bands) return own;
    ng_sub_band *const wider = method->all_bands;
    memcpy(wider, own, method->bands * sizeof *own);
    memset(wider + method->bands, 0, (bands - method->bands) * sizeof *own);
    return wider;
}

static void mark_from_earlier_parts(const by_move *method, uint64_t first, uint64_t end) {
#pragma omp parallel for num_threads(threads_for(method, method->within[first] * method->bands))
    for (uint64_t group = first; group < end; group++) {
        const ng_sub_move_run run =
            recent_run(method, method->within[group - first], method->within[group]);
        method->mark(groups_at(method, group, 1), &run, 1);
    }
}

static void finish_block(by_move *method) {
    bool has_bits = false;
    uint64_t part = 0; /* its first group */
    for (uint64_t group = 0; group < method->groups && method->largest <= NG_LARGEST_NIM_VALUE;
         group++) {
        uint16_t *const values = values_of(method, group);
        if (method->guesses &&
            ng_sub_correct_guesses(method->seen + group * method->bands, method->bands, values,
                                   method->near_moves, method->shortest.count,
                                   method->within[group], &method->largest))
            continue;
        const size_t bands = bands_for(method->largest);
        /* If the values have outgrown the threads' bands, the last part takes the rest. */
        if (group == part + PART && bands == method->bands && !method->guesses) {
            part = group;
            mark_from_earlier_parts(method, part, ng_min(part + PART, method->groups));
        }
        ng_sub_band *const seen = marks_of(method, group, bands);
        const uint64_t unmarked = group < part + PART ? group - part : group;
        const ng_sub_move_run run =
            recent_run(method, method->shortest.count, method->within[unmarked]);
        if (run.count) method->mark((ng_sub_groups){seen, bands, group, 1}, &run, 1);
        has_bits =
            method->largest < NG_SUB_FEW_VALUES && finish_few(method, seen, values, has_bits);
        if (!has_bits)
            method->largest = (uint32_t)ng_max(
                method->largest, ng_sub_mex_of_many(seen, bands, values, &method->shortest));
    }
}

/* One thread finishes the block, and the others apply the longer moves to the next. */
static void finish_and_mark_ahead(by_move *method) {
    method->has_marks = method->guesses && method->threads >= THREADS_TO_MARK_AHEAD &&
                        method->done + method->block <= method->limit;
    if (!method->has_marks) {
        finish_block(method);
        return;
    }
    const size_t run_count = ng_sub_store_find_runs(&method->store, &method->moves, 1);
    ng_sub_band *const lower = method->all_bands + MOST_BANDS;
    ng_sub_band *const next =
        method->seen == lower ? lower + method->groups * method->bands : lower;
#pragma omp parallel for schedule(dynamic) num_threads(method->threads)
    for (uint64_t task = 0; task <= (method->groups + NEIGHBOURS - 1) / NEIGHBOURS; task++) {
        if (!task) {
            finish_block(method);
            continue;
        }
        const uint64_t first = (task - 1) * NEIGHBOURS;
        const ng_sub_groups groups = {next + first * method->bands, method->bands, first,
                                      ng_min(method->groups - first, NEIGHBOURS)};
        memset(groups.seen, 0, groups.count * groups.bands * sizeof *next);
        method->mark(groups, method->store.runs, run_count);
    }
    method->seen = next;
}

/* Here even the short moves may not fit, so it follows the rule as it stands. */
static void find_first_block(by_move *method) {
    uint16_t *const values = method->values;
    uint16_t *const reached_from =
        memset(method->first_block, 0xff, method->block * sizeof *values);
    for (uint64_t n = 0; n < method->block; n++) {
        for (size_t i = 0; i < method->moves.count && method->moves.items[i] <= n; i++)
            reached_from[values[n - method->moves.items[i]]] = (uint16_t)n;
        values[n] = 0;
        while (reached_from[values[n]] == n) values[n]++;
        method->largest = (uint32_t)ng_max(method->largest, values[n]);
    }
}

static ng_status keep_block(by_move *method, const uint16_t *values, ng_error *error) {
    if (method->largest > NG_LARGEST_NIM_VALUE)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "a heap below %" PRIu64
                       " has a nim-value above %d, the most that can be kept",
                       method->done + method->block, NG_LARGEST_NIM_VALUE);
    assert(method->largest <= method->moves.count); /* a mex is at most the count of options */
    if (!method->done) memcpy(method->first_block, values, method->block * sizeof *values);
    method->done += method->block;
    return ng_sub_store_add(&method->store, values, method->largest, error);
}

/* Makes the last whole block the one before the step. */
static void start_again(by_move *method) {
    const uint64_t whole = method->filled / method->block * method->block;
    memmove(method->values - method->block, method->values + whole - method->block,
            method->block * sizeof *method->values);
    method->filled = 0;
}

static ng_status learn(void *state, const uint16_t *values, size_t count, ng_error *error) {
    by_move *const method = state;
    method->has_marks = false;
    for (size_t i = 0; i < count; i++) {
        method->values[method->filled++] = values[i];
        if (values[i] > method->moves.count)
            return NG_FAIL(error, NG_DAMAGED,
                           "the checkpoint has a nim-value that this set cannot give, so it may be "
                           "from another job");
        if (values[i] > method->largest) method->largest = values[i];
        if (method->filled < method->block) continue;
        NG_TRY(keep_block(method, method->values, error));
        start_again(method);
    }
    return NG_OK;
}

static ng_status step(void *state, ng_sub_values *found, ng_error *error) {
    by_move *const method = state;
    const uint64_t first = method->done;
    const uint64_t marks =
        MARKS_FOR_A_THREAD * ng_sub_all_threads(method->partners, method->threads);
    const uint64_t heaps = ng_min(ng_min(first, LONGEST_STEP - method->block),
                                  marks / (ng_list_below(&method->moves, 2 * first) + 1));
    start_again(method);
    ng_status status = NG_OK;
    do {
        if (method->done) {
            mark_block(method);
            finish_and_mark_ahead(method);
        } else find_first_block(method);
        status = keep_block(method, method->values + method->filled, error);
        status = ng_sub_agree(method->partners, status, error);
        method->filled += method->block;
    } while (status == NG_OK && method->filled < heaps && method->done <= method->limit);
    *found = (ng_sub_values){first, method->filled, method->values, method->largest};
    return status;
}

static void set_reach(ng_sub_value_store *store, const ng_list *moves) {
    store->reach = moves->count ? moves->items[moves->count - 1] : 0;
    store->next_reach = moves->count > 1 ? moves->items[moves->count - 2] : 0;
}

/* Many moves are slow to list, so their reach is taken to be `guess`. */
static ng_status estimate_reach(ng_sub_value_store *store, const ng_sub_nim_task *task,
                                uint64_t guess, ng_error *error) {
    const ng_list *const finite = &task->set->finite;
    if (ng_sub_is_finite(task->set)) {
        set_reach(store, &(ng_list){.items = finite->items,
                                    .count = ng_list_below(finite, task->limit + 1)});
        return NG_OK;
    }
    store->reach = store->next_reach = guess;
    if (ng_sub_estimate_members(task->set, task->limit) > FEW_MOVES) return NG_OK;
    ng_list moves = {0};
    const ng_status status = ng_sub_list_members(task->set, task->limit, NULL, &moves, error);
    set_reach(store, &moves);
    ng_list_free(&moves);
    return status;
}

static void sort_moves(by_move *method) {
    const ng_list *const moves = &method->moves;
    ng_sub_short_moves *const shortest = &method->shortest;
    for (; shortest->count < ng_list_below(moves, NG_SUB_GROUP); shortest->count++)
        shortest->moves[shortest->count] = (uint32_t)moves->items[shortest->count];
    for (uint64_t group = 0; group < method->groups; group++)
        method->within[group] = ng_list_below(moves, (group + 1) * NG_SUB_GROUP);
    set_reach(&method->store, moves);
}

static ng_status allocate(by_move *method, ng_error *error) {
    /* A value is at most the count of moves. */
    const size_t bands = bands_for((uint32_t)ng_min(method->moves.count, UINT16_MAX));
    ng_sub_band *const seen =
        ng_pages_alloc((MOST_BANDS + 2 * method->groups * bands) * sizeof *seen);
    uint16_t *const values =
        calloc(3 * method->block + ng_min(method->limit, LONGEST_STEP), sizeof *values);
    method->all_bands = seen;
    method->values = values ? values + method->block : NULL;
    method->first_block = calloc(method->block, sizeof *method->first_block);
    const size_t near = method->within[method->groups - 1];
    method->near_moves = calloc(near + 1, sizeof *method->near_moves);
    for (size_t i = 0; method->near_moves && i < near; i++)
        method->near_moves[i] = (uint32_t)method->moves.items[i];
    return seen && values && method->first_block && method->near_moves ? NG_OK
                                                                       : NG_OUT_OF_MEMORY(error);
}

static void lay_out(by_move *method, const ng_sub_nim_task *task, const ng_runner *runner) {
    method->partners = task->partners;
    method->threads = runner->run.threads;
    method->limit = task->limit;
    method->mark = ng_sub_mark_kernel_for(ng_runner_kernel_without_vbmi2(runner));
    const bool marks_ahead = !task->partners && method->threads >= THREADS_TO_MARK_AHEAD;
    const uint64_t threads = ng_sub_all_threads(task->partners, method->threads) - marks_ahead;
    const uint64_t fewest = FEWEST_GROUPS * ng_min(ng_sub_shares(task->partners), 2);
    method->groups = ng_min(ng_max(threads * NEIGHBOURS, fewest), MOST_GROUPS);
    method->block = method->groups * NG_SUB_GROUP;
    const uint64_t moves = ng_sub_estimate_members(task->set, task->limit);
    const uint64_t own_bytes =
        8 * moves + 4 * (uint64_t)LONGEST_STEP + method->block * ng_min(moves, UINT16_MAX) / 4;
    method->store = (ng_sub_value_store){.runner = runner,
                                         .other_bytes = task->other_bytes + own_bytes,
                                         .block = method->block,
                                         .heaps = task->limit + 1,
                                         .share = ng_sub_share(task->partners),
                                         .shares = ng_sub_shares(task->partners)};
}

static ng_status peak_bytes(const ng_sub_nim_task *task, const ng_runner *runner, uint32_t largest,
                            uint64_t *bytes, ng_error *error) {
    by_move method = {0};
    lay_out(&method, task, runner);
    NG_TRY(estimate_reach(&method.store, task, task->limit, error));
    *bytes = ng_sub_store_bytes(&method.store, largest);
    return NG_OK;
}

static ng_status open_by_move(void **state, const ng_sub_nim_task *task, ng_runner *runner,
                              ng_error *error) {
    by_move *const method = calloc(1, sizeof *method);
    *state = method;
    if (!method) return NG_OUT_OF_MEMORY(error);
    lay_out(method, task, runner);
    /* Once before the moves are listed, which may be slow, and again with the largest. */
    NG_TRY(estimate_reach(&method->store, task, task->limit / 2, error));
    NG_TRY(ng_sub_store_check_memory(&method->store, 0, error));
    NG_TRY(ng_sub_list_members(task->set, task->limit, runner, &method->moves, error));
    sort_moves(method);
    NG_TRY(ng_sub_store_check_memory(&method->store, 0, error));
    return allocate(method, error);
}

static void close_by_move(void *state) {
    by_move *const method = state;
    if (!method) return;
    ng_list_free(&method->moves);
    ng_sub_store_free(&method->store);
    ng_pages_free(method->all_bands);
    if (method->values) free(method->values - method->block);
    free(method->first_block);
    free(method->near_moves);
    free(method);
}

const ng_sub_nim_method ng_sub_by_move = {peak_bytes, open_by_move, learn, step, close_by_move};
