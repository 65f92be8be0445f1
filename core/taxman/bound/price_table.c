#include "core/taxman/bound/price_table.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>

enum { LANES = NG_TAXMAN_TABLE_LANES };

static size_t padded(size_t count) { return (count + LANES - 1) / LANES * LANES; }
static size_t most_elements(uint32_t n) { return (size_t)n + n / 2 + 1; }

static size_t square_bytes(uint32_t n) {
    const size_t side = ng_min(padded(most_elements(n) + 1), NG_TAXMAN_TABLE_PLACES);
    return side * side;
}

size_t ng_taxman_price_table_bytes(uint32_t n) {
    return sizeof(ng_taxman_price_table) + square_bytes(n) * (2 + sizeof(ng_taxman_arc) / 2) +
           padded(most_elements(n) * sizeof(uint16_t));
}

ng_taxman_price_table *ng_taxman_price_table_new(uint32_t n) {
    ng_taxman_price_table *const table = aligned_alloc(LANES, ng_taxman_price_table_bytes(n));
    if (!table) return NULL;
    const size_t square = square_bytes(n);
    table->paths = (uint8_t *)(table + 1);
    table->joint = table->paths + square;
    table->arcs = (void *)(table->joint + square);
    table->places = (void *)(table->arcs + square / 2);
    return table;
}

static inline uint8_t larger(uint8_t a, uint8_t b) { return a > b ? a : b; }
static inline uint8_t smaller(uint8_t a, uint8_t b) { return a < b ? a : b; }
static inline uint8_t after(uint8_t slack, uint8_t loss) { return larger(slack, loss) - loss; }

/* The slack of two losses together. */
static inline uint8_t both(uint8_t one, uint8_t other, uint8_t budget) {
    return after(one, budget - other);
}

static inline uint8_t *row_of(const ng_taxman_price_table *table, size_t place) {
    return table->paths + (place - table->first_inner) * table->width;
}

/* A path leaves a pick on side 0, and comes to one on side 1. */
static inline uint64_t having_arcs(const ng_taxman_relaxation *r, uint32_t word, bool inward) {
    return r->live[word] & ((r->picked[word] & r->on_side[inward][word]) |
                            (~r->picked[word] & r->on_side[!inward][word]));
}

NG_INLINE void give_places(ng_taxman_price_table *table, const ng_taxman_relaxation *r,
                           bool has_arcs_in, bool has_arcs_out, bool picked) {
    uint32_t place = table->count;
    for (uint32_t word = 0; word < r->words; word++) {
        const uint64_t in = having_arcs(r, word, true);
        const uint64_t out = having_arcs(r, word, false);
        for (uint64_t bits = (has_arcs_in ? in : ~in) & (has_arcs_out ? out : ~out) &
                             r->live[word] & (picked ? r->picked[word] : ~r->picked[word]);
             bits; place++) {
            const uint32_t element = ng_take_lowest(&bits, word);
            table->elements[place] = (uint16_t)element;
            table->places[element] = (uint16_t)place;
        }
    }
    table->count = place;
}

NG_INLINE void lay_out(ng_taxman_price_table *table, const ng_taxman_relaxation *r,
                       int32_t budget) {
    table->unit_log = budget <= UINT8_MAX ? 0 : budget <= 2 * UINT8_MAX ? 1 : 2;
    table->budget = (uint8_t)(((budget - 1) >> table->unit_log) + 1);
    table->count = 1;
    give_places(table, r, false, true, true);
    table->first_unpicked_start = table->count;
    give_places(table, r, false, true, false);
    table->first_inner = table->count;
    give_places(table, r, true, true, true);
    table->first_unpicked = table->count;
    give_places(table, r, true, true, false);
    table->first_end = table->count;
    give_places(table, r, true, false, true);
    give_places(table, r, true, false, false);
    table->width = (uint32_t)padded(table->first_end);
    table->padded = (uint32_t)padded(table->count);
    memset(table->paths, 0, (size_t)(table->count - table->first_inner) * table->width);
    memset(table->has_joint, 0, table->count);
}

