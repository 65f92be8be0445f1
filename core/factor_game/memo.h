/* The transposition table: bounds on the values of positions, shared by all threads. It stores
 * whole positions, so that it is never wrong, and forgets first what was cheapest to find. */
#ifndef NG_FACTOR_GAME_MEMO_H
#define NG_FACTOR_GAME_MEMO_H

#include "core/factor_game/position.h"

#include <stddef.h>

enum { NG_MEMO_WAYS = 3, NG_MOST_WORK = 15, NG_BOUND_BITS = 14 };

typedef struct {
    int32_t lower, upper;
    uint32_t work; /* the logarithm, to base 4, of the nodes that it took */
} ng_bounds;

/* One cache line, under a sequence lock: its version is odd while it is written. */
typedef struct {
    _Atomic uint64_t keys[NG_MEMO_WAYS][2];
    _Atomic uint32_t bounds[NG_MEMO_WAYS], version;
} ng_memo_bucket;

typedef struct {
    ng_memo_bucket *buckets;
    size_t count;
    size_t unmoved; /* buckets that are still laid out for a smaller count */
} ng_memo;

static const ng_bounds ng_unbounded = {-NG_BEYOND_ANY_VALUE, NG_BEYOND_ANY_VALUE, 0};

#define NG_LOAD(field) atomic_load_explicit(&(field), memory_order_relaxed)
#define NG_STORE(field, value) atomic_store_explicit(&(field), value, memory_order_relaxed)

static inline ng_memo_bucket *ng_memo_bucket_of(const ng_memo *memo, ng_position position) {
    return &memo->buckets[(size_t)((ng_position)ng_position_hash(position) * memo->count >> 64)];
}

static inline uint32_t ng_pack_bounds(ng_bounds bounds) {
    return bounds.work << 2 * NG_BOUND_BITS |
           (uint32_t)(bounds.upper + NG_BEYOND_ANY_VALUE) << NG_BOUND_BITS |
           (uint32_t)(bounds.lower + NG_BEYOND_ANY_VALUE);
}

static inline ng_bounds ng_unpack_bounds(uint32_t packed) {
    const uint32_t mask = (1U << NG_BOUND_BITS) - 1;
    return (ng_bounds){.lower = (int32_t)(packed & mask) - NG_BEYOND_ANY_VALUE,
                       .upper = (int32_t)(packed >> NG_BOUND_BITS & mask) - NG_BEYOND_ANY_VALUE,
                       .work = packed >> 2 * NG_BOUND_BITS};
}

static inline bool ng_memo_holds(ng_memo_bucket *bucket, size_t way, ng_position position) {
    return NG_LOAD(bucket->keys[way][0]) == (uint64_t)position &&
           NG_LOAD(bucket->keys[way][1]) == (uint64_t)(position >> 64);
}

static inline ng_bounds ng_memo_get(const ng_memo *memo, ng_position position) {
    if (!position) return (ng_bounds){0};
    ng_memo_bucket *const bucket = ng_memo_bucket_of(memo, position);
    const uint32_t version = atomic_load_explicit(&bucket->version, memory_order_acquire);
    for (size_t way = 0; way < NG_MEMO_WAYS; way++) {
        if (!ng_memo_holds(bucket, way, position)) continue;
        const uint32_t packed = NG_LOAD(bucket->bounds[way]);
        atomic_thread_fence(memory_order_acquire);
        if (version % 2 == 0 && version == NG_LOAD(bucket->version))
            return ng_unpack_bounds(packed);
    }
    return ng_unbounded;
}

/* Adds to what is known, unless another thread is writing there. */
static inline void ng_memo_put(const ng_memo *memo, ng_position position, ng_bounds bounds) {
    ng_memo_bucket *const bucket = ng_memo_bucket_of(memo, position);
    const uint32_t version = NG_LOAD(bucket->version);
    if (version % 2 ||
        !atomic_compare_exchange_strong(&bucket->version, &(uint32_t){version}, version + 1))
        return;
    atomic_thread_fence(memory_order_release);
    size_t chosen = 0;
    for (size_t way = 0; way < NG_MEMO_WAYS; way++) {
        if (NG_LOAD(bucket->bounds[way]) < NG_LOAD(bucket->bounds[chosen])) chosen = way;
        if (!ng_memo_holds(bucket, way, position)) continue;
        chosen = way;
        const ng_bounds old = ng_unpack_bounds(NG_LOAD(bucket->bounds[way]));
        if (old.lower > bounds.lower) bounds.lower = old.lower;
        if (old.upper < bounds.upper) bounds.upper = old.upper;
        if (old.work > bounds.work) bounds.work = old.work;
        break;
    }
    NG_STORE(bucket->keys[chosen][0], (uint64_t)position);
    NG_STORE(bucket->keys[chosen][1], (uint64_t)(position >> 64));
    NG_STORE(bucket->bounds[chosen], ng_pack_bounds(bounds));
    atomic_store_explicit(&bucket->version, version + 2, memory_order_release);
}

/* Lays out some more buckets for a count that has doubled or more; nothing else may use the table
 * until none is left. A position only moves up, so going from the top needs no second table. */
void ng_memo_rehash(ng_memo *memo, uint32_t threads);

#endif
