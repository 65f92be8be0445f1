#include "drivers/cli/taxman_games.h"

#include "drivers/cli/sequence.h"

#include <stdlib.h>
#include <string.h>

const char *const bound_methods[2] = {
    [NG_TAXMAN_PARITY] = "parity", [NG_TAXMAN_MATCHING] = "matching"};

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

ng_status read_picks(pick_list *list, const char *text, ng_error *error) {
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

ng_status print_turns(row_writer *rows, uint32_t n, ng_taxman_moves moves, uint64_t *score,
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

json_t *moves_to_json(ng_taxman_moves moves) {
    json_t *const list = json_array();
    for (uint32_t i = 0; i < moves.count; i++)
        json_array_append_new(list, json_count(moves.picks[i]));
    return list;
}
