/* Ranges, sizes and durations as people type them. */
#ifndef NG_CLI_NUMBER_H
#define NG_CLI_NUMBER_H

#include "base/error.h"
#include "numgames/formula.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint64_t first, last;
} range;

/* The library names its own limits, so a huge number only has to stay huge. */
static inline uint32_t clamp_to_32_bits(uint64_t number) {
    return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

static inline bool is_range(const char *text) { return text && strstr(text, ".."); }

/* A..B, or N for N..N. */
ng_status parse_range(const char *text, range *value, ng_error *error);

/* A..B, or N for 0..N. */
ng_status parse_limit_or_range(const char *text, range *numbers, ng_error *error);

/* A..B on an axis: any two reals, or whole numbers as formulas. One that is left out is NaN. */
ng_status parse_interval(const char *text, double *from, double *to, ng_error *error);

/* Bytes, from such as 200M or 1.5GiB. */
ng_status parse_size(const char *text, uint64_t *bytes, ng_error *error);

/* Seconds, from such as 0.5s, 10m, 1h30m, 3d, or Slurm's MM:SS, HH:MM:SS or D-HH[:MM[:SS]]. */
ng_status parse_duration(const char *text, double *seconds, ng_error *error);

#endif
