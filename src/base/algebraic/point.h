/* A point of the plane with real algebraic coordinates. */
#ifndef PAV_BASE_ALGEBRAIC_POINT_H
#define PAV_BASE_ALGEBRAIC_POINT_H

#include "base/algebraic/field.h"

/* Both coordinates lie in one field, and are coordinate[axis]/divisor. Once the divisor is 1, a
 * formula is evaluated exactly at the point by running it in pav_arith_field(&generator) with the
 * coordinates as inputs, and the functions of field.h tell what a coordinate is. */
typedef struct {
    pav_real generator;
    fmpq_poly_t coordinate[2], divisor;
} pav_algebraic_point;

/* Starts as the origin. */
void pav_algebraic_point_init(pav_algebraic_point *point);
void pav_algebraic_point_clear(pav_algebraic_point *point);

/* An empty GArray of points that owns them. */
GArray *pav_algebraic_points_new(void);

/* Makes the divisor 1. That lengthens the coefficients by a factor of about the field's degree,
 * which is why the functions below do without it where they can. */
void pav_algebraic_point_divide(pav_algebraic_point *point);

/* Encloses a coordinate to within a few units in the last place of `out`. */
void pav_algebraic_point_enclose(mpfi_ptr out, pav_algebraic_point *point, int axis);

/* The sign of a coordinate minus `value`. */
int pav_algebraic_point_side(pav_algebraic_point *point, int axis, mpq_srcptr value);

/* Orders by the first coordinate and then by the second. */
int pav_algebraic_point_compare(pav_algebraic_point *a, pav_algebraic_point *b);

#endif
