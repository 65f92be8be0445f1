#include "core/subtraction/period/pattern.h"

/* Knuth, Morris and Pratt's search, backward, for the last window's nearest earlier copy. */
static uint64_t distance_to_copy(const ng_sub_pattern *pattern, uint64_t window, uint32_t *borders,
                                 const ng_runner *runner) {
    const uint16_t *const last = pattern->values + pattern->length - 1;
    borders[0] = 0;
    for (uint64_t back = 1, matched = 0; back < pattern->length; back++) {
        if (back % (1 << 24) == 0 && ng_runner_should_stop(runner)) return 0;
        while (matched && *(last - back) != *(last - matched)) matched = borders[matched - 1];
        matched += *(last - back) == *(last - matched);
        if (back < window) borders[back] = (uint32_t)matched;
        if (matched == window) return back + 1 - window;
    }
    return 0;
}

void ng_sub_find_period(ng_sub_pattern *pattern, uint64_t window, uint32_t *borders,
                        const ng_runner *runner) {
    const uint64_t period = distance_to_copy(pattern, window, borders, runner);
    if (!period) return;
    uint64_t start = pattern->length - period;
    while (start && pattern->values[start - 1] == pattern->values[start - 1 + period]) start--;
    pattern->found = (ng_sub_period){start, period};
}
