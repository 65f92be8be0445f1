#include "drivers/cli/verify/cells.h"

#include "base/compiler.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

enum { FEWEST_ROUNDED_DIGITS = 6, OUR_DIGITS = 12 };

static const char separators[] = " \t,;\"[]", digits[] = "0123456789";

static size_t significant_digits(const char *number) {
    size_t count = 0;
    for (number += strspn(number, "+-0."); isdigit((unsigned char)*number) || *number == '.';
         number++)
        count += *number != '.';
    return count;
}

/* A fraction may have been rounded, but only to digits that still mean something. */
static bool is_same_fraction(const char *theirs, size_t length, const char *ours) {
    char *end = NULL;
    const double given = strtod(theirs, &end);
    if (end != theirs + length || !isfinite(given)) return false;
    const double computed = strtod(ours, NULL);
    const size_t shown =
        ng_max(ng_min(significant_digits(theirs), OUR_DIGITS), FEWEST_ROUNDED_DIGITS);
    const double last_place = pow(10, floor(log10(fabs(given))) + 1 - (double)shown);
    return fabs(given - computed) <= 0.501 * last_place;
}

static bool is_fraction(const char *word, size_t length) {
    return strspn(word, "0123456789.e+-") == length && starts_like_number(word) &&
           strcspn(word + 1, ".+-") + 1 < length;
}

bool has_same_words(const char *theirs, const char *ours) {
    for (;;) {
        theirs += strspn(theirs, separators);
        ours += strspn(ours, separators);
        const size_t their_length = strcspn(theirs, separators);
        const size_t our_length = strcspn(ours, separators);
        if (!their_length || !our_length) return their_length == our_length;
        if ((their_length != our_length || strncasecmp(theirs, ours, our_length) != 0) &&
            !(is_fraction(ours, our_length) && is_same_fraction(theirs, their_length, ours)))
            return false;
        theirs += their_length;
        ours += our_length;
    }
}

bool has_same_cell(const sheet *in, sheet_row row, size_t column, const char *ours) {
    if (column >= row.width) return has_same_words("", ours);
    char *const theirs = cell_text(in, row.first + column);
    char *const comma = strchr(theirs, ',');
    if (comma && in->separator == ';' && strchr(ours, '.')) *comma = '.';
    if (has_same_words(theirs, ours)) return true;
    uint64_t given = 0;
    uint64_t computed = 0;
    if (cell_truth(ours, &computed)) return cell_truth(theirs, &given) && given == computed;
    ng_error unwanted;
    computed = strtoull(ours, NULL, 10);
    return *ours && !ours[strspn(ours, digits)] && computed < UINT64_MAX &&
           cell_natural(in, row.first + column, &given, &unwanted) == NG_OK && given == computed;
}

static uint64_t number_in(const json_t *row, const char *name) {
    return strtoull(json_string_value(json_object_get(row, name)), NULL, 10);
}

/* It must begin with the picks that ours was held to. */
static ng_status replay_cell(const char *game, const json_t *ours, const taxman_setting *given,
                             uint64_t score, ng_error *error) {
    const ng_taxman_setup board = setup_for(&given->removed, (uint32_t)number_in(ours, "n"));
    const char *our_game = json_string_value(json_object_get(ours, "moves"));
    uint32_t picks[NG_TAXMAN_SOLVE_LIMIT];
    ng_taxman_moves moves = {picks, 0};
    for (char *end = NULL; *(game += strspn(game, separators)); game = end) {
        if (moves.count == NG_LENGTH(picks)) return NG_MISMATCH;
        picks[moves.count++] = clamp_to_32_bits(strtoull(game, &end, 10));
        if (end == game) return NG_MISMATCH;
    }
    for (uint32_t i = 0; i < given->fixed_picks; i++) {
        char *end = NULL;
        const uint64_t pick = strtoull(our_game + strspn(our_game, separators), &end, 10);
        if (i == moves.count || picks[i] != pick) return NG_MISMATCH;
        our_game = end;
    }
    uint64_t replayed = 0;
    const ng_status status = ng_taxman_replay(board, moves, NULL, &replayed, error);
    return status == NG_BAD_INPUT || (status == NG_OK && replayed != score) ? NG_MISMATCH : status;
}

ng_status judge_taxman_cell(const sheet *in, sheet_row row, size_t column, const json_t *ours,
                            const taxman_setting *setting, ng_error *error) {
    const char *const name = column_name(in, column);
    const uint64_t given = strtoull(text_at(in, row, column), NULL, 10);
    const uint64_t best = number_in(ours, "score");
    uint64_t proven = 0;
    const bool is_open =
        cell_truth(text_at(in, row, find_column(in, "proven")), &proven) && !proven;
    if (!strcasecmp(name, "moves"))
        return replay_cell(
            text_at(in, row, column), ours, setting,
            is_open ? strtoull(text_at(in, row, find_column(in, "score")), NULL, 10) : best, error);
    const bool holds = !strcasecmp(name, "proven") ||
                       (!strcasecmp(name, "score") && given <= best) ||
                       (!strcasecmp(name, "upper_bound") && given >= best);
    return is_open && holds ? NG_OK : NG_MISMATCH;
}
