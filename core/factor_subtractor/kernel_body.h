/* The kernel's logic, compiled once for each instruction set. Short pairs are tried 64 numbers at
 * a time. Of the long pairs, only six classes in 36 are listed. The others matter only around a
 * loser that is 0 or 4 modulo 6, and such a loser is rare enough to be factored: it tries all its
 * own pairs, and marks the winners whose near number it is. */
#ifndef NG_FS_KERNEL_BODY_H
#define NG_FS_KERNEL_BODY_H

#include "core/factor_subtractor/kernel_steps.h"

/* These are all the classes in which neither n nor its near number is 0 or 4 modulo 6. */
static const pair_class listed_classes[] = {{5, 5}, {1, 2}, {1, 3}, {5, 4}};

/* These settle most multiples of 6, which spares factoring them. Any of them may be skipped. */
static const pair_class helpful_classes[] = {{4, 3}, {3, 4}};

enum { FARTHEST = INT32_MAX - 1024 /* the k from which a far number does not fit ng_fs_pairs */ };

static inline uint64_t first_with_residue(uint64_t start, uint32_t residue) {
    return start + (residue + 6 - start % 6) % 6;
}

/* 6t has a divisor from 64 up, its one large prime aside, only if t has a sieved prime or one of
 * these as a factor. */
static inline void find_long_sixths(const ng_fs_block *block) {
    static const uint8_t factors[] = {11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59,
                                      61, 12, 14, 15, 16, 18, 20, 21, 25, 27, 35, 49};
    const uint32_t words = block->words / 6 + 1;
    uint64_t *const marks = block->long_sixths;
    for (size_t word = 0; word < words; word++) {
        uint64_t sieved = 0;
        for (uint64_t i = 0; i < 64; i++)
            sieved |= (uint64_t)(block->factor_entries[0][64 * word + i] != 0) << i;
        marks[word] = sieved;
    }
#pragma GCC unroll 25
    for (uint32_t i = 0; i < NG_LENGTH(factors); i++) {
        row_position at = first_in_row((block->start + 5) / 6, factors[i]);
        for (uint32_t word = 0; word < words; word++, at = next_in_row(at, factors[i]))
            marks[word] |= comb(factors[i]) << at.phase;
    }
}

/* Moves each of the low 11 bits from place i to place 6i. */
static inline uint64_t spread_by_six(uint64_t bits) {
    const uint64_t copies = 0x108421, teeth = 0x1041041;
    return ((bits & 31) * copies & teeth) | ((bits >> 5 & 31) * copies & teeth) << 30 |
           (bits >> 10 & 1) << 60;
}

static inline void mark_unsure(const ng_fs_block *block) {
    for (uint32_t i = 0; i < 2; i++)
        ng_factor_table_fill(block->factor_entries[i], block->primes,
                             first_with_residue(block->start, 4 * i), 6, 64 * block->words / 6 + 1);
    find_long_sixths(block);
    uint32_t phase = (uint32_t)(first_with_residue(block->start, 0) - block->start);
    for (uint32_t word = 0, sixth = 0; word < block->words; word++) {
        const uint32_t next_phase = phase == 4 ? 0 : phase + 2;
        block->unsure[word] = spread_by_six(ng_bits_at(block->long_sixths, sixth)) << phase |
                              comb(6) << (phase ? phase - 2 : 4);
        sixth += phase == 4 ? 10 : 11;
        phase = next_phase;
    }
}

static inline void mark_for_factoring(const ng_fs_block *block, uint32_t offset) {
    block->unsure[offset / 64] |= UINT64_C(1) << offset % 64;
}

/* When a list is full, the numbers that its pairs came from are factored instead. */
static inline ng_fs_pairs *with_room(const ng_fs_block *block, ng_fs_pairs *pairs) {
    if (pairs->count <= block->list_room) return pairs;
    while (pairs->count) {
        const size_t i = --pairs->count;
        mark_for_factoring(block, pairs->offset[i] - (pairs == &block->outgoing ? pairs->h[i] : 0));
    }
    return pairs;
}

/* In two passes, because a store whose address waits for a load would hold up the next load. */
static inline void add_to_buckets(ng_fs_block *block, const ng_fs_pairs *pairs) {
    const ng_fs_pairs from = *pairs;
    uint32_t *const restrict sizes = block->bucket_sizes, *const restrict slots = *block->buckets;
    uint32_t *const restrict places = (uint32_t *)from.far, most = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < from.count; i++) places[i] = sizes[from.offset[i] / 64]++;
    for (size_t i = 0; i < from.count; i++) most = places[i] > most ? places[i] : most;
    for (size_t i = 0; most >= block->bucket_room && i < from.count; i++) {
        if (places[i] < block->bucket_room) continue;
        sizes[from.offset[i] / 64] = places[i] = block->bucket_room;
        ng_fs_pairs *const crowded = with_room(block, &block->crowded);
        crowded->offset[crowded->count] = from.offset[i];
        crowded->h[crowded->count++] = from.h[i];
    }
    for (size_t i = 0; i < from.count; i++) {
        places[i] += from.offset[i] / 64 * NG_FS_BUCKET;
        from.h[i] = from.h[i] << 6 | from.offset[i] % 64;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < from.count; i++) slots[places[i]] = from.h[i];
}

