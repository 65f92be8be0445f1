/* Mark's nim-values the plain way: a move goes to n - 1 or to n/2. Prints each heap from 1 to N that
 * has a new largest value. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) return fputs("usage: mark N\n", stderr), 2;
    const uint64_t limit = (uint64_t)atof(argv[1]);
    uint8_t *values = calloc(limit + 1, 1);
    int records = 0, largest = -1;
    for (uint64_t n = 1; n <= limit; n++) {
        const int value = __builtin_ctz(~(1U << values[n - 1] | 1U << values[n / 2]));
        values[n] = (uint8_t)value;
        if (value > largest) printf("%d %lu\n", records++, n), largest = value;
    }
}
