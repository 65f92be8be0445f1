/* Searches once more, with the best score as its threshold, and writes down every step. The proof
 * comes in pieces: one that is cut off leaves its branches open, for any worker now or after a
 * resume. */
#ifndef NG_TAXMAN_CERTIFICATE_PROVER_H
#define NG_TAXMAN_CERTIFICATE_PROVER_H

#include "core/runtime/runner.h"
#include "core/taxman/certificate/proof.h"
#include "core/taxman/search/search.h"

typedef struct {
    _Alignas(128) ng_taxman_proof proof;
    uint64_t nodes_before_piece;
} ng_taxman_proof_worker;

typedef struct {
    int64_t score;
    /* For its trees and its pool, and not its passes. Its `base` is piece 0's open branch, which
     * all others start from. Each branch in its pool has the label of the piece that is due for it.
     */
    ng_taxman_search *search;
    bool has_base;
    ng_taxman_proof_worker *workers; /* one for each of the search's */
    ng_bytes finished;               /* pieces yet to be written out, each after its size */
    _Atomic bool beaten;
} ng_taxman_prover;

/* It starts as all zero. Free it even if this fails. */
ng_status ng_taxman_prover_init(ng_taxman_prover *prover, uint32_t n, int64_t score,
                                const ng_runner *runner, ng_error *error);
void ng_taxman_prover_free(ng_taxman_prover *prover);

/* Piece 0 has the header, fixes most of the board, and leaves one branch open. */
ng_status ng_taxman_make_first_piece(ng_taxman_prover *prover, ng_taxman_moves game,
                                     ng_error *error);

/* Once that branch is in the pool, makes it the start of all later pieces. */
ng_status ng_taxman_make_base(ng_taxman_prover *prover, ng_error *error);

/* A game that beats the score is NG_MISMATCH. */
ng_status ng_taxman_prover_run(ng_taxman_prover *prover, double deadline, ng_error *error);

/* Between runs, ends the piece of a prover's paused worker where it is; or those of all. */
void ng_taxman_cut_piece_off(void *state, uint32_t worker);
void ng_taxman_cut_pieces_off(ng_taxman_prover *prover);

#endif