static void fill_buckets(ng_fs_block *block, ng_fs_pairs *pairs) {
    /* Once the tail outgrows the caches, prefetches keep more misses in flight than loads do. */
    if (block->start >> 32)
        for (size_t i = 0; i < pairs->count; i++)
            __builtin_prefetch(
                ng_fs_tail_word(block->tail, block->start + (uint64_t)(int64_t)pairs->far[i]), 0,
                2);
    keep_far_losers(block, pairs);
    add_to_buckets(block, pairs);
    pairs->count = 0;
}

static inline uint64_t cofactor(uint64_t n, uint32_t h) {
    return (uint64_t)(int64_t)((double)(int64_t)n / h);
}

/* For pairs whose k is FARTHEST or more. Their far numbers are long known. */
static void fill_buckets_from_afar(ng_fs_block *block, ng_fs_pairs *pairs) {
    const ng_fs_pairs from = *pairs;
    for (size_t i = 0; i < from.count; i++) {
        const uint64_t n = block->start + from.offset[i];
        from.far[i] = (int32_t)ng_fs_tail_loses(block->tail, n - cofactor(n, from.h[i]));
    }
    pairs->count = 0;
    for (size_t i = 0; i < from.count; i++) {
        from.offset[pairs->count] = from.offset[i];
        from.h[pairs->count] = from.h[i];
        pairs->count += (size_t)from.far[i];
    }
    add_to_buckets(block, pairs);
    pairs->count = 0;
}

static void list_distant_row(ng_fs_block *block, uint32_t h, pair_class class) {
    ng_fs_pairs *const batch = &block->batch;
    const uint64_t first = h * first_cofactor(block->start, h, class) - block->start;
    for (uint32_t offset = (uint32_t)first; offset < 64 * block->words; offset += 6 * h) {
        batch->offset[batch->count] = offset;
        batch->h[batch->count++] = h;
    }
    fill_buckets_from_afar(block, batch);
}

NG_INLINE uint32_t first_row(uint32_t h, pair_class class) {
    return h + (class.h + 6 - NG_FS_SHORT % 6) % 6;
}

static void fill_buckets_where_needed(ng_fs_block *block, ng_fs_pairs *pairs) {
    const uint32_t *const restrict offsets = pairs->offset;
    const uint64_t *const restrict nearly_sure = block->nearly_sure;
    uint32_t *const restrict settled = block->routes;
    const size_t count = pairs->count;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        settled[i] = nearly_sure[offsets[i] / 64] >> offsets[i] % 64 & 1;
    copy_pairs(&block->batch, pairs, settled, 0);
    pairs->count = 0;
    fill_buckets(block, &block->batch);
}

/* All classes go through the rows together, since neighbouring rows share cache lines. */
static void list_long_pairs(ng_fs_block *block, uint64_t known) {
    const uint64_t end = block->start + 64 * (uint64_t)block->words;
    /* n - n/h < known for every n in the block while h is at most this. */
    const uint64_t last_early = known == block->start ? UINT64_MAX : (end - 1) / (end - known);
    ng_fs_pairs helpful = block->of_suspects; /* borrows its room */
    uint32_t h = NG_FS_SHORT;
    for (; end / h >= FARTHEST; h += 6)
        for (size_t i = 0; i < NG_LENGTH(listed_classes); i++)
            list_distant_row(block, first_row(h, listed_classes[i]), listed_classes[i]);
    for (; h < block->root; h += 6 * ROW_GROUP) {
        ng_fs_pairs *const to =
            h + 6 * ROW_GROUP <= last_early ? &block->batch : with_room(block, &block->late);
        ng_fs_pairs pairs = *to;
#pragma GCC unroll 6
        for (size_t i = 0; i < NG_LENGTH(listed_classes); i++)
            list_pairs(block, &pairs, first_row(h, listed_classes[i]), listed_classes[i]);
        to->count = pairs.count;
        if (to != &block->batch) continue;
#pragma GCC unroll 2
        for (size_t i = 0; i < NG_LENGTH(helpful_classes); i++)
            list_pairs(block, &helpful, first_row(h, helpful_classes[i]), helpful_classes[i]);
        if (block->batch.count + helpful.count >= 2 * NG_FS_BATCH)
            fill_buckets_where_needed(block, &helpful);
    }
    fill_buckets_where_needed(block, &helpful);
}

