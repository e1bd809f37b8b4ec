/* Formulas and conditions share one grammar, since a bracket may open either. */
#include "claims/syntax/parser.h"

#include "base/rational.h"
#include "base/spelling.h"
#include "claims/syntax/notation.h"
#include "claims/terms/builtin.h"

#include <string.h>

enum { MAX_NESTING = 200, MAX_DEPTH = 5000 };

typedef const pav_expr *rule(pav_parser *parser);
static rule equivalence, unary;

/* Fails once the file is too large, or for a formula that is so many operations deep. */
static bool has_room(pav_parser *parser, size_t depth) {
    pav_lexer *lexer = &parser->lexer;
    if (lexer->status != PAV_OK)
        return false;
    if (depth > MAX_DEPTH)
        pav_lexer_fail(lexer, &lexer->token,
                       "this formula is more than %d operations deep; bracket a long sum in parts",
                       MAX_DEPTH);
    if (pav_pool_is_full(parser->pool))
        pav_lexer_fail(lexer, &lexer->token,
                       "the file is too large with its definitions expanded: the limits are %d "
                       "distinct numbers and operations, and %d steps",
                       PAV_MAX_NODES, PAV_MAX_STEPS);
    if (lexer->status != PAV_OK)
        lexer->status = PAV_LIMIT;
    return lexer->status == PAV_OK;
}

const pav_expr *pav_parser_within_limits(pav_parser *parser, const pav_expr *e) {
    return has_room(parser, e ? e->depth - 1 : 0) ? e : NULL;
}

/* Applies a rule that may lead back to its caller. */
static const pav_expr *nested(pav_parser *parser, rule *inner) {
    if (parser->nesting == MAX_NESTING)
        return pav_lexer_fail(&parser->lexer, &parser->lexer.token,
                              "brackets and signs may nest at most %d deep", MAX_NESTING);
    parser->nesting++;
    const pav_expr *e = inner(parser);
    parser->nesting--;
    return e;
}

static const pav_expr *of_kind(pav_parser *parser, const pav_expr *e, const pav_token *start,
                               bool condition) {
    if (!e || pav_expr_is_condition(e) == condition)
        return e;
    return pav_lexer_fail(&parser->lexer, start, "%s",
                          condition ? "expected a condition, but this is a number; compare it with "
                                      "= != < <= > >= or ~"
                                    : "expected a number, but this is a condition");
}

static const pav_expr *operand(pav_parser *parser, rule *inner, bool condition) {
    pav_token start = parser->lexer.token;
    return of_kind(parser, inner(parser), &start, condition);
}

static const pav_expr *nested_operand(pav_parser *parser, rule *inner, bool condition) {
    pav_token start = parser->lexer.token;
    return of_kind(parser, nested(parser, inner), &start, condition);
}

const pav_expr *pav_parse_formula(pav_parser *parser) {
    return operand(parser, equivalence, false);
}

const pav_expr *pav_parse_condition(pav_parser *parser) {
    return operand(parser, equivalence, true);
}

static const pav_expr *join(pav_parser *parser, pav_op op, const pav_expr *a, const pav_expr *b) {
    return a && b ? pav_parser_within_limits(parser, pav_expr_binary(parser->pool, op, a, b))
                  : NULL;
}

static const pav_expr *prefixed(pav_parser *parser, pav_op op, const pav_expr *a) {
    return a ? pav_expr_unary(parser->pool, op, a) : NULL;
}

int pav_parse_infinity(pav_parser *parser) {
    pav_lexer ahead = parser->lexer;
    int sign = pav_lexer_accept(&ahead, "-") ? -1 : (pav_lexer_accept(&ahead, "+"), 1);
    if (!pav_lexer_accept(&ahead, "inf"))
        return 0;
    parser->lexer = ahead;
    return sign;
}

static const pav_expr *number(pav_parser *parser) {
    const pav_token *token = &parser->lexer.token;
    pav_scoped(mpq) value;
    mpq_init(value);
    pav_error cause;
    if (pav_decimal_parse(value, NULL, token->start, token->length, &cause) != PAV_OK)
        return pav_lexer_fail(&parser->lexer, token, "%s", cause.message);
    pav_expr shape = {.op = PAV_OP_NUMBER, .name = pav_parser_token_text(parser), .value = value};
    pav_lexer_advance(&parser->lexer);
    return pav_parser_within_limits(parser, pav_expr_make(parser->pool, shape));
}

