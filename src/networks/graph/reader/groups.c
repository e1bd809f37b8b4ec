/* Two labels of nodes, from the edges' rows or a node file, and which of them is red. */
#include "networks/graph/graph.h"
#include "networks/graph/reader/reader.h"

pav_status pav_reader_label(pav_reader *reader, pav_table *table, size_t column, pav_error *error) {
    const pav_cell *cell = &pav_table_cells(table)[column];
    char **names = reader->label_names;
    uint8_t label = 0;
    while (label < NO_GROUP && !(names[label] && pav_cell_is(cell, names[label])))
        label++;
    if (label == NO_GROUP && !pav_cell_is_missing(cell)) {
        g_autoptr(GString) text = g_string_new(pav_table_cell(table, column));
        g_autoptr(GString) red = g_string_new(reader->format->red);
        pav_name_normalise(text);
        pav_name_normalise(red);
        const char *first = reader->format->red ? red->str : names[0];
        label = first && g_ascii_strcasecmp(text->str, first) != 0;
        if (label && first == names[0] && names[1] && g_ascii_strcasecmp(text->str, names[1]) != 0)
            return pav_table_fail(
                error, table, column,
                "this is a third group, after %.60s and %.60s; --red LABEL makes all others blue",
                names[0], names[1]);
        names[label] = names[label] ? names[label] : g_strdup(text->str);
    }
    g_byte_array_append(reader->labels, &label, 1);
    return PAV_OK;
}

pav_status pav_reader_read_node_file(pav_reader *reader, pav_error *error) {
    enum { NODE_NAMES = 3, GROUP_NAMES = 3 };
    const char *const known[] = {"node", "id", "name", "group", "colour", "color", "label", NULL};
    const char *choice = reader->format->group_column;
    g_autoptr(pav_table) table = NULL;
    pav_table_options options = {.known = known, .header = PAV_HEADER_DETECT};
    PAV_TRY(pav_table_open(&table, reader->format->node_file, &options, error));
    size_t node = PAV_NO_COLUMN, group = PAV_NO_COLUMN, columns = pav_table_columns(table);
    PAV_TRY(choice ? pav_reader_column(&group, table, "group-column", choice, error) : PAV_OK);
    for (size_t i = 0; i < NODE_NAMES + GROUP_NAMES; i++)
        if ((i < NODE_NAMES ? node : group) == PAV_NO_COLUMN)
            PAV_TRY(pav_table_find(i < NODE_NAMES ? &node : &group, table, known[i], error));
    size_t first = pav_table_has_header(table) && !*pav_table_name(table, 0) && columns > 2;
    node = node < columns ? node : first + (group == first);
    group = group < columns || columns != first + 2 ? group : first + (node == first);
    if (group == node || MAX(group, node) >= columns)
        return pav_table_fail(error, table, PAV_NO_COLUMN,
                              "a node file needs a column of nodes, and a --group-column");
    /* The edges' own labels come from pav_reader_label_ends. */
    g_byte_array_set_size(reader->labels, (guint)reader->ids.count);
    for (bool found = true; found;) {
        PAV_TRY(pav_table_next(&found, table, error));
        PAV_TRY(found ? pav_ids_read(&reader->ids, table, node, error) : PAV_OK);
        PAV_TRY(found ? pav_reader_label(reader, table, group, error) : PAV_OK);
    }
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    pav_remark(notes, "read %zu nodes from column %zu, and their groups from column %zu",
               reader->ids.count - 2 * reader->rows, node + 1, group + 1);
    pav_table_notes(notes, table);
    for (guint i = 0; i < notes->len; i++)
        pav_remark(reader->list->notes, "in %s: %s", pav_table_path(table),
                   (char *)notes->pdata[i]);
    return PAV_OK;
}

pav_status pav_reader_label_ends(pav_reader *reader, pav_error *error) {
    const char *node_file = reader->format->node_file;
    const uint32_t *tokens = reader->ids.tokens;
    uint8_t *labels = reader->labels->data;
    size_t ends = 2 * reader->rows;
    g_autofree uint8_t *known = g_try_malloc(reader->ids.bound); /* by token */
    PAV_TRY(pav_graph_memory(known, error));
    memset(known, NO_GROUP, reader->ids.bound);
    for (size_t i = ends; i < reader->ids.count; i++) {
        if (known[tokens[i]] == 1 - labels[i])
            return pav_fail(error, PAV_INVALID,
                            "%s: entry %zu was listed before, in the other group", node_file,
                            i - ends + 1);
        known[tokens[i]] = MIN(known[tokens[i]], labels[i]);
    }
    for (size_t i = 0; i < ends; i++) {
        labels[i] = node_file ? MIN(known[tokens[i]], NO_GROUP) : labels[i];
        /* A value past NO_GROUP marks a node as counted. */
        reader->ungrouped += labels[i] == NO_GROUP && known[tokens[i]] == NO_GROUP;
        known[tokens[i]] |= labels[i] == NO_GROUP;
    }
    return PAV_OK;
}

/* How clearly a label names a group. A letter could stand for anything, such as b for black. */
enum { UNNAMED, BY_LETTER, BY_WORD };

static int naming(const char *label, pav_group group) {
    const char *names = group == PAV_RED ? "^(red|r|minority)$" : "^(blue|b|majority)$";
    return label && !pav_text_matches(label, names) ? UNNAMED
           : label && label[1]                      ? BY_WORD
                                                    : BY_LETTER;
}

pav_status pav_reader_name_groups(pav_reader *reader, pav_error *error) {
    pav_edge_list *list = reader->list;
    char **labels = reader->label_names;
    const char *red = reader->format->red;
    if (red && !labels[0])
        return pav_fail(error, PAV_INVALID, "--red %.60s: no node is in that group", red);
    if (red) {
        pav_remark(list->notes, "took group %s as red, and any other as blue", labels[0]);
        return PAV_OK;
    }
    size_t nodes = list->node_count, second = 0;
    for (size_t i = 0; i < nodes; i++)
        second += list->groups[i];
    /* One word settles it, or two letters do, unless the labels disagree. */
    bool swap = naming(labels[0], PAV_BLUE) + naming(labels[1], PAV_RED) >= BY_WORD;
    list->red_is_guessed =
        swap == (naming(labels[0], PAV_RED) + naming(labels[1], PAV_BLUE) >= BY_WORD);
    /* A tie goes by the labels, so that the order of the rows does not matter. */
    bool tie = 2 * second == nodes;
    if (list->red_is_guessed)
        swap = tie ? g_ascii_strcasecmp(labels[1], labels[0]) < 0 : 2 * second < nodes;
    for (size_t i = 0; swap && i < nodes; i++)
        list->groups[i] ^= 1;
    pav_remark(list->notes, "took group %s as red, and %s as blue%s",
               labels[swap] ? labels[swap] : "(none)", labels[!swap] ? labels[!swap] : "(none)",
               list->red_is_guessed ? ", so that red is not the majority; --red chooses" : "");
    return PAV_OK;
}
