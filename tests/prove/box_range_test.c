#include "box_support.h"

static const struct {
    const char *range, *simplest, *middle;
} ranges[] = {{"[0,1]", "0", "1/2"},          {"(0,1)", "1/2", "1/2"},
              {"(0,1]", "1", "1/2"},          {"(-inf,inf)", "0", "0"},
              {"(2,inf)", "3", "5"},          {"[-7,inf)", "0", "0"},
              {"(-inf,0)", "-1", "-1"},       {"(-inf,-5/2]", "-3", "-5"},
              {"[2/7,2/7]", "2/7", "2/7"},    {"(3.1415,3.1416)", "333/106", "688/219"},
              {"(-1/2,-1/3)", "-2/5", "-2/5"}};

TEST_EACH(simplest_and_middle_points, ranges) {
    g_autoptr(pav_cell) cell = box_from(ranges[_i].range, 1);
    pav_auto_mpq x;
    mpq_init(x);
    pav_range_simplest(x, cell->ranges);
    assert_rational(x, ranges[_i].simplest);
    pav_range_middle(x, cell->ranges);
    assert_rational(x, ranges[_i].middle);
}
END_TEST

static void simplest_by_trial(mpq_ptr x, const pav_range *range) {
    for (long denominator = 1;; denominator++)
        for (long k = 0; k <= 42 * denominator; k++) {
            mpq_set_si(x, k % 2 ? -(k + 1) / 2 : k / 2, (unsigned long)denominator);
            mpq_canonicalize(x);
            if (range_holds(range, x))
                return;
        }
}

TEST(the_simplest_point_is_the_first_that_trial_finds) {
    pav_random random = test_random(1);
    mpq_t *x = pav_point_new(4);
    for (int count = test_count(500); count > 0; count--) {
        for (int i = 0; i < 2; i++) {
            mpq_set_si(x[i], random_between(&random, -20, 20), 1 + pav_random_below(&random, 12));
            mpq_canonicalize(x[i]);
        }
        pav_range range = {x[0], x[1], count % 2, count / 2 % 2};
        if (pav_range_is_empty(&range))
            continue;
        pav_range_simplest(x[2], &range);
        simplest_by_trial(x[3], &range);
        ck_assert(mpq_equal(x[2], x[3]));
    }
    pav_point_free(x, 4);
}
END_TEST

TEST(narrowing_keeps_the_stricter_end) {
    g_autoptr(pav_cell) cell = box_from("(0,1]", 1);
    g_autoptr(pav_cell) other = box_from("[0,2)", 1);
    pav_cell_narrow(cell, 0, other->ranges);
    ck_assert(cell->ranges->low_open && !cell->ranges->high_open);
    assert_rational(cell->ranges->high, "1");
    g_autoptr(pav_cell) beyond = box_from("(1,2)", 1);
    pav_cell_narrow(cell, 0, beyond->ranges);
    ck_assert(pav_range_is_empty(cell->ranges));
}
END_TEST
