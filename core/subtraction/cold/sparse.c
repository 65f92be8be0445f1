/* For a listed set. Cold positions are kept in a plane for each residue, because they crowd into
 * few: for squares, 22 of 65. A round applies every move to the cold positions before it, a
 * strip of one plane at a time, and then finds its own in order. */
#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"
#include "core/subtraction/cold/choice.h"
#include "core/subtraction/cold/planes.h"

#include <string.h>

enum { ROUND_STRIPS = 20, MOST_STRIP_TILES = 32, PILOT = 1 << 20 };

typedef struct {
    uint32_t threads;
    const ng_sub_partners *partners;
    uint64_t scale, limit, first_cold; /* all else is in units of `scale` */
    ng_list moves;
    ng_sub_planes planes;
    uint64_t strips, strip_words, round; /* in a round; in a strip; heaps in a round */
    uint64_t *hot, *pushed, *open;       /* one allocation */
} sparse;

static void learn(void *state, const ng_list *cold) {
    sparse *const s = state;
    for (size_t i = 0; i < cold->count && cold->items[i] / s->scale <= s->limit; i++)
        ng_sub_planes_add(&s->planes, cold->items[i] / s->scale);
    ng_sub_planes_sort(&s->planes, s->planes.next);
}

static uint64_t *strip(const sparse *s, uint64_t index) {
    return s->hot + index * s->strip_words + (2 * index + 1) * NG_SUB_STRIP_MARGIN;
}

static void heat_strip(const sparse *s, uint64_t first, uint64_t index) {
    const uint64_t planes = s->planes.count;
    const uint64_t each = s->strips / planes;
    ng_sub_heat_strip(&s->planes, index / each, first / planes + index % each * 64 * s->strip_words,
                      strip(s, index));
}

static void list_open_heaps(const sparse *s) {
    const uint64_t planes = s->planes.count;
    const uint64_t each = s->strips / planes;
    const uint64_t words = s->strip_words;
    memset(s->open, 0, s->round / 8);
    for (uint64_t i = 0; i < s->strips; i++) {
        const uint64_t *const hot = strip(s, i);
        const uint64_t origin = i % each * 64 * words * planes + i / each;
        for (uint32_t word = 0; word < words; word++)
            for (uint64_t bits = ~hot[word]; bits;)
                ng_set_bit(s->open, origin + ng_take_lowest(&bits, word) * planes);
    }
}

static void find_in_round(sparse *s, uint64_t first, uint64_t from, ng_list *found) {
    const uint64_t round = s->round;
    const uint64_t *const restrict moves = s->moves.items;
    uint64_t *const pushed = s->pushed;
    list_open_heaps(s);
    size_t fitting = ng_list_below(&s->moves, round);
    for (uint32_t word = 0; word < round / 64; word++)
        for (uint64_t bits = s->open[word]; (bits &= ~pushed[word]);) {
            const uint64_t at = ng_take_lowest(&bits, word);
            if (first + at < s->first_cold) continue;
            while (fitting && at + moves[fitting - 1] >= round) fitting--;
            for (size_t j = 0; j < fitting; j++) ng_set_bit(pushed, at + moves[j]);
            ng_sub_planes_add(&s->planes, first + at);
            if ((first + at) * s->scale >= from && first + at <= s->limit)
                ng_list_add(found, (first + at) * s->scale);
        }
}

/* A round's first unit of work is the pushing, and the rest are its strips. */
static uint64_t *unit_words(const sparse *s, uint64_t unit, size_t *count) {
    *count = unit ? s->strip_words : s->round / 64;
    return unit ? strip(s, unit - 1) : s->pushed;
}

/* Partners take the units in rotation. The first of them says when the step has done enough. */
static ng_status share_units(sparse *s, bool *enough, ng_error *error) {
    const ng_sub_partners *const partners = s->partners;
    ng_list words = {0};
    size_t count = 0;
    if (!partners->share) ng_list_add(&words, *enough);
    for (uint64_t unit = partners->share; unit <= s->strips; unit += partners->shares) {
        const uint64_t *const own = unit_words(s, unit, &count);
        ng_list_add_all(&words, own, count);
    }
    const ng_status status = partners->merge(
        partners->context, words.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK, &words, error);
    if (status == NG_OK) *enough = words.items[0];
    for (uint64_t share = 0, at = 1; status == NG_OK && share < partners->shares; share++)
        for (uint64_t unit = share; unit <= s->strips; unit += partners->shares, at += count) {
            uint64_t *const place = unit_words(s, unit, &count);
            memcpy(place, words.items + at, count * sizeof *place);
        }
    ng_list_free(&words);
    return status;
}

