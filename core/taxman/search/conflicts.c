#include "core/taxman/search/conflicts.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { SHUFFLE = 5 << 23 /* in a float's bits: up to five doublings */ };

void ng_taxman_finder_init(ng_taxman_finder *finder, const ng_taxman_board *board, uint64_t seed,
                           ng_taxman_arena *arena) {
    const size_t room = board->n + 1;
    *finder =
        (ng_taxman_finder){.core = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                           .members = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                           .trial = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                           .order = NG_TAXMAN_ARRAY(arena, uint64_t, room),
                           .listed = NG_TAXMAN_ARRAY(arena, bool, room),
                           .random = seed,
                           .remembered = ng_taxman_own(
                               arena, malloc(NG_TAXMAN_REMEMBERED * sizeof *finder->remembered))};
    ng_taxman_peeler_init(&finder->peeler, board, arena);
}

uint32_t ng_taxman_find_core(ng_taxman_finder *finder, const ng_taxman_view *view,
                             const uint32_t *candidates, uint32_t count) {
    uint32_t picks = 0;
    for (uint32_t i = 0; i < count; i++) {
        finder->core[picks] = candidates[i];
        picks += view->picked[candidates[i]];
    }
    return ng_taxman_peel(&finder->peeler, finder->core, picks, view->picked);
}

/* Lists the core's picks that are alive, and their picked factors, that have the given role. */
static uint32_t list_members(ng_taxman_finder *finder, const ng_taxman_view *view,
                             uint32_t core_size, uint8_t role) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < core_size; i++) {
        const uint32_t pick = finder->core[i];
        if (!finder->peeler.alive[pick]) continue;
        const ng_taxman_factors *const factors = &finder->peeler.board->factors[pick];
        for (uint32_t j = 0; j <= factors->count; j++) {
            const uint32_t m = j < factors->count ? factors->values[j] : pick;
            const bool wanted = view->picked[m] & (view->roles[m] == role) & !finder->listed[m];
            finder->members[count] = m;
            finder->listed[m] |= wanted;
            count += wanted;
        }
    }
    for (uint32_t i = 0; i < count; i++) finder->listed[finder->members[i]] = false;
    return count;
}

/* Most effort first. Positive floats sort like their bits. */
static void order_members(ng_taxman_finder *finder, const ng_taxman_view *view, uint32_t count,
                          bool shuffle) {
    uint64_t *const order = finder->order;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &view->efforts[finder->members[i]], sizeof bits);
        if (shuffle) bits += (uint32_t)(ng_random(&finder->random) % SHUFFLE);
        const uint64_t key = (uint64_t)bits << 32 | finder->members[i];
        uint32_t at = i;
        for (; at && order[at - 1] < key; at--) order[at] = order[at - 1];
        order[at] = key;
    }
}

/* Sheds the kept members too, so that the conflict applies in as many branches as it can. */
static void remember(ng_taxman_finder *finder, const ng_taxman_view *view, uint32_t core_size,
                     const ng_taxman_conflict *conflict) {
    uint32_t *const whole = finder->trial;
    uint32_t length = conflict->count;
    const uint32_t kept = list_members(finder, view, core_size, NG_TAXMAN_KEPT);
    for (uint32_t i = 0; i < kept && length <= NG_TAXMAN_MOST_MEMBERS; i++)
        if (!ng_taxman_try_without(&finder->peeler, finder->members[i]))
            whole[length++] = finder->members[i];
    if (length > NG_TAXMAN_MOST_MEMBERS) return;
    uint16_t *const slot = finder->remembered[finder->remembered_count++ % NG_TAXMAN_REMEMBERED];
    slot[0] = (uint16_t)length;
    for (uint32_t i = 0; i < length; i++) slot[i + 1] = (uint16_t)whole[i];
}

void ng_taxman_find_conflict(ng_taxman_finder *finder, const ng_taxman_view *view,
                             uint32_t core_size, uint32_t attempts, ng_taxman_conflict *best) {
    for (uint32_t attempt = 0; attempt < attempts && (!attempt || best->count > 1); attempt++) {
        ng_taxman_hold(&finder->peeler, finder->core, core_size, view->picked);
        const uint32_t count = list_members(finder, view, core_size, NG_TAXMAN_FREE);
        order_members(finder, view, count, attempt > 0);
        ng_taxman_conflict trial = {.members = finder->trial};
        for (uint32_t i = 0; i < count && trial.effort < best->effort; i++) {
            const uint32_t m = (uint32_t)finder->order[i];
            if (ng_taxman_try_without(&finder->peeler, m)) continue;
            trial.members[trial.count++] = m;
            trial.effort += view->efforts[m];
        }
        if (trial.effort < best->effort) {
            memcpy(best->members, trial.members, trial.count * sizeof *trial.members);
            best->count = trial.count;
            best->effort = ng_taxman_just_below(trial.effort);
            remember(finder, view, core_size, &trial);
        }
        ng_taxman_release(&finder->peeler, finder->core, core_size);
    }
}

/* Takes m out of the core, if a core remains without it. Returns the core's size. */
static uint32_t shrink_by_all_factors(ng_taxman_finder *finder, uint32_t size, uint32_t m) {
    uint32_t others = 0;
    for (uint32_t i = 0; i < size; i++)
        if (finder->core[i] != m) finder->trial[others++] = finder->core[i];
    if (others == size) return size;
    const uint32_t left = ng_taxman_peel_by_all_factors(&finder->peeler, finder->trial, others);
    memcpy(finder->core, finder->trial, left * sizeof *finder->core);
    return left ? left : size;
}

bool ng_taxman_find_bridge_conflict(ng_taxman_finder *finder, const ng_taxman_view *view,
                                    ng_taxman_conflict *found) {
    uint32_t size = 0;
    for (uint32_t m = 2; m <= finder->peeler.board->n; m++)
        if (view->picked[m]) finder->core[size++] = m;
    size = ng_taxman_peel_by_all_factors(&finder->peeler, finder->core, size);
    if (!size) return false;
    ng_taxman_conflict all = {.members = finder->members};
    ng_taxman_set_members(&all, view, finder->core, size);
    order_members(finder, view, all.count, false);
    for (uint32_t i = 0; i < all.count; i++)
        size = shrink_by_all_factors(finder, size, (uint32_t)finder->order[i]);
    ng_taxman_set_members(found, view, finder->core, size);
    return true;
}
