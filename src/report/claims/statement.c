#include "report/claims/statement.h"

#include "claims/syntax/print.h"
#include "claims/terms/builtin.h"
#include "claims/terms/walk.h"
#include "report/claims/claims.h"

#include <string.h>

/* The printer cuts a long formula short, and one that shares its parts can be vast. So a part of
 * about this many characters is written once, under a name that is a digest of its text. */
enum { LONG_PART = 2000, LONG_LIST = 20000 };

typedef struct {
    pav_pool *pool;
    GHashTable *shown;   /* each node, with its long parts named */
    GHashTable *lengths; /* of each node as shown, roughly */
    GHashTable *lets;    /* the clauses, by what they define */
} writer;

static bool is_definition(const pav_expr *e) {
    return e->op == PAV_OP_NAMED && !pav_builtin_find(e->name) && !pav_expr_is_condition(e);
}

static void pass_by_expansions(const pav_expr *operands[3], const pav_expr *e,
                               const void *unused G_GNUC_UNUSED) {
    if (e->op == PAV_OP_NAMED && !is_definition(e))
        operands[0] = NULL;
}

static const pav_expr *shown(const writer *w, const pav_expr *e) {
    const pav_expr *found = g_hash_table_lookup(w->shown, e);
    return found ? found : e;
}

static size_t length_of(const writer *w, const pav_expr *e) {
    return GPOINTER_TO_SIZE(g_hash_table_lookup(w->lengths, e));
}

static const pav_expr *name_for(const writer *w, const pav_expr *e, const pav_expr *arguments,
                                const char *name) {
    return pav_expr_make(w->pool, (pav_expr){.op = PAV_OP_NAMED,
                                             .a = e,
                                             .b = arguments,
                                             .name = pav_pool_text(w->pool, name)});
}

/* A private definition may share its name with another, and then gets a prime. */
static const pav_expr *add_let(const writer *w, const pav_expr *named) {
    g_autofree char *head = pav_expr_text(named), *body = pav_expr_text(named->a);
    g_autofree char *clause = g_strdup_printf("let %s = %s", head, body);
    const char *earlier = g_hash_table_lookup(w->lets, head);
    if (earlier && strcmp(earlier, clause) != 0) {
        g_autofree char *primed = g_strconcat(named->name, "'", NULL);
        return add_let(w, name_for(w, named->a, named->b, primed));
    }
    g_hash_table_insert(w->lets, g_steal_pointer(&head), g_steal_pointer(&clause));
    return named;
}

static void show(const writer *w, const pav_expr *e) {
    pav_expr shape = *e;
    shape.a = shown(w, e->a);
    shape.b = shown(w, e->b);
    shape.c = shown(w, e->c);
    bool same = shape.a == e->a && shape.b == e->b && shape.c == e->c;
    const pav_expr *part = same ? shown(w, e) : pav_expr_make(w->pool, shape);
    const char *name = e->variable ? e->variable->name : e->name;
    size_t length = 3 + (name ? strlen(name) : 0) + length_of(w, e->b) + length_of(w, e->c) +
                    (e->op == PAV_OP_NAMED ? 0 : length_of(w, e->a));
    if (is_definition(e))
        part = add_let(w, part);
    if (length > (e->op == PAV_OP_ARGUMENTS ? LONG_LIST : LONG_PART)) {
        g_autofree char *text = pav_expr_text(part);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
        digest[length = 16] = '\0';
        digest[0] = '#';
        part = add_let(w, name_for(w, part, NULL, digest));
    }
    g_hash_table_insert(w->shown, (void *)e, (void *)part);
    g_hash_table_insert(w->lengths, (void *)e, GSIZE_TO_POINTER(length));
}

static void show_all(const writer *w, const pav_statement *statement) {
    g_autoptr(GPtrArray) roots = pav_statement_conditions(statement);
    for (size_t i = 0; i < statement->variable_count; i++) {
        const pav_expr *variable = statement->variables[i];
        g_autofree char *name = pav_statement_variable_name(statement, i);
        if (strcmp(name, variable->variable->name) != 0)
            g_hash_table_insert(w->shown, (void *)variable,
                                (void *)name_for(w, variable, NULL, name));
    }
    for (size_t i = 0; i < 2 * statement->variable_count; i++) {
        const pav_variable *variable = statement->variables[i / 2]->variable;
        const pav_expr *end = i % 2 ? variable->high.at : variable->low.at;
        if (end)
            g_ptr_array_add(roots, (void *)end);
    }
    g_autoptr(GPtrArray) nodes =
        pav_expr_walk((const pav_expr *const *)roots->pdata, roots->len, pass_by_expansions, NULL);
    for (guint i = 0; i < nodes->len; i++)
        show(w, nodes->pdata[i]);
}

static void append_sorted(GString *out, GList *clauses) {
    g_autoptr(GList) sorted = g_list_sort(clauses, (GCompareFunc)g_strcmp0);
    for (const GList *clause = sorted; clause; clause = clause->next)
        g_string_append_printf(out, "%s; ", (const char *)clause->data);
}

static void append_domains(GString *out, const writer *w, const pav_statement *statement) {
    GList *domains = NULL;
    for (size_t i = 0; i < statement->variable_count; i++) {
        pav_variable variable = *statement->variables[i]->variable;
        g_autofree char *name = pav_statement_variable_name(statement, i);
        variable.name = name;
        variable.low.at = shown(w, variable.low.at);
        variable.high.at = shown(w, variable.high.at);
        GString *text = g_string_new("for ");
        pav_domain_print(text, &variable, PAV_AS_CLAIMS);
        domains = g_list_prepend(domains, pav_pool_keep(w->pool, g_string_free(text, FALSE)));
    }
    append_sorted(out, domains);
}

char *pav_statement_text(const pav_entry *entry) {
    if (entry->claim->experiment) {
        g_autofree char *call = pav_experiment_text(entry->claim);
        return g_strconcat("experiment ", call, NULL);
    }
    const pav_statement *statement = &entry->claim->statement;
    g_autoptr(pav_pool) pool = pav_pool_new(pav_document_pool(entry->document));
    g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) lengths = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) lets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    writer w = {pool, parts, lengths, lets};
    show_all(&w, statement);
    GString *out = g_string_new(NULL);
    append_domains(out, &w, statement);
    append_sorted(out, g_hash_table_get_values(lets));
    for (size_t i = 0; i < statement->hypothesis_count; i++) {
        pav_expr_print(g_string_append(out, "given "), shown(&w, statement->hypotheses[i]),
                       PAV_AS_CLAIMS);
        g_string_append(out, "; ");
    }
    pav_expr_print(g_string_append(out, "show "), shown(&w, statement->conclusion), PAV_AS_CLAIMS);
    return g_string_free(out, FALSE);
}
