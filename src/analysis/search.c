/* Full-text search, in rounds: threads scan a few pieces each, then results are added in order. */
#include "topicscope/search.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/patience.h"
#include "base/memory.h"
#include "topicscope/job.h"

enum {
    PIECE_BYTES = 64 << 10,
    PIECES_PER_THREAD = 8,
    MOST_ABANDONED_DOCS = 10,
};

static const double SECONDS_BETWEEN_WAKES = 0.1;

struct ts_search_input {
    const struct ts_documents *documents;
    char *pattern;
    bool *keep;
    size_t limit;
    struct ts_arena arena; /* holds the search's arrays too */
};

struct piece {
    size_t first_doc, end_doc;
    struct ts_match *matches;
    size_t listed, capacity;
    size_t abandoned_docs;
    bool out_of_memory;
};

struct round {
    struct ts_search *search;
    struct ts_task *task;
    struct ts_pattern **patterns; /* for each worker */
    struct piece *pieces;
    size_t n_pieces;
};

static bool copy_input(struct ts_search *search, const char *pattern, const bool *keep)
{
    struct ts_search_input *input = search->input;
    struct ts_arena *arena = &input->arena;
    size_t n_docs = input->documents->count, pattern_size = strlen(pattern) + 1;
    search->matched = ts_arena_alloc(arena, n_docs, sizeof *search->matched);
    search->doc_matches = ts_arena_alloc(arena, n_docs, sizeof *search->doc_matches);
    search->matches = ts_arena_alloc(arena, input->limit, sizeof *search->matches);
    input->pattern = ts_arena_alloc(arena, pattern_size, 1);
    input->keep = keep ? ts_arena_alloc(arena, n_docs, sizeof *keep) : NULL;
    if (arena->failed)
        return false;
    memcpy(input->pattern, pattern, pattern_size);
    if (keep)
        memcpy(input->keep, keep, n_docs * sizeof *keep);
    return true;
}

enum ts_status ts_search_create(struct ts_search **search, const struct ts_documents *documents,
                                const char *pattern, const bool *keep, size_t limit,
                                struct ts_error *error)
{
    *search = NULL;
    struct ts_pattern *trial;
    enum ts_status status = ts_pattern_compile(&trial, pattern, error);
    if (status != TS_OK)
        return status;
    ts_pattern_destroy(trial);

    struct ts_search *created = ts_alloc(1, sizeof *created);
    if (created && (created->input = ts_alloc(1, sizeof *created->input))) {
        size_t bytes = documents->count > 0 ? documents->texts.starts[documents->count] : 0;
        created->input->documents = ts_documents_retain(documents);
        created->input->limit = TS_MIN(limit, bytes);
        if (copy_input(created, pattern, keep)) {
            *search = created;
            return TS_OK;
        }
    }
    ts_search_destroy(created);
    return ts_fail_memory(error);
}

void ts_search_destroy(struct ts_search *search)
{
    if (search && search->input) {
        ts_documents_release(search->input->documents);
        ts_arena_clear(&search->input->arena);
        free(search->input);
    }
    free(search);
}

static void scan_document(struct ts_search *search, struct piece *piece, struct ts_pattern *pattern,
                          size_t doc)
{
    const struct ts_strings *texts = &search->input->documents->texts;
    size_t room = search->input->limit - search->listed, from = 0, count = 0;
    struct ts_range range;
    enum ts_found found;
    while ((found = ts_pattern_find(pattern, ts_strings_at(texts, doc),
                                    ts_strings_length(texts, doc), &from, &range)) == TS_FOUND) {
        count++;
        if (piece->listed == room)
            continue;
        if (!ts_reserve(&piece->matches, &piece->capacity, piece->listed + 1,
                        sizeof *piece->matches)) {
            piece->out_of_memory = true;
            return;
        }
        piece->matches[piece->listed++] =
            (struct ts_match){doc, range.start, range.end - range.start};
    }
    search->doc_matches[doc] = count;
    search->matched[doc] = count > 0;
    piece->abandoned_docs += found == TS_TOO_COSTLY;
    piece->out_of_memory |= found == TS_NO_ROOM_TO_MATCH;
}

