/* Tokenises one document again, to say what became of each of its tokens. */
#include <stdlib.h>

#include "base/memory.h"
#include "corpus/words/joins.h"
#include "corpus/words/judge.h"

struct tracing {
    const struct ts_corpus *corpus;
    const struct ts_judge *judge;
    size_t token, end; /* the document's kept tokens that no span has reached */
    struct ts_span *span;
};

/* The corpus decides what was kept, even if its offsets came from other rules than today's. */
static struct ts_span trace_token(struct tracing *tracing, struct ts_token token, uint32_t start,
                                  uint32_t scope)
{
    const struct ts_corpus *corpus = tracing->corpus;
    struct ts_span span = {start + token.offset, token.length, TS_KEPT, TS_NONE};
    while (tracing->token < tracing->end && corpus->token_offsets[tracing->token] < span.offset)
        tracing->token++;
    if (tracing->token < tracing->end && corpus->token_offsets[tracing->token] == span.offset) {
        span.token = tracing->token++;
        return span;
    }
    const struct ts_verdict *verdict = &tracing->judge->verdicts[token.spelling];
    span.rule = verdict->scope & scope ? TS_RULE_STOPWORD : verdict->rule;
    if (span.rule == TS_RULE_UNKNOWN && corpus->rule_tokens[TS_RULE_MIN_DF] > 0)
        span.rule = TS_RULE_MIN_DF;
    else if (span.rule == TS_KEPT)
        span.rule = TS_RULE_UNKNOWN;
    return span;
}

static void trace_piece(struct tracing *tracing, const struct ts_piece *piece)
{
    const struct ts_token *tokens = piece->tokens;
    for (size_t i = 0; i < piece->passage_count; i++) {
        const struct ts_passage *passage = &piece->passages[i];
        uint32_t scope = ts_judge_scope(tracing->judge, tokens, passage->token_count);
        for (const struct ts_token *end = tokens + passage->token_count; tokens < end; tokens++)
            *tracing->span++ = trace_token(tracing, *tokens, passage->offset, scope);
    }
}

static enum ts_status judge_document(struct ts_judge *judge, struct ts_stream *stream,
                                     const struct ts_corpus *corpus, size_t doc,
                                     struct ts_task *task)
{
    const struct ts_documents *documents = corpus->documents;
    enum ts_status status = ts_judge_init(judge, &corpus->options, &task->error);
    if (status == TS_OK)
        status = ts_stream_scan(stream, &documents->texts, doc, doc < documents->texts.count,
                                corpus->options.tokenized || documents->prepared, task);
    if (status == TS_OK)
        status =
            ts_joins_apply(stream, stream->pieces, stream->piece_count, &corpus->joins.list, task);
    return status == TS_OK ? ts_judge_stream(judge, stream, corpus, NULL, task) : status;
}

enum ts_status ts_corpus_spans(const struct ts_corpus *corpus, size_t doc, struct ts_span **spans,
                               size_t *count, struct ts_error *error)
{
    *spans = NULL;
    *count = 0;
    struct ts_task task;
    ts_task_init(&task, 1);
    struct ts_stream stream = {0};
    struct ts_judge judge;
    enum ts_status status = judge_document(&judge, &stream, corpus, doc, &task);
    if (status == TS_OK) {
        *spans = ts_alloc(ts_stream_length(&stream), sizeof **spans);
        status = *spans ? TS_OK : ts_fail_memory(&task.error);
    }
    if (status == TS_OK) {
        struct tracing tracing = {corpus, &judge, corpus->doc_starts[doc],
                                  corpus->doc_starts[doc + 1], *spans};
        for (size_t piece = 0; piece < stream.piece_count; piece++)
            trace_piece(&tracing, &stream.pieces[piece]);
        *count = tracing.span - *spans;
    } else {
        *error = task.error;
    }
    ts_judge_destroy(&judge);
    ts_stream_clear(&stream);
    ts_task_destroy(&task);
    return status;
}
