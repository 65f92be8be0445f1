#include "core/subtraction/cold/settle.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"
#include "base/parallel.h"

enum {
    WORTH_THE_KERNEL = 12, /* suspects in a tile */
    MOST_SWEEPS = 16,
    CONFLICTS_FOR_A_CANDIDATE = 4, /* at most, over a row */
    WORTH_THREADS = 256,           /* tiles to copy */
    LINKS_WORTH_THREADS = 1 << 13, /* over all live tiles */
};

bool ng_sub_settler_init(ng_sub_settler *settler, const ng_sub_moves_by_class *moves,
                         uint64_t most_rows) {
    const uint64_t tiles = moves->planes * (most_rows + 1) + 1;
    assert(tiles * NG_SUB_TILE <= UINT32_MAX); /* a conflict holds two bits' places */
    *settler = (ng_sub_settler){.moves = moves,
                                .most_rows = most_rows,
                                .candidates = ng_pages_alloc(tiles * NG_SUB_TILE / 8),
                                .sure = ng_pages_alloc(tiles * NG_SUB_TILE / 8),
                                .rows = calloc(most_rows, sizeof *settler->rows)};
    return settler->candidates && settler->sure && settler->rows;
}

void ng_sub_settler_free(ng_sub_settler *settler) {
    for (size_t plane = 0; plane < NG_SUB_MOST_PLANES; plane++)
        ng_list_free(&settler->links[plane]);
    for (uint64_t row = 0; settler->rows && row < settler->most_rows; row++)
        ng_list_free(&settler->rows[row].conflicts);
    free(settler->rows);
    ng_pages_free(settler->candidates);
    ng_pages_free(settler->sure);
}

static uint64_t plane_bits(const ng_sub_settler *settler) {
    return (settler->most_rows + 1) * NG_SUB_TILE;
}

/* Where a tile starts in the settler's bitmaps, in bits. */
static uint64_t tile_start(const ng_sub_settler *settler, uint64_t plane, uint64_t row) {
    return plane * plane_bits(settler) + (row + 1) * NG_SUB_TILE;
}

typedef struct settling settling;
typedef void row_step(const settling *job, uint64_t row);

struct settling {
    ng_sub_settler *settler;
    uint64_t *hot;
    uint64_t planes, rows, runs;
    uint8_t live[NG_SUB_MOST_PLANES]; /* the planes that have candidates */
    size_t live_count;
    row_step *step;
};

/* Later rows have more links, so a thread takes rows from all over. */
static void run_step(void *context, uint64_t run) {
    const settling *const job = context;
    for (uint64_t row = run; row < job->rows; row += job->runs) job->step(job, row);
}

static void for_each_row(settling *job, row_step *step, uint32_t threads) {
    job->step = step;
    job->runs = ng_min(job->rows, threads);
    ng_for_each(job->runs, threads, run_step, job);
}

static uint64_t *hot_tile(const settling *job, uint64_t plane, uint64_t row) {
    return job->hot + (row * job->planes + plane) * NG_SUB_TILE_WORDS;
}

NG_CLONED_FOR(NG_X86_V3)
static void take_candidates(const settling *job, uint64_t row) {
    const ng_sub_settler *const settler = job->settler;
    ng_sub_settled_row *const state = &settler->rows[row];
    state->candidates = 0;
    for (uint64_t plane = 0; plane < job->planes; plane++) {
        const uint64_t at = tile_start(settler, plane, row) / 64;
        ng_sub_complement(settler->candidates + at, hot_tile(job, plane, row));
        memset(settler->sure + at, 0, NG_SUB_TILE / 8);
        state->suspects[plane] = (uint16_t)ng_sub_count_bits(settler->candidates + at);
        state->candidates += state->suspects[plane];
    }
}

/* A link is how far its target lies before the start of the last plane, from the start of its own.
 * That is how the tile kernel takes it. */
