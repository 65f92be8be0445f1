#include "drivers/cli/plan/command_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool needs_no_quotes(char c) {
    return c && (isalnum((unsigned char)c) || strchr("+,-./:=@_", c));
}

static void put_word(FILE *line, const char *word, quoting style) {
    bool is_plain = *word;
    bool is_ascii = true;
    for (const unsigned char *c = (const unsigned char *)word; *c; c++) {
        is_plain &= needs_no_quotes((char)*c);
        is_ascii &= isprint(*c) != 0;
    }
    const bool has_escapes = style == FOR_ONE_LINE && !is_ascii;
    fputs(is_plain ? "" : has_escapes ? "$'" : "'", line);
    for (const unsigned char *c = (const unsigned char *)word; *c; c++)
        if (has_escapes && (!isprint(*c) || strchr("'\\", *c))) fprintf(line, "\\%03o", *c);
        else if (*c == '\'') fputs("'\\''", line);
        else fputc(*c, line);
    if (!is_plain) fputc('\'', line);
}

static char *finish(FILE *line, char **text) {
    const bool is_whole = !ferror(line);
    if (!fclose(line) && is_whole) return *text;
    free(*text);
    return NULL;
}

char *quote_word(const char *word, quoting style) {
    char *text = NULL;
    size_t length = 0;
    FILE *const line = open_memstream(&text, &length);
    if (!line) return NULL;
    put_word(line, word, style);
    return finish(line, &text);
}

static void put_words(FILE *line, const request *asked, quoting style) {
    for (size_t i = 0; i < asked->word_count; i++) {
        fputc(' ', line);
        put_word(line, asked->words[i], style);
    }
}

char *command_text(const request *asked, const char *program, uint64_t left_out, quoting style) {
    char *text = NULL;
    size_t length = 0;
    FILE *const line = open_memstream(&text, &length);
    if (!line) return NULL;
    bool looks_like_option = false;
    for (size_t i = 0; i < asked->word_count; i++)
        looks_like_option |= *asked->words[i] == '-' && asked->words[i][1];
    fputs(program, line);
    if (!looks_like_option) put_words(line, asked, style);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (!asked->values[id] || left_out >> id & 1) continue;
        fprintf(line, " --%s%s", options[id].name, options[id].argument ? " " : "");
        if (options[id].argument) put_word(line, asked->values[id], style);
    }
    if (looks_like_option) {
        fputs(" --", line);
        put_words(line, asked, style);
    }
    return finish(line, &text);
}

/* Copies what is in the quotes at `*text`, and goes past them. Returns whether they are sound. */
static bool unquote(const char **text, char **letters) {
    const bool has_escapes = **text == '$';
    for (*text += 1 + has_escapes; **text && **text != '\''; ++*text) {
        if (!has_escapes || **text != '\\') {
            *(*letters)++ = **text;
            continue;
        }
        if (strspn(*text + 1, "01234567") < 3) return false;
        const char octal[] = {(*text)[1], (*text)[2], (*text)[3], 0};
        if (!(*(*letters)++ = (char)strtol(octal, NULL, 8))) return false;
        *text += 3;
    }
    return **text && *(*text)++;
}

ng_status split_command(const char *text, char *letters, char **words, int *count,
                        ng_error *error) {
    while (*(text += strspn(text, " "))) {
        words[(*count)++] = letters;
        while (*text && *text != ' ') {
            const char *const start = text;
            text += !strncmp(text, "\\'", 2);
            /* A power is quoted in case of an old shell, but people write it bare. */
            if (text > start || needs_no_quotes(*text) || *text == '^') *letters++ = *text++;
            else if (text[*text == '$'] != '\'' || !unquote(&text, &letters))
                return NG_FAIL(error, NG_BAD_INPUT, "it has shell syntax, at \"%.30s\"", start);
        }
        *letters++ = 0;
    }
    return NG_OK;
}

launcher slurm_launcher(uint32_t ranks, uint32_t threads) {
    launcher start;
    snprintf(start.text, sizeof start.text,
             "srun --ntasks=%" PRIu32 " --cpus-per-task=%" PRIu32
             " --mpi=\"${NUMGAMES_MPI:-pmix}\" --kill-on-bad-exit numgames-mpi",
             ranks, threads);
    return start;
}
