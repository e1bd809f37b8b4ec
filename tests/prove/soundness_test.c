/* Random claims whose truth is known by construction, by exhaustion, or from z3. */
#include "judged.h"

#include "base/arith/interval.h"
#include "base/rational.h"
#include "claims/search/trial/trial.h"
#include "claims/search/z3/z3.h"

#include <math.h>

static int below(pav_random *random, int count) {
    return (int)pav_random_below(random, (uint64_t)count);
}

#define PICK(random, ...)                                                                          \
    ((const char *const[]){                                                                        \
        __VA_ARGS__}[below(random, sizeof(const char *const[]){__VA_ARGS__} / sizeof(char *))])

/* Appends a template, in which T, P and C stand for random terms, polynomials and conditions, and R
 * for rational functions of z. */
typedef struct {
    pav_random random;
    GString *text;
    bool roots;    /* terms may have square roots and negative powers */
    bool analytic; /* and exponentials, logarithms and real powers */
    bool three;    /* variables, and not two */
} writer;

static void expand(writer *w, const char *template, int depth) {
    pav_random *r = &w->random;
    for (const char *at = template; *at; at++) {
        const char *part = NULL;
        if (*at == 'C')
            part = depth > 2 && below(r, 2)
                       ? PICK(r, "(C and C)", "(C or C)", "(not C)", "(C implies C)", "(C iff C)")
                       : PICK(r, "T < T", "T <= T", "T = T", "T != T", "T >= T", "T > 0", "T >= 0");
        else if (*at == 'R')
            part = depth <= 0 ? PICK(r, "z", "z", "x", "y", "x*z", "y*z", "(1/y)", "(x^-1)")
                              : PICK(r, "(R + R)", "(R - R)", "R*R", "R/(R)", "R/(R)", "(R)^-1",
                                     "(R)^0", "weighted(R, R)");
        else if ((*at == 'T' || *at == 'P') && (depth <= 0 || below(r, 4) == 0))
            part = PICK(r, "x", "x", "y", "y", w->three ? "z" : "x", w->three ? "z" : "y", "1", "2",
                        "(1/2)", "3");
        else if (*at == 'P')
            part = PICK(r, "(P + P)", "(P - P)", "P*P");
        else if (*at == 'T' && w->analytic && below(r, 2) == 0)
            part = PICK(r, "exp(T)", "exp(T)", "log(1 + (T)^2)", "log(T)", "(3 + x)^(T)", "(T)^y",
                        "Gamma(T + 3)");
        else if (*at == 'T' && w->roots && below(r, 6) == 0)
            part = PICK(r, "sqrt(T)", "(T)^-1", "(T)^(3/2)");
        else if (*at == 'T')
            part =
                PICK(r, "(T + T)", "(T - T)", "T*T", "(T + T)", "(T - T)", "T*T", "(T)^2", "(-T)",
                     "T/(T)", PICK(r, "abs(T)", "min(T, T)", "max(T, T)", "weighted(T, T/(T))"));
        if (part)
            expand(w, part, depth - 1);
        else
            g_string_append_c(w->text, *at);
    }
}

static char *random_text(writer *w, const char *template, int depth) {
    w->text = g_string_new("");
    expand(w, template, depth);
    return g_string_free(w->text, FALSE);
}

static const char *random_claim(pav_random *r) {
    return PICK(r, "claim it show C", "claim it given C show C", "claim it given C, C show C",
                "claim it given P = P show C");
}

static pav_verdict verdict_of(const char *text) {
    g_autoptr(pav_document) document = judged_parse(text);
    g_auto(pav_finding) finding;
    judged_claim(&finding, document, 0, false);
    return finding.verdict;
}

