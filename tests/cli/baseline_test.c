#include "support/test.h"

#include <string.h>

/* Format 1, as every later release must read it. */
static const char stored[] =
    "{\"paverify_baseline\": 1, \"claims\": [\n"
    "  {\"id\": \"a\", \"verdict\": \"proved\", \"file\": \"f.claims\"},\n"
    "  {\"id\": \"b\", \"verdict\": \"refuted\", \"file\": \"f.claims\"},\n"
    "  {\"id\": \"c\", \"verdict\": \"undecided\", \"file\": \"f.claims\"}\n"
    "]}\n";

#define A "claim a show 1 < 2\n"
#define B "claim b show 2 < 1 expect refuted\n"
#define C "claim c given 1 > 2 show 1 < 2 expect undecided\n"

#define UPDATE " --baseline v.json --update-baseline"
#define COMPARE " --baseline v.json"

/* Format 2, as every later release must read it and write its statements. */
static const char written[] =
    "{\"paverify_baseline\": 2, \"claims\": [\n"
    "  {\"id\": \"a\", \"verdict\": \"proved\", \"file\": \"f.claims\", \"statement\": \"show 1 < "
    "2\"},\n"
    "  {\"id\": \"b\", \"verdict\": \"refuted\", \"refuted_as\": \"false\", \"file\": "
    "\"f.claims\", "
    "\"statement\": \"show 2 < 1\"},\n"
    "  {\"id\": \"c\", \"verdict\": \"undecided\", \"file\": \"f.claims\", "
    "\"statement\": \"given 1 > 2; show 1 < 2\"}\n"
    "]}\n";

TEST(an_update_writes_one_sorted_line_a_claim) {
    test_write("f.claims", C B A);
    ck_assert_int_eq(test_shell("paverify check f.claims" UPDATE).status, 0);
    ck_assert_str_eq(test_read(test_scratch_path("v.json")), written);
    ck_assert_int_eq(test_shell("paverify check f.claims --only a" UPDATE).status, 0);
    ck_assert_str_eq(test_read(test_scratch_path("v.json")), written);
    assert_contains(test_shell("paverify check f.claims --baseline - --update-baseline").out,
                    written);
}

static const struct {
    const char *claims, *options, *failure;
} runs[] = {
    {A B C "claim d show 1 = 1", "", NULL},
    {A B "claim c show 1 < 2", "", NULL},
    {A, "--only a", NULL},
    {A C, "", "v.json:3: error: b is refuted in the baseline, and is now gone"},
    {A B, "", "c is undecided in the baseline, and is now gone"},
    {B C "claim a given 1 > 2 show 1 < 2 expect undecided", "",
     "renamed.claims:3: error: a is proved in the baseline, and is now undecided"},
    {A C "claim b show 1 < 2", "", "b is refuted in the baseline, and is now proved"},
};

TEST_EACH(a_weaker_or_missing_claim_fails, runs) {
    test_write("v.json", stored);
    test_write("renamed.claims", runs[_i].claims);
    test_result result =
        test_shell("paverify check renamed.claims --baseline v.json --junit r.xml --format json %s",
                   runs[_i].options);
    ck_assert_int_eq(result.status, runs[_i].failure != NULL);
    assert_contains(result.err, runs[_i].failure ? runs[_i].failure : "");
    ck_assert_uint_eq(json_array_size(json_object_get(test_json(result.out), "regressions")),
                      runs[_i].failure != NULL);
    assert_contains(test_read(test_scratch_path("r.xml")),
                    runs[_i].failure ? "failures=\"1\"" : "failures=\"0\"");
}

TEST(two_files_may_share_an_id) {
    test_write("f.claims", A);
    test_write("g.claims", "claim a show 2 < 1 expect refuted");
    test_shell("paverify check f.claims g.claims --baseline v.json --update-baseline");
    ck_assert_int_eq(test_shell("paverify check g.claims f.claims --baseline v.json").status, 0);
    assert_contains(test_shell("paverify check f.claims --baseline v.json").out,
                    "1 fell below the baseline");
}

static const struct {
    const char *content, *options, *cause;
} refusals[] = {
    {"", "--baseline absent.json", "--update-baseline makes a new baseline"},
    {"", "--update-baseline", "needs --baseline FILE"},
    {"notes", "--baseline v.json --update-baseline", "v.json:1:5: not a baseline"},
    {"{\"claims\": []}", "--baseline v.json", "lacks paverify_baseline"},
    {"{\"paverify_baseline\": 3}", "--baseline v.json", "needs a newer paverify"},
    {"{\"paverify_baseline\": 1, \"claims\": [{\"id\": \"a\", \"verdict\": \"good\", \"file\": "
     "\"f\"}]}",
     "--baseline v.json", "claim 1 needs"},
};

