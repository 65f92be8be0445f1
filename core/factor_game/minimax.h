/* Alpha-beta with a null window: it asks only whether a value reaches a goal. All threads search
 * the same tree, and put off a move that another is busy with. A search that runs out of time just
 * starts again, and the memo takes it back to where it was. */
#ifndef NG_FACTOR_GAME_MINIMAX_H
#define NG_FACTOR_GAME_MINIMAX_H

#include "base/bytes.h"
#include "core/factor_game/memo.h"

enum { NG_BUSY_SLOTS = 1 << 12 };

typedef struct {
    ng_factor_game game;
    ng_memo memo;
    uint32_t threads;
    uint64_t nodes;
    bool saves_results;
    ng_bytes unsaved; /* costly results for a checkpoint: two words of position, and bounds */
    _Atomic bool halt;
    _Atomic uint64_t busy[NG_BUSY_SLOTS];
} ng_minimax;

/* Narrows `bounds` until they lie on one side of `goal`: lower >= goal, or upper < goal. Returns
 * false if ng_seconds() reaches `deadline` first. */
bool ng_minimax_test(ng_minimax *minimax, ng_position position, int32_t goal, double deadline,
                     ng_bounds *bounds);

#endif
