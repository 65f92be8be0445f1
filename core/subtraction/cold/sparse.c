/* For a listed set. Cold positions are kept in a plane for each residue, because they crowd into
 * few: for squares, 22 of 65. A short run finds the modulus, and then each step decides a block. */
#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"
#include "core/subtraction/cold/blocks.h"
#include "core/subtraction/cold/choice.h"

enum {
    LONGEST_PILOT = 1 << 20, /* heaps */
    PILOT_WORK = 1 << 30,    /* heaps times moves */
    PILOT_SAMPLE = 1 << 12,  /* cold positions */
    MOVES_WORTH_PLANES = 256,
    /* What a thread may have in one block, which must be soon over and have a short list. */
    TILES_FOR_A_THREAD = 1 << 13,
    WORK_FOR_A_THREAD = 1 << 28, /* tiles times moves */
    COLD_FOR_A_THREAD = 1 << 17,
    MOST_THREADS_PLANNED = 32, /* for the tiles and the list, which take memory */
    SETTLED_BY_A_THREAD = 64,  /* tiles at once */
    SETTLED_ALONE = 8,
    MOST_THREADS_SETTLING = 128,
    BLOCK_FOR_THE_SETTLER = 16, /* times its rows, or more, so that it adds little memory */
};

typedef struct {
    ng_sub_blocks blocks;
    uint64_t scale, limit; /* all but the heaps that come and go are in units of `scale` */
    uint64_t fixed_rows, most_rows;
    uint64_t cold_so_far, cold_in_a_row; /* lately */
} sparse;

static uint64_t scale_of(const ng_sub_task *task) { return task->paired ? 2 : 1; }
static uint64_t row_heaps(const sparse *s) { return s->blocks.planes.count * NG_SUB_TILE; }

static void learn_rows_below(sparse *s, uint64_t end) {
    ng_sub_planes *const planes = &s->blocks.planes;
    while (planes->rows < ng_min(end, planes->last_row) && ng_sub_planes_make_room(planes, 1)) {
        ng_sub_planes_add(planes, s->blocks.hot, 1, NULL, 1);
        memset(s->blocks.hot, 0xff, row_heaps(s) / 8);
    }
}

/* A row that an earlier run left unfinished is decided again. */
static void learn(void *state, const ng_list *cold, uint64_t end) {
    sparse *const s = state;
    const uint64_t planes = s->blocks.planes.count;
    for (size_t i = 0; i < cold->count && cold->items[i] / s->scale <= s->limit; i++) {
        const uint64_t heap = cold->items[i] / s->scale;
        learn_rows_below(s, heap / planes / NG_SUB_TILE);
        const uint64_t bit = heap % planes * NG_SUB_TILE + heap / planes % NG_SUB_TILE;
        ng_clear_bit(s->blocks.hot, bit);
    }
    s->cold_so_far += cold->count;
    learn_rows_below(s, end / s->scale / row_heaps(s));
}

/* Partners each repeat the work within a block, so theirs are short. */
static uint64_t rows_for_block(const sparse *s) {
    const ng_sub_blocks *const blocks = &s->blocks;
    const uint64_t done = blocks->planes.rows;
    const uint64_t shares = ng_sub_shares(blocks->partners);
    const uint64_t threads = ng_sub_all_threads(blocks->partners, blocks->threads);
    const uint64_t moves = ng_sub_moves_within(&blocks->moves, (done + 1) * NG_SUB_TILE);
    const uint64_t terminal = ng_min(blocks->first_cold, done * row_heaps(s));
    const uint64_t cold_in_a_row =
        ng_max(s->cold_in_a_row, (s->cold_so_far + terminal) / (done + 1));
    uint64_t rows = ng_min(done / 2, s->most_rows);
    if (shares > 1) rows = ng_min(rows, ng_max(done / (16 * shares), shares));
    rows = ng_min(rows, threads * WORK_FOR_A_THREAD / (moves + 1) / blocks->planes.count);
    rows = ng_min(rows,
                  ng_min(threads, MOST_THREADS_PLANNED) * COLD_FOR_A_THREAD / (cold_in_a_row + 1));
    return s->fixed_rows ? s->fixed_rows : ng_max(rows, 1);
}

