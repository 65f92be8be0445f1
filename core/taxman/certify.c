/* Sets up the prover for a game, and drives it to the end of the certificate. */
#include "base/compiler.h"
#include "core/taxman/certificate/prover.h"
#include "core/taxman/reductions.h"
#include "core/taxman/search/retraction.h"
#include "core/taxman/search/search.h"

enum { SCRIBE_BYTES = 24 << 20 /* for a piece's text, and compressing it */ };

static void write_header(ng_bytes *text, const ng_taxman_prover *prover, ng_taxman_moves game) {
    ng_taxman_write_word(text, "numgames-taxman-certificate 1\nboard");
    ng_taxman_write_number(text, prover->board.n);
    ng_taxman_write_word(text, "\nscore");
    ng_taxman_write_number(text, prover->score);
    ng_taxman_write_word(text, "\ngame");
    for (uint32_t i = 0; i < game.count; i++) ng_taxman_write_number(text, game.picks[i]);
    ng_taxman_write_word(text, prover->is_settled ? " 0\napart 2\n" : " 0\napart 0\n");
}

static bool plant(ng_taxman_prover *prover, uint32_t threads) {
    const ng_taxman_board *const board = &prover->board;
    prover->scribes = aligned_alloc(_Alignof(ng_taxman_scribe), threads * sizeof *prover->scribes);
    bool ready = ng_pool_init(&prover->pool, threads) && prover->scribes &&
                 ng_taxman_tree_init(&prover->root, board, 0) &&
                 ng_taxman_tree_init(&prover->base, board, 0);
    for (uint32_t i = 0; ready && i < threads; i++) {
        ng_taxman_scribe *const scribe = &prover->scribes[prover->scribe_count++];
        *scribe = (ng_taxman_scribe){0};
        ready = ng_taxman_tree_init(&scribe->tree, board, i + 1);
        scribe->tree.proof = &scribe->proof;
        scribe->tree.dearest_first = true;
    }
    if (!ready) return false;
    bool low_picks[NG_TAXMAN_SOLVE_LIMIT + 1] = {0};
    prover->is_settled = ng_taxman_settle_low_layers(board, low_picks, prover->root.branch);
    return ng_taxman_tree_plant(&prover->root, prover->is_settled ? low_picks : NULL);
}

ng_status ng_taxman_prover_init(ng_taxman_prover *prover, uint32_t n, const ng_run *run,
                                ng_error *error) {
    ng_runner *const runner = &prover->runner;
    omp_init_lock(&prover->lock);
    NG_TRY(ng_runner_init(runner, run, &ng_taxman_prover_engine, prover, error));
    const uint64_t alone = ng_taxman_search_bytes(n, 1) + SCRIBE_BYTES;
    NG_TRY(ng_runner_has_memory(runner, alone, error));
    ng_taxman_board board;
    const ng_status status = ng_taxman_board_init(&board, n, NULL, error);
    prover->board = board;
    NG_TRY(status);
    return plant(prover, (uint32_t)ng_min(runner->run.threads, runner->run.memory / alone))
               ? NG_OK
               : NG_OUT_OF_MEMORY(error);
}

static ng_status set_up(ng_taxman_prover *prover, uint32_t n, ng_taxman_moves game,
                        const ng_run *run, ng_error *error) {
    NG_TRY(ng_taxman_prover_init(prover, n, run, error));
    write_header(&prover->scribes[0].proof.text, prover, game);
    ng_runner *const runner = &prover->runner;
    char name[80], folder[PATH_MAX + 32];
    if (runner->run.checkpoint) {
        /* The folder itself is the solver's, so that one serves both. */
        NG_TRY(ng_runner_attach(runner, "taxman", error));
        snprintf(folder, sizeof folder, "%s/certificate-%" PRIu32, runner->run.checkpoint, n);
        NG_TRY(ng_runner_finish(runner, NG_OK, error));
        runner->run.checkpoint = folder;
    }
    snprintf(name, sizeof name, "taxman %" PRIu32 ": certificate of %" PRId64, n, prover->score);
    NG_TRY(ng_runner_attach(runner, name, error));
    return ng_journal_open(&prover->journal, runner, "pieces.journal", error);
}

void ng_taxman_prover_free(ng_taxman_prover *prover) {
    for (uint32_t i = 0; i < prover->scribe_count; i++) {
        ng_taxman_tree_free(&prover->scribes[i].tree);
        ng_taxman_proof_free(&prover->scribes[i].proof);
    }
    ng_pool_free(&prover->pool);
    free(prover->scribes);
    ng_bytes_free(&prover->finished);
    ng_taxman_tree_free(&prover->root);
    ng_taxman_tree_free(&prover->base);
    ng_taxman_board_free(&prover->board);
    ng_journal_close(&prover->journal);
    omp_destroy_lock(&prover->lock);
}

ng_status ng_taxman_certify(uint32_t n, ng_taxman_moves game, const ng_run *run,
                            ng_taxman_sink *sink, void *context, ng_error *error) {
    NG_REQUIRE(sink, error);
    NG_TRY(ng_taxman_check_size(n, NG_TAXMAN_SOLVE_LIMIT, "a certificate", error));
    uint64_t score = 0;
    NG_TRY(ng_taxman_replay(n, game, NULL, &score, error));
    ng_taxman_prover prover = {.sink = sink, .context = context, .score = (int64_t)score};
    ng_status status = set_up(&prover, n, game, run, error);
    if (status == NG_OK) status = ng_runner_drive(&prover.runner, error);
    if (status == NG_OK) status = ng_taxman_write_end(&prover, error);
    status = ng_runner_finish(&prover.runner, status, error);
    ng_team_release(prover.team);
    ng_taxman_prover_free(&prover);
    if (status == NG_MISMATCH && run && run->checkpoint)
        ng_taxman_retract_saved(run->checkpoint, n, prover.score);
    return status;
}
