/* Splits a system into the curve that its equations share and the rest, which is finite. */
#include "base/algebraic/system.h"

#include "base/algebraic/eliminate.h"
#include "base/arith/factoring.h"
#include "base/arith/product.h"
#include "base/rational.h"

int pav_algebraic_point_sign(const fmpz_mpoly_t poly, const pav_plane *plane,
                             pav_algebraic_point *point) {
    g_autoptr(GArray) rows = pav_bivariate_new(poly, plane, 0);
    pav_algebraic_point_divide(point);
    pav_scoped(fmpq_poly) sum;
    pav_scoped(fmpq_poly) row_sum;
    pav_scoped(fmpq_poly) term;
    fmpq_poly_init(sum);
    fmpq_poly_init(row_sum);
    fmpq_poly_init(term);
    for (guint j = rows->len; j-- > 0;) {
        const fmpz_poly_struct *row = pav_bivariate_coefficient(rows, j);
        fmpq_poly_zero(row_sum);
        for (slong i = row->length - 1; i >= 0; i--) {
            pav_field_mul(row_sum, row_sum, point->coordinate[0], &point->generator);
            fmpq_poly_set_fmpz(term, row->coeffs + i);
            fmpq_poly_add(row_sum, row_sum, term);
        }
        pav_field_mul(sum, sum, point->coordinate[1], &point->generator);
        fmpq_poly_add(sum, sum, row_sum);
    }
    return pav_field_sign(sum, &point->generator);
}

/* Multiplies by the linear factors that vanish on the box's two edges across an axis. */
static void multiply_by_edges(fmpz_mpoly_t poly, int axis, const pav_plane *plane,
                              const pav_rectangle *box) {
    const mpq_srcptr ends[] = {box->low[axis], box->high[axis]};
    pav_scoped(fmpq) end;
    fmpq_init(end);
    fmpz_mpoly_t edge;
    fmpz_mpoly_init(edge, plane->ctx);
    for (int i = 0; i < 2; i++) {
        if (!ends[i])
            continue;
        fmpq_set_mpq(end, ends[i]);
        fmpz_mpoly_gen(edge, plane->variable[axis], plane->ctx);
        fmpz_mpoly_scalar_mul_fmpz(edge, edge, fmpq_denref(end), plane->ctx);
        fmpz_mpoly_sub_fmpz(edge, edge, fmpq_numref(end), plane->ctx);
        pav_mpoly_mul(poly, poly, edge, plane->ctx);
    }
    fmpz_mpoly_clear(edge, plane->ctx);
}

/* The roots, within the box, of a nonzero polynomial in x alone. */
static GArray *roots_in_x(const fmpz_mpoly_t poly, const pav_plane *plane,
                          const pav_rectangle *box) {
    g_autoptr(GArray) rows = pav_bivariate_new(poly, plane, 0);
    return pav_real_roots(pav_bivariate_coefficient(rows, 0), box->low[0], box->high[0]);
}

static bool has_zero_above(const fmpz_mpoly_t curve, mpq_srcptr x, const pav_plane *plane,
                           const pav_rectangle *box) {
    g_autoptr(GArray) rows = pav_bivariate_new(curve, plane, 0);
    pav_scoped(fmpq) at;
    pav_scoped(fmpq) value;
    pav_scoped(fmpq_poly) section;
    pav_scoped(fmpz_poly) whole;
    fmpq_init(at);
    fmpq_init(value);
    fmpq_poly_init(section);
    fmpz_poly_init(whole);
    fmpq_set_mpq(at, x);
    for (guint j = 0; j < rows->len; j++) {
        fmpz_poly_evaluate_fmpq(value, pav_bivariate_coefficient(rows, j), at);
        fmpq_poly_set_coeff_fmpq(section, j, value);
    }
    fmpq_poly_get_numerator(whole, section);
    g_autoptr(GArray) roots = pav_real_roots(whole, box->low[1], box->high[1]);
    return roots->len > 0;
}

