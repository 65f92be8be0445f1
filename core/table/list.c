/* A table's sequences. A term's place is in the whole filtered sequence, so the lists of adjoining
 * ranges join into one. The terms before a range are counted, and not listed, wherever that can be
 * done; so with a period, a far range costs only its own length. */
#include "base/compiler.h"
#include "core/table/count.h"
#include "sieve/primes.h"

#include <math.h>

enum { HEAPS_BETWEEN_POLLS = 1 << 20 };

typedef struct {
    ng_table *table;
    ng_listing asked;
    bool lists_hot;
    ng_term_visitor *visit;
    void *context;
    uint64_t before;      /* terms of the sequence before the next */
    uint64_t wanted;      /* terms yet to be visited; 0 once the visitor has had enough */
    uint32_t next_record; /* the least nim-value that would be one */
} lister;

static void give_terms(lister *list, const uint64_t *terms, size_t count) {
    count = ng_min(count, list->wanted);
    list->wanted -= count;
    if (count && !list->visit(list->context, list->before, terms, count)) list->wanted = 0;
    list->before += count;
}

/* For a sequence whose earlier terms can only be found one by one. */
static void give_heap(lister *list, uint64_t n) {
    if (n < list->asked.first) list->before++;
    else give_terms(list, &n, 1);
}

static bool is_in_class(const ng_listing *asked, uint64_t n) {
    return n % asked->modulus == asked->residue;
}

static void give_heaps(lister *list, ng_stretch rest) {
    uint64_t heaps[NG_BATCH];
    while (rest.first < rest.end && list->wanted) {
        const size_t count = ng_stretch_take(&rest, list->lists_hot, heaps);
        size_t kept = list->asked.modulus == 1 ? count : 0;
        for (size_t i = kept; i < count; i++)
            if (is_in_class(&list->asked, heaps[i])) heaps[kept++] = heaps[i];
        give_terms(list, heaps, kept);
    }
}

static void give_values(lister *list, ng_stretch part) {
    uint64_t values[NG_BATCH];
    for (uint64_t first = part.first; first < part.end && list->wanted; first += NG_BATCH) {
        const size_t count = ng_min(part.end - first, NG_BATCH);
        for (size_t i = 0; i < count; i++) values[i] = part.values[first + i - part.origin];
        give_terms(list, values, count);
    }
}

NG_CLONED_FOR(NG_X86_V3)
static uint16_t largest_of(const uint16_t *values, size_t count) {
    uint16_t largest = 0;
    for (size_t i = 0; i < count; i++) largest = values[i] > largest ? values[i] : largest;
    return largest;
}

static void give_records(lister *list, ng_stretch part) {
    for (uint64_t first = part.first; first < part.end && list->next_record <= part.largest;
         first += NG_BATCH) {
        const uint16_t *const values = part.values + (first - part.origin);
        const size_t count = ng_min(part.end - first, NG_BATCH);
        if (largest_of(values, count) < list->next_record) continue;
        for (size_t i = 0; i < count; i++) {
            if (values[i] < list->next_record) continue;
            list->next_record = values[i] + 1U;
            give_heap(list, first + i);
        }
    }
}

static void give_squares(lister *list, ng_stretch part) {
    const uint64_t first_root = part.first ? ng_isqrt(part.first - 1) + 1 : 0;
    for (uint64_t root = first_root, n = root * root; n < part.end; root++, n = root * root)
        if (is_in_class(&list->asked, n) && (ng_stretch_value(&part, n) > 0) == list->lists_hot)
            give_heap(list, n);
}

/* The heaps from `first` up to `end` that have the listed outcome and residue. */
static ng_status count_heaps(const lister *list, uint64_t first, uint64_t end, uint64_t *count,
                             ng_error *error) {
    const ng_listing *const asked = &list->asked;
    *count = 0;
    if (first >= end) return NG_OK;
    uint64_t *const counts = calloc(asked->modulus, sizeof *counts);
    if (!counts) return NG_OUT_OF_MEMORY(error);
    const ng_status status =
        ng_table_add_counts(list->table, first, end - 1, asked->modulus, counts, error);
    *count = counts[asked->residue];
    if (asked->sequence == NG_LIST_OTHERS)
        *count = ng_class_size(first, end, asked->residue, asked->modulus) - *count;
    free(counts);
    return status;
}

/* With a period, the terms may end long before the limit. */
static ng_status cut_at_last_term(const lister *list, uint64_t first, uint64_t *end,
                                  ng_error *error) {
    const ng_table *const table = list->table;
    if (!table->period || list->asked.sequence == NG_LIST_NIM_VALUES) return NG_OK;
    uint64_t later_terms = 0;
    if (list->asked.sequence != NG_LIST_RECORDS)
        NG_TRY(count_heaps(list, ng_max(first, table->preperiod), *end, &later_terms, error));
    if (!later_terms) *end = ng_min(*end, table->preperiod + table->period);
    return NG_OK;
}

