#include "base/buffer.h"
#include "support/examples.h"
#include "support/testing.h"
#include "topicscope/groups.h"

/* Cells are separated by semicolons. */
static struct ts_column *column_of(const char *cells)
{
    struct ts_strings list = {0};
    for (bool more = true; more;) {
        size_t length = strcspn(cells, ";");
        assert_true(ts_strings_add(&list, cells, length));
        more = cells[length];
        cells += length + 1;
    }
    struct ts_task task;
    struct ts_column *column;
    ts_task_init(&task, 1);
    assert_ok(ts_column_create(&column, &list, &task), &task);
    ts_strings_clear(&list);
    return column;
}

static void assert_list(const struct ts_strings *list, const char *expected)
{
    struct ts_buffer joined = {0};
    for (size_t i = 0; i < list->count; i++)
        ts_buffer_printf(&joined, "%s%s", i ? ";" : "", ts_strings_at(list, i));
    assert_string_equal(ts_buffer_text(&joined), expected);
    ts_buffer_clear(&joined);
}

static void test_kinds_and_order(void **state)
{
    (void)state;
    static const struct {
        const char *cells, *sorted;
        enum ts_column_kind kind;
    } cases[] = {
        {"10; 9 ;-2.5;1e3;;NA;9.0", "-2.5;9;10;1e3", TS_COLUMN_NUMBER},
        {"9007199254740993;9007199254740992", "9007199254740992;9007199254740993",
         TS_COLUMN_NUMBER},
        {"part 10;Zebra;part 2;apple;NA", "apple;NA;part 2;part 10;Zebra", TS_COLUMN_TEXT},
        {"1,234,567.5;999;-$1,000;12%", "-$1,000;12%;999;1,234,567.5", TS_COLUMN_NUMBER},
        {"0,125;0,5;-2;1,250", "-2;0,125;0,5;1,250", TS_COLUMN_NUMBER},
        {"1.234;0,5", "0,5;1.234", TS_COLUMN_TEXT},
        {"0x10;inf;3", "0x10;3;inf", TS_COLUMN_TEXT},
        {"2021-10-01;2021/3/4;1999;2021年2月1日", "1999;2021年2月1日;2021/3/4;2021-10-01",
         TS_COLUMN_DATE},
        {"2021-03-04T10:00:00.5Z;2021-03-04 9:30", "2021-03-04 9:30;2021-03-04T10:00:00.5Z",
         TS_COLUMN_DATE},
        {"April 2, 2020;3 Feb 2020", "3 Feb 2020;April 2, 2020", TS_COLUMN_DATE},
        {"1/2/2021;13/1/2021", "13/1/2021;1/2/2021", TS_COLUMN_DATE},
        {"2/1/2021 1:00 PM;1/13/2021;2/1/2021 11:00 AM",
         "1/13/2021;2/1/2021 11:00 AM;2/1/2021 1:00 PM", TS_COLUMN_DATE},
        {"2/1/2021;1/2/2021", "1/2/2021;2/1/2021", TS_COLUMN_TEXT},
        {";", "", TS_COLUMN_TEXT},
    };
    for (size_t i = 0; i < TS_COUNT(cases); i++) {
        struct ts_column *column = column_of(cases[i].cells);
        assert_list(&column->values, cases[i].sorted);
        assert_int_equal(column->kind, cases[i].kind);
        assert_int_equal(column->caveat != NULL, strcmp(cases[i].cells, "2/1/2021;1/2/2021") == 0);
        ts_column_destroy(column);
    }
    struct ts_column *column = column_of("10;;9;n/a;10.0");
    const uint32_t ranks[] = {1, TS_NONE, 0, TS_NONE, 1};
    assert_memory_equal(column->ranks, ranks, sizeof ranks);
    ts_column_destroy(column);
}

static struct ts_documents *speeches(void)
{
    static const char *const names[] = {"year", "Party", "given on", "地区"};
    static const char *const rows[][5] = {
        {"a", "1841", "Whig", "1841-12-07", "北"},
        {"b", "1900", "Free Soil", "1900-03-31", "南"},
        {"c", "999", "Whig and Tory", "1900-04-01", "北"},
        {"d", "", "", "", ""},
    };
    struct ts_documents *documents = ts_documents_create("speeches");
    struct ts_error error;
    require(documents &&
                (documents->columns = ts_alloc(TS_COUNT(names), sizeof(struct ts_strings))),
            "out of memory");
    for (size_t row = 0; row < TS_COUNT(rows); row++)
        assert_int_equal(ts_documents_add(documents, rows[row][0], "", 0, &error), TS_OK);
    for (size_t i = 0; i < TS_COUNT(names); i++) {
        assert_true(ts_strings_add(&documents->column_names, names[i], strlen(names[i])));
        for (size_t row = 0; row < TS_COUNT(rows); row++)
            assert_true(
                ts_strings_add(&documents->columns[i], rows[row][i + 1], strlen(rows[row][i + 1])));
    }
    return documents;
}

static void test_filters(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "abcd"},
        {"year>=1900", "b"},
        {" YEAR < 1900 ", "ac"},
        {"year!=1900", "acd"},
        {"year=", "d"},
        {"year!= party!=whig", "bc"},
        {"party=whig", "a"},
        {"party=Free Soil|Whig, year>1850", "b"},
        {"party=Whig and Tory and year<1000", "c"},
        {"party==\"Free Soil\" && id=b", "b"},
        {"party~^whig (?=and)", "c"},
        {"party!~whig", "bd"},
        {"given on=1900", "bc"},
        {"year>0 given on<=1900-03", "ab"},
        {"given on>1900-03-31", "c"},
        {"地区=北", "ac"},
    };
    struct ts_documents *documents = speeches();
    struct ts_task task;
    ts_task_init(&task, 1);
    for (size_t i = 0; i < TS_COUNT(cases); i++) {
        bool keep[4];
        char kept[5] = "";
        assert_ok(ts_filter_documents(documents, cases[i][0], keep, &task), &task);
        for (size_t doc = 0; doc < TS_COUNT(keep); doc++)
            if (keep[doc])
                kept[strlen(kept)] = (char)('a' + doc);
        require(strcmp(kept, cases[i][1]) == 0, "%s kept %s", cases[i][0], kept);
    }
    assert_true(ts_filter_recognise(documents, "party ="));
    assert_false(ts_filter_recognise(documents, "party"));
    assert_false(ts_filter_recognise(documents, "bank(?=s)"));
    ts_documents_release(documents);
}

