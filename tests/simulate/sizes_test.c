/* How much pav_simulate holds at a time, and the largest plans that it takes. */
#include "models.h"
#include "networks/graph/growth/growth.h"
#include "networks/graph/reciprocity.h"
#include "networks/simulate/work.h"

typedef struct {
    uint64_t taken, in_first_batch;
} tally;

static bool count(void *data, G_GNUC_UNUSED const pav_snapshot *snapshot) {
    ((tally *)data)->taken++;
    return true;
}

static bool stop_at_first_report(void *data, double done) {
    tally *seen = data;
    seen->in_first_batch = seen->taken;
    return done == 0;
}

/* A batch is about 2^18 steps, in which a run counts for 100 more. */
static const struct {
    pav_simulation plan;
    uint64_t length, runs_at_once;
} batches[] = {
    {{.checkpoint_count = 1}, 156, 1024},
    {{.checkpoint_count = 1}, 155, 1029},
    {{.checkpoint_count = 1, .graph = true}, 156, 1},
    {{.checkpoint_count = 1, .counts_only = true}, 155, 1088},
    {{.checkpoint_count = 1, .counts_only = true}, 8000, 64},
    {{.checkpoint_count = 256, .counts_only = true}, 256, 512},
    {{.checkpoint_count = 32, .degrees = true}, 32, 32},
    {{.checkpoint_count = 32, .pairs = &(const pav_edge){0, 1}, .pair_count = 1}, 32, 32},
    {{.checkpoint_count = 1025, .degrees = true}, 1025, 1}};

TEST_EACH(a_batch_is_bounded_in_steps_and_in_snapshots, batches) {
    g_autoptr(pav_process) process = make_process(DMPA, NULL);
    pav_simulation plan = batches[_i].plan;
    g_autofree uint64_t *checkpoints = g_new(uint64_t, plan.checkpoint_count);
    for (size_t k = 0; k < plan.checkpoint_count; k++)
        checkpoints[k] = batches[_i].length + 1 + k - plan.checkpoint_count;
    tally seen = {0};
    plan.checkpoints = checkpoints;
    plan.runs = 1000000;
    plan.take = count;
    plan.data = &seen;
    pav_control control = {1, stop_at_first_report, &seen};
    ck_assert_int_eq(pav_simulate(process, &plan, &control, NULL), PAV_STOPPED);
    ck_assert_uint_eq(seen.in_first_batch, batches[_i].runs_at_once * plan.checkpoint_count);
    ck_assert_uint_eq(seen.taken, seen.in_first_batch);
}
END_TEST

typedef struct {
    GString *events;
    double scale;
} diary;

static bool note_snapshot(void *data, const pav_snapshot *snapshot) {
    g_string_append_printf(((diary *)data)->events, "row%d ", (int)snapshot->steps);
    return true;
}

static bool note_report(void *data, double done) {
    diary *log = data;
    g_string_append_printf(log->events, "%.0f ", done * log->scale);
    return true;
}

/* A report is due after 2^19 steps and comes within 2^20, or after measuring 4096 edges. */
static const struct {
    bool counts_only;
    uint64_t runs, checkpoints[3];
    const char *events;
} paces[] = {
    {true,
     1,
     {524287, 524288, 1600000},
     "0 row524287 524288 row524288 1572864 row1600000 1600000 "},
    {true, 2, {1, 2, 600000}, "0 row1 row2 1048580 row600000 row1 row2 row600000 1200000 "},
    {false, 1, {4093, 4094, 4095}, "0 row4093 row4094 4094 row4095 4095 4095 "},
    {false, 1, {0, 1, 2}, "0 row0 row1 row2 2 "}};

TEST_EACH(rows_and_progress_go_out_within_a_long_run, paces) {
    g_autoptr(pav_process) process = make_process(DMPA, NULL);
    g_autoptr(GString) events = g_string_new(NULL);
    diary log = {events, (double)(paces[_i].runs * paces[_i].checkpoints[2])};
    const pav_simulation plan = {.runs = paces[_i].runs,
                                 .checkpoints = paces[_i].checkpoints,
                                 .checkpoint_count = 3,
                                 .counts_only = paces[_i].counts_only,
                                 .take = note_snapshot,
                                 .data = &log};
    ck_assert(!pav_simulate(process, &plan, &(pav_control){1, note_report, &log}, NULL));
    ck_assert_str_eq(events->str, paces[_i].events);
}
END_TEST

TEST_CASES(the_shortest_runs_report_a_fraction, 2) {
    g_autoptr(pav_process) process = make_process(PA, NULL);
    g_autoptr(GString) events = g_string_new(NULL);
    diary log = {events, 100};
    const pav_simulation plan = {.runs = 1,
                                 .checkpoints = (uint64_t[]){(uint64_t)_i},
                                 .checkpoint_count = 1,
                                 .take = note_snapshot,
                                 .data = &log};
    ck_assert(!pav_simulate(process, &plan, &(pav_control){1, note_report, &log}, NULL));
    ck_assert_str_eq(events->str, _i ? "0 row1 100 " : "0 row0 0 ");
}
END_TEST

