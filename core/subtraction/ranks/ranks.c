#include "core/subtraction/ranks/ranks.h"

typedef struct {
    uint64_t limit;
    bool misere, paired, is_finite;
    char name[sizeof((ng_sub_set){0}).name];
} terms;

void ng_sub_send_task(const ng_sub_task *task) {
    terms sent = {task->limit, task->misere, task->paired, ng_sub_is_finite(task->set), {0}};
    memcpy(sent.name, task->set->name, sizeof sent.name);
    ng_team_tell_others(task->team, &sent, sizeof sent);
    ng_team_tell_others(task->team, task->set->finite.items,
                        task->set->finite.count * sizeof(uint64_t));
}

static ng_list receive_list(ng_team *team) {
    ng_bytes message = {0};
    const size_t count = ng_team_receive(team, 0, &message).left / sizeof(uint64_t);
    return (ng_list){(void *)message.data, count, count, false};
}

static ng_status set_up(ng_sub_task *task, ng_sub_set **set, void **state, const ng_run *run,
                        ng_error *error) {
    terms given;
    task->team->receive(task->team, 0, &given, sizeof given);
    ng_list members = receive_list(task->team);
    const ng_status status = given.is_finite
                                 ? ng_sub_set_of(set, members.items, members.count, error)
                                 : ng_sub_set_named(set, given.name, error);
    ng_list_free(&members);
    NG_TRY(status);
    *task = (ng_sub_task){*set, given.limit, given.misere, given.paired, .team = task->team};
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    NG_TRY(ng_runner_has_memory(&runner, ng_sub_engine_for(*set)->bytes(task), error));
    return ng_sub_engine_for(*set)->open(state, task, &runner.run, error);
}

void ng_sub_help(ng_team *team, const ng_run *run) {
    ng_sub_task task = {.team = team};
    ng_sub_set *set = NULL;
    void *state = NULL;
    ng_error error;
    ng_team_agree(team, set_up(&task, &set, &state, run, &error), &error);
    for (ng_order order; (order = ng_team_next_order(team)).kind && state;) {
        const ng_sub_engine *const engine = ng_sub_engine_for(set);
        ng_list cold = order.kind == NG_SUB_ORDER_LEARN ? receive_list(team) : (ng_list){0};
        if (order.kind == NG_SUB_ORDER_LEARN) engine->learn(state, &cold);
        else ng_team_agree(team, engine->step(state, &order.value, &cold, &error), &error);
        ng_list_free(&cold);
    }
    if (state) ng_sub_engine_for(set)->close(state);
    ng_sub_set_free(set);
}
