#include "core/taxman/search/search.h"

#include "base/random.h"
#include "core/taxman/reductions.h"

#include <stdlib.h>
#include <string.h>

enum {
    TARGET_STEP = 180, /* makes a pass about 13 times the size of the one before */
    STEP_FOR_GAMES = 100,
    WORTH_IMPROVING = 100,     /* nodes of local search */
    NEIGHBOURHOOD_NODES = 100, /* before a neighbourhood is given up */
    ENTRY_NODES = 15,          /* what it costs to set one up */
};

/* The fraction of the best game that a neighbourhood keeps. It drifts down after one that is
 * searched to the end, and up after one that is not. */
static const double first_fraction = 0.7, first_for_games = 0.9;
static const double inertia = 0.95, pull_if_finished = 0.01, pull_if_not = 0.05;

/* Nodes of fruitless local search for each that the next pass is forecast to take. */
static const double usual_ratio = 0.1, ratio_for_games = 10;

uint64_t ng_taxman_search_bytes(uint32_t n, uint32_t threads) {
    const uint64_t stack =
        (uint64_t)n / 16 * (12 * (uint64_t)n + 2 * (uint64_t)NG_TAXMAN_NODE_CONFLICTS);
    return (3 + 2 * (uint64_t)threads) * ng_taxman_relaxation_bytes(n) +
           threads * (stack + (1 << 20)) + (2 + (uint64_t)threads) * ng_taxman_price_table_bytes(n);
}

void ng_taxman_search_offer(ng_taxman_search *search, const bool *picks, uint32_t n) {
    const int64_t score = ng_taxman_score(picks, n);
    omp_set_lock(&search->lock);
    if (score > search->score) {
        memset(search->best, 0, search->board.n + 1);
        memcpy(search->best + 1, picks + 1, n);
        search->score = score;
    }
    omp_unset_lock(&search->lock);
}

static bool set_up(ng_taxman_search *search, ng_taxman_problem problem) {
    const ng_taxman_board *const board = &search->board;
    ng_taxman_arena *const arena = &search->arena;
    search->workers =
        ng_taxman_own(arena, aligned_alloc(_Alignof(ng_taxman_worker),
                                           problem.threads * sizeof *search->workers));
    search->best = NG_TAXMAN_ARRAY(arena, bool, problem.n + 1);
    ng_taxman_tree_init(&search->root, board, search->costs, 0, arena);
    ng_taxman_tree_init(&search->base, board, search->costs, 0, arena);
    for (uint32_t i = 0; !arena->out_of_memory && i < problem.threads; i++) {
        ng_taxman_worker *const worker = &search->workers[search->worker_count++];
        /* A dive seldom beats the games that local search begins with, or another dive's. */
        const double fraction = problem.for_games ? first_for_games : i ? first_fraction : 0;
        *worker = (ng_taxman_worker){.kept_fraction = fraction};
        ng_taxman_tree_init(&worker->tree, board, search->costs,
                            problem.seed * NG_MOST_THREADS + i + 1, arena);
    }
    if (arena->out_of_memory) return false;
    search->plain = problem.plain;
    search->seed = problem.seed;
    search->for_games = problem.for_games;
    search->is_settled =
        !problem.gone && !problem.plain && ng_taxman_settle_low_layers(board, search->best);
    if (!ng_taxman_tree_solve_root(&search->root, search->is_settled ? search->best : NULL))
        return false;
    search->upper_bound = search->root.bound;
    memcpy(search->best + 1, search->root.view.picked + 1, board->n);
    ng_taxman_make_playable(&search->root.finder.peeler, search->best, search->root.branch);
    search->score = ng_taxman_score(search->best, board->n);
    return true;
}

ng_status ng_taxman_search_open(ng_taxman_search **search, ng_taxman_problem problem,
                                ng_error *error) {
    ng_taxman_search *const opened = calloc(1, sizeof *opened);
    *search = opened;
    if (!opened) return NG_OUT_OF_MEMORY(error);
    omp_init_lock(&opened->lock);
    opened->costs = problem.costs ? problem.costs : &opened->own_costs;
    ng_taxman_age_costs(opened->costs, problem.n);
    if (ng_pool_init(&opened->pool, problem.threads) &&
        ng_taxman_board_init(&opened->board, problem.n, problem.gone, &opened->arena, error) ==
            NG_OK &&
        set_up(opened, problem))
        return NG_OK;
    ng_taxman_search_close(opened);
    *search = NULL;
    return NG_OUT_OF_MEMORY(error);
}

