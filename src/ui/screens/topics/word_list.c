/* The selected topic's words. */
#include <math.h>

#include "base/text.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/panes.h"
#include "ui/widgets/bars.h"

enum { WEIGHT_WIDTH = 5, LEAST_LABEL = 8, HEADING_FROM_ROWS = 10 };

static enum ts_status rank_words(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    struct ts_ranked *top = answer_ranking(answer, asked->limit, task);
    if (top)
        answer->count = ts_top_words(asked->snapshot, asked->item, asked->dial, asked->choice, top,
                                     asked->limit);
    return top ? TS_OK : TS_NO_MEMORY;
}

static struct question words_question(struct list *list, size_t limit)
{
    const struct session *session = list->view->session;
    return (struct question){rank_words,
                             list,
                             .snapshot = session_snapshot(session),
                             .item = session->current->topic,
                             .limit = limit,
                             .choice = pole_of(list),
                             .dial = session->lambda};
}

/* The word's training tokens, in every topic. */
static double total_count(const struct ts_snapshot *snapshot, size_t word)
{
    double total = 0;
    for (size_t topic = 0; topic < snapshot->n_topics; topic++)
        total += ts_snapshot_word_count(snapshot, word, topic);
    return total;
}

struct scale {
    int label_width;
    double longest; /* what fills a bar */
};

/* A tail may run off the end, so that one very common word does not flatten the other bars. */
static struct scale scale_of(const struct list *list, const struct ts_snapshot *snapshot,
                             size_t topic)
{
    const double most_tail = 1.5;
    struct scale scale = {LEAST_LABEL, 0};
    double whole = 0;
    for (size_t place = list->scroll; place < TS_MIN(list->count, list->scroll + list->page);
         place++) {
        size_t word = list->items[place];
        scale.label_width =
            TS_MAX(scale.label_width, text_width(ts_corpus_label(snapshot->corpus, word)));
        if (is_signed_model(snapshot)) {
            scale.longest = fmax(scale.longest, fabsf(word_weights(snapshot, word)[topic]));
        } else {
            scale.longest = fmax(scale.longest, ts_snapshot_word_count(snapshot, word, topic));
            whole = fmax(whole, total_count(snapshot, word));
        }
    }
    scale.longest = fmax(scale.longest, fmin(whole, most_tail * scale.longest));
    return scale;
}

static void draw_row(const struct ts_snapshot *snapshot, size_t topic, struct list_row row,
                     struct scale scale)
{
    double weight = word_weights(snapshot, row.item)[topic];
    bool is_signed = is_signed_model(snapshot);
    draw_text(column_left(&row.area, TS_MIN(scale.label_width, row.area.width / 2)), row.style,
              ts_corpus_label(snapshot->corpus, row.item));
    draw_text(column_right(&row.area, WEIGHT_WIDTH), ROLE_DIM,
              format_weight(weight, is_signed).text);
    if (is_signed)
        draw_signed_bar(row.area, style_topic(topic), weight / scale.longest);
    else
        draw_shared_bar(row.area, style_topic(topic),
                        ts_snapshot_word_count(snapshot, row.item, topic) / scale.longest,
                        total_count(snapshot, row.item) / scale.longest);
}

static void draw_legend(struct rect row, const struct ts_snapshot *snapshot, size_t topic)
{
    cut_left(&row, LIST_MARKER_WIDTH);
    if (is_signed_model(snapshot)) {
        draw_last(&row, ROLE_DIM, "signed loading");
        return;
    }
    draw_last(&row, ROLE_DIM, " P(w|k)");
    draw_next(&row, style_topic(topic), "█");
    draw_next(&row, ROLE_DIM, " here ░ elsewhere");
}

static void draw_words(struct view *view, struct panel *panel)
{
    struct list *list = panel->list;
    const struct session *session = view->session;
    const struct ts_snapshot *snapshot = session_snapshot(session);
    size_t n_words = snapshot->corpus->n_words;
    const struct answer *answer = view_ask(view, words_question(list, list_limit(list, n_words)));
    size_t topic = answer ? answer->question.item : session->current->topic;
    panel->title = phrase("Words in topic %s", session_topic_label(session, topic).text);
    if (is_signed_model(snapshot))
        panel->note = phrase("%s", pole_name(pole_of(list)));
    else if (session->lambda < TS_BY_WEIGHT)
        panel->note = phrase("λ %.1f", session->lambda);
    list_update_ranked(panel, answer, n_words);

    /* The answer may lag behind training, and its order must agree with the bars. */
    if (answer && !list->held)
        snapshot = answer->question.snapshot;

    struct rect area = panel->area;
    if (area.height >= HEADING_FROM_ROWS)
        draw_legend(cut_top(&area, 1), snapshot, topic);
    struct list_row row = list_first(panel, area, 1);
    for (struct scale scale = scale_of(list, snapshot, topic); row.shown; list_next(panel, &row))
        draw_row(snapshot, topic, row, scale);
}

