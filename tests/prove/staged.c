#include "staged.h"

static void read_hypotheses(stage *s) {
    g_autoptr(GPtrArray) literals = g_ptr_array_new();
    pav_logic_flatten(literals, s->trial.hypotheses, PAV_OP_AND);
    for (guint i = 0; i < literals->len; i++) {
        const pav_expr *e = literals->pdata[i];
        if (pav_search_shape(&s->search, e).analytic)
            pav_case_add_formula(s->c, e);
        else
            pav_case_assume_product(s->c, pav_case_read_difference(s->c, e->a, e->b), e->signs);
    }
}

stage *stage_new(const char *clauses) {
    stage *s = g_new0(stage, 1);
    s->document = judged_parse(test_format("var x, y in [0, 1] var a in (0, inf) var X, Y in "
                                           "(-inf, inf) int n in [1, inf) claim test %s",
                                           clauses));
    s->lowering = pav_lowering_new(NULL);
    s->lowered = pav_lower_statement(s->lowering, &s->document->statements[0]);
    s->options.effort = 1;
    pav_trial_init(&s->trial, &s->lowered, pav_lowering_pool(s->lowering), NULL, &s->options);
    s->query = (pav_query){
        .formula = s->trial.counterexample, .accept = pav_trial_wants_witness, .data = &s->trial};
    pav_search_init(&s->search, &s->trial.solver, &s->query, PAV_SAMPLE_WORK);
    s->c = pav_case_new(&s->search);
    read_hypotheses(s);
    return s;
}

void stage_free(stage *s) {
    pav_case_free(s->c);
    pav_search_clear(&s->search);
    pav_trial_clear(&s->trial);
    pav_lowering_free(s->lowering);
    pav_document_free(s->document);
    g_free(s);
}

const pav_expr *stage_term(const stage *s) {
    return s->trial.statement->conclusion->a;
}

pav_signs stage_signs(const stage *s) {
    return pav_case_signs(s->c, pav_case_read(s->c, stage_term(s)));
}

int stage_slot(const stage *s, const char *variable) {
    size_t i = 0;
    while (g_strcmp0(s->lowered.variables[i]->variable->name, variable) != 0)
        i++;
    return pav_search_slot(&s->search, s->lowered.variables[i]);
}
