#include "core/taxman/range/turns.h"

#include "base/compiler.h"
#include "core/taxman/range/neighbours.h"
#include "core/taxman/reductions.h"

#include <math.h>

/* In nodes for each thread, of which it searches 10,000 to 30,000 a second. */
enum {
    TURN_NODES = 8000,
    LONG_PROOF = 100000,
    NODES_FOR_A_PLACE = 500, /* further on among the open boards, so that output keeps coming */
};

enum {
    PROOF_FOR_GAMES = 10, /* local search ends once it has failed for this part of the proof */
    TURNS_FOR_GAMES = 16, /* a turn adds this part to what it has failed for */
    RIVAL_FACTOR = 2,     /* by which a proof must outgrow the next task, to give way to it */
};

static uint64_t threads_of(const ng_taxman_range *range) {
    const ng_team *const team = range->runner->run.team;
    return (uint64_t)range->threads * (team ? team->size : 1);
}

static double long_proof(const ng_taxman_range *range) {
    return range->next < range->job.last ? (double)(LONG_PROOF * threads_of(range)) : INFINITY;
}

bool ng_taxman_goes_in_order(const ng_taxman_range *range) {
    const ng_taxman_record *const record = &range->records[range->next];
    return ng_taxman_is_proven(record) || ng_taxman_proof_left(record) <= long_proof(range);
}

typedef struct {
    ng_taxman_turn turn;
    double cost, rival; /* of the cheapest task, and the next */
} choice;

static void consider(choice *best, ng_taxman_turn turn, double cost) {
    best->rival = fmin(best->rival, fmax(best->cost, cost));
    if (cost >= best->cost) return;
    best->turn = turn;
    best->cost = cost;
}

/* It rises with the place, so that all the boards' local search costs only a few proofs. */
static double weight_of_games(uint64_t place) { return 2 + (double)place / 2; }

/* A board that follows from an open one needs no work, and one with a ceiling little once that is
 * proven. */
static void consider_board(const ng_taxman_range *range, uint32_t n, uint64_t place, choice *best) {
    const ng_taxman_record *const record = &range->records[n];
    const bool is_after_open = n > range->next && !ng_taxman_is_proven(record - 1);
    bool picks[NG_TAXMAN_SOLVE_LIMIT + 1];
    if (is_after_open && ng_taxman_follows(range, n, picks)) return;
    const uint64_t threads = threads_of(range);
    const double delay = (double)(NODES_FOR_A_PLACE * threads * place);
    ng_taxman_turn turn = {.n = n, .least_nodes = TURN_NODES * threads};
    if (!is_after_open || range->gone || !ng_taxman_may_have_ceiling(n))
        consider(best, turn, delay + ng_taxman_proof_left(record));
    const double fruitless = (double)record->fruitless_nodes;
    if (record->forecast.nodes > 0 && PROOF_FOR_GAMES * fruitless > ng_taxman_proof_left(record))
        return;
    turn.for_games = true;
    turn.afresh = record->fruitless_nodes > turn.least_nodes / 2;
    turn.least_nodes = ng_max(turn.least_nodes, record->fruitless_nodes / TURNS_FOR_GAMES);
    consider(best, turn, delay + fruitless * weight_of_games(place));
}

ng_status ng_taxman_choose_turn(const ng_taxman_range *range, ng_taxman_turn *turn,
                                ng_error *error) {
    *turn = (ng_taxman_turn){.n = range->next,
                             .least_nodes = TURN_NODES * threads_of(range),
                             .most_left = long_proof(range)};
    if (ng_taxman_is_proven(&range->records[range->next])) turn->most_left = INFINITY;
    if (ng_taxman_goes_in_order(range)) return NG_OK;
    NG_TRY(ng_taxman_pass_games(range, error));
    choice best = {.turn = *turn, .cost = INFINITY, .rival = INFINITY};
    for (uint32_t n = range->next, place = 0; n <= range->job.last; n++) {
        NG_TRY(ng_taxman_try_reduction(range, n, error));
        if (!ng_taxman_is_proven(&range->records[n])) consider_board(range, n, place++, &best);
    }
    *turn = best.turn;
    turn->most_left = RIVAL_FACTOR * best.rival;
    return NG_OK;
}

bool ng_taxman_turn_is_over(const ng_taxman_turn *turn, const ng_taxman_search *search) {
    if (ng_taxman_search_is_done(search)) return true;
    if (search->nodes < turn->least_nodes) return false;
    const double left = ng_taxman_nodes_left(search->forecast, search->score);
    return turn->for_games || left > fmax(turn->most_left, (double)turn->least_nodes);
}
