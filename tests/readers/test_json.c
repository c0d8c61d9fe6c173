#include "support/reading.h"

static void every_layout_gives_the_same_documents(void **state)
{
    (void)state;
    static const char *const files[] = {
        "{\"id\":7,\"text\":\"rain\"}\n{\"text\":\"sun\",\"id\":\"b\"}\n",
        "\ufeff\r\n{\"id\":7,\"text\":\"rain\"}\r\n\r\n {\"id\":\"b\",\"text\":\"sun\"}",
        "[{\"id\":7,\"text\":\"rain\"},{\"id\":\"b\",\"text\":\"sun\"}]",
        "[\n {\"id\":7,\"text\":\"rain\"},\n {\"id\":\"b\",\"text\":\"sun\"},\n]\n",
        "{\n \"id\":7,\n \"text\":\"rain\"\n}\n{\n \"id\":\"b\",\n \"text\":\"sun\"\n}\n",
        "{\"version\":1,\"data\":[{\"id\":7,\"text\":\"rain\"},{\"id\":\"b\",\"text\":\"sun\"}]}",
        "{\"id\":[7,\"b\"],\"text\":[\"rain\",\"sun\"]}",
        "{\"id\":{\"0\":7,\"1\":\"b\"},\"text\":{\"1\":\"sun\",\"0\":\"rain\"}}",
        "{\"7\":\"rain\",\"b\":\"sun\"}",
        "{\"7\":[\"rain\"],\"b\":[\"sun\"]}",
        "{\"7\":{\"text\":\"rain\"},\"b\":{\"text\":\"sun\"}}",
    };
    static const char *const names[] = {"a.json", "a.jsonl", "no-ending"};
    for (size_t i = 0; i < TS_COUNT(files); i++)
        for (size_t name = 0; name < TS_COUNT(names); name++)
            assert_documents(parse_text(names[name], files[i], DEFAULTS), "7|rain\nb|sun\n");
}

static void scalar_fields_are_metadata(void **state)
{
    (void)state;
    assert_documents(
        parse_text(
            "a.jsonl",
            "{\"text\":\"rain\",\"n\":1.50,\"tags\":[\"x\"],\"place\":{\"a\":1},\"wet\":true}\n"
            "{\"text\":null,\"n\":NaN,\"late\":1234567890123456789}\n{}\n",
            DEFAULTS),
        "1|rain|n=1.50|wet=true|late=\n2||n=|wet=|late=1234567890123456789\n3||n=|wet=|late=\n");
}

static void strings_and_token_lists_are_documents(void **state)
{
    (void)state;
    assert_documents(parse_text("a.json", "[\"cold rain\", [\"warm\", \"sun\"]]", DEFAULTS),
                     "1|cold rain\n2|warm sun\n");
    assert_documents(parse_text("a.json", "{\"note\":null,\"text\":[\"cold\",\"rain\"]}", DEFAULTS),
                     "1|cold rain|note=\n");
    assert_documents(parse_text("a.jsonl", "[\"cold\", \"rain\"]\n[\"warm\", \"sun\"]\n", DEFAULTS),
                     "1|cold rain\n2|warm sun\n");
    assert_documents(
        parse_text("a.jsonl", "{\"tokens\":[\"cold\",\"rain\"]}\n{\"tokens\":[]}\n", DEFAULTS),
        "1|cold rain\n2|\n");
}

static void escapes_never_cut_a_document(void **state)
{
    (void)state;
    assert_documents(parse_text("a.jsonl",
                                "{\"text\":\"a\\u0000b \\ud83d c \\ud83c\\udf27 \\u96e8\"}",
                                DEFAULTS),
                     "1|a b \ufffd c \U0001f327 雨\n");
    static const char *const names[] = {"a.json", "a.jsonl"};
    for (size_t i = 0; i < TS_COUNT(names); i++)
        assert_documents(
            parse_text(names[i],
                       "{\"text\":\"\\ud876\\udc00\\uD877\\uDFFF\\u96e8 \\\\ud876\\udc00\"}\n"
                       "{\"text\":\"\\ud837\\udf00\"}\n",
                       DEFAULTS),
            "1|\U0002d800\U0002dfff雨 \\ud876\ufffd\n2|\U0001df00\n");
}

