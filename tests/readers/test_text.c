#include "corpus/read/file.h"
#include "support/reading.h"

#define parse_literal(name, literal, options)                                                      \
    parse_bytes(name, literal, sizeof(literal) - 1, options)

static void lines_and_paragraphs_are_numbered_by_line(void **state)
{
    (void)state;
    static const char text[] = "\ncold rain\r\nat night \r\n \t\r\n\u3000\nwarm\rsun";
    assert_documents(parse_text("a.txt", text, DEFAULTS), "2|cold rain\n3|at night\n6|warm sun\n");
    assert_documents(parse_text("a.txt", text, OPTIONS(.format = "paragraphs")),
                     "2|cold rain\nat night\n6|warm sun\n");
    assert_documents(parse_text("a.txt", "rain\rsun\r", DEFAULTS), "1|rain\n2|sun\n");
    assert_documents(parse_text("a.txt", "rain\nsun", OPTIONS(.format = "files")),
                     "a.txt|rain\nsun\n");
}

static void prose_is_not_mistaken_for_another_format(void **state)
{
    (void)state;
    static const char *const firsts[] = {
        "rain, then sun",         "[1] a note",      "{a brace}", "1 10:30", "+/v8 is no mark",
        "BZh9 is no archive",     "\"An open quote", "Abstract",  "1999",    "apple,pear",
        "well, content, perhaps",
    };
    for (size_t i = 0; i < TS_COUNT(firsts); i++) {
        struct ts_buffer text = {0}, expected = {0};
        ts_buffer_printf(&text, "%s\nwind, then snow\nplum,fig\n", firsts[i]);
        ts_buffer_printf(&expected, "1|%s\n2|wind, then snow\n3|plum,fig\n", firsts[i]);
        assert_documents(parse_text("a.txt", ts_buffer_text(&text), DEFAULTS),
                         ts_buffer_text(&expected));
        ts_buffer_clear(&text);
        ts_buffer_clear(&expected);
    }
}

static void the_mark_wins_over_the_option(void **state)
{
    (void)state;
    const struct ts_read_options *chinese = OPTIONS(.encoding = "gb18030");
    assert_documents(parse_literal("a.txt", "\xd6\xd0\xce\xc4", chinese), "1|中文\n");
    assert_documents(parse_literal("a.txt", "\ufeff中文", chinese), "1|中文\n");
    assert_documents(parse_literal("a.txt", "\xfe\xff\x4e\x2d\x65\x87", chinese), "1|中文\n");
    assert_documents(parse_literal("a.txt", "\xff\xfe\x2d\x4e\x87\x65", DEFAULTS), "1|中文\n");
    assert_documents(parse_literal("a.txt",
                                   "\x93"
                                   "caf\xe9\x94",
                                   OPTIONS(.encoding = "cp1252")),
                     "1|“café”\n");
    assert_documents(parse_literal("a.txt", "\x8c\x63\\", OPTIONS(.encoding = "CP949")),
                     "1|똠\\\n");
    assert_documents(parse_literal("a.txt", "\xff\xfe\x2d\x4e", OPTIONS(.encoding = "utf-16")),
                     "1|中\n");
}

static void a_wrong_encoding_is_refused(void **state)
{
    (void)state;
    struct read_result result = parse_literal("a.txt", "rain\n\xd6\xd0\xce\xc4\n", DEFAULTS);
    assert_failure(result, TS_BAD_INPUT, "a.txt, line 2");
    assert_contains(result.message, "--encoding gb18030 or --encoding cp1252");

    static const uint16_t unmarked[] = u"the river rose again";
    assert_failure(parse_bytes("a.txt", unmarked, sizeof unmarked, DEFAULTS), TS_BAD_INPUT,
                   "--encoding utf-16le");
    assert_failure(parse_bytes("a.txt", unmarked, sizeof unmarked, OPTIONS(.encoding = "utf16")),
                   TS_BAD_INPUT, "--encoding utf-16le");
    assert_documents(
        parse_bytes("a.txt", unmarked, sizeof unmarked, OPTIONS(.encoding = "utf-16le")),
        "1|the river rose again\n");
}

