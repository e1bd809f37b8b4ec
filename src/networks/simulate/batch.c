/* Takes a batch of runs to each checkpoint, and measures them there. */
#include "networks/simulate/work.h"

#include "networks/graph/degrees.h"
#include "networks/graph/growth/growth.h"
#include "networks/graph/reciprocity.h"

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
    pav_counts *sizes; /* of the present stage, like the next; each has room for every checkpoint */
    uint64_t *reciprocated;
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

/* Some checkpoints of a run, which are measured together on the graph of the last. The graph may
 * double within a stage, so that all of a run's stages take linear time. */
typedef struct {
    pav_snapshot *snapshots; /* of the whole run */
    size_t first, count;
} stage;

static pav_status measure(runner *running, const stage *now, pav_error *error) {
    pav_work *work = running->work;
    const pav_simulation *plan = work->plan;
    pav_growth *growth = running->simulator;
    bool ends_run = now->first + now->count == plan->checkpoint_count;
    bool looks =
        plan->reciprocity || plan->degrees || plan->pair_count || (plan->graph && ends_run);
    pav_graph whole = looks ? pav_growth_graph(growth) : (pav_graph){0};
    /* A stop may leave the graph past the last checkpoint. */
    bool alone = now->count == 1 && whole.edge_count == running->sizes->edges;
    if (plan->reciprocity && alone)
        *running->reciprocated = pav_growth_reciprocated(growth);
    else if (plan->reciprocity)
        pav_reciprocated_so_far(running->reciprocated, running->sizes, now->count, &whole,
                                growth->scratch);
    g_auto(pav_degree_tally) tally = {0};
    if (plan->degrees && !alone)
        PAV_TRY(pav_degree_tally_init(&tally, whole.node_count, error));
    for (size_t i = 0, k = now->first; i < now->count; i++, k++) {
        pav_snapshot *snapshot = &now->snapshots[k];
        const pav_counts *size = &running->sizes[i];
        pav_graph graph = {whole.edges, size->edges, size->nodes[0] + size->nodes[1], whole.groups,
                           NULL};
        if (plan->degrees && alone)
            PAV_TRY(pav_graph_degree_counts(&snapshot->degrees, &graph, error));
        else if (plan->degrees)
            snapshot->degrees = pav_degree_tally_counts(&tally, &graph);
        if (plan->pair_count)
            count_pairs(snapshot, k ? snapshot - 1 : NULL, work, &graph);
        if (plan->graph && k + 1 == plan->checkpoint_count)
            snapshot->graph = graph;
        snapshot->reciprocated = running->reciprocated[i];
        snapshot->counts = *size;
        if (size->edges >= STRIDE / 256)
            report(running);
        if (work->stopped && plan->degrees)
            break;
    }
    return PAV_OK;
}

static void run_graph(runner *running, pav_snapshot *snapshots, uint64_t run) {
    pav_work *work = running->work;
    const uint64_t *checkpoints = work->plan->checkpoints;
    size_t count = work->plan->checkpoint_count;
    bool has_measures = work->plan->reciprocity || work->plan->degrees || work->plan->pair_count;
    running->steps = 0;
    pav_growth_restart(running->simulator, work->plan->seed, run);
    stage now = {.snapshots = snapshots};
    for (size_t k = 0; k < count && !work->stopped; now.first = k) {
        uint64_t last =
            has_measures ? 2 * checkpoints[k] + work->process->start.edges : checkpoints[k];
        for (; k < count && checkpoints[k] <= last && advance_to(running, checkpoints[k]); k++) {
            snapshots[k] = (pav_snapshot){.run = run, .steps = running->steps};
            running->sizes[k - now.first] = pav_growth_counts(running->simulator);
        }
        now.count = k - now.first;
        pav_error error;
        pav_status status = now.count ? measure(running, &now, &error) : PAV_OK;
        if (status != PAV_OK && !atomic_exchange(&work->stopped, true))
            work->status = pav_fail(work->error, status, "%s", error.message);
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
    g_autofree pav_counts *sizes = g_new(pav_counts, plan->checkpoint_count);
    g_autofree uint64_t *reciprocated = g_new0(uint64_t, plan->checkpoint_count);
    runner running = {work, simulator, batch, first, .sizes = sizes, .reciprocated = reciprocated};
    for (size_t run = 0; run < runs && !work->stopped; run += running.lanes) {
        pav_snapshot *snapshots = &g_array_index(batch, pav_snapshot, run * plan->checkpoint_count);
        running.lanes = plan->counts_only ? MIN(runs - run, PAV_CHAIN_LANES) : 1;
        (plan->counts_only ? run_chain : run_graph)(&running, snapshots,
                                                    plan->first_run + first + run);
    }
    report(&running);
    return batch;
}
