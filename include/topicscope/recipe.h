/* Everything a user can ask for, and the one table of options that reads and writes it as text. */
#ifndef TOPICSCOPE_RECIPE_H
#define TOPICSCOPE_RECIPE_H

#include "topicscope/generate.h"
#include "topicscope/run.h"

/* Bits, so that an option can name the commands that take it. */
enum ts_command {
    TS_FOR_OPEN = 1 << 0,
    TS_FOR_TRAIN = 1 << 1,
    TS_FOR_CORPUS = 1 << 2,
    TS_FOR_TOPICS = 1 << 3,
    TS_FOR_DOCS = 1 << 4,
    TS_FOR_INFER = 1 << 5,
    TS_FOR_SWEEP = 1 << 6,
    TS_FOR_COMPARE = 1 << 7,
    TS_FOR_EXPORT = 1 << 8,
    TS_FOR_LESSON = 1 << 9,
    TS_FOR_GENERATE = 1 << 10,
    TS_FOR_ALL = (1 << 11) - 1,
};

enum { TS_MAX_LIST = 64, TS_MAX_OPTIONS = 64 };

/* The values of an option that takes several, such as `-k 5,10,20`. Never empty. */
struct ts_list {
    size_t count;
    uint64_t values[TS_MAX_LIST];
};

enum ts_glyph_choice { TS_GLYPHS_AUTO, TS_GLYPHS_BRAILLE, TS_GLYPHS_BLOCK, TS_GLYPHS_ASCII };

struct ts_display_options {
    char theme[TS_PATH_SIZE]; /* a name or a path; "" for the default */
    enum ts_glyph_choice glyphs;
    double pace, fps; /* as in ts_run_settings */
};

/* What the batch commands print and write. A 0 or "" means that the command chooses. */
struct ts_output_options {
    char path[TS_PATH_SIZE];
    char export_format[TS_NAME_SIZE];
    char grep[TS_PATH_SIZE], where[TS_PATH_SIZE];
    unsigned top;
    unsigned topic; /* from 1 */
    double lambda;
    bool tokens, no_documents, json, quiet, help, version;
};

/* Copy it by assignment. Change it through ts_option_set, which keeps its parts in step. */
struct ts_recipe {
    /* The corpus is `sample`; else `paths`, borrowed for as long as any copy lives; else `path`. */
    char sample[TS_NAME_SIZE];
    const char *const *paths;
    size_t path_count;
    char path[TS_PATH_SIZE];
    char config[TS_PATH_SIZE];

    struct ts_read_options read;
    struct ts_word_options words;
    struct ts_params params;             /* with the first of each list below */
    struct ts_list algos, topics, seeds; /* `algos` holds indices into ts_algos */
    unsigned threads;                    /* 0 for all */

    struct ts_display_options display;
    struct ts_output_options output;
    struct ts_generate_options generate; /* its topics, priors and seed follow `params` */

    enum ts_command command; /* whose defaults it has */
    uint64_t given;          /* bit i: ts_options[i] was set by the user */
    bool portable;           /* see ts_recipe_make_portable */
};

enum ts_option_group {
    TS_GROUP_CORPUS,
    TS_GROUP_WORDS,
    TS_GROUP_MODEL,
    TS_GROUP_DISPLAY,
    TS_GROUP_OUTPUT,
    TS_GROUP_GENERATE,
    TS_GROUP_GENERAL,
    TS_GROUP_COUNT,
};

struct ts_option {
    const char *name;   /* "min-df" */
    const char *syntax; /* "N"; NULL for a flag, whose text is "yes" or "no" */
    const char *help;   /* a phrase, without the default */
    /* The words it takes or suggests, one by one, and NULL past the last; or NULL. */
    const char *(*choice)(size_t index);
    enum ts_option_group group;
    unsigned commands; /* enum ts_command bits */
    char letter;       /* its short name, or 0 */
    bool names_file;

