#include "ui/screens/word_counts.h"

#include "analysis/leaders.h"
#include "topicscope/metadata.h"
#include "ui/screens/parts.h"

static enum ts_status count_words(struct answer *answer, struct ts_task *task)
{
    const struct ts_corpus *corpus = answer->question.corpus;
    const bool *keep = filter_keep(answer->question.basis);
    size_t room = keep ? corpus->n_words : 0;
    struct word_counts *counts = answer->result = ts_arena_alloc(&answer->arena, 1, sizeof *counts);
    uint32_t *uses = ts_arena_alloc(&answer->arena, room, sizeof *uses);
    uint32_t *docs = ts_arena_alloc(&answer->arena, room, sizeof *docs);
    uint32_t *counted_until = ts_arena_alloc(&answer->arena, room, sizeof *counted_until);
    if (answer->arena.failed)
        return ts_fail_memory(&task->error);
    if (!keep) {
        *counts = (struct word_counts){corpus->word_tokens, corpus->word_docs, corpus->n_words};
        return TS_OK;
    }
    *counts = (struct word_counts){uses, docs, 0};
    for (uint32_t doc = 0; doc < corpus->n_docs; doc++)
        for (size_t token = corpus->doc_starts[doc];
             keep[doc] && token < corpus->doc_starts[doc + 1]; token++) {
            uint32_t word = corpus->token_words[token];
            counts->words += uses[word]++ == 0;
            docs[word] += counted_until[word] <= doc;
            counted_until[word] = doc + 1;
        }
    return TS_OK;
}

const struct answer *ask_word_counts(struct view *view)
{
    return view_ask(view, (struct question){count_words, .corpus = session_corpus(view->session),
                                            .basis = filter_basis(view->session)});
}

enum ts_status sort_words(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    const struct word_counts *counts = asked->basis->result;
    struct ts_leaders leaders = {answer_ranking(answer, asked->limit, task), asked->limit, 0};
    struct ts_column *spellings = NULL;
    enum ts_status status = leaders.items ? TS_OK : TS_NO_MEMORY;
    if (status == TS_OK && asked->choice == BY_SPELLING)
        status = ts_column_create(&spellings, &asked->corpus->labels, task);
    for (size_t word = 0; status == TS_OK && word < asked->corpus->n_words; word++) {
        double score = asked->choice == BY_DOCS ? counts->docs[word] : counts->uses[word];
        if (spellings)
            score = -(double)spellings->ranks[word];
        if (asked->snapshot)
            score = word_weights(asked->snapshot, word)[asked->item];
        if (counts->uses[word])
            ts_leaders_offer(&leaders, word, score * asked->dial);
    }
    answer->count = ts_leaders_sort(&leaders);
    ts_column_destroy(spellings);
    return status;
}
