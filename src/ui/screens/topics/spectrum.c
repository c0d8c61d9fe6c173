/* What a decomposition shows in place of perplexity: its singular values. */
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/topics/panes.h"
#include "ui/widgets/bars.h"

/* A column for each singular value, or for each few if there are many. */
void draw_spectrum(struct view *view, struct panel *panel)
{
    enum { AXIS_FROM_ROWS = 4, MAX_COLUMN = 7 };
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    size_t count = snapshot->n_topics, selected = view->session->current->topic;
    double largest = snapshot->singular_values[0];
    panel->title = phrase("Singular values σ");
    panel->note = phrase("they capture %s of ‖X‖²", format_share(snapshot->scores.captured).text);

    struct rect area = panel->area;
    struct rect numbers = cut_bottom(&area, area.height >= AXIS_FROM_ROWS);
    struct phrase top = phrase("%s", format_figure(largest).text);
    struct rect axis = column_left(&area, text_width(top.text) + 2);
    draw_last(&(struct rect){axis.x, axis.y + axis.height - 1, axis.width, axis.height > 0},
              ROLE_DIM, "0 ┤");
    draw_next(&(struct rect){axis.x, axis.y, axis.width, axis.height > 0}, ROLE_DIM, "%s ┤",
              top.text);
    if (area.width == 0)
        return;
    size_t stride = ts_divide_up(count, area.width);
    int width = clamp(area.width / (int)count, 1, MAX_COLUMN), free_from = area.x;
    for (size_t first = 0; first < count; first += stride) {
        size_t topic = selected / stride == first / stride ? selected : first;
        struct rect column = cut_left(&area, width);
        cut_right(&column, width > 1);
        draw_column(column, topic == selected ? style_topic(topic) : ROLE_BORDER,
                    snapshot->singular_values[topic] / largest);
        struct phrase number = phrase("%zu", topic + 1);
        struct rect label = {column.x + (column.width - 1) / 2, numbers.y, text_width(number.text),
                             numbers.height};
        if (label.x >= free_from && label.x + label.width <= numbers.x + numbers.width) {
            draw_text(label, topic == selected ? style_topic(topic) | STYLE_BOLD : ROLE_DIM,
                      number.text);
            free_from = label.x + label.width + (width > 1 ? 1 : 2);
        }
    }
}

void explain_svd(struct page *page)
{
    page_heading(page, "Why there is no likelihood");
    page_text(page, "LSA finds the table of rank K nearest to the weighted counts X in summed "
                    "squares. Its entries "
                    "can be negative and are not probabilities, so it gives text no likelihood and "
                    "no perplexity.");
    page_heading(page, "Solver residual");
    page_text(page, "How far the least settled component still is from exact. Each iteration is "
                    "one block of the Lanczos solver.");
    page_formula(page, "largest over k of  ‖X Xᵀ u − σ² u‖ / σ²");
    page_heading(page, "Singular values");
    page_text(
        page,
        "Each component's strength. A sharp drop suggests where to cut K. Together they capture");
    page_formula(page, "Σ σ² / ‖X‖²");
}

void tabulate_spectrum(struct view *view, struct sheet *sheet)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    sheet_columns(sheet, "topic,singular_value");
    for (size_t topic = 0; topic < snapshot->n_topics; topic++) {
        sheet_number(sheet, (double)topic + 1);
        sheet_number(sheet, snapshot->singular_values[topic]);
    }
}
