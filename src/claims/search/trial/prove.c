/* The order in which a statement is attacked. */
#include "claims/search/trial/trial.h"

#include "claims/search/z3/z3.h"

enum {
    FIRST_SAMPLES = 3,
    SAMPLES = 400,
    SAMPLING_WORK = 100000000,
    QUICK_PROOF_WORK = 10000000,
    PROBES = 10,
    PROBING_WORK = 10000000
};

/* Tries random admissible points until one is a witness. */
static void sample(pav_trial *trial, pav_random *random, unsigned count, unsigned coarsest) {
    int64_t work = (int64_t)SAMPLING_WORK * trial->options->effort;
    for (unsigned i = 0; i < count && work > 0 && !trial->witness; i++) {
        pav_guesses guesses = {.random = random, .fineness = MIN(coarsest + i / 4, 24)};
        pav_query query = {trial->hypotheses, pav_trial_wants_witness, trial, &guesses, false};
        int64_t share = PAV_SAMPLE_WORK;
        pav_solver_run(&trial->solver, &query, &share);
        work -= PAV_SAMPLE_WORK - share;
        if (trial->statement->variable_count == 0)
            return;
    }
}

/* Probes are no samples: a point that is no witness leaves the evidence as it was. */
static bool accept_only_witness(pav_point *point, void *data) {
    pav_trial scratch = *(pav_trial *)data;
    pav_point_kind kind = pav_trial_judge(&scratch, point, NULL);
    return (kind == PAV_POINT_FAILS || kind == PAV_POINT_OUTSIDE) &&
           pav_trial_wants_witness(point, data);
}

static void probe(pav_trial *trial, const pav_expr *formula, long decades) {
    int64_t work = PROBING_WORK;
    pav_guesses guesses = {.random = &trial->random, .fineness = 3, .decades = decades};
    pav_query query = {formula, accept_only_witness, trial, &guesses, false};
    for (int i = 0; i < PROBES && work > 0 && !trial->witness; i++)
        pav_solver_run(&trial->solver, &query, &work);
}

/* Looks where samples never fall: on the solutions of an equation that the conclusion forbids, as
 * in exp(x) != 2, and as far out as it takes a logarithm to grow, as in log(n) < 100. */
static void probe_blind_spots(pav_trial *trial) {
    static const long decades[] = {20, 50, 100, 300};
    if (trial->statement->variable_count == 0)
        return;
    probe(trial, trial->loose_counterexample, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(decades); i++)
        probe(trial, trial->hypotheses, decades[i]);
}

static bool rules_out(pav_trial *trial, pav_proof *p, pav_query query, int64_t work) {
    trial->solver.heaviest = PAV_BY_ALGEBRA;
    if (trial->witness || pav_trial_search(trial, query, work) != PAV_NO_POINT)
        return false;
    p->heaviest = MAX(p->heaviest, trial->solver.heaviest);
    return true;
}

static bool rules_out_either(pav_trial *trial, pav_proof *p, const pav_expr *loose,
                             const pav_expr *exact, int64_t work, bool by_intervals) {
    pav_query query = {loose, pav_trial_wants_witness, trial, NULL, by_intervals};
    if (loose != exact && rules_out(trial, p, query, work))
        return true;
    query.formula = exact;
    return rules_out(trial, p, query, loose == exact ? work : work / 2);
}

static void attempt(pav_trial *trial, pav_proof *p, int64_t work, bool by_intervals) {
    p->domains = p->domains || rules_out_either(trial, p, trial->loose_domain_error,
                                                trial->domain_error, work, by_intervals);
    p->conclusion = p->conclusion || rules_out_either(trial, p, trial->loose_counterexample,
                                                      trial->counterexample, work, by_intervals);
}

