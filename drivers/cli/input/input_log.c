#include "drivers/cli/input/input_log.h"

#include "base/bytes.h"
#include "base/compiler.h"

static bool is_logging;
static ng_bytes inputs;
static uint64_t reading_memory;

void input_log_begin(void) { is_logging = true; }

void input_log_end(void) {
    is_logging = false;
    for (size_t i = 0; logged_input_at(i); i++) free(logged_input_at(i)->path);
    ng_bytes_free(&inputs);
}

void log_input(const char *path, const uint8_t *bytes, size_t size) {
    logged_input input = {0};
    if (!is_logging ||
        !(bytes ? SHA256Data(bytes, size, input.sha256) : SHA256File(path, input.sha256)))
        return;
    logged_input *const added = (void *)ng_bytes_reserve(&inputs, sizeof input);
    if (!added) return;
    *added = input;
    added->path = strdup(path);
    inputs.out_of_memory |= !added->path;
    inputs.size += sizeof input;
}

void log_reading_memory(uint64_t bytes) { reading_memory = ng_max(reading_memory, bytes); }
uint64_t logged_reading_memory(void) { return reading_memory; }

const logged_input *logged_input_at(size_t index) {
    return index < inputs.size / sizeof(logged_input) ? (logged_input *)(void *)inputs.data + index
                                                      : NULL;
}

bool input_log_is_whole(void) { return !inputs.out_of_memory; }