void ng_taxman_search_close(ng_taxman_search *search) {
    if (!search) return;
    for (uint32_t i = 0; i < search->worker_count; i++)
        ng_taxman_tree_free(&search->workers[i].tree);
    ng_pool_free(&search->pool);
    ng_taxman_tree_free(&search->root);
    ng_taxman_tree_free(&search->base);
    omp_destroy_lock(&search->lock);
    ng_taxman_arena_free(&search->arena);
    free(search);
}

static int64_t threshold(const ng_taxman_search *search) {
    const int64_t score = search->score;
    return search->phase == NG_TAXMAN_PROVING && search->target > score ? search->target : score;
}

static void enter(void *state, uint32_t index, ng_taxman_subtree subtree) {
    ng_taxman_search *const search = state;
    ng_taxman_worker *const worker = &search->workers[index];
    worker->tree.out_of_memory |= !subtree.choices;
    /* Cheap branches first finds good games sooner, and costly ones first makes smaller proofs. */
    worker->tree.costliest_first = search->phase == NG_TAXMAN_PROVING && !search->plain;
    ng_taxman_tree_copy(&worker->tree, &search->base, threshold(search));
    ng_taxman_tree_enter(&worker->tree, subtree);
}

/* The shallowest branch left is likely the largest. */
void ng_taxman_give_work_away(void *state, uint32_t worker) {
    ng_taxman_search *const search = state;
    ng_taxman_tree *const tree = &search->workers[worker].tree;
    uint32_t depth = 0;
    while (depth < tree->depth && !ng_taxman_tree_has_rest(tree, depth)) depth++;
    if (depth + 2 >= tree->depth) return;
    ng_pool_add(&search->pool, ng_taxman_rest_with_share(tree, depth));
    tree->stack[depth].end = tree->stack[depth].next;
    while (depth--) tree->stack[depth].is_split = true;
}

static bool step(ng_taxman_search *search, ng_taxman_tree *tree) {
    tree->threshold = threshold(search);
    const bool found = ng_taxman_tree_step(tree) == NG_TAXMAN_FOUND_GAME;
    assert(!found || ng_taxman_score(tree->view.picked, search->board.n) == tree->bound);
    if (found) ng_taxman_search_offer(search, tree->view.picked, search->board.n);
    if (tree->out_of_memory) search->pool.out_of_memory = true;
    return found;
}

static bool may_go_on(const void *state) {
    const ng_taxman_search *const search = state;
    return !search->pool.out_of_memory && !ng_taxman_search_is_done(search);
}

static bool prove(void *state, uint32_t index, bool is_wanted) {
    ng_taxman_search *const search = state;
    ng_taxman_tree *const tree = &search->workers[index].tree;
    step(search, tree);
    if (ng_taxman_tree_is_done(tree)) return false;
    if (is_wanted) ng_taxman_give_work_away(search, index);
    return true;
}

/* Keeps a random fraction of the best game's picks. Those that the relaxation agrees with go first,
 * since they cost nothing and make the rest cheaper. */
static ng_taxman_subtree neighbourhood(ng_taxman_search *search, ng_taxman_worker *worker) {
    const ng_taxman_view base = search->base.view;
    ng_taxman_subtree kept = {.choices = calloc(search->board.n + 1, sizeof *kept.choices)};
    omp_set_lock(&search->lock);
    for (uint32_t round = 0; kept.choices && round < 2; round++)
        for (uint32_t m = 2; m <= search->board.n; m++)
            if (search->best[m] && base.roles[m] == NG_TAXMAN_FREE &&
                base.picked[m] == (round == 0) &&
                (double)ng_random(&worker->tree.finder.random) < worker->kept_fraction * 0x1p64)
                kept.choices[kept.count++] = (int32_t)m;
    omp_unset_lock(&search->lock);
    return kept;
}

/* One worker's first neighbourhood is the whole board, left at the first better game. The rest are
 * sized so that some, but not all, are searched to the end. A better game ends the phase. */
