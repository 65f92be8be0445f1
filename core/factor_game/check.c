/* A result comes down to *claims*, each that some position is worth at least a goal to the player
 * to move. That a position is worth at most v is a claim about each of its moves. Threads take the
 * claims one at a time. */
#include "core/factor_game/check.h"

#include "base/bytes.h"
#include "base/compiler.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

/* Bit m says that m is left, and bit 0 that the last move was a pass. A finished game has none. */
__extension__ typedef unsigned __int128 numbers;

enum {
    WAYS = 3,
    UNKNOWN = 10000, /* more than any margin */
    FIRST_BUCKETS = 1 << 18,
    GROWTH = 4,
    BETWEEN_POLLS = 512,
    MOST_MOVES = NG_FACTOR_GAME_LIMIT + 1,
};

typedef struct {
    int16_t least, most;
} worth;

/* One cache line. A thread that finds it taken goes without. */
typedef struct {
    numbers positions[WAYS];
    worth worths[WAYS];
    uint8_t efforts[WAYS]; /* the bits in the count of nodes that each took */
    atomic_bool is_taken;
} bucket;

typedef struct {
    numbers position;
    int32_t goal;
    bool is_settled, holds;
} claim;

typedef struct {
    numbers leaves;
    int32_t gain, promise;
    uint32_t pick;
} move;

struct ng_factor_check {
    ng_factor_game_rules rules;
    numbers multiples[NG_FACTOR_GAME_LIMIT + 1];
    uint64_t factors[NG_FACTOR_GAME_LIMIT + 1];
    bucket *buckets;
    uint64_t bucket_count, most_buckets, nodes;
    uint32_t threads, n;
    ng_bytes claims;
};

static numbers just(uint32_t m) { return (numbers)1 << m; }

static int32_t count_of(numbers set) {
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll((uint64_t)(set >> 64));
}

/* Without the numbers that no one can pick or give away any more. */
NG_INLINE numbers still_in_play(const ng_factor_check *c, numbers left) {
    if (c->rules.free_picks) return left;
    numbers related = 0;
    for (uint64_t small = (uint64_t)left; small; small &= small - 1) {
        const numbers above = c->multiples[__builtin_ctzll(small)] & left;
        related |= above | (above ? small & -small : 0);
    }
    return related && c->rules.keeps_wrong_picks ? left : related;
}

NG_INLINE uint32_t list_moves(const ng_factor_check *c, numbers position, move *moves) {
    const numbers left = position & ~just(0);
    const bool needs_factor = !c->rules.free_picks && !c->rules.keeps_wrong_picks;
    uint32_t count = 0;
    for (numbers rest = left; rest; rest &= rest - 1) {
        const uint32_t pick = (uint32_t)count_of((rest & -rest) - 1);
        const uint64_t given = c->factors[pick] & (uint64_t)left;
        if (!given && needs_factor) continue;
        int32_t gain = (int32_t)pick;
        for (uint64_t each = given; each; each &= each - 1) gain -= __builtin_ctzll(each);
        moves[count++] = (move){still_in_play(c, left ^ given ^ just(pick)), gain, .pick = pick};
    }
    if (left && c->rules.passes) moves[count++] = (move){.leaves = position & 1 ? 0 : left | 1};
    return count;
}

static bucket *bucket_for(const ng_factor_check *c, numbers position) {
    const numbers product = ((numbers)((uint64_t)position ^ 0x2d358dccaa6c78a5) *
                             ((uint64_t)(position >> 64) ^ 0x8bb84b93962eacc9));
    const uint64_t hash = ((uint64_t)product ^ (uint64_t)(product >> 64)) * 0xd6e8feb86659fd93;
    return &c->buckets[(uint64_t)((numbers)hash * c->bucket_count >> 64)];
}

NG_INLINE worth look_up(const ng_factor_check *c, numbers position) {
    worth known = {-UNKNOWN, UNKNOWN};
    if (!position) return (worth){0, 0};
    bucket *const b = bucket_for(c, position);
    if (atomic_exchange_explicit(&b->is_taken, true, memory_order_acquire)) return known;
    for (size_t way = 0; way < WAYS; way++)
        if (b->positions[way] == position) known = b->worths[way];
    atomic_store_explicit(&b->is_taken, false, memory_order_release);
    return known;
}

