/* Tokens of the claims language, and errors that point into its text. */
#ifndef PAV_CLAIMS_SYNTAX_LEXER_H
#define PAV_CLAIMS_SYNTAX_LEXER_H

#include "claims/syntax/place.h"

typedef enum {
    PAV_TOKEN_END,
    PAV_TOKEN_WORD,
    PAV_TOKEN_NUMBER,
    PAV_TOKEN_TEXT,
    PAV_TOKEN_SIGN
} pav_token_kind;

typedef struct {
    pav_token_kind kind;
    const char *start;
    size_t length;
    const char *sign; /* a sign as ASCII, however it was typed */
    const char *line_start;
    unsigned line, column; /* from 1; the column counts characters */
    bool starts_line;
} pav_token;

/* After an error, `status` holds it and every token is the end. */
typedef struct {
    const pav_file *file;
    pav_token token;
    const char *previous_end;
    pav_status status;
    pav_error *error;
} pav_lexer;

/* Reads the first token. */
void pav_lexer_start(pav_lexer *lexer, const pav_file *file, const char *text, pav_error *error);
void pav_lexer_advance(pav_lexer *lexer);

/* Advances, reading the next word as a claim's id, which may start with a digit and hold hyphens.
 */
void pav_lexer_advance_to_id(pav_lexer *lexer);

/* Whether the token is that word or sign. `accept` also moves past it; `expect` fails without it.
 */
bool pav_lexer_at(const pav_lexer *lexer, const char *text);
bool pav_lexer_accept(pav_lexer *lexer, const char *text);
bool pav_lexer_expect(pav_lexer *lexer, const char *text, const char *purpose);

pav_place pav_lexer_place(const pav_lexer *lexer, const pav_token *token);

/* Records the first error, with a caret under `at`. Returns NULL, for parsers to pass on. */
void *pav_lexer_fail(pav_lexer *lexer, const pav_token *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Fails with "expected WHAT, not TOKEN". */
void *pav_lexer_fail_expecting(pav_lexer *lexer, const char *what, const char *advice);

/* A word as typed, or a quoted text without its quotes and escapes. Free with g_free. */
char *pav_token_text(const pav_token *token);

#endif
