/* A polynomial on a box, by its Bernstein coefficients up to positive factors.
 *
 * Along an axis from a/b to c/d, put x = (a u + c v)/(b u + d v) with u, v >= 0; an infinite end is
 * 1/0 or -1/0. Coefficient i is that of u^(degree - i) v^i once the denominator is cleared. An axis
 * that is the whole line keeps the plain coefficients, those of the half from 0 to infinity. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_PATCH_H
#define PAV_CLAIMS_SEARCH_BOXES_PATCH_H

#include "claims/search/boxes/cell.h"

#include <flint/fmpz.h>
#include <flint/fmpz_mpoly.h>

typedef struct {
    slong variable, degree, stride;
    fmpz ends[2][2]; /* low and high, as numerator and denominator */
} pav_axis;

typedef struct {
    fmpz *coefficients;
    slong size;
    pav_axis *axes; /* one for each variable that the polynomial uses */
    slong axis_count;
    slong bits; /* of the longest coefficient */
} pav_patch;

enum { PAV_MAX_PATCH_SIZE = 1 << 19 };

/* How many coefficients a patch of this polynomial has. */
double pav_patch_size(const fmpz_mpoly_t poly, const fmpz_mpoly_ctx_t ctx);

/* NULL past PAV_MAX_PATCH_SIZE, or where the work is spent. The box is not empty. */
pav_patch *pav_patch_new(const fmpz_mpoly_t poly, const pav_range *box, const fmpz_mpoly_ctx_t ctx,
                         int64_t *work);

/* The same polynomial on a box inside that of `patch`. NULL where the work is spent. */
pav_patch *pav_patch_restrict(const pav_patch *patch, const pav_range *box, int64_t *work);

void pav_patch_free(pav_patch *patch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_patch, pav_patch_free)

/* A set that holds every sign taken on the patch's box. Exact unless it is PAV_ANY_SIGN. */
pav_signs pav_patch_signs(const pav_patch *patch, const pav_range *box);

/* For a patch whose coefficients do not differ in sign: the index of a corner of a face that
 * belongs to the box and on which the polynomial is zero, or -1 where there is none. */
slong pav_patch_zero_face(const pav_patch *patch, const pav_range *box);

static inline slong pav_axis_index(const pav_axis *axis, slong index) {
    return index / axis->stride % (axis->degree + 1);
}

/* The cost of multiplying and adding numbers of these lengths. */
double pav_box_product_cost(double bits, double other_bits);

#endif
