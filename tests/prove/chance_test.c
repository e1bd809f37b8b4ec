/* Random variables and processes. */
#include "support/judge.h"
#include "support/test.h"

#include "base/finding.h"

#define DECLARED                                                                                   \
    "var a, b in (0, inf) var p in (0, 1) var s in (-inf, inf) int n in [1, inf) int r, w in [1, " \
    "inf) "                                                                                        \
    "random X ~ Binomial(n, p) random U, V ~ Uniform(0, 1) random T ~ Exponential(a) "             \
    "let share = r/(r + w) process urn start r = 1, w = 1 chance share set r = r + 1 otherwise "   \
    "set w = w + 1 "

static const pav_finding *judged(const char *text, pav_error *error) {
    return test_judge(test_format(DECLARED "%s%s", strstr(text, "claim c") ? "" : "claim c ", text),
                      "c", error);
}

static const struct {
    const char *text;
    pav_verdict verdict;
} claims[] = {
    {"show E(X) = n*p and Var(X) = n*p*(1 - p)", PAV_PROVED},
    {"show E(X^2) = n*p*(1 - p)", PAV_REFUTED},
    {"show E(3) = 3", PAV_PROVED},
    {"given s > 0 or s < 0 show next(urn, 1/(r - s))*(r - s) > -1e9 or r > 0", PAV_PROVED},
    {"random B ~ Bernoulli(p) claim c show integral(E(B), p, 0, 1) = 1/2", PAV_PROVED},
    {"show limit(next(urn, r) - r, r, inf) = 1", PAV_PROVED},
    {"show sum(next(urn, r) - r - share, r, 1, 3) = 0", PAV_PROVED},
    {"show P(T > b) = exp(-a*b)", PAV_PROVED},
    {"show E(exp(s*T)) = a/(a - s)", PAV_REFUTED},
    {"show E(-exp(-T)/b) < 0", PAV_PROVED},
    {"show E(exp(2*a*T)) = inf", PAV_PROVED},
    {"show E(T - 1) < inf", PAV_PROVED},
    {"show E(T - 1) = -inf", PAV_REFUTED},
    {"random B ~ Bernoulli(0) claim c show E(log(1 - B)) = 0", PAV_PROVED},
    {"random B ~ Bernoulli(p) claim c show E(log(1 - B)) = 0", PAV_REFUTED},
    {"random B ~ Bernoulli(U) claim c show E(B) = 1/2", PAV_PROVED},
    {"random D ~ mass(1/6, k, 1, 6) claim c show E(D) = 7/2", PAV_PROVED},
    {"let ramp(c) = density(2*x/c^2, x, 0, c) random R ~ ramp(a) claim c show E(R) = 2*a/3",
     PAV_PROVED},
    {"show next(urn, share) = share", PAV_PROVED},
    {"for r in (1, 2) show next(urn, r) > r", PAV_PROVED},
    {"show after(urn, n, r) = 1 + n/2 and n > 0", PAV_PROVED},
    {"show 1/2 = after(urn, n, share)", PAV_PROVED},
    {"show after(urn, n, r^2) = (n + 2)*(2*n + 3)/6", PAV_PROVED},
    {"show after(urn, n, r^2) = (n + 2)*(2*n + 3)/6 + (n - 1)*(n - 2)*(n - 3)", PAV_REFUTED},
    {"show after(urn, n, r) = 1 + n/2 + if(n = 10^6, 1, 0)", PAV_SUPPORTED},
    {"process walk start s = 0 chance p set s = s/2 + 1 chance 1 - p claim c given p = 1/2 show "
     "after(walk, n, s) = 2 - 2*(3/4)^n",
     PAV_PROVED},
    {"process jump start s = 5 otherwise set s = 1 claim c show after(jump, n, s) = 1", PAV_PROVED},
    {"process jump start s = 5 chance 0 set s = log(0) otherwise claim c show after(jump, n, s) = "
     "5",
     PAV_PROVED},
};

TEST_EACH(a_claim_gets_its_verdict, claims) {
    pav_error error;
    const pav_finding *finding = judged(claims[_i].text, &error);
    ck_assert_msg(finding, "%s", error.message);
    ck_assert_msg(finding->verdict == claims[_i].verdict, "%s: %s", claims[_i].text,
                  finding->reason);
}

/* The first converges, but not absolutely. The second would be true if its pole were cancelled. */
static const char *const undefined[] = {
    "random Y ~ mass(1/(k*(k + 1)), k, 1, inf) claim c show E((-1)^Y*Y) = log(2) - 1",
    "show after(urn, n, (r - 2)/(r - 2)) = 1"};

