#include "core/subtraction/check/period_check.h"

#include "base/compiler.h"

enum { LAYER = 64 /* values that one word can mark */, WORK_BETWEEN_POLLS = 1 << 22 };

typedef struct {
    const ng_runner *runner;
    ng_list moves;
    uint64_t heaps, window;
    uint16_t *values;
    uint64_t *reached; /* a ring, of the layer's values that each coming heap can move to */
    uint64_t ring_mask;
} game;

void ng_sub_period_checker_free(ng_sub_period_checker *checker) {
    ng_bytes_free(&checker->values);
    ng_bytes_free(&checker->reached);
}

/* Gives out the layer of values from `least` on. A heap that reaches them all gets the next, and
 * the result says whether any did. */
NG_CLONED_FOR(NG_X86_V3)
static bool play_heaps(game play, uint32_t least, uint64_t first, uint64_t end) {
    bool is_any_higher = false;
    for (uint64_t n = first; n < end; n++) {
        const uint64_t unreached = ~play.reached[n & play.ring_mask];
        play.reached[n & play.ring_mask] = 0;
        if (least && play.values[n] < least) continue;
        play.values[n] =
            (uint16_t)(least + (unreached ? (uint32_t)__builtin_ctzll(unreached) : LAYER));
        is_any_higher |= !unreached;
        for (size_t i = 0; i < play.moves.count; i++)
            play.reached[(n + play.moves.items[i]) & play.ring_mask] |= unreached & -unreached;
    }
    return is_any_higher;
}

static ng_status play_game(const game *play) {
    const uint64_t between_polls = WORK_BETWEEN_POLLS / (play->moves.count + 1);
    bool is_any_higher = true;
    for (uint32_t least = 0; is_any_higher; least += LAYER) {
        memset(play->reached, 0, (play->ring_mask + 1) * sizeof *play->reached);
        is_any_higher = false;
        for (uint64_t n = 0; n < play->heaps; n += between_polls) {
            if ((n || least) && ng_runner_should_stop(play->runner)) return NG_STOPPED;
            is_any_higher |= play_heaps(*play, least, n, ng_min(n + between_polls, play->heaps));
        }
    }
    return NG_OK;
}

/* Rabin and Karp's search, backward. */
static ng_status find_period(const game *play, ng_sub_period *found) {
    const uint64_t base = UINT64_C(0x9e3779b97f4a7c15);
    const uint16_t *const values = play->values;
    const uint64_t last = play->heaps - play->window;
    uint64_t wanted = 0;
    uint64_t power = 1;
    for (uint64_t n = last; n < play->heaps; n++, power *= base) wanted += values[n] * power;
    for (uint64_t start = last, hash = wanted; start-- > 0;) {
        if ((last - start) % WORK_BETWEEN_POLLS == 0 && ng_runner_should_stop(play->runner))
            return NG_STOPPED;
        hash = hash * base + (values[start] - values[start + play->window] * power);
        if (hash != wanted) continue;
        if (memcmp(values + start, values + last, play->window * sizeof *values) != 0) continue;
        const uint64_t period = last - start;
        while (start && values[start - 1] == values[start - 1 + period]) start--;
        *found = (ng_sub_period){start, period};
        break;
    }
    return NG_OK;
}

ng_status ng_sub_check_periods(ng_sub_period_checker *checker, ng_list moves, uint64_t heaps,
                               ng_sub_both_periods *found) {
    *found = (ng_sub_both_periods){0};
    game play = {.runner = checker->runner, .moves = moves, .heaps = heaps};
    play.window = moves.count ? moves.items[moves.count - 1] : 1;
    if (play.window >= heaps) return NG_OK;
    play.ring_mask = UINT64_MAX >> __builtin_clzll(play.window);
    /* Growing would keep the old values beside the new for a moment. */
    if (heaps * sizeof *play.values > checker->values.room) ng_bytes_free(&checker->values);
    play.values = (void *)ng_bytes_reserve(&checker->values, heaps * sizeof *play.values);
    play.reached =
        (void *)ng_bytes_reserve(&checker->reached, (play.ring_mask + 1) * sizeof *play.reached);
    if (!play.values || !play.reached) return NG_NO_MEMORY;
    NG_TRY(play_game(&play));
    NG_TRY(find_period(&play, &found->nim_values));
    for (uint64_t n = 0; n < heaps; n++) play.values[n] = play.values[n] != 0;
    return find_period(&play, &found->outcomes);
}

/* For each value, bit k says that the heap k on from the next one has a move to it. Those marks
 * decide all that follows, and Brent's method finds when they come back. */
NG_INLINE uint64_t period_of_marks(ng_sub_mask set, bool nim_values, const ng_runner *runner) {
    ng_sub_mask marks[NG_SUB_LONGEST_MOVE + 2];
    ng_sub_mask saved[NG_SUB_LONGEST_MOVE + 2];
    marks[0] = saved[0] = 0;
    size_t values = 1;
    for (uint64_t span = 1;; span *= 2) {
        for (uint64_t heaps = 1; heaps <= span; heaps++) {
            if (heaps % WORK_BETWEEN_POLLS == 0 && ng_runner_should_stop(runner)) return 0;
            bool has_value = false;
            bool is_saved = true;
            for (size_t value = 0; value < values; value++) {
                const bool is_own = !has_value & !(marks[value] & 1);
                marks[value] = marks[value] >> 1 | (set & -(ng_sub_mask)is_own);
                has_value |= is_own;
                is_saved &= marks[value] == saved[value];
            }
            if (nim_values && !has_value) {
                marks[values] = set;
                saved[values++] = 0;
            } else if (is_saved) {
                return heaps;
            }
        }
        for (size_t value = 0; value < values; value++) saved[value] = marks[value];
    }
}

uint64_t ng_sub_check_period(ng_sub_mask set, bool nim_values, const ng_runner *runner) {
    if (ng_runner_should_stop(runner)) return 0;
    return nim_values ? period_of_marks(set, true, runner) : period_of_marks(set, false, runner);
}
