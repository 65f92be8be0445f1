#include "drivers/cli/output.h"

#include "drivers/cli/console.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_SHOWN_ON_STOP = 1 << 20, LONGEST_PAIR = 128 };

static ng_status cannot_write(const output *out, int cause, ng_error *error) {
    return NG_FAIL(error, NG_IO_ERROR, "cannot write %s: %s", out->name, strerror(cause));
}

static int open_folder(const char *path, int flags) {
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    return open(dirname(copy), flags | O_CLOEXEC, 0666);
}

/* A draft with no name leaves nothing behind if the run is killed. NFS cannot make one. */
static void open_draft(output *out, const struct stat *existing) {
    snprintf(out->draft, sizeof out->draft, "%s.%ld.part", out->target, (long)getpid());
    out->descriptor =
        access("/proc/self/fd", X_OK) ? -1 : open_folder(out->target, O_TMPFILE | O_RDWR);
    out->draft_has_name = out->descriptor < 0;
    if (out->draft_has_name)
        out->descriptor = open(out->draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (existing && out->descriptor >= 0) fchmod(out->descriptor, existing->st_mode & 0777);
}

/* In full, so that two spellings of one name are seen to be the same. */
static void name_new_file(output *out, const char *path) {
    char copy[PATH_MAX], folder[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const char *const slash = strrchr(path, '/');
    if (!realpath(dirname(copy), folder) || (slash && !slash[1]) ||
        snprintf(out->target, sizeof out->target, "%s/%s", folder, slash ? slash + 1 : path) >=
            PATH_MAX)
        snprintf(out->target, sizeof out->target, "%s", path);
}

ng_status output_open(output *out, const char *path, ng_error *error) {
    *out = (output){.descriptor = STDOUT_FILENO, .name = "standard output"};
    if (!path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout")) return NG_OK;
    out->name = path;
    if (!*path || strlen(path) >= PATH_MAX)
        return NG_FAIL(error, NG_BAD_INPUT, "the output file's name is empty or too long");
    struct stat facts;
    const bool exists = stat(path, &facts) == 0;
    if (exists && !S_ISREG(facts.st_mode)) {
        out->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    } else {
        if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
            return cannot_write(out, errno, error);
        if (!realpath(path, out->target)) name_new_file(out, path);
        open_draft(out, exists ? &facts : NULL);
    }
    return out->descriptor < 0 ? cannot_write(out, errno, error) : NG_OK;
}

bool is_same_file(const char *one, const char *other) {
    struct stat a, b;
    return one && other && stat(one, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool output_clashes(const output *one, const output *other) {
    return one->descriptor == other->descriptor ||
           (*one->target && !strcmp(one->target, other->target));
}

void output_flush(output *out) {
    if (out->used && isatty(out->descriptor)) console_clear();
    for (size_t done = 0; done < out->used && !out->failure;) {
        const ssize_t put = write(out->descriptor, out->buffer + done, out->used - done);
        if (put >= 0) done += (size_t)put;
        else if (errno != EINTR) out->failure = errno;
        if (done < out->used && console_stop_requested()) out->failure = EINTR;
    }
    out->used = 0;
}

void output_write(output *out, const char *bytes, size_t size) {
    while (size) {
        if (out->used == sizeof out->buffer) output_flush(out);
        const size_t room = sizeof out->buffer - out->used, part = size < room ? size : room;
        memcpy(out->buffer + out->used, bytes, part);
        out->used += part;
        bytes += part;
        size -= part;
    }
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
    char digits[40], *first = digits + 20;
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
}

static bool publish_draft(output *out) {
    if (fsync(out->descriptor) != 0) return false;
    char handle[40];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", out->descriptor);
    if (!out->draft_has_name &&
        linkat(AT_FDCWD, handle, AT_FDCWD, out->draft, AT_SYMLINK_FOLLOW) != 0)
        return false;
    out->draft_has_name = rename(out->draft, out->target) != 0;
    if (out->draft_has_name) return false;
    const int folder = open_folder(out->target, O_RDONLY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

/* What a stopped or failed check has to show goes to standard output, unless it is a flood. */
static void show_draft(output *out) {
    const int draft = out->descriptor;
    if (lseek(draft, 0, SEEK_END) > MOST_SHOWN_ON_STOP || lseek(draft, 0, SEEK_SET) != 0) return;
    out->descriptor = STDOUT_FILENO;
    for (ssize_t got; (got = read(draft, out->buffer, sizeof out->buffer)) > 0; output_flush(out))
        out->used = (size_t)got;
    out->descriptor = draft;
}

ng_status output_close(output *out, ng_status status, ng_error *error) {
    output_flush(out);
    if (*out->target && !out->failure) {
        if ((status == NG_STOPPED || status == NG_MISMATCH) && !out->is_binary) show_draft(out);
        else if (status == NG_OK && !publish_draft(out)) out->failure = errno;
    }
    if (out->draft_has_name) unlink(out->draft);
    if (out->descriptor != STDOUT_FILENO) close(out->descriptor);
    if (status != NG_OK || !out->failure || out->failure == EPIPE) return status;
    if (out->failure == EINTR)
        return NG_FAIL(error, NG_STOPPED, "stopped while writing to %s", out->name);
    return cannot_write(out, out->failure, error);
}
