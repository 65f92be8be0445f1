/* What a file's header says of how it was made. It comes from a stranger, so it is only data. */
#ifndef NG_CLI_VERIFY_ORIGIN_H
#define NG_CLI_VERIFY_ORIGIN_H

#include "drivers/cli/input/text_file.h"
#include "drivers/cli/request.h"

typedef struct {
    request *job;    /* NULL if the file has no header */
    json_t *hashes;  /* an object, whose keys are the SHA-256 of each input */
    json_t *paths;   /* that the job points to */
    char digest[17]; /* may be empty */
} origin;

/* It refuses a command that is anything but the definition of a result. Free the origin even if it
 * fails. */
ng_status origin_read(origin *from, const request *asked, const text_file *file, ng_error *error);

/* Points the job at those of its inputs that lie beside the table, and refuses any that is a
 * stream. */
ng_status origin_find_inputs(origin *from, const char *table, ng_error *error);

void origin_free(origin *from);

#endif