static struct phrase word_sentence(struct view *view)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    size_t word = list_item(view_list(view)), topic = view->session->current->topic;
    if (word == TS_NONE)
        return phrase("%s", "");
    const char *label = ts_corpus_label(snapshot->corpus, word);
    struct phrase sentence;
    if (is_signed_model(snapshot))
        sentence = phrase("\"%s\" loads %s on topic %zu.", label,
                          format_weight(word_weights(snapshot, word)[topic], true).text, topic + 1);
    else
        sentence = phrase("Topic %zu has %s of the uses of \"%s\".", topic + 1,
                          format_share(ts_snapshot_word_count(snapshot, word, topic) /
                                       total_count(snapshot, word))
                              .text,
                          label);
    size_t uses = snapshot->corpus->word_tokens[word], docs = snapshot->corpus->word_docs[word];
    phrase_add(&sentence, " It occurs %s time%s in %s document%s.", text_thousands(uses).text,
               ts_plural(uses), text_thousands(docs).text, ts_plural(docs));
    return sentence;
}

static void explain_word(struct view *view, struct page *page)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    size_t word = list_item(view_list(view)), topic = view->session->current->topic;
    bool is_signed = is_signed_model(snapshot);
    struct phrase title = phrase("%s", is_signed ? "Loading" : "P(w|k)");
    if (word != TS_NONE)
        phrase_add(&title, " of \"%s\" in topic %zu: %s", ts_corpus_label(snapshot->corpus, word),
                   topic + 1, format_weight(word_weights(snapshot, word)[topic], is_signed).text);
    page_heading(page, "%s", title.text);
    if (is_signed) {
        page_text(page, "The word's entry in a column of U. It is a weight, not a probability: a "
                        "component sets the words of one "
                        "sign against those of the other. Which side is positive is a convention.");
        page_formula(page, "X ≈ U S Vᵀ, where S holds the singular values σ");
        return;
    }
    page_text(page, "The chance that a token drawn from this topic is this word.");
    if (snapshot->params.algo->samples)
        page_formula(page, "(count of w in k + β) / (tokens in k + V × β), for V words");
    else
        page_formula(page, "expected count of w in k / expected tokens in k");
    page_heading(page, "The bar");
    page_text(page, "The solid part is the word's count in this topic, and the pale tail its count "
                    "in the others. "
                    "A long tail marks a shared word.");
    page_heading(page, "Order: relevance at λ %.1f", view->session->lambda);
    page_text(page, "At 1 the likeliest words lead; at 0 those most peculiar to the topic. Turn it "
                    "with - and +; 0.6 often reads best.");
    page_formula(page, "λ log P(w|k) + (1 − λ) log(P(w|k) / P(w))");
}

static void tabulate_words(struct view *view, struct sheet *sheet)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    const struct list *list = view_list(view);
    size_t topic = view->session->current->topic;
    sheet_columns(sheet, "topic,word,weight");
    for (size_t place = 0; place < list->count; place++) {
        sheet_number(sheet, (double)topic + 1);
        sheet_text(sheet, ts_corpus_label(snapshot->corpus, list->items[place]));
        sheet_number(sheet, word_weights(snapshot, list->items[place])[topic]);
    }
}

static const struct binding bindings[] = {
    {ACTION_DIAL_DOWN, .run = turn_lambda, .hint = "λ", .applies = has_lambda},
    {ACTION_SORT, .run = list_sort, .hint = "pole", .applies = has_poles},
    {0},
};

const struct pane topic_words_pane = {
    .name = "Words",
    .draw = draw_words,
    .list = SEARCH_WORDS,
    .orders = POLE_ORDERS,
    .bindings = bindings,
    .sentence = word_sentence,
    .explain = explain_word,
    .tabulate = tabulate_words,
};
