/* How fast a job is going now. Its start is soon forgotten, since a resumed job reads back its
 * saved work far faster than it computes. */
#ifndef NG_BASE_RATE_H
#define NG_BASE_RATE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double time;
    uint64_t done;
} ng_rate_reading;

/* It starts as all zero. */
typedef struct {
    bool has_started;
    ng_rate_reading first, older, newer, latest;
} ng_rate;

/* False if it starts from this reading: the first, or one that has less done than the last. */
bool ng_rate_add(ng_rate *rate, double time, uint64_t done);

/* Over about the last quarter of the time, and at least one step. It is 0 before any step. */
double ng_rate_per_second(const ng_rate *rate);

#endif
