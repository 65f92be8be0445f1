#include "drivers/cli/request.h"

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
