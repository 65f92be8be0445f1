/* Checksums would stop nearly every input at the door, so each is tried as it is, and again with
 * its checksums made right. */
#include "base/compiler.h"
#include "base/digest.h"
#include "core/factor_subtractor/store/archive.h"
#include "core/runtime/journal.h"
#include "core/taxman/range/record.h"
#include "numgames/taxman.h"
#include "tests/fuzz/fuzz.h"

#include <sys/mman.h>

enum { RECORDS = 2 };

static void read_manifest(uint8_t *bytes, size_t size) {
    json_t *manifest = NULL;
    ng_error error;
    if (ng_manifest_decode(&manifest, bytes, size, "it", &error) == NG_OK) json_decref(manifest);
    if (size < 8) return;
    const uint64_t checksum = ng_hash(bytes, size - 8);
    memcpy(bytes + size - 8, &checksum, 8);
    if (ng_manifest_decode(&manifest, bytes, size, "it", &error) != NG_OK) return;
    const ng_checkpoint checkpoint = {.manifest = manifest};
    ng_checkpoint_number(&checkpoint, "decided_below");
    ng_taxman_record *const records = calloc(NG_TAXMAN_SOLVE_LIMIT + 1, sizeof *records);
    ng_taxman_records_from_json(records, ng_checkpoint_state(&checkpoint), &error);
    ng_taxman_records_free(records);
    json_decref(manifest);
}

static void replace(const ng_file *file, const void *bytes, size_t size) {
    if (ng_file_cut(file, 0, NULL) != NG_OK || ng_file_write(file, 0, bytes, size, NULL) != NG_OK)
        abort();
}

static ng_fs_codec codec;

static void read_archive(ng_fs_archive *archive) {
    static uint64_t words[NG_FS_SEGMENT_WORDS];
    ng_fs_record records[RECORDS];
    ng_error error;
    ng_fs_archive_read_index(archive, records, RECORDS, &error);
    for (uint64_t i = 0; i < archive->count; i++)
        ng_fs_archive_read(archive, &codec, &records[i], words, &error);
}

/* The input is the index, and then the segments. */
static void read_files(const uint8_t *data, size_t size) {
    static ng_fs_archive archive;
    if (!codec.plane) {
        if (!ng_fs_codec_init(&codec)) abort();
        ng_fs_archive_open(
            &archive, &(ng_checkpoint){.folder = "/dev/null", .lock.owner.descriptor = -1}, NULL);
        archive.index.descriptor = memfd_create("index", 0);
        archive.segments.descriptor = memfd_create("segments", 0);
    }
    ng_fs_record records[RECORDS] = {0};
    const size_t head = ng_min(size, sizeof records);
    memcpy(records, data, head);
    replace(&archive.index, records, head);
    replace(&archive.segments, data + head, size - head);
    read_archive(&archive);
    for (size_t i = 0; i < RECORDS; i++) {
        records[i].digest = ng_digest_append(i ? records[i - 1].digest : 0, records[i].hash);
        records[i].checksum = ng_hash(&records[i], offsetof(ng_fs_record, checksum));
    }
    replace(&archive.index, records, sizeof records);
    read_archive(&archive);
}

static ng_status ignore(void *state, ng_error *error) {
    (void)state, (void)error;
    return NG_OK;
}

static void read_journal(const uint8_t *data, size_t size) {
    static const ng_journal_user user = {ignore, ignore, ignore};
    ng_journal journal = {.runner = &(ng_runner){0},
                          .file.descriptor = memfd_create("journal", 0),
                          .last.offset = size,
                          .version_1_bytes = size};
    replace(&journal.file, data, size);
    while (journal.at.offset < journal.last.offset &&
           ng_journal_advance(&journal, &user, NULL, NULL) == NG_OK)
        continue;
    ng_journal_close(&journal);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *const copy = malloc(size + 1);
    memcpy(copy, data, size);
    read_manifest(copy, size);
    free(copy);
    read_files(data, size);
    read_journal(data, size);
    return 0;
}
