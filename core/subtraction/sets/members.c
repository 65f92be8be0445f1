/* A set's members in decimal, since those of a fast-growing set soon pass 2^64. */
#include "core/subtraction/sets/set.h"
#include "core/subtraction/sets/terms.h"
#include "core/table/table.h"

enum { BYTES_FOR_A_DIGIT = 16 }; /* of a term, while it is made and printed */

typedef struct {
    uint64_t first, last;
    uint64_t count; /* of the members before the next */
    ng_runner runner;
    ng_sub_member_visitor *visit;
    void *context;
    bool more;
    ng_bytes digits;
} listing;

static bool list_term(void *context, const mpz_t term) {
    listing *const list = context;
    if (list->last != NG_NO_LIMIT && mpz_cmp_ui(term, list->last) > 0) {
        list->more = false;
        return false;
    }
    if (mpz_cmp_ui(term, list->first) < 0) {
        list->count++;
        return !ng_runner_should_stop(&list->runner);
    }
    /* GMP aborts if it runs out of memory, so there must be room for the next term too. */
    const size_t length = mpz_sizeinbase(term, 10) + 2;
    if (BYTES_FOR_A_DIGIT * length > list->runner.run.memory) list->digits.out_of_memory = true;
    char *const digits = (char *)ng_bytes_reserve(&list->digits, length);
    list->more = !list->digits.out_of_memory &&
                 list->visit(list->context, list->count, mpz_get_str(digits, 10, term)) &&
                 !ng_runner_should_stop(&list->runner);
    list->count++;
    return list->more;
}

static ng_status visit_from_first(const ng_sub_set *set, listing *list, ng_error *error) {
    const ng_formula *formula = ng_sub_is_sieved(set) ? NULL : set->formula;
    ng_formula polynomial;
    if (list->first && set->polynomial) {
        NG_TRY(ng_formula_parse_value(&polynomial, set->polynomial, error));
        formula = &polynomial;
    }
    return formula ? ng_sub_terms_visit(formula, list->first, &list->count, list_term, list, error)
                   : ng_sub_visit_members(set, list_term, list, error);
}

ng_status ng_sub_members(const ng_sub_set *set, uint64_t first, uint64_t last, const ng_run *run,
                         ng_sub_member_visitor *visit, void *context, ng_error *error) {
    NG_REQUIRE(set && visit, error);
    NG_TRY(ng_check_range(first, last, error));
    if (ng_sub_is_sieved(set) && last > NG_SUB_ENGINE_LIMIT && last != NG_NO_LIMIT)
        return NG_FAIL(error, NG_TOO_LARGE, "the members of %s are listed only up to 10^14",
                       set->name);
    listing list = {.first = first, .last = last, .visit = visit, .context = context, .more = true};
    NG_TRY(ng_runner_init(&list.runner, run, NULL, NULL, error));
    ng_status status = visit_from_first(set, &list, error);
    if (list.digits.out_of_memory) status = NG_OUT_OF_MEMORY(error);
    ng_bytes_free(&list.digits);
    NG_TRY(status);
    NG_TRY(ng_runner_poll(&list.runner, error));
    return set->generate && list.more
               ? NG_FAIL(error, NG_TOO_LARGE, "numgames lists only %" PRIu64 " members of %s",
                         list.count, set->name)
               : NG_OK;
}
