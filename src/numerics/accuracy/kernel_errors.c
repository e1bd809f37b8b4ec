/* The sweep of the library's own kernels: a job for each kernel and region, done in rounds so that
 * it can be stopped. */
#include <paverify/accuracy.h>

#include "base/arith/enclosed.h"
#include "base/parallel.h"
#include "numerics/accuracy/kernels.h"
#include "numerics/accuracy/printed.h"
#include "numerics/accuracy/regions.h"
#include "numerics/accuracy/tally.h"

#include <math.h>
#include <string.h>

/* The kept worst cases are one more region. */
enum { REPLAYED = PAV_REGION_COUNT, JOBS_PER_KERNEL };
_Static_assert((int)JOBS_PER_KERNEL == (int)PAV_ACCURACY_MAX_REGIONS, "a report holds each region");

enum { STEPS_PER_ROUND = 1 << 13 };

/* What one job learnt about one quantity. */
typedef struct {
    pav_miss_tally tally;
    uint64_t failures;
    pav_judged_value worst;
    double worst_inputs[PAV_KERNEL_MAX_INPUTS];
} score;

typedef struct {
    const pav_kernel *kernel;
    int region;
    pav_random random;
    double budgets[PAV_KERNEL_MAX_OUTPUTS], printed[PAV_KERNEL_MAX_OUTPUTS];
    score scores[PAV_KERNEL_MAX_OUTPUTS];
} survey;

typedef struct {
    const pav_sweep_options *options;
    survey *surveys;
    const pav_control *control;
    uint64_t round, rounds;
} plan;

static const char *region_name(int region) {
    return region == REPLAYED ? "replayed" : pav_region_name((pav_region)region);
}

static void try_point(survey *job, pav_oracle *oracle, const double *inputs, bool chosen) {
    const pav_kernel *kernel = job->kernel;
    double values[PAV_KERNEL_MAX_OUTPUTS];
    if (!kernel->run(values, kernel, inputs))
        return;
    size_t count = kernel->model.input_count;
    pav_ball point[PAV_KERNEL_MAX_INPUTS];
    pav_exact exact[PAV_KERNEL_MAX_OUTPUTS];
    pav_oracle_point(point, inputs, count, &kernel->shares);
    pav_oracle_run(exact, oracle, point);
    for (size_t o = 0; o < kernel->model.output_count; o++) {
        size_t quantity = o % kernel->quantity_count;
        score *kept = &job->scores[quantity];
        pav_miss miss = pav_miss_of(values[o], &exact[o], PAV_ACCURACY_FLOAT64);
        pav_tally_add(&kept->tally, miss, chosen);
        kept->failures += miss.ulp > job->budgets[quantity];
        if (kept->worst.inputs && miss.ulp <= kept->worst.miss.ulp)
            continue;
        memcpy(kept->worst_inputs, inputs, count * sizeof *inputs);
        kept->worst = (pav_judged_value){
            0, region_name(job->region), kept->worst_inputs, count, values[o], exact[o].high, miss};
    }
}

static void replay(survey *job, pav_oracle *oracle) {
    size_t count = job->kernel->model.input_count;
    for (size_t k = 0; k < job->kernel->quantity_count; k++) {
        g_autoptr(GArray) kept = pav_kernel_worst_cases(job->kernel->quantity_names[k]);
        for (size_t at = 0; at + count <= kept->len; at += count)
            try_point(job, oracle, &g_array_index(kept, double, at), true);
    }
}

/* The samples, then the climb. */
static uint64_t step_count(const pav_kernel *kernel, const pav_sweep_options *options) {
    return options->samples + options->climb_steps * kernel->quantity_count;
}

static void explore(survey *job, pav_oracle *oracle, const plan *sweep) {
    const pav_kernel *kernel = job->kernel;
    const pav_sweep_options *options = sweep->options;
    pav_region region = (pav_region)job->region;
    g_autoptr(pav_domain) domain = pav_domain_new(&kernel->model);
    /* On the edges the printed formulas are 0/0 for events that never happen: no rounding error. */
    bool compare = options->printed && kernel == pav_kernels() && region != PAV_REGION_EDGES;
    g_autoptr(pav_printed) printed = compare ? pav_printed_new() : NULL;
    uint64_t steps = step_count(kernel, options), share = steps / sweep->rounds + 1;
    uint64_t step = sweep->round * share, end = MIN(step + share, steps);
    double inputs[PAV_KERNEL_MAX_INPUTS];
    for (; step < MIN(end, options->samples); step++) {
        pav_region_draw(inputs, region, &kernel->model, domain, &job->random);
        try_point(job, oracle, inputs, false);
        if (printed)
            pav_printed_measure(job->printed, printed, inputs);
    }
    /* Moving one input leaves most rounding errors as they were, so a climb lines them up. */
    for (; step < end; step++) {
        const score *best = &job->scores[(step - options->samples) % kernel->quantity_count];
        memcpy(inputs, best->worst_inputs, sizeof inputs);
        pav_region_step(inputs, region, &kernel->model, domain, &job->random);
        try_point(job, oracle, inputs, true);
    }
}

