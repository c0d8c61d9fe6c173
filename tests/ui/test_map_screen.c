/* The Map screen, through the real program. */
#include <math.h>
#include <stdlib.h>

#include "fixtures.h"

static void snapshots_with_and_without_colour(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("6", "is nearest to");
    tty_expect("night-fishing");
    tty_expect_snapshot("map_120x36");
    tty_resize(80, 24);
    tty_expect_snapshot("map_80x24");
    tty_quit();
    write_places();
    start_almanac(120, 36, ALMANAC_PLACES " --glyphs ascii --theme monochrome");
    tty_resize(80, 24);
    tty_press("6bplace<Enter>", "1 river  2 town  3 厨房");
    tty_expect_snapshot("map_ascii_80x24");
    tty_quit();
}

/* Topics with no word in common are log 2 apart, less a little for the smoothing. */
static void distances_are_jensen_shannon_divergences(void **state)
{
    (void)state;
    scratch_text("apart.txt", "a b a b a b\nb a b a\nc d c d c d\nd c d c\n");
    tty_start(120, 36,
              "exec topicscope apart.txt --tokenized -k 2 --fixed-priors --beta 0.0001 --pace max");
    tty_expect("done");
    tty_press("6", "is nearest to topic 2, at distance 0.693");
    tty_press("<Tab>j<Enter>", "Nearest to topic 2");
    tty_quit();
}

static void topics_are_selected_by_arrows_and_clicks(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("rone<Enter>jrtwo<Enter>k6M", "Mouse on");
    struct tty_cell first = tty_find("1 one"), second = tty_find("2 two");
    tty_click(second.x, second.y, 1);
    tty_expect("Nearest to topic 2 two");
    tty_press(first.x < second.x ? "h" : "l", "Nearest to topic ");
    tty_expect_gone("Nearest to topic 2 two");
    tty_press("<Enter>", "Words in topic");
    tty_quit();
}

/* The coordinates of Deerwester et al.: V times the singular values 3.34 and 2.54. */
static void lsa_plots_documents_on_two_components(void **state)
{
    (void)state;
    tty_start(120, 36, "exec topicscope --sample deerwester --algo lsa -k 2 --pace max");
    tty_expect("converged");
    tty_press("6", "→ 1: 0.00 to 2.02  ↑ 2: -0.59 to 1.56");
    tty_press("<Tab><Tab>", "c2: ");
    tty_press("]", "m3: ");
    assert_true(fabs(strtod(exported("grep ^m3 | cut -d, -f4"), NULL) - 0.62 * 2.54) < 0.02);
    tty_press("v1 3<Enter>", "two topic numbers from 1 to 2");
    tty_press("<C-U>2 1<Enter>", "→ 2: -0.59 to 1.56");
    tty_press("<Enter>", "Map › m3");
    tty_press("qv<C-U><Enter>", "amid their topics");
    tty_quit();
}

static void a_filter_and_a_column_change_the_colours(void **state)
{
    (void)state;
    write_places();
    start_almanac(120, 36, ALMANAC_PLACES);
    tty_press("6bplace<Enter>", "Documents, coloured by place");
    assert_int_not_equal(tty_find("● river").foreground, tty_find("● town").foreground);
    tty_press("<S-Tab>&place=town<Enter>", "Filtered documents, coloured by place");
    tty_expect("sized by filtered share");
    tty_expect_gone("night-fishing");
    tty_quit();
}

static void every_size_is_survived_with_one_topic_or_more(void **state)
{
    (void)state;
    write_almanac();
    tty_start(120, 36, "exec topicscope almanac.csv --tokenized -k 1,3 --algo plsa,lsa --pace max");
    tty_expect("Words in topic");
    tty_press("6", "Documents at the cursor");
    press_at_every_size("jl<Tab>j<Tab>+hk<Tab>j<Tab>}");
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_with_and_without_colour),
        cmocka_unit_test(distances_are_jensen_shannon_divergences),
        cmocka_unit_test(topics_are_selected_by_arrows_and_clicks),
        cmocka_unit_test(lsa_plots_documents_on_two_components),
        cmocka_unit_test(a_filter_and_a_column_change_the_colours),
        cmocka_unit_test(every_size_is_survived_with_one_topic_or_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
