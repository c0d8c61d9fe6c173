/*
 * Learns which neighbours to join. The strength of a pair is its normalised pointwise mutual
 * information (Bouma, 2009), log(p(ab) / p(a) p(b)) / -log p(ab), which is 0 for chance and 1 for
 * words that never part. Each round joins the strong pairs in a sample, so the next finds longer
 * runs.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "corpus/words/characters.h"
#include "corpus/words/joins.h"
#include "corpus/words/key_table.h"
#include "corpus/words/lists.h"
#include "corpus/words/report.h"
#include "corpus/words/stoplists.h"

enum {
    ROUNDS = 3,
    SAMPLE_TOKENS = 16 << 20,
    LONGEST_MENDED = 4, /* characters */
    LONGEST_PHRASE = 3, /* words */
    FEWEST_PAIRS = 3,
    TOKENS_PER_EXTRA_PAIR = 500000,
};
static const double phrase_strength = 0.5, mend_strength = 0.35, mend_stopword_strength = 0.55;
/* To grow, a phrase must be followed or led by the same word in this share of its uses. */
static const double extension_share = 0.5;
static const double bound_share = 0.8;

/* These follow or lead words of every kind, however strong the bond with some. */
static const char particles[] = "的 了 着 是 在 于 於 们 們 及 或 和 与 與 之 ";
static const char measure_words[] =
    "场 場 款 件 句 支 道 类 類 式 型 个 個 位 名 条 條 项 項 种 種 ";
static const char postpositions[] = "中 内 內 上 下 里 裡 前 后 後 时 時 等 ";

/* Two pairs that stand for no words. */
enum {
    NO_PAIR,
    NUMBER_AND_MEASURE, /* as in 三|场|比赛, where 场 belongs to the number */
    FIRST_REAL_PAIR,
};

struct word {
    uint32_t count;
    uint8_t han_length; /* in characters; 0 unless it is Chinese */
    uint8_t parts;      /* 0 when it cannot be in a phrase */
    bool stopword, number;
};

struct pair {
    uint32_t left, right;
    uint32_t count;
    uint32_t wins; /* occurrences in which neither overlapping pair is stronger */
    float strength;
};

struct learning {
    struct ts_corpus *corpus;
    struct ts_stream *stream;
    struct ts_piece *sample;
    size_t piece_count, token_count;
    uint32_t fewest;
    size_t mended, phrases;

    /* For one round. */
    struct word *words; /* for each spelling */
    struct pair *pairs;
    size_t pair_count, pair_capacity;
    struct ts_key_table pair_numbers;
    uint32_t *token_pairs; /* for each token of the sample, its pair with the one before */
};

static bool take_sample(struct learning *learning)
{
    const struct ts_stream *stream = learning->stream;
    size_t step = ts_stream_length(stream) / SAMPLE_TOKENS + 1;
    learning->sample = ts_alloc(ts_divide_up(stream->piece_count, step), sizeof *learning->sample);
    for (size_t i = 0; learning->sample && i < stream->piece_count; i += step) {
        struct ts_piece piece = stream->pieces[i];
        piece.passages = ts_copy(piece.passages, piece.passage_count, sizeof *piece.passages);
        piece.tokens = ts_copy(piece.tokens, piece.token_count, sizeof *piece.tokens);
        learning->sample[learning->piece_count++] = piece;
        learning->token_count += piece.token_count;
        if (!piece.passages || !piece.tokens)
            return false;
    }
    learning->fewest = FEWEST_PAIRS + learning->token_count / TOKENS_PER_EXTRA_PAIR;
    return learning->sample;
}

static bool is_han(const char *form)
{
    return !ts_is_ascii(*form) && ts_is_han(ts_code_next(&form));
}

static struct word describe_word(const struct learning *learning, uint32_t spelling, uint32_t count)
{
    const struct ts_corpus *corpus = learning->corpus;
    const char *form = ts_strings_at(&learning->stream->folded, spelling);
    size_t length = ts_strings_length(&learning->stream->folded, spelling);
    struct word word = {.count = count, .number = ts_form_is_number(form, length)};
    if (count < learning->fewest || ts_stream_is_markup(learning->stream, spelling))
        return word;
    size_t letters = ts_code_count(form, length);
    word.stopword = word.number || ts_stopword_scope(corpus, form, length);
    bool loose = (word.stopword && letters > 1) || ts_list_holds(particles, form, length);
    if (!corpus->options.tokenized && !loose && is_han(form) &&
        is_han(ts_code_start(form + length - 1)))
        word.han_length = TS_MIN(letters, (size_t)LONGEST_MENDED);
    if (corpus->options.phrases && !word.stopword && letters > 1) {
        word.parts = word.han_length == LONGEST_MENDED ? 2 : 1;
        for (; word.parts < LONGEST_PHRASE && (form = strchr(form, '_')); form++)
            word.parts++;
    }
    return word;
}

