/* The rules, followed literally. */
#include "base/error.h"
#include "numgames/factor_game.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define REMOVED UINT32_MAX /* in place of a move, until the replay is over */

typedef struct {
    const ng_factor_game_job *job;
    uint32_t *taken_by;
    ng_factor_game_state state;
} game;

static bool has_factor(const game *g, uint32_t m) {
    for (uint32_t factor = 1; factor < m && factor * factor <= m; factor++)
        if (m % factor == 0 && (!g->taken_by[factor] || (factor > 1 && !g->taken_by[m / factor])))
            return true;
    return false;
}

static bool has_pick(const game *g) {
    for (uint32_t m = g->job->last; m; m--)
        if (!g->taken_by[m] && (g->job->rules.free_picks || has_factor(g, m))) return true;
    return false;
}

/* What is wrong with a pick that is on the board's list, or NULL. */
static const char *fault_of(const game *g, uint32_t pick) {
    const ng_factor_game_rules rules = g->job->rules;
    if (g->taken_by[pick] == REMOVED) return "was removed before play";
    if (g->taken_by[pick]) return "has left the board";
    if (rules.free_picks || rules.keeps_wrong_picks || has_factor(g, pick)) return NULL;
    return rules.passes ? "has no proper factor left; write a pass as 0"
                        : "has no proper factor left";
}

static ng_status play(game *g, uint32_t move, ng_error *error) {
    const uint32_t pick = g->job->after[move - 1];
    ng_factor_game_state *const state = &g->state;
    if (pick > g->job->last || (!pick && !g->job->rules.passes))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "move %" PRIu32 " is illegal: %" PRIu32
                       " is not on a board of 1 to %" PRIu32,
                       move, pick, g->job->last);
    const char *fault = pick ? fault_of(g, pick) : NULL;
    if (!fault && state->is_over) fault = "comes after the end of the game";
    if (fault)
        return NG_FAIL(error, NG_BAD_INPUT, "move %" PRIu32 " is illegal: %" PRIu32 " %s", move,
                       pick, fault);
    for (uint32_t m = 1; m <= pick; m++) {
        if (pick % m || g->taken_by[m]) continue;
        g->taken_by[m] = move;
        state->scores[(move + (m == pick)) % 2] += m;
    }
    state->is_over = (!pick && state->has_passed) || !has_pick(g);
    state->has_passed = !pick;
    return NG_OK;
}

static ng_status play_all(game *g, ng_error *error) {
    const ng_factor_game_job *const job = g->job;
    for (uint32_t i = 0; i < job->removed_count; i++) {
        if (!job->removed[i] || job->removed[i] > job->last)
            return NG_FAIL(error, NG_BAD_INPUT,
                           "%" PRIu32
                           " cannot be removed, since it is not on a board of 1 to %" PRIu32,
                           job->removed[i], job->last);
        g->taken_by[job->removed[i]] = REMOVED;
    }
    g->state.is_over = !has_pick(g);
    for (uint32_t i = 0; i < job->after_count; i++) NG_TRY(play(g, i + 1, error));
    for (uint32_t i = 0; i < job->removed_count; i++) g->taken_by[job->removed[i]] = 0;
    return NG_OK;
}

ng_status ng_factor_game_replay(const ng_factor_game_job *job, uint32_t *taken_by,
                                ng_factor_game_state *state, ng_error *error) {
    NG_REQUIRE(job && state && (job->removed || !job->removed_count) &&
                   (job->after || !job->after_count),
               error);
    if (!job->last)
        return NG_FAIL(error, NG_BAD_INPUT, "a board holds 1 to N, so N must be at least 1");
    if (job->last > NG_FACTOR_GAME_REPLAY_LIMIT)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "that board is too large: a replay takes boards up to %d",
                       NG_FACTOR_GAME_REPLAY_LIMIT);
    uint32_t taken[NG_FACTOR_GAME_REPLAY_LIMIT + 1] = {0};
    game g = {.job = job, .taken_by = taken};
    NG_TRY(play_all(&g, error));
    if (taken_by) memcpy(taken_by, taken, (job->last + 1) * sizeof *taken);
    *state = g.state;
    return NG_OK;
}
