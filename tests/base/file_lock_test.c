#include "support/test.h"

#include "base/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

TEST_CASES(a_lock_keeps_others_out_until_it_is_closed, 2) {
    const char *path = _i ? test_write("f", "text") : test_scratch_path("f");
    int lock = -1, other = open(_i ? path : test_scratch_path("."), O_RDONLY | O_CLOEXEC);
    ck_assert_int_eq(pav_file_lock(&lock, path, NULL), PAV_OK);
    ck_assert_int_ne(flock(other, LOCK_EX | LOCK_NB), 0);
    close(lock);
    ck_assert_int_eq(flock(other, LOCK_EX | LOCK_NB), 0);
    close(other);
    ck_assert_int_eq(g_file_test(path, G_FILE_TEST_EXISTS), _i);
}

TEST(a_folder_that_is_gone_is_named) {
    int lock = -1;
    pav_error error;
    ck_assert_int_eq(pav_file_lock(&lock, test_scratch_path("gone/f"), &error), PAV_IO);
    assert_contains(error.message, "gone/f: No such file");
}