static bool describe_words(struct learning *learning)
{
    size_t count = learning->stream->folded.count;
    uint32_t *counts = ts_stream_count(learning->stream, learning->sample, learning->piece_count);
    learning->words = counts ? ts_alloc(count, sizeof *learning->words) : NULL;
    for (uint32_t spelling = 0; learning->words && spelling < count; spelling++)
        learning->words[spelling] = describe_word(learning, spelling, counts[spelling]);
    free(counts);
    return learning->words;
}

/* ICU leaves a word that its dictionary lacks as single characters, or as a word and a suffix. */
static bool may_mend(struct word left, struct word right)
{
    return TS_MIN(left.han_length, right.han_length) == 1 &&
           left.han_length + right.han_length <= LONGEST_MENDED;
}

static bool may_phrase(struct word left, struct word right)
{
    return left.parts && right.parts && left.parts + right.parts <= LONGEST_PHRASE;
}

/* The pair's number, after counting it; TS_NONE when memory runs out. */
static uint32_t count_pair(struct learning *learning, const char *text, struct ts_token first,
                           struct ts_token second)
{
    struct word left = learning->words[first.spelling], right = learning->words[second.spelling];
    if (left.number && !left.han_length && right.han_length == 1)
        return NUMBER_AND_MEASURE;
    if (!(may_mend(left, right) && first.offset + first.length == second.offset) &&
        !(may_phrase(left, right) && ts_tokens_adjacent(text, first, second)))
        return NO_PAIR;
    if (!ts_key_table_reserve(&learning->pair_numbers, 1) ||
        !ts_reserve(&learning->pairs, &learning->pair_capacity, learning->pair_count + 1,
                    sizeof *learning->pairs))
        return TS_NONE;
    struct ts_slot key = {.head = first.spelling, .tail = second.spelling};
    struct ts_slot *slot = ts_key_table_find(&learning->pair_numbers, key);
    if (!slot->value) {
        learning->pairs[learning->pair_count] =
            (struct pair){.left = first.spelling, .right = second.spelling};
        ts_key_table_fill(&learning->pair_numbers, slot, key, learning->pair_count++);
    }
    learning->pairs[slot->value].count++;
    return slot->value;
}

static bool count_pairs(struct learning *learning)
{
    learning->pairs = ts_alloc(FIRST_REAL_PAIR, sizeof *learning->pairs);
    learning->pair_count = learning->pair_capacity = FIRST_REAL_PAIR;
    uint32_t *pair = learning->token_pairs = ts_alloc(learning->token_count + 1, sizeof *pair);
    if (!learning->pairs || !pair)
        return false;
    for (size_t i = 0; i < learning->piece_count; i++) {
        const struct ts_piece *piece = &learning->sample[i];
        const struct ts_token *tokens = piece->tokens;
        for (size_t j = 0; j < piece->passage_count; j++) {
            const char *text = ts_passage_text(learning->stream, &piece->passages[j]);
            size_t count = piece->passages[j].token_count;
            for (size_t token = 1; token < count; token++) {
                pair[token] = count_pair(learning, text, tokens[token - 1], tokens[token]);
                if (pair[token] == TS_NONE)
                    return false;
            }
            pair += count;
            tokens += count;
        }
    }
    return true;
}

static void weigh_pairs(struct learning *learning)
{
    double total = (double)learning->token_count;
    struct pair *pairs = learning->pairs;
    for (struct pair *pair = pairs + FIRST_REAL_PAIR; pair < pairs + learning->pair_count; pair++) {
        if (pair->count < learning->fewest)
            continue;
        double chance = learning->words[pair->left].count / total *
                        (learning->words[pair->right].count / total);
        pair->strength = (float)(log(pair->count / total / chance) / -log(pair->count / total));
    }
    pairs[NUMBER_AND_MEASURE].strength = 1;
    const uint32_t *numbers = learning->token_pairs;
    for (size_t token = 1; token < learning->token_count; token++) {
        struct pair *pair = &pairs[numbers[token]];
        pair->wins += pair->strength >= pairs[numbers[token - 1]].strength &&
                      pair->strength >= pairs[numbers[token + 1]].strength;
    }
}

static bool is_among(const struct learning *learning, uint32_t spelling, const char *list)
{
    const struct ts_strings *folded = &learning->stream->folded;
    return ts_list_holds(list, ts_strings_at(folded, spelling),
                         ts_strings_length(folded, spelling));
}

