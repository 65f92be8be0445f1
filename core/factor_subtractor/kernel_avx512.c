/* The kernel's steps for AVX-512 with VBMI2 (Ice Lake, Zen 4 and later). */
#include "core/factor_subtractor/kernel_steps.h"
#include "core/factor_subtractor/kernel_trial.h"

#include <immintrin.h>

typedef __m512i vector;

enum { SELECT = 0xca /* a ? b : c */, OR_AND_NOT = 0xf4 /* a | (b & ~c) */ };
enum { ROUND_UP = _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC };
enum { CHUNK = 32 /* vectors of each row between transpositions, so that they stay in L1 */ };

static inline vector all(uint64_t value) { return _mm512_set1_epi64((int64_t)value); }
static inline vector all32(uint32_t value) { return _mm512_set1_epi32((int32_t)value); }
static inline vector lane_numbers(void) { return _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7); }
static inline uint64_t first_lane(vector bits) { return (uint64_t)bits[0]; }

static inline __mmask16 lanes_below(size_t count) {
    return (__mmask16)_bzhi_u32(0xffff, (uint32_t)ng_min(count, 16));
}

/* The OR of all lanes, in every lane. */
static inline vector or_lanes(vector bits) {
    bits |= _mm512_shuffle_i64x2(bits, bits, 0x4e);
    bits |= _mm512_shuffle_i64x2(bits, bits, 0xb1);
    return bits | _mm512_shuffle_epi32(bits, _MM_PERM_BADC);
}

static inline void store_chosen(void *to, __mmask16 chosen, vector values) {
    _mm512_storeu_si512(to, _mm512_mask_compress_epi32(values, chosen, values));
}

/* A row_position for each of eight words. */
typedef struct {
    vector phase, far;
} row_cursor;

NG_INLINE row_cursor start_row(uint64_t start, uint32_t h) {
    const row_position first = first_in_row(start, h);
    const vector skipped = _mm512_slli_epi64(lane_numbers(), 6) - all(first.phase);
    const vector multiples =
        _mm512_cvt_roundpd_epi64(_mm512_cvtepi64_pd(skipped) / _mm512_set1_pd(h), ROUND_UP);
    const vector far = _mm512_mul_epu32(multiples, all(h - 1));
    return (row_cursor){.phase = far + multiples - skipped, .far = far + all(first.far)};
}

NG_INLINE vector mask_eight_words(const ng_fs_block *block, row_cursor *at, uint32_t h) {
    const uint64_t word = first_lane(at->far) / 64, *const row = block->far_rows[h];
    const vector index = _mm512_srli_epi64(at->far, 6) - all(word);
    if (h + 8 < NG_FS_SHORT) __builtin_prefetch(block->far_rows[h + 8] + word, 0, 2);
    const vector first = _mm512_loadu_si512(row + word),
                 second = _mm512_loadu_si512(row + word + 8);
    vector bits =
        _mm512_shrdv_epi64(_mm512_permutex2var_epi64(first, index, second),
                           _mm512_permutex2var_epi64(first, index + all(1), second), at->far);
#pragma GCC unroll 5
    for (uint32_t distance = 16; distance; distance /= 2)
        if (distance * h < 64)
            bits = _mm512_ternarylogic_epi64(all(arrivals(h, distance)),
                                             _mm512_slli_epi64(bits, distance), bits, SELECT);
    bits = _mm512_sllv_epi64(~bits & all(comb(h)), at->phase);
    const vector behind = at->phase - all(512 % h), wraps = _mm512_srai_epi64(behind, 63);
    at->phase = behind + (wraps & all(h));
    at->far += all(512 / h * (uint64_t)(h - 1)) + (wraps & all(h - 1));
    return bits;
}

static inline void transpose(vector *out, const vector *rows) {
    vector pairs[8], quads[8];
    for (uint32_t i = 0; i < 8; i += 2) {
        pairs[i] = _mm512_unpacklo_epi64(rows[i], rows[i + 1]);
        pairs[i + 1] = _mm512_unpackhi_epi64(rows[i], rows[i + 1]);
    }
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t from = i / 2 * 4 + i % 2;
        quads[from] = _mm512_shuffle_i64x2(pairs[from], pairs[from + 2], 0x88);
        quads[from + 2] = _mm512_shuffle_i64x2(pairs[from], pairs[from + 2], 0xdd);
    }
    for (uint32_t i = 0; i < 4; i++) {
        out[i] = _mm512_shuffle_i64x2(quads[i], quads[i + 4], 0x88);
        out[i + 4] = _mm512_shuffle_i64x2(quads[i], quads[i + 4], 0xdd);
    }
}

