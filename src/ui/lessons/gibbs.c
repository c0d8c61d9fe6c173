/* The lesson on one Gibbs draw: its question, its dials and its words. */
#include "ui/lessons/gibbs.h"

#include <math.h>

enum { ALPHA, BETA };
/* A notch doubles or halves a prior. */
enum { MAX_NOTCHES = 10 };

static enum ts_status work(struct answer *answer, struct ts_task *task)
{
    const struct question *question = &answer->question;
    struct ts_draw_request request = {question->item, question->limit, ldexp(1, question->choice),
                                      question->dial};
    answer->result = ts_arena_alloc(&answer->arena, 1, sizeof(struct ts_worked_draw));
    return answer->result
               ? ts_work_draw(answer->result, question->snapshot, request, &answer->arena, task)
               : ts_fail_memory(&task->error);
}

static struct question ask(const struct board *board)
{
    return (struct question){work,
                             .snapshot = board->example.snapshot,
                             .item = board->example.token,
                             .limit = board->round,
                             .choice = board->dials[ALPHA],
                             .dial = ldexp(1, board->dials[BETA])};
}

static void turn(struct board *board, int direction)
{
    int *notches = &board->dials[board->dial];
    *notches = clamp(*notches + direction, -MAX_NOTCHES, MAX_NOTCHES);
}

static struct phrase settings(const struct board *board)
{
    const struct ts_worked_draw *draw = board->worked;
    bool symmetric = true;
    for (size_t k = 1; k < draw->topics; k++)
        symmetric &= draw->alpha[k] == draw->alpha[0];
    struct phrase alpha =
        phrase("%sα %.3g", symmetric ? "" : "mean ", draw->alpha_sum / (double)draw->topics);
    struct phrase beta = phrase("β %.3g", draw->beta);
    struct phrase *turned = board->dial == ALPHA ? &alpha : &beta;
    *turned = phrase("[%s]", turned->text);
    return phrase("K %zu · %s · %s", draw->topics, alpha.text, beta.text);
}

static size_t favourite(const float *values, size_t topics)
{
    struct ts_ranked top = {0};
    ts_top_topics(values, topics, &top, 1);
    return top.index;
}

static struct phrase narrate_pick(const struct board *board)
{
    const struct ts_worked_draw *draw = board->worked;
    struct phrase token = phrase("This \"%s\" in %s", word_name(board, draw->word).text,
                                 doc_name(board, draw->doc).text);
    if (draw->old_topic == TS_NONE)
        return phrase("%s is held out, so training never gives it a topic. We can still ask "
                      "where it would go.",
                      token.text);
    return phrase("%s is in topic %u. The sampler knows nothing but each token's topic, and the "
                  "counts that follow from them.",
                  token.text, draw->old_topic + 1);
}

static struct phrase narrate_take_out(const struct board *board)
{
    const struct ts_worked_draw *draw = board->worked;
    if (draw->old_topic == TS_NONE)
        return phrase("A held-out token was never counted, so there is nothing to take out.");
    return phrase("This \"%s\" was in topic %u. Its three counts drop by 1, so that it has no say "
                  "in its own draw.",
                  word_name(board, draw->word).text, draw->old_topic + 1);
}

static struct phrase narrate_document(const struct board *board)
{
    const struct ts_worked_draw *draw = board->worked;
    return phrase("The other tokens of %s vote, and α adds a little to every topic so that none "
                  "is ruled out. The document prefers topic %zu.",
                  doc_name(board, draw->doc).text, favourite(draw->doc_factors, draw->topics) + 1);
}

static struct phrase narrate_word(const struct board *board)
{
    const struct ts_worked_draw *draw = board->worked;
    return phrase("What share of each topic's tokens is \"%s\"? β adds a little to each of the "
                  "V = %s words. The word prefers topic %zu.",
                  word_name(board, draw->word).text, text_thousands(draw->corpus->n_words).text,
                  favourite(draw->word_factors, draw->topics) + 1);
}

static struct phrase narrate_multiply(const struct board *board)
{
    const struct ts_worked_draw *draw = board->worked;
    size_t by_doc = favourite(draw->doc_factors, draw->topics);
    size_t by_word = favourite(draw->word_factors, draw->topics);
    size_t likeliest = favourite(draw->weights, draw->topics);
    struct phrase text = phrase("Each weight over their sum, %s, is a chance. ",
                                format_decimals(draw->weight_sum, 4).text);
    if (by_doc == by_word)
        phrase_add(&text, "The document and the word agree on topic %zu.", likeliest + 1);
    else
        phrase_add(&text,
                   "The document prefers topic %zu and the word topic %zu; together they "
                   "favour topic %zu.",
                   by_doc + 1, by_word + 1, likeliest + 1);
    return text;
}

