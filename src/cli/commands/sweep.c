/* `sweep`: a run for each algorithm, number of topics and seed, and how well each did. */
#include "topicscope/sweep.h"

#include <math.h>

#include "cli/command.h"
#include "cli/json.h"
#include "cli/reports/import.h"
#include "cli/table.h"
#include "cli/training.h"

static enum ts_status train_all(struct ts_sweeps *sweeps, const struct ts_corpus *corpus,
                                struct ts_task *task)
{
    enum ts_status status = TS_OK;
    size_t rows = sweeps->rows, runs = sweeps->count * rows;
    /* Measuring has stages of its own, which would hide the sweep's. */
    struct ts_task measuring;
    ts_task_init(&measuring, task->threads);
    ts_task_begin(task, "sweeping", runs * TRAINING_STEPS);
    for (size_t run = 0; run < runs && !status; run++) {
        struct ts_sweep *sweep = sweeps->items[run / rows];
        struct training training = {.corpus = corpus, .params = sweep->rows[run % rows].params};
        status = training_run(&training, task);
        if (!status && (status = ts_sweep_record(sweep, run % rows, training.snapshot, &measuring)))
            task->error = measuring.error;
        ts_snapshot_release(training.snapshot);
    }
    ts_task_destroy(&measuring);
    return status;
}

static void write_run(struct json *json, const struct ts_sweep_row *row)
{
    json_open_object(json, NULL);
    json_text(json, "algo", row->params.algo->name);
    json_count(json, "k", row->n_topics);
    json_count(json, "seed", row->params.seed);
    json_number(json, "log_likelihood", row->scores.log_likelihood);
    json_number(json, "perplexity", row->scores.perplexity);
    json_number(json, "heldout_perplexity", row->scores.heldout_perplexity);
    json_number(json, "coherence", row->quality.mean.coherence);
    json_number(json, "exclusivity", row->quality.mean.exclusivity);
    json_number(json, "diversity", row->quality.diversity);
    json_number(json, "stability", row->stability);
    json_open_array(json, "topics");
    for (size_t topic = 0; topic < row->n_topics; topic++) {
        json_open_object(json, NULL);
        json_count(json, "id", topic + 1);
        json_number(json, "stability", row->topic_stability[topic]);
        json_text(json, "top_words", ts_strings_at(&row->topic_words, topic));
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

static enum ts_status print_json(const struct ts_sweeps *sweeps, struct ts_error *error)
{
    struct json json;
    json_start(&json);
    json_open_array(&json, "runs");
    for (size_t i = 0; i < sweeps->count; i++)
        for (size_t row = 0; row < sweeps->items[i]->count; row++)
            write_run(&json, &sweeps->items[i]->rows[row]);
    return json_finish(&json, error);
}

static void add_figures(struct table *table, struct ts_sweep_point point)
{
    table_figure(table, point.heldout_perplexity, 1);
    table_figure(table, point.coherence, 3);
    table_figure(table, point.diversity, 3);
    table_figure(table, point.stability, 3);
}

static void add_group(struct table *table, const struct ts_sweep *sweep, size_t group)
{
    const struct ts_sweep_row *first = &sweep->rows[group * sweep->seeds];
    for (const struct ts_sweep_row *row = first; row < first + sweep->seeds; row++) {
        table_text(table, row->params.algo->title);
        table_printf(table, "%zu", row->n_topics);
        table_printf(table, "%llu", (unsigned long long)row->params.seed);
        add_figures(table, (struct ts_sweep_point){
                               .heldout_perplexity = row->scores.heldout_perplexity,
                               .coherence = row->quality.mean.coherence,
                               .diversity = row->quality.diversity,
                               .stability = row->stability,
                           });
    }
    if (sweep->seeds > 1) {
        table_text(table, "");
        table_text(table, "");
        table_text(table, "mean");
        add_figures(table, ts_sweep_point(sweep, group));
    }
}

static void print_leaders(const struct ts_sweep *sweep)
{
    struct ts_sweep_point fittest = ts_sweep_point(sweep, 0), clearest = fittest;
    for (size_t group = 1; group < ts_sweep_groups(sweep); group++) {
        struct ts_sweep_point point = ts_sweep_point(sweep, group);
        if (point.heldout_perplexity < fittest.heldout_perplexity)
            fittest = point;
        if (point.coherence > clearest.coherence)
            clearest = point;
    }
    const struct ts_algo *algo = sweep->rows->params.algo;
    console_printf("%s: coherence is highest at K = %u", algo->title, clearest.topics);
    if (!isnan(fittest.heldout_perplexity))
        console_printf(", and held-out perplexity lowest at K = %u", fittest.topics);
    else if (algo->probabilistic)
        console_text("; for held-out perplexity, add --holdout 0.1");
    console_text("\n");
}

static enum ts_status print_table(const struct ts_sweeps *sweeps, struct ts_error *error)
{
    static const struct table_column columns[] = {
        {"algo", TABLE_LEFT, STYLE_PLAIN},       {"K", TABLE_RIGHT, STYLE_ACCENT},
        {"seed", TABLE_RIGHT, STYLE_PLAIN},      {"held-out perplexity", TABLE_RIGHT, STYLE_PLAIN},
        {"coherence", TABLE_RIGHT, STYLE_PLAIN}, {"diversity", TABLE_RIGHT, STYLE_PLAIN},
        {"stability", TABLE_RIGHT, STYLE_PLAIN}, {0},
    };
    struct table table = {.columns = columns};
    for (size_t i = 0; i < sweeps->count; i++)
        for (size_t group = 0; group < ts_sweep_groups(sweeps->items[i]); group++)
            add_group(&table, sweeps->items[i], group);
    enum ts_status status = table_finish(&table, error);
    if (status || console_is_quiet())
        return status;
    for (size_t i = 0; i < sweeps->count && ts_sweep_groups(sweeps->items[i]) > 1; i++) {
        console_text(i ? "" : "\n");
        print_leaders(sweeps->items[i]);
    }
    return TS_OK;
}

enum ts_status run_sweep(const struct request *request, struct ts_task *task)
{
    const struct ts_recipe *recipe = &request->recipe;
    struct ts_sweeps sweeps;
    struct ts_workbook *workbook = NULL;
    enum ts_status status = ts_sweeps_plan(&sweeps, recipe, &task->error);
    if (!status)
        status = ts_workbook_open(&workbook, recipe, task);
    if (!status)
        status = ts_workbook_require_documents(workbook, "a sweep", &task->error);
    if (!status && workbook->snapshot)
        status = ts_recipe_check_saved(recipe, &workbook->recipe, &task->error);
    if (!status)
        status = train_all(&sweeps, workbook->corpus, task);
    if (!status) {
        import_notes_print(workbook->corpus, &recipe->output);
        status = (recipe->output.json ? print_json : print_table)(&sweeps, &task->error);
    }
    ts_sweeps_clear(&sweeps);
    ts_workbook_destroy(workbook);
    return status;
}
