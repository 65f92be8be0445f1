/* The lane kernel, for vectors of LANES words. A heap must wait for the one before, so a few
 * vectors take turns. */
#ifndef NG_SUB_PERIOD_LANE_BODY_H
#define NG_SUB_PERIOD_LANE_BODY_H

#include "base/compiler.h"
#include "core/subtraction/period/kernel/lane.h"

typedef uint32_t vector __attribute__((vector_size(4 * LANES), may_alias));

enum { MOST_VECTORS = 4 };

/* These are constants wherever they are used. */
typedef struct {
    uint32_t words;
    bool is_value_0, compares;
} variant;

NG_INLINE vector part_of(const ng_sub_lane_words *words, uint32_t part) {
    return ((const vector *)words)[part];
}

/* A comparison gives -1 where it holds. */
NG_INLINE vector append_bit(vector bits, vector holds) { return bits + bits - holds; }

NG_INLINE void add_heap(vector *window, vector is_ruled_out, const ng_sub_lane_words *moves,
                        uint32_t part, uint32_t words) {
#pragma GCC unroll 4
    for (uint32_t word = words; word-- > 0;)
        is_ruled_out |= window[word] & part_of(moves + word, part);
#pragma GCC unroll 4
    for (uint32_t word = words - 1; word > 0; word--)
        window[word] = (window[word] + window[word]) | window[word - 1] >> (NG_SUB_LANE_BITS - 1);
    window[0] = append_bit(window[0], (vector)(is_ruled_out == 0));
}

NG_INLINE vector is_saved(const vector *window, const ng_sub_lane_words *saved, uint32_t part,
                          uint32_t words) {
    vector is_equal = ~(vector){0};
#pragma GCC unroll 4
    for (uint32_t word = 0; word < words; word++)
        is_equal &= (vector)(window[word] == part_of(saved + word, part));
    return is_equal;
}

NG_INLINE void step_vectors(ng_sub_lane_step step, uint32_t first, uint32_t count, variant kind) {
    vector windows[MOST_VECTORS][NG_SUB_MOST_WORDS];
    vector repeats[MOST_VECTORS] = {{0}};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t word = 0; word < kind.words; word++)
            windows[i][word] = part_of(step.window + word, first + i);
    vector heap = (vector){0} + (UINT32_C(1) << (NG_SUB_LANE_BITS - 1));
#pragma GCC unroll 2
    for (uint32_t done = 0; done < NG_SUB_LANE_BITS; done++, heap >>= 1)
#pragma GCC unroll 4
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t part = first + i;
            vector has_lower_value = {0};
            if (!kind.is_value_0) has_lower_value = part_of(step.has_lower_value, part) & heap;
            add_heap(windows[i], has_lower_value, step.moves, part, kind.words);
            if (kind.compares)
                repeats[i] =
                    append_bit(repeats[i], is_saved(windows[i], step.saved, part, kind.words));
        }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t word = 0; word < kind.words; word++)
            ((vector *)(step.window + word))[first + i] = windows[i][word];
        if (kind.compares) ((vector *)step.repeats)[first + i] &= repeats[i];
    }
}

/* The last few sets of a search can take most of its time, so a lone vector goes by itself. */
NG_INLINE void step_variant(const ng_sub_lane_step *step, variant kind) {
    const uint32_t together = kind.words == 1 ? MOST_VECTORS : MOST_VECTORS / 2;
    uint32_t part = 0;
    for (; (part + 1) * LANES < step->lanes; part += together)
        step_vectors(*step, part, together, kind);
    if (part * LANES < step->lanes) step_vectors(*step, part, 1, kind);
}

NG_INLINE void step_words(const ng_sub_lane_step *step, uint32_t words) {
    if (step->has_lower_value && step->saved)
        step_variant(step, (variant){words, .compares = true});
    else if (step->has_lower_value) step_variant(step, (variant){.words = words});
    else if (step->saved)
        step_variant(step, (variant){words, .is_value_0 = true, .compares = true});
    else step_variant(step, (variant){words, .is_value_0 = true});
}

static inline void step_lanes(const ng_sub_lane_step *step) {
    switch (step->words) {
    case 1: step_words(step, 1); break;
    case 2: step_words(step, 2); break;
    case 3: step_words(step, 3); break;
    default: step_words(step, NG_SUB_MOST_WORDS);
    }
}

#endif