static struct phrase narrate_draw(const struct board *board)
{
    const struct ts_worked_draw *draw = board->worked;
    bool likeliest = draw->new_topic == favourite(draw->weights, draw->topics);
    return phrase("Lay the chances end to end and throw a dart. It lands at %.3f, so this \"%s\" "
                  "goes to topic %u%s.",
                  draw->dart, word_name(board, draw->word).text, draw->new_topic + 1,
                  likeliest ? "" : ", although that was not the likeliest");
}

static struct phrase narrate_put_back(const struct board *board)
{
    const struct ts_worked_draw *draw = board->worked;
    if (draw->old_topic == TS_NONE)
        return phrase("A held-out token stays out of the counts.");
    struct phrase text = phrase("The three counts of topic %u rise by 1: ", draw->new_topic + 1);
    if (draw->new_topic == draw->old_topic)
        phrase_add(&text, "the token stays where it was.");
    else
        phrase_add(&text, "the token has left topic %u.", draw->old_topic + 1);
    phrase_add(&text, " One iteration does this for each of the %s tokens.",
               text_thousands(draw->counted_tokens).text);
    return text;
}

static void explain(const struct board *board, struct page *page)
{
    (void)board;
    page_heading(page, "One draw of collapsed Gibbs sampling");
    page_text(page, "A token's topic is drawn again, given the topics of all the others. Every "
                    "count leaves the token itself out.");
    page_formula(page, "P(k) ∝ (n(d,k) + α) / (n(d) + Kα) × (n(k,w) + β) / (n(k) + Vβ)");
    page_text(page, "n(d,k) of the document's n(d) tokens are in topic k, and n(k,w) of the "
                    "topic's n(k) tokens are the word w. There are K topics and V words. Where "
                    "each topic has its own α, Kα is their sum.");
    page_heading(page, "The priors");
    page_text(page, "A small α keeps a document to the topics it already uses, and a small β keeps "
                    "a word to its topics. Large ones drown the counts. Tab chooses one, and - and "
                    "+ halve and double it; the draws so far are then made again, with the same "
                    "darts.");
    page_heading(page, "Why a dart?");
    page_text(page, "Always taking the likeliest topic would soon get stuck. Drawing visits each "
                    "state as often as it is probable, so the sampler never stops moving.");
}

static void tabulate(const struct board *board, struct sheet *sheet)
{
    const struct ts_worked_draw *draw = board->worked;
    sheet_columns(sheet,
                  "topic,in_document,of_word,total,document_factor,word_factor,weight,chance");
    for (size_t k = 0; k < draw->topics; k++) {
        sheet_number(sheet, (double)k + 1);
        sheet_number(sheet, counts_in_doc(draw, draw->doc)[k]);
        sheet_number(sheet, counts_of_word(draw, draw->word)[k]);
        sheet_number(sheet, draw->totals[k]);
        sheet_number(sheet, draw->doc_factors[k]);
        sheet_number(sheet, draw->word_factors[k]);
        sheet_number(sheet, draw->weights[k]);
        sheet_number(sheet, draw->weights[k] / draw->weight_sum);
    }
}

static const struct lesson_step steps[GIBBS_STEPS] = {
    [PICK] = {"pick", narrate_pick, "Next: forget its topic."},
    [TAKE_OUT] = {"take out", narrate_take_out, "Next: which topics does its document use?"},
    [ASK_DOCUMENT] = {"ask the document", narrate_document, "Next: which topics use this word?"},
    [ASK_WORD] = {"ask the word", narrate_word, "Next: multiply the two answers."},
    [MULTIPLY] = {"multiply", narrate_multiply, "Next: draw a topic with these chances."},
    [DRAW] = {"draw", narrate_draw, "Next: count the token in its new topic."},
    [PUT_BACK] = {"put back", narrate_put_back, "Next: the same for the following token."},
};

const struct lesson gibbs_lesson = {
    .algo = "lda",
    .title = "one Gibbs draw",
    .steps = steps,
    .step_count = GIBBS_STEPS,
    .telling_step = MULTIPLY,
    .has_rounds = true,
    .ask = ask,
    .settings = settings,
    .draw = draw_gibbs,
    .explain = explain,
    .tabulate = tabulate,
    .turn = turn,
};
