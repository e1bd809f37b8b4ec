/* Holds the compiled step against the exact evaluator, and against values that doubles get wrong.
 */
#include "processes/chains.h"

#include "claims/simulation/compile.h"
#include "claims/simulation/exact.h"
#include "claims/simulation/runner.h"
#include "support/formulas.h"

typedef struct {
    pav_document *document;
    pav_lowering *lowering;
    pav_chain_instance instance;
    pav_program *program;
    pav_runner *runner;
    pav_error error;
} rig;

static void clear_rig(rig *r) {
    pav_runner_free(r->runner);
    pav_program_free(r->program);
    pav_lowering_free(r->lowering);
    pav_document_free(r->document);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rig, clear_rig)

/* Without the checks of duties, so that any process will do. */
static pav_status build(rig *r, const char *rules, bool wary) {
    *r =
        (rig){.document = test_document(test_format("int n, w in (-inf, inf) var x in (-inf, inf)\n"
                                                    "process p %s\nclaim c show tends(p, 0, 0)",
                                                    rules))};
    const pav_statement *statement = r->document->statements;
    r->lowering = pav_lowering_at(statement, NULL);
    r->instance = pav_instance_of(r->lowering, statement->tree,
                                  pav_statement_conclusion(statement)->operands[0]);
    PAV_TRY(pav_compile(&r->program, &r->instance, wary, &r->error));
    r->runner = pav_runner_new(r->program);
    pav_runner_restart(r->runner, 1, 0, 3);
    return PAV_OK;
}

static double variable(const rig *r, size_t index) {
    return pav_runner_state(r->runner, 0)[index * PAV_MAX_LANES];
}

static void hold_against_exact(const char *name, const char *formula, double tolerance) {
    g_auto(rig) r;
    assert_ok(build(&r,
                    test_format("start n = -30, %s = 0 otherwise set n = n + 1, %s = %s", name,
                                name, formula),
                    false),
              &r.error);
    g_assert(r.instance.next);
    g_autoptr(pav_exact_run) exact = pav_exact_new(r.instance.next[1], r.instance.state, 2);
    for (int n = -30; n < 120; n++) {
        double wanted = pav_exact_at(exact, pav_runner_state(r.runner, 0), PAV_MAX_LANES);
        pav_runner_advance(r.runner, 1);
        require(!pav_runner_failure(r.runner, 0) &&
                    fabs(variable(&r, 1) - wanted) <= tolerance * fabs(wanted),
                "%s at %d is %.17g, not %.17g", formula, n, variable(&r, 1), wanted);
    }
}

static const char *const whole_formulas[] = {
    "floor(n*0.7)",
    "floor(n/49*49)",
    "ceil(0.1*n*3)",
    "n/49*49",
    "n*(n + 1)/2",
    "(n + 10^17) - 10^17",
    "n^10 + n - n^10",
    "(n + 2^52)*4 - 2^54",
    "if(n*0.1 = 0.3, 1, 0)",
    "if(n*0.1 <= 0.3, 1, 0) + if(n*0.1 > 0.3, 2, 0) + if(n/49*49 != n, 4, 0)",
    "if(n != 0 and 1/n*49 >= 1, 1, 2)",
    "if(n = 0 or n^-2*n < 1/n, 1, 2)",
    "sign(n/10 - 0.1 - 0.2)",
    "floor(sqrt((0.7*n)^2))",
    "floor(sqrt(abs(n)))",
    "floor(exp(n/7 + 1/1000))",
    "floor(log(n + 32)*10^14)",
    "floor(min(0.7*n, 50) + max(-0.7*n, -20))",
    "floor(if(n > 0, 0.7*n, 0.1*n))",
    "floor(floor(0.7*n)*0.1*10)",
    "(-1)^n*n",
    "floor((n + 31)^(2/3) + 1/1000) + floor(1.1^n)",
    "floor(10*erf(n/50 + 0.001) + pi)",
    "binomial(n + 30, 5)",
    "w + n",
    "n"};

TEST_EACH(whole_variables_are_exact, whole_formulas) {
    hold_against_exact("w", whole_formulas[_i], 0);
}

