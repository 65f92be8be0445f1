/* The outcome periods of all sets of three moves, the textbook way.
 *   periods M   prints the sum of the periods, for moves up to M
 * Each set's outcomes are tabulated to a fixed length. Its period is the least shift that leaves
 * the second half of the table as it is. */
#include <stdio.h>
#include <stdlib.h>

enum { HEAPS = 20000 };

static long period_of(long a, long b, long c) {
    static char cold[HEAPS];
    for (long n = 0; n < HEAPS; n++)
        cold[n] = !((n >= a && cold[n - a]) || (n >= b && cold[n - b]) || (n >= c && cold[n - c]));
    for (long period = 1; period < HEAPS / 2; period++) {
        long n = HEAPS / 2;
        while (n < HEAPS && cold[n] == cold[n - period]) n++;
        if (n == HEAPS) return period;
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 2) return fputs("usage: periods M\n", stderr), 2;
    long largest = atol(argv[1]);
    long sum = 0;
    for (long c = 3; c <= largest; c++)
        for (long a = 1; a < c; a++)
            for (long b = a + 1; b < c; b++) sum += period_of(a, b, c);
    printf("%ld\n", sum);
}
