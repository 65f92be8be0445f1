/* A window is a run of blocks that are all decided at once, in rounds. In each, a block reads what
 * the others found in the round before. An outcome depends only on smaller numbers, so when a round
 * of corrections changes nothing, all are right; and r blocks are final after r such rounds, so
 * that always comes. */
#ifndef NG_FS_WINDOW_H
#define NG_FS_WINDOW_H

#include "base/error.h"
#include "core/factor_subtractor/kernel/block.h"
#include "core/factor_subtractor/window/pushed_pairs.h"

/* The rounds. The last repeats. */
enum {
    NG_FS_DELIVER,  /* the pairs that earlier windows pushed to this one */
    NG_FS_FORECAST, /* from those and the short pairs */
    NG_FS_GUESS,    /* with the long pairs too */
    NG_FS_CORRECT,
};

/* One block of each window. All that is kept twice is written in even and odd rounds by turns, so
 * that a round can read what the last one wrote. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): other threads read only the outboxes.
typedef struct {
    _Alignas(128) ng_fs_block block;
    ng_fs_calendar calendar;
    ng_list unsorted, received; /* pushed pairs, from and to the block */
    _Alignas(128) ng_fs_outbox outboxes[2];
} ng_fs_worker;

typedef struct {
    const ng_fs_kernel *kernel;
    ng_fs_sharing sharing;
    ng_fs_context context;
    ng_fs_layout layout;
    uint64_t *guesses[2], *changed[2]; /* the outcomes, and a bit for each word of them */
    ng_fs_worker *workers;
    ng_fs_outbox from_other_shares; /* filled by the exchange */
} ng_fs_window;

/* About how much memory it takes. */
uint64_t ng_fs_window_bytes(ng_fs_sharing sharing, uint64_t limit);

/* It fills `segments`. `primes` reaches 64 past the limit's root. Free it even if this fails. */
ng_status ng_fs_window_init(ng_fs_window *window, ng_kernel kernel, ng_fs_sharing sharing,
                            uint64_t *const *segments, const ng_primes *primes, uint64_t limit,
                            ng_error *error);
void ng_fs_window_free(ng_fs_window *window);

/* Forgets what has been pushed, so that the next window can begin at any `start`. */
void ng_fs_window_restart(ng_fs_window *window, uint64_t start);

/* What shares exchange after each round. The thread that called ng_fs_window_decide gives whether
 * this share has changes for other blocks, and gets whether any has. */
typedef struct {
    bool (*trade)(void *context, ng_fs_window *window, uint32_t round, bool changed);
    void *context;
} ng_fs_exchange;

/* Work for one more thread, beside the longest round. */
typedef struct {
    void (*run)(void *context);
    void *context;
} ng_fs_chore;

/* Puts a window's outcomes in the table. It must begin where the last one ended. The last two may
 * be NULL. */
void ng_fs_window_decide(ng_fs_window *window, ng_fs_layout layout, const ng_fs_exchange *exchange,
                         const ng_fs_chore *chore);

/* Takes in a round's changes to a group of another share: a bit for each word, and those words. */
void ng_fs_window_take_changes(const ng_fs_window *window, uint32_t round, uint32_t group,
                               uint64_t changed, const uint64_t *words);

/* If so, nothing decided since the last restart can be trusted. */
bool ng_fs_window_ran_out_of_memory(const ng_fs_window *window);

#endif
