#include "drivers/cli/output/output.h"

#include "base/system/file.h"
#include "drivers/cli/console.h"
#include "drivers/cli/output/target.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_SHOWN_ON_STOP = 1 << 20, LONGEST_PAIR = 128 };

static ng_status cannot_write(const output *out, int cause, ng_error *error) {
    return NG_FAIL(error, NG_IO_ERROR, "cannot write %s: %s", out->name, strerror(cause));
}

/* The name is the same in every run, so each clears away what a killed one has left. */
static int create_named_draft(const output *out) {
    unlink(out->draft);
    return open(out->draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

/* A draft with no name leaves nothing behind if the run is killed. NFS cannot make one, but it can
 * take a file's name away. */
static void open_draft(output *out, const target *place, const struct stat *existing) {
    memcpy(out->target, place->path, sizeof out->target);
    snprintf(out->draft, sizeof out->draft, "%s/.%.200s.numgames.part", place->home,
             strrchr(place->path, '/') + 1);
    out->descriptor = open(place->home, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (out->descriptor < 0) {
        out->descriptor = create_named_draft(out);
        unlink(out->draft);
    }
    if (existing && out->descriptor >= 0) fchmod(out->descriptor, existing->st_mode & 0777);
}

ng_status output_open(output *out, const char *path, const char *checkpoint, ng_error *error) {
    *out = (output){.descriptor = STDOUT_FILENO, .name = "standard output"};
    if (!path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout")) return NG_OK;
    out->name = path;
    if (!*path || strlen(path) >= PATH_MAX)
        return NG_FAIL(error, NG_BAD_INPUT, "the output file's name is empty or too long");
    target place;
    NG_TRY(find_target(&place, path, checkpoint, error));
    if (place.own_descriptor == STDOUT_FILENO) return NG_OK;
    struct stat facts;
    const bool exists = stat(path, &facts) == 0;
    if (place.own_descriptor >= 0)
        out->descriptor = fcntl(place.own_descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    else if (place.is_open_file || (exists && !S_ISREG(facts.st_mode)))
        out->descriptor = open(path, O_WRONLY | O_CLOEXEC | (place.is_open_file ? O_APPEND : 0));
    else if (exists ? access(path, W_OK) != 0 : errno != ENOENT) out->descriptor = -1;
    else open_draft(out, &place, exists ? &facts : NULL);
    if (out->descriptor < 0 && errno == EINTR)
        return NG_FAIL(error, NG_STOPPED, "stopped while opening %s", path);
    return out->descriptor < 0 ? cannot_write(out, errno, error) : NG_OK;
}

bool is_same_file(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    return one && other && stat(one, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool output_clashes(const output *one, const output *other) {
    return one->descriptor == other->descriptor ||
           (*one->target && !strcmp(one->target, other->target));
}

static void write_prologue(output *out) {
    output before = {.descriptor = out->descriptor};
    out->prologue(out->prologue_context, &before);
    out->prologue = NULL;
    output_flush(&before);
    if (!out->failure) out->failure = before.failure;
}

void output_flush(output *out) {
    if (out->used && out->prologue) write_prologue(out);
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
        const size_t room = sizeof out->buffer - out->used;
        const size_t part = size < room ? size : room;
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
}

static bool copy_to_named_draft(const output *out) {
    const int copy = create_named_draft(out);
    if (copy < 0) return false;
    struct stat facts;
    bool is_whole = fstat(out->descriptor, &facts) == 0;
    if (is_whole) fchmod(copy, facts.st_mode & 0777);
    for (off_t done = 0; is_whole && done < facts.st_size;)
        is_whole = sendfile(copy, out->descriptor, &done, (size_t)(facts.st_size - done)) > 0 ||
                   errno == EINTR;
    /* Another run with the same output may have taken the name meanwhile. */
    struct stat named;
    is_whole =
        is_whole && fsync(copy) == 0 && fstat(copy, &facts) == 0 && stat(out->draft, &named) == 0;
    const bool is_ours = is_whole && facts.st_ino == named.st_ino;
    if (is_whole && !is_ours) errno = EEXIST;
    return close(copy) == 0 && is_ours;
}

static bool name_draft(const output *out) {
    char handle[40];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", out->descriptor);
    if (fsync(out->descriptor) != 0) return false;
    unlink(out->draft);
    return linkat(AT_FDCWD, handle, AT_FDCWD, out->draft, AT_SYMLINK_FOLLOW) == 0 ||
           copy_to_named_draft(out);
}

static bool publish_draft(const output *out) {
    enum { ATTEMPTS = 5 };
    char copy[PATH_MAX];
    const char *const home = dirname(memcpy(copy, out->target, sizeof copy));
    /* The checkpoint folder is not made if the run has had nothing to save. */
    ng_make_folders(home, &(size_t){0}, NULL);
    for (uint32_t attempt = 1; !name_draft(out) || rename(out->draft, out->target) != 0;
         attempt++) {
        const int cause = errno;
        if (attempt < ATTEMPTS && (cause == EEXIST || cause == ENOENT || cause == ESTALE)) continue;
        unlink(out->draft);
        errno = cause;
        return false;
    }
    const int folder = open(home, O_RDONLY | O_CLOEXEC);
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
    if (status == NG_OK && out->prologue) write_prologue(out);
    output_flush(out);
    if (*out->target && !out->failure) {
        if ((status == NG_STOPPED || status == NG_MISMATCH) && !out->is_binary) show_draft(out);
        else if (status == NG_OK && !publish_draft(out)) out->failure = errno;
    }
    /* A network file system may report a failed write only now. */
    if (close(out->descriptor) != 0 && !out->failure && errno != EINTR) out->failure = errno;
    console_guard_streams();
    if (status != NG_OK || !out->failure || out->failure == EPIPE) return status;
    if (out->failure == EINTR)
        return NG_FAIL(error, NG_STOPPED, "stopped while writing to %s", out->name);
    return cannot_write(out, out->failure, error);
}
