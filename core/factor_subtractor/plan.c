#include "core/factor_subtractor/plan.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/system/machine.h"
#include "core/runtime/team/team.h"
#include "numgames/factor_subtractor.h"

#include <inttypes.h>

enum {
    SLOTS_TO_READ = 4,
    MOST_BORROWED_ROWS = 64,
    THREADS_WORTH_A_WRITER = 16, /* fewer lose less by waiting for the writes */
};

static uint64_t window_length(const ng_fs_plan *plan) {
    return ng_fs_longest_window(plan->sharing, plan->last);
}

/* A step's last window may run past it, and the segment before it can still be asked about. */
static uint64_t recent_segments(const ng_fs_plan *plan) {
    return ng_fs_all_blocks(plan->sharing) + window_length(plan) / NG_FS_SEGMENT + 2;
}

static uint64_t most_slots(const ng_fs_plan *plan) {
    return ng_min(ng_fs_most_to_be_read(plan->last) + recent_segments(plan),
                  plan->last / NG_FS_SEGMENT + 1);
}

bool ng_fs_plan_keeps_all_read(const ng_fs_plan *plan) {
    return plan->sharing.shares == 1 && plan->slots >= most_slots(plan);
}

static uint64_t fewest_slots(const ng_fs_plan *plan, const ng_run *run, uint64_t borrowed_rows) {
    const uint64_t shares = plan->sharing.shares;
    if (shares == 1 && !run->checkpoint) return most_slots(plan);
    uint64_t slots = ng_fs_most_read_by(window_length(plan), plan->last);
    if (shares > 1) {
        /* For a question, and for its share of two windows. */
        const uint64_t in_share = window_length(plan) / shares / NG_FS_SEGMENT + 2;
        const uint64_t borrowed = borrowed_rows * (2 + 2 * in_share);
        slots = ng_max(slots,
                       plan->stripe.newest + ng_fs_most_to_be_read(plan->last) / shares + borrowed);
    }
    return ng_min(slots + recent_segments(plan), most_slots(plan));
}

/* With ranks, each keeps so many of the newest segments that only the first rows read older ones.
 */
static ng_fs_plan with_borrowed_rows(ng_fs_plan plan, const ng_run *run, uint64_t rows) {
    const ng_fs_sharing sharing = plan.sharing;
    plan.stripe = sharing.shares == 1 ? (ng_fs_stripe){.every = !run->checkpoint}
                                      : (ng_fs_stripe){sharing.shares, sharing.share,
                                                       plan.last / NG_FS_SEGMENT / rows};
    plan.slots = fewest_slots(&plan, run, rows);
    return plan;
}

static uint64_t bytes_for(ng_fs_plan plan, bool compresses) {
    const uint64_t per_segment = sizeof(ng_fs_record) + 2 * sizeof(uint64_t *);
    return NG_BASE_MEMORY + plan.slots * NG_FS_SEGMENT_BYTES +
           plan.last / NG_FS_SEGMENT * per_segment + 2 * ng_isqrt(plan.last) +
           ng_fs_window_bytes(plan.sharing, plan.last) +
           (compresses ? ng_fs_plan_threads(&plan) * (uint64_t)NG_FS_CODEC_BYTES : 0);
}

/* Borrowing about two rows for each rank keeps the bytes that a rank receives for a number
 * constant. Borrowing more saves memory. Only whole segments are archived. */
static ng_fs_plan least_plan(uint64_t limit, const ng_run *run, uint32_t threads, bool compresses) {
    const ng_team *const team = run->team;
    const bool has_writer = compresses && !team && threads >= THREADS_WORTH_A_WRITER;
    const ng_fs_plan plan = {
        .last =
            compresses ? limit | (NG_FS_SEGMENT - 1) : ng_max(limit | 63, NG_FS_FIRST_WINDOW - 1),
        .sharing = {threads - has_writer, team ? team->size : 1, team ? team->rank : 0},
        .has_writer = has_writer};
    const uint64_t rows = ng_min(9 * (uint64_t)plan.sharing.shares / 4, MOST_BORROWED_ROWS);
    const ng_fs_plan fast = with_borrowed_rows(plan, run, rows);
    const ng_fs_plan small = with_borrowed_rows(plan, run, MOST_BORROWED_ROWS);
    return bytes_for(fast, compresses) > run->memory && small.slots < fast.slots ? small : fast;
}

