/*
 * The monkey does not look at the screen, so whatever it sends must be harmless wherever it lands.
 * A key that could quit, suspend, take a path or take a size comes only at the start of a gesture.
 * That pastes its answers, which do nothing outside a prompt, and closes what it opened.
 */
#include "support/monkey.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/random.h"
#include "support/program.h"
#include "support/terminal.h"
#include "support/testing.h"

/* Deeper than the file picker can climb in one gesture. */
#define FOLDER "1/2/3/4/5/6"
enum { PICKER_KEYS = 5 };

/* A colour, a window title, an 8-bit CSI, a right-to-left override and an isolate. */
#define CONTROLS "\033[31m\033]0;x\a\xc2\x9b\xe2\x80\xaex\xe2\x80\xac\xe2\x81\xa7x\xe2\x81\xa9"
#define CORPUS "odd" CONTROLS ".csv"

/* With a key after it, so that Esc and what follows are never one escape sequence. */
#define ESCAPE "<Esc><C-G>"

#define ONE_OF(...)                                                                                \
    pick((const char *const[]){__VA_ARGS__}, TS_COUNT(((const char *const[]){__VA_ARGS__})))

static struct {
    struct ts_random random;
    size_t events;
    int width, height;
} monkey;

static int below(size_t limit)
{
    return (int)ts_random_below(&monkey.random, (uint32_t)limit);
}

static const char *pick(const char *const *choices, size_t count)
{
    return choices[below(count)];
}

static void press(const char *key)
{
    tty_keys(key);
    monkey.events++;
}

static void paste(const char *text)
{
    tty_paste(text);
    monkey.events++;
}

static void answer(const char *text)
{
    paste(text);
    press("<Enter>");
}

static void agree_and_close(void)
{
    press("y");
    press(ESCAPE);
}

static void press_letter(void)
{
    static const char letters[] = "jjkhlgG[]<>{}nNcc ..xfduusR-+zamDyTLY";
    press((char[]){letters[below(sizeof letters - 1)], '\0'});
}

static void press_named_key(void)
{
    press(ONE_OF("<Tab>", "<Tab>", "<Tab>", "<S-Tab>", "<Enter>", "<Enter>", "<Enter>", ESCAPE,
                 "<BS>", "<Up>", "<Down>", "<Down>", "<Left>", "<Right>", "<PgUp>", "<PgDn>",
                 "<Home>", "<End>", "<C-D>", "<C-U>", "<C-W>", "<C-K>"));
}

static void change_screen(void)
{
    press(ONE_OF("1", "2", "3", "4", "5", "6", "7", "8"));
}

static void click(void)
{
    static const int buttons[] = {1, 1, 1, 4, 5};
    int x = below(monkey.width), y = below(monkey.height);
    tty_click(x, y, buttons[below(TS_COUNT(buttons))]);
    monkey.events++;
}

static void resize(void)
{
    static const int limits[][2] = {{1, 1}, {4, 4}, {40, 12}, {100, 30}};
    static const int usual[][2] = {{80, 24}, {100, 30}, {120, 36}, {161, 45}};
    const int *limit = limits[below(TS_COUNT(limits))], *size = usual[below(TS_COUNT(usual))];
    bool odd = below(2);
    monkey.width = odd ? 1 + below(limit[0]) : size[0];
    monkey.height = odd ? 1 + below(limit[1]) : size[1];
    tty_resize(monkey.width, monkey.height);
    monkey.events++;
}

static void type_in_prompt(void)
{
    press(ONE_OF("/", "/", "&", "&", "r", "p", "b", "v", "d", "i", "?"));
    if (below(4))
        paste(ONE_OF("river", "r", ".", "^", "(", "a*", "\\b", "(.*)*(.*)*x$", "面包", "year>1905",
                     "place=town", "year<0", "place", "year", "day", "1 2", "3 1", "9 9", "",
                     "coin price\nbread", "%s%n", "e\u0301", "\xe2\x80\xaex\xe2\x80\xac"));
    for (int count = below(3); count > 0; count--)
        press(ONE_OF("a", "n", "面", "\\", "*", "<Left>", "<BS>", "<Down>", "<Tab>", "\xff"));
    press(ONE_OF("<Enter>", "<Enter>", "<Enter>", ESCAPE));
    if (below(2))
        press(ESCAPE);
}

/* Sets a later field of a form, if it takes the value, and submits the form. */
static void finish_form(int fields)
{
    for (int count = below(fields); count > 0; count--)
        press("<Down>");
    if (below(2))
        paste(ONE_OF("0", "0.5", "1", "2", "english"));
    else
        press("<Right>");
    press("<Enter>");
    agree_and_close();
}

static void train(void)
{
    enum { LATER_FIELDS = 6 };
    const char *key = ONE_OF("t", "t", "K");
    press(key);
    if (*key == 'K' && below(2)) {
        press(ESCAPE);
        return;
    }
    paste(ONE_OF("lda", "plsa", "lsa", "lda,plsa,lsa"));
    press("<Down>");
    paste(ONE_OF("1", "2", "3", "5", "17", "2,3"));
    press("<Down>");
    paste(ONE_OF("1", "7", "60"));
    press("<Down>");
    finish_form(LATER_FIELDS);
}

static void extend(void)
{
    press("E");
    answer(ONE_OF("1", "30", "0", "x"));
    press(ESCAPE);
}

