/* The limits of docs/claims.md, from both sides. */
#include "support/formulas.h"

#include <string.h>

/* NULL where the text is accepted. */
static const char *refusal(const char *text) {
    g_autoptr(pav_document) document = NULL;
    pav_error error;
    pav_status status = pav_document_parse(&document, test_scratch_path("f.claims"), text, &error);
    return status == PAV_OK ? NULL : test_format("%s", error.message);
}

/* What stands between braces is written `count` times, with each % as its number from 1 and each ?
 * as the one before. */
static const char *repeated(const char *pattern, int count) {
    g_auto(GStrv) parts = g_strsplit_set(pattern, "{}", -1);
    GString *text = g_string_new(TEST_XY);
    for (int part = 0; parts[part]; part++)
        for (int i = 1; i <= (part % 2 ? count : 1); i++)
            for (const char *at = parts[part]; *at; at++)
                if (*at == '%' || *at == '?')
                    g_string_append_printf(text, "%d", i - (*at == '?'));
                else
                    g_string_append_c(text, *at);
    return test_keep(g_string_free(text, FALSE));
}

static const struct {
    const char *pattern;
    int most;
    const char *cause;
} limits[] = {
    {"let f = {(}x{)}", 200, "nest at most 200"},
    {"let f = {1 + x*(}x{)}", 200, "nest at most 200"},
    {"let f = {exp(}x{)}", 200, "nest at most 200"},
    {"let f = {-}x", 200, "nest at most 200"},
    {"let f = {+}x", 200, "nest at most 200"},
    {"let f = x{^x}", 200, "nest at most 200"},
    {"claim c show {not }x > 0", 200, "nest at most 200"},
    {"claim c show x > 0{ implies x > %}", 200, "nest at most 200"},
    {"let f = x{ + x}", 4999, "5000 operations deep"},
    {"let f = min(x{, x})", 4999, "5000 operations deep"},
    {"let f0 = x{ let f% = f?}", 4999, "5000 operations deep"},
    {"claim c show x{ + x} > 0", 4999, "5000 operations deep"},
    {"let {a} = 1", 200, "at most 200 characters"},
    {"let f = {7}e20000", 20000, "at most 20000 digits"},
    {"{let f% = 1e-1999% }", 9, "between -20000 and 20000"},
    {"var v{, v%} in (0, 1)", 9997, "at most 10000 variables"},
    {"let f(a{, a%}) = a", 99, "at most 100 parameters"},
    {"claim c experiment e(a = 1{, a% = 1})", 99, "at most 100 arguments"},
    {"claim c show x > 0{ given x > %}", 1000, "1000 hypotheses"},
    {"{use pa as m% }", 999, "too much is used"},
};

TEST_EACH(a_limit_is_where_the_manual_says, limits) {
    ck_assert_pstr_eq(refusal(repeated(limits[_i].pattern, limits[_i].most)), NULL);
    const char *message = refusal(repeated(limits[_i].pattern, limits[_i].most + 1));
    ck_assert_ptr_nonnull(message);
    assert_contains(message, limits[_i].cause);
}

TEST(files_may_be_used_32_deep) {
    for (int i = 0; i <= 32; i++)
        test_write(test_format("%d", i), i < 32 ? test_format("use \"%d\"", i + 1) : "");
    ck_assert_pstr_eq(refusal("use \"1\""), NULL);
    assert_contains(refusal("use \"0\""), "32 deep");
}

TEST(a_file_and_those_that_it_uses_share_16_mib) {
    const char *use = "use \"large\"";
    g_autofree char *comment = g_strnfill((16 << 20) + 1, '#');
    pav_document *document = NULL;
    pav_error error;
    ck_assert_int_eq(pav_document_read(&document, test_write("large", comment), &error), PAV_LIMIT);
    assert_contains(error.message, "at most 16 MiB");
    test_write("large", comment + 1 + strlen(use));
    ck_assert_pstr_eq(refusal(use), NULL);
    assert_contains(refusal(test_format("%s ", use)), "16 MiB in all");
}

TEST(an_expansion_ends_at_the_limit_on_size_where_a_claim_needs_it) {
    const char *text = repeated("let f0(t) = t*t{ let f%(t) = f?(t + 1)*f?(t*2)}", 40);
    ck_assert_pstr_eq(refusal(text), NULL);
    assert_contains(refusal(test_format("%s claim c show f40(x) >= 0", text)),
                    "too large with its definitions expanded");
}

/* The steps of these would pass the limit, were each use to look through all that came before. */
static const char *const linear[] = {
    "let big = x{ + x*%} let f(t) = t + big{ let g% = f(%)}",
    "let big = x{ + x*%} let f(t) = t + 1{ let g% = f(big + %)}",
    "let big = x{ + x*%} claim c given big = 0{ and big = %} show diff(y, y) > 0",
    "let big = 0{ + %}{ claim c% show x < big}"};

TEST_EACH(what_is_shared_is_not_read_again, linear) {
    ck_assert_pstr_eq(refusal(repeated(linear[_i], 2400)), NULL);
}

TEST(bindings_are_put_in_once) {
    test_write("lib", repeated("let f0 = x{ let f% = f? + x*%*y}", 2400));
    ck_assert_pstr_eq(refusal("use \"lib\" with x = 1"), NULL);
}
