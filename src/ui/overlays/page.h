/* A page of text over the screen, for help and explanations. It scrolls, and `/` narrows it. */
#ifndef TS_UI_OVERLAYS_PAGE_H
#define TS_UI_OVERLAYS_PAGE_H

#include "ui/view.h"

/* An empty page to fill at once; NULL when memory runs out. Formats are as for phrase(). */
struct page *page_open(struct view *view, const char *title);

void page_heading(struct page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
void page_text(struct page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
void page_formula(struct page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
void page_key(struct page *page, const struct action_row *action, bool works_now);

/* Clears a box in the middle of the body, dims the rest, and returns the box's inside. */
struct rect draw_dialog(struct rect body, int width, int height, const char *title,
                        const char *note);

#endif
