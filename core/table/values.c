/* Outcomes and nim-values, copied into a caller's array. */
#include "core/table/table.h"

enum { WORTH_THREADS = 1 << 20 /* heaps */ };

/* Byte i keeps only bit i of its copy, and adding 127 carries that into the byte's top bit. */
static inline uint64_t spread_byte(uint8_t bits) {
    const uint64_t ones = 0x0101010101010101;
    return ((bits * ones & 0x8040201008040201) + 127 * ones) >> 7 & ones;
}

static void spread_bits(const ng_stretch *part, bool *wins, uint32_t threads) {
    uint64_t n = part->first;
    for (; n < part->end && n % 8; n++) *wins++ = ng_stretch_value(part, n);
    const uint8_t *const bytes = (const uint8_t *)part->wins + (n - part->origin) / 8;
    const uint64_t count = part->end - n;
    /* Most of the time goes to page faults, which threads can take side by side. */
#pragma omp parallel for num_threads(threads) if (count > WORTH_THREADS)
    for (uint64_t i = 0; i < count / 8; i++) {
        const uint64_t eight = spread_byte(bytes[i]);
        memcpy(wins + 8 * i, &eight, sizeof eight);
    }
    for (uint64_t i = count - count % 8; i < count; i++) wins[i] = ng_stretch_value(part, n + i);
}

static void copy_outcomes(const ng_stretch *part, bool *wins) {
    const bool is_list = ng_stretch_is_list(part);
    for (uint64_t n = part->first; n < part->end; n++)
        wins[n - part->first] = is_list || ng_stretch_value(part, n);
    for (size_t i = 0; i < part->cold_count; i++) wins[part->cold[i] - part->first] = false;
}

static void copy_values(const ng_stretch part, bool has_nim_values, uint16_t *values) {
    const bool is_list = ng_stretch_is_list(&part);
    if (has_nim_values)
        memcpy(values, part.values + (part.first - part.origin),
               (part.end - part.first) * sizeof *values);
    for (uint64_t n = part.first; !has_nim_values && n < part.end; n++)
        values[n - part.first] = is_list || ng_stretch_value(&part, n);
    for (size_t i = 0; i < part.cold_count; i++) values[part.cold[i] - part.first] = 0;
}

ng_status ng_table_outcomes(ng_table *table, uint64_t first, uint64_t last, bool *wins,
                            ng_error *error) {
    NG_REQUIRE(table && wins, error);
    NG_TRY(ng_table_begin(table, first, last, error));
    for (ng_stretch part = {.end = first}; part.end <= last;) {
        NG_TRY(ng_table_read(table, part.end, last, &part, error));
        if (part.wins) spread_bits(&part, wins + (part.first - first), table->runner.run.threads);
        else copy_outcomes(&part, wins + (part.first - first));
    }
    return NG_OK;
}

ng_status ng_table_values(ng_table *table, uint64_t first, uint64_t last, uint16_t *values,
                          ng_error *error) {
    NG_REQUIRE(table && values, error);
    NG_TRY(ng_table_begin(table, first, last, error));
    for (ng_stretch part = {.end = first}; part.end <= last;) {
        NG_TRY(ng_table_read(table, part.end, last, &part, error));
        copy_values(part, table->has_nim_values, values + (part.first - first));
    }
    return NG_OK;
}
