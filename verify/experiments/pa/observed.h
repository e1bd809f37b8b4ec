/* Formulas in an experiment's arguments, and the state of a run that they speak of. The names are
 * those of verify/models/pa_observed.claims. */
#ifndef PAV_EXPERIMENTS_PA_OBSERVED_H
#define PAV_EXPERIMENTS_PA_OBSERVED_H

#include <paverify/graph.h>

#include "claims/document/formulas.h"
#include "claims/terms/evaluate.h"
#include "experiments/experiment.h"

typedef enum {
    PAV_SEEN_STEPS,
    PAV_SEEN_NODES,
    PAV_SEEN_RECIPROCATED,
    PAV_SEEN_BIRTH_J, /* this and those after it need the graph */
    PAV_SEEN_IN_I,
    PAV_SEEN_OUT_I,
    PAV_SEEN_IN_J,
    PAV_SEEN_OUT_J,
    PAV_SEEN_EDGES_IJ,
    PAV_SEEN_EDGES_JI,
    PAV_SEEN_COUNT
} pav_seen;

/* Nodes count from 1 here, as in the paper, and from 0 in a pav_graph. */
typedef struct {
    uint64_t i, j;
    uint64_t seen[PAV_SEEN_COUNT];
} pav_pa_state;

/* Reads the keys `i` and `j`, 1 and 2 by default, which must differ. The state is that of G(0). */
pav_status pav_pa_state_read(pav_pa_state *state, const pav_call *call, pav_error *error);
pav_pa_state pav_pa_state_start(uint64_t i, uint64_t j);

/* Follows the run's edges up to that step. PAV_SEEN_RECIPROCATED is left to the caller. */
void pav_pa_state_advance(pav_pa_state *state, const pav_graph *run, uint64_t steps);

typedef enum {
    PAV_READ_CONSTANT, /* a number that depends on the parameters alone */
    PAV_READ_VALUE,
    PAV_READ_CONDITION,
    PAV_READ_COMPARISON /* a condition whose two sides are wanted; it alone may use the sums */
} pav_formula_kind;

enum { PAV_FORMULA_INPUTS = 2 * PAV_SEEN_COUNT + 8 };

/* Start from {0}. */
typedef struct {
    const char *key;
    pav_formulas *formulas;
    pav_evaluator *evaluator; /* its roots are the formula, or a comparison's two sides */
    pav_signs signs;          /* of left - right, where a comparison holds */
    bool uses[PAV_FORMULA_INPUTS];
} pav_pa_formula;

/* Reads the key's text, or `fallback` where it is absent; without a fallback the key is required.
 */
pav_status pav_pa_formula_read(pav_pa_formula *formula, const pav_call *call, const char *key,
                               const char *fallback, pav_formula_kind kind, pav_arith arith,
                               const pav_pa_params *params, pav_error *error);
void pav_pa_formula_clear(pav_pa_formula *formula);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_pa_formula, pav_pa_formula_clear)

bool pav_pa_formula_sees(const pav_pa_formula *formula, pav_seen seen);

/* Whether it uses a name that ends in _next. */
bool pav_pa_formula_looks_ahead(const pav_pa_formula *formula);

/* The place of `sum`, or of `sum_all`, for the caller to fill; NULL where it is not used. */
void *pav_pa_formula_sum(pav_pa_formula *formula, bool all_pairs);

/* Evaluates the formula. One that has no value there, in its arithmetic, is an error. */
pav_status pav_pa_formula_run(pav_pa_formula *formula, const pav_pa_state *now,
                              const pav_pa_state *next, pav_error *error);

/* The result of the last run: of a condition, and of a value in floating point. */
bool pav_pa_formula_holds(const pav_pa_formula *formula);
double pav_pa_formula_double(const pav_pa_formula *formula);

enum { PAV_FORMULA_PRECISION = 64 };

/* Reads and evaluates a required PAV_READ_CONSTANT. */
pav_status pav_pa_constant(double *value, const pav_call *call, const char *key,
                           const pav_pa_params *params, pav_error *error);

#endif
