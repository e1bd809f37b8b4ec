/* The order in which a statement is attacked, and the verdict that the findings amount to. */
#include "prove/claim/trial.h"

#include "prove/z3/z3.h"

#include <math.h>

enum {
    FIRST_SAMPLES = 3,
    SAMPLES = 400,
    SAMPLING_WORK = 100000000,
    FEWEST_SAMPLES = 30,
    QUICK_PROOF_WORK = 10000000,
    PROBES = 10,
    PROBING_WORK = 10000000
};

/* Tries random admissible points until one is a witness. */
static void sample(pav_trial *trial, pav_random *random, unsigned count, unsigned coarsest) {
    unsigned effort = MAX(trial->options->effort, 1);
    int64_t work = (int64_t)SAMPLING_WORK * effort;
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

typedef struct {
    bool conclusion, domains; /* no counterexample, and no domain error, is left */
    pav_tool heaviest;

    char *z3; /* its name and version, if it was needed; else why it was no help, or NULL */
    bool by_z3;
} proof;

static bool is_complete(const proof *p) {
    return p->conclusion && p->domains;
}

static bool rules_out(pav_trial *trial, proof *p, pav_query query, int64_t work) {
    trial->solver.heaviest = PAV_BY_ALGEBRA;
    if (trial->witness || pav_trial_search(trial, query, work) != PAV_NO_POINT)
        return false;
    p->heaviest = MAX(p->heaviest, trial->solver.heaviest);
    return true;
}

static bool rules_out_either(pav_trial *trial, proof *p, const pav_expr *loose,
                             const pav_expr *exact, int64_t work, bool by_intervals) {
    pav_query query = {loose, pav_trial_wants_witness, trial, NULL, by_intervals};
    if (loose != exact && rules_out(trial, p, query, work))
        return true;
    query.formula = exact;
    return rules_out(trial, p, query, loose == exact ? work : work / 2);
}

static void attempt(pav_trial *trial, proof *p, int64_t work, bool by_intervals) {
    p->domains = p->domains || rules_out_either(trial, p, trial->loose_domain_error,
                                                trial->domain_error, work, by_intervals);
    p->conclusion = p->conclusion || rules_out_either(trial, p, trial->loose_counterexample,
                                                      trial->counterexample, work, by_intervals);
}

/* z3's point is only a hint: it is rebuilt by our own solver, and judged like any other. */
static void ask_z3(pav_trial *trial, proof *p) {
    const pav_expr *formula =
        pav_logic_or(trial->logic, trial->counterexample, trial->domain_error);
    g_auto(pav_z3_answer) answer;
    pav_z3_check(&answer, trial->statement, formula, MAX(trial->options->effort, 1));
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
static void evaluate(pav_trial *trial, proof *p) {
    if (is_complete(p) || !trial->example || trial->example->count > 0 ||
        pav_trial_truth(trial, trial->example, trial->statement->conclusion) != PAV_TRUE)
        return;
    p->conclusion = p->domains = true;
    p->heaviest = PAV_BY_EVALUATION;
}

static void investigate(pav_trial *trial, proof *p) {
    const pav_prove_options *options = trial->options;
    for (int i = 0; i < FIRST_SAMPLES && !trial->example; i++)
        sample(trial, &trial->random, 1, 5);
    attempt(trial, p, QUICK_PROOF_WORK, false);
    evaluate(trial, p);
    if (is_complete(p))
        return;
    sample(trial, &trial->random, SAMPLES / 8, 1);
    attempt(trial, p, PAV_PROOF_WORK, false);
    attempt(trial, p, PAV_PROOF_WORK / 4, true);
    if (is_complete(p))
        return;
    pav_random seeded = pav_random_stream(options->seed, 1);
    sample(trial, &seeded, SAMPLES * MAX(options->effort, 1), 8);
    probe_blind_spots(trial);
    if (options->use_z3 && !trial->witness)
        ask_z3(trial, p);
}

static const struct {
    const char *method, *means;
} tools[] = {
    [PAV_BY_ALGEBRA] = {"exact algebra", "exact algebra"},
    [PAV_BY_SIGNS] = {"exact algebra", "exact algebra and the signs of coefficients"},
    [PAV_BY_ROOTS] = {"root isolation", "isolating every real root exactly"},
    [PAV_BY_SUBDIVISION] = {"Bernstein subdivision",
                            "the signs of Bernstein coefficients, in exact arithmetic"},
    [PAV_BY_CELLS] = {"cylindrical decomposition",
                      "an exact test in each cell of a cylindrical decomposition"},
    [PAV_BY_ENUMERATION] = {"enumeration", "going through every value of the integers"},
    [PAV_BY_SLOPES] = {"monotonicity", "the sign of a derivative, from where the two sides meet"},
    [PAV_BY_INTERVALS] = {"interval search", "rigorous enclosures on boxes that cover the domain"},
    [PAV_BY_EVALUATION] = {"evaluation", "evaluating it exactly or in rigorous enclosures"},
};

static char *point_text(pav_trial *trial, pav_point *point) {
    pav_facts facts = {0};
    pav_point_describe(&facts, point, trial->statement);
    GString *text = g_string_new("");
    for (size_t i = 0; i < facts.count; i++)
        g_string_append_printf(text, "%s%s %s %s", i ? ", " : "", facts.items[i].name,
                               facts.items[i].low ? "~" : "=", facts.items[i].value);
    pav_facts_clear(&facts);
    return g_string_free(text, FALSE);
}

static void conclude_proved(pav_finding *finding, pav_trial *trial, const proof *p) {
    const char *where = trial->example->count ? " on the whole domain" : "";
    if (p->by_z3)
        pav_finding_conclude(finding, PAV_PROVED, p->z3,
                             "Holds%s: %s finds that no counterexample exists.", where, p->z3);
    else
        pav_finding_conclude(finding, PAV_PROVED, tools[p->heaviest].method, "Holds%s, by %s.",
                             where, tools[p->heaviest].means);
    g_autofree char *example = point_text(trial, trial->example);
    if (*example)
        pav_facts_add(&finding->evidence, "hypotheses met at", "%s", example);
}

/* A fault on a share s of the samples' law escapes n of them with chance (1 - s)^n < exp(-s n).
 * The share reported makes that 1 in 1000. */
static void conclude_supported(pav_finding *finding, pav_trial *trial, const char *gap) {
    unsigned count = g_hash_table_size(trial->sampled);
    long digits = (long)((double)trial->agreement * log10(2));
    g_autofree char *size =
        digits ? g_strdup_printf("1e-%ld of the sides' size", digits) : g_strdup("any amount");
    g_autofree char *fault =
        count < FEWEST_SAMPLES
            ? g_strdup_printf("%s, at those points only", size)
            : g_strdup_printf("%s, on %.2g%% of the points that sampling draws from", size,
                              100 * log(1000) / count);
    pav_finding_conclude(finding, PAV_SUPPORTED, "sampling",
                         "Holds at %u sampled point%s, which would have shown a failure by %s. %s",
                         count, count == 1 ? "" : "s", fault, gap);
    pav_facts_add(&finding->evidence, "samples", "%u", count);
    pav_facts_add(&finding->evidence, "smallest fault", "%s", fault);
}

/* Whether the statement has a derivative that may fail to exist. */
static bool may_have_corner(const pav_trial *trial) {
    g_autoptr(GPtrArray) nodes =
        pav_expr_nodes((const pav_expr *const *)trial->roots->pdata, trial->roots->len);
    bool found = false;
    for (guint i = 0; i < nodes->len; i++)
        found |= ((const pav_expr *)nodes->pdata[i])->op == PAV_OP_KINK_DIV;
    return found;
}

/* What is left to say of why there is no proof. Free with g_free. */
static char *remark(const pav_trial *trial, const proof *p) {
    if (p->conclusion && !p->domains && may_have_corner(trial))
        return g_strdup("; a derivative may meet a corner, which a `given` could rule out");
    return p->z3 && !p->by_z3 ? g_strconcat("; ", p->z3, NULL) : g_strdup("");
}

static void conclude_open(pav_finding *finding, pav_trial *trial, const proof *p) {
    const char *cause = is_complete(p)
                            ? "It could not be told whether a denominator is identically zero"
                        : p->conclusion ? "It could not be shown to be defined everywhere"
                                        : "No proof was found within the budget";
    g_autofree char *more = remark(trial, p);
    g_autofree char *gap = g_strdup_printf("%s%s.", cause, more);
    if (trial->doubtful || g_hash_table_size(trial->sampled) == 0)
        pav_finding_conclude(finding, PAV_UNDECIDED, "sampling",
                             "At a sampled point, intervals could not tell whether it holds. %s",
                             gap);
    else
        conclude_supported(finding, trial, gap);
}

static void conclude_without_example(pav_finding *finding, const pav_trial *trial,
                                     pav_search_result search, const proof *p) {
    g_autofree char *more = remark(trial, p);
    if (search == PAV_NO_POINT)
        pav_finding_conclude(finding, PAV_UNDECIDED, "vacuous",
                             "No point meets the hypotheses with every denominator nonzero, so the "
                             "claim says nothing.");
    else
        pav_finding_conclude(finding, PAV_UNDECIDED, "search",
                             "No point that meets the hypotheses was found within the budget%s%s.",
                             is_complete(p) ? ", though the conclusion holds at any that does" : "",
                             more);
}

static pav_search_result find_example(pav_trial *trial) {
    pav_query query = {
        .formula = trial->admissible, .accept = pav_trial_wants_example, .data = trial};
    return trial->example || trial->witness ? PAV_ACCEPTED : pav_trial_find(trial, query);
}

bool pav_is_plainly_true(const pav_statement *statement, const pav_pool *pool) {
    pav_prove_options options = {.effort = 1};
    g_auto(pav_trial) trial;
    pav_trial_init(&trial, statement, pool, &options);
    proof p = {0};
    attempt(&trial, &p, QUICK_PROOF_WORK, false);
    return is_complete(&p) && find_example(&trial) == PAV_ACCEPTED &&
           pav_trial_check_denominators(&trial) && !trial.witness;
}

void pav_prove(pav_finding *finding, const pav_statement *statement, const pav_pool *pool,
               const pav_prove_options *options) {
    if (statement->variable_count > PAV_MAX_CLAIM_VARIABLES) {
        pav_finding_conclude(finding, PAV_UNDECIDED, "limit",
                             "The claim has %zu variables; the limit is %d.",
                             statement->variable_count, PAV_MAX_CLAIM_VARIABLES);
        return;
    }
    g_auto(pav_trial) trial;
    pav_trial_init(&trial, statement, pool, options);
    proof p = {0};
    investigate(&trial, &p);
    pav_search_result example = find_example(&trial);
    bool harmless = pav_trial_check_denominators(&trial);
    if (trial.witness && trial.witness_kind != PAV_POINT_EXCUSED)
        pav_trial_simplify(&trial, trial.witness_kind == PAV_POINT_FAILS ? trial.hypotheses
                                                                         : trial.domain_error);
    if (trial.witness)
        pav_trial_refute(finding, &trial);
    else if (!trial.example)
        conclude_without_example(finding, &trial, example, &p);
    else if (is_complete(&p) && harmless)
        conclude_proved(finding, &trial, &p);
    else
        conclude_open(finding, &trial, &p);
    if (!trial.witness)
        pav_list_denominators(finding, &trial);
    g_free(p.z3);
}
