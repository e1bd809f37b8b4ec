/* Gives each role its column: by an option, by a name in the header, or else by position. */
#include "networks/graph/reader/reader.h"

#include "base/spelling.h"

/* Each role's option, and its names in a header, the best first. A count is never guessed. */
static const char *const options[ROLES] = {"source", "target",       "count",        "time",
                                           "run",    "source-group", "target-group", "type"};
static const char *const role_names[ROLES] = {[TIME] = "timestamp,date,time",
                                              [RUN] = "run,run_id,rep,replicate,replication",
                                              [SOURCE_GROUP] = "source_group",
                                              [TARGET_GROUP] = "target_group",
                                              [EDGE_TYPE] = "type"};

/* Names for the source and the target in turn. Edges run from the followed node to its follower. */
static const char *const end_names[] = {
    "source",    "target",      "from",       "to",       "src",      "dst",
    "src",       "dest",        "src",        "tgt",      "source",   "destination",
    "origin",    "destination", "FromNodeId", "ToNodeId", "sender",   "receiver",
    "sender",    "recipient",   "followed",   "follower", "followee", "follower",
    "node1",     "node2",       "node_1",     "node_2",   "id_1",     "id_2",
    "source_id", "target_id",   "from_id",    "to_id",    "citing",   "cited"};

#define NEVER_NODES "^(|Unnamed: 0|index|weight|count|times?|timestamp|date|year|step|key)$"

static const char *choice_for(const pav_edge_format *f, int role) {
    return (const char *[ROLES]){f->source, f->target,       f->count,       f->time,
                                 f->run,    f->source_group, f->target_group}[role];
}

static bool is_position(const char *choice) {
    return *choice && !choice[strspn(choice, "0123456789")];
}

GPtrArray *pav_reader_known_names(const pav_edge_format *format) {
    GPtrArray *known = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(end_names); i++)
        g_ptr_array_add(known, (void *)end_names[i]);
    for (int role = 0; role < ROLES; role++)
        if (choice_for(format, role) && !is_position(choice_for(format, role)))
            g_ptr_array_add(known, (void *)choice_for(format, role));
    g_ptr_array_add(known, NULL);
    return known;
}

pav_status pav_reader_column(size_t *column, const pav_table *table, const char *option,
                             const char *choice, pav_error *error) {
    size_t columns = pav_table_columns(table);
    if (is_position(choice))
        *column = g_ascii_strtoull(choice, NULL, 10) - 1;
    else
        PAV_TRY(pav_table_find(column, table, choice, error));
    if (*column < columns)
        return PAV_OK;
    pav_spelling spelling = {.typed = choice};
    for (size_t i = 0; i < columns; i++)
        pav_spelling_offer(&spelling, pav_table_name(table, i));
    bool nameless = !pav_table_has_header(table) && !is_position(choice);
    return pav_table_fail(error, table, PAV_NO_COLUMN, "--%s %.60s: no such column among the %zu%s",
                          option, choice, columns,
                          nameless ? "; give --header, or else a number" : spelling.advice);
}

/* PAV_NO_COLUMN counts as taken. */
static bool is_taken(const pav_reader *reader, size_t column) {
    return column >= pav_table_columns(reader->table) || pav_reader_role(reader, column) < ROLES;
}

/* Leaves alone a column that is chosen already. */
static pav_status find_free(size_t *column, const pav_reader *reader, const char *name,
                            const char *suffix, pav_error *error) {
    g_autofree char *whole = g_strconcat(name, suffix, NULL);
    size_t found = PAV_NO_COLUMN;
    if (*column == PAV_NO_COLUMN)
        PAV_TRY(pav_table_find(&found, reader->table, whole, error));
    *column = is_taken(reader, found) ? *column : found;
    return PAV_OK;
}

/* What follows the prefix in the free column whose name starts all others with that prefix, as
 * from_author does from_author_country. Otherwise nothing. */
static const char *common_suffix(const pav_reader *reader, const char *prefix) {
    const char *best = NULL;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < pav_table_columns(reader->table); i++) {
            const char *name = pav_table_name(reader->table, i);
            if (g_ascii_strncasecmp(name, prefix, strlen(prefix)) != 0 || is_taken(reader, i))
                continue;
            best = !best || strlen(name) < strlen(best) ? name : best;
            if (pass && g_ascii_strncasecmp(name, best, strlen(best)) != 0)
                return "";
        }
    return best ? best + strlen(prefix) : "";
}

