/* Intervals cannot show that sqrt(2)^2 equals 2. Algebra can: the point becomes a formula in its
 * generator t, and the solver is asked how the two sides can compare there. */
#include "claims/search/trial/trial.h"

#include "base/rational.h"

enum { TIE_WORK = 1000000 };

static const pav_expr *number(pav_pool *pool, const fmpq_t value) {
    pav_scoped(mpq) copy;
    mpq_init(copy);
    fmpq_get_mpq(copy, value);
    return pav_expr_rational(pool, copy);
}

static const pav_expr *horner(pav_pool *pool, const fmpq_poly_t poly, const pav_expr *t) {
    const pav_expr *sum = pav_expr_integer(pool, 0);
    fmpq_t coefficient;
    fmpq_init(coefficient);
    for (slong i = fmpq_poly_degree(poly); i >= 0; i--) {
        fmpq_poly_get_coeff_fmpq(coefficient, poly, i);
        sum = pav_expr_tidy(pool, PAV_OP_ADD, pav_expr_tidy(pool, PAV_OP_MUL, sum, t),
                            number(pool, coefficient));
    }
    fmpq_clear(coefficient);
    return sum;
}

static const pav_expr *is_generator(pav_logic *logic, pav_pool *pool, const pav_real *generator,
                                    const pav_expr *t) {
    fmpq_poly_t minimal;
    fmpq_poly_init(minimal);
    fmpq_poly_set_fmpz_poly(minimal, generator->minimal);
    const pav_expr *root = pav_logic_sign(logic, horner(pool, minimal, t), PAV_ZERO);
    fmpq_poly_clear(minimal);
    const pav_expr *above =
        pav_expr_compare(pool, t, PAV_NONNEGATIVE, number(pool, generator->low));
    const pav_expr *below =
        pav_expr_compare(pool, t, PAV_NONPOSITIVE, number(pool, generator->high));
    return pav_logic_and(logic, root, pav_logic_and(logic, above, below));
}

pav_truth pav_tie_truth(const pav_trial *trial, pav_point *point, const pav_expr *tie,
                        const pav_pool *parent) {
    if (point->enclosed)
        return PAV_UNKNOWN;
    g_autoptr(pav_pool) pool = pav_pool_new(parent);
    pav_logic *logic = pav_logic_new(pool);
    const pav_expr *t = pav_expr_variable(pool, pav_pool_variable(pool, "t"));
    const pav_expr *coordinates[PAV_MAX_CLAIM_VARIABLES];
    for (size_t i = 0; i < point->count; i++)
        coordinates[i] = horner(pool, point->coordinates + i, t);
    tie = pav_expr_substitute(pool, tie, trial->statement->variables, coordinates, point->count);
    pav_lowered statement = {.variables = &t, .variable_count = 1};
    pav_solver solver = {.statement = &statement, .pool = pool, .logic = logic};
    const pav_expr *here = is_generator(logic, pool, &point->generator, t);
    pav_truth truth = PAV_UNKNOWN;
    /* The sides are most likely equal, so that is tried first. */
    for (int i = 0; i < 2 && truth == PAV_UNKNOWN; i++) {
        bool holds = (tie->signs & PAV_ZERO) ? !i : i;
        pav_query query = {.formula = pav_logic_and(logic, here, pav_logic_is(logic, tie, !holds))};
        int64_t work = TIE_WORK;
        if (pav_solver_run(&solver, &query, &work) == PAV_NO_POINT)
            truth = holds ? PAV_TRUE : PAV_FALSE;
        point->work += TIE_WORK - work;
    }
    pav_logic_free(logic);
    return truth;
}