static ng_status list_between(lister *list, uint64_t first, uint64_t end, ng_error *error) {
    NG_TRY(cut_at_last_term(list, first, &end, error));
    for (ng_stretch part = {.end = first}; part.end < end && list->wanted;) {
        const uint64_t last = ng_min(end, part.end + HEAPS_BETWEEN_POLLS) - 1;
        NG_TRY(ng_table_read(list->table, part.end, last, &part, error));
        if (list->asked.sequence == NG_LIST_NIM_VALUES) give_values(list, part);
        else if (list->asked.sequence == NG_LIST_RECORDS) give_records(list, part);
        else if (list->asked.squares) give_squares(list, part);
        else give_heaps(list, part);
    }
    return NG_OK;
}

/* About where the last term is, if somewhat under half of all heaps are terms. */
static uint64_t guess_last_heap(const ng_listing *asked) {
    const double usual_gap = 2.4;
    const double terms = (double)asked->terms;
    if (!asked->terms) return asked->last;
    if (asked->sequence >= NG_LIST_NIM_VALUES) return asked->first + asked->terms - 1;
    const double length = usual_gap * terms * (asked->squares ? terms : asked->modulus);
    return (uint64_t)fmin((double)asked->first + length, (double)INT64_MAX);
}

/* Each round lists as far as the table's limit, which may then grow. */
static ng_status list_in_rounds(lister *list, ng_error *error) {
    ng_table *const table = list->table;
    const ng_listing *const asked = &list->asked;
    const uint64_t guess = guess_last_heap(asked);
    const uint64_t start = ng_min(asked->first, table->family->first_heap);
    NG_TRY(ng_table_cover(table, asked->first, guess, asked->last, error));
    uint64_t first = asked->first;
    if (asked->sequence == NG_LIST_RECORDS || asked->squares) first = start;
    else if (asked->sequence == NG_LIST_NIM_VALUES) list->before = first - start;
    else NG_TRY(count_heaps(list, start, first, &list->before, error));
    for (;;) {
        NG_TRY(list_between(list, first, ng_min(asked->last, table->limit) + 1, error));
        const bool is_at_end = table->period && table->limit == table->family->largest_heap;
        first = table->limit + 1;
        if (!list->wanted || first > asked->last || (is_at_end && asked->last == NG_NO_LIMIT))
            return NG_OK;
        NG_TRY(ng_table_cover(table, first, guess, asked->last, error));
    }
}

static bool class_has_squares(const ng_listing *asked) {
    for (uint64_t root = 0; root < asked->modulus; root++)
        if (is_in_class(asked, root * root)) return true;
    return false;
}

static ng_status check_listing(const ng_table *table, const ng_listing *asked, ng_error *error) {
    if (asked->sequence > NG_LIST_RECORDS)
        return NG_FAIL(error, NG_BAD_INPUT, "there is no such sequence");
    if (!asked->terms && asked->last == NG_NO_LIMIT)
        return NG_FAIL(error, NG_BAD_INPUT, "a listing needs a limit, or a count of terms");
    if (asked->residue >= asked->modulus || asked->modulus > NG_LARGEST_MODULUS)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "the residue must be below the modulus, and that at most 10^6");
    if (asked->squares && asked->last == NG_NO_LIMIT && !class_has_squares(asked))
        return NG_FAIL(error, NG_BAD_INPUT, "no square has that residue");
    if (asked->sequence < NG_LIST_NIM_VALUES) return NG_OK;
    if (asked->squares || asked->modulus > 1)
        return NG_FAIL(error, NG_BAD_INPUT, "a list of nim-values or records takes no filter");
    return ng_table_require_nim_values(table, error);
}

ng_status ng_table_list(ng_table *table, const ng_listing *listing, ng_term_visitor *visit,
                        void *context, ng_error *error) {
    NG_REQUIRE(table && listing && visit, error);
    lister list = {.table = table,
                   .asked = *listing,
                   .lists_hot = table->family->counts_hot == (listing->sequence == NG_LIST_COUNTED),
                   .visit = visit,
                   .context = context,
                   .wanted = listing->terms ? listing->terms : UINT64_MAX};
    if (!listing->modulus) list.asked.modulus = 1;
    NG_TRY(check_listing(table, &list.asked, error));
    NG_TRY(ng_table_begin_open_ended(table, listing->first, listing->last, error));
    return list_in_rounds(&list, error);
}
