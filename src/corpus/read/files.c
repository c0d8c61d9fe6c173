/* A whole file as one document. */
#include "base/ascii.h"
#include "corpus/read/format.h"

/* A web page's lines would cut its markup apart, unless each holds a whole page. */
static bool is_web_page(const struct ts_buffer *text)
{
    const char *start = ts_buffer_text(text);
    start += strspn(start, " \t\n");
    const char *end = strchrnul(start, '\n');
    if (!ts_starts_with(start, end, "<!doctype html") && !ts_starts_with(start, end, "<html"))
        return false;
    return !memmem(start, end - start, "</html>", strlen("</html>")) || !end[strspn(end, " \t\n")];
}

static enum ts_status read_file(struct ts_input *input)
{
    const struct ts_file *file = input->file;
    struct ts_table *table = &input->table;
    ts_table_set(table, TS_ID_COLUMN, ts_slice_of(file->name));
    ts_table_set(table, TS_TEXT_COLUMN, (struct ts_slice){file->text.bytes, file->text.size});
    const char *base = ts_base_name(file->name);
    if (base != file->name)
        ts_table_set(table, ts_table_column(table, "folder"),
                     (struct ts_slice){file->name, base - 1 - file->name});
    ts_table_end_row(table);
    return ts_task_check(input->reading->task);
}

const struct ts_format ts_format_files = {
    .name = "files",
    .description = "text, a document a file",
    .endings = ".html .htm .xhtml .shtml",
    .kind = TS_FORMAT_TEXT,
    .recognise = is_web_page,
    .read = read_file,
};
