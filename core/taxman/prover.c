#include "core/taxman/prover.h"

#include "core/runtime/memory.h"

#include <sched.h>

enum {
    LONGEST_PIECE = 1 << 22, /* bytes of text */
    FEWEST_NODES = 64,       /* in a piece, before it is cut off for an idle thread */
};
static const double slice = 0.1; /* seconds */

static void take_debt(ng_taxman_prover *prover, ng_taxman_scribe *scribe) {
    ng_taxman_debt debt = {0};
    omp_set_lock(&prover->lock);
    if (prover->debt_count) {
        prover->busy_count++;
        debt = prover->debts[--prover->debt_count];
        scribe->busy = true;
    }
    omp_unset_lock(&prover->lock);
    if (!scribe->busy) return;
    ng_taxman_tree *const tree = &scribe->tree;
    scribe->nodes_before_piece = tree->nodes;
    tree->out_of_memory |= !ng_taxman_proof_begin(&scribe->proof, prover->board.n, debt.label);
    ng_taxman_tree_copy(tree, &prover->base, prover->score);
    ng_taxman_tree_enter(tree, debt.subtree);
    if (!tree->has_new_node && !tree->out_of_memory) ng_taxman_prove_bound(tree, 0);
}

static bool should_cut_off(const ng_taxman_prover *prover, const ng_taxman_scribe *scribe) {
    return scribe->proof.text.size > LONGEST_PIECE ||
           (prover->debt_count + prover->busy_count < prover->scribe_count &&
            scribe->tree.nodes - scribe->nodes_before_piece > FEWEST_NODES);
}

/* A scribe counts as busy before it takes a debt, and until it has added its own. */
static bool all_is_paid(ng_taxman_prover *prover) {
    omp_set_lock(&prover->lock);
    const bool paid = !prover->debt_count && !prover->busy_count;
    omp_unset_lock(&prover->lock);
    return paid;
}

static void work(ng_taxman_prover *prover, ng_taxman_scribe *scribe, double deadline) {
    do {
        if (scribe->busy) {
            if (ng_taxman_tree_step(&scribe->tree)) prover->beaten = true;
            if (ng_taxman_tree_is_done(&scribe->tree) || should_cut_off(prover, scribe))
                ng_taxman_finish_piece(prover, scribe);
        } else if (prover->debt_count) take_debt(prover, scribe);
        else if (!prover->busy_count && all_is_paid(prover)) return;
        else sched_yield();
    } while (!prover->out_of_memory && !prover->beaten && ng_seconds() < deadline);
}

ng_status ng_taxman_pay_debts(ng_taxman_prover *prover, double deadline, ng_error *error) {
#pragma omp parallel for schedule(static, 1) num_threads(prover->scribe_count)
    for (uint32_t i = 0; i < prover->scribe_count; i++) work(prover, &prover->scribes[i], deadline);
    if (prover->out_of_memory) return NG_OUT_OF_MEMORY(error);
    if (!prover->beaten) return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "there is no certificate, since a game on board %" PRIu32
                   " scores more than %" PRId64,
                   prover->board.n, prover->score);
}

ng_status ng_taxman_make_base(ng_taxman_prover *prover, ng_error *error) {
    if (prover->has_base || !prover->debt_count) return NG_OK;
    ng_taxman_tree *const base = &prover->base;
    int32_t *const none = calloc(1, sizeof *none);
    ng_taxman_tree_copy(base, &prover->root, prover->score);
    ng_taxman_tree_enter(base, prover->debts[0].subtree);
    prover->debts[0].subtree = (ng_taxman_subtree){none, 0};
    prover->has_base = true;
    if (!none || base->out_of_memory) return NG_OUT_OF_MEMORY(error);
    ng_taxman_drop_spares(&base->levels[0].relaxation, &base->paths, false);
    ng_taxman_drop_spares(&base->levels[0].relaxation, &base->paths, true);
    return NG_OK;
}

static ng_status write_first_piece(ng_taxman_prover *prover, ng_error *error) {
    ng_taxman_scribe *const scribe = &prover->scribes[0];
    if (!ng_taxman_proof_begin(&scribe->proof, prover->board.n, 0) ||
        !ng_taxman_tree_copy(&scribe->tree, &prover->root, prover->score) ||
        !ng_taxman_tree_tighten(&scribe->tree))
        return NG_OUT_OF_MEMORY(error);
    ng_taxman_finish_piece(prover, scribe);
    return ng_taxman_write_pieces(prover, error);
}

static ng_status advance(void *state, ng_error *error) {
    ng_taxman_prover *const prover = state;
    bool found = false;
    NG_TRY(ng_taxman_make_base(prover, error));
    NG_TRY(ng_journal_read(&prover->journal, &found, error));
    if (found) {
        prover->scribes[0].proof.text.size = 0; /* the stored header stands */
        return ng_taxman_reuse_piece(
            prover, (ng_cursor){prover->journal.bytes, prover->journal.length, false}, error);
    }
    if (!prover->bytes_written) return write_first_piece(prover, error);
    if (!prover->team) NG_TRY(ng_taxman_share_proof(prover, error));
    NG_TRY(prover->team ? ng_taxman_prove_jointly(prover, false, error)
                        : ng_taxman_pay_debts(prover, ng_seconds() + slice, error));
    return ng_taxman_write_pieces(prover, error);
}

static bool is_ready(const void *state) {
    const ng_taxman_prover *const prover = state;
    return prover->bytes_written && !prover->debt_count && !prover->busy_count &&
           !prover->others_have_work;
}

static ng_status save(void *state, ng_error *error) {
    ng_taxman_prover *const prover = state;
    if (prover->team) NG_TRY(ng_taxman_prove_jointly(prover, true, error));
    else ng_taxman_finish_pieces(prover);
    NG_TRY(ng_taxman_write_pieces(prover, error));
    return ng_journal_commit(&prover->journal, 0, error);
}

static void describe(const void *state, ng_progress *progress) {
    const ng_taxman_prover *const prover = state;
    snprintf(progress->detail, sizeof progress->detail, "certificate of board %" PRIu32 ": %s",
             prover->board.n, ng_format_size(prover->bytes_written).text);
}

const ng_engine ng_taxman_prover_engine = {advance, is_ready, save, describe};
