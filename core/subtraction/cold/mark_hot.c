/* The hot places are all sums of a cold place and a shift. Whichever of the two is fewer drives the
 * loop, and the other is shifted as a bitmap or run along as a list. The oldest cold positions go
 * first, since they are the densest, and a tile that is all hot gets no more work. */
#include "core/subtraction/cold/mark_hot.h"

#include "base/bits.h"
#include "base/compiler.h"

enum {
    BATCH = 64, /* shifts between looks at which tiles are full */
    MARGIN_WORDS = NG_SUB_BUCKET / 64,
    WORTH_A_SEARCH = 32, /* shifts to step over */
};

typedef struct {
    ng_sub_tile_kernel *kernel;
    uint64_t tiles;
    uint64_t unfilled; /* a bit for each tile that is not all hot */
    uint64_t *hot;     /* with a margin on each side */
} strip_copy;

/* A part's places from `low` to before `high`, and the shifts that can bring them to the strip,
 * which starts at place `position`. */
typedef struct {
    const ng_sub_part *part;
    int64_t low, high, position;
    const uint64_t *shifts;
    size_t count;
} sumset;

static inline bool is_full(const uint64_t *tile) {
    if (~tile[0] | ~tile[1] | ~tile[2] | ~tile[3]) return false;
    uint64_t all = UINT64_MAX;
    for (size_t i = 0; i < NG_SUB_TILE_WORDS; i++) all &= tile[i];
    return all == UINT64_MAX;
}

NG_CLONED_FOR(NG_X86_V3)
static void note_full_tiles(strip_copy *strip) {
    for (uint64_t left = strip->unfilled; left;) {
        const uint64_t tile = ng_take_lowest(&left, 0);
        if (is_full(strip->hot + tile * NG_SUB_TILE_WORDS))
            strip->unfilled &= ~(UINT64_C(1) << tile);
    }
}

/* `bits` has a tile of zeros, then `length` places. Each tile takes the shifts that reach it. */
static void shift_bitmap(const strip_copy *strip, const uint64_t *bits, int64_t length,
                         int64_t position, const uint64_t *shifts, size_t count) {
    size_t first = 0;
    size_t end = 0;
    for (uint64_t left = strip->unfilled; left;) {
        const uint64_t tile = ng_take_lowest(&left, 0);
        const int64_t tile_end = position + (int64_t)((tile + 1) * NG_SUB_TILE);
        if ((int64_t)shifts[count - 1] < tile_end) end = count;
        while (end < count && (int64_t)shifts[end] < tile_end) end++;
        while (first < end && (int64_t)shifts[first] + length + NG_SUB_TILE <= tile_end) first++;
        if (first < end)
            strip->kernel(strip->hot + tile * NG_SUB_TILE_WORDS, bits, (uint64_t)tile_end,
                          UINT64_MAX, shifts + first, end - first);
    }
}

static inline uint64_t bucket_within(const sumset *terms, int64_t place) {
    const int64_t raised = place < terms->low ? terms->low : place;
    return (uint64_t)(raised > terms->high ? terms->high : raised) / NG_SUB_BUCKET;
}

