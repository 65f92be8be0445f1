#include "core/subtraction/period/lanes.h"

#include "base/compiler.h"
#include "core/subtraction/period/kernel/lane.h"

#include <assert.h>

/* A *block* is the 32 heaps of one step of the kernel. */
enum {
    BLOCK = NG_SUB_LANE_BITS,
    MOST_VALUES = NG_SUB_LONGEST_MOVE + 1,
    VALUE_BITS = 8,
    HISTORY_BLOCKS = NG_SUB_LANE_HISTORY / BLOCK,
    BLOCKS_BETWEEN_POLLS = 1 << 8,
    NARROW_LANES = 4, /* fit the portable kernel's vector; a wider one can take twice as long */
};

_Static_assert(NG_SUB_LONGEST_MOVE == NG_SUB_MOST_WORDS * NG_SUB_LANE_BITS, "a window holds it");

/* When each lane's windows first came back. */
typedef struct {
    ng_sub_lane_words blocks;  /* up to and with that one */
    ng_sub_lane_words repeats; /* within it; 0 until then */
} first_repeat;

/* The blocks before which a pass saves the windows, and gives up. */
typedef struct {
    uint64_t save, end;
} pass;

struct ng_sub_lanes {
    ng_sub_lanes_goal goal;
    const ng_runner *runner;
    ng_sub_lane_kernel *kernel;
    uint32_t words, value_bits;
    uint32_t pending[NG_SUB_LANE_SETS];

    /* The sets that are in the lanes now. */
    uint32_t count, values;
    ng_sub_lane_words moves[NG_SUB_MOST_WORDS];
    ng_sub_lane_words is_unused;
    first_repeat outcomes, nim_values;
    ng_sub_lane_words windows[MOST_VALUES * NG_SUB_MOST_WORDS]; /* `words` for each value */
    ng_sub_lane_words saved[MOST_VALUES * NG_SUB_MOST_WORDS];
    /* For each block, its cold heaps and then each bit of its nim-values. */
    ng_sub_lane_words history[];
};

size_t ng_sub_lanes_bytes(ng_sub_lanes_goal goal) {
    const size_t blocks = goal == NG_SUB_PREPERIODS ? HISTORY_BLOCKS + 1 : 0;
    return sizeof(ng_sub_lanes) + blocks * (1 + VALUE_BITS) * sizeof(ng_sub_lane_words);
}

ng_sub_lanes *ng_sub_lanes_new(ng_sub_lanes_goal goal, const ng_runner *runner) {
    ng_sub_lanes *const lanes = aligned_alloc(alignof(ng_sub_lanes), ng_sub_lanes_bytes(goal));
    if (!lanes) return NULL;
    lanes->goal = goal;
    lanes->runner = runner;
    lanes->kernel = ng_sub_lane_kernel_for(ng_runner_kernel_without_vbmi2(runner));
    return lanes;
}

NG_INLINE void fill(ng_sub_lane_words *words, size_t count, uint32_t bits) {
    for (size_t word = 0; word < count; word++)
        for (size_t i = 0; i < NG_SUB_LANES; i++) words[word].lane[i] = bits;
}

/* Unused lanes do no harm, and a loop is quicker for having no odd ones at its end. */
NG_INLINE size_t whole_vectors(size_t lanes) { return (lanes + 7) / 8 * 8; }

/* Returns whether that leaves a bit unset. */
NG_INLINE bool add_bits(ng_sub_lane_words *restrict to, const ng_sub_lane_words *restrict from,
                        size_t count) {
    uint32_t all = UINT32_MAX;
    for (size_t i = 0; i < whole_vectors(count); i++) all &= to->lane[i] |= from->lane[i];
    return all != UINT32_MAX;
}

/* Returns whether any lane has yet to repeat. */
NG_INLINE bool note_repeats(first_repeat *restrict first, const ng_sub_lane_words *restrict now,
                            size_t count) {
    uint32_t is_any_waiting = 0;
    for (size_t i = 0; i < whole_vectors(count); i++) {
        const uint32_t is_waiting = first->repeats.lane[i] ? 0 : UINT32_MAX;
        first->blocks.lane[i] -= is_waiting;
        first->repeats.lane[i] |= now->lane[i] & is_waiting;
        is_any_waiting |= first->repeats.lane[i] ? 0 : UINT32_MAX;
    }
    return is_any_waiting;
}

