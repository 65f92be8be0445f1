#include "core/factor_game/position.h"

#include "base/bits.h"
#include "base/compiler.h"

void ng_factor_game_init(ng_factor_game *game, ng_factor_game_rules rules) {
    *game = (ng_factor_game){.rules = rules};
    for (uint32_t factor = 1; factor <= NG_FACTOR_GAME_LIMIT; factor++)
        for (uint32_t m = 2 * factor; m <= NG_FACTOR_GAME_LIMIT; m += factor) {
            game->factors[m] |= ng_only(factor);
            game->multiples[factor] |= ng_only(m);
        }
}

static inline bool picks_need_factors(const ng_factor_game *game) {
    return !game->rules.free_picks && !game->rules.keeps_wrong_picks;
}

/* Every proper factor is below 64, and so in a position's low word. */
typedef struct {
    ng_position with_factor, with_two_factors;
    uint64_t with_multiple;
} divisibility;

NG_INLINE divisibility find_divisibility(const ng_factor_game *game, ng_position position) {
    divisibility found = {0};
    for (uint64_t bits = (uint64_t)position; bits;) {
        const uint32_t factor = ng_take_lowest(&bits, 0);
        const ng_position multiples = game->multiples[factor] & position;
        found.with_two_factors |= found.with_factor & multiples;
        found.with_factor |= multiples;
        found.with_multiple |= (uint64_t)(multiples != 0) << factor;
    }
    return found;
}

NG_CLONED_FOR(NG_X86_V3)
ng_position ng_factor_simplify(const ng_factor_game *game, ng_position position) {
    if (game->rules.free_picks) return position;
    const divisibility found = find_divisibility(game, position);
    if (game->rules.keeps_wrong_picks) return found.with_factor ? position : 0;
    return found.with_factor | found.with_multiple;
}

NG_INLINE ng_factor_move make_move(const ng_factor_game *game, ng_position position,
                                   uint32_t pick) {
    assert(position & ng_only(pick));
    ng_factor_move move = {position & ~game->factors[pick] & ~ng_only(pick), (int32_t)pick, pick};
    for (uint64_t factors_left = (uint64_t)(position & game->factors[pick]); factors_left;)
        move.gain -= (int32_t)ng_take_lowest(&factors_left, 0);
    return move;
}

uint32_t ng_factor_all_moves(const ng_factor_game *game, ng_position position,
                             ng_factor_move *moves) {
    uint32_t count = 0;
    position = ng_factor_simplify(game, position);
    for (uint32_t m = 1; m <= NG_FACTOR_GAME_LIMIT; m++) {
        if (!(position & ng_only(m)) ||
            (picks_need_factors(game) && !(position & game->factors[m])))
            continue;
        moves[count] = make_move(game, position, m);
        moves[count].after = ng_factor_simplify(game, moves[count].after);
        count++;
    }
    return count;
}

NG_INLINE uint32_t highest(ng_position set) {
    const uint64_t high = (uint64_t)(set >> 64);
    return (uint32_t)(high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll((uint64_t)set));
}

/* An isolated part of the board is used up by one move, and touches nothing else: a number whose
 * multiples have no other factor or, where picks need none, a lone number. Such parts differ only
 * in their gain, so only the best need be tried. */
NG_INLINE ng_position without_lesser_isolated_parts(const ng_factor_game *game,
                                                    ng_position position, divisibility found) {
    if (!picks_need_factors(game)) {
        const ng_position lone = position & ~found.with_factor & ~(ng_position)found.with_multiple;
        return lone ? (position & ~lone) | ng_only(highest(lone)) : position;
    }
    ng_position picks = found.with_factor;
    ng_position best = 0;
    uint32_t best_gain = 0;
    for (uint64_t bits = found.with_multiple & ~(uint64_t)found.with_factor; bits;) {
        const uint32_t factor = ng_take_lowest(&bits, 0);
        const ng_position multiples = game->multiples[factor] & position;
        if (multiples & found.with_two_factors) continue;
        picks &= ~multiples;
        const uint32_t pick = highest(multiples);
        if (pick - factor > best_gain) {
            best_gain = pick - factor;
            best = ng_only(pick);
        }
    }
    return picks | best;
}

/* Picks with the same factors left and no multiples strand each other, so the larger will do. */
NG_CLONED_FOR(NG_X86_V3)
uint32_t ng_factor_good_moves(const ng_factor_game *game, ng_position position,
                              ng_factor_move *moves) {
    const divisibility found = find_divisibility(game, position);
    uint64_t factor_sets[NG_FACTOR_GAME_LIMIT];
    uint32_t count = 0;
    uint32_t set_count = 0;
    for (ng_position picks = without_lesser_isolated_parts(game, position, found); picks;) {
        const uint32_t pick = highest(picks);
        picks ^= ng_only(pick);
        if (!(found.with_multiple & ng_only(pick))) {
            const uint64_t factors_left = (uint64_t)(position & game->factors[pick]);
            bool seen = false;
            for (uint32_t i = 0; i < set_count; i++) seen |= factor_sets[i] == factors_left;
            if (seen) continue;
            factor_sets[set_count++] = factors_left;
        }
        const ng_factor_move move = make_move(game, position, pick);
        uint32_t at = count++;
        for (; at && moves[at - 1].gain < move.gain; at--) moves[at] = moves[at - 1];
        moves[at] = move;
    }
    return count;
}
