/* For each topic, phi ~ Dirichlet(beta); for each document, theta ~ Dirichlet(alpha); for each
 * token, a topic from theta and then a word from that topic's phi. */
#include "topicscope/generate.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "corpus/draw.h"

enum {
    MAX_TOPICS = 10000,
    MAX_WORDS = 10000000,
    MAX_LENGTH = 10000000,
    MAX_ZIPF = 4,
    BLOCK_DRAWS = 1 << 15, /* about how many random draws make one item of work */
    BLOCKS_PER_THREAD = 4, /* held in memory between writes */
    TOKENS_AT_ONCE = 256,
};

static const double min_prior = 1e-6, max_prior = 1e6;
/* A smaller probability becomes 0, which keeps the file of true topics short. */
static const double min_weight = 1e-9;
/* Each document has the random stream of its number; topics have those from here up. */
static const uint64_t first_topic_stream = (uint64_t)1 << 32;

struct ts_generate_options ts_generate_default(void)
{
    return (struct ts_generate_options){
        .topics = 10,
        .words = 2000,
        .documents = 1000,
        .length = 100,
        .alpha = 0.1,
        .beta = 0.01,
        .seed = 1,
    };
}

enum ts_status ts_generate_check(const struct ts_generate_options *options, struct ts_error *error)
{
    const struct {
        const char *name;
        double value, least, most;
    } ranges[] = {
        {"the number of topics", options->topics, 1, MAX_TOPICS},
        {"the number of words", options->words, 1, MAX_WORDS},
        {"the number of documents", options->documents, 1, TS_MAX_DOCUMENTS},
        {"the length of a document", options->length, 1, MAX_LENGTH},
        {"the number of documents times their length", (double)options->documents * options->length,
         1, TS_MAX_TOKENS},
        {"alpha", options->alpha, min_prior, max_prior},
        {"beta", options->beta, min_prior, max_prior},
        {"the Zipf exponent", options->zipf, 0, MAX_ZIPF},
    };
    for (size_t row = 0; row < TS_COUNT(ranges); row++)
        if (!(ranges[row].value >= ranges[row].least && ranges[row].value <= ranges[row].most))
            return ts_fail(error, TS_MISUSE, "%s must be from %.10g to %.10g, not %.15g",
                           ranges[row].name, ranges[row].least, ranges[row].most,
                           ranges[row].value);
    return TS_OK;
}

/*
 * Adds a different word for each rank, shortest first: two or more syllables and a last consonant
 * that no stop word of that shape has, as in "dorak".
 */
static bool add_made_up_word(struct ts_string_set *words, uint64_t rank)
{
    static const char consonants[] = "bdfgklmnprstvz", vowels[] = "aeiou", endings[] = "kpvx";
    const uint64_t n_consonants = sizeof consonants - 1, n_vowels = sizeof vowels - 1;
    const uint64_t n_endings = sizeof endings - 1, n_syllables = n_consonants * n_vowels;
    const uint64_t shuffle = 2654435761; /* a prime, so that multiplying by it permutes */

    uint64_t of_this_length = n_syllables * n_syllables * n_endings;
    for (; rank >= of_this_length; of_this_length *= n_syllables)
        rank -= of_this_length;
    uint64_t digits = (rank + 1) * shuffle % of_this_length;

    char word[TS_NAME_SIZE];
    size_t length = 0;
    for (; of_this_length > n_endings; of_this_length /= n_syllables, digits /= n_syllables) {
        word[length++] = consonants[digits % n_consonants];
        word[length++] = vowels[digits / n_consonants % n_vowels];
    }
    word[length++] = endings[digits];
    return ts_string_set_add(words, word, length) != TS_NONE;
}

struct topic_drawing {
    struct ts_truth *truth;
    const struct ts_generate_options *options;
    struct ts_task *task;
    double *priors; /* for each word */
    double *shares; /* for each worker, for each word */
};

static void fill_word_priors(double *priors, const struct ts_generate_options *options)
{
    double total = 0;
    for (size_t word = 0; word < options->words; word++) {
        priors[word] = pow((double)word + 1, -options->zipf);
        total += priors[word];
    }
    for (size_t word = 0; word < options->words; word++)
        priors[word] *= options->beta * options->words / total;
}

