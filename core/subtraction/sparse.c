/* For a listed set. Cold positions are kept in a bit plane for each residue, because they crowd
 * into few: for squares, two of five. A round shifts each crowded plane by each move, a tile at a
 * time; pushes from the few cold positions in the other planes; and then finds its own, in order.
 */
#include "core/runtime/bits.h"
#include "core/runtime/memory.h"
#include "core/subtraction/engines.h"
#include "core/subtraction/tile.h"
#include "sieve/compiler.h"

#include <string.h>

enum {
    MOST_PLANES = 12,
    ROUND_TILES = 20,
    CROWDED =
        700, /* a plane with a cold position in this many is cheaper to shift than to push from */
    PILOT = 1 << 20,
};

typedef struct {
    ng_sub_tile_kernel *kernel;
    uint32_t threads;
    ng_team *team;
    uint64_t scale, limit, first_cold; /* all else is in units of `scale` */
    ng_list moves;
    uint64_t planes, plane_tiles, round; /* tiles of a plane in a round; heaps in a round */
    uint64_t *cold, plane_words;         /* each plane starts with a tile of zeros */
    ng_list quotients[MOST_PLANES];      /* of the moves with each residue */
    uint64_t counts[MOST_PLANES];
    uint32_t crowded;
    ng_list scattered; /* the cold positions in the other planes */
    uint64_t hot[ROUND_TILES][NG_SUB_TILE_WORDS], pushed[ROUND_TILES * NG_SUB_TILE_WORDS],
        open[ROUND_TILES * NG_SUB_TILE_WORDS];
} sparse;

static uint64_t *plane(const sparse *s, uint64_t residue) {
    return s->cold + residue * s->plane_words;
}

static void mark_cold(sparse *s, uint64_t n) {
    if (!s->planes) __builtin_unreachable();
    const uint64_t residue = n % s->planes, bit = NG_SUB_TILE + n / s->planes;
    if (ng_bit(plane(s, residue), bit)) return;
    ng_set_bit(plane(s, residue), bit);
    s->counts[residue]++;
    if (!(s->crowded >> residue & 1)) ng_list_add(&s->scattered, n);
}

static void learn(void *state, const ng_list *cold) {
    sparse *const s = state;
    for (size_t i = 0; i < cold->count && cold->items[i] / s->scale <= s->limit; i++)
        mark_cold(s, cold->items[i] / s->scale);
}

/* A plane changes sides only when it is well past the line, so that this is seldom needed. */
static void sort_planes(sparse *s, uint64_t end) {
    uint32_t crowded = 0;
    for (uint64_t r = 0; r < s->planes; r++)
        crowded |=
            (uint32_t)(s->counts[r] * s->planes * (s->crowded >> r & 1 ? CROWDED : CROWDED / 2) >=
                       end)
            << r;
    if (crowded == s->crowded) return;
    s->crowded = crowded;
    s->scattered.count = 0;
    for (uint64_t r = 0; r < s->planes; r++)
        for (uint64_t word = 0; !(crowded >> r & 1) && word <= (end + s->round) / s->planes / 64;
             word++)
            for (uint64_t bits = plane(s, r)[NG_SUB_TILE_WORDS + word]; bits; bits &= bits - 1)
                ng_list_add(&s->scattered,
                            (64 * word + (uint64_t)__builtin_ctzll(bits)) * s->planes + r);
    ng_list_sort(&s->scattered);
}

static bool is_full(const uint64_t *tile) {
    uint64_t all = UINT64_MAX;
    for (size_t i = 0; i < NG_SUB_TILE_WORDS; i++) all &= tile[i];
    return all == UINT64_MAX;
}

/* The largest moves go first: they reach the smallest heaps, where cold positions are densest. */
static void shift_into_tile(sparse *s, uint64_t first, uint64_t index) {
    const uint64_t target = index / s->plane_tiles,
                   start = first / s->planes + index % s->plane_tiles * NG_SUB_TILE;
    uint64_t *const tile = memset(s->hot[index], 0, sizeof *s->hot);
    for (uint64_t source = 0; source < s->planes; source++) {
        if (!(s->crowded >> source & 1)) continue;
        const ng_list *const shifts = &s->quotients[(target + s->planes - source) % s->planes];
        const uint64_t position = NG_SUB_TILE + start - (source > target);
        for (size_t left = ng_list_below(shifts, position); left && !is_full(tile);) {
            const size_t count = ng_min(left, 128);
            left -= count;
            s->kernel(tile, plane(s, source), position, UINT64_MAX, shifts->items + left, count);
        }
    }
}

