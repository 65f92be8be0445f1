#include "core/subtraction/tally.h"

#include "base/compiler.h"
#include "base/digest.h"

enum {
    DIGEST_CHUNK = 1 << 16,
    CHUNKS_AT_ONCE = 256,
    WORTH_THREADS = 1 << 15, /* cold positions */
    COPIED_COUNTS = 1 << 10, /* the largest modulus for which each thread has counts of its own */
};

typedef struct {
    ng_sub_census *census;
    uint32_t threads;
    XXH3_state_t *chunk; /* that is not yet whole */
    uint64_t in_chunk;
} tally;

static void pass_limits_below(ng_sub_census *census, uint64_t n) {
    for (; census->reached < census->limit_count && census->limits[census->reached] < n;
         census->reached++) {
        uint64_t *const row = census->counts + census->reached * census->modulus;
        if (census->reached + 1 < census->limit_count)
            memcpy(row + census->modulus, row, census->modulus * sizeof *row);
    }
}

static void count_residues(const tally *so_far, uint64_t *counts, const uint64_t *cold,
                           size_t count) {
    const uint32_t modulus = so_far->census->modulus;
    if (modulus == 1) {
        *counts += count;
    } else if (modulus > COPIED_COUNTS || count < WORTH_THREADS) {
        for (size_t i = 0; i < count; i++) counts[cold[i] % modulus]++;
    } else {
#pragma omp parallel for num_threads(so_far->threads) reduction(+ : counts[:modulus])
        for (size_t i = 0; i < count; i++) counts[cold[i] % modulus]++;
    }
}

static void end_chunk(tally *so_far) {
    if (so_far->in_chunk)
        so_far->census->digest =
            ng_digest_append(so_far->census->digest, XXH3_64bits_digest(so_far->chunk));
    so_far->in_chunk = 0;
    XXH3_64bits_reset(so_far->chunk);
}

static size_t digest_whole_chunks(const tally *so_far, const uint64_t *cold, size_t count) {
    const size_t chunks = ng_min(count / DIGEST_CHUNK, CHUNKS_AT_ONCE);
    uint64_t hashes[CHUNKS_AT_ONCE];
#pragma omp parallel for schedule(dynamic) num_threads(so_far->threads) if (chunks > 1)
    for (size_t i = 0; i < chunks; i++)
        hashes[i] = ng_hash(cold + i * DIGEST_CHUNK, DIGEST_CHUNK * sizeof *cold);
    for (size_t i = 0; i < chunks; i++)
        so_far->census->digest = ng_digest_append(so_far->census->digest, hashes[i]);
    return chunks * DIGEST_CHUNK;
}

static size_t digest_part_of_chunk(tally *so_far, const uint64_t *cold, size_t count) {
    const size_t taken = ng_min(count, DIGEST_CHUNK - so_far->in_chunk);
    XXH3_64bits_update(so_far->chunk, cold, taken * sizeof *cold);
    so_far->in_chunk += taken;
    if (so_far->in_chunk == DIGEST_CHUNK) end_chunk(so_far);
    return taken;
}

static bool add_to_tally(void *context, const uint64_t *cold, size_t count) {
    tally *const so_far = context;
    ng_sub_census *const census = so_far->census;
    for (size_t done = 0, end = 0; done < count; done = end) {
        pass_limits_below(census, cold[done]);
        end = ng_count_below(cold, count, census->limits[census->reached] + 1);
        count_residues(so_far, census->counts + census->reached * census->modulus, cold + done,
                       end - done);
    }
    for (size_t done = 0; done < count;)
        done += so_far->in_chunk || count - done < DIGEST_CHUNK
                    ? digest_part_of_chunk(so_far, cold + done, count - done)
                    : digest_whole_chunks(so_far, cold + done, count - done);
    return true;
}

ng_status ng_sub_count_by_engine(ng_sub_task task, ng_sub_census *census, const ng_run *run,
                                 ng_error *error) {
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    tally so_far = {census, runner.run.threads, XXH3_createState(), 0};
    if (!so_far.chunk) return NG_OUT_OF_MEMORY(error);
    end_chunk(&so_far);
    const ng_status status = ng_sub_compute_cold(task, run, add_to_tally, &so_far, error);
    end_chunk(&so_far);
    XXH3_freeState(so_far.chunk);
    census->has_digest = status == NG_OK;
    if (status == NG_OK) pass_limits_below(census, UINT64_MAX);
    return status;
}
