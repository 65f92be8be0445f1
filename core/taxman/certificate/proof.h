/* The text of one piece of a certificate, written down as a tree searches. docs/certificates.md
 * defines the format. */
#ifndef NG_TAXMAN_CERTIFICATE_PROOF_H
#define NG_TAXMAN_CERTIFICATE_PROOF_H

#include "base/bytes.h"
#include "core/taxman/search/tree.h"
#include "numgames/taxman.h"

typedef struct {
    uint64_t label;
    ng_bytes text;
    ng_bytes branches; /* that this piece leaves open, as a list */
    uint64_t branch_count;
    int32_t *second_weights; /* as the checker will have them */
} ng_taxman_proof;

/* A list has each branch's label, its count of choices, and those. */
void ng_taxman_list_branch(ng_bytes *list, const ng_branch *branch);
/* Copies the first, which must be whole. It has no choices if memory runs out. */
ng_branch ng_taxman_read_branch(ng_cursor list);

/* Its context is a proof. */
extern const ng_taxman_tracer ng_taxman_proof_tracer;

/* The start of a certificate. `is_settled` says whether the two lowest layers are set apart. */
void ng_taxman_write_header(ng_bytes *text, uint32_t n, int64_t score, ng_taxman_moves game,
                            bool is_settled);

/* Starts a piece, after any text already there. Free the proof even if this fails. */
bool ng_taxman_proof_begin(ng_taxman_proof *proof, uint32_t n, uint64_t label);
void ng_taxman_proof_free(ng_taxman_proof *proof);

#endif
