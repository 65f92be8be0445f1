/* What it costs to change two elements at once, their *joint price*. Any other set of picks differs
 * from the relaxation's by disjoint paths and cycles of the exchange graph. Two elements lie on one
 * of them or on two, so the distances between all pairs bound the loss.
 *
 * A loss is held as its *slack*: what it leaves of the budget, in one byte, so that a vector
 * instruction extends dozens of paths at once. A slack of 0 proves the loss at least the budget. */
#ifndef NG_TAXMAN_BOUND_PRICE_TABLE_H
#define NG_TAXMAN_BOUND_PRICE_TABLE_H

#include "core/taxman/bound/relaxation.h"

enum {
    NG_TAXMAN_TABLE_PLACES = 768,     /* one more than the live elements that it can hold */
    NG_TAXMAN_TABLE_BUDGET = 4 * 255, /* the largest */
    NG_TAXMAN_TABLE_LANES = 64,       /* rows are padded to a multiple of this */
};

typedef uint8_t ng_taxman_slacks[NG_TAXMAN_TABLE_PLACES];

typedef struct {
    uint16_t from, to, cost;
} ng_taxman_arc;

/* Each live element has a place. The starts of paths come first, from place 1 on, then the inner
 * elements, then the ends. Place 0 stands for the nearest start. */
typedef struct {
    _Alignas(NG_TAXMAN_TABLE_LANES) ng_taxman_slacks from_start, to_end;
    ng_taxman_slacks alone;  /* of changing just that place */
    ng_taxman_slacks raised; /* the same, given the conflicts that have been applied */
    uint16_t elements[NG_TAXMAN_TABLE_PLACES];
    uint32_t first_unpicked_start, first_inner, first_unpicked, first_end, count;
    uint32_t width;    /* of a row of `paths` */
    uint32_t padded;   /* `count`, rounded up to whole lanes */
    uint32_t unit_log; /* losses are rounded down to a multiple of 2 to this power */
    uint8_t budget;    /* in those units */

    uint16_t *places; /* by element */
    uint8_t *paths;   /* for each inner place and end, the slack of the way to it from each place */
    uint8_t *joint;
    bool has_joint[NG_TAXMAN_TABLE_PLACES];
    /* Those from starts come first. Each joins a pick and another, so half the pairs is room. */
    ng_taxman_arc *arcs;
    size_t arcs_from_picks, arcs_from_unpicked, arc_count;
} ng_taxman_price_table;

/* For the relaxations of board n. The caller frees it. Gives NULL if memory runs out. */
ng_taxman_price_table *ng_taxman_price_table_new(uint32_t n);
size_t ng_taxman_price_table_bytes(uint32_t n);

static inline bool ng_taxman_fits_table(uint32_t live_elements, int32_t budget) {
    return live_elements < NG_TAXMAN_TABLE_PLACES && budget <= NG_TAXMAN_TABLE_BUDGET;
}

void ng_taxman_fill_table(ng_taxman_price_table *table, const ng_taxman_relaxation *relaxation,
                          int32_t budget);

/* The slack of changing both this place and each other. */
const uint8_t *ng_taxman_joint_slacks(ng_taxman_price_table *table, uint32_t place);

/* Given that one of these places must change, lowers the `raised` slack of all. */
void ng_taxman_raise_prices(ng_taxman_price_table *table, const uint16_t *places, uint32_t count);

/* A branch keeps the conflicts that raised its price, and has still to resolve them. So its size
 * follows the mean of the plain price and the raised one. */
static inline int32_t ng_taxman_likely_price(const ng_taxman_price_table *table, uint32_t place) {
    return ((2 * table->budget - table->alone[place] - table->raised[place]) << table->unit_log) /
           2;
}

#endif
