#include "core/runtime/pool.h"

#include "numgames/run.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ng_pool *pool;
    const ng_pool_work *work;
    void *search;
    double deadline;
    uint32_t threads; /* that OpenMP has really given */
} pool_run;

bool ng_pool_init(ng_pool *pool, uint32_t workers) {
    *pool = (ng_pool){.states = calloc(workers, sizeof *pool->states), .workers = workers};
    if (pool->states) omp_init_lock(&pool->lock);
    return pool->states;
}

void ng_pool_free(ng_pool *pool) {
    for (size_t i = 0; i < pool->count; i++) free(pool->branches[i].choices);
    if (pool->states) omp_destroy_lock(&pool->lock);
    free(pool->branches);
    free(pool->states);
}

static bool make_room(ng_pool *pool) {
    if (pool->count < pool->room) return true;
    const size_t room = 2 * pool->room + 16;
    ng_branch *const grown = realloc(pool->branches, room * sizeof *grown);
    if (!grown) return false;
    pool->branches = grown;
    pool->room = room;
    return true;
}

void ng_pool_add(ng_pool *pool, ng_branch branch) {
    omp_set_lock(&pool->lock);
    if (branch.choices && make_room(pool)) {
        pool->branches[pool->count++] = branch;
    } else {
        free(branch.choices);
        pool->out_of_memory = true;
    }
    omp_unset_lock(&pool->lock);
}

void ng_pool_set_idle(ng_pool *pool, uint32_t worker) {
    if (pool->states[worker] != NG_WORKER_IDLE) pool->busy--;
    pool->states[worker] = NG_WORKER_IDLE;
}

ng_branch ng_pool_remove(ng_pool *pool, size_t place) {
    const ng_branch removed = pool->branches[place];
    pool->count--;
    memmove(pool->branches + place, pool->branches + place + 1,
            (pool->count - place) * sizeof removed);
    return removed;
}

/* The newest branch goes first, so that few are ever open. With none, the worker becomes idle. */
static bool take_next(const pool_run *now, uint32_t worker) {
    ng_pool *const pool = now->pool;
    omp_set_lock(&pool->lock);
    const ng_branch branch = pool->count ? pool->branches[--pool->count] : (ng_branch){0};
    if (!branch.choices) ng_pool_set_idle(pool, worker);
    omp_unset_lock(&pool->lock);
    if (branch.choices) now->work->enter(now->search, worker, branch);
    return branch.choices;
}

static void work_on(const pool_run *now, uint32_t worker);

static void start_idle_workers(const pool_run *now) {
    ng_pool *const pool = now->pool;
    while (pool->count && pool->busy < now->threads) {
        omp_set_lock(&pool->lock);
        uint32_t worker = 0;
        while (worker < pool->workers && pool->states[worker] != NG_WORKER_IDLE) worker++;
        const bool starts = pool->count && worker < pool->workers;
        const ng_branch branch = starts ? pool->branches[--pool->count] : (ng_branch){0};
        if (starts) pool->states[worker] = NG_WORKER_RUNNING;
        if (starts) pool->busy++;
        omp_unset_lock(&pool->lock);
        if (!starts) return;
#pragma omp task firstprivate(now, worker, branch)
        {
            now->work->enter(now->search, worker, branch);
            work_on(now, worker);
        }
    }
}

static void work_on(const pool_run *now, uint32_t worker) {
    ng_pool *const pool = now->pool;
    for (;;) {
        const bool is_wanted = ng_pool_unfinished(pool) < now->threads;
        if (!now->work->step(now->search, worker, is_wanted) && !take_next(now, worker)) return;
        if (pool->out_of_memory || !now->work->may_go_on(now->search) ||
            ng_seconds() >= now->deadline)
            break;
        start_idle_workers(now);
    }
    omp_set_lock(&pool->lock);
    pool->states[worker] = NG_WORKER_PAUSED;
    omp_unset_lock(&pool->lock);
}

static void resume_paused_workers(const pool_run *now) {
    ng_pool *const pool = now->pool;
    for (uint32_t worker = 0; worker < pool->workers; worker++) {
        omp_set_lock(&pool->lock);
        const bool resumes = ng_pool_is_paused(pool, worker);
        if (resumes) pool->states[worker] = NG_WORKER_RUNNING;
        omp_unset_lock(&pool->lock);
        if (!resumes) continue;
#pragma omp task firstprivate(now, worker)
        work_on(now, worker);
    }
}

void ng_pool_run(ng_pool *pool, const ng_pool_work *work, void *search, double deadline) {
    pool_run now = {.pool = pool, .work = work, .search = search, .deadline = deadline};
#pragma omp parallel num_threads(pool->workers)
#pragma omp single nowait
    {
        now.threads = (uint32_t)omp_get_num_threads();
        resume_paused_workers(&now);
        start_idle_workers(&now);
    }
}