/* Part of a place's row of the graph. */
typedef struct {
    uint64_t bits;
    int32_t weight;
    uint16_t from;
} row_word;

/* Appends the arcs within the budget from these places, which are all picked or all not, and
 * returns the new count. Words give up one bit each in turn, so that no loop is short. */
NG_INLINE size_t list_arcs(const ng_taxman_price_table *table, const ng_taxman_relaxation *r,
                           uint32_t first, uint32_t end, uint32_t side, size_t count) {
    row_word words[NG_TAXMAN_TABLE_PLACES];
    const int32_t *const weights = r->weights[side];
    const uint16_t *const places = table->places;
    const uint32_t unit_log = table->unit_log;
    const uint32_t budget = table->budget;
    ng_taxman_arc *const arcs = table->arcs;
    for (uint32_t word = 0; word < r->words; word++) {
        /* No set of picks needs one spare exchanged for another. */
        const uint64_t useful[2] = {r->live[word] & r->is_number[word], r->live[word]};
        size_t left = 0;
        for (uint32_t place = first; place < end; place++) {
            const uint32_t from = table->elements[place];
            const uint64_t bits = ng_taxman_row(r, side, from)[word] & useful[r->numbers[from] > 0];
            words[left] = (row_word){bits, weights[from], (uint16_t)place};
            left += bits != 0;
        }
        while (left) {
            const size_t listed = left;
            left = 0;
            for (size_t i = 0; i < listed; i++) {
                row_word part = words[i];
                const uint32_t to = ng_take_lowest(&part.bits, word);
                const uint32_t cost = (uint32_t)abs(part.weight - weights[to]) >> unit_log;
                arcs[count] = (ng_taxman_arc){part.from, places[to], (uint16_t)cost};
                count += cost < budget;
                words[left] = part;
                left += part.bits != 0;
            }
        }
    }
    return count;
}

/* Enters the paths of one step. */
NG_INLINE void enter_arcs(ng_taxman_price_table *table, const ng_taxman_relaxation *r) {
    const size_t from_picked_starts = list_arcs(table, r, 1, table->first_unpicked_start, 0, 0);
    table->arcs_from_picks =
        list_arcs(table, r, table->first_unpicked_start, table->first_inner, 1, from_picked_starts);
    table->arcs_from_unpicked =
        list_arcs(table, r, table->first_inner, table->first_unpicked, 0, table->arcs_from_picks);
    table->arc_count =
        list_arcs(table, r, table->first_unpicked, table->first_end, 1, table->arcs_from_unpicked);
    const ng_taxman_arc *const arcs = table->arcs;
    const size_t width = table->width;
    const size_t first_inner = table->first_inner;
    const uint8_t budget = table->budget;
    uint8_t *const paths = table->paths;
    for (size_t i = 0, end = table->arc_count; i < end; i++)
        paths[(arcs[i].to - first_inner) * width + arcs[i].from] = (uint8_t)(budget - arcs[i].cost);
    for (size_t i = 0, end = table->arcs_from_picks; i < end; i++) {
        uint8_t *const nearest = &paths[(arcs[i].to - first_inner) * width];
        *nearest = larger(*nearest, (uint8_t)(budget - arcs[i].cost));
    }
}

NG_INLINE void extend_paths(uint8_t *restrict to, const uint8_t *restrict from, uint8_t cost,
                            size_t width) {
#pragma GCC unroll 6
    for (size_t first = 0; first < width; first += LANES)
#pragma omp simd
        for (size_t i = first; i < first + LANES; i++) to[i] = larger(to[i], after(from[i], cost));
}

/* memcpy stores in smaller pieces than the next loads, which then have to wait. */
NG_INLINE void copy_paths(uint8_t *restrict to, const uint8_t *restrict from, size_t width) {
#pragma GCC unroll 6
    for (size_t first = 0; first < width; first += LANES)
#pragma omp simd
        for (size_t i = first; i < first + LANES; i++) to[i] = from[i];
}