static void push_scattered(sparse *s, uint64_t first) {
    const uint64_t *const moves = s->moves.items, round = s->round;
    memset(s->pushed, 0, sizeof s->pushed);
    size_t past = ng_list_below(&s->moves, first + round);
    for (size_t i = 0; i < s->scattered.count && past; i++) {
        const uint64_t cold = s->scattered.items[i];
        while (past && cold + moves[past - 1] >= first + round) past--;
        for (size_t j = past; j && cold + moves[j - 1] >= first; j--)
            ng_set_bit(s->pushed, cold + moves[j - 1] - first);
    }
}

static void find_in_round(sparse *s, uint64_t first, uint64_t from, ng_list *found) {
    const uint64_t round = s->round, *const moves = s->moves.items;
    memset(s->open, 0, sizeof s->open);
    for (uint64_t target = 0; target < s->planes; target++) {
        const uint64_t *const hot =
            (const uint64_t *)s->hot + target * s->plane_tiles * NG_SUB_TILE_WORDS;
        for (uint32_t word = 0; word < s->plane_tiles * NG_SUB_TILE_WORDS; word++)
            for (uint64_t bits = ~hot[word]; bits;)
                ng_set_bit(s->open, ng_take_lowest(&bits, word) * s->planes + target);
    }
    size_t fitting = ng_list_below(&s->moves, round);
    for (uint32_t word = 0; word < round / 64; word++)
        for (uint64_t bits = s->open[word]; (bits &= ~s->pushed[word]);) {
            const uint64_t at = ng_take_lowest(&bits, word);
            if (first + at < s->first_cold) continue;
            while (fitting && at + moves[fitting - 1] >= round) fitting--;
            for (size_t j = 0; j < fitting; j++) ng_set_bit(s->pushed, at + moves[j]);
            mark_cold(s, first + at);
            if ((first + at) * s->scale >= from && first + at <= s->limit)
                ng_list_add(found, (first + at) * s->scale);
        }
}

/* A round's first unit of work is the pushing, and the rest are its tiles. Ranks take them in
 * rotation. Returns whether the leader's time is up. */
static bool share_units(sparse *s, uint64_t units, bool time_is_up) {
    ng_team *const team = s->team;
    const uint64_t each = (units - 1) / team->size + 1;
    struct {
        uint64_t time_is_up, tiles[ROUND_TILES + 1][NG_SUB_TILE_WORDS];
    } mine;
    mine.time_is_up = time_is_up;
    for (uint64_t i = team->rank ? team->rank : team->size; i < units; i += team->size)
        memcpy(mine.tiles[i / team->size], s->hot[i - 1], sizeof *s->hot);
    if (!team->rank) ng_team_tell_others(team, s->pushed, sizeof s->pushed);
    else team->receive(team, 0, s->pushed, sizeof s->pushed);
    const size_t words = 1 + each * NG_SUB_TILE_WORDS;
    const uint64_t *const all = ng_team_gather(team, &mine, words * sizeof *all);
    for (uint64_t i = 1; i < units; i++)
        memcpy(s->hot[i - 1], all + i % team->size * words + 1 + i / team->size * NG_SUB_TILE_WORDS,
               sizeof *s->hot);
    return *all;
}

