#include "support/test.h"

#include <string.h>

#define MODEL "paverify solve dmpa r=0.5 p=0.1 q=0.2 rho_red=1 rho_blue=1"

static const char *member(const json_t *record, const char *key) {
    return json_string_value(json_object_get(record, key));
}

static size_t line_count(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

TEST(test_json_lists_every_fixed_point) {
    test_result result = test_shell(MODEL " delta=0.4 --digits 4 --degrees 1 --format json");
    ck_assert_int_eq(result.status, 0);
    json_t *points = json_object_get(test_json(result.out), "fixed_points");
    ck_assert_uint_eq(json_array_size(points), 3);
    json_t *last = json_array_get(points, 2);
    ck_assert_str_eq(member(last, "theta_in"), "0.7800");
    ck_assert_str_eq(member(last, "exponent_in_blue"), "3.333");
    ck_assert_str_eq(member(last, "glass_ceiling"), "red");
    ck_assert_str_eq(member(json_array_get(points, 1), "stability"), "saddle");
    assert_contains(result.out,
                    "\"jacobian\": [[\"0.6250\", \"0.6250\"], [\"0.6250\", \"0.6250\"]]");
    /* 0.05/(1 + 0.4*5/7) = 7/180 stay at degree 0. */
    assert_contains(result.out, "\"tail_in_red\": [\"0.1500\", \"0.1111\"]");
}
END_TEST

TEST(test_text_shows_a_block_for_each_point) {
    test_result result = test_shell(MODEL " delta=4/3 --digits 3 --degrees 1");
    assert_contains(result.out,
                    "1 (proved: there is no other fixed point)\n\nFixed point 1 of 1\n");
    assert_contains(result.out, "stability               marginal\n");
    assert_contains(result.out, "\nk       mass_in_red  tail_in_red");
    assert_contains(result.out, "\n0       0.0284       0.150");
}
END_TEST

TEST(test_contraction_is_decided_only_when_asked) {
    const char *model = "paverify solve dmpa r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9";
    ck_assert_ptr_null(strstr(test_shell("%s delta=3", model).out, "contraction"));
    test_result result = test_shell("%s delta=-1:3:1 --contraction --format csv", model);
    assert_contains(result.out, ",-1,,,,");
    assert_contains(result.out, ",0,false,false,1,");
    assert_contains(result.out, ",1,false,false,1,");
    assert_contains(result.out, ",3,true,true,1,");
    assert_contains(test_shell("paverify solve dmpa r=0 p=0.2 q=0.2 rho_red=0.5 rho_blue=0 delta=1 "
                               "--contraction")
                        .out,
                    "contraction             no\n");
}
END_TEST

TEST(test_contraction_takes_every_length_that_solve_does) {
    test_result result = test_shell("paverify solve dmpa r=0.5 p=0.5 q=0.5 rho_red=0.5 "
                                    "rho_blue=0.5 delta=3.%0700d1 --contraction",
                                    0);
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.out, "contraction             yes\n");
}
END_TEST

TEST(test_the_most_digits_are_given) {
    ck_assert_str_eq(
        test_shell("paverify solve pa alpha=1 beta=0 delta=2 --digits 1e6 --format csv "
                   "| tail -1 | cut -d, -f6 | tr -cd 3 | wc -c")
            .out,
        "1000000\n");
}
END_TEST

TEST(test_pa_regimes_are_exact) {
    json_t *record = test_json(
        test_shell("paverify solve pa alpha=0.1 beta=0.8 delta=0.4 --degrees 0 --format json").out);
    ck_assert_str_eq(member(record, "c1"), "0.83333333333333333");
    ck_assert_str_eq(member(record, "exponent_out"), "2.2000000000000000");
    ck_assert_str_eq(member(record, "pair_regime"), "polynomial");
    ck_assert_str_eq(member(record, "gamma"), "0.1");
    ck_assert(json_is_false(json_object_get(record, "below_five_thirds")));

    /* c1 = 0.15 is a tie, and no binary number. */
    assert_contains(test_shell("paverify solve pa alpha=0.3 beta=0 delta=1 --digits 1").out,
                    "c1                      0.2\n");

    const char *text = test_shell("paverify solve pa alpha=1 beta=0 delta=1 --degrees 1").out;
    assert_contains(text, "exponent_out            inf\n");
    assert_contains(text, "tail_constant_out       -\n");
    assert_contains(test_shell("paverify solve pa alpha=0.3333333333333 beta=0.3333333333333 "
                               "gamma=0.3333333333333 delta=1")
                        .out,
                    "adjusted                alpha\n");
}
END_TEST

