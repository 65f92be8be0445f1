/* The numbers found in a file, each with its place in the text, which is left as it is. They are
 * read as rows of cells first; the shape of the rows then says which cells are terms. */
#ifndef NG_CLI_TERMS_H
#define NG_CLI_TERMS_H

#include "base/bytes.h"
#include "base/list.h"
#include "drivers/cli/input/text_file.h"

typedef struct {
    const char *start;
    size_t length;
} span;

/* For "%.*s", cut short for a message. */
#define SHOWN(text) (int)((text).length < 40 ? (text).length : 40), (text).start

typedef struct {
    text_file file;
    ng_list values;  /* the terms' sizes; UINT64_MAX for any from there up */
    ng_bytes places; /* for each, where it is in the text and whether it starts a row */
    bool has_indices;
    int64_t first_index;
    bool may_go_on; /* its form is one that is used for the start of a longer sequence */
    bool is_bfile;  /* set by a caller who knows, so that a lone row is an index and a value */
    /* The program that printed it shows this many digits before it rounds; 0 if that is unknown. */
    uint32_t printed_digits;
    bool has_trailed_off;
} sequence;

void sequence_free(sequence *terms);

span term_text(const sequence *terms, size_t i);
bool term_is_negative(const sequence *terms, size_t i);

/* Refuses a negative term, naming its line. */
ng_status sequence_require_natural(const sequence *terms, ng_error *error);

/* Puts the file's name and the line of a place in its text before the message. */
ng_status blame_place(const sequence *terms, const char *place, ng_status status, ng_error *error);
ng_status blame_term(const sequence *terms, size_t i, ng_status status, ng_error *error);

/* The rest is for the readers of each form. */

bool starts_like_number(const char *text);
bool is_all_digits(span text);

/* At a #. A spreadsheet's error, such as #DIV/0!, is a cell and no comment. */
bool starts_comment(const char *text);

/* The line that starts at `*at`, which moves on to the next; or false. */
bool next_line(const char **at, span *line);

/* Takes the next cell off a line, or returns false. Quotes keep thousands together. */
bool next_cell(span *line, span *cell);

/* Reads a cell as a number. Dots may stand for more terms, but only at the end. */
ng_status add_cell(sequence *terms, span cell, bool starts_row, ng_error *error);

/* The cells from `first` to the next that starts a row. */
size_t row_width(const sequence *terms, size_t first);

/* The start of the first row of another width, or the count of cells. */
size_t first_other_row(const sequence *terms, size_t width);

/* Whether the first cell of each row is one more than that of the row before. */
bool rows_are_numbered(const sequence *terms);

/* Keeps the cells `first`, `first + width` and so on. */
void keep_column(sequence *terms, size_t first, size_t width);

/* Takes rows of two as index and value, if the indices count up. */
ng_status pair_with_indices(sequence *terms, ng_error *error);

/* Tells the user that some text was passed over. `what` is such as "the title". */
void note_skipped(const sequence *terms, const char *what, span text);

#endif
