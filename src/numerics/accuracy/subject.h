/* A model as users name it, and its binding to the columns of their table. */
#ifndef PAV_NUMERICS_ACCURACY_SUBJECT_H
#define PAV_NUMERICS_ACCURACY_SUBJECT_H

#include <paverify/accuracy.h>

#include "base/table/table.h"
#include "numerics/accuracy/oracle.h"

typedef enum { PAV_SUBJECT_DMPA, PAV_SUBJECT_PA, PAV_SUBJECT_CLAIMS } pav_subject_kind;

typedef struct {
    pav_subject_kind kind;
    pav_formulas *formulas; /* a claims file; for a built-in model, that of its hard cases */
    pav_pool *pool;
    GPtrArray *variables;       /* of the document by rank, then the other parameters */
    GPtrArray *names, *outputs; /* all that a table may hold */
    GPtrArray *known;           /* the names of those and of the inputs, ended by NULL */
} pav_subject;

pav_status pav_subject_open(pav_subject **subject, const char *model, pav_error *error);
void pav_subject_free(pav_subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_subject, pav_subject_free)

/* All of its variables, as the inputs of a model with no outputs. */
static inline pav_model pav_subject_space(const pav_subject *subject) {
    return (pav_model){.pool = subject->kind == PAV_SUBJECT_CLAIMS
                                   ? subject->pool
                                   : pav_formulas_pool(subject->formulas),
                       .inputs = (const pav_expr *const *)subject->variables->pdata,
                       .input_count = subject->variables->len};
}

/* The outputs that a table has, as a model of the inputs that they need. */
typedef struct {
    pav_model model;
    const pav_expr *inputs[PAV_ACCURACY_MAX_INPUTS], *outputs[PAV_ACCURACY_MAX_OUTPUTS];
    const char *names[PAV_ACCURACY_MAX_OUTPUTS];
    const char *input_names[PAV_ACCURACY_MAX_INPUTS]; /* of their columns */
    size_t input_columns[PAV_ACCURACY_MAX_INPUTS], output_columns[PAV_ACCURACY_MAX_OUTPUTS];
    pav_shares shares;
    /* Whether the outputs are claimed of a fixed point. Theta is then no input of the table's,
     * though it stays the model's last two. */
    bool at_fixed_point;
    size_t given_count; /* the inputs that have a column */
} pav_binding;

/* Whether an input shares the column of the one before, as delta_in and delta_out share delta. */
static inline bool pav_binding_repeats_column(const pav_binding *binding, size_t input) {
    return input > 0 && binding->input_columns[input] == binding->input_columns[input - 1];
}

/* The formula with each such input replaced by the first of its column. The outputs are so. */
const pav_expr *pav_binding_tie(const pav_binding *binding, pav_pool *pool,
                                const pav_expr *formula);

/* Adds a note that names any columns left unused. One that looks like a misspelt output is an
 * error. */
pav_status pav_subject_bind(pav_binding *binding, GPtrArray *notes, pav_subject *subject,
                            const pav_table *table, pav_error *error);

/* The same for a table that needs no inputs. */
pav_status pav_subject_bind_outputs(pav_binding *binding, pav_subject *subject,
                                    const pav_table *table, pav_error *error);

/* For code that takes all of the subject's variables and gives those outputs. The columns are the
 * variables, and then the outputs. NULL stands for the one definition that no other uses. */
pav_status pav_subject_bind_code(pav_binding *binding, pav_subject *subject,
                                 const char *const *outputs, pav_error *error);

/* A model as it is, with a column for each input and then for each output. */
pav_status pav_model_bind(pav_binding *binding, const pav_model *model, pav_error *error);

#endif
