/* Names in formulas, and the arguments that they take. */
#include "claims/syntax/parser.h"

#include "base/spelling.h"
#include "claims/syntax/notation.h"

#include <string.h>

/* What is written like a function, but does not simply apply to its arguments' values. */
typedef struct {
    const char *name, *parameters;
    pav_node_kind kind;
    size_t count;
} construct;

static const construct constructs[] = {
    {"if", "condition, a, b", PAV_NODE_IF, 3},
    {"partial", "formula, variable", PAV_NODE_DERIVATIVE, 2},
    {"diff", "formula, variable", PAV_NODE_DERIVATIVE, 2},
    {"limit", "formula, variable, value", PAV_NODE_LIMIT, 3},
};

static const pav_node *argument(pav_parser *parser, pav_node_kind kind, size_t index) {
    int sign = kind == PAV_NODE_LIMIT && index == 2 ? pav_parse_infinity(parser) : 0;
    if (!sign)
        return pav_parse_nested(parser, kind == PAV_NODE_IF && index == 0);
    const pav_node *infinity = pav_node_make(parser->tree, (pav_node){.kind = PAV_NODE_INFINITY});
    return sign > 0 ? infinity : pav_node_join(parser->tree, PAV_NODE_NEG, infinity, NULL);
}

/* arguments = "(" formula ("," formula)* ")". They become the operands of `shape`. */
static bool arguments(pav_parser *parser, pav_node *shape, GPtrArray *list) {
    pav_lexer *lexer = &parser->lexer;
    pav_lexer_expect(lexer, "(", "and the function's arguments");
    do
        g_ptr_array_add(list, (void *)argument(parser, shape->kind, list->len));
    while (pav_lexer_accept(lexer, ","));
    shape->operands = (const pav_node *const *)list->pdata;
    shape->count = list->len;
    return pav_lexer_expect(lexer, ")", "after the arguments");
}

static const pav_node *refuse_count(pav_parser *parser, const pav_token *at, const char *name,
                                    const char *parameters) {
    return pav_lexer_fail(&parser->lexer, at, "wrong number of arguments; write %s(%s)", name,
                          parameters);
}

static const pav_node *call(pav_parser *parser, const pav_token *at, const pav_symbol *symbol) {
    pav_node shape = *symbol->use;
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    if (shape.count && !arguments(parser, &shape, list))
        return NULL;
    size_t wanted = symbol->use->count;
    if (shape.count != wanted)
        return pav_lexer_fail(&parser->lexer, at, "'%s' takes %zu argument%s, not %zu",
                              symbol->name, wanted, wanted == 1 ? "" : "s", shape.count);
    return pav_node_make(parser->tree, shape);
}

static const pav_node *application(pav_parser *parser, const pav_token *at,
                                   const pav_function *function) {
    pav_node shape = {.kind = PAV_NODE_FUNCTION, .function = function};
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    if (function->values.arity && !arguments(parser, &shape, list))
        return NULL;
    shape.function = function = pav_function_taking(function, shape.count);
    size_t arity = function->values.arity;
    if (shape.count < arity || (shape.count > arity && !function->chains))
        return refuse_count(parser, at, function->name, function->parameters);
    shape.count = arity;
    const pav_node *node = pav_node_make(parser->tree, shape);
    for (size_t i = arity; node && i < list->len; i++) {
        shape.operands = (const pav_node *[]){node, list->pdata[i]};
        node = pav_parser_within_limits(parser, pav_node_make(parser->tree, shape));
    }
    return node;
}

/* The variable or parameter that `node` is, perhaps through definitions; or NULL. */
static const pav_node *variable_behind(const pav_node *node) {
    if (node->kind != PAV_NODE_CALL)
        return node->kind == PAV_NODE_VARIABLE || node->kind == PAV_NODE_PARAMETER ? node : NULL;
    const pav_node *inner = variable_behind(node->definition->body);
    return inner && inner->kind == PAV_NODE_PARAMETER
               ? variable_behind(node->operands[inner->variable->rank])
               : inner;
}

/* Why a derivative or limit of `formula` cannot be by that variable, or NULL. */
static const char *objection_to(const pav_node *variable, const pav_node *formula,
                                pav_node_kind kind) {
    if (!variable || (variable->variable->integer && kind == PAV_NODE_DERIVATIVE))
        return "the second argument must be a real variable";
    if (variable->kind != PAV_NODE_PARAMETER)
        return NULL;
    g_autoptr(GPtrArray) nodes = pav_node_walk(&formula, 1, pav_all_parts, NULL);
    return g_ptr_array_find(nodes, variable, NULL)
               ? NULL
               : "the first argument does not use this parameter; name a declared variable in its "
                 "place";
}

static const pav_node *construction(pav_parser *parser, const pav_token *at,
                                    const construct *what) {
    pav_node shape = {.kind = what->kind};
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    if (!arguments(parser, &shape, list))
        return NULL;
    if (shape.count != what->count)
        return refuse_count(parser, at, what->name, what->parameters);
    if (what->kind == PAV_NODE_IF)
        return pav_node_make(parser->tree, shape);
    list->pdata[1] = (void *)variable_behind(list->pdata[1]);
    const char *objection = objection_to(list->pdata[1], list->pdata[0], what->kind);
    if (objection)
        return pav_lexer_fail(&parser->lexer, at, "%s", objection);
    pav_place place = pav_lexer_place(&parser->lexer, at);
    shape.text = what->name;
    shape.file = place.file;
    shape.span = &place;
    return pav_node_make(parser->tree, shape);
}

static const pav_node *refuse_unknown(pav_parser *parser, const char *name) {
    pav_spelling spelling = {.typed = name};
    for (size_t i = 0; parser->names && i < parser->names->in_order->len; i++)
        pav_spelling_offer(&spelling,
                           ((const pav_symbol *)parser->names->in_order->pdata[i])->name);
    for (size_t i = 0; i < parser->parameters->len; i++)
        pav_spelling_offer(&spelling,
                           ((const pav_node *)parser->parameters->pdata[i])->variable->name);
    for (size_t i = 0; pav_function_at(i); i++)
        pav_spelling_offer(&spelling, pav_function_at(i)->name);
    for (size_t i = 0; i < G_N_ELEMENTS(constructs); i++)
        pav_spelling_offer(&spelling, constructs[i].name);
    pav_spelling_offer(&spelling, "pi");
    const char *advice = pav_notation_advice_for_name(name);
    return pav_lexer_fail(&parser->lexer, &parser->lexer.token, "unknown name '%s'%s", name,
                          advice ? advice
                          : spelling.nearest
                              ? spelling.advice
                              : "; declare it with var or let, and write a product with *");
}

/* A file's own names come before those of the language, so a new function breaks no file. */
const pav_node *pav_parse_named(pav_parser *parser) {
    pav_lexer *lexer = &parser->lexer;
    pav_token at = lexer->token;
    for (size_t i = 0; i < parser->parameters->len; i++) {
        const pav_node *parameter = parser->parameters->pdata[i];
        if (pav_lexer_accept(lexer, parameter->variable->name))
            return parameter;
    }
    g_autofree char *name = pav_token_text(&at);
    const pav_symbol *symbol = pav_names_find(parser->names, name);
    const pav_function *function = symbol ? NULL : pav_function_find(name);
    if (symbol || function) {
        pav_lexer_advance(lexer);
        return symbol ? call(parser, &at, symbol) : application(parser, &at, function);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(constructs); i++)
        if (pav_lexer_accept(lexer, constructs[i].name))
            return construction(parser, &at, &constructs[i]);
    return refuse_unknown(parser, name);
}
