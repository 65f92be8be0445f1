#ifndef NG_BASE_RANDOM_H
#define NG_BASE_RANDOM_H

#include <stdint.h>

/* Steele, Lea and Flood's SplitMix64. Any state will do. */
static inline uint64_t ng_random(uint64_t *state) {
    *state += 0x9e3779b97f4a7c15;
    uint64_t z = *state;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

#endif
