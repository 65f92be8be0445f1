#include "drivers/cli/info/info.h"

#include "base/memory.h"

#include <stdlib.h>

ng_status run_info(request *asked, ng_error *error) {
    ng_run usual = {.threads = asked->run.threads, .team = asked->run.team};
    NG_TRY(ng_run_resolve(&usual, error));
    json_t *const kernels = json_array();
    for (ng_kernel kernel = NG_KERNEL_PORTABLE; kernel <= NG_KERNEL_AVX512; kernel++)
        if (ng_kernel_runs_here(kernel))
            json_array_append_new(kernels, json_string(ng_kernel_name(kernel)));
    const ng_run *const run = &asked->run;
    const uint64_t memory = usual.memory;
    write_facts(&asked->rows,
                json_pack("{sssosssoso}", "version", ng_version(), "kernels", kernels, "kernel",
                          ng_kernel_name(run->kernel ? run->kernel : ng_best_kernel()), "threads",
                          json_count(usual.threads), "memory",
                          asked->rows.format == FORMAT_TEXT
                              ? json_string(ng_format_size(memory).text)
                              : json_count(memory)));
    return NG_OK;
}

ng_status run_inspect(request *asked, ng_error *error) {
    char *json = NULL;
    NG_TRY(ng_inspect(asked->arguments[0], &json, error));
    write_facts(&asked->rows, json_loads(json, 0, NULL));
    free(json);
    return NG_OK;
}
