#include "support/reading.h"

static const char clean[] = "a|rain, then sun|year=1999\nb|the river rose|year=2004\n";

static void tables_as_people_save_them_equal_the_clean_file(void **state)
{
    (void)state;
    static const char *const files[] = {
        "id,year,text\na,1999,\"rain, then sun\"\nb,2004,the river rose\n",
        "id;year;text\na;1999;rain, then sun\nb;2004;the river rose",
        "id\tyear\ttext\r\na\t1999\train, then sun\r\nb\t2004\tthe river rose\r\n",
        "id|year|text\ra|1999|rain, then sun\rb|2004|the river rose\r",
        "id;year;text\r\r\na;1999;rain, then sun\r\r\nb;2004;the river rose\r\r\n\x1a",
        "\ufeffsep=;\nid;year;text\na;1999;rain, then sun\nb;2004;the river rose\n",
        " ID , year , Text \n a , 1999 , \"rain, then sun\" \nb,2004,\"the river rose\"\n",
        "\n\nid;year;text\n;;\n\na;1999;rain, then sun\n \n\"\";;\nb;2004;the river rose\n;;\n",
        "Weather notes\n\nid;year;text\na;1999;rain, then sun\nb;2004;the river rose\n",
        "Notes;;\nDay;2;\nid;year;text\na;1999;rain, then sun\nb;2004;the river rose\n",
        "Notes, spring, draft\nid,year,text\na,1999,\"rain, then sun\"\nb,2004,the river rose\n",
        "id;year;text;\na;1999;rain, then sun;\nb;2004;the river rose;;\n",
        "id;year;text\na;1999;rain, then sun\nid;year;text\nb;2004;the river rose\n",
    };
    static const char *const names[] = {"a.csv", "A.TSV", "a.txt", "no-ending"};
    for (size_t i = 0; i < TS_COUNT(files); i++)
        for (size_t name = 0; name < TS_COUNT(names); name++)
            assert_documents(parse_text(names[name], files[i], DEFAULTS), clean);
    assert_documents(parse_text("a.csv", "```csv\nid,text\na,rain\n```\n", DEFAULTS), "a|rain\n");
}

static void excels_unicode_text_is_a_table(void **state)
{
    (void)state;
    static const uint16_t text[] =
        u"\ufeffKind\tRemarks\r\nx\t河水上涨了很多\r\ny\tthe river rose again\r\n";
    assert_documents(parse_bytes("a.txt", text, sizeof text - sizeof *text, DEFAULTS),
                     "1|河水上涨了很多|Kind=x\n2|the river rose again|Kind=y\n");
}

static void quotes_are_read_whole(void **state)
{
    (void)state;
    assert_documents(
        parse_text("a.csv",
                   "text,n\n\"one\r\n\r\ntwo\",1\n\"a \"\"b\"\", c\",2\n"
                   "a 5\" disk,3\n\"Stop\" she said,\"4,5\"\n8\" wide,\"x\ny\"\n\"end\",\"\"",
                   DEFAULTS),
        "1|one\n\ntwo|n=1\n2|a \"b\", c|n=2\n3|a 5\" disk|n=3\n"
        "4|\"Stop\" she said|n=4,5\n5|8\" wide|n=x\ny\n6|end|n=\n");
}

static void a_huge_field_is_read_whole(void **state)
{
    (void)state;
    enum { LINES = 2000000 };
    static const char line[] = "the river, the old bridge\n";
    struct ts_buffer file = {0};
    ts_buffer_printf(&file, "id,text\na,\"");
    for (size_t i = 0; i < LINES; i++)
        ts_buffer_append(&file, line, strlen(line));
    ts_buffer_printf(&file, "end\"\nb,last\n");
    struct read_result result = parse_text("a.csv", ts_buffer_text(&file), DEFAULTS);
    assert_int_equal(strlen(result.documents), LINES * strlen(line) + strlen("a|end\nb|last\n"));
    assert_contains(result.documents, "bridge\nend\nb|last\n");
    ts_buffer_clear(&file);
}

