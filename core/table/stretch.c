#include "core/table/stretch.h"

#include "base/compiler.h"

#include <assert.h>

enum {
    COLUMNS = 512,             /* that one thread counts at a time */
    LEAST_ROW = 128 * COLUMNS, /* so that a chunk has at most 256 rows */
    WORTH_THREADS = 1 << 15,   /* cold heaps in a list */
    COPIED_COUNTS = 1 << 10,   /* the largest modulus for which each thread has counts of its own */
};

ng_stretch ng_stretch_part(const ng_stretch *whole, uint64_t first, uint64_t end) {
    assert(whole->first <= first && first <= whole->end);
    ng_stretch part = *whole;
    part.first = first;
    part.end = ng_min(end, whole->end);
    if (!whole->cold_count) return part;
    const size_t before = ng_count_below(whole->cold, whole->cold_count, first);
    part.cold += before;
    part.cold_count = ng_count_below(whole->cold, whole->cold_count, part.end) - before;
    return part;
}

/* Up to 64 bits for the heaps from n on, and none from `end` on. Each is set if that heap has the
 * outcome. */
static inline uint64_t matches_from(const ng_stretch *stretch, bool hot, uint64_t n, uint64_t end) {
    const uint64_t place = n - stretch->origin;
    const uint64_t length = ng_min(end - n, 64);
    const uint64_t wins = place % 64 + length > 64 ? ng_bits_at(stretch->wins, place)
                                                   : stretch->wins[place / 64] >> place % 64;
    return (hot ? wins : ~wins) & UINT64_MAX >> (64 - length);
}

static size_t take_from_bits(ng_stretch *stretch, bool hot, uint64_t *heaps) {
    size_t count = 0;
    uint64_t n = stretch->first;
    for (; n < stretch->end && count + 64 <= NG_BATCH; n += 64)
        for (uint64_t bits = matches_from(stretch, hot, n, stretch->end); bits;)
            heaps[count++] = n + ng_take_lowest(&bits, 0);
    stretch->first = ng_min(n, stretch->end);
    return count;
}

static size_t take_from_values(ng_stretch *stretch, bool hot, uint64_t *heaps) {
    const ng_stretch rest = *stretch;
    size_t count = 0;
    stretch->first = ng_min(rest.first + NG_BATCH, rest.end);
    for (uint64_t n = rest.first, end = stretch->first; n < end; n++) {
        heaps[count] = n;
        count += (rest.values[n - rest.origin] > 0) == hot;
    }
    return count;
}

static size_t take_from_list(ng_stretch *stretch, bool hot, uint64_t *heaps) {
    size_t passed = 0;
    size_t count = 0;
    if (hot) {
        for (; stretch->first < stretch->end && count < NG_BATCH; stretch->first++) {
            if (passed < stretch->cold_count && stretch->cold[passed] == stretch->first) passed++;
            else heaps[count++] = stretch->first;
        }
    } else {
        passed = count = ng_min(stretch->cold_count, NG_BATCH);
        for (size_t i = 0; i < count; i++) heaps[i] = stretch->cold[i];
        stretch->first = count < stretch->cold_count ? stretch->cold[count] : stretch->end;
    }
    if (passed) stretch->cold += passed;
    stretch->cold_count -= passed;
    return count;
}

size_t ng_stretch_take(ng_stretch *stretch, bool hot, uint64_t heaps[NG_BATCH]) {
    if (stretch->wins) return take_from_bits(stretch, hot, heaps);
    return stretch->values ? take_from_values(stretch, hot, heaps)
                           : take_from_list(stretch, hot, heaps);
}

static const uint64_t sixths = 0x1041041041041041;

/* For up to 64 heaps from n on. */
NG_INLINE void count_word_by_six(const ng_stretch *stretch, bool hot, uint64_t n, uint64_t end,
                                 uint64_t counts[6]) {
    const uint64_t bits = n < end ? matches_from(stretch, hot, n, end) : 0;
    for (uint32_t i = 0; i < 6; i++)
        counts[(n + i) % 6] += (uint64_t)__builtin_popcountll(bits & sixths << i);
}

NG_CLONED_FOR("popcnt")
static uint64_t count_bits(const ng_stretch *stretch, bool hot) {
    uint64_t count = 0;
    for (uint64_t n = stretch->first; n < stretch->end; n += 64)
        count += (uint64_t)__builtin_popcountll(matches_from(stretch, hot, n, stretch->end));
    return count;
}

