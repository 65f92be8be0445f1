/* The steps on long pairs for AVX2. It cannot compress a vector, so `pext` makes a permutation. */
#ifndef NG_FS_KERNEL_AVX2_LISTS_H
#define NG_FS_KERNEL_AVX2_LISTS_H

#include "core/factor_subtractor/kernel_steps.h"

#include <immintrin.h>

typedef uint32_t vector __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t signed_vector __attribute__((vector_size(32)));

static const vector lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};

static inline vector load(const void *from) { return *(const vector *)from; }

static inline uint32_t top_bits(vector lanes) {
    return (uint32_t)_mm256_movemask_ps((__m256)lanes);
}

static inline uint32_t lanes_below(size_t count) {
    return _bzhi_u32(0xff, (uint32_t)ng_min(count, 8));
}

static inline uint64_t or_lanes(__m256i bits) {
    const __m128i half = _mm256_castsi256_si128(bits) | _mm256_extracti128_si256(bits, 1);
    return (uint64_t)(half[0] | half[1]);
}

static inline __m256i packing(uint32_t chosen) {
    const uint64_t bytes = _pdep_u64(chosen, 0x0101010101010101) * 255;
    return _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)_pext_u64(0x0706050403020100, bytes)));
}

static inline void store_packed(void *to, __m256i order, vector values) {
    *(vector *)to = (vector)_mm256_permutevar8x32_epi32((__m256i)values, order);
}

static inline void append_chosen(ng_fs_pairs *to, uint32_t chosen, vector far, vector offset,
                                 vector h) {
    const __m256i order = packing(chosen);
    store_packed(to->far + to->count, order, far);
    store_packed(to->offset + to->count, order, offset);
    store_packed(to->h + to->count, order, h);
    to->count += (size_t)__builtin_popcount(chosen);
}

static inline void copy_pairs(ng_fs_pairs *to, const ng_fs_pairs *from, const uint32_t *routes,
                              uint32_t route) {
    ng_fs_pairs out = *to;
    const ng_fs_pairs in = *from;
    for (size_t i = 0; i < in.count; i += 8)
        append_chosen(&out,
                      top_bits((vector)(load(routes + i) == route)) & lanes_below(in.count - i),
                      load(in.far + i), load(in.offset + i), load(in.h + i));
    to->count = out.count;
}

static inline __m128i laps_before(double start, __m128i h, uint32_t residue) {
    const __m256d real_h = _mm256_cvtepi32_pd(h);
    return _mm256_cvttpd_epi32((start - 0.5 + (6.0 - residue) * real_h) / (6.0 * real_h));
}

NG_INLINE void list_eight_rows(const ng_fs_block *block, ng_fs_pairs *to, uint32_t first_h,
                               pair_class class) {
    const uint32_t size = 64 * block->words;
    const double start = (double)(int64_t)block->start;
    const vector h = first_h + 6 * lane_numbers;
    const vector laps = (vector)_mm256_setr_m128i(
        laps_before(start, _mm256_castsi256_si128((__m256i)h), class.k),
        laps_before(start, _mm256_extracti128_si256((__m256i)h, 1), class.k));
    const vector k = (vector)_mm256_max_epu32((__m256i)(6 * laps + class.k),
                                              (__m256i)(h + (class.k + 6 - class.h) % 6));
    vector offset = h * k - (uint32_t)block->start, far = offset - k;
    for (uint32_t reach = 0; reach < size; reach += 6 * first_h) {
        append_chosen(to, top_bits((vector)(offset < size)), far, offset, h);
        offset += 6 * h;
        far += 6 * h - 6;
    }
}

NG_INLINE void list_pairs(const ng_fs_block *block, ng_fs_pairs *pairs, uint32_t first_h,
                          pair_class class) {
    ng_fs_pairs to = *pairs;
#pragma GCC unroll 2
    for (uint32_t row = 0; row < ROW_GROUP; row += 8)
        list_eight_rows(block, &to, first_h + 6 * row, class);
    pairs->count = to.count;
}

