/* The one reader of sequences: a b-file, a number to a line, a comma list, or a spreadsheet's CSV.
 * It keeps each term's line, index and every digit. */
#ifndef NG_CLI_SEQUENCE_H
#define NG_CLI_SEQUENCE_H

#include "drivers/cli/text_file.h"

#include <stdbool.h>

typedef struct {
    uint64_t line;
    int64_t index;    /* if the sequence has them */
    const char *text; /* as written */
    uint64_t value;   /* its size; UINT64_MAX for any from there up */
    bool negative;
} term;

typedef struct {
    text_file file;
    term *terms;
    size_t count, room;
    bool has_indices;
    bool is_bfile; /* set by a caller who knows, so that a lone row is an index and a value */
} sequence;

/* Reads a file, or standard input for "-". Free it even if this fails. */
ng_status sequence_read(sequence *terms, const char *path, ng_error *error);

/* The same for a list on the command line, in which a comma or a space always separates. */
ng_status sequence_from_list(sequence *terms, const char *list, ng_error *error);

/* Finds the terms in terms->file. */
ng_status sequence_parse(sequence *terms, ng_error *error);

/* Whether an argument is meant as a list, and not as a name. */
bool looks_like_list(const char *text);

/* Refuses a negative term, naming its line. */
ng_status sequence_require_natural(sequence *terms, ng_error *error);

void sequence_free(sequence *terms);

#endif