static void draw_topic(void *context, size_t topic, unsigned worker)
{
    const struct topic_drawing *drawing = context;
    if (!ts_task_advance(drawing->task, 1))
        return;
    size_t n_words = drawing->options->words, n_topics = drawing->options->topics;
    double *shares = &drawing->shares[worker * n_words];
    struct ts_random random = ts_random_seed(drawing->options->seed, first_topic_stream + topic);
    ts_draw_dirichlet(&random, drawing->priors, n_words, shares);
    for (size_t word = 0; word < n_words; word++)
        if (shares[word] >= min_weight)
            drawing->truth->word_topic[word * n_topics + topic] = (float)shares[word];
}

enum ts_status ts_truth_draw(struct ts_truth **truth, const struct ts_generate_options *options,
                             struct ts_task *task)
{
    *truth = NULL;
    double cell_bytes = sizeof(float) + sizeof(struct ts_alias_cell);
    enum ts_status status = ts_generate_check(options, &task->error);
    if (status == TS_OK)
        status = ts_memory_check(cell_bytes * options->topics * options->words, "generating",
                                 "ask for fewer topics or words", &task->error);
    if (status != TS_OK)
        return status;

    struct ts_arena arena = {0};
    struct topic_drawing drawing = {
        .truth = ts_truth_create(options->topics, options->words),
        .options = options,
        .task = task,
        .priors = ts_arena_alloc(&arena, options->words, sizeof(double)),
        .shares = ts_arena_alloc(&arena, task->threads, options->words * sizeof(double)),
    };
    bool allocated = drawing.truth && !arena.failed;
    for (size_t word = 0; allocated && word < options->words; word++)
        allocated = add_made_up_word(&drawing.truth->words, word);
    if (allocated) {
        fill_word_priors(drawing.priors, options);
        ts_task_begin(task, "drawing topics", options->topics);
        ts_task_for(task, options->topics, draw_topic, &drawing);
    }
    ts_arena_clear(&arena);
    status = allocated ? ts_task_check(task) : ts_fail_memory(&task->error);
    if (status == TS_OK)
        *truth = drawing.truth;
    else
        ts_truth_destroy(drawing.truth);
    return status;
}

/* One worker's own space. */
struct scratch {
    double *weights;
    uint32_t *stacks;
    struct ts_alias_cell *mixture;
};

struct generator {
    const struct ts_truth *truth;
    const struct ts_generate_options *options;
    double *alpha;               /* for each topic */
    struct ts_alias_cell *cells; /* for each topic, room for every word */
    uint32_t *cell_counts;       /* for each topic */
    struct scratch *scratch;     /* for each worker */
    struct ts_buffer *blocks;    /* the text of the documents from first_doc on */
    size_t n_blocks, block_docs, first_doc;
};

static void tabulate_topic(void *context, size_t topic, unsigned worker)
{
    const struct generator *generator = context;
    const struct ts_truth *truth = generator->truth;
    const struct scratch *scratch = &generator->scratch[worker];
    size_t n_words = truth->words.list.count;
    for (size_t word = 0; word < n_words; word++)
        scratch->weights[word] = truth->word_topic[word * truth->n_topics + topic];
    generator->cell_counts[topic] = ts_alias_build(
        &generator->cells[topic * n_words], scratch->weights, (uint32_t)n_words, scratch->stacks);
}

static void draw_document(const struct generator *generator, size_t doc,
                          const struct scratch *scratch, struct ts_buffer *text)
{
    const struct ts_strings *words = &generator->truth->words.list;
    uint32_t n_topics = (uint32_t)generator->truth->n_topics;
    struct ts_random random = ts_random_seed(generator->options->seed, doc);
    ts_draw_dirichlet(&random, generator->alpha, n_topics, scratch->weights);
    uint32_t in_mixture =
        ts_alias_build(scratch->mixture, scratch->weights, n_topics, scratch->stacks);

    /* Drawing a batch before spelling it lets the cache misses in the topics' tables overlap. */
    uint32_t drawn[TOKENS_AT_ONCE];
    for (size_t left = generator->options->length; left > 0;) {
        size_t count = TS_MIN(left, TS_COUNT(drawn));
        for (size_t token = 0; token < count; token++) {
            uint32_t topic = ts_alias_draw(scratch->mixture, in_mixture, &random);
            drawn[token] = ts_alias_draw(&generator->cells[topic * words->count],
                                         generator->cell_counts[topic], &random);
        }
        for (size_t token = 0; token < count; token++) {
            /* The word's NUL is copied too, to become its separator. */
            ts_buffer_append(text, ts_strings_at(words, drawn[token]),
                             ts_strings_length(words, drawn[token]) + 1);
            if (text->failed)
                return;
            text->bytes[text->size - 1] = --left > 0 ? ' ' : '\n';
        }
    }
}

