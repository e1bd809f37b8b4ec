#include "numerics/roundoff/translate.h"

#include "claims/syntax/print.h"

typedef struct {
    pav_tape *tape;
    pav_unfolder *unfolder;
    const pav_roundoff_options *options;
    GHashTable *steps; /* by node */
} translator;

static const pav_node *end_node(pav_unfolder *unfolder, pav_domain_end end) {
    return end.at ? pav_unfold(unfolder, end.at) : NULL;
}

/* A variable rests on the ends of its domain. */
static void needed_parts(GPtrArray *parts, const pav_node *node, void *unfolder) {
    pav_value_parts(parts, node, NULL);
    for (int high = 0; node->kind == PAV_NODE_VARIABLE && !node->body && high < 2; high++) {
        const pav_node *end = end_node(unfolder, high ? node->variable->high : node->variable->low);
        if (end)
            g_ptr_array_add(parts, (void *)end);
    }
}

static const pav_step *translate(translator *t, const pav_node *node);

static const pav_step *input(translator *t, const pav_node *node) {
    const pav_declared *variable = node->variable;
    pav_input_end ends[2];
    for (int high = 0; high < 2; high++) {
        pav_domain_end end = high ? variable->high : variable->low;
        const pav_node *at = end_node(t->unfolder, end);
        ends[high] = (pav_input_end){at ? translate(t, at) : NULL, end.open};
    }
    t->tape->source = node;
    return pav_tape_input_step(t->tape, variable->integer, ends[0], ends[1]);
}

static const pav_step *call(translator *t, const pav_function *entry, pav_step shape) {
    double ulp = NAN;
    for (size_t i = 0; i < t->options->function_error_count; i++)
        if (g_str_equal(t->options->function_errors[i].name, pav_library_name(entry)))
            ulp = t->options->function_errors[i].ulp;
    shape.op = PAV_STEP_CALL;
    shape.function = pav_tape_function(t->tape, entry, ulp);
    return pav_tape_make(t->tape, shape);
}

static const pav_step *compare(pav_tape *tape, const pav_step *a, pav_signs signs,
                               const pav_step *b) {
    return pav_tape_make(
        tape, (pav_step){.op = PAV_STEP_COMPARE, .count = 2, .operands = {a, b}, .signs = signs});
}

static const pav_step *choose(pav_tape *tape, const pav_step *condition, const pav_step *then,
                              const pav_step *otherwise) {
    return pav_tape_make(
        tape, (pav_step){.op = PAV_STEP_IF, .count = 3, .operands = {condition, then, otherwise}});
}

static pav_step_op op_of_function(const char *name) {
    static const struct {
        const char *name;
        pav_step_op op;
    } own[] = {{"sqrt", PAV_STEP_SQRT},
               {"abs", PAV_STEP_ABS},
               {"min", PAV_STEP_MIN},
               {"max", PAV_STEP_MAX},
               {"weighted", PAV_STEP_IF}};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if (g_str_equal(name, own[i].name))
            return own[i].op;
    return PAV_STEP_CALL;
}

bool pav_tape_is_call(const char *name) {
    const pav_function *entry = pav_function_find(name);
    return entry ? entry->values.arity && op_of_function(name) == PAV_STEP_CALL
                 : g_str_equal(name, "pow");
}

static const pav_step *function(translator *t, const pav_function *entry, pav_step shape) {
    pav_tape *tape = t->tape;
    const pav_step *a = shape.operands[0], *b = shape.operands[1];
    pav_step_op op = op_of_function(entry->name);
    if (op != PAV_STEP_IF)
        return op == PAV_STEP_CALL ? call(t, entry, shape) : pav_tape_join(tape, op, a, b);
    const pav_step *zero = pav_tape_integer(tape, 0), *test = compare(tape, a, PAV_ZERO, zero);
    return choose(tape, test, zero, pav_tape_join(tape, PAV_STEP_MUL, a, b));
}

/* As in C, the second side is looked at only where the first leaves the answer open. */
static const pav_step *connective(pav_tape *tape, pav_node_kind kind, const pav_step *a,
                                  const pav_step *b) {
    const pav_step *no = pav_tape_integer(tape, 0), *yes = pav_tape_integer(tape, 1);
    if (kind == PAV_NODE_IFF)
        return choose(tape, a, b, choose(tape, b, no, yes));
    return kind == PAV_NODE_NOT   ? choose(tape, a, no, yes)
           : kind == PAV_NODE_AND ? choose(tape, a, b, no)
           : kind == PAV_NODE_OR  ? choose(tape, a, yes, b)
                                  : choose(tape, a, b, yes);
}

