/* Either model from its parameters as text, and a literal transcription of its steps. */
#ifndef PAV_TESTS_SIMULATE_MODELS_H
#define PAV_TESTS_SIMULATE_MODELS_H

#include <paverify/exact_law.h>
#include <paverify/simulate.h>

#include "networks/dmpa/params.h"
#include "networks/graph/growth/cleanup.h"
#include "networks/pa/params.h"
#include "support/test.h"

#define PA "alpha=0.25 beta=0.4 delta_in=2 delta_out=0.3"
#define DMPA                                                                                       \
    "r=0.3 p=0.25 q=0.35 rho_red1=0.9 rho_red2=0.2 rho_red3=0.65 rho_blue1=0.4 rho_blue2=0.75 "    \
    "rho_blue3=0.15 delta_in=2 delta_out=0.3"

/* Three nodes of unlike degrees, one of them isolated, and a double edge. */
extern const pav_graph lopsided_graph;

/* Parameters that start with alpha are pa's. */
bool is_pa(const char *params);
void parse_pa(pav_pa_params *params, const char *text);
void parse_dmpa(pav_dmpa_params *params, const char *text);

pav_status try_process(pav_process **process, const char *params, const pav_graph *initial,
                       pav_error *error);
pav_process *make_process(const char *params, const pav_graph *initial);
pav_growth *make_growth(const pav_process *process, uint64_t max_steps);
pav_chain *make_chain(const pav_process *process);
pav_status visit_histories(const char *params, const pav_graph *initial, unsigned steps,
                           pav_history_visitor visit, void *data, pav_error *error);

/* Counted from the edges. */
pav_counts counts_of(const pav_graph *graph);
bool same_counts(pav_counts a, pav_counts b);
bool same_graph(const pav_graph *a, const pav_graph *b);

enum { LITERAL_ROOM = 512 };

typedef struct {
    pav_edge edges[LITERAL_ROOM];
    uint8_t groups[LITERAL_ROOM];
    unsigned degree[2][LITERAL_ROOM];
    pav_graph graph;
} literal_graph;

/* pa's alpha and gamma are held in p and q. */
typedef struct {
    bool pa;
    pav_dmpa_params_d values;
} literal_model;

literal_model literal_model_of(const char *params);

/* False if a rejection loop was given up after 10000 rounds. */
bool literal_run(literal_graph *grown, const literal_model *model, const pav_graph *initial,
                 unsigned steps, pav_random *random);

#endif
