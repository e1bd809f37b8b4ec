/* What a product or a series leaves out joins the radius of the constant term. */
#include "numerics/accuracy/taylor.h"

#include "claims/functions/function.h"

struct pav_taylor {
    int degree;
    slong terms;
    slong first_of[PAV_MAX_TAYLOR_DEGREE + 2]; /* the terms are in order of degree */
    uint8_t *product; /* by pairs of terms whose degrees are small enough */
    bool broken;
};

/* A value is an arb_ptr to its coefficients. */
typedef arb_ptr model;
typedef void series(arb_poly_struct *out, const arb_poly_struct *x, slong length, slong precision);

size_t pav_taylor_terms(size_t symbols, int degree) {
    size_t terms = 1;
    for (size_t k = 1; k <= (size_t)degree && terms <= PAV_MAX_TAYLOR_TERMS; k++)
        terms = terms * (symbols + k) / k;
    return terms;
}

/* A term's key has its exponents as digits, so that the keys of factors add up. */
static void list_terms(uint64_t *keys, pav_taylor *taylor, size_t symbols) {
    keys[taylor->terms++] = 0;
    for (int degree = 1; degree <= taylor->degree; degree++) {
        taylor->first_of[degree] = taylor->terms;
        uint64_t digit = 1;
        for (size_t s = 0; s < symbols; s++, digit *= (uint64_t)taylor->degree + 1)
            for (slong k = taylor->first_of[degree - 1]; k < taylor->first_of[degree]; k++)
                if (keys[k] / digit <= (uint64_t)taylor->degree)
                    keys[taylor->terms++] = keys[k] + digit;
    }
    taylor->first_of[taylor->degree + 1] = taylor->terms;
}

pav_taylor *pav_taylor_new(size_t symbols, int degree) {
    pav_taylor *taylor = g_new0(pav_taylor, 1);
    taylor->degree = degree;
    uint64_t keys[PAV_MAX_TAYLOR_TERMS] = {0};
    list_terms(keys, taylor, symbols);
    taylor->product = g_malloc0_n((size_t)taylor->terms, (size_t)taylor->terms);
    for (int d = 0; d <= degree; d++)
        for (slong i = taylor->first_of[d]; i < taylor->first_of[d + 1]; i++)
            for (slong j = 0, k = 0; j < taylor->first_of[degree - d + 1]; j++) {
                while (keys[k] != keys[i] + keys[j])
                    k++;
                taylor->product[i * taylor->terms + j] = (uint8_t)k;
            }
    return taylor;
}

void pav_taylor_free(pav_taylor *taylor) {
    g_free(taylor->product);
    g_free(taylor);
}

bool pav_taylor_take_broken(pav_taylor *taylor) {
    bool broken = taylor->broken;
    taylor->broken = false;
    return broken;
}

static slong terms_of(const pav_arith *arith) {
    return ((const pav_taylor *)arith->context)->terms;
}

static model at(const void *value) {
    return *(const model *)value;
}

static void init(void *value, pav_arith *arith) {
    *(model *)value = _arb_vec_init(terms_of(arith));
}

static void clear(void *value, pav_arith *arith) {
    _arb_vec_clear(at(value), terms_of(arith));
}

void pav_taylor_set(void *value, const arf_t low, const arf_t high, size_t symbol) {
    model x = at(value);
    arf_add(arb_midref(x), low, high, ARF_PREC_EXACT, ARF_RND_DOWN);
    arb_mul_2exp_si(x, x, -1);
    if (!arf_equal(low, high))
        arf_sub(arb_midref(x + 1 + symbol), high, arb_midref(x), ARF_PREC_EXACT, ARF_RND_DOWN);
}

void pav_taylor_scale(void *value, long factor, long twos, const pav_arith *arith) {
    for (model x = at(value); x < at(value) + terms_of(arith); x++) {
        arb_mul_si(x, x, factor, arith->precision);
        arb_mul_2exp_si(x, x, twos);
    }
}

