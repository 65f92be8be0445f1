#include "core/subtraction/sets/generators.h"

#include "base/list.h"

/* Moves `term` on to the n-th, n from 1. It starts at 1, and so does `other`, which is for the
 * recurrence's own use. */
typedef void recurrence(mpz_t term, mpz_t other, unsigned long n);

static bool follow(recurrence *next, ng_sub_term_visitor *visit, void *context) {
    mpz_t term;
    mpz_t other;
    mpz_init_set_ui(term, 1);
    mpz_init_set_ui(other, 1);
    for (unsigned long n = 2; visit(context, term); n++) next(term, other, n);
    mpz_clears(term, other, NULL);
    return true;
}

#define GENERATOR(name, ...)                                                                       \
    static void next_##name(mpz_t term, mpz_t other, unsigned long n) {                            \
        (void)other, (void)n;                                                                      \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    bool ng_sub_##name(ng_sub_term_visitor *visit, void *context) {                                \
        return follow(next_##name, visit, context);                                                \
    }

GENERATOR(squares, mpz_add_ui(term, term, 2 * n - 1))
GENERATOR(cubes, mpz_ui_pow_ui(term, n, 3))
GENERATOR(triangular, mpz_add_ui(term, term, n))
GENERATOR(powers_of_2, mpz_mul_ui(term, term, 2))
GENERATOR(factorials, mpz_mul_ui(term, term, n))
GENERATOR(fibonacci, mpz_add(other, other, term), mpz_swap(term, other))
GENERATOR(telephone, mpz_mul_ui(other, other, n - 1), mpz_add(other, other, term),
          mpz_swap(term, other))
GENERATOR(left_factorials, mpz_mul_ui(other, other, n - 1), mpz_add(term, term, other))

/* Products of the first primes whose exponents never rise. */
static void add_products(ng_list *found, uint64_t product, size_t index, uint32_t most) {
    static const uint8_t primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53};
    ng_list_add(found, product);
    for (uint32_t exponent = 1;
         exponent <= most && !__builtin_mul_overflow(product, primes[index], &product); exponent++)
        add_products(found, product, index + 1, exponent);
}

/* This one ends at 2^64. */
bool ng_sub_hardy_ramanujan(ng_sub_term_visitor *visit, void *context) {
    ng_list found = {0};
    add_products(&found, 1, 0, 64);
    ng_list_sort(&found);
    const bool whole = !found.out_of_memory;
    mpz_t term;
    for (size_t i = 0;
         whole && i < found.count && visit(context, mpz_roinit_n(term, &found.items[i], 1));)
        i++;
    ng_list_free(&found);
    return whole;
}

enum { MOST_NETWORKS = 2000 };

/* A network is a multiset of those that are not parallel, and from two edges on, half are not. So
 * n a(n) is the sum of c(k) a(n - k), where c(k) sums d b(d) over d dividing k, and a = 2b. */
bool ng_sub_series_parallel(ng_sub_term_visitor *visit, void *context) {
    mpz_t all[MOST_NETWORKS + 1];
    mpz_t sums[MOST_NETWORKS + 1];
    mpz_t weighted;
    for (size_t n = 0; n <= MOST_NETWORKS; n++) mpz_inits(all[n], sums[n], NULL);
    mpz_init(weighted);
    for (size_t n = 1; n <= MOST_NETWORKS; n++) {
        mpz_add_ui(weighted, sums[n], n == 1);
        for (size_t k = 1; k < n; k++) mpz_addmul(weighted, sums[k], all[n - k]);
        for (size_t multiple = n; multiple <= MOST_NETWORKS; multiple += n)
            mpz_add(sums[multiple], sums[multiple], weighted);
        mpz_divexact_ui(all[n], weighted, n);
        if (n > 1) mpz_mul_ui(all[n], all[n], 2);
        if (!visit(context, all[n])) break;
    }
    for (size_t n = 0; n <= MOST_NETWORKS; n++) mpz_clears(all[n], sums[n], NULL);
    mpz_clear(weighted);
    return true;
}
