#include "numerics/accuracy/subject.h"

#include "networks/dmpa/reference.h"
#include "networks/pa/reference.h"

#include <string.h>

static void add_output(pav_subject *subject, const char *name, const pav_expr *formula) {
    g_ptr_array_add(subject->names, (char *)name);
    g_ptr_array_add(subject->known, (char *)name);
    g_ptr_array_add(subject->outputs, (void *)formula);
}

static void add_model(pav_subject *subject, const pav_model *model) {
    subject->pool = pav_pool_new(model->pool);
    for (size_t o = 0; o < model->output_count; o++)
        add_output(subject, model->output_names[o], model->outputs[o]);
}

/* 1 + 1/rate. */
static void add_exponent(pav_subject *subject, const char *name, const pav_expr *rate) {
    const pav_expr *one = pav_expr_integer(subject->pool, 1);
    add_output(subject, name,
               pav_expr_binary(subject->pool, PAV_OP_ADD, one,
                               pav_expr_binary(subject->pool, PAV_OP_DIV, one, rate)));
}

/* (a + d + sqrt((a - d)^2 + 4bc))/2. As b and c share their sign, abs changes only the bounds. */
static const pav_expr *leading_eigenvalue(pav_pool *pool, const pav_expr *const *j) {
    const pav_expr *two = pav_expr_integer(pool, 2), *four = pav_expr_integer(pool, 4);
    const pav_expr *gap = pav_expr_binary(pool, PAV_OP_SUB, j[0], j[3]);
    const pav_expr *cross =
        pav_expr_unary(pool, PAV_OP_ABS, pav_expr_binary(pool, PAV_OP_MUL, j[1], j[2]));
    const pav_expr *discriminant =
        pav_expr_binary(pool, PAV_OP_ADD, pav_expr_binary(pool, PAV_OP_POW, gap, two),
                        pav_expr_binary(pool, PAV_OP_MUL, four, cross));
    const pav_expr *twice =
        pav_expr_binary(pool, PAV_OP_ADD, pav_expr_binary(pool, PAV_OP_ADD, j[0], j[3]),
                        pav_expr_unary(pool, PAV_OP_SQRT, discriminant));
    return pav_expr_binary(pool, PAV_OP_DIV, twice, two);
}

static void add_dmpa(pav_subject *subject) {
    static const char *const exponents[] = {"exponent_in_red", "exponent_out_red",
                                            "exponent_in_blue", "exponent_out_blue"};
    const pav_model *model = pav_dmpa_reference();
    add_model(subject, model);
    for (size_t k = 0; k < G_N_ELEMENTS(exponents); k++)
        add_exponent(subject, exponents[k], model->outputs[PAV_DMPA_ALPHA + k]);
    add_output(subject, "leading_eigenvalue",
               leading_eigenvalue(subject->pool, model->outputs + PAV_DMPA_J));
}

static void add_pa(pav_subject *subject) {
    const pav_model *model = pav_pa_reference();
    add_model(subject, model);
    add_exponent(subject, "exponent_in", model->outputs[PAV_PA_C1]);
    add_exponent(subject, "exponent_out", model->outputs[PAV_PA_C2]);
}

static void add_variables(pav_subject *subject) {
    const GPtrArray *names = pav_formulas_variables(subject->formulas);
    for (size_t k = 0; k < names->len; k++) {
        g_ptr_array_add(subject->variables,
                        (void *)pav_formulas_find(subject->formulas, names->pdata[k]));
        g_ptr_array_add(subject->known, names->pdata[k]);
    }
}

static void add_definitions(pav_subject *subject) {
    subject->pool = pav_pool_new(pav_formulas_pool(subject->formulas));
    const GPtrArray *names = pav_formulas_definitions(subject->formulas);
    for (size_t k = 0; k < names->len; k++)
        add_output(subject, names->pdata[k], pav_formulas_find(subject->formulas, names->pdata[k]));
    g_autoptr(GPtrArray) used =
        pav_expr_variables((const pav_expr *const *)subject->outputs->pdata, subject->outputs->len);
    const GPtrArray *parameters = pav_formulas_parameters(subject->formulas);
    for (size_t k = 0; k < parameters->len; k++) {
        g_ptr_array_add(subject->known, parameters->pdata[k]);
        for (size_t i = 0; i < used->len; i++) {
            const pav_expr *variable = used->pdata[i];
            if (strcmp(variable->variable->name, parameters->pdata[k]) == 0)
                g_ptr_array_add(subject->variables, (void *)variable);
        }
    }
}

static pav_status read_document(pav_document **document, pav_subject *subject, const char *model,
                                pav_error *error) {
    g_autofree char *name = g_ascii_strdown(model, -1);
    subject->kind = strcmp(name, "pa") == 0 ? PAV_SUBJECT_PA
                    : strcmp(name, "dmpa") == 0 || strcmp(name, "dmpa_general") == 0
                        ? PAV_SUBJECT_DMPA
                        : PAV_SUBJECT_CLAIMS;
    if (subject->kind != PAV_SUBJECT_CLAIMS) {
        g_autofree char *path = g_strdup_printf("verify/models/%s.claims", name);
        return pav_document_bundled(document, path, error);
    }
    if (!g_file_test(model, G_FILE_TEST_EXISTS))
        return pav_fail(error, PAV_INVALID,
                        "unknown model '%.200s': give dmpa, dmpa_general, pa or a claims file",
                        model);
    return pav_document_read(document, model, error);
}

pav_status pav_subject_open(pav_subject **subject, const char *model, pav_error *error) {
    g_autoptr(pav_subject) made = g_new0(pav_subject, 1);
    made->variables = g_ptr_array_new();
    made->names = g_ptr_array_new();
    made->outputs = g_ptr_array_new();
    made->known = g_ptr_array_new();
    pav_document *document = NULL;
    PAV_TRY(read_document(&document, made, model, error));
    made->formulas = pav_formulas_new(document);
    add_variables(made);
    if (made->kind == PAV_SUBJECT_DMPA)
        add_dmpa(made);
    else if (made->kind == PAV_SUBJECT_PA)
        add_pa(made);
    else
        add_definitions(made);
    g_ptr_array_add(made->known, NULL);
    *subject = g_steal_pointer(&made);
    return PAV_OK;
}

void pav_subject_free(pav_subject *subject) {
    if (!subject)
        return;
    g_ptr_array_unref(subject->variables);
    g_ptr_array_unref(subject->names);
    g_ptr_array_unref(subject->outputs);
    g_ptr_array_unref(subject->known);
    g_clear_pointer(&subject->pool, pav_pool_free);
    g_clear_pointer(&subject->formulas, pav_formulas_free);
    g_free(subject);
}