TEST_EACH(a_file_that_is_no_baseline_is_refused_and_kept, refusals) {
    test_write("f.claims", A);
    const char *path = test_write("v.json", refusals[_i].content);
    test_result result = test_shell("paverify check f.claims %s", refusals[_i].options);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, refusals[_i].cause);
    ck_assert_str_eq(test_read(path), refusals[_i].content);
}

static const char *const savings[] = {"printf '\\357\\273\\277'; cat", "sed 's/$/\\r/'",
                                      "printf '\\357\\273\\277'; sed 's/$/\\r/'"};

TEST_EACH(a_baseline_opens_as_windows_saves_it, savings) {
    test_write("clean.json", written);
    test_write("f.claims", A C);
    test_result result = test_shell(
        "{ %s; } <clean.json >v.json; paverify check f.claims --baseline v.json", savings[_i]);
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "\nv.json:3: error: b is refuted in the baseline");
    test_shell("paverify check f.claims --only a --baseline v.json --update-baseline");
    ck_assert_str_eq(test_read(test_scratch_path("v.json")), written);
}

static const char paper[] =
    "var s in [0, 1] use \"part.claims\" as part with s = 2*s\n"
    "let top = 1\n"
    "var x in [0, top] var u in [0, 1] int k in [1, 3] var spare in [0, 1]\n"
    "let f(t) = t^2 + 1 let unused = 5\n"
    "claim a \"Title\" given x > 0 show partial(f(x), x) + f(k) + part.g + u > 0\n"
    "claim e experiment pa_histories(alpha = 1, beta = 0, delta = 1, steps = 1, "
    "holds = \"V > 0\")\n";
static const char part[] = "var s in [0, 1] private let h = 3 let g = s + h";

static const struct {
    const char *from, *to;
    bool changes;
} edits[] = {{"given x > 0 show", "given x>0 # positive\n  note \"Why.\" show", false},
             {"\"Title\"", "\"Another\"", false},
             {"var x in [0, top] var u in [0, 1]", "var u in [0, 1] var x in [0, top]", false},
             {"unused = 5", "unused = 6", false},
             {"spare in [0, 1]", "spare in [0, 2]", false},
             {"f(t) = t^2", "f(v) = (v^2)", false},
             {"u > 0", "u >= 0", true},
             {"x > 0", "x > 1/2", true},
             {"x in [0, top]", "x in (0, top]", true},
             {"top = 1", "top = 2", true},
             {"int k", "var k", true},
             {"t^2 + 1", "t^2 + 2", true},
             {"s = 2*s", "s = 3*s", true},
             {"h = 3", "h = 4", true},
             {"V > 0", "V >= 0", true}};

static void write_edited(const char *name, const char *text, const char *from, const char *to) {
    g_autoptr(GString) edited = g_string_new(text);
    g_string_replace(edited, from, to, 1);
    test_write(name, edited->str);
}

TEST_EACH(a_changed_statement_fails_until_the_baseline_is_updated, edits) {
    test_write("f.claims", paper);
    test_write("part.claims", part);
    test_result first = test_shell("paverify check f.claims" UPDATE);
    ck_assert_msg(first.status == 0, "%s%s", first.err, first.out);
    ck_assert(strstr(paper, edits[_i].from) || strstr(part, edits[_i].from));
    write_edited("f.claims", paper, edits[_i].from, edits[_i].to);
    write_edited("part.claims", part, edits[_i].from, edits[_i].to);
    test_result result = test_shell("paverify check f.claims" COMPARE);
    ck_assert_int_eq(result.status, edits[_i].changes);
    assert_contains(result.out, edits[_i].changes ? "but its statement has changed" : "");
    ck_assert_int_eq(
        test_shell("paverify check f.claims" UPDATE "; paverify check f.claims" COMPARE).status, 0);
}

TEST(the_domain_of_what_exists_is_part_of_the_statement) {
    test_write("f.claims", "var x in [0, 1] claim a show 1 < 2 or exists(x > 0, x)");
    ck_assert_int_eq(test_shell("paverify check f.claims" UPDATE).status, 0);
    assert_contains(test_shell("sed -i s/1]/2]/ f.claims; paverify check f.claims" COMPARE).out,
                    "its statement has changed");
}

