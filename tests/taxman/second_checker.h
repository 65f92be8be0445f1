/* Runs the Python checker, which must give every verdict that the C one does. */
#ifndef NG_TESTS_TAXMAN_SECOND_CHECKER_H
#define NG_TESTS_TAXMAN_SECOND_CHECKER_H

#include "tests/support.h"

#include <signal.h>
#include <stdio.h>

static inline void second_checker_agrees(const char *text, bool is_valid) {
    /* A traceback also exits 1, so the verdict is told by its words. */
    char command[128];
    snprintf(command, sizeof command, "python3 -S \"$CHECKER\" 2>&1 | grep -q '^%s'",
             is_valid ? "Board .* proven best" : "Not a valid certificate");
    setenv("CHECKER", SOURCE_FOLDER "/drivers/referee/taxman_check.py", true);
    signal(SIGPIPE, SIG_IGN);
    FILE *const input = popen(command, "w"); // NOLINT(cert-env33-c): the command is fixed.
    ck_assert_ptr_nonnull(input);
    fputs(text, input);
    ck_assert_msg(pclose(input) == 0, "the second checker differs on %.200s", text);
}

#endif
