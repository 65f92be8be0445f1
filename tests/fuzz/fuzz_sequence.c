#include "drivers/cli/sequence.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sequence terms = {0};
    ng_error error;
    if (text_file_decode(&terms.file, "it", data, size, &error) == NG_OK &&
        sequence_parse(&terms, &error) == NG_OK) {
        if (!terms.count || !*terms.terms[terms.count - 1].text) abort();
        sequence_require_natural(&terms, &error);
    }
    sequence_free(&terms);
    return 0;
}
