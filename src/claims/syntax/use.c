/* `use`: another file's variables and definitions. */
#include "claims/syntax/parser.h"

#include "base/bundle.h"
#include "base/spelling.h"
#include "claims/terms/builtin.h"
#include "claims/terms/walk.h"

#include <string.h>

#define MODELS "verify/models/"
#define EXTENSION ".claims"

enum { MAX_USE_DEPTH = 32, MAX_FILES = 1000 };

typedef struct {
    pav_token at;
    const char *path, *identity;
    bool bundled;
    const char *alias;     /* with its dot, or empty */
    GHashTable *images;    /* of the variables that `with` binds, and then of what uses them */
    bool may_be_undefined; /* some binding */
} import;

static void refuse_model(pav_parser *parser, const char *name) {
    pav_spelling spelling = {.typed = name};
    for (const pav_bundled_file *file = pav_bundle; file->path; file++)
        if (g_str_has_prefix(file->path, MODELS)) {
            const char *stem = file->path + strlen(MODELS);
            pav_spelling_offer(&spelling,
                               pav_pool_keep(parser->pool, g_strndup(stem, strcspn(stem, "."))));
        }
    pav_lexer_fail(&parser->lexer, &parser->lexer.token, "no bundled model is named '%s'%s", name,
                   spelling.nearest ? spelling.advice : "; a file's path goes in double quotes");
}

/* source = model | quoted path */
static bool locate(import *use, pav_parser *parser) {
    pav_lexer *lexer = &parser->lexer;
    pav_pool *pool = parser->pool;
    use->at = lexer->token;
    if (use->at.kind != PAV_TOKEN_WORD && use->at.kind != PAV_TOKEN_TEXT) {
        pav_lexer_fail_expecting(lexer, "a model's name or a path in double quotes", "");
        return false;
    }
    const char *name = pav_parser_token_text(parser);
    g_autofree char *folder = g_path_get_dirname(lexer->path);
    use->bundled = parser->bundled || use->at.kind == PAV_TOKEN_WORD;
    use->path = pav_pool_keep(
        pool, use->at.kind == PAV_TOKEN_WORD ? g_strconcat(MODELS, name, EXTENSION, NULL)
              : g_path_is_absolute(name)     ? g_strdup(name)
                                             : g_build_filename(folder, name, NULL));
    /* A bundled file's identity is relative, and so unlike that of any file on disk. */
    char *canonical =
        pav_pool_keep(pool, g_canonicalize_filename(use->path, use->bundled ? "/" : NULL));
    use->identity = canonical + use->bundled;
    if (use->bundled && !pav_bundled_text(use->identity))
        refuse_model(parser, name);
    pav_lexer_advance(lexer);
    return lexer->status == PAV_OK;
}

static bool uses_itself(const import *use, const pav_parser *parser) {
    return parser &&
           (strcmp(parser->identity, use->identity) == 0 || uses_itself(use, parser->user));
}

static bool is_too_much(const pav_parser *parser, const char *text) {
    return parser->use_depth == MAX_USE_DEPTH || parser->document->scopes->len == MAX_FILES ||
           parser->document->bytes_read + strlen(text) > PAV_MAX_SOURCE_BYTES;
}

/* A file that is reached twice under one prefix is read once, so its variables are shared. */
static const pav_scope *read_module(const import *use, pav_parser *parser, GHashTable *modules) {
    const char *prefix = pav_pool_keep(parser->pool, g_strconcat(parser->prefix, use->alias, NULL));
    char *key = pav_pool_keep(parser->pool, g_strconcat(prefix, " ", use->identity, NULL));
    const pav_scope *known = g_hash_table_lookup(modules, key);
    if (known)
        return known;
    if (uses_itself(use, parser))
        return pav_lexer_fail(&parser->lexer, &use->at,
                              "%s uses itself, directly or through another file", use->path);
    g_autofree char *read = NULL;
    pav_error cause;
    if (!use->bundled && pav_claims_text_read(&read, use->path, &cause) != PAV_OK)
        return pav_lexer_fail(&parser->lexer, &use->at, "%s", cause.message);
    const char *text = read ? read : pav_bundled_text(use->identity);
    if (is_too_much(parser, text))
        return pav_lexer_fail(
            &parser->lexer, &use->at,
            "too much is used: the limits are %d files, %d deep, and %d MiB in all", MAX_FILES,
            MAX_USE_DEPTH, PAV_MAX_SOURCE_BYTES >> 20);
    pav_parser inner = {.document = parser->document,
                        .pool = parser->pool,
                        .user = parser,
                        .use_depth = parser->use_depth + 1,
                        .prefix = prefix,
                        .identity = use->identity,
                        .bundled = use->bundled,
                        .modules = modules};
    pav_status status =
        pav_parse_file(&inner, use->bundled ? use->identity : use->path, text, parser->lexer.error);
    if (status != PAV_OK) {
        parser->lexer.status = status;
        parser->lexer.token.kind = PAV_TOKEN_END;
        return NULL;
    }
    g_hash_table_insert(modules, key, inner.scope);
    return inner.scope;
}

