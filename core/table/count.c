/* A count reads as little as it can. It takes whole periods by arithmetic, whole chunks from the
 * engine's totals, and in a table for many questions, shorter runs from subtotals of its own. */
#include "core/table/count.h"

#include "base/compiler.h"

enum { SUBTOTAL_STEP = 1 << 15 /* heaps */ };

static const uint64_t largest_with_subtotals = UINT64_C(1) << 36;

/* In the rest of this file, a range goes up to its `end`, and may be empty. */
static ng_status count_by_reading(ng_table *table, uint64_t first, uint64_t end, uint32_t modulus,
                                  uint64_t *counts, ng_error *error) {
    for (ng_stretch part = {.end = first}; part.end < end;) {
        NG_TRY(ng_table_read(table, part.end, end - 1, &part, error));
        ng_stretch_count(&part, table->family->counts_hot, modulus, counts,
                         table->runner.run.threads);
    }
    return NG_OK;
}

/* Adds the counts of some heaps to `sums`, as if each heap were larger by `shift`. */
static void add_shifted(uint64_t *sums, const uint64_t *counts, uint32_t modulus, uint64_t shift) {
    const uint32_t turn = (uint32_t)(shift % modulus);
    for (uint32_t residue = 0; residue < modulus; residue++)
        sums[(residue + turn) % modulus] += counts[residue];
}

/* Given the counts of one period, it doubles them to get those of 2, 4 and so on. `block` has room
 * for a copy after it. */
static void add_periods(uint64_t *counts, uint64_t *block, uint32_t modulus, uint64_t period,
                        uint64_t periods) {
    for (uint64_t length = period, done = 0; periods; periods /= 2, length *= 2) {
        if (periods % 2) {
            add_shifted(counts, block, modulus, done);
            done += length;
        }
        memcpy(block + modulus, block, modulus * sizeof *block);
        add_shifted(block, block + modulus, modulus, length);
    }
}

static ng_status count_by_period(ng_table *table, uint64_t first, uint64_t end, uint32_t modulus,
                                 uint64_t *counts, ng_error *error) {
    const uint64_t period = table->period;
    const uint64_t start = ng_min(ng_max(first, table->preperiod), end);
    const uint64_t periods = (end - start) / period;
    if (!periods) return count_by_reading(table, first, end, modulus, counts, error);
    NG_TRY(count_by_reading(table, first, start, modulus, counts, error));
    NG_TRY(count_by_reading(table, start + periods * period, end, modulus, counts, error));
    uint64_t *const block = calloc(2 * (size_t)modulus, sizeof *block);
    if (!block) return NG_OUT_OF_MEMORY(error);
    const ng_status status = count_by_reading(table, start, start + period, modulus, block, error);
    add_periods(counts, block, modulus, period, periods);
    free(block);
    return status;
}

static ng_status totals_below_chunk(ng_table *table, uint64_t end, ng_totals *totals,
                                    ng_error *error) {
    *totals = (ng_totals){0};
    return end ? table->family->totals_below(ng_table_engine(table), end, totals, error) : NG_OK;
}

/* Gives the whole count, as if each heap were 0 modulo 6. */
static ng_status subtotal_below(ng_table *table, uint64_t end, ng_totals *totals, ng_error *error) {
    ng_list *const known = &table->subtotals;
    while (known->count < end / SUBTOTAL_STEP) {
        const uint64_t first = known->count * SUBTOTAL_STEP;
        uint64_t total = first ? known->items[known->count - 1] : 0;
        NG_TRY(count_by_reading(table, first, first + SUBTOTAL_STEP, 1, &total, error));
        if (!ng_list_reserve(known, 1)) return NG_OUT_OF_MEMORY(error);
        ng_list_add(known, total);
    }
    *totals = (ng_totals){.counts[0] = end ? known->items[end / SUBTOTAL_STEP - 1] : 0};
    return NG_OK;
}

