/* A sharp enclosure leaves at most one rounding boundary in doubt, and one comparison settles it.
 */
#include "base/arith/enclosed.h"

#include "base/rational.h"

#include <stdlib.h>
#include <string.h>

enum {
    GUARD_BITS = 128,
    GUARD_DIGITS = 7,
    MOST_EXACT_EXPONENT = 1 << 24, /* of a boundary that is written out as a rational */
    LEAST_PLAIN_EXPONENT = -5
};

pav_mpfr_state pav_mpfr_set_range(mpfr_exp_t least, mpfr_exp_t most) {
    pav_mpfr_state state = {mpfr_get_emin(), mpfr_get_emax(), mpfr_flags_save()};
    mpfr_set_emin(least);
    mpfr_set_emax(most);
    return state;
}

pav_mpfr_state pav_mpfr_widen(void) {
    return pav_mpfr_set_range(mpfr_get_emin_min(), mpfr_get_emax_max());
}

void pav_mpfr_restore(const pav_mpfr_state *state) {
    mpfr_set_emin(state->least);
    mpfr_set_emax(state->most);
    mpfr_flags_restore(state->flags, MPFR_FLAGS_ALL);
}

/* Whole limbs, so that nearby requests share their work. */
static mpfr_prec_t first_precision(mpfr_prec_t bits) {
    return (bits + GUARD_BITS + 63) / 64 * 64;
}

static bool may_use(const pav_enclosed *x, mpfr_prec_t precision, mpfr_prec_t first) {
    return !x->limit || precision - first <= x->limit;
}

static pav_signs signs_against(mpfi_srcptr range, mpq_srcptr value) {
    if (!range)
        return PAV_ANY_SIGN;
    if (!value)
        return pav_interval_signs(range);
    pav_signs low = pav_sign_of(mpfr_cmp_q(&range->left, value));
    return low == pav_sign_of(mpfr_cmp_q(&range->right, value)) ? low : PAV_ANY_SIGN;
}

static bool equals(const pav_enclosed *x, mpq_srcptr value) {
    pav_scoped(mpq) zero;
    mpq_init(zero);
    return x->equals(x->data, value ? value : zero);
}

static pav_signs compare_from(const pav_enclosed *x, mpq_srcptr value, mpfr_prec_t first) {
    bool differs = false;
    for (mpfr_prec_t precision = first; may_use(x, precision, first); precision *= 2) {
        pav_signs signs = signs_against(x->enclose(x->data, precision), value);
        if (pav_is_one_sign(signs))
            return signs;
        if (differs || precision < x->patience)
            continue;
        if (equals(x, value))
            return PAV_ZERO;
        differs = true;
    }
    return PAV_ANY_SIGN;
}

pav_signs pav_enclosed_compare(const pav_enclosed *x, mpq_srcptr value) {
    PAV_WIDEN_MPFR;
    return compare_from(x, value, first_precision(0));
}

/* The sign of x and, unless that is zero or unknown, an enclosure that is sharp to `bits`. */
static pav_signs sharpen(mpfi_srcptr *range, const pav_enclosed *x, mpfr_prec_t bits,
                         mpfr_prec_t first) {
    pav_signs signs = compare_from(x, NULL, first);
    if (signs & PAV_ZERO)
        return signs;
    for (mpfr_prec_t precision = first; may_use(x, precision, first); precision *= 2) {
        *range = x->enclose(x->data, precision);
        if (*range && pav_interval_is_sharp(*range, bits))
            return signs;
    }
    return PAV_ANY_SIGN;
}

/* Sets `stand_in`, of two more bits than `boundary`, to a number that rounds as x does to one bit
 * fewer. Every rounding changes only at numbers of the precision of `boundary`. */
static bool find_stand_in(mpfr_ptr stand_in, mpfr_ptr boundary, const pav_enclosed *x) {
    mpfr_prec_t bits = mpfr_get_prec(boundary), first = first_precision(bits);
    mpfi_srcptr range = NULL;
    pav_signs side = sharpen(&range, x, bits + 3, first);
    mpfr_set_zero(stand_in, 1);
    if (side & PAV_ZERO)
        return side == PAV_ZERO;
    mpfr_set(boundary, &range->left, MPFR_RNDN);
    side = pav_sign_of(mpfi_cmp_fr(range, boundary));
    if (side == PAV_ZERO) {
        if (labs(mpfr_get_exp(boundary)) > MOST_EXACT_EXPONENT)
            return false;
        pav_scoped(mpq) exact;
        mpq_init(exact);
        mpfr_get_q(exact, boundary);
        side = compare_from(x, exact, first);
    }
    mpfr_set(stand_in, boundary, MPFR_RNDN);
    if (side != PAV_ZERO)
        (side == PAV_POSITIVE ? mpfr_nextabove : mpfr_nextbelow)(stand_in);
    return side != PAV_ANY_SIGN;
}

