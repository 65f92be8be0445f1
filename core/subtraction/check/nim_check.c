/* A heap must reach each lower value, and not its own. With few moves, all are tried. With many
 * moves and few values, the heaps with each value are tried instead: a lower value is soon found,
 * and the heap's own can lie only in the residues that a move reaches. */
#include "core/subtraction/check/nim_check.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"

#include <inttypes.h>

enum {
    MODULUS = NG_SUB_CHECKED_MODULUS,
    LONG_MOVE = 8,
    HEAPS_KEPT = 1024,
    DENSE_GAP = 64,
    COST_OF_A_VALUE = 32,
};

uint64_t ng_sub_nim_checker_bytes(const ng_sub_set *set, uint64_t limit) {
    return 2 * limit + limit / 8 + 8 * ng_sub_estimate_members(set, limit);
}

ng_status ng_sub_nim_checker_init(ng_sub_nim_checker *checker, const ng_sub_set *set,
                                  uint64_t limit, ng_runner *runner, ng_error *error) {
    *checker = (ng_sub_nim_checker){
        .limit = limit, .values = ng_pages_alloc((limit + 1) * sizeof *checker->values)};
    if (!checker->values) return NG_OUT_OF_MEMORY(error);
    const ng_list *const moves = &checker->moves;
    NG_TRY(ng_sub_list_members(set, limit, runner, &checker->moves, error));
    if (moves->count <= limit / DENSE_GAP) return NG_OK;
    checker->is_move = ng_pages_alloc(limit / 8 + 8);
    checker->first_heaps = calloc(NG_SUB_INDEXED_VALUES, sizeof *checker->first_heaps);
    if (!checker->is_move || !checker->first_heaps) return NG_OUT_OF_MEMORY(error);
    for (size_t i = 0; i < moves->count; i++) {
        ng_set_bit(checker->is_move, moves->items[i]);
        if (moves->items[i] >= LONG_MOVE) checker->residues |= 1U << moves->items[i] % MODULUS;
    }
    return NG_OK;
}

void ng_sub_nim_checker_free(ng_sub_nim_checker *checker) {
    for (size_t value = 0; checker->first_heaps && value < NG_SUB_INDEXED_VALUES; value++)
        for (size_t residue = 0; residue < MODULUS; residue++)
            ng_list_free(&checker->first_heaps[value][residue]);
    free(checker->first_heaps);
    ng_pages_free(checker->is_move);
    ng_pages_free(checker->values);
    ng_list_free(&checker->moves);
}

ng_status ng_sub_nim_checker_add(ng_sub_nim_checker *checker, const uint16_t *values, size_t count,
                                 ng_error *error) {
    if (checker->count + count > checker->limit + 1)
        return NG_FAIL(error, NG_DAMAGED,
                       "the checkpoint has more nim-values than its manifest says");
    for (size_t i = 0; i < count; i++) {
        const uint64_t n = checker->count++;
        checker->values[n] = values[i];
        if (values[i] > checker->largest) checker->largest = values[i];
        if (!checker->first_heaps || values[i] >= NG_SUB_INDEXED_VALUES) continue;
        ng_list *const heaps = &checker->first_heaps[values[i]][n % MODULUS];
        checker->residues_of[values[i]] |= 1U << n % MODULUS;
        if (heaps->count < HEAPS_KEPT) ng_list_add(heaps, n);
        if (heaps->out_of_memory) return NG_OUT_OF_MEMORY(error);
    }
    return NG_OK;
}

static bool goes_by_value(const ng_sub_nim_checker *checker) {
    return checker->first_heaps && checker->largest < NG_SUB_INDEXED_VALUES;
}

/* The classes of one value that a long move can reach from this residue. */
static uint32_t classes_below(const ng_sub_nim_checker *checker, uint32_t value, uint64_t residue) {
    uint32_t classes = 0;
    for (uint64_t left = checker->residues_of[value]; left;) {
        const uint32_t from = ng_take_lowest(&left, 0);
        classes |= (checker->residues >> (residue + MODULUS - from) % MODULUS & 1) << from;
    }
    return classes;
}

