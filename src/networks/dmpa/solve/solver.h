/* The parts of the certified solver. proofs-notes/fixed-points.md explains them. */
#ifndef PAV_NETWORKS_DMPA_SOLVE_SOLVER_H
#define PAV_NETWORKS_DMPA_SOLVE_SOLVER_H

#include <paverify/solve.h>

#include "base/algebraic/simple_zeros.h"
#include "base/algebraic/system.h"
#include "base/arith/enclosed.h"
#include "base/arith/ratfun.h"
#include "base/arith/tracked.h"
#include "networks/dmpa/reference.h"

/* What is evaluated at a fixed point: the public quantities, then these. An eigenvalue's formula is
 * the trace, from which pav_fixed_number goes on. */
enum {
    PAV_FIXED_DISCRIMINANT = PAV_FIXED_QUANTITY_COUNT, /* of J: the eigenvalues' gap, squared */
    PAV_FIXED_CEILING_MARGIN,                          /* the right side of (17) minus the left */
    PAV_FIXED_RESIDUAL,                                /* + direction: F - theta */
    PAV_FIXED_FORMULA_COUNT = PAV_FIXED_RESIDUAL + 2
};

/* Which of them an evaluator has as its roots. The last two number them as above, but for the rates
 * alone each root that is not theta, a rate or the residual is left as 0. */
typedef enum { PAV_FOR_RESIDUAL, PAV_FOR_JACOBIAN, PAV_FOR_RATES, PAV_FOR_ALL } pav_fixed_purpose;

static inline bool pav_fixed_is_among_rates(int formula) {
    return formula <= PAV_FIXED_THETA_OUT || formula >= PAV_FIXED_RESIDUAL ||
           (formula >= PAV_FIXED_ALPHA_IN_RED && formula <= PAV_FIXED_ALPHA_OUT_BLUE);
}

/* The reference model, rearranged for evaluation at many theta. */
typedef struct {
    pav_pool *pool;
    const pav_expr *formulas[PAV_FIXED_FORMULA_COUNT];
    GPtrArray *inputs;        /* theta_in, theta_out, and then the parts that are free of theta */
    pav_evaluator *constants; /* of those parts, in rationals, so that a zero weight is seen */
} pav_fixed_model;

void pav_fixed_model_init(pav_fixed_model *model);
void pav_fixed_model_clear(pav_fixed_model *model);

/* Its inputs 0 and 1 are theta. The rest are filled by pav_fixed_model_load. */
pav_evaluator *pav_fixed_model_evaluator(const pav_fixed_model *model, pav_arith arith,
                                         pav_fixed_purpose purpose);
void pav_fixed_model_load(pav_evaluator *evaluator, const pav_fixed_model *model);

struct pav_dmpa_solver {
    pav_fixed_model model;
    pav_dmpa_params params;
    mpfr_prec_t param_bits; /* the length of the longest parameter */
    size_t count;

    pav_evaluator *rough;
    bool simple; /* the proof in doubles succeeded, and left these */
    pav_simple_zero zeros[PAV_MAX_SIMPLE_ZEROS];

    pav_ratfun_ring ring;
    pav_evaluator *symbolic; /* of the residual, as functions of theta; NULL until it is needed */

    GArray *points; /* of pav_algebraic_point, in the same order; NULL until they are needed */
    pav_algebraic_point guess; /* a rational point, tried before those are computed */
    pav_evaluator *exact;      /* holds all the formulas at one point, or is NULL */
    size_t exact_point;
    pav_real *exact_generator;

    GArray *stages;   /* evaluators in tracked arithmetic, by purpose and precision */
    bool errors_only; /* for their arithmetic */
    uint64_t solves;
    pav_evaluator *latest; /* the one that holds the answers at a point, or NULL */
    pav_fixed_purpose latest_purpose;
    size_t latest_point;
    mpfr_prec_t latest_precision;
    mpfi_t enclosure;
    mpfi_t half_gap; /* of the eigenvalues, or NaN until it is needed */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_dmpa_solver, pav_dmpa_solver_free)

/* The numerators of F - theta, in `ring`. False where F is defined nowhere. */
bool pav_fixed_numerators(const fmpz_mpoly_struct *numerators[2], pav_dmpa_solver *solver);

/* Fills `points` by exact algebra. */
pav_status pav_fixed_find_exactly(pav_dmpa_solver *solver, pav_error *error);
void pav_fixed_forget_exact(pav_dmpa_solver *solver);

pav_algebraic_point *pav_fixed_exact_point(pav_dmpa_solver *solver, size_t point);

/* The exact value of a formula that is defined, as an element of the field of *generator. */
const fmpq_poly_struct *pav_fixed_exact(pav_real **generator, pav_dmpa_solver *solver, size_t point,
                                        int formula);

GArray *pav_fixed_stages_new(void);

/* An evaluator whose root `formula` holds at a fixed point, from work at `precision` or more. */
const pav_evaluator *pav_fixed_evaluate(pav_dmpa_solver *solver, size_t point, int formula,
                                        mpfr_prec_t precision);

/* A finite quantity at a fixed point, to compare or round. */
typedef struct {
    pav_enclosed number;
    pav_dmpa_solver *solver;
    size_t point;
    int formula;
} pav_fixed_number;

void pav_fixed_number_init(pav_fixed_number *x, pav_dmpa_solver *solver, size_t point, int formula);

#endif
