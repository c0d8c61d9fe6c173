#include "ui/screens/topics/figures.h"

#include <math.h>

#include "ui/screens/parts.h"

static enum ts_status measure_quality(struct answer *answer, struct ts_task *task)
{
    const struct ts_snapshot *snapshot = answer->question.snapshot;
    struct ts_quality overall;
    answer->result =
        ts_arena_alloc(&answer->arena, snapshot->n_topics, sizeof(struct ts_topic_quality));
    return answer->result ? ts_quality_measure(snapshot, &overall, answer->result, task)
                          : ts_fail_memory(&task->error);
}

static enum ts_status measure_kept_shares(struct answer *answer, struct ts_task *task)
{
    const struct ts_snapshot *snapshot = answer->question.snapshot;
    const bool *keep = filter_keep(answer->question.basis);
    double *shares = answer->result =
        ts_arena_alloc(&answer->arena, snapshot->n_topics, sizeof *shares);
    if (!shares)
        return ts_fail_memory(&task->error);
    double total = 0;
    for (size_t doc = 0; doc < snapshot->corpus->n_docs && !task->cancelled; doc++)
        for (size_t topic = 0; keep[doc] && topic < snapshot->n_topics; topic++) {
            double count = ts_snapshot_doc_count(snapshot, doc, topic);
            shares[topic] += count;
            total += count;
        }
    for (size_t topic = 0; topic < snapshot->n_topics; topic++)
        shares[topic] = total > 0 ? shares[topic] / total : NAN;
    return ts_task_check(task);
}

struct topic_figures topic_figures(struct session *session)
{
    const struct ts_snapshot *snapshot = session_snapshot(session);
    const struct answer *quality =
        query_ask(&session->queries, &(struct question){measure_quality, .snapshot = snapshot});
    struct question kept = {measure_kept_shares, .snapshot = snapshot,
                            .basis = filter_basis(session)};
    const struct answer *shares =
        kept.basis && !is_signed_model(snapshot) ? query_ask(&session->queries, &kept) : NULL;
    return (struct topic_figures){
        .shares = shares ? shares->result : snapshot->shares,
        .filtered = shares,
        .quality = quality ? quality->result : NULL,
    };
}

double topic_figure(const struct topic_figures *figures, enum topic_figure figure, size_t topic)
{
    if (figure == FIGURE_SHARE)
        return figures->shares[topic];
    if (!figures->quality)
        return NAN;
    return figure == FIGURE_COHERENCE ? figures->quality[topic].coherence
                                      : figures->quality[topic].exclusivity;
}
