#include "networks/graph/reader/reader.h"

#include "base/spelling.h"

/* A role's option, and the header's name for it, which a count never goes by. */
static const struct {
    const char *option, *name, *title;
} roles[PAV_COLUMN_ROLES] = {{"--source", NULL, "source"},
                             {"--target", NULL, "target"},
                             {"--count", NULL, "multiplicity"},
                             {"--run", "run", "run"},
                             {"--source-group", "source_group", "source's group"},
                             {"--target-group", "target_group", "target's group"},
                             {NULL, "type", NULL}};

/* Names for the source and the target. Edges run from the followed node to its follower. */
static const char *const end_names[][2] = {{"source", "target"},
                                           {"from", "to"},
                                           {"src", "dst"},
                                           {"src", "dest"},
                                           {"src", "tgt"},
                                           {"source", "destination"},
                                           {"origin", "destination"},
                                           {"FromNodeId", "ToNodeId"},
                                           {"sender", "receiver"},
                                           {"sender", "recipient"},
                                           {"followed", "follower"},
                                           {"followee", "follower"},
                                           {"node1", "node2"},
                                           {"node_1", "node_2"},
                                           {"id_1", "id_2"},
                                           {"source_id", "target_id"},
                                           {"from_id", "to_id"},
                                           {"citing", "cited"}};

static const char *const other_run_names[] = {"run_id", "rep", "replicate", "replication"};

static const char *const never_nodes[] = {"",     "Unnamed: 0", "index", "weight", "count", "times",
                                          "time", "timestamp",  "date",  "year",   "step",  "key"};

static const char *choice_for(const pav_edge_format *format, pav_column_role role) {
    const char *choices[PAV_COLUMN_ROLES] = {format->source,       format->target,
                                             format->count,        format->run,
                                             format->source_group, format->target_group};
    return choices[role];
}

static bool is_position(const char *choice) {
    return *choice && !choice[strspn(choice, "0123456789")];
}

GPtrArray *pav_reader_known_names(const pav_edge_format *format) {
    GPtrArray *known = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(end_names); i++)
        for (int end = 0; end < 2; end++)
            g_ptr_array_add(known, (void *)end_names[i][end]);
    for (pav_column_role role = 0; role < PAV_COLUMN_ROLES; role++) {
        const char *choice = choice_for(format, role);
        if (choice && !is_position(choice))
            g_ptr_array_add(known, (void *)choice);
    }
    g_ptr_array_add(known, NULL);
    return known;
}

pav_status pav_reader_column(size_t *column, const pav_table *table, const char *option,
                             const char *choice, pav_error *error) {
    size_t columns = pav_table_columns(table);
    if (is_position(choice)) {
        *column = g_ascii_strtoull(choice, NULL, 10) - 1;
        return *column < columns
                   ? PAV_OK
                   : pav_table_fail(error, table, PAV_NO_COLUMN,
                                    "%s %.60s: the columns are numbered from 1 to %zu", option,
                                    choice, columns);
    }
    PAV_TRY(pav_table_find(column, table, choice, error));
    if (*column != PAV_NO_COLUMN)
        return PAV_OK;
    pav_spelling spelling = {.typed = choice};
    for (size_t i = 0; i < columns; i++)
        pav_spelling_offer(&spelling, pav_table_name(table, i));
    return pav_table_fail(error, table, PAV_NO_COLUMN, "%s %.60s: no column has that name%s",
                          option, choice,
                          pav_table_has_header(table)
                              ? spelling.advice
                              : "; give --header if this row names the columns, or else a number");
}

static bool is_taken(const pav_reader *reader, size_t column) {
    for (int role = 0; role < PAV_COLUMN_ROLES; role++)
        if (reader->columns[role] == column)
            return true;
    return false;
}

static pav_status find_free(size_t *column, const pav_reader *reader, const char *name,
                            pav_error *error) {
    size_t found = PAV_NO_COLUMN;
    PAV_TRY(pav_table_find(&found, reader->table, name, error));
    *column = is_taken(reader, found) ? PAV_NO_COLUMN : found;
    return PAV_OK;
}

/* Takes a pair of names for the ends, if it supplies each end that is still open. */
static pav_status try_pair(pav_reader *reader, const char *const *names, pav_error *error) {
    size_t ends[2] = {reader->columns[0], reader->columns[1]};
    for (int end = 0; end < 2; end++)
        if (ends[end] == PAV_NO_COLUMN)
            PAV_TRY(find_free(&ends[end], reader, names[end], error));
    if (ends[0] != PAV_NO_COLUMN && ends[1] != PAV_NO_COLUMN)
        memcpy(reader->columns, ends, sizeof ends);
    return PAV_OK;
}

/* Pairs like from_author and to_author. The shortest wins: from_author_country describes it. */
static pav_status try_prefixes(pav_reader *reader, const char *const *prefixes, pav_error *error) {
    const char *best = NULL;
    size_t length = strlen(prefixes[0]);
    for (size_t i = 0; i < pav_table_columns(reader->table); i++) {
        const char *name = pav_table_name(reader->table, i);
        if (g_ascii_strncasecmp(name, prefixes[0], length) == 0 && !is_taken(reader, i) &&
            (!best || strlen(name) < strlen(best)))
            best = name;
    }
    for (size_t i = 0; best && i < pav_table_columns(reader->table); i++) {
        const char *name = pav_table_name(reader->table, i);
        if (g_ascii_strncasecmp(name, prefixes[0], length) == 0 && !is_taken(reader, i) &&
            g_ascii_strncasecmp(name, best, strlen(best)) != 0)
            best = NULL;
    }
    g_autofree char *partner = best ? g_strconcat(prefixes[1], best + length, NULL) : NULL;
    return best ? try_pair(reader, (const char *[]){best, partner}, error) : PAV_OK;
}

