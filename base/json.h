#ifndef NG_RUNTIME_JSON_H
#define NG_RUNTIME_JSON_H

#include <inttypes.h>
#include <jansson.h>

static inline json_t *json_count(uint64_t value) { return json_integer((json_int_t)value); }
static inline json_t *json_digest(uint64_t digest) { return json_sprintf("%016" PRIx64, digest); }

#endif
