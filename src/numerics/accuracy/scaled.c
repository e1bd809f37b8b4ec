#include "numerics/accuracy/scaled.h"

#include "claims/functions/function.h"

/* factor, times exp(exponent) if it is scaled. */
typedef struct {
    arb_ptr factor, exponent;
    bool scaled;
} number;

static const pav_methods *plain(void) {
    return pav_arith_taylor(0, NULL).methods;
}

static void init(void *value, pav_arith *arith) {
    number *x = value;
    plain()->init(&x->factor, arith);
    plain()->init(&x->exponent, arith);
    x->scaled = false;
}

static void clear(void *value, pav_arith *arith) {
    plain()->clear(&((number *)value)->factor, arith);
    plain()->clear(&((number *)value)->exponent, arith);
}

/* Makes the exponent 0, and gives the place for the value. */
static void *unscaled(void *value, pav_arith *arith) {
    number *x = value;
    if (x->scaled) {
        plain()->clear(&x->exponent, arith);
        plain()->init(&x->exponent, arith);
    }
    x->scaled = false;
    return &x->factor;
}

static bool varies_widely(const void *model, const pav_arith *arith) {
    pav_scoped(arb) range;
    arb_init(range);
    pav_taylor_range(range, model, arith->context);
    return mag_cmp_2exp_si(arb_radref(range), -4) > 0;
}

/* x/exp(base), as a plain model. `base` may be NULL, for 0. */
static pav_outcome flatten(void *out, const number *x, const number *base, pav_arith *arith) {
    if (x == base || !(x->scaled || (base && base->scaled)))
        return plain()->set(out, &x->factor, arith);
    number spare;
    init(&spare, arith);
    plain()->sub(out, &x->exponent, base ? &base->exponent : &spare.exponent, arith);
    pav_outcome outcome = plain()->exp(&spare.factor, out, arith);
    plain()->mul(out, &spare.factor, &x->factor, arith);
    clear(&spare, arith);
    return outcome;
}

void pav_scaled_range(arb_t range, const void *value, pav_arith *arith) {
    number flat;
    init(&flat, arith);
    bool known = flatten(&flat.factor, value, NULL, arith) == PAV_DEFINED;
    pav_taylor_range(range, &flat.factor, arith->context);
    if (!known)
        arb_indeterminate(range);
    clear(&flat, arith);
}

static void take_exponent(number *out, const number *from, pav_arith *arith) {
    unscaled(out, arith);
    out->scaled = from->scaled;
    if (from->scaled)
        plain()->set(&out->exponent, &from->exponent, arith);
}

#define ON_FACTOR(name)                                                                            \
    static pav_outcome factor_##name(void *out, const void *a, pav_arith *arith) {                 \
        take_exponent(out, a, arith);                                                              \
        return plain()->name(out, a, arith);                                                       \
    }
ON_FACTOR(set)
ON_FACTOR(neg)
ON_FACTOR(abs)

/* Applies a plain method to a and b over exp(base), and gives the result that scale. */
static pav_outcome at_scale(number *out, pav_binary *method, const number *a, const number *b,
                            const number *base, pav_arith *arith) {
    if (!a->scaled && !b->scaled)
        return method(unscaled(out, arith), a, b, arith);
    number flat;
    init(&flat, arith);
    take_exponent(out, base ? base : &flat, arith);
    bool known = flatten(&flat.factor, a, base, arith) == PAV_DEFINED &&
                 flatten(&flat.exponent, b, base, arith) == PAV_DEFINED;
    pav_outcome outcome = known ? method(out, &flat.factor, &flat.exponent, arith) : PAV_UNABLE;
    clear(&flat, arith);
    return outcome;
}

/* These commute with a positive factor, which is taken from the larger. */
#define AT_LARGER_SCALE(name)                                                                      \
    static pav_outcome scaled_##name(void *out, const void *left, const void *right,               \
                                     pav_arith *arith) {                                           \
        const number *a = left, *b = right;                                                        \
        bool first = arf_cmp(arb_midref(a->exponent), arb_midref(b->exponent)) > 0;                \
        return at_scale(out, plain()->name, a, b, first ? a : b, arith);                           \
    }
AT_LARGER_SCALE(add)
AT_LARGER_SCALE(sub)
AT_LARGER_SCALE(min)
AT_LARGER_SCALE(max)
AT_LARGER_SCALE(either)

static pav_outcome product(number *out, const number *a, const number *b, bool inverse,
                           pav_arith *arith) {
    unscaled(out, arith);
    out->scaled = a->scaled || b->scaled;
    if (out->scaled)
        (inverse ? plain()->sub : plain()->add)(&out->exponent, &a->exponent, &b->exponent, arith);
    return (inverse ? plain()->div : plain()->mul)(out, a, b, arith);
}

static pav_outcome mul(void *out, const void *a, const void *b, pav_arith *arith) {
    return product(out, a, b, false, arith);
}