static uint64_t least_bytes(uint64_t limit, const ng_run *run, uint32_t threads, bool compresses) {
    return bytes_for(least_plan(limit, run, threads, compresses), compresses);
}

static ng_status refuse(uint64_t limit, const ng_run *run, bool compresses, ng_error *error) {
    char advice[160] = "Allow it more memory";
    uint64_t scale = 1;
    for (uint32_t exponent = 1; 10 * scale < limit; exponent++, scale *= 10)
        for (uint32_t digits = 10; digits < 100; digits++)
            if (digits * scale < limit &&
                least_bytes(digits * scale, run, 1, compresses) <= run->memory)
                snprintf(advice, sizeof advice,
                         "Try a limit up to %" PRIu32 ".%" PRIu32 "e%" PRIu32, digits / 10,
                         digits % 10, exponent);
    ng_run on_disk = *run;
    on_disk.checkpoint = "";
    const char *const more =
        run->team         ? ", or more ranks"
        : run->checkpoint ? ", if the disk has room for N/16 bytes"
        : least_bytes(limit, &on_disk, 1, true) <= run->memory
            ? ", or add a checkpoint folder, which needs N/16 bytes of disk instead"
            : "";
    return NG_FAIL(error, NG_TOO_LARGE,
                   "a table up to %" PRIu64 " needs %s of memory; %s is available.\n%s%s.", limit,
                   ng_format_size(least_bytes(limit, run, 1, compresses)).text,
                   ng_format_size(run->memory).text, advice, more);
}

ng_status ng_fs_make_plan(ng_fs_plan *plan, uint64_t limit, const ng_run *run, bool compresses,
                          ng_error *error) {
    uint32_t threads = run->threads;
    while (threads > 1 && least_bytes(limit, run, threads, compresses) > run->memory) threads--;
    *plan = least_plan(limit, run, threads, compresses);
    const uint64_t least = bytes_for(*plan, compresses);
    if (least > run->memory) {
        plan->slots = SLOTS_TO_READ;
        return refuse(limit, run, compresses, error);
    }
    /* A margin, since the budget may be all the memory that the machine has left. */
    const uint64_t spare = run->team ? 0 : (run->memory - least) / 8 * 7 / NG_FS_SEGMENT_BYTES;
    plan->slots = ng_min(most_slots(plan), plan->slots + spare);
    return NG_OK;
}

ng_status ng_fs_plan_whole(ng_fs_plan *plan, const ng_run *run, ng_error *error) {
    plan->slots = plan->last / NG_FS_SEGMENT + 1;
    const uint64_t bytes = bytes_for(*plan, false);
    if (bytes <= run->memory) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE,
                   "that whole table needs %s of memory; %s is available.\nTry a smaller limit, or "
                   "add a checkpoint folder.",
                   ng_format_size(bytes).text, ng_format_size(run->memory).text);
}

uint64_t ng_fs_planned_bytes(uint64_t limit, const ng_run *run, bool is_limit_given,
                             uint32_t ranks) {
    ng_run shared = *run;
    ng_team team = {.size = ranks};
    shared.team = ranks > 1 ? &team : NULL;
    const bool compresses = run->checkpoint;
    const uint64_t least = least_bytes(limit, &shared, run->threads, compresses);
    ng_fs_plan plan;
    const bool fits = ng_fs_make_plan(&plan, limit, &shared, compresses, NULL) == NG_OK;
    if (run->any_order && !compresses) ng_fs_plan_whole(&plan, run, NULL);
    else if (!fits) return least;
    return ng_max(is_limit_given ? 0 : least, bytes_for(plan, compresses));
}

ng_status ng_fs_check_limit(uint64_t limit, ng_error *error) {
    if (limit <= NG_FS_LIMIT) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE,
                   "%" PRIu64 " is too large: Factor Subtractor goes up to 10^14", limit);
}
