/* Lists the cold positions of subpract up to 100. */
#include <inttypes.h>
#include <numgames/subtraction.h>
#include <stdio.h>

static bool print_cold(void *stream, const uint64_t *cold, size_t count) {
    for (size_t i = 0; i < count; i++) fprintf(stream, "%" PRIu64 "\n", cold[i]);
    return true;
}

int main(void) {
    ng_sub_set *set = NULL;
    ng_error error;
    ng_status status = ng_sub_set_named(&set, "practical", &error);
    if (status == NG_OK)
        status = ng_sub_cold((ng_sub_game){.set = set}, 100, NULL, print_cold, stdout, &error);
    ng_sub_set_free(set);
    if (status != NG_OK) fprintf(stderr, "%s\n", error.message);
    return status != NG_OK;
}
