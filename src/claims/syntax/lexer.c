#include "claims/syntax/lexer.h"

#include "base/rational.h"
#include "claims/syntax/notation.h"

#include <string.h>

enum { MAX_WORD_LENGTH = 200 };

/* Longer signs first. A null reading is a slip that has advice, where a shorter sign would match.
 */
static const struct {
    const char *typed, *reading;
} signs[] = {
    {"<=>", NULL},    {"<->", NULL},   {"**", NULL},    {"==", NULL},     {"=>", NULL},
    {"->", NULL},     {"=<", NULL},    {"<>", NULL},    {"!!", NULL},     {"//", NULL},
    {"<=", "<="},     {">=", ">="},    {"!=", "!="},    {"<", "<"},       {">", ">"},
    {"=", "="},       {"~", "~"},      {"+", "+"},      {"-", "-"},       {"*", "*"},
    {"/", "/"},       {"^", "^"},      {"(", "("},      {")", ")"},       {"[", "["},
    {"]", "]"},       {",", ","},      {"!", "!"},      {"\u2212", "-"},  {"\u2013", "-"},
    {"\u00d7", "*"},  {"\u00b7", "*"}, {"\u22c5", "*"}, {"\u2264", "<="}, {"\u2265", ">="},
    {"\u2260", "!="}, {"\u2248", "~"},
};

pav_place pav_lexer_place(const pav_lexer *lexer, const pav_token *token) {
    return (pav_place){lexer->file, token->line_start, token->start, token->line, token->column};
}

void *pav_lexer_fail(pav_lexer *lexer, const pav_token *at, const char *format, ...) {
    if (lexer->status != PAV_OK)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pav_place place = pav_lexer_place(lexer, at);
    lexer->status = pav_place_fail(lexer->error, PAV_INVALID, &place, "%s", message);
    lexer->token.kind = PAV_TOKEN_END;
    return NULL;
}

void *pav_lexer_fail_expecting(pav_lexer *lexer, const char *what, const char *advice) {
    const pav_token *token = &lexer->token;
    if (token->kind == PAV_TOKEN_END)
        return pav_lexer_fail(lexer, token, "expected %s, but the file ends", what);
    return pav_lexer_fail(lexer, token, "expected %s, not '%.*s'%s", what,
                          (int)MIN(token->length, 40), token->start, advice);
}

