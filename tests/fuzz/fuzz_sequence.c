#include "drivers/cli/input/sequence.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const columns[] = {NULL, "2", "n"};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        sequence terms = {0};
        ng_error error;
        if (text_file_decode(&terms.file, "it", data, size, &error) == NG_OK &&
            sequence_parse(&terms, columns[i], &error) == NG_OK) {
            if (!terms.values.count || !*term_text(&terms, terms.values.count - 1).start) abort();
            sequence_require_natural(&terms, &error);
        }
        sequence_free(&terms);
    }
    return 0;
}
