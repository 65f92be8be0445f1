/* The built-in rules. They use the public interface alone. docs/heap.md credits each game. */
#include "base/compiler.h"
#include "numgames/heap.h"

/* For a divisor of a heap. It is exact, and quicker than dividing integers. */
static inline uint64_t quotient(uint64_t n, uint64_t divisor) {
    return (uint64_t)(int64_t)((double)(int64_t)n / (double)(int64_t)divisor);
}

/* A larger array on the stack is slow where the compiler probes each of its pages. */
enum { FEW_DIVISORS = 256 };

static void offer_all_sums(const ng_heap *heap, ng_heap_moves *moves) {
    size_t count = 0;
    const uint64_t *const divisors = ng_heap_divisors(moves, &count);
    for (size_t i = 1; 2 * i < count; i++)
        if (!ng_heap_offer(moves, heap->n - divisors[i] - divisors[count - 1 - i])) return;
}

/* Most heaps win by one of their first few moves, so the divisors are made only as they are needed.
 * Of a and b, one has at most half of the last prime's power. */
static void sum_from_product(void *context, const ng_heap *heap, ng_heap_moves *moves) {
    (void)context;
    uint64_t divisors[FEW_DIVISORS];
    size_t count = 1;
    divisors[0] = 1;
    for (uint32_t i = 0; i < heap->prime_count; i++) {
        const uint32_t halvings = i + 1 == heap->prime_count ? 1 : 0;
        const size_t more = count * (heap->exponents[i] >> halvings);
        if (count + more > FEW_DIVISORS) {
            offer_all_sums(heap, moves);
            return;
        }
        for (size_t j = 0; j < more; j++) {
            const uint64_t a = divisors[count++] = divisors[j] * heap->primes[i];
            if (!ng_heap_offer(moves, heap->n - a - quotient(heap->n, a))) return;
        }
    }
}

static void prime_factors(void *context, const ng_heap *heap, ng_heap_moves *moves) {
    (void)context;
    for (uint32_t i = heap->prime_count; i-- > 0;)
        if (!ng_heap_offer(moves, heap->n - heap->primes[i])) return;
}

static void proper_divisors(void *context, const ng_heap *heap, ng_heap_moves *moves) {
    (void)context;
    size_t count = 0;
    const uint64_t *const divisors = ng_heap_divisors(moves, &count);
    for (size_t i = count - 1; i-- > 0;)
        if (!ng_heap_offer(moves, heap->n - divisors[i])) return;
}

static void factor_subtractor(void *context, const ng_heap *heap, ng_heap_moves *moves) {
    (void)context;
    size_t count = 0;
    const uint64_t *const divisors = ng_heap_divisors(moves, &count);
    for (size_t i = 1; 2 * i < count; i++) {
        const uint64_t left[] = {heap->n - divisors[i], heap->n - divisors[count - 1 - i]};
        if (!ng_heap_offer_choice(moves, left, 2)) return;
    }
}

/* With a <= b <= c, both a and b are at most the square root of n. */
static void three_factors(void *context, const ng_heap *heap, ng_heap_moves *moves) {
    (void)context;
    const uint64_t n = heap->n;
    size_t count = 0;
    const uint64_t *const divisors = ng_heap_divisors(moves, &count);
    for (size_t i = 1; 2 * i < count; i++) {
        const uint64_t a = ng_min(divisors[i], divisors[count - 1 - i]);
        const uint64_t rest = quotient(n, a);
        for (size_t j = 1; a * a <= rest && 2 * j < count; j++) {
            const uint64_t b = ng_min(divisors[j], divisors[count - 1 - j]);
            const uint64_t c = quotient(rest, b);
            if (((a <= b) & (b <= c) & (b * c == rest)) &&
                !ng_heap_offer_choice(moves, (const uint64_t[]){n - a, n - b, n - c}, 3))
                return;
        }
    }
}

const ng_heap_rule *ng_heap_built_in(size_t index) {
    static const ng_heap_rule rules[] = {
        {.name = "sum-from-product",
         .offer_moves = sum_from_product,
         .description = "Move to n - a - b, for any a * b = n with a + b <= n"},
        {.name = "prime-factors",
         .offer_moves = prime_factors,
         .description = "Subtract a prime factor of n"},
        {.name = "proper-divisors",
         .offer_moves = proper_divisors,
         .description = "Subtract a divisor of n below n"},
        {.name = "factor-subtractor",
         .offer_moves = factor_subtractor,
         .has_choices = true,
         .description = "Write n as two factors above 1; the opponent subtracts one of them"},
        {.name = "three-factors",
         .offer_moves = three_factors,
         .has_choices = true,
         .description = "Write n as three factors above 1; the opponent subtracts one of them"},
    };
    return index < NG_LENGTH(rules) ? &rules[index] : NULL;
}
