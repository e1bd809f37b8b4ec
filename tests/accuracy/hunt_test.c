#include "numerics/accuracy/hunt/hunt.h"
#include "support/formulas.h"

#include <math.h>

#define REALS "in (-inf, inf) "
#define POSITIVE "in (0, inf) "

/* Each function gives its naive form, or its careful one. */
typedef double form(const double *in, bool careful);

static double log_one_plus(const double *in, bool careful) {
    return careful ? log1p(*in) : log(1 + *in);
}

static double exp_less_one(const double *in, bool careful) {
    return careful ? expm1(*in) : exp(*in) - 1;
}

static double length(const double *in, bool careful) {
    return careful ? hypot(in[0], in[1]) : sqrt(in[0] * in[0] + in[1] * in[1]);
}

static double log_sum_exp(const double *in, bool careful) {
    return careful ? fmax(in[0], in[1]) + log1p(exp(-fabs(in[0] - in[1])))
                   : log(exp(in[0]) + exp(in[1]));
}

static double softplus(const double *in, bool careful) {
    return log_sum_exp((double[]){*in, 0}, careful);
}

static double logit(const double *in, bool careful) {
    return careful && fabs(*in - 0.5) < 0.25 ? 2 * atanh(2 * *in - 1) : log(*in / (1 - *in));
}

static double sigmoid_slope(const double *in, bool careful) {
    double s = 1 / (1 + exp(-*in)), e = exp(-fabs(*in));
    return careful ? e / ((1 + e) * (1 + e)) : s * (1 - s);
}

static double quadratic_root(const double *in, bool careful) {
    double a = in[0], b = in[1], c = in[2], root = sqrt(b * b - 4 * a * c);
    return careful && b > 0 ? -2 * c / (b + root) : (root - b) / (2 * a);
}

/* What Stirling's formula leaves out of logGamma, for x >= 10. */
static double stirling_rest(double x) {
    double s = 1 / x / x;
    return (1 / 12. - s * (1 / 360. - s * (1 / 1260. -
                                           s * (1 / 1680. - s * (1 / 1188. - s * 691 / 360360))))) /
           x;
}

static double log_beta(const double *in, bool careful) {
    double p = fmin(in[0], in[1]), q = fmax(in[0], in[1]), share = 1 / (1 + q / p);
    if (!careful || q < 10)
        return lgamma(p) + lgamma(q) - lgamma(p + q);
    double rest = stirling_rest(q) - stirling_rest(p + q);
    return p < 10 ? lgamma(p) + rest + p - p * log(p + q) + (q - 0.5) * log1p(-p / (p + q))
                  : log(2 * G_PI / q) / 2 + stirling_rest(p) + rest + (p - 0.5) * log(share) +
                        q * log1p(-share);
}

static double poisson(const double *in, bool careful) {
    double k = in[0], mean = in[1], v = (k - mean) / (k + mean);
    if (!careful || k < 10)
        return k * log(mean) - mean - lgamma(k + 1);
    double deviance = fabs(v) < 0.1 ? (k - mean) * v : k * (log(k) - log(mean)) + mean - k;
    for (int j = 3; fabs(v) < 0.1 && j < 25; j += 2)
        deviance += 2 * k * pow(v, j) / j;
    return -stirling_rest(k) - deviance - log(2 * G_PI * k) / 2;
}

static double lomax(const double *in, bool careful) {
    return careful ? -expm1(-in[1] * log1p(in[0])) : 1 - pow(1 + in[0], -in[1]);
}

static double levy_tail(const double *in, bool careful) {
    return careful ? erf(sqrt(0.5) / sqrt(*in)) : 1 - erfc(sqrt(0.5) / sqrt(*in));
}

static double yule_simon(const double *in, bool careful) {
    return exp(log(in[1]) + log_beta((double[]){in[0], in[1] + 1}, careful));
}

/* The series has nine digits up to 0.0279. */
static double series(const double *in, bool careful) {
    double x = *in;
    return x < (careful ? 0.027 : 0.0285) ? 1 + x * (1 / 2. + x * (1 / 6. + x / 24)) : expm1(x) / x;
}

