#include "numerics/roundoff/worst.h"

#include "numerics/accuracy/hunt/hunt.h"

#include <string.h>

enum { DEFAULT_SAMPLES = 250 };

/* The hunt knows an exact value to 2^-61 of it, or 1/256 of the ULP of a double. */
static const double UNCERTAIN_ULP = 0x1p-7;

static pav_status run_tape(void *data, const pav_accuracy_batch *batch,
                           G_GNUC_UNUSED pav_error *error) {
    const pav_tape *tape = data;
    g_autofree double *values = g_new(double, tape->steps->len);
    for (size_t row = 0; row < batch->row_count; row++)
        batch->outputs[row] = pav_tape_run(tape, batch->inputs + row * batch->input_count, values);
    return PAV_OK;
}

/* Sets the terms of the tape's inputs that the formula leads to, through domains too. */
static void find_inputs(const pav_expr **inputs, const pav_tape *tape, const pav_expr *formula) {
    g_autoptr(GPtrArray) variables = formula ? pav_expr_variables(&formula, 1) : NULL;
    for (unsigned k = 0; variables && k < variables->len; k++) {
        const pav_expr *term = variables->pdata[k];
        for (unsigned i = 0; i < tape->input_count; i++)
            if (!inputs[i] && pav_tape_variable(tape, i) == term->variable->declared) {
                inputs[i] = term;
                find_inputs(inputs, tape, term->variable->low.at);
                find_inputs(inputs, tape, term->variable->high.at);
            }
    }
}

static void keep(pav_roundoff_worst *worst, double error, const pav_accuracy_case *at) {
    worst->error = error;
    memcpy(worst->inputs, at->inputs, sizeof worst->inputs);
}

static void withhold_if_exceeded(pav_roundoff_report *report, const pav_accuracy_quantity *found) {
    double unsure = UNCERTAIN_ULP * pav_floats_spacing(pav_floats_of(PAV_ACCURACY_FLOAT64),
                                                       found->worst_abs.reference);
    if (found->max_abs <= report->absolute * (1 + 0x1p-40) + unsure &&
        found->max_ulp <= report->ulp * (1 + 0x1p-40) + UNCERTAIN_ULP)
        return;
    report->absolute = report->relative = report->ulp = INFINITY;
    report->cause = PAV_ROUNDOFF_WITHHELD;
    g_free(report->reason);
    report->reason = g_strdup("an error was found above the bound, which is a fault in paverify");
}

pav_status pav_roundoff_hunt(pav_roundoff_report *report, const pav_tape *tape,
                             const pav_formulas *formulas, const char *name,
                             const pav_roundoff_options *options, const pav_control *control,
                             pav_error *error) {
    const pav_expr *inputs[PAV_TAPE_MAX_INPUTS] = {NULL};
    const pav_expr *output = pav_formulas_find(formulas, name);
    find_inputs(inputs, tape, output);
    /* A term has lost the variables of a branch that is never taken. */
    for (unsigned i = 0; i < tape->input_count; i++) {
        find_inputs(inputs, tape, pav_formulas_find(formulas, pav_tape_variable(tape, i)->name));
        if (!inputs[i])
            return PAV_OK;
    }
    const pav_model model = {
        formulas, pav_formulas_pool(formulas), inputs, tape->input_count, &output, &name, 1};
    const double anything = DBL_MAX;
    pav_hunt_options hunt = {.code = run_tape,
                             .data = (void *)tape,
                             .gate.type = options->type,
                             .seed = options->seed,
                             .samples = options->samples ? options->samples : DEFAULT_SAMPLES};
    *(options->max_ulp ? &hunt.gate.max_ulp : &hunt.gate.max_abs) = &anything;
    g_autoptr(pav_accuracy_report) hunted = NULL;
    pav_status status = pav_hunt_model(&hunted, &model, &hunt, control, error);
    if (status != PAV_OK)
        return status == PAV_STOPPED || status == PAV_LIMIT ? status : PAV_OK;
    const pav_accuracy_quantity *found = hunted->quantities;
    keep(&report->worst_absolute, found->max_abs, &found->worst_abs);
    keep(&report->worst_ulp, found->max_ulp, found->worst.cases);
    withhold_if_exceeded(report, found);
    return PAV_OK;
}
