/* taxman check, of one certificate or a folder of them, and against a list of scores. */
#include "base/compiler.h"
#include "drivers/cli/console.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/input/input_log.h"
#include "drivers/cli/input/sequence.h"
#include "numgames/taxman.h"

#include <sys/stat.h>

typedef struct {
    request *asked;
    sequence scores; /* from --against */
    int64_t first_listed;
    uint32_t compared, unlisted, first_unlisted; /* boards */
    uint32_t first, last, faults, first_fault;   /* boards */
    ng_error fault;                              /* the latest */
    bool is_folder;
} tally;

static ng_status read_scores(tally *so_far, ng_error *error) {
    const request *const asked = so_far->asked;
    const char *const path = asked->values[OPTION_AGAINST];
    if (!path)
        return asked->values[OPTION_COLUMN]
                   ? NG_FAIL(error, NG_BAD_INPUT, "--column is for the file of --against")
                   : NG_OK;
    sequence *const scores = &so_far->scores;
    const sequence_wanted wanted = {.column = asked->values[OPTION_COLUMN],
                                    .usual = {"score"},
                                    .needs_indices = true,
                                    .is_bfile = true};
    NG_TRY(sheet_read(&scores->sheet, path, &asked->run, error));
    NG_TRY(sequence_from_sheet(scores, &wanted, error));
    so_far->first_listed = scores->has_indices ? scores->first_index : 1;
    return NG_OK;
}

/* Prints a board that is proven, and compares it with the list. */
static ng_status take_verdict(tally *so_far, const ng_taxman_verdict *verdict, ng_error *error) {
    row_writer *const rows = &so_far->asked->rows;
    if (rows->format == FORMAT_TEXT)
        output_print(&rows->out,
                     "Board %" PRIu32 ": score %" PRIu64 ", proven best. Checked %" PRIu64
                     " splits and %" PRIu64 " conflicts.\n",
                     verdict->n, verdict->score, verdict->splits, verdict->conflicts);
    else
        write_row(rows, json_pack("{sosososo}", "n", json_count(verdict->n), "score",
                                  json_count(verdict->score), "splits", json_count(verdict->splits),
                                  "conflicts", json_count(verdict->conflicts)));
    const sequence *const scores = &so_far->scores;
    const uint64_t index = verdict->n - (uint64_t)so_far->first_listed;
    if (index >= scores->values.count) {
        if (!so_far->unlisted++) so_far->first_unlisted = verdict->n;
        return NG_OK;
    }
    so_far->compared++;
    if (scores->values.items[index] == verdict->score) return NG_OK;
    const sheet *const in = &scores->sheet;
    return name_line(in, cells_of(in)[index].line,
                     NG_FAIL(error, NG_MISMATCH,
                             "board %" PRIu32 " has %.40s, but its proven score is %" PRIu64,
                             verdict->n, cell_text(in, index), verdict->score),
                     error);
}

static bool take_outcome(void *context, const ng_taxman_outcome *found) {
    tally *const so_far = context;
    so_far->first = (uint32_t)ng_min(so_far->first, found->first);
    so_far->last = (uint32_t)ng_max(so_far->last, found->last);
    ng_error *const fault = &so_far->fault;
    if (found->status != NG_OK) *fault = found->error;
    else if (take_verdict(so_far, &found->verdict, fault) == NG_OK) return true;
    so_far->first_fault = (uint32_t)ng_min(so_far->first_fault, found->first);
    so_far->faults += found->last - found->first + 1;
    output_flush(&so_far->asked->rows.out);
    if (so_far->is_folder) console_message(fault->message);
    return true;
}

/* A header comes before the first row, so it needs every file's digest first. */
static ng_status note_inputs(const request *asked, const char *folder, ng_error *error) {
    for (uint32_t n = 1; n <= NG_TAXMAN_SOLVE_LIMIT; n++) {
        const ng_path path = ng_path_in(folder, NG_TAXMAN_PROOF_NAME, n);
        if (is_same_file(asked->values[OPTION_OUTPUT], path.text))
            return NG_FAIL(error, NG_BAD_INPUT, "the output would replace %s; name another",
                           path.text);
        NG_TRY(log_input(path.text, NULL, 0, error));
        NG_TRY(ng_run_poll(&asked->run, error));
    }
    return NG_OK;
}

static ng_status check(tally *so_far, const char *path, ng_error *error) {
    const request *const asked = so_far->asked;
    struct stat facts;
    so_far->is_folder = ng_is_folder(path);
    if (so_far->is_folder) NG_TRY(note_inputs(asked, path, error));
    else if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode))
        NG_TRY(log_input(path, NULL, 0, error));
    const ng_status status = ng_taxman_check_path(path, &asked->run, take_outcome, so_far, error);
    if (status == NG_STOPPED || !so_far->faults) return status;
    if (!so_far->is_folder) return NG_FAIL(error, NG_MISMATCH, "%s", so_far->fault.message);
    return NG_FAIL(error, NG_MISMATCH,
                   "the check fails on %" PRIu32 " of the boards %" PRIu32 "..%" PRIu32
                   ", first on board %" PRIu32,
                   so_far->faults, so_far->first, so_far->last, so_far->first_fault);
}

static ng_status sum_up_comparison(const tally *so_far, ng_error *error) {
    const char *const name = so_far->scores.sheet.file.name;
    if (so_far->unlisted)
        return NG_FAIL(error, NG_MISMATCH,
                       "%s has no score for %" PRIu32
                       " of the proven boards, first for board %" PRIu32 "; the other %" PRIu32
                       " agree",
                       name, so_far->unlisted, so_far->first_unlisted, so_far->compared);
    ng_error notice;
    ng_describe(&notice, "%" PRIu32 " of the %zu scores in %s are proven, and agree",
                so_far->compared, so_far->scores.values.count, name);
    output_flush(&so_far->asked->rows.out);
    console_message(notice.message);
    return NG_OK;
}

ng_status run_taxman_check(request *asked, ng_error *error) {
    tally so_far = {.asked = asked, .first = UINT32_MAX, .first_fault = UINT32_MAX};
    ng_status status = read_scores(&so_far, error);
    if (status == NG_OK) status = check(&so_far, asked->arguments[0], error);
    if (status == NG_OK && asked->values[OPTION_AGAINST])
        status = sum_up_comparison(&so_far, error);
    sequence_free(&so_far.scores);
    return status;
}