static bool link_plane(const settling *job, uint64_t plane, const bool *is_live,
                       size_t move_count) {
    ng_list *const links = &job->settler->links[plane];
    links->count = 0;
    if (!ng_list_reserve(links, move_count)) return false;
    const ng_sub_short_move *const moves = job->settler->moves->shortest;
    const uint64_t planes = job->planes;
    const uint64_t bits = plane_bits(job->settler);
    uint64_t *restrict end = links->items;
    for (size_t i = 0; i < move_count; i++) {
        const bool wraps = moves[i].class > plane;
        const uint64_t target = plane + wraps * planes - moves[i].class;
        *end = (planes - 1 - target) * bits + moves[i].shift + wraps;
        end += is_live[target];
    }
    links->count = (size_t)(end - links->items);
    return true;
}

static bool link_live_planes(settling *job) {
    const size_t move_count = ng_sub_moves_within(job->settler->moves, job->rows * NG_SUB_TILE);
    if (move_count > NG_SUB_MOST_LINKS) return false;
    bool is_live[NG_SUB_MOST_PLANES] = {false};
    for (uint64_t plane = 0; plane < job->planes; plane++) {
        for (uint64_t row = 0; row < job->rows && !is_live[plane]; row++)
            is_live[plane] = job->settler->rows[row].suspects[plane];
        if (is_live[plane]) job->live[job->live_count++] = (uint8_t)plane;
    }
    for (size_t i = 0; i < job->live_count; i++)
        if (!link_plane(job, job->live[i], is_live, move_count)) return false;
    return true;
}

/* A plane's tile in one row, and the links from it that can land within the rows. */
typedef struct {
    uint64_t start, origin;
    const uint64_t *links;
    size_t link_count;
} linked_tile;

static linked_tile tile_at(const settling *job, uint64_t plane, uint64_t row) {
    const ng_sub_settler *const settler = job->settler;
    const ng_list *const links = &settler->links[plane];
    size_t low = 0;
    for (size_t high = links->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const uint32_t shift = (uint32_t)links->items[middle] % (uint32_t)plane_bits(settler);
        if (shift < (row + 1) * NG_SUB_TILE) low = middle + 1;
        else high = middle;
    }
    return (linked_tile){.start = tile_start(settler, plane, row),
                         .origin = tile_start(settler, job->planes - 1, row),
                         .links = links->items,
                         .link_count = low};
}

/* A suspect that moves to a sure heap is hot, and one that moves to no candidate is sure. */
NG_INLINE void sweep_row(const settling *job, uint64_t row, bool finds_hot) {
    const ng_sub_settler *const settler = job->settler;
    for (size_t i = 0; i < job->live_count; i++) {
        uint16_t *const suspects = &settler->rows[row].suspects[job->live[i]];
        if (*suspects < WORTH_THE_KERNEL) continue;
        const linked_tile tile = tile_at(job, job->live[i], row);
        _Alignas(64) uint64_t reaching[NG_SUB_TILE_WORDS] = {0};
        settler->moves->kernel(reaching, finds_hot ? settler->sure : settler->candidates,
                               tile.origin, UINT64_MAX, tile.links, tile.link_count);
        uint64_t *const restrict candidates = settler->candidates + tile.start / 64;
        uint64_t *const restrict sure = settler->sure + tile.start / 64;
        for (size_t word = 0; word < NG_SUB_TILE_WORDS; word++) {
            if (finds_hot) candidates[word] &= ~reaching[word];
            else sure[word] = candidates[word] & ~reaching[word];
            reaching[word] = candidates[word] & ~sure[word];
        }
        *suspects = (uint16_t)ng_sub_count_bits(reaching);
    }
}

NG_CLONED_FOR(NG_X86_V3)
static void find_sure(const settling *job, uint64_t row) { sweep_row(job, row, false); }

NG_CLONED_FOR(NG_X86_V3)
static void find_hot(const settling *job, uint64_t row) { sweep_row(job, row, true); }

static uint64_t count_suspects(const settling *job) {
    uint64_t count = 0;
    for (uint64_t row = 0; row < job->rows; row++)
        for (size_t i = 0; i < job->live_count; i++)
            count += job->settler->rows[row].suspects[job->live[i]];
    return count;
}