/* If a common value can reach its own residues, all its heaps must be looked at. */
uint64_t ng_sub_nim_check_cost(const ng_sub_nim_checker *checker) {
    const uint64_t for_all_moves =
        ng_list_below(&checker->moves, checker->count) + checker->largest + 1;
    if (!goes_by_value(checker)) return for_all_moves;
    for (uint32_t value = 0; value <= checker->largest; value++)
        for (uint32_t residue = 0; residue < MODULUS; residue++) {
            const ng_list *const classes = checker->first_heaps[value];
            if (classes[residue].count < HEAPS_KEPT) continue;
            for (uint64_t left = classes_below(checker, value, residue); left;)
                if (classes[ng_take_lowest(&left, 0)].count == HEAPS_KEPT) return for_all_moves;
        }
    return ((uint64_t)checker->largest + 1) * COST_OF_A_VALUE;
}

static bool reaches_class(const ng_sub_nim_checker *checker, uint64_t n, uint32_t value,
                          const ng_list *heaps) {
    for (size_t i = 0; i < heaps->count && heaps->items[i] < n; i++)
        if (ng_bit(checker->is_move, n - heaps->items[i])) return true;
    for (uint64_t heap = heaps->count < HEAPS_KEPT ? n : heaps->items[HEAPS_KEPT - 1]; heap < n;
         heap += MODULUS)
        if (checker->values[heap] == value && ng_bit(checker->is_move, n - heap)) return true;
    return false;
}

typedef uint32_t class_table[NG_SUB_INDEXED_VALUES][MODULUS];

static bool reaches_value(const ng_sub_nim_checker *checker, uint64_t n, uint32_t value,
                          uint64_t classes) {
    for (size_t i = 0;
         i < checker->moves.count && checker->moves.items[i] < ng_min(LONG_MOVE, n + 1); i++)
        if (checker->values[n - checker->moves.items[i]] == value) return true;
    while (classes)
        if (reaches_class(checker, n, value,
                          &checker->first_heaps[value][ng_take_lowest(&classes, 0)]))
            return true;
    return false;
}

static bool holds_by_value(const ng_sub_nim_checker *checker, uint64_t n, class_table classes) {
    for (uint32_t value = 0; value <= checker->values[n]; value++)
        if (reaches_value(checker, n, value, classes[value][n % MODULUS]) !=
            (value < checker->values[n]))
            return false;
    return true;
}

static bool holds_by_move(const ng_sub_nim_checker *checker, uint64_t n) {
    uint64_t seen[(UINT16_MAX + 1) / 64];
    seen[0] = 0;
    for (size_t word = 1; word <= checker->largest / 64; word++) seen[word] = 0;
    for (size_t i = 0; i < checker->moves.count && checker->moves.items[i] <= n; i++)
        ng_set_bit(seen, checker->values[n - checker->moves.items[i]]);
    uint32_t least = 0;
    while (least <= checker->largest && ng_bit(seen, least)) least++;
    return least == checker->values[n];
}

ng_status ng_sub_nim_check(const ng_sub_nim_checker *checker, uint64_t first, uint64_t end,
                           uint32_t threads, ng_error *error) {
    const bool by_value = goes_by_value(checker);
    class_table classes;
    for (uint32_t value = 0; by_value && value <= checker->largest; value++)
        for (uint32_t residue = 0; residue < MODULUS; residue++)
            classes[value][residue] = classes_below(checker, value, residue);
    uint64_t wrong = UINT64_MAX;
#pragma omp parallel for num_threads(threads) reduction(min : wrong)
    for (uint64_t n = first; n < end; n++)
        if (n < wrong &&
            !(by_value ? holds_by_value(checker, n, classes) : holds_by_move(checker, n)))
            wrong = n;
    if (wrong == UINT64_MAX) return NG_OK;
    return NG_DISAGREE(error, "the nim-value of heap %" PRIu64, wrong);
}