/* Sums of squares, multiples of bounds and multiples of hypotheses are true by construction. */
TEST(planted_truths_are_never_refuted) {
    writer w = {.random = test_random(1)};
    int count = test_many(700), proved = 0;
    for (int i = 0; i < count; i++) {
        w.three = i % 4 == 0;
        g_autofree char *p = random_text(&w, "(P)", 2), *q = random_text(&w, "(P)", 2),
                        *s = random_text(&w, "(P)", 1);
        const char *domain = "var x in [0, 1] var y in [x, 2) var z in (0, inf)";
        g_autofree char *text = g_strdup_printf(
            "%s let p = %s let q = %s let s = %s claim it %s", domain, p, q, s,
            PICK(&w.random, "show p^2 + q^2 >= 2*p*q", "show (y - x)*p^2 + (2 - y)*(q^2 + 1) > 0",
                 "given p >= q show p*(s^2 + x) >= q*(s^2 + x)",
                 "given p = q show p*s + q^2 = q*s + p*q",
                 "show (p^3 - q^3)/(p - q + x + 3) = (p - q)*(p^2 + p*q + q^2)/(3 + x + p - q)",
                 "show abs(p + q) <= abs(p) + abs(q)", "given p > 0 show p*q > 0 iff q > 0",
                 "show exp(p + q) = exp(p)*exp(q)", "show sqrt(p^2 + q^2) >= p"));
        pav_verdict verdict = verdict_of(text);
        require(verdict != PAV_REFUTED, "refuted: %s", text);
        proved += verdict == PAV_PROVED;
    }
    ck_assert_int_gt(proved, count * 8 / 10);
}

/* Each of these fails at one point, or near it, which sampling would never meet. */
TEST(planted_needles_are_never_proved) {
    writer w = {.random = test_random(2)};
    int count = test_many(250), refuted = 0;
    for (int i = 0; i < count; i++) {
        pav_random *r = &w.random;
        g_autofree char *p = random_text(&w, "(P)", 2);
        g_autofree char *text = g_strdup_printf(
            "var x, y in [0, 1] let p = %s let f = %s - %d/97 let g = %s - %d/89 claim it %s", p,
            PICK(r, "x", "x^2", "x^3"), below(r, 98), PICK(r, "y", "y^2", "(1 - y)"), below(r, 90),
            PICK(r, "show f^2 + g^2 > 0", "show f^2*(1 + p^2) + g^2 >= 1e-25",
                 "given f = 0 show g + f*p != 0", "show abs(f) + abs(g) > 0",
                 "show f != 0 or g < 0 or g > 0", "given f*g = 0 show f + g != 0",
                 "show sqrt(f^2 + g^2 - 1e-25) >= 0",
                 "show weighted(f^2 + g^2, 1/(f^2 + g^2)) = 1"));
        pav_verdict verdict = verdict_of(text);
        require(verdict != PAV_PROVED, "proved: %s", text);
        refuted += verdict == PAV_REFUTED;
    }
    ck_assert_int_gt(refuted, count * 9 / 10);
}

typedef struct {
    int holding, failing, excused;
} census;

/* The meaning of a claim, restated: a point counts where the hypotheses are true, and there only a
 * pole excuses it. */
static void count_point(census *found, pav_evaluator *evaluator, size_t hypotheses) {
    pav_evaluator_run(evaluator);
    const pav_result *shown = pav_evaluator_root(evaluator, hypotheses);
    pav_truth given = PAV_TRUE;
    for (size_t i = 0; i < hypotheses; i++)
        given = MIN(given, pav_evaluator_root(evaluator, i)->truth);
    if (given == PAV_FALSE)
        return;
    if (given == PAV_UNKNOWN || shown->outcome == PAV_POLE)
        found->excused++;
    else if (shown->truth == PAV_TRUE)
        found->holding++;
    else
        found->failing += shown->truth == PAV_FALSE || shown->outcome == PAV_OUTSIDE;
}

/* Evaluates the statement wherever its variables are multiples of 1/steps in [-2, 2]. */
static census take_census(const pav_lowered *statement, pav_arith arith, long steps) {
    const pav_expr *roots[3];
    for (size_t i = 0; i <= statement->hypothesis_count; i++)
        roots[i] =
            i < statement->hypothesis_count ? statement->hypotheses[i] : statement->conclusion;
    g_autoptr(pav_evaluator) evaluator =
        pav_evaluator_new(arith, roots, statement->hypothesis_count + 1, statement->variables,
                          statement->variable_count);
    pav_scoped(mpq) value;
    mpq_init(value);
    long side = 4 * steps + 1, points = 1;
    for (size_t i = 0; i < statement->variable_count; i++)
        points *= side;
    census found = {0};
    for (long point = 0; point < points; point++) {
        long rest = point;
        for (size_t i = 0; i < statement->variable_count; i++, rest /= side) {
            mpq_set_si(value, rest % side - 2 * steps, (unsigned long)steps);
            mpq_canonicalize(value);
            pav_evaluator_set_rational(evaluator, i, value);
        }
        count_point(&found, evaluator, statement->hypothesis_count);
    }
    return found;
}