static void keep_between(ng_list *list, uint64_t first, uint64_t end) {
    if (!list->items) return;
    const size_t before = ng_list_below(list, first);
    list->count = ng_list_below(list, end) - before;
    if (before) memmove(list->items, list->items + before, list->count * sizeof *list->items);
}

static ng_status step(void *state, uint64_t *done, ng_list *cold, ng_error *error) {
    sparse *const s = state;
    ng_sub_blocks *const blocks = &s->blocks;
    const uint64_t rows = ng_sub_planes_make_room(&blocks->planes, rows_for_block(s));
    NG_TRY(ng_sub_agree(blocks->partners, rows ? NG_OK : NG_OUT_OF_MEMORY(error), error));
    ng_sub_blocks_decide(blocks, rows);
    if (blocks->planes.out_of_memory) return NG_OUT_OF_MEMORY(error);
    s->cold_so_far += blocks->row_ends[rows - 1];
    s->cold_in_a_row = blocks->row_ends[rows - 1] / ng_max(rows, 1);
    const uint64_t end = ng_min(blocks->planes.rows * row_heaps(s), s->limit + 1) * s->scale;
    if (!ng_sub_share(blocks->partners)) ng_sub_blocks_list(blocks, s->scale, cold);
    keep_between(cold, *done, end);
    *done = end;
    return NG_OK;
}

static void close_sparse(void *state) {
    sparse *const s = state;
    if (!s) return;
    ng_sub_planes_free(&s->blocks.planes);
    ng_sub_classes_free(&s->blocks.moves);
    ng_sub_settler_free(&s->blocks.settler);
    free(s->blocks.counts);
    ng_pages_free(s->blocks.hot);
    free(s->blocks.row_ends);
    ng_pages_free(s);
}

static uint64_t most_tiles(const ng_sub_task *task, uint32_t threads) {
    return ng_min(ng_sub_all_threads(task->partners, threads), MOST_THREADS_PLANNED) *
           TILES_FOR_A_THREAD;
}

/* More rows at once have more conflicts, but threads meet less often. */
static uint64_t rows_to_settle(uint64_t planes, uint32_t threads) {
    const uint64_t tiles = threads > 1 ? SETTLED_BY_A_THREAD : SETTLED_ALONE;
    return ng_min(threads, MOST_THREADS_SETTLING) * ng_max(tiles / planes, 1);
}

/* The task has a modulus, and `moves` are in its units. */
static ng_status open_with_moves(void **state, const ng_sub_task *task, const ng_list *moves,
                                 uint64_t first_cold, const ng_runner *runner, ng_error *error) {
    sparse *const s = ng_pages_alloc(sizeof *s);
    *state = s;
    if (!s) return NG_OUT_OF_MEMORY(error);
    const uint64_t planes = task->modulus;
    const uint64_t largest = moves->count ? moves->items[moves->count - 1] : 0;
    ng_sub_blocks *const blocks = &s->blocks;
    s->scale = scale_of(task);
    s->limit = task->limit / s->scale;
    blocks->threads = runner->run.threads;
    blocks->partners = task->partners;
    blocks->first_cold = first_cold;
    blocks->planes = (ng_sub_planes){.count = planes,
                                     .last_row = s->limit / (planes * NG_SUB_TILE),
                                     .reach = largest / (planes * NG_SUB_TILE) + 1,
                                     .share = ng_sub_share(task->partners),
                                     .shares = ng_sub_shares(task->partners)};
    blocks->moves.planes = planes;
    blocks->moves.kernel = ng_sub_kernel_for(ng_runner_kernel_without_vbmi2(runner));
    s->fixed_rows = task->block_rows;
    s->most_rows = ng_max(
        ng_min(most_tiles(task, runner->run.threads) / planes, blocks->planes.last_row / 2 + 1),
        s->fixed_rows);
    blocks->hot = ng_pages_alloc(s->most_rows * row_heaps(s) / 8);
    // NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): there is at least one row.
    blocks->row_ends = calloc(s->most_rows, sizeof *blocks->row_ends);
    const uint64_t settled =
        ng_min(rows_to_settle(planes, blocks->threads), s->most_rows / BLOCK_FOR_THE_SETTLER + 1);
    blocks->counts = calloc(settled * planes, sizeof *blocks->counts);
    if (!blocks->hot || !blocks->row_ends || !blocks->counts ||
        !ng_sub_classify_moves(&blocks->moves, moves) ||
        !ng_sub_settler_init(&blocks->settler, &blocks->moves, settled))
        return NG_OUT_OF_MEMORY(error);
    memset(blocks->hot, 0xff, row_heaps(s) / 8);
    return NG_OK;
}

