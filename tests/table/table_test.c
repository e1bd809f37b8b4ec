#include "base/table/digits.h"
#include "base/table/table.h"
#include "base/table/window.h"
#include "support/test.h"

#include <inttypes.h>

static const char *const known[] = {"r", "delta_in", NULL};

/* The numbers of columns r and delta_in, as "r delta_in;" for each row, then the notes. */
static pav_status read_numbers(GString *out, const char *path, pav_error *error) {
    g_autoptr(pav_table) table = NULL;
    PAV_TRY(pav_table_open(&table, path, &(pav_table_options){.known = known}, error));
    size_t columns[2];
    for (int i = 0; i < 2; i++)
        PAV_TRY(pav_table_find(&columns[i], table, known[i], error));
    if (columns[0] == PAV_NO_COLUMN)
        return pav_table_fail(error, table, PAV_NO_COLUMN, "no column %s", known[0]);
    for (bool found = true; found;) {
        PAV_TRY(pav_table_next(&found, table, error));
        for (int i = 0; found && i < 2 && columns[i] != PAV_NO_COLUMN; i++) {
            const char *text = NULL;
            PAV_TRY(pav_table_number(&text, table, columns[i], error));
            g_string_append_printf(out, "%s%c", text, " ;"[i]);
        }
    }
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    pav_table_notes(notes, table);
    for (guint i = 0; i < notes->len; i++)
        g_string_append_printf(out, "|%s", (char *)notes->pdata[i]);
    return PAV_OK;
}

static const char *outcome_of(const char *path) {
    g_autoptr(GString) out = g_string_new(NULL);
    pav_error error;
    return test_format("%s", read_numbers(out, path, &error) == PAV_OK ? out->str : error.message);
}

static const char *outcome(const char *text) {
    return outcome_of(test_write("t.csv", text));
}

static const char *const saved_forms[][2] = {
    {"r,delta_in\n0.5,2\n0.25,3\n", ""},
    {"r,delta_in\r\n0.5,2\r\n0.25,3", ""},
    {"r,delta_in\r0.5,2\r0.25,3\r", ""},
    {"\xEF\xBB\xBFr,delta_in\n0.5,2\n0.25,3\n", ""},
    {"R ,Delta In\n 0.5 , 2\n0.25,\t3\n", ""},
    {"\"r\",\"delta.in\"\n\"0.5\" ,\" 2\"\n0.25,3\n", ""},
    {"delta-in\tnote\tr\n2\t\t0.5\n3\ta b\t0.25\n", ""},
    {"  r   delta_in \n 0.5 \t 2\n0.25 3  \n", ""},
    {"r|delta_in\n0.5|2\n0.25|3\n", ""},
    {"r,delta_in,\n0.5,2,\n0.25,3\n", ""},
    {",r,delta_in\n0,0.5,2\n1,0.25,3\n", ""},
    {"\"r\" \"delta_in\"\n\"1\" 0.5 2\n\"2\" 0.25 3\n", ""},
    {"r\tdelta_in\n1\t0.5\t2\n4\t0.25\t3\n", ""},
    {"# r delta_in\n0.5 2\n0.25 3\n", ""},
    {"r,delta_in,note\n0.5,2,\"two\r\nlines, \"\"quoted\"\"\"\n0.25,3,5\" wide\n",
     "|read 1 row with a line break in quotes (line 2)"},
    {"r;delta_in\n0,5;2\n0,25;3\n", "|read commas in numbers as decimal marks"},
    {"r delta_in\n0,5 2\n0,25 3\n", "|read commas in numbers as decimal marks"},
    {"r,delta_in\n\"0,5\",2\n\"0,25\",3\n", "|read commas in numbers as decimal marks"},
    {"sep=;\nr;delta_in\n0.5;2\n0.25;3\n", "|skipped 1 line above the table (line 1)"},
    {"Sweep of r and delta_in\n\nr,delta_in\n0.5,2\n0.25,3\n",
     "|skipped 1 line above the table (line 1)|skipped 1 empty row (line 2)"},
    {"Varied,r\nExported,today\nr,delta_in\n0.5,2\n0.25,3\n",
     "|skipped 2 lines above the table (the first on line 1)"},
    {"r,delta_in\n,\n0.5,2\n \n0.25,3\n,,\n", "|skipped 3 empty rows (the first on line 2)"},
    {"# a \"remark\nr,delta_in\n0.5,2\n#0.3,4\n % \"more\n0.25,3\n",
     "|skipped 3 comments (the first on line 1)"},
    {"r,delta_in\n0.5,2\nr,delta_in\n0.25,3\n", "|skipped 1 repeat of the header (line 3)"}};

TEST_EACH(saved_forms_give_the_clean_result, saved_forms) {
    ck_assert_str_eq(outcome(saved_forms[_i][0]),
                     test_format("0.5 2;0.25 3;%s", saved_forms[_i][1]));
}
END_TEST