NG_INLINE void follow_arcs(const ng_taxman_price_table *table, size_t first, size_t end,
                           size_t lanes, size_t width) {
    const ng_taxman_arc *const arcs = table->arcs;
    const size_t first_inner = table->first_inner;
    uint8_t *const paths = table->paths;
    for (size_t i = first; i < end; i++)
        extend_paths(paths + (arcs[i].to - first_inner) * width,
                     paths + (arcs[i].from - first_inner) * width, (uint8_t)arcs[i].cost, lanes);
}

/* Lists the indexes from `first` to `end` whose slacks, `stride` bytes apart, are not 0. */
NG_INLINE size_t list_within_budget(const uint8_t *slacks, size_t stride, size_t first, size_t end,
                                    uint16_t *indexes) {
    size_t count = 0;
#pragma GCC unroll 4
    for (size_t i = first; i < end; i++) {
        indexes[count] = (uint16_t)i;
        count += slacks[i * stride] != 0;
    }
    return count;
}

/* Gaussian elimination, with the least loss for a sum. After the forward half, a pick's row has the
 * paths that pass only earlier picks. The backward half adds those that last pass a later one. */
NG_INLINE void join_picks(const ng_taxman_price_table *table, size_t width) {
    const size_t picks = table->first_unpicked - table->first_inner;
    const uint8_t budget = table->budget;
    uint8_t *const paths = table->paths;
    const uint8_t *const between = paths + table->first_inner;
    uint16_t later[NG_TAXMAN_TABLE_PLACES];
    _Alignas(LANES) ng_taxman_slacks row;
    for (size_t pick = 0; pick < picks; pick++) {
        const size_t count = list_within_budget(between + pick, width, pick + 1, picks, later);
        copy_paths(row, paths + pick * width, width);
        for (size_t i = 0; i < count; i++)
            extend_paths(paths + later[i] * width, row, budget - between[later[i] * width + pick],
                         width);
    }
    for (size_t pick = picks; pick-- > 0;) {
        const size_t count = list_within_budget(between + pick * width, 1, pick + 1, picks, later);
        copy_paths(row, paths + pick * width, width);
        for (size_t i = 0; i < count; i++)
            extend_paths(row, paths + later[i] * width, budget - between[pick * width + later[i]],
                         width);
        copy_paths(paths + pick * width, row, width);
    }
}

/* Puts the arcs from unpicked places to ends after the others, and returns where they begin. */
NG_INLINE size_t put_ends_last(const ng_taxman_price_table *table) {
    ng_taxman_arc *const arcs = table->arcs;
    const size_t first_end = table->first_end;
    size_t others = table->arcs_from_unpicked;
    for (size_t i = others, end = table->arc_count; i < end; i++) {
        const ng_taxman_arc arc = arcs[i];
        arcs[i] = arcs[others];
        arcs[others] = arc;
        others += arc.to < first_end;
    }
    return others;
}

/* Picks and the others take turns on a path, so only the paths between picks need a closure. At
 * first, the paths to the others come straight from picks, which have the early places. */
NG_INLINE void close_paths(ng_taxman_price_table *table, size_t arcs_to_ends, size_t width) {
    follow_arcs(table, table->arcs_from_unpicked, arcs_to_ends, padded(table->first_unpicked),
                width);
    join_picks(table, width);
    follow_arcs(table, table->arcs_from_picks, table->arcs_from_unpicked, width, width);
    follow_arcs(table, arcs_to_ends, table->arc_count, width, width);
}

