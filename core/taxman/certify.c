/* The engine for a certificate. Each finished piece goes to the sink, and to the journal, from
 * which a resumed run sends it again. */
#include "base/memory.h"
#include "core/runtime/journal.h"
#include "core/taxman/certificate/piece.h"
#include "core/taxman/range/retraction.h"
#include "core/taxman/range/store.h"
#include "core/taxman/ranks/ranks.h"

#include <zstd.h>

static const double slice = 0.1; /* seconds */

typedef struct {
    ng_runner runner;
    ng_journal journal;
    ng_taxman_prover prover;
    ng_taxman_shared_proof shared;
    ng_taxman_moves game;
    ng_taxman_sink *sink;
    void *context;
    uint64_t bytes_written;
} certifier;

static ng_status write_out(certifier *c, ng_cursor bytes, ng_error *error) {
    c->bytes_written += bytes.left;
    return c->sink(c->context, bytes.data, bytes.left)
               ? NG_OK
               : NG_FAIL(error, NG_IO_ERROR, "cannot write the certificate");
}

static ng_status write_pieces(certifier *c, ng_error *error) {
    if (c->prover.search->pool.out_of_memory) return NG_OUT_OF_MEMORY(error);
    ng_cursor queue = {c->prover.finished.data, c->prover.finished.size, false};
    c->prover.finished.size = 0;
    while (queue.left) {
        ng_cursor packed = {.left = ng_cursor_word(&queue)};
        packed.data = ng_cursor_take(&queue, packed.left);
        NG_TRY(
            ng_journal_append(&c->journal, c->journal.at.end + 1, packed.data, packed.left, error));
        ng_taxman_piece piece;
        ng_taxman_unpack_piece(&piece, packed);
        NG_TRY(write_out(c, piece.frame, error));
    }
    return NG_OK;
}

static ng_status write_end(certifier *c, ng_error *error) {
    ng_bytes frame = {0};
    ng_taxman_add_frame(&frame, "end\n", strlen("end\n"));
    const ng_status status = frame.out_of_memory
                                 ? NG_OUT_OF_MEMORY(error)
                                 : write_out(c, (ng_cursor){frame.data, frame.size, false}, error);
    ng_bytes_free(&frame);
    return status;
}

/* Returns whether a branch with this label was open. */
static bool close_branch(ng_pool *pool, uint64_t label) {
    for (size_t place = pool->count; place-- > 0;) {
        if (pool->branches[place].label != label) continue;
        free(ng_pool_remove(pool, place).choices);
        return true;
    }
    return false;
}

static bool unpack_entry(const certifier *c, ng_taxman_piece *piece) {
    return ng_taxman_unpack_piece(piece, (ng_cursor){c->journal.bytes, c->journal.length, false});
}

static ng_status restore(void *state, ng_error *error) {
    certifier *const c = state;
    ng_pool *const pool = &c->prover.search->pool;
    ng_taxman_piece piece;
    if (!unpack_entry(c, &piece) ||
        (c->bytes_written ? !close_branch(pool, piece.label) : piece.label != 0) ||
        !ng_taxman_open_branches(pool, piece.branches, piece.branch_count,
                                 c->prover.search->board.n))
        return NG_FAIL(error, NG_DAMAGED, "%s holds a piece that makes no sense",
                       c->journal.file.path);
    if (pool->out_of_memory) return NG_OUT_OF_MEMORY(error);
    return write_out(c, piece.frame, error);
}

/* The first piece names the board and score, and each later one must answer to its labels. */
static ng_status audit(void *state, ng_error *error) {
    const certifier *const c = state;
    if (c->journal.before.offset) return NG_OK;
    ng_taxman_piece piece;
    unpack_entry(c, &piece);
    char text[100] = {0};
    ZSTD_DCtx *const decoder = ZSTD_createDCtx();
    if (!decoder) return NG_OUT_OF_MEMORY(error);
    ZSTD_decompressStream(decoder, &(ZSTD_outBuffer){text, sizeof text - 1, 0},
                          &(ZSTD_inBuffer){piece.frame.data, piece.frame.left, 0});
    ZSTD_freeDCtx(decoder);
    char claim[64];
    snprintf(claim, sizeof claim, "board %" PRIu32 "\nscore %" PRId64 "\n",
             c->prover.search->board.n, c->prover.score);
    return strstr(text, claim) ? NG_OK : NG_MISMATCH;
}

