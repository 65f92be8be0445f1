/* A certificate as a stream of words, whether it is compressed or not. No mathematics is here. */
#ifndef NG_TAXMAN_CHECK_WORDS_H
#define NG_TAXMAN_CHECK_WORDS_H

#include "core/taxman_check/limits.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <zstd.h>

typedef struct {
    FILE *stream;
    ng_check_limits limits;
    ng_error *error;
    ng_status status;      /* why the text stopped, if it did so too soon */
    ZSTD_DStream *decoder; /* NULL for plain text */
    ZSTD_inBuffer input;
    bool inside_frame;
    uint64_t line, bytes_read;
    size_t at, size;
    char word[32]; /* the last one read; empty at the end */
    uint8_t packed[1 << 16], text[1 << 16];
} ng_words;

/* Returns from the calling function unless `call` succeeds. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const ng_status tried = (call);                                                            \
        if (tried != NG_OK) return tried;                                                          \
    } while (0)

/* Fills in the message, and yields `status`. */
#define FAIL(words, status, ...)                                                                   \
    (snprintf((words)->error->message, sizeof(words)->error->message, __VA_ARGS__),                \
     (ng_status)(status))

/* `error` is not NULL. Close it even if this fails. */
ng_status ng_words_open(ng_words *words, FILE *stream, ng_check_limits limits, ng_error *error);
void ng_words_close(ng_words *words);

ng_status ng_words_next(ng_words *words);
bool ng_words_saw(const ng_words *words, const char *word);
ng_status ng_words_expect(ng_words *words, const char *word);
ng_status ng_words_number(ng_words *words, int64_t least, int64_t most, int64_t *number);

/* Says what is wrong at this line. */
__attribute__((format(printf, 2, 3))) void ng_words_complain(ng_words *words, const char *format,
                                                             ...);
#define REJECT(words, ...) (ng_words_complain(words, __VA_ARGS__), NG_MISMATCH)

/* Rejects the last word, in whose place `wanted` should stand. */
static inline ng_status ng_words_unexpected(ng_words *words, const char *wanted) {
    if (!*words->word) return REJECT(words, "it ends where %s should follow", wanted);
    return REJECT(words, "'%s' stands where %s should", words->word, wanted);
}

#endif
