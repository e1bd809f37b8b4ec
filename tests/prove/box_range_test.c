#include "box_support.h"
#include "claims/search/boxes/hull.h"
#include "support/formulas.h"

static const char *box_text(const pav_box_cell *cell) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < cell->count; i++) {
        const pav_range *side = &cell->ranges[i];
        g_string_append_printf(text, "%s%c%s,%s%c", i ? " " : "",
                               pav_range_has_end(side, false) ? '[' : '(',
                               side->low ? test_keep(pav_rational_text(side->low)) : "-inf",
                               side->high ? test_keep(pav_rational_text(side->high)) : "inf",
                               pav_range_has_end(side, true) ? ']' : ')');
    }
    return test_keep(g_string_free(text, FALSE));
}

static const struct {
    const char *range, *simplest, *middle;
} ranges[] = {{"[0,1]", "0", "1/2"},           {"(0,1)", "1/2", "1/2"},
              {"(0,1]", "1", "1/2"},           {"(-inf,inf)", "0", "0"},
              {"(2,inf)", "3", "5"},           {"[-7,inf)", "0", "0"},
              {"(-inf,0)", "-1", "-1"},        {"(-inf,-5/2]", "-3", "-5"},
              {"[2/7,2/7]", "2/7", "2/7"},     {"(3.1415,3.1416)", "333/106", "688/219"},
              {"(-1/2,-1/3)", "-2/5", "-2/5"}, {"(-inf,1/2]", "0", "0"},
              {"[0,inf)", "0", "1"},           {"[-1,0]", "0", "-1/2"}};

TEST_EACH(simplest_and_middle_points, ranges) {
    g_autoptr(pav_box_cell) cell = box_from(ranges[_i].range, 1);
    pav_scoped(mpq) x;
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
    mpq_t *x = pav_rationals_new(4);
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
    pav_rationals_free(x, 4);
}
END_TEST

TEST(narrowing_keeps_the_stricter_end) {
    g_autoptr(pav_box_cell) cell = box_from("(0,1]", 1);
    g_autoptr(pav_box_cell) other = box_from("[0,2)", 1);
    pav_box_cell_narrow(cell, 0, other->ranges);
    ck_assert(cell->ranges->low_open && !cell->ranges->high_open);
    assert_rational(cell->ranges->high, "1");
    g_autoptr(pav_box_cell) beyond = box_from("(1,2)", 1);
    pav_box_cell_narrow(cell, 0, beyond->ranges);
    ck_assert(pav_range_is_empty(cell->ranges));
}
END_TEST

TEST(a_part_counts_its_cuts) {
    g_autoptr(pav_box_cell) cell = box_from("[0,1] (0,inf)", 2);
    g_autoptr(pav_box_cell) half = pav_box_cell_half(cell, 1, true);
    g_autoptr(pav_box_cell) quarter = pav_box_cell_half(half, 1, false);
    ck_assert_str_eq(box_text(quarter), "[0,1] [1,3]");
    ck_assert(quarter->cuts[0] == 0 && quarter->cuts[1] == 2 && quarter->depth == 2);
}
END_TEST

TEST(work_may_be_spent_to_the_last_unit) {
    int64_t work = 10;
    ck_assert(pav_box_spend(&work, 10) && work == 0);
    ck_assert(!pav_box_spend(&work, 1e30) && work == -1);
}
END_TEST

static const char *const hulls[][2] = {
    {"int x in (-3, 3) int y in [-5/2, 5/2] claim c", "[-2,2] [-2,2]"},
    {"int x in (-inf, -1/2) int y in [2, inf) claim c", "(-inf,-1] [2,inf)"},
    {"var x in (0, 1] var y in [x, 2 + x] claim c", "(0,1] (0,3]"},
    {"var x in [0, 1) var y in (-x, x] claim c", "[0,1) (-1,1)"},
    {"var x in [0, 1] var y in (x, x + 1) claim c", "[0,1] (0,2)"},
    {"var x in [0, 1] var y in [log(x), 1/x] claim c", "[0,1] (-inf,inf)"},
    {"var x in [0, inf) var y in [-x, x] claim c given x != 1, x < y", "[0,inf) (-inf,inf)"},
    {"var x, y in [0, 9] claim c given 1 < x <= 2, 3 >= y and y >= 1/2", "(1,2] [1/2,3]"},
    {"var x, y in [0, 9] claim c given x = 4, y > 1 or y > 2, x + 0 < 1", "[4,4] [0,9]"},
    {"var x in [0, 1] var y in [-x*2^4096, x/2^4098] claim c", "[0,1] (-inf,inf)"}};

static pav_box_cell *hull_of(const char *text) {
    g_autoptr(pav_document) document = test_document(test_format("%s show x < y", text));
    const pav_lowered *statement = test_lowered(document->statements);
    g_autoptr(pav_pool) pool = pav_pool_new(test_lowered_pool());
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    return pav_lowered_hull(conditions, statement, pool, &(int64_t){PAV_BOX_WORK});
}

TEST_EACH(the_hull_is_the_least_box_that_bounds_and_thresholds_show, hulls) {
    g_autoptr(pav_box_cell) cell = hull_of(hulls[_i][0]);
    ck_assert_str_eq(box_text(cell), hulls[_i][1]);
}
END_TEST

TEST(an_end_of_4096_bits_is_still_written_out) {
    g_autoptr(pav_box_cell) cell =
        hull_of("var x in [0, 1] var y in [-x*2^4095, x/2^4097] claim c");
    ck_assert(cell->ranges[1].low && cell->ranges[1].high);
}
END_TEST