static void rows_are_never_swallowed(void **state)
{
    (void)state;
    assert_failure(parse_text("a.csv", "id,text\n1,\"x\ny\"\n2,\"open\n3,rain\n", DEFAULTS),
                   TS_BAD_INPUT, "a.csv, line 4: a field opens a quote");
    assert_failure(parse_text("a.csv", "id,text\n1,\"open\n2,rain\n3,\"sun\"\n", DEFAULTS),
                   TS_BAD_INPUT, "line 2: a field opens a quote");
    assert_failure(parse_text("a.csv", "id,text\n1,rain\n2,\"cut sho", DEFAULTS), TS_BAD_INPUT,
                   "line 3");
    assert_failure(parse_text("a.csv", "\"id,text\n1,rain\n", DEFAULTS), TS_BAD_INPUT,
                   "line 1: a field opens a quote");
    assert_failure(parse_text("a.csv", "id,text\n1,rain\n\n2,sun, wind\n", DEFAULTS), TS_BAD_INPUT,
                   "line 4: this row has 3 fields and the table has 2");
    assert_failure(
        parse_text("a.csv", "kind,said\nx,cold rain, at night\ny,warm sun, by day\n", DEFAULTS),
        TS_BAD_INPUT, "line 2: this row has 3 fields");

    struct read_result result = parse_text("a.csv", "id,text,n\na,rain\nb,,2\n", DEFAULTS);
    assert_documents(result, "a|rain|n=\nb||n=2\n");
    assert_contains(result.notes, "1 row with too few fields, the first at line 2");
}

static void without_a_header_the_first_row_is_a_document(void **state)
{
    (void)state;
    static const char file[] = "comment,the river rose\nquestion,the market fell\n";
    struct read_result result = parse_text("a.csv", file, DEFAULTS);
    assert_documents(result,
                     "1|the river rose|column1=comment\n2|the market fell|column1=question\n");
    assert_contains(result.notes, "has no header");
    assert_documents(parse_text("a.csv", file, OPTIONS(.id_column = "1", .text_column = "2")),
                     "comment|the river rose\nquestion|the market fell\n");
    assert_documents(parse_text("a.csv", "1,河水上涨了很多\n2,市场今天下跌\n", DEFAULTS),
                     "1|河水上涨了很多|column1=1\n2|市场今天下跌|column1=2\n");
    assert_documents(parse_text("a.csv", "the river rose\nthe market fell\n", DEFAULTS),
                     "1|the river rose\n2|the market fell\n");
}

static void one_column_keeps_its_commas(void **state)
{
    (void)state;
    assert_documents(parse_text("a.csv",
                                "text\nrain, then sun\nwind, then snow\n\"a \"\"b\"\"\nc\"\n",
                                DEFAULTS),
                     "1|rain, then sun\n2|wind, then snow\n3|a \"b\"\nc\n");
}

static void headings_above_the_names_are_titles(void **state)
{
    (void)state;
    struct read_result result =
        parse_text("a.csv",
                   "Place,,Answer\nTown,Zone,Said\nx,1,the river rose in the "
                   "night\ny,2,the market fell at noon\n",
                   DEFAULTS);
    assert_documents(
        result,
        "1|the river rose in the night|Town=x|Zone=1\n2|the market fell at noon|Town=y|Zone=2\n");
    assert_contains(result.notes, "Skipped 1 title row");
}

static void the_text_column_is_found_and_reported(void **state)
{
    (void)state;
    static const char file[] =
        "link,review,said\nhttps://example.org/a/long/address,5,the river rose\n"
        "https://example.org/b/long/address,3,the market fell\n";
    assert_contains(parse_text("a.csv", file, DEFAULTS).notes, "column \"said\"");
    assert_contains(
        parse_text("a.csv", "title,body\na long title here,short body\n", DEFAULTS).notes,
        "column \"body\"");
    assert_contains(parse_text("a.csv", file, OPTIONS(.text_column = "REVIEW")).documents, "1|5|");
    assert_failure(parse_text("a.csv", file, OPTIONS(.text_column = "story")), TS_MISUSE,
                   "no column \"story\"; --text-column takes one of link, review, said");
    assert_failure(parse_text("a.csv", file, OPTIONS(.text_column = "said", .id_column = "3")),
                   TS_MISUSE, "the same column");
}

static void odd_names_and_ids_lose_nothing(void **state)
{
    (void)state;
    struct read_result result =
        parse_text("a.csv", ",id,text,n,n\n0,a,rain,1,2\n1,,sun,3,4\n2,a,wind,5,6\n", DEFAULTS);
    assert_documents(
        result,
        "a|rain|column1=0|n=1|n_5=2\n2|sun|column1=1|n=3|n_5=4\na|wind|column1=2|n=5|n_5=6\n");
    assert_contains(result.notes, "1 repeated id, such as \"a\"");
}

static void tables_without_rows_are_refused(void **state)
{
    (void)state;
    assert_failure(parse_text("a.csv", "", DEFAULTS), TS_BAD_INPUT, "holds no documents");
    assert_failure(parse_text("a.csv", "id,text\n", DEFAULTS), TS_BAD_INPUT, "holds no documents");
}

