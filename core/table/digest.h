/* A digest under way. Each kind turns the heaps into bytes, and chains the hashes of chunks of
 * those, as docs/formats.md defines. It can be read at any heap and then go on. */
#ifndef NG_TABLE_DIGEST_H
#define NG_TABLE_DIGEST_H

#include "base/digest.h"
#include "core/table/stretch.h"

typedef enum { NG_DIGEST_OF_BITS, NG_DIGEST_OF_COLD_HEAPS, NG_DIGEST_OF_VALUES } ng_digest_kind;

typedef struct {
    ng_digest_kind kind;
    uint64_t end;     /* the heaps below this are in it */
    uint64_t chained; /* the digest of its whole chunks */
    XXH3_state_t *chunk, *spare;
    size_t in_chunk;   /* bytes */
    uint8_t last_bits; /* which do not fill a byte yet */
} ng_running_digest;

/* Free it even if this returns false, for want of memory. */
bool ng_digest_init(ng_running_digest *digest, ng_digest_kind kind);
void ng_digest_free(ng_running_digest *digest);

/* Goes on from a heap at which a chunk begins, given the digest there. */
void ng_digest_restart(ng_running_digest *digest, uint64_t end, uint64_t chained);

/* Adds what the stretch has from the digest's end on. */
void ng_digest_add(ng_running_digest *digest, const ng_stretch *stretch, uint32_t threads);

uint64_t ng_digest_so_far(const ng_running_digest *digest);

#endif
