/* Checksums, and the chain of them that names a result. docs/formats.md defines both. */
#ifndef NG_BASE_DIGEST_H
#define NG_BASE_DIGEST_H

#include <stdint.h>
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "words are hashed and stored as they lie in memory, and formats are little-endian");

static inline uint64_t ng_hash(const void *bytes, size_t size) { return XXH3_64bits(bytes, size); }

/* A digest starts at 0. */
static inline uint64_t ng_digest_append(uint64_t digest, uint64_t chunk_hash) {
    const uint64_t pair[2] = {digest, chunk_hash};
    return ng_hash(pair, sizeof pair);
}

#endif
