#include "core/heap/fingerprint.h"

#include "base/compiler.h"
#include "base/digest.h"

enum { EVERY_HEAP_TO = 100000, SPREAD = 256 /* a later gap is up to this share of the heap */ };

static const double slice = 0.1; /* seconds */

bool ng_heap_fingerprint_init(ng_heap_fingerprint *print, uint64_t largest) {
    print->next = 1;
    return ng_primes_init(&print->primes, (uint32_t)ng_isqrt(largest) + 1);
}

void ng_heap_fingerprint_free(ng_heap_fingerprint *print) {
    ng_primes_free(&print->primes);
    ng_list_free(&print->hashes);
}

/* The order of the moves, and any repeats, change no game. */
static ng_status add_heap(ng_heap_fingerprint *print, const ng_heap_window *window, uint64_t n,
                          ng_error *error) {
    const ng_heap heap = ng_heap_alone(window->workers, &print->primes, n);
    NG_TRY(ng_heap_list_moves(window->workers, &heap, error));
    const ng_list *const moves = &window->workers->moves.listed;
    print->hashes.count = 0;
    for (size_t at = 0; at < moves->count; at += 1 + moves->items[at]) {
        ng_list choice = {.items = moves->items + at + 1, .count = moves->items[at]};
        ng_list_sort(&choice);
        ng_list_add(&print->hashes, ng_hash(choice.items, choice.count * sizeof *choice.items));
    }
    ng_list_sort(&print->hashes);
    if (print->hashes.out_of_memory) return NG_OUT_OF_MEMORY(error);
    print->digest = ng_digest_append(
        print->digest, ng_hash(print->hashes.items, print->hashes.count * sizeof(uint64_t)));
    return NG_OK;
}

ng_status ng_heap_fingerprint_extend(ng_heap_fingerprint *print, const ng_heap_window *window,
                                     uint64_t end, ng_error *error) {
    const double deadline = ng_seconds() + slice;
    while (print->next < end && ng_seconds() < deadline) {
        const uint64_t n = print->next;
        /* The rule is never asked about a heap of the start. */
        if (n > window->game->start_count) NG_TRY(add_heap(print, window, n, error));
        print->next += 1 + (n < EVERY_HEAP_TO ? 0 : ng_hash(&n, sizeof n) % (n / SPREAD));
    }
    print->end = ng_min(print->next, end);
    return NG_OK;
}
