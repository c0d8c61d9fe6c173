/* The Lesson screen: choosing a lesson, and stepping through it. */
#include <math.h>

#include "ui/app.h"
#include "ui/lessons/board.h"
#include "ui/lessons/lessons.h"

#define STEP_SECONDS 1.5
#define ROUND_SECONDS 0.25

enum { WIDE = 118, TALL = 30, NARRATION_ROWS = 2, GAP = 2 };

static const struct lesson *const lessons[] = {&gibbs_lesson, &em_lesson, &svd_lesson};

struct classroom {
    struct board boards[TS_COUNT(lessons)]; /* each keeps its place while another is shown */
    size_t current;
    bool begun, playing;
    bool hurrying; /* playing goes a round at a time, not a step */
    double next_move;
    struct query_state progress;
    struct ts_error failure; /* of loading the toy corpus */
};

const struct ts_algo *lesson_algo(size_t index)
{
    return index < TS_COUNT(lessons) ? ts_algo_find(lessons[index]->algo) : NULL;
}

const char *lesson_title(size_t index)
{
    return lessons[index]->title;
}

static size_t lesson_for(const struct ts_algo *algo)
{
    size_t index = 0;
    while (index < TS_COUNT(lessons) && ts_algo_find(lessons[index]->algo) != algo)
        index++;
    return index;
}

bool has_lesson(const struct ts_algo *algo)
{
    return lesson_for(algo) < TS_COUNT(lessons);
}

static struct board *board_of(struct view *view)
{
    struct classroom *room = view->state;
    return &room->boards[room->current];
}

static void begin_lesson(struct board *board, const struct lesson *lesson,
                         struct ts_example example)
{
    *board = (struct board){lesson, example, .doc = example.doc, .word = example.word};
}

/* The board, with its result for this frame or action. */
static struct board *worked_board(struct view *view)
{
    struct classroom *room = view->state;
    struct board *board = board_of(view);
    if (!board->example.snapshot)
        return board;
    struct question question = board->lesson->ask(board);
    const struct answer *answer = view_ask(view, question);
    room->progress = query_state(&view->session->queries, &question);
    bool ours = answer && answer->question.snapshot == question.snapshot &&
                answer->question.item == question.item;
    board->worked = ours ? answer->result : NULL;
    return board;
}

static void choose_lesson(struct view *view, size_t index)
{
    struct classroom *room = view->state;
    room->current = index;
    room->begun = true;
    room->playing = false;
    if (board_of(view)->example.snapshot)
        return;
    struct ts_example example = {0};
    struct ts_task task;
    ts_task_init(&task, 1);
    if (ts_example_toy(&example, ts_algo_find(lessons[index]->algo), &task) != TS_OK)
        room->failure = task.error;
    ts_task_destroy(&task);
    begin_lesson(board_of(view), lessons[index], example);
}

/* Returns whether there was a step to take. */
static bool take_step(struct board *board, int direction)
{
    size_t count = board->lesson->step_count;
    bool wraps = board->step == (direction < 0 ? 0 : count - 1);
    if (wraps && (direction < 0 ? board->round == 0 : !board->lesson->has_rounds))
        return false;
    board->round += wraps ? direction : 0;
    board->step = step_round(board->step, direction, count);
    return true;
}

static bool is_hurrying(const struct classroom *room)
{
    return room->hurrying && room->boards[room->current].lesson->has_rounds;
}

static void wait_for_next_move(struct classroom *room)
{
    room->next_move = ts_seconds() + (is_hurrying(room) ? ROUND_SECONDS : STEP_SECONDS);
}

static void play_on(struct view *view)
{
    struct classroom *room = view->state;
    struct board *board = worked_board(view);
    if (room->progress.pending || view->app->overlay)
        return;
    if (ts_seconds() >= room->next_move) {
        if (is_hurrying(room))
            board->round++;
        else
            room->playing = take_step(board, 1);
        wait_for_next_move(room);
    }
    view->app->alarm = fmin(view->app->alarm, room->next_move);
}

static void update(struct view *view)
{
    struct classroom *room = view->state;
    if (!room->begun) {
        const struct session_run *run = view->session->current;
        const struct ts_algo *algo = view->app->lesson;
        if (!algo && run)
            algo = run->params.algo;
        choose_lesson(view, lesson_for(algo) % TS_COUNT(lessons));
    }
    if (room->playing)
        play_on(view);
}

static struct phrase step_mark(const struct board *board, size_t step, bool named)
{
    struct phrase mark = phrase_of(step < board->step ? "●" : step == board->step ? "▸" : "○");
    if (named || step == board->step)
        phrase_add(&mark, " %s", board->lesson->steps[step].name);
    return mark;
}

