/* Opens a state that MALLET wrote, as a workbook to browse and continue. */
#include "store/mallet.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "base/memory.h"
#include "corpus/read/file.h"
#include "corpus/words/characters.h"
#include "store/utf8.h"

/* Empty documents leave only a gap in the numbers; more of them than this is a damaged number. */
enum { FREE_EMPTY_DOCS = 100000, EMPTY_DOCS_PER_TOKEN = 10 };

struct parser {
    const char *path;
    char *rest, *end;
    size_t line_number;
    struct ts_error *error;

    struct ts_params params;
    double *alpha;
    size_t alpha_capacity;
    uint16_t *topics; /* for each token */
    size_t n_tokens, topics_capacity;

    /* The documents so far, and the one being read. */
    struct ts_strings sources, texts;
    struct ts_buffer text;
    size_t position;
};

struct token {
    size_t doc, topic;
    const char *source;
    char *word;
};

bool ts_mallet_recognise(const char *path)
{
    struct stat file;
    gzFile stream = stat(path, &file) == 0 && S_ISREG(file.st_mode) ? gzopen(path, "rbe") : NULL;
    if (!stream)
        return false;
    char start[sizeof TS_MALLET_HEADER] = "";
    bool found = gzread(stream, start, sizeof start - 1) > 0 && !strcmp(start, TS_MALLET_HEADER);
    gzclose(stream);
    return found;
}

static enum ts_status refuse(const struct parser *parser, const char *expected)
{
    return ts_fail(parser->error, TS_BAD_INPUT,
                   "%s, line %zu: this MALLET state is damaged; expected %s", parser->path,
                   parser->line_number, expected);
}

/* The next line that is not blank, without white space at its end; NULL after the last. */
static char *next_line(struct parser *parser)
{
    while (parser->rest < parser->end) {
        char *line = parser->rest, *end = memchr(line, '\n', parser->end - line);
        end = end ? end : parser->end;
        parser->rest = end + (end < parser->end);
        parser->line_number++;
        while (end > line && (end[-1] == ' ' || end[-1] == '\r'))
            end--;
        *end = '\0';
        if (end > line)
            return line;
    }
    return NULL;
}

/* What follows `label` on the next line; NULL if that line starts otherwise. */
static char *labelled_line(struct parser *parser, const char *label)
{
    char *line = next_line(parser);
    return line && strncmp(line, label, strlen(label)) == 0 ? line + strlen(label) : NULL;
}

/* NaN unless there is a positive number at *at, which moves past it. */
static double take_prior(char **at)
{
    double prior = strtod(*at, at);
    return prior > 0 && isfinite(prior) ? prior : NAN;
}

static enum ts_status read_priors(struct parser *parser)
{
    struct ts_params *params = &parser->params;
    char *at = labelled_line(parser, TS_MALLET_HEADER);
    at = at ? labelled_line(parser, TS_MALLET_ALPHA) : NULL;
    double sum = 0;
    /* MALLET keeps its priors fixed unless told to learn them, which makes them differ. */
    params->fixed_priors = true;
    for (params->topics = 0; at && *at && !isnan(sum); params->topics++) {
        if (!ts_reserve(&parser->alpha, &parser->alpha_capacity, params->topics + 1,
                        sizeof *parser->alpha))
            return ts_fail_memory(parser->error);
        sum += parser->alpha[params->topics] = take_prior(&at);
        params->fixed_priors &= parser->alpha[params->topics] == parser->alpha[0];
    }
    if (params->topics == 0 || isnan(sum))
        return refuse(parser, "\"" TS_MALLET_ALPHA "\" and a positive number for each topic");
    params->alpha = params->fixed_priors ? parser->alpha[0] : sum / params->topics;

    at = labelled_line(parser, TS_MALLET_BETA);
    if (!at || isnan(params->beta = take_prior(&at)) || *at)
        return refuse(parser, "\"" TS_MALLET_BETA "\" and a positive number");
    struct ts_error limit;
    if (ts_params_check(params, &limit) != TS_OK)
        return ts_fail(parser->error, TS_OVER_LIMIT, "%s is beyond topicscope's limits: %s",
                       parser->path, limit.message);
    return TS_OK;
}

