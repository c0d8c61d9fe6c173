/* The option table. A new option is a field of struct ts_recipe and a row here. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "run/option_types.h"
#include "topicscope/samples.h"

enum {
    MODELS = TS_FOR_OPEN | TS_FOR_TRAIN | TS_FOR_SWEEP,
    BUILDS_CORPUS = MODELS | TS_FOR_CORPUS,
    READS_FILES = BUILDS_CORPUS | TS_FOR_INFER,
    DRAWS = TS_FOR_OPEN | TS_FOR_LESSON,
    LISTS_WORDS = TS_FOR_TRAIN | TS_FOR_TOPICS,
    REPORTS = TS_FOR_ALL & ~DRAWS,
};

const char *const ts_option_group_titles[TS_GROUP_COUNT] = {
    [TS_GROUP_CORPUS] = "Corpus",   [TS_GROUP_WORDS] = "Word",    [TS_GROUP_MODEL] = "Model",
    [TS_GROUP_DISPLAY] = "Display", [TS_GROUP_OUTPUT] = "Output", [TS_GROUP_GENERATE] = "Generator",
    [TS_GROUP_GENERAL] = "General",
};

static const char *algo_choice(size_t index)
{
    return ts_algos[index] ? ts_algos[index]->name : NULL;
}

static const char *sample_choice(size_t index)
{
    return ts_samples[index].name;
}

static const char *init_choice(size_t index)
{
    static const char *const names[] = {
        [TS_INIT_AUTO] = "auto", [TS_INIT_SVD] = "svd", [TS_INIT_RANDOM] = "random"};
    return index < TS_COUNT(names) ? names[index] : NULL;
}

static const char *weighting_choice(size_t index)
{
    static const char *const names[] = {[TS_WEIGHT_LOGENTROPY] = "logentropy",
                                        [TS_WEIGHT_TFIDF] = "tfidf",
                                        [TS_WEIGHT_COUNT] = "count"};
    return index < TS_COUNT(names) ? names[index] : NULL;
}

static const char *glyphs_choice(size_t index)
{
    static const char *const names[] = {[TS_GLYPHS_AUTO] = "auto",
                                        [TS_GLYPHS_BRAILLE] = "braille",
                                        [TS_GLYPHS_BLOCK] = "block",
                                        [TS_GLYPHS_ASCII] = "ascii"};
    return index < TS_COUNT(names) ? names[index] : NULL;
}

#define FIELD(kind, member)                                                                        \
    .type = &ts_type_##kind, .offset = offsetof(struct ts_recipe, member),                         \
    .size = sizeof(((struct ts_recipe *)NULL)->member)
#define RANGE(from, to) .least = (from), .most = (to)
#define IN(section, takers) .group = TS_GROUP_##section, .commands = (takers)

/* clang-format off */
const struct ts_option ts_options[] = {
    {"sample", "NAME", "use a built-in corpus, with settings that suit it",
     IN(CORPUS, BUILDS_CORPUS), FIELD(name, sample), .choice = sample_choice},
    {"format", "NAME", "read the files as this format, whatever their names",
     IN(CORPUS, READS_FILES), FIELD(text, read.format), .choice = ts_format_name},
    {"encoding", "NAME", "decode text that is not UTF-8, such as gb18030 or cp1252",
     IN(CORPUS, READS_FILES), FIELD(text, read.encoding)},
    {"text-column", "NAME", "the column or field that holds the text",
     IN(CORPUS, READS_FILES), FIELD(text, read.text_column)},
    {"id-column", "NAME", "the column or field that names each document",
     IN(CORPUS, READS_FILES), FIELD(text, read.id_column)},
    {"metadata", "FILE", "a table of more columns, joined to the documents by id",
     IN(CORPUS, READS_FILES), FIELD(text, read.metadata), .names_file = true},
    {"vocab", "FILE", "the vocabulary of a UCI, LDA-C or Matrix Market file",
     IN(CORPUS, READS_FILES), FIELD(text, read.vocab), .names_file = true},
    {"chunk", "N", "cut long texts into pieces of N words",
     IN(CORPUS, READS_FILES), FIELD(count, read.chunk), RANGE(0, TS_MAX_TOKENS)},

    {"stopwords", "LIST", "languages, files of more words to leave out, or none",
     IN(WORDS, BUILDS_CORPUS), FIELD(text, words.stopwords), .names_file = true},
    {"min-df", "N", "keep words found in at least N documents",
     IN(WORDS, BUILDS_CORPUS), FIELD(count, words.min_df), RANGE(1, TS_MAX_DOCUMENTS)},
    {"max-df", "F", "keep words found in at most this share of the documents",
     IN(WORDS, BUILDS_CORPUS), FIELD(share, words.max_df), RANGE(1e-6, 1)},
    {"min-length", "N", "keep words of at least N letters",
     IN(WORDS, BUILDS_CORPUS), FIELD(count, words.min_length), RANGE(1, 1000)},
    {"max-words", "N", "keep only the N commonest words",
     IN(WORDS, BUILDS_CORPUS), FIELD(count, words.max_words), RANGE(1, TS_MAX_TOKENS)},
    {"stem", "LANG", "count the forms of a word as one",
     IN(WORDS, BUILDS_CORPUS), FIELD(text, words.stem)},
    {"phrases", NULL, "join words that often go together, such as new york",
     IN(WORDS, BUILDS_CORPUS), FIELD(flag, words.phrases)},
    {"dictionary", "FILE", "words and phrases to keep whole, one on each line",
     IN(WORDS, BUILDS_CORPUS), FIELD(text, words.dictionary), .names_file = true},
    {"tokenized", NULL, "split at white space only; no folding and no filter",
     IN(WORDS, BUILDS_CORPUS), FIELD(flag, words.tokenized)},

    {"algo", "NAME", "the algorithm",
     IN(MODEL, MODELS), FIELD(choice_list, algos), .choice = algo_choice},
    {"topics", "N", "the number of topics", .letter = 'k',
     IN(MODEL, MODELS | TS_FOR_GENERATE), FIELD(count_list, topics), RANGE(1, TS_MAX_TOPICS)},
    {"iterations", "N", "iterations to make; for a saved model, how many more",
     IN(MODEL, MODELS), FIELD(count, params.iterations), RANGE(1, TS_MAX_ITERATIONS)},
    {"seed", "N", "the same seed gives the same result",
     IN(MODEL, MODELS | TS_FOR_GENERATE), FIELD(count_list, seeds), RANGE(0, INFINITY)},
    {"holdout", "F", "the share of tokens hidden from training, for perplexity",
     IN(MODEL, MODELS), FIELD(holdout, params.holdout), RANGE(0, 1)},
    {"alpha", "X", "the prior on mixtures, for each topic",
     IN(MODEL, MODELS | TS_FOR_GENERATE), FIELD(real, params.alpha), RANGE(-INFINITY, INFINITY)},
    {"beta", "X", "the prior on topics, for each word",
     IN(MODEL, MODELS | TS_FOR_GENERATE), FIELD(real, params.beta), RANGE(-INFINITY, INFINITY)},
    {"fixed-priors", NULL, "the textbook sampler, with no warm-up and a fixed alpha",
     IN(MODEL, MODELS), FIELD(flag, params.fixed_priors)},
    {"learn-beta", NULL, "learn beta too, starting from --beta",
     IN(MODEL, MODELS), FIELD(flag, params.learn_beta)},
    {"init", "NAME", "how training starts",
     IN(MODEL, MODELS), FIELD(choice, params.init), .choice = init_choice},
    {"temper", "X", "a power below 1 for the E-step, against overfitting",
     IN(MODEL, MODELS), FIELD(real, params.temper), RANGE(-INFINITY, INFINITY)},
    {"tolerance", "X", "stop when the relative change is smaller than this",
     IN(MODEL, MODELS), FIELD(real, params.tolerance), RANGE(-INFINITY, INFINITY)},
    {"weighting", "NAME", "how counts are weighted",
     IN(MODEL, MODELS), FIELD(choice, params.weighting), .choice = weighting_choice},

    {"theme", "NAME", "a built-in theme, one of your own, or a theme file",
     IN(DISPLAY, DRAWS), FIELD(text, display.theme), .names_file = true},
    {"glyphs", "NAME", "the characters that plots are drawn with",
     IN(DISPLAY, DRAWS), FIELD(choice, display.glyphs), .choice = glyphs_choice},
    {"pace", "N", "iterations a second, max, or auto to keep a run watchable",
     IN(DISPLAY, DRAWS), FIELD(pace, display.pace), RANGE(0.01, INFINITY)},
    {"fps", "N", "frames a second while training",
     IN(DISPLAY, DRAWS), FIELD(real, display.fps), RANGE(0.1, 120)},

    {"output", "PATH", "where to write the result", .letter = 'o', .names_file = true,
     IN(OUTPUT, TS_FOR_TRAIN | TS_FOR_EXPORT | TS_FOR_GENERATE), FIELD(text, output.path)},
    {"to", "FORMAT", "the format to export",
     IN(OUTPUT, TS_FOR_EXPORT), FIELD(text, output.export_format)},
    {"top", "N", "how many words of each topic, or documents, to list",
     IN(OUTPUT, LISTS_WORDS | TS_FOR_DOCS | TS_FOR_COMPARE | TS_FOR_EXPORT),
     FIELD(count, output.top), RANGE(1, TS_MAX_TOKENS)},
    {"lambda", "F", "below 1, favour the words that set a topic apart",
     IN(OUTPUT, LISTS_WORDS), FIELD(real, output.lambda), RANGE(0, 1)},
    {"topic", "N", "rank the documents by this topic",
     IN(OUTPUT, TS_FOR_DOCS), FIELD(count, output.topic), RANGE(1, TS_MAX_TOPICS)},
    {"grep", "REGEX", "only documents whose text matches",
     IN(OUTPUT, TS_FOR_DOCS), FIELD(text, output.grep)},
    {"where", "FILTER", "only documents whose metadata fits, as in year>=1900",
     IN(OUTPUT, TS_FOR_DOCS), FIELD(text, output.where)},
    {"tokens", NULL, "print the kept tokens, a document on each line",
     IN(OUTPUT, TS_FOR_CORPUS), FIELD(flag, output.tokens)},
    {"no-documents", NULL, "save the topics and vocabulary only, without any text",
     IN(OUTPUT, TS_FOR_TRAIN), FIELD(flag, output.no_documents)},

    {"documents", "N", "how many documents to draw",
     IN(GENERATE, TS_FOR_GENERATE), FIELD(count, generate.documents), RANGE(1, TS_MAX_DOCUMENTS)},
    {"words", "N", "the size of the vocabulary",
     IN(GENERATE, TS_FOR_GENERATE), FIELD(count, generate.words), RANGE(1, TS_MAX_TOKENS)},
    {"length", "N", "the tokens in a document",
     IN(GENERATE, TS_FOR_GENERATE), FIELD(count, generate.length), RANGE(1, TS_MAX_TOKENS)},
    {"zipf", "X", "how steeply word frequencies fall: 0 is flat, 1 is like real text",
     IN(GENERATE, TS_FOR_GENERATE), FIELD(real, generate.zipf), RANGE(0, INFINITY)},

    {"config", "FILE", "read options from an INI file; the command line wins",
     IN(GENERAL, TS_FOR_ALL), FIELD(text, config), .names_file = true},
    {"input", "PATH", "the corpus, for a config file to name",
     IN(GENERAL, BUILDS_CORPUS), FIELD(text, path), .names_file = true},
    {"threads", "N", "threads to use; the result is the same for any number",
     IN(GENERAL, TS_FOR_ALL), FIELD(count, threads), RANGE(0, TS_MAX_THREADS)},
    {"json", NULL, "print one JSON object, for scripts",
     IN(GENERAL, REPORTS), FIELD(flag, output.json)},
    {"quiet", NULL, "no progress, notes or suggestions", .letter = 'q',
     IN(GENERAL, TS_FOR_ALL), FIELD(flag, output.quiet)},
    {"help", NULL, "show the help", .letter = 'h',
     IN(GENERAL, TS_FOR_ALL), FIELD(flag, output.help)},
    {"version", NULL, "show the version",
     IN(GENERAL, TS_FOR_ALL), FIELD(flag, output.version)},
    {0},
};
/* clang-format on */

