/* Published figures, each with the function that computes ours. */
#ifndef NG_CLI_VERIFY_H
#define NG_CLI_VERIFY_H

#include "drivers/cli/request.h"

#include <sha2.h>

typedef struct claim claim;

/* Prints our value to `ours`. It must not look at `published`. */
typedef ng_status claim_function(const claim *what, const ng_run *run, FILE *ours, ng_error *error);

struct claim {
    const char *source, *text, *published;
    claim_function *compute;
    uint64_t a, b;   /* the function's arguments */
    const char *set; /* of a subtraction game */
};

/* Each ends with a NULL source. */
extern const claim fs_claims[], sub_claims[], taxman_claims[], slow_sub_claims[];

/* For the SHA-256 of a b-file. */
void hash_term(SHA2_CTX *hash, uint64_t index, uint64_t value);
void print_hash(SHA2_CTX *hash, FILE *ours);

#endif
