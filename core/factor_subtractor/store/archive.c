#include "core/factor_subtractor/store/archive.h"

#include "base/compiler.h"
#include "base/digest.h"

#include <assert.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>

ng_status ng_fs_archive_open(ng_fs_archive *archive, const ng_checkpoint *checkpoint,
                             ng_error *error) {
    *archive = (ng_fs_archive){.segments.descriptor = -1, .index.descriptor = -1};
    NG_TRY(ng_checkpoint_open_file(checkpoint, &archive->segments, "fs.segments", error));
    return ng_checkpoint_open_file(checkpoint, &archive->index, "fs.index", error);
}

void ng_fs_archive_close(ng_fs_archive *archive) {
    ng_file_close(&archive->segments);
    ng_file_close(&archive->index);
}

static uint64_t record_checksum(const ng_fs_record *record) {
    return ng_hash(record, offsetof(ng_fs_record, checksum));
}

static uint64_t end_of(const ng_fs_record *records, uint64_t count) {
    return count ? records[count - 1].offset + records[count - 1].size : 0;
}

static bool record_is_sound(const ng_fs_record *records, uint64_t i) {
    const ng_fs_record *const record = &records[i];
    return record->checksum == record_checksum(record) && record->offset == end_of(records, i) &&
           record->size <= NG_FS_PACKED_ROOM &&
           record->digest == ng_digest_append(i ? records[i - 1].digest : 0, record->hash);
}

ng_status ng_fs_archive_read_index(ng_fs_archive *archive, ng_fs_record *records, uint64_t wanted,
                                   ng_error *error) {
    const uint64_t present = ng_min(wanted, ng_file_size(&archive->index) / sizeof *records);
    const uint64_t data_size = ng_file_size(&archive->segments);
    if (present)
        NG_TRY(ng_file_read(&archive->index, 0, records, present * sizeof *records, error));
    for (archive->count = 0; archive->count < present; archive->count++) {
        if (!record_is_sound(records, archive->count))
            return NG_FAIL(error, NG_DAMAGED, "record %" PRIu64 " of %s fails its checksum",
                           archive->count, archive->index.path);
        if (end_of(records, archive->count + 1) > data_size)
            return NG_FAIL(error, NG_DAMAGED, "%s is missing or cut short", archive->segments.path);
    }
    if (present == wanted) return NG_OK;
    return NG_FAIL(error, NG_DAMAGED, "%s is missing or cut short", archive->index.path);
}

ng_status ng_fs_archive_read(const ng_fs_archive *archive, const ng_fs_codec *codec,
                             const ng_fs_record *record, uint64_t *words, ng_error *error) {
    uint8_t *const packed = malloc(record->size + 1);
    if (!packed) return NG_OUT_OF_MEMORY(error);
    const ng_status status =
        ng_file_read(&archive->segments, record->offset, packed, record->size, error);
    const bool is_sound = status == NG_OK && ng_fs_unpack(codec, packed, record->size, words) &&
                          ng_hash(words, NG_FS_SEGMENT_BYTES) == record->hash;
    free(packed);
    if (is_sound || status != NG_OK) return status;
    return NG_FAIL(error, NG_DAMAGED, "the segment at byte %" PRIu64 " of %s fails its checksum",
                   record->offset, archive->segments.path);
}

void ng_fs_archive_expect(const ng_fs_archive *archive, const ng_fs_record *record) {
    posix_fadvise(archive->segments.descriptor, (off_t)record->offset, (off_t)record->size,
                  POSIX_FADV_WILLNEED);
}

ng_status ng_fs_archive_append(ng_fs_archive *archive, ng_fs_record *records, const uint8_t *packed,
                               uint64_t size, ng_error *error) {
    ng_fs_record *const record = &records[archive->count];
    record->offset = end_of(records, archive->count);
    record->checksum = record_checksum(record);
    assert(record_is_sound(records, archive->count)); /* or a resume would call it damaged */
    assert(archive->begun + size <= record->size);
    NG_TRY(ng_file_write(&archive->segments, record->offset + archive->begun,
                         packed + archive->begun, size, error));
    archive->begun += size;
    if (archive->begun < record->size) return NG_OK;
    archive->begun = 0;
    NG_TRY(ng_file_write(&archive->index, archive->count * sizeof *record, record, sizeof *record,
                         error));
    archive->count++;
    return NG_OK;
}

void ng_fs_archive_start_writing(const ng_fs_archive *archive) {
    sync_file_range(archive->segments.descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

ng_status ng_fs_archive_sync(const ng_fs_archive *archive, const ng_fs_record *records,
                             ng_error *error) {
    NG_TRY(ng_file_cut(&archive->segments, end_of(records, archive->count), error));
    NG_TRY(ng_file_cut(&archive->index, archive->count * sizeof *records, error));
    NG_TRY(ng_file_sync(&archive->segments, error));
    return ng_file_sync(&archive->index, error);
}
