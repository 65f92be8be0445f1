#include "drivers/cli/output/output.h"

#include "drivers/cli/console.h"
#include "numgames/run.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_SHOWN_ON_STOP = 1 << 20, LONGEST_PAIR = 128 };

static bool is_checkpoints_name(const char *name) {
    return ng_checkpoint_uses_name(name) ||
           !fnmatch("@(certificate-|opening-+([0-9])-)+([0-9])", name, FNM_EXTMATCH);
}

ng_status find_output(ng_target *found, const char *name, const char *checkpoint, ng_error *error) {
    NG_TRY(ng_find_target(found, name, checkpoint, error));
    if (found->is_open_file) return NG_OK;
    const bool clashes =
        ng_is_within(found->checkpoint, found->path) ||
        (is_checkpoints_name(basename(found->path)) &&
         (!strcmp(found->folder, found->checkpoint) || ng_is_checkpoint(found->folder)));
    if (!clashes) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "%s would replace part of a checkpoint; name another file",
                   name);
}

ng_status output_open(output *out, const char *path, const char *checkpoint, ng_error *error) {
    *out = (output){.draft.descriptor = STDOUT_FILENO};
    NG_TRY(find_output(&out->draft.place, path ? path : "-", checkpoint, error));
    if (out->draft.place.own_descriptor != STDOUT_FILENO)
        NG_TRY(ng_draft_open(&out->draft, path, checkpoint, error));
    out->descriptor = out->draft.descriptor;
    return NG_OK;
}

bool is_same_file(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    return one && other && stat(one, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static void write_prologue(output *out) {
    output before = {.descriptor = out->descriptor};
    out->prologue(out->context, &before);
    out->prologue = NULL;
    output_flush(&before);
    if (!out->failure) out->failure = before.failure;
}

void output_flush(output *out) {
    if (out->divert) {
        out->divert(out->context, out->buffer, out->used);
        out->used = 0;
        return;
    }
    if (out->used && out->prologue) write_prologue(out);
    if (out->used && isatty(out->descriptor)) console_clear();
    if (!out->failure)
        out->failure =
            ng_write_all(out->descriptor, out->buffer, out->used, console_catch_signals());
    out->used = 0;
}

void output_write(output *out, const char *bytes, size_t size) {
    while (size) {
        if (out->used == sizeof out->buffer) output_flush(out);
        const size_t room = sizeof out->buffer - out->used;
        const size_t part = size < room ? size : room;
        memcpy(out->buffer + out->used, bytes, part);
        out->used += part;
        bytes += part;
        size -= part;
    }
    if (out->divert) output_flush(out);
}

void output_print(output *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        out->failure = ENOMEM;
        return;
    }
    output_write(out, text, (size_t)length);
    free(text);
}

static char *put_text(char *at, const char *text) {
    while (*text) *at++ = *text++;
    return at;
}

static char *put_number(char *at, uint64_t value) {
    char digits[40];
    char *first = digits + 20;
    do {
        const uint32_t two = (uint32_t)(value % 100);
        *--first = (char)('0' + two % 10);
        *--first = (char)('0' + two / 10);
        value /= 100;
    } while (value);
    first += *first == '0';
    memcpy(at, first, 20);
    return at + (digits + 20 - first);
}

void output_pair(output *out, const char *before, int64_t a, const char *between, uint64_t b,
                 const char *after) {
    if (sizeof out->buffer - out->used < LONGEST_PAIR) output_flush(out);
    char *at = put_text(out->buffer + out->used, before);
    if (a < 0) *at++ = '-';
    at = put_text(put_number(at, a < 0 ? -(uint64_t)a : (uint64_t)a), between);
    out->used = (size_t)(put_text(put_number(at, b), after) - out->buffer);
    if (out->divert) output_flush(out);
}

/* What a stopped or failed check has to show goes to standard output, unless it is a flood. */
static void show_draft(output *out) {
    const int draft = out->draft.descriptor;
    if (lseek(draft, 0, SEEK_END) > MOST_SHOWN_ON_STOP || lseek(draft, 0, SEEK_SET) != 0) return;
    out->descriptor = STDOUT_FILENO;
    for (ssize_t got; (got = read(draft, out->buffer, sizeof out->buffer)) > 0; output_flush(out))
        out->used = (size_t)got;
}

ng_status output_close(output *out, ng_status status, ng_error *error) {
    if (status == NG_OK && out->prologue) write_prologue(out);
    output_flush(out);
    const bool has_partial_results = status == NG_STOPPED || status == NG_MISMATCH;
    if (has_partial_results && *out->draft.part.text && !out->failure) show_draft(out);
    out->draft.failure = out->failure;
    status = ng_draft_close(&out->draft, status, error);
    console_guard_streams();
    return status;
}
