/* The parts that the report is built from. */
#ifndef TS_STORE_EXPORT_HTML_MARKUP_H
#define TS_STORE_EXPORT_HTML_MARKUP_H

#include "topicscope/output.h"

/* The style sheet, in pieces; NULL ends it. */
extern const char *const ts_html_style[];

/* Users' text, escaped for an element or a quoted attribute. Controls become spaces. */
void ts_html_text(struct ts_output *output, const char *text);
/* The same, cut short with an ellipsis at about `columns`; a wide character takes two. */
void ts_html_excerpt(struct ts_output *output, const char *text, size_t columns);

/* The curves of a snapshot that apply to it, each a figure with an inline SVG. */
bool ts_html_charts(struct ts_output *output, const struct ts_snapshot *snapshot);

#endif
