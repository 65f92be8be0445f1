/* Finished pieces of a certificate, on their way to the sink and the journal. */
#include "core/taxman/certificate/prover.h"

#include <zstd.h>

static void add_frame(ng_bytes *to, const void *text, size_t size) {
    enum { LEVEL = 6 };
    ZSTD_CCtx *const coder = ZSTD_createCCtx();
    uint8_t *const frame = ng_bytes_reserve(to, ZSTD_compressBound(size));
    size_t length = 0;
    if (coder && frame) {
        ZSTD_CCtx_setParameter(coder, ZSTD_c_compressionLevel, LEVEL);
        ZSTD_CCtx_setParameter(coder, ZSTD_c_checksumFlag, 1);
        length = ZSTD_compress2(coder, frame, ZSTD_compressBound(size), text, size);
    }
    if (length && !ZSTD_isError(length)) to->size += length;
    else to->out_of_memory = true;
    ZSTD_freeCCtx(coder);
}

static bool add_debt(ng_taxman_prover *prover, ng_cursor from) {
    const uint64_t label = ng_cursor_word(&from);
    const uint64_t count = ng_cursor_word(&from);
    const ng_branch branch = {calloc(count + 1, sizeof(int32_t)), (uint32_t)count, label};
    bool sensible = true;
    if (branch.choices) memcpy(branch.choices, from.data, count * sizeof(int32_t));
    for (uint32_t i = 0; branch.choices && i < count; i++)
        sensible &= llabs(branch.choices[i]) >= 2 && llabs(branch.choices[i]) <= prover->board.n;
    ng_pool_add(&prover->pool, branch);
    return sensible;
}

/* The deepest comes first in the list, and goes on top of the pool, so that few are ever open. */
bool ng_taxman_add_debts(ng_taxman_prover *prover, ng_cursor *from) {
    const uint64_t count = ng_cursor_word(from);
    ng_cursor list = {.left = ng_cursor_word(from)};
    list.data = ng_cursor_take(from, list.left);
    if (!list.data || count > list.left) return false;
    ng_cursor *const starts = calloc(count + 1, sizeof *starts);
    bool sensible = true;
    for (size_t i = 0; starts && sensible && i < count; i++) {
        starts[i] = list;
        ng_cursor_word(&list);
        const uint64_t choices = ng_cursor_word(&list);
        sensible =
            choices <= NG_TAXMAN_SOLVE_LIMIT && ng_cursor_take(&list, choices * sizeof(int32_t));
    }
    for (size_t i = count; starts && sensible && i-- > 0;) sensible = add_debt(prover, starts[i]);
    if (!starts || prover->pool.out_of_memory) prover->out_of_memory = true;
    free(starts);
    return sensible;
}

void ng_taxman_write_debt(ng_bytes *list, const ng_branch *debt) {
    const size_t size = debt->count * sizeof(int32_t);
    const uint64_t words[] = {1, 2 * sizeof(uint64_t) + size, debt->label, debt->count};
    ng_bytes_add(list, words, sizeof words);
    ng_bytes_add(list, debt->choices, size);
}

void ng_taxman_finish_piece(ng_taxman_prover *prover, ng_taxman_scribe *scribe) {
    ng_taxman_proof *const proof = &scribe->proof;
    if (!scribe->tree.out_of_memory) ng_taxman_tree_postpone(&scribe->tree);
    ng_bytes piece = {0};
    ng_bytes_add_word(&piece, proof->label);
    ng_bytes_add_word(&piece, proof->debt_count);
    ng_bytes_add_word(&piece, proof->debts.size);
    ng_bytes_add(&piece, proof->debts.data, proof->debts.size);
    add_frame(&piece, proof->text.data, proof->text.size);
    proof->text.size = 0;
    omp_set_lock(&prover->lock);
    ng_bytes_add_word(&prover->finished, piece.size);
    ng_bytes_add(&prover->finished, piece.data, piece.size);
    ng_cursor from = {piece.data, piece.size, false};
    ng_cursor_word(&from);
    if (piece.out_of_memory || proof->text.out_of_memory || proof->debts.out_of_memory ||
        scribe->tree.out_of_memory || prover->finished.out_of_memory ||
        !ng_taxman_add_debts(prover, &from))
        prover->out_of_memory = true;
    omp_unset_lock(&prover->lock);
    ng_bytes_free(&piece);
}

void ng_taxman_finish_pieces(ng_taxman_prover *prover) {
    for (uint32_t i = 0; i < prover->scribe_count; i++) {
        if (!ng_pool_is_paused(&prover->pool, i)) continue;
        ng_taxman_finish_piece(prover, &prover->scribes[i]);
        ng_pool_set_idle(&prover->pool, i);
    }
}

static ng_status write_out(ng_taxman_prover *prover, const void *bytes, size_t size,
                           ng_error *error) {
    prover->bytes_written += size;
    return prover->sink(prover->context, bytes, size)
               ? NG_OK
               : NG_FAIL(error, NG_IO_ERROR, "cannot write the certificate");
}

ng_status ng_taxman_reuse_piece(ng_taxman_prover *prover, ng_cursor piece, ng_error *error) {
    const uint64_t label = ng_cursor_word(&piece);
    size_t place = prover->pool.count;
    while (place && prover->pool.branches[place - 1].label != label) place--;
    if (place) free(ng_pool_remove(&prover->pool, place - 1).choices);
    if ((prover->bytes_written ? !place : label != 0) || !ng_taxman_add_debts(prover, &piece))
        return NG_FAIL(error, NG_DAMAGED, "%s holds a piece that makes no sense",
                       prover->journal.file.path);
    if (prover->out_of_memory) return NG_OUT_OF_MEMORY(error);
    return write_out(prover, piece.data, piece.left, error);
}

ng_status ng_taxman_write_pieces(ng_taxman_prover *prover, ng_error *error) {
    if (prover->out_of_memory) return NG_OUT_OF_MEMORY(error);
    ng_cursor queue = {prover->finished.data, prover->finished.size, false};
    for (prover->finished.size = 0; queue.left;) {
        ng_cursor piece = {.left = ng_cursor_word(&queue)};
        piece.data = ng_cursor_take(&queue, piece.left);
        NG_TRY(ng_journal_append(&prover->journal, prover->journal.at.end + 1, piece.data,
                                 piece.left, error));
        ng_cursor_take(&piece, 2 * sizeof(uint64_t));
        ng_cursor_take(&piece, ng_cursor_word(&piece));
        NG_TRY(write_out(prover, piece.data, piece.left, error));
    }
    return NG_OK;
}

ng_status ng_taxman_write_end(ng_taxman_prover *prover, ng_error *error) {
    ng_bytes frame = {0};
    add_frame(&frame, "end\n", 4);
    const ng_status status = frame.out_of_memory ? NG_OUT_OF_MEMORY(error)
                                                 : write_out(prover, frame.data, frame.size, error);
    ng_bytes_free(&frame);
    return status;
}
