#include "drivers/cli/commands.h"
#include "drivers/cli/input/input_log.h"
#include "drivers/cli/plan/header.h"
#include "tests/support.h"

#include <dlfcn.h>
#include <errno.h>

static int streams_until_failure;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
FILE *open_memstream(char **text, size_t *length) {
    FILE *(*real)(char **, size_t *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "open_memstream");
    return --streams_until_failure == 0 ? NULL : real(text, length);
}

/* One stream quotes the command, and another the input. */
START_TEST(header_that_lacks_memory_fails_and_drops_no_input) {
    request asked = {.command = commands, .digest = NG_NO_DIGEST};
    input_log_begin();
    log_input("moves.txt", (const uint8_t *)"1 4", 3, NULL);
    for (int failing = 1; failing <= 3; failing++) {
        output out = {0};
        streams_until_failure = failing;
        write_header(&asked, &out);
        ck_assert_int_eq(out.failure, failing <= 2 ? ENOMEM : 0);
        ck_assert(out.failure || strstr(out.buffer, "# input: moves.txt"));
    }
    input_log_end();
}
END_TEST

void add_tests(TCase *tests) {
    enum { SKIPPED = 77 };
    if (IS_EMULATED) exit(SKIPPED); /* that build is static, so dlsym finds nothing */
    tcase_add_test(tests, header_that_lacks_memory_fails_and_drops_no_input);
}