static void draw_steps(const struct board *board, struct rect row)
{
    draw_last(&row, ROLE_TEXT | STYLE_BOLD, "%s", board->lesson->settings(board).text);
    int needed = 0;
    for (size_t step = 0; step < board->lesson->step_count; step++)
        needed += text_width(step_mark(board, step, true).text) + GAP;
    bool named = needed <= row.width;
    for (size_t step = 0; step < board->lesson->step_count; step++) {
        unsigned style = step == board->step  ? ROLE_FOCUS | STYLE_BOLD
                         : step < board->step ? ROLE_TEXT
                                              : ROLE_DIM;
        draw_next(&row, style, "%s", step_mark(board, step, named).text);
        cut_left(&row, named ? GAP : 1);
    }
}

static void draw_lesson(struct view *view, struct panel *panel)
{
    const struct classroom *room = view->state;
    const struct board *board = worked_board(view);
    struct rect area = panel->area;
    if (!board->worked) {
        const struct ts_error *error =
            board->example.snapshot ? room->progress.error : &room->failure;
        draw_notice(area, error ? error->message : phrase("Working it out…").text);
        return;
    }
    bool wide = area.width >= WIDE && area.height >= TALL;
    draw_steps(board, rect_inset(cut_top(&area, 1), 1, 0));
    struct rect narration = rect_inset(cut_bottom(&area, NARRATION_ROWS), 1, 0);
    draw_paragraph(&narration, ROLE_TEXT | STYLE_BOLD,
                   board->lesson->steps[board->step].narrate(board).text);
    board->lesson->draw(board, area, wide);
}

static void draw_choices(struct view *view, struct rect row)
{
    const struct classroom *room = view->state;
    int needed = 0;
    for (size_t index = 0; index < TS_COUNT(lessons); index++)
        needed += text_width(phrase("[%s: %s]", lessons[index]->algo, lessons[index]->title).text);
    bool titled = needed <= row.width;
    for (size_t index = 0; index < TS_COUNT(lessons); index++) {
        struct phrase name = phrase("%s", ts_algo_find(lessons[index]->algo)->title);
        if (titled || index == room->current)
            phrase_add(&name, ": %s", lessons[index]->title);
        if (index == room->current)
            draw_next(&row, ROLE_FOCUS | STYLE_BOLD, "[%s]", name.text);
        else
            draw_next(&row, ROLE_DIM, " %s ", name.text);
    }
    if (row.width > text_width(" · on the toy corpus"))
        draw_next(&row, ROLE_DIM, " · on the toy corpus");
}

static struct phrase crumb(struct view *view)
{
    return phrase("%s", board_of(view)->lesson->title);
}

static struct phrase sentence(struct view *view)
{
    const struct board *board = board_of(view);
    return phrase("Step %zu of %zu. %s", board->step + 1, board->lesson->step_count,
                  phrase_of(board->lesson->steps[board->step].next).text);
}

static void explain(struct view *view, struct page *page)
{
    const struct board *board = worked_board(view);
    if (board->worked)
        board->lesson->explain(board, page);
    if (view->parent) {
        page_heading(page, "A copy");
        page_text(page,
                  "These numbers start from iteration %u of the run, which nothing here changes.",
                  board->example.snapshot->iteration);
    }
}

static void tabulate(struct view *view, struct sheet *sheet)
{
    const struct board *board = worked_board(view);
    if (board->worked)
        board->lesson->tabulate(board, sheet);
}

static void change_step(struct view *view, enum action action)
{
    struct classroom *room = view->state;
    struct board *board = board_of(view);
    room->playing = false;
    if (action == ACTION_FIRST)
        begin_lesson(board, board->lesson, board->example);
    else if (action == ACTION_LAST)
        board->step = board->lesson->step_count - 1;
    else if (action == ACTION_STEP)
        board->round++;
    else if (!take_step(board, action_direction(action)))
        session_say(view->session, "This is the %s step.", board->step ? "last" : "first");
}

static void toggle_playing(struct view *view, enum action action)
{
    (void)action;
    struct classroom *room = view->state;
    room->playing = !room->playing;
    room->next_move = 0;
}

static void change_pace(struct view *view, enum action action)
{
    (void)action;
    struct classroom *room = view->state;
    room->hurrying = !room->hurrying;
    wait_for_next_move(room);
    session_say(view->session, "Space now plays %s.",
                room->hurrying ? "quickly, staying on this step" : "a step at a time");
}

static void change_lesson(struct view *view, enum action action)
{
    const struct classroom *room = view->state;
    choose_lesson(view, step_round(room->current, action_direction(action), TS_COUNT(lessons)));
}