static void test_bad_filters_say_what_to_change(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"party=Whig yeer>1900", "no column \"yeer\"; the columns are id, year, Party"},
        {"year>soon", "year holds numbers"},
        {"given on>soon", "holds dates"},
        {"party>1900", "holds text, such as \"Free Soil\""},
        {"year>", "give a value"},
        {"Whig", "not a condition"},
        {"party~(", "bad pattern"},
        {"party=Whig or party=Tory", "a|b"},
    };
    struct ts_documents *documents = speeches();
    struct ts_task task;
    ts_task_init(&task, 1);
    for (size_t i = 0; i < TS_COUNT(cases); i++) {
        bool keep[4];
        assert_int_equal(ts_filter_documents(documents, cases[i][0], keep, &task), TS_MISUSE);
        assert_contains(task.error.message, cases[i][1]);
    }
    ts_documents_release(documents);
}

static struct ts_groups *groups_of(const struct ts_snapshot *snapshot, const char *cells,
                                   const bool *keep, size_t max_groups)
{
    struct ts_column *column = column_of(cells);
    struct ts_task task;
    struct ts_groups *groups;
    ts_task_init(&task, 1);
    assert_ok(ts_groups_create(&groups, snapshot, column, keep, max_groups, &task), &task);
    ts_column_destroy(column);
    return groups;
}

static void test_group_means_leave_out_empty_documents(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot =
        snapshot_of_assignments("a:1\n\na:1 a:1 b:2\nb:2\nb:2\nb:2\n", 2);
    const bool keep[] = {true, true, true, true, true, false};
    struct ts_groups *groups = groups_of(snapshot, "y;y;y;x;;z", keep, 0);
    assert_list(&groups->labels, "x;y");
    assert_null(groups->positions);
    assert_int_equal(groups->docs[1], 2);
    assert_int_equal(groups->missing_docs, 1);
    assert_near(groups->shares[2], (1.5 / 2 + 2.5 / 4) / 2, 1e-7);
    ts_groups_destroy(groups);
    ts_snapshot_release(snapshot);
}

static void test_many_values_fall_in_round_ranges(void **state)
{
    (void)state;
    static const struct {
        const char *cells, *labels;
        size_t last_docs;
    } cases[] = {
        {"1901;1909;1910;1917;1925;1929", "1900-1909;1910-1919;1920-1929", 2},
        {"0.1;0.15;0.3;0.35;0.39;0.7", "0.1-0.2;0.3-0.4;0.7-0.8", 1},
        {"-9;-8;-1;0;3;4", "-10 to -6;-5 to -1;0-4", 3},
        {"2020-12-31;2021-01-01;2021-01-31;2021-03-01;2021-03-02;2021-03-03",
         "2020-12;2021-01;2021-03", 3},
        {"2021-01-31 1:00;2021-01-31 23:59:59;2021-02-01 0:00;2021-02-01 5:00;;",
         "2021-01-31;2021-02-01", 2},
        {"2019-12-31;2020-01-01;2020-05-01;2020-12-31;2021-01-01;2021-09-09", "2019;2020;2021", 2},
        {"d;b;d;a;b;c", "b;d;(2 others)", 2},
        {"1;2;3;3;3;3", "1;2;3", 4},
    };
    struct ts_snapshot *toy = snapshot_toy();
    for (size_t i = 0; i < TS_COUNT(cases); i++) {
        struct ts_groups *groups = groups_of(toy, cases[i].cells, NULL, 3);
        assert_list(&groups->labels, cases[i].labels);
        assert_int_equal(groups->docs[groups->count - 1], cases[i].last_docs);
        if (i == 0)
            assert_near(groups->positions[1], 1910, 0);
        ts_groups_destroy(groups);
    }
    ts_snapshot_release(toy);
}

/* The toy documents' largest topics are 1 1 2 2 3 3. */
static void test_label_agreement(void **state)
{
    (void)state;
    const struct {
        const char *cells;
        double agreement;
    } cases[] = {{"c;c;a;a;b;b", 1},
                 {"a;b;a;b;a;b", 0},
                 {"a;a;a;b;b;b", 4 * log(2) / 3 / log(6)},
                 {"a;a;;;;", 1}};
    struct ts_snapshot *toy = snapshot_toy();
    for (size_t i = 0; i < TS_COUNT(cases); i++) {
        struct ts_column *column = column_of(cases[i].cells);
        struct ts_error error;
        double agreement;
        assert_int_equal(ts_label_agreement(toy, column, NULL, &agreement, &error), TS_OK);
        assert_near(agreement, cases[i].agreement, 1e-12);
        ts_column_destroy(column);
    }
    ts_snapshot_release(toy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_kinds_and_order),
        cmocka_unit_test(test_filters),
        cmocka_unit_test(test_bad_filters_say_what_to_change),
        cmocka_unit_test(test_group_means_leave_out_empty_documents),
        cmocka_unit_test(test_many_values_fall_in_round_ranges),
        cmocka_unit_test(test_label_agreement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
