/* pav_simulate: order, measures, threads, stops and limits. */
#include "base/memory.h"
#include "models.h"
#include "networks/graph/growth/growth.h"

#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    const pav_simulation *plan;
    pav_growth *growth; /* to grow each run again */
    uint64_t taken, stop_after, reports;
    double done;
} witness;

static void check_pair(const pav_pair_count *count, pav_edge pair, const pav_graph *graph,
                       uint64_t steps) {
    pav_pair_count expected = {0, 0, PAV_NEVER};
    for (size_t i = 0; i < graph->edge_count; i++) {
        pav_edge edge = graph->edges[i];
        bool forward = edge.source == pair.source && edge.target == pair.target;
        bool backward = edge.source == pair.target && edge.target == pair.source;
        if ((forward && !expected.forward && expected.backward) ||
            (backward && !expected.backward && expected.forward))
            expected.first_reciprocal = steps - (graph->edge_count - 1 - i);
        expected.forward += forward;
        expected.backward += backward;
    }
    require(count->forward == expected.forward && count->backward == expected.backward &&
                count->first_reciprocal == expected.first_reciprocal,
            "the pair (%u, %u)", pair.source, pair.target);
}

static void check_measures(const witness *seen, const pav_snapshot *snapshot, bool last) {
    const pav_simulation *plan = seen->plan;
    pav_graph graph = pav_growth_graph(seen->growth);
    require(snapshot->reciprocated ==
                (plan->reciprocity ? pav_growth_reciprocated(seen->growth) : 0),
            "reciprocity");
    require(plan->graph && last ? same_graph(&snapshot->graph, &graph) : !snapshot->graph.edges,
            "the graph");
    for (size_t k = 0; k < plan->pair_count; k++)
        check_pair(&snapshot->pairs[k], plan->pairs[k], &graph, snapshot->steps);
    pav_degree_counts degrees = {0};
    require(!plan->degrees || pav_graph_degree_counts(&degrees, &graph, NULL) == PAV_OK, "memory");
    require(degrees.count == snapshot->degrees.count &&
                (!degrees.count || memcmp(degrees.items, snapshot->degrees.items,
                                          degrees.count * sizeof *degrees.items) == 0),
            "the degrees");
    pav_degree_counts_clear(&degrees);
}

static bool check_snapshot(void *data, const pav_snapshot *snapshot) {
    witness *seen = data;
    const pav_simulation *plan = seen->plan;
    size_t checkpoint = seen->taken % plan->checkpoint_count;
    require(snapshot->run == plan->first_run + seen->taken / plan->checkpoint_count &&
                snapshot->steps == plan->checkpoints[checkpoint],
            "snapshot %d is out of order", (int)seen->taken);
    if (checkpoint == 0)
        pav_growth_restart(seen->growth, plan->seed, snapshot->run);
    pav_growth_advance_to(seen->growth, snapshot->steps);
    require(same_counts(snapshot->counts, pav_growth_counts(seen->growth)), "the counts");
    check_measures(seen, snapshot, checkpoint + 1 == plan->checkpoint_count);
    return ++seen->taken != seen->stop_after;
}

static bool note_progress(void *data, double done) {
    witness *seen = data;
    require(seen->done <= done && done <= 1, "progress went from %g to %g", seen->done, done);
    seen->done = done;
    seen->reports++;
    return true;
}

/* These are measured in stages of many, and the hubs' degrees pass those that are tabulated. */
TEST_CASES(close_checkpoints_have_the_measures_of_their_own_graphs, 2) {
    uint64_t close[90];
    for (uint64_t k = 0; k < G_N_ELEMENTS(close); k++)
        close[k] = k + k * k * k / 20;
    g_autoptr(pav_process) process =
        make_process(_i ? "r=0.4 p=0.02 q=0.02 rho_red=0.7 rho_blue=0.4 delta=1"
                        : "alpha=0.02 beta=0.96 delta=1",
                     NULL);
    g_autoptr(pav_growth) growth = make_growth(process, 40000);
    pav_simulation plan = {.runs = 2,
                           .checkpoints = close,
                           .checkpoint_count = G_N_ELEMENTS(close),
                           .reciprocity = true,
                           .degrees = true,
                           .graph = true,
                           .pairs = (const pav_edge[]){{0, 1}},
                           .pair_count = 1,
                           .take = check_snapshot};
    witness seen = {.plan = &plan, .growth = growth};
    plan.data = &seen;
    ck_assert_int_eq(pav_simulate(process, &plan, NULL, NULL), PAV_OK);
    ck_assert_uint_eq(seen.taken, 2 * G_N_ELEMENTS(close));
}
END_TEST

static const uint64_t checkpoints[] = {0, 7, 600, 5000};
static const pav_edge pairs[] = {{0, 1}, {3, 1}, {0, 1000000}};

