/* There are two ways. Pushing takes the cold positions in order, and marks what each reaches. Or
 * guess that all the heaps not yet hot are cold, work out a whole tile at a time what would then be
 * hot, and guess again. Moves only go down, so a guess that stays the same is the answer. */
#include "core/subtraction/cold/row.h"

#include "base/bits.h"
#include "base/compiler.h"

enum {
    MOST_GUESSES = 16,
    ROWS_AFTER_FAILURE = 32,
    /* Rough costs, in cycles. */
    COST_OF_A_COLD_POSITION = 30,
    COST_OF_A_LINK = 120,
};

typedef struct {
    uint32_t planes[NG_SUB_MOST_PLANES]; /* that are not all hot */
    uint32_t count;
    uint64_t heaps; /* that are not hot */
} live_planes;

void ng_sub_row_solver_free(ng_sub_row_solver *solver) {
    for (size_t plane = 0; plane < NG_SUB_MOST_PLANES; plane++) {
        ng_list_free(&solver->from[plane]);
        ng_list_free(&solver->to[plane]);
    }
}

void ng_sub_row_solver_unlink(ng_sub_row_solver *solver) {
    memset(solver->is_linked, 0, sizeof solver->is_linked);
}

static uint64_t guess_start(uint64_t plane) { return (2 * plane + 1) * NG_SUB_TILE; }

/* A link from a plane holds its shift above its target, so that they sort by shift. A link to a
 * plane is how far back from the end of `guess` its source lies. */
static void link_planes(ng_sub_row_solver *solver, const ng_sub_moves_by_class *moves) {
    solver->link_count = 0;
    for (uint64_t plane = 0; plane < moves->planes; plane++)
        solver->from[plane].count = solver->to[plane].count = 0;
    for (uint64_t source = 0; source < moves->planes; source++) {
        for (uint64_t target = 0; solver->is_linked[source] && target < moves->planes; target++) {
            const ng_list *const shifts = &ng_sub_class_between(moves, source, target)->shifts;
            for (size_t i = 0; solver->is_linked[target] && i < shifts->count; i++) {
                const uint64_t shift = shifts->items[i] + ng_sub_wraps(source, target);
                if (shift >= NG_SUB_TILE) break;
                ng_list_add(&solver->from[source], shift << 32 | (target * NG_SUB_TILE + shift));
                ng_list_add(&solver->to[target],
                            guess_start(NG_SUB_MOST_PLANES) - guess_start(source) + shift);
            }
            solver->out_of_memory |= solver->to[target].out_of_memory;
        }
        ng_list_sort(&solver->from[source]);
        solver->link_count += solver->from[source].count;
        solver->out_of_memory |= solver->from[source].out_of_memory;
    }
}

NG_CLONED_FOR(NG_X86_V3)
static uint32_t count_cold(const uint64_t *tile) {
    uint64_t all = UINT64_MAX;
    for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++) all &= tile[word];
    uint32_t count = 0;
    if (all == UINT64_MAX) return 0;
#pragma GCC unroll 8
    for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++)
        count += (uint32_t)__builtin_popcountll(tile[word]);
    return NG_SUB_TILE - count;
}

NG_INLINE void push_from(const ng_list *links, uint64_t place, uint64_t *restrict hot) {
    const uint64_t beyond = (NG_SUB_TILE - place) << 32;
    const uint64_t *const restrict items = links->items;
    for (size_t i = 0, count = links->count; i < count && items[i] < beyond; i++)
        ng_set_bit(hot, (uint32_t)items[i] + place);
}