_Static_assert(TS_COUNT(ts_options) - 1 <= TS_MAX_OPTIONS, "ts_recipe.given needs more bits");

const struct ts_option *ts_option_find(const char *name)
{
    for (const struct ts_option *option = ts_options; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

void ts_option_format(const struct ts_option *option, const struct ts_recipe *recipe,
                      char text[TS_VALUE_SIZE])
{
    option->type->format(option, (const char *)recipe + option->offset, text);
}

bool ts_option_takes_list(const struct ts_option *option)
{
    return option->type == &ts_type_count_list || option->type == &ts_type_choice_list;
}

bool ts_option_fits(const struct ts_option *option, const struct ts_algo *algo)
{
    /* Relevance is a logarithm of probabilities. */
    if (strcmp(option->name, "lambda") == 0)
        return algo->probabilistic;
    if (strcmp(option->name, "seed") == 0 || strcmp(option->name, "iterations") == 0)
        return true;
    bool claimed = false;
    for (const struct ts_algo *const *other = ts_algos; *other; other++)
        claimed |= ts_algo_uses(*other, option->name);
    return !claimed || ts_algo_uses(algo, option->name);
}

bool ts_option_shapes_model(const struct ts_option *option)
{
    return option->group <= TS_GROUP_MODEL;
}