static ng_status step(void *state, uint64_t *done, ng_list *cold, ng_error *error) {
    sparse *const s = state;
    const uint64_t from = *done;
    const uint64_t share = s->partners ? s->partners->share : 0;
    const uint64_t shares = s->partners ? s->partners->shares : 1;
    uint64_t first = from / s->scale / s->round * s->round;
    const double deadline = ng_seconds() + 0.05;
    for (bool enough = false; !enough && first <= s->limit; first += s->round) {
        ng_sub_planes_sort(&s->planes, first);
#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(ng_min(s->threads, s->strips)) if (s->moves.count > 100)
        for (uint64_t i = share; i <= s->strips; i += shares)
            if (i) heat_strip(s, first, i - 1);
            else ng_sub_push_scattered(&s->planes, first, s->round, s->pushed);
        enough = cold->count >= 1 << 18 || ng_seconds() >= deadline;
        if (s->partners) NG_TRY(share_units(s, &enough, error));
        find_in_round(s, first, from, cold);
    }
    *done = ng_min(first, s->limit + 1) * s->scale;
    return ng_sub_planes_are_whole(&s->planes) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static void count_residues(uint32_t (*counts)[NG_SUB_MOST_PLANES], const uint64_t *cold,
                           size_t count) {
    for (size_t i = 0; i < count; i++)
        for (uint32_t planes = 1; cold[i] > PILOT / 2 && planes <= NG_SUB_MOST_PLANES; planes++)
            counts[planes - 1][(uint32_t)cold[i] % planes]++;
}

static ng_status open_sparse(void **state, const ng_sub_task *task, const ng_run *run,
                             ng_error *error);
static void close_sparse(void *state);

static ng_status run_pilot(const ng_sub_task *pilot, const ng_run *run,
                           uint32_t (*counts)[NG_SUB_MOST_PLANES], ng_error *error) {
    void *state = NULL;
    ng_list cold = {0};
    ng_status status = open_sparse(&state, pilot, run, error);
    for (uint64_t done = 0; status == NG_OK && done <= pilot->limit; cold.count = 0) {
        status = step(state, &done, &cold, error);
        if (status == NG_OK) status = ng_runner_poll(&(ng_runner){.run = *run}, error);
        count_residues(counts, cold.items, cold.count);
    }
    close_sparse(state);
    ng_list_free(&cold);
    return status;
}

static uint64_t strips_in_round(uint64_t planes) {
    return ng_max(ROUND_STRIPS / planes, 1) * planes;
}

/* Wide strips read memory in long runs. But a round's own cold positions push on one thread, and a
 * run can stop only between rounds. */
static bool suits_rounds(const sparse *s, uint64_t round, uint64_t cold_in_pilot) {
    const uint64_t pushes_per_heap = cold_in_pilot * ng_list_below(&s->moves, round) / (PILOT / 2);
    return pushes_per_heap <= s->moves.count / 1500 && round <= s->limit / 16 &&
           round * s->moves.count <= UINT64_C(5) << 38;
}

/* A short run shows which modulus leaves the least share of its planes crowded. */
static ng_status choose_planes(sparse *s, const ng_run *run, bool misere, ng_error *error) {
    ng_sub_planes *const chosen = &s->planes;
    if (s->moves.count < 256 || s->limit < 4 * (uint64_t)PILOT) return NG_OK;
    uint32_t counts[NG_SUB_MOST_PLANES][NG_SUB_MOST_PLANES] = {0};
    const ng_sub_set scaled = {.finite = s->moves};
    const ng_sub_task pilot = {.set = &scaled, .limit = PILOT, .misere = misere, .modulus = 1};
    NG_TRY(run_pilot(&pilot, run, counts, error));
    for (uint64_t planes = 2, best = 1; planes <= NG_SUB_MOST_PLANES; planes++) {
        uint64_t crowded = 0;
        for (uint64_t r = 0; r < planes; r++)
            crowded += 3 * planes * counts[planes - 1][r] > counts[0][0];
        if (4 * crowded * chosen->count < 3 * best * planes) {
            chosen->count = planes;
            best = crowded;
        }
    }
    const uint64_t round_per_tile = strips_in_round(chosen->count) * NG_SUB_TILE;
    while (chosen->strip_tiles < MOST_STRIP_TILES &&
           suits_rounds(s, (chosen->strip_tiles + 1) * round_per_tile, counts[0][0]))
        chosen->strip_tiles++;
    return NG_OK;
}

static uint64_t bytes(const ng_sub_task *task) {
    const uint64_t heaps = task->limit >> task->paired;
    return heaps / 8 + ng_min(heaps / 700 * 16, 128 << 20) +
           32 * (task->set->finite.count + 2 * ng_isqrt(heaps)) + (16 << 20);
}

static bool lay_out_rounds(sparse *s) {
    s->strips = strips_in_round(s->planes.count);
    s->strip_words = s->planes.strip_tiles * NG_SUB_TILE_WORDS;
    const uint64_t words = s->strips * s->strip_words;
    const uint64_t padded = words + 2 * s->strips * NG_SUB_STRIP_MARGIN;
    s->round = 64 * words;
    s->hot = ng_pages_alloc((padded + 2 * words) * sizeof *s->hot);
    if (!s->hot) return false;
    s->pushed = s->hot + padded;
    s->open = s->pushed + words;
    return ng_sub_planes_init(&s->planes, s->limit + 2 * s->round);
}

static ng_status open_sparse(void **state, const ng_sub_task *task, const ng_run *run,
                             ng_error *error) {
    sparse *const s = calloc(1, sizeof *s);
    *state = s;
    if (!s) return NG_OUT_OF_MEMORY(error);
    s->planes.kernel = ng_sub_kernel_for(run->kernel);
    s->planes.moves = &s->moves;
    s->threads = run->threads;
    s->partners = task->partners;
    s->scale = 1 + task->paired;
    s->limit = task->limit / s->scale;
    NG_TRY(ng_sub_list_members(task->set, task->limit, &s->moves, error));
    if (task->misere) s->first_cold = s->moves.count ? s->moves.items[0] : UINT64_MAX;
    if (task->paired && s->moves.count) {
        for (size_t i = 1; i < s->moves.count; i++) s->moves.items[i - 1] = s->moves.items[i] / 2;
        s->moves.count--;
    }
    s->planes.count = ng_max(task->modulus, 1);
    s->planes.strip_tiles = ng_max(task->strip_tiles, 1);
    if (!task->modulus) NG_TRY(choose_planes(s, run, task->misere, error));
    return lay_out_rounds(s) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static void close_sparse(void *state) {
    sparse *const s = state;
    if (!s) return;
    ng_list_free(&s->moves);
    ng_sub_planes_free(&s->planes);
    ng_pages_free(s->hot);
    free(s);
}

const ng_sub_engine ng_sub_sparse_engine = {bytes, open_sparse, learn, step, close_sparse};
