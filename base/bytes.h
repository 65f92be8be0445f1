/* A run of bytes that grows. It remembers a failure to, so callers need ask only at the end. */
#ifndef NG_BASE_BYTES_H
#define NG_BASE_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint8_t *data;
    size_t size, room;
    bool out_of_memory;
} ng_bytes;

/* Makes room for `more` bytes past the end, and returns where they go; or NULL. */
static inline uint8_t *ng_bytes_reserve(ng_bytes *bytes, size_t more) {
    if (!bytes->data || bytes->size + more > bytes->room) {
        const size_t room = bytes->size + bytes->size / 2 + more + 64;
        uint8_t *const grown = realloc(bytes->data, room);
        bytes->out_of_memory |= !grown;
        if (!grown) return NULL;
        bytes->data = grown;
        bytes->room = room;
    }
    return bytes->data + bytes->size;
}

static inline void ng_bytes_add(ng_bytes *bytes, const void *data, size_t size) {
    uint8_t *const end = ng_bytes_reserve(bytes, size);
    if (!end || !size) return;
    memcpy(end, data, size);
    bytes->size += size;
}

static inline void ng_bytes_add_word(ng_bytes *bytes, uint64_t word) {
    ng_bytes_add(bytes, &word, sizeof word);
}

static inline void ng_bytes_free(ng_bytes *bytes) {
    free(bytes->data);
    *bytes = (ng_bytes){0};
}

/* Reads such a run back. Past its end it gives nothing, and remembers that. */
typedef struct {
    const uint8_t *data;
    size_t left;
    bool overrun;
} ng_cursor;

static inline const uint8_t *ng_cursor_take(ng_cursor *cursor, uint64_t size) {
    cursor->overrun |= size > cursor->left;
    if (cursor->overrun) return NULL;
    cursor->data += size;
    cursor->left -= size;
    return cursor->data - size;
}

static inline uint64_t ng_cursor_word(ng_cursor *cursor) {
    uint64_t word = 0;
    const uint8_t *const from = ng_cursor_take(cursor, sizeof word);
    if (from) memcpy(&word, from, sizeof word);
    return word;
}

#endif
