/* Real roots by factoring, and then bisection under Descartes' rule of signs. */
#include "base/algebraic/real.h"

#include "base/arith/factoring.h"
#include "base/rational.h"

static void clear_root(void *root) {
    pav_real_clear(root);
}

static GArray *new_roots(void) {
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(pav_real));
    g_array_set_clear_func(roots, clear_root);
    return roots;
}

/* At least the number of roots in (0, 1), and equal to it where that is 0 or 1. */
static int descartes_bound(const fmpz_poly_t poly) {
    pav_scoped(fmpz_poly) mapped;
    fmpz_poly_init(mapped);
    fmpz_poly_reverse(mapped, poly, poly->length);
    fmpz_poly_taylor_shift(mapped, mapped, &(fmpz){1});
    int changes = 0, last = 0;
    for (slong i = 0; i < mapped->length; i++) {
        int sign = fmpz_sgn(mapped->coeffs + i);
        changes += sign * last < 0;
        last = sign ? sign : last;
    }
    return changes;
}

/* A piece is an interval, with the polynomial that has on (0, 1) the roots that lie in it. It has
 * the form of a pav_real, and becomes one when it holds a single root. This is one of its 2^bits
 * equal parts. */
static pav_real part_of(const pav_real *piece, const fmpz_t index, ulong bits) {
    pav_real part;
    pav_real_init(&part);
    pav_real_set(&part, piece);
    fmpz_poly_struct *poly = part.minimal;
    for (slong i = 0; i < poly->length; i++)
        fmpz_mul_2exp(poly->coeffs + i, poly->coeffs + i, bits * (ulong)(poly->length - 1 - i));
    fmpz_poly_taylor_shift(poly, poly, index);
    pav_scoped(fmpq) width;
    fmpq_init(width);
    fmpq_sub(width, piece->high, piece->low);
    fmpq_div_2exp(width, width, bits);
    fmpq_mul_fmpz(part.low, width, index);
    fmpq_add(part.low, part.low, piece->low);
    fmpq_add(part.high, part.low, width);
    return part;
}

typedef enum { AT_LOW_END, AT_HIGH_END, BY_NEWTON, GUESSES } guess;

/* The part in which a crowd of `count` roots may lie. False where the guess is outside. */
static bool guess_part(fmpz_t index, const fmpz_poly_t poly, guess kind, int count, ulong bits) {
    fmpz_zero(index);
    if (kind == AT_HIGH_END) {
        fmpz_setbit(index, bits);
        fmpz_sub_ui(index, index, 1);
    } else if (kind == BY_NEWTON) {
        if (fmpz_is_zero(poly->coeffs + 1))
            return false;
        fmpz_mul_si(index, poly->coeffs, -count);
        fmpz_mul_2exp(index, index, bits);
        fmpz_fdiv_q(index, index, poly->coeffs + 1);
    }
    return fmpz_sgn(index) >= 0 && fmpz_bits(index) <= bits;
}

/* Closes in quadratically on roots that crowd together (Sagraloff). The bounds of disjoint parts
 * sum to at most that of the whole, so a part with the whole bound holds every root. */
static void zoom(pav_real *piece, guess kind, int bound) {
    pav_scoped(fmpz) index;
    fmpz_init(index);
    for (ulong bits = 4;; bits *= 2) {
        if (!guess_part(index, piece->minimal, kind, bound, bits))
            return;
        g_auto(pav_real) part = part_of(piece, index, bits);
        if (descartes_bound(part.minimal) != bound)
            return;
        pav_real_set(piece, &part);
    }
}

static void push_halves(GArray *pieces, pav_real *piece, int bound) {
    for (guess kind = AT_LOW_END; kind != GUESSES; kind++)
        zoom(piece, kind, bound);
    pav_real halves[] = {part_of(piece, &(fmpz){1}, 1), part_of(piece, &(fmpz){0}, 1)};
    g_array_append_vals(pieces, halves, G_N_ELEMENTS(halves));
    pav_real_clear(piece);
}

/* Every root is below 2^this in size, by Fujiwara's bound. FLINT 2.9's fmpz_poly_bound_roots is not
 * safe: it misses the roots of x^2 - 5. */
static ulong root_bound_bits(const fmpz_poly_t poly) {
    slong degree = fmpz_poly_degree(poly), most = 0;
    slong leading = (slong)fmpz_bits(poly->coeffs + degree) - 1;
    for (slong i = 1; i <= degree; i++)
        most = MAX(most, ((slong)fmpz_bits(poly->coeffs + degree - i) - leading + i - 1) / i);
    return (ulong)most + 1;
}

