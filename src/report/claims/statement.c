#include "report/claims/statement.h"

#include "claims/syntax/print.h"
#include "report/claims/claims.h"

#include <string.h>

/* A formula that shares its parts can be vast as text. So a part of about this many characters is
 * written once, under a name that is a digest of its text. */
enum { LONG_PART = 2000, DIGEST_LENGTH = 16 };

/* A copy of a node, with the names that are to be written. */
typedef struct {
    pav_node node;
    size_t length; /* as text, roughly */
} copy;

typedef struct {
    pav_arena arena;
    GHashTable *copies; /* by node */
    GHashTable *names;  /* by variable or definition */
    GHashTable *taken;  /* those names */
    GPtrArray *domains, *lets;
} writer;

static const pav_node *shown(const writer *w, const pav_node *node) {
    return g_hash_table_lookup(w->copies, node);
}

static char *text_of(const pav_node *node) {
    GString *out = g_string_new(NULL);
    pav_node_print_as(out, node, (pav_print_style){.notation = PAV_AS_CLAIMS, .whole = true});
    return g_string_free(out, FALSE);
}

/* A private name may be another's too, and then gets a prime. A parameter goes by its place. */
static const char *name_of(writer *w, const pav_node *node) {
    const char *known = g_hash_table_lookup(w->names, node->subject);
    if (known)
        return known;
    GString *name =
        g_string_new(node->kind == PAV_NODE_CALL ? node->definition->name : node->variable->name);
    if (node->kind == PAV_NODE_PARAMETER)
        g_string_printf(name, "#%u", node->variable->rank + 1);
    while (node->kind != PAV_NODE_PARAMETER && !g_hash_table_add(w->taken, g_strdup(name->str)))
        g_string_append_c(name, '\'');
    g_hash_table_insert(w->names, (void *)node->subject, name->str);
    return g_string_free(name, FALSE);
}

static void add_let(writer *w, const pav_node *name, const pav_node *formula) {
    g_autofree char *head = text_of(name), *body = text_of(formula);
    g_ptr_array_add(w->lets, g_strdup_printf("let %s = %s", head, body));
}

static void add_copy(writer *w, const pav_node *node) {
    copy c = {*node, 3};
    const pav_node **operands = pav_arena_zeros(&w->arena, node->count * sizeof(void *));
    for (size_t i = 0; i < node->count; i++) {
        operands[i] = shown(w, node->operands[i]);
        c.length += ((const copy *)operands[i])->length;
    }
    c.node.operands = operands;
    if (node->kind == PAV_NODE_CALL || node->kind == PAV_NODE_VARIABLE ||
        node->kind == PAV_NODE_RANDOM || node->kind == PAV_NODE_PARAMETER)
        c.node.text = name_of(w, node);
    c.length += c.node.text ? strlen(c.node.text) : 0;
    if (c.length > LONG_PART) {
        g_autofree char *text = text_of(&c.node);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
        digest[0] = '#';
        digest[DIGEST_LENGTH] = '\0';
        copy named = {{.kind = PAV_NODE_PARAMETER,
                       .text = pav_arena_copy(&w->arena, digest, DIGEST_LENGTH + 1)},
                      DIGEST_LENGTH};
        add_let(w, &named.node, &c.node);
        c = named;
    }
    g_hash_table_insert(w->copies, (void *)node, pav_arena_copy(&w->arena, &c, sizeof c));
}

static void add_domain(writer *w, const pav_node *variable) {
    pav_declared domain = *variable->variable;
    domain.name = name_of(w, variable);
    domain.low.at = shown(w, domain.low.at);
    domain.high.at = shown(w, domain.high.at);
    GString *text = g_string_new("for ");
    pav_domain_print(text, &domain, PAV_AS_CLAIMS);
    g_ptr_array_add(w->domains, g_string_free(text, FALSE));
}

static void add_declarations(writer *w, const pav_statement *statement) {
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (size_t i = 0; i <= statement->hypothesis_count; i++)
        g_ptr_array_add(roots, (void *)statement->written[i]);
    for (size_t i = 0; i < 2 * statement->variable_count; i++) {
        const pav_declared *variable = statement->variables[i / 2].node->variable;
        const pav_node *end = i % 2 ? variable->high.at : variable->low.at;
        if (end)
            g_ptr_array_add(roots, (void *)end);
    }
    g_autoptr(GArray) found = pav_meanings_of((const pav_node *const *)roots->pdata, roots->len);
    const pav_meaning *meanings = (const pav_meaning *)(void *)found->data;
    for (size_t i = 0; i < 2 * (size_t)found->len; i++)
        g_ptr_array_add(roots, (void *)(i % 2 ? meanings[i / 2].name : meanings[i / 2].formula));
    g_autoptr(GPtrArray) nodes =
        pav_node_walk((const pav_node *const *)roots->pdata, roots->len, pav_all_parts, NULL);
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_node *node = nodes->pdata[i];
        add_copy(w, node);
        /* These keep to their variable's domain, or to its whole values. */
        if (pav_node_is_binder(node) &&
            (pav_node_is_condition(node) ||
             (node->kind == PAV_NODE_LIMIT && node->operands[1]->variable->integer)))
            add_domain(w, node->operands[1]);
    }
    for (size_t i = 0; i < found->len; i++)
        add_let(w, shown(w, meanings[i].name), shown(w, meanings[i].formula));
    for (size_t i = 0; i < statement->variable_count; i++)
        add_domain(w, statement->variables[i].node);
}

static int compare_clauses(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void append_sorted(GString *out, GPtrArray *clauses) {
    g_ptr_array_sort(clauses, compare_clauses);
    for (size_t i = 0; i < clauses->len; i++)
        if (i == 0 || compare_clauses(clauses->pdata + i - 1, clauses->pdata + i) != 0)
            g_string_append_printf(out, "%s; ", (const char *)clauses->pdata[i]);
}

char *pav_statement_text(const pav_entry *entry) {
    if (entry->claim->experiment) {
        g_autofree char *call = pav_experiment_text(entry->claim);
        return g_strconcat("experiment ", call, NULL);
    }
    const pav_statement *statement = entry->statement;
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) domains = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) lets = g_ptr_array_new_with_free_func(g_free);
    writer w = {.copies = copies, .names = names, .taken = taken, .domains = domains, .lets = lets};
    add_declarations(&w, statement);
    GString *out = g_string_new(NULL);
    append_sorted(out, domains);
    append_sorted(out, lets);
    for (size_t i = 0; i <= statement->hypothesis_count; i++) {
        g_autofree char *text = text_of(shown(&w, statement->written[i]));
        g_string_append_printf(out, i < statement->hypothesis_count ? "given %s; " : "show %s",
                               text);
    }
    pav_arena_clear(&w.arena);
    return g_string_free(out, FALSE);
}
