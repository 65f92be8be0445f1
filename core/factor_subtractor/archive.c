/* Outcomes follow a pattern modulo 6, so every third byte has the same statistics. Compressing the
 * three byte planes apart gives each its own Huffman code. */
#include "core/factor_subtractor/archive.h"

#include "core/runtime/digest.h"
#include "core/runtime/memory.h"
#include "sieve/compiler.h"

#include <fcntl.h>
#include <inttypes.h>

#define PLANE (NG_FS_SEGMENT_BYTES / 3 + 1) /* the last plane ends with a zero */
#define PACKED_ROOM (3 * ZSTD_COMPRESSBOUND(PLANE))

static ng_status open_codec(ng_fs_codec *codec, ng_error *error) {
    *codec = (ng_fs_codec){.planes = ng_pages_alloc(3 * PLANE + PACKED_ROOM),
                           .compressor = ZSTD_createCCtx(),
                           .decompressor = ZSTD_createDCtx()};
    if (!codec->planes || !codec->compressor || !codec->decompressor)
        return NG_OUT_OF_MEMORY(error);
    codec->packed = codec->planes + 3 * PLANE;
    /* Repeats are chance, so look for as few as zstd allows. */
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_hashLog, 6);
    return NG_OK;
}

ng_status ng_fs_archive_open(ng_fs_archive *archive, const ng_checkpoint *checkpoint,
                             ng_error *error) {
    *archive = (ng_fs_archive){.segments.descriptor = -1, .index.descriptor = -1};
    for (size_t i = 0; i < NG_FS_CODECS; i++) NG_TRY(open_codec(&archive->codecs[i], error));
    NG_TRY(ng_checkpoint_open_file(checkpoint, &archive->segments, "fs.segments", error));
    return ng_checkpoint_open_file(checkpoint, &archive->index, "fs.index", error);
}

void ng_fs_archive_close(ng_fs_archive *archive) {
    ng_file_close(&archive->segments);
    ng_file_close(&archive->index);
    for (size_t i = 0; i < NG_FS_CODECS; i++) {
        ng_pages_free(archive->codecs[i].planes);
        ZSTD_freeCCtx(archive->codecs[i].compressor);
        ZSTD_freeDCtx(archive->codecs[i].decompressor);
    }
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
           record->size <= PACKED_ROOM &&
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

NG_CLONED_FOR("avx2")
static void split_planes(uint8_t *restrict planes, const uint8_t *restrict bytes) {
    for (size_t i = 0; i < PLANE - 1; i++)
        for (size_t j = 0; j < 3; j++) planes[j * PLANE + i] = bytes[3 * i + j];
    for (size_t j = 0; j < 3; j++)
        planes[j * PLANE + PLANE - 1] = j < 2 ? bytes[3 * (PLANE - 1) + j] : 0;
}

NG_CLONED_FOR("avx2")
static void join_planes(uint8_t *restrict bytes, const uint8_t *restrict planes) {
    for (size_t i = 0; i < PLANE - 1; i++)
        for (size_t j = 0; j < 3; j++) bytes[3 * i + j] = planes[j * PLANE + i];
    for (size_t j = 0; j < 2; j++) bytes[3 * (PLANE - 1) + j] = planes[j * PLANE + PLANE - 1];
}

ng_status ng_fs_archive_read(const ng_fs_archive *archive, uint32_t codec,
                             const ng_fs_record *record, uint64_t *words, ng_error *error) {
    const ng_fs_codec *const with = &archive->codecs[codec];
    NG_TRY(ng_file_read(&archive->segments, record->offset, with->packed, record->size, error));
    if (ZSTD_decompressDCtx(with->decompressor, with->planes, 3 * PLANE, with->packed,
                            record->size) == 3 * PLANE) {
        join_planes((uint8_t *)words, with->planes);
        if (ng_hash(words, NG_FS_SEGMENT_BYTES) == record->hash) return NG_OK;
    }
    return NG_FAIL(error, NG_DAMAGED, "the segment at byte %" PRIu64 " of %s fails its checksum",
                   record->offset, archive->segments.path);
}

void ng_fs_archive_expect(const ng_fs_archive *archive, const ng_fs_record *record) {
    posix_fadvise(archive->segments.descriptor, (off_t)record->offset, (off_t)record->size,
                  POSIX_FADV_WILLNEED);
}

ng_status ng_fs_archive_append(ng_fs_archive *archive, ng_fs_record *records, const uint64_t *words,
                               ng_error *error) {
    const ng_fs_codec *const with = &archive->codecs[0];
    ng_fs_record *const record = &records[archive->count];
    split_planes(with->planes, (const uint8_t *)words);
    record->offset = end_of(records, archive->count);
    record->size = 0;
    for (size_t j = 0; j < 3; j++) {
        const size_t size =
            ZSTD_compress2(with->compressor, with->packed + record->size,
                           PACKED_ROOM - record->size, with->planes + j * PLANE, PLANE);
        if (ZSTD_isError(size))
            return NG_FAIL(error, NG_NO_MEMORY, "cannot compress: %s", ZSTD_getErrorName(size));
        record->size += size;
    }
    record->checksum = record_checksum(record);
    NG_TRY(ng_file_write(&archive->segments, record->offset, with->packed, record->size, error));
    NG_TRY(ng_file_write(&archive->index, archive->count * sizeof *record, record, sizeof *record,
                         error));
    /* Starts the write now, so that a stop request has little left to wait for. */
    sync_file_range(archive->segments.descriptor, (off_t)record->offset, (off_t)record->size,
                    SYNC_FILE_RANGE_WRITE);
    archive->count++;
    return NG_OK;
}

ng_status ng_fs_archive_sync(const ng_fs_archive *archive, const ng_fs_record *records,
                             ng_error *error) {
    NG_TRY(ng_file_cut(&archive->segments, end_of(records, archive->count), error));
    NG_TRY(ng_file_cut(&archive->index, archive->count * sizeof *records, error));
    NG_TRY(ng_file_sync(&archive->segments, error));
    return ng_file_sync(&archive->index, error);
}
