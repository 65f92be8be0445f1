#include "core/taxman/peel.h"

#include "base/compiler.h"

#include <string.h>

/* Nearly every pick has at most this many maximal factors. A loop of fixed length is never
 * mispredicted, so the factor 0 pads the shorter lists. */
enum { USUAL_FACTORS = 4 };

void ng_taxman_peeler_init(ng_taxman_peeler *peeler, const ng_taxman_board *board,
                           ng_taxman_arena *arena) {
    const size_t room = board->n + 2;
    *peeler = (ng_taxman_peeler){.board = board,
                                 .claims = NG_TAXMAN_ARRAY(arena, uint64_t, room),
                                 .states = NG_TAXMAN_ARRAY(arena, uint8_t, room),
                                 .peeled = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                                 .ready = NG_TAXMAN_ARRAY(arena, uint32_t, room)};
}

static inline uint64_t claim_of(uint32_t m) { return (uint64_t)m << 32 | 1; }
static inline bool has_one_claim(uint64_t claims) { return (uint32_t)claims == 1; }
static inline uint32_t claimer(uint64_t claims) { return (uint32_t)(claims >> 32); }

static inline void revive(ng_taxman_peeler *peeler, uint32_t m) {
    const ng_taxman_factors factors = peeler->board->factors[m];
    uint64_t *const claims = peeler->claims;
    peeler->states[m] = NG_TAXMAN_HELD;
    for (uint32_t i = 0; i < USUAL_FACTORS; i++) claims[factors.values[i]] += claim_of(m);
    for (uint32_t i = USUAL_FACTORS; i < factors.count; i++)
        claims[factors.values[i]] += claim_of(m);
}

/* Each of these returns the new number of ready factors. */
static inline uint32_t drop_claim(const ng_taxman_peeler *peeler, uint32_t m, uint32_t factor,
                                  uint32_t ready) {
    peeler->ready[ready] = factor;
    return ready + has_one_claim(peeler->claims[factor] -= claim_of(m));
}

static inline uint32_t take_away(ng_taxman_peeler *peeler, uint32_t m, uint32_t ready) {
    const ng_taxman_factors *const factors = &peeler->board->factors[m];
    peeler->states[m] = NG_TAXMAN_PEELED;
    peeler->peeled[peeler->peeled_count++] = m;
    for (uint32_t i = 0; i < USUAL_FACTORS; i++)
        ready = drop_claim(peeler, m, factors->values[i], ready);
    for (uint32_t i = USUAL_FACTORS; i < factors->count; i++)
        ready = drop_claim(peeler, m, factors->values[i], ready);
    return ready;
}

/* Returns false on coming to a needed pick, since the rest would follow it. */
static inline bool peel_ready(ng_taxman_peeler *peeler, uint32_t ready) {
    for (uint32_t i = 0; i < ready; i++) {
        const uint64_t claims = peeler->claims[peeler->ready[i]];
        if (!has_one_claim(claims)) continue;
        if (peeler->states[claimer(claims)] == NG_TAXMAN_NEEDED) return false;
        ready = take_away(peeler, claimer(claims), ready);
    }
    return true;
}

