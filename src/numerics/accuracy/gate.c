#include "numerics/accuracy/gate.h"

#include "base/doubles.h"
#include "numerics/accuracy/condition.h"

#include <string.h>

/* Another seed, or another libm, finds a worst error that differs a little. */
#define BASELINE_SLACK 1.25

struct pav_judge {
    const pav_binding *binding;
    const pav_accuracy_gate *gate;
    const pav_floats *floats;
    double budgets[PAV_ACCURACY_MAX_OUTPUTS + 1]; /* from the baseline, and one for no output */
    pav_oracle *oracle;
    pav_fixed_judge *fixed; /* where the outputs are claimed of a fixed point */
    /* Made when first needed. */
    pav_pass_rule *rule;
    pav_condition *condition;
};

static size_t output_named(const pav_model *model, const char *name) {
    size_t o = 0;
    while (o < model->output_count && strcmp(model->output_names[o], name) != 0)
        o++;
    return o;
}

pav_status pav_gate_validate(const pav_accuracy_gate *gate, const pav_model *model,
                             pav_error *error) {
    const double *limits[] = {gate->max_ulp, gate->min_digits, gate->max_abs, gate->max_scaled_ulp};
    for (size_t k = 0; k < G_N_ELEMENTS(limits); k++)
        if (limits[k] && !(*limits[k] >= 0))
            return pav_fail(error, PAV_INVALID, "a limit of the gate is negative or NaN");
    for (size_t k = 0; k < gate->baseline_count; k++)
        if (isfinite(gate->baseline[k].max_ulp) &&
            output_named(model, gate->baseline[k].name) == model->output_count)
            return pav_fail(error, PAV_INVALID,
                            "the baseline has the quantity '%.60s', and this run has not",
                            gate->baseline[k].name);
    return PAV_OK;
}

char *pav_gate_describe(const pav_accuracy_gate *gate) {
    const struct {
        const double *limit;
        const char *before, *after;
    } parts[] = {{gate->max_ulp, "within", " ULP"},
                 {gate->min_digits, "right to", " digits"},
                 {gate->max_abs, "within", " of the exact value"},
                 {gate->max_scaled_ulp, "within", " ULP times 1 + the condition number"}};
    GString *rule = g_string_new("each value");
    const char *joint = "";
    for (size_t k = 0; k < G_N_ELEMENTS(parts); k++)
        if (parts[k].limit) {
            pav_double_text limit = pav_double_shortest(*parts[k].limit);
            g_string_append_printf(rule, "%s %s %s%s", joint, parts[k].before, limit.text,
                                   parts[k].after);
            joint = " and";
        }
    if (pav_gate_is_default(gate))
        g_string_append_printf(rule,
                               " right in its first %d digits (fewer if its column has fewer) for "
                               "some input within rounding",
                               pav_floats_of(gate->type)->digits_judged);
    bool limited = false;
    for (size_t k = 0; k < gate->baseline_count; k++)
        limited |= isfinite(gate->baseline[k].max_ulp);
    if (limited)
        g_string_append_printf(rule, ", and within %g times the baseline's worst error",
                               BASELINE_SLACK);
    return g_string_free(rule, FALSE);
}

char *pav_gate_describe_exact_inputs(const pav_accuracy_gate *gate) {
    return g_strdup_printf("none: the inputs are taken as exact %s",
                           pav_floats_of(gate->type)->plural);
}

pav_judge *pav_judge_new(const pav_binding *binding, const pav_accuracy_gate *gate) {
    pav_judge *judge = g_new0(pav_judge, 1);
    judge->binding = binding;
    judge->gate = gate;
    judge->floats = pav_floats_of(gate->type);
    for (size_t o = 0; o < binding->model.output_count; o++)
        judge->budgets[o] = INFINITY;
    for (const pav_accuracy_record *r = gate->baseline;
         gate->baseline_count && r < gate->baseline + gate->baseline_count; r++)
        judge->budgets[output_named(&binding->model, r->name)] = BASELINE_SLACK * r->max_ulp;
    judge->oracle = pav_oracle_new(&binding->model);
    judge->fixed = binding->at_fixed_point ? pav_fixed_judge_new(binding) : NULL;
    return judge;
}

void pav_judge_free(pav_judge *judge) {
    if (!judge)
        return;
    pav_oracle_free(judge->oracle);
    pav_rule_free(judge->rule);
    pav_condition_free(judge->condition);
    g_clear_pointer(&judge->fixed, pav_fixed_judge_free);
    g_free(judge);
}

static void get_point(pav_ball *point, const pav_judge *judge, const pav_result_row *row) {
    pav_oracle_point(point, row->inputs, judge->binding->given_count, &judge->binding->shares);
}

