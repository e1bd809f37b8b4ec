#include "numerics/accuracy/kernels.h"

#include "base/bundle.h"
#include "networks/dmpa/kernel.h"
#include "networks/pa/reference.h"

#include <string.h>

static bool run_dmpa(double *outputs, G_GNUC_UNUSED const pav_kernel *kernel,
                     const double *inputs) {
    pav_dmpa_values_d values = {0};
    pav_status status = pav_dmpa_evaluate_at(&values, inputs);
    memcpy(outputs + PAV_DMPA_F, values.map, sizeof values.map);
    memcpy(outputs + PAV_DMPA_J, values.jacobian, sizeof values.jacobian);
    memcpy(outputs + PAV_DMPA_ALPHA, values.rate, sizeof values.rate);
    return status != PAV_INVALID;
}

static bool run_case(double *outputs, const pav_kernel *kernel, const double *inputs) {
    pav_dmpa_limit_d limit = {0};
    pav_status status =
        pav_dmpa_case_d(&limit, kernel->special, inputs[0], inputs[1], inputs[2], inputs[3], NULL);
    memcpy(outputs + PAV_CASE_THETA, limit.theta, sizeof limit.theta);
    memcpy(outputs + PAV_CASE_ALPHA, limit.rate, sizeof limit.rate);
    return status != PAV_INVALID;
}

static bool run_pa(double *outputs, G_GNUC_UNUSED const pav_kernel *kernel, const double *inputs) {
    pav_pa_params_d params = {inputs[PAV_PA_ALPHA], inputs[PAV_PA_BETA], inputs[PAV_PA_DELTA_IN],
                              inputs[PAV_PA_DELTA_OUT]};
    return pav_pa_rates_d(&outputs[PAV_PA_C1], &outputs[PAV_PA_C2], &params, NULL) == PAV_OK;
}

static void *list_kernels(G_GNUC_UNUSED void *data) {
    static const char *const cases[] = {"case_i", "case_ii", "case_iii", "case_iv"};
    const pav_shares births = {2, {PAV_DMPA_P, PAV_DMPA_Q}}, none = {0};
    const pav_shares events = {2, {PAV_PA_ALPHA, PAV_PA_BETA}};
    const pav_model *dmpa = pav_dmpa_reference(), *pa = pav_pa_reference();
    pav_kernel *kernels = g_new(pav_kernel, PAV_KERNEL_COUNT), *next = kernels;
    *next++ =
        (pav_kernel){"dmpa", *dmpa, births, dmpa->output_count, dmpa->output_names, run_dmpa, 0};
    for (pav_dmpa_case special = 0; special <= PAV_CASE_MIXED; special++)
        *next++ = (pav_kernel){cases[special],
                               *pav_dmpa_case_reference(special),
                               pav_dmpa_case_reads_q(special) ? births : none,
                               1,
                               &cases[special],
                               run_case,
                               special};
    *next = (pav_kernel){"pa", *pa, events, pa->output_count, pa->output_names, run_pa, 0};
    return kernels;
}

const pav_kernel *pav_kernels(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_kernels, NULL);
}

/* The numbers on the lines that start with `quantity` and a space. */
static GArray *numbers_for(const char *path, const char *quantity) {
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree char *start = g_strconcat("\n", quantity, " ", NULL);
    for (const char *at = pav_bundled_text(path); (at = strstr(at, start));) {
        at += strlen(start);
        for (char *end = NULL; *at != '\n'; at = end) {
            double number = g_ascii_strtod(at, &end);
            if (end == at)
                break;
            g_array_append_val(numbers, number);
        }
    }
    return numbers;
}

double pav_kernel_budget(const char *quantity) {
    g_autoptr(GArray) numbers = numbers_for("verify/accuracy/budgets.txt", quantity);
    return numbers->len ? g_array_index(numbers, double, 0) : 0;
}

GArray *pav_kernel_worst_cases(const char *quantity) {
    return numbers_for("verify/accuracy/worst_cases.txt", quantity);
}