static bool is_shattered(const struct learning *learning, const struct pair *pair)
{
    struct word left = learning->words[pair->left], right = learning->words[pair->right];
    if (is_among(learning, pair->left, measure_words) ||
        (left.han_length > 1 && is_among(learning, pair->right, postpositions)))
        return false;
    /* A function word before a word is grammar, unless that word seldom stands without it. */
    if (left.stopword && right.han_length > 1)
        return pair->count >= bound_share * right.count;
    return pair->strength >=
           (left.stopword || right.stopword ? mend_stopword_strength : mend_strength);
}

static bool is_strong(const struct learning *learning, const struct pair *pair)
{
    struct word left = learning->words[pair->left], right = learning->words[pair->right];
    if (pair->count < learning->fewest || 2 * pair->wins < pair->count)
        return false;
    if (may_mend(left, right))
        return is_shattered(learning, pair);
    uint32_t uses = left.parts > 1 ? left.count : right.parts > 1 ? right.count : 0;
    return pair->strength >= phrase_strength && pair->count >= extension_share * uses;
}

static bool add_strong_pairs(struct learning *learning)
{
    const struct ts_strings *folded = &learning->stream->folded;
    struct ts_string_set *joins = &learning->corpus->joins;
    struct ts_buffer join = {0};
    bool ok = true;
    for (size_t i = FIRST_REAL_PAIR; ok && i < learning->pair_count; i++) {
        const struct pair *pair = &learning->pairs[i];
        if (!is_strong(learning, pair))
            continue;
        join.size = 0;
        ts_append_part(&join, ts_strings_at(folded, pair->left),
                       ts_strings_length(folded, pair->left));
        ts_append_part(&join, ts_strings_at(folded, pair->right),
                       ts_strings_length(folded, pair->right));
        size_t known = joins->list.count;
        ok = !join.failed && ts_string_set_add(joins, join.bytes, join.size) != TS_NONE;
        bool mends = may_mend(learning->words[pair->left], learning->words[pair->right]);
        *(mends ? &learning->mended : &learning->phrases) += joins->list.count - known;
    }
    ts_buffer_clear(&join);
    return ok;
}

static bool learn_round(struct learning *learning)
{
    bool ok = describe_words(learning) && count_pairs(learning);
    if (ok)
        weigh_pairs(learning);
    ok = ok && add_strong_pairs(learning);
    free(learning->words);
    free(learning->pairs);
    free(learning->token_pairs);
    ts_key_table_clear(&learning->pair_numbers);
    learning->pairs = NULL;
    learning->token_pairs = NULL;
    return ok;
}

static enum ts_status learn(struct learning *learning, struct ts_task *task)
{
    struct ts_string_set *joins = &learning->corpus->joins;
    if (!take_sample(learning))
        return ts_fail_memory(&task->error);
    for (unsigned round = 0; round < ROUNDS; round++) {
        if (!ts_string_set_sort(joins))
            return ts_fail_memory(&task->error);
        enum ts_status status = ts_joins_apply(learning->stream, learning->sample,
                                               learning->piece_count, &joins->list, task);
        if (status != TS_OK)
            return status;
        size_t known = joins->list.count;
        ts_task_begin(task, "finding phrases", 0);
        if (!learn_round(learning))
            return ts_fail_memory(&task->error);
        if (joins->list.count == known)
            break;
    }
    struct ts_corpus *corpus = learning->corpus;
    bool noted =
        (!learning->mended ||
         ts_corpus_note(corpus, "Words mended after segmentation: %zu.", learning->mended)) &&
        (!corpus->options.phrases ||
         ts_corpus_note(corpus, "Phrases found: %zu.", learning->phrases));
    return noted ? ts_task_check(task) : ts_fail_memory(&task->error);
}

static bool has_han(const struct ts_stream *stream)
{
    for (size_t spelling = 0; spelling < stream->folded.count; spelling++)
        if (is_han(ts_strings_at(&stream->folded, spelling)))
            return true;
    return false;
}

enum ts_status ts_joins_learn(struct ts_corpus *corpus, struct ts_stream *stream,
                              struct ts_task *task)
{
    bool mends = !corpus->options.tokenized && has_han(stream);
    if (mends && !ts_list_load(&corpus->joins, "dictionaries", "chinese"))
        return ts_fail_memory(&task->error);
    if (!mends && !corpus->options.phrases)
        return TS_OK;
    struct learning learning = {.corpus = corpus, .stream = stream};
    enum ts_status status = learn(&learning, task);
    for (size_t piece = 0; piece < learning.piece_count; piece++) {
        free(learning.sample[piece].passages);
        free(learning.sample[piece].tokens);
    }
    free(learning.sample);
    return status;
}