static const struct {
    const char *params;
    pav_simulation plan;
    int threads;
} plans[] = {{PA, {.runs = 130, .reciprocity = true}, 3},
             {PA, {.runs = 100, .graph = true, .pairs = pairs, .pair_count = 3}, 3},
             {DMPA, {.runs = 5, .reciprocity = true, .degrees = true, .graph = true}, 1},
             {DMPA, {.runs = 3}, 2},
             {DMPA, {.runs = 3, .degrees = true}, 2},
             {DMPA, {.runs = 3, .graph = true}, 2},
             {DMPA, {.runs = 9, .pairs = pairs, .pair_count = 3}, 2},
             {DMPA, {.runs = 150, .counts_only = true}, 1},
             {DMPA, {.runs = 7, .counts_only = true}, 4}};

TEST_CASES(snapshots_are_those_of_single_runs, 2 * G_N_ELEMENTS(plans)) {
    g_autoptr(pav_process) process = make_process(plans[_i / 2].params, NULL);
    g_autoptr(pav_growth) growth = make_growth(process, 5000);
    pav_simulation plan = plans[_i / 2].plan;
    witness seen = {.plan = &plan, .growth = growth, .stop_after = _i % 2 ? 6 : 0};
    plan.seed = 9;
    plan.first_run = 40;
    plan.checkpoints = checkpoints;
    plan.checkpoint_count = G_N_ELEMENTS(checkpoints);
    plan.take = check_snapshot;
    plan.data = &seen;
    pav_control control = {plans[_i / 2].threads, note_progress, &seen};
    ck_assert_int_eq(pav_simulate(process, &plan, &control, NULL), _i % 2 ? PAV_STOPPED : PAV_OK);
    ck_assert_uint_eq(seen.taken, _i % 2 ? 6 : plan.runs * plan.checkpoint_count);
    ck_assert_uint_gt(seen.reports, 0);
}
END_TEST

static bool count_snapshot(void *taken, const pav_snapshot *snapshot) {
    require(snapshot->steps == 10, "an unfinished snapshot");
    ++*(int *)taken;
    return true;
}

static bool stop_once_begun(void *unused, double done) {
    (void)unused;
    return done < 1e-300;
}

TEST(a_stop_within_a_long_run_keeps_what_is_finished) {
    g_autoptr(pav_process) process = make_process(DMPA, NULL);
    int taken = 0;
    pav_simulation plan = {.runs = 1000,
                           .checkpoints = (uint64_t[]){10, PAV_CHAIN_MAX_STEPS},
                           .checkpoint_count = 2,
                           .counts_only = true,
                           .take = count_snapshot,
                           .data = &taken};
    pav_control control = {1, stop_once_begun, NULL};
    ck_assert_int_eq(pav_simulate(process, &plan, &control, NULL), PAV_STOPPED);
    ck_assert_int_eq(taken, PAV_CHAIN_LANES);
    plan.counts_only = false;
    plan.checkpoints = (uint64_t[]){10, 5000000};
    taken = 0;
    ck_assert_int_eq(pav_simulate(process, &plan, &control, NULL), PAV_STOPPED);
    ck_assert_int_eq(taken, 1);
}
END_TEST

#define ONE_RUN(steps) .runs = 1, .checkpoints = (const uint64_t[]){steps}, .checkpoint_count = 1

static const struct {
    pav_simulation plan;
    pav_status status;
    const char *message;
} bad_plans[] = {
    {{.runs = 1}, PAV_INVALID, "needs a run and a checkpoint"},
    {{.checkpoints = checkpoints, .checkpoint_count = 1}, PAV_INVALID, "needs a run"},
    {{.checkpoint_count = PAV_MAX_CHECKPOINTS + 1}, PAV_LIMIT, "100000 checkpoints"},
    {{.pair_count = PAV_MAX_PAIRS + 1}, PAV_LIMIT, "100 pairs"},
    {{.runs = 2, .first_run = UINT64_MAX, .checkpoints = checkpoints, .checkpoint_count = 1},
     PAV_LIMIT,
     "below 2^64"},
    {{ONE_RUN(UINT64_MAX)}, PAV_LIMIT, "at most 1e+15 steps"},
    {{.runs = 1, .checkpoints = (const uint64_t[]){5, 5}, .checkpoint_count = 2},
     PAV_INVALID,
     "must rise"},
    {{ONE_RUN(1), .pairs = &(const pav_edge){2, 2}, .pair_count = 1}, PAV_INVALID, "different"},
    {{ONE_RUN(1), .counts_only = true, .degrees = true}, PAV_INVALID, "has no graph"},
    {{ONE_RUN(1), .counts_only = true}, PAV_INVALID, "only dmpa has a count chain"},
    {{ONE_RUN(PAV_GROWTH_MAX_EDGES)}, PAV_LIMIT, "limit of 2000000000 edges"},
};

TEST_EACH(a_bad_plan_is_refused, bad_plans) {
    g_autoptr(pav_process) process = make_process(PA, NULL);
    pav_error error;
    ck_assert_int_eq(pav_simulate(process, &bad_plans[_i].plan, NULL, &error),
                     bad_plans[_i].status);
    assert_contains(error.message, bad_plans[_i].message);
}
END_TEST

