#include "core/taxman/bound/relaxation.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>

static size_t bytes_for(size_t size, size_t n) {
    return (size / 64 + 1) * (5 + 2 * size) * sizeof(uint64_t) +
           (3 * size + n + 1) * sizeof(uint32_t);
}

size_t ng_taxman_relaxation_bytes(uint32_t n) { return bytes_for(n + n / 2, n); }

static bool lay_out(ng_taxman_relaxation *r, uint32_t size, uint32_t n) {
    const size_t bytes = bytes_for(size, n), words = size / 64 + 1;
    if (!r->memory || bytes > r->room) {
        ng_taxman_relaxation_free(r);
        /* On a large board most pages are never written, and so take no memory. */
        r->memory = calloc(1, bytes);
        if (!r->memory) return false;
        r->room = bytes;
    } else memset(r->memory, 0, bytes - (n + 1) * sizeof *r->elements);
    r->size = size;
    r->words = (uint32_t)words;
    r->graph[0] = r->memory;
    r->graph[1] = r->graph[0] + size * words;
    r->picked = r->graph[1] + size * words;
    r->on_side[0] = r->picked + words;
    r->on_side[1] = r->on_side[0] + words;
    r->is_number = r->on_side[1] + words;
    r->live = r->is_number + words;
    r->weights[0] = (int32_t *)(r->live + words);
    r->weights[1] = r->weights[0] + size;
    r->numbers = (uint32_t *)(r->weights[1] + size);
    r->elements = r->numbers + size;
    for (uint32_t e = 0; e < size; e++) ng_set_bit(r->live, e);
    return true;
}

void ng_taxman_relaxation_free(ng_taxman_relaxation *relaxation) {
    free(relaxation->memory);
    *relaxation = (ng_taxman_relaxation){0};
}

/* Adds `change` to the row of each of `members`. */
static inline void add_to_rows(const ng_taxman_relaxation *r, uint32_t side,
                               const uint64_t *members, const uint64_t *restrict change) {
    const uint32_t words = r->words;
    for (uint32_t word = 0; word < words; word++)
        for (uint64_t bits = members[word]; bits;) {
            const uint32_t member = ng_take_lowest(&bits, word);
            uint64_t *restrict const row = ng_taxman_row(r, side, member);
            for (uint32_t i = 0; i < words; i++) row[i] ^= change[i];
        }
}

NG_CLONED_FOR("avx2")
void ng_taxman_pivot(ng_taxman_relaxation *r, ng_taxman_exchange exchange, ng_taxman_paths *paths) {
    const uint32_t side = exchange.side, out = exchange.out, in = exchange.in;
    uint64_t *const out_row = ng_taxman_row(r, side, out), *const in_row =
                                                               ng_taxman_row(r, side, in);
    uint64_t *const replacing = paths->rows, *const replaced = paths->rows + r->words;
    /* The two stay joined, and swap all their other live neighbours. */
    ng_clear_bit(out_row, in);
    ng_clear_bit(in_row, out);
    for (uint32_t i = 0; i < r->words; i++) {
        replacing[i] = out_row[i] & r->live[i];
        replaced[i] = in_row[i] & r->live[i];
        out_row[i] ^= replacing[i] ^ replaced[i];
        in_row[i] ^= replacing[i] ^ replaced[i];
    }
    ng_set_bit(out_row, in);
    ng_set_bit(in_row, out);
    uint64_t *const change = replaced + r->words;
    for (uint32_t turn = 0; turn < 2; turn++) {
        memcpy(change, turn ? replaced : replacing, r->words * sizeof *change);
        ng_set_bit(change, in);
        ng_set_bit(change, out);
        add_to_rows(r, side, turn ? replacing : replaced, change);
    }
    ng_clear_bit(r->picked, out);
    ng_set_bit(r->picked, in);
}

static void join(ng_taxman_relaxation *r, uint32_t side, uint32_t element, uint32_t spare) {
    ng_set_bit(r->on_side[side], element);
    ng_set_bit(ng_taxman_row(r, side, element), spare);
    ng_set_bit(ng_taxman_row(r, side, spare), element);
}

/* Element m - 1 is the spare for coordinate m, and the numbers follow. They start too light to be
 * exchanged. */
static void start_with_spares(ng_taxman_relaxation *r, const ng_taxman_board *board,
                              uint32_t lowest_layer) {
    uint32_t element = 0;
    for (; element < board->n / 2; element++) {
        ng_set_bit(r->picked, element);
        ng_set_bit(r->on_side[board->layers[element + 1] % 2], element);
    }
    for (uint32_t m = board->n; m >= 2; m--) {
        const ng_taxman_factors *const factors = &board->factors[m];
        if (board->layers[m] < lowest_layer || !factors->count) continue;
        const uint32_t side = board->layers[m] % 2;
        if (2 * m <= board->n) join(r, side, element, m - 1);
        for (uint32_t i = 0; i < factors->count; i++)
            join(r, !side, element, factors->values[i] - 1);
        r->weights[0][element] = r->weights[1][element] = -NG_TAXMAN_FAR;
        r->elements[m] = element;
        ng_set_bit(r->is_number, element);
        r->numbers[element++] = m;
    }
}

