/* The files that a run has read: their digests for --header, and their memory for --dry-run. */
#ifndef NG_CLI_INPUT_LOG_H
#define NG_CLI_INPUT_LOG_H

#include <sha2.h>
#include <stdbool.h>

typedef struct {
    char *path;
    char sha256[SHA256_DIGEST_STRING_LENGTH];
} logged_input;

/* No file is logged outside these two calls. */
void input_log_begin(void);
void input_log_end(void);

/* If `bytes` is NULL, the file is read again. */
void log_input(const char *path, const uint8_t *bytes, size_t size);

/* NULL past the last. */
const logged_input *logged_input_at(size_t index);
bool input_log_is_whole(void);

/* The most that reading has needed. */
void log_reading_memory(uint64_t bytes);
uint64_t logged_reading_memory(void);

#endif
