#include "core/taxman_check/cases.h"

#include <stdlib.h>
#include <string.h>

void ng_check_lay_out(ng_check_board *board, int32_t n) {
    int32_t used[NG_CHECK_LAYERS] = {0};
    board->n = n;
    board->words = 1;
    for (int32_t m = 1; m <= n; m++) {
        for (int32_t p = 2, rest = m, count = 0; rest > 1; p++) {
            if (rest % p == 0) board->factors[m][count++] = m / p;
            for (; rest % p == 0; rest /= p) board->layers[m]++;
        }
        if (2 * m > n) continue;
        board->coordinates[m] = used[board->layers[m]]++;
        if ((size_t)board->coordinates[m] == 64 * board->words) board->words++;
    }
}

static ng_check_case *new_case(const ng_check_board *board, size_t parts) {
    const size_t part_size = board->words * sizeof(uint64_t) + sizeof(ng_check_part);
    const size_t bytes = sizeof(ng_check_case) + parts * part_size + (size_t)board->n + 1;
    ng_check_case *const games = calloc(1, bytes);
    if (!games) return NULL;
    games->bytes = bytes;
    games->parts = (ng_check_part *)(games->vectors + parts * board->words);
    games->choices = (uint8_t *)(games->parts + parts);
    return games;
}

/* Adds the sum of some numbers of one layer. Their list ends with 0. */
static void add_part(const ng_check_board *board, ng_check_case *games, int32_t m,
                     const int32_t *terms) {
    uint64_t *const vector = games->vectors + games->part_count * board->words;
    games->parts[games->part_count++] =
        (ng_check_part){m, (uint8_t)board->layers[*terms], .is_itself = *terms == m};
    for (; *terms; terms++)
        vector[board->coordinates[*terms] / 64] ^= UINT64_C(1) << board->coordinates[*terms] % 64;
}

ng_check_case *ng_check_all_games(const ng_check_board *board) {
    ng_check_case *const games = new_case(board, 2 * (size_t)board->n);
    for (int32_t m = 2; games && m <= board->n; m++) {
        add_part(board, games, m, board->factors[m]);
        if (2 * m <= board->n) add_part(board, games, m, (const int32_t[]){m, 0});
    }
    return games;
}

ng_check_case *ng_check_copy(const ng_check_board *board, const ng_check_case *from) {
    ng_check_case *const games = new_case(board, from->part_count);
    if (!games) return NULL;
    games->picked_sum = from->picked_sum;
    games->impossible = from->impossible;
    games->part_count = from->part_count;
    memcpy(games->choices, from->choices, (size_t)board->n + 1);
    memcpy(games->parts, from->parts, from->part_count * sizeof *from->parts);
    memcpy(games->vectors, from->vectors, from->part_count * board->words * sizeof *from->vectors);
    return games;
}

/* The first coordinate that is set, or -1. */
static int32_t leading(const uint64_t *vector, size_t words) {
    for (size_t i = 0; i < words; i++)
        if (vector[i]) return (int32_t)(64 * i) + __builtin_ctzll(vector[i]);
    return -1;
}

static void add_vector(uint64_t *restrict to, const uint64_t *restrict from, size_t words) {
    for (size_t i = 0; i < words; i++) to[i] ^= from[i];
}

/* Takes all other parts modulo this one, by Gaussian elimination. */
static void factor_out(const ng_check_board *board, ng_check_case *games, size_t part) {
    const uint64_t *const vector = games->vectors + part * board->words;
    const int32_t lead = leading(vector, board->words);
    if (lead < 0) games->impossible = true;
    for (size_t i = 0; lead >= 0 && i < games->part_count; i++) {
        uint64_t *const other = games->vectors + i * board->words;
        if (other[lead / 64] >> lead % 64 & 1 && i != part &&
            games->parts[i].layer == games->parts[part].layer)
            add_vector(other, vector, board->words);
    }
}

void ng_check_choose(const ng_check_board *board, ng_check_case *games, int32_t m, bool pick) {
    games->choices[m] = pick ? NG_CHECK_PICKED : NG_CHECK_LEFT;
    if (pick) games->picked_sum += m;
    for (size_t i = games->part_count; i-- > 0;) {
        if (games->parts[i].number != m) continue;
        if (pick) factor_out(board, games, i);
        const size_t last = --games->part_count;
        games->parts[i] = games->parts[last];
        memmove(games->vectors + i * board->words, games->vectors + last * board->words,
                board->words * sizeof *games->vectors);
    }
}

/* Adds a vector to its layer's basis, unless it is dependent on those there. */
static bool extends_basis(ng_check_board *board, uint8_t layer, const uint64_t *original) {
    const size_t words = board->words;
    uint64_t vector[NG_CHECK_WORDS];
    uint64_t *const basis = board->basis + layer * 64 * words * words;
    memcpy(vector, original, words * sizeof *vector);
    for (int32_t lead; (lead = leading(vector, words)) >= 0;) {
        if (!board->has_basis[layer][lead]) {
            memcpy(basis + (size_t)lead * words, vector, words * sizeof *vector);
            board->has_basis[layer][lead] = true;
            return true;
        }
        add_vector(vector, basis + (size_t)lead * words, words);
    }
    return false;
}

/* A radix sort by weight, since qsort took most of a check's time. */
static void sort_rising(ng_check_entry *entries, ng_check_entry *spare, size_t count) {
    uint32_t all_bits = 0;
    for (size_t i = 0; i < count; i++) all_bits |= entries[i].weight;
    for (uint32_t shift = 0; shift < 32 && all_bits >> shift; shift += 6) {
        uint32_t starts[64 + 1] = {0};
        for (size_t i = 0; i < count; i++) starts[(entries[i].weight >> shift) % 64 + 1]++;
        for (size_t digit = 1; digit < 64; digit++) starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[(entries[i].weight >> shift) % 64]++] = entries[i];
        memcpy(entries, spare, count * sizeof *entries);
    }
}

int64_t ng_check_bound(ng_check_board *board, const ng_check_case *games) {
    if (games->impossible) return 0;
    size_t count = 0;
    for (uint32_t i = 0; i < games->part_count; i++) {
        const int32_t m = games->parts[i].number;
        const int32_t weight =
            games->parts[i].is_itself ? board->second_weights[m] : m - board->second_weights[m];
        if (weight > 0) board->order[count++] = (ng_check_entry){(uint32_t)weight, i};
    }
    sort_rising(board->order, board->spare, count);
    memset(board->has_basis, 0, sizeof board->has_basis);
    int64_t bound = games->picked_sum;
    while (count-- > 0) {
        const uint32_t part = board->order[count].part;
        if (extends_basis(board, games->parts[part].layer, games->vectors + part * board->words))
            bound += board->order[count].weight;
    }
    return bound;
}