static inline uint32_t list_suspects(const ng_fs_block *block) {
    uint32_t count = 0, *const suspects = block->suspects;
    for (uint32_t word = 0; word < block->words; word++) {
        const uint64_t sixths = comb(6) << (2 * ((block->start / 64 + word) % 3));
        uint64_t found =
            block->unsure[word] & sixths &
            ~(block->nearly_sure[word] | block->hopeful[word] | bucket_targets(block, word));
        block->unsure[word] ^= found;
        const uint32_t end = count + (uint32_t)__builtin_popcountll(found);
        /* Three at a time, whether they are there or not, so that this seldom loops. */
        do
            for (uint32_t i = 0; i < 3; i++, found &= found - 1)
                suspects[count++] =
                    64 * word + (uint32_t)__builtin_ctzll(found | UINT64_C(1) << 63);
        while (found);
        count = end;
    }
    return count;
}

enum { NO_PAIR, EARLY, LATE, OUTGOING, DISTANT };

/* Moves each pair `step` places along its row, and says where it goes. */
static inline void route_pairs(const ng_fs_block *block, uint64_t known, uint32_t step) {
    const size_t count = block->of_suspects.count;
    const uint32_t *const restrict hs = block->of_suspects.h, size = 64 * block->words;
    uint32_t *const restrict offsets = block->of_suspects.offset, *const restrict routes =
                                                                      block->routes;
    int32_t *const restrict fars = block->of_suspects.far;
    const int32_t first_late = -(int32_t)(block->start - known);
    const double start = (double)(int64_t)block->start;
    for (size_t i = 0; i < count; i++) {
        const int32_t h = (int32_t)hs[i], offset = (int32_t)(offsets[i] += step * hs[i]);
        const double exact_k = (start + offset) / h;
        const int32_t k = (int32_t)(exact_k < FARTHEST ? exact_k : FARTHEST);
        fars[i] = offset - k;
        const uint32_t inside = k == FARTHEST ? DISTANT : offset - k < first_late ? EARLY : LATE;
        /* If the near number is 0 or 4 modulo 6 and loses, it pushes this pair itself. */
        const bool pushed = !step & ((hs[i] % 6 | 2) == 2);
        routes[i] = ((h > k) | pushed) ? NO_PAIR : (uint32_t)offset < size ? inside : OUTGOING;
    }
}

/* Each divisor h of a suspect n = h * k gives two pairs: (h, k), and (h, k + 1) with n as its near
 * number. Both are then treated like listed pairs. */
static void file_suspect_pairs(ng_fs_block *block, uint64_t known) {
    ng_fs_pairs *const pairs = &block->of_suspects;
    for (uint32_t step = 0; step < 2; step++) {
        route_pairs(block, known, step);
        copy_pairs(with_room(block, &block->late), pairs, block->routes, LATE);
        if (step) copy_pairs(with_room(block, &block->outgoing), pairs, block->routes, OUTGOING);
        copy_pairs(&block->batch, pairs, block->routes, EARLY);
        fill_buckets(block, &block->batch);
        if (block->start / 32 < FARTHEST) continue;
        copy_pairs(&block->batch, pairs, block->routes, DISTANT);
        fill_buckets_from_afar(block, &block->batch);
    }
    pairs->count = 0;
}

/* Factoring a loser while deciding stalls the one thread that can decide, so most are foreseen. */
static void factor_suspects(ng_fs_block *block, uint64_t known) {
    ng_fs_pairs *const pairs = &block->of_suspects;
    const uint32_t suspects = list_suspects(block);
    for (uint32_t i = 0; i < suspects; i++) {
        const uint32_t offset = block->suspects[i];
        const uint32_t count =
            list_long_divisors(block, pairs->h + pairs->count, block->start + offset,
                               block->factor_entries[0][offset / 6]);
        uint32_t *const offsets = pairs->offset + pairs->count;
        for (size_t done = 0; done <= count; done += 32)
            for (size_t j = 0; j < 32; j++) offsets[done + j] = offset;
        pairs->count += count;
        if (pairs->count >= NG_FS_BATCH) file_suspect_pairs(block, known);
    }
    file_suspect_pairs(block, known);
}

static inline void push_outgoing(ng_fs_block *block) {
    const ng_fs_tail tail = block->tail;
    const ng_fs_pairs from = block->outgoing;
    for (size_t i = 0; i < from.count; i++) {
        const uint64_t n = block->start + from.offset[i], far = n - cofactor(n, from.h[i]);
        *ng_fs_tail_word(tail, n) |=
            (ng_fs_tail_loses(tail, n - from.h[i]) & ng_fs_tail_loses(tail, far)) << n % 64;
    }
    block->outgoing.count = 0;
}