static void improve(ng_taxman_search *search, uint32_t index, double deadline) {
    ng_taxman_worker *const worker = &search->workers[index];
    ng_taxman_tree *const tree = &worker->tree;
    do {
        if (!worker->is_in_neighbourhood) {
            enter(search, index, neighbourhood(search, worker));
            worker->give_up_at =
                worker->kept_fraction > 0 ? tree->nodes + NEIGHBOURHOOD_NODES : UINT64_MAX;
            search->nodes_to_improve -= ENTRY_NODES;
        }
        const bool diving = worker->give_up_at == UINT64_MAX;
        const bool found = step(search, tree);
        const bool finished = ng_taxman_tree_is_done(tree);
        if (diving && (found || finished)) worker->give_up_at = 0;
        if (!diving) search->nodes_to_improve--;
        worker->is_in_neighbourhood = !finished && tree->nodes < worker->give_up_at;
        if (worker->is_in_neighbourhood) continue;
        const double pull = finished ? pull_if_finished : pull_if_not;
        worker->kept_fraction = diving ? first_fraction : inertia * worker->kept_fraction + pull;
    } while (search->nodes_to_improve > 0 && search->score == search->score_at_tally &&
             may_go_on(search) && ng_seconds() < deadline);
}

static void begin_phase(ng_taxman_search *search, ng_taxman_phase phase, int64_t target) {
    search->target = target;
    search->phase = phase;
    search->nodes_before_phase = search->nodes;
    search->score_at_tally = search->score;
    search->forecast_before_pass = search->forecast;
    search->first_share = 0;
    for (uint32_t i = 0; i < search->worker_count; i++)
        search->workers[i].is_in_neighbourhood = false;
    if (!ng_taxman_tree_copy(&search->base, &search->root, threshold(search)) ||
        !ng_taxman_tree_tighten(&search->base))
        search->pool.out_of_memory = true;
}

static void add_to_pass(ng_taxman_search *search, ng_taxman_subtree subtree) {
    if (subtree.choices) subtree = ng_taxman_with_guessed_share(subtree);
    search->first_share += ng_taxman_subtree_share(subtree);
    ng_pool_add(&search->pool, subtree);
}

void ng_taxman_search_begin_pass(ng_taxman_search *search, int64_t target) {
    begin_phase(search, NG_TAXMAN_PROVING, target);
    if (!search->is_helper)
        add_to_pass(search, (ng_taxman_subtree){.choices = calloc(1, sizeof(int32_t))});
}

void ng_taxman_search_begin_pass_without(ng_taxman_search *search, const uint32_t *picks,
                                         uint32_t count) {
    begin_phase(search, NG_TAXMAN_PROVING, search->score);
    for (uint32_t left = count; left-- > 0;) {
        int32_t *const choices = calloc(left + 1, sizeof *choices);
        for (uint32_t i = 0; choices && i <= left; i++)
            choices[i] = i < left ? (int32_t)picks[i] : -(int32_t)picks[i];
        add_to_pass(search, (ng_taxman_subtree){.choices = choices, .count = left + 1});
    }
}

/* The steps are counted from the score, so that the last is no short one. */
static int64_t next_target(const ng_taxman_search *search) {
    const int64_t step = search->for_games ? STEP_FOR_GAMES : TARGET_STEP;
    const int64_t gap = search->upper_bound - search->score;
    const int64_t steps = (gap + step / 2) / step;
    return steps < 2 ? search->score : search->upper_bound - gap / steps;
}

/* A pass costs far more from a weak game, so it waits until local search has long failed. */
void ng_taxman_search_begin_phase(ng_taxman_search *search) {
    if (search->phase != NG_TAXMAN_BETWEEN) return;
    const int64_t target = next_target(search);
    const ng_taxman_forecast last = {(double)search->last_pass_nodes, search->upper_bound};
    const double wanted =
        ng_taxman_nodes_left(last, target) * (search->for_games ? ratio_for_games : usual_ratio);
    search->nodes_to_improve = (int64_t)wanted - (int64_t)search->fruitless_nodes;
    if (search->nodes_to_improve > WORTH_IMPROVING)
        begin_phase(search, NG_TAXMAN_IMPROVING, search->target);
    else ng_taxman_search_begin_pass(search, target);
}

ng_taxman_tally ng_taxman_own_tally(const ng_taxman_search *search) {
    ng_taxman_tally own = {0};
    for (uint32_t i = 0; i < search->worker_count; i++) {
        const ng_taxman_tree *const tree = &search->workers[i].tree;
        own.nodes += tree->nodes;
        if (ng_pool_is_paused(&search->pool, i)) own.open_share += ng_taxman_share_left(tree);
    }
    for (size_t i = 0; i < search->pool.count; i++)
        own.open_share += ng_taxman_subtree_share(search->pool.branches[i]);
    return own;
}

