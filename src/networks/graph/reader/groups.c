#include "networks/graph/graph.h"
#include "networks/graph/reader/reader.h"

static const char *const group_names[2][4] = {{"red", "r", "minority"}, {"blue", "b", "majority"}};

static bool is_label(const char *text, size_t length, const char *label) {
    for (size_t i = 0; i < length; i++)
        if (text[i] != label[i] && g_ascii_tolower(text[i]) != g_ascii_tolower(label[i]))
            return false;
    return !label[length];
}

static bool find_label(uint8_t *label, const pav_reader *reader, const char *text, size_t length) {
    for (*label = 0; *label < 2; ++*label)
        if (reader->labels[*label] && is_label(text, length, reader->labels[*label]))
            return true;
    return false;
}

static GString *normal_label(const char *text) {
    GString *label = g_string_new(text);
    pav_name_normalise(label);
    return label;
}

pav_status pav_reader_label(uint8_t *label, pav_reader *reader, pav_table *table, size_t column,
                            pav_error *error) {
    const pav_cell *cell = &pav_table_cells(table)[column];
    if (find_label(label, reader, cell->text, cell->length))
        return PAV_OK;
    if (pav_cell_is_missing(cell))
        return pav_table_fail(error, table, column, "this node has no group");
    g_autoptr(GString) text = normal_label(pav_table_cell(table, column));
    if (find_label(label, reader, text->str, text->len))
        return PAV_OK;
    char **labels = reader->labels;
    g_autoptr(GString) red =
        reader->format->red && !labels[0] ? normal_label(reader->format->red) : NULL;
    *label = red ? !is_label(text->str, text->len, red->str) : labels[0] != NULL;
    if (!labels[*label])
        labels[*label] = g_strdup(text->str);
    else if (!reader->format->red)
        return pav_table_fail(error, table, column,
                              "this is a third group, after %.60s and %.60s; give --red LABEL, "
                              "which makes every other label blue",
                              labels[0], labels[1]);
    return PAV_OK;
}

static const char *const node_file_names[] = {"node",  "id",     "name",  "label",
                                              "group", "colour", "color", NULL};
enum { NODE_NAMES = 4, GROUP_NAMES = 3 };

static pav_status find_any(size_t *column, const pav_table *table, const char *const *names,
                           size_t count, pav_error *error) {
    for (size_t i = 0; i < count && *column == PAV_NO_COLUMN; i++)
        PAV_TRY(pav_table_find(column, table, names[i], error));
    return PAV_OK;
}

static pav_status choose_node_columns(size_t *node, size_t *group, const pav_table *table,
                                      const char *choice, pav_error *error) {
    *node = *group = PAV_NO_COLUMN;
    if (choice)
        PAV_TRY(pav_reader_column(group, table, "--group-column", choice, error));
    PAV_TRY(find_any(group, table, node_file_names + NODE_NAMES, GROUP_NAMES, error));
    PAV_TRY(find_any(node, table, node_file_names, NODE_NAMES - 1, error));
    size_t first =
        pav_table_has_header(table) && !*pav_table_name(table, 0) && pav_table_columns(table) > 2;
    if (*node == PAV_NO_COLUMN)
        *node = first + (*group == first);
    if (*group == PAV_NO_COLUMN && pav_table_columns(table) == first + 2)
        *group = first + (*node == first);
    if (*group == PAV_NO_COLUMN || *group == *node || *node == pav_table_columns(table))
        return pav_table_fail(error, table, PAV_NO_COLUMN,
                              "a node file needs a column of nodes, and one of groups, which "
                              "--group-column can name");
    return PAV_OK;
}

pav_status pav_reader_read_node_file(pav_reader *reader, pav_error *error) {
    g_autoptr(pav_table) table = NULL;
    pav_table_options options = {.known = node_file_names, .header = PAV_HEADER_DETECT};
    PAV_TRY(pav_table_open(&table, reader->format->node_file, &options, error));
    size_t node = 0, group = 0;
    PAV_TRY(choose_node_columns(&node, &group, table, reader->format->group_column, error));
    for (;;) {
        bool found = false;
        uint8_t label = 0;
        PAV_TRY(pav_table_next(&found, table, error));
        if (!found)
            break;
        PAV_TRY(pav_ids_read(&reader->ids, table, node, error));
        PAV_TRY(pav_reader_label(&label, reader, table, group, error));
        g_byte_array_append(reader->listed_labels, &label, 1);
    }
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    pav_remark(notes, "read %u nodes from column %zu, and their groups from column %zu",
               reader->listed_labels->len, node + 1, group + 1);
    pav_table_notes(notes, table);
    for (guint i = 0; i < notes->len; i++)
        pav_remark(reader->list->notes, "in %s: %s", pav_table_path(table),
                   (const char *)notes->pdata[i]);
    return PAV_OK;
}

pav_status pav_reader_label_tokens(pav_reader *reader, pav_error *error) {
    uint8_t *labels = reader->token_labels = g_try_malloc(reader->tokens);
    PAV_TRY(pav_graph_memory(labels, error));
    memset(labels, PAV_NO_GROUP, reader->tokens);
    const uint32_t *tokens = reader->ids.tokens + 2 * reader->rows;
    for (guint i = 0; i < reader->listed_labels->len; i++) {
        uint8_t label = reader->listed_labels->data[i];
        if (labels[tokens[i]] == 1 - label)
            return pav_fail(error, PAV_INVALID,
                            "%s: node number %u of this list was listed before, in the other group",
                            reader->format->node_file, i + 1);
        labels[tokens[i]] = label;
    }
    return PAV_OK;
}

/* How clearly a label names a group. A letter could stand for anything, such as b for black. */
enum { UNNAMED, BY_LETTER, BY_WORD };

static int naming(const char *label, pav_group group) {
    if (!label)
        return BY_LETTER;
    g_autofree char *lower = g_ascii_strdown(label, -1);
    return !g_strv_contains(group_names[group], lower) ? UNNAMED : label[1] ? BY_WORD : BY_LETTER;
}

pav_status pav_reader_name_groups(pav_reader *reader, pav_error *error) {
    pav_edge_list *list = reader->list;
    char **labels = reader->labels;
    const char *red = reader->format->red;
    if (red && !labels[0])
        return pav_fail(error, PAV_INVALID, "--red %.60s: no node of %s is in that group", red,
                        list->path);
    if (red) {
        pav_remark(list->notes, "took group %s as red, and any other as blue", labels[0]);
        return PAV_OK;
    }
    size_t nodes = pav_list_nodes(list), second = 0;
    for (size_t i = 0; i < nodes; i++)
        second += list->groups[i];
    /* One word settles it, or two letters do, unless the labels disagree. */
    bool swap = naming(labels[0], PAV_BLUE) + naming(labels[1], PAV_RED) >= BY_WORD;
    list->red_is_guessed =
        swap == (naming(labels[0], PAV_RED) + naming(labels[1], PAV_BLUE) >= BY_WORD);
    /* A tie goes by the labels, so that the order of the rows does not matter. */
    if (list->red_is_guessed)
        swap =
            2 * second == nodes ? g_ascii_strcasecmp(labels[1], labels[0]) < 0 : 2 * second < nodes;
    for (size_t i = 0; swap && i < nodes; i++)
        list->groups[i] ^= 1;
    pav_remark(list->notes, "took group %s as red, and %s as blue%s",
               labels[swap] ? labels[swap] : "(none)", labels[!swap] ? labels[!swap] : "(none)",
               list->red_is_guessed ? ", so that red is not the majority; --red chooses" : "");
    return PAV_OK;
}
