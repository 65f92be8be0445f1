/* The rules, followed literally. Nothing here knows about peeling or maximal factors. */
#include "core/taxman/board.h"
#include "numgames/taxman.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool take(uint32_t *taken_by, uint32_t m, uint32_t move) {
    if (taken_by[m]) return false;
    taken_by[m] = move;
    return true;
}

static ng_status play(uint32_t n, ng_taxman_moves moves, uint32_t move, uint32_t *taken_by,
                      ng_error *error) {
    const uint32_t pick = moves.picks[move - 1];
    if (pick < 1 || pick > n)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "move %" PRIu32 " is illegal: %" PRIu32
                       " is not on a board of 1 to %" PRIu32,
                       move, pick, n);
    if (!take(taken_by, pick, move))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "move %" PRIu32 " is illegal: %" PRIu32 " was %s in move %" PRIu32, move,
                       pick, moves.picks[taken_by[pick] - 1] == pick ? "picked" : "taken as tax",
                       taken_by[pick]);
    bool taxed = false;
    for (uint32_t factor = 1; factor * factor <= pick; factor++) {
        if (pick % factor) continue;
        taxed |= take(taken_by, factor, move);
        taxed |= take(taken_by, pick / factor, move);
    }
    if (taxed) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "move %" PRIu32 " is illegal: %" PRIu32
                   " has no proper factor left on the board",
                   move, pick);
}

ng_status ng_taxman_replay(uint32_t n, ng_taxman_moves moves, uint32_t *taken_by, uint64_t *score,
                           ng_error *error) {
    NG_TRY(ng_taxman_check_size(n, NG_TAXMAN_REPLAY_LIMIT, "a replay", error));
    uint32_t *const taken = taken_by ? memset(taken_by, 0, (n + 1) * sizeof *taken_by)
                                     : calloc(n + 1, sizeof *taken_by);
    if (!taken) return NG_OUT_OF_MEMORY(error);
    ng_status status = NG_OK;
    *score = 0;
    for (uint32_t i = 0; status == NG_OK && i < moves.count; i++) {
        status = play(n, moves, i + 1, taken, error);
        *score += moves.picks[i];
    }
    if (!taken_by) free(taken);
    return status;
}
