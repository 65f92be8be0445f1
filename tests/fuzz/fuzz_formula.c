#include "numgames/subtraction.h"
#include "tests/fuzz/fuzz.h"

enum { MEMBERS = 30 };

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
    static const char *const words[] = {"n", "n", "1",      "2",          "7",        "+",
                                        "-", "*", "/",      "^",          "!",        "(",
                                        ")", ",", "prime(", "fibonacci(", "binomial("};
    char *const text = calloc(10 * size + 1, 1);
    char *end = text;
    for (size_t i = 0; i < size; i++)
        end = stpcpy(end, words[data[i] % (sizeof words / sizeof *words)]);
    return text;
}

static void try_formula(char *text) {
    ng_sub_set *set = NULL;
    ng_error error;
    if (ng_sub_set_formula(&set, text, &error) == NG_OK)
        ng_sub_members(set, 0, NG_SUB_LIMIT, NULL, expect_a_rise, &(progress){0}, &error);
    ng_sub_set_free(set);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_formula(strndup((const char *)data, size));
    try_formula(spell(data, size));
    return 0;
}
