#include "core/taxman/certificate/prover.h"

#include "base/memory.h"

#include <zstd.h>

enum {
    LONGEST_PIECE = 1 << 22, /* bytes of text */
    FEWEST_NODES = 64,       /* in a piece, before it is cut off for an idle thread */
};
static const double slice = 0.1; /* seconds */

static void begin_piece(void *state, uint32_t index, ng_branch branch) {
    ng_taxman_prover *const prover = state;
    ng_taxman_scribe *const scribe = &prover->scribes[index];
    ng_taxman_tree *const tree = &scribe->tree;
    scribe->nodes_before_piece = tree->nodes;
    tree->out_of_memory |= !ng_taxman_proof_begin(&scribe->proof, prover->board.n, branch.label);
    ng_taxman_tree_copy(tree, &prover->base, prover->score);
    ng_taxman_tree_enter(tree, branch);
    if (!tree->has_new_node && !tree->out_of_memory) ng_taxman_prove_bound(tree, 0);
}

static bool step(void *state, uint32_t index, bool is_wanted) {
    ng_taxman_prover *const prover = state;
    ng_taxman_scribe *const scribe = &prover->scribes[index];
    if (ng_taxman_tree_step(&scribe->tree)) prover->beaten = true;
    const bool ends = ng_taxman_tree_is_done(&scribe->tree) ||
                      scribe->proof.text.size > LONGEST_PIECE ||
                      (is_wanted && scribe->tree.nodes - scribe->nodes_before_piece > FEWEST_NODES);
    if (ends) ng_taxman_finish_piece(prover, scribe);
    return !ends;
}

static bool may_go_on(const void *state) {
    const ng_taxman_prover *const prover = state;
    return !prover->out_of_memory && !prover->beaten;
}

ng_status ng_taxman_pay_debts(ng_taxman_prover *prover, double deadline, ng_error *error) {
    static const ng_pool_work proving = {begin_piece, step, may_go_on};
    ng_pool_run(&prover->pool, &proving, prover, deadline);
    if (prover->out_of_memory) return NG_OUT_OF_MEMORY(error);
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

static ng_cursor entry_read(const ng_taxman_prover *prover) {
    return (ng_cursor){prover->journal.bytes, prover->journal.length, false};
}

static ng_status restore(void *state, ng_error *error) {
    ng_taxman_prover *const prover = state;
    prover->scribes[0].proof.text.size = 0; /* the stored header stands */
    return ng_taxman_reuse_piece(prover, entry_read(prover), error);
}

/* The first piece names the board and score, and each later one must answer to its labels. */
static ng_status audit(void *state, ng_error *error) {
    const ng_taxman_prover *const prover = state;
    if (prover->journal.before.offset) return NG_OK;
    ng_cursor piece = entry_read(prover);
    ng_cursor_take(&piece, 2 * sizeof(uint64_t));
    ng_cursor_take(&piece, ng_cursor_word(&piece));
    char text[100] = {0};
    ZSTD_DCtx *const decoder = ZSTD_createDCtx();
    if (!decoder) return NG_OUT_OF_MEMORY(error);
    ZSTD_decompressStream(decoder, &(ZSTD_outBuffer){text, sizeof text - 1, 0},
                          &(ZSTD_inBuffer){piece.data, piece.left, 0});
    ZSTD_freeDCtx(decoder);
    char claim[64];
    snprintf(claim, sizeof claim, "board %" PRIu32 "\nscore %" PRId64 "\n", prover->board.n,
             prover->score);
    return strstr(text, claim) ? NG_OK : NG_MISMATCH;
}

static ng_status extend(void *state, ng_error *error) {
    ng_taxman_prover *const prover = state;
    NG_TRY(ng_runner_may_write(&prover->runner, error));
    if (!prover->bytes_written) return write_first_piece(prover, error);
    if (!prover->team) NG_TRY(ng_taxman_share_proof(prover, error));
    NG_TRY(prover->team ? ng_taxman_prove_jointly(prover, false, error)
                        : ng_taxman_pay_debts(prover, ng_seconds() + slice, error));
    return ng_taxman_write_pieces(prover, error);
}

static ng_status advance(void *state, ng_error *error) {
    static const ng_journal_user user = {restore, audit, extend};
    ng_taxman_prover *const prover = state;
    NG_TRY(ng_taxman_make_base(prover, error));
    return ng_journal_advance(&prover->journal, &user, prover, error);
}

static bool is_ready(const void *state) {
    const ng_taxman_prover *const prover = state;
    return prover->bytes_written && !ng_pool_unfinished(&prover->pool) && !prover->others_have_work;
}

static ng_status save(void *state, ng_error *error) {
    ng_taxman_prover *const prover = state;
    if (prover->team) NG_TRY(ng_taxman_prove_jointly(prover, true, error));
    else ng_taxman_finish_pieces(prover);
    NG_TRY(ng_taxman_write_pieces(prover, error));
    return ng_journal_commit(&prover->journal, error);
}

static void describe(const void *state, ng_progress *progress) {
    const ng_taxman_prover *const prover = state;
    snprintf(progress->detail, sizeof progress->detail, "certificate of board %" PRIu32 ": %s",
             prover->board.n, ng_format_size(prover->bytes_written).text);
}

const ng_engine ng_taxman_prover_engine = {advance, is_ready, save, describe};
