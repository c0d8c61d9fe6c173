#include "ui/drawing/glyphs.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

static const struct glyphs sets[] = {
    [TS_GLYPHS_BRAILLE] = {L"╭╮╰╯─│", L"┏┓┗┛━┃", L"█▓▒░", L"▏▎▍▌▋▊▉█", L"▁▂▃▄▅▆▇█", L'▆', 2, 4,
                           NULL},
    [TS_GLYPHS_BLOCK] = {L"┌┐└┘─│", L"╔╗╚╝═║", L"█▓▒░", L"█", L"_▄█", L'█', 1, 2, L" ▀▄█"},
    [TS_GLYPHS_ASCII] = {L"++++-|", L"++++=|", L"#=-.", L"#", L"_.-=#", '#', 1, 1, L" *"},
};

static const struct symbol {
    const char *text, *spelling;
    bool in_block_set;
} symbols[] = {
    {"α", "alpha", false}, {"β", "beta", false}, {"λ", "lambda", false}, {"σ", "sigma", false},
    {"φ", "phi", false},   {"Σ", "sum", false},  {"×", "x", false},      {"·", "-", false},
    {"−", "-", false},     {"…", "..", false},   {"²", "^2", false},     {"ᵀ", "'", false},
    {"‖", "||", false},    {"√", "sqrt", false}, {"≈", "~", false},      {"∝", "~", false},
    {"▸", ">", false},     {"›", ">", false},    {"→", "->", false},     {"↑", "^", false},
    {"↓", "v", false},     {"▲", "^", false},    {"▼", "v", false},      {"●", "*", false},
    {"○", "o", false},     {"╌", "-", false},    {"┤", "+", true},       {"█", "#", true},
    {"░", ".", true},
};

static enum ts_glyph_choice chosen = TS_GLYPHS_BRAILLE;

void glyphs_use(enum ts_glyph_choice choice)
{
    chosen = choice;
}

const struct glyphs *glyphs(void)
{
    return &sets[chosen];
}

static const struct symbol *missing_symbol(const char *text)
{
    if (chosen == TS_GLYPHS_BRAILLE || (unsigned char)*text <= '~')
        return NULL;
    for (const struct symbol *symbol = symbols; symbol < symbols + TS_COUNT(symbols); symbol++)
        if (strncmp(text, symbol->text, strlen(symbol->text)) == 0)
            return symbol->in_block_set && chosen == TS_GLYPHS_BLOCK ? NULL : symbol;
    return NULL;
}

__attribute__((format_arg(1))) static const char *spell(const char *text, struct phrase *spelt)
{
    size_t size = 0;
    while (*text) {
        const struct symbol *symbol = missing_symbol(text);
        size_t length = symbol ? strlen(symbol->spelling) : 1;
        if (size + length >= sizeof spelt->text)
            break;
        memcpy(spelt->text + size, symbol ? symbol->spelling : text, length);
        size += length;
        text += symbol ? strlen(symbol->text) : 1;
    }
    spelt->text[size] = '\0';
    return spelt->text;
}

struct phrase phrase_of(const char *text)
{
    struct phrase spelt;
    spell(text, &spelt);
    return spelt;
}

struct phrase phrase_from(const char *format, va_list arguments)
{
    struct phrase spelt, result;
    vsnprintf(result.text, sizeof result.text, spell(format, &spelt), arguments);
    return result;
}

struct phrase phrase(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct phrase result = phrase_from(format, arguments);
    va_end(arguments);
    return result;
}

void phrase_append(struct phrase *start, const char *text)
{
    size_t used = strlen(start->text), size = strnlen(text, sizeof start->text - 1 - used);
    memcpy(start->text + used, text, size);
    start->text[used + size] = '\0';
}

void phrase_add(struct phrase *start, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    phrase_append(start, phrase_from(format, arguments).text);
    va_end(arguments);
}
