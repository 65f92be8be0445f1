/* For a listed set, threads mark the values that a round's long moves reach, a few heaps at a time
 * so that reads are in order; short moves follow heap by heap. For a dense set, each value in turn
 * is looked for among the first heaps that have it. */
#include "core/subtraction/nim/table.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"

#include <string.h>

enum { HEAPS_KEPT = 1024, SMALL = 6, SIEVE_STEP = 1 << 20 };

/* Past 5, each dense set keeps to the residues that its next members show. */
static void find_wheel(ng_sub_nim_table *table) {
    for (uint32_t move = 1; move < 1000; move++) {
        if (!ng_sub_dense_has(table->set, move)) continue;
        if (move < SMALL) table->small_moves |= 1U << move;
        for (uint32_t residue = 0; move >= SMALL && residue < NG_SUB_WHEEL; residue++)
            table->reached[(residue + move) % NG_SUB_WHEEL] |= 1U << residue;
    }
}

uint64_t ng_sub_nim_bytes(const ng_sub_set *set, uint64_t limit) {
    return 2 * limit + (ng_sub_is_dense(set)
                            ? limit / 16 + ng_min(16 * limit, 256 << 20) + (64 << 20)
                            : 16 * set->finite.count + (32 << 20));
}

ng_status ng_sub_nim_init(ng_sub_nim_table *table, const ng_sub_set *set, uint64_t limit,
                          const ng_run *run, ng_error *error) {
    *table = (ng_sub_nim_table){
        .set = set,
        .threads = run->threads,
        .mark = ng_sub_mark_portable,
        .values = ng_pages_alloc((limit + 2 * (uint64_t)NG_SUB_NIM_ROUND) * sizeof *table->values)};
    if (!table->values) return NG_OUT_OF_MEMORY(error);
#ifdef __x86_64__
    if (run->kernel == NG_KERNEL_AVX512) table->mark = ng_sub_mark_avx512;
#endif
    if (!ng_sub_is_dense(set)) {
        table->marks = ng_pages_alloc((size_t)NG_SUB_NIM_ROUND * (UINT16_MAX + 1) / 8);
        return table->marks ? ng_sub_list_members(set, limit, &table->moves, error)
                            : NG_OUT_OF_MEMORY(error);
    }
    table->members = ng_pages_alloc((limit / 2 + SIEVE_STEP) / 8 + 8);
    find_wheel(table);
    table->first_heaps = calloc(UINT16_MAX + 1, sizeof *table->first_heaps);
    return table->members && table->first_heaps ? NG_OK : NG_OUT_OF_MEMORY(error);
}

void ng_sub_nim_free(ng_sub_nim_table *table) {
    for (size_t value = 0; table->first_heaps && value <= table->largest; value++)
        for (size_t residue = 0; residue < NG_SUB_WHEEL; residue++)
            ng_list_free(&table->first_heaps[value].heaps[residue]);
    free(table->first_heaps);
    ng_pages_free(table->marks);
    ng_pages_free(table->members);
    ng_pages_free(table->values);
    ng_list_free(&table->moves);
}

static ng_status sieve_to(ng_sub_nim_table *table, uint64_t end, ng_error *error) {
    for (; table->members && table->sieved < (end + 1) / 2; table->sieved += SIEVE_STEP)
        if (!ng_sub_dense_sieve(table->set, table->members + table->sieved / 64, table->sieved,
                                SIEVE_STEP))
            return NG_OUT_OF_MEMORY(error);
    return NG_OK;
}

static inline ng_status add_value(ng_sub_nim_table *table, uint32_t value, ng_error *error) {
    if (value > NG_SUB_LARGEST_VALUE)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "heap %" PRIu64 " has a nim-value above %d, the most that can be kept",
                       table->done, NG_SUB_LARGEST_VALUE);
    const uint64_t n = table->done++;
    table->values[n] = (uint16_t)value;
    if (value > table->largest) table->largest = value;
    if (!table->first_heaps) return NG_OK;
    table->first_heaps[value].residues |= 1U << n % NG_SUB_WHEEL;
    ng_list *const heaps = &table->first_heaps[value].heaps[n % NG_SUB_WHEEL];
    if (heaps->count < HEAPS_KEPT) ng_list_add(heaps, n);
    return heaps->out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

ng_status ng_sub_nim_learn(ng_sub_nim_table *table, uint64_t end, ng_error *error) {
    while (table->done < end) NG_TRY(add_value(table, table->values[table->done], error));
    return sieve_to(table, end, error);
}

static inline bool reaches_one_of(const ng_sub_nim_table *table, uint64_t n, uint32_t value,
                                  const ng_list *heaps) {
    for (size_t i = 0; i < heaps->count; i++)
        if (ng_bit(table->members, (n - heaps->items[i]) / 2)) return true;
    for (uint64_t heap = heaps->count < HEAPS_KEPT ? n : heaps->items[HEAPS_KEPT - 1]; heap < n;
         heap += NG_SUB_WHEEL)
        if (table->values[heap] == value && ng_bit(table->members, (n - heap) / 2)) return true;
    return false;
}

