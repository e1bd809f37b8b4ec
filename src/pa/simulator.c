/* Grows the graph of arXiv:2103.07424, Section 1.1. See proofs-notes/simulators.md. */
#include "base/rational.h"
#include "graph/growth/growth.h"

typedef struct {
    pav_process process;
    double alpha; /* a draw below it is an alpha step; from there to birth_chance, a gamma step */
} pa_process;

enum { TARGET_DRAW = PAV_IN, SOURCE_DRAW = PAV_OUT, SCHEME_DRAW, DRAWS };

typedef struct {
    double draws[DRAWS][PAV_BLOCK];
    pav_gain gains[PAV_BLOCK];
    int32_t places[2][PAV_BLOCK];
} block;

/* The schemes come first, as they alone decide how many nodes each step finds. */
PAV_LANE void count_births(pav_growth *growth, block *steps, size_t length) {
    double birth_chance = growth->process->birth_chance;
    pav_gain edge = pav_gain_if(UINT64_MAX, PAV_GAIN_RED_IN) |
                    pav_gain_if(UINT64_MAX, PAV_GAIN_RED_OUT);
#pragma omp simd
    for (size_t i = 0; i < length; i++)
        steps->gains[i] = edge | pav_gain_if(pav_less(steps->draws[SCHEME_DRAW][i], birth_chance),
                                             PAV_GAIN_RED_NODES);
    pav_accumulate_gains(growth, steps->gains, length);
}

typedef struct {
    double alpha, birth_chance, delta[2], inverse_delta[2], nodes, edges;
} setting;

PAV_LANE void pick_ends(pav_edge *edge, block *steps, const setting *at, pav_gain gained, int i) {
    double scheme = steps->draws[SCHEME_DRAW][i];
    double new_source = pav_one_if(pav_less(scheme, at->alpha));
    double new_target = pav_one_if(pav_less(scheme, at->birth_chance)) - new_source;
    double nodes = at->nodes + pav_whole_to_real(pav_gain_of(gained, PAV_GAIN_RED_NODES));
    double edges = at->edges + i;
    pav_pick source = pav_pick_end(steps->draws[SOURCE_DRAW][i], new_source, edges, nodes,
                                   at->delta[PAV_OUT], at->inverse_delta[PAV_OUT]);
    pav_pick target = pav_pick_end(steps->draws[TARGET_DRAW][i], new_target, edges, nodes,
                                   at->delta[PAV_IN], at->inverse_delta[PAV_IN]);
    edge->source = source.node;
    edge->target = target.node;
    steps->places[PAV_OUT][i] = source.place;
    steps->places[PAV_IN][i] = target.place;
}

PAV_VECTOR_CLONES static void plan_pa_block(pav_growth *growth, block *steps, size_t length) {
    const pav_process *process = growth->process;
    pav_draw_rows(steps->draws, DRAWS, &growth->node_draws, length);
    count_births(growth, steps, length);
    const setting at = {.alpha = ((const pa_process *)process)->alpha,
                        .birth_chance = process->birth_chance,
                        .delta = {process->delta[0], process->delta[1]},
                        .inverse_delta = {1 / process->delta[0], 1 / process->delta[1]},
                        .nodes = (double)growth->grown.nodes[PAV_RED],
                        .edges = (double)growth->grown.edges};
    pav_edge *added = growth->edges + growth->grown.edges;
#pragma omp simd
    for (int i = 0; i < (int)length; i++)
        pick_ends(&added[i], steps, &at, growth->gained[i], i);
}

/* Every place is known before any is read, so the cache misses of a block overlap. */
static void add_block(pav_growth *growth, size_t length) {
    block steps;
    plan_pa_block(growth, &steps, length);
    pav_edge *edges = growth->edges, *added = edges + growth->grown.edges;
    for (size_t i = 0; i < length; i++) {
        added[i].source = edges[steps.places[PAV_OUT][i]].source;
        added[i].target = edges[steps.places[PAV_IN][i]].target;
    }
}

pav_status pav_pa_process_new(pav_process **process, const pav_pa_params *params,
                              const pav_graph *initial, pav_error *error) {
    static const pav_growth_rules rules = {.add_block = add_block};
    static const pav_edge loop = {0, 0};
    static const pav_graph one_loop = {.edges = &loop, .edge_count = 1, .node_count = 1};
    PAV_TRY(pav_pa_params_check(params, error));
    pa_process *model = g_new0(pa_process, 1);
    g_autoptr(pav_process) made = &model->process;
    made->rules = &rules;
    PAV_TRY(pav_process_set_deltas(made, params->delta_in, params->delta_out, error));
    PAV_TRY(pav_process_set_initial(made, initial ? initial : &one_loop, error));
    pav_auto_mpq births;
    mpq_init(births);
    mpq_add(births, params->alpha, params->gamma);
    model->alpha = pav_round_chance(params->alpha);
    made->birth_chance = pav_round_chance(births);
    *process = g_steal_pointer(&made);
    return PAV_OK;
}