/* Totals are known at each multiple of `unit`, which is a subtotal's step or a chunk. */
static ng_status count_by_totals(ng_table *table, uint64_t unit, uint64_t first, uint64_t end,
                                 uint32_t modulus, uint64_t *counts, ng_error *error) {
    const uint64_t edges[2] = {(first + unit - 1) / unit * unit, end / unit * unit};
    if (edges[0] >= edges[1]) return count_by_reading(table, first, end, modulus, counts, error);
    NG_TRY(count_by_reading(table, first, edges[0], modulus, counts, error));
    ng_totals totals[2];
    for (size_t i = 0; i < 2; i++)
        NG_TRY(unit == SUBTOTAL_STEP ? subtotal_below(table, edges[i], &totals[i], error)
                                     : totals_below_chunk(table, edges[i], &totals[i], error));
    for (uint32_t i = 0; i < 6; i++)
        counts[i % modulus] += totals[1].counts[i] - totals[0].counts[i];
    return count_by_reading(table, edges[1], end, modulus, counts, error);
}

ng_status ng_table_add_counts(ng_table *table, uint64_t first, uint64_t last, uint32_t modulus,
                              uint64_t *counts, ng_error *error) {
    const uint64_t end = last + 1;
    if (table->period) return count_by_period(table, first, end, modulus, counts, error);
    if (table->asked.any_order && modulus == 1 && last <= largest_with_subtotals)
        return count_by_totals(table, SUBTOTAL_STEP, first, end, modulus, counts, error);
    if (table->family->totals_below && 6 % modulus == 0)
        return count_by_totals(table, NG_CHUNK, first, end, modulus, counts, error);
    return count_by_reading(table, first, end, modulus, counts, error);
}

ng_status ng_check_modulus(uint32_t modulus, ng_error *error) {
    if (modulus && modulus <= NG_LARGEST_MODULUS) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "a modulus must be from 1 to 10^6");
}

ng_status ng_table_count(ng_table *table, uint64_t first, uint64_t last, uint32_t modulus,
                         uint64_t *counts, ng_error *error) {
    NG_REQUIRE(table && counts, error);
    NG_TRY(ng_check_modulus(modulus, error));
    NG_TRY(ng_table_begin(table, first, last, error));
    memset(counts, 0, modulus * sizeof *counts);
    return ng_table_add_counts(table, first, last, modulus, counts, error);
}

/* Moves a digest to where reading must begin, if it is past `end` or has a shorter way there. */
static ng_status place_digest(ng_table *table, ng_running_digest *running, uint64_t end,
                              ng_error *error) {
    const bool has_totals = table->family->totals_below && running == &table->outcome_digest;
    const uint64_t start = has_totals ? end / NG_CHUNK * NG_CHUNK : 0;
    if (start <= running->end && running->end <= end) return NG_OK;
    if (table->keeps == NG_KEEPS_LAST && table->stretch.first) return ng_table_forgotten(error);
    ng_totals totals;
    NG_TRY(totals_below_chunk(table, start, &totals, error));
    ng_digest_restart(running, start, totals.digest);
    return NG_OK;
}

ng_status ng_table_digest_to(ng_table *table, ng_running_digest *running, uint64_t last,
                             uint64_t *digest, ng_error *error) {
    *digest = NG_NO_DIGEST;
    if (table->period && last > NG_CHUNK) return NG_OK;
    NG_TRY(place_digest(table, running, last + 1, error));
    for (ng_stretch part; running->end <= last;) {
        NG_TRY(ng_table_read(table, running->end, last, &part, error));
        ng_digest_add(running, &part, table->runner.run.threads);
    }
    *digest = ng_digest_so_far(running);
    return NG_OK;
}

ng_status ng_table_digest(ng_table *table, uint64_t last, uint64_t *digest, ng_error *error) {
    NG_REQUIRE(table && digest, error);
    NG_TRY(ng_table_begin(table, 0, last, error));
    return ng_table_digest_to(table, &table->outcome_digest, last, digest, error);
}

ng_status ng_table_nim_digest(ng_table *table, uint64_t last, uint64_t *digest, ng_error *error) {
    NG_REQUIRE(table && digest, error);
    NG_TRY(ng_table_require_nim_values(table, error));
    NG_TRY(ng_table_begin(table, 0, last, error));
    return ng_table_digest_to(table, &table->nim_digest, last, digest, error);
}
