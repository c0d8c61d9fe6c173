/* The vocabulary, with each word's tokens and documents. */
#include <stdlib.h>

#include "corpus/read/text.h"
#include "ui/overlays/page.h"
#include "ui/screens/corpus/panes.h"
#include "ui/screens/parts.h"
#include "ui/sheet.h"
#include "ui/widgets/bars.h"

enum order { BY_TOKENS, BY_DOCUMENTS, BY_SPELLING, ORDER_COUNT };
static const char *const order_names[ORDER_COUNT] = {"by tokens", "by documents", "by spelling"};

enum { COUNT_WIDTH = 7, LABEL_WIDTH = 18 };

/* In the documents that the filter keeps. */
struct counts {
    struct ts_ranked *order; /* of the words that they use */
    uint32_t *tokens, *docs;
    size_t n_docs;
    uint32_t most_tokens;
};

static void count_uses(struct counts *counts, const struct ts_corpus *corpus, const bool *keep,
                       uint32_t *last_docs)
{
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        if (keep && !keep[doc])
            continue;
        counts->n_docs++;
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++) {
            uint32_t word = corpus->token_words[token];
            counts->tokens[word]++;
            counts->docs[word] += last_docs[word] != counts->n_docs;
            last_docs[word] = counts->n_docs;
        }
    }
}

static int compare_words(const void *first, const void *second, void *labels)
{
    const struct ts_ranked *one = first, *other = second;
    if (one->value != other->value)
        return one->value > other->value ? -1 : 1;
    return strcmp(ts_strings_at(labels, one->index), ts_strings_at(labels, other->index));
}

static enum ts_status count_words(struct answer *answer, struct ts_task *task)
{
    const struct ts_corpus *corpus = answer->question.corpus;
    struct ts_arena *arena = &answer->arena;
    struct counts *counts = answer->result = ts_arena_alloc(arena, 1, sizeof *counts);
    struct counts made = {
        .order = ts_arena_alloc(arena, corpus->n_words, sizeof *made.order),
        .tokens = ts_arena_alloc(arena, corpus->n_words, sizeof *made.tokens),
        .docs = ts_arena_alloc(arena, corpus->n_words, sizeof *made.docs),
    };
    uint32_t *last_docs = ts_arena_alloc(arena, corpus->n_words, sizeof *last_docs);
    if (arena->failed)
        return ts_fail_memory(&task->error);
    count_uses(&made, corpus, filter_keep(answer->question.basis), last_docs);

    enum order order = answer->question.choice;
    for (uint32_t word = 0; word < corpus->n_words; word++) {
        uint32_t value = order == BY_TOKENS ? made.tokens[word] : made.docs[word];
        if (value)
            made.order[answer->count++] =
                (struct ts_ranked){word, order == BY_SPELLING ? 0 : value};
        made.most_tokens = TS_MAX(made.most_tokens, made.tokens[word]);
    }
    qsort_r(made.order, answer->count, sizeof *made.order, compare_words, (void *)&corpus->labels);
    *counts = made;
    return TS_OK;
}

static const struct answer *ask_counts(struct list *list)
{
    struct session *session = list->view->session;
    return view_ask(list->view,
                    (struct question){count_words, .corpus = session_corpus(session),
                                      .basis = filter_basis(session), .choice = list->sort});
}

/* The whole corpus's stand in until the answer comes. */
static struct counts counts_of(struct list *list)
{
    const struct ts_corpus *corpus = session_corpus(list->view->session);
    const struct answer *answer = ask_counts(list);
    if (answer)
        return *(const struct counts *)answer->result;
    return (struct counts){NULL, corpus->word_tokens, corpus->word_docs, corpus->n_docs, 0};
}

static void draw_counts(struct view *view, struct panel *panel)
{
    struct list *list = panel->list;
    const struct answer *answer = ask_counts(list);
    struct counts counts = counts_of(list);
    if (answer)
        list_update(panel, &(struct list_rows){.ranked = counts.order,
                                               .count = answer->count,
                                               .answer = answer,
                                               .subject = answer->question.choice});
    else
        list_wait(panel);
    panel->note = phrase("%s", order_names[list->sort]);
    if (search_is_on(&view->session->filter))
        panel->title = phrase("Filtered vocabulary");

    struct rect area = panel->area;
    struct rect heading = cut_top(&area, 1);
    cut_left(&heading, LIST_MARKER_WIDTH);
    draw_right(column_right(&heading, COUNT_WIDTH), ROLE_DIM, "docs");
    draw_right(column_right(&heading, COUNT_WIDTH), ROLE_DIM, "tokens");
    draw_text(heading, ROLE_DIM, "word");
    for (struct list_row row = list_first(panel, area, 1); row.shown; list_next(panel, &row)) {
        draw_right(column_right(&row.area, COUNT_WIDTH), ROLE_DIM,
                   text_thousands(counts.docs[row.item]).text);
        draw_last(&row.area, ROLE_TEXT, " %*s", COUNT_WIDTH,
                  text_thousands(counts.tokens[row.item]).text);
        draw_text(column_left(&row.area, TS_MAX(LABEL_WIDTH, row.area.width / 3)), row.style,
                  ts_strings_at(&session_corpus(view->session)->labels, row.item));
        if (counts.most_tokens)
            draw_bar(row.area, ROLE_CURVE, (double)counts.tokens[row.item] / counts.most_tokens);
    }
}

static struct phrase counts_sentence(struct view *view)
{
    struct counts counts = counts_of(view_list(view));
    uint32_t word = list_item(view_list(view));
    if (word == TS_NONE)
        return (struct phrase){""};
    return phrase("\"%s\" occurs %s time%s, in %s of the %sdocuments.",
                  ts_strings_at(&session_corpus(view->session)->labels, word),
                  text_thousands(counts.tokens[word]).text, ts_plural(counts.tokens[word]),
                  format_share((double)counts.docs[word] / (double)counts.n_docs).text,
                  search_is_on(&view->session->filter) ? "filtered " : "");
}

static void explain_counts(struct view *view, struct page *page)
{
    (void)view;
    page_heading(page, "Tokens and documents");
    page_text(page, "How often the word occurs, and in how many documents, held-out tokens "
                    "included. --min-df and --max-df go by the second. With --stem, all the forms "
                    "of a word count under the commonest.");
}

static void tabulate_counts(struct view *view, struct sheet *sheet)
{
    struct list *list = view_list(view);
    struct counts counts = counts_of(list);
    sheet_columns(sheet, "word,tokens,documents");
    for (size_t place = 0; place < list->count; place++) {
        uint32_t word = list->items[place];
        sheet_text(sheet, ts_strings_at(&session_corpus(view->session)->labels, word));
        sheet_number(sheet, counts.tokens[word]);
        sheet_number(sheet, counts.docs[word]);
    }
}

static void change_order(struct view *view, enum action action)
{
    (void)action;
    view_list(view)->sort = (int)step_round(view_list(view)->sort, 1, ORDER_COUNT);
}

static const struct binding bindings[] = {
    {ACTION_SORT, .run = change_order, .hint = "sort"},
    {0},
};

const struct pane counts_pane = {
    .name = "Vocabulary",
    .draw = draw_counts,
    .list = SEARCH_WORDS,
    .bindings = bindings,
    .sentence = counts_sentence,
    .explain = explain_counts,
    .tabulate = tabulate_counts,
};
