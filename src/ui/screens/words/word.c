/* One word's split over the topics, and its nearest words. */
#include "base/text.h"
#include "ui/overlays/page.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/panes.h"
#include "ui/screens/words/words.h"
#include "ui/widgets/bars.h"

static const char *label_of(const struct view *view, size_t word)
{
    return ts_corpus_label(showing(view)->snapshot->corpus, word);
}

void draw_word_split(struct rect row, const struct ts_snapshot *snapshot, size_t word)
{
    float split[TS_MAX_TOPICS];
    ts_word_split(snapshot, word, split);
    draw_mixture(row, split, snapshot->n_topics, TS_NONE, is_signed_model(snapshot));
}

/* Returns `split`, or NULL for TS_NONE. */
static const float *split_of(const struct view *view, uint32_t word, float *split)
{
    if (word == TS_NONE)
        return NULL;
    ts_word_split(showing(view)->snapshot, word, split);
    return split;
}

struct phrase describe_word(struct view *view, uint32_t word)
{
    const struct ts_corpus *corpus = showing(view)->snapshot->corpus;
    float split[TS_MAX_TOPICS];
    if (!split_of(view, word, split))
        return phrase("%s", "");
    size_t uses = corpus->word_tokens[word], docs = corpus->word_docs[word];
    return phrase("\"%s\": %s. In all it occurs %s time%s in %s document%s.", label_of(view, word),
                  describe_mixture(view->session, split).text, text_thousands(uses).text,
                  ts_plural(uses), text_thousands(docs).text, ts_plural(docs));
}

static void note_whole_corpus(const struct view *view, struct panel *panel)
{
    if (search_is_on(&view->session->filter))
        panel->note = phrase("unfiltered");
}

static void draw_split(struct view *view, struct panel *panel)
{
    uint32_t word = showing(view)->word;
    float split[TS_MAX_TOPICS];
    if (!split_of(view, word, split)) {
        list_empty(panel->list);
        return;
    }
    panel->title =
        phrase("%s of \"%s\"", has_poles(view) ? "Coordinates" : "Topics", label_of(view, word));
    note_whole_corpus(view, panel);
    draw_weights(panel, split, has_poles(view), word);
}

static struct phrase split_sentence(struct view *view)
{
    return describe_word(view, shown_word(view));
}

void explain_split(struct view *view, struct page *page)
{
    if (has_poles(view)) {
        page_heading(page, "A word's coordinates");
        page_text(page, "Where the word lies along each component. A stacked bar shows their "
                        "squares, each part starting with its component's number.");
        page_formula(page, "u(w,k) × σ(k)");
        return;
    }
    page_heading(page, "A word's topics, P(k|w)");
    page_text(page, "The share of the word's uses that each topic accounts for, over all "
                    "documents. A word with several senses is split between topics.");
    page_formula(page, "P(w|k) P(k) / Σ P(w|j) P(j)");
}

static void tabulate_split(struct view *view, struct sheet *sheet)
{
    float split[TS_MAX_TOPICS];
    tabulate_weights(view, sheet, split_of(view, shown_word(view), split));
}

const struct pane split_pane = {
    .name = "Topics of the word",
    .draw = draw_split,
    .list = SEARCH_LINES,
    .line = topic_search_line,
    .bindings = weights_bindings,
    .sentence = split_sentence,
    .explain = explain_split,
    .tabulate = tabulate_split,
    .word = shown_word,
};

static enum ts_status find_nearest(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    struct ts_ranked *top = answer_ranking(answer, asked->limit, task);
    if (top)
        answer->count = ts_nearest_words(asked->snapshot, asked->item, top, asked->limit);
    return top ? TS_OK : TS_NO_MEMORY;
}

static const struct answer *ask_nearest(struct view *view, struct list *list)
{
    const struct showing *shown = showing(view);
    if (shown->word == TS_NONE)
        return NULL;
    size_t limit = list_limit(list, shown->snapshot->corpus->n_words - 1);
    return view_ask(view, (struct question){find_nearest, list, .snapshot = shown->snapshot,
                                            .item = shown->word, .limit = limit});
}

static void draw_nearest(struct view *view, struct panel *panel)
{
    const struct answer *answer = ask_nearest(view, panel->list);
    if (shown_word(view) == TS_NONE)
        list_empty(panel->list);
    list_update_ranked(panel, answer, showing(view)->snapshot->corpus->n_words - 1);
    if (!answer)
        return;
    panel->title = phrase("Nearest to \"%s\"", label_of(view, answer->question.item));
    panel->note = phrase("cosine");
    note_whole_corpus(view, panel);
    for (struct list_row row = list_first(panel, panel->area, 1); row.shown;
         list_next(panel, &row)) {
        draw_cosine(&row, answer);
        draw_word_split(column_right(&row.area, row.area.width * 2 / 5), answer->question.snapshot,
                        row.item);
        draw_text(row.area, row.style, label_of(view, row.item));
    }
}

static struct phrase nearest_sentence(struct view *view)
{
    return describe_word(view, list_item(view_list(view)));
}

static void explain_nearest(struct view *view, struct page *page)
{
    page_heading(page, "Cosine");
    page_text(page, "How alike two words are in their topics: 1 when they are split in the same "
                    "way. They need never occur together.");
    page_formula(page, "Σ a(k) b(k) / (‖a‖ ‖b‖)");
    if (!has_poles(view))
        page_text(page, "A rare word may sit in one topic by chance, so each neighbour is first "
                        "given a few more uses, spread as the topics are.");
    explain_split(view, page);
}

static void tabulate_nearest(struct view *view, struct sheet *sheet)
{
    tabulate_cosines(view_list(view), sheet, ask_nearest(view, view_list(view)), "word",
                     &showing(view)->snapshot->corpus->labels);
}

const struct pane nearest_words_pane = {
    .name = "Nearest words",
    .draw = draw_nearest,
    .list = SEARCH_WORDS,
    .sentence = nearest_sentence,
    .explain = explain_nearest,
    .tabulate = tabulate_nearest,
};
