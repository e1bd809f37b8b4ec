/* The reference's law of one step from a finite graph (verify/claims/dmpa/parts/step.claims). The
 * experiments run the formulas themselves, so a fault in a model file shows in them. */
#ifndef PAV_EXPERIMENTS_DMPA_STEP_LAW_H
#define PAV_EXPERIMENTS_DMPA_STEP_LAW_H

#include <paverify/dmpa.h>

#include "claims/document/model.h"

/* The inputs are the four counts (red in-degree, red out-degree, red nodes, blue nodes), then the
 * number of edges. The outputs are the chances that each count rises, then that each two do. */
enum { PAV_STEP_COUNTS = 4, PAV_STEP_EDGES = 4, PAV_STEP_INPUTS = 5, PAV_STEP_OUTPUTS = 10 };

/* The output for the chance that counts i and j both rise. They may be the same. */
size_t pav_step_both(int i, int j);

const char *pav_step_output_name(size_t output);

typedef struct {
    pav_pool *pool;
    pav_evaluator *evaluator;
} pav_step_evaluator;

/* Prepares the first `outputs` outputs at those parameters, in that number system. */
pav_step_evaluator pav_step_evaluator_make(const pav_dmpa_params *params, size_t outputs,
                                           pav_arith arith);
void pav_step_evaluator_clear(pav_step_evaluator *law);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_step_evaluator, pav_step_evaluator_clear)

#endif
