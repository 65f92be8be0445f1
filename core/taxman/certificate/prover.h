/* The engine that writes a certificate. It searches once more, with the best score as its
 * threshold, and writes down every step. The proof comes in pieces: a piece that is cut off leaves
 * its branches as debts, which any thread may pay, now or after a resume. */
#ifndef NG_TAXMAN_PROVER_H
#define NG_TAXMAN_PROVER_H

#include "core/runtime/journal.h"
#include "core/taxman/certificate/proof.h"
#include "numgames/taxman.h"

#include <omp.h>

typedef struct {
    _Alignas(128) ng_taxman_tree tree;
    ng_taxman_proof proof;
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
    bool has_base, is_settled; /* whether the lowest layers are */
    ng_taxman_scribe *scribes;
    uint32_t scribe_count;

    ng_team *team; /* NULL unless other ranks take part */
    uint64_t rounds;
    bool others_have_work;

    ng_pool pool;      /* branches left for later, each with its piece's label */
    omp_lock_t lock;   /* for `finished` */
    ng_bytes finished; /* pieces yet to be written out, each after its size */
    _Atomic bool out_of_memory, beaten;
} ng_taxman_prover;

extern const ng_engine ng_taxman_prover_engine;

/* Sets up all but the checkpoint, for the prover's score. Free it even if this fails. */
ng_status ng_taxman_prover_init(ng_taxman_prover *prover, uint32_t n, const ng_run *run,
                                ng_error *error);
void ng_taxman_prover_free(ng_taxman_prover *prover);

/* Piece 0 fixes most of the board and leaves one debt, whose choices all later pieces share. */
ng_status ng_taxman_make_base(ng_taxman_prover *prover, ng_error *error);

ng_status ng_taxman_pay_debts(ng_taxman_prover *prover, double deadline, ng_error *error);

/* Brings in the other ranks, if there are any. Then each call is a round of work for all, or with
 * `finish` ends all their pieces. */
ng_status ng_taxman_share_proof(ng_taxman_prover *prover, ng_error *error);
ng_status ng_taxman_prove_jointly(ng_taxman_prover *prover, bool finish, ng_error *error);

/* A list of debts is their count, its size, and then each. Adding says whether they make sense. */
void ng_taxman_write_debt(ng_bytes *list, const ng_branch *debt);
bool ng_taxman_add_debts(ng_taxman_prover *prover, ng_cursor *list);

/* Ends the scribe's piece where it is, and queues it. A queued piece is its label, its debts and
 * its zstd frame; docs/formats.md has the layout. */
void ng_taxman_finish_piece(ng_taxman_prover *prover, ng_taxman_scribe *scribe);

void ng_taxman_finish_pieces(ng_taxman_prover *prover);

/* Writes out a piece from an earlier run, and takes over its debts. */
ng_status ng_taxman_reuse_piece(ng_taxman_prover *prover, ng_cursor piece, ng_error *error);

/* Gives the queued pieces to the sink and the journal. */
ng_status ng_taxman_write_pieces(ng_taxman_prover *prover, ng_error *error);

/* Writes the certificate's last word. */
ng_status ng_taxman_write_end(ng_taxman_prover *prover, ng_error *error);

#endif