static void scan_piece(void *context, size_t item, unsigned worker)
{
    const struct round *round = context;
    struct piece *piece = &round->pieces[item];
    const bool *keep = round->search->input->keep;
    for (size_t doc = piece->first_doc;
         doc < piece->end_doc && piece->abandoned_docs <= MOST_ABANDONED_DOCS; doc++)
        if (!keep || keep[doc])
            scan_document(round->search, piece, round->patterns[worker], doc);
}

static void plan_round(struct round *round, size_t most_pieces)
{
    const struct ts_documents *documents = round->search->input->documents;
    const uint64_t *starts = documents->texts.starts;
    size_t doc = round->search->searched;
    for (round->n_pieces = 0; round->n_pieces < most_pieces && doc < documents->count;) {
        struct piece *piece = &round->pieces[round->n_pieces++];
        piece->first_doc = doc;
        while (doc < documents->count && starts[doc] - starts[piece->first_doc] < PIECE_BYTES)
            doc++;
        piece->end_doc = doc;
        piece->listed = piece->abandoned_docs = 0;
    }
}

static enum ts_status publish_piece(struct ts_search *search, const struct piece *piece,
                                    struct ts_task *task)
{
    if (piece->out_of_memory)
        return ts_fail_memory(&task->error);
    if (search->abandoned_docs + piece->abandoned_docs > MOST_ABANDONED_DOCS)
        return ts_pattern_refuse(&task->error);
    size_t listed = TS_MIN(piece->listed, search->input->limit - search->listed);
    size_t total = 0, matched_docs = 0;
    if (listed > 0)
        memcpy(search->matches + search->listed, piece->matches, listed * sizeof *piece->matches);
    for (size_t doc = piece->first_doc; doc < piece->end_doc; doc++) {
        total += search->doc_matches[doc];
        matched_docs += search->matched[doc];
    }
    search->total += total;
    search->matched_docs += matched_docs;
    search->abandoned_docs += piece->abandoned_docs;
    search->listed += listed;
    search->searched = piece->end_doc;
    ts_task_advance(task, piece->end_doc - piece->first_doc);
    return TS_OK;
}

static enum ts_status run_rounds(struct round *round, int wake_fd)
{
    struct ts_search *search = round->search;
    struct ts_task *task = round->task;
    size_t n_docs = search->input->documents->count, pieces_per_thread = 1;
    double next_wake = 0;
    enum ts_status status = TS_OK;
    ts_task_begin(task, "searching", n_docs);
    while (status == TS_OK && search->searched < n_docs) {
        /* The first rounds are short, so that a slow pattern shows something soon. */
        plan_round(round, pieces_per_thread * task->threads);
        pieces_per_thread = TS_MIN(2 * pieces_per_thread, PIECES_PER_THREAD);
        ts_task_for(task, round->n_pieces, scan_piece, round);
        status = ts_task_check(task);
        for (size_t i = 0; status == TS_OK && i < round->n_pieces; i++)
            status = publish_piece(search, &round->pieces[i], task);
        if (search->total > 0 && ts_seconds() >= next_wake) {
            ts_wake(wake_fd);
            next_wake = ts_seconds() + SECONDS_BETWEEN_WAKES;
        }
    }
    return status;
}

enum ts_status ts_search_run(struct ts_search *search, int wake_fd, struct ts_task *task)
{
    struct ts_pattern *patterns[TS_MAX_THREADS] = {0};
    size_t most_pieces = (size_t)task->threads * PIECES_PER_THREAD;
    struct round round = {search, task, patterns, ts_alloc(most_pieces, sizeof(struct piece)), 0};
    if (!round.pieces)
        return ts_fail_memory(&task->error);
    enum ts_status status = TS_OK;
    for (unsigned worker = 0; status == TS_OK && worker < task->threads; worker++) {
        status = ts_pattern_compile(&patterns[worker], search->input->pattern, &task->error);
        if (status == TS_OK)
            ts_pattern_be_patient(patterns[worker], task);
    }
    if (status == TS_OK)
        status = run_rounds(&round, wake_fd);
    for (unsigned worker = 0; worker < task->threads; worker++)
        ts_pattern_destroy(patterns[worker]);
    for (size_t i = 0; i < most_pieces; i++)
        free(round.pieces[i].matches);
    free(round.pieces);
    return status;
}
