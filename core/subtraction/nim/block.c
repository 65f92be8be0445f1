/* Heaps go a block at a time. First the threads mark, for each group of heaps, the values that it
 * reaches before the block. If those are nearly all, they also guess each heap's value, and one
 * thread corrects the few that a move within the block rules out. If not, a long block goes in
 * parts, and for each the threads mark the values in the parts before. One thread then takes the
 * groups in order, marks the values within the part, and finishes heap by heap. */
#include "core/subtraction/nim/block.h"

#include "base/compiler.h"
#include "numgames/table.h"

enum {
    PART = 64,                /* groups */
    MOVES_FOR_A_NEAR_ONE = 4, /* or more, to guess */
    WORTH_THREADS = 256,      /* moves times pairs of bands */
};

static void mark_value(ng_sub_band *seen, size_t heap, uint32_t value) {
    seen[value / NG_SUB_BAND].heaps[heap] |= (uint16_t)(1U << value % NG_SUB_BAND);
}

static ng_sub_move_run recent_run(const ng_sub_nim_block *method, size_t first, size_t end) {
    return (ng_sub_move_run){.values = (const uint8_t *)(method->values - method->block),
                             .bits = 16,
                             .origin = method->block + method->filled,
                             .moves = method->moves.items + first,
                             .count = end - first};
}

static ng_sub_groups groups_at(const ng_sub_nim_block *method, uint64_t first, uint64_t count) {
    return (ng_sub_groups){method->seen + first * method->bands, method->bands, first, count};
}

/* The moves that land in the block before, and those that only some of this block's heaps have. */
static void mark_near_ends(const ng_sub_nim_block *method, uint64_t group) {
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

static uint32_t threads_for(const ng_sub_nim_block *method, uint64_t marks) {
    return marks >= WORTH_THREADS ? method->threads : 1;
}

static uint16_t *values_of(const ng_sub_nim_block *method, uint64_t group) {
    return method->values + method->filled + group * NG_SUB_GROUP;
}

/* Adds the moves of the store's runs to the marks. */
static void mark_neighbours(const ng_sub_nim_block *method, ng_sub_groups groups,
                            bool is_first_turn) {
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
    const ng_sub_nim_block *const method = context;
    const uint32_t threads = threads_for(method, method->first_new * method->bands / 2);
    const uint64_t at_once = ng_min(ng_max(NG_SUB_BLOCK_NEIGHBOURS, (end - first) / threads / 2),
                                    NG_SUB_MOST_NEIGHBOURS);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (uint64_t group = first; group < end; group += at_once)
        mark_neighbours(method, groups_at(method, group, ng_min(end - group, at_once)), !turn);
}

static void mark_block(ng_sub_nim_block *method) {
    const ng_list *const moves = &method->moves;
    const size_t near = method->within[method->groups - 1];
    method->first_new = ng_list_below(moves, method->done + 1);
    method->guesses = !method->partners && method->largest >= NG_SUB_FEW_VALUES &&
                      MOVES_FOR_A_NEAR_ONE * near <= method->first_new;
    method->has_marks &= method->bands == ng_sub_bands_for(method->largest);
    method->bands = ng_sub_bands_for(method->largest);
    if (!method->has_marks) method->seen = method->all_bands + NG_SUB_BLOCK_MOST_BANDS;
    const size_t end = method->has_marks ? ng_list_below(moves, 2 * method->block) : moves->count;
    method->run_count =
        ng_sub_store_find_runs(&method->store, &(ng_list){.items = moves->items, .count = end}, 0);
    ng_sub_work_in_turn(method->partners, method->seen, method->groups,
                        method->bands * sizeof *method->seen, mark_groups, method);
}

static bool finish_few(ng_sub_nim_block *method, const ng_sub_band *seen, uint16_t *values,
                       bool has_bits) {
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
static ng_sub_band *marks_of(const ng_sub_nim_block *method, uint64_t group, size_t bands) {
    ng_sub_band *const own = method->seen + group * method->bands;
    if (bands == method->bands) return own;
    ng_sub_band *const wider = method->all_bands;
    memcpy(wider, own, method->bands * sizeof *own);
    memset(wider + method->bands, 0, (bands - method->bands) * sizeof *own);
    return wider;
}

static void mark_from_earlier_parts(const ng_sub_nim_block *method, uint64_t first, uint64_t end) {
#pragma omp parallel for num_threads(threads_for(method, method->within[first] * method->bands))
    for (uint64_t group = first; group < end; group++) {
        const ng_sub_move_run run =
            recent_run(method, method->within[group - first], method->within[group]);
        method->mark(groups_at(method, group, 1), &run, 1);
    }
}

static void finish_block(ng_sub_nim_block *method) {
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
        const size_t bands = ng_sub_bands_for(method->largest);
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
static void finish_and_mark_ahead(ng_sub_nim_block *method) {
    method->has_marks = method->guesses && method->threads >= NG_SUB_THREADS_TO_MARK_AHEAD &&
                        method->done + method->block <= method->limit;
    if (!method->has_marks) {
        finish_block(method);
        return;
    }
    const size_t run_count = ng_sub_store_find_runs(&method->store, &method->moves, 1);
    ng_sub_band *const lower = method->all_bands + NG_SUB_BLOCK_MOST_BANDS;
    ng_sub_band *const next =
        method->seen == lower ? lower + method->groups * method->bands : lower;
#pragma omp parallel for schedule(dynamic) num_threads(method->threads)
    for (uint64_t task = 0;
         task <= (method->groups + NG_SUB_BLOCK_NEIGHBOURS - 1) / NG_SUB_BLOCK_NEIGHBOURS; task++) {
        if (!task) {
            finish_block(method);
            continue;
        }
        const uint64_t first = (task - 1) * NG_SUB_BLOCK_NEIGHBOURS;
        const ng_sub_groups groups = {next + first * method->bands, method->bands, first,
                                      ng_min(method->groups - first, NG_SUB_BLOCK_NEIGHBOURS)};
        memset(groups.seen, 0, groups.count * groups.bands * sizeof *next);
        method->mark(groups, method->store.runs, run_count);
    }
    method->seen = next;
}

/* Here even the short moves may not fit, so it follows the rule as it stands. */
static void find_first_block(ng_sub_nim_block *method) {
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

void ng_sub_nim_decide_block(ng_sub_nim_block *method) {
    if (!method->done) {
        find_first_block(method);
        return;
    }
    mark_block(method);
    finish_and_mark_ahead(method);
}
