/* A rule's function may change and keep its name, so a checkpoint knows it by a digest of its
 * moves: from every heap up to 10^5, and from a spread of larger ones. docs/formats.md defines it.
 */
#ifndef NG_HEAP_FINGERPRINT_H
#define NG_HEAP_FINGERPRINT_H

#include "core/heap/window/window.h"

typedef struct {
    uint64_t digest;
    uint64_t end;  /* it covers the heaps below this */
    uint64_t next; /* the next heap that goes into it */
    ng_primes primes;
    ng_list hashes; /* of one heap's moves */
} ng_heap_fingerprint;

/* It starts as all zero, and may go as far as `largest`. Free it even if this fails. */
bool ng_heap_fingerprint_init(ng_heap_fingerprint *print, uint64_t largest);
void ng_heap_fingerprint_free(ng_heap_fingerprint *print);

/* Goes toward `end`, for a fraction of a second. */
ng_status ng_heap_fingerprint_extend(ng_heap_fingerprint *print, const ng_heap_window *window,
                                     uint64_t end, ng_error *error);

#endif