static void add_sizes(mag_t sum, arb_srcptr terms, slong from, slong to) {
    pav_scoped(mag) size;
    mag_init(size);
    for (slong k = from; k < to; k++) {
        arb_get_mag(size, terms + k);
        mag_add(sum, sum, size);
    }
}

void pav_taylor_range(arb_t range, const void *value, const pav_taylor *taylor) {
    arb_set(range, at(value));
    add_sizes(arb_radref(range), at(value), 1, taylor->terms);
}

static pav_signs signs(const void *value, pav_arith *arith) {
    pav_scoped(arb) range;
    arb_init(range);
    pav_taylor_range(range, value, arith->context);
    return pav_arb_signs(range);
}

static model as_constant(void *value, const pav_arith *arith) {
    _arb_vec_zero(at(value), terms_of(arith));
    return at(value);
}

static const pav_methods *balls(void) {
    return pav_arith_arb(0).methods;
}

static void set_rational(void *out, mpq_srcptr value, pav_arith *arith) {
    balls()->set_rational(as_constant(out, arith), value, arith);
}

static pav_outcome pi(void *out, pav_arith *arith) {
    return balls()->pi(as_constant(out, arith), arith);
}

static pav_outcome set(void *out, const void *a, pav_arith *arith) {
    _arb_vec_set(at(out), at(a), terms_of(arith));
    return PAV_DEFINED;
}

static pav_outcome neg(void *out, const void *a, pav_arith *arith) {
    _arb_vec_neg(at(out), at(a), terms_of(arith));
    return PAV_DEFINED;
}

static pav_outcome add(void *out, const void *a, const void *b, pav_arith *arith) {
    _arb_vec_add(at(out), at(a), at(b), terms_of(arith), arith->precision);
    return PAV_DEFINED;
}

static pav_outcome sub(void *out, const void *a, const void *b, pav_arith *arith) {
    _arb_vec_sub(at(out), at(a), at(b), terms_of(arith), arith->precision);
    return PAV_DEFINED;
}

static pav_outcome mul(void *out, const void *left, const void *right, pav_arith *arith) {
    const pav_taylor *taylor = arith->context;
    model product = as_constant(out, arith), a = at(left), b = at(right);
    pav_scoped(mag) own;
    pav_scoped(mag) beyond; /* the terms of b that take those of degree d past the highest */
    mag_init(own);
    mag_init(beyond);
    for (int d = 0; d <= taylor->degree; d++) {
        const slong *kept = &taylor->first_of[taylor->degree - d];
        for (slong i = taylor->first_of[d]; i < taylor->first_of[d + 1]; i++)
            for (slong j = 0; j < kept[1] && !arb_is_zero(a + i); j++)
                if (!arb_is_zero(b + j))
                    arb_addmul(product + taylor->product[i * taylor->terms + j], a + i, b + j,
                               arith->precision);
        mag_zero(own);
        add_sizes(own, a, taylor->first_of[d], taylor->first_of[d + 1]);
        mag_addmul(arb_radref(product), own, beyond);
        add_sizes(beyond, b, kept[0], kept[1]);
    }
    return PAV_DEFINED;
}

/* Where there is no series, the value is a constant: what balls make of the ranges. */
static pav_outcome of_range(void *out, pav_unary *method, const void *a, pav_arith *arith) {
    pav_scoped(arb) x;
    arb_init(x);
    pav_taylor_range(x, a, arith->context);
    return method(as_constant(out, arith), x, arith);
}

static pav_outcome of_ranges(void *out, pav_binary *method, const void *a, const void *b,
                             pav_arith *arith) {
    arb_ptr ranges = _arb_vec_init(2);
    pav_taylor_range(ranges, a, arith->context);
    pav_taylor_range(ranges + 1, b, arith->context);
    pav_outcome outcome = method(as_constant(out, arith), ranges, ranges + 1, arith);
    _arb_vec_clear(ranges, 2);
    return outcome;
}