static bool could_hold_nodes(const pav_reader *reader, size_t column) {
    for (size_t i = 0; pav_table_has_header(reader->table) && i < G_N_ELEMENTS(never_nodes); i++)
        if (g_ascii_strcasecmp(pav_table_name(reader->table, column), never_nodes[i]) == 0)
            return false;
    return !is_taken(reader, column);
}

/* Without a header the first free columns are the ends; with one, only if no others could be. */
static pav_status take_by_position(pav_reader *reader, pav_error *error) {
    size_t *ends = reader->columns;
    bool guessed = false, spare = false;
    for (size_t i = 0; i < pav_table_columns(reader->table); i++) {
        if (!could_hold_nodes(reader, i))
            continue;
        size_t *end = &ends[ends[0] != PAV_NO_COLUMN];
        spare |= *end != PAV_NO_COLUMN;
        guessed |= !spare;
        *end = spare ? *end : i;
    }
    if (pav_table_columns(reader->table) < 2)
        return pav_table_fail(error, reader->table, PAV_NO_COLUMN,
                              "an edge needs two columns, parted by commas, semicolons or blanks");
    if (ends[0] == PAV_NO_COLUMN || ends[1] == PAV_NO_COLUMN ||
        (guessed && spare && pav_table_has_header(reader->table)))
        return pav_table_fail(error, reader->table, PAV_NO_COLUMN,
                              "which columns hold the nodes? Give --source and --target%s",
                              pav_table_is_matrix(reader->table)
                                  ? ", or save an adjacency matrix as an edge list"
                                  : "");
    return PAV_OK;
}

static void append_column(GString *text, const pav_table *table, size_t column) {
    g_string_append_printf(text, "%zu", column + 1);
    if (*pav_table_name(table, column))
        g_string_append_printf(text, " (%s)", pav_table_name(table, column));
}

static void describe(const pav_reader *reader) {
    const pav_table *table = reader->table;
    GString *used = g_string_new(pav_table_has_header(table) ? "read " : "found no header; read ");
    for (int role = 0; role < PAV_COLUMN_TYPE; role++)
        if (reader->columns[role] != PAV_NO_COLUMN) {
            g_string_append_printf(used, "%sthe %s from column ", role ? ", " : "",
                                   roles[role].title);
            append_column(used, table, reader->columns[role]);
        }
    g_ptr_array_add(reader->list->notes, g_string_free(used, FALSE));
    g_autoptr(GString) unused = g_string_new(NULL);
    for (size_t i = 0; i < pav_table_columns(table); i++)
        if (!is_taken(reader, i))
            append_column(g_string_append(unused, unused->len ? ", " : ""), table, i);
    if (unused->len)
        pav_remark(reader->list->notes, "columns not read: %s%s%s", unused->str,
                   reader->format->count ? "" : "; give --count if one holds multiplicities",
                   reader->columns[PAV_COLUMN_RUN] == PAV_NO_COLUMN
                       ? "; give --run if one tells runs apart"
                       : "");
}

static pav_status take_given(pav_reader *reader, pav_error *error) {
    for (pav_column_role role = 0; role < PAV_COLUMN_ROLES; role++) {
        const char *choice = choice_for(reader->format, role);
        size_t column = PAV_NO_COLUMN;
        if (!choice)
            continue;
        PAV_TRY(pav_reader_column(&column, reader->table, roles[role].option, choice, error));
        if (is_taken(reader, column))
            return pav_fail(error, PAV_INVALID, "%s %.60s: that column has another use already",
                            roles[role].option, choice);
        reader->columns[role] = column;
    }
    return PAV_OK;
}

pav_status pav_reader_choose_columns(pav_reader *reader, pav_error *error) {
    size_t *columns = reader->columns;
    for (int role = 0; role < PAV_COLUMN_ROLES; role++)
        columns[role] = PAV_NO_COLUMN;
    PAV_TRY(take_given(reader, error));
    for (int role = PAV_COLUMN_RUN; role < PAV_COLUMN_ROLES; role++) {
        bool is_group = role == PAV_COLUMN_SOURCE_GROUP || role == PAV_COLUMN_TARGET_GROUP;
        if (columns[role] == PAV_NO_COLUMN && !(is_group && reader->format->node_file))
            PAV_TRY(find_free(&columns[role], reader, roles[role].name, error));
    }
    for (size_t i = 0;
         i < G_N_ELEMENTS(other_run_names) && columns[PAV_COLUMN_RUN] == PAV_NO_COLUMN; i++)
        PAV_TRY(find_free(&columns[PAV_COLUMN_RUN], reader, other_run_names[i], error));
    for (size_t i = 0; i < G_N_ELEMENTS(end_names); i++)
        PAV_TRY(try_pair(reader, end_names[i], error));
    for (size_t i = 0; i < G_N_ELEMENTS(end_names); i++)
        PAV_TRY(try_prefixes(reader, end_names[i], error));
    PAV_TRY(take_by_position(reader, error));

    int groups = (columns[PAV_COLUMN_SOURCE_GROUP] != PAV_NO_COLUMN) +
                 (columns[PAV_COLUMN_TARGET_GROUP] != PAV_NO_COLUMN);
    if (groups == 1 || (groups && reader->format->node_file))
        return pav_fail(error, PAV_INVALID,
                        "groups need either --groups, or both --source-group and --target-group");
    describe(reader);
    return PAV_OK;
}
