/* The boards in a checkpoint. Each that is finished goes to a journal once, so that a save writes
 * only what has changed. The others are in the manifest, which has the last word. */
#ifndef NG_TAXMAN_STORE_H
#define NG_TAXMAN_STORE_H

#include "core/runtime/journal.h"
#include "core/taxman/range/record.h"
#include "numgames/taxman.h"

typedef struct {
    ng_journal journal;
    ng_journal_mark start;
    ng_taxman_record *records;
    struct {
        int32_t score;
        bool is_there, double_checked;
    } journaled[NG_TAXMAN_SOLVE_LIMIT + 1];
} ng_taxman_store;

/* Makes the run's folder, if it has one, that of the solver for full boards. Other work then saves
 * in subfolders of it, so that one folder serves all. */
ng_status ng_taxman_claim_folder(const ng_run *run, ng_error *error);

/* Reads the runner's checkpoint, if it has one, into `records`. The store starts as all zero. Close
 * its journal even if this fails. */
ng_status ng_taxman_store_open(ng_taxman_store *store, ng_runner *runner, ng_taxman_record *records,
                               ng_error *error);

/* `progress` is a line for `inspect`, or NULL. */
ng_status ng_taxman_store_save(ng_taxman_store *store, const char *progress, ng_error *error);

#endif
