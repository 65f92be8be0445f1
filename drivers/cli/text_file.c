#include "drivers/cli/text_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST = 1 << 30, IGNORED = -1, FULL_WIDTH = 0xfee0 /* from ASCII to its wide forms */ };

typedef struct {
    size_t width; /* of a code unit */
    bool big_endian;
} encoding;

/* Text of numbers starts with a byte order mark or with ASCII, so zero bytes give the rest away. */
static encoding detect(const uint8_t *bytes, size_t size) {
    if (size >= 4 && !bytes[0] && !bytes[1]) return (encoding){4, true};
    if (size >= 4 && !bytes[2] && !bytes[3]) return (encoding){4, false};
    if (size >= 2 && (!bytes[0] || (bytes[0] == 0xfe && bytes[1] == 0xff)))
        return (encoding){2, true};
    if (size >= 2 && (!bytes[1] || (bytes[0] == 0xff && bytes[1] == 0xfe)))
        return (encoding){2, false};
    return (encoding){1, false};
}

/* A byte that is not UTF-8 is taken as Latin-1. */
static uint32_t next_character(const uint8_t **at, const uint8_t *end, encoding in) {
    uint32_t code = 0;
    for (size_t i = 0; i < in.width; i++)
        code |= (uint32_t)(*at)[i] << 8 * (in.big_endian ? in.width - 1 - i : i);
    *at += in.width;
    if (in.width > 1 || code < 0xc2) return code;
    const size_t more = code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
    uint32_t whole = code & 0x3fU >> more;
    for (size_t i = 0; i < more; i++) {
        if (*at + i == end || (*at)[i] >> 6 != 2) return code;
        whole = whole << 6 | ((*at)[i] & 0x3fU);
    }
    *at += more;
    return whole;
}

static int32_t plain(uint32_t code) {
    switch (code) {
    case 0xfeff:
    case 0x200b:
    case 0x1a: return IGNORED;
    case 0xa0:
    case 0x2007:
    case 0x2009:
    case 0x202f:
    case 0x3000:
    case '\f': return ' ';
    case 0x201c:
    case 0x201d: return '"';
    case 0x2212:
    case 0x2013: return '-';
    case '\r':
    case 0x85:
    case 0x2028: return '\n';
    default:
        return code < 127                             ? (int32_t)code
               : code - FULL_WIDTH - '!' <= '~' - '!' ? (int32_t)(code - FULL_WIDTH)
                                                      : '?';
    }
}

ng_status text_file_decode(text_file *file, const char *name, const uint8_t *bytes, size_t size,
                           ng_error *error) {
    *file = (text_file){.name = name, .text = malloc(size + 1)};
    if (!file->text) return NG_OUT_OF_MEMORY(error);
    const encoding in = detect(bytes, size);
    if (size % in.width)
        return NG_FAIL(error, NG_BAD_INPUT, "%s is cut short, or is not a text file", name);
    char *out = file->rest = file->text;
    for (uint32_t last = 0, code = 0, left = (uint32_t)size; left; last = code) {
        const uint8_t *const start = bytes;
        code = next_character(&bytes, bytes + left, in);
        left -= (uint32_t)(bytes - start);
        const int32_t c = plain(code);
        if (c == IGNORED || (last == '\r' && code == '\n')) continue;
        if (c < ' ' && c != '\n' && c != '\t')
            return NG_FAIL(error, NG_BAD_INPUT,
                           "%s is not a text file. Unpack it, or save it as text or CSV", name);
        *out++ = (char)c;
    }
    *out = 0;
    return NG_OK;
}

static ng_status read_all(FILE *stream, const char *name, uint8_t **bytes, size_t *size,
                          ng_error *error) {
    for (size_t room = 1 << 16; room <= LARGEST; room *= 2) {
        uint8_t *const grown = realloc(*bytes, room);
        if (!grown) return NG_OUT_OF_MEMORY(error);
        *bytes = grown;
        *size += fread(grown + *size, 1, room - *size, stream);
        if (ferror(stream) && errno == EINTR)
            return NG_FAIL(error, NG_STOPPED, "stopped while reading %s", name);
        if (ferror(stream))
            return NG_FAIL(error, NG_BAD_INPUT, "cannot read %s: %s", name, strerror(errno));
        if (*size < room) return NG_OK;
    }
    return NG_FAIL(error, NG_TOO_LARGE, "%s is larger than 1 GiB, the most that numgames reads",
                   name);
}

ng_status text_file_open(text_file *file, const char *path, ng_error *error) {
    const bool is_stdin = !strcmp(path, "-");
    *file = (text_file){.name = is_stdin ? "standard input" : path};
    FILE *const stream = is_stdin ? stdin : fopen(path, "rbe");
    if (!stream) return NG_FAIL(error, NG_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    uint8_t *bytes = NULL;
    size_t size = 0;
    ng_status status = read_all(stream, file->name, &bytes, &size, error);
    if (!is_stdin) fclose(stream);
    if (status == NG_OK) status = text_file_decode(file, file->name, bytes, size, error);
    free(bytes);
    return status;
}

char *text_file_next_line(text_file *file) {
    char *const line = strsep(&file->rest, "\n");
    if (!line) return NULL;
    file->line++;
    line[strcspn(line, "#")] = 0;
    return line;
}

ng_status text_file_blame(const text_file *file, ng_status status, ng_error *error) {
    if (status == NG_OK || !file->line) return status;
    const ng_error cause = *error;
    return NG_FAIL(error, status, "%s, line %" PRIu64 ": %s", file->name, file->line,
                   cause.message);
}

void text_file_close(text_file *file) {
    free(file->text);
    file->text = file->rest = NULL;
}