bool pav_enclosed_round(mpfr_ptr out, int *ternary, const pav_enclosed *x, mpfr_rnd_t rounding) {
    pav_scoped(mpfr) boundary;
    pav_scoped(mpfr) stand_in;
    mpfr_init2(boundary, mpfr_get_prec(out) + 1);
    mpfr_init2(stand_in, mpfr_get_prec(out) + 3);
    rounding = rounding == MPFR_RNDF ? MPFR_RNDN : rounding;
    pav_mpfr_state state = pav_mpfr_widen();
    bool found = find_stand_in(stand_in, boundary, x);
    *ternary = mpfr_set(out, stand_in, rounding);
    pav_mpfr_restore(&state);
    *ternary = mpfr_check_range(out, *ternary, rounding);
    return found;
}

/* The number 0.DIGITS times 10^exponent. */
typedef struct {
    char *digits;
    size_t length;
    mpfr_exp_t exponent;
    bool negative;
} decimal;

/* The sign of |x| minus the midpoint between `truncated` and the next decimal. */
static pav_signs compare_to_midpoint(const pav_enclosed *x, const decimal *truncated,
                                     mpfr_prec_t first) {
    if (labs(truncated->exponent) > MOST_EXACT_EXPONENT)
        return PAV_ANY_SIGN;
    g_autofree char *text = g_strdup_printf("%s%.*s5", truncated->negative ? "-" : "",
                                            (int)truncated->length, truncated->digits);
    pav_scoped(mpq) midpoint;
    pav_scoped(mpq) scale;
    mpq_inits(midpoint, scale, NULL);
    mpq_set_str(midpoint, text, 10);
    pav_rational_set_power_of_ten(scale, truncated->exponent - (long)truncated->length - 1);
    mpq_mul(midpoint, midpoint, scale);
    pav_signs side = compare_from(x, midpoint, first);
    return truncated->negative ? pav_signs_negated(side) : side;
}

static void increment(decimal *number) {
    size_t at = number->length;
    for (; at > 0 && number->digits[at - 1] == '9'; at--)
        number->digits[at - 1] = '0';
    if (at > 0) {
        number->digits[at - 1]++;
    } else {
        number->digits[0] = '1';
        number->exponent++;
    }
}

static char *format(const decimal *number) {
    GString *text = g_string_sized_new(number->length + 32);
    long place = number->exponent - 1, length = (long)number->length;
    bool plain = place >= LEAST_PLAIN_EXPONENT && place < length;
    long whole = plain ? MAX(place + 1, 0) : 1;
    g_string_append(text, number->negative ? "-" : "");
    g_string_append_len(text, number->digits, whole);
    if (whole == 0)
        g_string_append_len(text, "0.0000", 1 - place);
    else if (whole < length)
        g_string_append_c(text, '.');
    g_string_append_len(text, number->digits + whole, length - whole);
    if (!plain)
        g_string_append_printf(text, "e%ld", place);
    return g_string_free(text, FALSE);
}

char *pav_enclosed_text(const pav_enclosed *x, size_t digits) {
    PAV_WIDEN_MPFR;
    mpfr_prec_t first = first_precision((mpfr_prec_t)(digits * 3322 / 1000));
    mpfi_srcptr range = NULL;
    pav_signs sign =
        sharpen(&range, x, (mpfr_prec_t)((digits + GUARD_DIGITS) * 3322 / 1000 + 1), first);
    if (sign & PAV_ZERO)
        return sign == PAV_ZERO ? g_strdup("0") : NULL;

    /* x is within three units of the last of these digits. */
    g_autofree char *buffer = g_malloc(digits + GUARD_DIGITS + sizeof "-");
    mpfr_exp_t exponent = 0;
    mpfr_get_str(buffer, &exponent, 10, digits + GUARD_DIGITS, &range->left, MPFR_RNDZ);
    decimal number = {buffer + (sign == PAV_NEGATIVE), digits, exponent, sign == PAV_NEGATIVE};
    const char *guard = number.digits + digits;
    pav_signs side = *guard < '5' ? PAV_NEGATIVE : PAV_POSITIVE;
    if (g_str_has_prefix(guard, "499999") || g_str_has_prefix(guard, "500000"))
        side = compare_to_midpoint(x, &number, first);
    if (side == PAV_POSITIVE || (side == PAV_ZERO && (guard[-1] - '0') % 2))
        increment(&number);
    return side == PAV_ANY_SIGN ? NULL : format(&number);
}

static mpfi_srcptr enclose_rational(void *data, mpfr_prec_t precision) {
    pav_enclosed_rational *x = data;
    mpfi_set_prec(x->enclosure, precision);
    pav_interval_set_ends(x->enclosure, x->value, x->value);
    return x->enclosure;
}

static bool rational_equals(void *data, mpq_srcptr value) {
    return mpq_equal(((pav_enclosed_rational *)data)->value, value);
}

void pav_enclosed_rational_init(pav_enclosed_rational *x, mpq_srcptr value) {
    x->number = (pav_enclosed){.enclose = enclose_rational, .equals = rational_equals, .data = x};
    x->value = value;
    mpfi_init2(x->enclosure, MPFR_PREC_MIN);
}

void pav_enclosed_rational_clear(pav_enclosed_rational *x) {
    mpfi_clear(x->enclosure);
}
