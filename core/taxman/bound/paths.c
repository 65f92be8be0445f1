/* Shortest paths in the exchange graph. An element on both sides that changes on one must change on
 * the other, so a path goes on from side to side. It ends at an element that is on one side only,
 * or where it began. Going forward, a pick is replaced on side 0; going backward, on side 1. */
#include "core/taxman/bound/paths.h"

#include "base/compiler.h"

#include <stdlib.h>

enum { FORWARD, BACKWARD };
enum { FEW_WORDS = 4 /* up to which skipping an empty word costs more than it saves */ };

/* A label is a distance, a count of steps, and an element. Of equally cheap paths, the one with the
 * fewest steps is the one whose exchanges can all be made together. */
enum { STEP = 1 << 18, DISTANCE_SHIFT = 34 };
/* On a tie a cycle wins, since two paths that cross hold a cycle as cheap. */
static const uint64_t penalty_for_a_path = (uint64_t)STEP << 15;

static inline int32_t distance_of(uint64_t label) { return (int32_t)(label >> DISTANCE_SHIFT); }
static inline uint32_t element_of(uint64_t label) { return label % STEP; }

/* The label of a path that goes one step further, to `to`. */
static inline uint64_t extended(uint64_t label, uint32_t to, int32_t cost) {
    const uint64_t without_element = label - element_of(label);
    return without_element + ((uint64_t)cost << DISTANCE_SHIFT) + STEP + to;
}

static inline uint32_t next_side(const ng_taxman_relaxation *r, uint32_t element,
                                 uint32_t direction) {
    return direction ^ !ng_bit(r->picked, element);
}

/* Drops outdated labels, so that the heap never outgrows its room. */
static void rebuild_heap(ng_taxman_workspace *work) {
    const size_t count = work->heap.count;
    work->heap.count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t label = work->heap.keys[i];
        if (label == work->labels[element_of(label)]) ng_heap_push(&work->heap, label);
    }
}

typedef struct {
    uint32_t start, direction;
    bool cycles_only;
    uint64_t end;  /* the label of the best end so far, or the budget */
    uint32_t last; /* the element before that end */
} path_search;

/* The way back to the start is at least the difference of the two distances from the ends. */
static inline uint64_t least_way_back(const ng_taxman_workspace *work, const path_search *search,
                                      uint32_t from) {
    const int32_t *const along = work->distances[search->direction];
    const int32_t *const against = work->distances[!search->direction];
    const int32_t one = along[search->start] - along[from];
    const int32_t other = against[from] - against[search->start];
    const int32_t more = one > other ? one : other;
    return more > 0 ? (uint64_t)more << DISTANCE_SHIFT : 0;
}

NG_INLINE void step_from(const ng_taxman_relaxation *r, ng_taxman_workspace *work,
                         path_search *search, uint64_t label) {
    const uint32_t from = element_of(label);
    const uint32_t side = next_side(r, from, search->direction);
    const uint64_t *const row = ng_taxman_row(r, side, from);
    const uint64_t *const goes_on = r->on_side[!side];
    const int32_t *const weights = r->weights[side];
    const int32_t weight = weights[from];
    for (uint32_t word = 0; word < r->words; word++)
        for (uint64_t bits = row[word] & (search->cycles_only ? work->on_cycles : r->live)[word];
             bits;) {
            const uint32_t to = ng_take_lowest(&bits, word);
            uint64_t next = extended(label, to, abs(weight - weights[to]));
            if (next + (search->cycles_only ? least_way_back(work, search, to) : 0) >= search->end)
                continue;
            if (to == search->start || !ng_bit(goes_on, to)) {
                if (to != search->start) next += penalty_for_a_path;
                if (next >= search->end) continue;
                search->end = next;
                search->last = from;
            } else if (next < work->labels[to]) {
                if (work->labels[to] == NG_TAXMAN_UNREACHED)
                    work->reached[work->reached_count++] = to;
                work->labels[to] = next;
                work->before[to] = from;
                ng_heap_push(&work->heap, next);
            }
        }
}

/* Dijkstra's method. Returns the loss, or `budget` if no path is cheaper. */
NG_INLINE int32_t find_path(const ng_taxman_relaxation *r, ng_taxman_workspace *work,
                            path_search *search, int32_t budget) {
    search->end = (uint64_t)budget << DISTANCE_SHIFT;
    work->heap.count = work->reached_count = 0;
    step_from(r, work, search, search->start);
    while (work->heap.count && work->heap.keys[0] < search->end) {
        const uint64_t label = ng_heap_pop(&work->heap);
        if (work->heap.count > 2 * (size_t)r->size) rebuild_heap(work);
        if (label == work->labels[element_of(label)]) step_from(r, work, search, label);
    }
    return distance_of(search->end);
}