void ng_taxman_take_tally(ng_taxman_search *search, ng_taxman_tally sum) {
    if (search->phase == NG_TAXMAN_IMPROVING) search->fruitless_nodes += sum.nodes - search->nodes;
    if (search->score > search->score_at_tally) {
        search->fruitless_nodes = 0;
        search->nodes_to_improve = 0;
    }
    search->score_at_tally = search->score;
    search->nodes = sum.nodes;
    if (search->phase != NG_TAXMAN_PROVING) return;
    search->forecast = ng_taxman_forecast_from(
        (ng_taxman_pass_report){.before = search->forecast_before_pass,
                                .first_share = search->first_share,
                                .share = sum.open_share,
                                .nodes = sum.nodes - search->nodes_before_phase,
                                .target = search->target,
                                .score = search->score});
}

void ng_taxman_search_end_phase(ng_taxman_search *search) {
    if (search->phase == NG_TAXMAN_PROVING) {
        ng_taxman_search_limit(search, threshold(search));
        search->last_pass_nodes = search->nodes - search->nodes_before_phase;
    }
    search->phase = NG_TAXMAN_BETWEEN;
}

void ng_taxman_search_work(ng_taxman_search *search, double deadline) {
    static const ng_pool_work proving = {enter, prove, may_go_on};
    if (search->pool.out_of_memory) return;
    if (search->phase == NG_TAXMAN_PROVING) {
        ng_pool_run(&search->pool, &proving, search, deadline);
        return;
    }
#pragma omp parallel num_threads(search->worker_count)
    improve(search, (uint32_t)omp_get_thread_num(), deadline);
}

ng_status ng_taxman_search_run(ng_taxman_search *search, double deadline, ng_error *error) {
    while (may_go_on(search) && ng_seconds() < deadline) {
        ng_taxman_search_begin_phase(search);
        ng_taxman_search_work(search, deadline);
        ng_taxman_take_tally(search, ng_taxman_own_tally(search));
        const bool over = search->phase == NG_TAXMAN_PROVING ? !ng_pool_unfinished(&search->pool)
                                                             : search->nodes_to_improve <= 0;
        if (over && !search->pool.out_of_memory) ng_taxman_search_end_phase(search);
    }
    return search->pool.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

static bool append_subtree(json_t *list, ng_taxman_subtree subtree) {
    json_t *const choices = json_array();
    bool ok = !json_array_append_new(list, choices) && subtree.choices;
    for (uint32_t i = 0; ok && i < subtree.count; i++)
        ok = !json_array_append_new(choices, json_integer(subtree.choices[i]));
    return ok;
}

json_t *ng_taxman_search_list_open(const ng_taxman_search *search) {
    json_t *const list = json_array();
    bool ok = true;
    for (size_t i = 0; i < search->pool.count; i++)
        ok &= append_subtree(list, search->pool.branches[i]);
    for (uint32_t i = 0; i < search->worker_count; i++) {
        const ng_taxman_tree *const tree = &search->workers[i].tree;
        for (uint32_t depth = 0; ng_pool_is_paused(&search->pool, i) && depth <= tree->depth;
             depth++) {
            if (!ng_taxman_tree_has_rest(tree, depth)) continue;
            const ng_taxman_subtree rest = ng_taxman_tree_rest(tree, depth);
            ok &= append_subtree(list, rest);
            free(rest.choices);
        }
    }
    if (!ok) json_decref(list);
    return ok ? list : NULL;
}

ng_status ng_taxman_search_resume(ng_taxman_search *search, int64_t target, const json_t *open,
                                  ng_error *error) {
    begin_phase(search, NG_TAXMAN_PROVING, target);
    for (size_t i = 0; i < json_array_size(open); i++) {
        const json_t *const choices = json_array_get(open, i);
        ng_taxman_subtree subtree = {
            .choices = calloc(json_array_size(choices) + 1, sizeof *subtree.choices)};
        bool valid = json_is_array(choices);
        while (valid && subtree.choices && subtree.count < json_array_size(choices)) {
            const json_int_t choice = json_integer_value(json_array_get(choices, subtree.count));
            valid = choice && choice <= search->board.n && choice >= -(json_int_t)search->board.n;
            subtree.choices[subtree.count++] = (int32_t)choice;
        }
        add_to_pass(search, subtree);
        if (!valid)
            return NG_FAIL(error, NG_DAMAGED,
                           "the checkpoint has a branch that is not on its board");
    }
    return search->pool.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}
