#include "core/subtraction/nim/witnesses.h"

#include "base/bits.h"
#include "base/compiler.h"

enum {
    /* Witnesses for a residue. For the primes to 10^14, each is a move away one time in nine. */
    FREQUENT = 48,
    COMMON = 384,
    BATCH = 32, /* witnesses between looks at what is left */
};

void ng_sub_witnesses_free(ng_sub_witnesses *witnesses) {
    ng_sub_wheel_free(&witnesses->wheel);
    for (size_t value = 0; value < NG_SUB_FEW_VALUES; value++) {
        ng_list_free(&witnesses->of[value].in_turn);
        for (size_t residue = 0; residue < NG_SUB_WHEEL; residue++)
            ng_list_free(&witnesses->of[value].by_residue[residue]);
    }
}

static void admit_classes(const ng_sub_witnesses *witnesses, uint32_t value, uint32_t enough,
                          ng_sub_classes *classes) {
    uint32_t lacking = 0;
    for (uint32_t to = 0; to < NG_SUB_WHEEL; to++)
        lacking |= (uint32_t)(witnesses->of[value].leading_to[to] < enough) << to;
    for (uint32_t from = 0; from < NG_SUB_WHEEL; from++)
        classes->values[from] |= (uint32_t) !(witnesses->wheel.leads_to[from] & lacking) << value;
}

void ng_sub_witnesses_add(ng_sub_witnesses *witnesses, uint64_t heap, uint32_t value) {
    if (ng_sub_is_among(&witnesses->common, heap, value)) return;
    ng_sub_value_witnesses *const own = &witnesses->of[value];
    const uint64_t residue = heap % NG_SUB_WHEEL;
    if (value >= witnesses->value_count) witnesses->value_count = value + 1;
    ng_list_add(&own->by_residue[residue], heap);
    witnesses->out_of_memory |= own->by_residue[residue].out_of_memory;
    witnesses->unarranged |= 1U << value;
    for (uint32_t to = 0; to < NG_SUB_WHEEL; to++)
        own->leading_to[to] += witnesses->wheel.leads_to[residue] >> to & 1;
    admit_classes(witnesses, value, COMMON, &witnesses->common);
}

/* Some residues are led up to only by small classes, which must not wait behind the large ones. */
static void arrange_value(ng_sub_witnesses *witnesses, uint32_t value) {
    ng_sub_value_witnesses *const own = &witnesses->of[value];
    admit_classes(witnesses, value, FREQUENT, &witnesses->frequent);
    own->in_turn.count = 0;
    uint32_t left = 0;
    for (uint32_t residue = 0; residue < NG_SUB_WHEEL; residue++) {
        const ng_list *const class = &own->by_residue[residue];
        if (ng_sub_is_among(&witnesses->frequent, residue, value)) left |= 1U << residue;
        else ng_list_add_all(&own->in_turn, class->items, class->count);
    }
    own->rare_count = own->in_turn.count;
    for (size_t turn = 0; left; turn++)
        for (uint64_t residues = left; residues;) {
            const uint32_t residue = ng_take_lowest(&residues, 0);
            const ng_list *const class = &own->by_residue[residue];
            if (turn < class->count) ng_list_add(&own->in_turn, class->items[turn]);
            else left &= ~(1U << residue);
        }
    witnesses->out_of_memory |= own->in_turn.out_of_memory;
}

void ng_sub_witnesses_arrange(ng_sub_witnesses *witnesses) {
    for (uint64_t values = witnesses->unarranged; values;)
        arrange_value(witnesses, ng_take_lowest(&values, 0));
    witnesses->unarranged = 0;
}

/* The heaps of a tile that one of these classes, with this value, could be a move below. */
static void find_reachable(const ng_sub_wheel *wheel, const ng_sub_classes *classes, uint32_t value,
                           uint64_t first, uint64_t *tile) {
    uint64_t residues = 0;
    for (uint32_t from = 0; from < NG_SUB_WHEEL; from++)
        if (ng_sub_is_among(classes, from, value)) residues |= wheel->leads_to[from];
    residues |= residues << NG_SUB_WHEEL;
    for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++) {
        const uint64_t turn =
            residues >> (first + 64 * word) % NG_SUB_WHEEL & ((1U << NG_SUB_WHEEL) - 1);
        tile[word] = turn | turn << NG_SUB_WHEEL | turn << 2 * NG_SUB_WHEEL;
    }
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
static bool covers(const uint64_t *reached, const uint64_t *reachable) {
    uint64_t left = 0;
    for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++)
        left |= reachable[word] & ~reached[word];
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

bool ng_sub_witnesses_reach(const ng_sub_witnesses *witnesses, const ng_sub_classes *assumed,
                            uint64_t first, uint32_t *bits) {
    const ng_sub_wheel *const wheel = &witnesses->wheel;
    memset(bits, 0, NG_SUB_TILE * sizeof *bits);
    for (uint32_t value = 0; value < witnesses->value_count; value++) {
        const ng_list *const heaps = &witnesses->of[value].in_turn;
        _Alignas(64) uint64_t reached[NG_SUB_TILE_WORDS] = {0};
        _Alignas(64) uint64_t reachable[NG_SUB_TILE_WORDS];
        find_reachable(wheel, &witnesses->frequent, value, first, reachable);
        size_t tried = 0;
        do {
            const size_t count =
                ng_min(heaps->count - tried, BATCH + (tried ? 0 : witnesses->of[value].rare_count));
            if (count)
                witnesses->kernel(reached, wheel->bits, NG_SUB_TILE + first, UINT64_MAX,
                                  heaps->items + tried, count);
            tried += count;
        } while (tried < heaps->count && !covers(reached, reachable));
        if (tried == heaps->count) {
            find_reachable(wheel, assumed, value, first, reachable);
            if (!covers(reached, reachable)) return false;
        }
        add_value(bits, reached, value);
    }
    return true;
}
