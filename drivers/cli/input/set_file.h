/* A file with a set on each line, written as it would be on the command line. */
#ifndef NG_CLI_SET_FILE_H
#define NG_CLI_SET_FILE_H

#include "drivers/cli/input/sequence.h"

typedef struct {
    ng_list members; /* of each set in turn */
    ng_list counts;  /* of each set's members */
    uint64_t most_members, largest;
} set_file;

/* Reads standard input for "-". Free the sets even if this fails. */
ng_status set_file_read(set_file *sets, const char *path, const ng_run *run, ng_error *error);
void set_file_free(set_file *sets);

#endif
