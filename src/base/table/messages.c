/* Errors that show their place, and notes on what was not read as it stands. */
#include "base/excerpt.h"
#include "base/table/state.h"

#include <inttypes.h>

void pav_table_blame_at(pav_error *error, const pav_table *table, const char *place,
                        const char *message) {
    const char *start = place ? place : table->row.start;
    uint64_t line = table->line + pav_lines_between(table->row.start, start);
    while (start > table->row.start && !strchr("\r\n", start[-1]))
        start--;
    g_autoptr(GString) text = g_string_new(NULL);
    if (place) {
        g_autofree char *before = g_utf8_make_valid(start, place - start);
        g_string_printf(text, ":%ld", g_utf8_strlen(before, -1) + 1);
    }
    g_string_append_printf(text, ": %s", message);
    pav_excerpt_append(text, start, place);
    pav_error_set(error, "%s:%" PRIu64 "%s", table->source.path, line, text->str);
}

void pav_table_blame(pav_error *error, const pav_table *table, size_t column, const char *format,
                     ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pav_table_blame_at(error, table,
                       column < table->row.count ? table->row.cells[column].text : NULL, message);
}

static void note_lines(GPtrArray *notes, const char *verb, pav_line_count lines,
                       const char *const nouns[2]) {
    bool many = lines.count > 1;
    if (lines.count)
        g_ptr_array_add(notes,
                        g_strdup_printf("%s %" PRIu64 " %s (%sline %" PRIu64 ")", verb, lines.count,
                                        nouns[many], many ? "the first on " : "", lines.first));
}

void pav_table_notes(GPtrArray *notes, const pav_table *table) {
    static const char *const kinds[PAV_SKIP_KINDS][2] = {
        {"line above the table", "lines above the table"},
        {"comment", "comments"},
        {"empty row", "empty rows"},
        {"repeat of the header", "repeats of the header"}};
    static const char *const broken[] = {"row with a line break in quotes",
                                         "rows with line breaks in quotes"};
    for (int kind = 0; kind < PAV_SKIP_KINDS; kind++)
        note_lines(notes, "skipped", table->skipped[kind], kinds[kind]);
    note_lines(notes, "read", table->broken, broken);
    if (table->used_commas)
        g_ptr_array_add(notes, g_strdup("read commas in numbers as decimal marks"));
}
