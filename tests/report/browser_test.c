#include "support/test.h"

#include "report/claims/claims.h"
#include "report/claims/mathml.h"
#include "report/figures/figures.h"

#include <string.h>
#include <unistd.h>

/* The command draws one paper's figures. The other's are added from small samples, to save time. */
TEST(chromium_lays_out_every_figure_and_formula) {
    test_result run = test_shell("paverify check --only 'pa.eqA_4*' --threads 1 --html page.html");
    ck_assert_msg(run.status == 0, "%s", run.err);
    ck_assert_str_eq(
        test_shell(
            "xmllint --xpath 'concat(count(//figure), //figure[1]/@id, count(//script))' page.html")
            .out,
        "5figure-pa-figure-3-20\n");
    g_autoptr(GString) page = g_string_new(test_read(test_scratch_path("page.html")));
    g_string_truncate(page, (gsize)(strstr(page->str, "</body>") - page->str));
    pav_error error;
    pav_figure_request request = {PAV_DEFAULT_SEED, 0.04, &(pav_control){.threads = 1}};
    assert_ok(pav_figures_html(page, PAV_PAPER_DMPA, &request, &error), &error);
    g_string_append_printf(page, "<script>%s</script>",
                           test_read(test_source_path("tests/report/page.js")));
    test_write("probe.html", page->str);
    test_result seen = test_shell(
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
        "--disable-background-networking --disable-component-update %s --user-data-dir=profile "
        "--window-size=1100,900 --dump-dom \"file://$PWD/probe.html\"",
        geteuid() == 0 ? "--no-sandbox" : "");
    ck_assert_msg(seen.status == 0, "%.2000s", seen.err);
    const char *body = strstr(seen.out, "<body>");
    ck_assert_ptr_nonnull(body);
    assert_contains(test_format("%.2000s", body), "figures: 14; typeset: true; faults: []");
}
