/* Gibbs draws one at a time, weighed by the sampler's own kernel. */
#include "base/lanes.h"
#include "model/lda/gibbs.h"
#include "run/lessons/worked.h"

static void count_token(struct ts_worked_draw *draw, size_t doc, size_t token, int32_t change)
{
    size_t topic = draw->assignments[token];
    if (topic == TS_NO_TOPIC)
        return;
    draw->doc_counts[doc * draw->stride + topic] += change;
    draw->word_counts[draw->corpus->token_words[token] * draw->stride + topic] += change;
    draw->totals[topic] += change;
}

static void copy_state(struct ts_worked_draw *draw, const struct ts_snapshot *snapshot)
{
    const struct ts_corpus *corpus = draw->corpus;
    for (size_t doc = 0; doc < corpus->n_docs; doc++)
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++) {
            draw->assignments[token] = snapshot->assignments[token];
            draw->counted_tokens += draw->assignments[token] != TS_NO_TOPIC;
            count_token(draw, doc, token, +1);
        }
}

static void take_out(struct ts_worked_draw *draw)
{
    while (draw->token >= draw->corpus->doc_starts[draw->doc + 1])
        draw->doc++;
    uint16_t topic = draw->assignments[draw->token];
    draw->word = draw->corpus->token_words[draw->token];
    draw->old_topic = topic == TS_NO_TOPIC ? TS_NONE : topic;
    count_token(draw, draw->doc, draw->token, -1);
}

static void weigh(struct ts_worked_draw *draw, float *inverse_totals)
{
    const struct ts_gibbs_kernel *kernel = TS_PICK_KERNEL(ts_gibbs_kernel);
    const struct ts_gibbs_priors priors = {draw->topics, draw->stride,   draw->alpha,
                                           draw->beta,   draw->beta_sum, inverse_totals};
    const int32_t *in_doc = draw->doc_counts + draw->doc * draw->stride;
    const int32_t *of_word = draw->word_counts + draw->word * draw->stride;
    draw->doc_denominator = draw->alpha_sum;
    for (size_t k = 0; k < draw->topics; k++) {
        inverse_totals[k] = 1 / ((float)draw->totals[k] + priors.beta_sum);
        draw->doc_denominator += in_doc[k];
    }
    kernel->estimate_theta(&priors, in_doc, (float)(1 / draw->doc_denominator), draw->doc_factors);
    kernel->estimate_phi(&priors, of_word, draw->word_factors);
    kernel->weigh(&priors, of_word, in_doc, draw->weights);

    /* The sampler leaves out the document's denominator, which is the same for every topic. */
    draw->weight_sum = 0;
    for (size_t k = 0; k < draw->topics; k++) {
        draw->weights[k] /= (float)draw->doc_denominator;
        draw->weight_sum += draw->weights[k];
    }
}

static void throw_dart(struct ts_worked_draw *draw, struct ts_random *random)
{
    draw->dart = ts_random_unit(random);
    double left = draw->dart * draw->weight_sum;
    for (draw->new_topic = 0; draw->new_topic + 1 < draw->topics; draw->new_topic++) {
        left -= draw->weights[draw->new_topic];
        if (left < 0)
            break;
    }
}

static void put_back_and_move_on(struct ts_worked_draw *draw)
{
    if (draw->old_topic != TS_NONE)
        draw->assignments[draw->token] = draw->new_topic;
    count_token(draw, draw->doc, draw->token, +1);
    if (++draw->token == draw->corpus->n_tokens)
        draw->token = draw->doc = 0;
}

enum ts_status ts_work_draw(struct ts_worked_draw *draw, const struct ts_snapshot *snapshot,
                            struct ts_draw_request request, struct ts_arena *arena,
                            struct ts_task *task)
{
    const struct ts_corpus *corpus = snapshot->corpus;
    size_t stride = ts_padded(snapshot->n_topics);
    double beta = snapshot->beta * request.beta_scale;
    *draw = (struct ts_worked_draw){
        .corpus = corpus,
        .topics = snapshot->n_topics,
        .stride = stride,
        .token = request.token,
        .beta = beta,
        .beta_sum = beta * (double)corpus->n_words,
    };
    draw->assignments = ts_arena_alloc(arena, corpus->n_tokens, sizeof(uint16_t));
    draw->doc_counts = ts_arena_alloc(arena, corpus->n_docs, stride * sizeof(int32_t));
    draw->word_counts = ts_arena_alloc(arena, corpus->n_words, stride * sizeof(int32_t));
    draw->totals = ts_arena_alloc(arena, stride, sizeof(int32_t));
    draw->alpha = ts_arena_alloc(arena, stride, sizeof(float));
    draw->doc_factors = ts_arena_alloc(arena, stride, sizeof(float));
    draw->word_factors = ts_arena_alloc(arena, stride, sizeof(float));
    draw->weights = ts_arena_alloc(arena, stride, sizeof(float));
    float *inverse_totals = ts_arena_alloc(arena, stride, sizeof(float));
    if (arena->failed)
        return ts_fail_memory(&task->error);

    for (size_t k = 0; k < draw->topics; k++) {
        draw->alpha[k] = (float)(snapshot->alpha[k] * request.alpha_scale);
        draw->alpha_sum += draw->alpha[k];
    }
    copy_state(draw, snapshot);
    struct ts_random random = ts_random_seed(snapshot->params.seed, request.token);
    for (size_t made = 0; made <= request.earlier; made++) {
        if (made > 0)
            put_back_and_move_on(draw);
        take_out(draw);
        weigh(draw, inverse_totals);
        throw_dart(draw, &random);
    }
    return TS_OK;
}
