#include "drivers/cli/verify/tally.h"

#include <inttypes.h>

void describe_share(const line_reader *reader, ng_progress *progress) {
    const tally *const so_far = (const tally *)reader;
    if (progress->total) return;
    progress->done = so_far->agreed;
    progress->total = so_far->total;
}

static void print_sentence(output *out, const tally *found, ng_status status) {
    const char *const unit = found->counts_rows ? "rows" : "terms";
    const int64_t next = found->first_index + (int64_t)found->agreed;
    output_print(out, "%s: ", found->subject);
    if (found->only_offset)
        output_print(out, "only the offset differs. With ours, %zu of its %zu terms agree.\n",
                     found->agreed, found->total);
    else if (found->agreed < found->total)
        output_print(out, "the first %zu of %zu %s agree. %s %" PRId64 " %s.\n", found->agreed,
                     found->total, unit, found->counts_rows ? "Row" : "Index", next,
                     status == NG_MISMATCH ? "differs" : "and those after it were not checked");
    else if (!found->counts_rows)
        output_print(out, "all %zu terms agree, from index %" PRId64 " to %" PRId64 ".\n",
                     found->total, found->first_index, next - 1);
    else
        output_print(out, "all %zu rows agree%s.\n", found->total,
                     status == NG_OK         ? ""
                     : status == NG_MISMATCH ? ", but they are not all that its header says"
                                             : ", but more may follow them");
}

ng_status report_tally(row_writer *rows, const tally *found, ng_status status) {
    const bool differs = status == NG_MISMATCH;
    if (!found->agreed && status != NG_OK && status != NG_STOPPED && !differs) return status;
    if (rows->format != FORMAT_CSV && rows->format != FORMAT_JSON) {
        print_sentence(&rows->out, found, status);
        return status;
    }
    const bool is_whole = status == NG_OK && found->agreed == found->total;
    const char *const verdict = found->only_offset ? "OFFSET"
                                : differs          ? "DIFFERS"
                                : is_whole         ? "confirmed"
                                                   : "unfinished";
    json_t *const name = json_string(found->subject);
    const json_int_t next = found->first_index + (int64_t)found->agreed;
    write_row(rows, json_pack("{so?sssososo}", "sequence", name, "verdict", verdict, "terms",
                              json_count(found->total), "agreed", json_count(found->agreed),
                              "first_difference",
                              differs && !found->only_offset ? json_integer(next) : json_null()));
    return status;
}
