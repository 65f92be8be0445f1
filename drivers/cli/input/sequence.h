/* The one reader of sequences: a b-file, a plain list, a table, or a list as another program prints
 * it. No number is dropped or taken for an index unless the file's shape leaves no doubt, and what
 * is skipped is said, as a notice to the file's run. docs/usage.md lists the forms. */
#ifndef NG_CLI_SEQUENCE_H
#define NG_CLI_SEQUENCE_H

#include "drivers/cli/input/forms/terms.h"

/* Reads a file, or standard input for "-". `column` is a name or a number from 1, or NULL. Free the
 * sequence even if this fails. */
ng_status sequence_read(sequence *terms, const char *path, const char *column, const ng_run *run,
                        ng_error *error);

/* The same for a list on the command line, in which a comma or a space always separates. */
ng_status sequence_from_list(sequence *terms, const char *list, ng_error *error);

/* Finds the terms in terms->file. */
ng_status sequence_parse(sequence *terms, const char *column, ng_error *error);

/* Whether an argument is meant as a list, and not as a name. */
bool looks_like_list(const char *text);

#endif
