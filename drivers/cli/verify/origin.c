#include "drivers/cli/verify/origin.h"

#include "drivers/cli/verify/rerun.h"

#include <ctype.h>
#include <sha2.h>
#include <sys/stat.h>

/* What follows `label` in the line, or NULL. A spreadsheet quotes some lines, and pads them all. */
static json_t *field_of(const char *line, const char *label) {
    const bool is_quoted = *line == '"';
    if (strncmp(line + is_quoted, label, strlen(label)) != 0) return NULL;
    const char *const text = line + is_quoted + strlen(label);
    size_t length = strcspn(text, "\n");
    while (length && strchr(" \t,;", text[length - 1])) length--;
    return json_stringn_nocheck(text, length - (is_quoted && length && text[length - 1] == '"'));
}

/* As the object that --format json has. It lies above the first number, perhaps under other lines.
 */
static json_t *find_header(const char *text) {
    static const char hash_label[] = "SHA-256 ";
    json_t *const header = json_pack("{s[]}", "inputs");
    for (; *(text += strspn(text, " \t\n[")) && !isdigit((unsigned char)*text);
         text = strchrnul(text, '\n')) {
        if (*text == '{') {
            json_object_update_new(header, json_loads(text, JSON_DISABLE_EOF_CHECK, NULL));
            break;
        }
        json_t *const fields =
            json_pack("{so*so*so*}", "numgames", field_of(text, "# numgames "), "command",
                      field_of(text, "# command: "), "digest", field_of(text, "# digest: "));
        json_object_update_missing_new(header, fields);
        const char *const end = strchrnul(text, '\n');
        for (const char *at = text;
             (at = memmem(at, (size_t)(end - at), hash_label, strlen(hash_label)));) {
            at += strlen(hash_label);
            json_array_append_new(json_object_get(header, "inputs"),
                                  json_pack("{ss%}", "sha256", at, strspn(at, "0123456789abcdef")));
        }
    }
    return header;
}

static ng_status take_header(origin *from, const request *asked, const json_t *header,
                             ng_error *error) {
    const char *const stated = json_string_value(json_object_get(header, "command"));
    const char *const digest = json_string_value(json_object_get(header, "digest"));
    const json_t *const inputs = json_object_get(header, "inputs");
    if (!stated || (!json_object_get(header, "numgames") && strncmp(stated, "numgames ", 9) != 0))
        return NG_OK;
    snprintf(from->digest, sizeof from->digest, "%s", digest ? digest : "");
    from->hashes = json_object();
    from->paths = json_array();
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const char *const hash =
            json_string_value(json_object_get(json_array_get(inputs, i), "sha256"));
        json_object_set_new(from->hashes, hash, json_true());
    }
    return job_from_text(&from->job, asked, stated, error);
}

ng_status origin_read(origin *from, const request *asked, const text_file *file, ng_error *error) {
    json_t *const header = find_header(file->text);
    const ng_status status = take_header(from, asked, header, error);
    json_decref(header);
    if (json_lacked_memory()) return NG_OUT_OF_MEMORY(error);
    if (status == NG_OK || status == NG_NO_MEMORY) return status;
    const ng_error cause = *error;
    return NG_FAIL(error, status, "the command in the header of %s is refused: %s", file->name,
                   cause.message);
}

static ng_status find_input(origin *from, const char *table, const char **word, ng_error *error) {
    struct stat facts;
    const char *const slash = strrchr(table, '/');
    json_t *const beside =
        json_sprintf("%.*s%s", slash ? (int)(slash + 1 - table) : 0, table, *word);
    const char *const path = json_string_value(beside);
    char hash[SHA256_DIGEST_STRING_LENGTH];
    const bool is_beside = slash && path && json_object_size(from->hashes) && !stat(path, &facts) &&
                           S_ISREG(facts.st_mode) && SHA256File(path, hash) &&
                           json_object_get(from->hashes, hash);
    if (is_beside && !json_array_append(from->paths, beside)) *word = path;
    json_decref(beside);
    const bool is_stream =
        !strcmp(*word, "-") ||
        (!stat(*word, &facts) && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode));
    if (!is_stream) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "%s was made from a stream, '%.100s', so it cannot be made again", table, *word);
}

ng_status origin_find_inputs(origin *from, const char *table, ng_error *error) {
    request *const job = from->job;
    for (size_t i = 0; i < job->argument_count; i++)
        NG_TRY(find_input(from, table, &job->arguments[i], error));
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (job->values[id] && FILE_OPTIONS >> id & 1)
            NG_TRY(find_input(from, table, &job->values[id], error));
    return NG_OK;
}

void origin_free(origin *from) {
    free(from->job);
    json_decref(from->hashes);
    json_decref(from->paths);
}
