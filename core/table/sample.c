#include "core/table/sample.h"

#include "base/compiler.h"
#include "core/runtime/journal.h"

static uint64_t journal_bytes(const ng_stretch *part) {
    const uint64_t offset = part->first - part->origin;
    const uint64_t length = part->end - part->first;
    if (part->wins) return ng_journal_entry_bytes(part->wins + offset / 64, length / 8);
    if (part->values)
        return ng_journal_entry_bytes(part->values + offset, length * sizeof *part->values);
    size_t size = 0;
    uint8_t *const gaps = ng_pack_gaps(part->first, part->cold, part->cold_count, &size);
    const uint64_t bytes = gaps ? ng_journal_entry_bytes(gaps, size) : 0;
    free(gaps);
    return bytes;
}

static ng_status fill(ng_table *table, ng_sample *sample, ng_error *error) {
    NG_TRY(ng_table_begin(table, 0, sample->limit, error));
    for (ng_stretch part = {0}; part.end <= sample->limit;) {
        NG_TRY(ng_table_read(table, part.end, sample->limit, &part, error));
        sample->largest = ng_max(sample->largest + part.cold_count, part.largest);
        if (sample->wants_disk) sample->disk_bytes += journal_bytes(&part);
    }
    return NG_OK;
}

ng_status ng_table_take_sample(ng_table *table, ng_sample *sample, ng_error *error) {
    return ng_table_close_after(table, fill(table, sample, error), error);
}
