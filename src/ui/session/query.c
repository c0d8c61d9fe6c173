#include "ui/session/query.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "topicscope/job.h"

/* The share of one processor that following a training model may take, over all queries. */
#define WATCHING_BUDGET 0.05

/* Answers that are off the screen, kept so that going back shows them at once. */
enum { MAX_RESTING = 24 };

struct query {
    struct query *next;
    query_work *work;
    const void *owner;

    struct answer *good, *failed, *running;
    struct ts_error error; /* of `failed` */
    struct ts_job *job;    /* of `running` */
    double ready_at;       /* when a newer snapshot may be taken up */
    bool cancelled, just_started, asked;
    bool blank; /* its pane has nothing to show, and no key has waited for it yet */
};

const struct answer *answer_retain(const struct answer *answer)
{
    if (answer)
        ((struct answer *)answer)->references++;
    return answer;
}

void answer_release(const struct answer *shared)
{
    struct answer *answer = (struct answer *)shared;
    if (!answer || --answer->references > 0)
        return;
    if (answer->release)
        answer->release(answer->result);
    ts_corpus_release(answer->question.corpus);
    ts_snapshot_release(answer->question.snapshot);
    ts_snapshot_release(answer->question.other);
    answer_release(answer->question.basis);
    free((char *)answer->question.text);
    ts_arena_clear(&answer->arena);
    free(answer);
}

struct ts_ranked *answer_ranking(struct answer *answer, size_t count, struct ts_task *task)
{
    answer->result = ts_arena_alloc(&answer->arena, count, sizeof(struct ts_ranked));
    if (!answer->result)
        (void)ts_fail_memory(&task->error);
    return answer->result;
}

static struct answer *answer_create(const struct question *question)
{
    struct answer *answer = ts_alloc(1, sizeof *answer);
    char *text = strdup(question->text ? question->text : "");
    if (!answer || !text) {
        free(answer);
        free(text);
        return NULL;
    }
    answer->references = 1;
    answer->question = *question;
    answer->question.text = text;
    if (question->corpus)
        ts_corpus_retain(question->corpus);
    ts_snapshot_retain(question->snapshot);
    ts_snapshot_retain(question->other);
    answer_retain(question->basis);
    return answer;
}

static bool same_shape(const struct ts_snapshot *old, const struct ts_snapshot *now)
{
    if (!old || !now)
        return old == now;
    return old->corpus == now->corpus && old->n_topics == now->n_topics &&
           old->params.algo == now->params.algo;
}

/* Whether the answer's indices mean the same as the question's. */
static bool fits(const struct answer *answer, const struct question *now)
{
    return answer && answer->question.corpus == now->corpus &&
           same_shape(answer->question.snapshot, now->snapshot) &&
           same_shape(answer->question.other, now->other);
}

static bool same_training(const struct ts_snapshot *old, const struct ts_snapshot *now)
{
    return old == now || (old->params.seed == now->params.seed && old->iteration <= now->iteration);
}

static unsigned long edition_of(const struct answer *answer)
{
    return answer ? answer->edition : 0;
}

/* Whether nothing but training lies between the answer and the question. */
static bool follows(const struct answer *answer, const struct question *now)
{
    if (!fits(answer, now))
        return false;
    const struct question *old = &answer->question;
    return same_training(old->snapshot, now->snapshot) && same_training(old->other, now->other) &&
           edition_of(old->basis) == edition_of(now->basis) && old->item == now->item &&
           old->limit == now->limit && old->choice == now->choice && old->dial == now->dial &&
           strcmp(old->text, now->text ? now->text : "") == 0;
}

static bool answers(const struct answer *answer, const struct question *now)
{
    return answer && follows(answer, now) && answer->question.snapshot == now->snapshot &&
           answer->question.other == now->other && answer->question.basis == now->basis;
}

