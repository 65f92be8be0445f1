/* A rule of your own: subtract a power of a prime that divides the heap. */
#include <inttypes.h>
#include <numgames/heap.h>
#include <stdio.h>

static void prime_powers(void *context, const ng_heap *heap, ng_heap_moves *moves) {
    (void)context;
    for (uint32_t i = 0; i < heap->prime_count; i++)
        for (uint64_t power = heap->primes[i]; heap->n % power == 0; power *= heap->primes[i])
            ng_heap_offer(moves, heap->n - power);
}

int main(void) {
    const ng_heap_rule rule = {.name = "prime-powers", .offer_moves = prime_powers};
    const ng_heap_game game = {.rule = &rule};
    ng_table *table = NULL;
    ng_error error;
    uint64_t cold = 0;
    ng_status status = ng_heap_open(&table, &game, 1000000, NULL, &error);
    if (status == NG_OK) status = ng_table_count(table, 1, 1000000, 1, &cold, &error);
    ng_table_close(table, NULL);
    if (status == NG_OK) printf("%" PRIu64 " cold heaps\n", cold);
    else fprintf(stderr, "%s\n", error.message);
    return status != NG_OK;
}
