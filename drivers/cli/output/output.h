/* Where results go: standard output, or a file that appears whole or not at all. The first failed
 * write is remembered, so commands need only ask now and then whether to go on. */
#ifndef NG_CLI_OUTPUT_H
#define NG_CLI_OUTPUT_H

#include "base/system/draft.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct output {
    int descriptor;
    int failure; /* an errno, or 0 */
    ng_draft draft;
    bool is_full; /* it has all that its format has room for */
    /* Writes what comes before the results, once there are some; may be NULL. */
    void (*prologue)(void *context, struct output *out);
    /* Takes the bytes as soon as they are written, in place of any file; may be NULL. */
    void (*divert)(void *context, const char *bytes, size_t size);
    void *context; /* of those two */
    size_t used;
    char buffer[1 << 16];
} output;

/* ng_find_target, which also refuses a file of any checkpoint. */
ng_status find_output(ng_target *found, const char *name, const char *checkpoint, ng_error *error);

/* `path` is NULL or "-" for standard output. It may lie in the run's `checkpoint` folder, even
 * before that is made. */
ng_status output_open(output *out, const char *path, const char *checkpoint, ng_error *error);

void output_write(output *out, const char *bytes, size_t size);
__attribute__((format(printf, 2, 3))) void output_print(output *out, const char *format, ...);
void output_flush(output *out);

/* Writes before, a, between, b and after; for the lines that come by the billion. */
void output_pair(output *out, const char *before, int64_t a, const char *between, uint64_t b,
                 const char *after);

static inline bool output_ok(const output *out) { return !out->failure && !out->is_full; }

bool is_same_file(const char *one, const char *other);

/* Puts the file in place if `status` is NG_OK. Returns `status`, or else what went wrong here. */
ng_status output_close(output *out, ng_status status, ng_error *error);

#endif
