/* Published figures. Each names a sequence, and the summary of its terms that was published. */
#ifndef NG_CLI_VERIFY_H
#define NG_CLI_VERIFY_H

#include "base/list.h"
#include "drivers/cli/verify/terms.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct claim claim;

/* Prints our value to `ours`. It must not look at `published`. */
typedef void summary(const claim *what, const ng_list *terms, FILE *ours);

struct claim {
    const char *source, *text, *published;
    summary *summarize;
    term_source *list;
    const char *set;                   /* of a subtraction game */
    uint64_t first, last, detail;      /* as in a term_reader */
    uint32_t first_index, empty_lines; /* how a b-file starts and ends */
};

/* Each ends with a NULL source. */
extern const claim fs_claims[], sub_claims[], taxman_claims[], slow_sub_claims[];

summary all_terms, bfile_hash;

void print_those(const ng_list *terms, bool (*is_wanted)(uint64_t term), FILE *ours);

/* The SHA-256 of `index term` lines. With no `indices`, they count up. */
void print_hash(const claim *what, const uint32_t *indices, const ng_list *terms, FILE *ours);

#endif