static void too_many_columns_are_refused(void **state)
{
    (void)state;
    struct ts_buffer file = {0};
    ts_buffer_printf(&file, "{\"text\":\"rain\"");
    for (unsigned i = 0; i < 20000; i++)
        ts_buffer_printf(&file, ",\"c%u\":1", i);
    ts_buffer_printf(&file, "}");
    assert_failure(parse_text("a.jsonl", ts_buffer_text(&file), DEFAULTS), TS_OVER_LIMIT,
                   "16384 columns");
    ts_buffer_clear(&file);
}

static void commas_in_a_column_of_sentences_separate_nothing(void **state)
{
    (void)state;
    static const char answers[] = "1|Good, but slow\n2|Too dear, honestly\n3|Fine overall\n";
    static const char *const heads[] = {"Response\n", "What did you think?\n", ""};
    for (size_t i = 0; i < TS_COUNT(heads); i++) {
        struct ts_buffer file = {0};
        ts_buffer_printf(&file, "%sGood, but slow\nToo dear, honestly\nFine overall\n", heads[i]);
        struct read_result result = parse_text("a.csv", ts_buffer_text(&file), DEFAULTS);
        assert_documents(result, answers);
        assert_contains(result.notes, *heads[i] ? "Took the first row" : "has no header");
        ts_buffer_clear(&file);
    }
    assert_documents(parse_text("a.csv", "kind, said\nx, cold rain\ny, warm sun\n", DEFAULTS),
                     "1|cold rain|kind=x\n2|warm sun|kind=y\n");
}

static void labels_before_a_tab_are_not_words(void **state)
{
    (void)state;
    assert_documents(parse_text("a.txt", "体育\t球队赢得了比赛\n财经\t市场今天下跌\n", DEFAULTS),
                     "1|球队赢得了比赛|column1=体育\n2|市场今天下跌|column1=财经\n");
    assert_documents(parse_text("a.txt", "d1\tX\tcold rain\nd2\tX\twarm sun\n", DEFAULTS),
                     "1|cold rain|column1=d1|column2=X\n2|warm sun|column1=d2|column2=X\n");
    assert_documents(parse_text("a.txt", "\tcold rain\n\twarm sun\n", DEFAULTS),
                     "1|cold rain\n2|warm sun\n");
    assert_documents(parse_text("a.txt", "PT\tAB\nJ\tcold rain\t\nJ\twarm sun\t\n", DEFAULTS),
                     "1|cold rain|PT=J\n2|warm sun|PT=J\n");
}

static void labels_and_counts_are_not_taken_for_text(void **state)
{
    (void)state;
    static const char file[] = "doc,apple,pear\nd1,1,0\nd2,0,3\n";
    assert_failure(parse_text("a.csv", file, DEFAULTS), TS_BAD_INPUT,
                   "Its columns are doc, apple, pear");
    assert_documents(parse_text("a.csv", file, OPTIONS(.text_column = "doc")),
                     "1|d1|apple=1|pear=0\n2|d2|apple=0|pear=3\n");
    assert_failure(parse_text("a.txt", "rain\tsun\nwind\tsnow\n", DEFAULTS), TS_BAD_INPUT,
                   "give --format lines");
    assert_failure(parse_text("a.csv", "id,tokens\na,4\nb,5\n", DEFAULTS), TS_BAD_INPUT,
                   "no column of text");
    scratch_text("pair/a.csv", "id,Year,text\na,1999,rain\n");
    scratch_text("pair/b.csv", "id,year,text\nb,2004,sun\n");
    scratch_text("pair/labels.csv", "id,label\na,wet\nb,dry\n");
    struct read_result result = read_scratch("pair", DEFAULTS);
    assert_documents(result, "a|rain|Year=1999|file=a.csv\nb|sun|Year=2004|file=b.csv\n");
    assert_contains(result.notes, "Skipped labels.csv");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_as_people_save_them_equal_the_clean_file),
        cmocka_unit_test(excels_unicode_text_is_a_table),
        cmocka_unit_test(quotes_are_read_whole),
        cmocka_unit_test(a_huge_field_is_read_whole),
        cmocka_unit_test(rows_are_never_swallowed),
        cmocka_unit_test(without_a_header_the_first_row_is_a_document),
        cmocka_unit_test(one_column_keeps_its_commas),
        cmocka_unit_test(headings_above_the_names_are_titles),
        cmocka_unit_test(the_text_column_is_found_and_reported),
        cmocka_unit_test(odd_names_and_ids_lose_nothing),
        cmocka_unit_test(tables_without_rows_are_refused),
        cmocka_unit_test(too_many_columns_are_refused),
        cmocka_unit_test(commas_in_a_column_of_sentences_separate_nothing),
        cmocka_unit_test(labels_before_a_tab_are_not_words),
        cmocka_unit_test(labels_and_counts_are_not_taken_for_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