static ng_status step(void *state, uint64_t *done, ng_list *cold, ng_error *error) {
    sparse *const s = state;
    const uint64_t from = *done, tiles = s->planes * s->plane_tiles;
    const uint64_t rank = s->team ? s->team->rank : 0, ranks = s->team ? s->team->size : 1;
    uint64_t first = from / s->scale / s->round * s->round;
    const double deadline = ng_seconds() + 0.05;
    for (bool enough = false; !enough && first <= s->limit; first += s->round) {
        sort_planes(s, first);
#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(ng_min(s->threads, tiles)) if (s->moves.count > 100)
        for (uint64_t i = rank; i <= tiles; i += ranks)
            if (i) shift_into_tile(s, first, i - 1);
            else push_scattered(s, first);
        enough = cold->count >= 1 << 18 || ng_seconds() >= deadline;
        if (s->team) enough = share_units(s, tiles + 1, enough);
        find_in_round(s, first, from, cold);
    }
    *done = ng_min(first, s->limit + 1) * s->scale;
    return s->scattered.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

static bool count_residues(void *context, const uint64_t *cold, size_t count) {
    uint64_t(*const counts)[MOST_PLANES] = context;
    for (size_t i = 0; i < count; i++)
        for (uint64_t planes = 1; cold[i] > PILOT / 2 && planes <= MOST_PLANES; planes++)
            counts[planes - 1][cold[i] % planes]++;
    return true;
}

/* A short run shows which modulus leaves the least share of its planes crowded. */
static ng_status choose_planes(sparse *s, const ng_run *run, bool misere, ng_error *error) {
    s->planes = 1;
    if (s->moves.count < 256 || s->limit < 4 * (uint64_t)PILOT) return NG_OK;
    uint64_t counts[MOST_PLANES][MOST_PLANES] = {0}, best = 1;
    const ng_sub_set scaled = {.finite = s->moves};
    const ng_sub_task pilot = {.set = &scaled, .limit = PILOT, .misere = misere, .modulus = 1};
    NG_TRY(ng_sub_compute_cold(
        pilot, &(ng_run){.threads = run->threads, .kernel = run->kernel, .stop = run->stop},
        count_residues, counts, error));
    for (uint64_t planes = 2; planes <= MOST_PLANES; planes++) {
        uint64_t crowded = 0;
        for (uint64_t r = 0; r < planes; r++)
            crowded += 3 * planes * counts[planes - 1][r] > counts[0][0];
        if (4 * crowded * s->planes < 3 * best * planes) s->planes = planes, best = crowded;
    }
    return NG_OK;
}

static uint64_t bytes(const ng_sub_task *task) {
    const uint64_t heaps = task->limit >> task->paired;
    return heaps / 8 + ng_min(heaps / CROWDED * 16, 128 << 20) +
           32 * (task->set->finite.count + 2 * ng_isqrt(heaps)) + (16 << 20);
}

static ng_status open_sparse(void **state, const ng_sub_task *task, const ng_run *run,
                             ng_error *error) {
    sparse *const s = *state = calloc(1, sizeof *s);
    if (!s) return NG_OUT_OF_MEMORY(error);
    s->kernel = ng_sub_kernel_for(run->kernel);
    s->threads = run->threads;
    s->team = task->team;
    s->scale = 1 + task->paired;
    s->limit = task->limit / s->scale;
    NG_TRY(ng_sub_list_members(task->set, task->limit, &s->moves, error));
    if (task->misere) s->first_cold = s->moves.count ? s->moves.items[0] : UINT64_MAX;
    if (task->paired && s->moves.count) {
        for (size_t i = 1; i < s->moves.count; i++) s->moves.items[i - 1] = s->moves.items[i] / 2;
        s->moves.count--;
    }
    s->planes = task->modulus;
    if (!s->planes) NG_TRY(choose_planes(s, run, task->misere, error));
    s->plane_tiles = ROUND_TILES / s->planes;
    s->round = s->planes * s->plane_tiles * NG_SUB_TILE;
    s->plane_words = ((s->limit + 2 * s->round) / s->planes + 3 * (uint64_t)NG_SUB_TILE) / 64;
    s->cold = ng_pages_alloc(s->planes * s->plane_words * sizeof *s->cold);
    s->crowded = (1U << s->planes) - 1;
    bool whole = s->cold;
    for (size_t i = 0; i < s->moves.count; i++)
        ng_list_add(&s->quotients[s->moves.items[i] % s->planes], s->moves.items[i] / s->planes);
    for (size_t r = 0; r < s->planes; r++) whole &= !s->quotients[r].out_of_memory;
    return whole ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static void close_sparse(void *state) {
    sparse *const s = state;
    if (!s) return;
    ng_list_free(&s->moves);
    ng_list_free(&s->scattered);
    for (size_t r = 0; r < MOST_PLANES; r++) ng_list_free(&s->quotients[r]);
    ng_pages_free(s->cold);
    free(s);
}

const ng_sub_engine ng_sub_sparse_engine = {bytes, open_sparse, learn, step, close_sparse};