TEST(verdicts_on_integers_agree_with_exhaustion) {
    writer w = {.random = test_random(3)};
    int count = test_many(900), tally[PAV_REJECTED + 1] = {0};
    for (int i = 0; i < count; i++) {
        w.three = i % 3 == 0;
        g_autofree char *claim = random_text(&w, random_claim(&w.random), 3);
        g_autofree char *text = g_strconcat("int x, y, z in [-2, 2] ", claim, NULL);
        g_autoptr(pav_document) document = judged_parse(text);
        g_auto(pav_finding) finding;
        judged_claim(&finding, document, 0, false);
        census found = take_census(test_lowered(document->statements), pav_arith_rational(), 1);
        bool undefined = strcmp(finding.method, "zero denominator") == 0;
        pav_verdict truth = found.failing   ? PAV_REFUTED
                            : found.holding ? PAV_PROVED
                                            : PAV_UNDECIDED;
        require(undefined ? found.excused > 0 : finding.verdict == truth, "%s: %s", text,
                finding.reason);
        tally[finding.verdict]++;
    }
    ck_assert_int_gt(MIN(tally[PAV_PROVED], tally[PAV_REFUTED]), count / 10);
}

/* Far from any special value of z, a limit is the formula's value, or is undefined in its way. */
TEST(a_limit_at_a_plain_point_is_the_value_there) {
    writer w = {.random = test_random(9)};
    int count = test_many(400), tally[PAV_OUTSIDE + 1] = {0};
    pav_scoped(mpq) value;
    mpq_init(value);
    for (int i = 0; i < count; i++) {
        g_autofree char *f = random_text(&w, "R", 1 + i % 3);
        g_autofree char *text = g_strdup_printf("var x, y, z in [-1, 1] let f(z) = x + y + %s "
                                                "claim it show limit(f(z), z, 97/89) = f(97/89)",
                                                f);
        g_autoptr(pav_document) document = judged_parse(text);
        const pav_lowered *statement = test_lowered(document->statements);
        const pav_expr *equation = statement->conclusion;
        const pav_expr *roots[] = {equation->a, equation->b, equation};
        g_autoptr(pav_evaluator) evaluator =
            pav_evaluator_new(pav_arith_rational(), roots, 3, statement->variables, 2);
        for (long point = 0; point < 9; point++) {
            for (size_t k = 0; k < 2; k++) {
                mpq_set_si(value, (k ? point / 3 : point % 3) - 1, 1);
                pav_evaluator_set_rational(evaluator, k, value);
            }
            pav_evaluator_run(evaluator);
            pav_outcome outcome = pav_evaluator_root(evaluator, 1)->outcome;
            pav_outcome found = pav_evaluator_root(evaluator, 0)->outcome;
            /* A denominator that branches may be zero near the point only. */
            bool open = found == PAV_UNABLE && outcome == PAV_POLE && strstr(f, "weighted");
            require((found == outcome || open) &&
                        pav_evaluator_root(evaluator, 2)->truth != PAV_FALSE,
                    "%s at point %ld", f, point);
            tally[outcome]++;
        }
    }
    ck_assert_int_gt(MIN(tally[PAV_DEFINED], MIN(tally[PAV_OUTSIDE], tally[PAV_POLE])), count / 2);
}

/* The second case has analytic terms, and a single comparison so that intervals see every fault. */
TEST_CASES(what_is_proved_of_reals_holds_on_a_grid, 2) {
    writer w = {.random = test_random(4), .roots = !_i, .analytic = _i};
    int count = test_many(_i ? 100 : 800), proved = 0;
    for (int i = 0; i < count; i++) {
        const char *shape = _i ? PICK(&w.random, "claim it show T <= T", "claim it show T > T")
                               : random_claim(&w.random);
        g_autofree char *claim = random_text(&w, shape, 3);
        g_autofree char *text = g_strconcat("var x, y in [-2, 2] ", claim, NULL);
        g_autoptr(pav_document) document = judged_parse(text);
        g_auto(pav_finding) finding;
        judged_claim(&finding, document, 0, false);
        if (finding.verdict == PAV_REFUTED || finding.verdict == PAV_SUPPORTED)
            continue;
        census found = take_census(test_lowered(document->statements),
                                   _i ? pav_arith_interval(64) : pav_arith_rational(), 4);
        bool vacuous = strcmp(finding.method, "vacuous") == 0;
        require(found.failing == 0 || (finding.verdict != PAV_PROVED && !vacuous), "%s: %s", text,
                finding.reason);
        require(found.holding == 0 || !vacuous, "vacuous: %s", text);
        proved += finding.verdict == PAV_PROVED;
    }
    ck_assert_int_gt(proved, count / 20);
}

