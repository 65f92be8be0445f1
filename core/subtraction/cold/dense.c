/* For a sieved set. The first cold positions make nearly every heap hot, and they need only a
 * recent window of the set, which is kept in a ring. The rare survivors are tested one by one.
 * Heaps of each parity are dealt with apart, since the set's many members all have one parity. */
#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"
#include "core/subtraction/cold/choice.h"
#include "core/subtraction/cold/kernel/tile.h"
#include "sieve/practical.h"

#include <assert.h>
#include <string.h>

#define USUAL_PIECE (UINT64_C(1) << 24) /* bits that a thread fills at once */
#define SMALLEST_PIECE (UINT64_C(1) << 18)

enum {
    SEED_REACH = 32,  /* times the square root of the heaps: more seeds leave fewer survivors */
    SHIFTED = 64,     /* cold positions tried on whole tiles */
    RING_PIECES = 32, /* or more, for many threads */
    PIECES_FOR_A_THREAD = 2, /* in one filling of the ring */
    MOST_PIECES = 512,
    SIFTED_AT_ONCE = 256,    /* tiles */
    PIECES_FOR_A_SHARE = 48, /* in a step; a partner first fills one more, behind its stretch */
    STEP_SHRINK = 32,        /* once cold positions have been dropped */
    MOST_KEPT = 1 << 20,     /* cold positions of each parity */
};

typedef struct {
    ng_sub_task task;
    ng_sub_tile_kernel *kernel;
    uint32_t threads;
    /* Bit i & mask is for member 2i + parity. Practical numbers may be missing. A copy of the first
     * tile follows the last. */
    uint64_t *ring, mask, oldest, filled;
    ng_practical_seeds seeds;
    ng_list halves[2]; /* of the cold positions of each parity */
    bool dropped[2];
    ng_list survivors; /* of a step; the primes have too many to allocate each time */
    uint64_t latest[NG_SUB_LARGEST_LONE_MEMBER]; /* cold positions, the last one first */
} dense;

static uint64_t pieces_for(uint32_t threads) {
    return ng_min((uint64_t)threads * PIECES_FOR_A_THREAD, MOST_PIECES);
}

static uint64_t piece_of(const ng_sub_task *task) {
    return task->piece_bits ? task->piece_bits : USUAL_PIECE;
}

static uint64_t ring_bits(const ng_sub_task *task, uint32_t threads) {
    const uint64_t useful = ng_max(RING_PIECES, pieces_for(threads) + 1) * piece_of(task);
    uint64_t bits = 4 * (uint64_t)NG_SUB_TILE;
    while (bits < useful && bits < task->limit / 2 + 4 * (uint64_t)NG_SUB_TILE) bits *= 2;
    return bits;
}

static bool is_recent_cold(const dense *d, uint64_t n) {
    for (size_t i = 0; i < NG_LENGTH(d->latest); i++)
        if (d->latest[i] == n) return true;
    return false;
}

static void mark_cold(dense *d, uint64_t n) {
    for (size_t i = NG_LENGTH(d->latest) - 1; i; i--) d->latest[i] = d->latest[i - 1];
    d->latest[0] = n;
    if (d->halves[n % 2].count < MOST_KEPT) ng_list_add(&d->halves[n % 2], n / 2);
    else d->dropped[n % 2] = true;
}

static void learn(void *state, const ng_list *cold, uint64_t end) {
    (void)end;
    for (size_t i = 0; i < cold->count; i++) mark_cold(state, cold->items[i]);
}

static bool fill_piece(const dense *d, uint64_t first, uint64_t count) {
    uint64_t *const bits = memset(d->ring + (first & d->mask) / 64, 0, count / 8);
    bool ok = true;
    if (d->task.set->kind == NG_SUB_PRACTICAL)
        ng_practical_seeds_mark(&d->seeds, bits, first, count);
    else ok = ng_sub_sieve(d->task.set, bits, first, count);
    if (!(first & d->mask)) memcpy(d->ring + (d->mask + 1) / 64, bits, NG_SUB_TILE / 8);
    return ok;
}

static bool fill_ring(dense *d, uint64_t end) {
    if (d->task.set->kind == NG_SUB_PRACTICAL && d->seeds.top < 2 * end &&
        !ng_practical_seeds_find(&d->seeds, &d->task.set->primes, 2 * end + end / 2,
                                 (uint32_t)ng_min(SEED_REACH * ng_isqrt(2 * end), 4 * USUAL_PIECE)))
        return false;
    const uint64_t first = d->filled;
    uint64_t piece = ng_min(piece_of(&d->task), d->mask + 1);
    while (d->threads > 1 && piece > SMALLEST_PIECE && piece * d->threads > end - first) piece /= 2;
    bool ok = true;
#pragma omp parallel for schedule(static) num_threads(d->threads) reduction(&& : ok)
    for (uint64_t at = first / piece * piece; at < end; at += piece)
        ok = fill_piece(d, ng_max(at, first), ng_min(at + piece, end) - ng_max(at, first)) && ok;
    d->filled = end;
    d->oldest = ng_max(d->oldest, end - ng_min(end, d->mask + 1));
    return ok;
}

