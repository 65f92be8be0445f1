#include "core/factor_subtractor/plan.h"

#include "core/factor_subtractor/relay.h"
#include "core/runtime/machine.h"
#include "core/runtime/memory.h"

#include <inttypes.h>

/* Only whole segments are archived. */
uint64_t ng_fs_rounded_limit(uint64_t limit, const ng_run *run) {
    return run->checkpoint ? limit | (NG_FS_SEGMENT - 1)
                           : ng_max(limit | 63, NG_FS_FIRST_BLOCK - 1);
}

static uint64_t bytes_beside_slots(uint64_t limit, const ng_run *run) {
    const uint64_t per_segment = sizeof(ng_fs_record) + 3 * sizeof(uint64_t);
    return NG_BASE_MEMORY + ng_fs_tail_segments(limit) * NG_FS_SEGMENT_BYTES +
           ng_min(run->threads, NG_FS_MOST_WORKERS) * ng_max(ng_fs_block_bytes(limit), 2 << 20) +
           limit / NG_FS_SEGMENT * per_segment + 2 * ng_isqrt(limit) +
           (run->checkpoint ? NG_FS_CODECS * NG_FS_CODEC_BYTES : 0);
}

static uint64_t fewest_slots(uint64_t limit, const ng_run *run) {
    if (run->team) {
        /* Its own stripe, and what it borrows for the rows. */
        const uint64_t slots = ng_fs_most_slots(limit) / run->team->size +
                               ng_fs_fewest_slots(limit, run->double_check) + 1;
        return ng_min(slots, ng_fs_most_slots(limit));
    }
    return run->checkpoint ? ng_fs_fewest_slots(limit, run->double_check) : ng_fs_most_slots(limit);
}

static uint64_t least_bytes(uint64_t limit, const ng_run *run) {
    limit = ng_fs_rounded_limit(limit, run);
    return bytes_beside_slots(limit, run) + fewest_slots(limit, run) * NG_FS_SEGMENT_BYTES;
}

static ng_status refuse(uint64_t limit, const ng_run *run, ng_error *error) {
    char advice[160] = "Allow it more memory.";
    uint64_t scale = 1;
    for (uint32_t exponent = 1; 10 * scale < limit; exponent++, scale *= 10)
        for (uint32_t digits = 10; digits < 100; digits++)
            if (digits * scale < limit && least_bytes(digits * scale, run) <= run->memory)
                snprintf(advice, sizeof advice,
                         "Try a limit up to %" PRIu32 ".%" PRIu32 "e%" PRIu32 "%s.", digits / 10,
                         digits % 10, exponent,
                         run->team ? ", or more ranks"
                         : run->checkpoint
                             ? ""
                             : ", or add a checkpoint folder, which lets the table live on disk");
    return NG_FAIL(error, NG_TOO_LARGE,
                   "a table up to %" PRIu64 " needs %s of memory; %s is available.\n%s", limit,
                   ng_format_size(least_bytes(limit, run)).text, ng_format_size(run->memory).text,
                   advice);
}

ng_status ng_fs_plan(uint64_t limit, const ng_run *run, uint64_t *slots, ng_error *error) {
    const uint64_t least = least_bytes(limit, run);
    if (least > run->memory) return refuse(limit, run, error);
    limit = ng_fs_rounded_limit(limit, run);
    /* A margin, since the budget may be all the memory that the machine has left. */
    const uint64_t spare = run->team ? 0 : (run->memory - least) / 8 * 7 / NG_FS_SEGMENT_BYTES;
    *slots = ng_min(ng_fs_most_slots(limit), fewest_slots(limit, run) + spare);
    return NG_OK;
}
