/* taxman solve, check, bound and replay. */
#include "base/compiler.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/taxman_games.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void print_game(row_writer *rows, const ng_taxman_result *result) {
    uint64_t score = 0;
    if (print_turns(rows, NULL, result->n, result->moves, &score, NULL) != NG_OK)
        rows->out.failure = ENOMEM;
    output_print(&rows->out, "Board %" PRIu32 ": score %" PRIu64 ", upper bound %" PRIu64 ", %s.\n",
                 result->n, result->score, result->upper_bound,
                 result->proven ? "proven best" : "not proven");
}

typedef struct {
    row_writer *rows;
    bool one_board;
    int64_t offset; /* the b-file index of board 1 */
    uint32_t last_picks[NG_TAXMAN_SOLVE_LIMIT], last_count;
} layout;

static bool print_result(void *context, const ng_taxman_result *result) {
    layout *const how = context;
    memcpy(how->last_picks, result->moves.picks, result->moves.count * sizeof *how->last_picks);
    how->last_count = result->moves.count;
    row_writer *const rows = how->rows;
    if (rows->format == FORMAT_BFILE) {
        if (result->proven) write_term(rows, how->offset + result->n - 1, result->score);
    } else if (rows->format == FORMAT_TEXT && how->one_board) {
        print_game(rows, result);
    } else {
        rows->text_width = rows->format == FORMAT_TEXT ? 8 : 0;
        write_row(rows,
                  json_pack("{sosososbsoso}", "n", json_count(result->n), "score",
                            json_count(result->score), "upper_bound",
                            json_count(result->upper_bound), "proven", result->proven, "nodes",
                            json_count(result->nodes), "moves", moves_to_json(result->moves)));
    }
    return output_ok(&rows->out);
}

static ng_status read_option_game(const request *asked, option_id id, uint32_t n, pick_list *list,
                                  ng_error *error) {
    NG_TRY(blame_option(id, read_picks(asked, list, asked->values[id], error), error));
    uint64_t score = 0;
    return list->count
               ? blame_option(id,
                              ng_taxman_replay(n, (ng_taxman_moves){list->picks, list->count}, NULL,
                                               &score, error),
                              error)
               : NG_OK;
}

static ng_status read_boards(const request *asked, range *boards, layout *how, ng_error *error) {
    if (asked->values[OPTION_AFTER] && asked->rows.format == FORMAT_BFILE)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "a b-file holds the scores of full boards, so it cannot go with --after");
    if (!asked->argument_count == !asked->values[OPTION_TERMS])
        return NG_FAIL(error, NG_BAD_INPUT,
                       "taxman solve needs one of a board N, a range A..B, or --terms K");
    NG_TRY(option_offset(asked, &how->offset, error));
    if (!asked->argument_count)
        return option_number(asked, OPTION_TERMS, 1, NG_TAXMAN_SOLVE_LIMIT, &boards->last, error);
    how->one_board = !strstr(asked->arguments[0], "..");
    return parse_range(asked->arguments[0], boards, error);
}

static bool write_bytes(void *out, const void *bytes, size_t size) {
    output_write(out, bytes, size);
    return output_ok(out);
}

static ng_status solve_and_certify(request *asked, const ng_taxman_job *job, layout *how,
                                   ng_error *error) {
    const char *const path = asked->values[OPTION_CERTIFICATE];
    if (job->first != job->last || job->after.count)
        return NG_FAIL(
            error, NG_BAD_INPUT,
            "a certificate is for one full board, so it cannot go with a range or --after");
    output file;
    NG_TRY(output_open(&file, path, asked->run.checkpoint, error));
    ng_status status = NG_OK;
    if (output_clashes(&file, &asked->rows.out))
        status = NG_FAIL(error, NG_BAD_INPUT,
                         "the certificate and the results cannot both go to %s", file.name);
    if (status == NG_OK) status = ng_taxman_solve(job, &asked->run, print_result, how, error);
    if (status == NG_OK)
        status = ng_taxman_certify(job->first, (ng_taxman_moves){how->last_picks, how->last_count},
                                   &asked->run, write_bytes, &file, error);
    file.is_binary = true;
    /* If a write failed, the file knows why. */
    return output_close(&file, output_ok(&file) ? status : NG_OK, error);
}