/* A long chain of conflicts gives way slowly, so sweeps stop once they gain little. Returns how
 * many suspects they leave. */
static uint64_t sweep(settling *job, uint32_t threads) {
    uint64_t before[2] = {UINT64_MAX, UINT64_MAX};
    for (uint32_t done = 0;; done++) {
        const uint64_t suspects = count_suspects(job);
        const bool are_few = suspects < WORTH_THE_KERNEL / 2 * job->rows * job->live_count;
        if (are_few || done == MOST_SWEEPS || suspects > before[done % 2] / 4 * 3) return suspects;
        before[done % 2] = suspects;
        for_each_row(job, done % 2 ? find_hot : find_sure, threads);
    }
}

/* A conflict has the candidate's bit above that of the one it moves to. */
NG_INLINE bool add_conflicts(ng_list *conflicts, const uint64_t *restrict candidates,
                             const linked_tile *tile, uint64_t place) {
    if (!ng_list_reserve(conflicts, tile->link_count)) return false;
    uint64_t *restrict end = conflicts->items + conflicts->count;
    const uint64_t *const restrict links = tile->links;
    const uint64_t origin = tile->origin;
    const uint64_t from = (tile->start + place) << 32;
#pragma GCC unroll 4
    for (size_t i = 0, count = tile->link_count; i < count; i++) {
        const uint64_t target = origin + place - links[i];
        *end = from | target;
        end += ng_bit(candidates, target);
    }
    conflicts->count = (size_t)(end - conflicts->items);
    return true;
}

/* Lists them in the order of the heaps. A list that would be too long is marked as incomplete. */
NG_CLONED_FOR(NG_X86_V3)
static void find_conflicts(const settling *job, uint64_t row) {
    const ng_sub_settler *const settler = job->settler;
    ng_sub_settled_row *const state = &settler->rows[row];
    linked_tile tiles[NG_SUB_MOST_PLANES];
    size_t count = 0;
    for (size_t i = 0; i < job->live_count; i++)
        if (state->suspects[job->live[i]]) tiles[count++] = tile_at(job, job->live[i], row);
    ng_list conflicts = state->conflicts;
    conflicts.count = 0;
    bool fits = true;
    for (uint32_t word = 0; count && word < NG_SUB_TILE_WORDS; word++) {
        uint64_t suspects[NG_SUB_MOST_PLANES];
        uint64_t places = 0;
        for (size_t i = 0; i < count; i++) {
            const uint64_t at = tiles[i].start / 64 + word;
            places |= suspects[i] = settler->candidates[at] & ~settler->sure[at];
        }
        while (places && fits) {
            const uint64_t place = ng_take_lowest(&places, word);
            for (size_t i = 0; i < count && fits; i++)
                if (suspects[i] >> place % 64 & 1)
                    fits = add_conflicts(&conflicts, settler->candidates, &tiles[i], place) &&
                           conflicts.count <= CONFLICTS_FOR_A_CANDIDATE * state->candidates;
        }
    }
    conflicts.out_of_memory = !fits;
    state->conflicts = conflicts;
}

/* A heap's conflicts come after those of the heaps that it moves to, so those are settled. */
NG_CLONED_FOR(NG_X86_V3)
static void follow_conflicts(uint64_t *restrict candidates, const ng_list *conflicts) {
    const uint64_t *const restrict items = conflicts->items;
    for (size_t i = 0, count = conflicts->count; i < count; i++) {
        const uint64_t heap = items[i] >> 32;
        candidates[heap / 64] &= ~((uint64_t)ng_bit(candidates, (uint32_t)items[i]) << heap % 64);
    }
}

NG_CLONED_FOR(NG_X86_V3)
static void give_back(const settling *job, uint64_t row) {
    for (size_t i = 0; i < job->live_count; i++)
        ng_sub_complement(hot_tile(job, job->live[i], row),
                          job->settler->candidates +
                              tile_start(job->settler, job->live[i], row) / 64);
}

