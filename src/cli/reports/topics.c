#include "cli/reports/topics.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/reports/import.h"
#include "cli/reports/pairs.h"
#include "cli/reports/words.h"
#include "ui/drawing/text.h"

enum { DEFAULT_WORDS = 10 };

/* What takes time to work out, ready before anything is printed. */
struct findings {
    double *coherence;
    struct top_words words, negative_words;
};

static void write_topic(struct json *json, const struct ts_workbook *workbook,
                        const struct findings *findings, size_t topic)
{
    const struct top_words *words = &findings->words;
    const char *name = ts_workbook_topic_name(workbook, topic);
    json_open_object(json, NULL);
    json_count(json, "id", topic + 1);
    json_text(json, "name", *name ? name : NULL);
    json_number(json, "share", workbook->snapshot->shares[topic]);
    json_number(json, "coherence", findings->coherence[topic]);
    json_open_array(json, "words");
    for (size_t i = 0; i < words->counts[topic]; i++) {
        struct ts_ranked word = words->ranked[topic * words->limit + i];
        json_open_object(json, NULL);
        json_text(json, "word", ts_strings_at(words->labels, word.index));
        json_float(json, "weight", (float)word.value);
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

static enum ts_status print_json(const struct topics_report *report,
                                 const struct findings *findings, struct ts_error *error)
{
    const struct ts_snapshot *model = report->workbook->snapshot;
    struct json json;
    json_start(&json);
    json_text(&json, "algo", model->params.algo->name);
    json_count(&json, "k", model->n_topics);
    json_count(&json, "seed", model->params.seed);
    json_count(&json, "iterations", model->iteration);
    json_count(&json, "documents", ts_workbook_documents(report->workbook));
    json_count(&json, "words", model->corpus->n_words);
    json_count(&json, "tokens", ts_workbook_tokens(report->workbook));
    json_number(&json, "log_likelihood", model->scores.log_likelihood);
    json_number(&json, "joint_log_likelihood", model->scores.joint_log_likelihood);
    json_number(&json, "perplexity", model->scores.perplexity);
    json_number(&json, "heldout_perplexity", model->scores.heldout_perplexity);
    json_numbers(&json, "singular_values", model->singular_values, model->n_topics);
    json_numbers(&json, "alpha", model->alpha, model->n_topics);
    json_number(&json, "beta", model->beta);
    json_open_array(&json, "topics");
    for (size_t topic = 0; topic < model->n_topics && console_is_open(); topic++)
        write_topic(&json, report->workbook, findings, topic);
    json_close(&json);

    if (report->truth) {
        json_open_object(&json, "truth");
        pairs_write_json(&json, report->truth, "topic", "true_topic");
        json_close(&json);
    }
    if (report->timings) {
        json_open_object(&json, "seconds");
        json_float(&json, "load", (float)report->timings->load);
        json_float(&json, "setup", (float)report->timings->setup);
        json_float(&json, "train", (float)report->timings->train);
        json_close(&json);
    }
    return json_finish(&json, error);
}

static void print_scores(const struct ts_snapshot *model)
{
    const struct ts_scores *scores = &model->scores;
    if (!model->params.algo->probabilistic) {
        console_printf("the components capture %.1f%% of the matrix's squared norm\n",
                       100 * scores->captured);
        return;
    }
    console_printf("perplexity %.1f", scores->perplexity);
    if (!isnan(scores->heldout_perplexity))
        console_printf(", held out %.1f", scores->heldout_perplexity);
    console_printf("; log-likelihood %.4f a token", scores->log_likelihood);
    if (!isnan(scores->joint_log_likelihood))
        console_printf(", joint %.4f", scores->joint_log_likelihood);
    console_text("\n");
}

static void print_heading(const struct topics_report *report)
{
    const struct ts_snapshot *model = report->workbook->snapshot;
    const struct timings *timings = report->timings;
    const char *name = model->corpus->documents->name;
    size_t documents = ts_workbook_documents(report->workbook);
    size_t words = model->corpus->n_words, tokens = ts_workbook_tokens(report->workbook);
    console_line(STYLE_STRONG, "%s%s%s: %zu topic%s, seed %llu", model->params.algo->title,
                 *name ? " on " : "", name, model->n_topics, ts_plural(model->n_topics),
                 (unsigned long long)model->params.seed);
    console_printf("%s document%s, %s word%s, %s token%s; %s iteration%s",
                   text_thousands(documents).text, ts_plural(documents), text_thousands(words).text,
                   ts_plural(words), text_thousands(tokens).text, ts_plural(tokens),
                   text_thousands(model->iteration).text, ts_plural(model->iteration));
    if (model->converged)
        console_text(", converged");
    else if (!model->params.algo->probabilistic)
        console_text(", not yet converged");
    else if (model->iteration < model->params.iterations)
        console_printf(" of %s", text_thousands(model->params.iterations).text);
    if (timings)
        console_printf("; %s", text_duration(timings->load + timings->setup + timings->train).text);
    console_text("\n");
    print_scores(model);
    if (report->truth)
        console_printf("mean cosine with the true topics %.4f\n", report->truth->mean_cosine);
    console_text("\n");
}

static void add_truth_cell(struct table *table, const struct ts_pairing *truth, size_t topic)
{
    for (size_t i = 0; truth && i < truth->count; i++) {
        const struct ts_pair *pair = &truth->pairs[i];
        if (pair->first == topic && pair->second != TS_NONE) {
            table_printf(table, "%u at %.3f", pair->second + 1, pair->cosine);
            return;
        }
    }
    table_text(table, "");
}

static enum ts_status print_table(const struct topics_report *report,
                                  const struct findings *findings, struct ts_error *error)
{
    enum { CELLS_BEFORE_POLE = 6 };
    static const struct table_column columns[] = {
        {"topic", TABLE_RIGHT, STYLE_ACCENT},
        {"name", TABLE_CUT, STYLE_STRONG},
        {"share", TABLE_RIGHT, STYLE_PLAIN},
        {"singular", TABLE_RIGHT, STYLE_PLAIN},
        {"coherence", TABLE_RIGHT, STYLE_PLAIN},
        {"true topic", TABLE_RIGHT, STYLE_PLAIN},
        {"", TABLE_LEFT, STYLE_ACCENT},
        {"words", TABLE_WRAP, STYLE_PLAIN},
        {0},
    };
    const struct ts_snapshot *model = report->workbook->snapshot;
    bool is_signed = !model->params.algo->probabilistic;
    struct table table = {.columns = columns};
    for (size_t topic = 0; topic < model->n_topics; topic++) {
        table_printf(&table, "%zu", topic + 1);
        table_text(&table, ts_workbook_topic_name(report->workbook, topic));
        table_share(&table, is_signed ? NAN : model->shares[topic]);
        table_figure(&table, is_signed ? model->singular_values[topic] : NAN, 4);
        table_figure(&table, findings->coherence[topic], 3);
        add_truth_cell(&table, report->truth, topic);
        table_text(&table, is_signed ? "+" : "");
        top_words_add_cell(&findings->words, topic, &table);
        if (is_signed && findings->negative_words.counts[topic]) {
            for (int cell = 0; cell < CELLS_BEFORE_POLE; cell++)
                table_text(&table, "");
            table_text(&table, "-");
            top_words_add_cell(&findings->negative_words, topic, &table);
        }
    }
    print_heading(report);
    return table_finish(&table, error);
}

static enum ts_status find(const struct topics_report *report, struct findings *findings,
                           struct ts_task *task)
{
    const struct ts_snapshot *model = report->workbook->snapshot;
    const struct ts_output_options *options = report->options;
    size_t limit = options->top ? options->top : DEFAULT_WORDS;
    findings->coherence = ts_alloc(model->n_topics, sizeof *findings->coherence);
    if (!findings->coherence)
        return ts_fail_memory(&task->error);
    enum ts_status status = ts_workbook_coherence(report->workbook, findings->coherence, task);
    if (!status)
        status = top_words_find(&findings->words, model, limit, options->lambda,
                                options->json ? TS_BOTH_POLES : TS_POSITIVE, &task->error);
    if (!status && !options->json && !model->params.algo->probabilistic)
        status = top_words_find(&findings->negative_words, model, limit, options->lambda,
                                TS_NEGATIVE, &task->error);
    return status;
}

enum ts_status topics_report_print(const struct topics_report *report, struct ts_task *task)
{
    struct findings findings = {0};
    enum ts_status status = find(report, &findings, task);
    if (!status && report->is_fresh)
        import_notes_print(report->workbook->corpus, report->options);
    if (!status)
        status =
            (report->options->json ? print_json : print_table)(report, &findings, &task->error);
    free(findings.coherence);
    top_words_clear(&findings.words);
    top_words_clear(&findings.negative_words);
    return status;
}
