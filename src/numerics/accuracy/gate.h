/* Decides which values of a row pass, under any gate. */
#ifndef PAV_NUMERICS_ACCURACY_GATE_H
#define PAV_NUMERICS_ACCURACY_GATE_H

#include "numerics/accuracy/rule.h"

static inline bool pav_gate_is_default(const pav_accuracy_gate *gate) {
    return !gate->max_ulp && !gate->min_digits && !gate->max_abs && !gate->max_scaled_ulp;
}

/* Refuses a limit that is no number, and a baseline with a quantity that is not judged. */
pav_status pav_gate_validate(const pav_accuracy_gate *gate, const pav_model *model,
                             pav_error *error);

/* What a value has to meet, in words. Free with g_free. */
char *pav_gate_describe(const pav_accuracy_gate *gate);

/* Likewise the rounding that its limits allow for. */
char *pav_gate_describe_exact_inputs(const pav_accuracy_gate *gate);

/* Serves one thread. The binding and the gate must outlive it. */
typedef struct pav_judge pav_judge;

pav_judge *pav_judge_new(const pav_binding *binding, const pav_accuracy_gate *gate);
void pav_judge_free(pav_judge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_judge, pav_judge_free)

/* Fills in the exact values at the row's inputs. Only claims of a fixed point need its values. */
pav_status pav_judge_refer(pav_judge *judge, const pav_result_row *row, pav_error *error);

/* Then measures the errors, and gives each value its standing or leaves it to wait. */
void pav_judge_measure(pav_judge *judge, const pav_result_row *row);

/* Then, for those that wait, as pav_rule_apply. */
void pav_judge_settle(pav_judge *judge, const pav_result_row *row, const pav_allowance *allowance,
                      bool quick);

/* As pav_condition_at. */
double pav_judge_condition(pav_judge *judge, const pav_result_row *row, size_t output);

#endif