NG_INLINE void hold_all(ng_taxman_peeler *peeler, const uint32_t *picks, uint32_t count,
                        const bool *picked) {
    const uint32_t factors = peeler->board->n / 2 + 1;
    const uint8_t *const is_picked = (const uint8_t *)picked; /* bools are not vectorized */
    uint64_t *const claims = peeler->claims;
    memset(peeler->states, NG_TAXMAN_PEELED, peeler->board->n + 1);
#pragma omp simd
    for (size_t d = 0; d < factors; d++) claims[d] = (uint64_t)is_picked[d] * NG_TAXMAN_PICKED;
    claims[0] = NG_TAXMAN_PICKED;
    for (uint32_t i = 0; i < count; i++) revive(peeler, picks[i]);
    peeler->peeled_count = 0;
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
void ng_taxman_hold(ng_taxman_peeler *peeler, const uint32_t *picks, uint32_t count,
                    const bool *picked) {
    ng_taxman_peeler own = *peeler;
    hold_all(&own, picks, count, picked);
    uint32_t ready = 0;
    for (uint32_t d = 1, last = own.board->n / 2; d <= last; d++) {
        own.ready[ready] = d;
        ready += has_one_claim(own.claims[d]);
    }
    peel_ready(&own, ready);
    peeler->peeled_count = own.peeled_count;
    peeler->left = count - own.peeled_count;
}

uint32_t ng_taxman_keep_held(const ng_taxman_peeler *peeler, uint32_t *picks, uint32_t count) {
    uint32_t held = 0;
    for (uint32_t i = 0; i < count; i++) {
        picks[held] = picks[i];
        held += peeler->states[picks[i]] != NG_TAXMAN_PEELED;
    }
    return held;
}

uint32_t ng_taxman_peel(ng_taxman_peeler *peeler, uint32_t *picks, uint32_t count,
                        const bool *picked) {
    ng_taxman_hold(peeler, picks, count, picked);
    return ng_taxman_keep_held(peeler, picks, count);
}

void ng_taxman_copy_core(ng_taxman_peeler *to, const ng_taxman_peeler *from) {
    const size_t n = from->board->n;
    memcpy(to->claims, from->claims, (n / 2 + 1) * sizeof *to->claims);
    memcpy(to->states, from->states, n + 1);
    to->left = from->left;
}

bool ng_taxman_try_without(ng_taxman_peeler *peeler, uint32_t m) {
    if (peeler->states[m] == NG_TAXMAN_NEEDED) return false;
    ng_taxman_peeler own = *peeler;
    const uint64_t was_picked = own.claims[m] & NG_TAXMAN_PICKED;
    own.claims[m] -= was_picked;
    own.peeled_count = 0;
    own.ready[0] = m;
    const bool frees_tax = was_picked && has_one_claim(own.claims[m]);
    const bool is_held = own.states[m] != NG_TAXMAN_PEELED;
    if (peel_ready(&own, is_held ? take_away(&own, m, frees_tax) : frees_tax) &&
        own.peeled_count < own.left) {
        peeler->left -= own.peeled_count;
        return true;
    }
    for (uint32_t i = 0; i < own.peeled_count; i++) revive(&own, own.peeled[i]);
    if (is_held != frees_tax) own.states[is_held ? m : claimer(own.claims[m])] = NG_TAXMAN_NEEDED;
    own.claims[m] += was_picked;
    return false;
}

/* Adds or takes away a pick's claim on each of its factors, and itself. Returns the new number of
 * ready ones. */
static uint32_t claim_all_factors(ng_taxman_peeler *peeler, uint32_t m, bool is_held,
                                  uint32_t ready) {
    peeler->states[m] = is_held ? NG_TAXMAN_HELD : NG_TAXMAN_PEELED;
    for (uint32_t low = 1; low * low <= m; low++) {
        const uint32_t pair[2] = {low, m / low};
        for (uint32_t i = 0; m % low == 0 && i <= (low * low < m); i++) {
            if (is_held) peeler->claims[pair[i]] += claim_of(m);
            else ready = drop_claim(peeler, m, pair[i], ready);
        }
    }
    return ready;
}

uint32_t ng_taxman_peel_by_all_factors(ng_taxman_peeler *peeler, uint32_t *picks, uint32_t count) {
    uint32_t ready = 0;
    peeler->peeled_count = 0;
    memset(peeler->claims, 0, (peeler->board->n / 2 + 1) * sizeof *peeler->claims);
    for (uint32_t i = 0; i < count; i++) claim_all_factors(peeler, picks[i], true, 0);
    for (uint32_t d = 1; d <= peeler->board->n / 2; d++)
        if (has_one_claim(peeler->claims[d])) peeler->ready[ready++] = d;
    for (uint32_t i = 0; i < ready; i++) {
        const uint32_t d = peeler->ready[i];
        const uint32_t m = claimer(peeler->claims[d]);
        if (!has_one_claim(peeler->claims[d]) || m == d || ng_taxman_is_gone(peeler->board, d))
            continue;
        peeler->peeled[peeler->peeled_count++] = m;
        ready = claim_all_factors(peeler, m, false, ready);
    }
    memset(peeler->claims, 0, (peeler->board->n + 1) * sizeof *peeler->claims);
    return ng_taxman_keep_held(peeler, picks, count);
}

static uint32_t list_picks(const bool *picked, uint32_t n, uint32_t *picks) {
    uint32_t count = 0;
    for (uint32_t m = 2; m <= n; m++)
        if (picked[m]) picks[count++] = m;
    return count;
}

void ng_taxman_make_playable(ng_taxman_peeler *peeler, bool *picked, uint32_t *scratch) {
    const uint32_t count = list_picks(picked, peeler->board->n, scratch);
    ng_taxman_hold(peeler, scratch, count, picked);
    for (uint32_t i = 0; i < count; i++) {
        if (peeler->states[scratch[i]] == NG_TAXMAN_PEELED) continue;
        picked[scratch[i]] = false;
        peel_ready(peeler, take_away(peeler, scratch[i], 0));
    }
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
        if (!picked[other]) return;
    }
}

/* The order of a game's moves is part of its certificate, and so of a published hash. */
static void peel_from_least_pick(ng_taxman_peeler *peeler, const uint32_t *picks, uint32_t count,
                                 const bool *picked) {
    hold_all(peeler, picks, count, picked);
    uint32_t ready = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ng_taxman_factors *const factors = &peeler->board->factors[picks[i]];
        for (uint32_t j = 0; j < factors->count; j++)
            if (has_one_claim(peeler->claims[factors->values[j]]))
                peeler->ready[ready++] = factors->values[j];
    }
    peel_ready(peeler, ready);
}

uint32_t ng_taxman_order(ng_taxman_peeler *peeler, const bool *picked, uint32_t *moves) {
    const uint32_t count = list_picks(picked, peeler->board->n, moves);
    if (peeler->board->has_bridges) {
        ng_taxman_peel_by_all_factors(peeler, moves, count);
        for (uint32_t i = 0; i < peeler->peeled_count; i++)
            moves[i] = peeler->peeled[peeler->peeled_count - 1 - i];
        return peeler->peeled_count;
    }
    peel_from_least_pick(peeler, moves, count, picked);
    uint32_t played = 0;
    for (uint8_t layer = 1; played < peeler->peeled_count; layer++)
        for (uint32_t i = peeler->peeled_count; i-- > 0;)
            if (peeler->board->layers[peeler->peeled[i]] == layer)
                moves[played++] = peeler->peeled[i];
    return played;
}
