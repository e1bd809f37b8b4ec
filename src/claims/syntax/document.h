/* A claims file, parsed: its variables, definitions and claims. See docs/claims.md. */
#ifndef PAV_CLAIMS_SYNTAX_DOCUMENT_H
#define PAV_CLAIMS_SYNTAX_DOCUMENT_H

#include "claims/terms/expr.h"

/* What a claim says: at every point of the domains where the hypotheses hold, so does the
 * conclusion. */
typedef struct {
    /* PAV_OP_VARIABLE nodes by rank: those it uses, and those that their bounds use. */
    const pav_expr *const *variables;
    size_t variable_count;
    const pav_expr *const *hypotheses;
    size_t hypothesis_count;
    const pav_expr *conclusion;
} pav_statement;

/* `key = value` in an experiment's call: an exact number, or a word or quoted text. */
typedef struct {
    const char *key;
    mpq_srcptr number;
    const char *text;
} pav_argument;

typedef struct {
    const char *place;   /* file:line:column */
    const char *excerpt; /* a line break, the line, and a caret below it */
} pav_location;

typedef struct {
    const char *id;
    const char *title, *cite, *note, *corrects; /* each may be NULL */
    const char *file;
    unsigned line;
    const char *source; /* the claim as typed */
    bool has_expectation;
    pav_verdict expected;
    pav_statement statement; /* the conclusion is NULL for an experiment */
    const char *experiment;
    const pav_argument *arguments;
    size_t argument_count;
    pav_location corrects_at, experiment_at; /* for the errors that only the ledger can find */
} pav_claim;

/* The hypotheses and then the conclusion, as written. Free with g_ptr_array_unref. */
GPtrArray *pav_statement_conditions(const pav_statement *statement);

/* What a witness calls that variable. A private one may share its name, so each gets a prime for
 * every later one of the same name. Free with g_free. */
char *pav_statement_variable_name(const pav_statement *statement, size_t index);

/* The definitions and calls of them that a statement uses, as PAV_OP_NAMED nodes, outermost first.
 */
GPtrArray *pav_statement_definitions(const pav_statement *statement);

typedef struct pav_document pav_document;

/* `path` may be "-" for standard input. Errors show file:line:column, the line and a caret. */
pav_status pav_document_read(pav_document **document, const char *path, pav_error *error);

/* `path` names the text in messages, and anchors the relative paths of `use`. */
pav_status pav_document_parse(pav_document **document, const char *path, const char *text,
                              pav_error *error);

/* A file built into the library, such as "verify/models/pa.claims". */
pav_status pav_document_bundled(pav_document **document, const char *path, pav_error *error);

void pav_document_free(pav_document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_document, pav_document_free)

/* The document's nodes, as the parent of a pool to work in. */
const pav_pool *pav_document_pool(const pav_document *document);

size_t pav_document_claim_count(const pav_document *document);
const pav_claim *pav_document_claim(const pav_document *document, size_t index);

/* The variable, or definition without parameters, of that name (private ones too), or NULL. */
const pav_expr *pav_document_find(const pav_document *document, const char *name);

/* The public names that pav_document_find knows, in order of declaration. */
const GPtrArray *pav_document_names(const pav_document *document);

typedef struct {
    const char *name;
    const pav_expr *body;
    const pav_expr *const *parameters; /* PAV_OP_VARIABLE nodes */
    size_t parameter_count;
} pav_function;

/* The public definitions with parameters, as pav_function. Free with g_array_unref. */
GArray *pav_document_functions(const pav_document *document);

#endif
