/* All that has been found out about one statement. The solver proposes points; only the judge,
 * which evaluates the statement as it was written, turns one into evidence. */
#ifndef PAV_CLAIMS_SEARCH_TRIAL_TRIAL_H
#define PAV_CLAIMS_SEARCH_TRIAL_TRIAL_H

#include "claims/search/trial/prove.h"

/* Budgets at an effort of 1, in the units of search/boxes/box.h. */
enum {
    PAV_SAMPLE_WORK = 8000000, /* one sample */
    PAV_SIDE_WORK = 30000000,  /* each search for a point, and each side proof */
    PAV_PROOF_WORK = 150000000
};

typedef enum {
    PAV_POINT_IRRELEVANT, /* outside the domains or the hypotheses, or beyond our arithmetic */
    PAV_POINT_EXCUSED,    /* a denominator is zero, and each hypothesis is true or holds one */
    PAV_POINT_OUTSIDE,    /* an argument is outside its domain, where that matters */
    /* The rest are admissible: the hypotheses hold, and the conclusion is defined. */
    PAV_POINT_DOUBTFUL, /* intervals cannot decide the conclusion */
    PAV_POINT_CLOSE,    /* it is true if numbers that agree to many digits are equal */
    PAV_POINT_HOLDS,
    PAV_POINT_FAILS
} pav_point_kind;

typedef struct {
    const pav_statement *statement;
    const pav_prove_options *options;
    pav_pool *pool;
    pav_logic *logic;
    pav_solver solver;
    pav_random random; /* of a fixed seed */
    GPtrArray *roots;  /* the domains, the hypotheses' conjuncts, the conclusion: all plain */
    /* Formulas. The last two hold wherever the statement is false, or has a domain error. */
    const pav_expr *hypotheses, *admissible, *counterexample, *domain_error;
    /* The same two with fewer cases, and so more points: poles elsewhere are not excused. */
    const pav_expr *loose_counterexample, *loose_domain_error;
    GPtrArray *written;      /* the hypotheses and the conclusion */
    GPtrArray *denominators; /* as written */
    GPtrArray *suspects;     /* those, plain, not yet seen to be nonzero at an admissible point */
    pav_point *example;      /* the first admissible point */
    pav_point *witness;
    pav_point_kind witness_kind;
    const pav_expr *zero_denominator; /* that of an excused witness */
    GPtrArray *forcing;               /* hypotheses that are proved to make it zero, or NULL */
    GHashTable *sampled;              /* the distinct admissible points, as text */
    bool doubtful;  /* at a plain point, sides that must differ agreed to many digits */
    long agreement; /* the fewest bits to which a close point's sides agreed, or 0 */
} pav_trial;

/* What has been shown of all points. */
typedef struct {
    bool conclusion, domains; /* no counterexample, and no domain error, is left */
    bool denominators;        /* none is identically zero */
    bool vacuous;             /* no point is admissible */
    pav_tool heaviest;
    char *z3; /* its name and version, if it was needed; else why it was no help, or NULL */
    bool by_z3;
} pav_proof;

static inline bool pav_proof_is_complete(const pav_proof *p) {
    return p->conclusion && p->domains;
}

/* trial.c */
void pav_trial_init(pav_trial *trial, const pav_statement *statement, const pav_pool *pool,
                    const pav_prove_options *options);
void pav_trial_clear(pav_trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_trial, pav_trial_clear)

/* Runs a search within `work` times the effort. Without `accept`, nothing is accepted. */
pav_search_result pav_trial_search(pav_trial *trial, pav_query query, int64_t work);

/* As above, after a few random attempts. */
pav_search_result pav_trial_find(pav_trial *trial, pav_query query);

/* Judge a point and keep what it shows. They accept a witness, or any admissible point as well. */
bool pav_trial_wants_witness(pav_point *point, void *trial);
bool pav_trial_wants_example(pav_point *point, void *trial);

/* judge.c. `reading`, unless NULL, gets that of the trial's roots. */
pav_point_kind pav_trial_judge(pav_trial *trial, pav_point *point, pav_reading **reading);

pav_truth pav_trial_truth(const pav_trial *trial, pav_point *point, const pav_expr *condition);

/* ties.c: whether algebra shows the sides of the comparison to be equal at the point. */
bool pav_tie_is_exact(const pav_trial *trial, pav_point *point, const pav_expr *tie);

/* simplify.c: looks for a simpler witness of the same kind, among the points of the formula. */
void pav_trial_simplify(pav_trial *trial, const pav_expr *formula);

/* denominators.c: makes a witness of a denominator that the hypotheses make identically zero.
 * True once it is certain that there is no such denominator. */
bool pav_trial_check_denominators(pav_trial *trial);

/* Whether the point needs `zero_denominator`, and meets hypotheses that make it zero. */
bool pav_trial_shows_zero_denominator(pav_trial *trial, pav_point *point);

/* refutation.c: states the witness, the two sides' values and the cause. */
void pav_trial_refute(pav_finding *finding, pav_trial *trial);

/* verdict.c: states the verdict and its grounds. */
void pav_trial_conclude(pav_finding *finding, pav_trial *trial, const pav_proof *p);

/* suggest.c: a small change to the comparison, as written, that makes the statement provable. */
char *pav_trial_suggest(pav_trial *trial, const pav_expr *comparison);

/* prove.c: whether a short attempt proves the statement with that conclusion instead. */
bool pav_trial_plainly_proves(pav_trial *trial, const pav_expr *conclusion);

#endif
