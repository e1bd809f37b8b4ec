#include "numerics/accuracy/gate.h"

#include "base/doubles.h"
#include "numerics/accuracy/fixed.h"
#include "numerics/accuracy/reach.h"
#include "numerics/accuracy/tally.h"

#include <string.h>

struct pav_judge {
    const pav_binding *binding;
    pav_accuracy_gate gate;
    pav_oracle *oracle;
    pav_reach *reach;
    pav_spread *spread;     /* made when first needed */
    pav_fixed_judge *fixed; /* where the outputs are claimed of a fixed point */
    pav_accuracy_report *report;
    pav_miss_tally tallies[PAV_ACCURACY_MAX_OUTPUTS];
};

pav_judge *pav_judge_new(const pav_binding *binding, const pav_accuracy_gate *gate) {
    const pav_model *model = &binding->model;
    pav_judge *judge = g_new0(pav_judge, 1);
    judge->binding = binding;
    judge->gate = gate ? *gate : (pav_accuracy_gate){0};
    judge->oracle = pav_oracle_new(model);
    judge->reach = pav_reach_new(model);
    judge->fixed = binding->at_fixed_point ? pav_fixed_judge_new(binding) : NULL;
    judge->report = pav_accuracy_report_new(model->output_count);
    pav_model given = *model;
    given.input_count = binding->given_count;
    for (size_t o = 0; o < model->output_count; o++)
        pav_quantity_init(&judge->report->quantities[o], model->output_names[o], &given);
    return judge;
}

void pav_judge_free(pav_judge *judge) {
    if (!judge)
        return;
    pav_oracle_free(judge->oracle);
    pav_reach_free(judge->reach);
    pav_spread_free(judge->spread);
    g_clear_pointer(&judge->fixed, pav_fixed_judge_free);
    pav_accuracy_report_free(judge->report);
    g_free(judge);
}

static bool by_default_rule(const pav_judge *judge) {
    return !judge->gate.max_ulp && !judge->gate.min_digits;
}

static bool breaks_limit(const pav_accuracy_gate *gate, pav_miss miss) {
    return (gate->max_ulp && miss.ulp > *gate->max_ulp) ||
           (gate->min_digits && pav_correct_digits(miss.relative) < *gate->min_digits);
}

static pav_judged_value sample_of(const pav_judge *judge, const pav_result_row *row, size_t o) {
    return (pav_judged_value){row->line,
                              NULL,
                              row->inputs,
                              judge->binding->given_count,
                              row->values[o],
                              row->exact[o].high,
                              pav_miss_of(row->values[o], &row->exact[o])};
}

static void fail(pav_accuracy_quantity *quantity, const pav_judged_value *sample) {
    quantity->failures++;
    pav_cases_offer(&quantity->failed, sample);
}

pav_status pav_judge_measure(bool *doubtful, pav_judge *judge, pav_result_row *row,
                             pav_error *error) {
    const pav_binding *binding = judge->binding;
    if (judge->fixed) {
        PAV_TRY(pav_fixed_nearest(row->exact, row->inputs, judge->fixed, row->values, row->line,
                                  error));
    } else {
        pav_ball point[PAV_ACCURACY_MAX_INPUTS];
        pav_oracle_point(point, row->inputs, binding->given_count, &binding->shares);
        pav_oracle_run(row->exact, judge->oracle, point);
    }
    *doubtful = false;
    for (size_t o = 0; o < binding->model.output_count; o++) {
        pav_accuracy_quantity *quantity = &judge->report->quantities[o];
        if (row->exact[o].outcome == PAV_UNABLE) {
            quantity->undecided++;
            continue;
        }
        pav_judged_value sample = sample_of(judge, row, o);
        pav_tally_add(&judge->tallies[o], sample.miss, false);
        pav_cases_offer(&quantity->worst, &sample);
        if (breaks_limit(&judge->gate, sample.miss))
            fail(quantity, &sample);
        *doubtful |= by_default_rule(judge) &&
                     (isinf(sample.miss.absolute) ||
                      sample.miss.absolute > pav_least_output_tolerance(sample.value));
    }
    return PAV_OK;
}

/* What each output can be for inputs within rounding. */
static void find_extents(pav_extent *extents, pav_judge *judge, const pav_result_row *row,
                         const double *given_radii, const double *tolerances) {
    const pav_model *model = &judge->binding->model;
    double centre[PAV_ACCURACY_MAX_INPUTS], radii[PAV_ACCURACY_MAX_INPUTS];
    memcpy(centre, row->inputs, model->input_count * sizeof *centre);
    memcpy(radii, given_radii, judge->binding->given_count * sizeof *radii);
    pav_fixed_place place =
        judge->fixed ? pav_fixed_locate(centre, radii, judge->fixed, row->values, tolerances)
                     : PAV_FIXED_IN_BOX;
    if (place == PAV_FIXED_IN_BOX) {
        judge->spread = judge->spread ? judge->spread : pav_spread_new(model);
        pav_spread_run(extents, judge->spread, centre, radii);
        return;
    }
    for (size_t o = 0; o < model->output_count; o++) {
        bool is_theta = model->outputs[o]->op == PAV_OP_VARIABLE;
        bool is_share = row->values[o] >= 0 && row->values[o] <= 1;
        bool settled = is_theta && (place == PAV_FIXED_NOT_CLAIMED || !is_share);
        extents[o] = (pav_extent){settled ? PAV_DEFINED : PAV_UNABLE, row->exact[o].high,
                                  row->exact[o].high};
    }
}

