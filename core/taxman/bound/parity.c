#include "core/taxman/bound/parity.h"

#include "core/taxman/bound/paths.h"

#include <stdlib.h>

enum { BETWEEN_POLLS = 256 };

static void join(ng_taxman_relaxation *r, uint32_t side, uint32_t element, uint32_t spare) {
    ng_set_bit(r->on_side[side], element);
    ng_set_bit(ng_taxman_row(r, side, element), spare);
    ng_set_bit(ng_taxman_row(r, side, spare), element);
}

/* Element m - 1 is the spare for coordinate m, and the numbers follow. They start too light to be
 * exchanged. On a large board this first touches gigabytes, so it can be stopped. */
static bool start_with_spares(ng_taxman_relaxation *r, const ng_taxman_board *board,
                              uint32_t lowest_layer, const ng_runner *runner) {
    uint32_t element = 0;
    for (; element < board->n / 2; element++) {
        ng_set_bit(r->picked, element);
        ng_set_bit(r->on_side[board->layers[element + 1] % 2], element);
    }
    for (uint32_t m = board->n; m >= 2; m--) {
        if (m % BETWEEN_POLLS == 0 && runner && ng_runner_should_stop(runner)) return false;
        const ng_taxman_factors *const factors = &board->factors[m];
        if (board->layers[m] < lowest_layer || !factors->count) continue;
        const uint32_t side = board->layers[m] % 2;
        if (2 * m <= board->n) join(r, side, element, m - 1);
        for (uint32_t i = 0; i < factors->count; i++)
            join(r, !side, element, factors->values[i] - 1);
        r->weights[0][element] = r->weights[1][element] = -NG_TAXMAN_INFINITY;
        r->elements[m] = element;
        ng_set_bit(r->is_number, element);
        r->numbers[element++] = m;
    }
    return true;
}

bool ng_taxman_relax(ng_taxman_relaxation *r, const ng_taxman_board *board, uint32_t lowest_layer,
                     ng_taxman_workspace *work, const ng_runner *runner) {
    uint32_t size = board->n / 2;
    for (uint32_t m = 2; m <= board->n; m++)
        size += board->layers[m] >= lowest_layer && board->factors[m].count;
    ng_taxman_exchange *const made = calloc(size + 1, sizeof *made);
    bool ready = made && ng_taxman_relaxation_reset(r, size, board->n) &&
                 start_with_spares(r, board, lowest_layer, runner);
    /* Each number's weight rises from 0, which no pick is below, and it enters when that pays. */
    for (uint32_t e = board->n / 2, count = 0; ready && e < size; e++) {
        const int32_t weight = (int32_t)r->numbers[e];
        r->weights[0][e] = r->weights[1][e] = 0;
        const int32_t used = ng_taxman_flip(r, e, weight, work, made, &count);
        r->weights[ng_bit(r->on_side[1], e)][e] += weight - used;
        ready = !runner || !ng_runner_should_stop(runner);
    }
    free(made);
    return ready;
}

ng_status ng_taxman_relaxed_picks(const ng_taxman_board *board, ng_runner *runner, bool *picked,
                                  int32_t *second_weights, ng_error *error) {
    ng_taxman_relaxation r = {0};
    ng_taxman_arena arena = {0};
    ng_taxman_workspace work;
    ng_taxman_workspace_init(&work, board->n, &arena);
    const bool ready = !arena.out_of_memory && ng_taxman_relax(&r, board, 1, &work, runner);
    for (uint32_t e = board->n / 2; ready && e < r.size; e++) {
        const uint32_t m = r.numbers[e];
        picked[m] = ng_bit(r.picked, e);
        if (second_weights && 2 * m <= board->n)
            second_weights[m] = r.weights[board->layers[m] % 2][e];
    }
    ng_taxman_relaxation_free(&r);
    ng_taxman_arena_free(&arena);
    if (!ready) NG_TRY(ng_runner_poll(runner, error));
    return ready ? NG_OK : NG_OUT_OF_MEMORY(error);
}
