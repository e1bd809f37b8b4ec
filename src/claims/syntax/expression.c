/* Formulas and conditions share one grammar, since a bracket may open either. */
#include "claims/syntax/parser.h"

#include "base/rational.h"

#include <string.h>

enum { MAX_NESTING = 200, MAX_DEPTH = 5000 };

typedef const pav_node *rule(pav_parser *parser);
static rule equivalence, unary;

const pav_node *pav_parser_within_limits(pav_parser *parser, const pav_node *node) {
    pav_lexer *lexer = &parser->lexer;
    if (lexer->status != PAV_OK)
        return NULL;
    if (node && node->depth - 1 > MAX_DEPTH)
        pav_lexer_fail(lexer, &lexer->token,
                       "this formula is more than %d operations deep; bracket a long sum in parts",
                       MAX_DEPTH);
    if (pav_source_is_too_large(parser->source))
        pav_lexer_fail(lexer, &lexer->token, PAV_TOO_LARGE);
    if (lexer->status == PAV_OK)
        return node;
    lexer->status = PAV_LIMIT;
    return NULL;
}

/* Applies a rule that may lead back to its caller. */
static const pav_node *nested(pav_parser *parser, rule *inner) {
    if (parser->nesting == MAX_NESTING)
        return pav_lexer_fail(&parser->lexer, &parser->lexer.token,
                              "brackets and signs may nest at most %d deep", MAX_NESTING);
    parser->nesting++;
    const pav_node *e = inner(parser);
    parser->nesting--;
    return e;
}

static const pav_node *of_kind(pav_parser *parser, const pav_node *e, const pav_token *start,
                               bool condition) {
    if (!e || pav_node_is_condition(e) == condition)
        return e;
    return pav_lexer_fail(&parser->lexer, start, "%s",
                          condition ? "expected a condition, but this is a number; compare it with "
                                      "= != < <= > >= or ~"
                                    : "expected a number, but this is a condition");
}

static const pav_node *operand(pav_parser *parser, rule *inner, bool condition) {
    pav_token start = parser->lexer.token;
    return of_kind(parser, inner(parser), &start, condition);
}

static const pav_node *nested_operand(pav_parser *parser, rule *inner, bool condition) {
    pav_token start = parser->lexer.token;
    return of_kind(parser, nested(parser, inner), &start, condition);
}

const pav_node *pav_parse_formula(pav_parser *parser) {
    return operand(parser, equivalence, false);
}

const pav_node *pav_parse_condition(pav_parser *parser) {
    return operand(parser, equivalence, true);
}

const pav_node *pav_parse_either(pav_parser *parser) {
    return equivalence(parser);
}

const pav_node *pav_parse_nested(pav_parser *parser, bool condition) {
    return nested_operand(parser, equivalence, condition);
}

static const pav_node *join(pav_parser *parser, pav_node_kind kind, const pav_node *a,
                            const pav_node *b) {
    return a && b ? pav_parser_within_limits(parser, pav_node_join(parser->tree, kind, a, b))
                  : NULL;
}

static const pav_node *prefixed(pav_parser *parser, pav_node_kind kind, const pav_node *a) {
    return a ? pav_node_join(parser->tree, kind, a, NULL) : NULL;
}

int pav_parse_infinity(pav_parser *parser) {
    pav_lexer ahead = parser->lexer;
    int sign = pav_lexer_accept(&ahead, "-") ? -1 : (pav_lexer_accept(&ahead, "+"), 1);
    if (!pav_lexer_accept(&ahead, "inf"))
        return 0;
    parser->lexer = ahead;
    return sign;
}

static const pav_node *number(pav_parser *parser) {
    const pav_token *token = &parser->lexer.token;
    pav_scoped(mpq) value;
    mpq_init(value);
    pav_error cause;
    if (pav_decimal_parse(value, NULL, token->start, token->length, &cause) != PAV_OK)
        return pav_lexer_fail(&parser->lexer, token, "%s", cause.message);
    g_autofree char *digits = pav_token_text(token);
    pav_lexer_advance(&parser->lexer);
    parser->source->steps += mpz_size(mpq_numref(value)) + mpz_size(mpq_denref(value));
    pav_node shape = {.kind = PAV_NODE_NUMBER, .text = digits, .value = value};
    return pav_parser_within_limits(parser, pav_node_make(parser->tree, shape));
}