/* Sides that meet somewhere are what arguments by monotonicity are for. The solver is alone. */
TEST(what_the_solver_proves_of_sides_that_meet_holds_on_a_grid) {
    writer w = {.random = test_random(7), .roots = true, .analytic = true};
    pav_random *r = &w.random;
    int count = test_count(200), proved = 0;
    for (int i = 0; i < count; i++) {
        g_autofree char *f = random_text(&w, PICK(r, "T", "exp(x) + T", "T*log(3 + x)"), 2);
        g_autofree char *text = g_strdup_printf(
            "var x, y in [-2, 2] let f(x, y) = %s claim it given %s show f(x, y) %s f(%s, y)", f,
            PICK(r, "x > 0", "x >= 0", "x < 1", "x > y", "x <= y", "x != y", "x > 0, y > 0"),
            PICK(r, "<", "<=", ">", ">="), PICK(r, "0", "0", "1", "2", "-2", "y", "y"));
        g_autoptr(pav_document) document = judged_parse(text);
        g_auto(pav_trial) trial;
        judged_trial(&trial, document->statements);
        const pav_lowered *statement = trial.statement;
        pav_query query = {.formula =
                               pav_logic_or(trial.logic, trial.counterexample, trial.domain_error)};
        if (pav_trial_search(&trial, query, 2000000) != PAV_NO_POINT)
            continue;
        require(take_census(statement, pav_arith_interval(64), 4).failing == 0, "proved: %s", text);
        proved++;
    }
    ck_assert_int_gt(proved, count / 20);
}

/* A literal on `term` that holds at the point, as narrowly as can be; or none. */
static const pav_expr *literal_at(pav_trial *trial, pav_random *r, const pav_expr *term,
                                  mpq_t *point) {
    const pav_lowered *s = trial->statement;
    g_autoptr(pav_evaluator) exact =
        pav_evaluator_new(pav_arith_rational(), &term, 1, s->variables, s->variable_count);
    g_autoptr(pav_evaluator) rough =
        pav_evaluator_new(pav_arith_interval(12), &term, 1, s->variables, s->variable_count);
    for (size_t i = 0; i < s->variable_count; i++) {
        pav_evaluator_set_rational(exact, i, point[i]);
        pav_evaluator_set_rational(rough, i, point[i]);
    }
    pav_scoped(mpq) level;
    mpq_init(level);
    pav_signs side = below(r, 2) ? PAV_NEGATIVE : PAV_POSITIVE,
              signs = PAV_ZERO | (below(r, 4) ? side : 0);
    mpfi_srcptr enclosure = pav_evaluator_root(rough, 0)->value;
    if (pav_evaluator_run(exact) == PAV_DEFINED && below(r, 3)) {
        mpq_set(level, pav_evaluator_root(exact, 0)->value);
    } else if (pav_evaluator_run(rough) == PAV_DEFINED && mpfi_bounded_p(enclosure) &&
               fabs(mpfi_get_d(enclosure)) < 1e9) {
        mpq_set_d(level, side == PAV_NEGATIVE ? mpfr_get_d(&enclosure->right, MPFR_RNDU) + 0x1p-10
                                              : mpfr_get_d(&enclosure->left, MPFR_RNDD) - 0x1p-10);
        signs = side;
    } else {
        return pav_logic_constant(trial->logic, true);
    }
    return pav_expr_compare(trial->pool, term, signs, pav_expr_rational(trial->pool, level));
}

static bool accept_any(G_GNUC_UNUSED pav_point *point, G_GNUC_UNUSED void *data) {
    return true;
}

/* Sampling refutes most false claims before the solver could wrongly prove them. So here the solver
 * gets, on its own, conditions that leave little room around a known point. */