static void remember(const ng_factor_check *c, numbers position, worth known, uint64_t nodes) {
    bucket *const b = bucket_for(c, position);
    if (atomic_exchange_explicit(&b->is_taken, true, memory_order_acquire)) return;
    size_t way = 0;
    for (size_t other = 1; other < WAYS && b->positions[way] != position; other++)
        if (b->positions[other] == position || b->efforts[other] < b->efforts[way]) way = other;
    const uint64_t before = b->positions[way] == position ? b->efforts[way] : 0;
    b->efforts[way] = (uint8_t)ng_max(before, (uint64_t)(64 - __builtin_clzll(nodes)));
    b->positions[way] = position;
    b->worths[way] = known;
    atomic_store_explicit(&b->is_taken, false, memory_order_release);
}

typedef struct {
    const ng_factor_check *check;
    double deadline;
    uint64_t nodes;
    bool is_late;
} prover;

/* Takes the most promising move out of the list. */
NG_INLINE move take_best(move *moves, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        if (moves[i].promise > moves[best].promise) best = i;
    const move taken = moves[best];
    moves[best] = moves[count - 1];
    return taken;
}

/* At or above the goal, what the position is worth at least; below it, at most. */
NG_CLONED_FOR(NG_X86_V3)
static int32_t appraise(prover *p, numbers position, int32_t goal) {
    enum { PER_NUMBER = 5, PER_SMALL_NUMBER = 8 }; /* a crowded position takes long to settle */
    worth known = look_up(p->check, position);
    if (known.least >= goal || known.most < goal)
        return known.least >= goal ? known.least : known.most;
    const uint64_t nodes_before = p->nodes++;
    if (p->nodes % BETWEEN_POLLS == 0) p->is_late = ng_seconds() >= p->deadline;
    move moves[MOST_MOVES];
    uint32_t count = list_moves(p->check, position, moves);
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(bucket_for(p->check, moves[i].leaves), 1);
    for (move *m = moves; m < moves + count; m++) {
        const bool is_enough = m->gain - look_up(p->check, m->leaves).most >= goal;
        m->promise = is_enough ? UNKNOWN
                               : m->gain - PER_NUMBER * count_of(m->leaves) -
                                     PER_SMALL_NUMBER * count_of((uint32_t)m->leaves);
    }
    int32_t best = -UNKNOWN;
    for (; count && best < goal && !p->is_late; count--) {
        const move next = take_best(moves, count);
        const int32_t value = next.gain - appraise(p, next.leaves, next.gain - goal + 1);
        if (value > best) best = value;
    }
    if (p->is_late) return 0;
    *(best >= goal ? &known.least : &known.most) = (int16_t)best;
    remember(p->check, position, known, p->nodes - nodes_before);
    return best;
}

static void claim_at_least(ng_factor_check *c, numbers position, int32_t goal) {
    ng_bytes_add(&c->claims, &(claim){.position = position, .goal = goal}, sizeof(claim));
}

static void claim_at_most(ng_factor_check *c, numbers position, int32_t value) {
    move moves[MOST_MOVES];
    const uint32_t count = list_moves(c, position, moves);
    if (!count) claim_at_least(c, 0, -value);
    for (uint32_t i = 0; i < count; i++) claim_at_least(c, moves[i].leaves, moves[i].gain - value);
}

/* The place of a pick in the list, or its count. */
static uint32_t place_in(const ng_factor_game_picks *list, uint32_t pick) {
    uint32_t place = 0;
    while (place < list->count && list->picks[place] != pick) place++;
    return place;
}

/* `value` is the mover's, and `sign` turns that into the first player's. Returns whether the result
 * lists just the moves that there are. */
static bool claim_openings(ng_factor_check *c, numbers position, int32_t value, int32_t sign,
                           const ng_factor_game_result *result, bool has_all) {
    move moves[MOST_MOVES];
    uint32_t best_count = 0;
    uint32_t listed = 0;
    for (const move *m = moves, *end = m + list_moves(c, position, moves); m < end; m++) {
        const bool is_best = m->pick
                                 ? place_in(&result->best_moves, m->pick) < result->best_moves.count
                                 : result->pass_is_best;
        const uint32_t place = place_in(&result->openings, m->pick);
        const bool is_listed = place < result->openings.count;
        const int32_t loss =
            is_listed ? sign * (result->margin - result->opening_margins[place]) : !is_best;
        if (loss < 0 || !loss != is_best || is_listed != (has_all && m->pick)) return false;
        best_count += is_best;
        listed += is_listed;
        claim_at_least(c, m->leaves, m->gain - value + loss);
        if (is_best || is_listed) claim_at_most(c, m->leaves, m->gain - value + loss);
    }
    return best_count == result->best_moves.count + result->pass_is_best &&
           listed == result->openings.count && (best_count || !position);
}

