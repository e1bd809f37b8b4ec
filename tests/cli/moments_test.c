#include "support/test.h"

#include <math.h>

#define THETA1 "paverify moments pa alpha=0.1 beta=0.8 delta_in=2 delta_out=1 "

TEST(one_step_by_hand) {
    test_result result = test_shell("paverify moments pa alpha=1/4 beta=1/4 delta=1 --steps 1 "
                                    "--exact --rising 2,0");
    ck_assert_int_eq(result.status, 0);
    ck_assert_str_eq(result.out, "After n = 1 steps:\n"
                                 "E A(1,2)   = 5/32\n"
                                 "E A(2,1)   = 7/32\n"
                                 "E L(1,2)   = 1/2\n"
                                 "E L(2,1)   = 1/4\n"
                                 "E D_in(1)  = 3/2\n"
                                 "E D_out(1) = 7/4\n"
                                 "E D_in(2)  = 1/2\n"
                                 "E D_out(2) = 1/4\n"
                                 "E (D_in(1) + delta_in)^(2) (D_out(2) + delta_out)^(0) = 9\n");
}
END_TEST

TEST(json_approaches_the_two_limits_of_attachment) {
    json_t *record = test_json(test_shell(THETA1 "--steps 1e4 --format json").out);
    double scale = pow(1e4, 2 - 39.0 / 28);
    ck_assert_double_eq_tol(json_real_value(json_object_get(record, "attachment_ij")) * scale,
                            0.5340, 5e-4);
    ck_assert_double_eq_tol(json_real_value(json_object_get(record, "attachment_ji")) * scale,
                            0.7240, 5e-4);
    double error = json_real_value(json_object_get(record, "edges_ij_error"));
    ck_assert(error > 0 && error < 1e-8);
}
END_TEST

TEST(exact_values_are_strings_in_json_and_cells_in_csv) {
    assert_contains(test_shell(THETA1 "--steps 1 --exact --pair 2,1 --format json").out,
                    "\"i\": 2, \"j\": 1, \"attachment_ij\": \"");
    const char *csv = test_shell(THETA1 "--steps 1 --exact --pair '1, 1' --format csv").out;
    assert_contains(csv, "steps,i,j,attachment_ij,attachment_ji,edges_ij,");
    assert_contains(csv, ",9/5,9/5,19/10,");
}
END_TEST

TEST(text_shows_known_digits_and_an_adjustment) {
    const char *out = test_shell("paverify moments pa alpha=0.3333333333333 beta=1/3 "
                                 "gamma=0.3333333333333 delta=1 --steps 1 --pair 1,9")
                          .out;
    assert_contains(out, "beta was adjusted");
    assert_contains(out, "E D_in(1)  = 1.6666666666667 +- 1e-14\n");
    assert_contains(out, "E L(1,9)   = 0 +- 0\n");
}
END_TEST

static const char *const misuses[][2] = {
    {THETA1, "--steps 1e5"},
    {THETA1 "--steps 1e8", "from 0 to 10000000"},
    {THETA1 "--steps 201 --exact", "from 0 to 200"},
    {THETA1 "--steps 5 --pair 1", "as in --pair 1,2"},
    {THETA1 "--steps 5 --pair 0,1", "--pair 0"},
    {THETA1 "--steps 5 --rising 1,5", "from 0 to 4"},
    {THETA1 "--steps 5 stray", "'stray'"},
    {THETA1 "--stpes 5", "--stpes"},
    {"paverify moments", "name a model"},
    {"paverify moments dmpa --steps 5", "for the model pa"},
    {"paverify moments pa alpha=2 beta=0 delta=1 --steps 5", "alpha = 2"},
    {"paverify moments pa alpha=0.1 beta=0.8 delta=1e-3000 --steps 200 --exact", "too long"}};

TEST_EACH(misuse_is_refused_with_its_cause, misuses) {
    test_result result = test_shell("%s", misuses[_i][0]);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, misuses[_i][1]);
}
END_TEST
