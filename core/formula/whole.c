#include "core/formula/whole.h"

#include "base/compiler.h"
#include "sieve/factor_any.h"

#include <primesieve.h>

enum { MOST_PRIMES = 1000000 };

const char *ng_fault_text(ng_fault fault) {
    static const char *const texts[] = {
        [NG_OVERFLOW] = "overflows, with a number of 2^63 or more",
        [NG_DIVIDES_BY_0] = "divides by 0",
        [NG_NOT_WHOLE] = "has a fraction where it needs a whole number",
        [NG_NOT_POSITIVE] = "gives a number below 1 to a function that needs a positive one",
        [NG_NEGATIVE] = "gives a negative number to a function that takes none",
        [NG_BAD_BASE] = "asks for digits in a base below 2",
        [NG_EMPTY_LIST] = "takes the min or max of an empty list",
        [NG_LONG_RANGE] = "has a range of over 10^7 numbers",
        [NG_FAR_PRIME] = "needs a prime past the first 10^6",
        [NG_LACKS_MEMORY] = "ran out of memory"};
    return texts[fault];
}

void ng_scratch_free(ng_scratch *scratch) {
    ng_list_free(&scratch->items);
    ng_list_free(&scratch->primes);
}

static ng_fault factor(ng_scratch *scratch, int64_t x) {
    if (x < 1) return NG_NOT_POSITIVE;
    if (x != scratch->factored) ng_factor_any(&scratch->factors, (uint64_t)x);
    scratch->factored = x;
    return NG_FINE;
}

static void add_divisors(ng_list *items, const ng_factors *factors) {
    const size_t first = items->count;
    ng_list_add(items, 1);
    for (uint32_t i = 0; i < factors->count; i++) {
        const size_t more = (items->count - first) * factors->exponents[i];
        if (!ng_list_reserve(items, more)) return;
        for (size_t j = 0; j < more; j++)
            items->items[items->count++] = items->items[first + j] * factors->primes[i];
    }
}

ng_fault ng_whole_list(ng_scratch *scratch, ng_operation list, int64_t x, int64_t base) {
    ng_list *const items = &scratch->items;
    if (list == NG_OP_DIGITS) {
        if (x < 0 || base < 2) return x < 0 ? NG_NEGATIVE : NG_BAD_BASE;
        do ng_list_add(items, (uint64_t)(x % base));
        while (x /= base);
    } else {
        NG_UNLESS_FAULT(factor(scratch, x));
        if (list == NG_OP_DIVISORS) add_divisors(items, &scratch->factors);
        else ng_list_add_all(items, scratch->factors.primes, scratch->factors.count);
    }
    return items->out_of_memory ? NG_LACKS_MEMORY : NG_FINE;
}

static ng_fault fold(ng_scratch *scratch, ng_operation operation, ng_operation list, int64_t x,
                     int64_t base, int64_t *result) {
    const size_t first = scratch->items.count;
    NG_UNLESS_FAULT(ng_whole_list(scratch, list, x, base));
    const size_t count = scratch->items.count - first;
    scratch->items.count = first;
    if (!count && operation >= NG_OP_LEAST) return NG_EMPTY_LIST;
    uint64_t total = operation == NG_OP_LEAST ? UINT64_MAX : 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t item = scratch->items.items[first + i];
        if (operation == NG_OP_LEAST) total = ng_min(total, item);
        else if (operation == NG_OP_LARGEST) total = ng_max(total, item);
        else total += operation == NG_OP_SUM ? item : 1;
        if (total > INT64_MAX) return NG_OVERFLOW;
    }
    *result = (int64_t)total;
    return NG_FINE;
}

static ng_fault phi(ng_scratch *scratch, int64_t x, int64_t *result) {
    NG_UNLESS_FAULT(factor(scratch, x));
    for (uint32_t i = 0; i < scratch->factors.count; i++)
        x -= x / (int64_t)scratch->factors.primes[i];
    *result = x;
    return NG_FINE;
}

static bool is_prime(const ng_scratch *scratch, int64_t x) {
    if (x < 2 || x != scratch->factored) return x >= 2 && ng_is_prime((uint64_t)x);
    return scratch->factors.primes[0] == (uint64_t)x;
}

static ng_fault nth_prime(ng_list *primes, int64_t index, int64_t *result) {
    if (index < 1 || index > MOST_PRIMES) return index < 1 ? NG_NOT_POSITIVE : NG_FAR_PRIME;
    if ((size_t)index > primes->count) {
        const size_t count = ng_min(2 * (uint64_t)index, MOST_PRIMES);
        void *const found = primesieve_generate_n_primes(count, 0, UINT64_PRIMES);
        primes->count = 0;
        ng_list_add_all(primes, found, count);
        primesieve_free(found);
        if (!primes->count) return NG_LACKS_MEMORY;
    }
    *result = (int64_t)primes->items[index - 1];
    return NG_FINE;
}

static ng_fault narrow(ng_wide value, int64_t *result) {
    *result = (int64_t)value;
    return *result == value ? NG_FINE : NG_OVERFLOW;
}

