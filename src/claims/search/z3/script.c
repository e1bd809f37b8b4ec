/* Node number n becomes two definitions: vn, its value, and dn, whether it is defined. */
#include "claims/search/z3/z3.h"

#include "base/rational.h"

enum { MAX_EXPONENT = 100, MAX_ROOT = 12 };

typedef struct {
    GString *out;
    const pav_lowered *statement;
    GHashTable *numbers; /* of nodes, from 1 in the order of the script */
} writer;

static unsigned number_of(const writer *w, const pav_expr *e) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(w->numbers, e));
}

static void write_rational(GString *out, mpq_srcptr value) {
    g_autofree char *text = pav_rational_text(value);
    bool negative = *text == '-';
    g_auto(GStrv) parts = g_strsplit(text + negative, "/", -1);
    g_string_append_printf(out, negative ? "(- (/ %s.0 %s.0))" : "(/ %s.0 %s.0)", parts[0],
                           parts[1] ? parts[1] : "1");
}

/* Appends `pattern` with a, b, c and n after a `%` standing for the operands' and its numbers. */
static void write_pattern(const writer *w, const char *pattern, const pav_expr *e) {
    for (const char *at = pattern; *at; at++) {
        if (*at != '%') {
            g_string_append_c(w->out, *at);
            continue;
        }
        at++;
        const pav_expr *node = *at == 'a' ? e->a : *at == 'b' ? e->b : *at == 'c' ? e->c : e;
        g_string_append_printf(w->out, "%u", number_of(w, node));
    }
}

static void write_power(const writer *w, const char *base, const pav_expr *e, long exponent) {
    g_string_append(w->out, exponent < 0 ? "(/ 1.0 (* 1.0 1.0" : "(* 1.0 1.0");
    for (long i = 0; i < labs(exponent); i++)
        write_pattern(w, base, e);
    g_string_append(w->out, exponent < 0 ? "))" : ")");
}

/* a^(p/q) is r^p, for the root r that is declared here. */
static void write_rational_power(const writer *w, const pav_expr *e, long p, long q) {
    if (q > 1) {
        write_pattern(
            w, "(declare-const r%n Real)\n(assert (or (< v%a 0.0) (and (>= r%n 0.0) (= v%a ", e);
        write_power(w, " r%n", e, q);
        g_string_append(w->out, "))))\n");
    }
    write_pattern(w, "(define-fun v%n () Real ", e);
    write_power(w, q > 1 ? " r%n" : " v%a", e, p);
    write_pattern(w, ")\n(define-fun d%n () Bool (and d%a", e);
    write_pattern(w, q > 1 ? " (>= v%a 0.0)" : "", e);
    write_pattern(w, p < 0 ? " (distinct v%a 0.0)))\n" : " true))\n", e);
}

static const struct {
    const char *value, *defined;
} terms[] = {
    [PAV_OP_NEG] = {"(- v%a)", "d%a"},
    [PAV_OP_ADD] = {"(+ v%a v%b)", "(and d%a d%b)"},
    [PAV_OP_SUB] = {"(- v%a v%b)", "(and d%a d%b)"},
    [PAV_OP_MUL] = {"(* v%a v%b)", "(and d%a d%b)"},
    [PAV_OP_DIV] = {"(/ v%a v%b)", "(and d%a d%b (distinct v%b 0.0))"},
    [PAV_OP_ABS] = {"(ite (< v%a 0.0) (- v%a) v%a)", "d%a"},
    [PAV_OP_MIN] = {"(ite (< v%a v%b) v%a v%b)", "(and d%a d%b)"},
    [PAV_OP_MAX] = {"(ite (< v%a v%b) v%b v%a)", "(and d%a d%b)"},
    [PAV_OP_IF] = {"(ite t%n v%b v%c)", "(and d%a (ite t%n d%b d%c))"},
    [PAV_OP_PROVIDED] = {"v%a", "(and d%a d%b)"},
    [PAV_OP_FAILURE] = {"0.0", "false"},
};

