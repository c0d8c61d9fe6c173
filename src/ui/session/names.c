#include "ui/session/names.h"

#include "base/text.h"
#include "topicscope/matching.h"

static void release_pairing(void *pairing)
{
    ts_pairing_destroy(pairing);
}

static enum ts_status pair_snapshots(struct answer *answer, struct ts_task *task)
{
    struct ts_pairing *pairing;
    enum ts_status status = ts_pairing_create(&pairing, ts_topics_of(answer->question.snapshot),
                                              ts_topics_of(answer->question.other), task);
    answer->result = pairing;
    answer->release = release_pairing;
    return status;
}

bool names_may_move(const struct session_run *run)
{
    if (!run->workbook || run->params.algo->probabilistic)
        return false;
    for (size_t topic = 0; topic < run->workbook->topic_names.count; topic++)
        if (*ts_workbook_topic_name(run->workbook, topic))
            return true;
    return false;
}

/* TS_NONE for a topic that is gone. */
static uint32_t successor_of(const struct ts_pairing *pairing, size_t topic)
{
    for (size_t place = 0; pairing && place < pairing->count; place++) {
        const struct ts_pair *pair = &pairing->pairs[place];
        if (pair->first == topic && pair->cosine >= TS_PARTIAL_COSINE)
            return pair->second;
    }
    return TS_NONE;
}

static void move_names(struct session *session, struct session_run *run,
                       const struct ts_pairing *pairing)
{
    struct ts_strings names = run->workbook->topic_names;
    struct phrase lost = {""};
    size_t lost_count = 0;
    run->workbook->topic_names = (struct ts_strings){0};
    for (size_t topic = 0; topic < names.count; topic++) {
        const char *name = ts_strings_at(&names, topic);
        uint32_t successor = *name ? successor_of(pairing, topic) : TS_NONE;
        struct ts_error error;
        if (*name && (successor == TS_NONE ||
                      ts_workbook_name_topic(run->workbook, successor, name, &error) != TS_OK))
            phrase_add(&lost, "%s\"%s\"", lost_count++ ? ", " : "", name);
    }
    ts_strings_clear(&names);
    if (lost_count)
        session_say(session, "Run %u lost the name%s of %s that no new one matches: %s.",
                    run->number, ts_plural(lost_count), lost_count > 1 ? "topics" : "a topic",
                    lost.text);
    if (successor_of(pairing, run->topic) != TS_NONE)
        run->topic = successor_of(pairing, run->topic);
}

const struct ts_snapshot *names_follow(struct session *session, struct session_run *run,
                                       const struct ts_snapshot *latest)
{
    const struct ts_snapshot *named = run->workbook->snapshot;
    /* Half-computed components could lose a name that the finished ones would keep. */
    if (run_is_working(run) && latest->corpus != named->corpus)
        return NULL;
    struct question question = {pair_snapshots, run, .snapshot = named, .other = latest,
                                .parallel = true};
    const struct answer *answer = query_ask(&session->queries, &question);
    if (answer && answer->question.snapshot == named)
        latest = answer->question.other;
    else if (query_state(&session->queries, &question).error)
        answer = NULL;
    else
        return NULL;
    move_names(session, run, answer ? answer->result : NULL);
    return latest;
}
