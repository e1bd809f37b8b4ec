#include "numerics/roundoff/tape.h"

#include "base/scoped.h"

#include <string.h>

enum { MOST_CONSTANT_LIMBS = 4096, MOST_EXACT_POWER = 1100 };

static guint hash_step(const void *key) {
    const pav_step *step = key;
    guint hash = step->op + 31 * step->input + g_double_hash(&step->value);
    for (unsigned i = 0; i < step->count; i++)
        hash = 1000003 * hash + step->operands[i]->id;
    return hash;
}

static gboolean same_step(const void *left, const void *right) {
    const pav_step *a = left, *b = right;
    return a->op == b->op && a->input == b->input && a->function == b->function &&
           a->value == b->value && memcmp(a->operands, b->operands, sizeof a->operands) == 0 &&
           (a->exact && b->exact ? mpq_equal(a->exact, b->exact) : a->exact == b->exact);
}

static void free_step(void *data) {
    pav_step *step = data;
    if (step->exact)
        mpq_clear(step->exact);
    g_free(step->exact);
    g_free(step);
}

static void free_function(void *function) {
    pav_library_function_free(function);
}

pav_tape *pav_tape_new(const pav_floats *floats) {
    pav_tape *tape = g_new0(pav_tape, 1);
    tape->floats = floats;
    tape->steps = g_ptr_array_new_with_free_func(free_step);
    tape->comparisons = g_ptr_array_new();
    tape->functions = g_ptr_array_new_with_free_func(free_function);
    tape->known = g_hash_table_new(hash_step, same_step);
    return tape;
}

void pav_tape_free(pav_tape *tape) {
    g_hash_table_unref(tape->known);
    g_ptr_array_unref(tape->comparisons);
    g_ptr_array_unref(tape->functions);
    g_ptr_array_unref(tape->steps);
    g_free(tape);
}

static const pav_step *record(pav_tape *tape, pav_step shape) {
    pav_step *step = g_hash_table_lookup(tape->known, &shape);
    if (step)
        return step;
    step = g_memdup2(&shape, sizeof shape);
    if (shape.exact) {
        mpq_init(step->exact = g_malloc(sizeof(mpq_t)));
        mpq_set(step->exact, shape.exact);
    }
    step->source = tape->source;
    step->id = tape->steps->len;
    step->comparison = tape->comparisons->len;
    if (step->op == PAV_STEP_COMPARE)
        g_ptr_array_add(tape->comparisons, step);
    for (unsigned i = 0; i < step->count; i++)
        step->inputs |= step->operands[i]->inputs;
    g_ptr_array_add(tape->steps, step);
    g_hash_table_add(tape->known, step);
    return step;
}

const pav_step *pav_tape_input_step(pav_tape *tape, bool integer, pav_input_end low,
                                    pav_input_end high) {
    unsigned index = tape->input_count++;
    uint64_t inputs =
        UINT64_C(1) << index | (low.at ? low.at->inputs : 0) | (high.at ? high.at->inputs : 0);
    const pav_step *step =
        record(tape, (pav_step){.op = PAV_STEP_INPUT, .input = index, .inputs = inputs});
    tape->inputs[index] = (pav_tape_input){step, integer, low, high};
    return step;
}

pav_library_function *pav_tape_function(pav_tape *tape, const pav_function *entry, double ulp) {
    for (unsigned i = 0; i < tape->functions->len; i++)
        if (pav_library_entry(tape->functions->pdata[i]) == entry)
            return tape->functions->pdata[i];
    g_ptr_array_add(tape->functions, pav_library_function_new(entry, ulp));
    return tape->functions->pdata[tape->functions->len - 1];
}