static void write_leaf(const writer *w, const pav_expr *e) {
    write_pattern(w, "(define-fun v%n () Real ", e);
    if (e->value)
        write_rational(w->out, e->value);
    for (size_t i = 0; i < w->statement->variable_count; i++)
        if (w->statement->variables[i] == e)
            g_string_append_printf(w->out, e->variable->integer ? "(to_real x%zu)" : "x%zu", i);
    write_pattern(w, ")\n(define-fun d%n () Bool true)\n", e);
}

/* That the first operand has one of the node's signs, once `second` is taken from it. */
static void write_relation(const writer *w, const pav_expr *e, const char *second) {
    static const char *const relations[] = {"", "<", "=", "<=", ">", "distinct", ">=", ""};
    g_autofree char *pattern = g_strdup_printf("(%s v%%a %s)", relations[e->signs], second);
    write_pattern(w, *relations[e->signs] ? pattern : e->signs ? "true" : "false", e);
}

static void write_condition(const writer *w, const pav_expr *e) {
    write_pattern(w, "(define-fun v%n () Bool ", e);
    if (e->op == PAV_OP_COMPARE) {
        write_pattern(w, "(and d%a d%b ", e);
        write_relation(w, e, "v%b");
        g_string_append(w->out, "))\n");
    } else {
        write_pattern(w, e->op == PAV_OP_AND ? "(and v%a v%b))\n" : "(or v%a v%b))\n", e);
    }
}

static bool is_small_power(const pav_expr *e) {
    return e->op == PAV_OP_POW && e->b->value &&
           mpz_cmpabs_ui(mpq_numref(e->b->value), MAX_EXPONENT) <= 0 &&
           mpz_cmp_ui(mpq_denref(e->b->value), MAX_ROOT) <= 0;
}

static bool write_node(const writer *w, const pav_expr *e) {
    if (e->value || e->op == PAV_OP_VARIABLE) {
        write_leaf(w, e);
    } else if (pav_expr_is_condition(e)) {
        write_condition(w, e);
    } else if (e->op == PAV_OP_SQRT) {
        write_rational_power(w, e, 1, 2);
    } else if (is_small_power(e)) {
        write_rational_power(w, e, mpz_get_si(mpq_numref(e->b->value)),
                             mpz_get_si(mpq_denref(e->b->value)));
    } else if (terms[e->op].value) {
        if (e->op == PAV_OP_IF) {
            write_pattern(w, "(define-fun t%n () Bool ", e);
            write_relation(w, e, "0.0");
            g_string_append(w->out, ")\n");
        }
        write_pattern(w, "(define-fun v%n () Real ", e);
        write_pattern(w, terms[e->op].value, e);
        write_pattern(w, ")\n(define-fun d%n () Bool ", e);
        write_pattern(w, terms[e->op].defined, e);
        g_string_append(w->out, ")\n");
    } else {
        return false;
    }
    return true;
}

char *pav_smt_script(const pav_lowered *statement, const pav_expr *formula) {
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    writer w = {out, statement, numbers};
    bool integers = false;
    for (size_t i = 0; i < statement->variable_count; i++) {
        bool integer = statement->variables[i]->variable->integer;
        g_string_append_printf(out, "(declare-const x%zu %s)\n", i, integer ? "Int" : "Real");
        integers |= integer;
    }
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&formula, 1);
    for (guint i = 0; i < nodes->len; i++) {
        g_hash_table_insert(numbers, nodes->pdata[i], GUINT_TO_POINTER(i + 1));
        if (!write_node(&w, nodes->pdata[i]))
            return NULL;
    }
    write_pattern(&w, "(assert v%n)\n", formula);
    g_string_append(out, integers ? "(check-sat)\n" : "(check-sat-using qfnra-nlsat)\n");
    return g_string_free(g_steal_pointer(&out), FALSE);
}
