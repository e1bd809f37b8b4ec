#include "claims/terms/evaluate.h"

#include "claims/terms/operation.h"
#include "claims/terms/walk.h"

typedef struct step step;
struct step {
    pav_result result;
    const pav_expr *node;
    const step *a, *b, *c, *d;
    void *value;
};

struct pav_evaluator {
    pav_arith arith;
    GHashTable *step_of_node;
    step *steps; /* the inputs, then the other nodes with operands first */
    step **tape; /* those that a run computes */
    step **roots;
    char *values;
    size_t step_count, tape_length, root_count;
};

static void stop_at_inputs(const pav_expr *operands[PAV_MAX_ARITY], const pav_expr *e,
                           const void *inputs) {
    if (g_hash_table_contains((GHashTable *)inputs, e))
        operands[0] = operands[1] = operands[2] = operands[3] = NULL;
}

static step *add_step(pav_evaluator *evaluator, const pav_expr *node) {
    const pav_methods *methods = evaluator->arith.methods;
    void *value = evaluator->values + evaluator->step_count * methods->size;
    step *added = &evaluator->steps[evaluator->step_count++];
    *added = (step){.result = {.truth = PAV_UNKNOWN, .value = value}, .node = node, .value = value};
    methods->init(value, &evaluator->arith);
    return added;
}

static step *find_step(const pav_evaluator *evaluator, const pav_expr *node) {
    return g_hash_table_lookup(evaluator->step_of_node, node);
}

static void add_computed_step(pav_evaluator *evaluator, const pav_expr *node) {
    step *added = add_step(evaluator, node);
    g_hash_table_insert(evaluator->step_of_node, (void *)node, added);
    if (node->value) {
        evaluator->arith.methods->set_rational(added->value, node->value, &evaluator->arith);
        return;
    }
    added->a = find_step(evaluator, node->a);
    added->b = find_step(evaluator, node->b);
    added->c = find_step(evaluator, node->c);
    added->d = find_step(evaluator, node->d);
    evaluator->tape[evaluator->tape_length++] = added;
}

pav_evaluator *pav_evaluator_new(pav_arith arith, const pav_expr *const *roots, size_t root_count,
                                 const pav_expr *const *inputs, size_t input_count) {
    pav_evaluator *evaluator = g_new0(pav_evaluator, 1);
    evaluator->arith = arith;
    GHashTable *known = evaluator->step_of_node = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < input_count; i++)
        g_hash_table_add(known, (void *)inputs[i]);
    g_autoptr(GPtrArray) nodes = pav_expr_walk(roots, root_count, stop_at_inputs, known);

    size_t most = input_count + nodes->len;
    evaluator->steps = g_new(step, most);
    evaluator->tape = g_new(step *, most);
    evaluator->values = g_malloc_n(most, arith.methods->size);
    for (size_t i = 0; i < input_count; i++)
        g_hash_table_insert(known, (void *)inputs[i], add_step(evaluator, inputs[i]));
    for (size_t i = 0; i < nodes->len; i++)
        if (!find_step(evaluator, nodes->pdata[i]))
            add_computed_step(evaluator, nodes->pdata[i]);

    evaluator->root_count = root_count;
    evaluator->roots = g_new(step *, root_count);
    for (size_t i = 0; i < root_count; i++)
        evaluator->roots[i] = find_step(evaluator, roots[i]);
    return evaluator;
}

void pav_evaluator_free(pav_evaluator *evaluator) {
    if (!evaluator)
        return;
    for (size_t i = 0; i < evaluator->step_count; i++)
        evaluator->arith.methods->clear(evaluator->steps[i].value, &evaluator->arith);
    g_hash_table_unref(evaluator->step_of_node);
    g_free(evaluator->steps);
    g_free(evaluator->tape);
    g_free(evaluator->roots);
    g_free(evaluator->values);
    g_free(evaluator);
}

void *pav_evaluator_input(pav_evaluator *evaluator, size_t input) {
    return evaluator->steps[input].value;
}

void pav_evaluator_set_rational(pav_evaluator *evaluator, size_t input, mpq_srcptr value) {
    evaluator->arith.methods->set_rational(evaluator->steps[input].value, value, &evaluator->arith);
}

size_t pav_evaluator_size(const pav_evaluator *evaluator) {
    return evaluator->tape_length;
}

const pav_result *pav_evaluator_root(const pav_evaluator *evaluator, size_t root) {
    return &evaluator->roots[root]->result;
}

const pav_result *pav_evaluator_node(const pav_evaluator *evaluator, const pav_expr *node) {
    const step *found = find_step(evaluator, node);
    return found ? &found->result : NULL;
}

