/* Preloaded, this reads the files that describe cgroups from under the working folder. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
FILE *fopen(const char *path, const char *mode) {
    FILE *(*real)(const char *, const char *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "fopen");
    return real(path + (*path == '/' && strstr(path, "/cgroup")), mode);
}
