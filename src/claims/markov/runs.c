/* Shares the runs of a chain among threads in batches, and hands their states over in order. */
#include "claims/markov/markov.h"

#include <paverify/simulate.h>

#include "base/arith/enclosed.h"
#include "base/parallel.h"
#include "claims/simulation/runner.h"

#include <inttypes.h>
#include <stdatomic.h>

/* The work between two looks at the progress callback, which is some milliseconds; and the most
 * numbers that a batch of several runs keeps. */
enum { STRIDE_WORK = 1 << 25, BATCH_NUMBERS = 1 << 21 };

typedef struct {
    uint64_t first; /* counted within the plan */
    size_t runs;
    double *states; /* by run, checkpoint and variable */
    size_t reached[PAV_MAX_LANES];
    const char *failures[PAV_MAX_LANES]; /* of a run on its way to the next checkpoint */
    size_t handed;                       /* checkpoints of the first run */
} batch;

typedef struct {
    const pav_markov *chain;
    const pav_markov_plan *plan;
    const pav_control *control;
    size_t size, batch_runs;
    pav_runner **runners; /* by worker */
    atomic_bool stopped;
    GMutex lock;   /* held around the caller's callbacks, and over the rest */
    uint64_t turn; /* the first run of the batch that is next to be handed over */
    double steps_done;
    pav_status status;
    pav_error *error;
} work;

static double *state_at(const work *w, const batch *b, size_t lane, size_t checkpoint) {
    return b->states + (lane * w->plan->checkpoint_count + checkpoint) * w->size;
}

static void hand_over(work *w, const batch *b, size_t lane, size_t from) {
    const pav_markov_plan *plan = w->plan;
    uint64_t run = plan->first_run + b->first + lane;
    for (size_t k = from; k < b->reached[lane] && w->status == PAV_OK; k++)
        if (!plan->take(plan->data, run, plan->checkpoints[k], state_at(w, b, lane, k)))
            w->status = PAV_STOPPED;
    if (b->failures[lane] && w->status == PAV_OK)
        w->status = pav_fail(w->error, PAV_LIMIT, "within %" PRIu64 " steps of run %" PRIu64 ", %s",
                             plan->checkpoints[b->reached[lane]], run, b->failures[lane]);
    if (w->status != PAV_OK)
        w->stopped = true;
}

/* The checkpoints of a long run go out as they are reached, where its turn has come. */
static void report(work *w, batch *b, uint64_t steps) {
    const pav_markov_plan *plan = w->plan;
    g_mutex_lock(&w->lock);
    if (w->turn == b->first) {
        hand_over(w, b, 0, b->handed);
        b->handed = b->reached[0];
    }
    w->steps_done += (double)steps * (double)b->runs;
    double length = (double)MAX(1, plan->checkpoints[plan->checkpoint_count - 1]);
    if (!w->stopped && !pav_control_report(w->control, w->steps_done / length / (double)plan->runs))
        w->stopped = true;
    g_mutex_unlock(&w->lock);
}

static void look(const work *w, batch *b, const pav_runner *runner, bool at_checkpoint) {
    for (size_t lane = 0; lane < b->runs; lane++) {
        b->failures[lane] = pav_runner_failure(runner, lane);
        if (b->failures[lane] || !at_checkpoint)
            continue;
        double *state = state_at(w, b, lane, b->reached[lane]++);
        for (size_t i = 0; i < w->size; i++)
            state[i] = pav_runner_state(runner, lane)[i * PAV_MAX_LANES];
    }
}

