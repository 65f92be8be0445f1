/* By default a waiting thread spins for milliseconds. On a shared core that uses up its turn, and
 * the others then spin for it, so a run can be fifty times as slow. OpenMP has no
 * call for this: libgomp reads the environment as it is loaded. So the program sets it before any
 * library starts. drivers/python/numgames/_waiting.py does the same for the package. */
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

static void limit_spinning(int argc, char **argv, char **environment) {
    (void)argc;
    environ = environment;
    if (getenv("OMP_WAIT_POLICY") || getenv("GOMP_SPINCOUNT")) return;
    if (setenv("GOMP_SPINCOUNT", "3000", 0) || setenv("KMP_BLOCKTIME", "0", 0)) return;
    /* A shared C library goes back to the first environment as it starts, so begin again. */
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the path is given.
    if (getauxval(AT_BASE)) execv((const char *)getauxval(AT_EXECFN), argv);
}

__attribute__((section(".preinit_array"),
               used)) static void (*const at_start)(int, char **, char **) = limit_spinning;