static void reload(void)
{
    enum { FIELDS = 16 };
    press("C");
    finish_form(FIELDS);
}

static void write_file(void)
{
    press(ONE_OF("w", "e", "e"));
    answer(ONE_OF("a.model", "a.model", "b.csv", "none/c"));
    agree_and_close();
}

static void export_files(void)
{
    press(":");
    if (below(2)) {
        answer("export-model");
        answer(ONE_OF("csv", "html", "mallet", "ldavis"));
        answer("exported");
    } else {
        answer("save-stopwords");
        answer("stop.txt");
    }
    agree_and_close();
}

static void open_file(void)
{
    press("o");
    answer(ONE_OF("a.model", "a.model", "plain.csv", "plain.csv", "b.csv", "toy", "missing"));
    agree_and_close();
}

static void visit_start_screen(void)
{
    press("O");
    for (int count = below(PICKER_KEYS + 1); count > 0; count--)
        press(ONE_OF("<Tab>", "j", "G", "h", "<Enter>"));
    agree_and_close();
    press("1");
}

static const struct {
    void (*make)(void);
    int weight;
} gestures[] = {
    {press_letter, 300},
    {press_named_key, 300},
    {change_screen, 60},
    {click, 100},
    {resize, 20},
    {type_in_prompt, 50},
    {train, 10},
    {extend, 4},
    {reload, 3},
    {write_file, 12},
    {export_files, 2},
    {open_file, 3},
    {visit_start_screen, 2},
};

static void make_gesture(void)
{
    int total = 0;
    for (size_t index = 0; index < TS_COUNT(gestures); index++)
        total += gestures[index].weight;
    size_t chosen = 0;
    for (int ticket = below(total); ticket >= gestures[chosen].weight; chosen++)
        ticket -= gestures[chosen].weight;
    gestures[chosen].make();
}

static void write_corpus(void)
{
    enum { DOCS = 40, LONGEST = 60, FIRST_YEAR = 1900 };
    static const char *const words[][5] = {
        {"river", "water", "bank", "boat", "the"},
        {"coin", "price", "bank", "loan", "%s%n"},
        {"bread", "面包", "烤箱。", "cafe\u0301", ("red" CONTROLS "ink")},
    };
    static const char *const places[] = {"town", "", ("厨房" CONTROLS)};
    struct ts_buffer rows = {0};
    ts_buffer_printf(&rows, "id,year,place,day" CONTROLS ",text\n");
    for (int doc = 0; doc < DOCS; doc++) {
        size_t subject = doc % TS_COUNT(words);
        ts_buffer_printf(&rows, "%d%s,%d,%s,2001-02-%02d,\"", doc, doc % 2 ? CONTROLS : "",
                         FIRST_YEAR + doc, places[subject], 1 + doc / 2);
        for (int token = 0; token < doc * doc % LONGEST; token++)
            ts_buffer_printf(&rows, "%s%s", words[subject][(doc + token) % TS_COUNT(words[0])],
                             token % 7 ? " " : "\n");
        ts_buffer_printf(&rows, "\"\n");
    }
    scratch_text(FOLDER "/" CORPUS, ts_buffer_text(&rows));
    scratch_text(FOLDER "/plain.csv", ts_buffer_text(&rows));
    ts_buffer_clear(&rows);
}

uint64_t monkey_setting(const char *name, uint64_t usual)
{
    const char *text = getenv(name);
    return text && *text ? strtoull(text, NULL, 10) : usual;
}

void monkey_start(const char *program)
{
    write_corpus();
    monkey.width = 120;
    monkey.height = 36;
    tty_start(monkey.width, monkey.height,
              "export UBSAN_OPTIONS=print_stacktrace=1; ulimit -c 0; stty intr undef; exec "
              "2>complaints; cd " FOLDER " && exec %s odd*.csv --text-column text --tokenized "
              "--algo lda,plsa,lsa -k 3 --holdout 0.1 --threads 3",
              program);
    tty_expect("Words in topic");
    tty_press("M", "Mouse on");
}

void require_plain_text(void)
{
    /* How curses spells control characters, and the ends of the override and the isolate. */
    static const char *const signs[] = {"^[", "^G", "~[", "\xe2\x80\xac", "\xe2\x81\xa9"};
    const char *screen = tty_screen();
    for (size_t index = 0; index < TS_COUNT(signs); index++)
        require(!strstr(screen, signs[index]), "control %zu is shown:\n%s", index, screen);
}

bool monkey_play(uint64_t seed, size_t events)
{
    enum { MOST_GESTURES_AT_ONCE = 12 };
    monkey.random = ts_random_seed(seed, 0);
    for (monkey.events = 0; monkey.events < events;) {
        for (int count = below(MOST_GESTURES_AT_ONCE); count >= 0; count--)
            make_gesture();
        if (!tty_catch_up())
            return false;
        require_plain_text();
    }
    return true;
}

int monkey_finish(void)
{
    /* Each round closes an overlay, or quits. A late Ctrl-C is no signal, because of the stty. */
    enum { ROUNDS = 100 };
    for (int round = 0; round < ROUNDS && tty_catch_up(); round++)
        tty_keys("<C-C>y");
    int status = tty_exit_status();
    require(tty_is_restored(), "the terminal was not restored:\n%s", monkey_complaints());
    return status;
}

const char *monkey_complaints(void)
{
    return run_ok("cat complaints");
}
