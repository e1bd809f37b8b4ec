#include "numerics/accuracy/ends.h"

#include "claims/functions/function.h"

/* Arb gives up on exp far out. Its value at 2^100 is a lower bound from there on. */
enum { FAR_OUT_EXPONENT = 100 };

typedef void arb_function(arb_ptr out, arb_srcptr x, slong precision);
typedef pav_ends pav_ends_t[1];

static void pav_ends_init(pav_ends *x) {
    arf_init(x->low);
    arf_init(x->high);
}

static void pav_ends_clear(pav_ends *x) {
    arf_clear(x->low);
    arf_clear(x->high);
}
PAV_DEFINE_SCOPED(pav_ends)

static pav_ends_run *run_of(const pav_arith *arith) {
    return arith->context;
}

static void init(void *value, PAV_NO_CONTEXT) {
    pav_ends_init(value);
}

static void clear(void *value, PAV_NO_CONTEXT) {
    pav_ends_clear(value);
}

static pav_outcome set_ball(pav_ends *out, const arb_t ball, const pav_arith *arith) {
    arb_get_interval_arf(out->low, out->high, ball, arith->precision);
    return arb_is_finite(ball) ? PAV_DEFINED : PAV_UNABLE;
}

static void get_ball(arb_t ball, const pav_ends *x, const pav_arith *arith) {
    if (arf_is_finite(x->low) && arf_is_finite(x->high))
        arb_set_interval_arf(ball, x->low, x->high, arith->precision);
    else
        arb_zero_pm_inf(ball);
}

static void set_rational(void *out, mpq_srcptr value, pav_arith *arith) {
    pav_scoped(arb) ball;
    arb_init(ball);
    pav_arith_arb(0).methods->set_rational(ball, value, arith);
    set_ball(out, ball, arith);
}

static pav_outcome pi(void *out, pav_arith *arith) {
    pav_scoped(arb) ball;
    arb_init(ball);
    arb_const_pi(ball, arith->precision);
    return set_ball(out, ball, arith);
}

static pav_signs signs(const void *value, PAV_NO_CONTEXT) {
    const pav_ends *x = value;
    int low = arf_sgn(x->low), high = arf_sgn(x->high);
    return pav_sign_of(low) | pav_sign_of(high) | (low * high < 0 ? PAV_ZERO : 0U);
}

static pav_outcome set(void *out, const void *a, PAV_NO_CONTEXT) {
    arf_set(((pav_ends *)out)->low, ((const pav_ends *)a)->low);
    arf_set(((pav_ends *)out)->high, ((const pav_ends *)a)->high);
    return PAV_DEFINED;
}

static pav_outcome neg(void *out, const void *a, PAV_NO_CONTEXT) {
    arf_neg(((pav_ends *)out)->low, ((const pav_ends *)a)->high);
    arf_neg(((pav_ends *)out)->high, ((const pav_ends *)a)->low);
    return PAV_DEFINED;
}

static pav_outcome add(void *result, const void *left, const void *right, pav_arith *arith) {
    pav_ends *out = result;
    const pav_ends *a = left, *b = right;
    arf_add(out->low, a->low, b->low, arith->precision, ARF_RND_FLOOR);
    arf_add(out->high, a->high, b->high, arith->precision, ARF_RND_CEIL);
    return PAV_DEFINED;
}

static pav_outcome sub(void *result, const void *left, const void *right, pav_arith *arith) {
    neg(result, right, arith);
    return add(result, left, result, arith);
}

/* An infinite end is never attained, so zero times it is zero. */
static pav_outcome mul(void *result, const void *left, const void *right, pav_arith *arith) {
    pav_ends *out = result;
    const pav_ends *a = left, *b = right;
    pav_scoped(arf) corner;
    arf_init(corner);
    arf_pos_inf(out->low);
    arf_neg_inf(out->high);
    for (int k = 0; k < 4; k++) {
        arf_mul(corner, k % 2 ? a->low : a->high, k / 2 ? b->low : b->high, ARF_PREC_EXACT,
                ARF_RND_DOWN);
        if (arf_is_nan(corner))
            arf_zero(corner);
        arf_min(out->low, out->low, corner);
        arf_max(out->high, out->high, corner);
    }
    arf_set_round(out->low, out->low, arith->precision, ARF_RND_FLOOR);
    arf_set_round(out->high, out->high, arith->precision, ARF_RND_CEIL);
    return PAV_DEFINED;
}

static pav_outcome invert(pav_ends *out, const pav_ends *x, pav_arith *arith) {
    pav_ends_run *run = run_of(arith);
    pav_signs kept = signs(x, arith);
    if (kept == PAV_ZERO)
        return PAV_POLE;
    run->partial |= (kept & PAV_ZERO) != 0;
    if (kept == PAV_ANY_SIGN && run->splits < PAV_MAX_SPLITS)
        kept = run->sides >> run->splits++ & 1 ? PAV_NONPOSITIVE : PAV_NONNEGATIVE;
    arf_neg_inf(out->low);
    arf_pos_inf(out->high);
    if (kept == PAV_NEGATIVE || !(kept & PAV_NEGATIVE))
        arf_ui_div(out->low, 1, x->high, arith->precision, ARF_RND_FLOOR);
    if (kept == PAV_POSITIVE || !(kept & PAV_POSITIVE))
        arf_ui_div(out->high, 1, x->low, arith->precision, ARF_RND_CEIL);
    return PAV_DEFINED;
}