NG_INLINE void mask_group(const ng_fs_block *block, uint32_t first_h) {
    const uint32_t steps = (block->words + 7) / 8;
    vector *out = (vector *)ng_fs_far_losers(block, 0, first_h);
    vector masks[CHUNK][8];
    row_cursor cursors[8];
#pragma GCC unroll 8
    for (uint32_t h = first_h; h < first_h + 8; h++)
        cursors[h % 8] = start_row(block->start, (uint32_t)ng_max(h, 2));
    for (uint32_t done = 0; done < steps; done += CHUNK) {
        const uint32_t size = (uint32_t)ng_min(steps - done, CHUNK);
#pragma GCC unroll 4
        for (uint32_t h = first_h; h < first_h + 8; h += 2)
            for (uint32_t step = 0; step < size; step++) {
                vector *const to = &masks[step][h % 8];
                if (h == 0) to[0] = to[1] = _mm512_setzero_si512();
                else {
                    to[0] = mask_eight_words(block, &cursors[h % 8], h);
                    to[1] = mask_eight_words(block, &cursors[h % 8 + 1], h + 1);
                }
            }
        for (uint32_t step = 0; step < size; step++, out += 8) {
            vector *const nearly_sure = (vector *)block->nearly_sure + done + step,
                          *const hopeful = (vector *)block->hopeful + done + step;
            vector sure = *nearly_sure, hope = *hopeful;
#pragma GCC unroll 8
            for (uint32_t h = first_h; h < first_h + 8; h++)
                FORECAST(sure, hope, h, masks[step][h % 8]);
            *nearly_sure = sure;
            *hopeful = hope;
            transpose(out, masks[step]);
        }
    }
}

static inline void mask_short_pairs(ng_fs_block *block) {
#pragma GCC unroll 8
    for (uint32_t h = 0; h < NG_FS_SHORT; h += 8) mask_group(block, h);
    find_trial_residues(block);
}

static inline void append_chosen(ng_fs_pairs *to, __mmask16 chosen, vector far, vector offset,
                                 vector h) {
    store_chosen(to->far + to->count, chosen, far);
    store_chosen(to->offset + to->count, chosen, offset);
    store_chosen(to->h + to->count, chosen, h);
    to->count += (size_t)__builtin_popcount(chosen);
}

static inline void copy_pairs(ng_fs_pairs *to, const ng_fs_pairs *from, const uint32_t *routes,
                              uint32_t route) {
    ng_fs_pairs out = *to;
    const ng_fs_pairs in = *from;
    for (size_t i = 0; i < in.count; i += 16)
        append_chosen(&out,
                      _mm512_mask_cmpeq_epi32_mask(lanes_below(in.count - i),
                                                   _mm512_loadu_si512(routes + i), all32(route)),
                      _mm512_loadu_si512(in.far + i), _mm512_loadu_si512(in.offset + i),
                      _mm512_loadu_si512(in.h + i));
    to->count = out.count;
}

static inline __m256i laps_before(double start, __m256i h, uint32_t residue) {
    const __m512d real_h = _mm512_cvtepi32_pd(h);
    const __m512d gap = _mm512_fnmadd_pd(real_h, _mm512_set1_pd(residue), _mm512_set1_pd(start));
    return _mm512_cvt_roundpd_epi32(gap / (real_h * _mm512_set1_pd(6)), ROUND_UP);
}

NG_INLINE void list_pairs(const ng_fs_block *block, ng_fs_pairs *pairs, uint32_t first_h,
                          pair_class class) {
    const uint32_t size = 64 * block->words;
    const double start = (double)(int64_t)block->start;
    const vector h =
        _mm512_add_epi32(all32(first_h), _mm512_setr_epi32(0, 6, 12, 18, 24, 30, 36, 42, 48, 54, 60,
                                                           66, 72, 78, 84, 90));
    const vector laps = _mm512_inserti64x4(
        _mm512_castsi256_si512(laps_before(start, _mm512_castsi512_si256(h), class.k)),
        laps_before(start, _mm512_extracti64x4_epi64(h, 1), class.k), 1);
    const vector k =
        _mm512_max_epu32(_mm512_add_epi32(_mm512_mullo_epi32(laps, all32(6)), all32(class.k)),
                         _mm512_add_epi32(h, all32((class.k + 6 - class.h) % 6)));
    const vector stride = _mm512_mullo_epi32(h, all32(6)),
                 far_stride = _mm512_sub_epi32(stride, all32(6));
    vector offset = _mm512_sub_epi32(_mm512_mullo_epi32(h, k), all32((uint32_t)block->start));
    vector far = _mm512_sub_epi32(offset, k);
    ng_fs_pairs to = *pairs;
    for (uint32_t reach = 0; reach < size; reach += 6 * first_h) {
        append_chosen(&to, _mm512_cmplt_epu32_mask(offset, all32(size)), far, offset, h);
        offset = _mm512_add_epi32(offset, stride);
        far = _mm512_add_epi32(far, far_stride);
    }
    pairs->count = to.count;
}

