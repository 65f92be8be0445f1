/* The sieve's kernel, for vectors that hold every choice of the moves up to SMALL_MOVES. */
#ifndef NG_SUB_PERIOD_SIEVE_BODY_H
#define NG_SUB_PERIOD_SIEVE_BODY_H

#include "base/compiler.h"
#include "core/subtraction/period/kernel/sieve.h"

#include <assert.h>
#include <string.h>

enum { SETS = 1 << SMALL_MOVES, STRIDE = NG_SUB_SIEVE_STRIDE, WINDOW = 64, VALUE_BITS = 6 };

_Static_assert(STRIDE <= SMALL_MOVES + 1, "a shared move leaves the stride");

/* A bit for each set. */
typedef uint64_t sets __attribute__((vector_size(SETS / 8)));

typedef struct {
    sets has_move[SMALL_MOVES + 1];
    uint32_t shared[WINDOW]; /* the other moves */
    uint32_t shared_count, largest;
} set_moves;

static inline void list_moves(set_moves *moves, uint64_t first) {
    static const uint64_t in_a_word[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                         0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                         0xffff0000ffff0000, 0xffffffff00000000};
    for (uint32_t bit = 0; bit < SMALL_MOVES; bit++)
        for (uint64_t word = 0; word < SETS / 64; word++)
            moves->has_move[bit + 1][word] =
                bit < NG_LENGTH(in_a_word) ? in_a_word[bit] : -(64 * word >> bit & 1);
    moves->shared_count = 0;
    for (uint64_t rest = first; rest; rest &= rest - 1)
        moves->shared[moves->shared_count++] = (uint32_t)__builtin_ctzll(rest) + 1;
    moves->largest = moves->shared[moves->shared_count - 1];
}

/* Gives one value to a stride of heaps. */
NG_INLINE void play_stride(const set_moves *moves, sets *restrict has_value,
                           const sets *has_lower_value) {
    sets is_ruled_out[STRIDE];
#pragma GCC unroll 8
    for (int32_t n = 0; n < STRIDE; n++)
        is_ruled_out[n] = has_lower_value ? has_lower_value[n] : (sets){0};
    for (uint32_t i = 0; i < moves->shared_count; i++) {
        const sets *const reached = has_value - moves->shared[i];
#pragma GCC unroll 8
        for (int32_t n = 0; n < STRIDE; n++) is_ruled_out[n] |= reached[n];
    }
#pragma GCC unroll 8
    for (int32_t n = 0; n < STRIDE; n++) {
#pragma GCC unroll 9
        for (int32_t move = SMALL_MOVES; move > 0; move--)
            is_ruled_out[n] |= has_value[n - move] & moves->has_move[move];
        has_value[n] = ~is_ruled_out[n];
    }
}

static inline bool is_empty(sets some) {
    uint64_t any = 0;
    for (uint32_t word = 0; word < SETS / 64; word++) any |= some[word];
    return !any;
}

/* One bit of the values of the last heaps, which are those that are compared. */
typedef sets value_bit[NG_SUB_SIEVE_PERIOD + WINDOW];

/* `has_value` has the cold heaps. Writes the values of the `last` heaps, and returns how many bits
 * they have. */
static inline uint32_t play_nim_values(const set_moves *moves, uint32_t heaps, uint32_t last,
                                       sets *has_value, value_bit *bits) {
    sets has_lower_value[NG_SUB_SIEVE_HEAPS];
    memcpy(has_lower_value, has_value, heaps * sizeof *has_value);
    uint32_t bit_count = 0;
    for (uint32_t value = 1;; value++) {
        sets has_all = ~(sets){0};
        for (size_t n = 0; n < heaps; n += STRIDE) {
            play_stride(moves, has_value + n, has_lower_value + n);
#pragma GCC unroll 8
            for (size_t i = 0; i < STRIDE; i++)
                has_all &= has_lower_value[n + i] |= has_value[n + i];
        }
        if (value >> bit_count) memset(bits[bit_count++], 0, last * sizeof(sets));
        for (uint32_t bit = 0; bit < bit_count; bit++)
            if (value >> bit & 1)
                for (size_t n = 0; n < last; n++) bits[bit][n] |= has_value[heaps - last + n];
        if (is_empty(~has_all)) return bit_count;
    }
}

/* Compares a late window with each of a stride of early ones. */
NG_INLINE void add_differences(sets *restrict differs, const sets *early, const sets *late,
                               uint32_t window) {
    for (size_t n = 0; n < window; n++)
#pragma GCC unroll 8
        for (size_t i = 0; i < STRIDE; i++) differs[i] |= late[n] ^ early[n + i];
}

/* Any period up to the plan's has a multiple that is over half of it. */
static inline sets sieve_vector(const ng_sub_sieve_plan *plan, uint64_t first) {
    set_moves moves;
    list_moves(&moves, first);
    const uint32_t last = plan->period + moves.largest;
    assert(plan->period <= NG_SUB_SIEVE_PERIOD);
    assert(last <= plan->heaps && plan->heaps <= NG_SUB_SIEVE_HEAPS);
    sets below_and_heaps[WINDOW + NG_SUB_SIEVE_HEAPS];
    sets *const cold = below_and_heaps + WINDOW;
    memset(cold - moves.largest, 0, moves.largest * sizeof *cold);
    for (size_t n = 0; n < plan->heaps; n += STRIDE) play_stride(&moves, cold + n, NULL);
    value_bit bits[VALUE_BITS];
    const uint32_t bit_count =
        plan->nim_values ? play_nim_values(&moves, plan->heaps, last, cold, bits) : 1;
    sets is_left = ~(sets){0};
    for (size_t n = 0; n < plan->period / 2; n += STRIDE) {
        sets differs[STRIDE] = {{0}};
        for (uint32_t bit = 0; bit < bit_count; bit++) {
            const sets *const values = plan->nim_values ? bits[bit] : cold + plan->heaps - last;
            add_differences(differs, values + n, values + plan->period, moves.largest);
        }
        for (size_t i = 0; i < STRIDE; i++) is_left &= differs[i];
    }
    return is_left;
}

static inline void sieve_sets(const ng_sub_sieve_plan *plan, uint64_t first, uint64_t *is_left) {
    for (uint32_t done = 0; done < NG_SUB_SIEVE_SETS; done += SETS) {
        const sets some = sieve_vector(plan, first + done);
        memcpy(is_left + done / 64, &some, sizeof some);
    }
}

#endif