static pav_outcome divide(void *out, const void *a, const void *b, pav_arith *arith) {
    pav_scoped(pav_ends) inverse;
    pav_ends_init(inverse);
    return invert(inverse, b, arith) == PAV_POLE ? PAV_POLE : mul(out, a, inverse, arith);
}

static pav_outcome lesser(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    const pav_ends *x = a, *y = b;
    arf_min(((pav_ends *)out)->low, x->low, y->low);
    arf_min(((pav_ends *)out)->high, x->high, y->high);
    return PAV_DEFINED;
}

static pav_outcome greater(void *out, const void *a, const void *b, PAV_NO_CONTEXT) {
    const pav_ends *x = a, *y = b;
    arf_max(((pav_ends *)out)->low, x->low, y->low);
    arf_max(((pav_ends *)out)->high, x->high, y->high);
    return PAV_DEFINED;
}

static pav_outcome either(void *out, const void *a, const void *b, pav_arith *arith) {
    const pav_ends *x = a, *y = b;
    run_of(arith)->broken = true;
    arf_min(((pav_ends *)out)->low, x->low, y->low);
    arf_max(((pav_ends *)out)->high, x->high, y->high);
    return PAV_DEFINED;
}

static void drop_negatives(pav_ends *x) {
    if (arf_sgn(x->low) < 0)
        arf_zero(x->low);
}

static pav_outcome absolute(void *out, const void *a, pav_arith *arith) {
    neg(out, a, arith);
    greater(out, out, a, arith);
    drop_negatives(out);
    return PAV_DEFINED;
}

/* A bound on f(x) from below or from above; infinite where Arb has none. */
static void bound(arf_t out, arb_function *f, const arf_t x, bool above, const pav_arith *arith) {
    pav_scoped(arb) value;
    arb_init(value);
    arb_set_arf(value, x);
    if (arf_is_finite(x))
        f(value, value, arith->precision);
    if (arb_is_finite(value))
        (above ? arb_get_ubound_arf : arb_get_lbound_arf)(out, value, arith->precision);
    else
        (above ? arf_pos_inf : arf_neg_inf)(out);
}

static void apply_increasing(pav_ends *out, arb_function *f, const pav_ends *x,
                             const pav_arith *arith) {
    bound(out->low, f, x->low, false, arith);
    bound(out->high, f, x->high, true, arith);
}

/* Keeps the part of x that has those signs, which are not negative. */
static bool restrict_to(pav_ends *out, const pav_ends *x, pav_signs allowed, pav_arith *arith) {
    run_of(arith)->partial |= (signs(x, arith) & ~allowed) != 0;
    bool any = signs(x, arith) & allowed;
    set(out, x, arith);
    drop_negatives(out);
    return any;
}

static pav_outcome square_root(void *out, const void *a, pav_arith *arith) {
    if (!restrict_to(out, a, PAV_NONNEGATIVE, arith))
        return PAV_OUTSIDE;
    apply_increasing(out, arb_sqrt, out, arith);
    return PAV_DEFINED;
}

static pav_outcome logarithm(void *out, const void *a, pav_arith *arith) {
    if (!restrict_to(out, a, PAV_POSITIVE, arith))
        return PAV_OUTSIDE;
    apply_increasing(out, arb_log, out, arith);
    return PAV_DEFINED;
}

static pav_outcome exponential(void *result, const void *a, pav_arith *arith) {
    pav_ends *out = result;
    const pav_ends *x = a;
    bound(out->high, arb_exp, x->high, true, arith);
    bound(out->low, arb_exp, x->low, false, arith);
    if (arf_sgn(out->low) <= 0 && arf_cmp_2exp_si(x->low, FAR_OUT_EXPONENT) > 0) {
        arf_set_si_2exp_si(out->low, 1, FAR_OUT_EXPONENT);
        bound(out->low, arb_exp, out->low, false, arith);
    }
    drop_negatives(out);
    return PAV_DEFINED;
}

static void raise_to(pav_ends *out, const pav_ends *base, unsigned long exponent,
                     pav_arith *arith) {
    pav_scoped(pav_ends) rest;
    pav_ends_init(rest);
    arf_one(out->low);
    arf_one(out->high);
    if (exponent == 0)
        return;
    raise_to(rest, base, exponent % 2 ? exponent - 1 : exponent / 2, arith);
    mul(out, rest, exponent % 2 ? base : rest, arith);
    if (exponent % 2 == 0)
        drop_negatives(out);
}

