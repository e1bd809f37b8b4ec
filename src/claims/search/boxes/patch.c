#include "claims/search/boxes/patch.h"

#include <flint/fmpz_poly.h>
#include <flint/fmpz_vec.h>

double pav_box_product_cost(double bits, double other_bits) {
    return bits + other_bits < 62 ? 2 : 6 + (1 + bits / 64) * (1 + other_bits / 64) / 3;
}

double pav_patch_size(const fmpz_mpoly_t poly, const fmpz_mpoly_ctx_t ctx) {
    slong count = fmpz_mpoly_ctx_nvars(ctx);
    g_autofree slong *degrees = g_new(slong, (size_t)count);
    fmpz_mpoly_degrees_si(degrees, poly, ctx);
    double size = 1;
    for (slong i = 0; i < count; i++)
        size *= (double)MAX(degrees[i], 0) + 1;
    return size;
}

void pav_patch_free(pav_patch *patch) {
    if (!patch)
        return;
    for (slong a = 0; a < patch->axis_count; a++)
        for (int i = 0; i < 4; i++)
            fmpz_clear(&patch->axes[a].ends[i / 2][i % 2]);
    _fmpz_vec_clear(patch->coefficients, patch->size);
    g_free(patch->axes);
    g_free(patch);
}

static void measure(pav_patch *patch) {
    slong bits = _fmpz_vec_max_bits(patch->coefficients, patch->size);
    patch->bits = ABS(bits);
}

static void cross(fmpz_t out, const fmpz *a, const fmpz *b) {
    fmpz_mul(out, a, b + 1);
    fmpz_submul(out, a + 1, b);
}

static fmpz *powers(const fmpz_t base, slong degree) {
    fmpz *table = _fmpz_vec_init(degree + 1);
    fmpz_one(table);
    for (slong i = 1; i <= degree; i++)
        fmpz_mul(table + i, table + i - 1, base);
    return table;
}

/* H(u, v) becomes H(divisor u + shift v, scale v)/divisor^degree along every line of the axis,
 * where u is the weight of the end that stays. */
static void substitute(pav_patch *patch, const pav_axis *axis, bool upper, const fmpz_t divisor,
                       const fmpz_t shift, const fmpz_t scale) {
    slong degree = axis->degree, length = degree + 1, step = upper ? -axis->stride : axis->stride;
    fmpz *scales = powers(scale, degree), *divisors = powers(divisor, degree);
    fmpz *line = _fmpz_vec_init(length);
    bool scaled = !fmpz_is_one(scale), divided = !fmpz_is_one(divisor);
    for (slong block = 0; block < patch->size; block += length * axis->stride) {
        for (slong start = block; start < block + axis->stride; start++) {
            fmpz *first = patch->coefficients + start + (upper ? degree * axis->stride : 0);
            for (slong j = 0; j < length; j++)
                fmpz_swap(line + j, first + j * step);
            for (slong j = 0; scaled && j < degree; j++)
                fmpz_mul(line + j, line + j, scales + degree - j);
            _fmpz_poly_taylor_shift_horner(line, shift, length);
            for (slong j = 0; divided && j < degree; j++)
                fmpz_divexact(line + j, line + j, divisors + degree - j);
            for (slong j = 0; j < length; j++)
                fmpz_swap(line + j, first + j * step);
        }
    }
    _fmpz_vec_clear(line, length);
    _fmpz_vec_clear(scales, length);
    _fmpz_vec_clear(divisors, length);
}

/* The axis's two ends must be different points of the projective line. */
static bool move_end(pav_patch *patch, pav_axis *axis, bool upper, const fmpz *to, int64_t *work) {
    fmpz *old = axis->ends[upper], *kept = axis->ends[!upper];
    if (_fmpz_vec_equal(old, to, 2))
        return true;
    /* divisor to = shift kept + scale old */
    fmpz *factors = _fmpz_vec_init(3);
    cross(factors, kept, old);
    cross(factors + 1, to, old);
    cross(factors + 2, kept, to);
    if (fmpz_sgn(factors) < 0)
        _fmpz_vec_neg(factors, factors, 3);
    slong signed_bits = _fmpz_vec_max_bits(factors, 3);
    double degree = (double)axis->degree, bits = (double)ABS(signed_bits);
    double each = pav_box_product_cost((double)patch->bits + degree * bits, bits);
    bool affordable = pav_box_spend(work, 200 + (double)patch->size * (degree / 2 + 3) * each);
    if (affordable) {
        substitute(patch, axis, upper, factors, factors + 1, factors + 2);
        _fmpz_vec_set(old, to, 2);
        measure(patch);
    }
    _fmpz_vec_clear(factors, 3);
    return affordable;
}

static bool move_to(pav_patch *patch, pav_axis *axis, bool upper, mpq_srcptr end, int64_t *work) {
    fmpz to[2] = {upper ? 1 : -1, 0};
    if (end) {
        fmpz_set_mpz(to, mpq_numref(end));
        fmpz_set_mpz(to + 1, mpq_denref(end));
    }
    bool moved = move_end(patch, axis, upper, to, work);
    fmpz_clear(to);
    fmpz_clear(to + 1);
    return moved;
}

static bool fit_axis(pav_patch *patch, pav_axis *axis, const pav_range *range, int64_t *work) {
    if (pav_range_is_line(range))
        return true;
    /* The two infinities are one projective point, so the upper end must leave it first. */
    static const fmpz one[2] = {1, 1};
    if (!range->low && fmpz_is_zero(&axis->ends[1][1]) && !move_end(patch, axis, true, one, work))
        return false;
    return move_to(patch, axis, false, range->low, work) &&
           move_to(patch, axis, true, range->high, work);
}

