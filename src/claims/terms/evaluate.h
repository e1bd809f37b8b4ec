/* The one evaluator: runs formulas in any number system, each shared node once. */
#ifndef PAV_CLAIMS_TERMS_EVALUATE_H
#define PAV_CLAIMS_TERMS_EVALUATE_H

#include "claims/terms/expr.h"

/* Kleene's logic: `false and anything` is false, even where the rest is undefined. */
typedef enum { PAV_FALSE, PAV_UNKNOWN, PAV_TRUE } pav_truth;

/* Holds a value for every node, so it belongs to one thread. Make it once and run it often. */
typedef struct pav_evaluator pav_evaluator;

/* An input is usually a variable, but any node may be one, and
 * is then not looked into. A variable that is no input evaluates to PAV_UNABLE. */
pav_evaluator *pav_evaluator_new(pav_arith arith, const pav_expr *const *roots, size_t root_count,
                                 const pav_expr *const *inputs, size_t input_count);
void pav_evaluator_free(pav_evaluator *evaluator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_evaluator, pav_evaluator_free)

/* The place of an input's value, for the caller to fill. It keeps its value between runs. */
void *pav_evaluator_input(pav_evaluator *evaluator, size_t input);
void pav_evaluator_set_rational(pav_evaluator *evaluator, size_t input, mpq_srcptr value);

/* Evaluates every node, and returns the greatest outcome among the roots. */
pav_outcome pav_evaluator_run(pav_evaluator *evaluator);

/* The operations in one run, as a measure of work. */
size_t pav_evaluator_size(const pav_evaluator *evaluator);

/* What the last run left at a node. */
typedef struct {
    pav_outcome outcome; /* of a condition: why it has no truth, if its sides are not the cause */
    pav_truth truth;     /* of a condition */
    const void *value;   /* where defined; of a comparison, a - b */
    const pav_expr *culprit; /* unless defined: the node whose own operation gave `outcome` */
} pav_result;

const pav_result *pav_evaluator_root(const pav_evaluator *evaluator, size_t root);

/* The result at any node under the roots, or NULL where the run does not visit it: inside an input
 * or a constant. The pointer stays good from run to run. */
const pav_result *pav_evaluator_node(const pav_evaluator *evaluator, const pav_expr *node);

#endif