static void move_selection(struct view *view, enum action action)
{
    struct board *board = worked_board(view);
    if (board->worked)
        board->lesson->move(board, action_direction(action));
}

static void turn_dial(struct view *view, enum action action)
{
    struct board *board = board_of(view);
    if (board->example.snapshot)
        board->lesson->turn(board, action_direction(action));
}

static void change_dial(struct view *view, enum action action)
{
    struct board *board = board_of(view);
    board->dial = step_round(board->dial, action_direction(action), MAX_DIALS);
}

static bool is_gibbs(struct view *view)
{
    return board_of(view)->lesson == &gibbs_lesson;
}

static bool is_em(struct view *view)
{
    return board_of(view)->lesson == &em_lesson;
}

static bool is_svd(struct view *view)
{
    return board_of(view)->lesson == &svd_lesson;
}

static bool has_rounds(struct view *view)
{
    return board_of(view)->lesson->has_rounds;
}

static bool has_selection(struct view *view)
{
    return board_of(view)->lesson->move;
}

static bool has_dial(struct view *view)
{
    return board_of(view)->lesson->turn;
}

static bool is_playing(struct view *view)
{
    return ((const struct classroom *)view->state)->playing;
}

static bool is_tab(struct view *view)
{
    return !view->parent;
}

static const struct binding bindings[] = {
    {ACTION_LEFT, .run = change_step, .hint = "step"},
    {ACTION_RIGHT, .run = change_step},
    {ACTION_PAUSE, .run = toggle_playing, .hint = "stop", .applies = is_playing},
    {ACTION_PAUSE, .run = toggle_playing, .hint = "play"},
    {ACTION_DIAL_DOWN, .run = turn_dial, .hint = "turn", .applies = is_gibbs},
    {ACTION_DIAL_DOWN, .run = turn_dial, .hint = "rank", .applies = is_svd},
    {ACTION_DIAL_UP, .run = turn_dial, .applies = has_dial},
    {ACTION_NEXT_PANE, .run = change_dial, .hint = "α/β", .applies = is_gibbs},
    {ACTION_PREVIOUS_PANE, .run = change_dial, .applies = is_gibbs},
    {ACTION_STEP, .run = change_step, .hint = "token", .applies = is_gibbs},
    {ACTION_STEP, .run = change_step, .hint = "iteration", .applies = is_em},
    {ACTION_DOWN, .run = move_selection, .hint = "word", .applies = is_em},
    {ACTION_DOWN, .run = move_selection, .hint = "cell", .applies = is_svd},
    {ACTION_UP, .run = move_selection, .applies = has_selection},
    {ACTION_PREVIOUS_ITEM, .run = change_lesson, .hint = "lesson", .applies = is_tab},
    {ACTION_NEXT_ITEM, .run = change_lesson, .applies = is_tab},
    {ACTION_FIRST, .run = change_step, .hint = "restart"},
    {ACTION_LAST, .run = change_step},
    {ACTION_PACE, .run = change_pace, .hint = "pace", .applies = has_rounds},
    {0},
};

static const struct pane lesson_pane = {
    .name = "Lesson",
    .draw = draw_lesson,
    .bare = true,
    .bindings = bindings,
    .sentence = sentence,
    .explain = explain,
    .tabulate = tabulate,
};

static void close_classroom(struct view *view)
{
    struct classroom *room = view->state;
    for (size_t index = 0; index < TS_COUNT(lessons); index++)
        ts_snapshot_release(room->boards[index].example.snapshot);
}

#define LESSON_SCREEN                                                                              \
    .name = "Lesson", .panes = {&lesson_pane}, .own_hints_first = true,                            \
    .state_size = sizeof(struct classroom), .update = update, .close = close_classroom

const struct screen lesson_screen = {LESSON_SCREEN, .subtitle = draw_choices};
static const struct screen token_lesson_screen = {LESSON_SCREEN, .crumb = crumb};

void lesson_open_token(struct view *view, const struct ts_snapshot *snapshot, size_t doc,
                       size_t token)
{
    size_t index = lesson_for(snapshot->params.algo);
    if (index == TS_COUNT(lessons)) {
        session_say(view->session, "There is no lesson on %s.", snapshot->params.algo->title);
        return;
    }
    struct view *opened = app_open(view->app, &token_lesson_screen, token);
    if (!opened)
        return;
    struct classroom *room = opened->state;
    struct ts_example example = {ts_snapshot_retain(snapshot), doc,
                                 snapshot->corpus->token_words[token], token, snapshot->n_topics};
    begin_lesson(&room->boards[index], lessons[index], example);
    room->boards[index].step = lessons[index]->telling_step;
    choose_lesson(opened, index);
}