static const double sixteen = 16;
static const struct {
    const char *model;
    form *code;
    const double *max_ulp;
} subjects[] = {
    {"var x in (-1, inf) let f = log(1 + x)", log_one_plus, NULL},
    {"var x " REALS "let f = exp(x) - 1", exp_less_one, NULL},
    {"var x, y " REALS "let f = sqrt(x^2 + y^2)", length, NULL},
    {"var x " REALS "let f = log(1 + exp(x))", softplus, NULL},
    {"var x, y " REALS "let f = log(exp(x) + exp(y))", log_sum_exp, NULL},
    {"var p in (0, 1) let f = log(p/(1 - p))", logit, &sixteen},
    {"var x " REALS "let s = 1/(1 + exp(-x)) let f = s*(1 - s)", sigmoid_slope, NULL},
    {"var a in [1e-9, 1e9] var b in [1, 1e9] var c in [-1e9, 1e9] let f = (sqrt(b^2 - 4*a*c) - "
     "b)/(2*a)",
     quadratic_root, NULL},
    {"var a, b " POSITIVE "let f = log(Beta(a, b))", log_beta, NULL},
    {"int k in [0, inf) var mu " POSITIVE "let f = k*log(mu) - mu - log(k!)", poisson, NULL},
    {"var x, c " POSITIVE "let f = 1 - (1 + x)^-c", lomax, NULL},
    {"var x " POSITIVE "let f = erf(sqrt(1/(2*x)))", levy_tail, NULL},
    {"int k in [1, inf) var a " POSITIVE "let f = a*Beta(k, a + 1)", yule_simon, NULL},
    {"var x in (0, 700) let f = (exp(x) - 1)/x", series, NULL},
};

typedef struct {
    form *code;
    bool careful, refuses_overflows;
} player;

static pav_status play(void *data, const pav_accuracy_batch *batch, pav_error *error) {
    const player *p = data;
    for (size_t k = 0; k < batch->row_count; k++)
        batch->outputs[k] = p->code(batch->inputs + k * batch->input_count, p->careful);
    return batch->overflows && p->refuses_overflows ? pav_fail(error, PAV_UNDEFINED, "it gave up")
                                                    : PAV_OK;
}

static pav_accuracy_report *hunt(const char *model, player p, pav_hunt_options options,
                                 int threads) {
    pav_random random = test_random(0);
    options.code = play;
    options.data = &p;
    options.seed += pav_random_bits(&random);
    options.samples = options.samples ? options.samples : (uint64_t)test_count(1000);
    pav_accuracy_report *report = NULL;
    pav_error error;
    assert_ok(pav_accuracy_hunt(&report, test_write("m.claims", model), &options,
                                &(pav_control){.threads = threads}, &error),
              &error);
    return report;
}

TEST_EACH(naive_forms_are_caught_and_careful_ones_pass, subjects) {
    const pav_hunt_options options = {.gate.max_ulp = subjects[_i].max_ulp};
    g_autoptr(pav_accuracy_report) naive =
        hunt(subjects[_i].model, (player){.code = subjects[_i].code}, options, 1);
    g_autoptr(pav_accuracy_report) careful =
        hunt(subjects[_i].model, (player){subjects[_i].code, true, false}, options, 1);
    ck_assert_uint_gt(naive->failures, 0);
    const double *worst = careful->quantities->failed.cases->inputs;
    ck_assert_msg(careful->failures == 0, "at %a, %a", worst[0], worst[1]);
    ck_assert_uint_eq(careful->undecided, 0);
    ck_assert_uint_gt(careful->quantities->count, 1000);
}
END_TEST

TEST(the_bad_region_is_named_whatever_the_threads) {
    g_autoptr(pav_accuracy_report) one =
        hunt(subjects[13].model, (player){.code = series}, (pav_hunt_options){0}, 1);
    g_autoptr(pav_accuracy_report) three =
        hunt(subjects[13].model, (player){.code = series}, (pav_hunt_options){0}, 3);
    ck_assert_double_eq(one->quantities->rms_ulp, three->quantities->rms_ulp);
    ck_assert_uint_eq(one->quantities->bad_region_count, 1);
    ck_assert_double_gt(one->quantities->bad_regions->low[0], 0.0278);
    ck_assert_double_lt(one->quantities->bad_regions->high[0], 0.0285);
}
END_TEST

