#include "numgames/heap.h"
#include "numgames/subtraction.h"
#include "tests/fuzz/fuzz.h"

enum { MEMBERS = 30, HEAPS = 100, LONGEST_WORD = 32 };

typedef struct {
    uint64_t last, count;
} progress;

static bool expect_a_rise(void *context, uint64_t before, const char *digits) {
    (void)before;
    progress *const so_far = context;
    const uint64_t member = strtoull(digits, NULL, 10);
    if (member <= so_far->last) abort();
    so_far->last = member;
    return ++so_far->count < MEMBERS;
}

/* Random bytes seldom make a formula, so each is also read as one of its words. */
static char *spell(const uint8_t *data, size_t size) {
    static const char *const words[] = {"n",        "n",          "1",
                                        "2",        "7",          "k",
                                        "+",        "-",          "*",
                                        "/",        "//",         "%",
                                        "^",        "!",          "(",
                                        ")",        ",",          "..",
                                        "<",        "==",         " and ",
                                        " or ",     " not ",      " if ",
                                        " else ",   " for k in ", " for k, j in factorizations(",
                                        "prime(",   "fibonacci(", "binomial(",
                                        "floor(",   "ceil(",      "min(",
                                        "abs(",     "gcd(",       "isqrt(",
                                        "isprime(", "phi(",       "sigma(",
                                        "sum(",     "digits(",    "divisors(",
                                        "primes(",  "[",          "]",
                                        "2^62"};
    char *const text = calloc(LONGEST_WORD * size + 1, 1);
    char *end = text;
    for (size_t i = 0; i < size; i++)
        end = stpcpy(end, words[data[i] % (sizeof words / sizeof *words)]);
    return text;
}

static void try_set(const char *text) {
    ng_sub_set *set = NULL;
    ng_error error;
    if (ng_sub_set_formula(&set, text, &error) == NG_OK)
        ng_sub_members(set, 0, NG_SUB_LIMIT, NULL, expect_a_rise, &(progress){0}, &error);
    ng_sub_set_free(set);
}

/* The check follows the formula to the letter, and must agree with the compiled one. */
static void try_rule(const char *text, bool nim_values) {
    const ng_heap_game game = {.rule = &(ng_heap_rule){.formula = text}, .nim_values = nim_values};
    const ng_run run = {.threads = 1, .double_check = true, .time_limit = 0.2};
    ng_table *table = NULL;
    if (ng_heap_open(&table, &game, HEAPS, &run, NULL) != NG_OK) return;
    if (ng_table_count(table, 0, HEAPS, 1, &(uint64_t){0}, NULL) == NG_MISMATCH) abort();
    ng_table_close(table, NULL);
}

static void try_formula(char *text) {
    try_set(text);
    try_rule(text, strlen(text) % 2);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_formula(strndup((const char *)data, size));
    try_formula(spell(data, size));
    return 0;
}
