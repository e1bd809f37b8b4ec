/* A claim and its clauses. */
#include "claims/syntax/parser.h"

#include "base/excerpt.h"
#include "base/spelling.h"
#include "claims/syntax/ties.h"
#include "claims/terms/walk.h"

#include <string.h>

enum { MAX_ARGUMENTS = 100, MAX_HYPOTHESES = 1000 };

typedef struct {
    pav_claim claim;
    GPtrArray *hypotheses;
    GArray *arguments;
} draft;

static const char *take_token(pav_parser *parser, pav_token_kind kind, const char *what) {
    if (parser->lexer.token.kind != kind || pav_is_keyword(&parser->lexer))
        return pav_lexer_fail_expecting(&parser->lexer, what, "");
    const char *text = pav_parser_token_text(parser);
    pav_lexer_advance(&parser->lexer);
    return text;
}

static pav_location here(pav_parser *parser) {
    const pav_token *token = &parser->lexer.token;
    GString *excerpt = g_string_new(NULL);
    pav_excerpt_append(excerpt, token->line_start, token->start);
    char *place = g_strdup_printf("%s:%u:%u", parser->lexer.path, token->line, token->column);
    return (pav_location){pav_pool_keep(parser->pool, place),
                          pav_pool_keep(parser->pool, g_string_free(excerpt, FALSE))};
}

static const char *take_id(pav_parser *parser) {
    return take_token(parser, PAV_TOKEN_WORD, "a claim's id, such as lemma.2.1");
}

/* Whether the token starts that clause, which a claim may have once. */
static bool at_clause(pav_parser *parser, const char *keyword, bool already) {
    bool found = pav_lexer_at(&parser->lexer, keyword);
    if (found && already)
        pav_lexer_fail(&parser->lexer, &parser->lexer.token, "%s",
                       strcmp(keyword, "show") == 0 || strcmp(keyword, "experiment") == 0
                           ? "a claim has one show or one experiment; join conclusions with and"
                           : "this claim already has this clause");
    return found;
}

static bool accept_clause(pav_parser *parser, const char *keyword, bool already) {
    return at_clause(parser, keyword, already) && pav_lexer_accept(&parser->lexer, keyword);
}

static void expectation(pav_parser *parser, pav_claim *claim) {
    pav_spelling spelling = {.typed = pav_parser_token_text(parser)};
    claim->has_expectation = pav_verdict_from_name(&claim->expected, spelling.typed);
    if (!claim->has_expectation) {
        for (pav_verdict verdict = PAV_UNDECIDED; verdict <= PAV_REJECTED; verdict++)
            pav_spelling_offer(&spelling, pav_verdict_name(verdict));
        pav_lexer_fail_expecting(
            &parser->lexer, "proved, refuted, supported, rejected or undecided", spelling.advice);
    }
    pav_lexer_advance(&parser->lexer);
}

/* A word that stands alone is passed on as it is, unless it names a constant. */
static bool at_plain_word(pav_parser *parser) {
    if (parser->lexer.token.kind != PAV_TOKEN_WORD)
        return parser->lexer.token.kind == PAV_TOKEN_TEXT;
    const pav_symbol *symbol = pav_scope_find(parser->scope, pav_parser_token_text(parser));
    pav_lexer ahead = parser->lexer;
    pav_lexer_advance(&ahead);
    return !(symbol && symbol->value->value) &&
           (pav_lexer_at(&ahead, ",") || pav_lexer_at(&ahead, ")"));
}

/* argument = word "=" (word | text | constant formula) */
static void argument(pav_parser *parser, GArray *arguments) {
    pav_lexer *lexer = &parser->lexer;
    pav_token at = lexer->token;
    pav_argument read = {.key = take_token(parser, PAV_TOKEN_WORD, "key = value")};
    for (size_t i = 0; i < arguments->len; i++)
        if (g_array_index(arguments, pav_argument, i).key == read.key)
            pav_lexer_fail(lexer, &at, "%s is given twice", read.key);
    if (arguments->len == MAX_ARGUMENTS)
        pav_lexer_fail(lexer, &at, "an experiment may have at most %d arguments", MAX_ARGUMENTS);
    pav_lexer_expect(lexer, "=", "and a value");
    at = lexer->token;
    if (at_plain_word(parser)) {
        read.text = pav_parser_token_text(parser);
        pav_lexer_advance(lexer);
    } else {
        const pav_expr *value = pav_parse_formula(parser);
        read.number = value ? value->value : NULL;
        if (!read.number)
            pav_lexer_fail(lexer, &at, "an experiment's value must be a rational number or a word");
    }
    g_array_append_val(arguments, read);
}

/* experiment = name "(" (argument ("," argument)*)? ")" */
static void experiment(pav_parser *parser, draft *d) {
    pav_lexer *lexer = &parser->lexer;
    d->claim.experiment_at = here(parser);
    d->claim.experiment = take_token(parser, PAV_TOKEN_WORD, "an experiment's name");
    pav_lexer_expect(lexer, "(", "and the experiment's arguments");
    for (bool more = !pav_lexer_at(lexer, ")"); more; more = pav_lexer_accept(lexer, ","))
        argument(parser, d->arguments);
    pav_lexer_expect(lexer, ")", "after the arguments");
}