bool ng_sub_settle_rows(ng_sub_settler *settler, uint64_t *hot, uint64_t rows, uint64_t most,
                        uint32_t threads) {
    assert(rows <= settler->most_rows);
    settling job = {.settler = settler, .planes = settler->moves->planes, .rows = rows};
    job.hot = hot;
    const uint32_t copiers = rows * job.planes >= WORTH_THREADS ? threads : 1;
    for_each_row(&job, take_candidates, copiers);
    uint64_t count = 0;
    for (uint64_t row = 0; row < rows; row++) count += settler->rows[row].candidates;
    if (!count) return true;
    if (count > most || !link_live_planes(&job)) return false;
    uint64_t links = 0;
    for (size_t i = 0; i < job.live_count; i++) links += settler->links[job.live[i]].count;
    if (links * rows < LINKS_WORTH_THREADS) threads = 1;
    const uint64_t suspects = sweep(&job, threads);
    if (suspects > ng_max(count / 4, WORTH_THE_KERNEL * rows * job.live_count)) return false;
    for_each_row(&job, find_conflicts, threads);
    for (uint64_t row = 0; row < rows; row++) {
        if (settler->rows[row].conflicts.out_of_memory) return false;
        follow_conflicts(settler->candidates, &settler->rows[row].conflicts);
    }
    for_each_row(&job, give_back, copiers);
    return true;
}

/* Lists the moves up from a plane to live ones. Each has its shift above the bit that it reaches
 * from the plane's first place. */
static bool link_upward(ng_sub_settler *settler, uint64_t plane, const bool *is_live) {
    const ng_sub_moves_by_class *const moves = settler->moves;
    ng_list *const links = &settler->links[plane];
    links->count = 0;
    for (size_t i = 0; i < moves->short_count && moves->shortest[i].shift < NG_SUB_TILE; i++) {
        const bool wraps = plane + moves->shortest[i].class >= moves->planes;
        const uint64_t target = plane + moves->shortest[i].class - wraps * moves->planes;
        const uint64_t shift = moves->shortest[i].shift + wraps;
        if (is_live[target]) ng_list_add(links, shift << 32 | (target * NG_SUB_TILE + shift));
    }
    return !links->out_of_memory;
}

NG_INLINE void mark_reached(const ng_list *links, uint64_t place, uint64_t *restrict hot) {
    const uint64_t beyond = (NG_SUB_TILE - place) << 32;
    const uint64_t *const restrict items = links->items;
    for (size_t i = 0, count = links->count; i < count && items[i] < beyond; i++)
        ng_set_bit(hot, (uint32_t)items[i] + place);
}

/* In a dense set nearly all moves land in planes that are wholly hot, so those are left out. */
NG_CLONED_FOR(NG_X86_V3)
bool ng_sub_settle_in_order(ng_sub_settler *settler, uint64_t *hot) {
    bool is_live[NG_SUB_MOST_PLANES] = {false};
    uint64_t live[NG_SUB_MOST_PLANES];
    size_t count = 0;
    for (uint64_t plane = 0; plane < settler->moves->planes; plane++) {
        is_live[plane] = ng_sub_count_bits(hot + plane * NG_SUB_TILE_WORDS) < NG_SUB_TILE;
        if (is_live[plane]) live[count++] = plane;
    }
    for (size_t i = 0; i < count; i++)
        if (!link_upward(settler, live[i], is_live)) return false;
    for (uint32_t word = 0; word < NG_SUB_TILE_WORDS; word++) {
        uint64_t places = 0;
        for (size_t i = 0; i < count; i++) places |= ~hot[live[i] * NG_SUB_TILE_WORDS + word];
        while (places) {
            const uint64_t place = ng_take_lowest(&places, word);
            for (size_t i = 0; i < count; i++)
                if (!ng_bit(hot, live[i] * NG_SUB_TILE + place))
                    mark_reached(&settler->links[live[i]], place, hot);
            if (count == 1) places &= ~hot[live[0] * NG_SUB_TILE_WORDS + word];
        }
    }
    return true;
}