static void broken_json_names_its_line(void **state)
{
    (void)state;
    assert_failure(
        parse_text("a.jsonl", "{\"text\":\"a\"}\n\n{\"text\":\"b\n{\"text\":\"c\"}\n", DEFAULTS),
        TS_BAD_INPUT, "a.jsonl, line 3: broken JSON");
    assert_failure(parse_text("a.jsonl", "{\"text\":\"a\"\n{\"text\":\"c\"}\n", DEFAULTS),
                   TS_BAD_INPUT, "line 1");
    assert_failure(parse_text("a.jsonl", "rain\n{\"text\":\"c\"}\n", DEFAULTS), TS_BAD_INPUT,
                   "line 1");
    assert_failure(
        parse_text("a.jsonl", "{\"text\":\"a\"}\n{\"text\":\"b\"}{\"text\":\"c\"}\n", DEFAULTS),
        TS_BAD_INPUT, "line 2");
    assert_failure(parse_text("a.json", "[\n{\"text\":\"a\"},\n{\"text\" \"b\"}\n]", DEFAULTS),
                   TS_BAD_INPUT, "line 3");
    assert_failure(parse_text("a.json", "[\n{\"text\":\"a\"},\n{\"text\":\"b\"}", DEFAULTS),
                   TS_BAD_INPUT, "line 3");
    assert_failure(parse_text("a.jsonl", "{\"text\":\"a\"}\nnull\n", DEFAULTS), TS_BAD_INPUT,
                   "line 2: broken JSON (a document must be an object or a string)");
    assert_failure(parse_text("a.json", "[1, 2]", DEFAULTS), TS_BAD_INPUT, "an object or a string");
    assert_failure(parse_text("a.txt", "[\"a\" is first]\nsecond [b]\n", DEFAULTS), TS_BAD_INPUT,
                   "give --format lines");
}

/* Large enough for many pieces, and for pages of the file to be released along the way. */
static void a_large_file_keeps_its_order_and_line_numbers(void **state)
{
    (void)state;
    enum { LINES = 120000, FIRST_LATE = 70000 };
    struct ts_buffer file = {0}, expected = {0};
    for (unsigned line = 1; line <= LINES; line++) {
        bool late = line >= FIRST_LATE && line % 5000 == 0;
        ts_buffer_printf(&file, "{\"text\":\"the river rose by the old bridge %u\"%s}\n", line,
                         late ? ",\"late\":1" : "");
        ts_buffer_printf(&expected, "%u|the river rose by the old bridge %u|late=%s\n", line, line,
                         late ? "1" : "");
    }
    assert_documents(parse_text("a.jsonl", ts_buffer_text(&file), DEFAULTS),
                     ts_buffer_text(&expected));
    ts_buffer_printf(&file, "{\"text\"}\n");
    assert_failure(parse_text("a.jsonl", ts_buffer_text(&file), DEFAULTS), TS_BAD_INPUT,
                   "line 120001:");
    ts_buffer_clear(&file);
    ts_buffer_clear(&expected);
}

static void nested_text_is_asked_for_by_its_path(void **state)
{
    (void)state;
    static const char file[] = "{\"index\":\"news\",\"hit\":{\"source\":{\"body\":\"rain\"}}}\n"
                               "{\"index\":\"news\",\"hit\":{\"source\":7}}\n";
    assert_failure(parse_text("a.jsonl", file, DEFAULTS), TS_BAD_INPUT, "outer.inner");
    assert_documents(parse_text("a.jsonl", file, OPTIONS(.text_column = "hit.source.body")),
                     "1|rain|index=news\n2||index=news\n");
}

static void among_several_files_an_object_is_a_document(void **state)
{
    (void)state;
    scratch_text("posts/a.json", "{\"head\":\"one\",\"story\":\"cold rain\"}");
    scratch_text("posts/b.json", "{\"text\":[\"warm\",\"sun\"]}");
    assert_documents(
        read_scratch("posts", DEFAULTS),
        "a.json:1|cold rain|head=one|file=a.json\nb.json:1|warm sun|head=|file=b.json\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_documents),
        cmocka_unit_test(scalar_fields_are_metadata),
        cmocka_unit_test(strings_and_token_lists_are_documents),
        cmocka_unit_test(escapes_never_cut_a_document),
        cmocka_unit_test(broken_json_names_its_line),
        cmocka_unit_test(a_large_file_keeps_its_order_and_line_numbers),
        cmocka_unit_test(nested_text_is_asked_for_by_its_path),
        cmocka_unit_test(among_several_files_an_object_is_a_document),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
