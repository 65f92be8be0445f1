#include "core/runtime/journal.h"

#include "base/compiler.h"
#include "base/digest.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

/* The checksum covers the rest of this, and the zstd frame that follows. */
typedef struct {
    uint64_t checksum, offset, end, size;
} header;

enum { LONGEST = 1 << 30, ENTRIES_FOR_EACH_SAMPLE = 16 };

static ng_journal_mark mark_after(ng_journal_mark before, const header *entry) {
    return (ng_journal_mark){before.offset + sizeof *entry + entry->size, entry->end,
                             ng_digest_append(before.digest, entry->checksum)};
}

/* Of an entry that starts at the journal's place. */
static uint64_t checksum_of(const ng_journal *journal, const header *entry) {
    const uint64_t plain =
        ng_hash(&entry->offset, sizeof *entry - sizeof entry->checksum + entry->size);
    return journal->at.offset < journal->version_1_bytes
               ? plain
               : ng_digest_append(journal->at.digest, plain);
}

static void end_here(ng_journal *journal) {
    journal->last = journal->at;
    journal->version_1_bytes = ng_min(journal->version_1_bytes, journal->at.offset);
    journal->checked = ng_min(journal->checked, journal->at.end);
    journal->has_changed = true;
}

/* Where the headers lead, going no further than the manifest says. */
static ng_status follow_headers(const ng_journal *journal, ng_journal_mark *reached,
                                ng_error *error) {
    for (*reached = journal->at; reached->offset < journal->last.offset;) {
        header entry;
        const ng_status status =
            ng_file_read(&journal->file, reached->offset, &entry, sizeof entry, error);
        if (status == NG_IO_ERROR) return status;
        if (status != NG_OK || entry.size > LONGEST) break;
        *reached = mark_after(*reached, &entry);
    }
    return NG_OK;
}

/* A file that is not the manifest's may still be an earlier one of this job. Its own checksums then
 * show which entries to keep, but those of version 1 cannot. */
static ng_status compare_with_manifest(ng_journal *journal, ng_error *error) {
    ng_journal_mark reached;
    NG_TRY(follow_headers(journal, &reached, error));
    if (!ng_checkpoint_digest(journal->runner->checkpoint, "journal_digest",
                              &journal->last.digest)) {
        journal->version_1_bytes = journal->last.offset;
        journal->last.digest = reached.digest;
    }
    if (!memcmp(&reached, &journal->last, sizeof reached)) return NG_OK;
    journal->checked = 0;
    if (!journal->version_1_bytes) return NG_OK;
    ng_runner_notice(journal->runner,
                     "%s is not the file that the manifest describes; computing it again",
                     journal->file.path);
    end_here(journal);
    return NG_OK;
}

ng_status ng_journal_open(ng_journal *journal, ng_runner *runner, const char *name,
                          ng_error *error) {
    *journal = (ng_journal){.runner = runner, .file.descriptor = -1};
    const ng_checkpoint *const checkpoint = runner->checkpoint;
    if (!checkpoint) return NG_OK;
    const char *const job = ng_checkpoint_job(checkpoint);
    journal->at.digest = ng_hash(job, strlen(job));
    journal->last.offset = ng_checkpoint_number(checkpoint, "journal_bytes");
    journal->last.end = ng_checkpoint_number(checkpoint, "decided_below");
    journal->version_1_bytes = ng_checkpoint_number(checkpoint, "version_1_bytes");
    journal->checked = ng_checkpoint_number(checkpoint, "double_checked_below");
    NG_TRY(ng_checkpoint_open_file(checkpoint, &journal->file, name, error));
    return compare_with_manifest(journal, error);
}

void ng_journal_close(ng_journal *journal) {
    if (journal->runner) ng_file_close(&journal->file);
    free(journal->bytes);
}

static ng_status unpack(ng_journal *journal, const header *entry, ng_error *error) {
    const unsigned long long length = ZSTD_getFrameContentSize(entry + 1, entry->size);
    if (entry->checksum == checksum_of(journal, entry) && entry->offset == journal->at.offset &&
        entry->end > journal->at.end && length <= LONGEST) {
        free(journal->bytes);
        journal->length = length;
        journal->bytes = malloc(length + 1);
        if (!journal->bytes) return NG_OUT_OF_MEMORY(error);
        if (ZSTD_decompress(journal->bytes, length, entry + 1, entry->size) == length) return NG_OK;
    }
    return NG_FAIL(error, NG_DAMAGED,
                   "the entry at byte %" PRIu64 " of %s is damaged, or from another job",
                   journal->at.offset, journal->file.path);
}

static ng_status read_entry(ng_journal *journal, ng_error *error) {
    const uint64_t offset = journal->at.offset;
    header first;
    NG_TRY(ng_file_read(&journal->file, offset, &first, sizeof first, error));
    if (first.size > LONGEST || offset + sizeof first + first.size > journal->last.offset)
        return NG_FAIL(error, NG_DAMAGED, "the entry at byte %" PRIu64 " of %s has a wrong size",
                       offset, journal->file.path);
    header *const entry = malloc(sizeof first + first.size);
    if (!entry) return NG_OUT_OF_MEMORY(error);
    *entry = first;
    ng_status status =
        ng_file_read(&journal->file, offset + sizeof first, entry + 1, first.size, error);
    if (status == NG_OK) status = unpack(journal, entry, error);
    free(entry);
    NG_TRY(status);
    journal->before = journal->at;
    journal->at = mark_after(journal->at, &first);
    if (journal->at.offset == journal->last.offset) journal->last = journal->at;
    return NG_OK;
}