/* Rounds to odd first, which makes the second rounding right among subnormals too. */
static double rounded(const pav_floats *floats, mpq_srcptr exact, mpfr_rnd_t direction) {
    MPFR_DECL_INIT(odd, 64);
    if (mpfr_set_q(odd, exact, MPFR_RNDZ) != 0 && mpfr_min_prec(odd) < 64)
        (mpq_sgn(exact) > 0 ? mpfr_nextabove : mpfr_nextbelow)(odd);
    return floats && floats->bits == FLT_MANT_DIG ? mpfr_get_flt(odd, direction)
                                                  : mpfr_get_d(odd, direction);
}

static const pav_step *constant(pav_tape *tape, double value, mpq_ptr exact) {
    pav_step shape = {.op = PAV_STEP_CONSTANT, .value = value == 0 ? 0 : value, .exact = exact};
    pav_scoped(mpq) error;
    mpq_init(error);
    mpq_set_d(error, isfinite(value) ? value : 0);
    mpq_sub(error, error, exact);
    shape.error = (pav_band){rounded(NULL, error, MPFR_RNDD), rounded(NULL, error, MPFR_RNDU)};
    return record(tape, shape);
}

const pav_step *pav_tape_number(pav_tape *tape, mpq_srcptr value) {
    return constant(tape, rounded(tape->floats, value, MPFR_RNDN), (mpq_ptr)value);
}

const pav_step *pav_tape_integer(pav_tape *tape, long value) {
    pav_scoped(mpq) exact;
    mpq_init(exact);
    mpq_set_si(exact, value, 1);
    return pav_tape_number(tape, exact);
}

const pav_step *pav_tape_named(pav_tape *tape, const char *name) {
    pav_step shape = {.op = PAV_STEP_CONSTANT};
    shape.value = pav_library_constant(&shape.error, name, tape->floats);
    return record(tape, shape);
}

static double compute(const pav_step *step, const double *x, const pav_floats *floats) {
    double power = 1;
    switch (step->op) {
    case PAV_STEP_NEG:
        return -x[0];
    case PAV_STEP_ABS:
        return fabs(x[0]);
    case PAV_STEP_ADD:
        return pav_floats_nearest(floats, x[0] + x[1]);
    case PAV_STEP_SUB:
        return pav_floats_nearest(floats, x[0] - x[1]);
    case PAV_STEP_MUL:
        return pav_floats_nearest(floats, x[0] * x[1]);
    case PAV_STEP_DIV:
        return pav_floats_nearest(floats, x[0] / x[1]);
    case PAV_STEP_SQRT:
        return pav_floats_nearest(floats, sqrt(x[0]));
    case PAV_STEP_POWER:
        for (unsigned i = 0; i < step->exponent; i++)
            power = pav_floats_nearest(floats, power * x[0]);
        return power;
    case PAV_STEP_CALL:
        return pav_floats_nearest(floats, pav_library_value(step->function, x));
    case PAV_STEP_MIN:
        return MIN(x[0], x[1]);
    case PAV_STEP_MAX:
        return MAX(x[0], x[1]);
    case PAV_STEP_COMPARE:
        return (step->signs & pav_sign_of((x[0] > x[1]) - (x[0] < x[1]))) != 0;
    case PAV_STEP_IF:
        return x[0] != 0 ? x[1] : x[2];
    default:
        return step->value;
    }
}

double pav_tape_run(const pav_tape *tape, const double *inputs, double *values) {
    for (unsigned id = 0; id <= tape->result->id; id++) {
        const pav_step *step = tape->steps->pdata[id];
        double x[PAV_MAX_ARITY] = {0};
        for (unsigned i = 0; i < step->count; i++)
            x[i] = values[step->operands[i]->id];
        values[id] =
            step->op == PAV_STEP_INPUT ? inputs[step->input] : compute(step, x, tape->floats);
    }
    return values[tape->result->id];
}

static bool can_fold(const pav_step *step) {
    return step->exact && isfinite(step->value) &&
           mpz_size(mpq_numref(step->exact)) + mpz_size(mpq_denref(step->exact)) <
               MOST_CONSTANT_LIMBS;
}