/* A pair of names must supply each end that is still open. Whole names come before prefixes. */
static pav_status take_by_name(pav_reader *reader, pav_error *error) {
    const pav_edge_format *format = reader->format;
    for (int role = format->find_time ? TIME : RUN; role < ROLES; role++) {
        g_auto(GStrv) names = g_strsplit(role_names[role], ",", -1);
        bool wanted = role == EDGE_TYPE ? !format->directed : role <= RUN || !format->node_file;
        for (char **name = names; wanted && *name; name++)
            PAV_TRY(find_free(&reader->columns[role], reader, *name, "", error));
    }
    for (size_t count = G_N_ELEMENTS(end_names), i = 0; i < 2 * count; i += 2) {
        const char *const *pair = &end_names[i % count];
        const char *suffix = i < count ? "" : common_suffix(reader, pair[SOURCE]);
        size_t ends[2] = {reader->columns[SOURCE], reader->columns[TARGET]};
        for (int end = SOURCE; end <= TARGET; end++)
            PAV_TRY(find_free(&ends[end], reader, pair[end], suffix, error));
        if (ends[SOURCE] != PAV_NO_COLUMN && ends[TARGET] != PAV_NO_COLUMN)
            memcpy(reader->columns, ends, sizeof ends);
    }
    return PAV_OK;
}

/* Without a header the first free columns are the ends; with one, only if no others could be. */
static pav_status take_by_position(pav_reader *reader, pav_error *error) {
    const pav_table *table = reader->table;
    int open = !pav_reader_has(reader, SOURCE) + !pav_reader_has(reader, TARGET);
    int found = 0, most = open + (open && pav_table_has_header(table));
    for (size_t i = 0; i < pav_table_columns(table) && found < most; i++)
        if (!is_taken(reader, i) &&
            !(most > open && pav_text_matches(pav_table_name(table, i), NEVER_NODES)) &&
            found++ < open)
            reader->columns[pav_reader_has(reader, SOURCE)] = i;
    if (reader->format->find_time && reader->declared.format == KONECT &&
        !pav_reader_has(reader, TIME) && !is_taken(reader, 3))
        reader->columns[TIME] = 3;
    const char *lone = "an edge needs two columns, parted by commas, semicolons or blanks";
    const char *cause = pav_table_columns(table) < 2 ? lone : PAV_WHICH_COLUMNS;
    return found == open ? PAV_OK : pav_table_fail(error, table, PAV_NO_COLUMN, "%s", cause);
}

static void describe(const pav_reader *reader) {
    const pav_table *table = reader->table;
    g_autoptr(GString) used = g_string_new(NULL);
    g_autoptr(GString) unused = g_string_new(NULL);
    for (size_t i = 0; i < pav_table_columns(table); i++) {
        int role = pav_reader_role(reader, i);
        if (role < ROLES)
            g_string_append_printf(used, ", the %s from column", options[role]);
        const char *name = pav_table_name(table, i);
        g_string_append_printf(role < ROLES ? used : g_string_append(unused, ","), " %zu%s%s%s",
                               i + 1, *name ? " (" : "", name, *name ? ")" : "");
    }
    pav_remark(reader->list->notes, "%sread%s",
               pav_table_has_header(table) ? "" : "found no header; ", used->str + 1);
    const char *advice =
        "give --count if one holds multiplicities, or --run if one tells runs apart";
    if (unused->len)
        pav_remark(reader->list->notes, "columns not read:%s; %s", unused->str + 1, advice);
}

pav_status pav_reader_choose_columns(pav_reader *reader, pav_error *error) {
    memset(reader->columns, 0xFF, sizeof reader->columns);
    for (int role = 0; role < ROLES; role++) {
        const char *choice = choice_for(reader->format, role);
        size_t column = PAV_NO_COLUMN;
        if (choice)
            PAV_TRY(pav_reader_column(&column, reader->table, options[role], choice, error));
        if (choice && is_taken(reader, column))
            return pav_fail(error, PAV_INVALID, "--%s %.60s: that column has another use already",
                            options[role], choice);
        reader->columns[role] = column;
    }
    PAV_TRY(take_by_name(reader, error));
    PAV_TRY(take_by_position(reader, error));
    describe(reader);
    return PAV_OK;
}