TEST(random_floors_and_branches_are_exact) {
    pav_random random = test_random(0);
    for (int i = 0; i < test_count(40); i++) {
        int a = (int)pav_random_below(&random, 60) + 1, b = (int)pav_random_below(&random, 60) + 1;
        hold_against_exact(
            "w",
            test_format("floor(n/%d*%d + (n - %d)/(1/%d)) + if((n/%d + 0.1)*%d < n + %d/10, 1, 0)",
                        a, a * b, b, a, b, b, b),
            0);
    }
}

static const char *const real_formulas[] = {
    "x/2 + exp(-n/10) + log(n + 32) + sqrt(n + 30)", "Gamma(n/100 + 1) + sin(n)^2",
    "(n + 31)^0.3 + 1.01^70*(n/100)^70 + n^0",       "min(1, exp(100*(n + 30))) + max(n, 3)",
    "if(n > 0, log(n), pi) + asin(n/200)",           "diff((x + 2)^3, x)/(100 + x^2)"};

TEST_EACH(real_variables_are_within_rounding, real_formulas) {
    hold_against_exact("x", real_formulas[_i], 1e-13);
}

TEST(the_changes_of_a_line_happen_at_once) {
    g_auto(rig) r;
    assert_ok(build(&r, "start n = 0, w = 1 otherwise set n = w, w = n + w", false), &r.error);
    pav_runner_advance(r.runner, 77);
    ck_assert(variable(&r, 1) == 8944394323791464.0 && !pav_runner_failure(r.runner, 0));
    pav_runner_advance(r.runner, 1);
    assert_contains(pav_runner_failure(r.runner, 0), "w is past the limit of 2^53");
}

TEST(a_line_of_chance_zero_is_not_taken) {
    g_auto(rig) r;
    assert_ok(build(&r,
                    "start n = 0 chance 0*n set n = 1/n chance 1 set n = n + 1 "
                    "otherwise set n = 1/0",
                    true),
              &r.error);
    pav_runner_advance(r.runner, 500);
    ck_assert(variable(&r, 0) == 500);
}

static const struct {
    const char *rules, *cause;
    bool wary;
} failures[] = {
    {"start n = 0 chance n/10 set n = 0 otherwise set n = n + 11", "line 1 is not in [0, 1]", true},
    {"start n = 0 chance 1/2 chance 1/3", "do not total 1", true},
    {"start n = 0 chance sqrt(n - 1) otherwise", "a chance is undefined", false},
    {"start n = 1 otherwise set n = n/2", "not shown to be whole", false},
    {"start n = 8 otherwise set n = floor(log2(n))", "not shown to be whole", false},
    {"start n = 0 otherwise set n = if(1/n > 0, 1, 2)", "not shown to be whole", false},
    {"start x = 2 otherwise set x = x^2 + floor(x)", "x is undefined", false}};

TEST_EACH(a_run_that_cannot_go_on_says_why, failures) {
    g_auto(rig) r;
    assert_ok(build(&r, failures[_i].rules, failures[_i].wary), &r.error);
    pav_runner_advance(r.runner, 20);
    ck_assert_ptr_nonnull(pav_runner_failure(r.runner, 2));
    assert_contains(pav_runner_failure(r.runner, 2), failures[_i].cause);
}

static const char *const refusals[][2] = {
    {"start n = 2^53 otherwise", "at the start of p, n is past"},
    {"start n = 1/2 otherwise", "not shown to be whole"},
    {"start x = 1/0 otherwise", "x is undefined"},
    {"start n = 1 otherwise set n = sum(k, k, 1, n)", "hold a sum"}};

TEST_EACH(what_cannot_be_simulated_is_refused, refusals) {
    g_auto(rig) r;
    ck_assert_int_eq(build(&r, refusals[_i][0], false), PAV_LIMIT);
    assert_contains(r.error.message, refusals[_i][1]);
}

TEST(too_long_a_step_is_refused) {
    g_autoptr(GString) rules = g_string_new("start n = 0");
    for (int k = 1; k <= 999; k++)
        g_string_append_printf(rules, " chance 1/999 set n = floor((n/%d.5 + 1)^63)", k);
    g_auto(rig) r;
    ck_assert_int_eq(build(&r, rules->str, false), PAV_LIMIT);
    assert_contains(r.error.message, "more than 100000 operations");
}
