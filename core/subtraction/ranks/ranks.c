#include "core/subtraction/ranks/ranks.h"

#include "core/subtraction/cold/choice.h"

enum { ORDER_LEARN = 1, ORDER_STEP };

typedef struct {
    uint64_t limit;
    bool misere, paired, is_finite;
    char name[sizeof((ng_sub_set){0}).name];
} task_message;

static void send_list(ng_team *team, const ng_list *list) {
    ng_team_tell_others(team, list->items, list->count * sizeof *list->items);
}

static ng_list receive_list(ng_team *team, uint32_t from) {
    ng_bytes message = {0};
    const size_t count = ng_team_receive(team, from, &message).left / sizeof(uint64_t);
    return (ng_list){(void *)message.data, count, count, false};
}

static ng_status merge(void *context, ng_status status, ng_list *words, ng_error *error) {
    ng_team *const team = context;
    NG_TRY(ng_team_agree(team, status, error));
    send_list(team, words);
    ng_list all = {0};
    for (uint32_t rank = 0; rank < team->size; rank++) {
        ng_list part = rank == team->rank ? *words : receive_list(team, rank);
        ng_list_add_all(&all, part.items, part.count);
        if (rank != team->rank) ng_list_free(&part);
    }
    ng_list_free(words);
    if (all.out_of_memory) team->abort(team, "out of memory");
    *words = all;
    return NG_OK;
}

static ng_sub_partners partners_in(ng_team *team) {
    return (ng_sub_partners){team->rank, team->size, team, merge};
}

void ng_sub_ranks_recruit(ng_sub_ranks *ranks, const ng_runner *runner, ng_sub_task *task) {
    ranks->team = ng_runner_recruit(runner, &ng_sub_cold_role);
    if (!ranks->team) return;
    ranks->partners = partners_in(ranks->team);
    task->partners = &ranks->partners;
    task_message sent = {task->limit, task->misere, task->paired, ng_sub_is_finite(task->set), {0}};
    memcpy(sent.name, task->set->name, sizeof sent.name);
    ng_team_tell_others(ranks->team, &sent, sizeof sent);
    send_list(ranks->team, &task->set->finite);
}

void ng_sub_ranks_release(const ng_sub_ranks *ranks) { ng_team_release(ranks->team); }

void ng_sub_ranks_teach(const ng_sub_ranks *ranks, const ng_list *cold) {
    ng_team_order(ranks->team, ORDER_LEARN, 0);
    if (ranks->team) send_list(ranks->team, cold);
}

void ng_sub_ranks_begin_step(const ng_sub_ranks *ranks, uint64_t done) {
    ng_team_order(ranks->team, ORDER_STEP, done);
}

ng_status ng_sub_ranks_agree(const ng_sub_ranks *ranks, ng_status status, ng_error *error) {
    return ng_team_agree(ranks->team, status, error);
}

typedef struct {
    ng_team *team;
    ng_sub_partners partners;
    ng_sub_set *set;
    ng_sub_task task;
    const ng_sub_engine *engine;
    void *state;
} helper;

static ng_status set_up(helper *self, const ng_run *run, ng_error *error) {
    task_message given;
    self->team->receive(self->team, 0, &given, sizeof given);
    ng_list members = receive_list(self->team, 0);
    const ng_status status = given.is_finite
                                 ? ng_sub_set_of(&self->set, members.items, members.count, error)
                                 : ng_sub_set_named(&self->set, given.name, error);
    ng_list_free(&members);
    NG_TRY(status);
    self->task = (ng_sub_task){self->set, given.limit, given.misere, given.paired,
                               .partners = &self->partners};
    self->engine = ng_sub_engine_for(self->set);
    ng_runner runner;
    NG_TRY(ng_runner_init(&runner, run, NULL, NULL, error));
    NG_TRY(ng_runner_has_memory(&runner, self->engine->bytes(&self->task), error));
    return self->engine->open(&self->state, &self->task, &runner.run, error);
}

static void serve(ng_team *team, const ng_run *run) {
    helper self = {.team = team, .partners = partners_in(team)};
    ng_error error;
    ng_team_agree(team, set_up(&self, run, &error), &error);
    for (ng_order order; (order = ng_team_next_order(team)).kind && self.state;) {
        ng_list cold = order.kind == ORDER_LEARN ? receive_list(team, 0) : (ng_list){0};
        if (order.kind == ORDER_LEARN) self.engine->learn(self.state, &cold);
        else
            ng_team_agree(team, self.engine->step(self.state, &order.value, &cold, &error), &error);
        ng_list_free(&cold);
    }
    if (self.state) self.engine->close(self.state);
    ng_sub_set_free(self.set);
}

const ng_role ng_sub_cold_role = {"cold positions", serve};