static bool is_public_variable(const pav_symbol *symbol) {
    return symbol->value->op == PAV_OP_VARIABLE && !symbol->parameter_count && !symbol->is_private;
}

static const pav_symbol *variable_to_bind(const import *use, pav_parser *parser,
                                          const pav_scope *module) {
    pav_lexer *lexer = &parser->lexer;
    const char *name = pav_parser_token_text(parser);
    const pav_symbol *symbol = pav_scope_find(module, name);
    if (symbol && lexer->token.kind == PAV_TOKEN_WORD && is_public_variable(symbol))
        return g_hash_table_contains(use->images, symbol->value)
                   ? pav_lexer_fail(lexer, &lexer->token, "'%s' is bound twice", name)
                   : symbol;
    pav_spelling spelling = {.typed = name};
    for (size_t i = 0; i < module->in_order->len; i++) {
        symbol = module->in_order->pdata[i];
        if (is_public_variable(symbol))
            pav_spelling_offer(&spelling, symbol->name);
    }
    return pav_lexer_fail_expecting(lexer, "a variable of the used file", spelling.advice);
}

/* binding = name ("=" formula)?, where a bare name stands for name = name. */
static void binding(import *use, pav_parser *parser, const pav_scope *module) {
    const pav_symbol *variable = variable_to_bind(use, parser, module);
    if (!variable)
        return;
    pav_lexer ahead = parser->lexer;
    pav_lexer_advance(&ahead);
    bool bare = !pav_lexer_accept(&ahead, "=");
    if (!bare)
        parser->lexer = ahead;
    const pav_expr *value = pav_parse_formula(parser);
    if (!value)
        return;
    if (bare && parser->lexer.previous_end != ahead.previous_end)
        pav_lexer_fail(&parser->lexer, &ahead.token, "expected '=' and a formula for %s",
                       variable->name);
    if (value->a && value->op != PAV_OP_NAMED)
        value = pav_expr_named(parser->pool, variable->label, value, NULL, 0);
    g_hash_table_insert(use->images, (void *)variable->value, (void *)value);
    use->may_be_undefined |= !value->total;
}

static const pav_expr *value_of(const import *use, const pav_expr *variable) {
    const pav_expr *image = g_hash_table_lookup(use->images, variable);
    return image ? image : variable;
}

typedef struct {
    const import *use;
    pav_pool *pool;
} binder;

/* A variable that dropped out of a limit may be bound to a formula that is undefined in places.
 * Under a weight it might not be needed, so nothing is added there. */
static const pav_expr *keep_undefined(const pav_expr *old, const pav_expr *rebuilt, void *data) {
    const binder *b = data;
    if (!b->use->may_be_undefined || old->op != PAV_OP_NAMED || strcmp(old->name, "limit") != 0)
        return rebuilt;
    const pav_expr *moved = old->b->b->a->plain;
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&old->b->a->plain, 1);
    pav_pool_add_work(b->pool, nodes->len);
    pav_expr kept = *rebuilt;
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->op == PAV_OP_IF_ZERO || e->op == PAV_OP_DEFERRED)
            return rebuilt;
        if (!e->variable || e == moved)
            continue;
        const pav_expr *zero_where_defined = pav_expr_tidy(
            b->pool, PAV_OP_MUL, pav_expr_integer(b->pool, 0), value_of(b->use, e)->plain);
        kept.a = pav_expr_tidy(b->pool, PAV_OP_ADD, kept.a, zero_where_defined);
    }
    return old->a->op == PAV_OP_DEFERRED ? rebuilt : pav_expr_make(b->pool, kept);
}

static const pav_expr *with_bindings(const import *use, pav_parser *parser, const pav_expr *e) {
    if (!e || g_hash_table_size(use->images) == 0)
        return e;
    const pav_rewriting rewriting = {use->images, false, keep_undefined,
                                     &(binder){use, parser->pool}};
    return pav_parser_within_limits(parser, pav_rewriting_apply(parser->pool, e, &rewriting));
}

/* The derivatives and limits in `body` that wait for arguments. */
static GPtrArray *waiting_calls(pav_pool *pool, const pav_expr *body) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&body->plain, 1);
    pav_pool_add_work(pool, nodes->len);
    GPtrArray *calls = g_ptr_array_new();
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        if (e->op == PAV_OP_DEFERRED && e->name && e->b && e->b->variable)
            g_ptr_array_add(calls, (void *)e);
    }
    return calls;
}

/* The variables that a call holds fixed, and whose bindings use the one that it moves. Each is
 * mapped to such a call. */
