#include "core/subtraction/nim/witnesses.h"

#include "base/compiler.h"

enum {
    KEPT = 384, /* of a class; for the primes to 10^14, each is a move away one time in nine */
    BATCH = 32, /* witnesses between looks at what is left */
};

void ng_sub_witnesses_free(ng_sub_witnesses *witnesses) {
    ng_sub_wheel_free(&witnesses->wheel);
    for (size_t value = 0; value < NG_SUB_FEW_VALUES; value++) {
        ng_list_free(&witnesses->rare[value]);
        ng_list_free(&witnesses->common[value]);
    }
}

static void make_common(ng_sub_witnesses *witnesses, uint64_t residue, uint32_t value) {
    ng_list *const rare = &witnesses->rare[value];
    size_t kept = 0;
    for (size_t i = 0; i < rare->count; i++)
        if (rare->items[i] % NG_SUB_WHEEL == residue)
            ng_list_add(&witnesses->common[value], rare->items[i]);
        else rare->items[kept++] = rare->items[i];
    rare->count = kept;
    ng_list_sort(&witnesses->common[value]);
    witnesses->common_values[residue] |= 1U << value;
}

void ng_sub_witnesses_add(ng_sub_witnesses *witnesses, uint64_t heap, uint32_t value) {
    if (ng_sub_is_common(witnesses, heap, value)) return;
    if (value >= witnesses->value_count) witnesses->value_count = value + 1;
    ng_list_add(&witnesses->rare[value], heap);
    if (++witnesses->counts[value][heap % NG_SUB_WHEEL] == KEPT)
        make_common(witnesses, heap % NG_SUB_WHEEL, value);
    witnesses->out_of_memory |=
        witnesses->rare[value].out_of_memory || witnesses->common[value].out_of_memory;
}

/* The heaps of a tile that a common class of this value could be a move below. */
static void find_exposed(const ng_sub_witnesses *witnesses, uint32_t value, uint64_t first,
                         uint64_t *tile) {
    uint64_t residues = 0;
    for (uint32_t from = 0; from < NG_SUB_WHEEL; from++)
        if (witnesses->common_values[from] >> value & 1)
            residues |= witnesses->wheel.leads_to[from];
    residues |= residues << NG_SUB_WHEEL;
    for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++) {
        const uint64_t turn =
            residues >> (first + 64 * word) % NG_SUB_WHEEL & ((1U << NG_SUB_WHEEL) - 1);
        tile[word] = turn | turn << NG_SUB_WHEEL | turn << 2 * NG_SUB_WHEEL;
    }
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
static bool covers(const uint64_t *reached, const uint64_t *exposed) {
    uint64_t left = 0;
    for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++) left |= exposed[word] & ~reached[word];
    return !left;
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
static void add_value(uint32_t *restrict bits, const uint64_t *reached, uint32_t value) {
    for (size_t half = 0; half < 2 * (size_t)NG_SUB_TILE_WORDS; half++, bits += 32) {
        const uint32_t heaps = (uint32_t)(reached[half / 2] >> half % 2 * 32);
#pragma omp simd
        for (uint32_t i = 0; i < 32; i++) bits[i] |= (heaps >> i & 1) << value;
    }
}

bool ng_sub_witnesses_reach(const ng_sub_witnesses *witnesses, uint64_t first, uint32_t *bits) {
    const uint64_t *const members = witnesses->wheel.bits;
    memset(bits, 0, NG_SUB_TILE * sizeof *bits);
    for (uint32_t value = 0; value < witnesses->value_count; value++) {
        const ng_list *const rare = &witnesses->rare[value];
        const ng_list *const common = &witnesses->common[value];
        _Alignas(64) uint64_t reached[NG_SUB_TILE_WORDS] = {0};
        _Alignas(64) uint64_t exposed[NG_SUB_TILE_WORDS];
        witnesses->kernel(reached, members, NG_SUB_TILE + first, UINT64_MAX, rare->items,
                          rare->count);
        if (common->count) find_exposed(witnesses, value, first, exposed);
        for (size_t tried = 0; common->count && !covers(reached, exposed); tried += BATCH) {
            if (tried >= common->count) return false;
            witnesses->kernel(reached, members, NG_SUB_TILE + first, UINT64_MAX,
                              common->items + tried, ng_min(BATCH, common->count - tried));
        }
        add_value(bits, reached, value);
    }
    return true;
}
