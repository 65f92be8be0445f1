/* taxman solve, bound and replay. */
#include "base/compiler.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/taxman/games.h"
#include "drivers/cli/plan/dry_run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void print_game(row_writer *rows, const pick_list *removed, const ng_taxman_result *result) {
    uint64_t score = 0;
    if (print_turns(rows, NULL, setup_for(removed, result->n), result->moves, &score, NULL) !=
        NG_OK)
        rows->out.failure = ENOMEM;
    output_print(&rows->out, "Board %" PRIu32 ": score %" PRIu64 ", upper bound %" PRIu64 ", %s.\n",
                 result->n, result->score, result->upper_bound,
                 result->proven ? "proven best" : "not proven");
}

typedef struct {
    row_writer *rows;
    bool one_board;
    int64_t offset; /* the b-file index of board 1 */
    pick_list removed;
    uint32_t played; /* picks */
} layout;

static bool print_result(void *context, const ng_taxman_result *result) {
    const layout *const how = context;
    row_writer *const rows = how->rows;
    if (rows->format == FORMAT_BFILE) {
        if (!result->proven) return false;
        write_term(rows, how->offset + result->n - 1, result->score);
    } else if (rows->format == FORMAT_TEXT && how->one_board) {
        print_game(rows, &how->removed, result);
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

static bool print_opening(void *context, const ng_taxman_result *result) {
    const layout *const how = context;
    if (!result->proven) return false;
    json_t *const row =
        json_pack("{sososo}", "n", json_count(result->n), "opening",
                  json_count(result->moves.picks[how->played]), "score", json_count(result->score));
    if (how->rows->format != FORMAT_TEXT)
        json_object_set_new(row, "moves", moves_to_json(result->moves));
    how->rows->text_width = 8;
    write_row(how->rows, row);
    return output_ok(&how->rows->out);
}

static ng_status read_option_game(const request *asked, option_id id, const pick_list *removed,
                                  uint32_t n, pick_list *list, ng_error *error) {
    NG_TRY(name_option(id, read_picks(asked, list, asked->values[id], error), error));
    if (!list->count) return NG_OK;
    const ng_taxman_setup setup = setup_for(removed, n);
    const ng_taxman_moves moves = {list->picks, list->count};
    uint64_t score = 0;
    return name_option(id, ng_taxman_replay(setup, moves, NULL, &score, error), error);
}

static ng_status read_layout(const request *asked, range *boards, layout *how, ng_error *error) {
    const char *const *const given = asked->values;
    NG_TRY(require_full_boards_for_bfile(asked, error));
    if (given[OPTION_OPENINGS] && (given[OPTION_CERTIFICATE] || given[OPTION_START]))
        return NG_FAIL(error, NG_BAD_INPUT, "--openings cannot go with --certificate or --start");
    if (!asked->argument_count == !given[OPTION_TERMS] &&
        (given[OPTION_TERMS] || !asked->compared.count))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "taxman solve needs one of a board N, a range A..B, or --terms K");
    NG_TRY(option_offset(asked, &how->offset, error));
    if (given[OPTION_TERMS])
        return option_number(asked, OPTION_TERMS, 1, NG_TAXMAN_SOLVE_LIMIT, &boards->last, error);
    how->one_board = asked->argument_count && !is_range(asked->arguments[0]);
    return read_boards(asked, 0, how->offset, NG_TAXMAN_SOLVE_LIMIT, boards, error);
}

bool certifies_to_folder(const request *asked) {
    const char *const path = asked->values[OPTION_CERTIFICATE];
    const bool is_range = !asked->argument_count || strstr(asked->arguments[0], "..");
    return path && (is_range || ng_is_folder(path) || ng_ends_in_slash(path));
}

/* The library would choose the same, but a dry run and the advice after a stop must know it. */
static void save_in_folder(request *asked) {
    static ng_path checkpoint;
    checkpoint = ng_path_in(asked->values[OPTION_CERTIFICATE], NG_TAXMAN_CHECKPOINT_NAME);
    asked->run.checkpoint = checkpoint.text;
    if (is_dry_run(asked)) asked->values[OPTION_CHECKPOINT] = checkpoint.text;
}

static ng_status estimate_search(request *asked, const ng_taxman_job *job, ng_error *error) {
    const ng_status status = ng_taxman_estimate(job, &asked->run, &asked->estimate, error);
    if (asked->values[OPTION_CERTIFICATE] ||
        (asked->values[OPTION_OPENINGS] && asked->run.checkpoint))
        asked->estimate.disk_bytes = UINT64_MAX;
    return print_estimate(asked, status, error);
}

static ng_status check_proof_name(const request *asked, const char *path, ng_error *error) {
    const ng_draft *const results = &asked->rows.out.draft;
    ng_target place;
    NG_TRY(find_output(&place, path, asked->run.checkpoint, error));
    const bool has_same_path = *results->part.text && !strcmp(place.path, results->place.path);
    if (!has_same_path && place.own_descriptor != results->descriptor) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "the certificate and the results cannot both go to %s",
                   place.name);
}

