/* Cold positions across ranks. Each rank runs the same engine and knows every cold position; an
 * engine's step shares out its tiles. */
#ifndef NG_SUB_HELPER_H
#define NG_SUB_HELPER_H

#include "core/subtraction/cold/engine.h"

enum {
    NG_SUB_ORDER_LEARN = 1, /* the cold positions that follow */
    NG_SUB_ORDER_STEP,      /* from this heap */
};

void ng_sub_send_task(const ng_sub_task *task);

#endif
