/* One board across ranks. After each round they compare scores, and pair idle ranks with busy. */
#include "core/taxman/ranks/ranks.h"

#include "base/compiler.h"
#include "core/taxman/ranks/branches.h"

enum { ORDER_RUN = 1, ORDER_LIST };

/* Rounds are short while a rank is idle, since it stays so until the next. */
static const double short_round = 0.001, long_round = 0.01; /* seconds */

typedef struct {
    uint32_t n;
    bool plain, for_games, is_mid_game, is_in_pass;
    int64_t upper_bound, target;
    uint64_t seed, fruitless_nodes;
    bool best[NG_TAXMAN_SOLVE_LIMIT + 1], gone[NG_TAXMAN_SOLVE_LIMIT + 1];
} search_message;

ng_status ng_taxman_distribute_search(ng_taxman_shared_search *shared, const bool *gone,
                                      const ng_runner *runner, ng_error *error) {
    const ng_taxman_search *const search = shared->search;
    if (ng_taxman_search_is_done(search)) return NG_OK;
    ng_team *const team = ng_runner_recruit(runner, &ng_taxman_search_role);
    shared->team = team;
    if (!team) return NG_OK;
    const uint32_t n = search->board.n;
    search_message told = {.n = n,
                           .plain = search->plain,
                           .for_games = search->for_games,
                           .is_mid_game = gone,
                           .is_in_pass = search->phase == NG_TAXMAN_PROVING,
                           .upper_bound = search->upper_bound,
                           .target = search->target,
                           .seed = search->seed,
                           .fruitless_nodes = search->fruitless_nodes};
    memcpy(told.best, search->best, n + 1);
    if (gone) memcpy(told.gone, gone, n + 1);
    ng_team_tell_others(team, &told, sizeof told);
    return ng_team_agree(team, NG_OK, error);
}

typedef struct {
    int64_t score, nodes_to_improve;
    ng_taxman_tally tally;
    uint64_t has_work, time_is_up;
} report;

static void broadcast_best_game(ng_team *team, ng_taxman_search *search, uint32_t best_rank) {
    bool picks[NG_TAXMAN_SOLVE_LIMIT + 1];
    if (best_rank == team->rank) {
        ng_team_tell_others(team, search->best, search->board.n + 1);
        return;
    }
    team->receive(team, best_rank, picks, search->board.n + 1);
    ng_taxman_search_offer(search, picks, search->board.n);
}

/* Returns how many ranks have work. */
static uint32_t gather_reports(ng_team *team, ng_taxman_search *search, int64_t allowance,
                               bool *time_is_up) {
    const report mine = {.score = search->score,
                         .nodes_to_improve = search->nodes_to_improve,
                         .tally = ng_taxman_own_tally(search),
                         .has_work = ng_pool_unfinished(&search->pool) > 0,
                         .time_is_up = *time_is_up};
    const report *const all = ng_team_gather(team, &mine, sizeof mine);
    uint32_t best_rank = 0;
    uint32_t working = 0;
    bool scores_differ = false;
    ng_taxman_tally sum = {0};
    search->nodes_to_improve = allowance;
    for (uint32_t rank = 0; rank < team->size; rank++) {
        if (all[rank].score > all[best_rank].score) best_rank = rank;
        scores_differ |= all[rank].score != mine.score;
        sum.nodes += all[rank].tally.nodes;
        sum.open_share += all[rank].tally.open_share;
        search->nodes_to_improve -= allowance / team->size + 1 - all[rank].nodes_to_improve;
        if (all[rank].has_work) working++;
    }
    *time_is_up = all[0].time_is_up;
    if (scores_differ) broadcast_best_game(team, search, best_rank);
    ng_taxman_take_tally(search, sum);
    return working;
}

static void pool_costs(ng_team *team, ng_taxman_search *search) {
    ng_taxman_mean mine[NG_LENGTH(search->costs->means)];
    const uint32_t n = search->board.n;
    ng_taxman_read_costs(search->costs, n, mine);
    ng_taxman_pool_costs(search->costs, n,
                         ng_team_gather(team, mine, ng_taxman_cost_count(n) * sizeof *mine),
                         team->size);
}