static void a_stray_byte_is_reported(void **state)
{
    (void)state;
    struct read_result result =
        parse_literal("a.txt", "rain \ufffd\nsun\nit cost \xa3 5\n", DEFAULTS);
    assert_documents(result, "1|rain \ufffd\n2|sun\n3|it cost \ufffd 5\n");
    assert_contains(result.notes, "1 undecodable byte in a.txt, at line 3");
    assert_true(result.needs_attention);
    assert_false(parse_text("a.txt", "rain", DEFAULTS).needs_attention);
}

static void characters_survive_the_converters_blocks(void **state)
{
    (void)state;
    struct ts_buffer bytes = {0}, expected = {0};
    ts_buffer_printf(&bytes, "x");
    ts_buffer_printf(&expected, "1|x");
    for (unsigned i = 0; i < 40000; i++) {
        ts_buffer_printf(&bytes, "\xd6\xd0");
        ts_buffer_printf(&expected, "中");
    }
    ts_buffer_printf(&expected, "\n");
    assert_documents(parse_text("a.txt", ts_buffer_text(&bytes), OPTIONS(.encoding = "gbk")),
                     ts_buffer_text(&expected));
    ts_buffer_clear(&bytes);
    ts_buffer_clear(&expected);
}

static void nuls_become_spaces(void **state)
{
    (void)state;
    assert_documents(parse_literal("a.txt", "cold\0\0rain\nsun\0\0\0\0\0\0\0\0\0\0\0\0", DEFAULTS),
                     "1|cold  rain\n2|sun\n");
    assert_documents(parse_literal("a.csv", "id,text\na,cold\0rain\n", DEFAULTS), "a|cold rain\n");
}

static void other_kinds_of_file_are_named(void **state)
{
    (void)state;
    assert_failure(parse_text("a.txt", "%PDF-1.7\n", DEFAULTS), TS_BAD_INPUT,
                   "a PDF file; convert it with pdftotext");
    assert_failure(parse_text("a.xls", "\xd0\xcf\x11\xe0\xa1\xb1", DEFAULTS), TS_BAD_INPUT,
                   "Excel workbook");
    assert_failure(parse_text("state", "#doc source pos typeindex type topic\n", DEFAULTS),
                   TS_BAD_INPUT, "a MALLET state");
    scratch_archive("a.xlsx", "zip", NULL, "[Content_Types].xml", "<a/>", "xl/workbook.xml", "<a/>",
                    NULL);
    assert_failure(read_scratch("a.xlsx", DEFAULTS), TS_BAD_INPUT,
                   "an Excel workbook; save it as CSV");
    scratch_archive("a.docx", "zip", NULL, "word/document.xml", "<a/>", NULL);
    assert_failure(read_scratch("a.docx", DEFAULTS), TS_BAD_INPUT, "a Word file");
    scratch_archive("a.model", "zip", NULL, "manifest.json", "{}", "word_topic.npy", "", NULL);
    assert_failure(read_scratch("a.model", DEFAULTS), TS_BAD_INPUT, "a model file, not a corpus");
}

static void impossible_options_are_refused(void **state)
{
    (void)state;
    assert_failure(parse_text("a", "rain", OPTIONS(.encoding = "runes")), TS_MISUSE,
                   "unknown encoding \"runes\"");
    assert_failure(parse_text("a", "rain", OPTIONS(.format = "xml")), TS_MISUSE,
                   "takes lines, paragraphs");
    assert_failure(parse_text("a", "rain", OPTIONS(.vocab = "v.txt")), TS_MISUSE,
                   "--vocab does not apply");
    assert_failure(parse_text("a", "rain", OPTIONS(.id_column = "id")), TS_MISUSE,
                   "--id-column does not apply");
}

