/* taxman solve, bound and replay. */
#include "numgames/taxman.h"

#include "drivers/cli/request.h"
#include "drivers/cli/sequence.h"
#include "sieve/compiler.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t *picks, count;
} pick_list;

/* The library names its own limits, so a huge number only has to stay huge. */
static uint32_t clamp(uint64_t number) { return (uint32_t)ng_min(number, UINT32_MAX); }

static ng_status append_picks(pick_list *list, sequence *terms, ng_error *error) {
    if (!terms->count) return NG_OK;
    NG_TRY(sequence_require_natural(terms, error));
    uint32_t *const grown = realloc(list->picks, (list->count + terms->count) * sizeof *grown);
    if (!grown) return NG_OUT_OF_MEMORY(error);
    list->picks = grown;
    for (size_t i = 0; i < terms->count; i++) {
        if (terms->terms[i].value > UINT32_MAX)
            return NG_FAIL(error, NG_BAD_INPUT, "the pick %.40s is on no board",
                           terms->terms[i].text);
        grown[list->count++] = (uint32_t)terms->terms[i].value;
    }
    return NG_OK;
}

/* Of solve's JSON, only the list of moves is read. */
static ng_status read_game_file(sequence *terms, const char *path, ng_error *error) {
    *terms = (sequence){0};
    NG_TRY(text_file_open(&terms->file, path, error));
    char *const moves = strstr(terms->file.text, "\"moves\"");
    if (moves && strstr(moves + 1, "\"moves\""))
        return NG_FAIL(error, NG_BAD_INPUT, "%s holds more than one game", terms->file.name);
    if (moves && strchr(moves, '[')) {
        terms->file.rest = strchr(moves, '[');
        terms->file.rest[strcspn(terms->file.rest, "]")] = 0;
        if (!strpbrk(terms->file.rest, "0123456789")) return NG_OK;
    }
    return sequence_parse(terms, error);
}

static ng_status read_picks(pick_list *list, const char *text, ng_error *error) {
    if (!text) return NG_OK;
    sequence terms;
    ng_status status = looks_like_list(text) ? sequence_from_list(&terms, text, error)
                                             : read_game_file(&terms, text, error);
    if (status == NG_OK) status = append_picks(list, &terms, error);
    sequence_free(&terms);
    return status;
}

static json_t *tax_of(uint32_t pick, const uint32_t *taken_by) {
    json_t *const tax = json_array();
    size_t low = 0;
    for (uint32_t factor = 1; factor * factor <= pick; factor++) {
        if (pick % factor) continue;
        if (factor > 1 && factor * factor < pick && taken_by[pick / factor] == taken_by[pick])
            json_array_insert_new(tax, low, json_count(pick / factor));
        if (taken_by[factor] == taken_by[pick])
            json_array_insert_new(tax, low++, json_count(factor));
    }
    return tax;
}

static ng_status print_turns(row_writer *rows, uint32_t n, ng_taxman_moves moves, uint64_t *score,
                             ng_error *error) {
    NG_TRY(ng_taxman_replay(n, moves, NULL, score, error));
    uint32_t *const taken_by = calloc((size_t)n + 1, sizeof *taken_by);
    if (!taken_by) return NG_OUT_OF_MEMORY(error);
    ng_taxman_replay(n, moves, taken_by, score, error);
    rows->text_width = snprintf(NULL, 0, "%" PRIu64, *score);
    for (uint64_t i = 0, so_far = 0; i < moves.count; i++)
        write_row(rows, json_pack("{sosososo}", "move", json_count(i + 1), "pick",
                                  json_count(moves.picks[i]), "score",
                                  json_count(so_far += moves.picks[i]), "tax",
                                  tax_of(moves.picks[i], taken_by)));
    free(taken_by);
    if (rows->format == FORMAT_TEXT)
        output_print(&rows->out, "Player %" PRIu64 ", taxman %" PRIu64 " with what is left.\n",
                     *score, (uint64_t)n * (n + 1) / 2 - *score);
    return NG_OK;
}

