#include "core/taxman/strategy/playable.h"

static const uint32_t held_up = UINT32_C(1) << 31;

void ng_taxman_playable_init(ng_taxman_playable *set, const ng_taxman_board *board, bool *picked,
                             ng_taxman_arena *arena) {
    const size_t room = board->n + 2;
    *set = (ng_taxman_playable){.board = board,
                                .entries = NG_TAXMAN_ARRAY(arena, struct ng_taxman_entry, room),
                                .held = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                                .ready = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                                .new_taxes = NG_TAXMAN_ARRAY(arena, uint32_t, 2 * room)};
    set->picked = picked;
}

static inline uint32_t hold(ng_taxman_playable *set, uint32_t pick, uint32_t count) {
    if (!pick || set->entries[pick].tax & held_up) return count;
    set->entries[pick].tax |= held_up;
    set->held[count] = pick;
    return count + 1;
}

static uint32_t hold_up(ng_taxman_playable *set, uint32_t m) {
    uint32_t count = hold(set, set->entries[m].payer, hold(set, m, 0));
    for (uint32_t i = 0; i < count; i++) {
        const ng_taxman_factors *const factors = &set->board->factors[set->held[i]];
        for (uint32_t j = 0; j < factors->count; j++) {
            struct ng_taxman_entry *const on = &set->entries[factors->values[j]];
            on->claims++;
            on->claimers ^= set->held[i];
            count = hold(set, on->payer, count);
        }
    }
    return count;
}

/* Lists each pick that peels, and then its tax, in `new_taxes`. Returns how many do. */
static uint32_t peel_held(ng_taxman_playable *set, uint32_t count) {
    uint32_t ready = 0;
    uint32_t *peeled = set->new_taxes;
    for (uint32_t i = 0; i < count; i++) {
        const ng_taxman_factors *const factors = &set->board->factors[set->held[i]];
        for (uint32_t j = 0; j < factors->count; j++) {
            set->ready[ready] = factors->values[j];
            ready += set->entries[factors->values[j]].claims == 1;
        }
    }
    for (uint32_t i = 0; i < ready; i++) {
        const struct ng_taxman_entry tax = set->entries[set->ready[i]];
        if (tax.claims != 1 || set->picked[set->ready[i]] ||
            ng_taxman_is_gone(set->board, set->ready[i]))
            continue;
        *peeled++ = tax.claimers;
        *peeled++ = set->ready[i];
        const ng_taxman_factors *const factors = &set->board->factors[tax.claimers];
        for (uint32_t j = 0; j < factors->count; j++) {
            struct ng_taxman_entry *const on = &set->entries[factors->values[j]];
            on->claimers ^= tax.claimers;
            set->ready[ready] = factors->values[j];
            ready += --on->claims == 1;
        }
    }
    return (uint32_t)(peeled - set->new_taxes) / 2;
}

bool ng_taxman_try_pick(ng_taxman_playable *set, uint32_t m) {
    struct ng_taxman_entry *const entries = set->entries;
    set->picked[m] = true;
    const uint32_t count = hold_up(set, m);
    const bool peels = peel_held(set, count) == count;
    set->picked[m] = peels;
    for (uint32_t i = 0; i < count; i++) {
        entries[set->held[i]].tax &= ~held_up;
        if (peels) entries[entries[set->held[i]].tax].payer = 0;
        const ng_taxman_factors *const factors = &set->board->factors[set->held[i]];
        for (uint32_t j = 0; !peels && j < factors->count; j++)
            entries[factors->values[j]].claims = entries[factors->values[j]].claimers = 0;
    }
    for (size_t i = 0; peels && i < count; i++) {
        const uint32_t pick = set->new_taxes[2 * i];
        const uint32_t tax = set->new_taxes[2 * i + 1];
        entries[pick].tax = tax;
        entries[tax].payer = pick;
    }
    return peels;
}
