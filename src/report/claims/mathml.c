#include "report/claims/mathml.h"

#include <stdbool.h>
#include <string.h>

enum { MOST_SYMBOLS = 32, MOST_IN_FRACTION = 60 };

/* g_str_has_prefix would measure the whole text. */
static bool starts(const char *text, const char *tag) {
    return strncmp(text, tag, strlen(tag)) == 0;
}

/* Returns the end of the element, and counts the characters that it shows. The printer writes no
 * empty tags. */
static const char *skip_element(const char *at, size_t *symbols) {
    *symbols = 0;
    int depth = 0;
    do {
        if (*at == '<')
            depth += at[1] == '/' ? -1 : 1;
        else
            ++*symbols;
        at = 1 + (*at == '<' ? strchr(at, '>') : *at == '&' ? strchr(at, ';') : at);
    } while (depth > 0);
    return at;
}

/* Cut off from its neighbours, a sign would lose its spacing and a bracket its partner's size. */
static void hold_operator(GString *held, const char *from, const char *to, bool first) {
    from += strlen("<mo>");
    const char *attribute = strchr("()|", *from) ? " stretchy=\"false\""
                            : first              ? ""
                                                 : " form=\"infix\"";
    g_string_append_printf(held, "<mo%s>%.*s", attribute, (int)(to - from), from);
}

static void piece(GString *out, GString *held, const char *from, const char *to) {
    g_string_append_printf(out, "<math>%s%.*s</math>", held->str, (int)(to - from), from);
    g_string_truncate(held, 0);
}

static const char *cut(GString *out, GString *held, const char *element, bool grouped);

/* The style sheet stacks the two parts and rules the line, and each part can wrap. */
static void cut_fraction(GString *out, GString *held, const char *part) {
    piece(out, held, part, part);
    g_string_append(out, "<span class=\"fraction\"><span>");
    part = cut(out, held, part, false);
    cut(g_string_append(out, "</span><span>"), held, part, false);
    g_string_append(out, "</span></span>");
}

/* `held` has the operators that go in front. A first operand is not grouped, so that the terms of
 * a + b + c are equals. */
static const char *cut(GString *out, GString *held, const char *element, bool grouped) {
    size_t symbols = 0;
    const char *end = skip_element(element, &symbols);
    if (symbols > MOST_IN_FRACTION && starts(element, "<mfrac>")) {
        cut_fraction(g_string_append(out, "<span>"), held, element + strlen("<mfrac>"));
        g_string_append(out, "</span>");
        return end;
    }
    if (symbols <= MOST_SYMBOLS || !starts(element, "<mrow>")) {
        piece(out, held, element, end);
        return end;
    }
    g_string_append(out, grouped ? "<span>" : "");
    const char *first = element + strlen("<mrow>");
    size_t operands = 0;
    for (const char *child = first, *next = NULL; child[1] != '/'; child = next) {
        if (starts(child, "<mo>")) {
            next = skip_element(child, &symbols);
            hold_operator(held, child, next, child == first);
        } else {
            next = cut(out, held, child, operands++ > 0);
        }
    }
    if (held->len)
        piece(out, held, end, end);
    g_string_append(out, grouped ? "</span>" : "");
    return end;
}

void pav_append_math(GString *out, const char *mathml) {
    g_autoptr(GString) held = g_string_new(NULL);
    g_autofree char *row = g_strconcat("<mrow>", mathml, "</mrow>", NULL);
    cut(out, held, row, false);
}