ng_status run_taxman_solve(request *asked, ng_error *error) {
    range boards = {1, 1};
    layout how = {.rows = &asked->rows, .offset = 1};
    NG_TRY(read_boards(asked, &boards, &how, error));
    if (asked->values[OPTION_AFTER] && boards.first != boards.last)
        return NG_FAIL(error, NG_BAD_INPUT, "--after needs a single board, not a range");
    pick_list start = {0};
    pick_list after = {0};
    ng_status status =
        read_option_game(asked, OPTION_START, clamp_to_32_bits(boards.first), &start, error);
    if (status == NG_OK)
        status =
            read_option_game(asked, OPTION_AFTER, clamp_to_32_bits(boards.first), &after, error);
    const ng_taxman_job job = {clamp_to_32_bits(boards.first),
                               clamp_to_32_bits(boards.last),
                               {start.picks, start.count},
                               {after.picks, after.count}};
    if (status == NG_OK)
        status = asked->values[OPTION_CERTIFICATE]
                     ? solve_and_certify(asked, &job, &how, error)
                     : ng_taxman_solve(&job, &asked->run, print_result, &how, error);
    free(start.picks);
    free(after.picks);
    return status;
}

ng_status run_taxman_check(request *asked, ng_error *error) {
    const char *const path = asked->arguments[0];
    const bool is_stdin = !strcmp(path, "-");
    FILE *const stream = is_stdin ? stdin : fopen(path, "rbe");
    if (!stream) return NG_FAIL(error, NG_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    ng_taxman_verdict verdict;
    ng_error cause;
    const ng_status status = ng_taxman_check(stream, &asked->run, &verdict, &cause);
    if (!is_stdin) fclose(stream);
    if (status != NG_OK)
        return NG_FAIL(error, status, "%s%s: %s", is_stdin ? "standard input" : path,
                       status == NG_MISMATCH || status == NG_DAMAGED ? " is not a valid certificate"
                                                                     : "",
                       cause.message);
    if (asked->rows.format == FORMAT_TEXT)
        output_print(&asked->rows.out,
                     "Board %" PRIu32 ": score %" PRIu64 ", proven best. Checked %" PRIu64
                     " splits and %" PRIu64 " conflicts.\n",
                     verdict.n, verdict.score, verdict.splits, verdict.conflicts);
    else
        write_row(&asked->rows,
                  json_pack("{sosososo}", "n", json_count(verdict.n), "score",
                            json_count(verdict.score), "splits", json_count(verdict.splits),
                            "conflicts", json_count(verdict.conflicts)));
    return NG_OK;
}

ng_status run_taxman_bound(request *asked, ng_error *error) {
    size_t method = NG_TAXMAN_PARITY;
    uint64_t n = 0;
    uint64_t bound = 0;
    NG_TRY(option_choice(asked, OPTION_METHOD, bound_methods, NG_LENGTH(bound_methods), &method,
                         error));
    NG_TRY(parse_number(asked->arguments[0], &n, error));
    NG_TRY(
        ng_taxman_bound(clamp_to_32_bits(n), (ng_taxman_method)method, &asked->run, &bound, error));
    if (asked->rows.format == FORMAT_TEXT) output_print(&asked->rows.out, "%" PRIu64 "\n", bound);
    else
        write_row(&asked->rows, json_pack("{sossso}", "n", json_count(n), "method",
                                          bound_methods[method], "upper_bound", json_count(bound)));
    return NG_OK;
}

ng_status run_taxman_replay(request *asked, ng_error *error) {
    uint64_t n = 0;
    uint64_t score = 0;
    ng_status status = parse_number(asked->arguments[0], &n, error);
    pick_list list = {0};
    for (size_t i = 1; status == NG_OK && i < asked->argument_count; i++)
        status = read_picks(asked, &list, asked->arguments[i], error);
    if (status == NG_OK)
        status = print_turns(&asked->rows, &asked->run, clamp_to_32_bits(n),
                             (ng_taxman_moves){list.picks, list.count}, &score, error);
    free(list.picks);
    return status;
}
