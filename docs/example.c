/* Trains LDA on a file or folder, and prints each topic's top words: example PATH TOPICS */
#include <stdio.h>

#include <topicscope/topicscope.h>

enum { TOP_WORDS = 8 };

static void print_topics(const struct ts_snapshot *model)
{
    for (size_t topic = 0; topic < model->n_topics; topic++) {
        struct ts_ranked top[TOP_WORDS];
        size_t count = ts_top_words(model, topic, TS_BY_WEIGHT, TS_POSITIVE, top, TOP_WORDS);
        printf("%zu:", topic + 1);
        for (size_t i = 0; i < count; i++)
            printf(" %s", ts_strings_at(&model->corpus->labels, top[i].index));
        printf("\n");
    }
    printf("perplexity %.1f\n", model->scores.perplexity);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: %s PATH TOPICS\n", argv[0]);
        return 2;
    }
    struct ts_task task;
    ts_task_init(&task, 0);
    struct ts_recipe recipe;
    ts_recipe_init(&recipe, TS_FOR_TRAIN);
    struct ts_corpus *corpus = NULL;
    struct ts_snapshot *model = NULL;

    bool trained = ts_recipe_set_path(&recipe, argv[1], &task.error) == TS_OK &&
                   ts_recipe_set(&recipe, "topics", argv[2], &task.error) == TS_OK &&
                   ts_recipe_load(&recipe, &corpus, &task) == TS_OK &&
                   ts_train(&model, corpus, &recipe.params, &task) == TS_OK;
    if (trained)
        print_topics(model);
    else
        fprintf(stderr, "%s\n", task.error.message);

    ts_snapshot_release(model);
    ts_corpus_release(corpus);
    ts_task_destroy(&task);
    return trained ? 0 : 1;
}
