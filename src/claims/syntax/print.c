#include "claims/syntax/forms.h"

#include "base/rational.h"

#include <string.h>

enum { MAX_LENGTH = 50000 };

typedef struct {
    GString *out;
    pav_notation notation;
    size_t stop;
    GHashTable *identifiers;
    pav_pool *pool; /* for the parts of a negative or fractional number */
} printer;

/* A form with what fills it. A null form means that `text` is all there is. */
typedef struct {
    const pav_form *form;
    const pav_expr *operands[3];
    const char *text;
} layout;

static void print(printer *p, const pav_expr *e, pav_precedence needed);

/* A number that is only printed, so that its value does not matter. */
static const pav_expr *digits(printer *p, const char *text) {
    pav_expr shape = *pav_expr_integer(p->pool, 0);
    shape.name = text;
    return pav_expr_make(p->pool, shape);
}

/* Typeset as it is typed, 2e-5 would read as 2e - 5. */
static layout layout_of_scientific(printer *p, const pav_expr *e) {
    g_auto(GStrv) parts = g_strsplit_set(e->name, "eE", 2);
    const pav_expr *scale =
        pav_expr_binary(p->pool, PAV_OP_POW, digits(p, "10"), digits(p, parts[1]));
    return (layout){pav_form_of_op(PAV_OP_MUL), {digits(p, parts[0]), scale}, NULL};
}

static bool is_typeset(const printer *p) {
    return p->notation == PAV_AS_LATEX || p->notation == PAV_AS_MATHML;
}

static layout layout_of_number(printer *p, const pav_expr *e) {
    p->pool = p->pool ? p->pool : pav_pool_new(NULL);
    pav_scoped(mpq) part;
    mpq_init(part);
    if (mpq_sgn(e->value) < 0) {
        mpq_neg(part, e->value);
        return (layout){pav_form_of_op(PAV_OP_NEG), {pav_expr_rational(p->pool, part)}, NULL};
    }
    if (is_typeset(p) && e->name && strpbrk(e->name, "eE"))
        return layout_of_scientific(p, e);
    if (e->name || mpz_cmp_ui(mpq_denref(e->value), 1) == 0)
        return (layout){&pav_form_digits,
                        {NULL},
                        e->name ? e->name : pav_pool_keep(p->pool, pav_rational_text(e->value))};
    layout fraction = {.form = pav_form_of_op(PAV_OP_DIV)};
    for (int i = 0; i < 2; i++) {
        mpq_set_z(part, i ? mpq_denref(e->value) : mpq_numref(e->value));
        fraction.operands[i] = pav_expr_rational(p->pool, part);
    }
    return fraction;
}

static layout layout_of_name(const pav_expr *e) {
    layout call = {.text = e->name};
    size_t count = 0;
    for (const pav_expr *rest = e->b; rest; rest = rest->b, count++)
        call.operands[MIN(count, 2)] = rest->a;
    call.form = pav_form_of_builtin(e->name, count);
    return call.form || !count ? call : (layout){&pav_form_call, {e->b}, e->name};
}

static layout layout_of(printer *p, const pav_expr *e) {
    switch (e->op) {
    case PAV_OP_NUMBER:
        return layout_of_number(p, e);
    case PAV_OP_VARIABLE:
        return (layout){.text = e->variable->name};
    case PAV_OP_NAMED:
        return layout_of_name(e);
    case PAV_OP_POW: {
        bool checked = p->notation == PAV_AS_SYMPY && !e->total;
        return (layout){checked ? &pav_form_real_power : pav_form_of_op(e->op), {e->a, e->b}, NULL};
    }
    case PAV_OP_COMPARE:
        return (layout){pav_form_of_relation(e->signs), {e->a, e->b}, NULL};
    default:
        return (layout){pav_form_of_op(e->op), {e->a, e->b, e->c}, NULL};
    }
}

/* `skipped` is an operand that was just written, as the middle of a chain. */
static void fill(printer *p, const layout *l, const pav_expr *skipped) {
    for (const char *at = l->form->templates[p->notation]; *at; at++) {
        if (*at == '@' && l->form == &pav_form_call) {
            pav_name_print(p->out, l->text, p->notation);
        } else if (*at == '@') {
            g_string_append(p->out, l->text);
        } else if ((*at == '$' || *at == '#') && g_ascii_isalpha(at[1])) {
            int index = at[1] - 'a';
            if (index > 0 || !skipped)
                print(p, l->operands[index],
                      *at == '#' ? PAV_BINDS_IFF
                      : index    ? l->form->b
                                 : l->form->a);
            at++;
        } else {
            g_string_append_c(p->out, *at);
        }
    }
}

