#include "core/taxman/branching/conflicts.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { SHUFFLE = 3 << 23 /* in a float's bits: up to three doublings */ };

void ng_taxman_finder_init(ng_taxman_finder *finder, const ng_taxman_board *board, uint64_t seed,
                           ng_taxman_arena *arena) {
    const size_t room = board->n + 1;
    *finder =
        (ng_taxman_finder){.core = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                           .members = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                           .trial = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                           .small_picks = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                           .order = NG_TAXMAN_ARRAY(arena, uint64_t, room),
                           .listed = NG_TAXMAN_ARRAY(arena, bool, room),
                           .random = seed,
                           .remembered = ng_taxman_own(
                               arena, malloc(NG_TAXMAN_REMEMBERED * sizeof *finder->remembered))};
    ng_taxman_peeler_init(&finder->peeler, board, arena);
    ng_taxman_peeler_init(&finder->spare, board, arena);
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

/* Lists the picks of the core that is held, and their picked factors, that have the given role. */
static uint32_t list_members(ng_taxman_finder *finder, const ng_taxman_view *view,
                             uint32_t core_size, uint8_t role, uint32_t *members) {
    const ng_taxman_peeler *const peeler = &finder->peeler;
    uint32_t count = 0;
    for (uint32_t i = 0; i < core_size; i++) {
        const uint32_t m = finder->core[i];
        members[count] = m;
        count += (view->roles[m] == role) & (peeler->states[m] != NG_TAXMAN_PEELED);
    }
    for (uint32_t i = 0; i < finder->small_pick_count; i++) {
        const uint32_t m = finder->small_picks[i];
        members[count] = m;
        count += (view->roles[m] == role) & (peeler->states[m] == NG_TAXMAN_PEELED) &
                 ng_taxman_is_claimed(peeler, m);
    }
    return count;
}

static void list_small_picks(ng_taxman_finder *finder, const ng_taxman_view *view) {
    uint32_t count = 0;
    for (uint32_t m = 2; m <= finder->peeler.board->n / 2; m++) {
        finder->small_picks[count] = m;
        count += view->picked[m];
    }
    finder->small_pick_count = count;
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
    const uint32_t *const kept = whole + conflict->count;
    uint32_t length = conflict->count;
    const uint32_t count = list_members(finder, view, core_size, NG_TAXMAN_KEPT, whole + length);
    for (uint32_t i = 0; i < count && length <= NG_TAXMAN_MOST_MEMBERS; i++)
        if (!ng_taxman_try_without(&finder->peeler, kept[i])) whole[length++] = kept[i];
    if (length > NG_TAXMAN_MOST_MEMBERS) return;
    uint16_t *const slot = finder->remembered[finder->remembered_count++ % NG_TAXMAN_REMEMBERED];
    slot[0] = (uint16_t)length;
    for (uint32_t i = 0; i < length; i++) slot[i + 1] = (uint16_t)whole[i];
}

/* A member that has `effort` by itself is in no better conflict. Returns false if all have one. */
static bool shed_costly_members(ng_taxman_finder *finder, const ng_taxman_view *view,
                                uint32_t *count, float effort) {
    uint32_t *const members = finder->members;
    for (uint32_t i = 0; i < *count; i++)
        if (view->efforts[members[i]] >= effort &&
            !ng_taxman_try_without(&finder->peeler, members[i]))
            return false;
    uint32_t left = 0;
    for (uint32_t i = 0; i < *count; i++) {
        const uint32_t m = members[i];
        members[left] = m;
        left += (view->efforts[m] < effort) & ((finder->peeler.states[m] != NG_TAXMAN_PEELED) |
                                               ng_taxman_is_claimed(&finder->peeler, m));
    }
    *count = left;
    return true;
}

/* Sheds each member in order that it can. Gives up once the others have `effort`. */
static ng_taxman_conflict shrink(ng_taxman_finder *finder, const ng_taxman_view *view,
                                 uint32_t count, float effort) {
    ng_taxman_conflict trial = {.members = finder->trial};
    for (uint32_t i = 0; i < count && trial.effort < effort; i++) {
        const uint32_t m = (uint32_t)finder->order[i];
        if (ng_taxman_try_without(&finder->peeler, m)) continue;
        trial.members[trial.count++] = m;
        trial.effort += view->efforts[m];
    }
    return trial;
}

void ng_taxman_find_conflict(ng_taxman_finder *finder, const ng_taxman_view *view,
                             uint32_t core_size, uint32_t attempts, ng_taxman_conflict *best) {
    list_small_picks(finder, view);
    uint32_t count = list_members(finder, view, core_size, NG_TAXMAN_FREE, finder->members);
    bool is_new_best = true;
    for (uint32_t attempt = 0; attempt < attempts && (!attempt || best->count > 1); attempt++) {
        if (attempt) ng_taxman_copy_core(&finder->peeler, &finder->spare);
        if (is_new_best) {
            if (!shed_costly_members(finder, view, &count, best->effort)) return;
            ng_taxman_copy_core(&finder->spare, &finder->peeler);
        }
        order_members(finder, view, count, attempt > 0);
        const ng_taxman_conflict trial = shrink(finder, view, count, best->effort);
        is_new_best = trial.effort < best->effort;
        if (!is_new_best) continue;
        memcpy(best->members, trial.members, trial.count * sizeof *trial.members);
        best->count = trial.count;
        best->effort = ng_taxman_just_below(trial.effort);
        remember(finder, view, core_size, &trial);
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
