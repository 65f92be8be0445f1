/* Cuts a text into a sheet. It tells the forms apart, which docs/usage.md lists, and leaves each to
 * its own file. Free the sheet even if one of these fails. */
#ifndef NG_CLI_SPLIT_H
#define NG_CLI_SPLIT_H

#include "drivers/cli/input/sheet.h"

/* From a file, or from standard input for "-". */
ng_status sheet_read(sheet *in, const char *path, const ng_run *run, ng_error *error);

/* From in->file, whose text it frees. */
ng_status sheet_split(sheet *in, ng_error *error);

/* From a list on the command line, in which a comma or a space always separates. */
ng_status sheet_from_argument(sheet *in, const char *list, ng_error *error);

/* From the list in one cell of another sheet. */
ng_status sheet_from_cell(sheet *in, const sheet *whole, size_t cell, ng_error *error);

/* Whether an argument is meant as a list, and not as a name. */
bool looks_like_list(const char *text);

#endif
