#include "core/subtraction/cold/blocks.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "core/subtraction/cold/mark_hot.h"

enum {
    PARTS_OF_A_BLOCK = 4,
    STRIPS_FOR_A_THREAD = 8,     /* most of which fill at once, in a set with many planes */
    WORTH_THREADS = 24000,       /* moves times tiles */
    TILES_WORTH_THREADS = 1024,  /* to prepare */
    LISTING_WORTH_THREADS = 128, /* tiles */
    LISTED_AT_ONCE = 32,         /* tiles */
};

static uint64_t *row_at(const ng_sub_blocks *blocks, uint64_t row) {
    return blocks->hot + (row - blocks->first_row) * blocks->planes.count * NG_SUB_TILE_WORDS;
}

uint64_t ng_sub_blocks_make_room(ng_sub_blocks *blocks, uint64_t rows) {
    ng_sub_planes *const planes = &blocks->planes;
    rows = ng_sub_planes_make_room(planes, rows);
    if (!rows) return 0;
    bool is_ready = true;
#pragma omp parallel for schedule(dynamic) num_threads(blocks->threads) reduction(&& : is_ready) if (rows * planes->count >= TILES_WORTH_THREADS)
    for (uint64_t plane = 0; plane < planes->count; plane++)
        is_ready = ng_sub_planes_prepare(planes, plane, rows) && is_ready;
    planes->out_of_memory |= !is_ready;
    return is_ready ? rows : 0;
}

/* Some rows, cut into `each` strips for each plane. */
typedef struct {
    ng_sub_sources sources;
    uint64_t first, rows, each;
    bool is_fresh;
} strips;

static void mark_strip(const ng_sub_blocks *blocks, const strips *all, uint64_t plane,
                       uint64_t index) {
    const uint64_t row = all->first + all->rows * index / all->each;
    const uint64_t end = all->first + all->rows * (index + 1) / all->each;
    uint64_t *const hot = row_at(blocks, row) + plane * NG_SUB_TILE_WORDS;
    const ng_sub_strip strip = {.plane = plane, .first_row = row, .rows = end - row, .hot = hot};
    for (uint64_t tile = 0; all->is_fresh && tile < strip.rows; tile++)
        memset(hot + tile * blocks->planes.count * NG_SUB_TILE_WORDS, 0, NG_SUB_TILE / 8);
    ng_sub_mark_hot(&blocks->planes, &blocks->moves, all->sources, strip);
}

/* Wide strips read memory in long runs, but there must be enough to go round. */
static void mark_rows(const ng_sub_blocks *blocks, ng_sub_sources sources, uint64_t first,
                      uint64_t end, bool is_fresh) {
    const uint64_t planes = blocks->planes.count;
    const uint64_t tiles = (end - first) * planes;
    const uint64_t moves =
        ng_sub_moves_within(&blocks->moves, (end - sources.first_row) * NG_SUB_TILE);
    const uint32_t threads =
        tiles > 1 && tiles * (moves + 1) >= WORTH_THREADS ? blocks->threads : 1;
    const uint64_t fitting =
        threads > 1 ? tiles / ((uint64_t)threads * STRIPS_FOR_A_THREAD) : tiles;
    const uint64_t widest = ng_max(ng_min(fitting, NG_SUB_WIDEST_STRIP), 1);
    const uint64_t each = (end - first + widest - 1) / widest;
    const strips all = {.sources = sources,
                        .first = first,
                        .rows = end - first,
                        .each = each,
                        .is_fresh = is_fresh};
    /* Most calls are for a row or so, which is less work than a team of one takes to form. */
    if (threads == 1) {
        for (uint64_t plane = 0; plane < planes; plane++)
            for (uint64_t i = 0; i < each; i++) mark_strip(blocks, &all, plane, i);
        return;
    }
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (uint64_t i = 0; i < each * planes; i++) mark_strip(blocks, &all, i / each, i % each);
}

/* Each partner has only its share of the full pages. All have the open one, so the last uses it. */
static void mark_piece(void *context, uint64_t first, uint64_t end, uint32_t turn) {
    const ng_sub_blocks *const blocks = context;
    const ng_sub_sources sources = {.skips_open_page = turn + 1 < ng_sub_shares(blocks->partners)};
    mark_rows(blocks, sources, blocks->first_row + first, blocks->first_row + end, !turn);
}