static ng_status restore(ng_journal *journal, const ng_journal_user *user, void *state,
                         ng_error *error) {
    NG_TRY(user->restore(state, error));
    if (!user->audit || journal->before.offset >= journal->version_1_bytes) return NG_OK;
    const ng_status status = user->audit(state, error);
    if (status != NG_MISMATCH) return status;
    return NG_FAIL(error, NG_DAMAGED,
                   "%s breaks the rule of \"%s\", so it may be from another job.\nPut the right "
                   "file back, or remove this one to compute it again.",
                   journal->file.path, ng_checkpoint_job(journal->runner->checkpoint));
}

ng_status ng_journal_advance(ng_journal *journal, const ng_journal_user *user, void *state,
                             ng_error *error) {
    if (journal->at.offset < journal->last.offset) {
        ng_error problem;
        const ng_status status = read_entry(journal, &problem);
        if (status == NG_OK) return restore(journal, user, state, error);
        if (status != NG_DAMAGED) return NG_FAIL(error, status, "%s", problem.message);
        ng_runner_notice(journal->runner, "%s; keeping the results below %" PRIu64, problem.message,
                         journal->at.end);
        end_here(journal);
    }
    return user->extend(state, error);
}

bool ng_journal_wants_sample(const ng_journal *journal) {
    return journal->at.offset == journal->version_1_bytes ||
           journal->at.digest % ENTRIES_FOR_EACH_SAMPLE == 0;
}

ng_status ng_journal_append(ng_journal *journal, uint64_t end, const void *bytes, size_t length,
                            ng_error *error) {
    if (!journal->runner->checkpoint) return NG_OK;
    NG_TRY(ng_runner_may_write(journal->runner, error));
    const size_t room = ZSTD_compressBound(length);
    header *const entry = malloc(sizeof *entry + room);
    if (!entry) return NG_OUT_OF_MEMORY(error);
    *entry = (header){0, journal->at.offset, end, ZSTD_compress(entry + 1, room, bytes, length, 1)};
    ng_status status = ZSTD_isError(entry->size) ? NG_OUT_OF_MEMORY(error) : NG_OK;
    if (status == NG_OK) {
        entry->checksum = checksum_of(journal, entry);
        status =
            ng_file_write(&journal->file, entry->offset, entry, sizeof *entry + entry->size, error);
    }
    if (status == NG_OK) {
        journal->before = journal->at;
        journal->at = mark_after(journal->at, entry);
        end_here(journal);
    }
    free(entry);
    return status;
}

/* A gap goes in seven bits to a byte, low ones first, with the top bit set on all but the last. */
uint8_t *ng_pack_gaps(uint64_t start, const uint64_t *items, size_t count, size_t *size) {
    enum { LONGEST_GAP = 10 };
    uint8_t *const bytes = malloc(LONGEST_GAP * count + 1);
    if (!bytes) return NULL;
    uint8_t *at = bytes;
    for (uint64_t i = 0, last = start; i < count; last = items[i++]) {
        uint64_t gap = items[i] - last;
        for (; gap > 127; gap >>= 7) *at++ = (uint8_t)(gap | 128);
        *at++ = (uint8_t)gap;
    }
    *size = (size_t)(at - bytes);
    return bytes;
}

void ng_unpack_gaps(ng_list *list, uint64_t start, const uint8_t *bytes, size_t size) {
    uint64_t item = start;
    for (uint64_t i = 0, shift = 0; i < size; i++) {
        item += (uint64_t)(bytes[i] & 127) << shift % 64;
        shift = bytes[i] & 128 ? shift + 7 : 0;
        if (!shift) ng_list_add(list, item);
    }
}

uint64_t ng_journal_entry_bytes(const void *bytes, size_t length) {
    const size_t room = ZSTD_compressBound(length);
    void *const packed = malloc(room);
    const size_t size = packed ? ZSTD_compress(packed, room, bytes, length, 1) : 0;
    free(packed);
    return !size || ZSTD_isError(size) ? 0 : sizeof(header) + size;
}

void ng_journal_reject(ng_journal *journal) {
    journal->at = journal->before;
    end_here(journal);
    if (journal->runner->checkpoint) ng_journal_commit(journal, NULL);
}

ng_status ng_journal_commit_with(ng_journal *journal, json_t *fields, ng_error *error) {
    ng_checkpoint *const checkpoint = journal->runner->checkpoint;
    const ng_journal_mark last = journal->last;
    json_t *const own =
        json_pack("{sososososo}", "decided_below", json_count(last.end), "double_checked_below",
                  json_count(ng_min(journal->checked, last.end)), "journal_bytes",
                  json_count(last.offset), "journal_digest", json_digest(last.digest),
                  "version_1_bytes", json_count(journal->version_1_bytes));
    const bool is_whole =
        !json_object_update_new(fields, own) &&
        !json_object_set_new(checkpoint->manifest, "format", json_integer(NG_TIED_JOURNAL_FORMAT));
    const ng_status status =
        is_whole ? ng_file_sync(&journal->file, error) : NG_OUT_OF_MEMORY(error);
    if (status != NG_OK) json_decref(fields);
    NG_TRY(status);
    journal->has_changed = false;
    return ng_checkpoint_commit(checkpoint, fields, error);
}

ng_status ng_journal_commit(ng_journal *journal, ng_error *error) {
    const uint64_t checked = ng_min(journal->checked, journal->last.end);
    if (!journal->has_changed &&
        checked <= ng_checkpoint_number(journal->runner->checkpoint, "double_checked_below"))
        return NG_OK;
    return ng_journal_commit_with(journal, json_object(), error);
}
