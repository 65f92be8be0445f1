/* The rules, followed literally. Nothing here knows about peeling or maximal factors. A number
 * leaves the board in the first move that picks a multiple of it, and a move is legal if both its
 * pick and a proper factor leave in it. */
#include "core/taxman/replay.h"

#include "core/taxman/board.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* `taken_by` starts as 0 for each number. A move off the board takes nothing. */
static void find_takers(uint32_t n, ng_taxman_moves moves, uint32_t *taken_by) {
    uint32_t largest = 0;
    for (uint32_t move = moves.count; move >= 1; move--) {
        const uint32_t pick = moves.picks[move - 1];
        if (pick < 1 || pick > n) continue;
        taken_by[pick] = move;
        if (pick > largest) largest = pick;
    }
    for (uint32_t m = 1; m <= largest / 2; m++) {
        /* With 1 taken off, the 0 of a number that no move takes is the largest value. */
        uint32_t first = taken_by[m] - 1;
        for (uint32_t multiple = 2 * m; multiple <= largest; multiple += m)
            if (taken_by[multiple] - 1 < first) first = taken_by[multiple] - 1;
        taken_by[m] = first + 1;
    }
}

static ng_status judge(uint32_t n, ng_taxman_moves moves, uint32_t move, const uint32_t *taken_by,
                       const bool *pays_tax, ng_error *error) {
    const uint32_t pick = moves.picks[move - 1];
    if (pick < 1 || pick > n)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "move %" PRIu32 " is illegal: %" PRIu32
                       " is not on a board of 1 to %" PRIu32,
                       move, pick, n);
    if (!taken_by[pick])
        return NG_FAIL(error, NG_BAD_INPUT,
                       "move %" PRIu32 " is illegal: %" PRIu32 " was removed before play", move,
                       pick);
    if (taken_by[pick] != move)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "move %" PRIu32 " is illegal: %" PRIu32 " was %s in move %" PRIu32, move,
                       pick, moves.picks[taken_by[pick] - 1] == pick ? "picked" : "taken as tax",
                       taken_by[pick]);
    if (pays_tax[move]) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "move %" PRIu32 " is illegal: %" PRIu32
                   " has no proper factor left on the board",
                   move, pick);
}

static ng_status play(const bool *removed, uint32_t n, ng_taxman_moves moves, uint32_t *taken_by,
                      bool *pays_tax, uint64_t *score, ng_error *error) {
    find_takers(n, moves, taken_by);
    for (uint32_t m = 1; removed && m <= n; m++)
        if (removed[m]) taken_by[m] = 0;
    for (uint32_t m = 1; m <= n; m++)
        if (taken_by[m] && moves.picks[taken_by[m] - 1] != m) pays_tax[taken_by[m]] = true;
    *score = 0;
    for (uint32_t i = 0; i < moves.count; i++) {
        NG_TRY(judge(n, moves, i + 1, taken_by, pays_tax, error));
        *score += moves.picks[i];
    }
    return NG_OK;
}

ng_status ng_taxman_replay_without(const bool *removed, uint32_t n, ng_taxman_moves moves,
                                   uint32_t *taken_by, uint64_t *score, ng_error *error) {
    NG_REQUIRE(score && (moves.picks || !moves.count), error);
    uint32_t *const taken = taken_by ? memset(taken_by, 0, (n + 1) * sizeof *taken_by)
                                     : calloc(n + 1, sizeof *taken_by);
    bool *const pays_tax = calloc((size_t)moves.count + 1, sizeof *pays_tax);
    const ng_status status = taken && pays_tax
                                 ? play(removed, n, moves, taken, pays_tax, score, error)
                                 : NG_OUT_OF_MEMORY(error);
    if (!taken_by) free(taken);
    free(pays_tax);
    return status;
}

ng_status ng_taxman_replay(ng_taxman_setup setup, ng_taxman_moves moves, uint32_t *taken_by,
                           uint64_t *score, ng_error *error) {
    NG_TRY(ng_taxman_check_size(setup.n, NG_TAXMAN_REPLAY_LIMIT, "a replay", error));
    bool *removed = NULL;
    NG_TRY(ng_taxman_mark_removed(setup, &removed, error));
    const ng_status status =
        ng_taxman_replay_without(removed, setup.n, moves, taken_by, score, error);
    free(removed);
    return status;
}