static void mark_terminal_heaps(const ng_sub_blocks *blocks, uint64_t row) {
    const uint64_t planes = blocks->planes.count;
    const uint64_t start = row * planes * NG_SUB_TILE;
    uint64_t *const hot = row_at(blocks, row);
    if (start >= blocks->first_cold) return;
    if (blocks->first_cold - start >= planes * NG_SUB_TILE)
        memset(hot, 0xff, planes * NG_SUB_TILE / 8);
    else
        for (uint64_t n = 0; start + n < blocks->first_cold; n++)
            ng_set_bit(hot, n % planes * NG_SUB_TILE + n / planes);
}

static void decide_row(ng_sub_blocks *blocks, uint64_t row) {
    uint32_t counts[NG_SUB_MOST_PLANES];
    mark_terminal_heaps(blocks, row);
    ng_sub_solve_row(&blocks->solver, &blocks->moves, row_at(blocks, row), counts);
    ng_sub_planes_add(&blocks->planes, row_at(blocks, row), counts);
    uint64_t *const end = &blocks->row_ends[row - blocks->first_row];
    *end = row > blocks->first_row ? end[-1] : 0;
    for (uint64_t plane = 0; plane < blocks->planes.count; plane++) *end += counts[plane];
}

static void decide_rows(ng_sub_blocks *blocks, uint64_t first, uint64_t end) {
    if (end - first == 1) {
        decide_row(blocks, first);
        return;
    }
    uint64_t width = 1;
    while (width * PARTS_OF_A_BLOCK < end - first) width *= PARTS_OF_A_BLOCK;
    for (uint64_t part = first; part < end && !blocks->planes.out_of_memory; part += width) {
        const uint64_t part_end = ng_min(part + width, end);
        if (part > first)
            mark_rows(blocks, (ng_sub_sources){.first_row = first}, part, part_end, false);
        decide_rows(blocks, part, part_end);
    }
}

void ng_sub_blocks_decide(ng_sub_blocks *blocks, uint64_t rows) {
    const uint64_t first = blocks->planes.rows;
    blocks->first_row = first;
    blocks->rows = rows;
    ng_sub_work_in_turn(blocks->partners, blocks->hot, rows, blocks->planes.count * NG_SUB_TILE / 8,
                        mark_piece, blocks);
    ng_sub_row_solver_unlink(&blocks->solver);
    decide_rows(blocks, first, first + rows);
}

NG_CLONED_FOR(NG_X86_V3)
static void list_row(const uint64_t *hot, uint64_t planes, uint64_t start, uint64_t scale,
                     uint64_t *cold) {
    uint64_t in_order[NG_SUB_MOST_PLANES * NG_SUB_TILE_WORDS];
    const uint32_t words = (uint32_t)planes * NG_SUB_TILE_WORDS;
    memset(in_order, 0, words * sizeof *in_order);
    for (uint64_t plane = 0; planes > 1 && plane < planes; plane++)
        for (uint32_t word = 0; word < NG_SUB_TILE_WORDS; word++)
            for (uint64_t bits = ~hot[plane * NG_SUB_TILE_WORDS + word]; bits;)
                ng_set_bit(in_order, ng_take_lowest(&bits, word) * planes + plane);
    for (uint32_t word = 0; word < words; word++)
        for (uint64_t bits = planes > 1 ? in_order[word] : ~hot[word]; bits;)
            *cold++ = (start + ng_take_lowest(&bits, word)) * scale;
}

void ng_sub_blocks_list(const ng_sub_blocks *blocks, uint64_t scale, ng_list *cold) {
    const uint64_t planes = blocks->planes.count;
    const uint64_t rows = blocks->rows;
    if (!ng_list_reserve(cold, blocks->row_ends[rows - 1])) return;
#pragma omp parallel for schedule(dynamic, 1 + LISTED_AT_ONCE / planes)                            \
    num_threads(blocks->threads) if (rows > 1 && rows * planes >= LISTING_WORTH_THREADS)
    for (uint64_t i = 0; i < rows; i++) {
        const uint64_t row = blocks->first_row + i;
        const uint64_t before = i ? blocks->row_ends[i - 1] : 0;
        if (blocks->row_ends[i] > before)
            list_row(row_at(blocks, row), planes, row * planes * NG_SUB_TILE, scale,
                     cold->items + cold->count + before);
    }
    cold->count += blocks->row_ends[rows - 1];
}
