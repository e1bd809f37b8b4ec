#include "claims/search/points/point.h"

#include "base/rational.h"

#include <flint/fmpz_vec.h>
#include <math.h>
#include <string.h>

pav_point *pav_point_origin(size_t count) {
    pav_point *point = g_new0(pav_point, 1);
    pav_real_init(&point->generator);
    point->count = count;
    point->coordinates = g_new(fmpq_poly_struct, count);
    point->formulas = g_new0(const pav_node *, count);
    for (size_t i = 0; i < count; i++)
        fmpq_poly_init(point->coordinates + i);
    return point;
}

pav_point *pav_point_copy(const pav_point *point) {
    pav_point *copy = pav_point_origin(point->count);
    pav_real_set(&copy->generator, &point->generator);
    for (size_t i = 0; i < point->count; i++) {
        fmpq_poly_set(copy->coordinates + i, point->coordinates + i);
        copy->formulas[i] = point->formulas[i];
    }
    copy->enclosed = point->enclosed;
    memcpy(copy->equations, point->equations, sizeof copy->equations);
    return copy;
}

bool pav_point_has_formulas(const pav_point *point) {
    bool found = false;
    for (size_t i = 0; i < point->count; i++)
        found |= point->formulas[i] != NULL;
    return found;
}

pav_opinion pav_point_audit(pav_auditor *auditor, const pav_point *point, bool thorough,
                            int64_t *work) {
    g_autofree pav_coordinate *coordinates = g_new(pav_coordinate, point->count);
    for (size_t i = 0; i < point->count; i++)
        coordinates[i] = (pav_coordinate){point->formulas[i], point->coordinates + i,
                                          pav_point_is_enclosed(point, i) ? PAV_RADIUS_BITS : 0};
    const pav_real *root = &point->generator;
    pav_audit_point view = {coordinates, pav_real_get_rational(NULL, root) ? NULL : root->minimal,
                            root->low, root->high};
    return pav_audit_at(auditor, &view, thorough, work);
}

void pav_point_set(pav_point *point, size_t index, mpq_srcptr value) {
    fmpq_t view;
    fmpq_init_set_readonly(view, value);
    fmpq_poly_set_fmpq(point->coordinates + index, view);
    fmpq_clear_readonly(view);
}

void pav_point_enclose(mpfi_ptr out, pav_point *point, size_t index) {
    pav_field_enclose(out, point->coordinates + index, &point->generator);
    if (pav_point_is_enclosed(point, index)) {
        double radius = ldexp(1, -PAV_RADIUS_BITS);
        mpfr_sub_d(&out->left, &out->left, radius, MPFR_RNDD);
        mpfr_add_d(&out->right, &out->right, radius, MPFR_RNDU);
        pav_interval_fix_zeros(out);
    }
}

double pav_coordinate_bits(const fmpq_poly_t x) {
    return (double)labs(_fmpz_vec_max_bits(x->coeffs, x->length)) + (double)fmpz_bits(x->den);
}

void pav_point_release(pav_point *point) {
    for (size_t i = 0; i < point->count; i++)
        fmpq_poly_clear(point->coordinates + i);
    pav_real_clear(&point->generator);
    g_free(point->coordinates);
    g_free(point->formulas);
    g_free(point);
}

bool pav_point_has_whole_integers(const pav_point *point, const pav_lowered *statement) {
    for (size_t i = 0; i < point->count; i++) {
        const fmpq_poly_struct *x = point->coordinates + i;
        if (statement->variables[i]->variable->integer &&
            (fmpq_poly_degree(x) > 0 || !fmpz_is_one(fmpq_poly_denref(x))))
            return false;
    }
    return true;
}

static double log_size(mpz_srcptr n) {
    long exponent = 0;
    double fraction = fabs(mpz_get_d_2exp(&exponent, n));
    return fraction > 0 ? (double)exponent + 2 * fraction - 1 : 0; /* near 1 + log2 n, and exact */
}

double pav_rational_complexity(mpq_srcptr value) {
    return log_size(mpq_numref(value)) + 1.5 * (log_size(mpq_denref(value)) - 1) +
           (mpq_sgn(value) < 0 ? 0.25 : 0);
}

double pav_point_complexity(const pav_point *point) {
    enum { PER_DEGREE = 100 };
    pav_scoped(mpq) value;
    mpq_init(value);
    double sum = 0;
    for (size_t i = 0; i < point->count; i++)
        sum += pav_point_is_enclosed(point, i) ? 100 * PER_DEGREE
               : pav_field_get_rational(value, point->coordinates + i)
                   ? pav_rational_complexity(value)
                   : PER_DEGREE * (double)fmpz_poly_degree(point->generator.minimal) +
                         (double)labs(fmpz_poly_max_bits(point->generator.minimal));
    return sum;
}