/* Gathers reach 2^31 half-words. */
static inline bool too_long_to_gather(ng_fs_tail tail) { return tail.word_mask >> 30; }

static inline __mmask16 losers_among(ng_fs_tail tail, __mmask16 lanes, uint64_t base,
                                     vector offsets) {
    const vector index =
        _mm512_add_epi32(_mm512_srai_epi32(offsets, 5), all32((uint32_t)(base / 32))) &
        all32(2 * (uint32_t)tail.word_mask + 1);
    const vector words =
        _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), lanes, index, tail.words, 4);
    return _mm512_mask_testn_epi32_mask(lanes, _mm512_rorv_epi32(words, offsets), all32(1));
}

static inline void keep_far_losers(const ng_fs_block *block, ng_fs_pairs *pairs) {
    const ng_fs_tail tail = block->tail;
    if (too_long_to_gather(tail)) {
        keep_far_losers_plainly(block, pairs);
        return;
    }
    const ng_fs_pairs from = *pairs;
    const uint64_t start = block->start;
    size_t kept = 0;
    /* Each mask takes the place of far numbers that have been read. */
    int32_t *const masks = from.far;
    for (size_t i = 0; i < from.count; i += 16)
        masks[i] = losers_among(tail, lanes_below(from.count - i), start,
                                _mm512_loadu_si512(from.far + i));
    for (size_t i = 0; i < from.count; i += 16) {
        const __mmask16 losers = (__mmask16)masks[i];
        const vector offset = _mm512_loadu_si512(from.offset + i),
                     h = _mm512_loadu_si512(from.h + i);
        store_chosen(from.offset + kept, losers, offset);
        store_chosen(from.h + kept, losers, h);
        kept += (size_t)__builtin_popcount(losers);
    }
    pairs->count = kept;
}

/* The targets of the chosen bucket entries, as bits scattered over the lanes. */
static inline vector target_bits(__mmask16 chosen, vector entries) {
    const vector bit = entries & all32(63), low = _mm512_maskz_sllv_epi32(chosen, all32(1), bit);
    const vector high = _mm512_maskz_sllv_epi32(chosen, all32(1), bit ^ all32(32));
    return _mm512_unpacklo_epi32(low, high) | _mm512_unpackhi_epi32(low, high);
}

static inline uint64_t bucket_targets(const ng_fs_block *block, uint32_t word) {
    const uint32_t size = block->bucket_sizes[word];
    vector bits = _mm512_setzero_si512();
    for (uint32_t i = 0; i < size || i < 32; i += 16)
        bits |= target_bits(lanes_below(ng_max(size, i) - i),
                            _mm512_loadu_si512(block->buckets[word] + i));
    return first_lane(or_lanes(bits));
}

static inline uint64_t bucket_winners(const ng_fs_block *block, uint32_t word) {
    if (too_long_to_gather(block->tail)) return bucket_winners_plainly(block, word);
    const uint32_t size = block->bucket_sizes[word];
    vector bits = _mm512_setzero_si512();
    /* Two rounds nearly always do, and a fixed number spares a mispredicted branch. */
    for (uint32_t i = 0; i < size || i < 32; i += 16) {
        const vector entry = _mm512_loadu_si512(block->buckets[word] + i), bit = entry & all32(63);
        const __mmask16 losers = losers_among(block->tail, lanes_below(ng_max(size, i) - i),
                                              block->start + 64 * (uint64_t)word,
                                              _mm512_sub_epi32(bit, _mm512_srli_epi32(entry, 6)));
        bits |= target_bits(losers, entry);
    }
    return first_lane(or_lanes(bits));
}

static inline vector short_round(const vector *far_losers, vector before, vector given,
                                 vector guess) {
    vector found[2] = {given, _mm512_setzero_si512()};
#pragma GCC unroll 8
    for (uint64_t i = 0; i < 8; i++) {
        const vector near = _mm512_shldv_epi64(guess, before, lane_numbers() + all(8 * i));
        found[i % 2] = _mm512_ternarylogic_epi64(found[i % 2], far_losers[i], near, OR_AND_NOT);
    }
    return or_lanes(found[0] | found[1]);
}

static inline uint64_t settle_short_pairs(const ng_fs_block *block, uint32_t word, uint64_t before,
                                          uint64_t given, uint64_t guess) {
    vector far_losers[8];
    for (uint32_t i = 0; i < 8; i++)
        far_losers[i] = _mm512_load_si512(ng_fs_far_losers(block, word, 8 * i));
    vector next = short_round(far_losers, all(before), all(given), all(guess)), last;
    next = short_round(far_losers, all(before), all(given), next);
    do {
        last = next;
        next = short_round(far_losers, all(before), all(given), last);
    } while (first_lane(last ^ next));
    return first_lane(next);
}

