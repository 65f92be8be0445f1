/* How far a file agrees with what is computed, and the report of that. */
#ifndef NG_CLI_VERIFY_TALLY_H
#define NG_CLI_VERIFY_TALLY_H

#include "drivers/cli/verify/rerun.h"

typedef struct {
    line_reader reader;  /* first, so that a comparison can find itself from it */
    const char *subject; /* an A-number, or the file's name */
    size_t total, agreed;
    bool counts_rows;    /* or else terms */
    bool only_offset;    /* differs */
    int64_t first_index; /* of the first term that is compared; 1 for rows */
} tally;

/* A line reader's `describe`. A table's own share of heaps stands; a search's is one of rows. */
void describe_share(const line_reader *reader, ng_progress *progress);

/* Prints the verdict on a comparison that ended with `status`, and returns that. */
ng_status report_tally(row_writer *rows, const tally *found, ng_status status);

#endif
