#include "core/taxman/certificate/prover.h"

#include "base/compiler.h"
#include "core/taxman/certificate/piece.h"

enum {
    LONGEST_PIECE = 1 << 22, /* bytes of text */
    FEWEST_NODES = 64,       /* in a piece, before it is cut off for an idle thread */
    PIECE_BYTES = 24 << 20,  /* for a piece's text, and compressing it */
};

ng_status ng_taxman_prover_init(ng_taxman_prover *prover, uint32_t n, int64_t score,
                                const ng_runner *runner, ng_error *error) {
    const uint64_t alone = ng_taxman_search_bytes(n, 1) + PIECE_BYTES;
    NG_TRY(ng_runner_has_memory(runner, alone, error));
    prover->score = score;
    const uint32_t threads = (uint32_t)ng_min(runner->run.threads, runner->run.memory / alone);
    NG_TRY(ng_taxman_search_open(&prover->search, (ng_taxman_problem){.n = n, .threads = threads},
                                 error));
    prover->workers =
        aligned_alloc(_Alignof(ng_taxman_proof_worker), threads * sizeof *prover->workers);
    if (!prover->workers) return NG_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < threads; i++) {
        ng_taxman_tree *const tree = &prover->search->workers[i].tree;
        prover->workers[i] = (ng_taxman_proof_worker){0};
        tree->tracer = &ng_taxman_proof_tracer;
        tree->tracer_context = &prover->workers[i].proof;
        tree->costliest_first = true;
    }
    return NG_OK;
}

void ng_taxman_prover_free(ng_taxman_prover *prover) {
    for (uint32_t i = 0; prover->workers && i < prover->search->worker_count; i++)
        ng_taxman_proof_free(&prover->workers[i].proof);
    free(prover->workers);
    ng_bytes_free(&prover->finished);
    ng_taxman_search_close(prover->search);
}

/* Queues the worker's piece as far as it has got, and opens the branches that it leaves. The two go
 * together, so that no piece is queued before the one that left its branch. */
static void finish_piece(ng_taxman_prover *prover, uint32_t worker) {
    ng_taxman_tree *const tree = &prover->search->workers[worker].tree;
    ng_taxman_proof *const proof = &prover->workers[worker].proof;
    if (!tree->out_of_memory) ng_taxman_tree_postpone(tree);
    ng_bytes piece = {0};
    ng_taxman_pack_piece(&piece, proof);
    proof->text.size = 0;
#pragma omp critical(ng_taxman_pieces)
    {
        ng_bytes_add_word(&prover->finished, piece.size);
        ng_bytes_add(&prover->finished, piece.data, piece.size);
        const ng_cursor branches = {proof->branches.data, proof->branches.size, false};
        if (piece.out_of_memory || tree->out_of_memory || prover->finished.out_of_memory ||
            !ng_taxman_open_branches(&prover->search->pool, branches, proof->branch_count,
                                     tree->board->n))
            prover->search->pool.out_of_memory = true;
    }
    ng_bytes_free(&piece);
}

void ng_taxman_cut_piece_off(void *state, uint32_t worker) {
    ng_taxman_prover *const prover = state;
    finish_piece(prover, worker);
    ng_pool_set_idle(&prover->search->pool, worker);
}

void ng_taxman_cut_pieces_off(ng_taxman_prover *prover) {
    for (uint32_t i = 0; i < prover->search->worker_count; i++)
        if (ng_pool_is_paused(&prover->search->pool, i)) ng_taxman_cut_piece_off(prover, i);
}

static void begin_piece(void *state, uint32_t index, ng_branch branch) {
    ng_taxman_prover *const prover = state;
    ng_taxman_proof_worker *const worker = &prover->workers[index];
    ng_taxman_tree *const tree = &prover->search->workers[index].tree;
    worker->nodes_before_piece = tree->nodes;
    tree->out_of_memory |= !ng_taxman_proof_begin(&worker->proof, tree->board->n, branch.label);
    ng_taxman_tree_copy(tree, &prover->search->base, prover->score);
    ng_taxman_tree_enter(tree, branch);
}

static bool step(void *state, uint32_t index, bool is_wanted) {
    ng_taxman_prover *const prover = state;
    ng_taxman_proof_worker *const worker = &prover->workers[index];
    ng_taxman_tree *const tree = &prover->search->workers[index].tree;
    if (ng_taxman_tree_step(tree) == NG_TAXMAN_FOUND_GAME) prover->beaten = true;
    const bool ends = ng_taxman_tree_is_done(tree) || worker->proof.text.size > LONGEST_PIECE ||
                      (is_wanted && tree->nodes - worker->nodes_before_piece > FEWEST_NODES);
    if (ends) finish_piece(prover, index);
    return !ends;
}

static bool may_go_on(const void *state) {
    const ng_taxman_prover *const prover = state;
    return !prover->search->pool.out_of_memory && !prover->beaten;
}

ng_status ng_taxman_prover_run(ng_taxman_prover *prover, double deadline, ng_error *error) {
    static const ng_pool_work proving = {begin_piece, step, may_go_on};
    ng_pool_run(&prover->search->pool, &proving, prover, deadline);
    if (prover->search->pool.out_of_memory) return NG_OUT_OF_MEMORY(error);
    if (!prover->beaten) return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "there is no certificate, since a game on board %" PRIu32
                   " scores more than %" PRId64,
                   prover->search->board.n, prover->score);
}

ng_status ng_taxman_make_base(ng_taxman_prover *prover, ng_error *error) {
    if (prover->has_base || !prover->search->pool.count) return NG_OK;
    ng_taxman_tree *const base = &prover->search->base;
    int32_t *const none = calloc(1, sizeof *none);
    ng_taxman_tree_copy(base, &prover->search->root, prover->score);
    ng_branch *const first = &prover->search->pool.branches[0];
    ng_taxman_tree_enter(base, *first);
    *first = (ng_branch){none, 0, first->label};
    prover->has_base = true;
    if (!none || base->out_of_memory) return NG_OUT_OF_MEMORY(error);
    ng_taxman_drop_spares(&base->levels[0].relaxation, &base->work, false);
    ng_taxman_drop_spares(&base->levels[0].relaxation, &base->work, true);
    return NG_OK;
}

ng_status ng_taxman_make_first_piece(ng_taxman_prover *prover, ng_taxman_moves game,
                                     ng_error *error) {
    const ng_taxman_search *const search = prover->search;
    ng_taxman_tree *const tree = &search->workers[0].tree;
    ng_taxman_proof *const proof = &prover->workers[0].proof;
    ng_taxman_write_header(&proof->text, search->board.n, prover->score, game, search->is_settled);
    if (!ng_taxman_proof_begin(proof, search->board.n, 0) ||
        !ng_taxman_tree_copy(tree, &search->root, prover->score) || !ng_taxman_tree_tighten(tree))
        return NG_OUT_OF_MEMORY(error);
    finish_piece(prover, 0);
    return NG_OK;
}
