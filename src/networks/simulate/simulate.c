/* Shares the runs of a simulation among threads, and hands their snapshots over in order. */
#include "networks/simulate/work.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "networks/graph/growth/growth.h"

#include <inttypes.h>

enum {
    BATCH_STEPS = 1 << 18,
    BATCH_SNAPSHOTS = 1 << 17,
    BATCH_LARGE_SNAPSHOTS = 1 << 10, /* with degrees or pairs */
    RUN_OVERHEAD_STEPS = 100,
    WAVE_BYTES = 8 << 20,
    SPARE_ADDRESSES = 32 << 20,
    THREAD_ADDRESSES = 160 << 20 /* a stack and an arena of malloc's */
};

static uint64_t run_length(const pav_simulation *plan) {
    return plan->checkpoints[plan->checkpoint_count - 1];
}

static bool reads_edges(const pav_simulation *plan) {
    return plan->graph || plan->degrees || plan->pair_count;
}

static uint64_t divide_up(uint64_t count, uint64_t size) {
    return count / size + (count % size != 0);
}

static pav_status check_plan(const pav_simulation *plan, pav_error *error) {
    if (plan->checkpoint_count > PAV_MAX_CHECKPOINTS || plan->pair_count > PAV_MAX_PAIRS)
        return pav_fail(error, PAV_LIMIT, "a simulation is limited to %d checkpoints and %d pairs",
                        PAV_MAX_CHECKPOINTS, PAV_MAX_PAIRS);
    if (!plan->checkpoint_count || !plan->runs)
        return pav_fail(error, PAV_INVALID, "a simulation needs a run and a checkpoint");
    if (plan->runs - 1 > UINT64_MAX - plan->first_run || run_length(plan) > PAV_CHAIN_MAX_STEPS)
        return pav_fail(error, PAV_LIMIT, "runs are numbered below 2^64, and take at most %g steps",
                        (double)PAV_CHAIN_MAX_STEPS);
    for (size_t k = 1; k < plan->checkpoint_count; k++)
        if (plan->checkpoints[k] <= plan->checkpoints[k - 1])
            return pav_fail(error, PAV_INVALID, "checkpoints must rise");
    for (size_t k = 0; k < plan->pair_count; k++)
        if (plan->pairs[k].source == plan->pairs[k].target)
            return pav_fail(error, PAV_INVALID, "a pair needs two different nodes");
    if (plan->counts_only && (plan->reciprocity || reads_edges(plan)))
        return pav_fail(error, PAV_INVALID,
                        "the count chain has no graph, and so no edges, degrees or pairs");
    return PAV_OK;
}

/* Enough work to be worth a job, but not so much that a thread stays idle or snapshots pile up. */
static uint64_t batch_size(const pav_simulation *plan, uint64_t threads) {
    if (plan->graph)
        return 1;
    uint64_t size = divide_up(BATCH_STEPS, run_length(plan) + RUN_OVERHEAD_STEPS);
    if (plan->counts_only)
        size = divide_up(size, PAV_CHAIN_LANES) * PAV_CHAIN_LANES;
    uint64_t snapshots =
        plan->degrees || plan->pair_count ? BATCH_LARGE_SNAPSHOTS : BATCH_SNAPSHOTS;
    size = MIN(size, MAX(1, snapshots / plan->checkpoint_count));
    return MIN(size, divide_up(plan->runs, threads));
}

static void free_chain(void *chain) {
    pav_chain_free(chain);
}

static void free_growth(void *growth) {
    pav_growth_free(growth);
}

static pav_status make_chains(pav_work *work, uint64_t count) {
    while (work->simulators->len < count) {
        pav_chain *chain = NULL;
        PAV_TRY(pav_chain_new(&chain, work->process, work->error));
        g_ptr_array_add(work->simulators, chain);
    }
    return PAV_OK;
}

/* Edges that are not kept in order take scratch space to be looked at. */
static bool is_measured(const pav_work *work) {
    return work->plan->reciprocity ||
           (reads_edges(work->plan) && work->process->rules->order_edges);
}