/* z3's point is only a hint: it is rebuilt by our own solver, and judged like any other. */
static void ask_z3(pav_trial *trial, pav_proof *p) {
    const pav_expr *formula =
        pav_logic_or(trial->logic, trial->counterexample, trial->domain_error);
    g_auto(pav_z3_answer) answer;
    pav_z3_check(&answer, trial->statement, formula, trial->options->effort);
    p->z3 = g_steal_pointer(&answer.text);
    p->by_z3 = answer.result == PAV_Z3_NO_POINT;
    p->conclusion |= p->by_z3;
    p->domains |= p->by_z3;
    for (int i = 0; answer.result == PAV_Z3_POINT && i < 4 && !trial->witness; i++) {
        pav_guesses guesses = {.random = &trial->random, .fineness = 2, .wishes = answer.values};
        pav_query query = {formula, pav_trial_wants_witness, trial, &guesses, false};
        pav_trial_search(trial, query, PAV_SIDE_WORK);
    }
}

/* A statement without variables has one point, and the judge is often sharper than the solver. */
static void evaluate(pav_trial *trial, pav_proof *p) {
    if (pav_proof_is_complete(p) || !trial->example || trial->example->count > 0 ||
        pav_trial_truth(trial, trial->example, trial->statement->conclusion) != PAV_TRUE)
        return;
    p->conclusion = p->domains = true;
    p->heaviest = PAV_BY_EVALUATION;
}

static void investigate(pav_trial *trial, pav_proof *p) {
    const pav_prove_options *options = trial->options;
    for (int i = 0; i < FIRST_SAMPLES && !trial->example; i++)
        sample(trial, &trial->random, 1, 5);
    attempt(trial, p, QUICK_PROOF_WORK, false);
    evaluate(trial, p);
    if (pav_proof_is_complete(p))
        return;
    sample(trial, &trial->random, SAMPLES / 8, 1);
    attempt(trial, p, PAV_PROOF_WORK, false);
    attempt(trial, p, PAV_PROOF_WORK / 4, true);
    if (pav_proof_is_complete(p))
        return;
    pav_random seeded = pav_random_stream(options->seed, 1);
    sample(trial, &seeded, SAMPLES * options->effort, 8);
    probe_blind_spots(trial);
    if (options->use_z3 && !trial->witness)
        ask_z3(trial, p);
}

static pav_search_result find_example(pav_trial *trial) {
    pav_query query = {
        .formula = trial->admissible, .accept = pav_trial_wants_example, .data = trial};
    return trial->example || trial->witness ? PAV_ACCEPTED : pav_trial_find(trial, query);
}

bool pav_trial_plainly_proves(pav_trial *trial, const pav_expr *conclusion) {
    pav_statement statement = *trial->statement;
    statement.conclusion = conclusion;
    pav_prove_options options = {.effort = 1};
    g_auto(pav_trial) side;
    pav_trial_init(&side, &statement, trial->pool, &options);
    side.solver.work = trial->solver.work;
    pav_proof p = {0};
    attempt(&side, &p, QUICK_PROOF_WORK, false);
    bool proved = pav_proof_is_complete(&p) && find_example(&side) == PAV_ACCEPTED &&
                  pav_trial_check_denominators(&side) && !side.witness;
    trial->solver.work = side.solver.work;
    return proved;
}

pav_work_sums pav_prove(pav_finding *finding, const pav_statement *statement, const pav_pool *pool,
                        const pav_prove_options *options) {
    if (statement->variable_count > PAV_MAX_CLAIM_VARIABLES) {
        pav_finding_conclude(finding, PAV_UNDECIDED, "limit",
                             "The claim has %zu variables; the limit is %d.",
                             statement->variable_count, PAV_MAX_CLAIM_VARIABLES);
        return (pav_work_sums){0};
    }
    g_auto(pav_trial) trial;
    pav_trial_init(&trial, statement, pool, options);
    pav_proof p = {0};
    investigate(&trial, &p);
    p.vacuous = find_example(&trial) == PAV_NO_POINT;
    p.denominators = pav_trial_check_denominators(&trial);
    if (trial.witness && trial.witness_kind != PAV_POINT_EXCUSED)
        pav_trial_simplify(&trial, trial.witness_kind == PAV_POINT_FAILS ? trial.hypotheses
                                                                         : trial.domain_error);
    pav_trial_conclude(finding, &trial, &p);
    g_free(p.z3);
    return trial.solver.work;
}