/* Takes over `patch`. */
static pav_patch *fit(pav_patch *patch, const pav_range *box, int64_t *work) {
    bool fits = pav_box_spend(work, 200 + (double)patch->size *
                                              pav_box_product_cost((double)patch->bits, 0));
    for (slong a = 0; fits && a < patch->axis_count; a++)
        fits = fit_axis(patch, &patch->axes[a], &box[patch->axes[a].variable], work);
    if (fits)
        return patch;
    pav_patch_free(patch);
    return NULL;
}

pav_patch *pav_patch_new(const fmpz_mpoly_t poly, const pav_range *box, const fmpz_mpoly_ctx_t ctx,
                         int64_t *work) {
    if (pav_patch_size(poly, ctx) > PAV_MAX_PATCH_SIZE)
        return NULL;
    slong count = fmpz_mpoly_ctx_nvars(ctx);
    g_autofree slong *exponents = g_new(slong, (size_t)count);
    fmpz_mpoly_degrees_si(exponents, poly, ctx);
    pav_patch *patch = g_new(pav_patch, 1);
    *patch = (pav_patch){.size = 1, .axes = g_new(pav_axis, (size_t)count)};
    for (slong i = 0; i < count; i++) {
        if (exponents[i] <= 0)
            continue;
        patch->axes[patch->axis_count++] =
            (pav_axis){i, exponents[i], patch->size, {{0, 1}, {1, 0}}};
        patch->size *= exponents[i] + 1;
    }
    patch->coefficients = _fmpz_vec_init(patch->size);
    for (slong term = 0; term < poly->length; term++) {
        fmpz_mpoly_get_term_exp_si(exponents, poly, term, ctx);
        slong index = 0;
        for (slong a = 0; a < patch->axis_count; a++)
            index += exponents[patch->axes[a].variable] * patch->axes[a].stride;
        fmpz_set(patch->coefficients + index, poly->coeffs + term);
    }
    measure(patch);
    return fit(patch, box, work);
}

pav_patch *pav_patch_restrict(const pav_patch *patch, const pav_range *box, int64_t *work) {
    pav_patch *part = g_memdup2(patch, sizeof *patch);
    part->axes = g_memdup2(patch->axes, (size_t)patch->axis_count * sizeof *patch->axes);
    for (slong a = 0; a < patch->axis_count; a++)
        for (int i = 0; i < 4; i++)
            fmpz_init_set(&part->axes[a].ends[i / 2][i % 2], &patch->axes[a].ends[i / 2][i % 2]);
    part->coefficients = _fmpz_vec_init(patch->size);
    _fmpz_vec_set(part->coefficients, patch->coefficients, patch->size);
    return fit(part, box, work);
}

/* On the whole line, 0 plays the part of a closed lower end. */
static bool closed_at(const pav_range *range, bool upper) {
    return pav_range_has_end(range, upper) || (!upper && pav_range_is_line(range));
}

/* Whether the coefficients from `index` on, along the open axes from `a` on, are all zero. */
static bool face_is_zero(const pav_patch *patch, const pav_range *box, slong a, slong index) {
    if (a == patch->axis_count)
        return fmpz_is_zero(patch->coefficients + index);
    const pav_axis *axis = &patch->axes[a];
    const pav_range *range = &box[axis->variable];
    slong last = closed_at(range, false) || closed_at(range, true) ? 0 : axis->degree;
    for (slong i = 0; i <= last; i++)
        if (!face_is_zero(patch, box, a + 1, index + i * axis->stride))
            return false;
    return true;
}

/* Tries the least faces of the box: a closed end on each axis that has one. */
static slong find_zero_face(const pav_patch *patch, const pav_range *box, slong a, slong index) {
    if (a == patch->axis_count)
        return face_is_zero(patch, box, 0, index) ? index : -1;
    const pav_axis *axis = &patch->axes[a];
    const pav_range *range = &box[axis->variable];
    slong found = -1;
    if (closed_at(range, true))
        found = find_zero_face(patch, box, a + 1, index + axis->degree * axis->stride);
    if (found < 0 && (closed_at(range, false) || !closed_at(range, true)))
        found = find_zero_face(patch, box, a + 1, index);
    return found;
}

slong pav_patch_zero_face(const pav_patch *patch, const pav_range *box) {
    return find_zero_face(patch, box, 0, 0);
}

static bool has_odd_power(const pav_patch *patch, const pav_axis *axis) {
    for (slong i = 0; i < patch->size; i++)
        if (!fmpz_is_zero(patch->coefficients + i) && pav_axis_index(axis, i) % 2 == 1)
            return true;
    return false;
}

pav_signs pav_patch_signs(const pav_patch *patch, const pav_range *box) {
    pav_signs seen = 0;
    for (slong i = 0; i < patch->size; i++) {
        seen |= pav_sign_of(fmpz_sgn(patch->coefficients + i));
        if ((seen | PAV_ZERO) == PAV_ANY_SIGN)
            return PAV_ANY_SIGN;
    }
    for (slong a = 0; a < patch->axis_count; a++)
        if (pav_range_is_line(&box[patch->axes[a].variable]) &&
            has_odd_power(patch, &patch->axes[a]))
            return PAV_ANY_SIGN;
    return seen & PAV_ZERO && pav_patch_zero_face(patch, box) < 0 ? seen ^ PAV_ZERO : seen;
}
