/* The certificate checker. It shares no code with the rest of numgames, and needs only libc and
 * zstd. */
#ifndef NG_TAXMAN_CHECK_CHECK_H
#define NG_TAXMAN_CHECK_CHECK_H

#include "core/taxman_check/limits.h"
#include <stdint.h>
#include <stdio.h>

typedef struct {
    uint32_t n;
    uint64_t score, splits, conflicts;
} ng_check_verdict;

/* Reads a certificate to its end. One that proves nothing is NG_MISMATCH or NG_DAMAGED. */
ng_status ng_check_certificate(FILE *certificate, ng_check_limits limits, ng_check_verdict *verdict,
                               ng_error *error);

#endif
