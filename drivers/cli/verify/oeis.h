/* The OEIS sequences that numgames knows by number. */
#ifndef NG_CLI_OEIS_H
#define NG_CLI_OEIS_H

#include "drivers/cli/verify/terms.h"

typedef struct oeis_entry oeis_entry;

command_function list_entries;

/* Whether a name has one such as b208980 in it. */
bool is_named_bfile(const char *path);

/* By the A-number that was `given`; or if that is NULL, by the file's name or text. A file with a
 * header says what it is, unless its name is just an A-number. */
ng_status find_entry(const char *given, const text_file *file, bool has_header,
                     const oeis_entry **entry, ng_error *error);

ng_status compare_with_entry(request *asked, const sequence *terms, const oeis_entry *entry,
                             ng_error *error);

#endif
