#include "ui/screens/parts.h"

#include "ui/widgets/bars.h"

struct text_number format_part(double weight, bool is_signed)
{
    return is_signed ? format_weight(weight, true) : format_share(weight);
}

struct text_number format_topic_weight(const struct ts_snapshot *snapshot, double weight)
{
    return format_part(weight, is_signed_model(snapshot));
}

struct phrase describe_weights(const struct session *session, const float *weights, bool is_signed)
{
    const double least_share = 0.01;
    const struct ts_snapshot *snapshot = session_snapshot(session);
    struct ts_ranked top[3];
    size_t count = ts_top_topics(weights, snapshot->n_topics, top, TS_COUNT(top));
    struct phrase words = phrase("%s", count ? "" : "no modelled words");
    for (size_t rank = 0; rank < count; rank++)
        if (rank == 0 || is_signed || top[rank].value >= least_share)
            phrase_add(&words, "%s%s topic %s", rank ? ", " : "",
                       format_part(top[rank].value, is_signed).text,
                       session_topic_label(session, top[rank].index).text);
    return words;
}

struct phrase describe_mixture(const struct session *session, const float *weights)
{
    return describe_weights(session, weights, is_signed_model(session_snapshot(session)));
}
