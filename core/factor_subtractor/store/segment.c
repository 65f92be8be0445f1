#include "core/factor_subtractor/store/segment.h"

#include "base/bits.h"
#include "base/compiler.h"

enum {
    COLUMNS = 512,             /* that one thread counts at a time */
    LEAST_ROW = 128 * COLUMNS, /* so that a segment has at most 256 rows */
};

NG_CLONED_FOR("popcnt")
static void count_by_six(const uint64_t *words, uint64_t first_word, uint64_t end_word,
                         uint64_t *counts) {
    const uint64_t sixths = 0x1041041041041041;
    for (uint64_t start = first_word; start < first_word + 3; start++) {
        uint64_t found[6] = {0};
        for (uint64_t word = start; word < end_word; word += 3)
            for (uint32_t i = 0; i < 6; i++)
                found[i] +=
                    (uint64_t)__builtin_popcountll(words[word % NG_FS_SEGMENT_WORDS] & sixths << i);
        for (uint32_t i = 0; i < 6; i++) counts[(64 * start + i) % 6] += found[i];
    }
}

static void count_one_by_one(const uint64_t *words, uint64_t first, uint64_t end, uint32_t modulus,
                             uint64_t *counts) {
    for (uint64_t n = first; n < end; n++) counts[n % modulus] += ng_bit(words, n % NG_FS_SEGMENT);
}

/* Up to 64 outcomes from n on, and none from `end` on. */
static inline uint64_t outcomes_from(const uint64_t *words, uint64_t n, uint64_t end) {
    const uint64_t place = n % NG_FS_SEGMENT;
    const uint64_t length = ng_min(end - n, 64);
    const uint64_t bits =
        place % 64 + length > 64 ? ng_bits_at(words, place) : words[place / 64] >> place % 64;
    return bits & UINT64_MAX >> (64 - length);
}

/* Counts the winners in some neighbouring columns of first..end - 1, written in rows of `width`. */
static void count_columns(const uint64_t *words, uint64_t first, uint64_t end, uint64_t width,
                          uint64_t columns, uint32_t *totals) {
    /* Sum j of a word has a 16-bit count for each of its bits j, j + 16, j + 32 and j + 48. */
    uint64_t sums[COLUMNS / 64][16] = {{0}};
    for (uint64_t row = first; row < end; row += width)
        for (uint64_t n = row, row_end = ng_min(row + columns, end); n < row_end; n += 64) {
            const uint64_t bits = outcomes_from(words, n, row_end);
            for (uint32_t j = 0; j < 16; j++)
                sums[(n - row) / 64][j] += bits >> j & 0x0001000100010001;
        }
    for (uint64_t i = 0; i < columns; i++) totals[i] = sums[i / 64][i % 16] >> (i & 48) & 0xffff;
}

/* With rows whose width is a multiple of the modulus, each column has one residue. */
static void count_by_columns(const uint64_t *words, uint64_t first, uint64_t end, uint32_t modulus,
                             uint64_t *counts, uint32_t threads) {
    const uint64_t width = ng_min((LEAST_ROW / modulus + 1) * (uint64_t)modulus, end - first);
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (end - first > LEAST_ROW)
    for (uint64_t column = 0; column < width; column += COLUMNS) {
        const uint64_t columns = ng_min(COLUMNS, width - column);
        uint32_t totals[COLUMNS];
        count_columns(words, first + column, end, width, columns, totals);
        for (uint64_t i = columns; i-- > modulus;) totals[i - modulus] += totals[i];
        for (uint64_t i = 0; i < ng_min(columns, modulus); i++) {
#pragma omp atomic
            counts[(first + column + i) % modulus] += totals[i];
        }
    }
}

void ng_fs_segment_count(const uint64_t *words, uint64_t first, uint64_t last, uint32_t modulus,
                         uint64_t *counts, uint32_t threads) {
    const uint64_t first_word = (first + 63) / 64;
    const uint64_t end_word = (last + 1) / 64;
    if (6 % modulus || first_word >= end_word) {
        count_by_columns(words, first, last + 1, modulus, counts, threads);
        return;
    }
    uint64_t by_six[6] = {0};
    count_one_by_one(words, first, 64 * first_word, 6, by_six);
    count_by_six(words, first_word, end_word, by_six);
    count_one_by_one(words, 64 * end_word, last + 1, 6, by_six);
    for (uint32_t i = 0; i < 6; i++) counts[i % modulus] += by_six[i];
}
