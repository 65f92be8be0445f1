#include "core/subtraction/nim/kernel/mex.h"

#include "base/compiler.h"

#include <stdbool.h>

enum { UNROLLED = 8 /* moves */ };

/* The last heap's bit stays in a register, since each heap waits for it. */
NG_INLINE void follow_chain(uint32_t *bits, size_t count, const uint32_t *moves,
                            uint32_t move_count, uint32_t takes_one) {
    uint32_t last = bits[-1];
    for (uint32_t *heap = bits; heap < bits + count; heap++) {
        uint32_t seen = *heap;
#pragma GCC unroll 8
        for (uint32_t i = 0; i < move_count; i++) seen |= *(heap - moves[i]);
        seen |= last & takes_one;
        last = ~seen & (seen + 1);
        *heap = last;
    }
}

NG_CLONED_FOR(NG_X86_V3)
uint32_t ng_sub_mex_of_few(uint32_t *bits, uint16_t *values, size_t count,
                           const ng_sub_short_moves *moves) {
    const ng_sub_short_moves own = *moves;
    const bool takes_one = own.count && own.moves[0] == 1;
    const uint32_t others = own.count - takes_one;
#pragma GCC unroll 8
    for (uint32_t known = 0; known < UNROLLED; known++)
        if (others == known)
            follow_chain(bits, count, own.moves + takes_one, known, -(uint32_t)takes_one);
    if (others >= UNROLLED)
        follow_chain(bits, count, own.moves + takes_one, others, -(uint32_t)takes_one);
    uint32_t all = 0;
    for (size_t i = 0; i < count; i++) {
        /* A float's exponent gives the bit's place, in a way that vectorises. */
        const union {
            float number;
            uint32_t fields;
        } power = {(float)(int32_t)bits[i]};
        values[i] = (uint16_t)((power.fields >> 23 & 255) - 127);
        all |= bits[i] ? bits[i] : UINT32_MAX;
    }
    return all;
}

static inline bool is_reached(const uint16_t *heap, uint32_t value,
                              const ng_sub_short_moves *moves) {
    bool reached = false;
    for (uint32_t i = 0; i < moves->count; i++) reached |= *(heap - moves->moves[i]) == value;
    return reached;
}

static inline uint32_t next_unseen(const ng_sub_band *seen, size_t bands, size_t heap,
                                   uint32_t from) {
    for (; from < bands * NG_SUB_BAND; from += NG_SUB_BAND - from % NG_SUB_BAND) {
        const uint32_t unseen =
            (uint32_t)(seen[from / NG_SUB_BAND].heaps[heap] ^ UINT16_MAX) >> from % NG_SUB_BAND;
        if (unseen) return from + (uint32_t)__builtin_ctz(unseen);
    }
    return from;
}

/* The short moves are so few that the first value left by the others nearly always stands. */
NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
uint32_t ng_sub_mex_of_many(const ng_sub_band *seen, size_t bands, uint16_t *values,
                            const ng_sub_short_moves *moves) {
    uint16_t full_bands[NG_SUB_GROUP] = {0};
    uint16_t all_seen[NG_SUB_GROUP];
    for (size_t i = 0; i < NG_SUB_GROUP; i++) all_seen[i] = UINT16_MAX;
    for (size_t band = 0; band < bands; band++)
#pragma omp simd
        for (size_t i = 0; i < NG_SUB_GROUP; i++) {
            all_seen[i] &= seen[band].heaps[i];
            full_bands[i] = (uint16_t)(full_bands[i] + (all_seen[i] == UINT16_MAX));
        }
    uint32_t largest = 0;
    for (size_t i = 0; i < NG_SUB_GROUP; i++) {
        uint32_t value = next_unseen(seen, bands, i, (uint32_t)full_bands[i] * NG_SUB_BAND);
        while (is_reached(values + i, value, moves)) value = next_unseen(seen, bands, i, value + 1);
        values[i] = (uint16_t)value;
        if (value > largest) largest = value;
    }
    return largest;
}