/* Whole buckets are swept, and what falls outside the strip lands in its margins. */
NG_CLONED_FOR(NG_X86_V3)
static void sweep_tiles(const strip_copy *strip, const sumset *terms, int64_t first, int64_t end,
                        const uint64_t *shifts, size_t count) {
    uint64_t *const restrict hot = strip->hot - MARGIN_WORDS;
    const uint32_t *const restrict places = (const void *)terms->part->places.data;
    const uint32_t *const below = terms->part->below;
    uint32_t begins[BATCH];
    uint32_t ends[BATCH];
    for (size_t i = 0; i < count; i++) {
        const int64_t origin = terms->position - (int64_t)shifts[i];
        begins[i] = below[bucket_within(terms, origin + first)];
        ends[i] = below[bucket_within(terms, origin + end + NG_SUB_BUCKET - 1)];
        __builtin_prefetch(places + begins[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t offset = (uint32_t)(NG_SUB_BUCKET + (int64_t)shifts[i] - terms->position);
        const size_t past = ends[i];
#pragma GCC unroll 4
        for (size_t j = begins[i]; j < past; j++) ng_set_bit(hot, places[j] + offset);
    }
}

static void sweep(const strip_copy *strip, const sumset *terms, const uint64_t *shifts,
                  size_t count) {
    for (uint64_t left = strip->unfilled; left;) {
        const int64_t first = __builtin_ctzll(left);
        const int64_t end = first + __builtin_ctzll(~(left >> first));
        sweep_tiles(strip, terms, first * NG_SUB_TILE, end * NG_SUB_TILE, shifts, count);
        left = left >> end << end;
    }
}

static void add_by_shift(strip_copy *strip, const sumset *terms) {
    for (size_t left = terms->count; left && strip->unfilled; note_full_tiles(strip)) {
        const size_t count = ng_min(left, BATCH);
        left -= count;
        if (!terms->part->bits) sweep(strip, terms, terms->shifts + left, count);
        else
            shift_bitmap(strip, terms->part->bits, terms->high, terms->position,
                         terms->shifts + left, count);
    }
}

/* `bits` has the moves, for `length` places. */
static void shift_moves(strip_copy *strip, const uint64_t *bits, int64_t length, int64_t position,
                        const uint32_t *cold, size_t count) {
    for (size_t done = 0; done < count && strip->unfilled; note_full_tiles(strip)) {
        uint64_t batch[BATCH / 4];
        size_t taken = 0;
        do batch[taken++] = cold[done++];
        while (taken < NG_LENGTH(batch) && done < count);
        shift_bitmap(strip, bits, length, position, batch, taken);
    }
}

NG_CLONED_FOR(NG_X86_V3)
static void scatter(strip_copy *strip, const sumset *terms, const uint32_t *cold, size_t count) {
    const int64_t width = (int64_t)(strip->tiles * NG_SUB_TILE);
    const uint64_t *const shifts = terms->shifts;
    const bool searches = terms->count > WORTH_A_SEARCH * count;
    size_t past = terms->count;
    for (size_t i = 0; i < count; i++) {
        const int64_t origin = terms->position - cold[i];
        if (searches) past = ng_count_below(shifts, past, (uint64_t)(origin + width));
        while (past && (int64_t)shifts[past - 1] >= origin + width) past--;
        for (size_t j = past; j && (int64_t)shifts[j - 1] >= origin; j--)
            ng_set_bit(strip->hot, (uint64_t)((int64_t)shifts[j - 1] - origin));
    }
    note_full_tiles(strip);
}

static void add_class(strip_copy *strip, sumset terms, const ng_sub_move_class *class) {
    const int64_t end = terms.position + (int64_t)(strip->tiles * NG_SUB_TILE);
    const size_t past = ng_list_below(&class->shifts, (uint64_t)(end - terms.low));
    const size_t first =
        ng_count_below(class->shifts.items, past, (uint64_t)(terms.position + 1 - terms.high));
    if (first == past) return;
    terms.shifts = class->shifts.items + first;
    terms.count = past - first;
    if (terms.part->bits) {
        add_by_shift(strip, &terms);
        return;
    }
    const uint32_t *const below = terms.part->below;
    const uint32_t before =
        below[bucket_within(&terms, terms.position - (int64_t)terms.shifts[terms.count - 1])];
    const size_t reachable =
        below[bucket_within(&terms, end - (int64_t)terms.shifts[0] + NG_SUB_BUCKET - 1)] - before;
    const uint32_t *const cold = (const uint32_t *)(const void *)terms.part->places.data + before;
    if (reachable >= terms.count) add_by_shift(strip, &terms);
    else if (class->bits)
        shift_moves(strip, class->bits, (int64_t) class->shifts.items[class->shifts.count - 1] + 1,
                    terms.position, cold, reachable);
    else if (reachable) scatter(strip, &terms, cold, reachable);
}

/* A set with far moves is dense, so its cold positions are the fewer. */
static void add_far_moves(strip_copy *strip, const sumset *terms, const uint64_t *far,
                          int64_t length) {
    const ng_sub_part *const part = terms->part;
    if (!part->bits) {
        const uint32_t before = part->below[bucket_within(terms, terms->low)];
        const uint32_t *const cold = (const uint32_t *)(const void *)part->places.data + before;
        shift_moves(strip, far, length, terms->position, cold, part->count - before);
        return;
    }
    for (int64_t word = terms->low / 64; word < terms->high / 64 && strip->unfilled; word++) {
        uint32_t cold[64];
        size_t count = 0;
        for (uint64_t bits = part->bits[NG_SUB_TILE_WORDS + word]; bits;)
            cold[count++] = ng_take_lowest(&bits, (uint32_t)word);
        shift_moves(strip, far, length, terms->position, cold, count);
    }
}

static void add_page(strip_copy *target, const ng_sub_page *page,
                     const ng_sub_moves_by_class *moves, uint64_t from_row, ng_sub_strip strip) {
    sumset terms = {.low = (int64_t)((ng_max(from_row, page->first) - page->first) * NG_SUB_TILE),
                    .high = (int64_t)((page->end - page->first) * NG_SUB_TILE)};
    for (uint64_t source = 0; source < moves->planes && target->unfilled; source++) {
        const ng_sub_move_class *const class = ng_sub_class_between(moves, source, strip.plane);
        terms.part = &page->parts[source];
        terms.position = (int64_t)((strip.first_row - page->first) * NG_SUB_TILE) -
                         ng_sub_wraps(source, strip.plane);
        if (class->shifts.count && terms.part->count) add_class(target, terms, class);
        const int64_t longest = terms.position + (int64_t)(strip.rows * NG_SUB_TILE) - terms.low;
        if (class->far && terms.part->count && longest >= (int64_t)moves->far_from)
            add_far_moves(target, &terms, class->far, (int64_t)moves->far_places);
    }
}

void ng_sub_mark_hot(const ng_sub_planes *planes, const ng_sub_moves_by_class *moves,
                     ng_sub_sources sources, ng_sub_strip strip) {
    assert(strip.rows <= NG_SUB_WIDEST_STRIP && strip.first_row >= planes->rows);
    _Alignas(64) uint64_t padded[NG_SUB_WIDEST_STRIP * NG_SUB_TILE_WORDS + 2 * MARGIN_WORDS];
    strip_copy target = {
        .kernel = moves->kernel, .tiles = strip.rows, .hot = padded + MARGIN_WORDS};
    const uint64_t row_words = planes->count * NG_SUB_TILE_WORDS;
    for (uint64_t tile = 0; tile < strip.rows; tile++) {
        if (is_full(strip.hot + tile * row_words)) continue;
        ng_set_bit(&target.unfilled, tile);
        memcpy(target.hot + tile * NG_SUB_TILE_WORDS, strip.hot + tile * row_words,
               NG_SUB_TILE / 8);
    }
    uint64_t changed = target.unfilled;
    const size_t end = sources.skips_open_page ? planes->page_count - 1 : planes->page_count;
    size_t page = end;
    while (page && planes->pages[page - 1]->end > sources.first_row) page--;
    for (; page < end && target.unfilled; page++)
        add_page(&target, planes->pages[page], moves, sources.first_row, strip);
    while (changed) {
        const uint64_t tile = ng_take_lowest(&changed, 0);
        memcpy(strip.hot + tile * row_words, target.hot + tile * NG_SUB_TILE_WORDS,
               NG_SUB_TILE / 8);
    }
}
