/* Explanations that several panes give. */
#include "ui/overlays/page.h"
#include "ui/screens/parts.h"

const struct rule_text rule_texts[TS_RULE_COUNT] = {
    [TS_KEPT] = {"", "kept", "kept for the model"},
    [TS_RULE_MARKUP] = {"markup", "markup",
                        "markup, a link or a mail header (--tokenized keeps it)"},
    [TS_RULE_NUMBER] = {"number", "numbers", "a number (--tokenized keeps it)"},
    [TS_RULE_STOPWORD] = {"stop", "stop words", "on a stop list (see --stopwords)"},
    [TS_RULE_MIN_LENGTH] = {"short", "too short", "too short (see --min-length)"},
    [TS_RULE_MIN_DF] = {"rare", "too rare", "in too few documents (see --min-df)"},
    [TS_RULE_MAX_DF] = {"common", "too common", "in too many documents (see --max-df)"},
    [TS_RULE_MAX_WORDS] = {"surplus", "over the limit",
                           "not among the commonest (see --max-words)"},
    [TS_RULE_DROPPED] = {"dropped", "dropped by you",
                         "a word that you dropped (u undoes the last)"},
    [TS_RULE_UNKNOWN] = {"unknown", "unknown", "not in the model's vocabulary"},
};

const char *token_topic_verb(const struct ts_snapshot *snapshot)
{
    if (is_signed_model(snapshot))
        return "rebuilt most by";
    return snapshot->params.algo->samples ? "assigned to" : "likeliest in";
}

void explain_token_topic(const struct ts_snapshot *snapshot, struct page *page)
{
    page_heading(page, "The topic of one word in one place");
    if (is_signed_model(snapshot)) {
        page_text(page, "LSA assigns no topics. Shown is the component with the largest "
                        "contribution to rebuilding the word's cell in this document.");
        page_formula(page, "u(w,k) × σ(k) × v(d,k)");
    } else if (snapshot->params.algo->samples) {
        page_text(page,
                  "The topic that the sampler last drew for it, which need not be the "
                  "likeliest. Word order plays no part. The chances leave the token itself out:");
        page_formula(page,
                     "∝ (tokens of d in k + α(k)) × (count of w in k + β) / (tokens in k + V β)");
    } else {
        page_text(page,
                  "%s shares each word among the topics. Shown is the one with the largest "
                  "chance. Word order plays no part.",
                  snapshot->params.algo->title);
        page_formula(page, "P(k|d) P(w|k) / Σ P(j|d) P(w|j)");
    }
}

void explain_document_weight(const struct ts_snapshot *snapshot, struct page *page)
{
    if (is_signed_model(snapshot)) {
        page_heading(page, "Coordinate");
        page_text(page, "Where the document lies along a component. The sign says which pole's "
                        "words it uses.");
        page_formula(page, "Uᵀ x, for the document's weighted counts x");
        return;
    }
    page_heading(page, "Share, P(k|d)");
    page_text(page, "The part of the document that is about a topic.");
    if (snapshot->params.algo->samples)
        page_formula(page, "(tokens of d in k + α(k)) / (tokens of d + Σ α)");
    else
        page_formula(page, "expected tokens of d in k / tokens of d");
}

void explain_mixture_bar(const struct ts_snapshot *snapshot, struct page *page)
{
    page_heading(page, "The bar");
    page_text(page,
              "The document's %s: the largest topics, then the rest. In a list ranked by a topic, "
              "that one comes first. Each part starts with its topic's number.",
              is_signed_model(snapshot) ? "squared coordinates" : "whole mixture");
}
