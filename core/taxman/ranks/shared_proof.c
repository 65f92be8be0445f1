/* A certificate across ranks. Each works on open branches of its own, and sends its finished pieces
 * to the leader. A rank with none is given one, once the leader has the piece that left it open. */
#include "core/taxman/ranks/branches.h"
#include "core/taxman/ranks/ranks.h"

enum { ORDER_WORK = 1, ORDER_FINISH };
static const double round_seconds = 0.01;

static void collect_pieces(ng_team *team, ng_taxman_prover *prover) {
    if (team->rank) {
        if (prover->search->pool.out_of_memory) team->abort(team, "out of memory");
        ng_team_send(team, 0, &prover->finished);
        prover->finished.size = 0;
        return;
    }
    ng_bytes message = {0};
    for (uint32_t rank = 1; rank < team->size; rank++) {
        const ng_cursor pieces = ng_team_receive(team, rank, &message);
        ng_bytes_add(&prover->finished, pieces.data, pieces.left);
    }
    ng_bytes_free(&message);
    if (prover->finished.out_of_memory) prover->search->pool.out_of_memory = true;
}

static ng_status take_turn(ng_taxman_shared_proof *shared, uint64_t order, ng_error *error) {
    ng_team *const team = shared->team;
    ng_taxman_prover *const prover = shared->prover;
    ng_status status = NG_OK;
    if (order == ORDER_WORK)
        status = ng_taxman_prover_run(prover, ng_seconds() + round_seconds, error);
    else ng_taxman_cut_pieces_off(prover);
    NG_TRY(ng_team_agree(team, status, error));
    if (order == ORDER_WORK)
        ng_taxman_balance_branches(team, &prover->search->pool, shared->rounds++,
                                   ng_taxman_cut_piece_off, prover);
    collect_pieces(team, prover);
    const bool has_work = ng_pool_unfinished(&prover->search->pool);
    const bool *const all = ng_team_gather(team, &has_work, sizeof has_work);
    shared->others_have_work = memchr(all + 1, true, team->size - 1);
    return NG_OK;
}

typedef struct {
    int64_t n, score;
} proof_message;

static ng_status recruit(ng_taxman_shared_proof *shared, const ng_runner *runner, ng_error *error) {
    const ng_taxman_prover *const prover = shared->prover;
    ng_team *const team = ng_runner_recruit(runner, &ng_taxman_proof_role);
    if (!team) return NG_OK;
    shared->team = team;
    ng_team_tell_others(team, &(proof_message){prover->search->board.n, prover->score},
                        sizeof(proof_message));
    for (uint32_t rank = 1; rank < team->size; rank++)
        ng_taxman_send_branch(team, rank, &prover->search->base.subtree);
    return ng_team_agree(team, NG_OK, error);
}

ng_status ng_taxman_run_shared_proof(ng_taxman_shared_proof *shared, const ng_runner *runner,
                                     double deadline, ng_error *error) {
    if (!shared->team) NG_TRY(recruit(shared, runner, error));
    if (!shared->team) return ng_taxman_prover_run(shared->prover, deadline, error);
    ng_team_order(shared->team, ORDER_WORK, 0);
    return take_turn(shared, ORDER_WORK, error);
}

ng_status ng_taxman_finish_shared_pieces(ng_taxman_shared_proof *shared, ng_error *error) {
    ng_team_order(shared->team, ORDER_FINISH, 0);
    if (shared->team) return take_turn(shared, ORDER_FINISH, error);
    ng_taxman_cut_pieces_off(shared->prover);
    return NG_OK;
}

static ng_status set_up(ng_taxman_shared_proof *shared, const ng_run *run, ng_error *error) {
    ng_taxman_prover *const prover = shared->prover;
    proof_message given;
    shared->team->receive(shared->team, 0, &given, sizeof given);
    ng_bytes message = {0};
    const ng_cursor base = ng_team_receive(shared->team, 0, &message);
    ng_runner runner;
    ng_status status = ng_runner_init(&runner, run, NULL, NULL, error);
    if (status == NG_OK)
        status = ng_taxman_prover_init(prover, (uint32_t)given.n, given.score, &runner, error);
    if (status == NG_OK) ng_pool_add(&prover->search->pool, ng_taxman_read_branch(base));
    ng_bytes_free(&message);
    NG_TRY(status);
    if (!prover->search->pool.count) return NG_OUT_OF_MEMORY(error);
    NG_TRY(ng_taxman_make_base(prover, error));
    free(ng_pool_remove(&prover->search->pool, 0).choices); /* that branch itself is the leader's */
    return NG_OK;
}

static void serve(ng_team *team, const ng_run *run) {
    ng_taxman_prover prover = {0};
    ng_taxman_shared_proof shared = {.prover = &prover, .team = team};
    ng_error error;
    const bool is_ready = ng_team_agree(team, set_up(&shared, run, &error), &error) == NG_OK;
    for (ng_order order; (order = ng_team_next_order(team)).kind;)
        if (is_ready) take_turn(&shared, order.kind, &error);
    ng_taxman_prover_free(&prover);
}

const ng_role ng_taxman_proof_role = {"taxman certificate", serve};