TEST(test_a_grid_includes_its_ends_and_keeps_degenerate_rows) {
    test_result result = test_shell("paverify solve pa alpha=0:0.2:0.2 beta=1:0.5:-1/2 delta=1 "
                                    "--digits 2 --degrees 1 --format csv | cut -d, -f1,2,6,14-");
    ck_assert_str_eq(result.out,
                     "alpha,beta,c1,k,mass_in,tail_in,tail_constant_in,mass_out,tail_out,"
                     "tail_constant_out,error\n"
                     "0,1,,,,,,,,,\"beta = 1 must be below 1, or no node is ever born\"\n"
                     "0,0.5,0.33,0,0,0.50,36,0.30,0.50,1.0,\n"
                     "0,0.5,0.33,1,0.30,0.50,36,0.086,0.20,1.0,\n"
                     "0.2,1,,,,,,,,,alpha + beta + gamma = 1.2 must be 1\n"
                     "0.2,0.5,0.47,0,0.14,0.50,5.6,0.20,0.50,2.9,\n"
                     "0.2,0.5,0.47,1,0.19,0.36,5.6,0.15,0.30,2.9,\n");
    assert_contains(result.err, "no answer for 2 of 4 parameter sets (the first: beta = 1 must");
}
END_TEST

TEST(test_threads_do_not_change_a_sweep_of_several_rounds) {
    const char *sweep = "paverify solve pa alpha=0.1 beta=0:0.9:0.009 delta=1:45:1 --format csv";
    test_result one = test_shell("%s --threads 1", sweep),
                two = test_shell("%s --threads 2", sweep);
    ck_assert_int_eq(one.status, 0);
    ck_assert_uint_eq(line_count(one.out), 1 + 101 * 45);
    ck_assert(strcmp(one.out, two.out) == 0);
    test_result dmpa = test_shell(MODEL " delta=0.1:5:0.1 --threads 1");
    ck_assert(strcmp(dmpa.out, test_shell(MODEL " delta=0.1:5:0.1 --threads 3").out) == 0);
    ck_assert_uint_eq(line_count(dmpa.out), 1 + 3 * 13 + 37);
}
END_TEST

TEST(test_a_table_gives_a_line_for_each_row) {
    test_write("in.csv",
               "name,Q,p\nfirst,0.2,0.1\nidle,0,0\nword,many,0.1\nna,NA,0.1\nend,1/2,1/2\n");
    test_result result = test_shell("paverify solve dmpa r=0.5 rho_red=1 rho_blue=1 delta=2:3:1 "
                                    "--table in.csv --format json");
    ck_assert_int_eq(result.status, 2);
    ck_assert_uint_eq(line_count(result.out), 10);
    g_auto(GStrv) lines = g_strsplit(result.out, "\n", -1);
    assert_contains(lines[1], "{\"line\": 2, \"name\": \"first\", \"q\": \"0.2\", \"p\": \"0.1\"");
    assert_contains(lines[1], "\"delta\": \"3\", \"count\": 1");
    assert_contains(member(test_json(lines[2]), "error"), "p + q = 0");
    assert_contains(member(test_json(lines[4]), "error"), "in.csv:4:");
    assert_contains(member(test_json(lines[6]), "error"), "q: 'nan' is not a number");
    ck_assert(json_is_null(json_object_get(test_json(lines[9]), "error")));
    assert_contains(result.err, "name no parameter: 'name'");
    assert_contains(result.err, "no answer for 6 of 10");
}
END_TEST

TEST(test_other_columns_are_carried_as_text_under_names_of_their_own) {
    test_write(
        "in.csv",
        ",name,count,theta_in,name,name,column_1,r\n0,=1+1,a,b,c,d,e,0.5\n1,\"x\ny\",,,,,,2\n");
    const char *solve =
        "paverify solve dmpa p=0.1 q=0.2 rho_red=1 rho_blue=1 delta=2 --table in.csv";
    const char *table = test_shell("%s --format csv", solve).out;
    assert_contains(
        table,
        "line,column_1,name,table_count,table_theta_in,table_name,column_6,table_column_1,r,p,");
    assert_contains(table, "\n2,0,'=1+1,a,b,c,d,e,0.5,0.1,");
    assert_contains(table, "\n3,1,\"x\ny\",,,,,,2,");
    ck_assert_uint_eq(line_count(test_shell("%s", solve).out), 3);
    test_write("in.csv", "column_2,,r\na,b,0.5\n");
    assert_contains(test_shell("%s --format csv", solve).out, "line,column_2,column_2_,r,");
}
END_TEST

