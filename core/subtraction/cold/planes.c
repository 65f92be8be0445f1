#include "core/subtraction/cold/planes.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"
#include "base/parallel.h"

enum {
    /* Places from one cold position to the next. Between these a part keeps its form. */
    BITMAP_GAP = 80,
    LIST_GAP = 120,
    SHORTEST_PAGE = 16,             /* rows */
    LONGEST_PAGE = 1 << 19,         /* so that a place fits in 32 bits */
    PAGE_FOR_SHORT_MOVES = 1 << 14, /* tiles */
    WORTH_THREADS = 256,            /* tiles to add */
};

static void free_part(ng_sub_part *part) {
    ng_pages_free(part->bits);
    ng_bytes_free(&part->places);
    free(part->below);
    *part = (ng_sub_part){0};
}

static void free_page(const ng_sub_planes *planes, ng_sub_page *page) {
    for (uint64_t plane = 0; plane < planes->count; plane++) free_part(&page->parts[plane]);
    free(page);
}

void ng_sub_planes_free(ng_sub_planes *planes) {
    for (size_t i = 0; i < planes->page_count; i++) free_page(planes, planes->pages[i]);
    free(planes->pages);
}

static ng_sub_page *open_page(const ng_sub_planes *planes) {
    return planes->pages[planes->page_count - 1];
}

static void drop_unreachable_pages(ng_sub_planes *planes) {
    size_t kept = 0;
    for (size_t i = 0; i < planes->page_count; i++)
        if (planes->pages[i]->end + planes->reach > planes->rows)
            planes->pages[kept++] = planes->pages[i];
        else free_page(planes, planes->pages[i]);
    planes->page_count = kept;
}

static bool suits_bitmap(const ng_sub_page *page, const ng_sub_part *part) {
    const uint64_t gap = (page->end - page->first) * NG_SUB_TILE / (part->count + 1);
    return gap <= (part->bits ? LIST_GAP : BITMAP_GAP);
}

static bool begin_part(ng_sub_part *part, uint64_t room, bool is_bitmap) {
    if (is_bitmap) part->bits = ng_pages_alloc((room + 3) * NG_SUB_TILE / 8);
    else part->below = calloc(room * NG_SUB_TILE_BUCKETS + 1, sizeof *part->below);
    return part->bits || part->below;
}

/* Pages grow with the heaps, so they are few. Partners' are short, as all hold the open one. */
static uint64_t next_room(const ng_sub_planes *planes) {
    const uint64_t growing = planes->rows / (planes->shares > 1 ? 4 * planes->shares : 2);
    const uint64_t useful = ng_max(planes->reach, PAGE_FOR_SHORT_MOVES / planes->count);
    return ng_min(ng_max(ng_min(growing, useful), SHORTEST_PAGE),
                  ng_min(LONGEST_PAGE, planes->last_row + 1 - planes->rows));
}

static bool add_page(ng_sub_planes *planes) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers.
    ng_sub_page **const pages = realloc(planes->pages, (planes->page_count + 1) * sizeof *pages);
    if (!pages) return false;
    planes->pages = pages;
    ng_sub_page *const full = planes->page_count ? open_page(planes) : NULL;
    ng_sub_page *const page = calloc(1, sizeof *page + planes->count * sizeof *page->parts);
    if (!page) return false;
    *page = (ng_sub_page){.first = planes->rows, .end = planes->rows, .room = next_room(planes)};
    pages[planes->page_count++] = page;
    planes->pages_made++;
    for (uint64_t plane = 0; plane < planes->count; plane++) {
        const bool is_bitmap = full && suits_bitmap(full, &full->parts[plane]);
        if (!begin_part(&page->parts[plane], page->room, is_bitmap)) return false;
        if (full && (planes->pages_made + plane) % planes->shares != planes->share)
            free_part(&full->parts[plane]);
    }
    drop_unreachable_pages(planes);
    return true;
}

static uint64_t rows_left(const ng_sub_planes *planes) {
    return open_page(planes)->first + open_page(planes)->room - planes->rows;
}

uint64_t ng_sub_planes_make_room(ng_sub_planes *planes, uint64_t rows) {
    if (!planes->page_count || !rows_left(planes)) planes->out_of_memory |= !add_page(planes);
    return planes->out_of_memory ? 0 : ng_min(rows, rows_left(planes));
}