NG_CLONED_FOR(NG_X86_V3)
static void push(const ng_sub_row_solver *solver, const live_planes *live, uint64_t *hot) {
    for (uint32_t word = 0; word < NG_SUB_TILE_WORDS; word++) {
        uint64_t open = 0;
        for (uint32_t i = 0; i < live->count; i++)
            open |= ~hot[live->planes[i] * NG_SUB_TILE_WORDS + word];
        while (open) {
            const uint64_t place = ng_take_lowest(&open, word);
            for (uint32_t i = 0; i < live->count; i++)
                if (!(hot[live->planes[i] * NG_SUB_TILE_WORDS + word] >> place % 64 & 1))
                    push_from(&solver->from[live->planes[i]], place, hot);
            if (live->count == 1) open &= ~hot[live->planes[0] * NG_SUB_TILE_WORDS + word];
        }
    }
}

/* Makes `to` the complement of `from`, and returns whether that changed it. */
NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
static bool complement(uint64_t *restrict to, const uint64_t *restrict from) {
    uint64_t changes = 0;
    for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++) {
        changes |= to[word] ^ ~from[word];
        to[word] = ~from[word];
    }
    return changes;
}

static uint64_t *guess_for(ng_sub_row_solver *solver, uint64_t plane) {
    return solver->guess + guess_start(plane) / 64;
}

static bool guess(ng_sub_row_solver *solver, const ng_sub_moves_by_class *moves,
                  const live_planes *live, uint64_t *hot) {
    for (uint64_t plane = 0; plane < moves->planes; plane++)
        if (solver->is_linked[plane])
            complement(guess_for(solver, plane), hot + plane * NG_SUB_TILE_WORDS);
    for (uint32_t tried = 0, unchanged = 0, i = 0; unchanged < live->count; tried++) {
        if (tried == MOST_GUESSES * live->count) return false;
        const uint64_t plane = live->planes[i];
        _Alignas(64) uint64_t tile[NG_SUB_TILE_WORDS];
        memcpy(tile, hot + plane * NG_SUB_TILE_WORDS, sizeof tile);
        moves->kernel(tile, solver->guess, guess_start(NG_SUB_MOST_PLANES), UINT64_MAX,
                      solver->to[plane].items, solver->to[plane].count);
        unchanged = complement(guess_for(solver, plane), tile) ? 0 : unchanged + 1;
        i = i + 1 < live->count ? i + 1 : 0;
    }
    for (uint32_t i = 0; i < live->count; i++)
        complement(hot + (size_t)live->planes[i] * NG_SUB_TILE_WORDS,
                   guess_for(solver, live->planes[i]));
    return true;
}

static bool suits_guessing(const ng_sub_row_solver *solver, const live_planes *live) {
    const uint64_t for_pushing =
        live->heaps * (COST_OF_A_COLD_POSITION + live->count + solver->link_count / live->count);
    return !solver->rows_to_push &&
           (solver->link_count + live->count) * COST_OF_A_LINK < for_pushing;
}

void ng_sub_solve_row(ng_sub_row_solver *solver, const ng_sub_moves_by_class *moves, uint64_t *hot,
                      uint32_t *counts) {
    live_planes live = {.count = 0};
    bool has_new_plane = false;
    for (uint32_t plane = 0; plane < moves->planes; plane++) {
        counts[plane] = count_cold(hot + (size_t)plane * NG_SUB_TILE_WORDS);
        if (!counts[plane]) continue;
        live.planes[live.count++] = plane;
        live.heaps += counts[plane];
        has_new_plane |= !solver->is_linked[plane];
        solver->is_linked[plane] = true;
    }
    if (!live.count) return;
    if (has_new_plane) link_planes(solver, moves);
    if (!suits_guessing(solver, &live)) {
        push(solver, &live, hot);
        if (solver->rows_to_push) solver->rows_to_push--;
    } else if (!guess(solver, moves, &live, hot)) {
        push(solver, &live, hot);
        solver->rows_to_push = ROWS_AFTER_FAILURE;
    }
    for (uint32_t i = 0; i < live.count; i++)
        counts[live.planes[i]] = count_cold(hot + (size_t)live.planes[i] * NG_SUB_TILE_WORDS);
}
