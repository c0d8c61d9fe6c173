#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/arguments.h"
#include "cli/blas.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/manuals/help.h"
#include "cli/progress.h"
#include "ui/drawing/text.h"

enum { EXIT_MISUSE = 2 };

/* glibc reserves 64 MB of address space for each thread that allocates. */
static void spare_address_space(void)
{
#ifdef M_ARENA_MAX
    if (isfinite(ts_address_space_limit()))
        mallopt(M_ARENA_MAX, 1);
#endif
}

static enum ts_status carry_out(const struct request *request, bool unicode, struct ts_task *task)
{
    const struct ts_output_options *output = &request->recipe.output;
    if (output->version) {
        console_text("topicscope " TS_VERSION "\n");
        return TS_OK;
    }
    if (output->help) {
        help_print(request->named_command ? request->command : NULL);
        return TS_OK;
    }
    if (!output->quiet && !request->command->is_interactive)
        progress_start(task, unicode);
    enum ts_status status = request->command->run(request, task);
    progress_stop();
    return status;
}

int main(int argc, char **argv)
{
    blas_restore_processors();
    spare_address_space();
    bool unicode = text_use_locale();
    /* As failed writes, these can be answered: a model is still saved, and an old file is kept. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    static struct request request;
    struct ts_error error;
    enum ts_status status = arguments_read(&request, argc, argv, &error);
    console_start(request.recipe.output.quiet);
    if (!status) {
        struct ts_task task;
        ts_task_init(&task, request.recipe.threads);
        status = carry_out(&request, unicode, &task);
        error = task.error;
        ts_task_destroy(&task);
    }
    if (!status)
        status = console_finish(&error);
    if (status)
        console_warn("%s", error.message);
    free(request.operands);

    interrupt_deliver();
    return status == TS_OK ? EXIT_SUCCESS : status == TS_MISUSE ? EXIT_MISUSE : EXIT_FAILURE;
}