static void chunks_carry_their_parents_id_and_metadata(void **state)
{
    (void)state;
    assert_documents(
        parse_text("a.csv", "id,text,year\na,\"one two,\nthree  four five\",1999\nb,,2004\n",
                   OPTIONS(.chunk = 2)),
        "a#1|one two,|year=1999|parent=a\na#2|three  "
        "four|year=1999|parent=a\na#3|five|year=1999|parent=a\nb#1||year=2004|parent=b\n");
    assert_documents(parse_text("a.txt", "我们喜欢音乐，他们喜欢电影。", OPTIONS(.chunk = 3)),
                     "1#1|我们喜欢音乐，|parent=1\n1#2|他们喜欢电影。|parent=1\n");
}

static void a_web_page_is_one_document(void **state)
{
    (void)state;
    assert_documents(parse_text("a.HTM", "<p\nid=a>rain\n", DEFAULTS), "a.HTM|<p\nid=a>rain\n\n");
    assert_documents(parse_text("a", "\n<!DOCTYPE html>\nrain", DEFAULTS),
                     "a|\n<!DOCTYPE html>\nrain\n");
    assert_documents(parse_text("a", "<html>rain</html>\n<html>sun</html>", DEFAULTS),
                     "1|<html>rain</html>\n2|<html>sun</html>\n");
    assert_documents(parse_text("a.html", "rain\nsun", OPTIONS(.format = "lines")),
                     "1|rain\n2|sun\n");
}

static void chunks_keep_markup_whole(void **state)
{
    (void)state;
    assert_documents(parse_text("a",
                                "<style> p { top: 0 } </style> one <a id=b>two</a> 音乐<a "
                                "title=电影>电影",
                                OPTIONS(.chunk = 2)),
                     "1#1|<style> p { top: 0 } </style> one <a id=b>two</a>|parent=1\n"
                     "1#2|音乐<a title=电影>电影|parent=1\n");
}

static void side_files_are_clean_text(void **state)
{
    (void)state;
    struct ts_buffer text = {0};
    struct ts_error error;
    assert_int_equal(
        ts_read_text(&text, scratch_text("stop.txt", "\ufeffThe\r\nand\r\n"), NULL, &error), TS_OK);
    assert_string_equal(text.bytes, "The\nand\n");
    ts_buffer_clear(&text);
    assert_int_equal(ts_read_text(&text, scratch_text("stop.txt", "the\ncaf\xe9\n"), NULL, &error),
                     TS_BAD_INPUT);
    assert_contains(error.message, "stop.txt, line 2");
    ts_buffer_clear(&text);
    assert_int_equal(ts_read_text(&text, "/dev/zero", NULL, &error), TS_BAD_INPUT);
    ts_buffer_clear(&text);
}

static void a_cancelled_task_stops(void **state)
{
    (void)state;
    struct ts_task task;
    struct ts_documents *documents;
    ts_task_init(&task, 1);
    task.cancelled = true;
    assert_int_equal(
        ts_documents_parse(&documents, "a.txt", "rain", strlen("rain"), DEFAULTS, &task),
        TS_CANCELLED);
    assert_null(documents);
    ts_task_destroy(&task);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_and_paragraphs_are_numbered_by_line),
        cmocka_unit_test(prose_is_not_mistaken_for_another_format),
        cmocka_unit_test(the_mark_wins_over_the_option),
        cmocka_unit_test(a_wrong_encoding_is_refused),
        cmocka_unit_test(a_stray_byte_is_reported),
        cmocka_unit_test(characters_survive_the_converters_blocks),
        cmocka_unit_test(nuls_become_spaces),
        cmocka_unit_test(other_kinds_of_file_are_named),
        cmocka_unit_test(impossible_options_are_refused),
        cmocka_unit_test(chunks_carry_their_parents_id_and_metadata),
        cmocka_unit_test(a_web_page_is_one_document),
        cmocka_unit_test(chunks_keep_markup_whole),
        cmocka_unit_test(side_files_are_clean_text),
        cmocka_unit_test(a_cancelled_task_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