/* Lists the cold positions up to `limit` with one plane. */
static ng_status run_pilot(ng_list moves, uint64_t limit, uint64_t first_cold,
                           const ng_runner *runner, ng_list *cold, ng_error *error) {
    void *state = NULL;
    ng_list found = {0};
    moves.count = ng_list_below(&moves, limit + 1);
    ng_status status = open_with_moves(&state, &(ng_sub_task){.limit = limit, .modulus = 1}, &moves,
                                       first_cold, runner, error);
    for (uint64_t done = 0; status == NG_OK && done <= limit; found.count = 0) {
        status = step(state, &done, &found, error);
        ng_list_add_all(cold, found.items, found.count);
        if (found.out_of_memory || cold->out_of_memory) status = NG_OUT_OF_MEMORY(error);
    }
    close_sparse(state);
    ng_list_free(&found);
    return status;
}

/* The one that leaves the least fraction of its planes crowded, if that is clearly less. */
static uint32_t best_modulus(const uint64_t *sample, size_t size) {
    enum { SAMPLE_FOR_A_PLANE = 8, THIN = 3 /* times fewer than the average plane has */ };
    uint32_t best = 1;
    uint32_t crowded_in_best = 1;
    for (uint32_t planes = 2; planes <= ng_min(NG_SUB_MOST_PLANES, size / SAMPLE_FOR_A_PLANE);
         planes++) {
        uint32_t counts[NG_SUB_MOST_PLANES] = {0};
        for (size_t i = 0; i < size; i++) counts[(uint32_t)sample[i] % planes]++;
        uint32_t crowded = 0;
        for (uint32_t plane = 0; plane < planes; plane++)
            if ((size_t)THIN * planes * counts[plane] > size) crowded++;
        const bool is_a_quarter_less = 4 * crowded * best < 3 * crowded_in_best * planes;
        if (!is_a_quarter_less) continue;
        best = planes;
        crowded_in_best = crowded;
    }
    return best;
}

static ng_status choose_modulus(ng_sub_task *task, const ng_list *moves, uint64_t first_cold,
                                const ng_runner *runner, ng_error *error) {
    uint64_t length = LONGEST_PILOT;
    while (length * ng_list_below(moves, length) > PILOT_WORK) length /= 2;
    task->modulus = 1;
    if (moves->count < MOVES_WORTH_PLANES || task->limit / scale_of(task) < 4 * length)
        return NG_OK;
    ng_list cold = {0};
    const ng_status status = run_pilot(*moves, length, first_cold, runner, &cold, error);
    const size_t size = ng_min(cold.count - ng_list_below(&cold, length / 2), PILOT_SAMPLE);
    if (status == NG_OK && size) task->modulus = best_modulus(cold.items + cold.count - size, size);
    ng_list_free(&cold);
    return status;
}

enum { BYTES_FOR_A_MOVE = 32 };

/* Whether it has so many members that most are best kept only as bits. */
static bool has_far_moves(const ng_sub_task *task) {
    if (!task->set->formula || task->paired) return false;
    const uint64_t members = ng_sub_estimate_members(task->set, task->limit);
    return members > NG_SUB_MOST_LISTED && members * BYTES_FOR_A_MOVE > task->limit / 8;
}

