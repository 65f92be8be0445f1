#include "core/taxman/peel.h"

#include <string.h>

enum { PICKED = 1 << 30 };

void ng_taxman_peeler_init(ng_taxman_peeler *peeler, const ng_taxman_board *board,
                           ng_taxman_arena *arena) {
    const size_t room = board->n + 2;
    *peeler = (ng_taxman_peeler){.board = board,
                                 .claims = NG_TAXMAN_ARRAY(arena, struct ng_taxman_claims, room),
                                 .alive = NG_TAXMAN_ARRAY(arena, bool, room),
                                 .peeled = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                                 .ready = NG_TAXMAN_ARRAY(arena, uint32_t, room)};
}

static inline void revive(ng_taxman_peeler *peeler, uint32_t m, const bool *picked) {
    const ng_taxman_factors factors = peeler->board->factors[m];
    peeler->alive[m] = true;
    peeler->left++;
    for (uint32_t i = 0; i < factors.count; i++) {
        struct ng_taxman_claims *const on = &peeler->claims[factors.values[i]];
        on->count = (on->count + 1) | (picked && picked[factors.values[i]] ? PICKED : 0);
        on->claimers ^= m;
    }
}

/* Returns the new number of ready factors. */
static inline uint32_t take_away(ng_taxman_peeler *peeler, uint32_t m, uint32_t ready) {
    const ng_taxman_factors factors = peeler->board->factors[m];
    peeler->alive[m] = false;
    peeler->left--;
    peeler->peeled[peeler->peeled_count++] = m;
    for (uint32_t i = 0; i < factors.count; i++) {
        struct ng_taxman_claims *const on = &peeler->claims[factors.values[i]];
        on->claimers ^= m;
        peeler->ready[ready] = factors.values[i];
        ready += --on->count == 1;
    }
    return ready;
}

static void peel_ready(ng_taxman_peeler *peeler, uint32_t ready) {
    for (uint32_t i = 0; i < ready; i++) {
        const struct ng_taxman_claims on = peeler->claims[peeler->ready[i]];
        if (on.count == 1) ready = take_away(peeler, on.claimers, ready);
    }
}

void ng_taxman_hold(ng_taxman_peeler *peeler, const uint32_t *core, uint32_t count,
                    const bool *picked) {
    peeler->left = peeler->peeled_count = 0;
    for (uint32_t i = 0; i < count; i++) revive(peeler, core[i], picked);
}

void ng_taxman_release(ng_taxman_peeler *peeler, const uint32_t *core, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const ng_taxman_factors *const factors = &peeler->board->factors[core[i]];
        peeler->alive[core[i]] = false;
        for (uint32_t j = 0; j < factors->count; j++)
            peeler->claims[factors->values[j]] = (struct ng_taxman_claims){0};
    }
}

static void hold_and_peel(ng_taxman_peeler *peeler, const uint32_t *picks, uint32_t count,
                          const bool *picked) {
    ng_taxman_hold(peeler, picks, count, picked);
    uint32_t ready = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ng_taxman_factors *const factors = &peeler->board->factors[picks[i]];
        for (uint32_t j = 0; j < factors->count; j++) {
            peeler->ready[ready] = factors->values[j];
            ready += peeler->claims[factors->values[j]].count == 1;
        }
    }
    peel_ready(peeler, ready);
}

uint32_t ng_taxman_peel(ng_taxman_peeler *peeler, uint32_t *picks, uint32_t count,
                        const bool *picked) {
    hold_and_peel(peeler, picks, count, picked);
    uint32_t core = 0;
    for (uint32_t i = 0; i < count; i++) {
        picks[core] = picks[i];
        core += peeler->alive[picks[i]];
    }
    ng_taxman_release(peeler, peeler->peeled, peeler->peeled_count);
    ng_taxman_release(peeler, picks, core);
    return core;
}

bool ng_taxman_try_without(ng_taxman_peeler *peeler, uint32_t m) {
    struct ng_taxman_claims *const on = &peeler->claims[m];
    const uint32_t was_picked = on->count & PICKED;
    on->count &= PICKED - 1;
    peeler->peeled_count = 0;
    peeler->ready[0] = m;
    const uint32_t ready = was_picked && on->count == 1;
    peel_ready(peeler, peeler->alive[m] ? take_away(peeler, m, ready) : ready);
    if (peeler->left) return true;
    for (uint32_t i = 0; i < peeler->peeled_count; i++) revive(peeler, peeler->peeled[i], NULL);
    on->count |= was_picked;
    return false;
}

/* Adds or takes away a pick's claim on each of its factors, and itself. Returns the new number of
 * ready ones. */
