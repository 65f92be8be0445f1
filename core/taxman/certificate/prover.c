#include "core/taxman/certificate/prover.h"

#include "base/compiler.h"
#include "core/taxman/certificate/piece.h"
#include "core/taxman/reductions.h"
#include "core/taxman/search/search.h"

enum {
    LONGEST_PIECE = 1 << 22, /* bytes of text */
    FEWEST_NODES = 64,       /* in a piece, before it is cut off for an idle thread */
    PIECE_BYTES = 24 << 20,  /* for a piece's text, and compressing it */
};

static bool make_workers(ng_taxman_prover *prover, uint32_t threads) {
    const ng_taxman_board *const board = &prover->board;
    prover->workers =
        aligned_alloc(_Alignof(ng_taxman_proof_worker), threads * sizeof *prover->workers);
    prover->costs = calloc(1, sizeof *prover->costs);
    bool ready = ng_pool_init(&prover->pool, threads) && prover->costs && prover->workers &&
                 ng_taxman_tree_init(&prover->root, board, prover->costs, 0) &&
                 ng_taxman_tree_init(&prover->base, board, prover->costs, 0);
    for (uint32_t i = 0; ready && i < threads; i++) {
        ng_taxman_proof_worker *const worker = &prover->workers[prover->worker_count++];
        *worker = (ng_taxman_proof_worker){0};
        ready = ng_taxman_tree_init(&worker->tree, board, prover->costs, i + 1);
        worker->tree.tracer = &ng_taxman_proof_tracer;
        worker->tree.tracer_context = &worker->proof;
        worker->tree.costliest_first = true;
    }
    if (!ready) return false;
    bool low_picks[NG_TAXMAN_SOLVE_LIMIT + 1] = {0};
    prover->is_settled = ng_taxman_settle_low_layers(board, low_picks, prover->root.branch);
    return ng_taxman_tree_solve_root(&prover->root, prover->is_settled ? low_picks : NULL);
}

ng_status ng_taxman_prover_init(ng_taxman_prover *prover, uint32_t n, int64_t score,
                                const ng_runner *runner, ng_error *error) {
    const uint64_t alone = ng_taxman_search_bytes(n, 1) + PIECE_BYTES;
    NG_TRY(ng_runner_has_memory(runner, alone, error));
    prover->score = score;
    ng_taxman_board board;
    const ng_status status = ng_taxman_board_init(&board, n, NULL, error);
    prover->board = board;
    NG_TRY(status);
    const uint32_t threads = (uint32_t)ng_min(runner->run.threads, runner->run.memory / alone);
    return make_workers(prover, threads) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

void ng_taxman_prover_free(ng_taxman_prover *prover) {
    for (uint32_t i = 0; i < prover->worker_count; i++) {
        ng_taxman_tree_free(&prover->workers[i].tree);
        ng_taxman_proof_free(&prover->workers[i].proof);
    }
    ng_pool_free(&prover->pool);
    free(prover->workers);
    free(prover->costs);
    ng_bytes_free(&prover->finished);
    ng_taxman_tree_free(&prover->root);
    ng_taxman_tree_free(&prover->base);
    ng_taxman_board_free(&prover->board);
}

/* Queues the worker's piece as far as it has got, and opens the branches that it leaves. The two go
 * together, so that no piece is queued before the one that left its branch. */
static void finish_piece(ng_taxman_prover *prover, ng_taxman_proof_worker *worker) {
    ng_taxman_proof *const proof = &worker->proof;
    if (!worker->tree.out_of_memory) ng_taxman_tree_postpone(&worker->tree);
    ng_bytes piece = {0};
    ng_taxman_pack_piece(&piece, proof);
    proof->text.size = 0;
#pragma omp critical(ng_taxman_pieces)
    {
        ng_bytes_add_word(&prover->finished, piece.size);
        ng_bytes_add(&prover->finished, piece.data, piece.size);
        const ng_cursor branches = {proof->branches.data, proof->branches.size, false};
        if (piece.out_of_memory || worker->tree.out_of_memory || prover->finished.out_of_memory ||
            !ng_taxman_open_branches(&prover->pool, branches, proof->branch_count, prover->board.n))
            prover->out_of_memory = true;
    }
    ng_bytes_free(&piece);
}

void ng_taxman_cut_piece_off(ng_taxman_prover *prover, uint32_t worker) {
    if (!ng_pool_is_paused(&prover->pool, worker)) return;
    finish_piece(prover, &prover->workers[worker]);
    ng_pool_set_idle(&prover->pool, worker);
}

void ng_taxman_cut_pieces_off(ng_taxman_prover *prover) {
    for (uint32_t i = 0; i < prover->worker_count; i++) ng_taxman_cut_piece_off(prover, i);
}

static void begin_piece(void *state, uint32_t index, ng_branch branch) {
    ng_taxman_prover *const prover = state;
    ng_taxman_proof_worker *const worker = &prover->workers[index];
    ng_taxman_tree *const tree = &worker->tree;
    worker->nodes_before_piece = tree->nodes;
    tree->out_of_memory |= !ng_taxman_proof_begin(&worker->proof, prover->board.n, branch.label);
    ng_taxman_tree_copy(tree, &prover->base, prover->score);
    ng_taxman_tree_enter(tree, branch);
}

static bool step(void *state, uint32_t index, bool is_wanted) {
    ng_taxman_prover *const prover = state;
    ng_taxman_proof_worker *const worker = &prover->workers[index];
    if (ng_taxman_tree_step(&worker->tree) == NG_TAXMAN_FOUND_GAME) prover->beaten = true;
    const bool ends = ng_taxman_tree_is_done(&worker->tree) ||
                      worker->proof.text.size > LONGEST_PIECE ||
                      (is_wanted && worker->tree.nodes - worker->nodes_before_piece > FEWEST_NODES);
    if (ends) finish_piece(prover, worker);
    return !ends;
}

static bool may_go_on(const void *state) {
    const ng_taxman_prover *const prover = state;
    return !prover->out_of_memory && !prover->beaten;
}

ng_status ng_taxman_prover_run(ng_taxman_prover *prover, double deadline, ng_error *error) {
    static const ng_pool_work proving = {begin_piece, step, may_go_on};
    ng_pool_run(&prover->pool, &proving, prover, deadline);
    if (ng_taxman_prover_ran_out_of_memory(prover)) return NG_OUT_OF_MEMORY(error);
    if (!prover->beaten) return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "there is no certificate, since a game on board %" PRIu32
                   " scores more than %" PRId64,
                   prover->board.n, prover->score);
}

ng_status ng_taxman_make_base(ng_taxman_prover *prover, ng_error *error) {
    if (prover->has_base || !prover->pool.count) return NG_OK;
    ng_taxman_tree *const base = &prover->base;
    int32_t *const none = calloc(1, sizeof *none);
    ng_taxman_tree_copy(base, &prover->root, prover->score);
    ng_branch *const first = &prover->pool.branches[0];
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
    ng_taxman_proof_worker *const worker = &prover->workers[0];
    ng_taxman_write_header(&worker->proof.text, prover->board.n, prover->score, game,
                           prover->is_settled);
    if (!ng_taxman_proof_begin(&worker->proof, prover->board.n, 0) ||
        !ng_taxman_tree_copy(&worker->tree, &prover->root, prover->score) ||
        !ng_taxman_tree_tighten(&worker->tree))
        return NG_OUT_OF_MEMORY(error);
    finish_piece(prover, worker);
    return NG_OK;
}