    /* How the value is kept. */
    const struct ts_option_type *type;
    size_t offset, size;
    double least, most;
};

/* In the order of their groups. A NULL name ends it. */
extern const struct ts_option ts_options[];
extern const char *const ts_option_group_titles[TS_GROUP_COUNT];

/* Holds the text of any value. */
enum { TS_VALUE_SIZE = TS_PATH_SIZE };

const struct ts_option *ts_option_find(const char *name);
/* "" restores the default, and the option is no longer given. On failure nothing changes. */
enum ts_status ts_option_set(const struct ts_option *option, struct ts_recipe *recipe,
                             const char *text, struct ts_error *error);
/* Text that ts_option_set takes back exactly; "" for a value that is left to the program. */
void ts_option_format(const struct ts_option *option, const struct ts_recipe *recipe,
                      char text[TS_VALUE_SIZE]);
bool ts_option_takes_list(const struct ts_option *option);
/* False for an option that only other algorithms have, such as "alpha" for LSA. */
bool ts_option_fits(const struct ts_option *option, const struct ts_algo *algo);
/* Whether it can change a trained model, and so belongs in a model file. */
bool ts_option_shapes_model(const struct ts_option *option);

/* The defaults of one command, with no corpus. */
void ts_recipe_init(struct ts_recipe *recipe, enum ts_command command);
/* ts_option_set by name. */
enum ts_status ts_recipe_set(struct ts_recipe *recipe, const char *name, const char *text,
                             struct ts_error *error);
bool ts_recipe_given(const struct ts_recipe *recipe, const char *name);
/* Sets a value as a default: an option that the user gave stays as it is. */
enum ts_status ts_recipe_suggest(struct ts_recipe *recipe, const char *name, const char *text,
                                 struct ts_error *error);

/* Makes one file or folder the corpus, and forgets what a sample had set. Copies `path`. */
enum ts_status ts_recipe_set_path(struct ts_recipe *recipe, const char *path,
                                  struct ts_error *error);
/* The corpus's paths one by one, and NULL past the last. A sample has none. */
const char *ts_recipe_path(const struct ts_recipe *recipe, size_t index);
bool ts_recipe_has_corpus(const struct ts_recipe *recipe);

/* One run for each algorithm, number of topics and seed; the seed changes fastest. */
size_t ts_recipe_run_count(const struct ts_recipe *recipe);
struct ts_params ts_recipe_run_params(const struct ts_recipe *recipe, size_t run);
/* Makes it the recipe of that one run, such as a snapshot's. */
void ts_recipe_set_params(struct ts_recipe *recipe, const struct ts_params *params);

/* Whether the option fits any of the recipe's algorithms. */
bool ts_recipe_fits(const struct ts_recipe *recipe, const struct ts_option *option);
/* Refuses what cannot go together, such as a given option that none of the algorithms has. */
enum ts_status ts_recipe_check(const struct ts_recipe *recipe, struct ts_error *error);
/*
 * The same when the corpus turns out to be a model that `saved` made: refuses a given option that
 * would silently have no effect, since the model has settled it.
 */
enum ts_status ts_recipe_check_saved(const struct ts_recipe *recipe, const struct ts_recipe *saved,
                                     struct ts_error *error);
/* Fails as that does for the option `name`. */
enum ts_status ts_recipe_refuse_change(const char *name, struct ts_error *error);

/*
 * Reads and tokenises the corpus. (Setting "sample" has already applied the sample's settings to
 * the options that were not given.) The caller releases *corpus.
 */
enum ts_status ts_recipe_load(const struct ts_recipe *recipe, struct ts_corpus **corpus,
                              struct ts_task *task);

/* Cuts every path to its last part, and resets the options that do not shape the model. */
void ts_recipe_make_portable(struct ts_recipe *recipe);
/* The `topicscope train` line that makes the same model, quoted for a shell. The caller frees it;
 * NULL when memory runs out. */
char *ts_recipe_command(const struct ts_recipe *recipe);

#endif