TEST(no_pair_or_edge_beyond_those_given_is_counted) {
    const pav_edge edges[] = {{0, 1}, {1, 0}, {0, 1}, {1, 0}};
    pav_pair_count counts[] = {{0, 0, PAV_NEVER}, {0, 0, PAV_NEVER}};
    pav_count_pairs(counts, &(pav_simulation){.pairs = edges, .pair_count = 1},
                    &(pav_graph){.edges = edges, .edge_count = 3, .node_count = 2}, 0, 1);
    ck_assert_mem_eq(counts, ((pav_pair_count[]){{2, 1, 1}, {0, 0, PAV_NEVER}}), sizeof counts);
}
END_TEST

TEST(the_largest_plans_are_taken) {
    g_autoptr(pav_process) process = make_process(DMPA, NULL);
    g_autofree uint64_t *checkpoints = g_new(uint64_t, PAV_MAX_CHECKPOINTS);
    for (size_t k = 0; k < PAV_MAX_CHECKPOINTS; k++)
        checkpoints[k] = k;
    pav_edge pairs[PAV_MAX_PAIRS];
    for (uint32_t k = 0; k < PAV_MAX_PAIRS; k++)
        pairs[k] = (pav_edge){k, k + 1};
    tally seen = {0};
    pav_simulation plan = {.first_run = UINT64_MAX - 1,
                           .runs = 2,
                           .checkpoints = checkpoints,
                           .checkpoint_count = 2,
                           .pairs = pairs,
                           .pair_count = PAV_MAX_PAIRS,
                           .take = count,
                           .data = &seen};
    ck_assert_int_eq(pav_simulate(process, &plan, NULL, NULL), PAV_OK);
    plan.runs = 1;
    plan.pair_count = 0;
    plan.checkpoint_count = PAV_MAX_CHECKPOINTS;
    ck_assert_int_eq(pav_simulate(process, &plan, NULL, NULL), PAV_OK);
    ck_assert_uint_eq(seen.taken, 4 + PAV_MAX_CHECKPOINTS);
}
END_TEST

TEST(the_ends_of_each_range_are_taken) {
    g_auto(pav_dmpa_params) params;
    parse_dmpa(&params,
               "r=0.5 p=0.5 q=0.25 rho_red=1e-90 rho_blue=0.5 delta_in=1e-90 delta_out=1e90");
    const uint64_t most = PAV_CHAIN_MAX_STEPS;
    g_autoptr(pav_process) vast = NULL;
    ck_assert(!pav_dmpa_process_from_counts(&vast, &params,
                                            &(pav_counts){most, {most, most}, {1, 2}}, NULL));
}
END_TEST

TEST(memory_is_counted_for_likely_births_and_for_what_is_measured) {
    g_autoptr(pav_process) pa = make_process(PA, &lopsided_graph);
    g_autoptr(pav_process) dmpa = make_process(DMPA, &lopsided_graph);
    const uint64_t steps = 1000001, edges = steps + 3, nodes = 3 + 600000 + 5000;
    ck_assert_uint_eq(pav_likely_nodes(pa, steps), nodes);
    ck_assert_uint_eq(pav_likely_nodes(dmpa, steps), nodes);
    ck_assert_uint_eq(pav_likely_nodes(pa, 10), 13);
    const uint64_t bare = sizeof(pav_growth) + 8 * edges;
    ck_assert_uint_eq(pav_growth_bytes(pa, steps, false), bare + 4 * pav_reciprocity_scratch(3, 3));
    ck_assert_uint_eq(pav_growth_bytes(dmpa, steps, true),
                      bare + edges + nodes + 4 * pav_reciprocity_scratch(edges, nodes));
}
END_TEST

TEST_CASES(the_initial_nodes_and_edges_both_count_towards_the_limit, 2) {
    const pav_graph start = {.edges = &(const pav_edge){0, 0},
                             .edge_count = 1,
                             .node_count = _i ? 5 : 1,
                             .counts = (const uint32_t[]){_i ? 1 : 5}};
    g_autoptr(pav_process) process = make_process(PA, &start);
    pav_growth *growth = NULL;
    pav_error error;
    ck_assert_int_eq(pav_growth_new(&growth, process, PAV_GROWTH_MAX_EDGES - 4, &error), PAV_LIMIT);
    assert_contains(error.message, "pass the limit");
}
END_TEST

TEST(a_graph_grows_to_the_end_of_a_round_and_no_further) {
    g_autoptr(pav_process) process = make_process(PA, NULL);
    g_autoptr(pav_growth) growth = make_growth(process, 16);
    ck_assert_uint_eq(growth->capacity, 1 + 16);
    for (uint64_t steps = 1; steps <= 16; steps++) {
        pav_growth_advance_to(growth, steps);
        ck_assert_uint_eq(growth->grown.edges, steps <= 8 ? 1 + 8 : 1 + 16);
    }
}
END_TEST