/* primary = number | "pi" | name | call | "(" equivalence ")" */
static const pav_node *primary(pav_parser *parser) {
    pav_lexer *lexer = &parser->lexer;
    if (lexer->token.kind == PAV_TOKEN_NUMBER)
        return number(parser);
    if (pav_lexer_accept(lexer, "pi"))
        return pav_node_make(parser->tree, (pav_node){.kind = PAV_NODE_PI});
    if (lexer->token.kind == PAV_TOKEN_WORD && !pav_is_keyword(lexer))
        return pav_parser_within_limits(parser, pav_parse_named(parser));
    if (!pav_lexer_accept(lexer, "("))
        return pav_lexer_fail_expecting(
            lexer, "a number, a name or '('",
            pav_lexer_at(lexer, "[")
                ? "; group with round brackets: matrices and vectors are not supported"
            : pav_lexer_at(lexer, "!") ? "; write not for negation"
            : pav_lexer_at(lexer, "inf")
                ? "; inf is only an end of a range, where a limit tends, or what one equals"
                : "");
    const pav_node *e = nested(parser, equivalence);
    return pav_lexer_expect(lexer, ")", "to close the bracket") ? e : NULL;
}

/* A word that starts a line is more likely a misspelt keyword than a factor. */
static bool at_unjoined_factor(const pav_lexer *lexer) {
    const pav_token *token = &lexer->token;
    if (token->kind != PAV_TOKEN_WORD)
        return token->kind == PAV_TOKEN_NUMBER || pav_lexer_at(lexer, "(");
    return pav_lexer_at(lexer, "pi") || (!token->starts_line && !pav_starts_clause(lexer));
}

/* power = primary "!"? ("^" unary)? */
static const pav_node *power(pav_parser *parser) {
    pav_lexer *lexer = &parser->lexer;
    pav_token start = lexer->token;
    const pav_node *base = primary(parser);
    if (pav_lexer_accept(lexer, "!") && of_kind(parser, base, &start, false))
        base = pav_parser_within_limits(
            parser,
            pav_node_make(parser->tree, (pav_node){.kind = PAV_NODE_FUNCTION,
                                                   .function = pav_function_find("factorial"),
                                                   .operands = (const pav_node *[]){base},
                                                   .count = 1}));
    if (at_unjoined_factor(lexer))
        return pav_lexer_fail(lexer, &lexer->token,
                              "expected an operator here; write a product with *, as in 2*x or "
                              "a*(b + c)");
    if (!pav_lexer_accept(lexer, "^"))
        return base;
    base = of_kind(parser, base, &start, false);
    return join(parser, PAV_NODE_POW, base, nested_operand(parser, unary, false));
}

/* unary = ("-" | "+") unary | power */
static const pav_node *unary(pav_parser *parser) {
    if (pav_lexer_accept(&parser->lexer, "-"))
        return prefixed(parser, PAV_NODE_NEG, nested_operand(parser, unary, false));
    return pav_lexer_accept(&parser->lexer, "+") ? nested_operand(parser, unary, false)
                                                 : power(parser);
}

typedef struct {
    const char *sign;
    pav_node_kind op;
} infix;

/* inner (infix inner)*, grouped to the left. */
static const pav_node *sequence(pav_parser *parser, rule *inner, infix first, infix second) {
    pav_token start = parser->lexer.token;
    const pav_node *e = inner(parser);
    for (;;) {
        infix found = pav_lexer_at(&parser->lexer, first.sign) ? first : second;
        if (!pav_lexer_accept(&parser->lexer, found.sign))
            return e;
        bool logical = found.op >= PAV_NODE_NOT;
        e = of_kind(parser, e, &start, logical);
        e = join(parser, found.op, e, operand(parser, inner, logical));
    }
}

/* product = unary (("*" | "/") unary)* */
static const pav_node *product(pav_parser *parser) {
    return sequence(parser, unary, (infix){"*", PAV_NODE_MUL}, (infix){"/", PAV_NODE_DIV});
}

/* sum = product (("+" | "-") product)* */
static const pav_node *sum(pav_parser *parser) {
    return sequence(parser, product, (infix){"+", PAV_NODE_ADD}, (infix){"-", PAV_NODE_SUB});
}

/* What follows "~": printed = ("-" | "+")? number */
static const pav_node *printed_digits(pav_parser *parser, const pav_node *e) {
    pav_lexer *lexer = &parser->lexer;
    pav_token start = lexer->token;
    const pav_node *printed = operand(parser, sum, false);
    if (!e || !printed)
        return NULL;
    const pav_node *digits = printed->kind == PAV_NODE_NEG ? printed->operands[0] : printed;
    if (digits->kind != PAV_NODE_NUMBER)
        return pav_lexer_fail(lexer, &start, "~ needs a number as printed, such as 1.393");
    pav_scoped(mpq) half_unit;
    mpq_init(half_unit);
    long place = 0;
    pav_decimal_parse(half_unit, &place, digits->text, strlen(digits->text), NULL);
    pav_rational_set_power_of_ten(half_unit, place);
    mpq_div_2exp(half_unit, half_unit, 1);

    pav_tree *tree = parser->tree;
    const pav_node *margin = pav_node_rational(tree, half_unit);
    const pav_node *operands[] = {e, printed, pav_node_join(tree, PAV_NODE_SUB, printed, margin),
                                  pav_node_join(tree, PAV_NODE_ADD, printed, margin)};
    return pav_node_make(tree,
                         (pav_node){.kind = PAV_NODE_DIGITS, .operands = operands, .count = 4});
}

