#include "claims/syntax/parser.h"

#include "base/bundle.h"

#include <string.h>

static void free_scope(void *memory) {
    pav_scope *scope = memory;
    g_hash_table_unref(scope->by_name);
    g_ptr_array_unref(scope->in_order);
    g_free(scope);
}

static pav_status parse(pav_document **out, const char *path, const char *text, bool bundled,
                        pav_error *error) {
    g_autoptr(pav_document) document = g_new0(pav_document, 1);
    document->pool = pav_pool_new_bounded();
    document->scopes = g_ptr_array_new_with_free_func(free_scope);
    document->variables = g_ptr_array_new();
    document->names = g_ptr_array_new();
    document->claims = g_array_new(FALSE, FALSE, sizeof(pav_claim));

    g_autoptr(GHashTable) modules = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *identity = bundled ? g_strdup(path) : g_canonicalize_filename(path, NULL);
    pav_parser parser = {.document = document,
                         .pool = document->pool,
                         .prefix = "",
                         .identity = identity,
                         .bundled = bundled,
                         .modules = modules};
    PAV_TRY(pav_parse_file(&parser, path, text, error));
    document->scope = parser.scope;
    for (size_t i = 0; i < parser.scope->in_order->len; i++) {
        const pav_symbol *symbol = parser.scope->in_order->pdata[i];
        if (!symbol->is_private && !symbol->parameter_count)
            g_ptr_array_add(document->names, (void *)symbol->name);
    }
    *out = g_steal_pointer(&document);
    return PAV_OK;
}

pav_status pav_document_parse(pav_document **document, const char *path, const char *text,
                              pav_error *error) {
    return parse(document, path, text, false, error);
}

pav_status pav_document_read(pav_document **document, const char *path, pav_error *error) {
    g_autofree char *text = NULL;
    PAV_TRY(pav_claims_text_read(&text, path, error));
    return parse(document, strcmp(path, "-") == 0 ? "<stdin>" : path, text, false, error);
}

pav_status pav_document_bundled(pav_document **document, const char *path, pav_error *error) {
    const char *text = pav_bundled_text(path);
    if (!text)
        return pav_fail(error, PAV_INVALID, "no bundled file is named %s", path);
    return parse(document, path, text, true, error);
}

void pav_document_free(pav_document *document) {
    if (!document)
        return;
    g_array_unref(document->claims);
    g_ptr_array_unref(document->names);
    g_ptr_array_unref(document->variables);
    g_ptr_array_unref(document->scopes);
    pav_pool_free(document->pool);
    g_free(document);
}

const pav_pool *pav_document_pool(const pav_document *document) {
    return document->pool;
}

size_t pav_document_claim_count(const pav_document *document) {
    return document->claims->len;
}

const pav_claim *pav_document_claim(const pav_document *document, size_t index) {
    return &g_array_index(document->claims, pav_claim, index);
}

const pav_expr *pav_document_find(const pav_document *document, const char *name) {
    const pav_symbol *symbol = pav_scope_find(document->scope, name);
    return symbol && !symbol->parameter_count ? symbol->value : NULL;
}

const GPtrArray *pav_document_names(const pav_document *document) {
    return document->names;
}

GArray *pav_document_functions(const pav_document *document) {
    GArray *functions = g_array_new(FALSE, FALSE, sizeof(pav_function));
    for (size_t i = 0; i < document->scope->in_order->len; i++) {
        const pav_symbol *symbol = document->scope->in_order->pdata[i];
        pav_function function = {symbol->name, symbol->value, symbol->parameters,
                                 symbol->parameter_count};
        if (!symbol->is_private && symbol->parameter_count)
            g_array_append_val(functions, function);
    }
    return functions;
}
