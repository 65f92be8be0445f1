/* Published figures. Each has a command, and the summary of its numbers that was published. */
#ifndef NG_CLI_VERIFY_CLAIMS_H
#define NG_CLI_VERIFY_CLAIMS_H

#include "base/list.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct claim claim;

/* Prints our value to `ours`. It must not look at `published`. */
typedef void summary(const claim *what, const ng_list *terms, FILE *ours);

struct claim {
    const char *source, *text, *published;
    summary *summarize;
    const char *commands[2]; /* the second may be NULL */
    const char *fields[5];   /* of its last JSON row; with none, the number that ends each line */
    uint64_t detail;         /* an argument of the summary's own */
    uint32_t first_index, empty_lines; /* how a b-file starts and ends */
};

/* Each ends with a NULL source. */
extern const claim fs_claims[], sub_claims[], taxman_claims[], slow_sub_claims[];

summary all_terms, bfile_hash;

void print_those(const ng_list *terms, bool (*is_wanted)(uint64_t term), FILE *ours);

/* The SHA-256 of `index term` lines: of every term, or of the `count` that have these indices. */
void print_hash(const claim *what, const ng_list *terms, const uint32_t *indices, size_t count,
                FILE *ours);

#endif
