/* Values as products, and as terms. Parts are ordered by their terms and not by their slots, so
 * that the result does not depend on the order in which atoms were met. */
#include "claims/calculus/normal/nf.h"

#include "base/rational.h"
#include "claims/lower/operation.h"

enum { WORK_PER_TERM = 400 };

typedef struct {
    const pav_expr *term;
    long exponent;     /* of a factor */
    const fmpz *count; /* of a summand */
} piece;

static int numbers_last(const void *first, const void *second) {
    const pav_expr *a = ((const piece *)first)->term, *b = ((const piece *)second)->term;
    return !a->value != !b->value ? (a->value ? 1 : -1) : (a->id > b->id) - (a->id < b->id);
}

/* Of the pieces whose exponents have that sign. */
static const pav_expr *product_of(pav_pool *pool, GArray *pieces, int side) {
    g_array_sort(pieces, numbers_last);
    const pav_expr *product = pav_expr_integer(pool, 1);
    for (guint i = 0; i < pieces->len; i++) {
        const piece *p = &g_array_index(pieces, piece, i);
        long exponent = side * p->exponent;
        if (exponent > 0)
            product =
                pav_expr_tidy(pool, PAV_OP_MUL, product,
                              exponent == 1 ? p->term
                                            : pav_expr_binary(pool, PAV_OP_POW, p->term,
                                                              pav_expr_integer(pool, exponent)));
    }
    return product;
}

static GArray *summands_of(pav_nf *n, const fmpz_mpoly_t p) {
    GArray *summands = g_array_new(FALSE, FALSE, sizeof(piece));
    g_autoptr(GArray) powers = g_array_new(FALSE, FALSE, sizeof(piece));
    pav_algebra_charge(&n->algebra, WORK_PER_TERM * p->length);
    for (slong i = 0; i < p->length; i++) {
        ulong exponents[PAV_MAX_SLOTS];
        fmpz_mpoly_get_term_exp_ui(exponents, p, i, n->ctx);
        g_array_set_size(powers, 0);
        for (slong x = 0; x < fmpz_mpoly_ctx_nvars(n->ctx); x++)
            if (exponents[x])
                g_array_append_val(powers, ((piece){n->atoms[x].term, (long)exponents[x], NULL}));
        g_array_append_val(summands, ((piece){product_of(n->pool, powers, 1), 0, p->coeffs + i}));
    }
    g_array_sort(summands, numbers_last);
    return summands;
}

/* Balanced, so that the term stays shallow. */
static const pav_expr *sum_of(pav_pool *pool, const piece *summands, size_t count, int sign) {
    if (count > 1) {
        size_t head = (count + 1) / 2;
        int turn = fmpz_sgn(summands[head].count);
        const pav_expr *first = sum_of(pool, summands, head, sign);
        return pav_expr_binary(pool, turn == sign ? PAV_OP_ADD : PAV_OP_SUB, first,
                               sum_of(pool, summands + head, count - head, turn));
    }
    pav_scoped(mpq) coefficient;
    mpq_init(coefficient);
    if (count)
        fmpz_get_mpz(mpq_numref(coefficient), summands->count);
    mpz_mul_si(mpq_numref(coefficient), mpq_numref(coefficient), sign);
    const pav_expr *number = pav_expr_rational(pool, coefficient);
    return count ? pav_expr_tidy(pool, PAV_OP_MUL, number, summands->term) : number;
}

const pav_expr *pav_nf_write_expanded(pav_nf *n, const fmpz_mpoly_t p) {
    g_autoptr(GArray) summands = summands_of(n, p);
    return sum_of(n->pool, (const piece *)summands->data, summands->len, 1);
}

/* With the sign that makes its first summand positive. */
static pav_nf_factor factor_of(pav_nf *n, const pav_poly *poly, long exponent) {
    pav_nf_factor *factor = g_hash_table_lookup(n->factors, poly);
    if (!factor) {
        g_autoptr(GArray) summands = summands_of(n, poly->p);
        const piece *first = (const piece *)summands->data;
        fmpz_mpoly_t base;
        fmpz_mpoly_init(base, n->ctx);
        fmpz_mpoly_scalar_mul_si(base, poly->p, fmpz_sgn(first->count), n->ctx);
        factor = pav_algebra_block(&n->algebra, sizeof *factor);
        factor->base = pav_value_poly(&n->algebra, base);
        factor->term = sum_of(n->pool, first, summands->len, fmpz_sgn(first->count));
        fmpz_mpoly_clear(base, n->ctx);
        g_hash_table_insert(n->factors, (void *)poly, factor);
    }
    return (pav_nf_factor){factor->base, factor->term, exponent};
}