/* As text, the first has 2^40 terms, and the second is past what a report prints. */
TEST_CASES(a_vast_statement_is_stored_whole, 2) {
    g_autoptr(GString) text = g_string_new("var x in [0, 1] let f0(t) = t\n");
    for (int i = 1; i <= 40; i++)
        g_string_append_printf(text, "let f%d(t) = f%d(t + t)\n", i, i - 1);
    g_string_append(text, _i ? "claim a show 0" : "claim a show f40(x)");
    for (int i = 0; _i && i < 600; i++)
        g_string_append_printf(text, " + 1%099d", i);
    test_write("f.claims", test_format("%s + 1 > 0", text->str));
    ck_assert_int_eq(test_shell("paverify check f.claims" UPDATE).status, 0);
    ck_assert_uint_lt(strlen(test_read(test_scratch_path("v.json"))), 1000000);
    ck_assert_int_eq(test_shell("paverify check f.claims" COMPARE).status, 0);
    test_write("f.claims", test_format("%s + 2 > 0", text->str));
    ck_assert_int_eq(test_shell("paverify check f.claims" COMPARE).status, 1);
}

/* The two texts differ only in which of the namesakes has which value, or which domain. */
static const char *const namesakes[][2] = {{"let h = 1", "let h = 2"},
                                           {"var h in [1, 2]", "var h in [3, 4]"}};

TEST_EACH(a_private_name_is_told_from_its_namesake, namesakes) {
    for (int turn = 0; turn < 2; turn++) {
        test_write("part.claims", test_format("private %s let g = h", namesakes[_i][turn]));
        test_write("f.claims", test_format("use \"part.claims\" %s claim a show g + 2*h > 0",
                                           namesakes[_i][!turn]));
        ck_assert_int_eq(test_shell("paverify check f.claims %s", turn ? COMPARE : UPDATE).status,
                         turn);
    }
}

TEST(a_refutation_may_not_turn_from_false_to_undefined) {
    test_write("f.claims", "claim a show sqrt(-1) > 0 expect refuted");
    test_shell("paverify check f.claims" UPDATE "; sed -i s/undefined/false/ v.json");
    assert_contains(test_shell("paverify check f.claims" COMPARE).out,
                    "a is refuted in the baseline as false, and is now refuted as undefined");
}

#define SAMPLED "int n, j in [1, inf) claim s show n*(n + 1) != 2*j + 1 "

TEST(a_claim_that_is_only_supported_is_open_unless_it_is_accepted) {
    const struct {
        const char *claims, *options;
        int status;
    } steps[] = {{SAMPLED, "", 3},
                 {SAMPLED "expect supported", "", 0},
                 {A, UPDATE, 0},
                 {A SAMPLED, COMPARE, 3},
                 {SAMPLED, UPDATE, 0},
                 {SAMPLED, COMPARE, 0},
                 {SAMPLED "+ 2", COMPARE, 1},
                 {SAMPLED "expect proved", COMPARE, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        test_write("f.claims", steps[i].claims);
        require(test_shell("paverify check f.claims --no-z3 %s", steps[i].options).status ==
                    steps[i].status,
                "step %zu", i);
    }
}

static const char *const shares[] = {"f$i.claims", "all.claims --only c$i"};

TEST_EACH(updates_at_the_same_time_lose_nothing, shares) {
    test_result result = test_shell(
        "for i in $(seq 12); do echo \"claim c$i show 0 < $i\" | tee f$i.claims; done >all.claims; "
        "for i in $(seq 12); do paverify check %s" UPDATE
        " >/dev/null & done; wait; grep -c proved v.json; "
        "i=3; paverify check %s" COMPARE " >/dev/null",
        shares[_i], shares[_i]);
    ck_assert_str_eq(result.out, "12\n");
    ck_assert_int_eq(result.status, 0);
}

TEST(a_run_answers_for_the_files_that_were_stored_together) {
    test_write("f.claims", A);
    test_write("g.claims", B);
    test_write("h.claims", C);
    test_write("new.claims", "claim z show 1 < 2");
    const struct {
        const char *line;
        int status;
    } steps[] = {{"paverify check f.claims g.claims" UPDATE, 0},
                 {"paverify check h.claims" UPDATE, 0},
                 {"paverify check ./g.claims f.claims" COMPARE, 0},
                 {"mkdir d; cd d; paverify check ../h.claims --baseline ../v.json", 0},
                 {"paverify check f.claims" COMPARE " | grep 'gone: g.claims was not checked'", 0},
                 {"paverify check new.claims" COMPARE, 1},
                 {"paverify check ./f.claims" UPDATE "; exit $(grep -c '\"id\"' v.json)", 3},
                 {"paverify check f.claims" COMPARE, 0},
                 {"rm g.claims; paverify check f.claims" COMPARE, 1},
                 {": >h.claims; paverify check f.claims h.claims" UPDATE
                  "; exit $(grep -c '\"id\"' v.json)",
                  1}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        require(test_shell("%s", steps[i].line).status == steps[i].status, "%s", steps[i].line);
}
