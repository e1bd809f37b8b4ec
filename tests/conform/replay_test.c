#include "networks/conform/replay.h"
#include "networks/dmpa/params.h"
#include "support/test.h"

#include <paverify/conform.h>

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_conform, pav_conform_free)

enum { ROOM = 3000, TALLIES = sizeof(pav_tallies) / sizeof(pav_tally) };

typedef struct {
    pav_edge edges[ROOM];
    uint8_t groups[ROOM];
    int32_t degree[2][ROOM];
    uint32_t edge_count, node_count;
} history;

static void draw_history(history *past, pav_random *random, uint32_t edges) {
    *past = (history){
        .groups = {PAV_RED, PAV_BLUE}, .edges = {{0, 1}}, .edge_count = edges, .node_count = 2};
    for (uint32_t i = 1; i < edges; i++) {
        uint32_t ends[2];
        for (int end = 0; end < 2; end++)
            ends[end] = (uint32_t)(pow(pav_random_unit(random), 3) * past->node_count);
        if (pav_random_below(random, 4) == 0) {
            past->groups[past->node_count] = (uint8_t)pav_random_below(random, 2);
            ends[pav_random_below(random, 2)] = past->node_count++;
        }
        past->edges[i] = (pav_edge){ends[0], ends[1]};
    }
    for (uint32_t i = 0; i < edges; i++) {
        past->degree[PAV_OUT][past->edges[i].source]++;
        past->degree[PAV_IN][past->edges[i].target]++;
    }
}

TEST(class_weights_equal_a_recount) {
    pav_random random = test_random(0);
    g_autofree history *past = g_new(history, 1);
    g_autofree pav_replayed_node *nodes = g_new0(pav_replayed_node, ROOM);
    draw_history(past, &random, ROOM - 1);
    pav_classes classes = pav_classes_start(nodes, past->groups, 2);
    for (uint32_t i = 0; i < past->edge_count; i++)
        pav_classes_add_edge(&classes, past->edges[i]);
    pav_class_sums sums[2][2] = {0};
    for (uint32_t v = 0, n = past->node_count; v < n; v++)
        for (int direction = 0; direction < 2; direction++) {
            int32_t own = past->degree[direction][v], other = past->degree[1 - direction][v];
            const bool member[PAV_CLASSES] = {own >= 1,   own >= 2,     own >= 4,    own >= 16,
                                              own >= 128, other >= 1,   other >= 2,  other >= 8,
                                              v == 0,     v == 1,       v < 2,       v < 16,
                                              v >= n / 2, v + 256 >= n, v + 16 >= n, v + 1 == n};
            pav_class_sums *sum = &sums[direction][past->groups[v]];
            for (int i = 0; i < PAV_CLASSES; i++) {
                sum->degree[i] += member[i] * own;
                sum->nodes[i] += member[i];
            }
            sum->all_degree += own;
            sum->all_nodes++;
        }
    ck_assert_mem_eq(classes.sums, sums, sizeof sums);
}
END_TEST

/* Section 2.1 of the paper, node by node: the chance that an edge is proposed and accepted. */
static double odds(const history *past, pav_edge edge, int event) {
    static const double rho[2][3] = {{0.7, 0.2, 0.55}, {0.9, 0.4, 0.15}};
    double same = rho[past->groups[edge.target]][event];
    return (event == 0 ? 1 : past->degree[PAV_OUT][edge.source] + 0.3) *
           (event == 1 ? 1 : past->degree[PAV_IN][edge.target] + 2.5) *
           (past->groups[edge.source] == past->groups[edge.target] ? same : 1 - same);
}

typedef struct {
    double mean[TALLIES][PAV_CLASSES], spare_variance[TALLIES][PAV_CLASSES];
} moments;

