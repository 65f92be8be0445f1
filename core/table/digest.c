#include "core/table/digest.h"

#include "base/compiler.h"

enum { ITEMS_IN_A_CHUNK = 1 << 16, CHUNKS_AT_ONCE = 256, WORTH_THREADS = 4 << 20 /* bytes */ };

static const size_t chunk_bytes[] = {[NG_DIGEST_OF_BITS] = NG_CHUNK / 8,
                                     [NG_DIGEST_OF_COLD_HEAPS] =
                                         ITEMS_IN_A_CHUNK * sizeof(uint64_t),
                                     [NG_DIGEST_OF_VALUES] = ITEMS_IN_A_CHUNK * sizeof(uint16_t)};

bool ng_digest_init(ng_running_digest *digest, ng_digest_kind kind) {
    *digest =
        (ng_running_digest){.kind = kind, .chunk = XXH3_createState(), .spare = XXH3_createState()};
    return digest->chunk && digest->spare && XXH3_64bits_reset(digest->chunk) == XXH_OK;
}

void ng_digest_free(ng_running_digest *digest) {
    XXH3_freeState(digest->chunk);
    XXH3_freeState(digest->spare);
}

static void begin_chunk(ng_running_digest *digest, uint64_t chained) {
    digest->chained = chained;
    digest->in_chunk = 0;
    XXH3_64bits_reset(digest->chunk);
}

void ng_digest_restart(ng_running_digest *digest, uint64_t end, uint64_t chained) {
    digest->end = end;
    begin_chunk(digest, chained);
}

/* These two return how many bytes they took. */
static size_t add_whole_chunks(ng_running_digest *digest, const uint8_t *bytes, size_t size,
                               uint32_t threads) {
    const size_t length = chunk_bytes[digest->kind];
    const size_t chunks = ng_min(size / length, CHUNKS_AT_ONCE);
    uint64_t hashes[CHUNKS_AT_ONCE];
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (size >= WORTH_THREADS)
    for (size_t i = 0; i < chunks; i++) hashes[i] = ng_hash(bytes + i * length, length);
    for (size_t i = 0; i < chunks; i++)
        digest->chained = ng_digest_append(digest->chained, hashes[i]);
    return chunks * length;
}

static size_t add_to_chunk(ng_running_digest *digest, const uint8_t *bytes, size_t size) {
    const size_t taken = ng_min(size, chunk_bytes[digest->kind] - digest->in_chunk);
    XXH3_64bits_update(digest->chunk, bytes, taken);
    digest->in_chunk += taken;
    if (digest->in_chunk == chunk_bytes[digest->kind])
        begin_chunk(digest, ng_digest_append(digest->chained, XXH3_64bits_digest(digest->chunk)));
    return taken;
}

static void add_bytes(ng_running_digest *digest, const void *start, size_t size, uint32_t threads) {
    const uint8_t *const bytes = start;
    for (size_t done = 0; done < size;) {
        const bool has_whole_chunk = !digest->in_chunk && size - done >= chunk_bytes[digest->kind];
        done += has_whole_chunk ? add_whole_chunks(digest, bytes + done, size - done, threads)
                                : add_to_chunk(digest, bytes + done, size - done);
    }
}

/* The byte that the last stretch left unfinished is read again. */
static void add_bits(ng_running_digest *digest, const ng_stretch *part) {
    const uint8_t *const bytes = (const uint8_t *)part->wins + (part->first - part->origin) / 8;
    const size_t whole = part->end / 8 - part->first / 8;
    add_bytes(digest, bytes, whole, 1);
    if (part->end % 8) digest->last_bits = bytes[whole] & (uint8_t)((1U << part->end % 8) - 1);
}

static void add_values_as_bits(ng_running_digest *digest, const ng_stretch *part) {
    for (uint64_t origin = part->first / 64 * 64; origin < part->end; origin += NG_BATCH) {
        uint64_t wins[NG_BATCH / 64] = {0};
        const uint64_t end = ng_min(origin + NG_BATCH, part->end);
        for (uint64_t n = origin; n < end; n++)
            wins[(n - origin) / 64] |= (uint64_t)(ng_stretch_value(part, n) > 0) << n % 64;
        add_bits(digest, &(ng_stretch){ng_max(origin, part->first), end, origin, .wins = wins});
    }
}

static void add_cold_heaps(ng_running_digest *digest, ng_stretch rest) {
    uint64_t cold[NG_BATCH];
    while (rest.first < rest.end)
        add_bytes(digest, cold, ng_stretch_take(&rest, false, cold) * sizeof *cold, 1);
}

void ng_digest_add(ng_running_digest *digest, const ng_stretch *stretch, uint32_t threads) {
    if (digest->end >= stretch->end) return;
    const ng_stretch part = ng_stretch_part(stretch, digest->end, stretch->end);
    switch (digest->kind) {
    case NG_DIGEST_OF_BITS:
        if (part.wins) add_bits(digest, &part);
        else add_values_as_bits(digest, &part);
        break;
    case NG_DIGEST_OF_COLD_HEAPS:
        if (!ng_stretch_is_list(&part)) add_cold_heaps(digest, part);
        else add_bytes(digest, part.cold, part.cold_count * sizeof *part.cold, threads);
        break;
    case NG_DIGEST_OF_VALUES:
        add_bytes(digest, part.values + (part.first - part.origin),
                  (part.end - part.first) * sizeof *part.values, threads);
    }
    digest->end = part.end;
}

uint64_t ng_digest_so_far(const ng_running_digest *digest) {
    const bool has_last_bits = digest->kind == NG_DIGEST_OF_BITS && digest->end % 8;
    if (!digest->in_chunk && !has_last_bits) return digest->chained;
    XXH3_copyState(digest->spare, digest->chunk);
    if (has_last_bits) XXH3_64bits_update(digest->spare, &digest->last_bits, 1);
    return ng_digest_append(digest->chained, XXH3_64bits_digest(digest->spare));
}
