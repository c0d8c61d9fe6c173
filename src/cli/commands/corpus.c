/* `corpus`: the import report, or the tokens themselves. */
#include <string.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/json.h"
#include "cli/table.h"
#include "ui/drawing/text.h"

/* One field for each token, so a phrase's spaces become underscores. */
static void append_token(struct ts_buffer *line, const struct ts_strings *keys, uint32_t word)
{
    size_t start = line->size;
    ts_buffer_append(line, ts_strings_at(keys, word), ts_strings_length(keys, word));
    for (size_t at = start; at < line->size; at++)
        if (line->bytes[at] == ' ')
            line->bytes[at] = '_';
}

static enum ts_status print_tokens(const struct ts_corpus *corpus, struct ts_error *error)
{
    struct ts_buffer line = {0};
    for (size_t doc = 0; doc < corpus->n_docs && console_is_open() && !line.failed; doc++) {
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++) {
            if (line.size)
                ts_buffer_append(&line, " ", 1);
            append_token(&line, &corpus->keys.list, corpus->token_words[token]);
        }
        if (console_is_terminal()) {
            console_line(STYLE_PLAIN, "%s", ts_buffer_text(&line));
        } else {
            console_write(ts_buffer_text(&line), line.size);
            console_text("\n");
        }
        line.size = 0;
    }
    bool failed = line.failed;
    ts_buffer_clear(&line);
    return failed ? ts_fail_memory(error) : TS_OK;
}

static void write_strings(struct json *json, const struct ts_strings *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        json_text(json, NULL, ts_strings_at(strings, i));
}

static enum ts_status print_json(const struct ts_corpus *corpus, struct ts_error *error)
{
    struct json json;
    json_start(&json);
    json_count(&json, "documents", corpus->n_docs);
    json_count(&json, "empty_documents", corpus->empty_docs);
    json_count(&json, "duplicate_documents", corpus->duplicate_docs);
    json_count(&json, "words", corpus->n_words);
    json_count(&json, "tokens", corpus->n_tokens);
    json_open_object(&json, "dropped");
    for (enum ts_rule rule = TS_KEPT + 1; rule < TS_RULE_COUNT; rule++)
        if (rule < TS_RULE_DROPPED || corpus->rule_tokens[rule])
            json_count(&json, ts_rule_name(rule), corpus->rule_tokens[rule]);
    json_close(&json);
    json_open_array(&json, "columns");
    write_strings(&json, &corpus->documents->column_names);
    json_close(&json);
    json_open_array(&json, "notes");
    write_strings(&json, &corpus->documents->notes);
    write_strings(&json, &corpus->notes);
    return json_finish(&json, error);
}

static void print_lines(const struct ts_strings *lines)
{
    for (size_t i = 0; i < lines->count; i++)
        console_line(STYLE_PLAIN, "%s", ts_strings_at(lines, i));
}

static enum ts_status print_report(const struct ts_corpus *corpus, struct ts_error *error)
{
    static const struct table_column columns[] = {
        {"rule", TABLE_LEFT, STYLE_ACCENT},
        {"tokens", TABLE_RIGHT, STYLE_PLAIN},
        {"share", TABLE_RIGHT, STYLE_PLAIN},
        {"commonest", TABLE_CUT, STYLE_PLAIN},
        {0},
    };
    struct table table = {.columns = columns};
    for (enum ts_rule rule = TS_KEPT; rule < TS_RULE_COUNT; rule++) {
        uint64_t tokens = ts_corpus_rule_tokens(corpus, rule);
        if (!tokens)
            continue;
        table_text(&table, ts_rule_name(rule));
        table_count(&table, tokens);
        table_share(&table, ts_corpus_rule_share(corpus, rule));
        table_text(&table, ts_corpus_rule_examples(corpus, rule));
    }

    console_line(STYLE_STRONG, "%s: %s document%s, %s word%s, %s token%s", corpus->documents->name,
                 text_thousands(corpus->n_docs).text, ts_plural(corpus->n_docs),
                 text_thousands(corpus->n_words).text, ts_plural(corpus->n_words),
                 text_thousands(corpus->n_tokens).text, ts_plural(corpus->n_tokens));
    console_printf("%s empty, %s duplicate%s\n\n", text_thousands(corpus->empty_docs).text,
                   text_thousands(corpus->duplicate_docs).text, ts_plural(corpus->duplicate_docs));
    print_lines(&corpus->documents->notes);
    print_lines(&corpus->notes);
    console_text("\n");
    return table_finish(&table, error);
}

enum ts_status run_corpus(const struct request *request, struct ts_task *task)
{
    const struct ts_output_options *options = &request->recipe.output;
    if (options->tokens && options->json)
        return ts_fail(&task->error, TS_MISUSE, "give either --tokens or --json, not both");
    struct ts_workbook *workbook;
    enum ts_status status = ts_workbook_open(&workbook, &request->recipe, task);
    if (status)
        return status;
    status = ts_workbook_require_documents(workbook, "the import report", &task->error);
    if (!status && workbook->snapshot)
        status = ts_recipe_check_saved(&request->recipe, &workbook->recipe, &task->error);
    if (!status && options->tokens)
        status = print_tokens(workbook->corpus, &task->error);
    else if (!status)
        status = (options->json ? print_json : print_report)(workbook->corpus, &task->error);
    ts_workbook_destroy(workbook);
    return status;
}
