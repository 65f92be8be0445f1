#include "core/taxman/range/store.h"

#include <stdlib.h>
#include <string.h>

static bool is_final(const ng_taxman_record *record) {
    return ng_taxman_is_proven(record) && !record->open;
}

static void note_as_journaled(ng_taxman_store *store) {
    for (uint32_t n = 1; n <= NG_TAXMAN_SOLVE_LIMIT; n++) {
        if (!is_final(&store->records[n])) continue;
        store->journaled[n].is_there = true;
        store->journaled[n].score = (int32_t)store->records[n].score;
        store->journaled[n].double_checked = store->records[n].double_checked;
    }
}

static ng_status restore(void *state, ng_error *error) {
    ng_taxman_store *const store = state;
    json_error_t problem;
    json_t *const entry =
        json_loadb((const char *)store->journal.bytes, store->journal.length, 0, &problem);
    if (!entry && json_error_code(&problem) != json_error_invalid_syntax)
        return NG_OUT_OF_MEMORY(error);
    const ng_status status =
        entry ? ng_taxman_records_from_json(store->records, entry, error)
              : NG_FAIL(error, NG_DAMAGED, "%s makes no sense", store->journal.file.path);
    json_decref(entry);
    return status;
}

static ng_status do_nothing(void *state, ng_error *error) {
    (void)state, (void)error;
    return NG_OK;
}

ng_status ng_taxman_claim_folder(const ng_run *run, ng_error *error) {
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    NG_TRY(ng_runner_attach(&runner, "taxman", error));
    return ng_runner_finish(&runner, NG_OK, error);
}

ng_status ng_taxman_store_open(ng_taxman_store *store, ng_runner *runner, ng_taxman_record *records,
                               ng_error *error) {
    static const ng_journal_user user = {.restore = restore, .extend = do_nothing};
    ng_journal *const journal = &store->journal;
    store->records = records;
    NG_TRY(ng_journal_open(journal, runner, "boards.journal", error));
    if (!runner->checkpoint) return NG_OK;
    store->start = journal->at;
    while (journal->at.offset < journal->last.offset)
        NG_TRY(ng_journal_advance(journal, &user, store, error));
    note_as_journaled(store);
    return ng_taxman_records_from_json(records, ng_checkpoint_state(runner->checkpoint), error);
}

static bool is_finished_and_new(const ng_taxman_store *store, uint32_t n) {
    const ng_taxman_record *const record = &store->records[n];
    return is_final(record) && (!store->journaled[n].is_there ||
                                store->journaled[n].double_checked != record->double_checked);
}

static bool is_unfinished(const ng_taxman_store *store, uint32_t n) {
    return store->records[n].picks && !is_final(&store->records[n]);
}

static bool is_begun(const ng_taxman_store *store, uint32_t n) { return store->records[n].picks; }

typedef bool board_test(const ng_taxman_store *store, uint32_t n);

/* Gives `object` a list of the boards that pass the test; or NULL if memory runs out. */
static json_t *with_boards(json_t *object, const ng_taxman_store *store, board_test *passes) {
    json_t *const boards = json_array();
    bool ok = !json_object_set_new(object, "boards", boards);
    for (uint32_t n = 1; ok && n <= NG_TAXMAN_SOLVE_LIMIT; n++)
        if (passes(store, n))
            ok = !json_array_append_new(boards, ng_taxman_record_to_json(&store->records[n], n));
    if (!ok) json_decref(object);
    return ok ? object : NULL;
}

static ng_status append_finished(ng_taxman_store *store, ng_error *error) {
    ng_journal *const journal = &store->journal;
    json_t *const entry = with_boards(json_object(), store, is_finished_and_new);
    const size_t count = json_array_size(json_object_get(entry, "boards"));
    char *const text = json_text(entry);
    json_decref(entry);
    ng_status status = text ? NG_OK : NG_OUT_OF_MEMORY(error);
    if (text && count)
        status = ng_journal_append(journal, journal->at.end + count, text, strlen(text), error);
    free(text);
    if (status == NG_OK) note_as_journaled(store);
    return status;
}

static bool has_retracted_proof(const ng_taxman_store *store) {
    for (uint32_t n = 1; n <= NG_TAXMAN_SOLVE_LIMIT; n++)
        if (store->journaled[n].is_there &&
            store->journaled[n].score != store->records[n].upper_bound)
            return true;
    return false;
}

/* After a retraction the journal starts again, or damage to it could bring the wrong proof back. */
ng_status ng_taxman_store_save(ng_taxman_store *store, const char *progress, ng_error *error) {
    const bool starts_again = has_retracted_proof(store);
    if (starts_again) store->journal.at = store->journal.last = store->start;
    else NG_TRY(append_finished(store, error));
    json_t *const state = with_boards(ng_taxman_summarize(store->records, progress), store,
                                      starts_again ? is_begun : is_unfinished);
    NG_TRY(ng_journal_commit_with(&store->journal, state, error));
    if (starts_again) memset(store->journaled, 0, sizeof store->journaled);
    return NG_OK;
}
