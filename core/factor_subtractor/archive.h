/* Finished segments on disk: one file of compressed outcomes and one of records, both only ever
 * appended to. The manifest says how many segments count; anything after them is ignored. */
#ifndef NG_FS_ARCHIVE_H
#define NG_FS_ARCHIVE_H

#include "core/factor_subtractor/segment.h"
#include "core/runtime/checkpoint.h"

#include <zstd.h>

/* Working memory for one thread's reading or writing. */
typedef struct {
    uint8_t *planes, *packed;
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
} ng_fs_codec;

enum { NG_FS_CODECS = 2, NG_FS_CODEC_BYTES = 6 << 20 };

typedef struct {
    ng_file segments, index;
    uint64_t count; /* segments written, whether committed or not */
    ng_fs_codec codecs[NG_FS_CODECS];
} ng_fs_archive;

/* Close it even if this fails. */
ng_status ng_fs_archive_open(ng_fs_archive *archive, const ng_checkpoint *checkpoint,
                             ng_error *error);
void ng_fs_archive_close(ng_fs_archive *archive);

/* Reads up to `wanted` records. On NG_DAMAGED, archive->count says how many are good. */
ng_status ng_fs_archive_read_index(ng_fs_archive *archive, ng_fs_record *records, uint64_t wanted,
                                   ng_error *error);

/* Threads with different codecs may read at once. */
ng_status ng_fs_archive_read(const ng_fs_archive *archive, uint32_t codec,
                             const ng_fs_record *record, uint64_t *words, ng_error *error);

/* Says that a segment will be read soon. */
void ng_fs_archive_expect(const ng_fs_archive *archive, const ng_fs_record *record);

/* Writes the next segment, and completes its record. */
ng_status ng_fs_archive_append(ng_fs_archive *archive, ng_fs_record *records, const uint64_t *words,
                               ng_error *error);

/* Makes the files durable, and drops whatever lies after the last segment. */
ng_status ng_fs_archive_sync(const ng_fs_archive *archive, const ng_fs_record *records,
                             ng_error *error);

#endif
