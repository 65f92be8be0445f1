#include "drivers/cli/input/text_file.h"

#include "base/bytes.h"
#include "base/compiler.h"
#include "base/memory.h"
#include "base/system/machine.h"
#include "drivers/cli/input/input_log.h"

#include <errno.h>
#include <stdio.h>
#include <unistr.h>
#include <zstd.h>

enum { LARGEST = 1 << 30, CHUNK = 1 << 20, TO_FULL_WIDTH = 0xfee0 };

ng_status text_file_claim(text_file *file, uint64_t bytes, ng_error *error) {
    if (!file->run) return NG_OK;
    if (ng_run_poll(file->run, NULL) != NG_OK)
        return NG_FAIL(error, NG_STOPPED, "stopped while reading %s", file->name);
    file->claimed += bytes;
    log_reading_memory(file->claimed + NG_BASE_MEMORY);
    if (file->claimed + NG_BASE_MEMORY <= file->memory) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE,
                   "reading %s needs more than the %s of memory that is available.\nUse a shorter "
                   "file, or allow it more memory.",
                   file->name, ng_format_size(file->memory).text);
}

static ng_status refuse_as_binary(const text_file *file, ng_error *error) {
    return NG_FAIL(error, NG_BAD_INPUT,
                   "%s is not a text file in UTF-8, or in UTF-16 with a byte-order mark. Unpack "
                   "it, or save it as text or CSV",
                   file->name);
}

/* What to put for a character that word processors and web pages use; NULL to keep it. None is
 * longer than its character. Unicode's own normal forms would turn 10² into 102. */
static const char *plain_form(ucs4_t code) {
    static const struct {
        ucs4_t codes[5];
        const char *plain;
    } forms[] = {{U"\ufeff\u200b\x1a", ""}, {U"\u00a0\u2007\u3000\f", " "},
                 {U"\u2009\u202f", "_"}, /* thin spaces stand between thousands */
                 {U"\u201c\u201d", "\""},   {U"\u2212\u2013", "-"},
                 {U"\u2026", "..."},        {U"\r\x85\u2028", "\n"},
                 {U"\ufffd", "?"} /* for a byte that is not UTF-8 */};
    for (size_t i = 0; code && i < NG_LENGTH(forms); i++)
        if (u32_strchr(forms[i].codes, code)) return forms[i].plain;
    return NULL;
}

static ng_status make_plain(text_file *file, const uint8_t *bytes, size_t size, ng_error *error) {
    char *out = file->text = calloc(size + 1, 1);
    if (!out) return NG_OUT_OF_MEMORY(error);
    for (size_t at = 0, length = 0; at < size; at += length) {
        if (at % CHUNK == 0) NG_TRY(text_file_claim(file, 0, error));
        ucs4_t code = bytes[at];
        length = code < 0x80 ? 1 : (size_t)u8_mbtouc(&code, bytes + at, size - at);
        if (code == '\n' && at && bytes[at - 1] == '\r') continue;
        if (code >= '!' + TO_FULL_WIDTH && code <= '~' + TO_FULL_WIDTH) code -= TO_FULL_WIDTH;
        if ((code >= ' ' && code <= '~') || code == '\n' || code == '\t') *out++ = (char)code;
        else if (plain_form(code)) out = stpcpy(out, plain_form(code));
        else if (code < ' ') return refuse_as_binary(file, error);
        else out = mempcpy(out, bytes + at, length);
    }
    return NG_OK;
}

