/* The engine that writes a certificate. It searches once more, with the best score as its
 * threshold, and writes down every step. The proof comes in pieces: a piece that is cut off leaves
 * its branches as debts, which any thread may pay, now or after a resume. */
#ifndef NG_TAXMAN_PROVER_H
#define NG_TAXMAN_PROVER_H

#include "core/runtime/journal.h"
#include "core/taxman/proof.h"
#include "numgames/taxman.h"

#include <omp.h>

typedef struct {
    uint64_t label;
    ng_taxman_subtree subtree;
} ng_taxman_debt;

typedef struct {
    _Alignas(128) ng_taxman_tree tree;
    ng_taxman_proof proof;
    bool busy;
    uint64_t nodes_before_piece;
} ng_taxman_scribe;

typedef struct {
    ng_runner runner;
    ng_journal journal;
    ng_taxman_sink *sink;
    void *context;
    int64_t score;
    uint64_t bytes_written;

    ng_taxman_board board;
    ng_taxman_tree root, base; /* `base` is piece 0's debt, and other debts start from it */
    bool has_base;
    ng_taxman_scribe *scribes;
    uint32_t scribe_count;

    omp_lock_t lock; /* for `debts` and `finished` */
    ng_taxman_debt *debts;
    _Atomic size_t debt_count;
    size_t debt_room;
    ng_bytes finished; /* pieces yet to be written out, each after its size */
    _Atomic uint32_t busy_count;
    _Atomic bool out_of_memory, beaten;
} ng_taxman_prover;

extern const ng_engine ng_taxman_prover_engine;

/* Ends the scribe's piece where it is, and queues it. A queued piece is its label, its debts and
 * its zstd frame; docs/formats.md has the layout. */
void ng_taxman_finish_piece(ng_taxman_prover *prover, ng_taxman_scribe *scribe);

/* Writes out a piece from an earlier run, and takes over its debts. */
ng_status ng_taxman_reuse_piece(ng_taxman_prover *prover, ng_cursor piece, ng_error *error);

/* Gives the queued pieces to the sink and the journal. */
ng_status ng_taxman_write_pieces(ng_taxman_prover *prover, ng_error *error);

/* Writes the certificate's last word. */
ng_status ng_taxman_write_end(ng_taxman_prover *prover, ng_error *error);

#endif
