/* What the checker asks of its caller. */
#ifndef NG_TAXMAN_CHECK_LIMITS_H
#define NG_TAXMAN_CHECK_LIMITS_H

#include "numgames/status.h"
#include <stdint.h>

/* How the caller limits a check. Each may refuse to go on, with a status and a message. */
typedef struct {
    void *context;
    ng_status (*may_read_on)(void *context, uint64_t bytes_read, ng_error *error);
    ng_status (*may_hold)(void *context, uint64_t bytes_of_memory, ng_error *error);
} ng_check_limits;

#endif
