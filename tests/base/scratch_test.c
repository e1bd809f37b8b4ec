#include "support/test.h"

TEST(a_shorter_text_replaces_a_longer_one_whole) {
    test_write("file", "a long text");
    ck_assert_str_eq(test_read(test_write("file", "short")), "short");
}
END_TEST