static uint32_t claim_all_factors(ng_taxman_peeler *peeler, uint32_t m, bool is_alive,
                                  uint32_t ready) {
    peeler->alive[m] = is_alive;
    for (uint32_t low = 1; low * low <= m; low++) {
        const uint32_t pair[2] = {low, m / low};
        for (uint32_t i = 0; m % low == 0 && i <= (low * low < m); i++) {
            struct ng_taxman_claims *const on = &peeler->claims[pair[i]];
            on->count = is_alive ? on->count + 1 : on->count - 1;
            on->claimers ^= m;
            if (!is_alive && on->count == 1) peeler->ready[ready++] = pair[i];
        }
    }
    return ready;
}

uint32_t ng_taxman_peel_by_all_factors(ng_taxman_peeler *peeler, uint32_t *picks, uint32_t count) {
    uint32_t ready = 0;
    peeler->peeled_count = 0;
    for (uint32_t i = 0; i < count; i++) claim_all_factors(peeler, picks[i], true, 0);
    for (uint32_t d = 1; d <= peeler->board->n / 2; d++)
        if (peeler->claims[d].count == 1) peeler->ready[ready++] = d;
    for (uint32_t i = 0; i < ready; i++) {
        const uint32_t d = peeler->ready[i];
        const struct ng_taxman_claims on = peeler->claims[d];
        if (on.count != 1 || on.claimers == d || ng_taxman_is_gone(peeler->board, d)) continue;
        peeler->peeled[peeler->peeled_count++] = on.claimers;
        ready = claim_all_factors(peeler, on.claimers, false, ready);
    }
    uint32_t core = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!peeler->alive[picks[i]]) continue;
        peeler->alive[picks[i]] = false;
        picks[core++] = picks[i];
    }
    memset(peeler->claims, 0, (peeler->board->n + 1) * sizeof *peeler->claims);
    return core;
}

static uint32_t list_picks(const bool *picked, uint32_t n, uint32_t *picks) {
    uint32_t count = 0;
    for (uint32_t m = 2; m <= n; m++)
        if (picked[m]) picks[count++] = m;
    return count;
}

void ng_taxman_make_playable(ng_taxman_peeler *peeler, bool *picked, uint32_t *scratch) {
    const uint32_t count = list_picks(picked, peeler->board->n, scratch);
    hold_and_peel(peeler, scratch, count, picked);
    for (uint32_t i = 0; i < count; i++) {
        if (!peeler->alive[scratch[i]]) continue;
        picked[scratch[i]] = false;
        peel_ready(peeler, take_away(peeler, scratch[i], 0));
    }
    ng_taxman_release(peeler, scratch, count);
    if (!peeler->board->has_bridges) return;
    uint32_t core = list_picks(picked, peeler->board->n, scratch);
    while ((core = ng_taxman_peel_by_all_factors(peeler, scratch, core))) {
        picked[scratch[0]] = false;
        memmove(scratch, scratch + 1, --core * sizeof *scratch);
    }
}

static bool touches(const ng_taxman_board *board, const uint32_t *core, uint32_t count,
                    uint32_t m) {
    for (uint32_t i = 0; i < count; i++)
        if (core[i] == m || (board->layers[core[i]] == board->layers[m] + 1 && core[i] % m == 0))
            return true;
    return false;
}

void ng_taxman_make_room_for(ng_taxman_peeler *peeler, bool *picked, uint32_t m,
                             uint32_t *scratch) {
    picked[m] = true;
    const uint32_t count = list_picks(picked, peeler->board->n, scratch);
    const uint32_t core = ng_taxman_peel(peeler, scratch, count, picked);
    for (uint32_t other = 2; core && other <= m; other++) {
        if (!picked[other] || !touches(peeler->board, scratch, core, other)) continue;
        ng_taxman_hold(peeler, scratch, core, picked);
        picked[other] = ng_taxman_try_without(peeler, other);
        ng_taxman_release(peeler, scratch, core);
        if (!picked[other]) return;
    }
}

uint32_t ng_taxman_order(ng_taxman_peeler *peeler, const bool *picked, uint32_t *moves) {
    const uint32_t count = list_picks(picked, peeler->board->n, moves);
    if (peeler->board->has_bridges) {
        ng_taxman_peel_by_all_factors(peeler, moves, count);
        for (uint32_t i = 0; i < peeler->peeled_count; i++)
            moves[i] = peeler->peeled[peeler->peeled_count - 1 - i];
        return peeler->peeled_count;
    }
    hold_and_peel(peeler, moves, count, picked);
    ng_taxman_release(peeler, moves, count);
    uint32_t played = 0;
    for (uint8_t layer = 1; played < peeler->peeled_count; layer++)
        for (uint32_t i = peeler->peeled_count; i-- > 0;)
            if (peeler->board->layers[peeler->peeled[i]] == layer)
                moves[played++] = peeler->peeled[i];
    return played;
}
