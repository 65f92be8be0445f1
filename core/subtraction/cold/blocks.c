#include "core/subtraction/cold/blocks.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/parallel.h"
#include "core/subtraction/cold/mark_hot.h"

enum {
    PARTS_OF_A_BLOCK = 4,
    STRIPS_FOR_A_THREAD = 8, /* most of which fill at once, in a set with many planes */
    WORTH_THREADS = 24000,   /* moves times tiles */
    FEW = 4,                 /* candidates in a row */
    ROWS_AFTER_FAILURE = 32,
    LISTING_WORTH_THREADS = 128, /* tiles */
    LISTED_AT_ONCE = 32,         /* tiles */
};

static uint64_t *row_at(const ng_sub_blocks *blocks, uint64_t row) {
    return blocks->hot + (row - blocks->first_row) * blocks->planes.count * NG_SUB_TILE_WORDS;
}

/* Some rows, cut into `each` strips for each plane. */
typedef struct {
    const ng_sub_blocks *blocks;
    ng_sub_sources sources;
    uint64_t first, rows, each;
    bool is_fresh;
} strips;

static void mark_strip(void *context, uint64_t i) {
    const strips *const all = context;
    const ng_sub_blocks *const blocks = all->blocks;
    const uint64_t plane = i / all->each;
    const uint64_t row = all->first + all->rows * (i % all->each) / all->each;
    const uint64_t end = all->first + all->rows * (i % all->each + 1) / all->each;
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
    strips all = {.blocks = blocks,
                  .sources = sources,
                  .first = first,
                  .rows = end - first,
                  .each = each,
                  .is_fresh = is_fresh};
    ng_for_each(each * planes, threads, mark_strip, &all);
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

static void keep_rows(ng_sub_blocks *blocks, uint64_t first, uint64_t rows) {
    ng_sub_planes_add(&blocks->planes, row_at(blocks, first), rows, blocks->counts,
                      blocks->threads);
    uint64_t *const ends = blocks->row_ends + (first - blocks->first_row);
    const uint64_t before = first > blocks->first_row ? ends[-1] : 0;
    for (uint64_t row = 0, total = before; row < rows; ends[row++] = total)
        for (uint64_t plane = 0; plane < blocks->planes.count; plane++)
            total += blocks->counts[plane * rows + row];
    blocks->cold_in_a_row = (ends[rows - 1] - before) / ng_max(rows, 1);
}

/* Settling costs more for each candidate that is not cold, so it waits until those are few. A
 * single row has nothing to wait for. */
static bool settle(ng_sub_blocks *blocks, uint64_t first, uint64_t rows) {
    const uint64_t most = rows > 1 ? rows * (blocks->cold_in_a_row * 3 / 2 + FEW) : UINT64_MAX;
    uint64_t *const hot = row_at(blocks, first);
    if (rows <= blocks->settler.most_rows && !blocks->rows_in_order &&
        ng_sub_settle_rows(&blocks->settler, hot, rows, most, blocks->threads))
        return true;
    if (rows > 1) return false;
    blocks->planes.out_of_memory |= !ng_sub_settle_in_order(&blocks->settler, hot);
    blocks->rows_in_order = blocks->rows_in_order ? blocks->rows_in_order - 1 : ROWS_AFTER_FAILURE;
    return true;
}

static void decide_rows(ng_sub_blocks *blocks, uint64_t first, uint64_t end) {
    if (settle(blocks, first, end - first)) {
        keep_rows(blocks, first, end - first);
        return;
    }
    uint64_t width = end - first > blocks->settler.most_rows ? blocks->settler.most_rows : 1;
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
    for (uint64_t row = first; row < first + rows; row++) mark_terminal_heaps(blocks, row);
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
