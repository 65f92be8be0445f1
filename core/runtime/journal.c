#include "core/runtime/journal.h"

#include "core/runtime/digest.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

/* The checksum covers the rest of this, and the zstd frame that follows. */
typedef struct {
    uint64_t checksum, offset, end, size;
} header;

enum { LONGEST = 1 << 30 };

ng_status ng_journal_open(ng_journal *journal, ng_runner *runner, const char *name,
                          ng_error *error) {
    *journal = (ng_journal){.runner = runner, .file.descriptor = -1};
    if (!runner->checkpoint) return NG_OK;
    journal->size = ng_checkpoint_number(runner->checkpoint, "journal_bytes");
    runner->rereading = journal->size;
    return ng_checkpoint_open_file(runner->checkpoint, &journal->file, name, error);
}

void ng_journal_close(ng_journal *journal) {
    if (journal->runner) ng_file_close(&journal->file);
    free(journal->bytes);
}

static ng_status unpack(ng_journal *journal, const header *entry, ng_error *error) {
    const unsigned long long length = ZSTD_getFrameContentSize(entry + 1, entry->size);
    if (entry->checksum ==
            ng_hash(&entry->offset, sizeof *entry - sizeof entry->checksum + entry->size) &&
        entry->offset == journal->read && entry->end > journal->end && length <= LONGEST) {
        free(journal->bytes);
        journal->bytes = malloc((journal->length = length) + 1);
        if (!journal->bytes) return NG_OUT_OF_MEMORY(error);
        if (ZSTD_decompress(journal->bytes, length, entry + 1, entry->size) == length) return NG_OK;
    }
    return NG_FAIL(error, NG_DAMAGED, "the entry at byte %" PRIu64 " of %s fails its checksum",
                   journal->read, journal->file.path);
}

static ng_status read_entry(ng_journal *journal, ng_error *error) {
    header first;
    NG_TRY(ng_file_read(&journal->file, journal->read, &first, sizeof first, error));
    if (first.size > LONGEST || journal->read + sizeof first + first.size > journal->size)
        return NG_FAIL(error, NG_DAMAGED, "the entry at byte %" PRIu64 " of %s has a wrong size",
                       journal->read, journal->file.path);
    header *const entry = malloc(sizeof first + first.size);
    if (!entry) return NG_OUT_OF_MEMORY(error);
    *entry = first;
    ng_status status =
        ng_file_read(&journal->file, journal->read + sizeof first, entry + 1, first.size, error);
    if (status == NG_OK) status = unpack(journal, entry, error);
    free(entry);
    NG_TRY(status);
    journal->read += sizeof first + first.size;
    journal->end = first.end;
    return NG_OK;
}

ng_status ng_journal_read(ng_journal *journal, bool *found, ng_error *error) {
    *found = journal->read < journal->size;
    ng_error problem;
    const ng_status status = *found ? read_entry(journal, &problem) : NG_OK;
    journal->runner->rereading = status == NG_OK && journal->read < journal->size;
    if (status != NG_DAMAGED)
        return status == NG_OK ? NG_OK : NG_FAIL(error, status, "%s", problem.message);
    ng_runner_notice(journal->runner, "%s; keeping the results below %" PRIu64, problem.message,
                     journal->end);
    journal->size = journal->read;
    *found = false;
    return NG_OK;
}

ng_status ng_journal_append(ng_journal *journal, uint64_t end, const void *bytes, size_t length,
                            ng_error *error) {
    if (!journal->runner->checkpoint) return NG_OK;
    NG_TRY(ng_checkpoint_may_write(journal->runner->checkpoint, error));
    header *const entry = malloc(sizeof *entry + ZSTD_compressBound(length));
    if (!entry) return NG_OUT_OF_MEMORY(error);
    *entry = (header){0, journal->size, end,
                      ZSTD_compress(entry + 1, ZSTD_compressBound(length), bytes, length, 1)};
    const size_t size = sizeof *entry + entry->size;
    ng_status status = ZSTD_isError(entry->size) ? NG_OUT_OF_MEMORY(error) : NG_OK;
    if (status == NG_OK) {
        entry->checksum = ng_hash(&entry->offset, size - sizeof entry->checksum);
        status = ng_file_write(&journal->file, journal->size, entry, size, error);
    }
    free(entry);
    if (status == NG_OK) ng_journal_drop_from(journal, journal->size + size, end);
    return status;
}

void ng_journal_drop_from(ng_journal *journal, uint64_t size, uint64_t end) {
    journal->read = journal->size = size;
    journal->end = end;
}

ng_status ng_journal_commit(ng_journal *journal, uint64_t checked, ng_error *error) {
    ng_checkpoint *const checkpoint = journal->runner->checkpoint;
    const uint64_t end = journal->read < journal->size
                             ? ng_checkpoint_number(checkpoint, "decided_below")
                             : journal->end;
    json_t *const state = json_pack(
        "{sososo}", "decided_below", json_count(end), "double_checked_below",
        json_count(checked < end ? checked : end), "journal_bytes", json_count(journal->size));
    const bool same = json_equal(state, ng_checkpoint_state(checkpoint));
    const ng_status status = same ? NG_OK : ng_file_sync(&journal->file, error);
    if (!same && status == NG_OK) return ng_checkpoint_commit(checkpoint, state, error);
    json_decref(state);
    return status;
}
