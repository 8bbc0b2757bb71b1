#include "lib/io/words.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static locale_t plain_locale;

static void make_plain_locale(void)
{
    plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

locale_t wf_plain_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_plain_locale);
    return plain_locale;
}

void wf_complain(const wf_words *text, const char *format, ...)
{
    char message[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    wf_set_error("%s: line %" PRId64 ": %s", text->input->path, text->line_number, message);
}

/* ---- Lines and words */

/* Reads a line that ends in LF, CR LF or CR, with one space for each run of blanks. It keeps only
 * the start of a long comment. */
static weft_status read_line(wf_words *text, bool *ended)
{
    wf_input *input = text->input;
    char *line = text->line;
    int length = 0;
    int c = 0;
    text->line_number++;
    while ((c = wf_take_byte(input)) != EOF && c != '\n' && c != '\r') {
        if (c == '\0')
            return wf_damaged(text,
                              "a zero byte: this is neither Matrix Market text nor a .npy file");
        if (length == WF_LONGEST_LINE && line[0] != '%' && line[0] != '#')
            return wf_damaged(text, "longer than %d characters", WF_LONGEST_LINE);
        bool blank = c == ' ' || c == '\t' || c == '\v' || c == '\f';
        if (length < WF_LONGEST_LINE && !(blank && (length == 0 || line[length - 1] == ' ')))
            line[length++] = (char)(blank ? ' ' : c);
    }
    line[length] = '\0';
    *ended = c == EOF && length == 0;
    if (c == '\r' && wf_peek_byte(input) == '\n')
        wf_take_byte(input);
    return input->status;
}

weft_status wf_next_words(wf_words *text, const char *marks)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    bool ended = false;
    for (text->count = 0; text->count == 0 && !ended;) {
        TRY(read_line(text, &ended));
        char *start = text->line;
        if (text->line_number == 1 && strncmp(start, byte_order_mark, strlen(byte_order_mark)) == 0)
            start += strlen(byte_order_mark);
        start[strcspn(start, marks)] = '\0';
        char *rest = NULL;
        for (char *word = strtok_r(start, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
            if (text->count++ < WF_KEPT_WORDS)
                text->words[text->count - 1] = word;
    }
    return WEFT_OK;
}

weft_status wf_first_words(wf_words *text, wf_input *input)
{
    *text = (wf_words){.input = input, .locale = wf_plain_locale()};
    return text->locale ? wf_next_words(text, "") : wf_no_host_memory();
}

/* ---- Numbers */

typedef struct {
    char text[WF_LONGEST_LINE + 2];
} spelling;

/* Fortran writes an exponent after D or Q too, and one of three digits after no letter at all. */
static const char *spell_as_c(const char *word, spelling *room)
{
    const char *exponent = word + strspn(word, "+-");
    exponent += strspn(exponent, "0123456789.");
    size_t length = (size_t)(exponent - word);
    if (*exponent && strchr("DdQq", *exponent))
        exponent++;
    else if (!strchr("+-", *exponent) || strlen(exponent) < 4 || !memchr(word, '.', length))
        return word;
    snprintf(room->text, sizeof room->text, "%.*se%s", (int)length, word, exponent);
    return room->text;
}

weft_status wf_parse_real(const wf_words *text, int word, double *value)
{
    spelling room;
    char *end = NULL;
    *value = strtod_l(text->words[word], &end, text->locale);
    if (*end)
        *value = strtod_l(spell_as_c(text->words[word], &room), &end, text->locale);
    return *end ? wf_damaged(text, "the value, \"%.40s\", is not a number", text->words[word])
                : WEFT_OK;
}

/* A long double holds every integer of 64 bits. NaN stands for a word that is no integer. */
static long double whole_number(const wf_words *text, int word)
{
    spelling room;
    char *end = NULL;
    errno = 0;
    long long plain = strtoll(text->words[word], &end, 10);
    if (!*end && errno == 0)
        return (long double)plain;
    long double value = strtold_l(spell_as_c(text->words[word], &room), &end, text->locale);
    return !*end && value == truncl(value) ? value : NAN;
}

weft_status wf_parse_integer(const wf_words *text, int word, const char *what, int64_t low,
                             int64_t high, int64_t *value)
{
    long double number = whole_number(text, word);
    if (isnan(number))
        return wf_damaged(text, "the %s, \"%.40s\", is not an integer", what, text->words[word]);
    if (number < (long double)low || number > (long double)high)
        return wf_damaged(text, "the %s, %.40s, is not from %" PRId64 " to %" PRId64, what,
                          text->words[word], low, high);
    *value = (int64_t)number;
    return WEFT_OK;
}

weft_status wf_parse_unsigned(const wf_words *text, int word, uint64_t *value)
{
    long double number = whole_number(text, word);
    if (!(number >= 0 && number < 0x1p64L))
        return wf_damaged(text, "the value, \"%.40s\", is not an unsigned 64-bit integer",
                          text->words[word]);
    *value = (uint64_t)number;
    return WEFT_OK;
}