/* Moves `end` to `to`, unless that is NULL or the move is against `direction`. */
static void narrow_end(fmpq_t end, mpq_srcptr to, int direction) {
    if (!to)
        return;
    pav_scoped(fmpq) other;
    fmpq_init(other);
    fmpq_set_mpq(other, to);
    if (pav_sign_of(fmpq_cmp(other, end)) == pav_sign_of(direction))
        fmpq_swap(end, other);
}

static void set_first_piece(pav_real *piece, const fmpz_poly_t poly, mpq_srcptr low,
                            mpq_srcptr high) {
    fmpz_setbit(fmpq_numref(piece->high), root_bound_bits(poly));
    fmpq_neg(piece->low, piece->high);
    narrow_end(piece->low, low, 1);
    narrow_end(piece->high, high, -1);
    pav_scoped(fmpq) width;
    pav_scoped(fmpq_poly) line;
    pav_scoped(fmpq_poly) mapped;
    fmpq_init(width);
    fmpq_poly_init(line);
    fmpq_poly_init(mapped);
    fmpq_sub(width, piece->high, piece->low);
    if (fmpq_sgn(width) <= 0) {
        fmpz_poly_one(piece->minimal);
        return;
    }
    fmpq_poly_set_fmpq(line, piece->low);
    fmpq_poly_set_coeff_fmpq(line, 1, width);
    fmpq_poly_set_fmpz_poly(mapped, poly);
    fmpq_poly_compose(mapped, mapped, line);
    fmpq_poly_get_numerator(piece->minimal, mapped);
}

/* No end of a piece is ever a root, since the ends are rational. */
static void append_irrational_roots(GArray *roots, const fmpz_poly_t minimal, mpq_srcptr low,
                                    mpq_srcptr high) {
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(pav_real));
    pav_real piece;
    pav_real_init(&piece);
    set_first_piece(&piece, minimal, low, high);
    g_array_append_val(pieces, piece);
    while (pieces->len) {
        piece = g_array_index(pieces, pav_real, pieces->len - 1);
        g_array_set_size(pieces, pieces->len - 1);
        int bound = descartes_bound(piece.minimal);
        if (bound == 0) {
            pav_real_clear(&piece);
        } else if (bound == 1) {
            fmpz_poly_set(piece.minimal, minimal);
            g_array_append_val(roots, piece);
        } else {
            push_halves(pieces, &piece, bound);
        }
    }
}

static void append_roots(GArray *roots, const fmpz_poly_t minimal, mpq_srcptr low,
                         mpq_srcptr high) {
    if (fmpz_poly_degree(minimal) > 1) {
        append_irrational_roots(roots, minimal, low, high);
        return;
    }
    pav_scoped(mpq) value;
    mpq_init(value);
    fmpz_get_mpz(mpq_numref(value), minimal->coeffs);
    fmpz_get_mpz(mpq_denref(value), minimal->coeffs + 1);
    mpq_neg(value, value);
    if ((low && mpq_cmp(value, low) < 0) || (high && mpq_cmp(value, high) > 0))
        return;
    pav_real root;
    pav_real_init(&root);
    pav_real_set_rational(&root, value);
    g_array_append_val(roots, root);
}

GArray *pav_real_roots_of_irreducible(const fmpz_poly_t minimal, mpq_srcptr low, mpq_srcptr high) {
    GArray *roots = new_roots();
    append_roots(roots, minimal, low, high);
    return roots;
}

GArray *pav_real_roots(const fmpz_poly_t poly, mpq_srcptr low, mpq_srcptr high) {
    GArray *roots = new_roots();
    fmpz_poly_factor_t factors;
    fmpz_poly_factor_init(factors);
    pav_poly_factor(factors, poly);
    for (slong i = 0; i < factors->num; i++) {
        fmpz_poly_primitive_part(factors->p + i, factors->p + i);
        append_roots(roots, factors->p + i, low, high);
    }
    fmpz_poly_factor_clear(factors);

    /* By insertion, since comparing changes the elements, which a library's sort does not allow. */
    pav_real *root = (pav_real *)(void *)roots->data;
    for (guint i = 1; i < roots->len; i++)
        for (guint j = i; j > 0 && pav_real_compare(&root[j - 1], &root[j]) > 0; j--) {
            pav_real held = root[j];
            root[j] = root[j - 1];
            root[j - 1] = held;
        }
    return roots;
}