NG_INLINE uint64_t period_of(const first_repeat *first, uint32_t lane) {
    const uint32_t repeats = first->repeats.lane[lane];
    const uint64_t whole_blocks = first->blocks.lane[lane] - 1;
    return BLOCK * whole_blocks + (uint32_t)__builtin_clz(repeats) + 1;
}

NG_INLINE void load_sets(ng_sub_lanes *lanes, const ng_sub_mask *sets, const uint32_t *chosen,
                         uint32_t count) {
    lanes->count = count;
    lanes->values = 0;
    fill(lanes->moves, lanes->words, 0);
    for (uint32_t word = 0; word < lanes->words; word++)
        for (uint32_t i = 0; i < count; i++)
            memcpy(&lanes->moves[word].lane[i], (const char *)&sets[chosen[i]] + 4 * word, 4);
    for (uint32_t i = 0; i < NG_SUB_LANES; i++)
        lanes->is_unused.lane[i] = i < count ? 0 : UINT32_MAX;
    lanes->outcomes = (first_repeat){.repeats = lanes->is_unused};
    if (lanes->goal != NG_SUB_OUTCOME_PERIODS) lanes->nim_values = lanes->outcomes;
}

/* No heap has had it so far. */
NG_INLINE void add_value(ng_sub_lanes *lanes) {
    assert(lanes->values < MOST_VALUES);
    const size_t place = (size_t)lanes->values++ * lanes->words;
    fill(lanes->windows + place, lanes->words, 0);
    fill(lanes->saved + place, lanes->words, 0);
}

NG_INLINE ng_sub_lane_words *history_of(ng_sub_lanes *lanes, uint64_t block) {
    return lanes->history + block * (1 + lanes->value_bits);
}

NG_INLINE void write_history(ng_sub_lanes *lanes, uint64_t block) {
    ng_sub_lane_words *const cold = history_of(lanes, block);
    ng_sub_lane_words *const bits = cold + 1;
    *cold = *lanes->windows;
    fill(bits, lanes->value_bits, 0);
    for (size_t value = 1; value < lanes->values; value++)
        for (size_t bit = 0; bit < lanes->value_bits; bit++)
            if (value >> bit & 1)
                add_bits(bits + bit, lanes->windows + value * lanes->words, lanes->count);
}

/* A value depends only on itself and the lower ones, so each takes the whole block in turn.
 * Returns whether any lane has yet to repeat. */
NG_INLINE bool play_block(ng_sub_lanes *lanes, bool compares) {
    ng_sub_lane_words repeats;
    fill(&repeats, 1, UINT32_MAX);
    ng_sub_lane_step step = {.lanes = lanes->count,
                             .words = lanes->words,
                             .moves = lanes->moves,
                             .window = lanes->windows,
                             .saved = compares ? lanes->saved : NULL,
                             .repeats = &repeats};
    ng_sub_lane_kernel *const kernel =
        lanes->count <= NARROW_LANES ? ng_sub_step_portable : lanes->kernel;
    kernel(&step);
    const bool outcomes_go_on = !compares || note_repeats(&lanes->outcomes, &repeats, lanes->count);
    if (lanes->goal == NG_SUB_OUTCOME_PERIODS) return outcomes_go_on;
    ng_sub_lane_words has_value = lanes->is_unused;
    step.has_lower_value = &has_value;
    for (uint32_t value = 1;
         add_bits(&has_value, step.window, lanes->count) || value < lanes->values; value++) {
        if (value == lanes->values) add_value(lanes);
        step.window += lanes->words;
        if (compares) step.saved += lanes->words;
        kernel(&step);
    }
    return !compares || note_repeats(&lanes->nim_values, &repeats, lanes->count);
}

NG_INLINE bool play_pass(ng_sub_lanes *lanes, pass plan) {
    add_value(lanes);
    bool goes_on = true;
    for (uint64_t block = 0; goes_on && block < plan.end; block++) {
        if (block == plan.save)
            memcpy(lanes->saved, lanes->windows,
                   sizeof *lanes->saved * lanes->values * lanes->words);
        goes_on = play_block(lanes, block >= plan.save);
        if (lanes->goal == NG_SUB_PREPERIODS) write_history(lanes, block);
        if (block % BLOCKS_BETWEEN_POLLS == 0 && ng_runner_should_stop(lanes->runner)) return false;
    }
    return true;
}