/* A function's series in its last argument, over the ranges of any before it. */
typedef struct {
    series *terms;
    size_t others;
    const void *const *arguments;
} expansion;

static bool expand(arb_poly_t terms, expansion f, const arb_t point, slong length,
                   const pav_arith *arith) {
    arb_poly_struct lines[PAV_MAX_ARITY];
    pav_scoped(arb) range;
    arb_init(range);
    for (size_t i = 0; i <= f.others; i++) {
        arb_poly_init(lines + i);
        if (i < f.others)
            pav_taylor_range(range, f.arguments[i], arith->context);
        arb_poly_set_coeff_arb(lines + i, 0, i < f.others ? range : point);
    }
    arb_poly_set_coeff_si(lines + f.others, 1, 1);
    f.terms(terms, lines, length, arith->precision);
    for (size_t i = 0; i <= f.others; i++)
        arb_poly_clear(lines + i);
    return _arb_vec_is_finite(terms->coeffs, terms->length);
}

/* Horner's rule on the series at the centre, with Lagrange's remainder. `out` may be `a`. */
static bool compose(void *out, expansion f, const void *a, pav_arith *arith) {
    const pav_taylor *taylor = arith->context;
    pav_scoped(arb) x;
    pav_scoped(arb_poly) near;
    pav_scoped(arb_poly) over;
    arb_init(x);
    arb_poly_init(near);
    arb_poly_init(over);
    pav_taylor_range(x, a, taylor);
    if (arb_is_exact(x) || !expand(over, f, x, taylor->degree + 2, arith))
        return false;
    mag_zero(arb_radref(x));
    expand(near, f, x, taylor->degree + 1, arith);
    model step = NULL, sum = NULL;
    init(&step, arith);
    init(&sum, arith);
    set(&step, a, arith);
    arf_zero(arb_midref(step));
    arb_poly_get_coeff_arb(sum, over, taylor->degree + 1);
    if (f.terms == arb_poly_inv_series) {
        /* A geometric series has an exact remainder, which is far smaller near the pole. */
        arb_poly_get_coeff_arb(sum, near, taylor->degree);
        arb_mul(sum, sum, over->coeffs, arith->precision);
        arb_neg(sum, sum);
    }
    for (slong k = taylor->degree; k >= 0; k--) {
        mul(out, &sum, &step, arith);
        arb_poly_get_coeff_arb(x, near, k);
        arb_add(at(out), at(out), x, arith->precision);
        set(&sum, out, arith);
    }
    clear(&step, arith);
    clear(&sum, arith);
    return true;
}

