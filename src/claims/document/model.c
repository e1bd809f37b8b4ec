#include "claims/document/model.h"

static const pav_expr **find_all(size_t *count, const pav_formulas *formulas, char **names) {
    *count = g_strv_length(names);
    const pav_expr **found = g_new(const pav_expr *, *count);
    for (size_t i = 0; i < *count; i++)
        found[i] = pav_formulas_find(formulas, names[i]);
    return found;
}

static void *parse(void *data) {
    const pav_model_source *source = data;
    pav_document *document = NULL;
    pav_error error;
    /* A bundled file is part of the program, and so is a mistake in it. */
    if (pav_document_bundled(&document, source->path, &error) != PAV_OK)
        g_error("%s", error.message);
    g_auto(GStrv) inputs = g_strsplit(source->inputs, " ", -1);
    char **outputs = g_strsplit(source->outputs, " ", -1);
    pav_model *model = g_new(pav_model, 1);
    model->formulas = pav_formulas_new(document);
    model->pool = pav_formulas_pool(model->formulas);
    model->inputs = find_all(&model->input_count, model->formulas, inputs);
    model->outputs = find_all(&model->output_count, model->formulas, outputs);
    model->output_names = (const char *const *)outputs;
    return model;
}

const pav_model *pav_model_load(pav_model_source *source) {
    return g_once(&source->once, parse, source);
}

pav_evaluator *pav_model_evaluator(const pav_model *model, pav_arith arith) {
    return pav_evaluator_new(arith, model->outputs, model->output_count, model->inputs,
                             model->input_count);
}

pav_outcome pav_model_run(pav_evaluator *evaluator, const pav_model *model,
                          const mpq_srcptr *point) {
    for (size_t i = 0; i < model->input_count; i++)
        pav_evaluator_set_rational(evaluator, i, point[i]);
    return pav_evaluator_run(evaluator);
}