static double with_a_needle(const double *in, bool careful) {
    return in[0] * (careful || in[0] != 0.7123 ? 3 : 3 + 1e-14);
}

TEST(a_baseline_replays_its_inputs_and_limits_the_error) {
    const char *model = "var x, y in [0, 1] let f = 3*x";
    const pav_accuracy_record record = {"f", 0.5, (const char *[]){"x", NULL},
                                        (double[]){0.7123, 7}, 2};
    const pav_hunt_options with = {.gate = {.baseline = &record, .baseline_count = 1}};
    g_autoptr(pav_accuracy_report) blind =
        hunt(model, (player){.code = with_a_needle}, (pav_hunt_options){0}, 1);
    g_autoptr(pav_accuracy_report) worse = hunt(model, (player){.code = with_a_needle}, with, 1);
    g_autoptr(pav_accuracy_report) same =
        hunt(model, (player){with_a_needle, true, false}, with, 1);
    ck_assert_uint_eq(blind->failures + same->failures, 0);
    ck_assert_uint_eq(worse->failures, 1);
    ck_assert_uint_eq(worse->quantities->count, blind->quantities->count + 1);
}
END_TEST

static double saturating_exp(const double *in, G_GNUC_UNUSED bool careful) {
    return fmin(exp(*in), DBL_MAX);
}

TEST(overflows_are_judged_unless_the_code_refuses_them) {
    const char *model = "var x " REALS "let f = exp(x)";
    g_autoptr(pav_accuracy_report) judged =
        hunt(model, (player){.code = saturating_exp}, (pav_hunt_options){0}, 1);
    g_autoptr(pav_accuracy_report) refused =
        hunt(model, (player){saturating_exp, false, true}, (pav_hunt_options){0}, 1);
    ck_assert_uint_gt(judged->failures, 0);
    ck_assert_uint_eq(refused->failures, 0);
    assert_contains(refused->notes[0], "overflows were not judged, since it gave up.");
}
END_TEST

TEST(inputs_without_a_reference_are_counted) {
    g_autoptr(pav_accuracy_report) report =
        hunt("var x in [-1, 1] let f = if(x < 0.9, exp(x), polygamma(1000, x))",
             (player){.code = saturating_exp}, (pav_hunt_options){.samples = 100}, 1);
    ck_assert_uint_eq(report->failures + report->undecided, 0);
    assert_contains(report->notes[0], "more inputs were not tried");
}
END_TEST

static double float_square(const double *in, G_GNUC_UNUSED bool careful) {
    require(*in == (float)*in, "%a is no float", *in);
    return (float)*in * (float)*in;
}

TEST(a_model_in_hand_is_hunted_for_its_absolute_error) {
    g_autoptr(pav_formulas) formulas = test_formulas("var x in [0.1, 3] let f = x^2");
    const pav_expr *x = pav_formulas_find(formulas, "x"), *f = pav_formulas_find(formulas, "f");
    pav_model model = {.pool = pav_formulas_pool(formulas),
                       .inputs = &x,
                       .input_count = 1,
                       .outputs = &f,
                       .output_count = 1};
    const double half_ulp_of_eight = 0x1p-21;
    const pav_hunt_options options = {
        .code = play,
        .data = &(player){.code = float_square},
        .samples = 1000,
        .gate = {.max_abs = &half_ulp_of_eight, .type = PAV_ACCURACY_FLOAT32}};
    g_autoptr(pav_accuracy_report) report = NULL;
    ck_assert_int_eq(pav_hunt_model(&report, &model, &options, NULL, NULL), PAV_OK);
    ck_assert_uint_eq(report->failures + report->undecided, 0);
    ck_assert_double_gt(report->quantities->max_abs, 0.99 * half_ulp_of_eight);
    ck_assert_double_gt(report->quantities->worst_abs.inputs[0], sqrt(8));
    model.input_count = PAV_ACCURACY_MAX_INPUTS + 1;
    ck_assert_int_eq(pav_hunt_model(&(pav_accuracy_report *){NULL}, &model, &options, NULL, NULL),
                     PAV_LIMIT);
}
END_TEST