static ng_status extend(void *state, ng_error *error) {
    certifier *const c = state;
    NG_TRY(ng_runner_may_write(&c->runner, error));
    NG_TRY(c->bytes_written
               ? ng_taxman_run_shared_proof(&c->shared, &c->runner, ng_seconds() + slice, error)
               : ng_taxman_make_first_piece(&c->prover, c->game, error));
    return write_pieces(c, error);
}

static ng_status advance(void *state, ng_error *error) {
    static const ng_journal_user user = {restore, audit, extend};
    certifier *const c = state;
    NG_TRY(ng_taxman_make_base(&c->prover, error));
    return ng_journal_advance(&c->journal, &user, c, error);
}

static bool is_ready(const void *state) {
    const certifier *const c = state;
    return c->bytes_written && !ng_pool_unfinished(&c->prover.search->pool) &&
           !c->shared.others_have_work;
}

static ng_status save(void *state, ng_error *error) {
    certifier *const c = state;
    NG_TRY(ng_taxman_finish_shared_pieces(&c->shared, error));
    NG_TRY(write_pieces(c, error));
    return ng_journal_commit(&c->journal, error);
}

static void describe(const void *state, ng_progress *progress) {
    const certifier *const c = state;
    snprintf(progress->detail, sizeof progress->detail, "certificate of board %" PRIu32 ": %s",
             c->prover.search->board.n, ng_format_size(c->bytes_written).text);
}

static ng_status set_up(certifier *c, uint32_t n, int64_t score, const ng_run *run,
                        ng_error *error) {
    static const ng_engine engine = {advance, is_ready, save, describe};
    ng_runner *const runner = &c->runner;
    NG_TRY(ng_runner_init(runner, run, &engine, c, error));
    NG_TRY(ng_taxman_prover_init(&c->prover, n, score, runner, error));
    char folder[PATH_MAX + 32];
    if (runner->run.checkpoint) {
        NG_TRY(ng_taxman_claim_folder(run, error));
        snprintf(folder, sizeof folder, "%s/certificate-%" PRIu32, run->checkpoint, n);
        runner->run.checkpoint = folder;
    }
    char name[80];
    snprintf(name, sizeof name, "taxman %" PRIu32 ": certificate of %" PRId64, n, score);
    NG_TRY(ng_runner_attach(runner, name, error));
    return ng_journal_open(&c->journal, runner, "pieces.journal", error);
}

ng_status ng_taxman_certify(uint32_t n, ng_taxman_moves game, const ng_run *run,
                            ng_taxman_sink *sink, void *context, ng_error *error) {
    NG_REQUIRE(sink, error);
    NG_TRY(ng_taxman_check_size(n, NG_TAXMAN_SOLVE_LIMIT, "a certificate", error));
    uint64_t score = 0;
    NG_TRY(ng_taxman_replay((ng_taxman_setup){.n = n}, game, NULL, &score, error));
    certifier c = {.shared.prover = &c.prover, .game = game, .sink = sink, .context = context};
    ng_status status = set_up(&c, n, (int64_t)score, run, error);
    if (status == NG_OK) status = ng_runner_drive(&c.runner, error);
    if (status == NG_OK) status = write_end(&c, error);
    status = ng_runner_finish(&c.runner, status, error);
    ng_team_release(c.shared.team);
    ng_journal_close(&c.journal);
    ng_taxman_prover_free(&c.prover);
    if (status == NG_MISMATCH && run && run->checkpoint)
        ng_taxman_retract_saved(run->checkpoint, n, (int64_t)score);
    return status;
}
