/* Named formulas of a bundled claims file, as a function from inputs to outputs. */
#ifndef PAV_CLAIMS_DOCUMENT_MODEL_H
#define PAV_CLAIMS_DOCUMENT_MODEL_H

#include "claims/document/formulas.h"
#include "claims/terms/evaluate.h"

/* Immutable, so threads may share it. To derive formulas from it, make a pool on `pool`. */
typedef struct {
    const pav_formulas *formulas;
    const pav_pool *pool;
    const pav_expr *const *inputs; /* PAV_OP_VARIABLE nodes */
    size_t input_count;
    const pav_expr *const *outputs;
    const char *const *output_names;
    size_t output_count;
} pav_model;

/* Keep one in a static variable for each model. Spaces part the names. */
typedef struct {
    const char *path, *inputs, *outputs;
    GOnce once;
} pav_model_source;

/* Parses the file on the first call. The model lasts as long as the process. */
const pav_model *pav_model_load(pav_model_source *source);

/* An evaluator of all the outputs, whose roots and inputs are numbered as in the model. */
pav_evaluator *pav_model_evaluator(const pav_model *model, pav_arith arith);

/* Sets every input of such an evaluator, and runs it. */
pav_outcome pav_model_run(pav_evaluator *evaluator, const pav_model *model,
                          const mpq_srcptr *point);

#endif
