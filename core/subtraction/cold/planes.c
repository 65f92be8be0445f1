#include "core/subtraction/cold/planes.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"

#include <string.h>

enum {
    BUCKET = 64 * NG_SUB_STRIP_MARGIN, /* places */
    BATCH = 64,                        /* moves between looks at whether a strip is full */
    SHIFT_GAP = 150, /* places from one cold position to the next, beyond which sweeps win */
    LEAST_SWEEP = 6, /* cold positions in a strip, below which scattering wins */
};

static uint64_t strip_places(const ng_sub_planes *planes) {
    return planes->strip_tiles * NG_SUB_TILE;
}

bool ng_sub_planes_init(ng_sub_planes *planes, uint64_t heaps) {
    const uint64_t words = (heaps / planes->count + 3 * strip_places(planes)) / 64;
    planes->memory = ng_pages_alloc(planes->count * words * sizeof *planes->memory);
    if (!planes->memory) return false;
    for (uint64_t r = 0; r < planes->count; r++) planes->of[r].bits = planes->memory + r * words;
    for (size_t i = 0; i < planes->moves->count; i++) {
        const uint64_t move = planes->moves->items[i];
        ng_list_add(&planes->of[move % planes->count].shifts, move / planes->count);
    }
    return ng_sub_planes_are_whole(planes);
}

void ng_sub_planes_free(ng_sub_planes *planes) {
    for (ng_sub_plane *plane = planes->of; plane < planes->of + planes->count; plane++) {
        ng_list_free(&plane->places);
        ng_list_free(&plane->ranks);
        ng_list_free(&plane->shifts);
    }
    ng_list_free(&planes->scattered);
    ng_pages_free(planes->memory);
}

bool ng_sub_planes_are_whole(const ng_sub_planes *planes) {
    for (const ng_sub_plane *plane = planes->of; plane < planes->of + planes->count; plane++)
        if (plane->places.out_of_memory || plane->ranks.out_of_memory ||
            plane->shifts.out_of_memory)
            return false;
    return !planes->scattered.out_of_memory;
}

static void keep_place(ng_sub_planes *planes, ng_sub_plane *plane, uint64_t place) {
    if (plane->use == NG_SUB_SHIFTED) {
        ng_set_bit(plane->bits, strip_places(planes) + place);
        return;
    }
    while (plane->use == NG_SUB_SWEPT && plane->ranks.count <= place / BUCKET &&
           !plane->ranks.out_of_memory)
        ng_list_add(&plane->ranks, plane->places.count);
    ng_list_add(&plane->places, place);
}

void ng_sub_planes_add(ng_sub_planes *planes, uint64_t heap) {
    if (!planes->count) __builtin_unreachable();
    if (heap < planes->next) return;
    planes->next = heap + 1;
    ng_sub_plane *const plane = &planes->of[heap % planes->count];
    plane->count++;
    keep_place(planes, plane, heap / planes->count);
    if (plane->use == NG_SUB_SCATTERED) ng_list_add(&planes->scattered, heap);
}

static ng_sub_plane_use use_for_gap(const ng_sub_planes *planes, uint64_t gap) {
    if (gap <= SHIFT_GAP) return NG_SUB_SHIFTED;
    return gap * LEAST_SWEEP <= strip_places(planes) ? NG_SUB_SWEPT : NG_SUB_SCATTERED;
}

static void change_use(ng_sub_planes *planes, ng_sub_plane *plane, ng_sub_plane_use use) {
    ng_sub_plane old = *plane;
    plane->use = use;
    plane->places = plane->ranks = (ng_list){0};
    for (size_t i = 0; i < old.places.count; i++) keep_place(planes, plane, old.places.items[i]);
    plane->places.out_of_memory |= old.places.out_of_memory;
    ng_list_free(&old.places);
    ng_list_free(&old.ranks);
    if (old.use != NG_SUB_SHIFTED) return;
    uint64_t *const bits = plane->bits + strip_places(planes) / 64;
    const uint64_t words = planes->next / planes->count / 64 + 1;
    for (uint64_t word = 0; word < words; word++)
        for (uint64_t left = bits[word]; left;)
            keep_place(planes, plane, 64 * word + ng_take_lowest(&left, 0));
    ng_pages_give_back(bits, words * sizeof *bits);
}

/* A plane goes back to a more crowded use only when it is well past the line, so changes are few.
 */
