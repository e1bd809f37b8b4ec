#include "support/test.h"

static test_result roundoff(const char *text, const char *arguments) {
    test_write("f.claims", text);
    return test_shell("paverify roundoff f.claims %s 2>&1", arguments);
}

#define SUM "var x, y in [1, 2] let f = x + y"
#define POLE "var x in [0, 1] let f = 1/x"

static const struct {
    const char *text, *arguments;
    int status;
    const char *output;
} runs[] = {
    {SUM, "f", 0, "absolute  2.220447e-16   2.220446e-16 at x = "},
    {SUM, "f --type float32 --round-inputs", 0, "f in float32, with rounded inputs"},
    {SUM, "f --max-ulp 0.5 --max-abs 2.220447e-16", 0, "Passed: the bound is within --max-ulp 0.5"},
    {SUM, "f --max-abs 2.220446e-16", 1, "Failed: the error found is above --max-abs"},
    {"var x in [1, 2] let f = x/3", "f --max-ulp 0.4", 1, "the bound, but no error found"},
    {"var x in [-1, 1] let f = x*3 - 1", "f --max-ulp 9", 3, "Undecided"},
    {"var x in [-1, 1] let f = x*3 - 1", "f --max-ulp 9 --max-abs 0", 1, "Undecided"},
    {POLE, "f", 3, "No bound: division by zero is not ruled out in 1/x, near x = 0."},
    {POLE, "f --max-abs 1e300", 3, "Undecided"},
    {POLE, "f --barring-exceptions --max-ulp 0.5", 0, "barring underflow"},
    {"var x in [0, 1] let f = 1/(3*x - 1)", "f --barring-exceptions", 3, "division by zero"},
    {"var x in (0, inf) let f = x*x*x", "f --barring-exceptions", 0, "No absolute bound"},
    {"var x in [0, 1] let f = exp(x)", "f --function-ulp exp=2.5", 0, "exp is within 2.5 ULP"},
    {"var x in [-1, 1] let f = 1/(x*x - x + 0.3)", "f", 0, "The limit on work was reached"},
    {SUM, "", 2, "a claims file and the name"},
    {SUM, "g", 2, "no formula named g"},
    {SUM, "f --type half", 2, "float32"},
    {SUM, "f --max-abs -1", 2, "--max-abs needs a number"},
    {SUM, "f --max-ulp many", 2, "--max-ulp needs a number"},
    {SUM, "f --samples 0", 2, "--samples"},
    {SUM, "f --function-ulp 2", 2, "NAME=ULP"},
    {SUM, "f --function-ulp exp=0.4", 2, "at least the 0.5 ULP"},
    {SUM, "f --function-ulp sqrt=1", 2, "sqrt is not a function that takes a stated error"},
    {"var x in [1, 2] let f = partial(x^2, x)", "f", 2, "partial(x^2, x), which is no floating"},
    {"var x in [1, 2] let f = x +", "f", 2, "f.claims:1:"},
};

TEST_EACH(statuses_and_messages, runs) {
    test_result result = roundoff(runs[_i].text, runs[_i].arguments);
    assert_contains(result.out, runs[_i].output);
    ck_assert_int_eq(result.status, runs[_i].status);
}
END_TEST

static const char *text_of(json_t *record, const char *key) {
    return json_string_value(json_object_get(record, key));
}

TEST(json_has_bounds_as_strings_that_are_rounded_up) {
    json_t *record = test_json(roundoff(SUM, "f --format json").out);
    ck_assert_str_eq(text_of(record, "absolute"), "2.220447e-16");
    ck_assert_str_eq(text_of(record, "relative"), "1.110224e-16");
    ck_assert_str_eq(text_of(record, "worst_error"), "2.220446e-16");
    ck_assert_str_eq(text_of(record, "outcome"), "passed");
    ck_assert(json_is_null(json_object_get(record, "cause")));
    ck_assert(json_number_value(json_object_get(json_object_get(record, "worst_input"), "y")) >= 1);
}
END_TEST

TEST(json_has_null_where_nothing_is_proved) {
    const char *text = "var x in [1, 2] let f = digamma(x)*exp(x)";
    json_t *record = test_json(roundoff(text, "f --format json --barring-exceptions").out);
    json_t *functions = json_object_get(record, "function_ulp");
    const char *const keys[] = {"absolute", "relative", "ulp", "worst_error", "worst_input"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        ck_assert(json_is_null(json_object_get(record, keys[i])));
    ck_assert_str_eq(text_of(record, "cause"), "unstated");
    ck_assert(json_is_null(json_object_get(functions, "digamma")));
    ck_assert_double_eq(json_number_value(json_object_get(functions, "exp")), 1);
    assert_contains(roundoff(SUM, "f --format csv").out, ",2.220447e-16,1.110224e-16,0.5,");
}
END_TEST

TEST(a_definition_past_the_limits_is_refused) {
    g_autoptr(GString) wide = g_string_new("var x0 in [1, 2] let s0 = x0\n");
    g_autoptr(GString) deep = g_string_new("var x in [1, 2] let s0 = x\n");
    for (int i = 1; i <= 64; i++)
        g_string_append_printf(wide, "var x%d in [1, 2] let s%d = s%d + x%d\n", i, i, i - 1, i);
    for (int i = 1; i <= 600; i++) {
        g_string_append_printf(deep, "let s%d = s%d + (x", i, i - 1);
        for (int k = 0; k < 14; k++)
            g_string_append_printf(deep, "*1.%04d%02d", i, k);
        g_string_append(deep, " + x/3 + x/5 + x/7 + x/9 + x/11)\n");
    }
    ck_assert_int_eq(roundoff(wide->str, "s63").status, 0);
    assert_contains(roundoff(wide->str, "s64").out, "the limits are 64 variables");
    assert_contains(roundoff(deep->str, "s600").out, "20000 operations");
}
END_TEST
