#include "base/memory.h"
#include "support/test.h"

static void plant(const char *folder, const char *name, const char *text) {
    ck_assert_int_eq(g_mkdir_with_parents(test_scratch_path(folder), 0700), 0);
    test_write(test_format("%s/%s", folder, name), text);
}

TEST(the_tightest_limit_binds) {
    const char *root = test_scratch_path("root");
    ck_assert_uint_gt(pav_memory_available(root), 100 << 20);
    plant("root/proc", "meminfo", "MemTotal:  90000 kB\nMemAvailable:   5000 kB\n");
    ck_assert_uint_eq(pav_memory_available(root), 5120000);

    plant("root/proc/self", "cgroup", "4:memory:/batch/job\n0::/job/step\n");
    plant("root/sys/fs/cgroup/job/step", "memory.max", "max\n");
    plant("root/sys/fs/cgroup/job", "memory.max", "4000000\n");
    plant("root/sys/fs/cgroup/other", "memory.max", "1\n");
    ck_assert_uint_eq(pav_memory_available(root), 4000000);
    plant("root/sys/fs/cgroup", "memory.max", "3000000\n");
    ck_assert_uint_eq(pav_memory_available(root), 3000000);
    plant("root/sys/fs/cgroup/memory/batch/job", "memory.limit_in_bytes", "2000000\n");
    ck_assert_uint_eq(pav_memory_available(root), 2000000);
}
END_TEST

TEST(address_space_has_an_end) {
    ck_assert(pav_memory_can_address(1 << 20));
    ck_assert(!pav_memory_can_address(SIZE_MAX / 2));
}
END_TEST