static bool is_line_end(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

/* Moves the token's start forward within its line. */
static void move(pav_token *token, size_t bytes) {
    for (; bytes > 0; bytes--)
        token->column += (*token->start++ & 0xc0) != 0x80;
}

/* White space includes the no-break spaces and byte-order marks that come with pasted text. */
static bool is_blank(const char *at) {
    gunichar character = g_utf8_get_char_validated(at, -1);
    return g_unichar_isspace(character) || character == 0xfeff || character == 0x200b;
}

static void skip_blanks(pav_token *token) {
    for (const char *at = token->start; *at == '#' || is_blank(at); at = token->start) {
        move(token, *at == '#' ? strcspn(at, "\r\n") : (size_t)(g_utf8_next_char(at) - at));
        if (is_line_end(at)) {
            token->line++;
            token->column = 1;
            token->line_start = token->start;
            token->starts_line = true;
        }
    }
}

static bool is_word_character(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

static void scan_word(pav_lexer *lexer, const char *joiners) {
    pav_token *token = &lexer->token;
    const char *at = token->start;
    while (is_word_character(*at) || (*at && strchr(joiners, *at) && is_word_character(at[1])))
        at++;
    token->kind = PAV_TOKEN_WORD;
    token->length = (size_t)(at - token->start);
    if (token->length > MAX_WORD_LENGTH)
        pav_lexer_fail(lexer, token, "a name may have at most %d characters", MAX_WORD_LENGTH);
}

static bool is_escape(const char *at) {
    return *at == '\\' && (at[1] == '"' || at[1] == '\\');
}

static void scan_text(pav_lexer *lexer) {
    pav_token *token = &lexer->token;
    const char *at = token->start + 1;
    while (*at && !strchr("\"\r\n", *at))
        at += is_escape(at) ? 2 : 1;
    token->kind = PAV_TOKEN_TEXT;
    token->length = (size_t)(at - token->start) + 1;
    if (*at != '"')
        pav_lexer_fail(lexer, token, "this text has no closing quote on its line");
    else if (!g_utf8_validate_len(token->start, token->length, NULL))
        pav_lexer_fail(lexer, token, "this text is not UTF-8; save the file as UTF-8");
}

static void scan_sign(pav_lexer *lexer) {
    pav_token *token = &lexer->token;
    size_t i = 0;
    while (i < G_N_ELEMENTS(signs) &&
           strncmp(token->start, signs[i].typed, strlen(signs[i].typed)) != 0)
        i++;
    if (i < G_N_ELEMENTS(signs) && signs[i].reading) {
        token->kind = PAV_TOKEN_SIGN;
        token->length = strlen(signs[i].typed);
        token->sign = signs[i].reading;
        return;
    }
    g_autofree char *advice = pav_notation_advice(token->start);
    pav_lexer_fail(lexer, token, "this is not part of the claims language%s%s", advice ? "; " : "",
                   advice ? advice : "");
}

static void advance(pav_lexer *lexer, bool to_id) {
    if (lexer->status != PAV_OK)
        return;
    pav_token *token = &lexer->token;
    move(token, token->length);
    lexer->previous_end = token->start;
    token->starts_line = false;
    pav_token end = *token;
    skip_blanks(token);
    char first = *token->start;
    if (!first) {
        /* An error at the end then points just past the last token, not at an empty line. */
        *token = end;
        token->kind = PAV_TOKEN_END;
        token->length = 0;
    } else if (is_word_character(first) && (to_id || !g_ascii_isdigit(first))) {
        scan_word(lexer, to_id ? ".-" : ".");
    } else if (first == '"') {
        scan_text(lexer);
    } else if (g_ascii_isdigit(first) || (first == '.' && g_ascii_isdigit(token->start[1]))) {
        token->kind = PAV_TOKEN_NUMBER;
        token->length = pav_decimal_length(token->start);
    } else {
        scan_sign(lexer);
    }
}

void pav_lexer_advance(pav_lexer *lexer) {
    advance(lexer, false);
}

void pav_lexer_advance_to_id(pav_lexer *lexer) {
    advance(lexer, true);
}

void pav_lexer_start(pav_lexer *lexer, const pav_file *file, const char *text, pav_error *error) {
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    *lexer = (pav_lexer){.file = file,
                         .token = {.start = text, .line_start = text, .line = 1, .column = 1},
                         .error = error};
    pav_lexer_advance(lexer);
}

bool pav_lexer_at(const pav_lexer *lexer, const char *text) {
    const pav_token *token = &lexer->token;
    if (token->kind == PAV_TOKEN_SIGN)
        return strcmp(token->sign, text) == 0;
    return token->kind == PAV_TOKEN_WORD && strncmp(token->start, text, token->length) == 0 &&
           !text[token->length];
}

bool pav_lexer_accept(pav_lexer *lexer, const char *text) {
    bool found = pav_lexer_at(lexer, text);
    if (found)
        pav_lexer_advance(lexer);
    return found;
}

bool pav_lexer_expect(pav_lexer *lexer, const char *text, const char *purpose) {
    if (pav_lexer_accept(lexer, text))
        return true;
    g_autofree char *what = g_strdup_printf("'%s' %s", text, purpose);
    pav_lexer_fail_expecting(lexer, what, "");
    return false;
}

char *pav_token_text(const pav_token *token) {
    if (token->kind != PAV_TOKEN_TEXT)
        return g_strndup(token->start, token->length);
    GString *text = g_string_new(NULL);
    for (const char *at = token->start + 1; at < token->start + token->length - 1; at++) {
        at += is_escape(at);
        g_string_append_c(text, *at);
    }
    return g_string_free(text, FALSE);
}
