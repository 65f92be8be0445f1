/* Shared by the Check suites. Each defines add_tests; support.c has main. */
#ifndef NG_TESTS_SUPPORT_H
#define NG_TESTS_SUPPORT_H

#include "base/compiler.h"
#include "numgames/run.h"

#include <check.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void add_tests(TCase *tests);

/* The same numbers in every run, unless NG_SEED says otherwise. */
uint64_t random_word(void);
uint64_t random_below(uint64_t bound);

/* Up to `most`, and often at or beside a multiple of 64. */
uint64_t random_near_edge(uint64_t most);

/* How many random cases to try: `usual` times NG_EFFORT, and fewer where tests are slow. */
uint32_t effort(uint32_t usual);

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size);

/* A new, empty folder that goes when the suite ends. */
const char *fresh_folder(void);

extern ng_error last_error;

/* From NG_KERNEL. A suite that names this is run once for each kernel, and is skipped for any that
 * the processor lacks. */
extern ng_kernel kernel_under_test;

#define assert_ok(call) ck_assert_msg((call) == NG_OK, "%s", last_error.message)
#define assert_fails(call, status, words)                                                          \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(last_error.message, words), "%s", last_error.message);                \
    } while (0)

/* Check logs each assertion that passes, which is too slow for inner loops. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) ck_abort_msg(__VA_ARGS__);                                               \
    } while (0)

#endif
