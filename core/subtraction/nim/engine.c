/* A dense set is tried by value, first on a short run. If that method gives up later, the other one
 * starts from heap 0 and catches up. */
#include "core/subtraction/nim/engine.h"

#include "base/compiler.h"
#include "core/subtraction/nim/wheel.h"

enum { TRIAL = 1 << 15 /* heaps */ };

struct ng_sub_nim_engine {
    ng_sub_nim_task task;
    ng_runner *runner;
    const ng_sub_nim_method *method;
    void *state;
    uint64_t done;
};

static ng_status choose_method(const ng_sub_nim_task *task, ng_runner *runner,
                               const ng_sub_nim_method **method, ng_error *error) {
    *method = &ng_sub_by_move;
    if (task->limit <= TRIAL || !ng_sub_is_dense(task->set, task->limit)) return NG_OK;
    const ng_sub_nim_task short_task = {.set = task->set, .limit = TRIAL - 1};
    void *trial = NULL;
    ng_status status = ng_sub_by_value.open(&trial, &short_task, runner, error);
    ng_sub_values found = {.count = 1};
    while (status == NG_OK && found.count && found.first + found.count < TRIAL)
        status = ng_sub_by_value.step(trial, &found, error);
    ng_sub_by_value.close(trial);
    if (found.count) *method = &ng_sub_by_value;
    return status;
}

ng_status ng_sub_nim_bytes(const ng_sub_nim_task *task, ng_runner *runner, uint32_t largest,
                           uint64_t *bytes, ng_error *error) {
    const ng_sub_nim_method *method = NULL;
    NG_TRY(choose_method(task, runner, &method, error));
    return method->bytes(task, runner, largest, bytes, error);
}

ng_status ng_sub_nim_open(ng_sub_nim_engine **opened, const ng_sub_nim_task *task,
                          ng_runner *runner, ng_error *error) {
    ng_sub_nim_engine *const engine = calloc(1, sizeof *engine);
    *opened = engine;
    if (!engine) return NG_OUT_OF_MEMORY(error);
    *engine = (ng_sub_nim_engine){.task = *task, .runner = runner};
    NG_TRY(choose_method(task, runner, &engine->method, error));
    return engine->method->open(&engine->state, task, runner, error);
}

void ng_sub_nim_close(ng_sub_nim_engine *engine) {
    if (engine) engine->method->close(engine->state);
    free(engine);
}

ng_status ng_sub_nim_learn(ng_sub_nim_engine *engine, const uint16_t *values, size_t count,
                           ng_error *error) {
    engine->done += count;
    return engine->method->learn(engine->state, values, count, error);
}

static ng_status start_again_by_move(ng_sub_nim_engine *engine, ng_error *error) {
    engine->method->close(engine->state);
    engine->method = &ng_sub_by_move;
    return engine->method->open(&engine->state, &engine->task, engine->runner, error);
}

ng_status ng_sub_nim_step(ng_sub_nim_engine *engine, ng_sub_values *found, ng_error *error) {
    NG_TRY(engine->method->step(engine->state, found, error));
    if (!found->count) NG_TRY(start_again_by_move(engine, error));
    assert(found->first <= engine->done); /* a step leaves no gap */
    const uint64_t end =
        ng_max(ng_min(found->first + found->count, engine->task.limit + 1), engine->done);
    if (end > engine->done) found->values += engine->done - found->first;
    found->first = engine->done;
    found->count = end - engine->done;
    engine->done = end;
    return NG_OK;
}
