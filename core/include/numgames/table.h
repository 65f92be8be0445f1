/* The questions that Factor Subtractor, subtraction games and heap games share. Each game's own
 * header opens a table. A heap is *cold* if the player to move loses, and otherwise *hot*; Factor
 * Subtractor calls them losers and winners.
 *
 * A table computes as far as each question needs. With NG_NO_LIMIT for its limit, it sets its own,
 * and begins again with a larger one when it must. To save memory it may forget what it has passed,
 * so ask in rising order, or open it with `any_order` in its run. A question that comes too late is
 * NG_BAD_INPUT, and so is a range that runs backward or past the limit. Ranges are inclusive.
 *
 * After a stop or a failure the table is still valid. It goes on from where it was, and may have
 * forgotten the part that it passed. A time limit with no start is for each call.
 *
 * Threads: a table takes one call at a time, from any thread. Different tables may work at once.
 * Ownership: the caller closes a table. What a visitor gets lasts only for that call. */
#ifndef NUMGAMES_TABLE_H
#define NUMGAMES_TABLE_H

#include "numgames/run.h"

NG_BEGIN_API

#define NG_NO_LIMIT UINT64_MAX
#define NG_NO_DIGEST UINT64_MAX

enum {
    NG_LARGEST_NIM_VALUE = 65000,
    NG_LARGEST_MODULUS = 1000000,
    NG_MOST_PER_DECADE = 1000,
    NG_MOST_REASONS = 1000000,
};

typedef struct ng_table ng_table;

/* Saves any unsaved work, and frees the table whatever it returns. Takes NULL. */
ng_status ng_table_close(ng_table *table, ng_error *error);

/* The same after a question that returned `status`. It gives the first failure of the two. */
ng_status ng_table_close_after(ng_table *table, ng_status status, ng_error *error);

/* Sets counts[r] to the number of cold heaps that are r modulo `modulus`. Factor Subtractor counts
 * its winners instead. */
ng_status ng_table_count(ng_table *table, uint64_t first, uint64_t last, uint32_t modulus,
                         uint64_t *counts, ng_error *error);

/* Sets wins[i] to whether the player to move wins on heap first + i. */
ng_status ng_table_outcomes(ng_table *table, uint64_t first, uint64_t last, bool *wins,
                            ng_error *error);

/* The same for nim-values. A table without them gives 0 for a cold heap, and 1 for a hot one. */
ng_status ng_table_values(ng_table *table, uint64_t first, uint64_t last, uint16_t *values,
                          ng_error *error);

/* The digest of the outcomes of 0..last, or of their nim-values; docs/formats.md defines both. Past
 * heap 2^24, an answer from a period has NG_NO_DIGEST. A table that forgets can still give the
 * digest of what it was opened for, up to the last heap that it was asked about. */
ng_status ng_table_digest(ng_table *table, uint64_t last, uint64_t *digest, ng_error *error);
ng_status ng_table_nim_digest(ng_table *table, uint64_t last, uint64_t *digest, ng_error *error);

/* A row at `last`, and before it at each power of ten, unless one of the next two is set. */
typedef struct {
    uint64_t last;
    uint64_t step;       /* a row at each multiple of this */
    uint32_t per_decade; /* this many for each power of ten, on a log scale */
    uint32_t modulus;    /* 0 stands for 1 */
} ng_rows;

/* What ng_table_count counts, up to n. Subtraction games count from heap 0, and others from 1. */
typedef struct {
    uint64_t n, count;
    uint64_t interval, interval_count; /* the heaps since the row before, and their count */
    double density, interval_density;
    double exponent;         /* the slope of log count against log n in the interval; or NaN */
    const uint64_t *counts;  /* by residue */
    const double *densities; /* within each residue class; NaN for an empty one */
    uint64_t digest;
} ng_row;

/* Every visitor returns whether to go on. */
typedef bool ng_row_visitor(void *context, const ng_row *row);

ng_status ng_table_rows(ng_table *table, const ng_rows *rows, ng_row_visitor *visit, void *context,
                        ng_error *error);

typedef enum {
    NG_LIST_COUNTED, /* the heaps that ng_table_count counts */
    NG_LIST_OTHERS,
    NG_LIST_NIM_VALUES,
    NG_LIST_RECORDS, /* each heap with a new largest nim-value */
} ng_sequence;

/* A sequence begins at the heap from which rows count, or at heap 0 if `first` is 0. */
typedef struct {
    ng_sequence sequence;
    uint64_t first, last; /* heaps; `last` may be NG_NO_LIMIT if the table's limit is */
    uint64_t terms;       /* the most to visit, or 0 for all */
    /* These filter the first two sequences: by a class, if the modulus is not 0, and to squares. */
    uint32_t residue, modulus;
    bool squares;
} ng_listing;

/* Gets the next terms, and how many terms of the sequence come before them. */
typedef bool ng_term_visitor(void *context, uint64_t before, const uint64_t *terms, size_t count);

/* With no limit, fewer terms than were asked for mean that the sequence has no more. */
ng_status ng_table_list(ng_table *table, const ng_listing *listing, ng_term_visitor *visit,
                        void *context, ng_error *error);

typedef struct {
    size_t heap; /* which of the position's, from 0 */
    /* What is left of it. If there are several, they rise, and the opponent chooses one. */
    const uint64_t *left;
    size_t left_count;
    /* The opponent's winning reply: a move in the new position, or a choice of one of `left`. */
    bool has_reply;
    size_t reply_heap;
    uint64_t reply_from, reply_left;
} ng_move;

/* The moves go heap by heap, from the smallest amount taken. They last until the next call. */
typedef struct {
    bool wins; /* for the player to move */
    const ng_move *moves;
    size_t move_count;
} ng_position;

/* The winning moves on these heaps together. Several need nim-values and `any_order`. */
ng_status ng_table_moves(ng_table *table, const uint64_t *heaps, size_t count,
                         ng_position *position, ng_error *error);

/* The same, but a position that loses has every move, each with its reply. A subtraction game needs
 * `any_order` for that. */
ng_status ng_table_reasons(ng_table *table, const uint64_t *heaps, size_t count,
                           ng_position *position, ng_error *error);

NG_END_API

#endif