static ng_status run_rounds(ng_team *team, ng_taxman_search *search, double deadline,
                            ng_error *error) {
    bool time_is_up = false, all_have_work = false;
    for (uint64_t round = 0; !time_is_up && !ng_taxman_search_is_done(search); round++) {
        if (!round || search->phase == NG_TAXMAN_BETWEEN) pool_costs(team, search);
        ng_taxman_search_begin_phase(search);
        const int64_t allowance = search->nodes_to_improve;
        search->nodes_to_improve = allowance / team->size + 1;
        ng_taxman_search_work(search, ng_seconds() + (all_have_work ? long_round : short_round));
        time_is_up = ng_seconds() >= deadline;
        const uint32_t working = gather_reports(team, search, allowance, &time_is_up);
        NG_TRY(ng_team_agree(team, search->pool.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK,
                             error));
        const bool proving = search->phase == NG_TAXMAN_PROVING;
        const bool over = proving ? !working : search->nodes_to_improve <= 0;
        all_have_work = !over && (!proving || working == team->size);
        if (over) ng_taxman_search_end_phase(search);
        else if (!all_have_work)
            ng_taxman_balance_branches(team, &search->pool, round, ng_taxman_give_work_away,
                                       search);
    }
    return NG_OK;
}

ng_status ng_taxman_run_shared_search(const ng_taxman_shared_search *shared, double deadline,
                                      ng_error *error) {
    if (!shared->team) return ng_taxman_search_run(shared->search, deadline, error);
    ng_team_order(shared->team, ORDER_RUN, 0);
    return run_rounds(shared->team, shared->search, deadline, error);
}

json_t *ng_taxman_list_shared_branches(const ng_taxman_shared_search *shared) {
    json_t *const list = ng_taxman_search_list_open(shared->search);
    bool ok = list;
    ng_team_order(shared->team, ORDER_LIST, 0);
    for (uint32_t rank = 1; shared->team && rank < shared->team->size; rank++) {
        json_t *const more = ng_team_receive_json(shared->team, rank);
        ok &= !json_array_extend(list, more);
        json_decref(more);
    }
    if (!ok) json_decref(list);
    return ok ? list : NULL;
}

void ng_taxman_end_shared_search(ng_taxman_shared_search *shared) {
    ng_team_release(shared->team);
    ng_taxman_search_close(shared->search);
    *shared = (ng_taxman_shared_search){0};
}

static ng_status join_search(ng_taxman_search **search, ng_team *team, const ng_run *run,
                             ng_error *error) {
    search_message told;
    team->receive(team, 0, &told, sizeof told);
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    const uint64_t alone = ng_taxman_search_bytes(told.n, 1);
    NG_TRY(ng_runner_has_memory(&runner, alone, error));
    const ng_taxman_problem problem = {
        .n = told.n,
        .gone = told.is_mid_game ? told.gone : NULL,
        .plain = told.plain,
        .for_games = told.for_games,
        .threads = (uint32_t)ng_min(runner.run.threads, runner.run.memory / alone),
        .seed = told.seed + team->rank};
    NG_TRY(ng_taxman_search_open(search, problem, error));
    (*search)->is_helper = true;
    (*search)->fruitless_nodes = told.fruitless_nodes;
    ng_taxman_search_offer(*search, told.best, told.n);
    ng_taxman_search_limit(*search, told.upper_bound);
    return told.is_in_pass ? ng_taxman_search_resume(*search, told.target, NULL, error) : NG_OK;
}

static void serve(ng_team *team, const ng_run *run) {
    ng_taxman_search *search = NULL;
    ng_error error;
    ng_team_agree(team, join_search(&search, team, run, &error), &error);
    for (ng_order order; (order = ng_team_next_order(team)).kind && search;)
        if (order.kind == ORDER_RUN) run_rounds(team, search, 0, &error);
        else ng_team_send_json(team, 0, ng_taxman_search_list_open(search));
    ng_taxman_search_close(search);
}

const ng_role ng_taxman_search_role = {"taxman search", serve};
