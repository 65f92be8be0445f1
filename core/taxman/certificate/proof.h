/* The text of one piece of a certificate, which a tree writes as it searches. docs/certificates.md
 * defines the format. */
#ifndef NG_TAXMAN_PROOF_H
#define NG_TAXMAN_PROOF_H

#include "base/bytes.h"
#include "core/taxman/search/tree.h"

typedef struct ng_taxman_proof {
    uint64_t label;
    ng_bytes text;
    ng_bytes debts; /* for each piece that this one leaves for later: its label, and its choices */
    uint64_t debt_count;
    int32_t *shares; /* as the checker will have them */
} ng_taxman_proof;

void ng_taxman_write_word(ng_bytes *text, const char *word);
void ng_taxman_write_number(ng_bytes *text, int64_t number);

/* Starts a piece, after any text already there. Free the proof even if this fails. */
bool ng_taxman_proof_begin(ng_taxman_proof *proof, uint32_t n, uint64_t label);
void ng_taxman_proof_free(ng_taxman_proof *proof);

/* The rest write to tree->proof, and do nothing if there is none. */

/* The games that pick m, or leave it, come first; and then the others. */
void ng_taxman_prove_branch(ng_taxman_tree *tree, uint32_t m, bool pick);

/* The relaxation's weights show that no game here beats the threshold. `decided` is a number that
 * is still live although its branch has decided it, or 0. */
void ng_taxman_prove_bound(ng_taxman_tree *tree, uint32_t decided);

/* The kept picks cannot be played, once `also` is among them, unless it is 0. */
void ng_taxman_prove_conflict(ng_taxman_tree *tree, uint32_t also);

/* Changing this number would lose the whole budget. */
void ng_taxman_prove_price(ng_taxman_tree *tree, uint32_t element);

/* Another piece will deal with the games here. */
void ng_taxman_prove_later(ng_taxman_tree *tree);

#endif
