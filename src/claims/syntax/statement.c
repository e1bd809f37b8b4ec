/* A file's statements, and the names that they declare. */
#include "claims/syntax/parser.h"

#include "base/spelling.h"
#include "claims/terms/builtin.h"

#include <string.h>

enum { MAX_VARIABLES = 10000, MAX_PARAMETERS = 100 };

static const char *const keywords[] = {
    "use",  "var",      "int",   "let",     "private",    "claim",  "cite",
    "note", "corrects", "given", "show",    "experiment", "expect", "in",
    "not",  "and",      "or",    "implies", "iff",        "inf",    "pi"};

bool pav_is_keyword(const pav_lexer *lexer) {
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (pav_lexer_at(lexer, keywords[i]))
            return true;
    return false;
}

const char *pav_parser_token_text(pav_parser *parser) {
    g_autofree char *text = pav_token_text(&parser->lexer.token);
    return pav_pool_text(parser->pool, text);
}

const char *pav_parse_name(pav_parser *parser, const char *what) {
    pav_lexer *lexer = &parser->lexer;
    if (lexer->token.kind != PAV_TOKEN_WORD)
        return pav_lexer_fail_expecting(lexer, what, "");
    const char *name = pav_parser_token_text(parser);
    if (pav_is_keyword(lexer) || pav_builtin_find(name))
        return pav_lexer_fail_expecting(lexer, what, ", which is a word of the language");
    pav_lexer_advance(lexer);
    return name;
}

const pav_symbol *pav_scope_find(const pav_scope *scope, const char *name) {
    return g_hash_table_lookup(scope->by_name, name);
}

void pav_parser_declare(pav_parser *parser, const pav_token *at, pav_symbol symbol) {
    const pav_symbol *known = pav_scope_find(parser->scope, symbol.name);
    if (known) {
        pav_lexer_fail(&parser->lexer, at, "'%s' is already declared, at %s:%u", symbol.name,
                       known->file, known->line);
        return;
    }
    pav_symbol *kept = pav_pool_keep(parser->pool, g_memdup2(&symbol, sizeof symbol));
    g_hash_table_insert(parser->scope->by_name, (void *)kept->name, kept);
    g_ptr_array_add(parser->scope->in_order, kept);
    size_t bytes = sizeof symbol + strlen(symbol.name) + strlen(symbol.label);
    pav_pool_add_work(parser->pool, bytes / sizeof(void *));
}

static pav_symbol new_symbol(pav_parser *parser, const pav_token *at, const char *name,
                             bool is_private) {
    return (pav_symbol){.name = name,
                        .label =
                            pav_pool_keep(parser->pool, g_strconcat(parser->prefix, name, NULL)),
                        .is_private = is_private,
                        .file = parser->lexer.path,
                        .line = at->line};
}

static const pav_expr *domain_end(pav_parser *parser, int side) {
    pav_token at = parser->lexer.token;
    int infinite = pav_parse_infinity(parser);
    if (infinite == -side)
        return pav_lexer_fail(&parser->lexer, &at,
                              "a domain runs from its low end to its high end");
    return infinite ? NULL : pav_parse_formula(parser);
}

static bool bracket_is_open(pav_lexer *lexer, const char *open, const char *closed) {
    bool is_open = pav_lexer_accept(lexer, open);
    if (!is_open && !pav_lexer_accept(lexer, closed))
        pav_lexer_fail_expecting(lexer, "a bracket of a domain such as (0, 1]", "");
    return is_open;
}

/* domain = ("(" | "[") end "," end (")" | "]") */
static void domain(pav_parser *parser, pav_bound *low, pav_bound *high) {
    low->open = bracket_is_open(&parser->lexer, "(", "[");
    low->at = domain_end(parser, -1);
    pav_lexer_expect(&parser->lexer, ",", "between the ends of the domain");
    high->at = domain_end(parser, 1);
    high->open = bracket_is_open(&parser->lexer, ")", "]");
    low->open |= !low->at;
    high->open |= !high->at;
}

/* variables = ("var" | "int") name ("," name)* "in" domain */
static void variables(pav_parser *parser, bool is_private) {
    pav_lexer *lexer = &parser->lexer;
    bool integer = pav_lexer_at(lexer, "int");
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(pav_token));
    do {
        pav_lexer_advance(lexer);
        g_array_append_val(names, lexer->token);
        pav_parse_name(parser, "a variable's name");
        if (parser->document->variables->len + names->len > MAX_VARIABLES)
            pav_lexer_fail(lexer, &lexer->token, "a file may have at most %d variables",
                           MAX_VARIABLES);
    } while (pav_lexer_at(lexer, ","));
    pav_lexer_expect(lexer, "in", "and a domain such as (0, inf)");
    pav_bound low, high;
    domain(parser, &low, &high);

    for (size_t i = 0; i < names->len && lexer->status == PAV_OK; i++) {
        const pav_token *at = &g_array_index(names, pav_token, i);
        pav_symbol symbol =
            new_symbol(parser, at, pav_pool_keep(parser->pool, pav_token_text(at)), is_private);
        pav_variable *variable = pav_pool_variable(parser->pool, symbol.label);
        variable->integer = integer;
        variable->low = low;
        variable->high = high;
        g_ptr_array_add(parser->document->variables, variable);
        symbol.value = pav_expr_variable(parser->pool, variable);
        pav_parser_declare(parser, at, symbol);
    }
}