/* arguments = "(" formula ("," formula)* ")". Returns their number, or 0. */
static size_t arguments(pav_parser *parser, GPtrArray *list, bool of_limit) {
    if (!pav_lexer_expect(&parser->lexer, "(", "and the function's arguments"))
        return 0;
    do {
        int sign = list->len == 2 && of_limit ? pav_parse_infinity(parser) : 0;
        const pav_expr *e = sign ? pav_expr_make(parser->pool, (pav_expr){.op = PAV_OP_INFINITY})
                                 : nested_operand(parser, equivalence, false);
        g_ptr_array_add(list, (void *)(sign < 0 ? prefixed(parser, PAV_OP_NEG, e) : e));
    } while (has_room(parser, list->len - 1) && pav_lexer_accept(&parser->lexer, ","));
    return pav_lexer_expect(&parser->lexer, ")", "after the arguments") ? list->len : 0;
}

/* call = name arguments */
static const pav_expr *call(pav_parser *parser, const pav_token *at, const pav_builtin *builtin,
                            const pav_symbol *symbol) {
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    size_t written = arguments(parser, list, builtin && strcmp(builtin->name, "limit") == 0);
    if (!written)
        return NULL;
    if (builtin && (written < builtin->least || written > builtin->most))
        return pav_lexer_fail(&parser->lexer, at, "wrong number of arguments; write %s",
                              builtin->usage);
    if (!builtin && written != symbol->parameter_count)
        return pav_lexer_fail(&parser->lexer, at, "'%s' takes %zu argument%s, not %zu",
                              symbol->name, symbol->parameter_count,
                              symbol->parameter_count == 1 ? "" : "s", written);
    if (builtin && strcmp(builtin->name, "diff") == 0 && !parser->first_diff.start) {
        parser->first_diff = *at;
        parser->document->has_diff = true;
    }
    const pav_expr *const *given = (const pav_expr *const *)list->pdata;
    const char *problem = NULL;
    const pav_expr *e = builtin
                            ? pav_builtin_call(parser->pool, builtin, given, list->len, &problem)
                            : pav_definition_call(parser->pool, symbol->label, symbol->value,
                                                  symbol->parameters, given, list->len, &problem);
    return pav_parser_within_limits(parser, e) ? e
                                               : pav_lexer_fail(&parser->lexer, at, "%s", problem);
}

static void offer_name(void *name, void *value G_GNUC_UNUSED, void *spelling) {
    pav_spelling_offer(spelling, name);
}

static const pav_expr *refuse_unknown(pav_parser *parser, const pav_token *at, const char *name) {
    pav_spelling spelling = {.typed = name};
    g_hash_table_foreach(parser->scope->by_name, offer_name, &spelling);
    g_hash_table_foreach(parser->parameters, offer_name, &spelling);
    for (const pav_builtin *builtin = pav_builtins; builtin->name; builtin++)
        pav_spelling_offer(&spelling, builtin->name);
    pav_spelling_offer(&spelling, "pi");
    const char *advice = pav_notation_advice_for_name(name);
    return pav_lexer_fail(&parser->lexer, at, "unknown name '%s'%s", name,
                          advice ? advice
                          : spelling.nearest
                              ? spelling.advice
                              : "; declare it with var or let, and write a product with *");
}

static const pav_expr *named(pav_parser *parser) {
    pav_token at = parser->lexer.token;
    const char *name = pav_parser_token_text(parser);
    const pav_expr *parameter = g_hash_table_lookup(parser->parameters, name);
    const pav_symbol *symbol = pav_scope_find(parser->scope, name);
    const pav_builtin *builtin = pav_builtin_find(name);
    if (!parameter && !symbol && !builtin)
        return refuse_unknown(parser, &at, name);
    pav_lexer_advance(&parser->lexer);
    if (parameter)
        return parameter;
    return symbol && !symbol->parameter_count ? symbol->value : call(parser, &at, builtin, symbol);
}

