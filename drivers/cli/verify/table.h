/* Compares all that a command prints with a file that claims to hold it. */
#ifndef NG_CLI_VERIFY_TABLE_H
#define NG_CLI_VERIFY_TABLE_H

#include "drivers/cli/input/sheet.h"
#include "drivers/cli/verify/tally.h"

/* `in` has its text, and is not yet split. `digest` is the header's, or empty. It reports to
 * `rows`. */
ng_status compare_table(row_writer *rows, request *job, sheet *in, const char *digest,
                        ng_error *error);

#endif
