/* Holds the ledger against the inventories of proofs-notes/, so that no statement drops out. */
#include "support/test.h"

#include "claims/ledger/ledger.h"

static pav_ledger *builtin_ledger(void) {
    pav_ledger *ledger = pav_ledger_new();
    pav_error error;
    assert_ok(pav_ledger_add_builtin(ledger, &error), &error);
    assert_ok(pav_ledger_select(ledger, NULL, &error), &error);
    return ledger;
}

/* Marks the claims that each `glob` of a cell matches, and counts the globs. */
static int mark_claims(GHashTable *listed, const pav_ledger *ledger, const char *cell) {
    g_auto(GStrv) pieces = g_strsplit(cell, "`", -1);
    int globs = 0;
    for (guint i = 1; i < g_strv_length(pieces); i += 2, globs++) {
        bool found = false;
        for (size_t j = 0; j < pav_ledger_count(ledger); j++)
            if (pav_id_is_selected(pav_ledger_ruling(ledger, j)->id,
                                   (const char *[]){pieces[i], NULL})) {
                g_hash_table_add(listed, (void *)pav_ledger_ruling(ledger, j));
                found = true;
            }
        require(found, "the inventory names %s, which is not in the ledger", pieces[i]);
    }
    return globs;
}

static void read_inventory(GHashTable *listed, const pav_ledger *ledger, const char *path) {
    g_auto(GStrv) lines = g_strsplit(test_read(test_source_path(path)), "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line != '|' || g_str_has_prefix(*line, "|--"))
            continue;
        g_auto(GStrv) cells = g_regex_split_simple("(?<!\\\\)\\|", *line, 0, 0);
        require(g_strv_length(cells) == 5, "not three cells: %s", *line);
        require(mark_claims(listed, ledger, cells[2]) || *g_strstrip(cells[3]),
                "no claim and no reason: %s", *line);
    }
}

TEST(the_inventories_and_the_ledger_list_the_same_claims) {
    g_autoptr(pav_ledger) ledger = builtin_ledger();
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    read_inventory(listed, ledger, "proofs-notes/inventory-dmpa.md");
    read_inventory(listed, ledger, "proofs-notes/inventory-pa.md");
    for (size_t i = 0; i < pav_ledger_count(ledger); i++)
        require(g_hash_table_contains(listed, pav_ledger_ruling(ledger, i)),
                "%s is in no inventory", pav_ledger_ruling(ledger, i)->id);
}

static const struct {
    const char *paper, *prefix;
    int first, last;
} equations[] = {{"dmpa", "", 1, 26},  {"dmpa", "", 36, 36}, {"dmpa", "", 45, 45},
                 {"dmpa", "", 54, 60}, {"dmpa", "", 67, 67}, {"dmpa", "", 74, 78},
                 {"pa", "1.", 1, 2},   {"pa", "2.", 1, 4},   {"pa", "3.", 1, 22},
                 {"pa", "A.", 1, 12}};

TEST_EACH(every_numbered_equation_has_a_row, equations) {
    const char *inventory = test_read(
        test_source_path(test_format("proofs-notes/inventory-%s.md", equations[_i].paper)));
    for (int number = equations[_i].first; number <= equations[_i].last; number++)
        require(
            g_regex_match_simple(test_format("^\\|[^|]*\\Q(%s%d)\\E", equations[_i].prefix, number),
                                 inventory, G_REGEX_MULTILINE, 0),
            "no row for (%s%d)", equations[_i].prefix, number);
}

TEST(every_claim_is_described_and_every_erratum_corrected) {
    g_autoptr(pav_ledger) ledger = builtin_ledger();
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < pav_ledger_count(ledger); i++) {
        const pav_ruling *claim = pav_ledger_ruling(ledger, i);
        require(g_str_has_prefix(claim->id, "dmpa.") || g_str_has_prefix(claim->id, "pa."), "%s",
                claim->id);
        require(g_hash_table_add(ids, (void *)claim->id), "%s is used twice", claim->id);
        require(claim->title && claim->cite && claim->has_expectation,
                "%s lacks a title, cite or expect", claim->id);
        require(claim->expected != PAV_UNDECIDED, "%s expects nothing", claim->id);
        if (claim->expected != PAV_REFUTED && claim->expected != PAV_REJECTED)
            continue;
        const pav_entry *correction = pav_ruling_entry(claim)->correction;
        require(claim->note && correction, "%s lacks a note or a correction", claim->id);
        require(correction->ruling.expected == PAV_PROVED ||
                    correction->ruling.expected == PAV_SUPPORTED,
                "%s does not pass", correction->ruling.id);
    }
}
