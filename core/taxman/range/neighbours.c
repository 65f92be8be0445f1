#include "core/taxman/range/neighbours.h"

#include "core/taxman/strategy/playable.h"

#include <string.h>

/* Makes the picks of `game` that fit on the board, and then any other that it can, largest first.
 */
static void refill(const ng_taxman_board *board, const bool *game, bool *picks,
                   ng_taxman_arena *arena) {
    ng_taxman_playable set;
    memset(picks, 0, board->n + 1);
    ng_taxman_playable_init(&set, board, picks, arena);
    for (uint32_t round = 0; round < 2 && !arena->out_of_memory; round++)
        for (uint32_t m = board->n; m >= 2; m--)
            if (game[m] == (round == 0)) ng_taxman_try_pick(&set, m);
}

static void grow(const ng_taxman_board *board, const bool *game, bool *picks,
                 ng_taxman_arena *arena) {
    ng_taxman_peeler peeler;
    ng_taxman_peeler_init(&peeler, board, arena);
    uint32_t *const scratch = NG_TAXMAN_ARRAY(arena, uint32_t, board->n + 1);
    memcpy(picks, game, board->n);
    if (!arena->out_of_memory) ng_taxman_make_room_for(&peeler, picks, board->n, scratch);
}

static ng_status pass_game(const ng_taxman_range *range, uint32_t from, uint32_t n,
                           ng_error *error) {
    ng_taxman_record *const record = &range->records[n];
    if (n < range->next || n > range->job.last || ng_taxman_is_proven(record)) return NG_OK;
    bool picks[NG_TAXMAN_SOLVE_LIMIT + 1];
    if (from < n && ng_taxman_follows(range, n, picks))
        return ng_taxman_try_reduction(range, n, error);
    if (!record->picks) return NG_OK;
    const ng_taxman_board board = ng_taxman_board_up_to(range->board, n);
    ng_taxman_arena arena = {0};
    (from > n ? refill : grow)(&board, range->records[from].picks, picks, &arena);
    const ng_status status = arena.out_of_memory
                                 ? NG_OUT_OF_MEMORY(error)
                                 : ng_taxman_improve_record(record, n, picks, INT64_MAX, error);
    ng_taxman_arena_free(&arena);
    return status;
}

ng_status ng_taxman_pass_games(const ng_taxman_range *range, ng_error *error) {
    const uint32_t last = range->job.last;
    for (uint32_t n = range->next - 1; !range->gone && n <= last;) {
        ng_taxman_record *const record = &range->records[n];
        if (!record->has_new_game || ng_runner_should_stop(range->runner)) {
            n++;
            continue;
        }
        record->has_new_game = false;
        NG_TRY(pass_game(range, n, n - 1, error));
        if (n < last) NG_TRY(pass_game(range, n, n + 1, error));
        if (n >= range->next) n--;
    }
    return NG_OK;
}
