/* One column of a table, whose other columns may hold anything. */
#ifndef NG_CLI_CHOSEN_COLUMN_H
#define NG_CLI_CHOSEN_COLUMN_H

#include "drivers/cli/input/forms/terms.h"

/* `column` is a name in the header, or a number from 1. */
ng_status read_chosen_column(sequence *terms, const char *column, ng_error *error);

/* After a failure to read the file: if it is a table with a header, the message names its columns.
 */
void offer_columns(const sequence *terms, ng_error *error);

#endif
