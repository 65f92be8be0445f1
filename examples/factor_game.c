/* Finds the margin and a best opening of the Factor Game on the usual board. */
#include <inttypes.h>
#include <numgames/factor_game.h>
#include <stdio.h>

static bool print_margin(void *stream, const ng_factor_game_result *result) {
    fprintf((FILE *)stream, "margin %" PRId32 ", opening %" PRIu32 "\n", result->margin,
            result->best_moves.picks[0]);
    return true;
}

int main(void) {
    ng_error error;
    const ng_factor_game_job job = {.first = 30, .last = 30};
    const ng_status status = ng_factor_game_solve(&job, NULL, print_margin, stdout, &error);
    if (status != NG_OK) fprintf(stderr, "%s\n", error.message);
    return status != NG_OK;
}