static inline __m512 floats(const uint32_t *values) {
    return _mm512_cvtepi32_ps(_mm512_loadu_si512(values));
}

/* Exact for whole numbers below 2^24. */
static inline uint32_t dividing(__m512 values, __m512 moduli) {
    const __m512 quotients = _mm512_roundscale_ps(values * (_mm512_set1_ps(1) / moduli),
                                                  _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
    return _mm512_cmp_ps_mask(quotients * moduli, values, _CMP_EQ_OQ);
}

/* Appends those of the products that are from `least` to the block's root. */
static inline uint32_t append_divisors(const ng_fs_block *block, uint32_t *out, __m512 products,
                                       uint32_t least) {
    const vector h = _mm512_cvttps_epi32(products);
    const __mmask16 keep =
        _mm512_cmple_epu32_mask(_mm512_sub_epi32(h, all32(least)), all32(block->root - least));
    store_chosen(out, keep, h);
    return (uint32_t)__builtin_popcount(keep);
}

static inline __m512 first_floats(const uint32_t *values, uint32_t count) {
    return _mm512_cvtepi32_ps(_mm512_maskz_loadu_epi32(lanes_below(count), values));
}

/* Each factor doubles the list, less what grows too large. */
static uint32_t list_by_doubling(const ng_fs_block *block, uint32_t *out, __m512 smooth,
                                 uint32_t small, uint64_t entry) {
    uint32_t count = append_divisors(block, out, smooth, 1), kept = 0;
    while (small | entry) {
        const uint32_t p = small ? trial_primes[_tzcnt_u32(small)] : ng_factor_slot(entry, 0);
        entry >>= small ? 0 : NG_FACTOR_SLOT_BITS;
        small = _blsr_u32(small);
        for (uint32_t i = 0, end = count; i < end; i += 16)
            count += append_divisors(block, out + count,
                                     first_floats(out + i, end - i) * _mm512_set1_ps((float)p), 1);
    }
    for (uint32_t i = 0; i < count; i += 16) {
        const vector h = _mm512_loadu_si512(out + i);
        const __mmask16 keep =
            _mm512_mask_cmpge_epu32_mask(lanes_below(count - i), h, all32(NG_FS_SHORT));
        store_chosen(out + kept, keep, h);
        kept += (uint32_t)__builtin_popcount(keep);
    }
    return kept;
}

/* With at most three factors beyond the grid, the divisors are eight products, with no branch. */
static inline uint32_t list_long_divisors(const ng_fs_block *block, uint32_t *out, uint64_t n,
                                          uint64_t entry) {
    const __m512 offset = _mm512_set1_ps((float)(uint32_t)(n - block->start));
    const __m512 primes = floats(trial_moduli[0]),
                 residues = floats(block->trial_residues[0]) + offset;
    const uint32_t small =
        dividing(residues, primes) |
        dividing(floats(block->trial_residues[1]) + offset, floats(trial_moduli[1])) << 16;
    const uint32_t first = ng_factor_slot(entry, 0), second = ng_factor_slot(entry, 1);
    const uint32_t factors = (uint32_t)__builtin_popcount(small) + !!first + !!second;
    const uint32_t unseen_factors = dividing(residues, primes * primes) >> 2 |
                                    (small >> 16 & LAST_POWERS) | ng_factor_slot(entry, 2) |
                                    (uint32_t)square_divides(first, n) |
                                    (uint32_t)square_divides(second, n);
    if (NG_UNLIKELY(unseen_factors | (factors > 7)))
        return list_long_divisors_plainly(block, out, n, entry);
    const uint32_t in_grid =
        dividing(_mm512_set1_ps((float)(uint32_t)(n % 144)), floats(smooth_grid));
    const __m512 smooth = _mm512_maskz_mov_ps((__mmask16)(in_grid & 0x7fff), floats(smooth_grid));
    if (NG_UNLIKELY(factors > 3)) return list_by_doubling(block, out, smooth, small, entry);
    const float p = (float)trial_primes[_tzcnt_u32(small)];
    const float q = (float)(second | trial_primes[_tzcnt_u32(_blsr_u32(small))]);
    const float r = (float)(first | trial_primes[_tzcnt_u32(_blsr_u32(_blsr_u32(small)))]);
    const float products[8] = {1, p, q, p * q, r, r * p, r * q, p * q * r};
    uint32_t count = 0;
    for (uint32_t i = 0; i < 8; i++)
        count +=
            append_divisors(block, out + count, smooth * _mm512_set1_ps(products[i]), NG_FS_SHORT);
    return count;
}

#include "core/factor_subtractor/kernel_body.h"

const ng_fs_kernel ng_fs_kernel_avx512 = {prepare, decide};
