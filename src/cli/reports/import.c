#include "cli/reports/import.h"

#include <unistd.h>

#include "cli/console.h"

static void print_note(const char *note, bool needs_attention,
                       const struct ts_output_options *options)
{
    if (!options->json)
        console_line(STYLE_FAINT, "%s", note);
    else if (needs_attention || isatty(STDERR_FILENO))
        console_note("%s", note);
}

void import_notes_print(const struct ts_corpus *corpus, const struct ts_output_options *options)
{
    const struct ts_strings *notes = &corpus->documents->notes;
    if (options->quiet || !notes->count)
        return;
    for (size_t i = 0; i < notes->count; i++)
        print_note(ts_strings_at(notes, i), corpus->documents->needs_attention, options);
    if (!options->json)
        console_text("\n");
}
