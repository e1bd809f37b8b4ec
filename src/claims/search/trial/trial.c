#include "claims/search/trial/trial.h"

static const pav_expr *root(const pav_trial *trial, guint index) {
    return trial->roots->pdata[index];
}

static void build_formulas(pav_trial *trial) {
    pav_logic *logic = trial->logic;
    guint last = trial->roots->len - 1;
    const pav_expr *conclusion = root(trial, last);
    const pav_expr *clear = root(trial, 0), *not_false = clear, *no_pole = clear;
    const pav_expr *unknown = pav_logic_unknown(logic, conclusion);
    const pav_expr *outside = pav_logic_outside(logic, conclusion), *safe = clear;
    trial->hypotheses = clear;
    for (guint i = 1; i < last; i++) {
        const pav_expr *holds = pav_logic_is(logic, root(trial, i), true);
        const pav_expr *undefined = pav_logic_unknown(logic, root(trial, i));
        trial->hypotheses = pav_logic_and(logic, trial->hypotheses, holds);
        clear = pav_logic_and(logic, clear, pav_logic_clearly(logic, root(trial, i), true));
        not_false = pav_logic_and(logic, not_false, pav_logic_or(logic, holds, undefined));
        unknown = pav_logic_or(logic, unknown, undefined);
        outside = pav_logic_or(logic, outside, pav_logic_outside(logic, root(trial, i)));
        if (undefined == pav_logic_constant(logic, false))
            safe = pav_logic_and(logic, safe, holds);
        no_pole = pav_logic_and(logic, no_pole, pav_logic_no_pole(logic, root(trial, i)));
    }
    const pav_expr *defined = pav_logic_no_pole(logic, conclusion);
    trial->loose_domain_error = pav_logic_and(logic, safe, outside);
    trial->loose_counterexample =
        pav_logic_and(logic, trial->hypotheses, pav_logic_is(logic, conclusion, false));
    trial->admissible = pav_logic_and(logic, clear, defined);
    trial->counterexample =
        pav_logic_and(logic, clear, pav_logic_clearly(logic, conclusion, false));
    trial->domain_error = pav_logic_and(logic, pav_logic_and(logic, unknown, not_false),
                                        pav_logic_and(logic, no_pole, defined));
}

void pav_trial_init(pav_trial *trial, const pav_statement *statement, const pav_pool *pool,
                    const pav_prove_options *options) {
    *trial = (pav_trial){.statement = statement,
                         .options = options,
                         .pool = pav_pool_new(pool),
                         .random = pav_random_stream(0, 0),
                         .roots = g_ptr_array_new(),
                         .sampled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    trial->logic = pav_logic_new(trial->pool);
    trial->solver =
        (pav_solver){.statement = statement, .pool = trial->pool, .logic = trial->logic};
    g_ptr_array_add(trial->roots, (void *)pav_logic_domains(trial->logic, statement));
    for (size_t i = 0; i < statement->hypothesis_count; i++)
        pav_logic_flatten(trial->roots, statement->hypotheses[i]->plain, PAV_OP_AND);
    g_ptr_array_add(trial->roots, (void *)statement->conclusion->plain);
    trial->written = pav_statement_conditions(statement);
    trial->denominators = pav_expr_written_denominators(
        (const pav_expr *const *)trial->written->pdata, trial->written->len);
    trial->suspects = g_ptr_array_new();
    for (guint i = 0; i < trial->denominators->len; i++)
        g_ptr_array_add(trial->suspects,
                        (void *)((const pav_expr *)trial->denominators->pdata[i])->plain);
    build_formulas(trial);
}

void pav_trial_clear(pav_trial *trial) {
    g_clear_pointer(&trial->example, pav_point_release);
    g_clear_pointer(&trial->witness, pav_point_release);
    g_clear_pointer(&trial->forcing, g_ptr_array_unref);
    g_hash_table_unref(trial->sampled);
    g_ptr_array_unref(trial->suspects);
    g_ptr_array_unref(trial->denominators);
    g_ptr_array_unref(trial->written);
    g_ptr_array_unref(trial->roots);
    pav_logic_free(trial->logic);
    pav_pool_free(trial->pool);
}

pav_search_result pav_trial_search(pav_trial *trial, pav_query query, int64_t work) {
    if (query.formula == pav_logic_constant(trial->logic, false))
        return PAV_NO_POINT;
    work *= trial->options->effort;
    pav_search_result result = pav_solver_run(&trial->solver, &query, &work);
    return query.guesses ? MAX(result, PAV_OPEN) : result;
}

pav_search_result pav_trial_find(pav_trial *trial, pav_query query) {
    enum { ATTEMPTS = 4 };
    pav_query guessing = query;
    for (unsigned i = 0; i < ATTEMPTS; i++) {
        pav_guesses guesses = {.random = &trial->random, .fineness = 2 + i};
        guessing.guesses = &guesses;
        if (pav_trial_search(trial, guessing, PAV_SAMPLE_WORK) == PAV_ACCEPTED)
            return PAV_ACCEPTED;
    }
    return pav_trial_search(trial, query, PAV_SIDE_WORK);
}

static void count_point(pav_trial *trial, pav_point *point) {
    GString *key = g_string_new("");
    mpfi_t x;
    mpfi_init2(x, 128);
    for (size_t i = 0; i < point->count; i++) {
        pav_point_enclose(x, point, i);
        g_autofree char *text = pav_enclosure_text(x);
        g_string_append_printf(key, "%s ", text);
    }
    mpfi_clear(x);
    g_hash_table_add(trial->sampled, g_string_free(key, FALSE));
}

static pav_point_kind record(pav_trial *trial, pav_point *point) {
    g_autoptr(pav_reading) reading = NULL;
    pav_point_kind kind = pav_trial_judge(trial, point, &reading);
    if (kind == PAV_POINT_FAILS || kind == PAV_POINT_OUTSIDE) {
        g_clear_pointer(&trial->witness, pav_point_release);
        trial->witness = pav_point_copy(point);
        trial->witness_kind = kind;
    }
    if (kind < PAV_POINT_DOUBTFUL)
        return kind;
    if (!trial->example)
        trial->example = pav_point_copy(point);
    if (kind != PAV_POINT_DOUBTFUL)
        count_point(trial, point);
    for (guint i = trial->suspects->len; i-- > 0;) {
        pav_signs signs = pav_reading_signs(reading, trial->suspects->pdata[i]);
        if (signs && !(signs & PAV_ZERO))
            g_ptr_array_remove_index(trial->suspects, i);
    }
    return kind;
}

bool pav_trial_wants_witness(pav_point *point, void *trial) {
    pav_point_kind kind = record(trial, point);
    return kind == PAV_POINT_FAILS || kind == PAV_POINT_OUTSIDE;
}

bool pav_trial_wants_example(pav_point *point, void *trial) {
    return record(trial, point) >= PAV_POINT_OUTSIDE;
}