static void worsen(step *s, pav_outcome outcome, const pav_expr *culprit) {
    if (outcome > s->result.outcome) {
        s->result.outcome = outcome;
        s->result.culprit = culprit;
    }
}

static void inherit(step *s, const step *operand) {
    if (operand)
        worsen(s, operand->result.outcome, operand->result.culprit);
}

static pav_signs signs_of(const step *s, pav_arith *arith) {
    return arith->methods->signs(s->value, arith);
}

static void take(step *s, const step *other, pav_arith *arith) {
    inherit(s, other);
    if (s->result.outcome == PAV_DEFINED)
        arith->methods->set(s->value, other->value, arith);
}

static void run_choice(step *s, pav_arith *arith) {
    inherit(s, s->a);
    if (s->result.outcome != PAV_DEFINED)
        return;
    pav_signs signs = signs_of(s->a, arith), wanted = s->node->signs;
    if (!(signs & wanted) || !(signs & ~wanted))
        take(s, signs & wanted ? s->b : s->c, arith);
    else if (arith->methods->either && s->b->result.outcome == PAV_DEFINED &&
             s->c->result.outcome == PAV_DEFINED)
        arith->methods->either(s->value, s->b->value, s->c->value, arith);
    else
        worsen(s, PAV_UNABLE, s->node);
}

static void run_operation(step *s, pav_arith *arith) {
    inherit(s, s->a);
    inherit(s, s->b);
    inherit(s, s->c);
    inherit(s, s->d);
    if (s->result.outcome != PAV_DEFINED)
        return;
    const void *operands[] = {s->a ? s->a->value : NULL, s->b ? s->b->value : NULL,
                              s->c ? s->c->value : NULL, s->d ? s->d->value : NULL};
    worsen(s, pav_operation_apply(s->value, s->node, operands, arith), s->node);
}

static pav_truth compare(const step *s, pav_arith *arith) {
    if (s->result.outcome != PAV_DEFINED)
        return PAV_UNKNOWN;
    pav_signs signs = signs_of(s, arith);
    return !(signs & ~s->node->signs) ? PAV_TRUE : signs & s->node->signs ? PAV_UNKNOWN : PAV_FALSE;
}

/* In the order false < unknown < true, `and` is the least of two and `or` the greatest. */
static pav_truth apply_connective(const step *s) {
    pav_truth a = s->a->result.truth, not_a = PAV_TRUE - a;
    if (s->node->op == PAV_OP_NOT)
        return not_a;
    pav_truth b = s->b->result.truth;
    switch (s->node->op) {
    case PAV_OP_AND:
        return MIN(a, b);
    case PAV_OP_OR:
        return MAX(a, b);
    case PAV_OP_IMPLIES:
        return MAX(not_a, b);
    default:
        return a == PAV_UNKNOWN || b == PAV_UNKNOWN ? PAV_UNKNOWN : a == b ? PAV_TRUE : PAV_FALSE;
    }
}

/* A part that may yet have a truth could settle the whole, whatever became of the other. */
static void run_connective(step *s) {
    s->result.truth = apply_connective(s);
    if (s->result.truth != PAV_UNKNOWN)
        return;
    inherit(s, s->a);
    inherit(s, s->b);
    const step *parts[] = {s->a, s->b};
    for (size_t i = 0; i < 2 && parts[i] && s->result.outcome != PAV_DEFINED; i++) {
        const pav_result *part = &parts[i]->result;
        if (part->truth == PAV_UNKNOWN &&
            (part->outcome == PAV_DEFINED || part->outcome == PAV_UNABLE))
            s->result.outcome = PAV_UNABLE;
    }
}

static void run_step(step *s, pav_arith *arith) {
    s->result.outcome = PAV_DEFINED;
    s->result.culprit = NULL;
    pav_op op = s->node->op;
    if (op == PAV_OP_IF) {
        run_choice(s, arith);
    } else if (op == PAV_OP_PROVIDED) {
        take(s, s->b->result.outcome == PAV_DEFINED ? s->a : s->b, arith);
    } else if (op == PAV_OP_FAILURE) {
        worsen(s, s->node->failure, s->node);
    } else if (op > PAV_OP_COMPARE) {
        run_connective(s);
    } else {
        run_operation(s, arith);
        if (op == PAV_OP_COMPARE)
            s->result.truth = compare(s, arith);
    }
}

pav_outcome pav_evaluator_run(pav_evaluator *evaluator) {
    for (size_t i = 0; i < evaluator->tape_length; i++)
        run_step(evaluator->tape[i], &evaluator->arith);
    pav_outcome worst = PAV_DEFINED;
    for (size_t i = 0; i < evaluator->root_count; i++)
        worst = MAX(worst, evaluator->roots[i]->result.outcome);
    return worst;
}
