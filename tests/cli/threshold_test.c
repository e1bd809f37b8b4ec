#include "support/test.h"

#define MODEL "dmpa r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9"
#define UNBIASED "dmpa r=0.3 rho_red=0.5 rho_blue=0.5"
#define NO_THRESHOLD "dmpa r=0 p=1/4 q=1/4 rho_red=0 rho_blue=0"

static const struct {
    const char *arguments, *output;
} answers[] = {
    {MODEL, "2.22884 <= delta* <= 2.22885\nFor every delta > 2.22885, the Frobenius norm"},
    {MODEL " --format json",
     "\"delta_star_low\": \"2.22884\", \"delta_star_high\": \"2.22885\"}\n"},
    {MODEL " --format csv --norm spectral --digits 1",
     "norm,delta_star_low,delta_star_high\nspectral,2,3\n"},
    {UNBIASED " p=0.1 q=0.2 --norm spectral", "delta* = 0\nFor every delta > 0, the spectral"},
    {UNBIASED " p=0.28 q=0.04", "delta* = 0.625000\n"},
    {UNBIASED " p=1e-9 q=0 --digits 1", "4e+08 <= delta* <= 5e+08\n"},
    {NO_THRESHOLD, "No threshold"},
    {NO_THRESHOLD " --format json", "\"delta_star_low\": null, \"delta_star_high\": null}"},
};

TEST_EACH(prints_the_enclosure, answers) {
    test_result result = test_shell("paverify threshold %s", answers[_i].arguments);
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.out, answers[_i].output);
    ck_assert_str_eq(result.err, "");
}
END_TEST

TEST(a_given_delta_is_set_aside_with_a_note) {
    test_result result = test_shell("paverify threshold " MODEL " delta=3");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.out, "2.22885");
    assert_contains(result.err, "does not depend on the delta given");
}
END_TEST

static const struct {
    const char *arguments, *cause;
} refusals[] = {
    {"", "name a model"},
    {"pa alpha=0.1", "only the model dmpa"},
    {"dmpa r=0.3", "p"},
    {"dmpa r=x", "x"},
    {MODEL " extra", "'extra' is not of the form NAME=VALUE"},
    {MODEL " --bogus", "--bogus"},
    {MODEL " delta_in=1 delta_out=2", "delta_in = delta_out"},
    {MODEL " --norm max", "frobenius, spectral"},
    {MODEL " --digits 101", "from 1 to 100"},
    {UNBIASED " p=0 q=0", "p + q = 0"},
};

TEST_EACH(refuses_with_the_cause, refusals) {
    test_result result = test_shell("paverify threshold %s", refusals[_i].arguments);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, refusals[_i].cause);
}
END_TEST