static const char *const numbers[][2] = {
    {"+.5", "0.5"},     {"5.", "5"},        {"-1.50E+03", "-1.50e03"},  {"1D-3", "1e-3"},
    {"\u22122", "-2"},  {"5/3", "5/3"},     {"-0x1.8p-3", "-0x1.8p-3"}, {"NaN", "nan"},
    {"-nan", "nan"},    {"NA", "nan"},      {"-Infinity", "-inf"},      {"Inf", "inf"},
    {"1,234", "1.234"}, {"1.234", "1.234"}, {"1,234e5", "1.234e5"},     {"007", "007"}};

TEST_EACH(numbers_keep_their_digits, numbers) {
    const char *read = outcome(test_format("r\n%s\n", numbers[_i][0]));
    ck_assert_msg(g_str_has_prefix(read, test_format("%s ", numbers[_i][1])), "%s", read);
}
END_TEST

static const char *const refusals[][2] = {
    {"", "t.csv is empty"},
    {"# only\n", "has no rows, only comments"},
    {"x,y\n1,2\n", "t.csv:1: no column r\n  x,y"},
    {"r,R,r\n1,2,3\n", "t.csv:1:5: columns 1 and 3 are both named r"},
    {"r,delta_in\n1,2\n3,\u00e9x\n", "t.csv:3:3: '\u00e9x' is not a number\n  3,\u00e9x\n    ^"},
    {"n\tr\n\u00e9\tx\n", "t.csv:2:3: 'x' is not a number\n  \u00e9 x\n    ^"},
    {"n,r\na,1\n\"b\nc\",x\n", "t.csv:4:4: 'x' is not a number\n  c\",x\n     ^"},
    {"n,r\n\"b\rc\",1\nd,x\n", "t.csv:4:3: "},
    {"r,delta_in\n1,\n", "t.csv:2:3: this cell is empty"},
    {"r,delta_in\n1,2\n#REF!,2\n", "'#REF!' is not a number"},
    {"r delta_in\n1 2\n#DIV/0! 2\n", "'#DIV/0!' is not a number"},
    {"r delta_in\n1 2\n#N/A 2\n", "'#N/A' is not a number"},
    {"r,delta_in\n1,2\n3\n", "t.csv:3: this row has 1 cell, but the header has 2"},
    {"r,delta_in\n0,5,2\n0,2,3\n", "t.csv:2:5: this row has 3 cells, but the header has 2; a cell"},
    {"r,delta_in\n1,5,2\n2,5,3\n", "a cell with a comma in it needs quotes"},
    {"r,delta_in\n1,2\n\"3,4\n5,6\n", "t.csv:3:1: this quote is not closed"},
    {"r,delta_in\n1,2\n3,\"4\"5\n", "t.csv:3:3: this quote is not closed"},
    {"r\tdelta_in\n1,234\t2\n", "'1,234' could have a decimal mark or a thousands separator"},
    {"r;delta_in\n1.234;2\n0,5;1\n", "'1.234' could have a decimal mark"},
    {"r;delta_in\n1,234;2\n0.5;1\n", "'1,234' could have a decimal mark"},
    {"r;delta_in\n1.234,5;2\n", "leave out thousands separators"},
    {"r;delta_in\n1\u00a0234;2\n", "leave out thousands separators"},
    {"r\n1e\n", "is not a number"},
    {"r\n1.5/2\n", "is not a number"},
    {"r\n0xZ\n", "is not a number"},
    {"r\n5%\n", "is not a number"},
    {"r\n-\n", "is not a number"}};

TEST_EACH(refusals_name_the_place_and_the_cause, refusals) {
    assert_contains(outcome(refusals[_i][0]), refusals[_i][1]);
}
END_TEST

TEST(a_long_line_is_shown_around_the_caret) {
    const char *filler = test_keep(g_strnfill(5000, 'a'));
    const char *message = outcome(test_format("n,r,m\n%s,x,%s\n", filler, filler));
    assert_contains(message, "t.csv:2:5002: ");
    assert_contains(message, test_format("\n  %.69s,x,%.68s\n  %70s^", filler, filler, ""));
}
END_TEST

TEST(a_few_wide_rows_settle_the_layout) {
    const char *filler = test_keep(g_strnfill(100000, 'a'));
    ck_assert_str_eq(outcome(test_format("r,n\n1,%s\n2,%s\n3,%s\n", filler, filler, filler)),
                     "1 2 3 ");
}
END_TEST

TEST(unreadable_files_are_errors) {
    assert_contains(outcome_of(test_scratch_path("absent")), "absent: No such file");
    assert_contains(outcome_of(test_scratch_path(".")), "Is a directory");
    ck_assert(g_file_set_contents(test_scratch_path("wide"), "\xFF\xFEr\0\n\0", 6, NULL));
    assert_contains(outcome_of(test_scratch_path("wide")), "UTF-16");
}
END_TEST

