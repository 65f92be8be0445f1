/* The files that a run has read: their digests for --header, and their memory for --dry-run. */
#ifndef NG_CLI_INPUT_LOG_H
#define NG_CLI_INPUT_LOG_H

#include "base/error.h"
#include "base/json.h"

/* No file is logged outside these two calls. */
void input_log_begin(void);
void input_log_end(void);

/* From now on, only a file whose SHA-256 is a key of this object may be read. NULL allows any. */
void expect_inputs(const json_t *hashes);

/* If `bytes` is NULL, the file is read again. It refuses one that is not expected. */
ng_status log_input(const char *path, const uint8_t *bytes, size_t size, ng_error *error);

/* A list with a [path, SHA-256] for each. It is whole unless Jansson has lacked memory. */
const json_t *logged_inputs(void);

/* The most that reading has needed. */
void log_reading_memory(uint64_t bytes);
uint64_t logged_reading_memory(void);

#endif