static pav_outcome divide(void *out, const void *a, const void *b, pav_arith *arith) {
    return product(out, a, b, true, arith);
}

static pav_outcome logarithm(void *result, const void *a, pav_arith *arith) {
    number *out = result;
    pav_outcome outcome = plain()->log(unscaled(out, arith), a, arith);
    plain()->add(out, out, &((const number *)a)->exponent, arith);
    return outcome;
}

/* exp of a plain model, which is kept apart if it varies widely. */
static pav_outcome grow(number *out, const void *exponent, pav_arith *arith) {
    if (!varies_widely(exponent, arith))
        return plain()->exp(unscaled(out, arith), exponent, arith);
    out->scaled = true;
    plain()->set(&out->exponent, exponent, arith);
    return plain()->power_integer(out, exponent, 0, arith);
}

static pav_outcome exponential(void *out, const void *a, pav_arith *arith) {
    number flat;
    init(&flat, arith);
    pav_outcome outcome = flatten(&flat, a, NULL, arith);
    outcome = outcome == PAV_DEFINED ? grow(out, &flat, arith) : outcome;
    clear(&flat, arith);
    return outcome;
}

static pav_outcome gamma_function(void *out, const void *a, pav_arith *arith) {
    number flat;
    init(&flat, arith);
    pav_outcome outcome = flatten(&flat, a, NULL, arith);
    bool has_logarithm = outcome == PAV_DEFINED && plain()->signs(&flat, arith) == PAV_POSITIVE &&
                         plain()->special(&flat.exponent, &pav_function_find("logGamma")->values,
                                          (const void *[]){&flat}, arith) == PAV_DEFINED;
    if (outcome == PAV_DEFINED)
        outcome = has_logarithm ? grow(out, &flat.exponent, arith)
                                : plain()->gamma(unscaled(out, arith), &flat, arith);
    clear(&flat, arith);
    return outcome;
}

static pav_outcome power(void *out, const void *a, const void *b, pav_arith *arith) {
    if (plain()->signs(a, arith) != PAV_POSITIVE)
        return at_scale(out, plain()->power, a, b, NULL, arith);
    number exponent;
    init(&exponent, arith);
    pav_outcome outcome = logarithm(out, a, arith);
    mul(&exponent, out, b, arith);
    outcome = outcome == PAV_DEFINED ? exponential(out, &exponent, arith) : outcome;
    clear(&exponent, arith);
    return outcome;
}

static pav_outcome power_integer(void *result, const void *a, long exponent, pav_arith *arith) {
    number *out = result;
    take_exponent(out, a, arith);
    pav_taylor_scale(&out->exponent, exponent, 0, arith);
    return plain()->power_integer(out, a, exponent, arith);
}

static pav_outcome square_root(void *result, const void *a, pav_arith *arith) {
    number *out = result;
    take_exponent(out, a, arith);
    pav_taylor_scale(&out->exponent, 1, -1, arith);
    return plain()->sqrt(out, a, arith);
}

static pav_outcome special(void *out, const pav_special *f, const void *const *arguments,
                           pav_arith *arith) {
    number flat[PAV_MAX_ARITY];
    const void *places[PAV_MAX_ARITY] = {NULL};
    bool known = true;
    for (size_t i = 0; i < f->arity; i++) {
        init(&flat[i], arith);
        known &= flatten(&flat[i], arguments[i], NULL, arith) == PAV_DEFINED;
        places[i] = &flat[i];
    }
    pav_outcome outcome =
        known ? plain()->special(unscaled(out, arith), f, places, arith) : PAV_UNABLE;
    for (size_t i = 0; i < f->arity; i++)
        clear(&flat[i], arith);
    return outcome;
}

static void set_rational(void *out, mpq_srcptr value, pav_arith *arith) {
    plain()->set_rational(out, value, arith);
}

static pav_signs signs(const void *value, pav_arith *arith) {
    return plain()->signs(value, arith);
}

static pav_outcome pi(void *out, pav_arith *arith) {
    return plain()->pi(out, arith);
}

pav_arith pav_arith_scaled(mpfr_prec_t precision, pav_taylor *taylor) {
    static const pav_methods methods = {
        .size = sizeof(number),
        .init = init,
        .clear = clear,
        .set_rational = set_rational,
        .signs = signs,
        .pi = pi,
        .power_integer = power_integer,
        .set = factor_set,
        .neg = factor_neg,
        .sqrt = square_root,
        .exp = exponential,
        .log = logarithm,
        .abs = factor_abs,
        .gamma = gamma_function,
        .add = scaled_add,
        .sub = scaled_sub,
        .mul = mul,
        .div = divide,
        .power = power,
        .min = scaled_min,
        .max = scaled_max,
        .either = scaled_either,
        .special = special,
    };
    return (pav_arith){.methods = &methods, .precision = precision, .context = taylor};
}
