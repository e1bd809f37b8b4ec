/* Finds a model's inputs and outputs among the columns of a table. */
#include "numerics/accuracy/subject.h"

#include "base/rational.h"
#include "base/spelling.h"
#include "networks/dmpa/reference.h"
#include "networks/pa/params.h"
#include "networks/pa/reference.h"

#include <string.h>

typedef struct {
    pav_binding *binding;
    pav_subject *subject;
    const pav_table *table;
    const GPtrArray *names; /* of the columns, where there is no table */
    pav_error *error;
} binder;

/* Blames the header, if there is one. */
#define refuse(b, column, ...)                                                                     \
    ((b)->table ? pav_table_fail((b)->error, (b)->table, column, __VA_ARGS__)                      \
                : pav_fail((b)->error, PAV_INVALID, __VA_ARGS__))

/* A model may have both x and X, and then a column named x is not X's. */
static pav_status find(size_t *column, const binder *b, const char *name) {
    if (!b->table) {
        guint index = 0;
        bool found =
            g_ptr_array_find_with_equal_func((GPtrArray *)b->names, name, g_str_equal, &index);
        *column = found ? index : PAV_NO_COLUMN;
        return PAV_OK;
    }
    PAV_TRY(pav_table_find(column, b->table, name, b->error));
    if (*column == PAV_NO_COLUMN)
        return PAV_OK;
    const char *written = pav_table_name(b->table, *column);
    if (strcmp(written, name) != 0 &&
        g_strv_contains((const char *const *)b->subject->known->pdata, written))
        *column = PAV_NO_COLUMN;
    return PAV_OK;
}

static pav_status bind_output(const binder *b, const char *name, const pav_expr *formula) {
    size_t column = 0, *count = &b->binding->model.output_count;
    PAV_TRY(find(&column, b, name));
    if (column == PAV_NO_COLUMN)
        return PAV_OK;
    if (*count == PAV_ACCURACY_MAX_OUTPUTS)
        return pav_fail(b->error, PAV_LIMIT, "more than %d output columns",
                        PAV_ACCURACY_MAX_OUTPUTS);
    b->binding->names[*count] = name;
    b->binding->outputs[*count] = formula;
    b->binding->output_columns[(*count)++] = column;
    return PAV_OK;
}

/* `family`, unless NULL, names a column that serves where the variable has none of its own. */
static pav_status bind_input(const binder *b, const pav_expr *variable, const char *family) {
    const char *name = variable->variable->name;
    size_t column = 0, *count = &b->binding->model.input_count;
    PAV_TRY(find(&column, b, name));
    bool by_family = column == PAV_NO_COLUMN && family;
    if (by_family)
        PAV_TRY(find(&column, b, family));
    if (column == PAV_NO_COLUMN)
        return refuse(b, PAV_NO_COLUMN, "no column for the input %s%s%s", family ? family : "",
                      family ? " or " : "", name);
    if (*count == PAV_ACCURACY_MAX_INPUTS)
        return pav_fail(b->error, PAV_LIMIT, "more than %d inputs", PAV_ACCURACY_MAX_INPUTS);
    b->binding->inputs[*count] = variable;
    b->binding->input_names[*count] = by_family ? family : name;
    b->binding->input_columns[(*count)++] = column;
    b->binding->given_count = *count;
    return PAV_OK;
}

static char *list_outputs(const pav_subject *subject) {
    GString *names = g_string_new(subject->names->len ? "" : "its definitions, and it has none");
    for (size_t k = 0; k < subject->names->len; k++)
        g_string_append_printf(names, "%s%s", k ? ", " : "", (char *)subject->names->pdata[k]);
    return g_string_free(names, FALSE);
}

static pav_status require_output(const binder *b) {
    if (b->binding->model.output_count > 0)
        return PAV_OK;
    g_autofree char *all = list_outputs(b->subject);
    return refuse(b, PAV_NO_COLUMN, "no known output column; the model's outputs are %.400s", all);
}