static void add_event(moments *sums, history *past, pav_replay *replay, int event, double chance) {
    uint32_t n = past->node_count, count = event == 2 ? n * n : n;
    double total = 0;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t k = 0; k < count; k++) {
            pav_edge edge = {event == 0 ? n : k % n, event == 1 ? n : event == 0 ? k : k / n};
            if (pass == 0) {
                total += odds(past, edge, event);
                continue;
            }
            past->edges[past->edge_count] = edge;
            memset(replay->epochs, 0, sizeof replay->epochs[0]);
            pav_graph graph = {past->edges, past->edge_count + 1, n + 1, past->groups, NULL};
            require(pav_replay_run(replay, &graph, NULL) == PAV_OK, "a valid run");
            const pav_tally *tallies = (const void *)replay->epochs;
            double weight = chance * odds(past, edge, event) / total;
            for (int t = 0; t < TALLIES; t++)
                for (int i = 0; i < PAV_CLASSES; i++) {
                    double excess = tallies[t].excess[i];
                    require(fabs(excess) <= 1 + 1e-15, "an increment above 1");
                    sums->mean[t][i] += weight * excess;
                    sums->spare_variance[t][i] +=
                        weight * (tallies[t].variance[i] - excess * excess);
                }
        }
}

/* What the error level rests on, summed over every possible next step and so free of noise. */
TEST_CASES(every_increment_has_mean_zero_and_its_stated_variance, 4) {
    g_auto(pav_dmpa_params) params;
    pav_dmpa_params_init(&params);
    g_autofree pav_replay *replay = g_new0(pav_replay, 1);
    ck_assert_int_eq(pav_dmpa_params_parse(
                         &params,
                         "r=0.3 p=0.2 q=0.1 rho_red1=0.7 rho_red2=0.2 rho_red3=0.55 "
                         "rho_blue1=0.9 rho_blue2=0.4 rho_blue3=0.15 delta_in=2.5 delta_out=0.3",
                         NULL),
                     PAV_OK);
    ck_assert_int_eq(pav_step_law_of_dmpa(&replay->law, &params, NULL), PAV_OK);
    pav_random random = test_random((uint64_t)_i);
    g_autofree history *past = g_new(history, 1);
    draw_history(past, &random, 1 + 30 * (uint32_t)_i);
    replay->initial_edges = past->edge_count;
    moments sums = {0};
    for (int group = 0; group < 2; group++) {
        past->groups[past->node_count] = (uint8_t)group;
        add_event(&sums, past, replay, 0, 0.2 * (group == PAV_RED ? 0.3 : 0.7));
        add_event(&sums, past, replay, 1, 0.1 * (group == PAV_RED ? 0.3 : 0.7));
    }
    add_event(&sums, past, replay, 2, 0.7);
    for (int t = 0; t < TALLIES; t++)
        for (int i = 0; i < PAV_CLASSES; i++)
            require(fabs(sums.mean[t][i]) < 1e-13 && fabs(sums.spare_variance[t][i]) < 1e-13,
                    "tally %d, outcome %d: %g, %g", t, i, sums.mean[t][i],
                    sums.spare_variance[t][i]);
}
END_TEST

static pav_status start(pav_conform **conform, const char *text, pav_error *error) {
    g_auto(pav_dmpa_params) params;
    pav_dmpa_params_init(&params);
    PAV_TRY(pav_dmpa_params_parse(&params, text, error));
    return pav_dmpa_conform_new(conform, &params, 0, error);
}

#define EVEN "rho_red=0.5 rho_blue=0.5 delta=1"

