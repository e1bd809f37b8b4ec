/* A script by which an author confirms a witness with SymPy alone. Of the user's text, only names
 * and ids reach it, and they hold nothing but letters, digits and _ . - */
#include "report/claims/claims.h"

#include "claims/syntax/print.h"
#include "claims/terms/builtin.h"
#include "claims/terms/walk.h"

#include <string.h>

static const char preamble[] =
    "import sympy as sp\n\n"
    "Q = sp.Rational\n"
    "point = {}  # the values of the variables that stay symbols, for derivatives and limits\n\n\n"
    "def root(polynomial, low, high):\n"
    "    roots = sp.real_roots(sp.sympify(polynomial))\n"
    "    return next(z for z in roots if Q(low) <= z <= Q(high))\n\n\n"
    "def real(value):\n"
    "    return sp.nan if value.subs(point).is_real is False else value\n\n\n"
    "def extreme(choose, a, b):\n"
    "    return sp.nan if sp.Tuple(a, b).has(sp.nan, sp.zoo) else choose(a, b)\n\n\n"
    "def limit(value, variable, end):\n"
    "    fixed = {x: at for x, at in point.items() if x != variable}\n"
    "    return sp.limit(sp.cancel(value.subs(fixed)), variable, end.subs(point))\n\n\n"
    "def holds(left, relation, right):\n"
    "    left, right = left.subs(point), right.subs(point)\n"
    "    print(' ', sp.N(left, 20), relation, sp.N(right, 20), '?')\n"
    "    if not (sp.N(left).is_real and sp.N(right).is_real):\n"
    "        raise ArithmeticError\n"
    "    gap = left - right\n"
    "    if gap.is_algebraic and not gap.is_Rational:\n"
    "        gap = Q(0) if sp.minimal_polynomial(gap).is_Symbol else gap\n"
    "    return ('=' if gap.equals(0) else '<' if gap.evalf(50) < 0 else '>') in relation\n\n\n"
    "def judge(label, condition):\n"
    "    print(label)\n"
    "    try:\n"
    "        truth = condition()\n"
    "    except ArithmeticError:\n"
    "        truth = 'undefined'\n"
    "    print(' ', truth)\n"
    "    return truth\n\n\n";

static const char ending[] =
    "confirmed = False not in given and (shown is not True or 'undefined' in given)\n"
    "print('The witness is confirmed.' if confirmed else 'The witness is NOT confirmed.')\n"
    "raise SystemExit(0 if confirmed else 1)\n";

static const char reserved[] =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield sp Q point root real extreme limit holds judge given shown confirmed print next "
    "ArithmeticError SystemExit __debug__ __builtins__";

typedef struct {
    GString *out;
    const pav_statement *statement;
    pav_pool *pool;
    GHashTable *identifiers; /* of nodes */
    GHashTable *taken;
} script;

static const char *name_node(script *s, const pav_expr *e, const char *name) {
    g_autofree char *stem = g_strdelimit(g_strdup(name), ".", '_');
    char *identifier = g_strdup(stem);
    for (unsigned suffix = e->id; g_hash_table_contains(s->taken, identifier); suffix++) {
        g_free(identifier);
        identifier = g_strdup_printf("%s_%u", stem, suffix);
    }
    g_hash_table_add(s->taken, identifier);
    g_hash_table_insert(s->identifiers, (void *)e, identifier);
    return identifier;
}

/* Whether SymPy can take this derivative or limit itself. It cannot where an argument was put in
 * for the variable afterwards, and then gets our expansion. */
static bool is_calculus(const script *s, const pav_expr *e) {
    const pav_builtin *builtin = e->op == PAV_OP_NAMED ? pav_builtin_find(e->name) : NULL;
    if (!builtin || builtin->op != PAV_OP_DEFERRED)
        return false;
    const pav_expr *arguments[3] = {NULL};
    size_t count = 0;
    for (const pav_expr *rest = e->b; rest; rest = rest->b)
        arguments[count++] = rest->a;
    const char *problem = NULL;
    const pav_expr *again = pav_builtin_call(s->pool, builtin, arguments, count, &problem);
    return again && again->plain == e->plain;
}

static void keep_what_is_printed(const pav_expr *operands[3], const pav_expr *e, const void *s) {
    if (e->op == PAV_OP_NAMED)
        operands[is_calculus(s, e) ? 0 : 1] = NULL;
}

static void operand(script *s, const pav_expr *e) {
    const char *identifier = g_hash_table_lookup(s->identifiers, e);
    if (identifier)
        g_string_append(s->out, identifier);
    else
        pav_expr_print_sympy(s->out, e, s->identifiers);
}

/* The witness lists the statement's variables in their order. */
static const pav_fact *coordinate(const script *s, const pav_facts *witness,
                                  const pav_expr *variable) {
    for (size_t i = 0; i < MIN(witness->count, s->statement->variable_count); i++)
        if (s->statement->variables[i] == variable)
            return &witness->items[i];
    return NULL;
}

static void assign_variable(script *s, const pav_expr *e, const pav_facts *witness, bool moves) {
    const pav_fact *fact = coordinate(s, witness, e);
    const char *name = name_node(s, e, e->variable->name);
    if (moves || !fact)
        g_string_append_printf(s->out, "%s = sp.Symbol('%s', real=True)\n", name, name);
    if (!fact)
        return;
    g_string_append_printf(s->out, moves ? "point[%s] = " : "%s = ", name);
    if (fact->polynomial)
        g_string_append_printf(s->out, "root('%s', '%s', '%s')\n", fact->polynomial, fact->low,
                               fact->high);
    else
        g_string_append_printf(s->out, "Q('%s')\n", fact->value);
}

