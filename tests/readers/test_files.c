#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/reading.h"

static const char news[] = "money/2.txt|loans|folder=money\nwater/1.txt|rivers|folder=water\n"
                           "water/deep/3.txt||folder=water/deep\n";

static void write_news(void)
{
    scratch_text("news/water/deep/3.txt", "");
    scratch_text("news/water/1.txt", "rivers");
    scratch_text("news/money/2.txt", "loans");
}

static void a_folder_is_read_in_order_and_says_what_it_skipped(void **state)
{
    (void)state;
    write_news();
    scratch_text("news/README.TXT", "about these texts");
    scratch_text("news/.git/config", "hidden");
    scratch_text("news/water/.DS_Store", "hidden");
    scratch_text("news/water/1.txt~", "a backup");
    scratch_text("news/water/~$1.docx", "a lock");
    scratch_text("news/water/Icon\r", "");
    scratch_text("news/water/map.png", "\x89PNG\r\n");
    scratch_text("news/water/index.csv", "file,year\n1.txt,1999\n");
    assert_int_equal(symlink("..", scratch_path("news/water/loop")), 0);
    assert_int_equal(mkfifo(scratch_path("news/pipe"), S_IRWXU), 0);

    struct read_result result = read_scratch("news", DEFAULTS);
    assert_documents(result, news);
    assert_contains(result.notes, "5 files as hidden");
    assert_contains(result.notes, "2 files as a link or device");
    assert_contains(result.notes, "1 file as binary, not text: water/map.png");
    assert_contains(result.notes, "describing the collection: README.TXT");
    assert_contains(result.notes, "(see --metadata): water/index.csv");
    assert_documents(read_scratch("news/", DEFAULTS), news);
    assert_documents(read_scratch("news/money/..", DEFAULTS), news);
    assert_int_equal(remove(scratch_path("news/water/loop")), 0);
}

static void a_readme_among_texts_is_a_text(void **state)
{
    (void)state;
    scratch_text("flat/README.md", "one");
    scratch_text("flat/a.md", "two");
    scratch_archive("flat/b.md.gz", "raw", "gzip", "data", "three", NULL);
    assert_documents(read_scratch("flat", DEFAULTS), "README.md|one\na.md|two\nb.md.gz|three\n");
}

static void several_paths_get_distinct_relative_ids(void **state)
{
    (void)state;
    write_news();
    assert_documents(read_scratch("news/money news/water", DEFAULTS), news);
    assert_documents(read_scratch("news/water/1.txt news/money/2.txt news/water/1.txt", DEFAULTS),
                     "water/1.txt|rivers|folder=water\nmoney/2.txt|loans|folder=money\n");
    scratch_text("x/same/a", "rain\nsun");
    scratch_text("y/same/a", "wind");
    assert_documents(read_scratch("x/same/a y/same/a", OPTIONS(.format = "lines")),
                     "x/same/a:1|rain|file=x/same/a\nx/same/a:2|sun|file=x/same/a\ny/same/"
                     "a:1|wind|file=y/same/a\n");
}

static void several_tables_give_their_rows(void **state)
{
    (void)state;
    scratch_text("parts/a.csv", "text,year\nrain,1999\n");
    scratch_text("parts/b.jsonl", "{\"id\":\"s\",\"body\":\"sun\"}\n");
    scratch_text("parts/c.csv", "");
    static const char rows[] = "a.csv:1|rain|year=1999|file=a.csv\ns|sun|year=|file=b.jsonl\n";
    assert_documents(read_scratch("parts", DEFAULTS), rows);
    scratch_text("paired/a.txt", "the river rose in the night");
    scratch_text("paired/a.json", "{\"head\":\"A flood\"}");
    assert_documents(read_scratch("paired", DEFAULTS), "a.txt|the river rose in the night\n");
    assert_documents(read_scratch("parts/a.csv parts/b.jsonl", DEFAULTS), rows);
}

