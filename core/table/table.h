/* One table for three families of games. A family supplies an *engine*, which decides heaps in
 * rising order and hands them over in stretches, and a function for a heap's moves.
 * Every question is written once, over those. */
#ifndef NG_TABLE_TABLE_H
#define NG_TABLE_TABLE_H

#include "core/runtime/runner.h"
#include "core/table/digest.h"
#include "numgames/table.h"

/* Gets what a move leaves, as in ng_move, and returns whether to go on. */
typedef bool ng_move_visitor(void *context, const uint64_t *left, size_t count);

/* Of the heaps below some multiple of NG_CHUNK. */
typedef struct {
    uint64_t counts[6]; /* by residue */
    uint64_t digest;
} ng_totals;

typedef struct {
    uint64_t first_heap, largest_heap; /* that rows count; and that any of its tables has */
    bool counts_hot;
    ng_digest_kind digest_of_outcomes;
    size_t state_bytes;

    /* Sets up table->state, which is all zero, for the table's game and limit. It gives the runner
     * its engine, and says what the table keeps. It is stopped even if this fails. */
    ng_status (*start)(ng_table *table, ng_error *error);
    void (*stop)(void *state);
    /* Computes as far as heap n, and gives a stretch that has it. That lasts until the next call.
     */
    ng_status (*read)(void *state, uint64_t n, ng_stretch *stretch, ng_error *error);
    /* NULL unless the engine keeps totals, which spare reading the heaps. */
    ng_status (*totals_below)(void *state, uint64_t end, ng_totals *totals, ng_error *error);

    /* Visits the moves from a heap that has been read, from the smallest amount taken. */
    ng_status (*visit_moves)(void *state, uint64_t n, ng_move_visitor *visit, void *context,
                             ng_error *error);
    /* Keeps the heaps of a rising list that a move from n can leave; for table->has_many_moves. */
    ng_status (*keep_reachable)(void *state, uint64_t n, uint64_t *heaps, size_t *count,
                                ng_error *error);
} ng_family;

typedef enum {
    NG_KEEPS_SOME, /* and its `read` refuses what is gone */
    NG_KEEPS_ALL,
    NG_KEEPS_LAST, /* stretch, and must be read at the end of that */
} ng_retention;

struct ng_table {
    const ng_family *family;
    void *game; /* the family's own description, which the table frees */
    ng_run asked;
    bool grows, has_nim_values;

    /* The engine, which starts anew whenever the limit grows. */
    void *state; /* NULL unless it has started */
    uint64_t limit;
    ng_runner runner;
    /* What its family says of it. */
    ng_retention keeps;
    bool has_many_moves;        /* so that a search of the table beats a list of them */
    bool is_broken;             /* by a failure, so that it must start anew */
    uint64_t preperiod, period; /* the period is 0 if there is none */
    uint64_t last_periodic;     /* the heap to which it holds, which may be past the limit */

    /* What questions have left for the next ones. */
    ng_stretch stretch;
    bool has_read;             /* in this question */
    bool needs_outcome_digest; /* in this question, even if the table has nim-values */
    ng_running_digest outcome_digest, nim_digest;
    ng_list subtotals;
    ng_bytes moves; /* of the last position */
    ng_list heaps_left;
};

/* Takes over `game`, even if this fails. */
ng_status ng_table_open(ng_table **table, const ng_family *family, void *game, bool has_nim_values,
                        uint64_t limit, const ng_run *run, ng_error *error);

ng_status ng_check_range(uint64_t first, uint64_t last, ng_error *error);

/* Every question begins here, and may then read its range. */
ng_status ng_table_begin(ng_table *table, uint64_t first, uint64_t last, ng_error *error);

/* The same in two steps, for a question that finds its end as it goes. The second lets it read heap
 * n. If the limit must grow, that becomes at least `wish`, but no more than `most`. */
ng_status ng_table_begin_open_ended(ng_table *table, uint64_t first, uint64_t last,
                                    ng_error *error);
ng_status ng_table_cover(ng_table *table, uint64_t n, uint64_t wish, uint64_t most,
                         ng_error *error);

/* Gives the next part of first..last, which begins at `first`. A question loops over a range so:
 *
 *     for (ng_stretch part = {.end = first}; part.end <= last;)
 *         NG_TRY(ng_table_read(table, part.end, last, &part, error));
 */
ng_status ng_table_read(ng_table *table, uint64_t first, uint64_t last, ng_stretch *part,
                        ng_error *error);

/* Makes table->stretch one that has heap n. */
ng_status ng_table_load(ng_table *table, uint64_t n, ng_error *error);

/* A heap's nim-value; or in a table of outcomes, whether it is hot. */
static inline ng_status ng_table_value(ng_table *table, uint64_t n, uint32_t *value,
                                       ng_error *error) {
    if (n < table->stretch.first || n >= table->stretch.end) NG_TRY(ng_table_load(table, n, error));
    *value = ng_stretch_value(&table->stretch, n);
    if (!table->has_nim_values) *value = *value > 0;
    return NG_OK;
}

/* For work on the engine that does not go through `read`, and so may move the last stretch. */
static inline void *ng_table_engine(ng_table *table) {
    table->stretch = (ng_stretch){0};
    return table->state;
}

static inline ng_status ng_table_forgotten(ng_error *error) {
    return NG_FAIL(error, NG_BAD_INPUT,
                   "that part of the table has been forgotten; ask in rising order, or open it "
                   "with any_order");
}

static inline ng_status ng_table_require_nim_values(const ng_table *table, ng_error *error) {
    if (table->has_nim_values) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "that needs a table with nim-values");
}

#endif
