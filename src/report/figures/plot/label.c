#include "report/figures/plot/label.h"

#include "report/markup.h"

#include <string.h>

/* Not every SVG reader shifts a baseline, so a script moves by dy, and a space of no width moves
 * back. */
static const char *const tags[][2][2] = {
    [PAV_LABEL_PLAIN] = {{"_", ""}, {"^", ""}},
    [PAV_LABEL_HTML] = {{"<sub>", "</sub>"}, {"<sup>", "</sup>"}},
    [PAV_LABEL_SVG] = {
        {"<tspan dy=\"3\" font-size=\"9\">", "</tspan><tspan dy=\"-3\">&#8203;</tspan>"},
        {"<tspan dy=\"-5\" font-size=\"9\">", "</tspan><tspan dy=\"5\">&#8203;</tspan>"}}};

/* The "_" or "^" of the first script, or the end. */
static const char *next_script(const char *at) {
    while (*at && !(strchr("_^", *at) && at[1] == '{' && strchr(at, '}')))
        at++;
    return at;
}

static void append_part(GString *out, const char *from, const char *to) {
    g_autofree char *part = g_strndup(from, (gsize)(to - from));
    pav_append_xml(out, part);
}

void pav_label_append(GString *out, const char *label, pav_label_form form) {
    for (;;) {
        const char *script = next_script(label);
        append_part(out, label, script);
        if (!*script)
            return;
        const char *end = strchr(script, '}'), *const *tag = tags[form][*script == '^'];
        append_part(g_string_append(out, tag[0]), script + 2, end);
        g_string_append(out, tag[1]);
        label = end + 1;
    }
}

double pav_label_width(const char *label) {
    double letters = (double)g_utf8_strlen(label, -1);
    for (const char *at = next_script(label); *at; at = next_script(at + 1))
        letters -= 3;
    return 0.58 * PAV_LABEL_SIZE * letters;
}

void pav_label_draw(GString *out, double x, double y, const char *anchor, int angle,
                    const char *label) {
    g_string_append_printf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\"", x, y, anchor);
    if (angle)
        g_string_append_printf(out, " transform=\"rotate(%d %.1f %.1f)\"", -angle, x, y);
    pav_label_append(g_string_append_c(out, '>'), label, PAV_LABEL_SVG);
    g_string_append(out, "</text>\n");
}