pav_status pav_judge_refer(pav_judge *judge, const pav_result_row *row, pav_error *error) {
    pav_exact exact[PAV_ACCURACY_MAX_OUTPUTS];
    if (judge->fixed) {
        PAV_TRY(pav_fixed_nearest(exact, judge->fixed, row, error));
    } else {
        pav_ball point[PAV_ACCURACY_MAX_INPUTS];
        get_point(point, judge, row);
        pav_oracle_run(exact, judge->oracle, point);
    }
    for (size_t o = 0; o < judge->binding->model.output_count; o++)
        row->answers[o].exact = exact[o];
    return PAV_OK;
}

double pav_judge_condition(pav_judge *judge, const pav_result_row *row, size_t output) {
    if (judge->fixed)
        return NAN;
    if (!judge->condition)
        judge->condition = pav_condition_new(&judge->binding->model);
    pav_ball point[PAV_ACCURACY_MAX_INPUTS];
    get_point(point, judge, row);
    return pav_condition_at(judge->condition, output, point);
}

/* Whether the error is at most `count` times `unit`. A close call goes to higher precision. */
static pav_truth is_within(pav_judge *judge, const pav_result_row *row, size_t o, double count,
                           double unit) {
    const pav_answer *answer = &row->answers[o];
    const pav_exact *exact = &answer->exact;
    if (!isfinite(answer->value) || exact->outcome != PAV_DEFINED) {
        double error = answer->miss.absolute / unit;
        return isfinite(error) && error <= count ? PAV_TRUE : PAV_FALSE;
    }
    double doubt = 0, error = fabs(pav_exact_minus(&doubt, exact, answer->value, unit));
    if (isinf(error) || error - doubt > count)
        return PAV_FALSE;
    if (error + doubt <= count)
        return PAV_TRUE;
    pav_ball point[PAV_ACCURACY_MAX_INPUTS];
    get_point(point, judge, row);
    return judge->fixed ? PAV_UNKNOWN
                        : pav_oracle_is_within(judge->oracle, point, o, answer->value, count, unit);
}

static pav_truth is_within_scaled(pav_judge *judge, const pav_result_row *row, size_t o,
                                  double spacing) {
    double limit = *judge->gate->max_scaled_ulp;
    pav_truth plainly = is_within(judge, row, o, limit, spacing);
    if (plainly == PAV_TRUE || row->answers[o].exact.outcome != PAV_DEFINED)
        return plainly;
    double scaled = limit * (1 + pav_judge_condition(judge, row, o));
    return isfinite(scaled) ? is_within(judge, row, o, scaled, spacing) : PAV_UNKNOWN;
}

static pav_value_standing by_limits(pav_judge *judge, const pav_result_row *row, size_t o) {
    const pav_accuracy_gate *gate = judge->gate;
    const pav_answer *answer = &row->answers[o];
    double spacing = pav_exact_spacing(&answer->exact, judge->floats);
    pav_truth truths[] = {
        gate->max_ulp ? is_within(judge, row, o, *gate->max_ulp, spacing) : PAV_TRUE,
        gate->max_abs ? is_within(judge, row, o, *gate->max_abs, 1) : PAV_TRUE,
        gate->max_scaled_ulp ? is_within_scaled(judge, row, o, spacing) : PAV_TRUE, PAV_TRUE};
    /* Every value has 0 correct digits. */
    if (gate->min_digits && *gate->min_digits > 0 && answer->miss.relative != 0)
        truths[3] = is_within(judge, row, o,
                              pow(10, -*gate->min_digits) *
                                  (fmin(fabs(answer->exact.high), DBL_MAX) / spacing),
                              spacing);
    pav_truth all = MIN(MIN(truths[0], truths[1]), MIN(truths[2], truths[3]));
    return all == PAV_TRUE    ? PAV_VALUE_PASSES
           : all == PAV_FALSE ? PAV_VALUE_FAILS
                              : PAV_VALUE_UNDECIDED;
}

void pav_judge_measure(pav_judge *judge, const pav_result_row *row) {
    for (size_t o = 0; o < judge->binding->model.output_count; o++) {
        pav_answer *answer = &row->answers[o];
        answer->miss = pav_miss_of(answer->value, &answer->exact, judge->gate->type);
        answer->excused = false;
        answer->standing = answer->exact.outcome == PAV_UNABLE           ? PAV_VALUE_UNDECIDED
                           : answer->miss.ulp > judge->budgets[o]        ? PAV_VALUE_FAILS
                           : !pav_gate_is_default(judge->gate)           ? by_limits(judge, row, o)
                           : pav_is_plainly_right(answer, judge->floats) ? PAV_VALUE_PASSES
                                                                         : PAV_VALUE_WAITS;
    }
}

void pav_judge_settle(pav_judge *judge, const pav_result_row *row, const pav_allowance *allowance,
                      bool quick) {
    if (!judge->rule)
        judge->rule = pav_rule_new(judge->binding, judge->floats, judge->fixed);
    pav_rule_apply(judge->rule, row, allowance, quick);
}