/* primary = number | "pi" | name | call | "(" equivalence ")" */
static const pav_expr *primary(pav_parser *parser) {
    pav_lexer *lexer = &parser->lexer;
    if (lexer->token.kind == PAV_TOKEN_NUMBER)
        return number(parser);
    if (pav_lexer_accept(lexer, "pi"))
        return pav_expr_make(parser->pool, (pav_expr){.op = PAV_OP_PI});
    if (lexer->token.kind == PAV_TOKEN_WORD && !pav_is_keyword(lexer))
        return named(parser);
    if (!pav_lexer_accept(lexer, "("))
        return pav_lexer_fail_expecting(
            lexer, "a number, a name or '('",
            pav_lexer_at(lexer, "[") ? "; group with round brackets"
            : pav_lexer_at(lexer, "inf")
                ? "; inf is only an end of a domain, or where a limit tends"
                : "");
    const pav_expr *e = nested(parser, equivalence);
    return pav_lexer_expect(lexer, ")", "to close the bracket") ? e : NULL;
}

/* A word that starts a line is more likely a misspelt keyword than a factor. */
static bool at_unjoined_factor(const pav_lexer *lexer) {
    const pav_token *token = &lexer->token;
    if (token->kind != PAV_TOKEN_WORD)
        return token->kind == PAV_TOKEN_NUMBER || pav_lexer_at(lexer, "(");
    return pav_lexer_at(lexer, "pi") || (!token->starts_line && !pav_is_keyword(lexer));
}

/* power = primary ("^" unary)? */
static const pav_expr *power(pav_parser *parser) {
    pav_lexer *lexer = &parser->lexer;
    pav_token start = lexer->token;
    const pav_expr *base = primary(parser);
    if (at_unjoined_factor(lexer))
        return pav_lexer_fail(lexer, &lexer->token,
                              "expected an operator here; write a product with *, as in 2*x or "
                              "a*(b + c)");
    if (!pav_lexer_accept(lexer, "^"))
        return base;
    base = of_kind(parser, base, &start, false);
    return join(parser, PAV_OP_POW, base, nested_operand(parser, unary, false));
}

/* unary = ("-" | "+") unary | power */
static const pav_expr *unary(pav_parser *parser) {
    if (pav_lexer_accept(&parser->lexer, "-"))
        return prefixed(parser, PAV_OP_NEG, nested_operand(parser, unary, false));
    return pav_lexer_accept(&parser->lexer, "+") ? nested_operand(parser, unary, false)
                                                 : power(parser);
}

typedef struct {
    const char *sign;
    pav_op op;
} infix;

/* inner (infix inner)*, grouped to the left. */
static const pav_expr *sequence(pav_parser *parser, rule *inner, infix first, infix second) {
    pav_token start = parser->lexer.token;
    const pav_expr *e = inner(parser);
    for (;;) {
        infix found = pav_lexer_at(&parser->lexer, first.sign) ? first : second;
        if (!pav_lexer_accept(&parser->lexer, found.sign))
            return e;
        bool logical = found.op >= PAV_OP_NOT;
        e = of_kind(parser, e, &start, logical);
        e = join(parser, found.op, e, operand(parser, inner, logical));
    }
}

/* product = unary (("*" | "/") unary)* */
static const pav_expr *product(pav_parser *parser) {
    return sequence(parser, unary, (infix){"*", PAV_OP_MUL}, (infix){"/", PAV_OP_DIV});
}

/* sum = product (("+" | "-") product)* */
static const pav_expr *sum(pav_parser *parser) {
    return sequence(parser, product, (infix){"+", PAV_OP_ADD}, (infix){"-", PAV_OP_SUB});
}

