/* Judges the `experiment` claims, on threads of this process. */
#include "claims/ledger/ledger.h"

#include "base/parallel.h"
#include "base/random.h"
#include "claims/ledger/experiment.h"

typedef struct {
    const pav_check_options *options;
    const pav_control *control;
    const GPtrArray *queue;
    double error_level;
    int inner_threads;
    GMutex lock; /* over the rest, and over the caller's progress callback */
    double done;
    pav_status status;
    pav_error error;
    size_t failed_job;
} run;

static bool report_progress(run *r, double done) {
    g_mutex_lock(&r->lock);
    r->done = MAX(r->done, done);
    bool go_on = pav_control_report(r->control, r->done) && r->status == PAV_OK;
    g_mutex_unlock(&r->lock);
    return go_on;
}

static bool claims_progress(void *data, double done) {
    return report_progress(data, done);
}

/* Lets an interrupt reach a long simulation. */
static bool experiment_progress(void *data, double done G_GNUC_UNUSED) {
    return report_progress(data, 0);
}

static void run_experiment(run *r, pav_entry *entry, uint64_t seed, size_t job) {
    const pav_claim *claim = entry->claim;
    pav_call call = {
        claim, r->options->full, seed, r->error_level, {r->inner_threads, experiment_progress, r}};
    pav_error cause = {"interrupted"};
    pav_status status =
        pav_experiment_find(claim->experiment, NULL)->run(&entry->ruling.finding, &call, &cause);
    g_mutex_lock(&r->lock);
    /* The earliest claim's error is kept. A stop that an error caused does not count as one. */
    if (status != PAV_OK &&
        (r->status == PAV_OK || (status != PAV_STOPPED && job < r->failed_job))) {
        r->status = pav_place_fail(&r->error, status, &claim->experiment_at, "%s", cause.message);
        r->failed_job = job;
    }
    g_mutex_unlock(&r->lock);
}

static void *judge(void *data, uint64_t job, int worker G_GNUC_UNUSED) {
    run *r = data;
    pav_entry *entry = r->queue->pdata[job];
    pav_ruling *ruling = &entry->ruling;
    gint64 start = g_get_monotonic_time();
    run_experiment(r, entry, pav_random_subseed(r->options->seed, ruling->id), job);
    ruling->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return NULL;
}

pav_status pav_judge_experiments(const GPtrArray *queue, const pav_ledger *ledger,
                                 const pav_check_options *options, const pav_control *control,
                                 pav_error *error) {
    /* Quick claims are many and short, so they share the threads out; full ones each want them all.
     * Two on the other side keep the processors busy while the last job ends. */
    int threads = pav_thread_count(control), few = MIN(threads, 2);
    bool within_claims = options->full || queue->len < (size_t)threads;
    run r = {.options = options,
             .control = control,
             .queue = queue,
             .error_level = pav_error_level(ledger),
             .inner_threads = within_claims ? threads : few};
    g_mutex_init(&r.lock);
    pav_status status =
        pav_parallel_run(&(pav_jobs){.count = queue->len, .data = &r, .run = judge},
                         &(pav_control){options->full ? few : threads, claims_progress, &r});
    g_mutex_clear(&r.lock);
    if (r.status != PAV_OK && r.status != PAV_STOPPED)
        return pav_fail(error, r.status, "%s", r.error.message);
    return status;
}
