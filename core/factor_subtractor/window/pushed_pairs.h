/* Pushed pairs on their way to a later block, each packed in a word. They wait in a calendar for
 * their window, and then in an outbox for their block. */
#ifndef NG_FS_PUSHED_PAIRS_H
#define NG_FS_PUSHED_PAIRS_H

#include "core/factor_subtractor/window/layout.h"

/* A radix heap: a pair's list is for the first byte in which its day differs from `now`'s, so
 * moving on touches few pairs that are not yet due. All zero is an empty one. */
typedef struct {
    uint64_t now; /* no pair in it is earlier */
    ng_list lists[5 * 256];
    bool out_of_memory;
} ng_fs_calendar;

/* Those before `now` go to `due` instead. */
void ng_fs_calendar_add(ng_fs_calendar *calendar, const ng_list *pairs, ng_list *due);

/* Moves the pairs before `end` to `due`. */
void ng_fs_calendar_advance(ng_fs_calendar *calendar, uint64_t end, ng_list *due);

/* Leaves it empty. */
void ng_fs_calendar_free(ng_fs_calendar *calendar);

typedef struct {
    ng_list pairs;
    uint32_t *starts; /* block i's pairs are from starts[i] up to starts[i + 1] */
    uint64_t blocks;
} ng_fs_outbox;

bool ng_fs_outbox_init(ng_fs_outbox *outbox, uint64_t blocks);
void ng_fs_outbox_free(ng_fs_outbox *outbox);

/* Replaces what it holds by pairs that lie in the window. */
void ng_fs_outbox_fill(ng_fs_outbox *outbox, ng_fs_layout layout, const ng_list *pairs);

/* Adds to `pairs` those for the blocks from `first` up to `end`. */
void ng_fs_outbox_collect(const ng_fs_outbox *outbox, uint64_t first, uint64_t end, ng_list *pairs);

#endif
