#include "claims/document/formulas.h"

#include "claims/lower/lower.h"
#include "claims/scope/mean.h"

struct pav_formulas {
    pav_document *document;
    pav_lowering *lowering;
    GHashTable *trees, *terms; /* by name */
    GHashTable *made;          /* the variables for parameters, by name */
    GHashTable *conclusions;   /* by id */
    GPtrArray *variables, *definitions, *parameters;
};

static const pav_node *variable_for(pav_formulas *f, const char *name) {
    const pav_node *variable = pav_document_find(f->document, name);
    if (!variable || variable->kind != PAV_NODE_VARIABLE)
        variable = g_hash_table_lookup(f->made, name);
    if (variable)
        return variable;
    pav_source *source = f->document->source;
    pav_declared declared = {
        .name = name, .rank = source->variable_count++, .low.open = true, .high.open = true};
    variable = pav_node_make(
        source->tree,
        (pav_node){.kind = PAV_NODE_VARIABLE,
                   .variable = pav_arena_copy(&source->tree->arena, &declared, sizeof declared)});
    g_hash_table_insert(f->made, (char *)name, (void *)variable);
    g_ptr_array_add(f->parameters, (char *)name);
    return variable;
}

static const pav_node *at_variables(pav_formulas *f, const pav_node *use) {
    g_autofree const pav_node **arguments = g_new(const pav_node *, use->count);
    for (size_t i = 0; i < use->count; i++)
        arguments[i] = variable_for(f, use->operands[i]->variable->name);
    pav_node call = *use;
    call.operands = arguments;
    return pav_node_make(f->document->source->tree, call);
}

static void add_symbol(pav_formulas *f, const pav_symbol *symbol, GPtrArray *written) {
    if (symbol->is_private && symbol->use->count)
        return;
    const pav_node *use = at_variables(f, symbol->use);
    const pav_node *tree = pav_unfold(f->document->unfolder, use);
    g_autoptr(GPtrArray) randoms =
        tree ? pav_randoms_in(pav_unfolder_builder(f->document->unfolder), tree)
             : g_ptr_array_new();
    if (randoms->len || pav_is_process(use))
        return;
    g_hash_table_insert(f->trees, (char *)symbol->name, (void *)tree);
    if (tree)
        g_ptr_array_add(written, (void *)use);
    if (!symbol->is_private)
        g_ptr_array_add(use->kind == PAV_NODE_VARIABLE ? f->variables : f->definitions,
                        (char *)symbol->name);
}

/* A statement of all the formulas has all of their variables, by rank. */
static void lower_variables(pav_formulas *f, GPtrArray *written) {
    const pav_document *document = f->document;
    for (size_t i = 0; i < pav_document_claim_count(document); i++)
        for (size_t k = 0; k < document->statements[i].variable_count; k++)
            g_ptr_array_add(written, (void *)document->statements[i].variables[k].node);
    pav_statement all = {0};
    pav_statement_make(&all, document->unfolder,
                       &(pav_claim){.conditions = (const pav_node *const *)written->pdata,
                                    .condition_count = written->len},
                       NULL);
    for (size_t i = 0; i < all.variable_count; i++)
        pav_lower_variable(f->lowering, &all.variables[i]);
}

static void lower_named(pav_formulas *f, const char *name, const pav_node *tree) {
    g_hash_table_insert(f->terms, (char *)name, (void *)pav_lower(f->lowering, tree));
}

pav_formulas *pav_formulas_new(pav_document *document) {
    pav_formulas *f = g_new(pav_formulas, 1);
    *f = (pav_formulas){.document = document, .lowering = pav_lowering_new(NULL)};
    GHashTable **tables[] = {&f->trees, &f->terms, &f->made, &f->conclusions};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = g_hash_table_new(g_str_hash, g_str_equal);
    f->variables = g_ptr_array_new();
    f->definitions = g_ptr_array_new();
    f->parameters = g_ptr_array_new();

    const GPtrArray *symbols = document->source->names->in_order;
    g_autoptr(GPtrArray) written = g_ptr_array_new();
    for (size_t i = 0; i < symbols->len; i++)
        add_symbol(f, symbols->pdata[i], written);
    lower_variables(f, written);
    for (size_t i = 0; i < f->parameters->len; i++)
        lower_named(f, f->parameters->pdata[i],
                    g_hash_table_lookup(f->made, f->parameters->pdata[i]));
    for (size_t i = 0; i < symbols->len; i++) {
        const char *name = ((const pav_symbol *)symbols->pdata[i])->name;
        if (g_hash_table_contains(f->trees, name))
            lower_named(f, name, pav_formulas_tree(f, name));
    }
    for (size_t i = 0; i < pav_document_claim_count(document); i++)
        if (document->statements[i].conditions)
            g_hash_table_insert(
                f->conclusions, (char *)pav_document_claim(document, i)->id,
                (void *)pav_lower(f->lowering, pav_statement_conclusion(&document->statements[i])));
    return f;
}

void pav_formulas_free(pav_formulas *formulas) {
    if (!formulas)
        return;
    g_hash_table_unref(formulas->trees);
    g_hash_table_unref(formulas->terms);
    g_hash_table_unref(formulas->made);
    g_hash_table_unref(formulas->conclusions);
    g_ptr_array_unref(formulas->variables);
    g_ptr_array_unref(formulas->definitions);
    g_ptr_array_unref(formulas->parameters);
    pav_lowering_free(formulas->lowering);
    pav_document_free(formulas->document);
    g_free(formulas);
}

const pav_document *pav_formulas_document(const pav_formulas *formulas) {
    return formulas->document;
}

const pav_pool *pav_formulas_pool(const pav_formulas *formulas) {
    return pav_lowering_pool(formulas->lowering);
}

const pav_expr *pav_formulas_find(const pav_formulas *formulas, const char *name) {
    return g_hash_table_lookup(formulas->terms, name);
}

const pav_node *pav_formulas_tree(const pav_formulas *formulas, const char *name) {
    return g_hash_table_lookup(formulas->trees, name);
}

const GPtrArray *pav_formulas_variables(const pav_formulas *formulas) {
    return formulas->variables;
}

const GPtrArray *pav_formulas_definitions(const pav_formulas *formulas) {
    return formulas->definitions;
}

const GPtrArray *pav_formulas_parameters(const pav_formulas *formulas) {
    return formulas->parameters;
}

const pav_expr *pav_formulas_conclusion(const pav_formulas *formulas, const char *id) {
    return g_hash_table_lookup(formulas->conclusions, id);
}
