/* Lists winners or losers. A term's place is in the filtered sequence that starts at 1, so the
 * lists of adjoining ranges join into one. */
#include "base/bits.h"
#include "base/compiler.h"
#include "base/sized.h"
#include "core/runtime/terms.h"
#include "numgames/factor_subtractor.h"
#include "sieve/primes.h"

#include <stdlib.h>

enum { LARGEST_MODULUS = 1000000 };

typedef struct {
    ng_fs_listing asked;
    ng_term_stream stream;
} lister;

static void offer(lister *list, uint64_t n) {
    if (list->asked.modulus > 1 && n % list->asked.modulus != list->asked.residue) return;
    if (n < list->asked.first) list->stream.before++;
    else ng_terms_add(&list->stream, n);
}

static ng_status list_squares(lister *list, ng_fs_table *table, ng_error *error) {
    const uint64_t last_root = ng_isqrt(list->asked.last);
    list->stream.before = 0;
    for (uint64_t root = 1; root <= last_root && ng_terms_flush(&list->stream); root++) {
        const uint64_t n = root * root;
        const uint64_t *outcomes = NULL;
        uint64_t words = 0;
        NG_TRY(ng_fs_outcomes(table, n / 64, &outcomes, &words, error));
        if (ng_bit(outcomes, n % 64) != list->asked.losers) offer(list, n);
    }
    return NG_OK;
}

static ng_status count_earlier_terms(lister *list, ng_fs_table *table, ng_error *error) {
    const uint64_t last = list->asked.first - 1;
    const uint32_t modulus = list->asked.modulus;
    const uint32_t residue = list->asked.residue;
    uint64_t *const counts = calloc(modulus, sizeof *counts);
    if (!counts) return NG_OUT_OF_MEMORY(error);
    const ng_status status = ng_fs_count(table, 0, last, modulus, counts, error);
    const uint64_t members = last / modulus + (residue && residue <= last % modulus);
    list->stream.before = list->asked.losers ? members - counts[residue] : counts[residue];
    free(counts);
    return status;
}

static ng_status list_numbers(lister *list, ng_fs_table *table, ng_error *error) {
    const uint64_t first = list->asked.first;
    const uint64_t last = list->asked.last;
    NG_TRY(count_earlier_terms(list, table, error));
    for (uint64_t word = first / 64; word <= last / 64 && ng_terms_flush(&list->stream);) {
        const uint64_t *outcomes = NULL;
        uint64_t count = 0;
        NG_TRY(ng_fs_outcomes(table, word, &outcomes, &count, error));
        for (uint64_t i = 0; i < count && list->stream.wanted; i++, word++)
            for (uint64_t bits = list->asked.losers ? ~outcomes[i] : outcomes[i];
                 bits && list->stream.wanted;) {
                const uint64_t n = 64 * word + ng_take_lowest(&bits, 0);
                if (n >= first && n <= last) offer(list, n);
            }
    }
    return NG_OK;
}

static ng_status list_range(lister *list, const ng_run *run, ng_error *error) {
    ng_fs_table *table = NULL;
    NG_TRY(ng_fs_open(&table, list->asked.last, run, error));
    const ng_status status =
        list->asked.squares ? list_squares(list, table, error) : list_numbers(list, table, error);
    ng_terms_flush(&list->stream);
    const ng_status closed = ng_fs_close(table, status == NG_OK ? error : NULL);
    return status == NG_OK ? closed : status;
}

static bool class_has_squares(const ng_fs_listing *asked) {
    for (uint64_t root = 0; root < asked->modulus; root++)
        if (root * root % asked->modulus == asked->residue) return true;
    return false;
}

/* Nobody knows where the last term is, so the limit grows until it is reached. */
static ng_status list_terms(lister *list, const ng_run *run, ng_error *error) {
    ng_fs_listing *const asked = &list->asked;
    if (asked->squares && !class_has_squares(asked))
        return NG_FAIL(error, NG_BAD_INPUT, "no square has that residue");
    const double spacing = asked->squares ? (double)asked->terms : asked->modulus;
    const double guess = (double)asked->first + 2.4 * (double)asked->terms * spacing;
    asked->last = guess < 1e18 ? (uint64_t)guess + 9999 : UINT64_MAX;
    for (; list->stream.wanted; asked->last *= 4) {
        NG_TRY(list_range(list, run, error));
        asked->first = asked->last + 1;
    }
    return NG_OK;
}

ng_status ng_fs_list(const ng_fs_listing *listing, const ng_run *run, ng_term_visitor *visit,
                     void *context, ng_error *error) {
    NG_REQUIRE(listing && visit, error);
    lister list = {.stream = {visit, context, .before = 0}};
    ng_fs_listing *const asked = &list.asked;
    NG_TRY(ng_copy_sized(asked, sizeof *asked, listing, error));
    if (asked->first > asked->last) return NG_FAIL(error, NG_BAD_INPUT, "the range runs backward");
    if (!asked->first) asked->first = 1;
    if (!asked->modulus) asked->modulus = 1;
    if (asked->residue >= asked->modulus || asked->modulus > LARGEST_MODULUS)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "the residue must be below the modulus, and that at most 10^6");
    ng_run timed;
    NG_TRY(ng_terms_begin(&list.stream, asked->terms, asked->last, run, &timed, error));
    return asked->last == NG_NO_LIMIT ? list_terms(&list, &timed, error)
                                      : list_range(&list, &timed, error);
}