/* Reads a number that `after` ends, and returns what follows that; else NULL, as for no `text`. */
static char *take_count(char *text, char after, size_t *count)
{
    char *at = text;
    for (*count = 0; at && ts_is_digit(*at) && *count <= TS_MAX_TOKENS; at++)
        *count = *count * 10 + (*at - '0');
    return at != text && *at == after ? at + 1 : NULL;
}

/* A source or a word may hold spaces, so the source ends where the expected position stands. */
static bool split_token(const struct parser *parser, char *line, struct token *token)
{
    char *source = take_count(line, ' ', &token->doc), *last_space = strrchr(line, ' ');
    if (!source || !take_count(last_space + 1, '\0', &token->topic))
        return false;
    *last_space = '\0';
    size_t expected = token->doc == parser->texts.count ? parser->position : 0;
    for (char *space = source - 1; (space = strchr(space + 1, ' '));) {
        size_t position, type;
        token->word = take_count(take_count(space + 1, ' ', &position), ' ', &type);
        if (token->word && *token->word && position == expected) {
            *space = '\0';
            token->source = source;
            return source <= last_space;
        }
    }
    return false;
}

static bool end_document(struct parser *parser)
{
    bool added = !parser->text.failed &&
                 (parser->position > 0 || ts_strings_add(&parser->sources, "", 0)) &&
                 ts_strings_add(&parser->texts, parser->text.bytes, parser->text.size);
    parser->text.size = parser->position = 0;
    return added;
}

static bool add_token(struct parser *parser, const struct token *token)
{
    while (parser->texts.count < token->doc)
        if (!end_document(parser))
            return false;
    if (parser->position++ > 0)
        ts_buffer_append(&parser->text, " ", 1);
    else if (!ts_strings_add(&parser->sources, token->source, strlen(token->source)))
        return false;
    ts_buffer_append(&parser->text, token->word, ts_utf8_join_words(token->word));
    if (!ts_reserve(&parser->topics, &parser->topics_capacity, parser->n_tokens + 1,
                    sizeof *parser->topics))
        return false;
    parser->topics[parser->n_tokens++] = token->topic;
    return true;
}

static enum ts_status read_tokens(struct parser *parser, struct ts_task *task)
{
    ts_task_begin(task, "reading the state", parser->end - parser->rest);
    char *reported = parser->rest;
    for (char *line; (line = next_line(parser));) {
        struct token token;
        if (!split_token(parser, line, &token))
            return refuse(parser, "\"doc source pos typeindex type topic\", with pos counting up");
        if (token.topic >= parser->params.topics)
            return refuse(parser, "one of the topics that \"" TS_MALLET_ALPHA "\" lists");
        if (token.doc < parser->texts.count || token.doc >= TS_MAX_DOCUMENTS ||
            token.doc > FREE_EMPTY_DOCS + EMPTY_DOCS_PER_TOKEN * parser->n_tokens)
            return refuse(parser, "the documents in order");
        if (!add_token(parser, &token))
            return ts_fail_memory(parser->error);
        if (parser->position == 1) {
            if (!ts_task_advance(task, line - reported))
                return ts_task_check(task);
            reported = line;
        }
    }
    if (parser->n_tokens == 0)
        return refuse(parser, "a line for each token");
    return end_document(parser) ? TS_OK : ts_fail_memory(parser->error);
}

static bool is_named(const char *source)
{
    return *source && strcmp(source, TS_MALLET_NO_SOURCE) != 0 &&
           strcmp(source, "null-source") != 0;
}

/* The length of the folder that holds every source, when they are absolute paths. */
static size_t shared_folder_length(const struct ts_strings *sources)
{
    const char *first = ts_strings_at(sources, sources->count - 1);
    size_t length = *first == '/' || strncmp(first, "file:/", strlen("file:/")) == 0 ? SIZE_MAX : 0;
    for (size_t doc = 0; doc < sources->count; doc++) {
        const char *source = ts_strings_at(sources, doc);
        if (!is_named(source))
            continue;
        size_t shared = 0;
        for (size_t at = 0; at < length && source[at] && source[at] == first[at]; at++)
            shared = source[at] == '/' ? at + 1 : shared;
        length = shared;
    }
    return length;
}

