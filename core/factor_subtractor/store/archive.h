/* Finished segments on disk: one file of compressed outcomes and one of records, both only ever
 * appended to. The manifest says how many segments count; anything after them is ignored. */
#ifndef NG_FS_ARCHIVE_H
#define NG_FS_ARCHIVE_H

#include "core/factor_subtractor/store/codec.h"
#include "core/runtime/checkpoint/checkpoint.h"

typedef struct {
    ng_file segments, index;
    uint64_t count; /* segments written, whether committed or not */
    uint64_t begun; /* bytes of the next one */
} ng_fs_archive;

/* Close it even if this fails. */
ng_status ng_fs_archive_open(ng_fs_archive *archive, const ng_checkpoint *checkpoint,
                             ng_error *error);
void ng_fs_archive_close(ng_fs_archive *archive);

/* Reads up to `wanted` records. On NG_DAMAGED, archive->count says how many are good. */
ng_status ng_fs_archive_read_index(ng_fs_archive *archive, ng_fs_record *records, uint64_t wanted,
                                   ng_error *error);

/* Threads with different codecs may read at once. */
ng_status ng_fs_archive_read(const ng_fs_archive *archive, const ng_fs_codec *codec,
                             const ng_fs_record *record, uint64_t *words, ng_error *error);

/* Says that a segment will be read soon. */
void ng_fs_archive_expect(const ng_fs_archive *archive, const ng_fs_record *record);

/* Writes `size` more bytes of the next segment, whose record has its size, and at its end the
 * completed record. */
ng_status ng_fs_archive_append(ng_fs_archive *archive, ng_fs_record *records, const uint8_t *packed,
                               uint64_t size, ng_error *error);

/* Sends what has been appended on its way to the disk, so that a stop has little to wait for. */
void ng_fs_archive_start_writing(const ng_fs_archive *archive);

/* Makes the files durable, and drops whatever lies after the last segment. */
ng_status ng_fs_archive_sync(const ng_fs_archive *archive, const ng_fs_record *records,
                             ng_error *error);

#endif