static double thread_seconds(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static enum ts_status run_work(void *context, struct ts_task *task)
{
    struct answer *answer = context;
    enum ts_status status = answer->question.work(answer, task);
    answer->cost = thread_seconds();
    return status;
}

static void note_failure(struct queries *queries, struct query *query, struct answer *answer)
{
    answer_release(query->failed);
    query->failed = answer;
    if (query->error.status != TS_MISUSE)
        queries->failure = query->error;
}

static void start(struct queries *queries, struct query *query, const struct question *question)
{
    struct answer *answer = answer_create(question);
    if (!answer) {
        (void)ts_fail_memory(&queries->failure);
        return;
    }
    answer->wake_fd = queries->wake_fd;
    answer->serial = ++queries->serial;
    query->just_started = !follows(query->good, question);
    answer->edition = query->just_started ? answer->serial : edition_of(query->good);
    answer->earlier = query->just_started ? NULL : query->good;
    query->cancelled = false;
    query->blank = !fits(query->good, question);
    if (ts_job_start(&query->job, run_work, answer, question->parallel ? queries->threads : 1,
                     queries->wake_fd, &query->error) == TS_OK)
        query->running = answer;
    else
        note_failure(queries, query, answer);
}

static void cancel(struct query *query)
{
    if (query->job)
        ts_job_cancel(query->job);
    query->cancelled = true;
}

static struct query *find(struct queries *queries, const struct question *question)
{
    for (struct query *query = queries->first; query; query = query->next)
        if (query->work == question->work && query->owner == question->owner)
            return query;
    return NULL;
}

static struct query *add(struct queries *queries, const struct question *question)
{
    struct query *query = ts_alloc(1, sizeof *query);
    if (!query) {
        (void)ts_fail_memory(&queries->failure);
        return NULL;
    }
    *query =
        (struct query){.next = queries->first, .work = question->work, .owner = question->owner};
    return queries->first = query;
}

const struct answer *query_ask(struct queries *queries, const struct question *question)
{
    struct query *query = find(queries, question);
    if (!query && !(query = add(queries, question)))
        return NULL;
    query->asked = true;
    if (query->running) {
        if (!follows(query->running, question))
            cancel(query);
    } else if (!answers(query->good, question) && !answers(query->failed, question)) {
        bool too_soon =
            queries->training && follows(query->good, question) && ts_seconds() < query->ready_at;
        if (!too_soon)
            start(queries, query, question);
    }
    return fits(query->good, question) ? query->good : NULL;
}

struct query_state query_state(struct queries *queries, const struct question *question)
{
    struct query_state state = {0};
    const struct query *query = find(queries, question);
    if (!query || follows(query->good, question))
        return state;
    if (answers(query->failed, question)) {
        state.error = &query->error;
        return state;
    }
    state.pending = true;
    if (follows(query->running, question) && !query->cancelled) {
        const struct ts_task *task = ts_job_task(query->job);
        size_t total = task->total;
        state.progress = total ? (double)task->done / (double)total : 0;
        state.growing = query->running->usable_early ? query->running : NULL;
    }
    return state;
}

static void collect(struct queries *queries, struct query *query, size_t watchers)
{
    struct answer *answer = query->running;
    const struct ts_error *outcome = &ts_job_task(query->job)->error;
    if (query->cancelled) {
        answer_release(answer);
    } else if (outcome->status == TS_OK) {
        answer_release(query->good);
        query->good = answer;
        query->ready_at = ts_seconds() + answer->cost * (double)watchers / WATCHING_BUDGET;
    } else {
        query->error = *outcome;
        note_failure(queries, query, answer);
    }
    ts_job_destroy(query->job);
    query->job = NULL;
    query->running = NULL;
}

void queries_begin_frame(struct queries *queries)
{
    size_t watchers = 0;
    for (struct query *query = queries->first; query; query = query->next)
        watchers += query->asked;
    for (struct query *query = queries->first; query; query = query->next) {
        if (query->job && ts_job_wait(query->job, 0))
            collect(queries, query, watchers);
        query->asked = false;
    }
}

static void destroy(struct query *query)
{
    ts_job_destroy(query->job);
    answer_release(query->running);
    answer_release(query->good);
    answer_release(query->failed);
    free(query);
}

/* A snapshot that only resting answers hold is a whole model's memory spent on nothing. */
static bool worth_keeping(const struct queries *queries, const struct query *query)
{
    return query->good && !queries->outdated &&
           !(queries->training && query->good->question.snapshot);
}

void queries_end_frame(struct queries *queries)
{
    size_t resting = 0;
    for (struct query **link = &queries->first; *link;) {
        struct query *query = *link;
        if (!query->asked)
            cancel(query);
        if (query->asked || query->job ||
            (worth_keeping(queries, query) && ++resting <= MAX_RESTING)) {
            link = &query->next;
        } else {
            *link = query->next;
            destroy(query);
        }
    }
    queries->outdated = false;
}

bool queries_wait(struct queries *queries, double deadline)
{
    bool any_ended = false;
    for (struct query *query = queries->first; query; query = query->next) {
        if (query->job && query->just_started)
            any_ended |= ts_job_wait(query->job, TS_MAX(0, deadline - ts_seconds()));
        query->just_started = false;
    }
    return any_ended;
}

bool queries_wait_for_blanks(struct queries *queries, double deadline)
{
    bool any_ended = false;
    for (struct query *query = queries->first; query; query = query->next) {
        if (query->job && query->asked && query->blank)
            any_ended |= ts_job_wait(query->job, TS_MAX(0, deadline - ts_seconds()));
        query->blank = false;
    }
    return any_ended;
}

bool queries_pending(const struct queries *queries)
{
    for (const struct query *query = queries->first; query; query = query->next)
        if (query->asked && query->running &&
            (query->cancelled || edition_of(query->running) != edition_of(query->good)))
            return true;
    return false;
}

bool queries_busy(const struct queries *queries)
{
    for (const struct query *query = queries->first; query; query = query->next)
        if (query->job)
            return true;
    return false;
}

void queries_clear(struct queries *queries)
{
    for (struct query *query = queries->first; query; query = query->next)
        cancel(query);
    while (queries->first) {
        struct query *query = queries->first;
        queries->first = query->next;
        destroy(query);
    }
}