static void assign(script *s, const pav_expr *e) {
    size_t start = s->out->len;
    bool calculus = is_calculus(s, e), is_limit = calculus && strcmp(e->name, "limit") == 0;
    if (calculus) {
        g_string_append(s->out, is_limit ? "limit(" : "sp.diff(");
        for (const pav_expr *rest = e->b; rest; rest = rest->b) {
            operand(s, rest->a);
            g_string_append(s->out, rest->b ? ", " : ")");
        }
    } else {
        pav_expr_print_sympy(s->out, e, s->identifiers);
    }
    g_autofree char *target =
        g_strconcat(name_node(s, e, e->op == PAV_OP_NAMED ? e->name : "part"), " = ", NULL);
    g_string_append_c(g_string_insert(s->out, (gssize)start, target), '\n');
}

/* Definitions get a line each, as does any large part that would otherwise be written twice. */
static void assignments(script *s, const GPtrArray *nodes, const pav_facts *witness) {
    enum { SMALL_DEPTH = 4 };
    g_autoptr(GHashTable) moving = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i], *operands[] = {e->a, e->b, e->c};
        if (is_calculus(s, e))
            g_hash_table_add(moving, (void *)e->b->b->a->plain);
        for (size_t j = 0; j < G_N_ELEMENTS(operands) && e->op != PAV_OP_NAMED; j++)
            if (operands[j] && operands[j]->depth > SMALL_DEPTH &&
                !g_hash_table_add(used, (void *)operands[j]))
                g_hash_table_add(shared, (void *)operands[j]);
    }
    for (size_t i = 0; i < nodes->len; i++)
        if (((const pav_expr *)nodes->pdata[i])->variable)
            assign_variable(s, nodes->pdata[i], witness,
                            g_hash_table_contains(moving, nodes->pdata[i]));
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        bool is_definition = e->op == PAV_OP_NAMED && e->a->op != PAV_OP_IF_ZERO;
        if (!pav_expr_is_condition(e) && e->op != PAV_OP_ARGUMENTS &&
            (is_definition || is_calculus(s, e) || g_hash_table_contains(shared, e)))
            assign(s, e);
    }
}

/* The denominator that the finding says is zero, among `nodes`; or NULL. */
static const pav_expr *zero_denominator(const GPtrArray *nodes, const pav_finding *finding) {
    const char *text = pav_facts_find(&finding->evidence, "zero denominator");
    for (size_t i = 0; text && i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        g_autofree char *own = e->op == PAV_OP_DIV ? pav_expr_text(e->b) : NULL;
        if (g_strcmp0(own, text) == 0)
            return e->b;
    }
    return NULL;
}

static void write_script(script *s, const pav_finding *finding) {
    const pav_statement *statement = s->statement;
    size_t count = statement->hypothesis_count;
    g_autofree const pav_expr **roots = g_new(const pav_expr *, count + 1);
    for (size_t i = 0; i <= count; i++)
        roots[i] = i < count ? statement->hypotheses[i] : statement->conclusion;
    g_autoptr(GPtrArray) nodes = pav_expr_walk(roots, count + 1, keep_what_is_printed, s);
    assignments(s, nodes, &finding->witness);
    /* SymPy takes 1/(1/0) for 0 and x/x for 1, so it is asked about the denominator itself. */
    const pav_expr *divisor = zero_denominator(nodes, finding);
    if (divisor)
        roots[count] = pav_expr_compare(s->pool, divisor, PAV_NEGATIVE | PAV_POSITIVE,
                                        pav_expr_integer(s->pool, 0));
    g_string_append(s->out, "\ngiven = []\n");
    for (size_t i = 0; i <= count; i++) {
        g_string_append(s->out, i < count ? "given.append(judge('given', lambda: "
                                : divisor ? "shown = judge('the denominator is not zero', lambda: "
                                          : "shown = judge('show', lambda: ");
        operand(s, roots[i]);
        g_string_append(s->out, i < count ? "))\n" : ")\n");
    }
}

pav_status pav_report_sympy(GString *out, const pav_ruling *ruling, pav_error *error) {
    const pav_entry *entry = pav_ruling_entry(ruling);
    if (entry->claim->experiment)
        return pav_fail(error, PAV_INVALID,
                        "%s is an experiment in C, and has no formula for SymPy", ruling->id);
    if (ruling->finding.verdict != PAV_REFUTED)
        return pav_fail(error, PAV_INVALID, "%s is %s, so it has no witness to confirm", ruling->id,
                        pav_verdict_name(ruling->finding.verdict));
    const pav_facts *witness = &ruling->finding.witness;
    for (size_t i = 0; i < witness->count; i++)
        if (witness->items[i].low && !witness->items[i].polynomial)
            return pav_fail(
                error, PAV_INVALID,
                "the witness's %s is known only to lie in [%s, %s], and SymPy needs an exact value",
                witness->items[i].name, witness->items[i].low, witness->items[i].high);
    g_autoptr(pav_pool) pool = pav_pool_new(pav_document_pool(entry->document));
    g_autoptr(GHashTable) identifiers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char **words = g_strsplit(reserved, " ", -1);
    for (char **word = words; *word; word++)
        g_hash_table_add(taken, *word);
    g_string_append_printf(out, "\"\"\"Confirms the witness against the claim %s.\"\"\"\n%s",
                           ruling->id, preamble);
    write_script(&(script){out, &entry->claim->statement, pool, identifiers, taken},
                 &ruling->finding);
    g_string_append(out, ending);
    return PAV_OK;
}