static pav_signs accept_relation(pav_lexer *lexer) {
    for (pav_signs signs = 1; signs < PAV_ANY_SIGN; signs++)
        if (pav_lexer_accept(lexer, pav_relation_sign(signs)))
            return signs;
    return 0;
}

/* `e = inf`, `e = -inf` or `e < inf`. */
static const pav_node *convergence(pav_parser *parser, const pav_token *start, const pav_node *e,
                                   pav_signs relation, int infinity) {
    const pav_node *meant = pav_node_meant(e);
    bool is_mean = meant->kind == PAV_NODE_MEAN && strcmp(meant->text, "E") == 0;
    if ((!is_mean && (meant->kind < PAV_NODE_LIMIT || meant->kind > PAV_NODE_INTEGRAL)) ||
        (relation != PAV_ZERO && (relation != PAV_NEGATIVE || infinity < 0)))
        return pav_lexer_fail(
            &parser->lexer, start,
            "only a limit, sum, product, integral or mean is compared with inf: write "
            "= inf, = -inf, or < inf where it converges");
    return pav_node_make(
        parser->tree, (pav_node){.kind = PAV_NODE_CONVERGENCE,
                                 .signs = relation == PAV_ZERO ? pav_sign_of(infinity) : PAV_ZERO,
                                 .operands = &e,
                                 .count = 1});
}

/* chain = sum (relation sum)* ("~" printed)? */
static const pav_node *chain(pav_parser *parser) {
    pav_token start = parser->lexer.token;
    const pav_node *left = sum(parser), *links = NULL;
    for (pav_signs signs = 0; (signs = accept_relation(&parser->lexer));) {
        left = of_kind(parser, left, &start, false);
        int infinity = left ? pav_parse_infinity(parser) : 0;
        if (infinity) {
            const pav_node *last = convergence(parser, &start, left, signs, infinity);
            return links ? join(parser, PAV_NODE_AND, links, last) : last;
        }
        const pav_node *right = operand(parser, sum, false);
        if (!left || !right)
            return NULL;
        const pav_node *link =
            pav_node_make(parser->tree, (pav_node){.kind = PAV_NODE_COMPARE,
                                                   .signs = signs,
                                                   .operands = (const pav_node *[]){left, right},
                                                   .count = 2});
        links = links ? join(parser, PAV_NODE_AND, links, link)
                      : pav_parser_within_limits(parser, link);
        left = right;
    }
    if (pav_lexer_at(&parser->lexer, "in"))
        return pav_lexer_fail(
            &parser->lexer, &parser->lexer.token,
            "only var, int and for take a domain; in a condition write 0 < x <= 1");
    if (!pav_lexer_accept(&parser->lexer, "~"))
        return links ? links : left;
    const pav_node *link = printed_digits(parser, of_kind(parser, left, &start, false));
    return links ? join(parser, PAV_NODE_AND, links, link) : link;
}

/* negation = "not" negation | chain */
static const pav_node *negation(pav_parser *parser) {
    if (pav_lexer_accept(&parser->lexer, "not"))
        return prefixed(parser, PAV_NODE_NOT, nested_operand(parser, negation, true));
    return chain(parser);
}

/* conjunction = negation ("and" negation)* */
static const pav_node *conjunction(pav_parser *parser) {
    const infix word = {"and", PAV_NODE_AND};
    return sequence(parser, negation, word, word);
}

/* disjunction = conjunction ("or" conjunction)* */
static const pav_node *disjunction(pav_parser *parser) {
    const infix word = {"or", PAV_NODE_OR};
    return sequence(parser, conjunction, word, word);
}

/* left (word right)? */
static const pav_node *pair(pav_parser *parser, rule *left, infix word, rule *right) {
    pav_token start = parser->lexer.token;
    const pav_node *e = left(parser);
    if (!pav_lexer_accept(&parser->lexer, word.sign))
        return e;
    e = of_kind(parser, e, &start, true);
    return join(parser, word.op, e, nested_operand(parser, right, true));
}

/* implication = disjunction ("implies" implication)? */
static const pav_node *implication(pav_parser *parser) {
    return pair(parser, disjunction, (infix){"implies", PAV_NODE_IMPLIES}, implication);
}

/* equivalence = implication ("iff" implication)? */
static const pav_node *equivalence(pav_parser *parser) {
    const pav_node *e = pair(parser, implication, (infix){"iff", PAV_NODE_IFF}, implication);
    if (pav_lexer_at(&parser->lexer, "iff"))
        return pav_lexer_fail(&parser->lexer, &parser->lexer.token,
                              "a chain of iff has two readings; write (a iff b) and (b iff c)");
    return parser->lexer.status == PAV_OK ? e : NULL;
}
