/* Takes a batch of runs to each checkpoint, and measures them there. */
#include "networks/simulate/work.h"

#include "networks/graph/growth/process.h"

/* Steps between two looks at the progress callback: some milliseconds. */
enum { STRIDE = 1 << 20 };

bool pav_work_report(pav_work *work, uint64_t steps) {
    const pav_simulation *plan = work->plan;
    work->steps_done += steps;
    if (g_mutex_trylock(&work->callbacks)) {
        double length = (double)plan->checkpoints[plan->checkpoint_count - 1];
        double done = (double)work->steps_done / MAX(1, length * (double)plan->runs);
        if (!work->stopped && !pav_control_report(work->control, done))
            work->stopped = true;
        g_mutex_unlock(&work->callbacks);
    }
    return !work->stopped;
}

void pav_work_hand_over(pav_work *work, const GArray *batch, bool ended) {
    for (; work->handed < batch->len && !work->refused; work->handed++) {
        pav_snapshot *snapshot = &g_array_index(batch, pav_snapshot, work->handed);
        if (snapshot->counts.edges)
            work->refused = !work->plan->take(work->plan->data, snapshot);
        else if (!ended)
            return;
        pav_degree_counts_clear(&snapshot->degrees);
    }
    if (work->refused)
        work->stopped = true;
}

typedef struct {
    pav_work *work;
    void *simulator;
    const GArray *batch;
    uint64_t first;
    uint64_t steps, lanes, unreported;
} runner;

/* The checkpoints of a long run go out as they are reached, where its turn has come. */
static void report(runner *running) {
    pav_work *work = running->work;
    if (g_mutex_trylock(&work->callbacks)) {
        if (work->next_first == running->first)
            pav_work_hand_over(work, running->batch, false);
        g_mutex_unlock(&work->callbacks);
    }
    pav_work_report(work, running->unreported);
    running->unreported = 0;
}

static bool advance_to(runner *running, uint64_t steps) {
    while (running->steps < steps && !running->work->stopped) {
        uint64_t stride = MIN(steps - running->steps, STRIDE / running->lanes);
        running->steps += stride;
        if (running->work->plan->counts_only)
            pav_chain_advance_to(running->simulator, running->steps);
        else
            pav_growth_advance_to(running->simulator, running->steps);
        running->unreported += stride * running->lanes;
        if (running->unreported >= STRIDE / 2)
            report(running);
    }
    return running->steps == steps;
}

static void run_chain(runner *running, pav_snapshot *snapshots, uint64_t first_run) {
    const pav_simulation *plan = running->work->plan;
    running->steps = 0;
    pav_chain_restart(running->simulator, plan->seed, first_run, running->lanes);
    for (size_t k = 0; k < plan->checkpoint_count && advance_to(running, plan->checkpoints[k]); k++)
        for (size_t lane = 0; lane < running->lanes; lane++)
            snapshots[lane * plan->checkpoint_count + k] =
                (pav_snapshot){.run = first_run + lane,
                               .steps = running->steps,
                               .counts = pav_chain_counts(running->simulator, lane)};
}

static void count_pairs(pav_snapshot *snapshot, const pav_snapshot *before, const pav_work *work,
                        const pav_graph *graph) {
    snapshot->pairs = g_new(pav_pair_count, work->plan->pair_count);
    for (size_t k = 0; k < work->plan->pair_count; k++)
        snapshot->pairs[k] = before ? before->pairs[k] : (pav_pair_count){0, 0, PAV_NEVER};
    pav_count_pairs(snapshot->pairs, work->plan, graph, before ? before->counts.edges : 0,
                    work->process->start.edges);
}

static bool count_degrees(pav_snapshot *snapshot, pav_work *work, const pav_graph *graph) {
    pav_error error;
    pav_status status = pav_graph_degree_counts(&snapshot->degrees, graph, &error);
    if (status != PAV_OK && !atomic_exchange(&work->stopped, true))
        work->status = pav_fail(work->error, status, "%s", error.message);
    return status == PAV_OK;
}

static void measure(pav_snapshot *snapshot, size_t checkpoint, pav_work *work, pav_growth *growth) {
    const pav_simulation *plan = work->plan;
    bool with_graph = plan->graph && checkpoint + 1 == plan->checkpoint_count;
    if (with_graph || plan->degrees || plan->pair_count) {
        pav_graph graph = pav_growth_graph(growth);
        if (plan->degrees && !count_degrees(snapshot, work, &graph))
            return;
        if (plan->pair_count)
            count_pairs(snapshot, checkpoint ? snapshot - 1 : NULL, work, &graph);
        if (with_graph)
            snapshot->graph = graph;
    }
    if (plan->reciprocity)
        snapshot->reciprocated = pav_growth_reciprocated(growth);
    snapshot->counts = pav_growth_counts(growth);
}

static void run_graph(runner *running, pav_snapshot *snapshots, uint64_t run) {
    const pav_simulation *plan = running->work->plan;
    running->steps = 0;
    pav_growth_restart(running->simulator, plan->seed, run);
    for (size_t k = 0; k < plan->checkpoint_count && advance_to(running, plan->checkpoints[k]);
         k++) {
        snapshots[k] = (pav_snapshot){.run = run, .steps = running->steps};
        measure(&snapshots[k], k, running->work, running->simulator);
        /* Measuring may cost far more than the steps since the last checkpoint. */
        if (snapshots[k].counts.edges >= STRIDE / 256)
            report(running);
    }
}

static void clear_snapshot(void *element) {
    pav_snapshot *snapshot = element;
    pav_degree_counts_clear(&snapshot->degrees);
    g_free(snapshot->pairs);
}

GArray *pav_run_batch(pav_work *work, void *simulator, uint64_t first, size_t runs) {
    const pav_simulation *plan = work->plan;
    GArray *batch = g_array_new(FALSE, TRUE, sizeof(pav_snapshot));
    g_array_set_clear_func(batch, clear_snapshot);
    g_array_set_size(batch, (unsigned)(runs * plan->checkpoint_count));
    runner running = {.work = work, .simulator = simulator, .batch = batch, .first = first};
    for (size_t run = 0; run < runs && !work->stopped; run += running.lanes) {
        pav_snapshot *snapshots = &g_array_index(batch, pav_snapshot, run * plan->checkpoint_count);
        running.lanes = plan->counts_only ? MIN(runs - run, PAV_CHAIN_LANES) : 1;
        (plan->counts_only ? run_chain : run_graph)(&running, snapshots,
                                                    plan->first_run + first + run);
    }
    report(&running);
    return batch;
}
