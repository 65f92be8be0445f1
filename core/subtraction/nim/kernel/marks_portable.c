#include "core/subtraction/nim/kernel/marks.h"

#include "base/compiler.h"

#include <stdbool.h>
#include <string.h>

enum {
    FLAGGED_BANDS = 64,
    FLAGS_FOR_A_HEAP = FLAGGED_BANDS * NG_SUB_BAND + 64, /* to spread rows over cache sets */
    WORTH_FLAGS = 8,                                     /* moves for each band */
    AHEAD = 8,                                           /* moves, for prefetching */
    MOST_WORDS = NG_SUB_GROUP * 16 / 64,
};

/* All loads go first, because a store whose address waits for one would hold up the next. */
NG_INLINE void load_group(uint64_t *words, const ng_sub_move_run *run, uint32_t bits, size_t move,
                          uint64_t offset) {
    const uint64_t origin = run->origin + offset;
    const uint64_t start = (origin - run->moves[move]) * bits;
    __builtin_prefetch(run->values +
                       (origin + NG_SUB_GROUP - run->moves[ng_min(move + AHEAD, run->count - 1)]) *
                           bits / 8);
#pragma GCC unroll 8
    for (size_t i = 0; i < NG_SUB_GROUP * bits / 64; i++) {
        const uint8_t *const bytes = run->values + start / 8 + 8 * i;
        memcpy(&words[i], bytes, sizeof *words);
        if (bits == 4)
            words[i] = words[i] >> start % 8 | (uint64_t)bytes[8] << 56 << (8 - start % 8);
        __asm__("" : "+r"(words[i]));
    }
}

NG_INLINE uint32_t value_in(const uint64_t *words, uint32_t bits, uint32_t heap) {
    return (uint32_t)(words[heap * bits / 64] >> heap * bits % 64) & ((1U << bits) - 1);
}

NG_INLINE void set_flags(uint8_t (*flags)[FLAGS_FOR_A_HEAP], ng_sub_move_run run, uint32_t bits,
                         uint64_t offset) {
    for (size_t move = 0; move < run.count; move++) {
        uint64_t words[MOST_WORDS];
        load_group(words, &run, bits, move, offset);
#pragma GCC unroll 32
        for (uint32_t i = 0; i < NG_SUB_GROUP; i++) flags[i][value_in(words, bits, i)] = 1;
    }
}

static inline uint32_t pack_eight(const uint8_t *flags) {
    uint64_t word = 0;
    memcpy(&word, flags, sizeof word);
    return (uint32_t)(word * UINT64_C(0x0102040810204080) >> 56);
}

/* Storing a byte is quicker than changing a bit, by enough to pay for packing the bytes. */
NG_CLONED_FOR(NG_X86_V3)
static void mark_by_flags(ng_sub_band *seen, size_t bands, const ng_sub_move_run *runs,
                          size_t run_count, uint64_t offset) {
    uint8_t flags[NG_SUB_GROUP][FLAGS_FOR_A_HEAP];
    for (size_t i = 0; i < NG_SUB_GROUP; i++) memset(flags[i], 0, bands * NG_SUB_BAND);
    for (const ng_sub_move_run *run = runs; run < runs + run_count; run++)
        if (run->bits == 16) set_flags(flags, *run, 16, offset);
        else if (run->bits == 8) set_flags(flags, *run, 8, offset);
        else set_flags(flags, *run, 4, offset);
    for (size_t i = 0; i < NG_SUB_GROUP; i++)
        for (size_t band = 0; band < bands; band++) {
            const uint8_t *const own = flags[i] + band * NG_SUB_BAND;
            seen[band].heaps[i] |= (uint16_t)(pack_eight(own) | pack_eight(own + 8) << 8);
        }
}