/* A machine with room for the largest graph has nothing to refuse. */
TEST(a_graph_beyond_the_free_memory_is_refused) {
    g_autoptr(pav_process) process =
        make_process("r=0.5 p=0.5 q=0.5 rho_red=0.5 rho_blue=0.5 delta=1", NULL);
    const uint64_t steps = PAV_GROWTH_MAX_EDGES - 2, bytes = pav_growth_bytes(process, steps, true);
    ck_assert_uint_eq(bytes / steps, 22);
    if (pav_memory_available("") < bytes / 10 * 9) {
        pav_growth *growth = NULL;
        pav_error error;
        ck_assert_int_eq(pav_growth_new(&growth, process, steps, &error), PAV_LIMIT);
        assert_contains(error.message, "needs 44000 MB of memory");
    }
}
END_TEST

/* ASan's allocator ends the process where malloc would fail. */
#ifndef TEST_SANITIZED
/* Leaves that many more bytes of address space. Each test has a process of its own. */
static struct rlimit limit_addresses(uint64_t more) {
    struct rlimit before;
    getrlimit(RLIMIT_AS, &before);
    uint64_t pages = g_ascii_strtoull(test_read("/proc/self/statm"), NULL, 10);
    struct rlimit limit = {pages * (uint64_t)sysconf(_SC_PAGESIZE) + more, before.rlim_max};
    ck_assert_int_eq(setrlimit(RLIMIT_AS, &limit), 0);
    return before;
}

TEST(short_of_addresses_it_uses_fewer_threads_or_refuses) {
    g_autoptr(pav_process) process = make_process(PA, NULL);
    int taken = 0;
    pav_simulation plan = {ONE_RUN(10), .take = count_snapshot, .data = &taken};
    plan.runs = 100;
    pav_error error;
    struct rlimit before = limit_addresses(100 << 20);
    pav_status with_room = pav_simulate(process, &plan, &(pav_control){.threads = 64}, NULL);
    limit_addresses(24 << 20);
    pav_status without_room = pav_simulate(process, &plan, NULL, &error);
    setrlimit(RLIMIT_AS, &before);
    ck_assert_int_eq(with_room, PAV_OK);
    ck_assert_int_eq(taken, 100);
    ck_assert_int_eq(without_room, PAV_LIMIT);
    assert_contains(error.message, "see ulimit -v");
}
END_TEST

/* Beyond the graph there must be 32 MB, and for degrees 8 bytes a node. */
static const struct {
    pav_simulation plan;
    uint64_t megabytes;
} needs[] = {{{ONE_RUN(1 << 22)}, 32 + 32},
             {{ONE_RUN(1 << 22), .degrees = true}, 32 + 32 + 32},
             {{ONE_RUN(1 << 22), .reciprocity = true}, 32 + 32 + 48}};

static bool stop_at_once(G_GNUC_UNUSED void *data, G_GNUC_UNUSED double done) {
    return false;
}

TEST_EACH(addresses_are_asked_for_what_is_measured_and_no_more, needs) {
    g_autoptr(pav_process) process = make_process("alpha=1 beta=0 delta=1", NULL);
    const pav_control control = {1, stop_at_once, NULL};
    pav_memory_available("");
    struct rlimit before = limit_addresses((needs[_i].megabytes << 20) - 500000);
    pav_status without_room = pav_simulate(process, &needs[_i].plan, &control, NULL);
    setrlimit(RLIMIT_AS, &before);
    limit_addresses((needs[_i].megabytes << 20) + 800000);
    pav_status with_room = pav_simulate(process, &needs[_i].plan, &control, NULL);
    setrlimit(RLIMIT_AS, &before);
    ck_assert_int_eq(without_room, PAV_LIMIT);
    ck_assert_int_eq(with_room, PAV_STOPPED);
}
END_TEST

static bool take_all_addresses(void *unused, double done) {
    (void)unused;
    if (done == 0)
        limit_addresses(1 << 20);
    return true;
}

TEST(a_failed_allocation_is_an_error) {
    g_autoptr(pav_process) process = make_process(DMPA, NULL);
    pav_growth *growth = NULL;
    pav_error before_start, in_measuring;
    struct rlimit before = limit_addresses(1 << 20);
    pav_status reserving = pav_growth_new(&growth, process, 1000000, &before_start);
    setrlimit(RLIMIT_AS, &before);
    pav_status measuring =
        pav_simulate(process, &(pav_simulation){ONE_RUN(1000000), .degrees = true},
                     &(pav_control){1, take_all_addresses, NULL}, &in_measuring);
    setrlimit(RLIMIT_AS, &before);
    ck_assert_int_eq(reserving, PAV_LIMIT);
    assert_contains(before_start.message, "refuses the memory for a graph of 1000000 steps");
    ck_assert_int_eq(measuring, PAV_LIMIT);
    assert_contains(in_measuring.message, "not enough memory");
}
END_TEST
#endif
