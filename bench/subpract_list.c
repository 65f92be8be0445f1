/* Tests a b-file of subpract's cold positions against the rule, where a plain sieve would take too
 * long. No move may join two of them, and each of some random other heaps must have a move to one.
 * It cannot show that none is missing. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_POSITIONS = 10000 };

/* Stewart's criterion: no prime factor exceeds one more than the divisor sum of the part before. */
static bool is_practical(uint64_t rest) {
    uint64_t divisor_sum = 1;
    for (uint64_t p = 2; rest > divisor_sum + 1; p++) {
        if (p > divisor_sum + 1 || p * p > rest) return false;
        uint64_t powers = 1;
        for (; rest % p == 0; rest /= p) powers = powers * p + 1;
        divisor_sum *= powers;
    }
    return true;
}

static bool reaches_cold(uint64_t heap, const uint64_t *cold, size_t count) {
    for (size_t i = 0; i < count && cold[i] < heap; i++)
        if (is_practical(heap - cold[i])) return true;
    return false;
}

static bool is_listed(uint64_t heap, const uint64_t *cold, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (cold[i] == heap) return true;
    return false;
}

static void test_heap(uint64_t heap, const uint64_t *cold, size_t count) {
    if (is_listed(heap, cold, count) != reaches_cold(heap, cold, count)) return;
    printf("Heap %" PRIu64 " breaks the rule.\n", heap);
    exit(1);
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: subpract_list N SAMPLES < b275432.txt\n", stderr), 2;
    const double limit = strtod(argv[1], NULL);
    const uint64_t samples = (uint64_t)strtod(argv[2], NULL);
    static uint64_t cold[MOST_POSITIONS];
    size_t count = 0;
    for (char term[32]; count < MOST_POSITIONS && scanf("%*s %31s", term) == 1; count++)
        cold[count] = strtoull(term, NULL, 10);
    for (size_t i = 0; i < count; i++) test_heap(cold[i], cold, count);
    srand48(1);
    for (uint64_t i = 0; i < samples; i++) test_heap((uint64_t)(drand48() * limit), cold, count);
    printf("%zu cold positions and %" PRIu64 " random heaps keep the rule.\n", count, samples);
}
