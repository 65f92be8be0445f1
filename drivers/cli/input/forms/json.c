/* JSON objects, such as numgames prints. Each is a row. */
#include "base/json.h"
#include "drivers/cli/input/forms/forms.h"

enum { MOST_DIGITS = 18, BYTES_FOR_A_CHARACTER = 40 /* of a value, in Jansson */ };

static const char *past_comments(const char *text) {
    while (*(text += strspn(text, " \t\n")) && strchr("#/`", *text)) text = strchrnul(text, '\n');
    return text;
}

bool is_json(const char *text) {
    text = past_comments(text);
    const char *const key = text + strspn(text, " \t\n[{");
    const char *const end = *key == '"' ? strchr(key + 1, '"') : NULL;
    return end && memchr(text, '{', (size_t)(key - text)) && end[1 + strspn(end + 1, " ")] == ':';
}

/* Jansson's integers end at 2^63, so longer ones are given to it as strings. */
static void quote_long_integers(const char *text, ng_bytes *quoted) {
    for (const char *key_end; (key_end = strstr(text, "\":"));) {
        const char *const value = key_end + 2 + strspn(key_end + 2, " ");
        const size_t length = strspn(value, "0123456789");
        const bool is_long = length > MOST_DIGITS && strchr(",} \n", value[length]);
        ng_bytes_add(quoted, text, (size_t)(value - text));
        ng_bytes_add(quoted, "\"", is_long);
        ng_bytes_add(quoted, value, length);
        ng_bytes_add(quoted, "\"", is_long);
        text = value + length;
    }
    ng_bytes_add(quoted, text, strlen(text) + 1);
}

static ng_status add_value(sheet *in, const json_t *value, uint32_t line, bool starts_row,
                           ng_error *error) {
    if (!value || json_is_null(value) || json_is_string(value))
        return add_cell(in, json_string_value(value), json_string_length(value), line, starts_row,
                        error);
    char *const text = json_text(value);
    const ng_status status =
        text ? add_cell(in, text, strlen(text), line, starts_row, error) : NG_OUT_OF_MEMORY(error);
    free(text);
    return status;
}

static ng_status add_object(sheet *in, json_t *object, uint32_t line, ng_error *error) {
    if (json_object_get(object, "numgames")) return NG_OK; /* from --header */
    if (!json_object_size(object)) return REFUSE_LINE(in, line, error, "a row has no fields");
    const char *key = NULL;
    json_t *value = NULL;
    if (!in->body) {
        json_object_foreach (object, key, value)
            NG_TRY(add_cell(in, key, strlen(key), line, !cell_count(in), error));
        in->body = in->header.width = cell_count(in);
    }
    for (size_t i = 0; i < in->header.width; i++)
        NG_TRY(add_value(in, json_object_get(object, column_name(in, i)), line, !i, error));
    return NG_OK;
}

static ng_status add_values(sheet *in, const char *text, const char *end, ng_error *error) {
    for (uint32_t line = 1;;) {
        for (const char *const next = past_comments(text); text < next; text++)
            line += *text == '\n';
        if (text == end) return NG_OK;
        json_error_t parsed;
        json_t *const value = json_loadb(text, (size_t)(end - text),
                                         JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &parsed);
        if (!value)
            return REFUSE_LINE(in, line + (uint32_t)parsed.line - 1, error, "bad JSON: %s",
                               parsed.text);
        ng_status status = json_is_array(value) ? NG_OK : add_object(in, value, line, error);
        for (size_t i = 0; status == NG_OK && i < json_array_size(value); i++)
            status = add_object(in, json_array_get(value, i), line, error);
        json_decref(value);
        NG_TRY(status);
        for (int i = 0; i < parsed.position; i++) line += *text++ == '\n';
    }
}

ng_status split_json(sheet *in, ng_error *error) {
    /* Jansson holds one line at a time, unless the file is a single value. */
    const char *const first = past_comments(in->file.text);
    const size_t line = strcspn(first, "\n");
    const size_t held = *first == '{' && memchr(first, '}', line) ? line : strlen(first);
    NG_TRY(text_file_claim(&in->file, strlen(first) + held * BYTES_FOR_A_CHARACTER, error));
    ng_bytes quoted = {0};
    quote_long_integers(in->file.text, &quoted);
    const char *const text = (const char *)quoted.data;
    const ng_status status = quoted.out_of_memory
                                 ? NG_OUT_OF_MEMORY(error)
                                 : add_values(in, text, text + quoted.size - 1, error);
    ng_bytes_free(&quoted);
    return status;
}
