#include "core/taxman/bound/duals.h"

#include "base/bits.h"
#include "base/list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BETWEEN_POLLS = 256 };
enum { PART_BITS = 24 }; /* a part is its weight, then its number, then whether it is the second */

static ng_status compare(uint64_t proven, uint64_t bound, ng_error *error) {
    if (proven == bound) return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "the bound of %" PRIu64
                   " fails its check against a dual solution.\nThat is a fault in the hardware or "
                   "in numgames; please report it.",
                   bound);
}

ng_status ng_taxman_check_potentials(const ng_taxman_board *board, const uint32_t *potentials,
                                     uint64_t bound, ng_error *error) {
    uint64_t sum = 0;
    bool covers = true;
    for (uint32_t m = 1; m <= board->n; m++) {
        sum += potentials[m];
        for (uint32_t i = 0; i < board->factors[m].count; i++)
            covers &= (uint64_t)potentials[m] + potentials[board->factors[m].values[i]] >= m;
    }
    return compare(covers ? sum : UINT64_MAX, bound, error);
}

/* The parts whose coordinates lie in one layer. No others can depend on them. */
typedef struct {
    uint32_t *coordinates; /* by number */
    size_t count, words;
    ng_list parts;
    uint64_t *basis; /* the vector that starts at each coordinate, or zeros; and a spare */
} layer_space;

static void list_parts(const ng_taxman_board *board, const int32_t *second_weights, uint32_t layer,
                       layer_space *space) {
    for (uint32_t m = 1; m <= board->n; m++) {
        const bool is_low = 2 * m <= board->n;
        const bool is_second = board->layers[m] == layer;
        if (is_second && is_low) space->coordinates[m] = (uint32_t)space->count++;
        if (!board->factors[m].count || (!is_second && board->layers[m] != layer + 1)) continue;
        const int64_t second_weight = is_low ? second_weights[m] : 0;
        const int64_t weight = is_second ? second_weight : m - second_weight;
        if (weight > 0)
            ng_list_add(&space->parts, (uint64_t)weight << PART_BITS | 2 * m | is_second);
    }
    ng_list_sort(&space->parts);
    space->words = space->count / 64 + 1;
}

static bool extends_basis(const ng_taxman_board *board, const layer_space *space, uint64_t part) {
    const size_t words = space->words;
    const uint32_t m = (uint32_t)(part % (1 << PART_BITS) / 2);
    const ng_taxman_factors terms = part % 2 ? (ng_taxman_factors){1, {m}} : board->factors[m];
    uint64_t *const vector = memset(space->basis + space->count * words, 0, words * sizeof *vector);
    for (uint32_t i = 0; i < terms.count; i++)
        ng_set_bit(vector, space->coordinates[terms.values[i]]);
    /* Large numbers are factors of few others, so starting from them keeps vectors sparse. */
    for (size_t word = words; word-- > 0;)
        while (vector[word]) {
            const size_t lead = 64 * word + 63 - (size_t)__builtin_clzll(vector[word]);
            uint64_t *const known = space->basis + lead * words;
            if (!known[word]) {
                memcpy(known, vector, words * sizeof *vector);
                return true;
            }
            for (size_t i = 0; i <= word; i++) vector[i] ^= known[i];
        }
    return false;
}

static ng_status add_layer(const ng_taxman_board *board, const int32_t *second_weights,
                           uint32_t layer, ng_runner *runner, uint64_t *sum, ng_error *error) {
    layer_space space = {.coordinates = calloc(board->n + 1, sizeof *space.coordinates)};
    if (!space.coordinates) return NG_OUT_OF_MEMORY(error);
    list_parts(board, second_weights, layer, &space);
    space.basis = calloc((space.count + 1) * space.words, sizeof *space.basis);
    ng_status status = space.basis && !space.parts.out_of_memory ? NG_OK : NG_OUT_OF_MEMORY(error);
    for (size_t i = space.parts.count; status == NG_OK && i-- > 0;) {
        if (extends_basis(board, &space, space.parts.items[i]))
            *sum += space.parts.items[i] >> PART_BITS;
        if ((i + 1) % BETWEEN_POLLS == 0) status = ng_runner_poll(runner, error);
    }
    free(space.coordinates);
    free(space.basis);
    ng_list_free(&space.parts);
    return status;
}

ng_status ng_taxman_check_split(const ng_taxman_board *board, const int32_t *second_weights,
                                uint64_t bound, ng_runner *runner, ng_error *error) {
    uint64_t sum = 0;
    for (uint32_t layer = 0; 2U << layer <= board->n; layer++)
        NG_TRY(add_layer(board, second_weights, layer, runner, &sum, error));
    return compare(sum, bound, error);
}