/* A table of bits bounds the planes, since a list is kept only where it is smaller. */
static uint64_t bytes(const ng_sub_task *task, uint32_t threads) {
    enum { BYTES_FOR_A_LISTED = 32, PAGE_HEAPS = 1 << 28, SPARE = 4 << 20 };
    const ng_list *const finite = &task->set->finite;
    const uint64_t heaps = task->limit / scale_of(task);
    const uint64_t in_reach =
        finite->count ? 3 * ng_min(finite->items[finite->count - 1], heaps) + PAGE_HEAPS : heaps;
    const uint64_t shares = ng_sub_shares(task->partners);
    const uint64_t kept =
        shares > 1 ? ng_min(heaps, in_reach) / shares * 3 / 2 : ng_min(heaps, in_reach);
    const uint64_t block = ng_min(most_tiles(task, threads) * NG_SUB_TILE, heaps / 2);
    const uint64_t listed =
        ng_min(block, most_tiles(task, threads) / TILES_FOR_A_THREAD * COLD_FOR_A_THREAD);
    const uint64_t settled = ng_min(rows_to_settle(1, threads) * NG_SUB_TILE, block);
    const uint64_t for_moves =
        has_far_moves(task) ? heaps / 8 + (uint64_t)BYTES_FOR_A_MOVE * NG_SUB_MOST_LISTED
                            : BYTES_FOR_A_MOVE * ng_sub_estimate_members(task->set, task->limit);
    return kept / 8 + block / 8 + 2 * settled / 8 + BYTES_FOR_A_LISTED * listed + for_moves + SPARE;
}

static bool list_near_move(void *list, uint64_t move) {
    ng_list *const moves = list;
    ng_list_add(moves, move);
    return moves->count < NG_SUB_MOST_LISTED && !moves->out_of_memory;
}

typedef struct {
    sparse *engine;
    uint64_t last_listed;
} far_moves;

static bool add_far_move(void *context, uint64_t move) {
    const far_moves *const far = context;
    ng_sub_blocks *const blocks = &far->engine->blocks;
    if (move <= far->last_listed || ng_sub_add_far_move(&blocks->moves, move)) return true;
    blocks->planes.out_of_memory = true;
    return false;
}

static ng_status add_far_moves(far_moves far, const ng_sub_task *task, ng_runner *runner,
                               ng_error *error) {
    ng_sub_blocks *const blocks = &far.engine->blocks;
    blocks->moves.far_from = far.last_listed / blocks->planes.count;
    blocks->moves.far_places = task->limit / blocks->planes.count + 1;
    blocks->planes.reach = blocks->planes.last_row + 1;
    NG_TRY(ng_sub_walk_members(task->set, task->limit, runner, add_far_move, &far, error));
    return blocks->planes.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

static ng_status open_sparse(void **state, const ng_sub_task *given, ng_runner *runner,
                             ng_error *error) {
    ng_sub_task task = *given;
    ng_list moves = {0};
    const bool is_dense = has_far_moves(&task);
    ng_status status =
        is_dense ? ng_sub_walk_members(task.set, task.limit, runner, list_near_move, &moves, error)
                 : ng_sub_list_members(task.set, task.limit, runner, &moves, error);
    if (moves.out_of_memory) status = NG_OUT_OF_MEMORY(error);
    const uint64_t first_cold = !task.misere ? 0 : moves.count ? moves.items[0] : UINT64_MAX;
    if (task.paired && moves.count) {
        for (size_t i = 1; i < moves.count; i++) moves.items[i - 1] = moves.items[i] / 2;
        moves.count--;
    }
    if (status == NG_OK && !task.modulus)
        status = choose_modulus(&task, &moves, first_cold, runner, error);
    if (status == NG_OK) status = open_with_moves(state, &task, &moves, first_cold, runner, error);
    if (status == NG_OK && is_dense && moves.count == NG_SUB_MOST_LISTED)
        status =
            add_far_moves((far_moves){*state, moves.items[moves.count - 1]}, &task, runner, error);
    ng_list_free(&moves);
    return status;
}

const ng_sub_engine ng_sub_sparse_engine = {bytes, open_sparse, learn, step, close_sparse};
