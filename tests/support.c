#include "tests/support.h"

#include "base/random.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>

enum { EXIT_SKIPPED = 77 };

ng_error last_error;
ng_kernel kernel_under_test;
static uint64_t seed;
static char scratch[PATH_MAX / 2];

static uint64_t setting(const char *name) {
    const char *const text = getenv(name);
    return text ? strtoull(text, NULL, 10) : 1;
}

uint64_t random_word(void) { return ng_random(&seed); }

uint64_t random_below(uint64_t bound) { return random_word() % bound; }

uint64_t random_near_edge(uint64_t most) {
    const uint64_t any = random_below(most + 1);
    return random_below(2) ? any : ng_min(most, (any | 63) + random_below(3));
}

uint32_t effort(uint32_t usual) {
    if (IS_SLOW_BUILD) usual = (usual + 1) / 2;
    if (IS_EMULATED) usual = (usual + 1) / 2;
    return usual * (uint32_t)setting("NG_EFFORT");
}

void *allocate(size_t count, size_t size) {
    void *const memory = calloc(count, size);
    if (!memory) abort();
    return memory;
}

const char *fresh_folder(void) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/XXXXXX", scratch);
    ck_assert_ptr_nonnull(mkdtemp(path));
    return path;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

int main(int argc, char **argv) {
    (void)argc;
    seed = setting("NG_SEED");
    const char *const kernel = getenv("NG_KERNEL");
    while (kernel && kernel_under_test < NG_KERNEL_AVX512 &&
           strcmp(kernel, ng_kernel_name(kernel_under_test)) != 0)
        kernel_under_test++;
    if (!ng_kernel_runs_here(kernel_under_test)) {
        printf("Skipped: this processor cannot run the %s kernel.\n", kernel);
        return EXIT_SKIPPED;
    }
    const char *const temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/numgames-test.XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch)) return EXIT_FAILURE;
    Suite *const suite = suite_create(argv[0]);
    TCase *const tests = tcase_create("all");
    tcase_set_timeout(tests, 300 * (double)setting("NG_EFFORT"));
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *const runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