/* `later` is what measuring allocates for each graph as it goes. */
static pav_status add_growth(pav_work *work, uint64_t threads, uint64_t later, pav_error *error) {
    g_autoptr(pav_growth) growth = NULL;
    PAV_TRY(pav_growth_reserve(&growth, work->process, run_length(work->plan), is_measured(work),
                               error));
    if (!pav_memory_can_address(SPARE_ADDRESSES + (threads - 1) * THREAD_ADDRESSES +
                                threads * later))
        return pav_fail(error, PAV_LIMIT,
                        "a graph of %" PRIu64 " steps leaves too little memory; see ulimit -v",
                        run_length(work->plan));
    g_ptr_array_add(work->simulators, g_steal_pointer(&growth));
    return PAV_OK;
}

/* One for each thread, as far as memory allows. Graphs that are handed over wait for their turn,
 * so of small ones there are more. */
static pav_status make_growths(pav_work *work, uint64_t threads) {
    const pav_simulation *plan = work->plan;
    uint64_t bytes = pav_growth_bytes(work->process, run_length(plan), is_measured(work));
    uint64_t later = plan->degrees
                         ? 2 * sizeof(uint32_t) * pav_likely_nodes(work->process, run_length(plan))
                         : 0;
    uint64_t count = plan->graph ? MIN(MAX(threads, WAVE_BYTES / bytes), plan->runs) : threads;
    if (count * (bytes + later) > WAVE_BYTES)
        count = MIN(count, pav_memory_available("") / 4 * 3 / (bytes + later));
    PAV_TRY(add_growth(work, 1, later, work->error));
    for (uint64_t made = 1; made < count; made++)
        if (add_growth(work, MIN(made + 1, threads), later, NULL) != PAV_OK)
            break;
    return PAV_OK;
}

static void *run_job(void *data, uint64_t job, int worker) {
    pav_work *work = data;
    if (work->stopped)
        return NULL;
    uint64_t first = (work->first_batch + job) * work->batch_size;
    void *simulator = work->simulators->pdata[work->plan->graph ? job : (uint64_t)worker];
    return pav_run_batch(work, simulator, first, MIN(work->batch_size, work->plan->runs - first));
}

static bool hand_over(void *data, G_GNUC_UNUSED uint64_t job, void *result) {
    pav_work *work = data;
    g_autoptr(GArray) batch = result;
    g_mutex_lock(&work->callbacks);
    if (batch)
        pav_work_hand_over(work, batch, true);
    work->handed = 0;
    work->next_first += work->batch_size;
    bool go_on = batch && !work->refused;
    g_mutex_unlock(&work->callbacks);
    return go_on;
}

static void discard(void *result) {
    if (result)
        g_array_unref(result);
}

/* A graph that is handed over holds its simulator until then, so such runs go in waves. */
static void run_waves(pav_work *work, uint64_t threads) {
    uint64_t batches = divide_up(work->plan->runs, work->batch_size);
    uint64_t wave = work->plan->graph ? work->simulators->len : batches;
    pav_control control = {.threads = (int)MIN(threads, work->simulators->len)};
    pav_jobs jobs = {.data = work, .run = run_job, .collect = hand_over, .discard = discard};
    for (; work->first_batch < batches && pav_work_report(work, 0);
         work->first_batch += jobs.count) {
        jobs.count = MIN(wave, batches - work->first_batch);
        pav_parallel_run(&jobs, &control);
    }
}

pav_status pav_simulate(const pav_process *process, const pav_simulation *plan,
                        const pav_control *control, pav_error *error) {
    PAV_TRY(check_plan(plan, error));
    g_autoptr(GPtrArray) simulators =
        g_ptr_array_new_with_free_func(plan->counts_only ? free_chain : free_growth);
    uint64_t threads = MIN((uint64_t)pav_thread_count(control), plan->runs);
    pav_work work = {.process = process,
                     .plan = plan,
                     .control = control,
                     .simulators = simulators,
                     .batch_size = batch_size(plan, threads),
                     .error = error};
    PAV_TRY(plan->counts_only ? make_chains(&work, threads) : make_growths(&work, threads));
    g_mutex_init(&work.callbacks);
    run_waves(&work, threads);
    g_mutex_clear(&work.callbacks);
    return work.status == PAV_OK && work.stopped ? PAV_STOPPED : work.status;
}
