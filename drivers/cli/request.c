#include "drivers/cli/request.h"

#include "base/compiler.h"
#include "drivers/cli/input/suggest.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

ng_status name_option(option_id option, ng_status status, ng_error *error) {
    if (status == NG_OK) return NG_OK;
    const ng_error cause = *error;
    return NG_FAIL(error, status, "--%s: %s", options[option].name, cause.message);
}

ng_status option_number(const request *asked, option_id option, uint64_t least, uint64_t most,
                        uint64_t *value, ng_error *error) {
    const char *const text = asked->values[option];
    if (!text) return NG_OK;
    NG_TRY(name_option(option, ng_parse_number(text, value, error), error));
    if (*value >= least && *value <= most) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "--%s must be from %" PRIu64 " to %" PRIu64 ", not %s",
                   options[option].name, least, most, text);
}

ng_status option_offset(const request *asked, int64_t *offset, ng_error *error) {
    const char *const text = asked->values[OPTION_OFFSET];
    if (!text) return NG_OK;
    uint64_t size = 0;
    NG_TRY(name_option(OPTION_OFFSET, ng_parse_number(text + (*text == '-'), &size, error), error));
    if (size > UINT64_C(1000000000000000000))
        return NG_FAIL(error, NG_BAD_INPUT, "--offset must be within 10^18 of 0, not %s", text);
    *offset = *text == '-' ? -(int64_t)size : (int64_t)size;
    return NG_OK;
}

range compared_places(const request *asked, int64_t offset) {
    const term_span *const span = &asked->compared;
    const bool is_later = span->has_indices && span->first_index > offset;
    const uint64_t skipped = is_later ? (uint64_t)(span->first_index - offset) : 0;
    if (skipped > MOST_SHIFT) return (range){skipped + 1, skipped + span->count};
    return (range){1, skipped + span->count + MOST_SHIFT};
}

ng_status read_boards(const request *asked, size_t position, int64_t offset, uint32_t largest,
                      range *boards, ng_error *error) {
    if (position < asked->argument_count)
        return parse_range(asked->arguments[position], boards, error);
    if (!asked->compared.count)
        return NG_FAIL(error, NG_BAD_INPUT, "%s %s needs a board N, or a range A..B",
                       asked->command->game->name, asked->command->name);
    *boards = compared_places(asked, offset);
    if (boards->first == 1 && boards->last <= (uint64_t)largest + MOST_SHIFT)
        boards->last = ng_min(boards->last, largest);
    return NG_OK;
}

ng_status choose_name(const char *what, const char *text, const char *const *names, size_t count,
                      size_t *choice, ng_error *error) {
    suggestion nearest = {.word = text};
    for (size_t i = 0; i < count; i++) {
        if (!names[i]) continue;
        if (!strcasecmp(text, names[i])) {
            *choice = i;
            return NG_OK;
        }
        suggest(&nearest, names[i], names[i]);
    }
    return NG_FAIL(error, NG_BAD_INPUT, "%s cannot be '%s' here; choose from %s.%s", what, text,
                   nearest.names, nearest.text);
}

ng_status option_choice(const request *asked, option_id option, const char *const *names,
                        size_t count, size_t *choice, ng_error *error) {
    char what[32];
    snprintf(what, sizeof what, "--%s", options[option].name);
    return asked->values[option]
               ? choose_name(what, asked->values[option], names, count, choice, error)
               : NG_OK;
}