/* The constant that `shape` comes to, or NULL. */
static const pav_step *fold(pav_tape *tape, const pav_step *shape) {
    static void (*const binary[])(mpq_ptr, mpq_srcptr, mpq_srcptr) = {[PAV_STEP_ADD] = mpq_add,
                                                                      [PAV_STEP_SUB] = mpq_sub,
                                                                      [PAV_STEP_MUL] = mpq_mul,
                                                                      [PAV_STEP_DIV] = mpq_div,
                                                                      [PAV_STEP_IF] = NULL};
    const pav_step *a = shape->operands[0], *b = shape->operands[shape->count - 1];
    if (!(binary[shape->op] || shape->op == PAV_STEP_NEG) || !can_fold(a) || !can_fold(b) ||
        (shape->op == PAV_STEP_DIV && (b->value == 0 || mpq_sgn(b->exact) == 0)))
        return NULL;
    pav_scoped(mpq) exact;
    mpq_init(exact);
    if (shape->op == PAV_STEP_NEG)
        mpq_neg(exact, a->exact);
    else
        binary[shape->op](exact, a->exact, b->exact);
    const double x[PAV_MAX_ARITY] = {a->value, b->value};
    return constant(tape, compute(shape, x, tape->floats), exact);
}

const pav_step *pav_tape_make(pav_tape *tape, pav_step shape) {
    const pav_step *a = shape.operands[0], *b = shape.operands[1];
    if (shape.op == PAV_STEP_ADD && a == b)
        return pav_tape_join(tape, PAV_STEP_MUL, a, pav_tape_integer(tape, 2));
    if ((shape.op == PAV_STEP_ADD || shape.op == PAV_STEP_MUL) && a->id > b->id)
        return pav_tape_join(tape, shape.op, b, a);
    const pav_step *folded = fold(tape, &shape);
    return folded ? folded : record(tape, shape);
}

const pav_step *pav_tape_join(pav_tape *tape, pav_step_op op, const pav_step *a,
                              const pav_step *b) {
    return pav_tape_make(tape, (pav_step){.op = op, .count = b ? 2 : 1, .operands = {a, b}});
}

static bool is_exact_constant(const pav_step *step) {
    return can_fold(step) && pav_band_most(step->error) == 0;
}

/* A power that the type holds, as it does 2^-60, is a constant like any other. */
static const pav_step *exact_power(pav_tape *tape, const pav_step *base, int exponent) {
    if (!is_exact_constant(base) || base->value == 0)
        return NULL;
    pav_scoped(mpq) power;
    mpq_init(power);
    mpz_pow_ui(mpq_numref(power), mpq_numref(base->exact), (unsigned)ABS(exponent));
    mpz_pow_ui(mpq_denref(power), mpq_denref(base->exact), (unsigned)ABS(exponent));
    if (exponent < 0)
        mpq_inv(power, power);
    const pav_step *step = pav_tape_number(tape, power);
    return is_exact_constant(step) ? step : NULL;
}

static const pav_step *multiplied(pav_tape *tape, const pav_step *base, unsigned exponent) {
    if (exponent == 1)
        return base;
    if (exponent == 2)
        return pav_tape_join(tape, PAV_STEP_MUL, base, base);
    return record(
        tape,
        (pav_step){.op = PAV_STEP_POWER, .count = 1, .operands = {base}, .exponent = exponent});
}

const pav_step *pav_tape_power(pav_tape *tape, const pav_step *base, const pav_step *exponent) {
    if (!is_exact_constant(exponent) || fabs(exponent->value) > MOST_EXACT_POWER ||
        exponent->value != floor(exponent->value))
        return NULL;
    int n = (int)exponent->value;
    const pav_step *exact = exact_power(tape, base, n);
    if (exact || ABS(n) > PAV_TAPE_MAX_POWER)
        return exact;
    const pav_step *power = multiplied(tape, base, (unsigned)ABS(n));
    return n < 0 ? pav_tape_join(tape, PAV_STEP_DIV, pav_tape_integer(tape, 1), power) : power;
}
