/* A file is known by its A-number, or else by its header. */
#include "drivers/cli/verify/verify.h"

#include "drivers/cli/input/input_log.h"
#include "drivers/cli/verify/oeis.h"
#include "drivers/cli/verify/origin.h"
#include "drivers/cli/verify/published/published.h"
#include "drivers/cli/verify/table.h"

static const double default_seconds = 60;

static ng_status verify_table(request *asked, origin *from, sheet *in, ng_error *error) {
    NG_TRY(origin_find_inputs(from, asked->arguments[0], error));
    from->job->run = asked->run;
    expect_inputs(from->hashes);
    const ng_status status = compare_table(&asked->rows, from->job, in, from->digest, error);
    expect_inputs(NULL);
    return status;
}

/* `table` gets a copy of the text, since reading it as a sequence uses that up. */
static ng_status verify_file(request *asked, sequence *terms, origin *from, sheet *table,
                             ng_error *error) {
    const char *const path = asked->arguments[0];
    const char *const *const given = asked->values;
    text_file *const file = &terms->sheet.file;
    NG_TRY(text_file_open(file, path, &asked->run, error));
    if (!given[OPTION_AS]) NG_TRY(origin_read(from, asked, file, error));
    if (from->job) {
        NG_TRY(text_file_claim(file, strlen(file->text), error));
        table->file = *file;
        if (!(table->file.text = strdup(file->text))) return NG_OUT_OF_MEMORY(error);
    }
    const oeis_entry *entry = NULL;
    ng_status status = find_entry(given[OPTION_AS], file, from->job, &entry, error);
    if (status == NG_OK) status = sheet_split(&terms->sheet, error);
    if (status == NG_OK)
        status = read_terms(terms, given[OPTION_COLUMN], is_named_bfile(path), error);
    if (asked->run.time_limit <= 0) asked->run.time_limit = default_seconds;
    if (status == NG_OK) return compare_with_entry(asked, terms, entry, error);
    if (status != NG_BAD_INPUT || !from->job || given[OPTION_COLUMN]) return status;
    return verify_table(asked, from, table, error);
}

ng_status run_verify(request *asked, ng_error *error) {
    const char *const *const given = asked->values;
    if (!!given[OPTION_FULL] + !!given[OPTION_LIST] + !!asked->argument_count > 1)
        return NG_FAIL(error, NG_BAD_INPUT, "verify takes only one of a file, --full and --list");
    if (given[OPTION_AS] && !asked->argument_count)
        return NG_FAIL(error, NG_BAD_INPUT, "--as needs a file to verify");
    if (given[OPTION_LIST]) return list_entries(asked, error);
    if (!asked->argument_count) return verify_published(asked, error);
    sequence terms = {0};
    origin from = {0};
    sheet table = {0};
    const ng_status status = verify_file(asked, &terms, &from, &table, error);
    sequence_free(&terms);
    origin_free(&from);
    sheet_free(&table);
    if (status != NG_STOPPED || given[OPTION_TIME_LIMIT] || *asked->run.stop) return status;
    return NG_FAIL(error, status, "stopped after a minute; give a --time-limit to check more");
}