bool ng_taxman_relax(ng_taxman_relaxation *r, const ng_taxman_board *board, uint32_t lowest_layer,
                     ng_taxman_paths *paths, const ng_runner *runner) {
    uint32_t size = board->n / 2;
    for (uint32_t m = 2; m <= board->n; m++)
        size += board->layers[m] >= lowest_layer && board->factors[m].count;
    ng_taxman_exchange *const made = calloc(size + 1, sizeof *made);
    bool ready = made && lay_out(r, size, board->n);
    if (ready) start_with_spares(r, board, lowest_layer);
    /* Each number's weight rises from 0, which no pick is below, and it enters when that pays. */
    for (uint32_t e = board->n / 2, count = 0; ready && e < size; e++) {
        const int32_t weight = (int32_t)r->numbers[e];
        r->weights[0][e] = r->weights[1][e] = 0;
        const int32_t used = ng_taxman_flip(r, e, weight, paths, made, &count);
        r->weights[ng_bit(r->on_side[1], e)][e] += weight - used;
        ready = !runner || !ng_runner_should_stop(runner);
    }
    free(made);
    return ready;
}

ng_status ng_taxman_relaxed_picks(const ng_taxman_board *board, ng_runner *runner, bool *picked,
                                  ng_error *error) {
    ng_taxman_relaxation r = {0};
    ng_taxman_paths paths;
    const bool ready =
        ng_taxman_paths_init(&paths, board->n) && ng_taxman_relax(&r, board, 1, &paths, runner);
    for (uint32_t e = board->n / 2; ready && e < r.size; e++)
        picked[r.numbers[e]] = ng_bit(r.picked, e);
    ng_taxman_relaxation_free(&r);
    ng_taxman_paths_free(&paths);
    if (!ready) NG_TRY(ng_runner_poll(runner, error));
    return ready ? NG_OK : NG_OUT_OF_MEMORY(error);
}

/* Reduces `vector` by those kept so far; returns its first bit that none of them starts with. */
static uint32_t reduce(uint64_t *vector, const uint64_t *kept, const uint32_t *kept_at,
                       uint32_t words) {
    for (uint32_t word = 0; word < words; word++)
        while (vector[word]) {
            const uint32_t first = 64 * word + (uint32_t)__builtin_ctzll(vector[word]);
            if (!kept_at[first]) return first;
            const uint64_t *const other = kept + (size_t)(kept_at[first] - 1) * words;
            for (uint32_t i = word; i < words; i++) vector[i] ^= other[i];
        }
    return UINT32_MAX;
}

uint32_t ng_taxman_drop_spares(ng_taxman_relaxation *r, ng_taxman_paths *paths, bool picked) {
    const uint32_t words = r->words;
    uint32_t dropped = 0, *const kept_at = paths->before;
    for (uint32_t side = 0; side < 2; side++) {
        memset(kept_at, 0, r->size * sizeof *kept_at);
        for (uint32_t word = 0, count = 0; word < words; word++)
            for (uint64_t bits = r->live[word] & r->on_side[side][word] & ~r->is_number[word] &
                                 (picked ? r->picked[word] : ~r->picked[word]);
                 bits;) {
                const uint32_t spare = ng_take_lowest(&bits, word);
                uint64_t *const vector = paths->basis + (size_t)count * words;
                for (uint32_t i = 0; i < words; i++)
                    vector[i] = ng_taxman_row(r, side, spare)[i] & r->live[i] & r->is_number[i];
                const uint32_t first = reduce(vector, paths->basis, kept_at, words);
                if (first != UINT32_MAX) kept_at[first] = ++count;
                else ng_clear_bit(r->live, spare), dropped++;
            }
    }
    return dropped;
}

bool ng_taxman_contract(ng_taxman_relaxation *to, const ng_taxman_relaxation *from, uint32_t n,
                        ng_taxman_paths *paths) {
    uint32_t *const old = paths->reached, *const renamed = paths->before, size = 0;
    for (uint32_t word = 0; word < from->words; word++)
        for (uint64_t bits = from->live[word]; bits; size++)
            renamed[old[size] = ng_take_lowest(&bits, word)] = size;
    if (!lay_out(to, size, n)) return false;
    for (uint32_t e = 0; e < size; e++) {
        to->elements[to->numbers[e] = from->numbers[old[e]]] = e;
        if (to->numbers[e]) ng_set_bit(to->is_number, e);
        if (ng_bit(from->picked, old[e])) ng_set_bit(to->picked, e);
        for (uint32_t side = 0; side < 2; side++) {
            if (!ng_bit(from->on_side[side], old[e])) continue;
            ng_set_bit(to->on_side[side], e);
            to->weights[side][e] = from->weights[side][old[e]];
            const uint64_t *const row = ng_taxman_row(from, side, old[e]);
            uint64_t *const new_row = ng_taxman_row(to, side, e);
            for (uint32_t word = 0; word < from->words; word++)
                for (uint64_t bits = row[word] & from->live[word]; bits;)
                    ng_set_bit(new_row, renamed[ng_take_lowest(&bits, word)]);
        }
    }
    return true;
}
