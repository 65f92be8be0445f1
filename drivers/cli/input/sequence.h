/* A sheet as a sequence: one list, or one column with perhaps another of indices. No number is
 * dropped or taken for an index unless the sheet's shape leaves no doubt. */
#ifndef NG_CLI_SEQUENCE_H
#define NG_CLI_SEQUENCE_H

#include "drivers/cli/input/split.h"

/* What a command knows of the sequence that it wants. */
typedef struct {
    const char *column;   /* the user's choice; may be NULL */
    const char *usual[4]; /* the columns to try without one */
    bool needs_indices;   /* so a column of them may not skip */
    bool is_bfile;        /* so a lone row of two is an index and a value */
    bool is_any_list;     /* so rows that are not numbered are all terms */
    bool takes_truth;     /* true and false are 1 and 0 */
    bool takes_negative;  /* a value is then a term's size */
    bool may_be_empty;
} sequence_wanted;

typedef enum {
    SEQUENCE_ENDS,      /* a list */
    SEQUENCE_MAY_GO_ON, /* a column */
    SEQUENCE_GOES_ON    /* a b-file, an OEIS entry, or a list that ends with "..." */
} sequence_ending;

typedef struct {
    sheet sheet;    /* once the terms are found, cell i is term i */
    ng_list values; /* UINT64_MAX for any from there up */
    bool has_indices;
    int64_t first_index;
    sequence_ending ending;
} sequence;

/* From a list on the command line, a file, or standard input for "-". Free the sequence even if
 * this fails. */
ng_status sequence_read(sequence *terms, const char *source, const sequence_wanted *wanted,
                        const ng_run *run, ng_error *error);

/* From terms->sheet. */
ng_status sequence_from_sheet(sequence *terms, const sequence_wanted *wanted, ng_error *error);

/* Its first half, which leaves the terms as text. */
ng_status sequence_find_cells(sequence *terms, const sequence_wanted *wanted, ng_error *error);

void sequence_free(sequence *terms);

#endif
