/* Reads a table in each mode, and every cell as text and as a number. */
#include "fuzz.h"

#include "base/table/table.h"

#include <string.h>

static void read_row(pav_table *table) {
    for (size_t column = 0; column < pav_table_columns(table); column++) {
        insist(strlen(pav_table_cell(table, column)) <= pav_table_cells(table)[column].length);
        const char *number = NULL;
        pav_error error = {""};
        if (!succeeded(pav_table_number(&number, table, column, &error), &error))
            continue;
        char *end = NULL;
        g_ascii_strtod(number, &end);
        insist(end != number && (!*end || *end == '/'));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pav_table_options options = {.known = (const char *[]){"r", "delta", NULL},
                                 .header = (pav_header)(size % 3)};
    g_autoptr(pav_table) table = NULL;
    pav_error error = {""};
    if (!succeeded(pav_table_open(&table, as_file(data, size), &options, &error), &error))
        return 0;
    size_t column = 0;
    succeeded(pav_table_find(&column, table, "delta", &error), &error);
    uint64_t last_line = 0;
    for (bool found = false; succeeded(pav_table_next(&found, table, &error), &error) && found;) {
        insist(pav_table_line(table) > last_line);
        last_line = pav_table_line(table);
        read_row(table);
    }
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    pav_table_notes(notes, table);
    return 0;
}
