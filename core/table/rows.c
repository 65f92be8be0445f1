/* A table of densities. Each row adds the heaps since the row before to its counts and its digest.
 */
#include "core/table/count.h"

#include <math.h>

/* The first row above n, or the last. */
static uint64_t row_after(const ng_rows *rows, uint64_t n) {
    if (rows->step) return rows->last - n > rows->step ? n + rows->step : rows->last;
    uint64_t power = 10;
    while (power <= n / 10) power *= 10;
    long double row = 0;
    for (uint64_t i = 0; row <= n; i++)
        row = roundl(power * powl(10, (long double)i / rows->per_decade));
    return row < rows->last ? (uint64_t)row : rows->last;
}

static double ratio(uint64_t part, uint64_t whole) {
    return whole ? (double)part / (double)whole : NAN;
}

/* Turns the row before, which ended before heap `first`, into the row for n. */
static void sum_up(ng_row *row, uint64_t first_heap, uint64_t first, uint64_t n, uint32_t modulus,
                   double *densities) {
    const ng_row before = *row;
    row->n = n;
    row->count = 0;
    for (uint32_t residue = 0; residue < modulus; residue++) {
        row->count += row->counts[residue];
        densities[residue] =
            ratio(row->counts[residue], ng_class_size(first_heap, n + 1, residue, modulus));
    }
    row->interval = n + 1 - first;
    row->interval_count = row->count - before.count;
    row->density = ratio(row->count, n + 1 - first_heap);
    row->interval_density = ratio(row->interval_count, row->interval);
    row->exponent =
        log1p(ratio(row->interval_count, before.count)) / log1p(ratio(row->interval, before.n));
}

static ng_status visit_rows(ng_table *table, const ng_rows *rows, uint64_t *counts,
                            double *densities, ng_row_visitor *visit, void *context,
                            ng_error *error) {
    const uint64_t first_heap = table->family->first_heap;
    ng_row row = {.counts = counts, .densities = densities};
    for (uint64_t first = first_heap; first <= rows->last; first = row.n + 1) {
        const uint64_t n = row_after(rows, row.n);
        if (table->keeps == NG_KEEPS_ALL) NG_TRY(ng_table_load(table, n, error));
        NG_TRY(ng_table_add_counts(table, first, n, rows->modulus, counts, error));
        NG_TRY(ng_table_digest_to(table, &table->outcome_digest, n, &row.digest, error));
        sum_up(&row, first_heap, first, n, rows->modulus, densities);
        if (!visit(context, &row)) break;
    }
    return NG_OK;
}

ng_status ng_table_rows(ng_table *table, const ng_rows *asked, ng_row_visitor *visit, void *context,
                        ng_error *error) {
    NG_REQUIRE(table && asked && visit, error);
    ng_rows rows = *asked;
    if (rows.last < table->family->first_heap)
        return NG_FAIL(error, NG_BAD_INPUT, "a density needs a limit of at least 1");
    if ((rows.step && rows.per_decade) || rows.per_decade > NG_MOST_PER_DECADE)
        return NG_FAIL(error, NG_BAD_INPUT, "give only one of a step and up to %d rows per decade",
                       NG_MOST_PER_DECADE);
    if (!rows.per_decade) rows.per_decade = 1;
    if (!rows.modulus) rows.modulus = 1;
    NG_TRY(ng_check_modulus(rows.modulus, error));
    NG_TRY(ng_table_begin_open_ended(table, 0, rows.last, error));
    NG_TRY(ng_table_cover(table, rows.last, rows.last, NG_NO_LIMIT, error));
    table->needs_outcome_digest = true;
    uint64_t *const counts = calloc(rows.modulus, sizeof *counts);
    double *const densities = calloc(rows.modulus, sizeof *densities);
    const ng_status status =
        counts && densities ? visit_rows(table, &rows, counts, densities, visit, context, error)
                            : NG_OUT_OF_MEMORY(error);
    free(counts);
    free(densities);
    return status;
}