/* The residues modulo 6 fall on the same bits in every third word. */
NG_CLONED_FOR("popcnt")
static void count_by_six(const ng_stretch *stretch, bool hot, uint32_t modulus, uint64_t *counts) {
    const uint64_t flip = hot ? 0 : UINT64_MAX;
    const uint64_t first = ng_min((stretch->first + 63) / 64 * 64, stretch->end);
    const uint64_t end = ng_max(stretch->end / 64 * 64, first);
    const uint64_t *const words = stretch->wins + (first - stretch->origin) / 64;
    uint64_t by_six[6] = {0};
    count_word_by_six(stretch, hot, stretch->first, first, by_six);
    count_word_by_six(stretch, hot, end, stretch->end, by_six);
    for (uint64_t start = 0; start < 3; start++) {
        uint64_t found[6] = {0};
        for (uint64_t word = start; word < (end - first) / 64; word += 3)
            for (uint32_t i = 0; i < 6; i++)
                found[i] += (uint64_t)__builtin_popcountll((words[word] ^ flip) & sixths << i);
        for (uint32_t i = 0; i < 6; i++) by_six[(first + 64 * start + i) % 6] += found[i];
    }
    for (uint32_t i = 0; i < 6; i++) counts[i % modulus] += by_six[i];
}

/* Counts some neighbouring columns of the heaps from `first` on, written in rows of `width`. */
static void count_columns(const ng_stretch *stretch, bool hot, uint64_t first, uint64_t width,
                          uint64_t columns, uint32_t *totals) {
    /* Sum j of a word has a 16-bit count for each of its bits j, j + 16, j + 32 and j + 48. */
    uint64_t sums[COLUMNS / 64][16] = {{0}};
    for (uint64_t row = first; row < stretch->end; row += width)
        for (uint64_t n = row, end = ng_min(row + columns, stretch->end); n < end; n += 64) {
            const uint64_t bits = matches_from(stretch, hot, n, end);
            for (uint32_t j = 0; j < 16; j++)
                sums[(n - row) / 64][j] += bits >> j & 0x0001000100010001;
        }
    for (uint64_t i = 0; i < columns; i++) totals[i] = sums[i / 64][i % 16] >> (i & 48) & 0xffff;
}

/* With rows whose width is a multiple of the modulus, each column has one residue. */
static void count_by_columns(const ng_stretch *stretch, bool hot, uint32_t modulus,
                             uint64_t *counts, uint32_t threads) {
    const uint64_t length = stretch->end - stretch->first;
    const uint64_t width = ng_min((LEAST_ROW / modulus + 1) * (uint64_t)modulus, length);
    assert(length <= NG_CHUNK);
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (length > LEAST_ROW)
    for (uint64_t column = 0; column < width; column += COLUMNS) {
        const uint64_t columns = ng_min(COLUMNS, width - column);
        uint32_t totals[COLUMNS];
        count_columns(stretch, hot, stretch->first + column, width, columns, totals);
        for (uint64_t i = columns; i-- > modulus;) totals[i - modulus] += totals[i];
        for (uint64_t i = 0; i < ng_min(columns, modulus); i++) {
#pragma omp atomic
            counts[(stretch->first + column + i) % modulus] += totals[i];
        }
    }
}

static void count_list(const uint64_t *heaps, size_t count, uint32_t modulus, uint64_t *counts,
                       uint32_t threads) {
    if (modulus == 1) {
        *counts += count;
    } else if (modulus > COPIED_COUNTS || count < WORTH_THREADS) {
        for (size_t i = 0; i < count; i++) counts[heaps[i] % modulus]++;
    } else {
#pragma omp parallel for num_threads(threads) reduction(+ : counts[:modulus])
        for (size_t i = 0; i < count; i++) counts[heaps[i] % modulus]++;
    }
}

static void count_zeros(ng_stretch part, uint32_t modulus, uint64_t *counts) {
    for (uint64_t n = part.first; n < part.end; n++)
        if (!part.values[n - part.origin]) counts[n % modulus]++;
}

void ng_stretch_count(const ng_stretch *stretch, bool hot, uint32_t modulus, uint64_t *counts,
                      uint32_t threads) {
    assert(stretch->wins || !hot);
    if (stretch->values) count_zeros(*stretch, modulus, counts);
    else if (!stretch->wins)
        count_list(stretch->cold, stretch->cold_count, modulus, counts, threads);
    else if (modulus == 1) *counts += count_bits(stretch, hot);
    else if (6 % modulus) count_by_columns(stretch, hot, modulus, counts, threads);
    else count_by_six(stretch, hot, modulus, counts);
}
