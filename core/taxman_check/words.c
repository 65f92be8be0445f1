#include "core/taxman_check/words.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum { END = -1 };

static ng_status may_read_on(const ng_words *words) {
    return words->limits.may_read_on(words->limits.context, words->bytes_read, words->error);
}

static ng_status read_more(ng_words *words) {
    TRY(may_read_on(words));
    const size_t size = fread(words->packed, 1, sizeof words->packed, words->stream);
    const int cause = errno;
    if (ferror(words->stream) && cause == EINTR) TRY(may_read_on(words));
    if (ferror(words->stream))
        return FAIL(words, NG_IO_ERROR, "cannot read it: %s", strerror(cause));
    words->input = (ZSTD_inBuffer){words->packed, size, 0};
    words->bytes_read += size;
    return NG_OK;
}

/* Leaves the text empty only at the end of the file. */
static ng_status refill(ng_words *words) {
    ZSTD_inBuffer *const input = &words->input;
    for (words->at = words->size = 0; !words->size;) {
        if (input->pos == input->size) TRY(read_more(words));
        if (!input->size && !words->inside_frame) return NG_OK;
        if (!words->decoder) {
            words->size = input->size - input->pos;
            memcpy(words->text, words->packed + input->pos, words->size);
            input->pos = input->size;
            continue;
        }
        ZSTD_outBuffer output = {words->text, sizeof words->text, 0};
        const size_t wanted = ZSTD_decompressStream(words->decoder, &output, input);
        if (ZSTD_isError(wanted))
            return FAIL(words, NG_DAMAGED, "it is damaged: %s", ZSTD_getErrorName(wanted));
        if (!input->size && !output.pos && wanted)
            return FAIL(words, NG_DAMAGED, "it is cut short");
        words->inside_frame = wanted;
        words->size = output.pos;
    }
    return NG_OK;
}

static inline int peek(ng_words *words) {
    if (words->at == words->size && words->status == NG_OK) words->status = refill(words);
    return words->at < words->size ? words->text[words->at] : END;
}

static bool starts_with(const ng_words *words, const char *bytes) {
    return words->input.size >= strlen(bytes) && !memcmp(words->packed, bytes, strlen(bytes));
}

ng_status ng_words_open(ng_words *words, FILE *stream, ng_check_limits limits, ng_error *error) {
    *words = (ng_words){.stream = stream, .limits = limits, .error = error, .line = 1};
    TRY(read_more(words));
    if (starts_with(words, "\xef\xbb\xbf")) words->input.pos = 3;
    if (starts_with(words, "\xff\xfe") || starts_with(words, "\xfe\xff"))
        return FAIL(words, NG_BAD_INPUT, "it is UTF-16 text; save it as UTF-8");
    if (starts_with(words, "\x1f\x8b") || starts_with(words, "\xfd\x37zXZ") ||
        starts_with(words, "BZh") || starts_with(words, "PK\3\4"))
        return FAIL(
            words, NG_BAD_INPUT,
            "it is compressed in a way that numgames does not read; unpack it, or use zstd");
    if (!starts_with(words, "\x28\xb5\x2f\xfd")) return NG_OK;
    words->decoder = ZSTD_createDStream();
    return words->decoder ? NG_OK : FAIL(words, NG_NO_MEMORY, "out of memory");
}

void ng_words_close(ng_words *words) { ZSTD_freeDStream(words->decoder); }

static inline bool is_space(int c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

ng_status ng_words_next(ng_words *words) {
    int c = peek(words);
    for (; is_space(c); words->at++, c = peek(words)) words->line += c == '\n';
    size_t length = 0;
    for (; c != END && !is_space(c) && length + 1 < sizeof words->word;
         words->at++, c = peek(words))
        words->word[length++] = (char)(c > ' ' && c <= '~' ? c : '?');
    words->word[length] = 0;
    return words->status;
}

bool ng_words_saw(const ng_words *words, const char *word) { return !strcmp(words->word, word); }

ng_status ng_words_expect(ng_words *words, const char *word) {
    TRY(ng_words_next(words));
    return ng_words_saw(words, word) ? NG_OK : ng_words_unexpected(words, word);
}

ng_status ng_words_number(ng_words *words, int64_t least, int64_t most, int64_t *number) {
    TRY(ng_words_next(words));
    const char *const digits = words->word + (*words->word == '-');
    size_t length = 0;
    int64_t size = 0;
    for (; length < 18 && digits[length] >= '0' && digits[length] <= '9'; length++)
        size = 10 * size + (digits[length] - '0');
    *number = digits == words->word ? size : -size;
    if (length && !digits[length] && *number >= least && *number <= most) return NG_OK;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a number from %" PRId64 " to %" PRId64, least, most);
    return ng_words_unexpected(words, wanted);
}

void ng_words_complain(ng_words *words, const char *format, ...) {
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    snprintf(words->error->message, sizeof words->error->message, "line %" PRIu64 ": %s",
             words->line, cause);
}
