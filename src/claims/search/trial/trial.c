#include "claims/search/trial/trial.h"

static void build_formulas(pav_trial *trial) {
    pav_logic *logic = trial->logic;
    const pav_expr *counts = pav_logic_constant(logic, true);
    for (guint i = 0; i + 1 < trial->roots->len; i++)
        counts = pav_logic_and(logic, counts, pav_logic_possible(logic, pav_trial_root(trial, i)));
    const pav_expr *conclusion = trial->statement->conclusion;
    const pav_expr *unknown = pav_logic_fails(logic, conclusion, PAV_BY_UNKNOWN);
    trial->hypotheses = counts;
    trial->admissible = pav_logic_and(
        logic, counts, pav_logic_or(logic, pav_logic_decided(logic, conclusion), unknown));
    trial->counterexample = pav_logic_and(logic, counts, pav_logic_is(logic, conclusion, false));
    trial->domain_error = pav_logic_and(
        logic, counts, pav_logic_fails(logic, conclusion, PAV_BY_OUTSIDE | PAV_BY_UNKNOWN));
}

void pav_trial_init(pav_trial *trial, const pav_lowered *statement, const pav_pool *pool,
                    pav_auditor *auditor, const pav_prove_options *options) {
    *trial = (pav_trial){.statement = statement,
                         .auditor = auditor,
                         .options = options,
                         .pool = pav_pool_new(pool),
                         .tree = pav_tree_new(auditor ? auditor->statement->tree : NULL),
                         .random = pav_random_stream(0, 0),
                         .roots = g_ptr_array_new(),
                         .sampled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    trial->logic = pav_logic_new(trial->pool);
    trial->solver =
        (pav_solver){.statement = statement, .pool = trial->pool, .logic = trial->logic};
    g_ptr_array_add(trial->roots, (void *)pav_logic_domains(trial->logic, statement));
    for (size_t i = 0; i < statement->hypothesis_count; i++)
        pav_logic_flatten(trial->roots, statement->hypotheses[i], PAV_OP_AND);
    g_ptr_array_add(trial->roots, (void *)statement->conclusion);
    build_formulas(trial);
}

void pav_trial_clear(pav_trial *trial) {
    g_clear_pointer(&trial->example, pav_point_release);
    g_clear_pointer(&trial->witness, pav_point_release);
    g_hash_table_unref(trial->sampled);
    g_ptr_array_unref(trial->roots);
    pav_logic_free(trial->logic);
    pav_tree_free(trial->tree);
    pav_pool_free(trial->pool);
}

pav_search_result pav_trial_search(pav_trial *trial, pav_query query, int64_t work) {
    if (query.formula == pav_logic_constant(trial->logic, false))
        return PAV_NO_POINT;
    work *= trial->options->effort;
    pav_search_result result = pav_solver_run(&trial->solver, &query, &work);
    return query.guesses ? MAX(result, PAV_OPEN) : result;
}

pav_search_result pav_trial_find(pav_trial *trial, pav_query query, int64_t work) {
    enum { ATTEMPTS = 4 };
    pav_query guessing = query;
    for (unsigned i = 0; i < ATTEMPTS; i++) {
        pav_guesses guesses = {.random = &trial->random, .fineness = 2 + i};
        guessing.guesses = &guesses;
        if (pav_trial_search(trial, guessing, MIN(work, PAV_SAMPLE_WORK)) == PAV_ACCEPTED)
            return PAV_ACCEPTED;
    }
    return pav_trial_search(trial, query, work);
}

static void count_point(pav_trial *trial, pav_point *point) {
    GString *key = g_string_new("");
    mpfi_t x;
    mpfi_init2(x, 128);
    for (size_t i = 0; i < point->count; i++) {
        pav_point_enclose(x, point, i);
        char digits[48];
        mpfr_snprintf(digits, sizeof digits, "%.19Re ", &x->left);
        g_string_append(key, digits);
    }
    mpfi_clear(x);
    g_hash_table_add(trial->sampled, g_string_free(key, FALSE));
}

/* Keeps what speaks against the statement. */
static bool is_witness(pav_trial *trial, pav_point *point, pav_opinion opinion) {
    trial->doubtful |= pav_point_is_open(opinion.kind) && pav_point_refutes(opinion.supposed);
    if (!pav_point_refutes(opinion.kind))
        return false;
    g_clear_pointer(&trial->witness, pav_point_release);
    trial->witness = pav_point_copy(point);
    trial->witness_kind = opinion.kind;
    return true;
}

static pav_point_kind record(pav_trial *trial, pav_point *point) {
    pav_opinion opinion = pav_trial_judge(trial, point);
    is_witness(trial, point, opinion);
    if (!trial->example && opinion.kind >= PAV_POINT_TIED) {
        trial->example = pav_point_copy(point);
        trial->example_holds = opinion.kind == PAV_POINT_HOLDS;
    }
    if (opinion.supposed != PAV_POINT_HOLDS)
        return opinion.kind;
    count_point(trial, point);
    if (opinion.kind != PAV_POINT_HOLDS)
        trial->agreement = MIN(opinion.agreement, trial->agreement ? trial->agreement : LONG_MAX);
    return opinion.kind;
}

bool pav_trial_wants_witness(pav_point *point, void *trial) {
    return pav_point_refutes(record(trial, point));
}

bool pav_trial_adopts(pav_trial *trial, pav_point *point, pav_point_kind kind) {
    pav_opinion opinion = pav_trial_judge(trial, point);
    return is_witness(trial, point,
                      pav_point_is_open(opinion.kind) ? (pav_opinion){kind, kind, 0} : opinion);
}

bool pav_trial_wants_example(pav_point *point, void *trial) {
    return record(trial, point) >= PAV_POINT_OUTSIDE;
}

bool pav_trial_wants_only_witness(pav_point *point, void *trial) {
    return is_witness(trial, point, pav_trial_judge(trial, point));
}