/* Whether heap 2 * half + parity moves to one of the cold positions from index `from` on. */
static bool moves_to_cold(const dense *d, uint64_t half, uint64_t parity, size_t from) {
    const ng_sub_set *const set = d->task.set;
    const uint64_t source = parity ^ ng_sub_parity(set);
    const uint64_t borrow = source > parity;
    const ng_list *const cold = &d->halves[source];
    for (size_t i = from; i < cold->count && cold->items[i] + borrow <= half; i++) {
        const uint64_t bit = half - borrow - cold->items[i];
        const bool in_ring = bit >= d->oldest && bit < d->filled && set->kind != NG_SUB_PRACTICAL;
        if (in_ring ? ng_bit(d->ring, bit & d->mask)
                    : ng_sub_sieved_has(set, 2 * bit + ng_sub_parity(set)))
            return true;
    }
    return false;
}

static void sift_tile(const dense *d, uint64_t first, uint64_t parity, uint64_t *hot) {
    assert(d->oldest <= first && first + NG_SUB_TILE <= d->filled); /* the ring holds the tile */
    const uint64_t source = parity ^ ng_sub_parity(d->task.set);
    const uint64_t borrow = source > parity;
    const uint64_t position = first - borrow;
    const ng_list *const cold = &d->halves[source];
    const size_t in_ring =
        first < d->oldest + borrow ? 0 : ng_list_below(cold, position - d->oldest + 1);
    const size_t shifted = ng_min(in_ring, SHIFTED);
    memset(hot, 0, NG_SUB_TILE / 8);
    d->kernel(hot, d->ring, position, d->mask, cold->items, shifted);
    for (uint32_t word = 0; word < NG_SUB_TILE_WORDS; word++) {
        size_t tried = shifted;
        for (; ~hot[word] && tried < in_ring; tried++)
            hot[word] |= ng_bits_at(d->ring, (position + 64 * word - cold->items[tried]) & d->mask);
        if (d->task.set->kind == NG_SUB_PRACTICAL) tried = 0;
        for (uint64_t bits = tried < cold->count ? ~hot[word] : 0; bits;) {
            const uint32_t at = ng_take_lowest(&bits, word);
            if (moves_to_cold(d, first + at, parity, tried)) ng_set_bit(hot, at);
        }
    }
}

static void sift(const dense *d, uint64_t first, uint64_t end, ng_list *survivors) {
    for (; first < end; first += NG_SUB_TILE) {
        uint64_t hot[2][NG_SUB_TILE_WORDS];
        sift_tile(d, first, 0, hot[0]);
        if (d->task.paired) memset(hot[1], 0xff, sizeof hot[1]);
        else sift_tile(d, first, 1, hot[1]);
        for (uint32_t word = 0; word < NG_SUB_TILE_WORDS; word++)
            for (uint64_t bits = ~(hot[0][word] & hot[1][word]); bits;) {
                const uint32_t at = ng_take_lowest(&bits, word);
                for (uint64_t parity = 0; parity < 2; parity++)
                    if (!ng_bit(hot[parity], at)) ng_list_add(survivors, 2 * (first + at) + parity);
            }
    }
}

static ng_status settle(dense *d, const ng_list *survivors, const size_t *known, uint64_t from,
                        ng_list *cold, ng_error *error) {
    const uint64_t lone = ng_sub_lone_member(d->task.set);
    for (size_t i = 0; i < survivors->count; i++) {
        const uint64_t n = survivors->items[i];
        const uint64_t source = n % 2 ^ ng_sub_parity(d->task.set);
        if (n < from || (n < lone ? d->task.misere : is_recent_cold(d, n - lone)) ||
            moves_to_cold(d, n / 2, n % 2, known[source]))
            continue;
        if (d->dropped[source])
            return NG_FAIL(error, NG_TOO_LARGE,
                           "heap %" PRIu64 " needs more cold positions than are kept", n);
        mark_cold(d, n);
        ng_list_add(cold, n);
    }
    return survivors->out_of_memory || d->halves[0].out_of_memory || d->halves[1].out_of_memory
               ? NG_OUT_OF_MEMORY(error)
               : NG_OK;
}

