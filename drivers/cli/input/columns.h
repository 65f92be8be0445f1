/* Reads back a table that numgames printed, even if a spreadsheet has saved it since. */
#ifndef NG_CLI_COLUMNS_H
#define NG_CLI_COLUMNS_H

#include "base/list.h"
#include "drivers/cli/input/text_file.h"

/* Whether a line near the top names this column. */
bool has_column(const text_file *file, const char *name);

/* Reads the named columns of whole numbers; true and false are 1 and 0. A column that is not there
 * stays empty, but the first two must be. The caller frees the lists. */
ng_status read_columns(text_file *file, const char *const *names, size_t count, ng_list *columns,
                       ng_error *error);

#endif