void ng_sub_planes_sort(ng_sub_planes *planes, uint64_t known) {
    bool rescatter = false;
    for (ng_sub_plane *plane = planes->of; plane < planes->of + planes->count; plane++) {
        const uint64_t gap = known / planes->count / (plane->count + 1);
        ng_sub_plane_use use = use_for_gap(planes, gap);
        if (use < plane->use) use = use_for_gap(planes, 2 * gap) < plane->use ? use : plane->use;
        if (use == plane->use) continue;
        rescatter |= use == NG_SUB_SCATTERED || plane->use == NG_SUB_SCATTERED;
        change_use(planes, plane, use);
    }
    if (!rescatter) return;
    planes->scattered.count = 0;
    for (uint64_t r = 0; r < planes->count; r++)
        for (size_t i = 0; planes->of[r].use == NG_SUB_SCATTERED && i < planes->of[r].places.count;
             i++)
            ng_list_add(&planes->scattered, planes->of[r].places.items[i] * planes->count + r);
    ng_list_sort(&planes->scattered);
}

static uint64_t rank_of(const ng_sub_plane *plane, uint64_t bucket) {
    return bucket < plane->ranks.count ? plane->ranks.items[bucket] : plane->places.count;
}

/* Whole buckets are swept, and what falls outside the strip lands in its margins. As for the tile
 * kernel, `position` counts the strip of zeros. */
NG_CLONED_FOR(NG_X86_V3)
static void sweep(uint64_t *strip, uint64_t width, const ng_sub_plane *plane, uint64_t position,
                  const uint64_t *shifts, size_t count) {
    uint64_t *const restrict hot = strip - NG_SUB_STRIP_MARGIN;
    uint64_t begins[BATCH];
    uint64_t ends[BATCH];
    const uint64_t *const restrict places = plane->places.items;
    for (size_t i = 0; i < count; i++) {
        const uint64_t end = position - shifts[i];
        begins[i] = rank_of(plane, (end - ng_min(end, width)) / BUCKET);
        ends[i] = rank_of(plane, (end + BUCKET - 1) / BUCKET);
        __builtin_prefetch(places + begins[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t offset = BUCKET + width + shifts[i] - position;
        const uint64_t end = ends[i];
#pragma GCC unroll 4
        for (uint64_t j = begins[i]; j < end; j++) ng_set_bit(hot, places[j] + offset);
    }
}

static bool is_full(const uint64_t *tile) {
    uint64_t all = UINT64_MAX;
    for (size_t i = 0; i < NG_SUB_TILE_WORDS; i++) all &= tile[i];
    return all == UINT64_MAX;
}

/* The largest moves go first: they reach the smallest heaps, where cold positions are densest. */
void ng_sub_heat_strip(const ng_sub_planes *planes, uint64_t target, uint64_t start,
                       uint64_t *strip) {
    const uint64_t width = strip_places(planes);
    const uint64_t tiles = planes->strip_tiles;
    uint64_t full = 0; /* tiles at the strip's start */
    memset(strip, 0, width / 8);
    for (uint64_t source = 0; source < planes->count && full < tiles; source++) {
        const ng_sub_plane *const plane = &planes->of[source];
        if (plane->use == NG_SUB_SCATTERED) continue;
        const ng_list *const shifts =
            &planes->of[(target + planes->count - source) % planes->count].shifts;
        const uint64_t position = width + start - (source > target);
        for (size_t left = ng_list_below(shifts, position); left && full < tiles;) {
            const size_t count = ng_min(left, BATCH);
            left -= count;
            if (plane->use == NG_SUB_SWEPT)
                sweep(strip, width, plane, position, shifts->items + left, count);
            for (uint64_t tile = full; plane->use == NG_SUB_SHIFTED && tile < tiles; tile++)
                planes->kernel(strip + tile * NG_SUB_TILE_WORDS, plane->bits,
                               position + tile * NG_SUB_TILE, UINT64_MAX, shifts->items + left,
                               count);
            while (full < tiles && is_full(strip + full * NG_SUB_TILE_WORDS)) full++;
        }
    }
}

NG_CLONED_FOR(NG_X86_V3)
static void push_scattered(const ng_list *scattered, const ng_list *moves, uint64_t first,
                           uint64_t end, uint64_t *restrict hot) {
    const uint64_t *const restrict sizes = moves->items;
    size_t past = ng_list_below(moves, end);
    for (size_t i = 0; i < scattered->count && past; i++) {
        const uint64_t cold = scattered->items[i];
        while (past && cold + sizes[past - 1] >= end) past--;
        for (size_t j = past; j && cold + sizes[j - 1] >= first; j--)
            ng_set_bit(hot, cold + sizes[j - 1] - first);
    }
}

void ng_sub_push_scattered(const ng_sub_planes *planes, uint64_t first, uint64_t heaps,
                           uint64_t *hot) {
    memset(hot, 0, heaps / 8);
    push_scattered(&planes->scattered, planes->moves, first, first + heaps, hot);
}
