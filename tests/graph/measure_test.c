#include "networks/graph/reciprocity.h"
#include "support/test.h"

#include <paverify/measure.h>

enum { NODES = 12 };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_measures, pav_measures_clear)

typedef struct {
    pav_edge edges[200];
    uint32_t counts[200];
    uint8_t groups[NODES];
    uint64_t matrix[NODES][NODES], degree[2][NODES];
    pav_graph graph;
} sample;

static void draw(sample *drawn, pav_random *random) {
    size_t nodes = 1 + pav_random_below(random, NODES);
    uint64_t most = pav_random_below(random, 2) ? 1 : 3000;
    *drawn = (sample){.graph = {drawn->edges, pav_random_below(random, 1 + nodes * nodes), nodes,
                                drawn->groups, most > 1 ? drawn->counts : NULL}};
    for (size_t node = 0; node < nodes; node++)
        drawn->groups[node] = (uint8_t)pav_random_below(random, 2);
    for (size_t i = 0; i < drawn->graph.edge_count; i++) {
        pav_edge *edge = &drawn->edges[i];
        edge->source = (uint32_t)pav_random_below(random, nodes);
        edge->target = (uint32_t)pav_random_below(random, 1 + pav_random_below(random, nodes));
        drawn->counts[i] = (uint32_t)(1 + pav_random_below(random, most));
        drawn->matrix[edge->source][edge->target] += drawn->counts[i];
        drawn->degree[PAV_OUT][edge->source] += drawn->counts[i];
        drawn->degree[PAV_IN][edge->target] += drawn->counts[i];
    }
}

static void add_entry(pav_ratio *ratio, pav_convention convention, uint64_t there, uint64_t back,
                      bool loop) {
    const char *name = pav_convention_name(convention);
    if (convention == PAV_RECIPROCITY_OF_PAIRS) {
        ratio->numerator += !loop && there && back;
        ratio->denominator += !loop && (there || back);
        return;
    }
    if (strstr(name, "collapsed"))
        there = there > 0;
    ratio->numerator += !loop || strstr(name, "mutual_loops") ? MIN(there, back) : 0;
    ratio->denominator += !loop || !strstr(name, "without_loops") ? there : 0;
}

static uint64_t count_nodes(const sample *drawn, int direction, int group, uint64_t least,
                            uint64_t most) {
    uint64_t count = 0;
    for (size_t node = 0; node < drawn->graph.node_count; node++)
        count += drawn->groups[node] == group && drawn->degree[direction][node] >= least &&
                 drawn->degree[direction][node] <= most;
    return count;
}

static void check_reciprocity(const sample *drawn, const pav_measures *measures) {
    for (pav_convention convention = 0; convention < PAV_CONVENTIONS; convention++) {
        pav_ratio expected = {0}, found = measures->reciprocity[convention];
        for (int i = 0; i < NODES; i++)
            for (int j = 0; j < (convention == PAV_RECIPROCITY_OF_PAIRS ? i : NODES); j++)
                add_entry(&expected, convention, drawn->matrix[i][j], drawn->matrix[j][i], i == j);
        require(found.numerator == expected.numerator && found.denominator == expected.denominator,
                "%s", pav_convention_name(convention));
    }
    uint64_t alone = 0;
    require(pav_graph_reciprocated(&alone, &drawn->graph, NULL) == PAV_OK &&
                alone == measures->reciprocity[PAV_RECIPROCITY].numerator,
            "the two counts of reciprocated edges differ");
}

static void check_degrees(const sample *drawn, const pav_measures *measures, int direction,
                          int group) {
    uint64_t total = 0, degree = 0;
    for (size_t i = 0; i < measures->degrees.count; i++) {
        const pav_degree_count *row = &measures->degrees.items[i];
        require(i == 0 || row->degree > row[-1].degree, "degrees must rise");
        uint64_t nodes = count_nodes(drawn, direction, group, row->degree, row->degree);
        require(row->nodes[direction][group] == nodes, "nodes of a degree");
        total += nodes;
        degree += nodes * row->degree;
    }
    require(total == count_nodes(drawn, direction, group, 0, UINT64_MAX), "a degree is missing");
    require(total == measures->group_nodes[group], "nodes of a group");
    require(group == PAV_BLUE || measures->theta[direction].numerator == degree, "theta");
    for (size_t i = 0; i < measures->ceiling_count; i++) {
        const pav_ceiling_ratio *row = &measures->ceiling[i];
        require(i >= 100 || row->k == i + 1, "every small k");
        require(row->top[direction][group] ==
                    count_nodes(drawn, direction, group, row->k, UINT64_MAX),
                "top");
    }
}

