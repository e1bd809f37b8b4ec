/* What the parser's files share. A function that fails leaves the error in the lexer. */
#ifndef PAV_CLAIMS_SYNTAX_PARSER_H
#define PAV_CLAIMS_SYNTAX_PARSER_H

#include "claims/syntax/document.h"
#include "claims/syntax/lexer.h"

typedef struct {
    const char *name;  /* in its scope */
    const char *label; /* as printed: with the prefixes of every `use ... as` above it */
    const pav_expr *value;
    const pav_expr *const *parameters;
    size_t parameter_count;
    bool is_private;
    const char *file;
    unsigned line;
} pav_symbol;

typedef struct {
    GHashTable *by_name;
    GPtrArray *in_order;
} pav_scope;

struct pav_document {
    pav_pool *pool;
    pav_scope *scope;
    GPtrArray *scopes;    /* of every file read */
    GPtrArray *variables; /* every declared pav_variable, by rank */
    GPtrArray *names;
    GArray *claims;
    size_t bytes_read;
    bool has_diff;
};

/* The reading of one file. */
typedef struct pav_parser pav_parser;
struct pav_parser {
    pav_lexer lexer;
    pav_document *document;
    pav_pool *pool;
    pav_scope *scope;
    const pav_parser *user; /* the file whose `use` brought this one in, or NULL */
    unsigned use_depth;
    const char *prefix;
    const char *identity; /* the file's canonical path */
    bool bundled;
    GHashTable *modules;    /* scopes already read, by prefix and identity */
    GHashTable *claim_ids;  /* those seen so far */
    GHashTable *parameters; /* of the definition being read: names to variable nodes */
    unsigned nesting;
    pav_token first_diff; /* in the claim being read */
};

/* statement.c */

/* Reads `text` into a new scope. `parser` comes with everything from `document` to `modules`. */
pav_status pav_parse_file(pav_parser *parser, const char *path, const char *text, pav_error *error);

/* Takes a word that is free to be a name, or fails. */
const char *pav_parse_name(pav_parser *parser, const char *what);
bool pav_is_keyword(const pav_lexer *lexer);
const pav_symbol *pav_scope_find(const pav_scope *scope, const char *name);
void pav_parser_declare(pav_parser *parser, const pav_token *at, pav_symbol symbol);

/* The token's text, kept by the pool. */
const char *pav_parser_token_text(pav_parser *parser);

/* expression.c */

const pav_expr *pav_parse_formula(pav_parser *parser);
const pav_expr *pav_parse_condition(pav_parser *parser);

/* Takes `inf` with any sign, and returns that sign; 0 if something else comes. */
int pav_parse_infinity(pav_parser *parser);

/* `e`, which may be NULL. Fails once that, or the file, has passed a limit on size. */
const pav_expr *pav_parser_within_limits(pav_parser *parser, const pav_expr *e);

/* claim.c and use.c, each at its keyword */

void pav_parse_claim(pav_parser *parser);
void pav_parse_use(pav_parser *parser, bool is_private);

/* source.c */

/* The text of a file, or of standard input for "-". Free with g_free. */
pav_status pav_claims_text_read(char **text, const char *path, pav_error *error);
enum { PAV_MAX_SOURCE_BYTES = 16 << 20 };

#endif