static bool sift_filled(const dense *d, uint64_t first, uint64_t end, ng_list *survivors) {
    const uint64_t at_once =
        ng_min((end - first) / NG_SUB_TILE / 4 / d->threads + 1, SIFTED_AT_ONCE) * NG_SUB_TILE;
    const uint64_t count = (end - first + at_once - 1) / at_once;
    ng_list *const found = calloc(count, sizeof *found);
    if (!found) return false;
        /* Static, as in fill_ring(), so that a thread sifts what is in its cache. */
#pragma omp parallel for schedule(static) num_threads(d->threads)
    for (uint64_t i = 0; i < count; i++)
        sift(d, first + i * at_once, ng_min(first + (i + 1) * at_once, end), &found[i]);
    for (uint64_t i = 0; i < count; i++) {
        ng_list_add_all(survivors, found[i].items, found[i].count);
        survivors->out_of_memory |= found[i].out_of_memory;
        ng_list_free(&found[i]);
    }
    free(found);
    return !survivors->out_of_memory;
}

/* Adds to `survivors` those of the heaps from 2 * first to before 2 * end. */
static bool sift_stretch(dense *d, uint64_t first, uint64_t end, ng_list *survivors) {
    const uint64_t piece = piece_of(&d->task);
    if (d->filled < first) d->oldest = d->filled = first - ng_min(first, piece);
    while (first < end) {
        const uint64_t next = ng_min(end, first / piece * piece + pieces_for(d->threads) * piece);
        if (!fill_ring(d, next) || !sift_filled(d, first, next, survivors)) return false;
        first = next;
    }
    return true;
}

static uint64_t tiles_to_cover(uint64_t length) { return (length + NG_SUB_TILE - 1) / NG_SUB_TILE; }

/* Steps start small, so that few cold positions are found after the sifting that needed them. */
static uint64_t step_length(const dense *d, uint64_t first) {
    const ng_sub_partners *const partners = d->task.partners;
    const uint64_t pieces = partners ? ng_sub_shares(partners) *
                                           ng_max(PIECES_FOR_A_SHARE, pieces_for(partners->threads))
                                     : pieces_for(d->threads);
    const uint64_t piece = piece_of(&d->task) / (d->dropped[0] || d->dropped[1] ? STEP_SHRINK : 1);
    const uint64_t left = d->task.limit / 2 > first ? d->task.limit / 2 - first : 1;
    return ng_min(first / 2 + 1, ng_min(pieces * piece - first % piece, left));
}

static ng_status step(void *state, uint64_t *done, ng_list *cold, ng_error *error) {
    dense *const d = state;
    const ng_sub_partners *const partners = d->task.partners;
    const uint64_t first = *done / 2 / NG_SUB_TILE * NG_SUB_TILE;
    const uint64_t tiles = tiles_to_cover(step_length(d, first));
    const uint64_t own = ng_sub_piece_start(partners, tiles, ng_sub_share(partners));
    const uint64_t own_end = ng_sub_piece_start(partners, tiles, ng_sub_share(partners) + 1);
    ng_list *const survivors = &d->survivors;
    survivors->count = 0;
    const bool sifted =
        sift_stretch(d, first + own * NG_SUB_TILE, first + own_end * NG_SUB_TILE, survivors);
    ng_status status = ng_sub_agree(partners, sifted ? NG_OK : NG_OUT_OF_MEMORY(error), error);
    if (status == NG_OK && partners) partners->merge(partners->context, survivors);
    const size_t known[2] = {d->halves[0].count, d->halves[1].count};
    if (status == NG_OK) status = settle(d, survivors, known, *done, cold, error);
    if (status == NG_OK) *done = 2 * (first + tiles * NG_SUB_TILE);
    return status;
}

static uint64_t bytes(const ng_sub_task *task, uint32_t threads) {
    return ring_bits(task, threads) / 8 + ng_min(task->limit * 8, 128 << 20);
}

static ng_status open_dense(void **state, const ng_sub_task *task, ng_runner *runner,
                            ng_error *error) {
    const ng_run *const run = &runner->run;
    const uint64_t bits = ring_bits(task, run->threads);
    dense *const d = calloc(1, sizeof *d);
    *state = d;
    if (!d) return NG_OUT_OF_MEMORY(error);
    *d = (dense){.task = *task,
                 .kernel = ng_sub_kernel_for(ng_runner_kernel_without_vbmi2(runner)),
                 .threads = run->threads,
                 .mask = bits - 1,
                 .ring = ng_pages_alloc(bits / 8 + NG_SUB_TILE / 4)};
    memset(d->latest, 0xff, sizeof d->latest);
    return d->ring ? NG_OK : NG_OUT_OF_MEMORY(error);
}

static void close_dense(void *state) {
    dense *const d = state;
    if (!d) return;
    ng_pages_free(d->ring);
    free(d->seeds.halves);
    ng_list_free(&d->survivors);
    for (size_t i = 0; i < 2; i++) ng_list_free(&d->halves[i]);
    free(d);
}

const ng_sub_engine ng_sub_dense_engine = {bytes, open_dense, learn, step, close_dense};
