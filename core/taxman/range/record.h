/* What is known about one board, and how a checkpoint holds it. */
#ifndef NG_TAXMAN_RECORD_H
#define NG_TAXMAN_RECORD_H

#include "base/error.h"
#include "base/json.h"
#include "core/taxman/search/forecast.h"

#include <stdbool.h>

typedef struct {
    bool *picks; /* the best game; NULL until the board has been begun */
    int64_t score, upper_bound;
    bool double_checked;
    /* A pass that is under way. Once the score is proven, it is the double check's. */
    int64_t target;
    json_t *open;
    ng_taxman_forecast forecast;
    uint64_t fruitless_nodes; /* of local search, since this game was found */
    /* These are not saved. */
    uint64_t nodes;    /* in this run */
    bool has_new_game; /* that its neighbours have yet to try */
} ng_taxman_record;

static inline bool ng_taxman_is_proven(const ng_taxman_record *record) {
    return record->picks && record->score >= record->upper_bound;
}

/* In nodes; 0 if that is unknown. */
static inline double ng_taxman_proof_left(const ng_taxman_record *record) {
    return ng_taxman_nodes_left(record->forecast, record->score);
}

/* Takes over the list of a pass's open branches; NULL means that none is under way. */
static inline void ng_taxman_set_pass(ng_taxman_record *record, int64_t target, json_t *open) {
    json_decref(record->open);
    record->target = target;
    record->open = open;
}

/* Makes this the record's game. A pass under way stays valid, unless the game ends the proof. */
ng_status ng_taxman_keep_game(ng_taxman_record *record, uint32_t n, const bool *picks,
                              int64_t upper_bound, ng_error *error);

/* Keeps the game if it is better, and the bound if it is lower. If then the one beats the other,
 * that is NG_MISMATCH. */
ng_status ng_taxman_improve_record(ng_taxman_record *record, uint32_t n, const bool *picks,
                                   int64_t upper_bound, ng_error *error);

json_t *ng_taxman_record_to_json(const ng_taxman_record *record, uint32_t n);
/* Replaces the board's record, but for its nodes. */
ng_status ng_taxman_record_from_json(ng_taxman_record *records, json_t *board, ng_error *error);

/* `records` is for 0..NG_TAXMAN_SOLVE_LIMIT. The summary is for `inspect`; NULL without memory. */
json_t *ng_taxman_summarize(const ng_taxman_record *records, const char *progress);
ng_status ng_taxman_records_from_json(ng_taxman_record *records, const json_t *state,
                                      ng_error *error);
void ng_taxman_records_free(ng_taxman_record *records);

#endif