static ng_status solve(request *asked, const ng_taxman_job *job, layout *how, ng_error *error) {
    const char *const path = asked->values[OPTION_CERTIFICATE];
    const bool to_folder = certifies_to_folder(asked);
    if (to_folder && !asked->run.checkpoint) save_in_folder(asked);
    if (is_dry_run(asked)) return estimate_search(asked, job, error);
    if (asked->values[OPTION_OPENINGS])
        return ng_taxman_openings(job, &asked->run, print_opening, how, error);
    if (!path) return ng_taxman_solve(job, &asked->run, print_result, how, error);
    if (job->after.count || asked->values[OPTION_REMOVE])
        return NG_FAIL(
            error, NG_BAD_INPUT,
            "a certificate is for a full board, so it cannot go with --after or --remove");
    if (!to_folder) NG_TRY(check_proof_name(asked, path, error));
    /* Only the slash tells the library that a range of one board wants a folder. */
    const ng_path folder = ng_path_in(path, "%s", "");
    return ng_taxman_certify_path(job, to_folder && job->first == job->last ? folder.text : path,
                                  &asked->run, print_result, how, error);
}

ng_status run_taxman_solve(request *asked, ng_error *error) {
    range boards = {1, 1};
    layout how = {.rows = &asked->rows, .offset = 1};
    NG_TRY(read_layout(asked, &boards, &how, error));
    if (asked->values[OPTION_AFTER] && boards.first != boards.last)
        return NG_FAIL(error, NG_BAD_INPUT, "--after needs a single board, not a range");
    pick_list start = {0};
    pick_list after = {0};
    const uint32_t first = clamp_to_32_bits(boards.first);
    ng_status status = read_removed(asked, boards.last, &how.removed, error);
    if (status == NG_OK)
        status = read_option_game(asked, OPTION_START, &how.removed, first, &start, error);
    if (status == NG_OK)
        status = read_option_game(asked, OPTION_AFTER, &how.removed, first, &after, error);
    const ng_taxman_job job = {.first = first,
                               .last = clamp_to_32_bits(boards.last),
                               .start = {start.picks, start.count},
                               .after = {after.picks, after.count},
                               .removed = how.removed.picks,
                               .removed_count = how.removed.count};
    how.played = after.count;
    if (status == NG_OK) status = solve(asked, &job, &how, error);
    free(start.picks);
    free(after.picks);
    free(how.removed.picks);
    return status;
}

ng_status run_taxman_bound(request *asked, ng_error *error) {
    size_t method = NG_TAXMAN_PARITY;
    uint64_t n = 0;
    uint64_t bound = 0;
    NG_TRY(option_choice(asked, OPTION_METHOD, bound_methods, NG_LENGTH(bound_methods), &method,
                         error));
    NG_TRY(ng_parse_number(asked->arguments[0], &n, error));
    if (is_dry_run(asked))
        return print_estimate(asked,
                              ng_taxman_estimate_bound(clamp_to_32_bits(n),
                                                       (ng_taxman_method)method, &asked->run,
                                                       &asked->estimate, error),
                              error);
    pick_list removed = {0};
    ng_status status = read_removed(asked, n, &removed, error);
    const ng_taxman_setup setup = setup_for(&removed, clamp_to_32_bits(n));
    if (status == NG_OK)
        status = ng_taxman_bound(setup, (ng_taxman_method)method, &asked->run, &bound, error);
    free(removed.picks);
    NG_TRY(status);
    if (asked->rows.format == FORMAT_TEXT) output_print(&asked->rows.out, "%" PRIu64 "\n", bound);
    else
        write_row(&asked->rows, json_pack("{sossso}", "n", json_count(n), "method",
                                          bound_methods[method], "upper_bound", json_count(bound)));
    return NG_OK;
}

ng_status run_taxman_replay(request *asked, ng_error *error) {
    uint64_t n = 0;
    uint64_t score = 0;
    pick_list removed = {0};
    pick_list list = {0};
    ng_status status = read_replay(asked, &n, &removed, &list, error);
    if (status == NG_OK)
        status = print_turns(&asked->rows, &asked->run, setup_for(&removed, clamp_to_32_bits(n)),
                             (ng_taxman_moves){list.picks, list.count}, &score, error);
    free(list.picks);
    free(removed.picks);
    return status;
}
