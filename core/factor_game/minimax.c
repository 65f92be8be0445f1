#include "core/factor_game/minimax.h"

#include "base/compiler.h"

enum {
    WORTH_SAVING = 7,
    BETWEEN_POLLS = 256,   /* nodes */
    NODES_ALONE = 1 << 10, /* before other threads are woken */
    PARALLEL_SIZE = 24,    /* numbers in a position that threads keep out of each other's way on */
};

typedef struct {
    ng_minimax *minimax;
    double deadline;
    uint64_t nodes, most_nodes;
    bool stopped;
} searcher;

static void record(ng_minimax *minimax, ng_position position, ng_bounds bounds) {
    ng_memo_put(&minimax->memo, position, bounds);
    if (bounds.work < WORTH_SAVING || !minimax->saves_results) return;
    const uint64_t words[] = {(uint64_t)position, (uint64_t)(position >> 64),
                              ng_pack_bounds(bounds)};
#pragma omp critical(ng_factor_game_unsaved)
    ng_bytes_add(&minimax->unsaved, words, sizeof words);
}

/* A large gain is likely to be good, and a small position, above all one with few small numbers, is
 * cheap to prove so. The weights were tuned on boards 74 to 76. */
NG_INLINE void order_moves(ng_factor_move *moves, uint32_t count) {
    enum { COST_OF_A_NUMBER = 5, COST_OF_A_SMALL_ONE = 8 };
    int32_t guesses[NG_FACTOR_GAME_LIMIT];
    for (uint32_t i = 0; i < count; i++) {
        const ng_factor_move move = moves[i];
        const int32_t guess = move.gain - COST_OF_A_NUMBER * (int32_t)ng_position_size(move.after) -
                              COST_OF_A_SMALL_ONE * __builtin_popcount((uint32_t)move.after);
        uint32_t at = i;
        for (; at && guesses[at - 1] < guess; at--) {
            moves[at] = moves[at - 1];
            guesses[at] = guesses[at - 1];
        }
        moves[at] = move;
        guesses[at] = guess;
    }
}

/* Drops the moves that the memo shows to miss the goal, and raises `*best` to what they may give.
 * If it shows one to reach the goal, no moves are left. */
static uint32_t consult_memo(const ng_minimax *minimax, ng_factor_move *moves, uint32_t count,
                             int32_t goal, int32_t *best) {
    for (uint32_t i = 0; i < count; i++) {
        moves[i].after = ng_factor_simplify(&minimax->game, moves[i].after);
        __builtin_prefetch(ng_memo_bucket_of(&minimax->memo, moves[i].after));
    }
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ng_bounds reply = ng_memo_get(&minimax->memo, moves[i].after);
        const int32_t least = moves[i].gain - reply.upper;
        const int32_t most = moves[i].gain - reply.lower;
        if (least >= goal) {
            *best = least;
            return 0;
        }
        if (most >= goal) moves[left++] = moves[i];
        else if (most > *best) *best = most;
    }
    return left;
}

static int32_t search(searcher *s, ng_position position, int32_t goal);

static int32_t try_moves(searcher *s, ng_factor_move *moves, uint32_t count, int32_t goal,
                         bool parallel, int32_t best) {
    uint32_t put_off = 0;
    for (uint32_t i = 0; i < count + put_off && best < goal && !s->stopped; i++) {
        const ng_factor_move move = moves[i < count ? i : i - count];
        const uint64_t hash = ng_position_hash(move.after);
        _Atomic uint64_t *const busy = &s->minimax->busy[hash >> 32 & (NG_BUSY_SLOTS - 1)];
        /* The first move most often settles the matter, so all threads help with it. */
        if (parallel && i && i < count && NG_LOAD(*busy) == hash) {
            moves[put_off++] = move;
            continue;
        }
        if (parallel) NG_STORE(*busy, hash);
        const int32_t value = move.gain - search(s, move.after, move.gain - goal + 1);
        if (parallel) NG_STORE(*busy, 0);
        if (value > best) best = value;
    }
    return best;
}

static bool must_stop(searcher *s) {
    if (++s->nodes % BETWEEN_POLLS == 0)
        s->stopped =
            s->nodes >= s->most_nodes || NG_LOAD(s->minimax->halt) || ng_seconds() >= s->deadline;
    return s->stopped;
}

/* Returns a lower bound that reaches the goal, or an upper bound that misses it. */
NG_CLONED_FOR(NG_X86_V3)
static int32_t search(searcher *s, ng_position position, int32_t goal) {
    ng_minimax *const minimax = s->minimax;
    /* A pass gives at least 0: if the best pick loses, the other player will not make it either. */
    const bool passes = minimax->game.rules.passes;
    if (!position || (passes && goal <= 0)) return 0;
    ng_bounds known = ng_memo_get(&minimax->memo, position);
    if (known.lower >= goal) return known.lower;
    if (known.upper < goal || must_stop(s)) return known.upper;
    const uint64_t nodes_before = s->nodes - 1;
    ng_factor_move moves[NG_FACTOR_GAME_LIMIT];
    int32_t best = passes ? 0 : -NG_BEYOND_ANY_VALUE;
    const uint32_t count = consult_memo(
        minimax, moves, ng_factor_good_moves(&minimax->game, position, moves), goal, &best);
    order_moves(moves, count);
    best = try_moves(s, moves, count, goal,
                     minimax->threads > 1 && ng_position_size(position) >= PARALLEL_SIZE, best);
    const uint32_t work = (uint32_t)(63 - __builtin_clzll(s->nodes - nodes_before)) / 2;
    /* Work that spans several starts still has to count. */
    known.work = (uint32_t)ng_min(ng_max(known.work, work) + (s->stopped ? 1 : 0), NG_MOST_WORK);
    if (s->stopped) {
        ng_memo_put(&minimax->memo, position, known);
        return 0;
    }
    if (best >= goal) known.lower = best;
    else known.upper = best;
    record(minimax, position, known);
    return best;
}

static bool run_searcher(searcher s, ng_position position, int32_t goal, ng_bounds *bounds) {
    ng_minimax *const minimax = s.minimax;
    const int32_t value = search(&s, position, goal);
#pragma omp atomic
    minimax->nodes += s.nodes;
    if (s.stopped || atomic_exchange(&minimax->halt, true)) return false;
    if (value >= goal) bounds->lower = value;
    else bounds->upper = value;
    bounds->work = NG_MOST_WORK;
    if (position) record(minimax, position, *bounds);
    return true;
}

bool ng_minimax_test(ng_minimax *minimax, ng_position position, int32_t goal, double deadline,
                     ng_bounds *bounds) {
    assert(position == ng_factor_simplify(&minimax->game, position)); /* the memo holds no others */
    if (bounds->lower >= goal || bounds->upper < goal) return true;
    assert(!minimax->memo.unmoved);
    minimax->halt = false;
    searcher s = {.minimax = minimax, .deadline = deadline, .most_nodes = NODES_ALONE};
    if (run_searcher(s, position, goal, bounds)) return true;
    s.most_nodes = UINT64_MAX;
#pragma omp parallel num_threads(minimax->threads)
    run_searcher(s, position, goal, bounds);
    return minimax->halt;
}