static void names_in_another_encoding_stay_apart(void **state)
{
    (void)state;
    scratch_text("names/\xd6\xd0.txt", "rain");
    scratch_text("names/\xd6\xd1.txt", "sun");
    struct read_result result = read_scratch("names", DEFAULTS);
    assert_documents(result, "%D6%D0.txt|rain\n%D6%D1.txt|sun\n");
    assert_contains(result.notes, "file names that are not UTF-8");
    scratch_archive("names.zip", "zip", NULL, "a.txt", "rain", "\xd6\xd0.txt", "sun", NULL);
    assert_documents(read_scratch("names.zip", OPTIONS(.encoding = "gb18030")),
                     "a.txt|rain\n中.txt|sun\n");
    static const char *const spellings[][3] = {
        {"latin-1", "\xd6\xd0", "a|rain\nÖÐ|sun\n"},
        {"euc_jp", "\xc3\xe6", "a|rain\n中|sun\n"},
        {"cp932", "\x87\x40", "a|rain\n①|sun\n"},
        {"cp949", "\x8c\x63", "a|rain\n똠|sun\n"},
        {"hz", "b", "a|rain\nb|sun\n"},
    };
    for (size_t i = 0; i < TS_COUNT(spellings); i++) {
        struct ts_read_options options = {0};
        snprintf(options.encoding, sizeof options.encoding, "%s", spellings[i][0]);
        scratch_archive("names.zip", "zip", NULL, "a", "rain", spellings[i][1], "sun", NULL);
        assert_documents(read_scratch("names.zip", &options), spellings[i][2]);
    }
}

static void paths_without_text_are_refused(void **state)
{
    (void)state;
    assert_failure(read_scratch("absent.csv", DEFAULTS), TS_IO_FAILED, "absent.csv: No such file");
    scratch_text("empty/.hidden", "rain");
    assert_failure(read_scratch("empty", DEFAULTS), TS_BAD_INPUT, "empty holds no documents");
    scratch_text("papers/a.pdf", "%PDF-1.7");
    assert_failure(read_scratch("papers", DEFAULTS), TS_BAD_INPUT, "a.pdf is a PDF file");
    scratch_text("papers/README.txt", "about these papers");
    assert_failure(read_scratch("papers", DEFAULTS), TS_BAD_INPUT, "a.pdf is a PDF file");
}

static void archives_equal_what_they_hold(void **state)
{
    (void)state;
    static const char *const kinds[][2] = {
        {"zip", NULL}, {"pax", NULL}, {"gnutar", "gzip"}, {"ustar", "zstd"}};
    for (size_t i = 0; i < TS_COUNT(kinds); i++) {
        scratch_archive("archive", kinds[i][0], kinds[i][1], "./news/water/deep/3.txt", "",
                        "./news/water/1.txt", "rivers", "__MACOSX/news/._1.txt", "x",
                        "./news/money/2.txt", "loans", NULL);
        assert_documents(read_scratch("archive", DEFAULTS), news);
    }
    scratch_archive("one.zip", "zip", NULL, "README", "about", "a.txt", "rain\nsun", NULL);
    assert_documents(read_scratch("one.zip", DEFAULTS), "1|rain\n2|sun\n");
}

static void damage_never_passes(void **state)
{
    (void)state;
    static const char *const kinds[][2] = {
        {"raw", "gzip"}, {"raw", "xz"}, {"raw", "bzip2"}, {"zip", NULL}};
    static const char rows[] = "a|the river rose\nb|the market fell\n";
    enum { MAGIC_SIZE = 10 };
    for (size_t i = 0; i < TS_COUNT(kinds); i++) {
        size_t size;
        char *bytes =
            read_whole_file(scratch_archive("packed", kinds[i][0], kinds[i][1], "a",
                                            "id,text\na,the river rose\nb,the market fell\n", NULL),
                            &size);
        assert_documents(parse_bytes("packed", bytes, size, DEFAULTS), rows);
        assert_failure(parse_bytes("packed", bytes, size / 2, DEFAULTS), TS_BAD_INPUT,
                       "cannot unpack packed");
        for (size_t at = MAGIC_SIZE; at < size; at++) {
            bytes[at] ^= 4;
            struct read_result result = parse_bytes("packed", bytes, size, DEFAULTS);
            if (result.status == TS_OK)
                assert_documents(result, rows);
            bytes[at] ^= 4;
        }
        free(bytes);
    }
}

