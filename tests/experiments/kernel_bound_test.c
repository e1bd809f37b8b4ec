#include "support/formulas.h"

#include "base/bundle.h"
#include "experiments/kernel/kernel.h"

/* Judges a call of double_bound on the pa kernel, with `from` changed to `to` in its definitions.
 */
static pav_status judge(pav_finding *finding, const char *arguments, const char *from,
                        const char *to, pav_error *error) {
    g_autoptr(pav_document) document =
        test_document(test_format("claim c experiment double_bound(%s)", arguments));
    pav_random random = test_random(0);
    pav_call call = {.claim = pav_document_claim(document, 0), .seed = pav_random_bits(&random)};
    if (!from)
        return pav_run_double_bound(finding, &call, error);
    g_autoptr(GString) text = g_string_new(pav_bundled_text("verify/claims/kernels/pa.claims"));
    ck_assert_uint_gt(g_string_replace(text, from, to, 0), 0);
    g_string_replace(text, "private use \"subtractions.claims\"",
                     pav_bundled_text("verify/claims/kernels/subtractions.claims"), 1);
    g_autoptr(pav_formulas) edited = test_formulas(text->str);
    const pav_kernel *kernel = NULL;
    PAV_TRY(pav_call_kernel(&kernel, &call, error));
    return pav_judge_bound(finding, &call, kernel, edited, error);
}

static const struct {
    const char *arguments, *from, *to;
    pav_verdict verdict;
    const char *reason;
} trials[] = {
    {"kernel = dmpa, roundings = 38, samples = 5000", NULL, NULL, PAV_PROVED, "at 5000 inputs"},
    {"kernel = case_i, roundings = 24, samples = 5000", NULL, NULL, PAV_PROVED, "24*2^-53"},
    {"kernel = case_ii, roundings = 24, samples = 5000", NULL, NULL, PAV_PROVED, "same bits"},
    {"kernel = case_iii, roundings = 24, samples = 5000", NULL, NULL, PAV_PROVED, "same bits"},
    {"kernel = case_iv, roundings = 24, samples = 5000", NULL, NULL, PAV_PROVED, "same bits"},
    {"kernel = pa, roundings = 5, samples = 20000", NULL, NULL, PAV_PROVED, "same bits"},
    {"kernel = pa, roundings = 2", NULL, NULL, PAV_UNDECIDED, "best bound found for c1"},
    {"kernel = pa, roundings = 9", "1 + delta_in*complement(beta, alpha)",
     "1 + delta_in - delta_in*beta", PAV_UNDECIDED, "c1 does not give the same bits"},
    {"kernel = pa, roundings = 9", "c2 = complement(alpha, beta)", "c2 = (0.5 - alpha + 0.5)",
     PAV_UNDECIDED, "c2 does not give the same bits"},
};

TEST_EACH(a_bound_is_proved_only_for_definitions_with_the_bits_of_the_c, trials) {
    g_auto(pav_finding) finding;
    pav_finding_init(&finding);
    pav_error error;
    assert_ok(judge(&finding, trials[_i].arguments, trials[_i].from, trials[_i].to, &error),
              &error);
    assert_contains(finding.reason, trials[_i].reason);
    ck_assert_int_eq(finding.verdict, trials[_i].verdict);
}
END_TEST

TEST(a_pattern_must_match_an_output) {
    g_auto(pav_finding) finding;
    pav_finding_init(&finding);
    pav_error error;
    ck_assert_int_eq(judge(&finding, "kernel = pa, of = \"F_*\"", NULL, NULL, &error), PAV_INVALID);
    assert_contains(error.message, "no output F_*");
}
END_TEST
