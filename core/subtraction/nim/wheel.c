#include "core/subtraction/nim/wheel.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"

enum {
    DENSE_GAP = 64,
    NEAR_THE_LIMIT = 1000,
    SAMPLED = 1000, /* numbers, which show all the residues of a sieved set */
    SIEVED_AT_ONCE = 1 << 19,
};

bool ng_sub_is_dense(const ng_sub_set *set, uint64_t limit) {
    const ng_list *const finite = &set->finite;
    if (finite->count && finite->items[finite->count - 1] < limit - ng_min(limit, NEAR_THE_LIMIT))
        return false;
    return ng_sub_estimate_members(set, limit) > limit / DENSE_GAP;
}

typedef struct {
    uint64_t *bits;
    uint32_t residues; /* of the members from NG_SUB_GROUP up */
} filling;

static bool add_member(void *context, uint64_t member) {
    filling *const so_far = context;
    ng_set_bit(so_far->bits, NG_SUB_TILE + member);
    so_far->residues |= (uint32_t)(member >= NG_SUB_GROUP) << member % NG_SUB_WHEEL;
    return true;
}

static void use_residues(ng_sub_wheel *wheel, uint32_t residues) {
    for (uint32_t move = 1; move < NG_SUB_GROUP; move++)
        if (ng_bit(wheel->bits, NG_SUB_TILE + move) && !(residues >> move % NG_SUB_WHEEL & 1))
            wheel->exceptions.moves[wheel->exceptions.count++] = move;
    for (uint32_t from = 0; from < NG_SUB_WHEEL; from++)
        wheel->leads_to[from] =
            (residues << from | residues >> (NG_SUB_WHEEL - from)) & ((1U << NG_SUB_WHEEL) - 1);
}

ng_status ng_sub_wheel_init(ng_sub_wheel *wheel, const ng_sub_set *set, uint64_t limit,
                            ng_runner *runner, ng_error *error) {
    *wheel =
        (ng_sub_wheel){.set = set, .bits = ng_pages_alloc((limit + 3 * (uint64_t)NG_SUB_TILE) / 8)};
    if (!wheel->bits) return NG_OUT_OF_MEMORY(error);
    filling members = {.bits = wheel->bits};
    NG_TRY(ng_sub_walk_members(set, ng_sub_is_sieved(set) ? SAMPLED : limit, runner, add_member,
                               &members, error));
    use_residues(wheel, members.residues);
    return NG_OK;
}

void ng_sub_wheel_free(ng_sub_wheel *wheel) { ng_pages_free(wheel->bits); }

/* Puts a 0 above each bit. */
static uint64_t interleave_zeros(uint32_t half) {
    uint64_t bits = half;
    bits = (bits | bits << 16) & UINT64_C(0x0000ffff0000ffff);
    bits = (bits | bits << 8) & UINT64_C(0x00ff00ff00ff00ff);
    bits = (bits | bits << 4) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits = (bits | bits << 2) & UINT64_C(0x3333333333333333);
    return (bits | bits << 1) & UINT64_C(0x5555555555555555);
}

static bool sieve_piece(const ng_sub_wheel *wheel, uint64_t first, uint64_t count) {
    uint64_t halves[SIEVED_AT_ONCE / 128];
    memset(halves, 0, count / 16);
    const bool ok = ng_sub_sieve(wheel->set, halves, first / 2, count / 2);
    uint64_t *const bits = wheel->bits + (NG_SUB_TILE + first) / 64;
    const uint64_t parity = ng_sub_parity(wheel->set);
    for (uint64_t word = 0; word < count / 64; word++)
        bits[word] |= interleave_zeros((uint32_t)(halves[word / 2] >> word % 2 * 32)) << parity;
    return ok;
}

bool ng_sub_wheel_fill(ng_sub_wheel *wheel, uint64_t end, uint32_t threads) {
    if (!ng_sub_is_sieved(wheel->set) || end <= wheel->filled) return true;
    const uint64_t piece =
        ng_min(((end - wheel->filled) / NG_SUB_TILE / threads + 1) * NG_SUB_TILE, SIEVED_AT_ONCE);
    bool ok = true;
#pragma omp parallel for schedule(dynamic) num_threads(threads) reduction(&& : ok) if (end - wheel->filled > piece)
    for (uint64_t first = wheel->filled; first < end; first += piece)
        ok = sieve_piece(wheel, first, ng_min(piece, end - first)) && ok;
    wheel->filled = end;
    return ok;
}

NG_CLONED_FOR(NG_X86_V3)
void ng_sub_wheel_push(const ng_sub_wheel *wheel, uint32_t *bits, uint32_t count) {
    const uint32_t pushed = *bits;
    for (uint32_t word = 0; 64 * word < count; word++)
        for (uint64_t members = wheel->bits[NG_SUB_TILE_WORDS + word]; members;) {
            const uint32_t move = ng_take_lowest(&members, word);
            if (move >= count) return;
            bits[move] |= pushed;
        }
}
