#ifndef NG_BASE_JSON_H
#define NG_BASE_JSON_H

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

static inline json_t *json_count(uint64_t value) { return json_integer((json_int_t)value); }
static inline json_t *json_digest(uint64_t digest) { return json_sprintf("%016" PRIx64, digest); }

static inline json_t *json_counts(const uint64_t *values, size_t count) {
    json_t *const list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, json_count(values[i]));
    return list;
}

/* The caller frees it. json_dumps will not do: short of memory, it can leave out a key. */
static inline char *json_text(const json_t *json) {
    const size_t length = json_dumpb(json, NULL, 0, JSON_COMPACT | JSON_ENCODE_ANY);
    char *const text = length ? calloc(length + 1, 1) : NULL;
    if (text && json_dumpb(json, text, length, JSON_COMPACT | JSON_ENCODE_ANY) == length)
        return text;
    free(text);
    return NULL;
}

#endif
