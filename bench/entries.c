/* The entries of the API that have no peer, each at a small and a large size. The last column is
 * the cost of a unit at the large size over that at the small one, so 1 is linear growth. */
#include <glib.h>
#include <paverify/accuracy.h>
#include <paverify/check.h>
#include <paverify/exact_law.h>
#include <paverify/moments.h>
#include <paverify/simulate.h>
#include <paverify/threshold.h>
#include <stdio.h>

#include "timing.h"
#include <sys/resource.h>

typedef struct {
    pav_pa_params pa;
    pav_dmpa_params dmpa;
} models;

static const pav_control one_thread = {.threads = 1};

static void require(pav_status status) {
    if (status != PAV_OK)
        g_error("a timed call failed with status %d", status);
}

/* Each of these does a job of that size, and returns how many units it had. */

static double check_claims(G_GNUC_UNUSED const models *m, unsigned count) {
    g_autoptr(GString) text = g_string_new("var x, y in (0, inf)\n");
    for (unsigned k = 1; k <= count; k++)
        g_string_append_printf(text, "claim c%u show x/y + %u*y/x >= 2*sqrt(%u)\n", k, k * k,
                               k * k);
    pav_ledger *ledger = pav_ledger_new();
    require(pav_ledger_add_text(ledger, "generated", text->str, NULL));
    require(pav_ledger_run(ledger, NULL, &one_thread, NULL));
    pav_ledger_free(ledger);
    return count;
}

static double decide_contraction(const models *m, unsigned count) {
    pav_contracts answer;
    for (unsigned k = 0; k < count; k++)
        require(pav_dmpa_contracts(&answer, &m->dmpa, (pav_norm)(k % 2), NULL));
    return count;
}

static double enclose_threshold(const models *m, unsigned digits) {
    mpq_t low, high;
    mpq_inits(low, high, NULL);
    bool exists = false;
    require(pav_dmpa_threshold(&exists, low, high, &m->dmpa, PAV_FROBENIUS, (int)digits, NULL));
    mpq_clears(low, high, NULL);
    return digits;
}

static bool count_history(void *count, G_GNUC_UNUSED const pav_graph *history,
                          G_GNUC_UNUSED mpq_srcptr chance) {
    return ++*(double *)count > 0;
}

static double list_pa_histories(const models *m, unsigned steps) {
    double count = 0;
    require(pav_pa_histories(&m->pa, NULL, steps, count_history, &count, NULL));
    return count;
}

static double list_dmpa_histories(const models *m, unsigned steps) {
    double count = 0;
    require(pav_dmpa_histories(&m->dmpa, NULL, steps, count_history, &count, NULL));
    return count;
}

static bool count_state(void *count, G_GNUC_UNUSED const pav_counts *state,
                        G_GNUC_UNUSED mpq_srcptr chance) {
    return ++*(double *)count > 0;
}

static double list_count_law(const models *m, unsigned steps) {
    double count = 0;
    require(pav_dmpa_count_law(&m->dmpa, NULL, steps, count_state, &count, NULL));
    return count;
}

static double find_exact_moment(const models *m, unsigned steps) {
    mpq_t result;
    mpq_init(result);
    const pav_pa_moment moment = {.quantity = PAV_PA_EDGES, .steps = steps, .i = 1, .j = 2};
    require(pav_pa_moments_exact(&result, &moment, 1, &m->pa, NULL, NULL));
    mpq_clear(result);
    return steps;
}

static bool ignore_snapshot(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const pav_snapshot *snapshot) {
    return true;
}

static double simulate_with_degrees(const models *m, unsigned steps) {
    pav_process *process = NULL;
    require(pav_dmpa_process_new(&process, &m->dmpa, NULL, NULL));
    const pav_simulation plan = {.runs = 1,
                                 .checkpoints = &(uint64_t){steps},
                                 .checkpoint_count = 1,
                                 .reciprocity = true,
                                 .degrees = true,
                                 .pairs = &(pav_edge){0, 1},
                                 .pair_count = 1,
                                 .take = ignore_snapshot};
    require(pav_simulate(process, &plan, &one_thread, NULL));
    pav_process_free(process);
    return steps;
}

static double sweep_kernels(G_GNUC_UNUSED const models *m, unsigned samples) {
    pav_accuracy_report *report = NULL;
    require(
        pav_accuracy_sweep(&report, &(pav_sweep_options){.samples = samples}, &one_thread, NULL));
    pav_accuracy_report_free(report);
    return samples;
}

static bool ignore_case(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *const *names,
                        G_GNUC_UNUSED const double *inputs) {
    return true;
}

static double draw_hard_cases(G_GNUC_UNUSED const models *m, unsigned count) {
    require(pav_accuracy_hard_cases("dmpa", count, PAV_DEFAULT_SEED, ignore_case, NULL, NULL));
    return count;
}

static const struct {
    const char *name, *unit;
    double (*run)(const models *, unsigned);
    unsigned sizes[2];
} entries[] = {
    {"pav_ledger_run", "claim", check_claims, {10, 3000}},
    {"pav_dmpa_contracts", "call", decide_contraction, {2, 200}},
    {"pav_dmpa_threshold", "digit", enclose_threshold, {6, PAV_THRESHOLD_MAX_DIGITS}},
    {"pav_pa_histories", "history", list_pa_histories, {3, 6}},
    {"pav_dmpa_histories", "history", list_dmpa_histories, {2, 4}},
    {"pav_dmpa_count_law", "state", list_count_law, {4, 10}},
    {"pav_pa_moments_exact", "step", find_exact_moment, {10, 80}},
    {"pav_simulate", "step", simulate_with_degrees, {10000, 10000000}},
    {"pav_accuracy_sweep", "sample", sweep_kernels, {50, 2000}},
    {"pav_accuracy_hard_cases", "case", draw_hard_cases, {1000, 1000000}},
};

/* CPU time, with that of the worker processes which have ended. */
static double with_workers(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return cpu_seconds() + (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

int main(void) {
    models m;
    pav_pa_params_init(&m.pa);
    pav_dmpa_params_init(&m.dmpa);
    require(pav_pa_params_parse(&m.pa, "alpha=0.237 beta=0.611 delta_in=1.7 delta_out=0.45", NULL));
    require(pav_dmpa_params_parse(
        &m.dmpa, "r=0.41 p=0.17 q=0.29 rho_red=0.83 rho_blue=0.36 delta=2.3", NULL));
    printf("%-24s %9s %9s %9s %9s %12s\n", "", "small", "ms", "large", "ms", "unit, growth");
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        double each[2];
        printf("%-24s", entries[i].name);
        entries[i].run(&m, entries[i].sizes[0]); /* which loads the model */
        for (int large = 0; large < 2; large++) {
            double start = with_workers(), units = entries[i].run(&m, entries[i].sizes[large]);
            double seconds = with_workers() - start;
            each[large] = seconds / units;
            printf(" %9u %9.2f", entries[i].sizes[large], 1e3 * seconds);
        }
        printf(" %7s %4.1f\n", entries[i].unit, each[1] / each[0]);
    }
    pav_pa_params_clear(&m.pa);
    pav_dmpa_params_clear(&m.dmpa);
    return 0;
}
