#include "drivers/cli/verify/terms.h"

#include "base/compiler.h"
#include "numgames/factor_subtractor.h"
#include "numgames/taxman.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool give_digits(term_reader *reader, const char *digits) {
    if (reader->has_enough) return false;
    reader->has_enough = !reader->take(reader, digits) || ++reader->given == reader->count;
    return !reader->has_enough;
}

bool give_term(term_reader *reader, uint64_t term) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, term);
    return give_digits(reader, digits);
}

static bool give_terms(void *reader, uint64_t before, const uint64_t *terms, size_t count) {
    (void)before;
    size_t given = 0;
    while (given < count && give_term(reader, terms[given])) given++;
    return given == count;
}

ng_status give_listing(term_reader *reader, ng_table *table, ng_sequence sequence, uint64_t first,
                       ng_error *error) {
    ng_listing listing = {sequence, first, reader->last, .terms = reader->count};
    if (reader->count && sequence == NG_LIST_NIM_VALUES) listing.last = first + reader->count - 1;
    return ng_table_close_after(table, ng_table_list(table, &listing, give_terms, reader, error),
                                error);
}

/* For a count of terms the table sets its own limit, so that one wild term in a file costs nothing.
 */
static uint64_t limit_for(const term_reader *reader) {
    return reader->count ? NG_NO_LIMIT : reader->last;
}

ng_status winners(term_reader *reader, ng_error *error) {
    ng_table *table = NULL;
    NG_TRY(ng_fs_open(&table, limit_for(reader), reader->run, error));
    return give_listing(reader, table, NG_LIST_COUNTED, ng_max(reader->first, 1), error);
}

static ng_status list_for_set(term_reader *reader, ng_sequence sequence, ng_error *error) {
    ng_table *table = NULL;
    reader->game.nim_values = sequence != NG_LIST_COUNTED;
    NG_TRY(ng_sub_open(&table, &reader->game, limit_for(reader), reader->run, error));
    return give_listing(reader, table, sequence, reader->first, error);
}

ng_status cold(term_reader *reader, ng_error *error) {
    return list_for_set(reader, NG_LIST_COUNTED, error);
}

ng_status misere_cold(term_reader *reader, ng_error *error) {
    reader->game.misere = true;
    return cold(reader, error);
}

ng_status nim_values(term_reader *reader, ng_error *error) {
    return list_for_set(reader, NG_LIST_NIM_VALUES, error);
}

ng_status records(term_reader *reader, ng_error *error) {
    return list_for_set(reader, NG_LIST_RECORDS, error);
}

static bool give_member(void *reader, uint64_t before, const char *digits) {
    (void)before;
    return give_digits(reader, digits);
}

ng_status members(term_reader *reader, ng_error *error) {
    return ng_sub_members(reader->game.set, 0, limit_for(reader), reader->run, give_member, reader,
                          error);
}

static bool give_score(void *reader, const ng_taxman_result *result) {
    return result->proven && give_term(reader, result->score);
}

ng_status best_scores(term_reader *reader, ng_error *error) {
    const uint64_t last = reader->count ? reader->count : reader->last;
    const ng_taxman_job job = {.first = (uint32_t)ng_max(reader->first, 1),
                               .last = (uint32_t)ng_min(last, NG_TAXMAN_SOLVE_LIMIT)};
    NG_TRY(ng_taxman_solve(&job, reader->run, give_score, reader, error));
    if (reader->has_enough || !reader->count) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE, "a search takes boards up to %d", NG_TAXMAN_SOLVE_LIMIT);
}

static ng_status find_set(ng_sub_set **set, const char *text, ng_error *error) {
    if (!isdigit((unsigned char)*text)) return ng_sub_set_named(set, text, error);
    uint64_t moves[8];
    size_t count = 0;
    for (char *at = NULL; !at || *at; count++) moves[count] = strtoull(at ? at + 1 : text, &at, 10);
    return ng_sub_set_of(set, moves, count, error);
}

ng_status read_terms(term_reader *reader, term_source *source, const char *set, ng_error *error) {
    ng_sub_set *found = NULL;
    if (set) NG_TRY(find_set(&found, set, error));
    reader->game.set = found;
    const ng_status status = source(reader, error);
    ng_sub_set_free(found);
    return status;
}