static void *run_batch(void *data, uint64_t job, int worker) {
    work *w = data;
    const pav_markov_plan *plan = w->plan;
    if (w->stopped)
        return NULL;
    batch *b = g_new0(batch, 1);
    b->first = job * w->batch_runs;
    b->runs = MIN(w->batch_runs, plan->runs - b->first);
    b->states = g_new(double, b->runs * plan->checkpoint_count * w->size);
    if (!w->runners[worker])
        w->runners[worker] = pav_runner_new(w->chain->program);
    pav_runner *runner = w->runners[worker];
    pav_runner_restart(runner, plan->seed, plan->first_run + b->first, b->runs);
    uint64_t steps = 0, reported = 0, stride = 1, work_before = pav_runner_work(runner);
    for (size_t k = 0; k < plan->checkpoint_count && !w->stopped && !b->failures[0];) {
        uint64_t now = MIN(plan->checkpoints[k], reported + stride);
        pav_runner_advance(runner, now - steps);
        steps = now;
        look(w, b, runner, steps == plan->checkpoints[k]);
        k += steps == plan->checkpoints[k];
        if (steps < reported + stride)
            continue;
        report(w, b, stride);
        uint64_t spent = pav_runner_work(runner) - work_before;
        work_before += spent;
        stride = CLAMP(stride * STRIDE_WORK / spent, 1, 16 * stride);
        reported = steps;
    }
    report(w, b, steps - reported);
    return b;
}

static void free_batch(void *result) {
    if (result)
        g_free(((batch *)result)->states);
    g_free(result);
}

static bool collect(void *data, G_GNUC_UNUSED uint64_t job, void *result) {
    work *w = data;
    batch *b = result;
    g_mutex_lock(&w->lock);
    for (size_t lane = 0; b && lane < b->runs; lane++)
        hand_over(w, b, lane, lane ? 0 : b->handed);
    w->turn += w->batch_runs;
    bool go_on = b && w->status == PAV_OK;
    g_mutex_unlock(&w->lock);
    free_batch(b);
    return go_on;
}

static pav_status check_plan(const pav_markov_plan *plan, pav_error *error) {
    if (!plan->checkpoint_count || !plan->runs)
        return pav_fail(error, PAV_INVALID, "a simulation needs a run and a checkpoint");
    if (plan->checkpoint_count > PAV_MAX_CHECKPOINTS ||
        plan->runs - 1 > UINT64_MAX - plan->first_run ||
        plan->checkpoints[plan->checkpoint_count - 1] > PAV_CHAIN_MAX_STEPS)
        return pav_fail(
            error, PAV_LIMIT,
            "runs are numbered below 2^64, and take at most %g steps and %d checkpoints",
            (double)PAV_CHAIN_MAX_STEPS, PAV_MAX_CHECKPOINTS);
    for (size_t k = 1; k < plan->checkpoint_count; k++)
        if (plan->checkpoints[k] <= plan->checkpoints[k - 1])
            return pav_fail(error, PAV_INVALID, "checkpoints must rise");
    return PAV_OK;
}

pav_status pav_markov_simulate(const pav_markov *chain, const pav_markov_plan *plan,
                               const pav_control *control, pav_error *error) {
    PAV_DEFAULT_MPFR;
    PAV_TRY(check_plan(plan, error));
    size_t threads = (size_t)pav_thread_count(control), size = pav_markov_size(chain);
    size_t roomy = CLAMP(BATCH_NUMBERS / (plan->checkpoint_count * size), 1, PAV_MAX_LANES);
    g_autofree pav_runner **runners = g_new0(pav_runner *, threads);
    work w = {.chain = chain,
              .plan = plan,
              .control = control,
              .size = size,
              .batch_runs = MIN(roomy, (plan->runs - 1) / threads + 1),
              .runners = runners,
              .error = error};
    g_mutex_init(&w.lock);
    pav_jobs jobs = {(plan->runs - 1) / w.batch_runs + 1, &w, run_batch, collect, free_batch};
    pav_parallel_run(&jobs, &(pav_control){.threads = (int)threads});
    g_mutex_clear(&w.lock);
    for (size_t i = 0; i < threads; i++)
        pav_runner_free(runners[i]);
    return w.status == PAV_OK && w.stopped ? PAV_STOPPED : w.status;
}