static pav_outcome power_integer(void *out, const void *base, long exponent, pav_arith *arith) {
    pav_scoped(pav_ends) raised;
    pav_ends_init(raised);
    raise_to(exponent < 0 ? raised : out, base,
             exponent < 0 ? -(unsigned long)exponent : (unsigned long)exponent, arith);
    return exponent < 0 && invert(out, raised, arith) == PAV_POLE ? PAV_OUTSIDE : PAV_DEFINED;
}

/* Whatever Arb makes of the arguments as balls. */
static pav_outcome by_balls(pav_ends *out, pav_unary *unary, const pav_ends *a, const pav_ends *b,
                            pav_arith *arith) {
    arb_ptr balls = _arb_vec_init(3);
    get_ball(balls + 1, a, arith);
    get_ball(balls + 2, b, arith);
    pav_outcome outcome = !_arb_vec_is_finite(balls, 3) ? PAV_UNABLE
                          : unary
                              ? unary(balls, balls + 1, arith)
                              : pav_arith_arb(0).methods->power(balls, balls + 1, balls + 2, arith);
    set_ball(out, balls, arith);
    _arb_vec_clear(balls, 3);
    return outcome;
}

static pav_outcome power(void *out, const void *a, const void *b, pav_arith *arith) {
    const pav_ends *exponent = b;
    pav_scoped(arb) ball;
    arb_init(ball);
    get_ball(ball, exponent, arith);
    pav_signs base = signs(a, arith);
    if (base == PAV_ZERO || (base & PAV_NEGATIVE && arb_contains_int(ball)) ||
        (base & PAV_ZERO && signs(b, arith) & PAV_ZERO))
        return by_balls(out, NULL, a, b, arith);
    /* Zero's logarithm is an infinite end, and gives the right power. */
    pav_ends_run *run = run_of(arith);
    bool partial =
        run->partial || base & PAV_NEGATIVE || (base & PAV_ZERO && signs(b, arith) & PAV_NEGATIVE);
    pav_scoped(pav_ends) product;
    pav_ends_init(product);
    if (logarithm(out, a, arith) != PAV_DEFINED)
        return base & PAV_ZERO ? PAV_UNABLE : PAV_OUTSIDE;
    run->partial = partial;
    mul(product, out, b, arith);
    return exponential(out, product, arith);
}

static pav_outcome gamma_function(void *out, const void *a, pav_arith *arith) {
    if (arf_cmp_si(((const pav_ends *)a)->low, 2) < 0)
        return by_balls(out, pav_arith_arb(0).methods->gamma, a, a, arith);
    apply_increasing(out, arb_gamma, a, arith);
    return PAV_DEFINED;
}

static int direction_on(const pav_special *f, const pav_ends *x) {
    for (const pav_piece *piece = f->pieces; piece < f->pieces + PAV_MAX_PIECES; piece++)
        if (piece->direction && arf_cmp_d(x->low, piece->low) >= 0 &&
            arf_cmp_d(x->high, piece->high) <= 0)
            return piece->direction;
    return 0;
}

static pav_outcome special(void *result, const pav_special *f, const void *const *arguments,
                           pav_arith *arith) {
    pav_ends *out = result;
    const pav_ends *x = arguments[0];
    int direction = direction_on(f, x);
    if (direction) {
        bound(out->low, f->enclose, direction > 0 ? x->low : x->high, false, arith);
        bound(out->high, f->enclose, direction > 0 ? x->high : x->low, true, arith);
    } else {
        slong count = (slong)f->arity;
        arb_ptr balls = _arb_vec_init(count + 1);
        for (slong i = 0; i < count; i++)
            get_ball(balls + i, arguments[i], arith);
        if (_arb_vec_is_finite(balls, count))
            f->enclose(balls + count, balls, arith->precision);
        if (!_arb_vec_is_finite(balls, count + 1))
            arb_zero_pm_inf(balls + count);
        set_ball(out, balls + count, arith);
        _arb_vec_clear(balls, count + 1);
    }
    if (f->least < f->greatest && arf_cmp_d(out->low, f->least) < 0)
        arf_set_d(out->low, f->least);
    if (f->least < f->greatest && arf_cmp_d(out->high, f->greatest) > 0)
        arf_set_d(out->high, f->greatest);
    run_of(arith)->broken |= !pav_function_with(f)->continuous && !arf_equal(out->low, out->high);
    return PAV_DEFINED;
}

pav_arith pav_arith_ends(mpfr_prec_t precision, pav_ends_run *run) {
    static const pav_methods methods = {
        .size = sizeof(pav_ends),
        .init = init,
        .clear = clear,
        .set_rational = set_rational,
        .signs = signs,
        .pi = pi,
        .power_integer = power_integer,
        .set = set,
        .neg = neg,
        .sqrt = square_root,
        .exp = exponential,
        .log = logarithm,
        .abs = absolute,
        .gamma = gamma_function,
        .add = add,
        .sub = sub,
        .mul = mul,
        .div = divide,
        .power = power,
        .min = lesser,
        .max = greater,
        .either = either,
        .special = special,
    };
    return (pav_arith){.methods = &methods, .precision = precision, .context = run};
}
