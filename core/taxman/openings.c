/* The best game after each first pick. Each is a search of its own, from that position. */
#include "core/taxman/range/range.h"
#include "core/taxman/range/store.h"
#include "core/taxman/replay.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    ng_taxman_visitor *visit;
    void *context;
    bool has_enough;
} listener;

static bool pass_on(void *context, const ng_taxman_result *result) {
    listener *const to = context;
    to->has_enough = !to->visit(to->context, result);
    return true;
}

static ng_status solve_opening(const ng_taxman_job *job, ng_run run, listener *to,
                               ng_error *error) {
    char folder[PATH_MAX + 32];
    if (run.checkpoint) {
        snprintf(folder, sizeof folder, "%s/opening-%" PRIu32 "-%" PRIu32, run.checkpoint,
                 job->last, job->after.picks[job->after.count - 1]);
        run.checkpoint = folder;
    }
    return ng_taxman_solve(job, &run, pass_on, to, error);
}

/* `is_removed` is NULL if nothing is. */
static ng_status solve_board(uint32_t n, ng_taxman_moves played, const bool *is_removed,
                             const ng_run *run, listener *to, ng_error *error) {
    uint32_t removed[NG_TAXMAN_SOLVE_LIMIT];
    uint32_t picks[NG_TAXMAN_SOLVE_LIMIT + 1];
    uint64_t score = 0;
    for (uint32_t i = 0; i < played.count; i++) picks[i] = played.picks[i];
    ng_taxman_job job = {
        .first = n, .last = n, .after = {picks, played.count + 1}, .removed = removed};
    for (uint32_t m = 1; is_removed && m <= n; m++)
        if (is_removed[m]) removed[job.removed_count++] = m;
    for (uint32_t pick = 2; pick <= n && !to->has_enough; pick++) {
        picks[played.count] = pick;
        const ng_status legality =
            ng_taxman_replay_without(is_removed, n, job.after, NULL, &score, error);
        if (legality == NG_BAD_INPUT) continue;
        NG_TRY(legality);
        NG_TRY(solve_opening(&job, *run, to, error));
    }
    return NG_OK;
}

ng_status ng_taxman_openings(const ng_taxman_job *job, const ng_run *run, ng_taxman_visitor *visit,
                             void *context, ng_error *error) {
    NG_REQUIRE(job && visit, error);
    if (job->start.count) return NG_FAIL(error, NG_BAD_INPUT, "openings take no starting game");
    ng_run shared = run ? *run : (ng_run){0};
    if (shared.started <= 0) shared.started = ng_seconds();
    NG_TRY(ng_taxman_check_job(job, error));
    bool *removed = NULL;
    NG_TRY(ng_taxman_mark_removed((ng_taxman_setup){job->last, job->removed, job->removed_count},
                                  &removed, error));
    uint64_t score = 0;
    ng_status status =
        ng_taxman_replay_without(removed, job->last, job->after, NULL, &score, error);
    if (status == NG_OK) status = ng_taxman_claim_folder(&shared, error);
    listener to = {.visit = visit, .context = context};
    for (uint32_t n = job->first; status == NG_OK && n <= job->last && !to.has_enough; n++)
        status = solve_board(n, job->after, removed, &shared, &to, error);
    free(removed);
    return status;
}
