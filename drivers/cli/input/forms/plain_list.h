/* Numbers on lines, with nothing but the shape of the lines to say what they are: a list that may
 * wrap, or a table of index and value. */
#ifndef NG_CLI_PLAIN_LIST_H
#define NG_CLI_PLAIN_LIST_H

#include "drivers/cli/input/forms/terms.h"

/* A line above the numbers, which starts with a word. */
typedef struct {
    span line, first, last; /* no start if there is no such line */
    size_t cells, numbers;
    bool has_commas;
} title;

title describe_title(span line);

/* The line under a Series that pandas prints. */
bool is_pandas_footer(span line);

/* `above` is the last title before `text`. `is_list` if a label has already said so. */
ng_status read_plain(sequence *terms, const char *text, title above, bool is_list, ng_error *error);

#endif