/* parameters = name ("," name)* ")" */
static void parameters(pav_parser *parser, pav_symbol *symbol) {
    pav_lexer *lexer = &parser->lexer;
    const pav_expr *nodes[MAX_PARAMETERS];
    size_t count = 0;
    do {
        pav_token at = lexer->token;
        const char *name = pav_parse_name(parser, "a parameter's name");
        if (!name)
            return;
        if (count == MAX_PARAMETERS) {
            pav_lexer_fail(lexer, &at, "a definition may have at most %d parameters",
                           MAX_PARAMETERS);
            return;
        }
        pav_variable *variable = pav_pool_variable(parser->pool, name);
        variable->parameter = true;
        nodes[count] = pav_expr_variable(parser->pool, variable);
        if (!g_hash_table_insert(parser->parameters, (void *)name, (void *)nodes[count++]))
            pav_lexer_fail(lexer, &at, "the parameter '%s' is named twice", name);
    } while (pav_lexer_accept(lexer, ","));
    pav_lexer_expect(lexer, ")", "after the parameters");
    symbol->parameters = pav_pool_keep(parser->pool, g_memdup2(nodes, count * sizeof(void *)));
    symbol->parameter_count = count;
}

/* definition = "let" name ("(" parameters)? "=" formula */
static void definition(pav_parser *parser, bool is_private) {
    pav_lexer *lexer = &parser->lexer;
    pav_lexer_advance(lexer);
    pav_token at = lexer->token;
    const char *name = pav_parse_name(parser, "a definition's name");
    if (!name)
        return;
    pav_symbol symbol = new_symbol(parser, &at, name, is_private);
    if (pav_lexer_accept(lexer, "("))
        parameters(parser, &symbol);
    pav_lexer_expect(lexer, "=", "and the definition");
    const pav_expr *body = pav_parse_formula(parser);
    g_hash_table_remove_all(parser->parameters);
    if (!body)
        return;
    symbol.value =
        symbol.parameter_count ? body : pav_expr_named(parser->pool, symbol.label, body, NULL, 0);
    if (pav_parser_within_limits(parser, symbol.value))
        pav_parser_declare(parser, &at, symbol);
}

static void refuse_statement(pav_parser *parser) {
    pav_spelling spelling = {.typed = pav_parser_token_text(parser)};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        pav_spelling_offer(&spelling, keywords[i]);
    pav_lexer_fail_expecting(&parser->lexer, "a statement (use, var, int, let or claim)",
                             pav_is_keyword(&parser->lexer) ? "" : spelling.advice);
}

/* statement = "private"? (use | variables | definition) | claim */
static void statement(pav_parser *parser) {
    pav_lexer *lexer = &parser->lexer;
    bool is_private = pav_lexer_accept(lexer, "private");
    if (pav_lexer_at(lexer, "use"))
        pav_parse_use(parser, is_private);
    else if (pav_lexer_at(lexer, "var") || pav_lexer_at(lexer, "int"))
        variables(parser, is_private);
    else if (pav_lexer_at(lexer, "let"))
        definition(parser, is_private);
    else if (is_private)
        pav_lexer_fail_expecting(lexer, "use, var, int or let after private", "");
    else if (pav_lexer_at(lexer, "claim"))
        pav_parse_claim(parser);
    else
        refuse_statement(parser);
}

pav_status pav_parse_file(pav_parser *parser, const char *path, const char *text,
                          pav_error *error) {
    parser->scope = g_new(pav_scope, 1);
    *parser->scope = (pav_scope){g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new()};
    g_ptr_array_add(parser->document->scopes, parser->scope);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) parameter_nodes = g_hash_table_new(g_str_hash, g_str_equal);
    parser->claim_ids = ids;
    parser->parameters = parameter_nodes;
    parser->document->bytes_read += strlen(text);
    pav_lexer_start(&parser->lexer, pav_pool_text(parser->pool, path), text, error);
    while (parser->lexer.token.kind != PAV_TOKEN_END)
        statement(parser);
    return parser->lexer.status;
}
