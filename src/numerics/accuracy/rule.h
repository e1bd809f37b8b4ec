/* The default rule. A value passes if some input within rounding is shown to give it, and fails if
 * it is shown that none does. */
#ifndef PAV_NUMERICS_ACCURACY_RULE_H
#define PAV_NUMERICS_ACCURACY_RULE_H

#include "numerics/accuracy/fixed.h"
#include "numerics/accuracy/precision.h"

/* How far the true inputs can be from a row's, and its values from the exact ones, by pav_margin.
 */
typedef struct {
    double radii[2][PAV_ACCURACY_MAX_INPUTS], tolerances[2][PAV_ACCURACY_MAX_OUTPUTS];
} pav_allowance;

/* What the type allows an input, at so many ULP, and a value. */
double pav_input_leeway(double input, const pav_variable *variable, double ulp,
                        const pav_floats *floats);
double pav_value_leeway(double value, const pav_floats *floats);

/* Whether the value passes with no allowance for rounding. */
bool pav_is_plainly_right(const pav_answer *answer, const pav_floats *floats);

/* Serves one thread. The binding must outlive it, and so must `fixed`, which may be NULL. */
typedef struct pav_pass_rule pav_pass_rule;

pav_pass_rule *pav_rule_new(const pav_binding *binding, const pav_floats *floats,
                            pav_fixed_judge *fixed);
void pav_rule_free(pav_pass_rule *rule);

/* Gives each value that waits its standing. A quick look leaves more of them undecided. */
void pav_rule_apply(pav_pass_rule *rule, const pav_result_row *row, const pav_allowance *allowance,
                    bool quick);

#endif