/* Of the divisors themselves, or else of 1 for each. */
static ng_fault sum_over_divisors(ng_scratch *scratch, int64_t x, bool of_divisors,
                                  int64_t *result) {
    NG_UNLESS_FAULT(factor(scratch, x));
    ng_wide product = 1;
    for (uint32_t i = 0; i < scratch->factors.count; i++) {
        ng_wide sum = 1;
        for (uint32_t j = 0; j < scratch->factors.exponents[i]; j++)
            sum = sum * (of_divisors ? scratch->factors.primes[i] : 1) + 1;
        product *= sum;
    }
    return narrow(product, result);
}

static ng_fault power(int64_t base, int64_t exponent, int64_t *result) {
    if (exponent < 0) return NG_NOT_WHOLE;
    for (*result = 1; exponent; exponent /= 2) {
        if (exponent % 2) NG_UNLESS_FAULT(narrow((ng_wide)*result * base, result));
        if (exponent > 1) NG_UNLESS_FAULT(narrow((ng_wide)base * base, &base));
    }
    return NG_FINE;
}

static ng_fault factorial(int64_t k, int64_t *result) {
    *result = 1;
    for (int64_t i = 2; i <= k; i++) NG_UNLESS_FAULT(narrow((ng_wide)*result * i, result));
    return k < 0 ? NG_NEGATIVE : NG_FINE;
}

static ng_fault fibonacci(int64_t k, int64_t *result) {
    *result = 0;
    for (int64_t i = 0, before = 1; i < k; i++) {
        const ng_wide next = (ng_wide)*result + before;
        before = *result;
        NG_UNLESS_FAULT(narrow(next, result));
    }
    return k < 0 ? NG_NEGATIVE : NG_FINE;
}

/* As in PARI/GP, it is 0 for a negative k, and binomial(-m, k) is ±binomial(m + k - 1, k). */
static ng_fault binomial(int64_t m, int64_t k, int64_t *result) {
    const ng_wide top = m < 0 ? (ng_wide)k - m - 1 : m;
    const ng_wide fewer = k < top - k ? k : top - k;
    ng_wide size = fewer >= 0;
    for (int64_t i = 0; i < fewer; i++) {
        size = size * (top - i) / (i + 1);
        if (size > (ng_wide)INT64_MAX + 1) return NG_OVERFLOW;
    }
    return narrow(m < 0 && k % 2 ? -size : size, result);
}

static uint64_t size_of(int64_t x) { return x < 0 ? -(uint64_t)x : (uint64_t)x; }

static ng_fault divide(ng_operation operation, int64_t a, int64_t b, int64_t *result) {
    if (!b) return NG_DIVIDES_BY_0;
    if (b == -1) return narrow(operation == NG_OP_DIVIDE ? -(ng_wide)a : 0, result);
    const bool was_rounded_up = a % b && (a < 0) != (b < 0);
    *result = operation == NG_OP_DIVIDE ? a / b - was_rounded_up : a % b + was_rounded_up * b;
    return NG_FINE;
}

ng_fault ng_whole_apply(ng_scratch *scratch, ng_operation operation, ng_operation folded, int64_t a,
                        int64_t b, int64_t *result) {
    switch (operation) {
    case NG_OP_ABS: return narrow(size_of(a), result);
    case NG_OP_ADD: return narrow((ng_wide)a + b, result);
    case NG_OP_SUBTRACT: return narrow((ng_wide)a - b, result);
    case NG_OP_MULTIPLY: return narrow((ng_wide)a * b, result);
    case NG_OP_DIVIDE:
    case NG_OP_MODULO: return divide(operation, a, b, result);
    case NG_OP_POWER: return power(a, b, result);
    case NG_OP_MIN: return narrow(a < b ? a : b, result);
    case NG_OP_MAX: return narrow(a > b ? a : b, result);
    case NG_OP_FACTORIAL: return factorial(a, result);
    case NG_OP_PRIME: return nth_prime(&scratch->primes, a, result);
    case NG_OP_FIBONACCI: return fibonacci(a, result);
    case NG_OP_BINOMIAL: return binomial(a, b, result);
    case NG_OP_GCD: return narrow(ng_gcd(size_of(a), size_of(b)), result);
    case NG_OP_ISQRT: return a < 0 ? NG_NEGATIVE : narrow(ng_isqrt((uint64_t)a), result);
    case NG_OP_ISPRIME: return narrow(is_prime(scratch, a), result);
    case NG_OP_PHI: return phi(scratch, a, result);
    case NG_OP_SIGMA: return sum_over_divisors(scratch, a, true, result);
    case NG_OP_TAU: return sum_over_divisors(scratch, a, false, result);
    case NG_OP_LESS: return narrow(a < b, result);
    case NG_OP_AT_MOST: return narrow(a <= b, result);
    case NG_OP_EQUAL: return narrow(a == b, result);
    case NG_OP_UNEQUAL: return narrow(a != b, result);
    default: return fold(scratch, operation, folded, a, b, result);
    }
}
