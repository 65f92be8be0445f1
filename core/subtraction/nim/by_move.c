/* The method by move: it plans the blocks and their memory, decides a step of them at a time, and
 * keeps their values for the moves to come. */
#include "base/compiler.h"
#include "base/memory.h"
#include "core/subtraction/nim/block.h"
#include "core/subtraction/nim/method.h"

#include <inttypes.h>

enum {
    FEWEST_GROUPS = 32,           /* in a block */
    LONGEST_STEP = 1 << 20,       /* heaps */
    MARKS_FOR_A_THREAD = 1 << 27, /* in a step */
    FEW_MOVES = 1000,
};

static ng_status keep_block(ng_sub_nim_block *method, const uint16_t *values, ng_error *error) {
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
static void start_again(ng_sub_nim_block *method) {
    const uint64_t whole = method->filled / method->block * method->block;
    memmove(method->values - method->block, method->values + whole - method->block,
            method->block * sizeof *method->values);
    method->filled = 0;
}

static ng_status learn(void *state, const uint16_t *values, size_t count, ng_error *error) {
    ng_sub_nim_block *const method = state;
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
    ng_sub_nim_block *const method = state;
    const uint64_t first = method->done;
    const uint64_t marks =
        MARKS_FOR_A_THREAD * ng_sub_all_threads(method->partners, method->threads);
    const uint64_t heaps = ng_min(ng_min(first, LONGEST_STEP - method->block),
                                  marks / (ng_list_below(&method->moves, 2 * first) + 1));
    start_again(method);
    ng_status status = NG_OK;
    do {
        ng_sub_nim_decide_block(method);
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

static void sort_moves(ng_sub_nim_block *method) {
    const ng_list *const moves = &method->moves;
    ng_sub_short_moves *const shortest = &method->shortest;
    for (; shortest->count < ng_list_below(moves, NG_SUB_GROUP); shortest->count++)
        shortest->moves[shortest->count] = (uint32_t)moves->items[shortest->count];
    for (uint64_t group = 0; group < method->groups; group++)
        method->within[group] = ng_list_below(moves, (group + 1) * NG_SUB_GROUP);
    set_reach(&method->store, moves);
}

static ng_status allocate(ng_sub_nim_block *method, ng_error *error) {
    /* A value is at most the count of moves. */
    const size_t bands = ng_sub_bands_for((uint32_t)ng_min(method->moves.count, UINT16_MAX));
    ng_sub_band *const seen =
        ng_pages_alloc((NG_SUB_BLOCK_MOST_BANDS + 2 * method->groups * bands) * sizeof *seen);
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

static void lay_out(ng_sub_nim_block *method, const ng_sub_nim_task *task,
                    const ng_runner *runner) {
    method->partners = task->partners;
    method->threads = runner->run.threads;
    method->limit = task->limit;
    method->mark = ng_sub_mark_kernel_for(ng_runner_kernel_without_vbmi2(runner));
    const bool marks_ahead = !task->partners && method->threads >= NG_SUB_THREADS_TO_MARK_AHEAD;
    const uint64_t threads = ng_sub_all_threads(task->partners, method->threads) - marks_ahead;
    const uint64_t fewest = FEWEST_GROUPS * ng_min(ng_sub_shares(task->partners), 2);
    method->groups =
        ng_min(ng_max(threads * NG_SUB_BLOCK_NEIGHBOURS, fewest), NG_SUB_BLOCK_MOST_GROUPS);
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
    ng_sub_nim_block method = {0};
    lay_out(&method, task, runner);
    NG_TRY(estimate_reach(&method.store, task, task->limit, error));
    *bytes = ng_sub_store_bytes(&method.store, largest);
    return NG_OK;
}

static ng_status open_by_move(void **state, const ng_sub_nim_task *task, ng_runner *runner,
                              ng_error *error) {
    ng_sub_nim_block *const method = calloc(1, sizeof *method);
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
    ng_sub_nim_block *const method = state;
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
