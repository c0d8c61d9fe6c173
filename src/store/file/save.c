/* A workbook to a model file. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "store/file/image.h"
#include "store/workbook.h"

/* The image points to shallow copies, from which parts can be left out. */
struct draft {
    struct ts_image image;
    struct ts_documents documents;
    struct ts_corpus corpus;
    struct ts_snapshot snapshot;
    struct ts_zip zip;
};

/* Other threads may be changing the count of references, which comes first and is not needed. */
#define COPY_SHARED(to, from)                                                                      \
    memcpy(&(to)->references + 1, &(from)->references + 1, sizeof *(to) - sizeof(to)->references)

static bool add_string(struct ts_strings *strings, const char *text)
{
    return ts_strings_add(strings, text, strlen(text));
}

/* A folder is the same corpus as "texts", as "texts/", and as "." from inside it. */
static bool add_path(struct ts_image *image, const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    if (strspn(path, ".") == length)
        return add_string(&image->paths, image->documents->name);
    return ts_strings_add(&image->paths, path, length);
}

static bool add_names(struct ts_image *image, const struct ts_workbook *workbook)
{
    memcpy(image->name, workbook->name, sizeof image->name);
    bool added = true;
    for (size_t topic = 0; added && topic < workbook->snapshot->n_topics; topic++)
        added = add_string(&image->topic_names, ts_workbook_topic_name(workbook, topic));
    return added;
}

static bool add_trace(struct ts_image *image)
{
    const struct ts_snapshot *snapshot = image->snapshot;
    double *cell = image->trace = ts_alloc(snapshot->trace_count, TS_TRACE_COLUMNS * sizeof *cell);
    for (size_t row = 0; cell && row < snapshot->trace_count; row++) {
        *cell++ = snapshot->trace[row].iteration;
        for (size_t score = 0; score < TS_SCORE_COUNT; score++) {
            double value = ts_score_at(&snapshot->trace[row].scores, ts_score_fields[score].offset);
            *cell++ = isfinite(value) ? value : NAN; /* one NaN, whatever the processor */
        }
    }
    return cell != NULL;
}

static enum ts_status include_documents(struct ts_image *image, struct ts_error *error)
{
    const struct ts_documents *documents = image->documents;
    bool added = true;
    for (size_t index = 0; added && ts_recipe_path(&image->recipe, index); index++)
        added = add_path(image, ts_recipe_path(&image->recipe, index));
    for (size_t column = 0; column < documents->column_names.count; column++)
        for (size_t doc = 0; added && doc < documents->count; doc++)
            added = add_string(&image->metadata, ts_strings_at(&documents->columns[column], doc));
    return added ? TS_OK : ts_fail_memory(error);
}

/* Names of files and columns, notes and examples can all tell of the documents, so they go too. */
static enum ts_status leave_out_documents(struct ts_image *image,
                                          const struct ts_workbook *workbook, struct ts_task *task)
{
    *image->documents = (struct ts_documents){.prepared = image->documents->prepared};
    image->corpus->notes = image->corpus->rule_examples = (struct ts_strings){0};
    image->recipe.read = (struct ts_read_options){.chunk = image->recipe.read.chunk};
    image->digest.coherence = ts_alloc(image->snapshot->n_topics, sizeof(double));
    if (!image->digest.coherence)
        return ts_fail_memory(&task->error);
    return ts_workbook_coherence(workbook, image->digest.coherence, task);
}

static enum ts_status make_image(struct draft *draft, const struct ts_workbook *workbook,
                                 enum ts_contents contents, struct ts_task *task)
{
    struct ts_image *image = &draft->image;
    image->documents = &draft->documents;
    image->corpus = &draft->corpus;
    image->snapshot = &draft->snapshot;
    COPY_SHARED(image->documents, workbook->corpus->documents);
    COPY_SHARED(image->corpus, workbook->corpus);
    COPY_SHARED(image->snapshot, workbook->snapshot);

    image->recipe = workbook->recipe;
    ts_recipe_set_params(&image->recipe, &workbook->snapshot->params);
    ts_recipe_make_portable(&image->recipe);
    image->has_documents = contents == TS_WITH_DOCUMENTS && !workbook->digest;
    image->digest.documents = ts_workbook_documents(workbook);
    image->digest.tokens = ts_workbook_tokens(workbook);
    if (!add_names(image, workbook) || !add_trace(image))
        return ts_fail_memory(&task->error);
    return image->has_documents ? include_documents(image, &task->error)
                                : leave_out_documents(image, workbook, task);
}

static enum ts_status write_draft(struct draft *draft, struct ts_output *output,
                                  struct ts_task *task)
{
    char *manifest = ts_manifest_write(&draft->image);
    if (!manifest)
        return ts_fail_memory(&task->error);
    draft->zip.entries[draft->zip.count++] = (struct ts_zip_entry){
        .name = TS_FILE_MANIFEST, .bytes = manifest, .size = strlen(manifest)};
    ts_arrays_write(&draft->image, &draft->zip);
    enum ts_status status = ts_zip_write(&draft->zip, output, task);
    free(manifest);
    return status;
}

enum ts_status ts_workbook_save(const struct ts_workbook *workbook, const char *path,
                                enum ts_contents contents, struct ts_task *task)
{
    enum ts_status status = ts_workbook_require_model(workbook, &task->error);
    if (status != TS_OK)
        return status;
    struct draft *draft = ts_alloc(1, sizeof *draft);
    if (!draft)
        return ts_fail_memory(&task->error);

    struct ts_output *output;
    status = ts_output_create(&output, path, &workbook->recipe, &task->error);
    if (status == TS_OK)
        status = make_image(draft, workbook, contents, task);
    if (status == TS_OK)
        status = write_draft(draft, output, task);
    if (status == TS_OK)
        status = ts_output_commit(output, &task->error);
    ts_output_destroy(output);
    ts_image_clear(&draft->image);
    free(draft);
    return status;
}