static const double negative = -1;
static const char *const twice[] = {"f", "f", NULL};
static const struct {
    const char *model;
    pav_hunt_options options;
    const char *message;
} refusals[] = {
    {"var x in [0, 1] let f = x + 1 let g = x + 2", {0}, "name the output that the code computes"},
    {"var x in [0, 1] let f = x + 1", {.outputs = twice}, "'f' is named twice"},
    {"int k in (0, 1) let f = k + 1", {.samples = 50}, "found no doubles"},
    {"let f = pi", {0}, "has 0 variables"},
    {"var x in [0, 1] let f = log(-x)", {.samples = 50}, "found no doubles"},
    {"var x in [800, 900] let f = exp(x)", {.samples = 50}, "it gave up"},
    {"var x in [0, 1] let f = 2*x", {.samples = 1000001}, "at most 1000000 samples"},
    {"var x in [0, 1] let f = 2*x", {.gate.max_abs = &negative}, "negative or NaN"},
};

TEST_EACH(what_cannot_be_hunted_is_refused, refusals) {
    pav_hunt_options options = refusals[_i].options;
    options.code = play;
    options.data = &(player){softplus, true, true};
    pav_accuracy_report *report = NULL;
    pav_error error;
    ck_assert_int_ne(pav_accuracy_hunt(&report, test_write("m.claims", refusals[_i].model),
                                       &options, NULL, &error),
                     PAV_OK);
    assert_contains(error.message, refusals[_i].message);
}
END_TEST

static bool write_careful_sum(void *table, G_GNUC_UNUSED const char *const *names,
                              const double *in) {
    g_string_append_printf(table, "%a,%a,%a\n", in[0], in[1], log_sum_exp(in, true));
    return true;
}

TEST(careful_code_passes_the_table_of_its_hard_cases) {
    const char *model = test_write("m.claims", "var x, y in [-3, 0] let f = log(exp(x) + exp(y))");
    g_autoptr(GString) table = g_string_new("x,y,f\n");
    ck_assert_int_eq(pav_accuracy_hard_cases(model, 3000, 1, write_careful_sum, table, NULL),
                     PAV_OK);
    g_autoptr(pav_accuracy_report) report = NULL;
    ck_assert_int_eq(
        pav_accuracy_check(&report, model, test_write("t.csv", table->str), NULL, NULL, NULL),
        PAV_OK);
    ck_assert_uint_eq(report->failures + report->undecided, 0);
}
END_TEST

static bool collect(void *data, G_GNUC_UNUSED const char *const *names, const double *inputs) {
    g_array_append_val(data, inputs[0]);
    return true;
}

static const struct {
    const char *model;
    double low, high; /* some case lies here */
} sought[] = {
    {"var x " REALS, 0, 0},
    {"var x " REALS, 1e-200, 1e-160},
    {"var x in [-1e308, 1e308]", -1e250, -1e200},
    {"var x in [-1e308, 1e308]", 1e308, 1e308},
    {"var x in (3, 7)", 3, 3 + 5e-16},
    {"var x " REALS "let f = x^3 - 11*x - 1234", 11.0674, 11.0678},
    {"var x " REALS "let f = x + 1/(exp(x) - 77)", 4.3438054218536, 4.3438054218537},
    {"var x " REALS "let f = log(exp(3*x))", 236.594237631, 236.594237632},
    {"let f(x) = sqrt(x - 1e5)", 1e5, 1e5},
};

TEST_EACH(hard_cases_reach_every_size_and_each_landmark, sought) {
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(double));
    pav_random random = test_random(1);
    ck_assert_int_eq(pav_accuracy_hard_cases(test_write("m.claims", sought[_i].model), 2000,
                                             pav_random_bits(&random), collect, cases, NULL),
                     PAV_OK);
    bool found = false;
    for (guint k = 0; k < cases->len; k++)
        found |= g_array_index(cases, double, k) >= sought[_i].low &&
                 g_array_index(cases, double, k) <= sought[_i].high;
    ck_assert(found);
}
END_TEST