/* Moves weight between the sides so that the path costs nothing, and clears the labels. */
static void absorb_loss(ng_taxman_relaxation *r, ng_taxman_workspace *work,
                        const path_search *search, int32_t loss) {
    r->weights[next_side(r, search->start, search->direction)][search->start] +=
        ng_bit(r->picked, search->start) ? -loss : loss;
    for (uint32_t i = 0; i < work->reached_count; i++) {
        const uint32_t element = work->reached[i];
        const int32_t shift = loss - distance_of(work->labels[element]);
        work->labels[element] = NG_TAXMAN_UNREACHED;
        if (shift <= 0) continue;
        r->weights[search->direction][element] -= shift;
        r->weights[!search->direction][element] += shift;
    }
}

static void list_exchanges(const ng_taxman_relaxation *r, const ng_taxman_workspace *work,
                           const path_search *search, ng_taxman_exchange *made, uint32_t *count) {
    for (uint32_t to = element_of(search->end), from = search->last;;
         to = from, from = work->before[to]) {
        const bool picked = ng_bit(r->picked, from);
        const uint32_t side = next_side(r, from, search->direction);
        assert(r->weights[side][from] == r->weights[side][to]); /* the loss has been absorbed */
        made[(*count)++] = (ng_taxman_exchange){side, picked ? from : to, picked ? to : from};
        if (from == search->start) return;
    }
}

NG_CLONED_FOR(NG_X86_V3)
int32_t ng_taxman_flip(ng_taxman_relaxation *r, uint32_t element, int32_t budget,
                       ng_taxman_workspace *work, ng_taxman_exchange *made, uint32_t *count) {
    int32_t total = 0;
    *count = 0;
    for (uint32_t direction = FORWARD; direction <= BACKWARD; direction++) {
        if (!ng_bit(r->on_side[next_side(r, element, direction)], element)) continue;
        path_search search = {.start = element, .direction = direction};
        const int32_t loss = find_path(r, work, &search, budget - total);
        absorb_loss(r, work, &search, loss);
        assert(0 <= loss && loss <= budget - total);
        total += loss;
        const bool cycle = element_of(search.end) == element;
        if (total == budget || cycle) *count = 0;
        if (total == budget) return budget;
        list_exchanges(r, work, &search, made, count);
        if (cycle) break;
    }
    for (uint32_t i = 0; i < *count; i++) ng_taxman_pivot(r, made[i], work);
    return total;
}

/* A step from a pick costs the pick's weight less the other's, and a step to one the reverse. So
 * with weights signed by whether they are picked, a distance is a key plus the element's own
 * weight, and one step offers the same key to a whole row. */
static inline int32_t signed_weight(const ng_taxman_relaxation *r, uint32_t side,
                                    uint32_t element) {
    return (2 * ng_bit(r->picked, element) - 1) * r->weights[side][element];
}

NG_INLINE void lower_keys(int32_t *restrict keys, uint32_t chosen, int32_t key) {
#define BITS(i) 1U << (i), 2U << (i), 4U << (i), 8U << (i)
    static const uint32_t bits[32] = {BITS(0),  BITS(4),  BITS(8),  BITS(12),
                                      BITS(16), BITS(20), BITS(24), BITS(28)};
#undef BITS
#pragma omp simd
    for (uint32_t i = 0; i < 32; i++) {
        const int32_t offered = chosen & bits[i] ? key : INT32_MAX;
        keys[i] = offered < keys[i] ? offered : keys[i];
    }
}

NG_INLINE void offer_to_row(const ng_taxman_relaxation *r, int32_t *restrict keys, uint32_t from,
                            uint32_t direction, int32_t distance) {
    const uint32_t side = next_side(r, from, direction);
    const uint32_t words = r->words;
    const int32_t key = distance + signed_weight(r, side, from);
    /* No set of picks needs one spare exchanged for another. */
    const uint64_t *const row = ng_taxman_row(r, side, from);
    const uint64_t *const useful = r->numbers[from] ? r->live : r->is_number;
    for (size_t word = 0; word < words; word++) {
        const uint64_t chosen = row[word] & useful[word];
        if (words > FEW_WORDS && !chosen) continue;
        lower_keys(keys + 64 * word, (uint32_t)chosen, key);
        lower_keys(keys + 64 * word + 32, (uint32_t)(chosen >> 32), key);
    }
}