TEST_EACH(a_mean_that_is_undefined_does_not_pass, undefined) {
    pav_verdict verdict = judged(undefined[_i], NULL)->verdict;
    ck_assert(verdict == PAV_REFUTED || verdict == PAV_UNDECIDED);
}

static const char *const states[][2] = {
    {"show next(urn, r) = r", "urn can be in this state after 0 steps"},
    {"given r = 2, w = 1 show next(urn, r) = r*p", "after 1 step"},
    {"process two start r = 1 chance p set r = r + 2 otherwise claim c given r = 2 show next(two, "
     "r) = r",
     "not known to reach"},
    {"given a^2 = 2 show next(urn, r) = a", "not known to reach"}};

TEST_EACH(a_refutation_says_whether_its_state_is_reachable, states) {
    assert_contains(pav_facts_find(&judged(states[_i][0], NULL)->evidence, "reachable"),
                    states[_i][1]);
}

/* The chance is never negative, but the prover knows nothing of divisibility. */
TEST_CASES(an_unsettled_check_allows_no_proof_and_no_refutation, 2) {
    const pav_finding *finding =
        judged(test_format("process odd start r = 1, w = 1 chance if(r*(r + 1) = 2*w + 1, -1, 1/2) "
                           "otherwise claim c show next(odd, r) = r + %d",
                           _i),
               NULL);
    ck_assert_int_eq(finding->verdict, _i ? PAV_UNDECIDED : PAV_SUPPORTED);
    assert_contains(finding->reason, "odd: the chance of line 1");
}

static const char *const refusals[][2] = {
    {"show X > 0", "X is random, so it must stand within"},
    {"show tends(urn, r, 1) and 1 > 0", "whole conclusion"},
    {"show limit(E(X), p, 2) = 2*n", "X: the limit over p must keep to the domain"},
    {"show sum(Var(X), p, 1, 1) = 0", "the sum over p must keep"},
    {"show limit(next(urn, r), r, 3/2) > 0", "the limit over r must keep"},
    {"show urn > 0", "this is a process"},
    {"show next(share, r) > 0", "the name of a process"},
    {"show E(U + V) < inf", "over one random variable"},
    {"random Y ~ Cauchy(0) claim c", "expected a law"},
    {"random Y ~ share claim c", "expected a law"},
    {"random Y ~ Poisson(s) claim c show E(Y) = s",
     "Y: the parameters of its law must be allowed, but that fails at s = -1"},
    {"random Y ~ Poisson(1/s^2) claim c given s > 1 show E(Y) > 0", "fails at s = 0"},
    {"random Y ~ Bernoulli(T) claim c show E(Y) > 0", "Y: the parameters"},
    {"for p in (0, 2) show E(X) = n*p", "X: the parameters"},
    {"random Y ~ mass(1/5, k, 1, 6) claim c show E(Y) > 0", "must total 1"},
    {"random Y ~ mass(k, k, -1, 1) claim c show E(Y) > 0",
     "not negative, but that fails at k = -1"},
    {"process q start r = 0 otherwise claim c show next(q, r) > 0",
     "its start must lie in the domains"},
    {"process q start r = 1 chance 1/r claim c given r = 1 show next(q, r) > 0",
     "must total 1, but that fails at r = 2"},
    {"process q start r = 1 chance 2 otherwise claim c show next(q, r) > 0",
     "the chance of line 2"},
    {"process q start r = 1 otherwise set r = r - 1 claim c show next(q, r) > 0",
     "stay in the domains, but that fails at r = 1"},
    {"process q start r = 1 otherwise set r = r + 1/2 claim c show next(q, r) > 0",
     "stay in the domains"},
    {"process q start s = 1 otherwise set s = 1/s claim c show next(q, s^2) > 0", "fails at s = 0"},
    {"process q start s = 1 otherwise set s = U claim c show E(next(q, s)) > 0",
     "may not use a random variable"},
    {"process q start r = w, w = 1 otherwise claim c show next(q, r) > 0",
     "w is part of the state"},
    {"process q start share = 1 claim c", "a variable that var or int declares"},
    {"process q start r = 1 otherwise set w = 1 claim c", "no part of the state"},
    {"process q start r = 1, r = 2 claim c", "set twice"},
    {"process q start r = 1 claim c", "chance or otherwise"},
    {"process q start r = 1 otherwise chance 1 claim c", "none after otherwise"},
};

TEST_EACH(what_is_no_law_or_process_is_an_error, refusals) {
    pav_error error;
    ck_assert_msg(!judged(refusals[_i][0], &error), "%s", refusals[_i][0]);
    assert_contains(error.message, refusals[_i][1]);
}
