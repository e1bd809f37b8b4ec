#include "support/test.h"

/* The first words of Random123's known answer for Threefry4x64-20 with zero key and counter. */
TEST(a_stream_starts_from_threefry) {
    pav_random random = pav_random_stream(0, 0);
    ck_assert_uint_eq(random.state[0], 0x09218ebde6c85537);
    ck_assert_uint_eq(random.state[1], 0x55941f5266d86105);
}

/* The reference output of xoshiro256++ from the state (1, 2, 3, 4). */
TEST(a_stream_continues_by_xoshiro) {
    static const uint64_t expected[] = {41943041, 58720359, 3588806011781223, 3591011842654386,
                                        9228616714210784205U};
    pav_random random = {{1, 2, 3, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        ck_assert_uint_eq(pav_random_bits(&random), expected[i]);
}

TEST(subseeds_differ_by_seed_and_by_name) {
    ck_assert_uint_ne(pav_random_subseed(1, "ab"), pav_random_subseed(1, "ba"));
    ck_assert_uint_ne(pav_random_subseed(1, "ab"), pav_random_subseed(2, "ab"));
}