void pav_row_radii(double *radii, const pav_result_row *row, const pav_binding *binding,
                   const pav_precisions *precisions) {
    for (size_t i = 0; i < binding->given_count; i++)
        radii[i] = pav_binding_repeats_column(binding, i) ? radii[i - 1]
                   : binding->inputs[i]->variable->integer
                       ? 0
                       : pav_input_radius(row->inputs[i], &precisions->inputs[i]);
}

/* A row's outputs that nothing has cleared so far. */
typedef struct {
    size_t count, outputs[PAV_ACCURACY_MAX_OUTPUTS];
    double tolerances[PAV_ACCURACY_MAX_OUTPUTS]; /* of all outputs */
} suspects;

static void find_suspects(suspects *left, const pav_judge *judge, const pav_result_row *row,
                          const pav_precisions *precisions) {
    left->count = 0;
    for (size_t o = 0; by_default_rule(judge) && o < judge->binding->model.output_count; o++) {
        double value = row->values[o];
        left->tolerances[o] =
            isfinite(value) ? pav_output_tolerance(value, &precisions->outputs[o]) : 0;
        if (row->exact[o].outcome != PAV_UNABLE &&
            pav_miss_of(value, &row->exact[o]).absolute > left->tolerances[o])
            left->outputs[left->count++] = o;
    }
}

static void clear_suspects(suspects *left, const pav_result_row *row, const pav_extent *extents) {
    size_t kept = 0;
    for (size_t k = 0; k < left->count; k++) {
        size_t o = left->outputs[k];
        if (!(extents[o].outcome == PAV_DEFINED &&
              row->values[o] + left->tolerances[o] >= extents[o].low &&
              row->values[o] - left->tolerances[o] <= extents[o].high))
            left->outputs[kept++] = o;
    }
    left->count = kept;
}

/* The tests are in order of cost. Each clears only values that the next would clear too. */
void pav_judge_settle(pav_judge *judge, const pav_result_row *row,
                      const pav_precisions *precisions) {
    suspects left;
    find_suspects(&left, judge, row, precisions);
    if (!left.count)
        return;
    double radii[PAV_ACCURACY_MAX_INPUTS];
    pav_row_radii(radii, row, judge->binding, precisions);
    pav_extent extents[PAV_ACCURACY_MAX_OUTPUTS];
    if (!judge->fixed) {
        pav_reach_run(extents, judge->reach, row->inputs, radii);
        clear_suspects(&left, row, extents);
    }
    if (!left.count)
        return;
    find_extents(extents, judge, row, radii, left.tolerances);
    clear_suspects(&left, row, extents);
    for (size_t k = 0; k < left.count; k++) {
        size_t o = left.outputs[k];
        pav_judged_value sample = sample_of(judge, row, o);
        if (extents[o].outcome == PAV_UNABLE)
            judge->report->quantities[o].excused++;
        else
            fail(&judge->report->quantities[o], &sample);
    }
}

static char *describe_rule(const pav_accuracy_gate *gate) {
    GString *rule = g_string_new("each value");
    pav_double_text limit;
    if (gate->max_ulp) {
        limit = pav_double_shortest(*gate->max_ulp);
        g_string_append_printf(rule, " within %s ULP", limit.text);
    }
    if (gate->min_digits) {
        limit = pav_double_shortest(*gate->min_digits);
        g_string_append_printf(rule, "%s right to %s digits", gate->max_ulp ? " and" : "",
                               limit.text);
    }
    if (!gate->max_ulp && !gate->min_digits)
        g_string_append_printf(rule,
                               " right in its first %d digits (fewer if its column has fewer) for "
                               "some input within rounding",
                               PAV_DIGITS_JUDGED);
    return g_string_free(rule, FALSE);
}

static char *describe_rounding(const pav_judge *judge, const pav_precisions *precisions) {
    if (!by_default_rule(judge))
        return g_strdup("none: the inputs are taken as exact doubles");
    GString *text = g_string_new(NULL);
    const pav_binding *binding = judge->binding;
    bool others = false;
    for (size_t i = 0; i < binding->given_count; i++) {
        const pav_precision *column = &precisions->inputs[i];
        if (binding->inputs[i]->variable->integer)
            continue;
        bool in_digits = column->rounding == PAV_TO_DIGITS;
        others |= column->rounding == PAV_NOT_ROUNDED;
        if (column->rounding != PAV_NOT_ROUNDED && !pav_binding_repeats_column(binding, i))
            g_string_append_printf(
                text, "%s%s to %d %s", text->len ? ", " : "", binding->input_names[i],
                in_digits ? column->digits : column->decimals, in_digits ? "digits" : "places");
    }
    if (others || !text->len)
        g_string_append(text, text->len ? "; half a ULP in the other inputs"
                                        : "half a ULP in each input");
    return g_string_free(text, FALSE);
}

pav_accuracy_report *pav_judge_report(pav_judge *judge, const pav_precisions *precisions,
                                      GPtrArray *notes) {
    pav_accuracy_report *report = g_steal_pointer(&judge->report);
    for (size_t o = 0; o < report->count; o++) {
        pav_quantity_set_totals(&report->quantities[o], &judge->tallies[o]);
        int digits = precisions->outputs[o].digits;
        if (by_default_rule(judge))
            report->quantities[o].digits_required =
                digits ? MIN(digits, PAV_DIGITS_JUDGED) : PAV_DIGITS_JUDGED;
    }
    report->rule = describe_rule(&judge->gate);
    report->rounding = describe_rounding(judge, precisions);
    if (judge->fixed)
        pav_fixed_notes(notes, judge->fixed);
    pav_accuracy_report_finish(report, notes);
    return report;
}