/* Whether `e` is a < b and b < c, or a longer such chain. */
static bool is_chain(const pav_expr *e) {
    for (; e->op == PAV_OP_AND; e = e->a) {
        const pav_expr *last = e->a->op == PAV_OP_AND ? e->a->b : e->a;
        if (e->b->op != PAV_OP_COMPARE || last->op != PAV_OP_COMPARE || last->b != e->b->a)
            return false;
    }
    return true;
}

/* A typeset limit would take in the factors that follow it. */
static pav_precedence binding_of(const printer *p, const layout *l) {
    return is_typeset(p) && l->form == pav_form_of_builtin("limit", 3) ? PAV_BINDS_SUM
                                                                       : l->form->binds;
}

static void print_operation(printer *p, const pav_expr *e, pav_precedence needed) {
    layout l = p->out->len > p->stop ? (layout){.form = &pav_form_omitted} : layout_of(p, e);
    if (!l.form) {
        pav_name_print(p->out, l.text, p->notation);
    } else if (binding_of(p, &l) < needed) {
        fill(p, &(layout){&pav_form_brackets, {e}, NULL}, NULL);
    } else if (e->op == PAV_OP_AND && p->notation != PAV_AS_SYMPY && p->out->len <= p->stop &&
               is_chain(e)) {
        print(p, e->a, PAV_BINDS_AND);
        l = layout_of(p, e->b);
        fill(p, &l, e->b->a);
    } else {
        fill(p, &l, NULL);
    }
}

static void print(printer *p, const pav_expr *e, pav_precedence needed) {
    const char *identifier = p->identifiers ? g_hash_table_lookup(p->identifiers, e) : NULL;
    if (identifier)
        g_string_append(p->out, identifier);
    else if ((e->op == PAV_OP_ARGUMENTS && !e->b) ||
             (e->op == PAV_OP_NAMED && p->notation == PAV_AS_SYMPY))
        print(p, e->a, needed);
    else
        print_operation(p, e, needed);
}

void pav_expr_print(GString *out, const pav_expr *e, pav_notation notation) {
    printer p = {.out = out, .notation = notation, .stop = out->len + MAX_LENGTH};
    print(&p, e, PAV_BINDS_IFF);
    pav_pool_free(p.pool);
}

void pav_expr_print_sympy(GString *out, const pav_expr *e, GHashTable *identifiers) {
    printer p = {
        .out = out, .notation = PAV_AS_SYMPY, .stop = SIZE_MAX, .identifiers = identifiers};
    if (e->op == PAV_OP_NAMED)
        print(&p, e->a, PAV_BINDS_IFF);
    else
        print_operation(&p, e, PAV_BINDS_IFF);
    pav_pool_free(p.pool);
}

char *pav_expr_text(const pav_expr *e) {
    GString *out = g_string_new(NULL);
    pav_expr_print(out, e, PAV_AS_CLAIMS);
    return g_string_free(out, FALSE);
}

void pav_domain_print(GString *out, const pav_variable *variable, pav_notation notation) {
    static const struct {
        const char *in, *before, *after, *low, *high, *whole;
    } words[] = {[PAV_AS_CLAIMS] = {" in ", "", "", "-inf", "inf", ", an integer"},
                 [PAV_AS_LATEX] = {" \\in ", "", "", "-\\infty", "\\infty", " \\cap \\mathbf{Z}"},
                 [PAV_AS_MATHML] = {"<mo>&#8712;</mo>", "<mo stretchy=\"false\">", "</mo>",
                                    "<mo>&#8722;</mo><mi>&#8734;</mi>", "<mi>&#8734;</mi>",
                                    "<mo>&#8745;</mo><mi>&#8484;</mi>"}};
    const char *before = words[notation].before, *after = words[notation].after;
    pav_name_print(out, variable->name, notation);
    g_string_append_printf(out, "%s%s%c%s", words[notation].in, before,
                           variable->low.open ? '(' : '[', after);
    if (variable->low.at)
        pav_expr_print(out, variable->low.at, notation);
    g_string_append_printf(out, "%s%s, %s", variable->low.at ? "" : words[notation].low, before,
                           after);
    if (variable->high.at)
        pav_expr_print(out, variable->high.at, notation);
    g_string_append_printf(out, "%s%s%c%s%s", variable->high.at ? "" : words[notation].high, before,
                           variable->high.open ? ')' : ']', after,
                           variable->integer ? words[notation].whole : "");
}