#define ANALYTIC(name)                                                                             \
    static pav_outcome analytic_##name(void *out, const void *a, pav_arith *arith) {               \
        return compose(out, (expansion){.terms = arb_poly_##name##_series}, a, arith)              \
                   ? PAV_DEFINED                                                                   \
                   : of_range(out, balls()->name, a, arith);                                       \
    }
ANALYTIC(sqrt)
ANALYTIC(exp)
ANALYTIC(log)
ANALYTIC(gamma)

static pav_outcome divide(void *out, const void *a, const void *b, pav_arith *arith) {
    pav_outcome outcome = pav_outcome_of_signs(signs(b, arith), PAV_NONZERO, PAV_POLE);
    if (outcome != PAV_DEFINED)
        return outcome;
    model inverse = NULL;
    init(&inverse, arith);
    if (!compose(&inverse, (expansion){.terms = arb_poly_inv_series}, b, arith)) {
        pav_taylor_range(inverse, b, arith->context);
        arb_inv(inverse, inverse, arith->precision);
    }
    mul(out, a, &inverse, arith);
    clear(&inverse, arith);
    return outcome;
}

static void raise_to(void *out, const void *base, unsigned long exponent, pav_arith *arith) {
    arb_one(as_constant(out, arith));
    if (exponent == 0)
        return;
    model rest = NULL;
    init(&rest, arith);
    raise_to(&rest, base, exponent % 2 ? exponent - 1 : exponent / 2, arith);
    mul(out, &rest, exponent % 2 ? base : &rest, arith);
    clear(&rest, arith);
}

static pav_outcome power_integer(void *out, const void *base, long exponent, pav_arith *arith) {
    if (exponent >= 0) {
        raise_to(out, base, (unsigned long)exponent, arith);
        return PAV_DEFINED;
    }
    model inverse = NULL;
    init(&inverse, arith);
    arb_one(as_constant(out, arith));
    pav_outcome outcome = divide(&inverse, out, base, arith);
    raise_to(out, &inverse, -(unsigned long)exponent, arith);
    clear(&inverse, arith);
    return outcome == PAV_POLE ? PAV_OUTSIDE : outcome;
}

/* scaled.c takes a positive base through its logarithm. */
static pav_outcome power(void *out, const void *a, const void *b, pav_arith *arith) {
    return of_ranges(out, balls()->power, a, b, arith);
}

static pav_outcome absolute(void *out, const void *a, pav_arith *arith) {
    pav_signs sign = signs(a, arith);
    return sign == PAV_ANY_SIGN ? of_range(out, balls()->abs, a, arith)
                                : (sign & PAV_NEGATIVE ? neg : set)(out, a, arith);
}

static pav_outcome choose(void *out, const void *a, const void *b, bool least, pav_arith *arith) {
    sub(out, a, b, arith);
    pav_signs sign = signs(out, arith);
    return sign == PAV_ANY_SIGN ? of_ranges(out, least ? balls()->min : balls()->max, a, b, arith)
                                : set(out, least == ((sign & PAV_NEGATIVE) != 0) ? a : b, arith);
}

static pav_outcome lesser(void *out, const void *a, const void *b, pav_arith *arith) {
    return choose(out, a, b, true, arith);
}

static pav_outcome greater(void *out, const void *a, const void *b, pav_arith *arith) {
    return choose(out, a, b, false, arith);
}

static pav_outcome either(void *out, const void *a, const void *b, pav_arith *arith) {
    ((pav_taylor *)arith->context)->broken = true;
    for (slong k = 0; k < terms_of(arith); k++)
        arb_union(at(out) + k, at(a) + k, at(b) + k, arith->precision);
    return PAV_DEFINED;
}

static pav_outcome special(void *out, const pav_special *f, const void *const *arguments,
                           pav_arith *arith) {
    const pav_function *entry = pav_function_with(f);
    size_t last = f->arity - 1;
    if (!entry->series ||
        !compose(out, (expansion){entry->series, last, arguments}, arguments[last], arith)) {
        arb_ptr ranges = _arb_vec_init(PAV_MAX_ARITY);
        for (size_t i = 0; i <= last; i++)
            pav_taylor_range(ranges + i, arguments[i], arith->context);
        f->enclose(as_constant(out, arith), ranges, arith->precision);
        _arb_vec_clear(ranges, PAV_MAX_ARITY);
    }
    ((pav_taylor *)arith->context)->broken |= !entry->continuous && !arb_is_exact(at(out));
    return arb_is_finite(at(out)) ? PAV_DEFINED : PAV_UNABLE;
}

pav_arith pav_arith_taylor(mpfr_prec_t precision, pav_taylor *taylor) {
    static const pav_methods methods = {
        .size = sizeof(model),
        .init = init,
        .clear = clear,
        .set_rational = set_rational,
        .signs = signs,
        .pi = pi,
        .power_integer = power_integer,
        .set = set,
        .neg = neg,
        .sqrt = analytic_sqrt,
        .exp = analytic_exp,
        .log = analytic_log,
        .abs = absolute,
        .gamma = analytic_gamma,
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
    return (pav_arith){.methods = &methods, .precision = precision, .context = taylor};
}
