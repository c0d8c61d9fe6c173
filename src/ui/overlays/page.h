/* A page of text over the screen, for help and explanations. It scrolls, and `/` narrows it. */
#ifndef TS_UI_OVERLAYS_PAGE_H
#define TS_UI_OVERLAYS_PAGE_H

#include "ui/view.h"

/* An empty page to fill at once; NULL when memory runs out. Formats are as for phrase(). */
struct page *page_open(struct view *view, const char *title);

enum page_entry { PAGE_HEADING = 1, PAGE_TEXT, PAGE_FORMULA, PAGE_KEY, PAGE_IDLE_KEY };

void page_add(struct page *page, enum page_entry kind, struct phrase text);
#define page_heading(page, ...) page_add(page, PAGE_HEADING, phrase(__VA_ARGS__))
#define page_text(page, ...) page_add(page, PAGE_TEXT, phrase(__VA_ARGS__))
#define page_formula(page, ...) page_add(page, PAGE_FORMULA, phrase(__VA_ARGS__))
void page_key(struct page *page, const struct action_row *action, bool works_now);

/* Clears a box in the middle of the body, dims the rest, and returns the box's inside. */
struct rect draw_dialog(struct rect body, int width, int height, const char *title,
                        const char *note);

#endif
