#include "ui/overlays/confirm.h"

#include "ui/actions/cleaning.h"
#include "ui/app.h"

struct confirm {
    struct overlay overlay;
    struct phrase question;
    void (*yes)(struct view *view);
};

static void draw_confirm(struct overlay *overlay, struct rect body, struct rect row)
{
    body.height += row.height;
    draw_above(rect_is_empty(body) ? row : body, ROLE_WARNING | STYLE_BOLD,
               ((struct confirm *)overlay)->question.text);
}

static bool take_confirm(struct overlay *overlay, struct event event)
{
    if (event.kind != EVENT_KEY || event.key == PRESS_ENTER)
        return true;
    if (event.key == 'y' || event.key == 'Y')
        ((struct confirm *)overlay)->yes(overlay->view);
    return false;
}

void confirm_open(struct view *view, const char *question, void (*yes)(struct view *view))
{
    static const struct overlay_type type = {draw_confirm, take_confirm, NULL, "y\tyes\tn\tno\t"};
    struct confirm *confirm = overlay_open(view, &type, sizeof *confirm);
    if (!confirm)
        return;
    confirm->question = phrase("%s (y/n)", question);
    confirm->yes = yes;
}

void confirm_discarding(struct view *view, const char *verb, void (*go)(struct view *view))
{
    if (writer_postpones(view, verb, go))
        return;
    const struct session *session = view->session;
    const struct session_run *risked = NULL;
    size_t count = 0;
    for (size_t index = 0; index < session->run_count; index++)
        if (run_is_at_risk(session->runs[index])) {
            risked = session->runs[index];
            count++;
        }
    if (!risked && drops_at_risk(session))
        confirm_open(view,
                     phrase("%zu dropped words are not saved. %s and lose them?",
                            drops_at_risk(session), verb)
                         .text,
                     go);
    else if (!session_has_run_at_risk(session))
        go(view);
    else if (!risked)
        confirm_open(view, phrase("The runs are not all saved. %s and lose them?", verb).text, go);
    else if (count > 1)
        confirm_open(view, phrase("%zu runs are not saved. %s and lose them?", count, verb).text,
                     go);
    else if (risked->unsaved_names)
        confirm_open(
            view,
            phrase("The names in run %u are not saved. %s and lose them?", risked->number, verb)
                .text,
            go);
    else
        confirm_open(view,
                     phrase("Run %u took %s and is not saved. %s and lose it?", risked->number,
                            text_duration(risked->status.train_seconds).text, verb)
                         .text,
                     go);
}