ng_status text_file_decode(text_file *file, const void *bytes, size_t size, ng_error *error) {
    const bool is_utf32 =
        size >= 4 && (!memcmp(bytes, "\xff\xfe\0\0", 4) || !memcmp(bytes, "\0\0\xfe\xff", 4));
    const bool is_utf16 =
        size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2));
    if (!is_utf32 && !is_utf16) return make_plain(file, bytes, size, error);
    const size_t width = is_utf32 ? 4 : 2;
    if (size % width) return refuse_as_binary(file, error);
    NG_TRY(text_file_claim(file, size, error));
    /* libunistring takes the machine's order of bytes, which is little-endian. */
    const uint8_t *const from = bytes;
    const size_t flip = *from == 0xff ? 0 : width - 1;
    void *const units = malloc(size);
    if (!units) return NG_OUT_OF_MEMORY(error);
    for (size_t i = 0; i < size; i++) ((uint8_t *)units)[i] = from[i ^ flip];
    uint8_t *const utf8 = is_utf32 ? u32_to_u8(units, size / width, NULL, &size)
                                   : u16_to_u8(units, size / width, NULL, &size);
    const bool lacked_memory = errno == ENOMEM;
    free(units);
    if (!utf8) return lacked_memory ? NG_OUT_OF_MEMORY(error) : refuse_as_binary(file, error);
    const ng_status status = make_plain(file, utf8, size, error);
    free(utf8);
    return status;
}

static ng_status count_bytes(text_file *file, ng_bytes *bytes, size_t more, ng_error *error) {
    bytes->size += more;
    if (bytes->size >= LARGEST)
        return NG_FAIL(error, NG_TOO_LARGE, "%s is larger than 1 GiB, the most that numgames reads",
                       file->name);
    return text_file_claim(file, 2 * more, error); /* as bytes, and as text */
}

static ng_status read_all(text_file *file, FILE *stream, ng_bytes *bytes, ng_error *error) {
    while (!feof(stream)) {
        uint8_t *const end = ng_bytes_reserve(bytes, CHUNK);
        if (!end) return NG_OUT_OF_MEMORY(error);
        const size_t got = fread(end, 1, CHUNK, stream);
        const int cause = errno;
        NG_TRY(count_bytes(file, bytes, got, error));
        if (ferror(stream))
            return NG_FAIL(error, NG_BAD_INPUT, "cannot read %s: %s", file->name, strerror(cause));
    }
    return NG_OK;
}

static ng_status unpack(text_file *file, ng_bytes *bytes, ng_error *error) {
    ng_bytes packed = *bytes;
    *bytes = (ng_bytes){0};
    ZSTD_DCtx *const context = ZSTD_createDCtx();
    ng_status status = context ? NG_OK : NG_OUT_OF_MEMORY(error);
    ZSTD_inBuffer in = {packed.data, packed.size, 0};
    for (size_t wanted = 1; status == NG_OK && (wanted || in.pos < in.size);) {
        ZSTD_outBuffer out = {ng_bytes_reserve(bytes, CHUNK), CHUNK, 0};
        if (out.dst) wanted = ZSTD_decompressStream(context, &out, &in);
        if (!out.dst) status = NG_OUT_OF_MEMORY(error);
        else if (ZSTD_isError(wanted) || (wanted && !out.pos && in.pos == in.size))
            status = NG_FAIL(error, NG_BAD_INPUT, "%s is damaged or cut short", file->name);
        else status = count_bytes(file, bytes, out.pos, error);
    }
    ZSTD_freeDCtx(context);
    ng_bytes_free(&packed);
    return status;
}

ng_status text_file_open(text_file *file, const char *path, const ng_run *run, ng_error *error) {
    const bool is_stdin = !strcmp(path, "-");
    *file = (text_file){.name = is_stdin ? "standard input" : path,
                        .run = run,
                        .memory = ng_memory_budget(run->memory, 1, 1)};
    FILE *const stream = is_stdin ? stdin : fopen(path, "rbe");
    if (!stream && errno == EINTR) NG_TRY(text_file_claim(file, 0, error));
    if (!stream) return NG_FAIL(error, NG_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    ng_bytes bytes = {0};
    ng_status status = read_all(file, stream, &bytes, error);
    if (!is_stdin) fclose(stream);
    if (status == NG_OK) status = log_input(path, bytes.data, bytes.size, error);
    if (status == NG_OK && bytes.size >= 4 && !memcmp(bytes.data, "\x28\xb5\x2f\xfd", 4))
        status = unpack(file, &bytes, error);
    if (status == NG_OK) status = text_file_decode(file, bytes.data, bytes.size, error);
    if (status == NG_OK) file->claimed = strlen(file->text);
    ng_bytes_free(&bytes);
    return status;
}
