/* The papers' steps word for word, rejection loops included, with no thought of speed. */
#include "models.h"

enum { PATIENCE = 10000 };

literal_model literal_model_of(const char *params) {
    literal_model model = {.pa = is_pa(params)};
    if (model.pa) {
        g_auto(pav_pa_params) pa;
        parse_pa(&pa, params);
        model.values = (pav_dmpa_params_d){.p = mpq_get_d(pa.alpha),
                                           .q = mpq_get_d(pa.gamma),
                                           .delta_in = mpq_get_d(pa.delta_in),
                                           .delta_out = mpq_get_d(pa.delta_out)};
    } else {
        g_auto(pav_dmpa_params) dmpa;
        parse_dmpa(&dmpa, params);
        pav_dmpa_params_get_d(&model.values, &dmpa);
    }
    return model;
}

static uint32_t add_node(literal_graph *grown, pav_group group) {
    size_t node = grown->graph.node_count++;
    grown->groups[node] = (uint8_t)group;
    grown->degree[PAV_IN][node] = grown->degree[PAV_OUT][node] = 0;
    return (uint32_t)node;
}

static void link_nodes(literal_graph *grown, uint32_t source, uint32_t target) {
    grown->edges[grown->graph.edge_count++] = (pav_edge){source, target};
    grown->degree[PAV_OUT][source]++;
    grown->degree[PAV_IN][target]++;
}

/* "with probability proportional to d(u) + delta" */
static uint32_t sample(const literal_graph *grown, const literal_model *model,
                       pav_direction direction, pav_random *random) {
    double delta = direction == PAV_IN ? model->values.delta_in : model->values.delta_out;
    size_t nodes = grown->graph.node_count;
    double rest =
        pav_random_unit(random) * ((double)grown->graph.edge_count + delta * (double)nodes);
    uint32_t node = 0;
    for (; node + 1 < nodes; node++) {
        rest -= grown->degree[direction][node] + delta;
        if (rest < 0)
            break;
    }
    return node;
}

static void pa_step(literal_graph *grown, const literal_model *model, pav_random *random) {
    double scheme = pav_random_unit(random), alpha = model->values.p, gamma = model->values.q;
    uint32_t by_in = sample(grown, model, PAV_IN, random);
    uint32_t by_out = sample(grown, model, PAV_OUT, random);
    if (scheme < alpha)
        link_nodes(grown, add_node(grown, PAV_RED), by_in);
    else if (scheme < 1 - gamma)
        link_nodes(grown, by_out, by_in);
    else
        link_nodes(grown, by_out, add_node(grown, PAV_RED));
}

/* Step iii of each event, for the colours of the paper's u and v. */
static double link_chance(const pav_dmpa_params_d *values, int event, pav_group u, pav_group v) {
    double rho_red = values->rho_red[event - 1], rho_blue = values->rho_blue[event - 1];
    if (u == v)
        return u == PAV_RED ? rho_red : rho_blue;
    if (event == 1)
        return u == PAV_RED ? 1 - rho_red : 1 - rho_blue;
    return u == PAV_RED ? 1 - rho_blue : 1 - rho_red;
}

static bool dmpa_step(literal_graph *grown, const literal_model *model, pav_random *random) {
    const pav_dmpa_params_d *values = &model->values;
    double draw = pav_random_unit(random);
    int event = draw < values->p ? 1 : draw < values->p + values->q ? 2 : 3;
    pav_group newcomer = pav_random_unit(random) < values->r ? PAV_RED : PAV_BLUE;
    for (int round = 0; round < PATIENCE; round++) {
        uint32_t u = sample(grown, model, event == 1 ? PAV_IN : PAV_OUT, random);
        uint32_t v = event == 3 ? sample(grown, model, PAV_IN, random) : 0;
        pav_group v_colour = event == 3 ? grown->groups[v] : newcomer;
        if (pav_random_unit(random) >= link_chance(values, event, grown->groups[u], v_colour))
            continue;
        if (event != 3)
            v = add_node(grown, newcomer);
        link_nodes(grown, event == 1 ? v : u, event == 1 ? u : v);
        return true;
    }
    return false;
}

bool literal_run(literal_graph *grown, const literal_model *model, const pav_graph *initial,
                 unsigned steps, pav_random *random) {
    grown->graph = (pav_graph){.edges = grown->edges, .groups = model->pa ? NULL : grown->groups};
    for (uint32_t node = 0; !initial && node < (model->pa ? 1U : 2U); node++)
        link_nodes(grown, add_node(grown, node ? PAV_BLUE : PAV_RED), node);
    for (size_t node = 0; initial && node < initial->node_count; node++)
        add_node(grown, initial->groups[node]);
    for (size_t i = 0; initial && i < initial->edge_count; i++)
        for (uint32_t copy = 0; copy < (initial->counts ? initial->counts[i] : 1); copy++)
            link_nodes(grown, initial->edges[i].source, initial->edges[i].target);
    for (unsigned step = 0; step < steps; step++)
        if (model->pa)
            pa_step(grown, model, random);
        else if (!dmpa_step(grown, model, random))
            return false;
    return true;
}