/* An index reaches 2^31 half-words. */
static inline bool too_long_to_index(ng_fs_tail tail) { return tail.word_mask >> 30; }

static inline vector half_words(ng_fs_tail tail, uint64_t base, vector offsets) {
    return ((vector)((signed_vector)offsets >> 5) + (uint32_t)(base / 32)) &
           (2 * (uint32_t)tail.word_mask + 1);
}

/* A tight loop of plain loads, to keep many cache misses in flight. */
static inline void look_up(ng_fs_tail tail, uint32_t *indexes, size_t vectors) {
    for (uint32_t *at = indexes; at < indexes + 8 * vectors; at += 8)
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            uint32_t half;
            memcpy(&half, (const char *)tail.words + 4 * (size_t)at[i], sizeof half);
            __asm__("" : "+r"(half)); /* or GCC makes a gather of it */
            at[i] = half;
        }
}

static inline void keep_far_losers(const ng_fs_block *block, ng_fs_pairs *pairs) {
    enum { CHUNK = 512 };
    const ng_fs_tail tail = block->tail;
    if (too_long_to_index(tail)) {
        keep_far_losers_plainly(block, pairs);
        return;
    }
    const ng_fs_pairs from = *pairs;
    const uint64_t start = block->start;
    size_t kept = 0;
    for (size_t done = 0; done < from.count; done += CHUNK) {
        const size_t vectors = (ng_min(from.count - done, CHUNK) + 7) / 8;
        vector halves[CHUNK / 8];
        for (size_t v = 0; v < vectors; v++)
            halves[v] = half_words(tail, start, load(from.far + done + 8 * v));
        look_up(tail, (uint32_t *)halves, vectors);
        for (size_t v = 0, i = done; v < vectors; v++, i += 8) {
            const uint32_t losers =
                ~top_bits(halves[v] << (~load(from.far + i) & 31)) & lanes_below(from.count - i);
            const __m256i order = packing(losers);
            store_packed(from.offset + kept, order, load(from.offset + i));
            store_packed(from.h + kept, order, load(from.h + i));
            kept += (size_t)__builtin_popcount(losers);
        }
    }
    pairs->count = kept;
}

/* The targets of bucket entries, as bits scattered over the lanes. Each of `chosen` is 0 or 1. */
static inline __m256i target_bits(vector chosen, vector entries) {
    const __m256i low = _mm256_sllv_epi32((__m256i)chosen, (__m256i)(entries & 63)),
                  high = _mm256_sllv_epi32((__m256i)chosen, (__m256i)((entries & 63) ^ 32));
    return _mm256_unpacklo_epi32(low, high) | _mm256_unpackhi_epi32(low, high);
}

static inline vector ones_below(uint32_t first, uint32_t size) {
    return (lane_numbers + first - size) >> 31;
}

static inline uint64_t bucket_targets(const ng_fs_block *block, uint32_t word) {
    const uint32_t size = block->bucket_sizes[word];
    __m256i bits = _mm256_setzero_si256();
    for (uint32_t i = 0; i < size || i < 40; i += 8)
        bits |= target_bits(ones_below(i, size), load(block->buckets[word] + i));
    return or_lanes(bits);
}

static inline uint64_t bucket_winners(const ng_fs_block *block, uint32_t word) {
    const ng_fs_tail tail = block->tail;
    if (too_long_to_index(tail)) return bucket_winners_plainly(block, word);
    const uint32_t size = block->bucket_sizes[word];
    __m256i bits = _mm256_setzero_si256();
    for (uint32_t i = 0; i < size || i < 32; i += 8) {
        const vector entry = load(block->buckets[word] + i), chosen = ones_below(i, size);
        const vector near = ((entry & 63) - (entry >> 6)) & -chosen;
        vector halves = half_words(tail, block->start + 64 * (uint64_t)word, near);
        halves = (vector)_mm256_i32gather_epi32((const int *)tail.words, (__m256i)halves, 4);
        bits |= target_bits(~halves >> (near & 31) & chosen, entry);
    }
    return or_lanes(bits);
}

#endif