static void print_game(row_writer *rows, const ng_taxman_result *result) {
    uint64_t score = 0;
    if (print_turns(rows, result->n, result->moves, &score, NULL) != NG_OK)
        rows->out.failure = ENOMEM;
    output_print(&rows->out, "Board %" PRIu32 ": score %" PRIu64 ", upper bound %" PRIu64 ", %s.\n",
                 result->n, result->score, result->upper_bound,
                 result->proven ? "proven best" : "not proven");
}

typedef struct {
    row_writer *rows;
    bool one_board;
    int64_t offset; /* the b-file index of board 1 */
} layout;

static bool print_result(void *context, const ng_taxman_result *result) {
    const layout *const how = context;
    row_writer *const rows = how->rows;
    if (rows->format == FORMAT_BFILE) {
        if (result->proven) write_term(rows, how->offset + result->n - 1, result->score);
    } else if (rows->format == FORMAT_TEXT && how->one_board) {
        print_game(rows, result);
    } else {
        json_t *const moves = json_array();
        for (uint32_t i = 0; i < result->moves.count; i++)
            json_array_append_new(moves, json_count(result->moves.picks[i]));
        rows->text_width = rows->format == FORMAT_TEXT ? 8 : 0;
        write_row(rows, json_pack("{sosososbsoso}", "n", json_count(result->n), "score",
                                  json_count(result->score), "upper_bound",
                                  json_count(result->upper_bound), "proven", result->proven,
                                  "nodes", json_count(result->nodes), "moves", moves));
    }
    return output_ok(&rows->out);
}

static ng_status read_option_game(const request *asked, option_id id, uint32_t n, pick_list *list,
                                  ng_error *error) {
    NG_TRY(blame_option(id, read_picks(list, asked->values[id], error), error));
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

ng_status run_taxman_solve(request *asked, ng_error *error) {
    range boards = {1, 1};
    layout how = {.rows = &asked->rows, .offset = 1};
    NG_TRY(read_boards(asked, &boards, &how, error));
    pick_list start = {0}, after = {0};
    ng_status status = read_option_game(asked, OPTION_START, clamp(boards.first), &start, error);
    if (status == NG_OK)
        status = read_option_game(asked, OPTION_AFTER, clamp(boards.first), &after, error);
    const ng_taxman_job job = {clamp(boards.first),
                               clamp(boards.last),
                               {start.picks, start.count},
                               {after.picks, after.count}};
    if (status == NG_OK) status = ng_taxman_solve(&job, &asked->run, print_result, &how, error);
    free(start.picks);
    free(after.picks);
    return status;
}

ng_status run_taxman_bound(request *asked, ng_error *error) {
    static const char *const methods[] = {
        [NG_TAXMAN_PARITY] = "parity", [NG_TAXMAN_MATCHING] = "matching"};
    size_t method = NG_TAXMAN_PARITY;
    uint64_t n = 0, bound = 0;
    NG_TRY(option_choice(asked, OPTION_METHOD, methods, NG_LENGTH(methods), &method, error));
    NG_TRY(parse_number(asked->arguments[0], &n, error));
    NG_TRY(ng_taxman_bound(clamp(n), (ng_taxman_method)method, &asked->run, &bound, error));
    if (asked->rows.format == FORMAT_TEXT) output_print(&asked->rows.out, "%" PRIu64 "\n", bound);
    else
        write_row(&asked->rows, json_pack("{sossso}", "n", json_count(n), "method", methods[method],
                                          "upper_bound", json_count(bound)));
    return NG_OK;
}

ng_status run_taxman_replay(request *asked, ng_error *error) {
    uint64_t n = 0, score = 0;
    ng_status status = parse_number(asked->arguments[0], &n, error);
    pick_list list = {0};
    for (size_t i = 1; status == NG_OK && i < asked->argument_count; i++)
        status = read_picks(&list, asked->arguments[i], error);
    if (status == NG_OK)
        status = print_turns(&asked->rows, clamp(n), (ng_taxman_moves){list.picks, list.count},
                             &score, error);
    free(list.picks);
    return status;
}
