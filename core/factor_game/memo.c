#include "core/factor_game/memo.h"

#include "base/compiler.h"

enum { BUCKETS_FOR_A_THREAD = 1 << 18 };

void ng_memo_rehash(ng_memo *memo, uint32_t threads) {
    assert(memo->count >= 2 * memo->unmoved);
    /* The upper half of them move to beyond the last, so threads can split those. */
    const size_t end = memo->unmoved;
    memo->unmoved -= ng_min(ng_max(end / 2, 1), (uint64_t)BUCKETS_FOR_A_THREAD * threads);
#pragma omp parallel for schedule(static) num_threads(threads)
    for (size_t i = memo->unmoved; i < end; i++) {
        ng_memo_bucket *const bucket = &memo->buckets[i];
        ng_position positions[NG_MEMO_WAYS];
        uint32_t bounds[NG_MEMO_WAYS];
        for (size_t way = 0; way < NG_MEMO_WAYS; way++) {
            positions[way] =
                (ng_position)NG_LOAD(bucket->keys[way][1]) << 64 | NG_LOAD(bucket->keys[way][0]);
            bounds[way] = NG_LOAD(bucket->bounds[way]);
            NG_STORE(bucket->keys[way][0], 0);
            NG_STORE(bucket->keys[way][1], 0);
            NG_STORE(bucket->bounds[way], 0);
        }
        for (size_t way = 0; way < NG_MEMO_WAYS; way++)
            if (positions[way]) ng_memo_put(memo, positions[way], ng_unpack_bounds(bounds[way]));
    }
}