/* 1 - cos^2 would factor, and hide that it is a square. */
static void take_out_sines(pav_nf *n, GArray *factors, fmpz_mpoly_t p, int side) {
    fmpz_mpoly_t quotient;
    fmpz_mpoly_init(quotient, n->ctx);
    PAV_EACH_SLOT(x, n->reducible) {
        const pav_nf_atom *atom = &n->atoms[x];
        while (atom->kind == PAV_NF_SINE &&
               fmpz_mpoly_divides(quotient, p, atom->lower->num, n->ctx)) {
            fmpz_mpoly_swap(p, quotient, n->ctx);
            g_array_append_val(factors, ((pav_nf_factor){atom->value, atom->term, 2L * side}));
        }
    }
    fmpz_mpoly_clear(quotient, n->ctx);
}

static void add_factors(pav_nf *n, GArray *factors, mpz_t constant, const fmpz_mpoly_t whole,
                        int side) {
    fmpz_mpoly_t p;
    pav_scoped(fmpz) lead;
    fmpz_mpoly_init(p, n->ctx);
    fmpz_mpoly_set(p, whole, n->ctx);
    take_out_sines(n, factors, p, side);
    fmpz_init_set(lead, p->coeffs);
    const pav_product *product = pav_product_of(&n->algebra, p);
    for (size_t i = 0; i < product->count; i++) {
        const pav_power *power = &product->powers[i];
        pav_nf_factor factor = factor_of(n, power->base, side * (long)power->exponent);
        for (ulong k = 0; k < power->exponent; k++)
            fmpz_divexact(lead, lead, factor.base->num->coeffs);
        g_array_append_val(factors, factor);
    }
    fmpz_get_mpz(constant, lead);
    fmpz_mpoly_clear(p, n->ctx);
}

const pav_nf_factor *pav_nf_factors(pav_nf *n, pav_nf_value a, mpq_srcptr *constant) {
    GArray *factors = g_array_new(TRUE, FALSE, sizeof(pav_nf_factor));
    mpq_ptr number = pav_algebra_number(&n->algebra);
    if (a->num->length) {
        add_factors(n, factors, mpq_numref(number), a->num, 1);
        add_factors(n, factors, mpq_denref(number), a->den, -1);
        mpq_canonicalize(number);
    }
    *constant = number;
    void *list = g_array_free(factors, FALSE);
    g_ptr_array_add(n->algebra.blocks, list);
    return list;
}

const pav_expr *pav_nf_write(pav_nf *n, pav_nf_value a) {
    if (!a)
        return NULL;
    mpq_srcptr constant = NULL;
    g_autoptr(GArray) powers = g_array_new(FALSE, FALSE, sizeof(piece));
    for (const pav_nf_factor *f = pav_nf_factors(n, a, &constant); f->base; f++)
        g_array_append_val(powers, ((piece){f->term, f->exponent, NULL}));
    const pav_expr *number = pav_expr_rational(n->pool, constant);
    const pav_expr *above =
        pav_expr_tidy(n->pool, PAV_OP_MUL, number, product_of(n->pool, powers, 1));
    return pav_expr_tidy(n->pool, PAV_OP_DIV, above, product_of(n->pool, powers, -1));
}

const pav_expr *pav_nf_write_call(pav_nf *n, const pav_function *f, const pav_nf_value *arguments) {
    const pav_expr *operands[PAV_MAX_ARITY] = {NULL};
    for (size_t i = 0; i < f->values.arity; i++)
        if (!(operands[i] = pav_nf_write(n, arguments[i])))
            return NULL;
    return pav_lower_operation(n->pool, &(pav_node){.kind = PAV_NODE_FUNCTION, .function = f},
                               operands);
}