static void draw_block(void *context, size_t block, unsigned worker)
{
    const struct generator *generator = context;
    size_t first = generator->first_doc + block * generator->block_docs;
    size_t end = TS_MIN(first + generator->block_docs, generator->options->documents);
    struct ts_buffer text = generator->blocks[block]; /* a copy, so threads share no cache line */
    text.size = 0;
    for (size_t doc = first; doc < end; doc++)
        draw_document(generator, doc, &generator->scratch[worker], &text);
    generator->blocks[block] = text;
}

static enum ts_status write_blocks(FILE *file, const struct generator *generator,
                                   struct ts_error *error)
{
    bool written = true;
    for (size_t block = 0; written && block < generator->n_blocks; block++) {
        const struct ts_buffer *text = &generator->blocks[block];
        if (text->failed)
            return ts_fail_memory(error);
        written = fwrite(ts_buffer_text(text), 1, text->size, file) == text->size;
    }
    if (!written || fflush(file) != 0)
        return ts_fail(error, TS_IO_FAILED, "cannot write the corpus: %s", strerror(errno));
    return TS_OK;
}

static enum ts_status write_documents(FILE *file, struct generator *generator, struct ts_task *task)
{
    const struct ts_truth *truth = generator->truth;
    size_t n_docs = generator->options->documents;
    for (size_t topic = 0; topic < truth->n_topics; topic++)
        generator->alpha[topic] = generator->options->alpha;
    ts_task_for(task, truth->n_topics, tabulate_topic, generator);
    for (size_t topic = 0; topic < truth->n_topics; topic++)
        if (generator->cell_counts[topic] == 0)
            return ts_fail(&task->error, TS_MISUSE, "true topic %zu has no words", topic + 1);

    ts_task_begin(task, "drawing documents", n_docs);
    enum ts_status status = TS_OK;
    while (status == TS_OK && generator->first_doc < n_docs) {
        size_t count =
            TS_MIN(generator->n_blocks * generator->block_docs, n_docs - generator->first_doc);
        ts_task_for(task, generator->n_blocks, draw_block, generator);
        generator->first_doc += count;
        status = ts_task_advance(task, count) ? write_blocks(file, generator, &task->error)
                                              : ts_task_check(task);
    }
    return status;
}

static bool allocate(struct generator *generator, unsigned threads, struct ts_arena *arena)
{
    size_t n_topics = generator->truth->n_topics, n_words = generator->truth->words.list.count;
    generator->alpha = ts_arena_alloc(arena, n_topics, sizeof(double));
    generator->cells = ts_arena_alloc(arena, n_topics, n_words * sizeof(struct ts_alias_cell));
    generator->cell_counts = ts_arena_alloc(arena, n_topics, sizeof(uint32_t));
    generator->blocks = ts_arena_alloc(arena, generator->n_blocks, sizeof(struct ts_buffer));
    generator->scratch = ts_arena_alloc(arena, threads, sizeof(struct scratch));
    for (unsigned worker = 0; !arena->failed && worker < threads; worker++)
        generator->scratch[worker] = (struct scratch){
            .weights = ts_arena_alloc(arena, TS_MAX(n_topics, n_words), sizeof(double)),
            .stacks = ts_arena_alloc(arena, TS_MAX(n_topics, n_words), sizeof(uint32_t)),
            .mixture = ts_arena_alloc(arena, n_topics, sizeof(struct ts_alias_cell)),
        };
    return !arena->failed;
}

enum ts_status ts_generate(FILE *file, const struct ts_truth *truth,
                           const struct ts_generate_options *options, struct ts_task *task)
{
    enum ts_status status = ts_generate_check(options, &task->error);
    if (status != TS_OK)
        return status;

    struct ts_arena arena = {0};
    struct generator generator = {
        .truth = truth,
        .options = options,
        .n_blocks = (size_t)task->threads * BLOCKS_PER_THREAD,
        .block_docs = ts_divide_up(BLOCK_DRAWS, options->length + truth->n_topics),
    };
    if (allocate(&generator, task->threads, &arena)) {
        status = write_documents(file, &generator, task);
        for (size_t block = 0; block < generator.n_blocks; block++)
            ts_buffer_clear(&generator.blocks[block]);
    } else {
        status = ts_fail_memory(&task->error);
    }
    ts_arena_clear(&arena);
    return status;
}