/* A rational in the gap before cut `index`, or after the last cut. */
static void sample_gap(mpq_ptr x, GArray *cuts, guint index) {
    pav_real *cut = (pav_real *)(void *)cuts->data;
    if (index > 0 && index < cuts->len) {
        pav_real_between(x, &cut[index - 1], &cut[index]);
        return;
    }
    pav_scoped(fmpq) beyond;
    fmpq_init(beyond);
    if (index > 0)
        fmpq_add_si(beyond, cut[index - 1].high, 1);
    else if (cuts->len)
        fmpq_sub_si(beyond, cut[0].low, 1);
    fmpq_get_mpq(x, beyond);
}

/* Between the x at which `curve` meets `turns`, the number of its points above x is constant.
 * Where FLINT gives up, an arc is assumed. */
static bool has_arc(const fmpz_mpoly_t curve, const fmpz_mpoly_t turns, const pav_plane *plane,
                    const pav_rectangle *box) {
    fmpz_mpoly_t critical;
    fmpz_mpoly_init(critical, plane->ctx);
    bool able = pav_mpoly_resultant(critical, curve, turns, plane->variable[1], plane->ctx);
    multiply_by_edges(critical, 0, plane, box);
    bool found = !able || fmpz_mpoly_is_zero(critical, plane->ctx); /* zero if it is an edge */
    if (!found) {
        g_autoptr(GArray) cuts = roots_in_x(critical, plane, box);
        pav_scoped(mpq) x;
        mpq_init(x);
        for (guint gap = box->low[0] != NULL; !found && gap + (box->high[0] != NULL) <= cuts->len;
             gap++) {
            sample_gap(x, cuts, gap);
            found = has_zero_above(curve, x, plane, box);
        }
    }
    fmpz_mpoly_clear(critical, plane->ctx);
    return found;
}

/* Appends the points in the box of an irreducible curve. False where they are infinitely many. */
static bool append_lone_points(GArray *points, const fmpz_mpoly_t curve, const pav_plane *plane,
                               const pav_rectangle *box) {
    if (fmpz_mpoly_degree_si(curve, plane->variable[1], plane->ctx) == 0) {
        g_autoptr(GArray) lines = roots_in_x(curve, plane, box);
        return lines->len == 0;
    }
    fmpz_mpoly_t turns;
    fmpz_mpoly_init(turns, plane->ctx);
    fmpz_mpoly_derivative(turns, curve, plane->variable[1], plane->ctx);
    multiply_by_edges(turns, 1, plane, box);
    bool finite = !has_arc(curve, turns, plane, box);
    if (finite)
        pav_eliminate(points, curve, turns, plane, box);
    fmpz_mpoly_clear(turns, plane->ctx);
    return finite;
}

static bool append_shared_points(GArray *points, const fmpz_mpoly_t shared, const pav_plane *plane,
                                 const pav_rectangle *box) {
    fmpz_mpoly_factor_t factors;
    fmpz_mpoly_factor_init(factors, plane->ctx);
    bool finite =
        !fmpz_mpoly_is_zero(shared, plane->ctx) && pav_mpoly_factor(factors, shared, plane->ctx);
    for (slong i = 0; finite && i < factors->num; i++)
        finite = append_lone_points(points, factors->poly + i, plane, box);
    fmpz_mpoly_factor_clear(factors, plane->ctx);
    return finite;
}

/* Appends the common zeros of the cofactors of `shared`, among those of two coprime combinations:
 * the first nonzero cofactor, and a sum of the rest by powers of a weight. False where FLINT gives
 * up. */
