/* Which columns of a table hold the text and the id. */
#ifndef TS_CORPUS_READ_COLUMNS_H
#define TS_CORPUS_READ_COLUMNS_H

#include "corpus/read/format.h"

#define TS_TEXT_NAMES                                                                              \
    "text body content contents full_text fulltext abstract article document review message "      \
    "comment description tweet tokens 文本 正文 内容 摘要 评论 本文 texte texto inhalt"
#define TS_ID_NAMES "id doc_id docid document_id _id"
/* What a metadata file may also call its key. */
#define TS_KEY_NAMES TS_ID_NAMES " file filename file_name path 文件名"

/* Equal but for ASCII case, the space around them, and spaces or hyphens for underscores. */
bool ts_same_column_name(const char *left, const char *right);
/* The column that an option gives by name or by number; TS_NONE if there is none. */
uint32_t ts_find_column(const struct ts_table *table, const char *wanted);
/* The column that has the earliest of the space-separated `names`, or TS_NONE. */
uint32_t ts_find_usual_column(const struct ts_table *table, const char *names);

/* Whether a cell holds words, as far as can be told from its start, rather than a label or a code.
 */
bool ts_is_prose(struct ts_slice cell);

/*
 * Rearranges the records in input->table as documents. A row without an id has "" for one. Records
 * without text are an error, or are dropped and reported if the file was found in a folder.
 */
enum ts_status ts_choose_columns(struct ts_input *input);

#endif
