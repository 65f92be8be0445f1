#include "base/digest.h"
#include "core/runtime/checkpoint/checkpoint.h"
#include "tests/support.h"

#include <fcntl.h>
#include <unistd.h>

static ng_checkpoint *open_for(const char *folder, const char *job) {
    ng_checkpoint *checkpoint = NULL;
    assert_ok(ng_checkpoint_open(&checkpoint, folder, job, &last_error));
    return checkpoint;
}

static size_t read_manifest(const char *folder, uint8_t *bytes) {
    ng_file file;
    assert_ok(ng_file_open(&file, folder, "numgames.manifest", O_RDONLY, &last_error));
    const size_t size = ng_file_size(&file);
    assert_ok(ng_file_read(&file, 0, bytes, size, &last_error));
    ng_file_close(&file);
    return size;
}

START_TEST(every_flipped_bit_and_every_cut_is_seen_as_damage) {
    const char *const folder = fresh_folder();
    ng_checkpoint_close(open_for(folder, "a job"));
    uint8_t bytes[256];
    const size_t size = read_manifest(folder, bytes);
    json_t *manifest = NULL;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        ck_assert_int_eq(ng_manifest_decode(&manifest, bytes, size, "it", NULL), NG_DAMAGED);
        bytes[bit / 8] ^= 1 << bit % 8;
        ck_assert_int_eq(ng_manifest_decode(&manifest, bytes, bit / 8, "it", NULL), NG_DAMAGED);
    }
    assert_ok(ng_manifest_decode(&manifest, bytes, size, "it", &last_error));
    json_decref(manifest);
}
END_TEST

START_TEST(newer_format_is_refused_and_left_alone) {
    const char *const folder = fresh_folder();
    ng_checkpoint_close(open_for(folder, "a job"));
    uint8_t bytes[256];
    uint8_t after[256];
    const size_t size = read_manifest(folder, bytes);
    bytes[8] = NG_NEWEST_FORMAT + 1;
    const uint64_t checksum = ng_hash(bytes, size - 8);
    memcpy(bytes + size - 8, &checksum, 8);
    ng_file file;
    assert_ok(ng_file_open(&file, folder, "numgames.manifest", O_WRONLY, &last_error));
    assert_ok(ng_file_write(&file, 0, bytes, size, &last_error));
    ng_file_close(&file);
    ng_checkpoint *checkpoint = NULL;
    assert_fails(ng_checkpoint_open(&checkpoint, folder, "a job", &last_error), NG_BAD_INPUT,
                 "newer numgames");
    ck_assert_uint_eq(read_manifest(folder, after), size);
    ck_assert_mem_eq(bytes, after, size);
}
END_TEST

START_TEST(another_jobs_folder_is_refused) {
    const char *const folder = fresh_folder();
    ng_checkpoint_close(open_for(folder, "one job"));
    ng_checkpoint *checkpoint = NULL;
    assert_fails(ng_checkpoint_open(&checkpoint, folder, "another", &last_error), NG_BAD_INPUT,
                 "\"one job\"");
}
END_TEST

START_TEST(second_opener_may_read_but_not_write) {
    const char *const folder = fresh_folder();
    ng_checkpoint *const first = open_for(folder, "a job");
    assert_ok(ng_checkpoint_commit(first, json_pack("{si}", "done", 7), &last_error));
    ng_checkpoint *const second = open_for(folder, "a job");
    ck_assert_uint_eq(ng_checkpoint_number(second, "done"), 7);
    assert_fails(ng_checkpoint_commit(second, json_object(), &last_error), NG_IO_ERROR,
                 "another run");
    assert_fails(ng_checkpoint_has_room(first, UINT64_MAX, &last_error), NG_TOO_LARGE, "free");
    ng_checkpoint_close(first);
    ng_checkpoint_close(second);
}
END_TEST

START_TEST(writer_whose_lock_is_removed_saves_no_more) {
    const char *const folder = fresh_folder();
    ng_checkpoint *const first = open_for(folder, "a job");
    ng_file_remove(folder, NG_LOCK_NAME);
    ng_file_remove(folder, NG_OWNER_NAME);
    ng_checkpoint *const second = open_for(folder, "a job");
    assert_fails(ng_checkpoint_commit(first, json_object(), &last_error), NG_IO_ERROR, "removed");
    assert_ok(ng_checkpoint_commit(second, json_object(), &last_error));
    ng_checkpoint_close(first);
    ng_checkpoint_close(second);
}
END_TEST

START_TEST(files_never_take_a_standard_streams_place) {
    close(STDIN_FILENO);
    ng_checkpoint *const checkpoint = open_for(fresh_folder(), "a job");
    ck_assert_int_lt(fcntl(STDIN_FILENO, F_GETFD), 0);
    ng_checkpoint_close(checkpoint);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_flipped_bit_and_every_cut_is_seen_as_damage);
    tcase_add_test(tests, newer_format_is_refused_and_left_alone);
    tcase_add_test(tests, writer_whose_lock_is_removed_saves_no_more);
    tcase_add_test(tests, files_never_take_a_standard_streams_place);
    tcase_add_test(tests, another_jobs_folder_is_refused);
    tcase_add_test(tests, second_opener_may_read_but_not_write);
}
