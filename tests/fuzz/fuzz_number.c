#include "drivers/cli/input/number.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *const text = strndup((const char *)data, size);
    ng_error error;
    range numbers;
    uint64_t bytes = 0;
    double seconds = 0;
    if (parse_range(text, &numbers, &error) == NG_OK && numbers.first > numbers.last) abort();
    if (parse_size(text, &bytes, &error) == NG_OK && !bytes) abort();
    if (parse_duration(text, &seconds, &error) == NG_OK && !(seconds > 0)) abort();
    free(text);
    return 0;
}
