#include "drivers/cli/input/input_log.h"

#include "base/compiler.h"

#include <sha2.h>

static json_t *inputs;
static const json_t *expected;
static uint64_t reading_memory;

void input_log_begin(void) { inputs = json_array(); }

void input_log_end(void) {
    json_decref(inputs);
    inputs = NULL;
}

void expect_inputs(const json_t *hashes) { expected = hashes; }

ng_status log_input(const char *path, const uint8_t *bytes, size_t size, ng_error *error) {
    char sha256[SHA256_DIGEST_STRING_LENGTH];
    if (!inputs && !expected) return NG_OK;
    if (!(bytes ? SHA256Data(bytes, size, sha256) : SHA256File(path, sha256))) return NG_OK;
    if (expected && !json_object_get(expected, sha256))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "%s is not the file that the table was made from: the header does not have "
                       "its SHA-256",
                       path);
    /* A path need not be UTF-8. */
    json_array_append_new(inputs, json_pack("[os]", json_string_nocheck(path), sha256));
    return NG_OK;
}

const json_t *logged_inputs(void) { return inputs; }

void log_reading_memory(uint64_t bytes) { reading_memory = ng_max(reading_memory, bytes); }
uint64_t logged_reading_memory(void) { return reading_memory; }