/* `copies` of a compressed stream, one after another, which is itself a valid stream. */
static struct read_result parse_repeated(const char *filter, const char *text, size_t copies)
{
    size_t size;
    char *stream =
        read_whole_file(scratch_archive("part", "raw", filter, "data", text, NULL), &size);
    struct ts_buffer file = {0};
    for (size_t i = 0; i < copies; i++)
        ts_buffer_append(&file, stream, size);
    struct read_result result = parse_bytes("joined", file.bytes, file.size, DEFAULTS);
    ts_buffer_clear(&file);
    free(stream);
    return result;
}

static void joined_streams_are_read_to_the_end(void **state)
{
    (void)state;
    static const char *const filters[] = {"gzip", "xz", "zstd", "bzip2"};
    for (size_t i = 0; i < TS_COUNT(filters); i++)
        assert_documents(parse_repeated(filters[i], "rain\n", 2), "1|rain\n2|rain\n");
}

static void assert_read_with_a_warning(const char *tar, size_t size)
{
    struct read_result result = parse_bytes("odd", tar, size, DEFAULTS);
    assert_documents(result, "a|rain\nb|sun\n");
    assert_true(result.needs_attention);
    assert_contains(result.notes, "odd does not end as a tar file should");
}

static void a_tar_is_read_to_its_end_or_refused(void **state)
{
    (void)state;
    enum { RECORD = 512, BOTH_MEMBERS = 4 * RECORD };
    size_t size, more_size;
    char *tar = read_whole_file(
        scratch_archive("1.tar", "ustar", NULL, "a", "rain", "b", "sun", NULL), &size);
    char *more =
        read_whole_file(scratch_archive("2.tar", "ustar", NULL, "c", "wind", NULL), &more_size);
    for (size_t cut = RECORD; cut < BOTH_MEMBERS; cut += 2 * RECORD)
        assert_failure(parse_bytes("cut", tar, cut, DEFAULTS), TS_BAD_INPUT, "cannot unpack cut");
    assert_failure(parse_bytes("cut", tar, 2 * RECORD + 9, DEFAULTS), TS_BAD_INPUT,
                   "cannot unpack");
    assert_false(parse_bytes("whole", tar, size, DEFAULTS).needs_attention);
    /* As from a script that never closed its archive. */
    assert_read_with_a_warning(tar, BOTH_MEMBERS);
    struct ts_buffer joined = {0};
    ts_buffer_append(&joined, tar, size);
    ts_buffer_append(&joined, more, more_size);
    assert_documents(parse_bytes("joined", joined.bytes, joined.size, DEFAULTS),
                     "a|rain\nb|sun\nc|wind\n");
    assert_false(parse_bytes("joined", joined.bytes, joined.size, DEFAULTS).needs_attention);
    memset(joined.bytes + size, 'x', more_size);
    assert_read_with_a_warning(joined.bytes, joined.size);
    assert_read_with_a_warning(joined.bytes, size + 1);
    ts_buffer_clear(&joined);
    free(tar);
    free(more);
}

static void a_bomb_is_refused(void **state)
{
    (void)state;
    enum { SIZE = 10000000, COPIES = 1000 };
    char *text = ts_alloc(SIZE + 1, 1);
    require(text, "out of memory");
    memset(text, 'a', SIZE);
    assert_failure(parse_repeated("zstd", text, COPIES), TS_OVER_LIMIT, "expands past the limit");
    free(text);
}

static void standard_input_is_recognised(void **state)
{
    (void)state;
    size_t size;
    char *bytes = read_whole_file(
        scratch_archive("piped", "raw", "gzip", "data", "id,text\na,rain\n", NULL), &size);
    int ends[2];
    require(pipe(ends) == 0 && write(ends[1], bytes, size) == (ssize_t)size &&
                close(ends[1]) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO,
            "cannot make a pipe");
    struct ts_task task;
    struct ts_documents *documents;
    ts_task_init(&task, 1);
    assert_ok(ts_documents_read(&documents, (const char *[]){"-"}, 1, DEFAULTS, &task), &task);
    assert_string_equal(documents->name, "standard input");
    assert_int_equal(documents->count, 1);
    assert_string_equal(ts_strings_at(&documents->texts, 0), "rain");
    ts_documents_release(documents);
    ts_task_destroy(&task);
    free(bytes);
}