static uint64_t *tile_of(const ng_sub_part *part, uint64_t row) {
    return part->bits + (row + 1) * NG_SUB_TILE_WORDS;
}

NG_CLONED_FOR(NG_X86_V3)
static bool add_tile(ng_sub_part *part, uint64_t row, const uint64_t *hot) {
    uint64_t cold[NG_SUB_TILE_WORDS];
    ng_sub_complement(cold, hot);
    const uint32_t count = ng_sub_count_bits(cold);
    if (part->bits) {
        if (count) memcpy(tile_of(part, row), cold, NG_SUB_TILE / 8);
        part->count += count;
        return true;
    }
    if (!ng_bytes_reserve(&part->places, count * sizeof(uint32_t))) return false;
    uint32_t *const places = (void *)part->places.data;
    uint32_t *const below = part->below + row * NG_SUB_TILE_BUCKETS + 1;
    uint32_t listed = (uint32_t)part->count;
    for (uint32_t bucket = 0, word = 0; bucket < NG_SUB_TILE_BUCKETS; bucket++) {
        for (; count && word < (bucket + 1) * (NG_SUB_BUCKET / 64); word++)
            for (uint64_t bits = cold[word]; bits;)
                places[listed++] = (uint32_t)(row * NG_SUB_TILE) + ng_take_lowest(&bits, word);
        below[bucket] = listed;
    }
    assert(listed == part->count + count);
    part->count = listed;
    part->places.size = listed * sizeof *places;
    return true;
}

static void read_tile(const ng_sub_part *part, uint64_t row, uint64_t *hot) {
    if (part->bits) {
        ng_sub_complement(hot, tile_of(part, row));
        return;
    }
    const uint32_t *const places = (const void *)part->places.data;
    const uint32_t *const below = part->below + row * NG_SUB_TILE_BUCKETS;
    memset(hot, 0xff, NG_SUB_TILE / 8);
    for (uint32_t i = below[0]; i < below[NG_SUB_TILE_BUCKETS]; i++)
        ng_clear_bit(hot, places[i] % NG_SUB_TILE);
}

static bool change_form(const ng_sub_page *page, ng_sub_part *part) {
    ng_sub_part changed = {0};
    bool ok = begin_part(&changed, page->room, !part->bits);
    for (uint64_t row = 0; ok && row < page->end - page->first; row++) {
        uint64_t hot[NG_SUB_TILE_WORDS];
        read_tile(part, row, hot);
        ok = add_tile(&changed, row, hot);
    }
    free_part(ok ? part : &changed);
    if (ok) *part = changed;
    return ok;
}

typedef struct {
    const ng_sub_planes *planes;
    const uint64_t *hot;
    uint64_t rows;
    uint16_t *counts;
    bool failed[NG_SUB_MOST_PLANES];
} new_rows;

static void add_to_plane(void *context, uint64_t plane) {
    new_rows *const added = context;
    ng_sub_page *const page = open_page(added->planes);
    ng_sub_part part = page->parts[plane]; /* which shares a cache line with other planes' */
    const uint64_t filled = page->end - page->first;
    bool ok =
        !filled || suits_bitmap(page, &part) == (part.bits != NULL) || change_form(page, &part);
    for (uint64_t row = 0; ok && row < added->rows; row++) {
        const uint64_t before = part.count;
        const uint64_t tile = row * added->planes->count + plane;
        ok = add_tile(&part, filled + row, added->hot + tile * NG_SUB_TILE_WORDS);
        if (added->counts)
            added->counts[plane * added->rows + row] = (uint16_t)(part.count - before);
    }
    page->parts[plane] = part;
    added->failed[plane] = !ok;
}

void ng_sub_planes_add(ng_sub_planes *planes, const uint64_t *hot, uint64_t rows, uint16_t *counts,
                       uint32_t threads) {
    if (planes->out_of_memory) return;
    assert(rows_left(planes) >= rows);
    new_rows added = {.planes = planes, .hot = hot, .rows = rows};
    added.counts = counts;
    ng_for_each(planes->count, rows * planes->count >= WORTH_THREADS ? threads : 1, add_to_plane,
                &added);
    for (uint64_t plane = 0; plane < planes->count; plane++)
        planes->out_of_memory |= added.failed[plane];
    if (!planes->out_of_memory) open_page(planes)->end = planes->rows += rows;
}
