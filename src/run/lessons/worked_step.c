/* One EM step, made by the model itself and kept with the tables on either side of it. */
#include <stdlib.h>

#include "corpus/split.h"
#include "run/lessons/worked.h"

static enum ts_status count_words(struct ts_worked_step *step, size_t doc, struct ts_error *error)
{
    const struct ts_corpus *corpus = step->before->corpus;
    struct ts_split split = {0};
    uint32_t *places = ts_alloc(corpus->n_words, sizeof *places); /* from 1 */
    step->words = ts_alloc(corpus->n_words, sizeof *step->words);
    enum ts_status status =
        places && step->words ? ts_split_create(&split, corpus, step->before->params.holdout, error)
                              : ts_fail_memory(error);
    size_t end = status == TS_OK ? corpus->doc_starts[doc + 1] : 0;
    for (size_t token = corpus->doc_starts[doc]; token < end; token++) {
        uint32_t word = corpus->token_words[token];
        if (!places[word]) {
            step->words[step->n_words] = (struct ts_doc_word){word, (uint32_t)token, 0};
            places[word] = ++step->n_words;
        }
        step->words[places[word] - 1].count += !ts_split_hides(&split, token);
    }
    ts_split_clear(&split);
    free(places);
    return status;
}

enum ts_status ts_work_step(struct ts_worked_step *step, const struct ts_snapshot *snapshot,
                            size_t doc, size_t earlier, struct ts_task *task)
{
    *step = (struct ts_worked_step){0};
    struct ts_params params = snapshot->params;
    params.temper = 1;
    struct ts_model *model;
    struct ts_snapshot *before = NULL, *after = NULL;
    enum ts_status status = ts_model_create(&model, snapshot->corpus, &params, snapshot, task);
    for (size_t made = 0; made < earlier && status == TS_OK; made++)
        status = ts_task_advance(task, 1) ? ts_model_step(model, task) : ts_task_check(task);
    if (status == TS_OK)
        status = ts_model_snapshot(model, TS_EXACT, &before, task);
    if (status == TS_OK)
        status = ts_model_step(model, task);
    if (status == TS_OK)
        status = ts_model_snapshot(model, TS_EXACT, &after, task);
    step->before = before;
    step->after = after;
    ts_model_destroy(model);
    return status == TS_OK ? count_words(step, doc, &task->error) : status;
}

void ts_worked_step_clear(struct ts_worked_step *step)
{
    ts_snapshot_release(step->before);
    ts_snapshot_release(step->after);
    free(step->words);
    *step = (struct ts_worked_step){0};
}