TEST(statistics_meet_their_definitions) {
    pav_random random = test_random(0);
    for (int i = 0; i < test_count(400); i++) {
        sample drawn;
        draw(&drawn, &random);
        g_auto(pav_measures) measures = {0};
        require(pav_graph_measure(&measures, &drawn.graph, NULL) == PAV_OK, "a valid graph");
        check_reciprocity(&drawn, &measures);
        for (int cell = 0; cell < 4; cell++)
            check_degrees(&drawn, &measures, cell / 2, cell % 2);
    }
}
END_TEST

/* Red 0 is followed by blue 1 and 2, and follows 1. */
TEST(the_ceiling_ratio_is_that_of_the_paper) {
    const pav_edge edges[] = {{0, 1}, {0, 2}, {1, 0}};
    const uint8_t groups[] = {PAV_RED, PAV_BLUE, PAV_BLUE};
    g_auto(pav_measures) measures = {0};
    ck_assert_int_eq(pav_graph_measure(&measures, &(pav_graph){edges, 3, 3, groups, NULL}, NULL),
                     PAV_OK);
    ck_assert_uint_eq(measures.ceiling_count, 1);
    ck_assert_double_eq(measures.ceiling[0].ratio, (1.0 / 1) * (2.0 / 1));
}
END_TEST

/* The filter keeps few edges; it gives up; it is not used. */
static const size_t sizes[] = {20000, 250000, 300000};

TEST_EACH(a_large_graph_needs_no_clean_scratch, sizes) {
    const size_t count = sizes[_i];
    enum { HUBS = 300 };
    pav_random random = test_random(1);
    g_autofree pav_edge *edges = g_new(pav_edge, count);
    g_autofree int(*matrix)[HUBS] = g_malloc0(HUBS * sizeof *matrix);
    uint64_t expected = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t from = edges[i].source = (uint32_t)pav_random_below(&random, HUBS);
        uint32_t to = edges[i].target = (uint32_t)pav_random_below(&random, HUBS);
        expected += ++matrix[from][to] <= matrix[to][from] && from != to ? 2 : 0;
    }
    size_t bytes = sizeof(uint32_t) * pav_reciprocity_scratch(count, HUBS);
    g_autofree uint32_t *scratch = memset(g_malloc(bytes), 0xFF, bytes);
    ck_assert_uint_eq(pav_reciprocated(&(pav_graph){edges, count, HUBS, NULL, NULL}, scratch),
                      expected);
}
END_TEST

static const char *refusal(pav_graph graph) {
    pav_error error;
    uint64_t count = 0;
    g_auto(pav_measures) measures = {0};
    ck_assert_int_ne(pav_graph_reciprocated(&count, &graph, NULL), PAV_OK);
    ck_assert_int_ne(pav_graph_measure(&measures, &graph, &error), PAV_OK);
    return test_format("%s", error.message);
}

TEST(invalid_graphs_are_refused) {
    const pav_edge edge = {0, 1};
    assert_contains(refusal((pav_graph){&edge, 1, 1, NULL, NULL}), "ends at node 1");
    assert_contains(refusal((pav_graph){&edge, 1, 2, (uint8_t[]){0, 2}, NULL}),
                    "node 1 is neither");
    assert_contains(refusal((pav_graph){&edge, 1, 2, NULL, (uint32_t[]){0}}), "multiplicity 0");
    assert_contains(refusal((pav_graph){&edge, 1, SIZE_MAX, NULL, NULL}), "at most 2147483647");
    enum { MANY = (1 << 21) + 1 };
    g_autofree pav_edge *loops = g_new0(pav_edge, MANY);
    g_autofree uint32_t *counts = memset(g_new(uint32_t, MANY), 0xFF, MANY * sizeof *counts);
    assert_contains(refusal((pav_graph){loops, (size_t)PAV_GRAPH_MAX + 1, 1, NULL, NULL}),
                    "at most 2147483647 edges");
    assert_contains(refusal((pav_graph){loops, MANY, 1, NULL, counts}), "more than 2^53");
}
END_TEST