/* Brings the distances of some elements up to date, and returns those that came nearer. */
NG_INLINE uint64_t read_keys(const ng_taxman_relaxation *r, const int32_t *keys,
                             int32_t *restrict distances, uint32_t direction, uint32_t word,
                             uint64_t elements) {
    uint64_t nearer = 0;
    while (elements) {
        const uint32_t e = ng_take_lowest(&elements, word);
        const int32_t change =
            keys[e] + signed_weight(r, !next_side(r, e, direction), e) - distances[e];
        const uint32_t is_nearer = (uint32_t)change >> 31;
        nearer |= (uint64_t)is_nearer << e % 64;
        distances[e] += change & -(int32_t)is_nearer;
    }
    return nearer;
}

/* The distance to each element from the nearest end of a path, by Bellman and Ford's method: most
 * paths have few steps, so a heap would cost more than it saves. */
NG_INLINE void measure_from_ends(const ng_taxman_relaxation *r, ng_taxman_workspace *work,
                                 uint32_t direction, int32_t budget) {
    const uint32_t words = r->words;
    int32_t *const keys = work->keys;
    int32_t *const distances = work->distances[direction];
    for (uint32_t e = 0; e < 64 * words; e++) {
        distances[e] = budget;
        keys[e] = NG_TAXMAN_INFINITY;
    }
    for (uint32_t word = 0; word < words; word++) {
        const uint64_t starts = (r->picked[word] & ~r->on_side[!direction][word]) |
                                (~r->picked[word] & ~r->on_side[direction][word]);
        for (uint64_t bits = starts & r->live[word]; bits;) {
            const uint32_t from = ng_take_lowest(&bits, word);
            distances[from] = 0;
            offer_to_row(r, keys, from, direction, 0);
        }
    }
    for (uint32_t word = 0, quiet = 0; quiet < words; word = word + 1 == words ? 0 : word + 1) {
        uint64_t nearer = read_keys(r, keys, distances, direction, word,
                                    r->live[word] & r->on_side[0][word] & r->on_side[1][word]);
        quiet = nearer ? 0 : quiet + 1;
        while (nearer) {
            const uint32_t from = ng_take_lowest(&nearer, word);
            offer_to_row(r, keys, from, direction, distances[from]);
        }
    }
    for (uint32_t word = 0; word < words; word++)
        read_keys(r, keys, distances, direction, word,
                  r->live[word] & (r->on_side[0][word] ^ r->on_side[1][word]));
}

/* A cycle may avoid the ends, and so be cheaper than any path. */
NG_INLINE void price_by_cycle(const ng_taxman_relaxation *r, ng_taxman_workspace *work,
                              uint32_t start, int32_t budget) {
    /* The way on which the ends are farther has fewer cheap steps. */
    path_search search = {.start = start,
                          .direction =
                              work->distances[FORWARD][start] > work->distances[BACKWARD][start],
                          .cycles_only = true};
    const int32_t price = find_path(r, work, &search, budget);
    work->prices[start] = price;
    for (uint32_t i = 0; i < work->reached_count; i++)
        work->labels[work->reached[i]] = NG_TAXMAN_UNREACHED;
    if (price == budget) ng_clear_bit(work->on_cycles, start);
    for (uint32_t e = search.last; price < budget && e != start; e = work->before[e])
        if (price < work->prices[e]) work->prices[e] = price;
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
void ng_taxman_price(const ng_taxman_relaxation *r, int32_t budget, ng_taxman_workspace *work) {
    int32_t *const *const distances = work->distances;
    for (uint32_t direction = FORWARD; direction <= BACKWARD; direction++)
        measure_from_ends(r, work, direction, budget);
    for (uint32_t e = 0; e < r->size; e++)
        work->prices[e] = distances[FORWARD][e] + distances[BACKWARD][e];
    uint64_t *const on_cycles = work->on_cycles;
    for (uint32_t word = 0; word < r->words; word++)
        on_cycles[word] = r->live[word] & r->on_side[0][word] & r->on_side[1][word];
    /* Barring only saves time later, and in a small graph less than this would take. */
    const bool unpicked_too = r->words > 2;
    for (uint32_t word = 0; word < r->words; word++)
        for (uint64_t bits = on_cycles[word]; bits;) {
            const uint32_t start = ng_take_lowest(&bits, word);
            if (work->prices[start] < budget) continue;
            if (!unpicked_too && !ng_bit(r->picked, start)) work->prices[start] = budget - 1;
            else price_by_cycle(r, work, start, budget);
        }
}