TEST(gzip_is_read_whole_or_refused) {
    test_write("t.csv", saved_forms[0][0]);
    ck_assert_int_eq(test_shell("gzip t.csv").status, 0);
    const char *path = test_scratch_path("t.csv.gz"), *cut = test_scratch_path("cut.gz");
    ck_assert_str_eq(outcome_of(path), "0.5 2;0.25 3;");
    g_autofree char *bytes = NULL;
    gsize size = 0;
    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    for (gssize kept = 2; kept < (gssize)size; kept++) {
        ck_assert(g_file_set_contents_full(cut, bytes, kept, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
        assert_contains(outcome_of(cut), "the gzip data is truncated");
    }
    bytes[size - 6] ^= 1;
    ck_assert(g_file_set_contents(cut, bytes, (gssize)size, NULL));
    assert_contains(outcome_of(cut), "the gzip data is damaged");
}
END_TEST

TEST(gzip_members_may_be_joined_and_padded_but_not_followed_by_text) {
    test_shell("printf 'r\\n1\\n' | gzip >one; echo 2 | gzip | cat one - >two; cp two padded; "
               "head -c 9 /dev/zero >>padded; echo 3 | cat two - >more");
    ck_assert_str_eq(outcome_of(test_scratch_path("two")), "1 2 ");
    ck_assert_str_eq(outcome_of(test_scratch_path("padded")), "1 2 ");
    assert_contains(outcome_of(test_scratch_path("more")), "or something else follows it");
    const char *plain = test_shell("(echo r; seq 99999) | tee long | gzip >long.gz").out;
    ck_assert(!*plain && strcmp(outcome_of(test_scratch_path("long.gz")),
                                outcome_of(test_scratch_path("long"))) == 0);
}
END_TEST

TEST(limits_are_reached) {
    const char *filler = test_keep(g_strnfill((PAV_WINDOW_MIB << 20) - 3, 'a'));
    ck_assert_str_eq(outcome(test_format("r,n\n#%s\n1,%s\n2,b\n", filler, filler)),
                     "1 2 |skipped 1 comment (line 2)");
    const char *commas = test_keep(g_strnfill(100000 - 1, ','));
    ck_assert_str_eq(outcome(test_format("r%sx\n1%s\n", commas, commas)), "1 ");
}
END_TEST

TEST(limits_are_refused) {
    const char *filler = test_keep(g_strnfill((PAV_WINDOW_MIB + 1) << 20, 'a'));
    assert_contains(outcome(test_format("r,n\n1,%s\n", filler)),
                    "t.csv:2: no row ends in the next 4 MiB");
    assert_contains(outcome(test_format("#%s\nr,n\n", filler)), "t.csv:1: no row ends");
    const char *commas = test_keep(g_strnfill(100000, ','));
    assert_contains(outcome(test_format("r%sx\n", commas)), "more than 100000 columns");
}
END_TEST

/* Each shift of the text puts the window's edge at another place in a row. */
TEST_CASES(rows_survive_the_edges_of_the_window, 16) {
    enum { ROWS = 12000 };
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "#%*s\r\nr,n\r\n", _i, "");
    for (int row = 0; row < ROWS; row++)
        g_string_append(text, "7,\"a\"\"\r\nb\"\r\n8,9\r\n");
    g_autoptr(pav_table) table = NULL;
    pav_error error;
    assert_ok(pav_table_open(&table, test_write("t.csv", text->str), NULL, &error), &error);
    bool found = false;
    for (uint64_t line = 3; line < 3 + 3 * ROWS; line += 3) {
        require(pav_table_next(&found, table, &error) == PAV_OK && found, "%s", error.message);
        require(pav_table_line(table) == line && strcmp(pav_table_cell(table, 1), "a\"\r\nb") == 0,
                "line %" PRIu64, line);
        uint64_t values[4] = {0};
        if (pav_table_integer_rows(values, 2, table) == 1)
            require(values[0] == 8 && values[1] == 9, "line %" PRIu64, line);
        else
            require(pav_table_next(&found, table, &error) == PAV_OK && found, "%s", error.message);
        require(pav_table_line(table) == line + 2, "line %" PRIu64, line);
    }
    assert_ok(pav_table_next(&found, table, &error), &error);
    ck_assert(!found && pav_table_progress(table) == 1);
}
END_TEST

TEST(integers_agree_with_the_c_library) {
    pav_random random = test_random(0);
    for (int i = 0; i < test_count(20000); i++) {
        char text[40] = {0};
        uint64_t value = pav_random_bits(&random) >> pav_random_below(&random, 64), read = 0;
        size_t length = (size_t)snprintf(text, sizeof text, "%" PRIu64, value);
        char after = (char)pav_random_bits(&random);
        if (!g_ascii_isdigit(after))
            text[length] = after;
        require(pav_read_integer(&read, text) == (length < 20 ? length : 0), "%s", text);
        require(read == value || length == 20, "%s", text);
    }
    uint64_t value = 0;
    ck_assert_uint_eq(pav_read_integer(&value, "012        "), 0);
}
END_TEST