/* Beside F under another name, theta would be taken for a claimed fixed point, and fail. */
static pav_status refuse_misnamed_map(const binder *b) {
    for (size_t column = 0; column < pav_table_columns(b->table); column++)
        if (g_regex_match_simple("^[FJ][_. ]?(in|out|\\d)", pav_table_name(b->table, column),
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return refuse(b, column,
                          "if this column is of F or J, name it like F_in or J_in_out; "
                          "without one, theta is a claimed fixed point");
    return PAV_OK;
}

static pav_status bind_dmpa(const binder *b) {
    pav_binding *binding = b->binding;
    const pav_model *model = pav_dmpa_reference();
    /* F and J come first among the outputs, so the first that is bound tells if there is any. */
    binding->at_fixed_point = true;
    for (size_t o = 0; o < PAV_DMPA_ALPHA; o++)
        binding->at_fixed_point &= binding->outputs[0] != model->outputs[o];
    binding->at_fixed_point &= b->table != NULL; /* code is given theta */
    if (binding->at_fixed_point)
        PAV_TRY(refuse_misnamed_map(b));
    const pav_expr *const *theta = model->inputs + PAV_DMPA_THETA;
    for (int d = 0; d < 2 && binding->at_fixed_point; d++)
        PAV_TRY(bind_output(b, theta[d]->variable->name, theta[d]));
    PAV_TRY(require_output(b));
    pav_param_slot slots[PAV_DMPA_INPUT_COUNT] = {0};
    pav_dmpa_slots(slots, &(pav_dmpa_params){0});
    for (size_t i = 0; i < (binding->at_fixed_point ? PAV_DMPA_THETA : PAV_DMPA_INPUT_COUNT); i++)
        PAV_TRY(bind_input(b, model->inputs[i], slots[i].family));
    memcpy(binding->inputs, model->inputs, sizeof(const pav_expr *[PAV_DMPA_INPUT_COUNT]));
    binding->model.input_count = PAV_DMPA_INPUT_COUNT;
    binding->shares = (pav_shares){2, {PAV_DMPA_P, PAV_DMPA_Q}};
    return PAV_OK;
}

static const pav_expr *new_gamma(pav_pool *pool, const pav_expr *low, const pav_expr *high) {
    pav_variable *gamma = pav_pool_variable(pool, "gamma");
    gamma->low = (pav_bound){low, false};
    gamma->high = (pav_bound){high, false};
    return pav_expr_variable(pool, gamma);
}

/* With gamma in the place of events[absent], which becomes what the other two leave. */
static void replace_by_gamma(const binder *b, const pav_expr **events, size_t absent) {
    pav_pool *pool = b->subject->pool;
    const pav_expr *rest =
        pav_expr_binary(pool, PAV_OP_SUB, pav_expr_integer(pool, 1), events[1 - absent]);
    const pav_expr *gamma = new_gamma(pool, pav_expr_integer(pool, 0), rest);
    const pav_expr *left = pav_expr_binary(pool, PAV_OP_SUB, rest, gamma);
    for (size_t o = 0; o < b->binding->model.output_count; o++)
        b->binding->outputs[o] =
            pav_expr_substitute(pool, b->binding->outputs[o], &events[absent], &left, 1);
    events[absent] = gamma;
}

/* Beside alpha and beta, gamma is an input that has to complete their sum. */
static const pav_expr *redundant_gamma(pav_pool *pool) {
    pav_scoped(mpq) tolerance;
    mpq_init(tolerance);
    pav_rational_set_power_of_ten(tolerance, PAV_PA_SUM_TOLERANCE_EXPONENT);
    const pav_expr *slack = pav_expr_rational(pool, tolerance);
    const pav_expr *gamma = pav_formulas_find(pav_pa_reference()->formulas, "gamma");
    return new_gamma(pool, pav_expr_binary(pool, PAV_OP_SUB, gamma, slack),
                     pav_expr_binary(pool, PAV_OP_ADD, gamma, slack));
}

static pav_status bind_pa(const binder *b) {
    static const char *const names[] = {"alpha", "beta", "gamma"};
    const pav_expr *const *inputs = pav_pa_reference()->inputs;
    const pav_expr *events[] = {inputs[PAV_PA_ALPHA], inputs[PAV_PA_BETA], NULL};
    size_t given = 0, absent = 0;
    for (size_t e = 0; e < G_N_ELEMENTS(names); e++) {
        size_t column = 0;
        PAV_TRY(find(&column, b, names[e]));
        given += column != PAV_NO_COLUMN;
        absent = column == PAV_NO_COLUMN ? e : absent;
    }
    if (given < 2)
        return refuse(b, PAV_NO_COLUMN, "give columns for at least two of alpha, beta and gamma");
    if (given == 3)
        events[2] = redundant_gamma(b->subject->pool);
    else if (absent < 2)
        replace_by_gamma(b, events, absent);
    for (size_t e = 0; e < given; e++)
        PAV_TRY(bind_input(b, events[e], NULL));
    b->binding->shares = (pav_shares){given, {0, 1, 2}};
    PAV_TRY(bind_input(b, inputs[PAV_PA_DELTA_IN], "delta"));
    return bind_input(b, inputs[PAV_PA_DELTA_OUT], "delta");
}

static pav_status bind_claims(const binder *b) {
    g_autoptr(GPtrArray) used =
        pav_expr_variables(b->binding->outputs, b->binding->model.output_count);
    for (size_t i = 0; i < used->len; i++)
        PAV_TRY(bind_input(b, used->pdata[i], NULL));
    return PAV_OK;
}

static bool is_among(size_t column, const size_t *columns, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (columns[k] == column)
            return true;
    return false;
}

/* The output without a column of which `name` may be a misspelling, or NULL. */
static const char *meant_by(const binder *b, const char *name) {
    const pav_binding *binding = b->binding;
    pav_spelling spelling = {.typed = name};
    for (size_t k = 0; k < b->subject->names->len; k++) {
        bool bound = false;
        for (size_t o = 0; o < binding->model.output_count; o++)
            bound |= binding->names[o] == b->subject->names->pdata[k];
        if (!bound)
            pav_spelling_offer(&spelling, b->subject->names->pdata[k]);
    }
    bool known = g_strv_contains((const char *const *)b->subject->known->pdata, name);
    return known ? NULL : spelling.nearest;
}

static pav_status note_unused(GPtrArray *notes, const binder *b) {
    const pav_binding *binding = b->binding;
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t column = 0; column < pav_table_columns(b->table); column++) {
        const char *name = pav_table_name(b->table, column);
        if (!*name || is_among(column, binding->input_columns, binding->given_count) ||
            is_among(column, binding->output_columns, binding->model.output_count))
            continue;
        const char *meant = meant_by(b, name);
        if (meant)
            return refuse(b, column,
                          "this column would go unchecked; did you mean %s? If not, give it a name "
                          "unlike that",
                          meant);
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", name);
    }
    if (list->len)
        g_ptr_array_add(notes, g_strdup_printf("Columns that were not checked: %s.", list->str));
    return PAV_OK;
}

const pav_expr *pav_binding_tie(const pav_binding *binding, pav_pool *pool,
                                const pav_expr *formula) {
    for (size_t i = binding->given_count; i-- > 0;)
        if (pav_binding_repeats_column(binding, i))
            formula =
                pav_expr_substitute(pool, formula, &binding->inputs[i], &binding->inputs[i - 1], 1);
    return formula;
}

static void start(pav_binding *binding, const pav_pool *pool) {
    *binding = (pav_binding){.model = {.pool = pool,
                                       .inputs = binding->inputs,
                                       .outputs = binding->outputs,
                                       .output_names = binding->names}};
}

static pav_status bind_outputs(const binder *b) {
    start(b->binding, b->subject->pool);
    for (size_t k = 0; k < b->subject->names->len; k++)
        PAV_TRY(bind_output(b, b->subject->names->pdata[k], b->subject->outputs->pdata[k]));
    return PAV_OK;
}

pav_status pav_subject_bind_outputs(pav_binding *binding, pav_subject *subject,
                                    const pav_table *table, pav_error *error) {
    const binder b = {binding, subject, table, NULL, error};
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    PAV_TRY(bind_outputs(&b));
    PAV_TRY(require_output(&b));
    return note_unused(notes, &b);
}

static pav_status bind(const binder *b) {
    pav_subject *subject = b->subject;
    PAV_TRY(bind_outputs(b));
    if (subject->kind == PAV_SUBJECT_DMPA) {
        PAV_TRY(bind_dmpa(b));
    } else {
        PAV_TRY(require_output(b));
        PAV_TRY(subject->kind == PAV_SUBJECT_PA ? bind_pa(b) : bind_claims(b));
    }
    for (size_t o = 0; o < b->binding->model.output_count; o++)
        b->binding->outputs[o] = pav_binding_tie(b->binding, subject->pool, b->binding->outputs[o]);
    return PAV_OK;
}

pav_status pav_subject_bind(pav_binding *binding, GPtrArray *notes, pav_subject *subject,
                            const pav_table *table, pav_error *error) {
    const binder b = {binding, subject, table, NULL, error};
    PAV_TRY(bind(&b));
    return note_unused(notes, &b);
}

/* The one output that is no part of another, or NULL. */
static const char *only_result(const pav_subject *subject) {
    const pav_expr *const *outputs = (const pav_expr *const *)subject->outputs->pdata;
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(outputs, subject->outputs->len);
    g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
    for (size_t k = 0; k < nodes->len; k++) {
        const pav_expr *node = nodes->pdata[k], *operands[] = {node->a, node->b, node->c, node->d};
        for (size_t j = 0; j < G_N_ELEMENTS(operands); j++)
            g_hash_table_add(parts, (void *)operands[j]);
    }
    const char *only = NULL;
    size_t count = 0;
    for (size_t k = 0; k < subject->outputs->len; k++)
        if (!outputs[k]->value && !g_hash_table_contains(parts, outputs[k]))
            only = count++ ? NULL : subject->names->pdata[k];
    return only;
}

pav_status pav_subject_bind_code(pav_binding *binding, pav_subject *subject,
                                 const char *const *outputs, pav_error *error) {
    const char *only[] = {outputs ? NULL : only_result(subject), NULL};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < subject->variables->len; i++)
        g_ptr_array_add(names, (char *)((pav_expr *)subject->variables->pdata[i])->variable->name);
    const binder b = {binding, subject, NULL, names, error};
    for (outputs = outputs ? outputs : only; *outputs; outputs++) {
        if (!g_ptr_array_find_with_equal_func(subject->names, *outputs, g_str_equal, NULL))
            return refuse(&b, 0, "the model has no output '%.60s'", *outputs);
        if (g_ptr_array_find_with_equal_func(names, *outputs, g_str_equal, NULL))
            return refuse(&b, 0, "'%.60s' is named twice", *outputs);
        g_ptr_array_add(names, (char *)*outputs);
    }
    if (names->len == subject->variables->len) {
        g_autofree char *all = list_outputs(subject);
        return refuse(
            &b, 0,
            "name the output that the code computes, as with --quantity; the model's are %.400s",
            all);
    }
    return bind(&b);
}

pav_status pav_model_bind(pav_binding *binding, const pav_model *model, pav_error *error) {
    if (model->input_count > PAV_ACCURACY_MAX_INPUTS ||
        model->output_count > PAV_ACCURACY_MAX_OUTPUTS)
        return pav_fail(error, PAV_LIMIT, "more than %d inputs or %d outputs",
                        PAV_ACCURACY_MAX_INPUTS, PAV_ACCURACY_MAX_OUTPUTS);
    start(binding, model->pool);
    binding->given_count = binding->model.input_count = model->input_count;
    binding->model.output_count = model->output_count;
    for (size_t i = 0; i < model->input_count; i++) {
        binding->inputs[i] = model->inputs[i];
        binding->input_names[i] = model->inputs[i]->variable->name;
        binding->input_columns[i] = i;
    }
    for (size_t o = 0; o < model->output_count; o++) {
        binding->outputs[o] = model->outputs[o];
        binding->names[o] = model->output_names ? model->output_names[o] : "value";
        binding->output_columns[o] = model->input_count + o;
    }
    return PAV_OK;
}