static void start_job(survey *job, const pav_kernel *kernel, int region,
                      const pav_sweep_options *options) {
    uint64_t seed = pav_random_subseed(options->seed, kernel->name);
    *job = (survey){
        .kernel = kernel, .region = region, .random = pav_random_stream(seed, (uint64_t)region)};
    for (size_t k = 0; k < kernel->quantity_count; k++) {
        job->printed[k] = NAN;
        job->budgets[k] =
            options->max_ulp ? *options->max_ulp : pav_kernel_budget(kernel->quantity_names[k]);
    }
}

static void *run_job(void *data, uint64_t index, G_GNUC_UNUSED int worker) {
    const plan *sweep = data;
    survey *job = &sweep->surveys[index];
    g_autoptr(pav_oracle) oracle = pav_oracle_new(&job->kernel->model);
    if (job->region != REPLAYED && pav_region_applies((pav_region)job->region, &job->kernel->model))
        explore(job, oracle, sweep);
    else if (job->region == REPLAYED && sweep->round == 0)
        replay(job, oracle);
    return NULL;
}

static bool report_round(void *data, double done) {
    const plan *sweep = data;
    return pav_control_report(sweep->control,
                              ((double)sweep->round + done) / (double)sweep->rounds);
}

static pav_status run_rounds(plan *sweep, size_t job_count, pav_error *error) {
    for (const survey *job = sweep->surveys; job < sweep->surveys + job_count; job++)
        sweep->rounds =
            MAX(sweep->rounds, step_count(job->kernel, sweep->options) / STEPS_PER_ROUND + 1);
    const pav_jobs jobs = {.count = job_count, .data = sweep, .run = run_job};
    const pav_control control = {
        .threads = pav_thread_count(sweep->control), .progress = report_round, .data = sweep};
    for (; sweep->round < sweep->rounds; sweep->round++)
        if (pav_parallel_run(&jobs, &control) != PAV_OK)
            return pav_fail(error, PAV_STOPPED, "stopped");
    return PAV_OK;
}

static void summarise(pav_accuracy_quantity *quantity, const survey *jobs, size_t k) {
    pav_quantity_init(quantity, jobs->kernel->quantity_names[k], &jobs->kernel->model);
    quantity->budget = jobs->budgets[k];
    pav_miss_tally total = {0};
    for (const survey *job = jobs; job < jobs + JOBS_PER_KERNEL; job++) {
        const score *found = &job->scores[k];
        if (!found->worst.inputs)
            continue;
        quantity->regions[quantity->region_count++] =
            (pav_accuracy_region){found->worst.region, found->tally.max_ulp,
                                  pav_tally_rms(&found->tally), job->printed[k]};
        quantity->printed_max_ulp = fmax(quantity->printed_max_ulp, job->printed[k]);
        quantity->failures += found->failures;
        pav_tally_merge(&total, &found->tally);
        pav_cases_offer(&quantity->worst, &found->worst);
        if (found->failures)
            pav_cases_offer(&quantity->failed, &found->worst);
    }
    pav_quantity_set_totals(quantity, &total);
}

pav_status pav_accuracy_sweep(pav_accuracy_report **report, const pav_sweep_options *options,
                              const pav_control *control, pav_error *error) {
    PAV_DEFAULT_MPFR;
    *report = NULL;
    g_autofree survey *surveys = g_new0(survey, (size_t)PAV_KERNEL_COUNT * JOBS_PER_KERNEL);
    size_t job_count = 0, quantity_count = 0;
    for (const pav_kernel *kernel = pav_kernels(); kernel < pav_kernels() + PAV_KERNEL_COUNT;
         kernel++) {
        if (options->kernel && strcmp(options->kernel, kernel->name) != 0)
            continue;
        quantity_count += kernel->quantity_count;
        for (int region = 0; region < JOBS_PER_KERNEL; region++)
            start_job(&surveys[job_count++], kernel, region, options);
    }
    if (job_count == 0)
        return pav_fail(error, PAV_INVALID,
                        "unknown kernel '%.60s': give dmpa, pa, or one of case_i to case_iv",
                        options->kernel);
    if (options->samples == 0)
        return pav_fail(error, PAV_INVALID, "a sweep needs at least one sample");
    PAV_TRY(run_rounds(&(plan){.options = options, .surveys = surveys, .control = control},
                       job_count, error));

    *report = pav_accuracy_report_new(quantity_count);
    pav_accuracy_quantity *next = (*report)->quantities;
    for (const survey *first = surveys; first < surveys + job_count; first += JOBS_PER_KERNEL)
        for (size_t k = 0; k < first->kernel->quantity_count; k++)
            summarise(next++, first, k);
    (*report)->rule = g_strdup("each value within its budget in ULP");
    pav_accuracy_report_finish(*report, g_ptr_array_new());
    return PAV_OK;
}
