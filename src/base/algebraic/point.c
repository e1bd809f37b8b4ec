#include "base/algebraic/point.h"

#include "base/scoped.h"

enum { FIRST_PRECISION = 64, LAST_PRECISION = 4096 };

void pav_algebraic_point_init(pav_algebraic_point *point) {
    pav_real_init(&point->generator);
    fmpq_poly_init(point->coordinate[0]);
    fmpq_poly_init(point->coordinate[1]);
    fmpq_poly_init(point->divisor);
    fmpq_poly_one(point->divisor);
}

void pav_algebraic_point_clear(pav_algebraic_point *point) {
    pav_real_clear(&point->generator);
    fmpq_poly_clear(point->coordinate[0]);
    fmpq_poly_clear(point->coordinate[1]);
    fmpq_poly_clear(point->divisor);
}

static void clear_element(void *point) {
    pav_algebraic_point_clear(point);
}

GArray *pav_algebraic_points_new(void) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(pav_algebraic_point));
    g_array_set_clear_func(points, clear_element);
    return points;
}

void pav_algebraic_point_divide(pav_algebraic_point *point) {
    pav_scoped(fmpq_poly) inverse;
    fmpq_poly_init(inverse);
    fmpq_poly_one(inverse);
    pav_field_div(inverse, inverse, point->divisor, &point->generator);
    for (int axis = 0; axis < 2; axis++)
        pav_field_mul(point->coordinate[axis], point->coordinate[axis], inverse, &point->generator);
    fmpq_poly_one(point->divisor);
}

void pav_algebraic_point_enclose(mpfi_ptr out, pav_algebraic_point *point, int axis) {
    pav_scoped(mpfi) divisor;
    mpfi_init2(divisor, mpfi_get_prec(out));
    pav_field_enclose(out, point->coordinate[axis], &point->generator);
    pav_field_enclose(divisor, point->divisor, &point->generator);
    mpfi_div(out, out, divisor);
    pav_interval_fix_zeros(out);
}

int pav_algebraic_point_side(pav_algebraic_point *point, int axis, mpq_srcptr value) {
    pav_scoped(fmpq) factor;
    pav_scoped(fmpq_poly) difference;
    fmpq_init(factor);
    fmpq_poly_init(difference);
    fmpq_set_mpq(factor, value);
    fmpq_poly_scalar_mul_fmpq(difference, point->divisor, factor);
    fmpq_poly_sub(difference, point->coordinate[axis], difference);
    return pav_field_sign(difference, &point->generator) *
           pav_field_sign(point->divisor, &point->generator);
}

static int compare_along(pav_algebraic_point *a, pav_algebraic_point *b, int axis) {
    for (mpfr_prec_t precision = FIRST_PRECISION; precision <= LAST_PRECISION; precision *= 8) {
        pav_scoped(mpfi) rough_a;
        pav_scoped(mpfi) rough_b;
        mpfi_init2(rough_a, precision);
        mpfi_init2(rough_b, precision);
        pav_algebraic_point_enclose(rough_a, a, axis);
        pav_algebraic_point_enclose(rough_b, b, axis);
        int order = mpfi_cmp(rough_a, rough_b);
        if (order)
            return order;
    }
    g_auto(pav_real) exact_a;
    g_auto(pav_real) exact_b;
    pav_real_init(&exact_a);
    pav_real_init(&exact_b);
    pav_algebraic_point_divide(a);
    pav_algebraic_point_divide(b);
    pav_field_get_real(&exact_a, a->coordinate[axis], &a->generator);
    pav_field_get_real(&exact_b, b->coordinate[axis], &b->generator);
    return pav_real_compare(&exact_a, &exact_b);
}

int pav_algebraic_point_compare(pav_algebraic_point *a, pav_algebraic_point *b) {
    int order = compare_along(a, b, 0);
    return order ? order : compare_along(a, b, 1);
}