/* An element changes on a path from a start to an end, or on a cycle. */
NG_INLINE void price_each(ng_taxman_price_table *table) {
    const uint8_t budget = table->budget;
    memset(table->to_end, 0, table->padded);
    memset(table->from_start, 0, table->padded);
    for (size_t end = table->first_end; end < table->count; end++)
        extend_paths(table->to_end, row_of(table, end), 0, table->width);
    memset(table->to_end + table->first_end, budget, table->count - table->first_end);
    memset(table->from_start + 1, budget, table->first_inner - 1);
    for (size_t place = table->first_inner; place < table->count; place++)
        table->from_start[place] = row_of(table, place)[0];
    const size_t lanes = table->padded;
#pragma omp simd
    for (size_t i = 0; i < lanes; i++)
        table->alone[i] = both(table->from_start[i], table->to_end[i], budget);
    for (size_t place = table->first_inner; place < table->first_end; place++)
        table->alone[place] = larger(table->alone[place], row_of(table, place)[place]);
    memcpy(table->raised, table->alone, lanes);
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
void ng_taxman_fill_table(ng_taxman_price_table *table, const ng_taxman_relaxation *relaxation,
                          int32_t budget) {
    lay_out(table, relaxation, budget);
    enter_arcs(table, relaxation);
    const size_t arcs_to_ends = put_ends_last(table);
    switch (table->width / LANES) {
    case 1: close_paths(table, arcs_to_ends, LANES); break;
    case 2: close_paths(table, arcs_to_ends, 2 * (size_t)LANES); break;
    case 3: close_paths(table, arcs_to_ends, 3 * (size_t)LANES); break;
    case 4: close_paths(table, arcs_to_ends, 4 * (size_t)LANES); break;
    case 5: close_paths(table, arcs_to_ends, 5 * (size_t)LANES); break;
    case 6: close_paths(table, arcs_to_ends, 6 * (size_t)LANES); break;
    default: close_paths(table, arcs_to_ends, table->width);
    }
    price_each(table);
}

NG_INLINE const uint8_t *joint_slacks(ng_taxman_price_table *table, size_t place) {
    const size_t lanes = table->padded;
    uint8_t *const joint = table->joint + place * lanes;
    if (table->has_joint[place]) return joint;
    table->has_joint[place] = true;
    _Alignas(LANES) ng_taxman_slacks there;
    _Alignas(LANES) ng_taxman_slacks back;
    memset(there, 0, lanes);
    memset(back, 0, lanes);
    if (place >= table->first_inner) memcpy(back, row_of(table, place), table->width);
    const size_t width = table->width;
    const size_t count = place < table->first_end ? table->count : 0;
    const uint8_t *column = table->paths + place;
    for (size_t other = table->first_inner; other < count; other++, column += width)
        there[other] = *column;
    const uint8_t budget = table->budget;
    const uint8_t alone = table->alone[place];
    const uint8_t from_start = table->from_start[place];
    const uint8_t to_end = table->to_end[place];
#pragma omp simd
    for (size_t i = 0; i < lanes; i++) {
        const uint8_t apart = both(table->alone[i], alone, budget);
        const uint8_t cycle = both(there[i], back[i], budget);
        const uint8_t first = both(both(there[i], from_start, budget), table->to_end[i], budget);
        const uint8_t second = both(both(back[i], to_end, budget), table->from_start[i], budget);
        joint[i] = larger(larger(apart, cycle), larger(first, second));
    }
    joint[place] = alone;
    return joint;
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
const uint8_t *ng_taxman_joint_slacks(ng_taxman_price_table *table, uint32_t place) {
    return joint_slacks(table, place);
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
void ng_taxman_raise_prices(ng_taxman_price_table *table, const uint16_t *places, uint32_t count) {
    const size_t lanes = table->padded;
    _Alignas(LANES) ng_taxman_slacks most;
    memset(most, 0, lanes);
    for (uint32_t member = 0; member < count; member++) {
        const uint8_t own = table->raised[places[member]];
        if (!own) continue;
        const uint8_t *const joint = joint_slacks(table, places[member]);
#pragma omp simd
        for (size_t i = 0; i < lanes; i++) most[i] = larger(most[i], smaller(joint[i], own));
    }
#pragma omp simd
    for (size_t i = 0; i < lanes; i++) table->raised[i] = smaller(table->raised[i], most[i]);
}