/* Nodes 3 (red) and 1 (blue) are the initial graph; 0 is red and 2 blue. */
static const struct {
    const char *params;
    pav_edge step;
    const char *reason;
} steps[] = {{"r=0.5 p=0.2 q=0.2 " EVEN, {0, 3}, NULL},
             {"r=0.5 p=0.2 q=0.2 " EVEN, {0, 0}, "a new node links to itself"},
             {"r=0.5 p=0.2 q=0.2 " EVEN, {0, 2}, "both of its nodes are new"},
             {"r=0.5 p=0 q=0.2 " EVEN, {0, 3}, "its source is new"},
             {"r=0.5 p=0.2 q=0 " EVEN, {3, 0}, "its target is new"},
             {"r=0.5 p=0.3 q=0.7 " EVEN, {3, 1}, "it joins two existing nodes"},
             {"r=0.5 p=0.3 q=0.699999999999999999999999 " EVEN, {3, 1}, NULL},
             {"r=1 p=0.2 q=0.2 " EVEN, {3, 2}, "a group that has chance 0"},
             {"r=1 p=0.2 q=0.2 " EVEN, {1, 0}, NULL},
             {"r=0.5 p=0.2 q=0.2 rho_red=1 rho_blue=0.5 delta=1", {1, 3}, "never accepted"},
             {"r=0.5 p=0.2 q=0.2 rho_red=1 rho_blue=0.5 delta=1", {3, 1}, NULL}};

TEST_EACH(steps_of_chance_zero_refute, steps) {
    g_autoptr(pav_conform) conform = NULL;
    pav_error error;
    assert_ok(start(&conform, steps[_i].params, &error), &error);
    const pav_edge edges[] = {{3, 3}, {1, 1}, steps[_i].step};
    pav_graph graph = {edges, 3, 4, (uint8_t[]){PAV_RED, PAV_BLUE, PAV_BLUE, PAV_RED}, NULL};
    assert_ok(pav_conform_add_graph(conform, &graph, &error), &error);
    const pav_conformance *result = pav_conform_result(conform);
    ck_assert_int_eq(result->verdict, steps[_i].reason ? PAV_REFUTED : PAV_UNDECIDED);
    if (!steps[_i].reason)
        return;
    ck_assert(result->impossible_count == 1 && !result->impossible->file &&
              result->impossible->line == 3);
    assert_contains(result->impossible->reason, steps[_i].reason);
}
END_TEST

static bool stop(void *unused, double done) {
    (void)unused;
    return done < 0.5;
}

TEST(what_cannot_be_judged_is_refused) {
    g_autoptr(pav_conform) conform = NULL;
    pav_error error;
    ck_assert_int_eq(start(&conform, "r=1e-101 p=0.2 q=0.2 " EVEN, &error), PAV_LIMIT);
    pav_conform_free(conform);
    assert_ok(start(&conform, "r=0.5 p=0.2 q=0.2 " EVEN, &error), &error);
    const pav_edge edges[] = {{1, 1}, {0, 0}};
    const uint8_t groups[] = {PAV_RED, PAV_BLUE};
    const pav_graph graphs[] = {{edges, 2, 2, NULL, NULL},
                                {edges, 1, 2, groups, NULL},
                                {edges, 2, 1, groups, NULL},
                                {edges, 2, 2, groups, (uint32_t[]){1, 0}}};
    const char *causes[] = {"needs the nodes' groups", "after 1 of 2 edges", "node_count",
                            "multiplicity 0"};
    for (size_t i = 0; i < G_N_ELEMENTS(graphs); i++) {
        ck_assert_int_eq(pav_conform_add_graph(conform, &graphs[i], &error), PAV_INVALID);
        assert_contains(error.message, causes[i]);
    }
    ck_assert_int_eq(pav_conform_result(conform)->verdict, PAV_UNDECIDED);

    pav_edge_list *list = NULL;
    const char *path = test_write("e.csv", "run,source,target,source_group,target_group\n"
                                           "0,1,1,r,r\n0,2,2,b,b\n1,1,1,r,r\n1,2,2,b,b\n");
    assert_ok(pav_edge_list_read(&list, path, NULL, NULL, &error), &error);
    ck_assert_int_eq(pav_conform_add_list(conform, list, &(pav_control){.progress = stop}, NULL),
                     PAV_STOPPED);
    ck_assert_uint_eq(pav_conform_result(conform)->runs, 1);
    pav_edge_list_free(list);
}
END_TEST
