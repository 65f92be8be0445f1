#include "core/factor_subtractor/ranks/ranks.h"

#include "base/system/machine.h"
#include "core/factor_subtractor/ranks/exchange.h"
#include "core/factor_subtractor/ranks/stripes.h"

struct ng_fs_ranks {
    ng_team *team;
    ng_fs_engine *engine;
    ng_fs_partners partners;
    ng_fs_stripes stripes;
    ng_fs_mailbox mailbox;
    uint64_t handed_out; /* the next finished segment that other ranks may need */
};

/* What the leader tells the others first. */
typedef struct {
    uint64_t limit, compresses;
} table_job;

static ng_status agree(void *context, ng_status status, ng_error *error) {
    return ng_team_agree(((ng_fs_ranks *)context)->team, status, error);
}

static bool decide_window(void *context, ng_fs_window *window, ng_fs_layout layout, bool stop) {
    ng_fs_ranks *const ranks = context;
    ng_fs_stripes_transfer_rows(&ranks->stripes, layout);
    ranks->mailbox.stop = stop;
    const ng_fs_exchange exchange = ng_fs_exchange_of(&ranks->mailbox);
    ng_fs_window_decide(window, layout, &exchange, NULL);
    return ranks->mailbox.stop;
}

static void end_windows(void *context) {
    ng_team *const team = ((ng_fs_ranks *)context)->team;
    team->finish_transfers(team);
}

static ng_status finish_segments(void *context, uint64_t end, ng_error *error) {
    return ng_fs_stripes_finish_segments(&((ng_fs_ranks *)context)->stripes, end, error);
}

/* All ranks call this once, with how they have fared so far. */
static ng_status join(ng_fs_ranks *ranks, ng_status status, ng_error *error) {
    NG_TRY(ng_team_agree(ranks->team, status, error));
    ng_fs_engine *const engine = ranks->engine;
    ng_fs_stripes_init(&ranks->stripes, ranks->team, &engine->store, &engine->plan.sharing);
    ranks->mailbox.team = ranks->team;
    ranks->partners = (ng_fs_partners){.context = ranks,
                                       .agree = agree,
                                       .decide_window = decide_window,
                                       .end_windows = end_windows,
                                       .finish_segments = finish_segments};
    engine->partners = &ranks->partners;
    return NG_OK;
}

static void free_buffers(ng_fs_ranks *ranks) {
    ng_bytes_free(&ranks->stripes.message);
    ng_bytes_free(&ranks->mailbox.message);
    ng_list_free(&ranks->mailbox.pairs);
}

ng_status ng_fs_ranks_recruit(ng_fs_ranks **ranks, ng_fs_engine *engine, uint64_t limit,
                              ng_error *error) {
    *ranks = NULL;
    if (!ng_team_is_free(engine->runner->run.team)) return NG_OK;
    *ranks = calloc(1, sizeof **ranks);
    if (!*ranks) return NG_OUT_OF_MEMORY(error);
    (*ranks)->team = ng_runner_recruit(engine->runner, &ng_fs_table_role);
    (*ranks)->engine = engine;
    const table_job job = {limit, engine->store.archive != NULL};
    ng_team_tell_others((*ranks)->team, &job, sizeof job);
    return join(*ranks, NG_OK, error);
}

void ng_fs_ranks_release(ng_fs_ranks *ranks) {
    if (!ranks) return;
    ng_team_release(ranks->team);
    free_buffers(ranks);
    free(ranks);
}

void ng_fs_ranks_restart(ng_fs_ranks *ranks) {
    if (!ranks) return;
    ranks->stripes.sent_for = (ng_fs_layout){0};
    ranks->handed_out = 0;
}

ng_status ng_fs_ranks_step(ng_fs_ranks *ranks, ng_error *error) {
    if (!ranks->engine->decided) {
        NG_TRY(ng_fs_stripes_hand_out(&ranks->stripes, &ranks->handed_out, error));
        if (ranks->handed_out < ranks->engine->store.count) return NG_OK;
    }
    ng_team_order(ranks->team, NG_FS_ORDER_STEP, 0);
    return ng_fs_engine_step(ranks->engine, error);
}

static ng_status set_up(ng_fs_ranks *ranks, ng_runner *runner, const ng_run *run, ng_error *error) {
    table_job job;
    ranks->team->receive(ranks->team, 0, &job, sizeof job);
    NG_TRY(ng_runner_init(runner, run, NULL, NULL, error));
    runner->run.threads = ng_granted_threads(runner->run.threads);
    ng_fs_plan plan;
    NG_TRY(ng_fs_make_plan(&plan, job.limit, &runner->run, job.compresses, error));
    return ng_fs_engine_init(ranks->engine, runner, plan, 0, job.compresses, error);
}

static void follow_order(ng_fs_ranks *ranks, ng_order order, ng_error *error) {
    switch (order.kind) {
    case NG_FS_ORDER_START:
        ng_fs_engine_cut(ranks->engine, order.value);
        ng_fs_ranks_restart(ranks);
        break;
    case NG_FS_ORDER_KEEP: ng_fs_stripes_keep(&ranks->stripes, order.value); break;
    case NG_FS_ORDER_LEND: ng_fs_stripes_lend(&ranks->stripes, order.value); break;
    default: ng_fs_engine_step(ranks->engine, error);
    }
}

/* The leader hears of each failure, and decides what follows. */
static void serve(ng_team *team, const ng_run *run) {
    ng_runner runner;
    ng_fs_engine engine = {0};
    ng_fs_ranks ranks = {.team = team, .engine = &engine};
    ng_error error;
    const bool has_joined = join(&ranks, set_up(&ranks, &runner, run, &error), &error) == NG_OK;
    for (ng_order order; (order = ng_team_next_order(team)).kind && has_joined;)
        follow_order(&ranks, order, &error);
    free_buffers(&ranks);
    ng_fs_engine_free(&engine);
}

const ng_role ng_fs_table_role = {"factor-subtractor", serve};