TEST(test_the_ceiling_comes_with_the_difference_of_the_sides_of_17) {
    static const char *const sets[] = {"r=0.3 rho_red=0.7 rho_blue=0.9",
                                       "r=0.7 rho_red=0.9 rho_blue=0.7",
                                       "r=0.3 rho_red=0.5 rho_blue=0.5"};
    for (int i = 0; i < 3; i++) {
        json_t *record = test_json(
            test_shell("paverify solve dmpa p=0.1 q=0.2 delta=3 %s --format json", sets[i]).out);
        json_t *point = json_array_get(json_object_get(record, "fixed_points"), 0);
        double margin = g_ascii_strtod(member(point, "glass_ceiling_margin"), NULL), inverse[4];
        for (int k = 0; k < 4; k++)
            inverse[k] =
                1 / g_ascii_strtod(member(point, test_format("alpha_%s_%s", k % 2 ? "out" : "in",
                                                             k / 2 ? "blue" : "red")),
                                   NULL);
        ck_assert_double_eq_tol(margin, (inverse[2] - inverse[3]) - (inverse[0] - inverse[1]),
                                1e-14);
        ck_assert_str_eq(member(point, "glass_ceiling"), margin > 0   ? "red"
                                                         : margin < 0 ? "blue"
                                                                      : "none");
        ck_assert((margin == 0) == (i == 2));
    }
    assert_contains(
        test_shell("paverify solve dmpa r=0.3 p=1 q=0 rho_red=0.7 rho_blue=0.9 delta=1").out,
        "undefined\nglass_ceiling_margin    -\n");
}
END_TEST

/* A node born with in-degree 0 stays there, and the others follow the Yule-Simon law. */
TEST(test_a_delta_of_zero_has_its_law) {
    const char *text =
        test_shell(
            "paverify solve pa alpha=0.25 beta=0.25 delta=0 --degrees 2 --digits 3 --format json")
            .out;
    assert_contains(text, "\"c1_exact\": \"1/2\"");
    assert_contains(text, "\"mass_in\": [\"0.250\", \"0.333\", \"0.0833\"]");
}
END_TEST

TEST(test_rows_above_a_broken_one_are_kept) {
    test_result result =
        test_shell("printf 'p,q\\n0.1,0.2\\n0.1,0.3\\n0.1,0.2,7\\n' | paverify solve "
                   "dmpa r=0.5 rho_red=1 rho_blue=1 delta=2 --table -");
    ck_assert_int_eq(result.status, 2);
    ck_assert_uint_eq(line_count(result.out), 3);
    assert_contains(result.err, ":4:");
}
END_TEST

static const char *const refusals[][2] = {
    {MODEL, "missing parameter delta"},
    {MODEL " delat=1:2:1", "did you mean 'delta'"},
    {MODEL " delta=-1", "delta = -1 must not be negative"},
    {MODEL " delta=nan", "delta: 'nan' is not a number"},
    {MODEL " =1", "NAME=VALUE"},
    {MODEL " delta=1 rows.csv", "a file goes after --table"},
    {MODEL " delta=1:2", "FROM:TO:STEP"},
    {MODEL " delta=x:2:1", "'x' is not a number"},
    {MODEL " delta=1:x:1", "'x' is not a number"},
    {MODEL " delta=1:2:x", "'x' is not a number"},
    {MODEL " delta=1:2:0", "must not be 0"},
    {MODEL " delta=2:1:1", "leads away"},
    {MODEL " delta=1:2:1e-30", "at most 1e+12 points"},
    {MODEL " delta=1 --digits 0", "--digits 0"},
    {MODEL " delta=1 --digits 1000001", "from 1 to 1000000"},
    {MODEL " delta=1 --degrees 0 --digits 10001", "at most 10000"},
    {MODEL " delta=1 --degrees 1e9", "--degrees 1e9"},
    {MODEL " delta=1 --degrees 1e5 --digits 1000", "K times the digits"},
    {MODEL " --table absent.csv", "absent.csv"},
    {"echo delta | " MODEL " --table -", "no rows"},
    {"printf 'a,b\\n1,2\\n' | " MODEL " --table -", "no column is named after a parameter"},
    {"printf 'r,delta\\n1,2\\n' | " MODEL " --table -", "r is given twice"},
    {MODEL " delta=1:1e6:1 > /dev/full", "No space"},
    {"paverify solve pa alpha=0.1 beta=0.1 delta=1 --contraction", "only dmpa"},
    {"paverify solve", "name a model"},
};

TEST_EACH(test_bad_input_is_refused_with_its_cause, refusals) {
    test_result result = test_shell("%s", refusals[_i][0]);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, refusals[_i][1]);
}
END_TEST