/* Each move must keep the value, and at the end nothing may be left to gain. */
static bool claim_line(ng_factor_check *c, numbers position, int32_t value,
                       const ng_factor_game_picks *line, uint32_t played) {
    for (; played < line->count; played++) {
        move moves[MOST_MOVES];
        uint32_t left = list_moves(c, position, moves);
        while (left && moves[left - 1].pick != line->picks[played]) left--;
        if (!left) return false;
        position = moves[left - 1].leaves;
        value = moves[left - 1].gain - value;
        claim_at_most(c, position, value);
    }
    return !value && (!position || c->rules.passes);
}

static ng_status refuse(const ng_factor_check *c, ng_error *error) {
    return NG_FAIL(
        error, NG_MISMATCH,
        "the double check does not confirm the result for board %" PRIu32
        ".\nThat is a fault in the hardware, in a checkpoint or in numgames; please report it.",
        c->n);
}

ng_status ng_factor_check_begin(ng_factor_check *c, const ng_factor_game_job *job,
                                const ng_factor_game_result *result, ng_error *error) {
    uint32_t taken_by[NG_FACTOR_GAME_LIMIT + 1];
    ng_factor_game_state start;
    NG_TRY(ng_factor_game_replay(job, taken_by, &start, error));
    numbers position = 0;
    for (uint32_t m = 1; m <= result->n && !start.is_over; m++)
        position |= taken_by[m] ? 0 : just(m);
    for (uint32_t i = 0; i < job->removed_count; i++) position &= ~just(job->removed[i]);
    position = still_in_play(c, position);
    if (position && start.has_passed) position |= just(0);
    const int32_t sign = job->after_count % 2 ? -1 : 1;
    const int32_t value =
        sign * (result->margin - (int32_t)start.scores[0] + (int32_t)start.scores[1]);
    c->n = result->n;
    c->claims.size = 0;
    if (!claim_openings(c, position, value, sign, result, job->all_openings) ||
        !claim_line(c, position, value, &result->line, job->after_count))
        return refuse(c, error);
    return c->claims.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

/* Memory costs time when it is first touched. Each position is whole, so one that a larger table
 * looks for in the wrong place is only lost. */
static void grow_if_full(ng_factor_check *c) {
    if (c->nodes > c->bucket_count)
        c->bucket_count = ng_min(GROWTH * c->bucket_count, c->most_buckets);
}

ng_status ng_factor_check_advance(ng_factor_check *c, double deadline, ng_error *error) {
    claim *const claims = (void *)c->claims.data;
    const size_t count = ng_factor_check_claims_left(c);
    uint64_t nodes = 0;
    grow_if_full(c);
#pragma omp parallel num_threads(c->threads) reduction(+ : nodes)
    {
        prover p = {.check = c, .deadline = deadline};
#pragma omp for schedule(dynamic) nowait
        for (size_t i = 0; i < count; i++) {
            if (p.is_late) continue;
            claims[i].holds = appraise(&p, claims[i].position, claims[i].goal) >= claims[i].goal;
            claims[i].is_settled = !p.is_late;
        }
        nodes += p.nodes;
    }
    c->nodes += nodes;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!claims[i].is_settled) claims[kept++] = claims[i];
        else if (!claims[i].holds) return refuse(c, error);
    c->claims.size = kept * sizeof *claims;
    return NG_OK;
}

size_t ng_factor_check_claims_left(const ng_factor_check *c) {
    return c->claims.size / sizeof(claim);
}

ng_factor_check *ng_factor_check_open(ng_factor_game_rules rules, uint64_t bytes,
                                      uint32_t threads) {
    ng_factor_check *const c = calloc(1, sizeof *c);
    if (c) c->buckets = ng_pages_alloc(bytes);
    if (!c || !c->buckets) {
        free(c);
        return NULL;
    }
    c->rules = rules;
    c->threads = threads;
    c->most_buckets = bytes / sizeof(bucket);
    c->bucket_count = ng_min(FIRST_BUCKETS, c->most_buckets);
    for (uint32_t m = 2; m <= NG_FACTOR_GAME_LIMIT; m++)
        for (uint32_t factor = 1; factor < m; factor++) {
            if (m % factor) continue;
            c->factors[m] |= UINT64_C(1) << factor;
            c->multiples[factor] |= just(m);
        }
    return c;
}

void ng_factor_check_free(ng_factor_check *c) {
    if (!c) return;
    ng_pages_free(c->buckets);
    ng_bytes_free(&c->claims);
    free(c);
}