static bool append_other_points(GArray *points, const fmpz_mpoly_struct *const *polys, size_t count,
                                const fmpz_mpoly_t shared, const pav_plane *plane,
                                const pav_rectangle *box) {
    const fmpz_mpoly_ctx_struct *ctx = plane->ctx;
    for (; fmpz_mpoly_is_zero(polys[0], ctx); count--)
        polys++;
    fmpz_mpoly_t f, g, common;
    fmpz_mpoly_init(f, ctx);
    fmpz_mpoly_init(g, ctx);
    fmpz_mpoly_init(common, ctx);
    fmpz_mpoly_divides(f, polys[0], shared, ctx);
    bool able = true;
    for (ulong weight = 1; able && !fmpz_mpoly_is_fmpz(f, ctx); weight++) {
        fmpz_mpoly_zero(g, ctx);
        for (size_t i = 1; i < count; i++) {
            fmpz_mpoly_scalar_mul_ui(g, g, weight, ctx);
            fmpz_mpoly_add(g, g, polys[i], ctx);
        }
        fmpz_mpoly_divides(g, g, shared, ctx);
        able = pav_mpoly_gcd(common, f, g, ctx);
        if (able && fmpz_mpoly_is_fmpz(common, ctx)) {
            pav_eliminate(points, f, g, plane, box);
            break;
        }
    }
    fmpz_mpoly_clear(f, ctx);
    fmpz_mpoly_clear(g, ctx);
    fmpz_mpoly_clear(common, ctx);
    return able;
}

static bool is_in_box(pav_algebraic_point *point, const pav_rectangle *box) {
    for (int axis = 0; axis < 2; axis++)
        if ((box->low[axis] && pav_algebraic_point_side(point, axis, box->low[axis]) < 0) ||
            (box->high[axis] && pav_algebraic_point_side(point, axis, box->high[axis]) > 0))
            return false;
    return true;
}

/* Moves point `index` to its place among those before it. False, with no move, for a repeat. */
static bool insert_in_order(GArray *points, guint index) {
    pav_algebraic_point *point = (pav_algebraic_point *)(void *)points->data;
    guint place = index;
    for (; place > 0; place--) {
        int order = pav_algebraic_point_compare(&point[place - 1], &point[index]);
        if (order == 0)
            return false;
        if (order < 0)
            break;
    }
    pav_algebraic_point held = point[index];
    for (; index > place; index--)
        point[index] = point[index - 1];
    point[place] = held;
    return true;
}

static void keep_solutions(GArray *points, const fmpz_mpoly_struct *const *polys, size_t count,
                           const pav_plane *plane, const pav_rectangle *box) {
    for (guint i = 0; i < points->len;) {
        pav_algebraic_point *point = &g_array_index(points, pav_algebraic_point, i);
        bool solves = is_in_box(point, box);
        /* Only more than two equations were combined. */
        for (size_t k = 2; solves && k < count; k++)
            solves = pav_algebraic_point_sign(polys[k], plane, point) == 0;
        if (solves && insert_in_order(points, i))
            i++;
        else
            g_array_remove_index(points, i);
    }
}

GArray *pav_system_locate(const fmpz_mpoly_struct *const *polys, size_t count,
                          const pav_plane *plane, const pav_rectangle *box) {
    g_autoptr(GArray) points = pav_algebraic_points_new();
    fmpz_mpoly_t shared;
    fmpz_mpoly_init(shared, plane->ctx);
    bool able = true;
    for (size_t i = 0; able && i < count; i++)
        able = pav_mpoly_gcd(shared, shared, polys[i], plane->ctx);
    bool finite = able && append_shared_points(points, shared, plane, box) &&
                  append_other_points(points, polys, count, shared, plane, box);
    if (finite)
        keep_solutions(points, polys, count, plane, box);
    fmpz_mpoly_clear(shared, plane->ctx);
    return finite ? g_steal_pointer(&points) : NULL;
}

GArray *pav_system_solve(const fmpz_mpoly_struct *const *polys, size_t count,
                         const pav_plane *plane, const pav_rectangle *box) {
    GArray *points = pav_system_locate(polys, count, plane, box);
    for (guint i = 0; points && i < points->len; i++)
        pav_algebraic_point_divide(&g_array_index(points, pav_algebraic_point, i));
    return points;
}