static GHashTable *captured_by(const GPtrArray *calls, const import *use, pav_pool *pool) {
    GHashTable *captured = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < calls->len && !pav_pool_is_full(pool); i++) {
        const pav_expr *call = calls->pdata[i], *moved = value_of(use, call->b)->plain;
        g_autoptr(GPtrArray) nodes = pav_expr_nodes(&call->a, 1);
        pav_pool_add_work(pool, nodes->len);
        for (size_t k = 0; k < nodes->len; k++) {
            const pav_expr *e = nodes->pdata[k];
            if (!e->variable || e == call->b || pav_pool_is_full(pool))
                continue;
            g_autoptr(GPtrArray) bound = pav_expr_nodes(&value_of(use, e)->plain, 1);
            pav_pool_add_work(pool, bound->len);
            if (g_ptr_array_find(bound, moved, NULL))
                g_hash_table_insert(captured, (void *)e, (void *)call);
        }
    }
    return captured;
}

/* A captured variable is bound only after the waiting calls are taken. That cannot be done if one
 * of them is by that variable, since the arguments could not use it. */
static const pav_expr *body_with_bindings(const import *use, pav_parser *parser,
                                          const pav_expr *body) {
    pav_pool *pool = parser->pool;
    if (!body->has_parameters || g_hash_table_size(use->images) == 0)
        return with_bindings(use, parser, body);
    g_autoptr(GPtrArray) calls = waiting_calls(pool, body);
    g_autoptr(GHashTable) captured = captured_by(calls, use, pool);
    for (size_t i = 0; i < calls->len; i++) {
        const pav_expr *fixed = ((const pav_expr *)calls->pdata[i])->b;
        const pav_expr *call = g_hash_table_lookup(captured, fixed);
        if (!call)
            continue;
        g_autofree char *problem =
            g_strdup_printf("this definition takes %s by %s with %s held fixed, and the bindings "
                            "of its use tie the two; tie them with given",
                            call->name, call->b->variable->name, fixed->variable->name);
        return with_bindings(use, parser, pav_expr_refuse_later(pool, body, problem));
    }
    g_autoptr(GPtrArray) variables = pav_expr_variables(&body, 1);
    for (size_t i = 0; i < variables->len && body; i++) {
        const pav_expr *fixed = variables->pdata[i];
        if (!g_hash_table_contains(captured, fixed))
            continue;
        const pav_expr *held =
            pav_expr_variable(pool, pav_pool_variable(pool, fixed->variable->name));
        body = pav_expr_substitute(pool, body, &fixed, &held, 1);
        body = pav_parser_within_limits(parser,
                                        body ? pav_expr_bind_later(pool, body, held, fixed) : NULL);
    }
    return with_bindings(use, parser, body);
}

static void import_symbols(const import *use, pav_parser *parser, const pav_scope *module,
                           bool is_private) {
    for (size_t i = 0; i < module->in_order->len && parser->lexer.status == PAV_OK; i++) {
        pav_symbol symbol = *(const pav_symbol *)module->in_order->pdata[i];
        if (symbol.is_private)
            continue;
        const pav_expr *bound = body_with_bindings(use, parser, symbol.value);
        if (!bound || (is_public_variable(&symbol) && bound != symbol.value))
            continue;
        symbol.name = pav_pool_keep(parser->pool, g_strconcat(use->alias, symbol.name, NULL));
        symbol.value = bound;
        symbol.is_private = is_private;
        const pav_symbol *known = pav_scope_find(parser->scope, symbol.name);
        if (!known || known->value != symbol.value || known->parameters != symbol.parameters)
            pav_parser_declare(parser, &use->at, symbol);
        pav_pool_add_work(parser->pool, 1);
        pav_parser_within_limits(parser, NULL);
    }
}

/* use = "use" source ("as" name)? ("with" binding ("," binding)*)? */
void pav_parse_use(pav_parser *parser, bool is_private) {
    pav_lexer *lexer = &parser->lexer;
    g_autoptr(GHashTable) images = pav_images_new(NULL, NULL, 0);
import use = {.alias = "", .images = images };
    pav_lexer_advance(lexer);
    if (!locate(&use, parser))
        return;
    const char *alias = pav_lexer_accept(lexer, "as") ? pav_parse_name(parser, "a prefix") : NULL;
    if (alias)
        use.alias = pav_pool_keep(parser->pool, g_strconcat(alias, ".", NULL));

    /* Bindings change the domains of the remaining variables, so they need a copy of their own. */
    bool binds = pav_lexer_accept(lexer, "with");
    g_autoptr(GHashTable) own_modules = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *variables = parser->document->variables;
    size_t first_new = variables->len;
    const pav_scope *module = read_module(&use, parser, binds ? own_modules : parser->modules);
    if (!module)
        return;
    for (; binds; binds = pav_lexer_accept(lexer, ","))
        binding(&use, parser, module);
    for (size_t i = first_new; i < variables->len && lexer->status == PAV_OK; i++) {
        pav_variable *variable = variables->pdata[i];
        variable->low.at = with_bindings(&use, parser, variable->low.at);
        variable->high.at = with_bindings(&use, parser, variable->high.at);
    }
    import_symbols(&use, parser, module, is_private);
}