static inline bool reaches_value(const ng_sub_nim_table *table, uint64_t n, uint32_t value) {
    for (uint64_t moves = table->small_moves; moves;) {
        const uint32_t move = ng_take_lowest(&moves, 0);
        if (move <= n && table->values[n - move] == value) return true;
    }
    const ng_sub_value_heaps *const known = &table->first_heaps[value];
    for (uint64_t residues = known->residues & table->reached[n % NG_SUB_WHEEL]; residues;)
        if (reaches_one_of(table, n, value, &known->heaps[ng_take_lowest(&residues, 0)]))
            return true;
    return false;
}

static ng_status extend_dense(ng_sub_nim_table *table, uint64_t end, ng_error *error) {
    NG_TRY(sieve_to(table, end, error));
    while (table->done < end) {
        uint32_t value = 0;
        while (reaches_value(table, table->done, value)) value++;
        NG_TRY(add_value(table, value, error));
    }
    return NG_OK;
}

static uint32_t least_unseen(const ng_sub_nim_table *table, uint64_t *seen, size_t shorter,
                             size_t longest) {
    const uint64_t n = table->done;
    const uint64_t *const moves = table->moves.items;
    const uint16_t *const values = table->values;
    for (size_t j = 0; j < shorter && moves[j] <= n; j++) ng_set_bit(seen, values[n - moves[j]]);
    for (size_t j = longest; j < table->moves.count && moves[j] <= n; j++)
        ng_set_bit(seen, values[n - moves[j]]);
    uint32_t band = 0;
    while (seen[band] == UINT64_MAX) band++;
    return 64 * band + (uint32_t)__builtin_ctzll(~seen[band]);
}

static ng_status extend_listed(ng_sub_nim_table *table, uint64_t end, ng_error *error) {
    const uint64_t first = table->done;
    const uint64_t groups = (end - first + NG_SUB_TOGETHER - 1) / NG_SUB_TOGETHER;
    const size_t bands = table->largest / 64 + 1;
    const size_t shorter = ng_list_below(&table->moves, NG_SUB_NIM_ROUND);
    const size_t longest = ng_max(shorter, ng_list_below(&table->moves, first + 1));
    uint64_t(*const marks)[NG_SUB_TOGETHER] = (void *)table->marks;
#pragma omp parallel for schedule(dynamic, 4)                                                      \
    num_threads(table->threads) if (longest - shorter > 32)
    for (uint64_t group = 0; group < groups; group++)
        table->mark(memset(marks + group * bands, 0, bands * sizeof *marks), bands,
                    table->values + first + group * NG_SUB_TOGETHER, table->moves.items + shorter,
                    longest - shorter);
    uint64_t seen[(UINT16_MAX + 1) / 64];
    for (uint64_t i = 0; table->done < end; i++) {
        for (size_t band = 0; band <= (table->largest + 1) / 64; band++)
            seen[band] =
                band < bands ? marks[i / NG_SUB_TOGETHER * bands + band][i % NG_SUB_TOGETHER] : 0;
        NG_TRY(add_value(table, least_unseen(table, seen, shorter, longest), error));
    }
    return NG_OK;
}

ng_status ng_sub_nim_extend(ng_sub_nim_table *table, uint64_t end, ng_error *error) {
    return ng_sub_is_dense(table->set) ? extend_dense(table, end, error)
                                       : extend_listed(table, end, error);
}

static bool follows_rule(const ng_sub_nim_table *table, uint64_t n) {
    uint64_t seen[(UINT16_MAX + 1) / 64];
    memset(seen, 0, (table->largest / 64 + 1) * sizeof *seen);
    for (size_t j = 0; j < table->moves.count && table->moves.items[j] <= n; j++)
        ng_set_bit(seen, table->values[n - table->moves.items[j]]);
    for (uint64_t move = 1; table->members && move <= n; move++)
        if (move % 2 == ng_sub_parity(table->set) ? ng_bit(table->members, move / 2)
                                                  : move == ng_sub_lone_member(table->set))
            ng_set_bit(seen, table->values[n - move]);
    for (uint32_t value = 0; value < table->values[n]; value++)
        if (!ng_bit(seen, value)) return false;
    return !ng_bit(seen, table->values[n]);
}

ng_status ng_sub_nim_check(const ng_sub_nim_table *table, uint64_t first, uint64_t end,
                           ng_error *error) {
    uint64_t wrong = UINT64_MAX;
#pragma omp parallel for num_threads(table->threads) reduction(min : wrong)
    for (uint64_t n = first; n < end; n++)
        if (!follows_rule(table, n)) wrong = ng_min(wrong, n);
    if (wrong == UINT64_MAX) return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "the double check disagrees about the nim-value of heap %" PRIu64
                   ".\nThat is a fault in the hardware or in numgames. Run it again; if this "
                   "recurs, please report it.",
                   wrong);
}