TEST_CASES(the_solver_never_loses_a_planted_point, 3) {
    writer w = {.random = test_random(6), .roots = _i == 2, .analytic = _i == 2};
    pav_random *r = &w.random;
    mpq_t point[3];
    mpq_inits(point[0], point[1], point[2], NULL);
    int count = test_count(_i == 2 ? 150 : 300), found = 0;
    for (int i = 0; i < count; i++) {
        w.three = i % 2;
        bool whole = _i == 1;
        g_autofree char *terms = random_text(
            &w, "let t0 = T let t1 = T let t2 = P let t3 = P let t4 = P", 2 + below(r, 2));
        g_autofree char *text = g_strdup_printf(
            "%s x in [-2, 2] %s y in [-2, %s %s z in (-inf, inf) %s claim it show x = y + z",
            whole ? "int" : "var", whole && below(r, 2) ? "int" : "var",
            PICK(r, "2]", "inf)", "x + 4]"), whole && below(r, 2) ? "int" : "var", terms);
        g_autoptr(pav_formulas) formulas = test_formulas(text);
        const pav_expr *variables[] = {pav_formulas_find(formulas, "x"),
                                       pav_formulas_find(formulas, "y"),
                                       pav_formulas_find(formulas, "z")};
        const pav_lowered *statement =
            &(pav_lowered){.variables = variables,
                           .variable_count = 3,
                           .conclusion = pav_formulas_conclusion(formulas, "it")};
        for (int j = 0; j < 3; j++) {
            int steps = statement->variables[j]->variable->integer ? 1 : 1 + below(r, 3);
            mpq_set_si(point[j], below(r, 4 * steps + 1) - 2 * steps, (unsigned long)steps);
            mpq_canonicalize(point[j]);
        }
        g_auto(pav_trial) trial;
        pav_trial_init(&trial, statement, pav_formulas_pool(formulas), NULL,
                       &(pav_prove_options){.effort = 1});
        pav_query query = {.formula = trial.hypotheses, .accept = accept_any};
        for (char name[] = "t0"; name[1] < '5'; name[1]++)
            query.formula =
                pav_logic_and(trial.logic, query.formula,
                              literal_at(&trial, r, pav_formulas_find(formulas, name), point));
        pav_search_result result = pav_trial_search(&trial, query, 3000000);
        require(result != PAV_NO_POINT, "no point for %s", text);
        found += result == PAV_ACCEPTED;
    }
    mpq_clears(point[0], point[1], point[2], NULL);
    ck_assert_int_gt(found, count * 8 / 10);
}

/* Whether z3 finds a point where the document's claim is false. */
static pav_z3_result ask_z3(const pav_document *document) {
    g_auto(pav_trial) trial;
    judged_trial(&trial, document->statements);
    const pav_lowered *statement = trial.statement;
    g_auto(pav_z3_answer) answer;
    pav_z3_check(&answer, statement,
                 pav_logic_or(trial.logic, trial.counterexample, trial.domain_error), 1);
    return answer.result;
}

/* Most random claims are plainly false, so only some of those are worth a process. */
TEST(our_methods_agree_with_z3) {
    g_autofree char *z3 = g_find_program_in_path("z3");
    writer w = {.random = test_random(5), .roots = true};
    int count = z3 ? test_count(40) : 0, compared = 0;
    for (int i = 0, tries = 0; i < count; tries++) {
        w.three = tries % 3 == 0;
        g_autofree char *claim = random_text(&w, random_claim(&w.random), 3 + tries % 2);
        g_autofree char *text =
            g_strconcat("var x in (0, 1] var y in (-inf, x] var z in [1, inf) ", claim, NULL);
        g_autoptr(pav_document) document = judged_parse(text);
        g_auto(pav_finding) finding;
        judged_claim(&finding, document, 0, false);
        bool refuted = finding.verdict == PAV_REFUTED;
        if (strcmp(finding.method, "zero denominator") == 0 ||
            (refuted ? tries % 8 != 0 : finding.verdict == PAV_SUPPORTED))
            continue;
        i++;
        pav_z3_result result = ask_z3(document);
        bool settled =
            refuted || finding.verdict == PAV_PROVED || strcmp(finding.method, "vacuous") == 0;
        require(!settled || result != (refuted ? PAV_Z3_NO_POINT : PAV_Z3_POINT), "%s: %s", text,
                finding.reason);
        compared += settled && result != PAV_Z3_UNKNOWN;
    }
    ck_assert_int_ge(compared, count * 8 / 10);
}
