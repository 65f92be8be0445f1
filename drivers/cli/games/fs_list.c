/* fs list. A term's index is its place in the filtered sequence that starts at 1, so the lists of
 * adjoining ranges join into one b-file. */
#include "base/compiler.h"
#include "drivers/cli/games/fs_table.h"
#include "sieve/primes.h"

#include <stdlib.h>

enum { LARGEST_FILTER = 1000000 };

typedef struct {
    range numbers;
    uint64_t residue, modulus;
    bool losers, squares;
    int64_t offset;
    uint64_t before; /* terms before the next one */
    uint64_t terms;  /* still to print */
} listing;

static bool wants_more(const request *asked, const listing *list) {
    return list->terms && output_ok(&asked->rows.out);
}

static void offer(request *asked, listing *list, uint64_t n) {
    if (list->modulus > 1 && n % list->modulus != list->residue) return;
    const int64_t index = list->offset + (int64_t)list->before++;
    if (n < list->numbers.first) return;
    write_term(&asked->rows, index, n);
    list->terms--;
}

static ng_status list_squares(request *asked, ng_fs_table *table, void *details, ng_error *error) {
    listing *const list = details;
    list->before = 0;
    for (uint64_t root = 1; root <= ng_isqrt(list->numbers.last) && wants_more(asked, list);
         root++) {
        const uint64_t n = root * root, *outcomes = NULL;
        uint64_t words = 0;
        NG_TRY(ng_fs_outcomes(table, n / 64, &outcomes, &words, error));
        if ((*outcomes >> n % 64 & 1) != list->losers) offer(asked, list, n);
    }
    return NG_OK;
}

static ng_status count_earlier_terms(ng_fs_table *table, listing *list, ng_error *error) {
    const uint64_t last = list->numbers.first - 1;
    uint64_t *const counts = calloc(list->modulus, sizeof *counts);
    if (!counts) return NG_OUT_OF_MEMORY(error);
    const ng_status status = ng_fs_count(table, 0, last, (uint32_t)list->modulus, counts, error);
    const uint64_t members =
        last / list->modulus + (list->residue && list->residue <= last % list->modulus);
    list->before = list->losers ? members - counts[list->residue] : counts[list->residue];
    free(counts);
    return status;
}

static ng_status list_numbers(request *asked, ng_fs_table *table, void *details, ng_error *error) {
    listing *const list = details;
    const range numbers = list->numbers;
    NG_TRY(count_earlier_terms(table, list, error));
    const uint64_t *outcomes = NULL;
    for (uint64_t word = numbers.first / 64, left = 0;
         word <= numbers.last / 64 && wants_more(asked, list); word++, left--) {
        if (!left) NG_TRY(ng_fs_outcomes(table, word, &outcomes, &left, error));
        for (uint64_t bits = *outcomes++ ^ -(uint64_t)list->losers; bits && list->terms;
             bits &= bits - 1) {
            const uint64_t n = 64 * word + (uint64_t)__builtin_ctzll(bits);
            if (n >= numbers.first && n <= numbers.last) offer(asked, list, n);
        }
    }
    return NG_OK;
}

static ng_status read_residue(const char *text, listing *list, ng_error *error) {
    const size_t length = strcspn(text, "/");
    char residue[32] = {0};
    if (!text[length] || length >= sizeof residue)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "'%s' is not a residue and a modulus. Write it like 5/6", text);
    memcpy(residue, text, length);
    NG_TRY(parse_number(residue, &list->residue, error));
    NG_TRY(parse_number(text + length + 1, &list->modulus, error));
    if (list->residue < list->modulus && list->modulus <= LARGEST_FILTER) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "in '%s', the residue must be below the modulus, and that at most 10^6", text);
}

/* Whether some square is in the residue class; if none is, --terms would never end. */
static bool class_has_squares(const listing *list) {
    for (uint64_t root = 0; root < list->modulus; root++)
        if (root * root % list->modulus == list->residue) return true;
    return false;
}

/* Nobody knows where the last term is, so the limit grows until it is reached. */
static ng_status list_terms(request *asked, listing *list, fs_question *question, ng_error *error) {
    if (list->squares && !class_has_squares(list))
        return NG_FAIL(error, NG_BAD_INPUT, "no square has that residue");
    const double guess =
        2.4 * (double)list->terms * (list->squares ? (double)list->terms : (double)list->modulus);
    for (uint64_t limit = guess < 1e18 ? (uint64_t)guess + 10000 : UINT64_MAX;
         wants_more(asked, list); limit *= 4) {
        list->numbers = (range){list->numbers.last + 1, limit};
        NG_TRY(with_fs_table(asked, limit, question, list, error));
    }
    return NG_OK;
}

ng_status run_fs_list(request *asked, ng_error *error) {
    listing list = {.modulus = 1,
                    .losers = asked->values[OPTION_LOSERS],
                    .squares = asked->values[OPTION_SQUARES],
                    .offset = 1,
                    .terms = UINT64_MAX};
    if (asked->values[OPTION_RESIDUE])
        NG_TRY(blame_option(OPTION_RESIDUE,
                            read_residue(asked->values[OPTION_RESIDUE], &list, error), error));
    NG_TRY(option_number(asked, OPTION_TERMS, 1, NG_FS_LIMIT, &list.terms, error));
    NG_TRY(option_offset(asked, &list.offset, error));
    fs_question *const question = list.squares ? list_squares : list_numbers;
    if (!asked->argument_count && asked->values[OPTION_TERMS])
        return list_terms(asked, &list, question, error);
    if (!asked->argument_count)
        return NG_FAIL(error, NG_BAD_INPUT, "fs list needs a limit N, a range A..B, or --terms K");
    NG_TRY(parse_limit_or_range(asked->arguments[0], &list.numbers, error));
    list.numbers.first += !list.numbers.first;
    return with_fs_table(asked, list.numbers.last, question, &list, error);
}