static struct read_result read_with_metadata(const char *name, const char *metadata)
{
    scratch_text("talks/a/1.txt", "rain");
    scratch_text("talks/a/2.txt", "sun");
    scratch_text("talks/b/2.txt", "wind");
    struct ts_read_options options = {0};
    snprintf(options.metadata, sizeof options.metadata, "%s", scratch_text(name, metadata));
    return read_scratch("talks", &options);
}

static void metadata_is_joined_by_id(void **state)
{
    (void)state;
    static const char joined[] = "a/1.txt|rain|folder=a|year=1999\na/2.txt|sun|folder=a|year=\nb/"
                                 "2.txt|wind|folder=b|year=2004\n";
    struct read_result result =
        read_with_metadata("m.csv", "year;ID\n2004;b/2.txt\n1980;c/9.txt\n1999;./a/1.txt\n");
    assert_documents(result, joined);
    assert_contains(result.notes, "no row for 1 document, such as \"a/2.txt\"");
    assert_contains(result.notes, "1 row for no document, such as \"c/9.txt\"");
    assert_documents(
        read_with_metadata("m.jsonl",
                           "{\"file\":\"b/2\",\"year\":2004}\n{\"file\":\"a/1\",\"year\":1999}\n"),
        joined);
    assert_documents(
        read_with_metadata("talks/m.txt", "talk\tyear\nb/2.txt\t2004\na/1.txt\t1999\n"), joined);
    assert_int_equal(remove(scratch_path("talks/m.txt")), 0);
}

static void doubtful_metadata_is_refused(void **state)
{
    (void)state;
    assert_failure(read_with_metadata("m.csv", "id,year\nx,1999\n"), TS_BAD_INPUT,
                   "ids such as \"a/1.txt\"");
    assert_failure(read_with_metadata("m.csv", "id,year\na/1.txt,1999\na/1.txt,2004\n"),
                   TS_BAD_INPUT, "two rows for \"a/1.txt\"");
    assert_failure(read_with_metadata("m.csv", "id,year\n2.txt,1999\n"), TS_BAD_INPUT,
                   "could mean a/2.txt or b/2.txt");
}

static void a_likelier_division_is_suggested(void **state)
{
    (void)state;
    assert_contains(parse_text("a.txt", "a\nb\n\nc\nd\n\ne\nf\n", DEFAULTS).notes,
                    "3 paragraphs; --format paragraphs");
    assert_null(strstr(parse_text("a.txt", "a\n\nb\n\nc\n\nd\n", DEFAULTS).notes, "paragraphs"));
    scratch_text("lone/all.txt", "rain\nsun\n");
    assert_contains(read_scratch("lone", DEFAULTS).notes, "--format lines or --chunk");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_is_read_in_order_and_says_what_it_skipped),
        cmocka_unit_test(a_readme_among_texts_is_a_text),
        cmocka_unit_test(several_paths_get_distinct_relative_ids),
        cmocka_unit_test(several_tables_give_their_rows),
        cmocka_unit_test(names_in_another_encoding_stay_apart),
        cmocka_unit_test(paths_without_text_are_refused),
        cmocka_unit_test(archives_equal_what_they_hold),
        cmocka_unit_test(damage_never_passes),
        cmocka_unit_test(joined_streams_are_read_to_the_end),
        cmocka_unit_test(a_tar_is_read_to_its_end_or_refused),
        cmocka_unit_test(a_bomb_is_refused),
        cmocka_unit_test(standard_input_is_recognised),
        cmocka_unit_test(metadata_is_joined_by_id),
        cmocka_unit_test(doubtful_metadata_is_refused),
        cmocka_unit_test(a_likelier_division_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