static const pav_step *operation(translator *t, const pav_node *node) {
    static const pav_step_op arithmetic[] = {[PAV_NODE_NEG] = PAV_STEP_NEG,
                                             [PAV_NODE_ADD] = PAV_STEP_ADD,
                                             [PAV_NODE_SUB] = PAV_STEP_SUB,
                                             [PAV_NODE_MUL] = PAV_STEP_MUL,
                                             [PAV_NODE_DIV] = PAV_STEP_DIV};
    pav_tape *tape = t->tape;
    pav_step shape = {.count = (unsigned)node->count};
    for (size_t i = 0; i < node->count; i++)
        shape.operands[i] = translate(t, node->operands[i]);
    const pav_step *a = shape.operands[0], *b = shape.operands[1], *power = NULL;
    tape->source = node;
    switch (node->kind) {
    case PAV_NODE_NUMBER:
        return pav_tape_number(tape, node->value);
    case PAV_NODE_PI:
        return pav_tape_named(tape, "pi");
    case PAV_NODE_POW:
        power = pav_tape_power(tape, a, b);
        return power ? power : call(t, NULL, shape);
    case PAV_NODE_FUNCTION:
        return node->count ? function(t, node->function, shape)
                           : pav_tape_named(tape, node->function->name);
    case PAV_NODE_IF:
        return choose(tape, a, b, shape.operands[2]);
    case PAV_NODE_COMPARE:
        return compare(tape, a, node->signs, b);
    default:
        return pav_node_is_condition(node) ? connective(tape, node->kind, a, b)
                                           : pav_tape_join(tape, arithmetic[node->kind], a, b);
    }
}

static const pav_step *translate(translator *t, const pav_node *node) {
    const pav_step *step = g_hash_table_lookup(t->steps, node);
    if (step)
        return step;
    step = node->body                        ? translate(t, node->body)
           : node->kind == PAV_NODE_VARIABLE ? input(t, node)
                                             : operation(t, node);
    g_hash_table_insert(t->steps, (void *)node, (void *)step);
    return step;
}

static bool is_an_operation(const pav_node *node) {
    static const pav_node_kind kinds[] = {
        PAV_NODE_NUMBER, PAV_NODE_PI,  PAV_NODE_VARIABLE, PAV_NODE_NEG, PAV_NODE_ADD,
        PAV_NODE_SUB,    PAV_NODE_MUL, PAV_NODE_DIV,      PAV_NODE_POW, PAV_NODE_FUNCTION,
        PAV_NODE_CALL,   PAV_NODE_IF,  PAV_NODE_COMPARE,  PAV_NODE_NOT, PAV_NODE_AND,
        PAV_NODE_OR,     PAV_NODE_IFF, PAV_NODE_IMPLIES};
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        found = found || node->kind == kinds[i];
    return found;
}

static int by_rank(const void *left, const void *right) {
    const pav_node *a = *(const pav_node *const *)left, *b = *(const pav_node *const *)right;
    return (a->variable->rank > b->variable->rank) - (a->variable->rank < b->variable->rank);
}

/* Lists the variables, and refuses what no program evaluates as written. */
static pav_status survey(GPtrArray *variables, const pav_node *root, pav_unfolder *unfolder,
                         const char *name, pav_error *error) {
    g_autoptr(GPtrArray) nodes = pav_node_walk(&root, 1, needed_parts, unfolder);
    for (unsigned i = nodes->len; i-- > 0;) {
        const pav_node *node = nodes->pdata[i];
        if (!is_an_operation(node)) {
            g_autofree char *text = pav_node_text(node);
            return pav_fail(error, PAV_INVALID,
                            "%s needs %.200s, which is no floating-point operation: write out the "
                            "formula that the code evaluates",
                            name, text);
        }
        if (node->kind == PAV_NODE_VARIABLE && !node->body)
            g_ptr_array_add(variables, (void *)node);
    }
    if (variables->len > PAV_TAPE_MAX_INPUTS || nodes->len > PAV_TAPE_MAX_STEPS)
        return pav_fail(error, PAV_LIMIT,
                        "%s is too large: the limits are %d variables and %d operations", name,
                        PAV_TAPE_MAX_INPUTS, PAV_TAPE_MAX_STEPS);
    g_ptr_array_sort(variables, by_rank);
    return PAV_OK;
}

pav_status pav_tape_translate(pav_tape **tape, const pav_formulas *formulas, const char *name,
                              const pav_roundoff_options *options, pav_error *error) {
    const pav_node *root = pav_formulas_tree(formulas, name);
    if (!root)
        return pav_fail(error, PAV_INVALID, "there is no formula named %s", name);
    pav_unfolder *unfolder = pav_formulas_document(formulas)->unfolder;
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    PAV_TRY(survey(variables, root, unfolder, name, error));
    g_autoptr(GHashTable) steps = g_hash_table_new(NULL, NULL);
    *tape = pav_tape_new(pav_floats_of(options->type));
    translator t = {*tape, unfolder, options, steps};
    for (unsigned i = 0; i < variables->len; i++)
        translate(&t, variables->pdata[i]);
    (*tape)->result = translate(&t, root);
    return PAV_OK;
}

const pav_declared *pav_tape_variable(const pav_tape *tape, unsigned input) {
    return ((const pav_node *)tape->inputs[input].step->source)->variable;
}
