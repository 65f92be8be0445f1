#include "core/taxman/range/record.h"

#include "core/taxman/board.h"
#include "numgames/taxman.h"

#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789abcdef";

ng_status ng_taxman_keep_game(ng_taxman_record *record, uint32_t n, const bool *picks,
                              int64_t upper_bound, ng_error *error) {
    const int64_t score = ng_taxman_score(picks, n);
    if (!record->picks || score != record->score) {
        record->has_new_game = true;
        record->fruitless_nodes = 0;
    }
    if (!record->picks) record->picks = calloc(n + 1, sizeof *record->picks);
    if (!record->picks) return NG_OUT_OF_MEMORY(error);
    memcpy(record->picks, picks, n + 1);
    record->score = score;
    record->upper_bound = upper_bound;
    if (ng_taxman_is_proven(record)) ng_taxman_set_pass(record, 0, NULL);
    return NG_OK;
}

ng_status ng_taxman_improve_record(ng_taxman_record *record, uint32_t n, const bool *picks,
                                   int64_t upper_bound, ng_error *error) {
    if (record->picks && record->upper_bound < upper_bound) upper_bound = record->upper_bound;
    if (!record->picks || ng_taxman_score(picks, n) > record->score)
        NG_TRY(ng_taxman_keep_game(record, n, picks, upper_bound, error));
    else if (ng_taxman_is_proven(record)) return NG_OK;
    record->upper_bound = upper_bound;
    if (ng_taxman_is_proven(record) || upper_bound <= record->target)
        ng_taxman_set_pass(record, 0, NULL);
    if (record->score <= upper_bound) return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "a game on board %" PRIu32 " beats the bound of %" PRId64 "; please report this",
                   n, upper_bound);
}

/* NULL, so that it is left out, if it is 0 or the board is proven. */
static json_t *count_if_open(const ng_taxman_record *record, uint64_t count) {
    return count && !ng_taxman_is_proven(record) ? json_count(count) : NULL;
}

json_t *ng_taxman_record_to_json(const ng_taxman_record *record, uint32_t n) {
    char picks[NG_TAXMAN_SOLVE_LIMIT / 4 + 2] = {0};
    for (uint32_t m = 0; m <= n; m++)
        picks[m / 4] = (char)(picks[m / 4] | record->picks[m] << m % 4);
    for (uint32_t i = 0; i <= n / 4; i++) picks[i] = digits[(size_t)picks[i]];
    return json_pack("{sisssIsbsIsO*so*so*}", "n", (int)n, "picks", picks, "upper_bound",
                     (json_int_t)record->upper_bound, "double_checked", record->double_checked,
                     "target", (json_int_t)(record->open ? record->target : 0), "open",
                     record->open, "nodes_left",
                     count_if_open(record, (uint64_t)ng_taxman_proof_left(record)),
                     "fruitless_nodes", count_if_open(record, record->fruitless_nodes));
}

json_t *ng_taxman_summarize(const ng_taxman_record *records, const char *progress) {
    json_t *const state = json_object();
    uint64_t proven = 0;
    uint64_t checked = 0;
    uint64_t from = 0;
    uint64_t to = 0; /* the first unbroken run of proven boards */
    for (uint32_t n = 1; n <= NG_TAXMAN_SOLVE_LIMIT; n++) {
        const ng_taxman_record *const record = &records[n];
        proven += ng_taxman_is_proven(record);
        checked += record->double_checked;
        if (ng_taxman_is_proven(record) && !from) from = n;
        if (ng_taxman_is_proven(record) && (n == from || n == to + 1)) to = n;
        if (record->picks && !ng_taxman_is_proven(record) &&
            !json_object_get(state, "first_unproven"))
            json_object_set_new(state, "first_unproven",
                                json_sprintf("board %" PRIu32 " scores from %" PRId64
                                             " to %" PRId64,
                                             n, record->score, record->upper_bound));
    }
    const bool ok = !json_object_update_new(
        state,
        json_pack("{sososososs*}", "proven_from", json_count(from), "proven_to", json_count(to),
                  "boards_proven", json_count(proven), "boards_double_checked", json_count(checked),
                  "saved_at_work_on", progress));
    if (!ok) json_decref(state);
    return ok ? state : NULL;
}

ng_status ng_taxman_record_from_json(ng_taxman_record *records, json_t *board, ng_error *error) {
    json_int_t n = 0;
    json_int_t upper_bound = 0;
    json_int_t target = 0;
    json_int_t nodes_left = 0;
    json_int_t fruitless_nodes = 0;
    int checked = 0;
    const char *picks = NULL;
    json_t *open = NULL;
    if (json_unpack(board, "{sIsssIsbsIs?os?Is?I}", "n", &n, "picks", &picks, "upper_bound",
                    &upper_bound, "double_checked", &checked, "target", &target, "open", &open,
                    "nodes_left", &nodes_left, "fruitless_nodes", &fruitless_nodes) ||
        nodes_left < 0 || fruitless_nodes < 0 || n < 1 || n > NG_TAXMAN_SOLVE_LIMIT ||
        strspn(picks, digits) != (size_t)n / 4 + 1 || (open && !json_is_array(open)) ||
        upper_bound < 0 || upper_bound > n * n || target < 0)
        return NG_FAIL(error, NG_DAMAGED, "the checkpoint has a board that makes no sense");
    ng_taxman_record *const record = &records[n];
    bool picked[NG_TAXMAN_SOLVE_LIMIT + 1] = {0};
    for (uint32_t m = 2; m <= n; m++)
        picked[m] = (strchr(digits, picks[m / 4]) - digits) >> m % 4 & 1;
    NG_TRY(ng_taxman_keep_game(record, (uint32_t)n, picked, upper_bound, error));
    /* A pass has no more to show once the bound has fallen below its target. */
    if (target <= upper_bound) ng_taxman_set_pass(record, target, json_incref(open));
    else ng_taxman_set_pass(record, 0, NULL);
    record->double_checked = checked;
    record->forecast = (ng_taxman_forecast){.nodes = (double)nodes_left, .score = record->score};
    record->fruitless_nodes = (uint64_t)fruitless_nodes;
    return NG_OK;
}

ng_status ng_taxman_records_from_json(ng_taxman_record *records, const json_t *state,
                                      ng_error *error) {
    const json_t *const boards = json_object_get(state, "boards");
    for (size_t i = 0; i < json_array_size(boards); i++)
        NG_TRY(ng_taxman_record_from_json(records, json_array_get(boards, i), error));
    return NG_OK;
}

void ng_taxman_records_free(ng_taxman_record *records) {
    for (uint32_t n = 0; records && n <= NG_TAXMAN_SOLVE_LIMIT; n++) {
        free(records[n].picks);
        json_decref(records[n].open); /* a pass can begin before the first game is kept */
    }
    free(records);
}
