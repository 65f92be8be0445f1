/* The built-in rules. docs/heap.md credits each game. */
#include "base/compiler.h"
#include "numgames/heap.h"

const ng_heap_rule *ng_heap_built_in(size_t index) {
    static const ng_heap_rule rules[] = {
        {.name = "sum-from-product",
         .formula = "n - a - b for a, b in factorizations(n)",
         .description = "Move to n - a - b, for any a * b = n with a + b <= n"},
        {.name = "prime-factors",
         .formula = "n - p for p in primes(n)",
         .description = "Subtract a prime factor of n"},
        {.name = "proper-divisors",
         .formula = "n - d for d in divisors(n) if d < n",
         .description = "Subtract a divisor of n below n"},
        {.name = "factor-subtractor",
         .formula = "(n - a, n - b) for a, b in factorizations(n)",
         .has_choices = true,
         .description = "Write n as two factors above 1; the opponent subtracts one of them"},
        {.name = "three-factors",
         .formula = "(n - a, n - b, n - c) for a, b, c in factorizations(n)",
         .has_choices = true,
         .description = "Write n as three factors above 1; the opponent subtracts one of them"},
    };
    return index < NG_LENGTH(rules) ? &rules[index] : NULL;
}
