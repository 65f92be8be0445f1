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

/* Gives out `count` values from `least` on. A heap that reaches them all gets the next, and the
 * result says whether any did. */
NG_CLONED_FOR(NG_X86_V3)
static bool play_heaps(game play, uint32_t least, uint32_t count, uint64_t first, uint64_t end) {
    const uint64_t layer = UINT64_MAX >> (LAYER - count);
    bool is_any_higher = false;
    for (uint64_t n = first; n < end; n++) {
        const uint64_t unreached = ~play.reached[n & play.ring_mask] & layer;
        play.reached[n & play.ring_mask] = 0;
        if (least && play.values[n] < least) continue;
        play.values[n] =
            (uint16_t)(least + (unreached ? (uint32_t)__builtin_ctzll(unreached) : count));
        is_any_higher |= !unreached;
        for (size_t i = 0; unreached && i < play.moves.count; i++)
            play.reached[(n + play.moves.items[i]) & play.ring_mask] |= unreached & -unreached;
    }
    return is_any_higher;
}

static ng_status play_game(const game *play, bool nim_values) {
    const uint64_t between_polls = WORK_BETWEEN_POLLS / (play->moves.count + 1);
    for (uint32_t least = 0;; least += LAYER) {
        memset(play->reached, 0, (play->ring_mask + 1) * sizeof *play->reached);
        bool is_any_higher = false;
        for (uint64_t n = 0; n < play->heaps; n += between_polls) {
            if ((n || least) && ng_runner_should_stop(play->runner)) return NG_STOPPED;
            is_any_higher |= play_heaps(*play, least, nim_values ? LAYER : 1, n,
                                        ng_min(n + between_polls, play->heaps));
        }
        if (!nim_values || !is_any_higher) return NG_OK;
    }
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
        if (hash != wanted || memcmp(values + start, values + last, play->window * sizeof *values))
            continue;
        const uint64_t period = last - start;
        while (start && values[start - 1] == values[start - 1 + period]) start--;
        *found = (ng_sub_period){start, period};
        break;
    }
    return NG_OK;
}

ng_status ng_sub_check_periods(ng_sub_period_checker *checker, ng_list moves, uint64_t heaps,
                               bool nim_values, ng_sub_both_periods *found) {
    *found = (ng_sub_both_periods){0};
    game play = {.runner = checker->runner, .moves = moves, .heaps = heaps};
    play.window = moves.count ? moves.items[moves.count - 1] : 1;
    if (play.window >= heaps) return NG_OK;
    play.ring_mask = UINT64_MAX >> __builtin_clzll(play.window);
    play.values = (void *)ng_bytes_reserve(&checker->values, heaps * sizeof *play.values);
    play.reached =
        (void *)ng_bytes_reserve(&checker->reached, (play.ring_mask + 1) * sizeof *play.reached);
    if (!play.values || !play.reached) return NG_NO_MEMORY;
    NG_TRY(play_game(&play, nim_values));
    if (nim_values) {
        NG_TRY(find_period(&play, &found->nim_values));
        for (uint64_t n = 0; n < heaps; n++) play.values[n] = play.values[n] != 0;
    }
    return find_period(&play, &found->outcomes);
}
