/* A certificate across ranks. Each pays debts of its own, and sends its finished pieces to the
 * leader. A rank with none left is given one, but only after the piece that left it has reached the
 * leader. */
#include "core/taxman/certificate/prover.h"

enum { ORDER_WORK = 1, ORDER_FINISH };
static const double round_seconds = 0.01;

static void send_debt(ng_team *team, uint32_t to, const ng_branch *debt) {
    ng_bytes message = {0};
    if (debt) ng_taxman_write_debt(&message, debt);
    ng_team_send(team, to, &message);
    ng_bytes_free(&message);
}

static void receive_debt(ng_taxman_prover *prover, uint32_t from) {
    ng_bytes message = {0};
    ng_cursor debts = ng_team_receive(prover->team, from, &message);
    if (debts.left) ng_taxman_add_debts(prover, &debts);
    ng_bytes_free(&message);
}

/* The oldest debt is likely the largest. */
static void share_debts(ng_taxman_prover *prover) {
    ng_team *const team = prover->team;
    ng_pool *const pool = &prover->pool;
    const bool has_work = ng_pool_unfinished(pool);
    const uint32_t partner =
        ng_team_find_partner(team, has_work ? NG_RICH : NG_HUNGRY, prover->rounds++);
    if (partner == team->rank) return;
    if (!has_work) {
        receive_debt(prover, partner);
        return;
    }
    for (uint32_t i = 0; !pool->count && i < prover->scribe_count; i++) {
        if (!ng_pool_is_paused(pool, i)) continue;
        ng_taxman_finish_piece(prover, &prover->scribes[i]);
        ng_pool_set_idle(pool, i);
    }
    const bool can_spare = pool->count && ng_pool_unfinished(pool) > 1;
    send_debt(team, partner, can_spare ? pool->branches : NULL);
    if (can_spare) free(ng_pool_remove(pool, 0).choices);
}

static ng_status take_turn(ng_taxman_prover *prover, uint64_t order, ng_error *error) {
    ng_team *const team = prover->team;
    if (order == ORDER_FINISH) ng_taxman_finish_pieces(prover);
    const ng_status status = order == ORDER_WORK
                                 ? ng_taxman_pay_debts(prover, ng_seconds() + round_seconds, error)
                                 : NG_OK;
    NG_TRY(ng_team_agree(team, status, error));
    if (order == ORDER_WORK) share_debts(prover);
    if (team->rank) {
        if (prover->out_of_memory) team->abort(team, "out of memory");
        ng_team_send(team, 0, &prover->finished);
        prover->finished.size = 0;
    }
    ng_bytes message = {0};
    for (uint32_t rank = 1; !team->rank && rank < team->size; rank++) {
        const ng_cursor pieces = ng_team_receive(team, rank, &message);
        ng_bytes_add(&prover->finished, pieces.data, pieces.left);
    }
    ng_bytes_free(&message);
    prover->out_of_memory |= prover->finished.out_of_memory;
    const bool has_work = ng_pool_unfinished(&prover->pool);
    const bool *const all = ng_team_gather(team, &has_work, sizeof has_work);
    prover->others_have_work = memchr(all + 1, true, team->size - 1);
    return NG_OK;
}

ng_status ng_taxman_share_proof(ng_taxman_prover *prover, ng_error *error) {
    ng_team *const team = prover->team = ng_runner_enlist(&prover->runner, NG_HELP_TAXMAN_PROOF);
    if (!team) return NG_OK;
    const int64_t terms[] = {prover->board.n, prover->score};
    ng_team_tell_others(team, terms, sizeof terms);
    for (uint32_t rank = 1; rank < team->size; rank++) send_debt(team, rank, &prover->base.subtree);
    return ng_team_agree(team, NG_OK, error);
}

ng_status ng_taxman_prove_jointly(ng_taxman_prover *prover, bool finish, ng_error *error) {
    const uint64_t order = finish ? ORDER_FINISH : ORDER_WORK;
    ng_team_order(prover->team, order, 0);
    return take_turn(prover, order, error);
}

void ng_taxman_help_with_proof(ng_team *team, const ng_run *run) {
    int64_t terms[2];
    team->receive(team, 0, terms, sizeof terms);
    ng_taxman_prover prover = {.score = terms[1], .team = team};
    ng_error error;
    ng_status status = ng_taxman_prover_init(&prover, (uint32_t)terms[0], run, &error);
    receive_debt(&prover, 0);
    if (status == NG_OK) status = ng_taxman_make_base(&prover, &error);
    while (prover.pool.count) free(ng_pool_remove(&prover.pool, 0).choices);
    ng_team_agree(team, status, &error);
    for (ng_order order; (order = ng_team_next_order(team)).kind;)
        take_turn(&prover, order.kind, &error);
    ng_taxman_prover_free(&prover);
}