NG_INLINE void set_bits(ng_sub_band *seen, ng_sub_move_run run, uint32_t bits, uint64_t offset) {
    for (size_t move = 0; move < run.count; move++) {
        uint64_t words[MOST_WORDS];
        load_group(words, &run, bits, move, offset);
#pragma GCC unroll 32
        for (uint32_t i = 0; i < NG_SUB_GROUP; i++) {
            const uint32_t value = value_in(words, bits, i);
            seen[value / NG_SUB_BAND].heaps[i] |= (uint16_t)(1U << value % NG_SUB_BAND);
        }
    }
}

typedef uint32_t eight_heaps __attribute__((vector_size(32)));

NG_INLINE void set_lanes(eight_heaps *marks, ng_sub_move_run run, uint32_t bits, uint64_t offset) {
    const eight_heaps nibbles = {0, 4, 8, 12, 16, 20, 24, 28};
    const eight_heaps ones = {1, 1, 1, 1, 1, 1, 1, 1};
    for (size_t move = 0; move < run.count; move++) {
        const uint64_t start = run.origin + offset - run.moves[move];
#pragma GCC unroll 4
        for (size_t part = 0; part < NG_SUB_GROUP / 8; part++) {
            const uint8_t *const bytes = run.values + (start + 8 * part) * bits / 8;
            uint64_t word = 0;
            memcpy(&word, bytes, sizeof word);
            eight_heaps values = (ones * (uint32_t)(word >> start % 2 * 4)) >> nibbles & 15;
#pragma GCC unroll 8
            for (size_t i = 0; i < 8; i++) {
                if (bits == 8) values[i] = bytes[i];
                if (bits == 16) values[i] = ((const uint16_t *)(const void *)bytes)[i];
            }
            marks[part] |= ones << values;
        }
    }
}

/* With up to 32 values, a heap's marks fit in a lane of a vector. */
NG_CLONED_FOR(NG_X86_V3)
static void mark_few(ng_sub_band *seen, const ng_sub_move_run *runs, size_t run_count,
                     uint64_t offset) {
    eight_heaps marks[NG_SUB_GROUP / 8] = {0};
    for (const ng_sub_move_run *run = runs; run < runs + run_count; run++)
        if (run->bits == 16) set_lanes(marks, *run, 16, offset);
        else if (run->bits == 8) set_lanes(marks, *run, 8, offset);
        else set_lanes(marks, *run, 4, offset);
    uint32_t lanes[NG_SUB_GROUP];
    memcpy(lanes, marks, sizeof lanes);
    for (size_t i = 0; i < NG_SUB_GROUP; i++) {
        seen[0].heaps[i] |= (uint16_t)lanes[i];
        seen[1].heaps[i] |= (uint16_t)(lanes[i] >> NG_SUB_BAND);
    }
}

NG_CLONED_FOR(NG_X86_V3)
static void mark_by_bits(ng_sub_band *seen, const ng_sub_move_run *runs, size_t run_count,
                         uint64_t offset) {
    for (const ng_sub_move_run *run = runs; run < runs + run_count; run++)
        if (run->bits == 16) set_bits(seen, *run, 16, offset);
        else if (run->bits == 8) set_bits(seen, *run, 8, offset);
        else set_bits(seen, *run, 4, offset);
}

void ng_sub_mark_portable(ng_sub_groups groups, const ng_sub_move_run *runs, size_t run_count) {
    const size_t bands = groups.bands;
    size_t moves = 0;
    bool has_few = true;
    for (size_t i = 0; i < run_count; i++) {
        moves += runs[i].count;
        has_few &= bands == 2 || runs[i].bits == 4;
    }
    for (uint64_t group = 0; group < groups.count; group++) {
        ng_sub_band *const seen = groups.seen + group * bands;
        const uint64_t offset = (groups.first + group) * NG_SUB_GROUP;
        if (has_few) mark_few(seen, runs, run_count, offset);
        else if (bands <= FLAGGED_BANDS && moves >= WORTH_FLAGS * bands)
            mark_by_flags(seen, bands, runs, run_count, offset);
        else mark_by_bits(seen, runs, run_count, offset);
    }
}