/* A document's id is its source, or else its number from 1. */
static enum ts_status make_corpus(struct ts_corpus **corpus, struct parser *parser,
                                  const struct ts_recipe *recipe, struct ts_task *task)
{
    struct ts_documents *documents = ts_documents_create("");
    if (!documents)
        return ts_fail_memory(parser->error);
    ts_utf8_name(documents->name, sizeof documents->name, parser->path);
    documents->prepared = true;
    documents->count = parser->texts.count;
    documents->texts = parser->texts;
    parser->texts = (struct ts_strings){0};

    static const char note[] = "Read a MALLET state, which holds each document's words and their "
                               "topics but not its text.";
    bool added = ts_strings_add(&documents->notes, note, strlen(note));
    size_t folder_length = shared_folder_length(&parser->sources);
    for (size_t doc = 0; added && doc < documents->count; doc++) {
        char number[sizeof "18446744073709551615"];
        snprintf(number, sizeof number, "%zu", doc + 1);
        const char *source = ts_strings_at(&parser->sources, doc);
        const char *id = is_named(source) ? source + folder_length : number;
        added = ts_strings_add(&documents->ids, id, strlen(id));
    }
    enum ts_status status = added ? ts_corpus_build(corpus, documents, &recipe->words, task)
                                  : ts_fail_memory(parser->error);
    ts_documents_release(documents);
    if (status == TS_OK && (*corpus)->n_tokens != parser->n_tokens)
        return ts_fail(parser->error, TS_BAD_INPUT, "%s has words that cannot be kept whole",
                       parser->path);
    return status;
}

/* Resuming from the bare assignments and priors gives every estimate and score. */
static enum ts_status make_snapshot(struct ts_snapshot **snapshot, const struct parser *parser,
                                    const struct ts_corpus *corpus, struct ts_task *task)
{
    struct ts_snapshot *state = ts_snapshot_create(corpus, &parser->params);
    if (!state)
        return ts_fail_memory(parser->error);
    memcpy(state->assignments, parser->topics, parser->n_tokens * sizeof *parser->topics);
    memcpy(state->alpha, parser->alpha, state->n_topics * sizeof *parser->alpha);
    struct ts_model *model;
    enum ts_status status = ts_model_create(&model, corpus, &parser->params, state, task);
    ts_snapshot_release(state);
    if (status == TS_OK)
        status = ts_model_snapshot(model, TS_EXACT, snapshot, task);
    ts_model_destroy(model);
    return status;
}

static enum ts_status make_workbook(struct ts_workbook **workbook, struct parser *parser,
                                    struct ts_task *task)
{
    struct ts_recipe recipe;
    ts_recipe_init(&recipe, TS_FOR_TRAIN);
    recipe.paths = &parser->path;
    recipe.path_count = 1;
    recipe.words.tokenized = true;

    struct ts_corpus *corpus = NULL;
    struct ts_snapshot *snapshot = NULL;
    enum ts_status status = make_corpus(&corpus, parser, &recipe, task);
    if (status == TS_OK)
        status = make_snapshot(&snapshot, parser, corpus, task);
    if (status == TS_OK)
        status = ts_workbook_create(workbook, &recipe, snapshot, parser->error);
    ts_snapshot_release(snapshot);
    ts_corpus_release(corpus);
    return status;
}

enum ts_status ts_mallet_parse(struct ts_workbook **workbook, char *text, size_t size,
                               const char *path, struct ts_task *task)
{
    *workbook = NULL;
    if (ts_utf8_prefix(text, size) != size || strlen(text) != size)
        return ts_fail(&task->error, TS_BAD_INPUT,
                       "%s is not UTF-8 text; run MALLET with -Dfile.encoding=UTF-8", path);
    struct parser parser = {.path = path, .rest = text, .end = text + size, .error = &task->error};
    parser.params = ts_params_default();
    parser.params.algo = ts_algo_find("lda");

    enum ts_status status = read_priors(&parser);
    if (status == TS_OK)
        status = read_tokens(&parser, task);
    if (status == TS_OK)
        status = make_workbook(workbook, &parser, task);
    free(parser.alpha);
    free(parser.topics);
    ts_strings_clear(&parser.sources);
    ts_strings_clear(&parser.texts);
    ts_buffer_clear(&parser.text);
    return status;
}

enum ts_status ts_mallet_load(struct ts_workbook **workbook, const char *path, struct ts_task *task)
{
    *workbook = NULL;
    struct ts_buffer text = {0};
    enum ts_status status = ts_read_bytes(&text, path, task);
    if (status == TS_OK)
        status = ts_mallet_parse(workbook, (char *)ts_buffer_text(&text), text.size, path, task);
    ts_buffer_clear(&text);
    return status;
}
