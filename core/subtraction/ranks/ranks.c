#include "core/subtraction/ranks/ranks.h"

#include "core/subtraction/cold/choice.h"
#include "core/subtraction/nim/engine.h"

enum { ORDER_LEARN = 1, ORDER_STEP };

typedef struct {
    uint64_t limit;
    uint32_t threads;
    bool misere, paired, is_finite, is_formula;
    char text[NG_FORMULA_LENGTH + 1]; /* the set's formula or name */
} task_message;

static ng_status agree(void *team, ng_status status, ng_error *error) {
    return ng_team_agree(team, status, error);
}

static void merge(void *context, ng_list *words) {
    ng_team *const team = context;
    ng_team_tell_list(team, words);
    ng_list all = {0};
    for (uint32_t rank = 0; rank < team->size; rank++) {
        ng_list part = rank == team->rank ? *words : ng_team_receive_list(team, rank);
        ng_list_add_all(&all, part.items, part.count);
        if (rank != team->rank) ng_list_free(&part);
    }
    ng_list_free(words);
    if (all.out_of_memory) team->abort(team, "out of memory");
    *words = all;
}

static void pass(void *context, ng_sub_piece sent, ng_sub_piece received) {
    ng_team *const team = context;
    team->start_receiving(team, (team->rank + 1) % team->size, received.bytes, received.size);
    team->start_sending(team, (team->rank + team->size - 1) % team->size, sent.bytes, sent.size);
    team->finish_transfers(team);
}

static ng_sub_partners partners_in(ng_team *team, uint32_t threads) {
    return (ng_sub_partners){team->rank, team->size, threads, team, agree, merge, pass};
}

const ng_sub_partners *ng_sub_ranks_plan(ng_sub_ranks *ranks, const ng_runner *runner) {
    if (!ng_team_is_free(runner->run.team)) return NULL;
    ranks->partners = partners_in(runner->run.team, runner->run.threads);
    return &ranks->partners;
}

void ng_sub_ranks_recruit(ng_sub_ranks *ranks, const ng_runner *runner, const ng_role *role,
                          const ng_sub_task *task) {
    ranks->team = ng_runner_recruit(runner, role);
    if (!ranks->team) return;
    const ng_sub_set *const set = task->set;
    task_message sent = {task->limit,           runner->run.threads,  task->misere, task->paired,
                         ng_sub_is_finite(set), set->formula != NULL, {0}};
    snprintf(sent.text, sizeof sent.text, "%s", set->formula ? set->formula->text : set->name);
    ng_team_tell_others(ranks->team, &sent, sizeof sent);
    ng_team_tell_list(ranks->team, &set->finite);
}

void ng_sub_ranks_release(const ng_sub_ranks *ranks) { ng_team_release(ranks->team); }

void ng_sub_ranks_broadcast(const ng_sub_ranks *ranks, const void *bytes, size_t size,
                            uint64_t end) {
    ng_team_order(ranks->team, ORDER_LEARN, end);
    if (ranks->team) ng_team_tell_others(ranks->team, bytes, size);
}

void ng_sub_ranks_begin_step(const ng_sub_ranks *ranks, uint64_t done) {
    ng_team_order(ranks->team, ORDER_STEP, done);
}

ng_status ng_sub_ranks_agree(const ng_sub_ranks *ranks, ng_status status, ng_error *error) {
    return ng_team_agree(ranks->team, status, error);
}

typedef struct {
    ng_sub_partners partners;
    ng_sub_set *set;
    ng_sub_task task;
    ng_runner runner;
} helper;

static ng_status receive_task(helper *self, ng_team *team, const ng_run *run, ng_error *error) {
    task_message given;
    team->receive(team, 0, &given, sizeof given);
    ng_list members = ng_team_receive_list(team, 0);
    const ng_status status = given.is_finite
                                 ? ng_sub_set_of(&self->set, members.items, members.count, error)
                             : given.is_formula ? ng_sub_set_formula(&self->set, given.text, error)
                                                : ng_sub_set_named(&self->set, given.text, error);
    ng_list_free(&members);
    NG_TRY(status);
    self->partners = partners_in(team, given.threads);
    self->task = (ng_sub_task){self->set, given.limit, given.misere, given.paired,
                               .partners = &self->partners};
    NG_TRY(ng_runner_init(&self->runner, run, NULL, NULL, error));
    self->runner.run.stop = team->stop;
    return NG_OK;
}

static void serve_cold(ng_team *team, const ng_run *run) {
    helper self = {0};
    ng_error error;
    void *state = NULL;
    ng_status status = receive_task(&self, team, run, &error);
    const ng_sub_engine *const engine =
        status == NG_OK ? ng_sub_engine_for(self.set) : &ng_sub_sparse_engine;
    if (status == NG_OK)
        status = ng_runner_has_memory(&self.runner,
                                      engine->bytes(&self.task, self.runner.run.threads), &error);
    if (status == NG_OK) status = engine->open(&state, &self.task, &self.runner, &error);
    ng_team_agree(team, status, &error);
    for (ng_order order; (order = ng_team_next_order(team)).kind;) {
        ng_list cold = order.kind == ORDER_LEARN ? ng_team_receive_list(team, 0) : (ng_list){0};
        if (order.kind == ORDER_LEARN) engine->learn(state, &cold, order.value);
        else status = engine->step(state, &order.value, &cold, &error);
        ng_team_agree(team, status, &error);
        ng_list_free(&cold);
    }
    engine->close(state);
    ng_sub_set_free(self.set);
}

static void serve_nim(ng_team *team, const ng_run *run) {
    helper self = {0};
    ng_error error;
    ng_sub_nim_engine *engine = NULL;
    ng_status status = receive_task(&self, team, run, &error);
    const ng_sub_nim_task task = {self.set, self.task.limit, .partners = &self.partners};
    if (status == NG_OK) status = ng_sub_nim_open(&engine, &task, &self.runner, &error);
    ng_team_agree(team, status, &error);
    ng_bytes values = {0};
    for (ng_order order; (order = ng_team_next_order(team)).kind;) {
        if (order.kind == ORDER_LEARN) {
            const size_t count = ng_team_receive(team, 0, &values).left / sizeof(uint16_t);
            status = ng_sub_nim_learn(engine, (const void *)values.data, count, &error);
        } else status = ng_sub_nim_step(engine, &(ng_sub_values){0}, &error);
        ng_team_agree(team, status, &error);
    }
    ng_bytes_free(&values);
    ng_sub_nim_close(engine);
    ng_sub_set_free(self.set);
}

const ng_role ng_sub_cold_role = {"cold positions", serve_cold};
const ng_role ng_sub_nim_role = {"nim-values", serve_nim};