static void prepare(ng_fs_block *block, uint64_t known) {
    mark_unsure(block);
    memset(block->nearly_sure, 0, block->words * sizeof *block->nearly_sure);
    memset(block->hopeful, 0, block->words * sizeof *block->hopeful);
    mask_short_pairs(block);
    memset(block->bucket_sizes, 0, block->words * sizeof *block->bucket_sizes);
    list_long_pairs(block, known);
    factor_suspects(block, known);
}

/* Whether n wins by one of the listed divisors. If not, marks the winners whose near number it is.
 * It seldom wins, so the marks are made in the same pass, and taken back if it does. */
static inline bool win_or_push(const ng_fs_block *block, uint64_t n, uint32_t count) {
    const ng_fs_tail tail = block->tail;
    const uint32_t *const divisors = block->divisors;
    uint64_t *const overwritten = block->overwritten, wins = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t h = divisors[i], k = cofactor(n, divisors[i]);
        wins |= ng_fs_tail_loses(tail, n - h) & ng_fs_tail_loses(tail, n - k);
        uint64_t *const target = ng_fs_tail_word(tail, n + h);
        overwritten[i] = *target;
        *target |= (ng_fs_tail_loses(tail, n + h - k - 1) & (h <= k + 1)) << (n + h) % 64;
    }
    if (!wins) return false;
    while (count--) *ng_fs_tail_word(tail, n + divisors[count]) = overwritten[count];
    return true;
}

static inline bool wins_by_long_pair(const ng_fs_block *block, uint64_t n) {
    const uint64_t residue = n % 6;
    if (NG_UNLIKELY(residue & 3)) {
        ng_factors factors;
        ng_factor_alone(&factors, block->primes, n);
        return win_or_push(block, n, keep_long_divisors(block, block->divisors, &factors));
    }
    const uint64_t entry = block->factor_entries[residue / 4][(n - block->start) / 6];
    return win_or_push(block, n, list_long_divisors(block, block->divisors, n, entry));
}

static uint64_t crowded_winners(const ng_fs_block *block, uint32_t word) {
    const ng_fs_pairs pairs = block->crowded;
    uint64_t winners = 0;
    for (size_t i = 0; i < pairs.count; i++)
        if (pairs.offset[i] / 64 == word)
            winners |= ng_fs_tail_loses(block->tail, block->start + pairs.offset[i] - pairs.h[i])
                       << pairs.offset[i] % 64;
    return winners;
}

static inline void decide_word(const ng_fs_block *block, uint32_t word) {
    static const uint64_t zero_or_four[3] = {0x1451451451451451, 0x5145145145145145,
                                             0x4514514514514514};
    const uint64_t base = block->start + 64 * (uint64_t)word, likely = zero_or_four[base / 64 % 3];
    const uint64_t before = *ng_fs_tail_word(block->tail, base - 64);
    uint64_t *const out = ng_fs_tail_word(block->tail, base);
    uint64_t given = *out | bucket_winners(block, word);
    if (NG_UNLIKELY(block->bucket_sizes[word] == block->bucket_room))
        given |= crowded_winners(block, word);
    uint64_t winners = *out = settle_short_pairs(block, word, before, given, given | likely);
    /* In rising order, so that each loser is final by the time it marks others. */
    for (uint64_t unsure = block->unsure[word]; unsure & ~winners;) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(unsure & ~winners);
        unsure &= ~UINT64_C(1) << bit;
        if (!wins_by_long_pair(block, base + bit)) continue;
        given |= UINT64_C(1) << bit;
        winners = *out = settle_short_pairs(block, word, before, given, winners | given);
    }
}

static inline void prefetch_word(const ng_fs_block *block, uint32_t word) {
    for (uint32_t h = 0; h < NG_FS_SHORT; h += 8)
        __builtin_prefetch(ng_fs_far_losers(block, word, h));
    __builtin_prefetch(block->buckets[word]);
    __builtin_prefetch(block->buckets[word] + 16);
    __builtin_prefetch(&block->factor_entries[0][word * 32 / 3]);
    __builtin_prefetch(&block->factor_entries[0][word * 32 / 3 + 6]);
    __builtin_prefetch(&block->factor_entries[1][word * 32 / 3]);
}

static void decide(ng_fs_block *block) {
    fill_buckets(block, &block->late);
    for (uint32_t word = 0; word < block->words; word++) {
        prefetch_word(block, word + 2);
        decide_word(block, word);
    }
    push_outgoing(block);
    block->crowded.count = 0;
}

#endif
