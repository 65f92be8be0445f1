/* The open branches of a search tree, and the workers that take them. Each busy worker is an OpenMP
 * task, which ends when it finds no branch left; one that adds a branch starts an idle worker on
 * it. So no worker waits for another, and any number of threads will do. */
#ifndef NG_RUNTIME_POOL_H
#define NG_RUNTIME_POOL_H

#include <omp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The choices that lead to a node, in the search's own terms. */
typedef struct {
    int32_t *choices;
    uint32_t count;
    uint64_t label; /* for the search's own use */
} ng_branch;

typedef struct {
    /* Puts a worker on a branch, whose choices it takes over. */
    void (*enter)(void *search, uint32_t worker, ng_branch branch);
    /* Does a little work, and returns whether the worker has more. If `is_wanted`, a thread is
     * idle, and it should add a part of its work to the pool. */
    bool (*step)(void *search, uint32_t worker, bool is_wanted);
    bool (*may_go_on)(const void *search);
} ng_pool_work;

typedef enum { NG_WORKER_IDLE, NG_WORKER_PAUSED, NG_WORKER_RUNNING } ng_worker_state;

typedef struct {
    omp_lock_t lock; /* for the branches and the states */
    ng_branch *branches;
    _Atomic size_t count;
    size_t room;
    ng_worker_state *states;
    uint32_t workers;
    _Atomic uint32_t busy; /* workers that are not idle */
    _Atomic bool out_of_memory;
} ng_pool;

/* Free it even if this fails. */
bool ng_pool_init(ng_pool *pool, uint32_t workers);
void ng_pool_free(ng_pool *pool);

/* Takes over the branch. If it has no choices, memory has run out. Workers may call this. */
void ng_pool_add(ng_pool *pool, ng_branch branch);

/* Works until no branch is left, or the search may not go on, or ng_seconds() reaches `deadline`.
 * Workers that have not finished are paused. */
void ng_pool_run(ng_pool *pool, const ng_pool_work *work, void *search, double deadline);

/* The rest are for use between runs. */

static inline size_t ng_pool_unfinished(const ng_pool *pool) { return pool->count + pool->busy; }

static inline bool ng_pool_is_paused(const ng_pool *pool, uint32_t worker) {
    return pool->states[worker] == NG_WORKER_PAUSED;
}

/* The worker has given up its branch. */
void ng_pool_set_idle(ng_pool *pool, uint32_t worker);

/* Hands over the branch at this place. The oldest is first, and is likely the largest. */
ng_branch ng_pool_remove(ng_pool *pool, size_t place);

#endif
