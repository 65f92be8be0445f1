#include "core/subtraction/nim/kernel/mex.h"

#include "base/compiler.h"

enum { UNROLLED = 8 /* moves */, MOST_TRIES = 8 /* values for a heap */ };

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

static inline bool is_reached(const uint16_t *heap, uint32_t value, const uint32_t *moves,
                              size_t count) {
    bool reached = false;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) reached |= *(heap - moves[i]) == value;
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
        while (is_reached(values + i, value, moves->moves, moves->count))
            value = next_unseen(seen, bands, i, value + 1);
        values[i] = (uint16_t)value;
        if (value > largest) largest = value;
    }
    return largest;
}

/* A bit for each heap of a group that one of the moves takes to its own value. */
NG_INLINE uint32_t find_conflicts(const uint16_t *values, const uint32_t *moves, size_t count) {
    enum { HALF = NG_SUB_GROUP / 2 };
    static const uint16_t bits[HALF] = {1,   2,   4,    8,    16,   32,   64,    128,
                                        256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint16_t low[HALF] = {0};
    uint16_t high[HALF] = {0};
#pragma GCC unroll 4
    for (size_t move = 0; move < count; move++) {
        const uint16_t *const reached = values - moves[move];
#pragma GCC unroll 1
        for (size_t i = 0; i < HALF; i++) {
            low[i] |= (uint16_t) - (reached[i] == values[i]);
            high[i] |= (uint16_t) - (reached[HALF + i] == values[HALF + i]);
        }
        __asm__ volatile(""); /* or GCC merges two moves' loops, and leaves that scalar */
    }
    uint16_t first_half = 0;
    uint16_t second_half = 0;
#pragma GCC unroll 1
    for (size_t i = 0; i < HALF; i++) {
        first_half |= low[i] & bits[i];
        second_half |= high[i] & bits[i];
    }
    return first_half | (uint32_t)second_half << HALF;
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
bool ng_sub_correct_guesses(const ng_sub_band *seen, size_t bands, uint16_t *values,
                            const uint32_t *moves, size_t short_count, size_t count,
                            uint32_t *largest) {
    for (uint32_t tries = 0, left = 0;
         (left = find_conflicts(values, moves + short_count, count - short_count)); tries++) {
        if (tries == MOST_TRIES) return false;
        for (; left; left &= left - 1) {
            const uint32_t heap = (uint32_t)__builtin_ctz(left);
            values[heap] = (uint16_t)next_unseen(seen, bands, heap, values[heap] + 1U);
        }
    }
    /* The short moves land in this group too, so their conflicts go in order. */
    for (uint32_t left = find_conflicts(values, moves, short_count); left; left &= left - 1) {
        const uint32_t heap = (uint32_t)__builtin_ctz(left);
        uint32_t value = values[heap];
        if (!is_reached(values + heap, value, moves, short_count)) continue;
        do value = next_unseen(seen, bands, heap, value + 1);
        while (is_reached(values + heap, value, moves, count));
        values[heap] = (uint16_t)value;
        for (size_t i = 0; i < short_count && heap + moves[i] < NG_SUB_GROUP; i++)
            left |= (uint32_t)(values[heap + moves[i]] == value) << (heap + moves[i]);
    }
    uint16_t most = 0;
    for (size_t i = 0; i < NG_SUB_GROUP; i++) most = values[i] > most ? values[i] : most;
    *largest = (uint32_t)ng_max(*largest, most);
    return true;
}