static bool clause(pav_parser *parser, draft *d) {
    pav_claim *claim = &d->claim;
    bool has_body = claim->statement.conclusion || claim->experiment;
    if (accept_clause(parser, "cite", claim->cite)) {
        claim->cite = take_token(parser, PAV_TOKEN_TEXT, "text in double quotes");
    } else if (accept_clause(parser, "note", claim->note)) {
        claim->note = take_token(parser, PAV_TOKEN_TEXT, "text in double quotes");
    } else if (at_clause(parser, "corrects", claim->corrects)) {
        pav_lexer_advance_to_id(&parser->lexer);
        claim->corrects_at = here(parser);
        claim->corrects = take_id(parser);
    } else if (accept_clause(parser, "expect", claim->has_expectation)) {
        expectation(parser, claim);
    } else if (accept_clause(parser, "show", has_body)) {
        claim->statement.conclusion = pav_parse_condition(parser);
    } else if (accept_clause(parser, "experiment", has_body)) {
        experiment(parser, d);
    } else if (pav_lexer_accept(&parser->lexer, "given")) {
        do
            g_ptr_array_add(d->hypotheses, (void *)pav_parse_condition(parser));
        while (pav_lexer_accept(&parser->lexer, ","));
    } else {
        return false;
    }
    return true;
}

/* Those that the conditions write, and those that their domains write, by rank. One that drops out
 * of a derivative still counts, since its domain may restrict the others. */
static GPtrArray *variables_that_count(pav_pool *pool, GPtrArray *conditions) {
    GPtrArray *variables = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) roots = g_ptr_array_copy(conditions, NULL, NULL);
    while (roots->len) {
        g_autoptr(GPtrArray) found =
            pav_expr_written_variables(pool, (const pav_expr *const *)roots->pdata, roots->len);
        g_ptr_array_set_size(roots, 0);
        for (size_t i = 0; i < found->len; i++) {
            if (!g_hash_table_add(seen, found->pdata[i]))
                continue;
            g_ptr_array_add(variables, found->pdata[i]);
            const pav_variable *variable = ((const pav_expr *)found->pdata[i])->variable;
            if (variable->low.at)
                g_ptr_array_add(roots, (void *)variable->low.at);
            if (variable->high.at)
                g_ptr_array_add(roots, (void *)variable->high.at);
        }
    }
    pav_expr_sort_by_rank(variables);
    return variables;
}

static const void *keep_copy(pav_pool *pool, const void *items, size_t size) {
    return pav_pool_keep(pool, g_memdup2(items, size));
}

static void complete_statement(pav_parser *parser, const pav_token *at, draft *d) {
    pav_statement *statement = &d->claim.statement;
    statement->hypothesis_count = d->hypotheses->len;
    g_ptr_array_add(d->hypotheses, (void *)statement->conclusion);
    statement->hypotheses =
        keep_copy(parser->pool, d->hypotheses->pdata, d->hypotheses->len * sizeof(void *));

    g_autoptr(GPtrArray) variables = variables_that_count(parser->pool, d->hypotheses);
    statement->variable_count = variables->len;
    statement->variables =
        keep_copy(parser->pool, variables->pdata, variables->len * sizeof(void *));

    const pav_variable *by = NULL, *other = NULL;
    if (statement->hypothesis_count > MAX_HYPOTHESES)
        pav_lexer_fail(&parser->lexer, at, "a claim may have at most %d hypotheses",
                       MAX_HYPOTHESES);
    else if (parser->document->has_diff && pav_find_tied_diff(&by, &other, statement, parser->pool))
        pav_lexer_fail(&parser->lexer, parser->first_diff.start ? &parser->first_diff : at,
                       "diff by %s is ambiguous, since an equality ties %s to %s; write partial "
                       "to hold %s fixed, or substitute for it to let it move",
                       by->name, by->name, other->name, other->name);
    pav_parser_within_limits(parser, NULL);
}

static void check_shape(pav_parser *parser, const pav_token *at, const draft *d) {
    pav_lexer *lexer = &parser->lexer;
    /* A stray word is the likelier cause of a missing clause, and the next statement reports it. */
    if (!d->claim.statement.conclusion && !d->claim.experiment &&
        (lexer->token.kind == PAV_TOKEN_END || pav_is_keyword(lexer)))
        pav_lexer_fail(lexer, at, "this claim has no show or experiment");
    if (d->claim.experiment && d->hypotheses->len)
        pav_lexer_fail(lexer, at, "an experiment takes its values as arguments, and no given");
    if (pav_lexer_at(lexer, ",") && d->claim.statement.conclusion)
        pav_lexer_fail(lexer, &lexer->token,
                       "unexpected comma; join conclusions with and, and write decimals as 0.5");
    if (!g_hash_table_add(parser->claim_ids, (void *)d->claim.id))
        pav_lexer_fail(lexer, at, "an earlier claim already has the id %s", d->claim.id);
}

/* claim = "claim" id text? clause* */
void pav_parse_claim(pav_parser *parser) {
    pav_lexer *lexer = &parser->lexer;
    pav_token at = lexer->token;
    g_autoptr(GPtrArray) hypotheses = g_ptr_array_new();
    g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(pav_argument));
    draft d = {{.file = lexer->path, .line = at.line}, hypotheses, arguments};
    parser->first_diff.start = NULL;
    pav_lexer_advance_to_id(lexer);
    d.claim.id = take_id(parser);
    if (!d.claim.id)
        return;
    if (lexer->token.kind == PAV_TOKEN_TEXT)
        d.claim.title = take_token(parser, PAV_TOKEN_TEXT, "a title");
    while (clause(parser, &d))
        continue;
    check_shape(parser, &at, &d);
    if (lexer->status != PAV_OK)
        return;
    if (d.claim.statement.conclusion)
        complete_statement(parser, &at, &d);
    if (parser->user)
        return;
    d.claim.source =
        pav_pool_keep(parser->pool, g_utf8_make_valid(at.start, lexer->previous_end - at.start));
    d.claim.argument_count = arguments->len;
    d.claim.arguments =
        keep_copy(parser->pool, arguments->data, arguments->len * sizeof(pav_argument));
    g_array_append_val(parser->document->claims, d.claim);
}