/* The heap after the last one that differs from a period later, in these rows of the history. */
static uint64_t least_preperiod(ng_sub_lanes *lanes, uint32_t lane, pass plan, uint64_t period,
                                uint32_t first_row, uint32_t rows) {
    for (uint64_t block = plan.save; block-- > 0;) {
        const ng_sub_lane_words *const early = history_of(lanes, block);
        const ng_sub_lane_words *const late = history_of(lanes, block + period / BLOCK);
        const ng_sub_lane_words *const next = late + 1 + lanes->value_bits;
        const uint32_t shift = period % BLOCK;
        uint32_t differs = 0;
        for (uint32_t row = first_row; row < first_row + rows; row++) {
            const uint32_t rest = shift ? next[row].lane[lane] >> (BLOCK - shift) : 0;
            differs |= early[row].lane[lane] ^ (late[row].lane[lane] << shift | rest);
        }
        if (differs) return BLOCK * (block + 1) - (uint32_t)__builtin_ctz(differs);
    }
    return 0;
}

/* Returns whether the lane has met the goal. */
NG_INLINE bool read_lane(ng_sub_lanes *lanes, uint32_t lane, pass plan,
                         ng_sub_both_periods *found) {
    const bool wants_values = lanes->goal != NG_SUB_OUTCOME_PERIODS;
    if (!(wants_values ? &lanes->nim_values : &lanes->outcomes)->repeats.lane[lane]) return false;
    found->outcomes.period = period_of(&lanes->outcomes, lane);
    if (wants_values) found->nim_values.period = period_of(&lanes->nim_values, lane);
    if (lanes->goal == NG_SUB_PREPERIODS) {
        found->outcomes.preperiod =
            least_preperiod(lanes, lane, plan, found->outcomes.period, 0, 1);
        found->nim_values.preperiod =
            least_preperiod(lanes, lane, plan, found->nim_values.period, 1, lanes->value_bits);
    }
    return true;
}

static void choose_widths(ng_sub_lanes *lanes, const ng_sub_mask *sets, size_t count) {
    ng_sub_mask all = 0;
    for (size_t i = 0; i < count; i++) all |= sets[i];
    lanes->words = 1;
    while (lanes->words < NG_SUB_MOST_WORDS && all >> BLOCK * lanes->words) lanes->words++;
    /* A nim-value is at most the count of moves. */
    lanes->value_bits = 0;
    for (size_t i = 0; lanes->goal == NG_SUB_PREPERIODS && i < count; i++)
        while ((__builtin_popcountll((uint64_t)sets[i]) +
                __builtin_popcountll((uint64_t)(sets[i] >> 64))) >>
               lanes->value_bits)
            lanes->value_bits++;
}

NG_CLONED_FOR(NG_X86_V3)
ng_status ng_sub_lanes_solve(ng_sub_lanes *lanes, const ng_sub_mask *sets, size_t count,
                             uint32_t heaps, ng_sub_both_periods *found) {
    assert(count <= NG_SUB_LANE_SETS);
    choose_widths(lanes, sets, count);
    const uint64_t most_blocks = lanes->goal == NG_SUB_PREPERIODS ? HISTORY_BLOCKS : UINT32_MAX;
    uint32_t *const pending = lanes->pending;
    for (uint32_t i = 0; i < count; i++) pending[i] = i;
    for (uint64_t blocks = ng_max(heaps / BLOCK + 2, lanes->words + 1); count; blocks *= 2) {
        if (blocks > most_blocks) return NG_TOO_LARGE;
        const pass plan = {.save = (blocks + lanes->words) / 2, .end = blocks};
        size_t left = 0;
        for (size_t first = 0; first < count; first += NG_SUB_LANES) {
            load_sets(lanes, sets, pending + first, (uint32_t)ng_min(count - first, NG_SUB_LANES));
            if (!play_pass(lanes, plan)) return NG_STOPPED;
            for (uint32_t lane = 0; lane < lanes->count; lane++) {
                const uint32_t set = pending[first + lane];
                if (!read_lane(lanes, lane, plan, &found[set])) pending[left++] = set;
            }
        }
        count = left;
    }
    return NG_OK;
}
