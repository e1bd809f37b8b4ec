#include "networks/graph/growth/histories.h"

#include "base/rational.h"
#include "networks/graph/graph.h"

typedef struct {
    pav_exact_step step;
    const void *params;
    pav_history_visitor visit;
    void *data;
    pav_edge *edges;
    uint8_t *groups;
    pav_candidate *nodes;
    pav_graph graph;
    size_t final_edges;
    mpq_srcptr probability;
    bool stopped;
} walk;

void pav_candidate_weight(mpq_ptr weight, const pav_candidate *candidate, pav_direction direction,
                          mpq_srcptr delta) {
    mpz_mul_ui(mpq_numref(weight), mpq_numref(delta), candidate->nodes);
    mpz_addmul_ui(mpq_numref(weight), mpq_denref(delta), candidate->degree[direction]);
    mpz_set(mpq_denref(weight), mpq_denref(delta));
    mpq_canonicalize(weight);
}

static void add_node(walk *path, pav_group group) {
    path->groups[path->graph.node_count] = (uint8_t)group;
    path->nodes[path->graph.node_count++] = (pav_candidate){.nodes = 1, .group = group};
}

static void add_edge(walk *path, pav_edge edge) {
    path->edges[path->graph.edge_count++] = edge;
    path->nodes[edge.source].degree[PAV_OUT]++;
    path->nodes[edge.target].degree[PAV_IN]++;
}

static void follow_branch(void *data, const pav_branch *branch);

static void go_on(walk *path) {
    if (path->graph.edge_count == path->final_edges)
        path->stopped = !path->visit(path->data, &path->graph, path->probability);
    else
        path->step(path->params, path->nodes, (uint32_t)path->graph.node_count, follow_branch,
                   path);
}

static void follow_branch(void *data, const pav_branch *branch) {
    walk *path = data;
    if (path->stopped)
        return;
    pav_graph graph_before = path->graph;
    mpq_srcptr probability_before = path->probability;
    pav_scoped(mpq) probability;
    mpq_init(probability);
    mpq_mul(probability, probability_before, branch->chance);
    path->probability = probability;
    if (MAX(branch->edge.source, branch->edge.target) == path->graph.node_count)
        add_node(path, branch->newcomer);
    add_edge(path, branch->edge);
    go_on(path);
    path->nodes[branch->edge.source].degree[PAV_OUT]--;
    path->nodes[branch->edge.target].degree[PAV_IN]--;
    path->graph = graph_before;
    path->probability = probability_before;
}

/* As if every step had a positive chance. Stops counting once past the limit. */
static double most_histories(double nodes, double kinds_of_birth, unsigned steps, double so_far) {
    if (steps == 0 || so_far > PAV_MAX_HISTORIES)
        return so_far;
    double with_birth =
        most_histories(nodes + 1, kinds_of_birth, steps - 1, so_far * kinds_of_birth * nodes);
    if (with_birth > PAV_MAX_HISTORIES)
        return with_birth;
    return with_birth + most_histories(nodes, kinds_of_birth, steps - 1, so_far * nodes * nodes);
}

pav_status pav_walk_histories(const pav_process *process, pav_exact_step step, const void *params,
                              unsigned steps, pav_history_visitor visit, void *data,
                              pav_error *error) {
    const pav_graph *initial = &process->initial;
    if (most_histories((double)initial->node_count, initial->groups ? 4 : 2, steps, 1) >
        PAV_MAX_HISTORIES)
        return pav_fail(error, PAV_LIMIT, "%u steps may have more than %d histories, the limit",
                        steps, PAV_MAX_HISTORIES);
    g_autofree pav_edge *edges = g_new(pav_edge, initial->edge_count + steps);
    g_autofree uint8_t *groups = g_new(uint8_t, initial->node_count + steps);
    g_autofree pav_candidate *nodes = g_new0(pav_candidate, initial->node_count + steps);
    pav_scoped(mpq) certain;
    mpq_init(certain);
    mpq_set_ui(certain, 1, 1);
    walk path = {.step = step,
                 .params = params,
                 .visit = visit,
                 .data = data,
                 .edges = edges,
                 .groups = groups,
                 .nodes = nodes,
                 .graph = {.edges = edges, .groups = initial->groups ? groups : NULL},
                 .final_edges = initial->edge_count + steps,
                 .probability = certain};
    for (size_t node = 0; node < initial->node_count; node++)
        add_node(&path, pav_node_group(initial, node));
    for (size_t i = 0; i < initial->edge_count; i++)
        add_edge(&path, initial->edges[i]);
    go_on(&path);
    return path.stopped ? PAV_STOPPED : PAV_OK;
}
