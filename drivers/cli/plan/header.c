#include "drivers/cli/plan/header.h"

#include "drivers/cli/input/input_log.h"
#include "drivers/cli/plan/command_text.h"

#include <errno.h>

/* The options that change no byte of a result. A time limit does, where it cannot be resumed. */
static uint64_t incidental_options(const request *asked) {
    const bool resumes = asked->command->options & WITH(CHECKPOINT);
    return WITH(CHECKPOINT) | WITH(CHECKPOINT_EVERY) | WITH(MEMORY) | WITH(KERNEL) | WITH(OUTPUT) |
           WITH(CERTIFICATE) | WITH(QUIET) | WITH(TIME) | WITH(HEADER) |
           (resumes ? WITH(TIME_LIMIT) : 0);
}

static const char *how_checked(const request *asked) {
    if (asked->values[OPTION_COMPARE]) return "against the file";
    const command *const chosen = asked->command;
    const check_wording *const checked = chosen->checked ? chosen->checked : &chosen->game->checked;
    return asked->run.double_check && checked->with_double_check ? checked->with_double_check
                                                                 : checked->usually;
}

static json_t *take_text(char *text) {
    json_t *const string = json_string(text);
    free(text);
    return string;
}

/* NULL if memory runs out, since a header must not leave one out. */
static json_t *list_inputs(void) {
    json_t *const inputs = json_array();
    for (size_t i = 0; i < json_array_size(logged_inputs()); i++) {
        const json_t *const each = json_array_get(logged_inputs(), i);
        char *const file = quote_word(json_string_value(json_array_get(each, 0)), FOR_ONE_LINE);
        json_array_append_new(inputs, json_pack("{sosO}", "file", take_text(file), "sha256",
                                                json_array_get(each, 1)));
    }
    if (json_array_size(inputs) == json_array_size(logged_inputs())) return inputs;
    json_decref(inputs);
    return NULL;
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void write_comments(output *out, const json_t *header) {
    output_print(out, "# numgames %s, commit %s\n# command: %s\n", text_of(header, "numgames"),
                 text_of(header, "commit"), text_of(header, "command"));
    const json_t *const inputs = json_object_get(header, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        output_print(out, "# input: %s, SHA-256 %s\n", text_of(json_array_get(inputs, i), "file"),
                     text_of(json_array_get(inputs, i), "sha256"));
    if (text_of(header, "digest")) output_print(out, "# digest: %s\n", text_of(header, "digest"));
    output_print(out, "# checked: %s\n", text_of(header, "checked"));
}

void write_header(void *context, output *out) {
    const request *const asked = context;
    json_t *const header = json_pack(
        "{sssssosososs}", "numgames", ng_version(), "commit", source_commit, "command",
        take_text(command_text(asked, "numgames", incidental_options(asked), FOR_ONE_LINE)),
        "inputs", list_inputs(), "digest", digest_or_null(asked->digest), "checked",
        how_checked(asked));
    char *const text = json_text(header);
    if (!text || json_lacked_memory()) out->failure = ENOMEM;
    else if (asked->rows.format == FORMAT_JSON) output_print(out, "%s\n", text);
    else write_comments(out, header);
    free(text);
    json_decref(header);
}
