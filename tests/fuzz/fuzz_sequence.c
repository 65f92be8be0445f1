#include "drivers/cli/input/sequence.h"
#include "drivers/cli/input/sets.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const columns[] = {NULL, "2", "n"};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        sequence terms = {.sheet.file.name = "it"};
        set_list sets = {0};
        ng_error error;
        if (text_file_decode(&terms.sheet.file, data, size, &error) == NG_OK &&
            sheet_split(&terms.sheet, &error) == NG_OK) {
            sets_from_sheet(&sets, &terms.sheet, columns[i], &error);
            if (sequence_from_sheet(&terms, &(sequence_wanted){.column = columns[i]}, &error) ==
                    NG_OK &&
                (!terms.values.count || !*cell_text(&terms.sheet, terms.values.count - 1)))
                abort();
        }
        sets_free(&sets);
        sequence_free(&terms);
    }
    return 0;
}