/* What follows "~": printed = ("-" | "+")? number */
static const pav_expr *printed_digits(pav_parser *parser, const pav_expr *e) {
    pav_lexer *lexer = &parser->lexer;
    pav_token start = lexer->token;
    const pav_expr *printed = operand(parser, sum, false);
    if (!e || !printed)
        return NULL;
    const pav_expr *digits = printed->op == PAV_OP_NEG ? printed->a : printed;
    if (digits->op != PAV_OP_NUMBER)
        return pav_lexer_fail(lexer, &start, "~ needs a number as printed, such as 1.393");
    pav_scoped(mpq) half_unit;
    mpq_init(half_unit);
    long place = 0;
    pav_decimal_parse(half_unit, &place, digits->name, strlen(digits->name), NULL);
    pav_rational_set_power_of_ten(half_unit, place);
    mpq_div_2exp(half_unit, half_unit, 1);

    pav_pool *pool = parser->pool;
    const pav_expr *margin = pav_expr_rational(pool, half_unit);
    const pav_expr *low = pav_expr_tidy(pool, PAV_OP_SUB, printed, margin);
    const pav_expr *high = pav_expr_tidy(pool, PAV_OP_ADD, printed, margin);
    const pav_expr *within =
        pav_expr_binary(pool, PAV_OP_AND, pav_expr_compare(pool, e, PAV_NONNEGATIVE, low),
                        pav_expr_compare(pool, e, PAV_NONPOSITIVE, high));
    return pav_expr_named(pool, "~", within, (const pav_expr *[]){e, printed}, 2);
}

static pav_signs accept_relation(pav_lexer *lexer) {
    for (pav_signs signs = 1; signs < PAV_ANY_SIGN; signs++)
        if (pav_lexer_accept(lexer, pav_relation_sign(signs)))
            return signs;
    return 0;
}

/* chain = sum (relation sum)* ("~" printed)? */
static const pav_expr *chain(pav_parser *parser) {
    pav_token start = parser->lexer.token;
    const pav_expr *left = sum(parser), *links = NULL;
    for (pav_signs signs = 0; (signs = accept_relation(&parser->lexer));) {
        left = of_kind(parser, left, &start, false);
        const pav_expr *right = operand(parser, sum, false);
        if (!left || !right)
            return NULL;
        const pav_expr *link = pav_expr_compare(parser->pool, left, signs, right);
        links =
            links ? join(parser, PAV_OP_AND, links, link) : pav_parser_within_limits(parser, link);
        left = right;
    }
    if (pav_lexer_at(&parser->lexer, "in"))
        return pav_lexer_fail(&parser->lexer, &parser->lexer.token,
                              "only var and int take a domain; in a condition write 0 < x <= 1");
    if (!pav_lexer_accept(&parser->lexer, "~"))
        return links ? links : left;
    const pav_expr *link = printed_digits(parser, of_kind(parser, left, &start, false));
    return links ? join(parser, PAV_OP_AND, links, link) : link;
}

/* negation = "not" negation | chain */
static const pav_expr *negation(pav_parser *parser) {
    if (pav_lexer_accept(&parser->lexer, "not"))
        return prefixed(parser, PAV_OP_NOT, nested_operand(parser, negation, true));
    return chain(parser);
}

/* conjunction = negation ("and" negation)* */
static const pav_expr *conjunction(pav_parser *parser) {
    const infix word = {"and", PAV_OP_AND};
    return sequence(parser, negation, word, word);
}

/* disjunction = conjunction ("or" conjunction)* */
static const pav_expr *disjunction(pav_parser *parser) {
    const infix word = {"or", PAV_OP_OR};
    return sequence(parser, conjunction, word, word);
}

/* left (word right)? */
static const pav_expr *pair(pav_parser *parser, rule *left, infix word, rule *right) {
    pav_token start = parser->lexer.token;
    const pav_expr *e = left(parser);
    if (!pav_lexer_accept(&parser->lexer, word.sign))
        return e;
    e = of_kind(parser, e, &start, true);
    return join(parser, word.op, e, nested_operand(parser, right, true));
}

/* implication = disjunction ("implies" implication)? */
static const pav_expr *implication(pav_parser *parser) {
    return pair(parser, disjunction, (infix){"implies", PAV_OP_IMPLIES}, implication);
}

/* equivalence = implication ("iff" implication)? */
static const pav_expr *equivalence(pav_parser *parser) {
    const pav_expr *e = pair(parser, implication, (infix){"iff", PAV_OP_IFF}, implication);
    if (pav_lexer_at(&parser->lexer, "iff"))
        return pav_lexer_fail(&parser->lexer, &parser->lexer.token,
                              "a chain of iff has two readings; write (a iff b) and (b iff c)");
    return parser->lexer.status == PAV_OK ? e : NULL;
}
