#include "lib/io/market_lines.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* The functions below take a cursor in a line that ends in LF, and give where they stopped, or NULL
 * for what is not plain. */

enum { MOST_DIGITS = 18, LARGEST_EXACT_POWER = 27 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

/* Appends them to `number`, which wraps if they are many. */
static const char *take_digits(const char *at, uint64_t *number)
{
    uint64_t value = *number;
    for (; is_digit(*at); at++)
        value = 10 * value + (uint64_t)(*at - '0');
    *number = value;
    return at;
}

static const char *end_of_word(const char *at)
{
    return *at == ' ' || *at == '\t' || *at == '\r' || *at == '\n' ? at : NULL;
}

static const char *take_integer(const char *at, int64_t low, int64_t high, int64_t *value)
{
    bool negative = *at == '-';
    uint64_t size = 0;
    const char *digits = at + negative, *end = take_digits(digits, &size);
    if (end == digits || end - digits > MOST_DIGITS)
        return NULL;
    *value = negative ? -(int64_t)size : (int64_t)size;
    return *value >= low && *value <= high ? end_of_word(end) : NULL;
}

/* digits * 10^exponent, unless a long double's few roundings could change which double is nearest.
 */
static bool round_decimal(uint64_t digits, int64_t exponent, double *value)
{
    static const long double powers[LARGEST_EXACT_POWER + 1] = {
        1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,
        1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L,
        1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};
    int64_t size = llabs(exponent), first = wf_min(size, LARGEST_EXACT_POWER);
    if (LDBL_MANT_DIG < 64 || size - first > LARGEST_EXACT_POWER)
        return false;
    long double power = powers[first] * powers[size - first];
    long double near = exponent < 0 ? (long double)digits / power : (long double)digits * power;
    *value = (double)(near * (1 - 0x1p-61L));
    return *value == (double)(near * (1 + 0x1p-61L));
}

static const char *take_real(const char *word, locale_t locale, double *value)
{
    uint64_t digits = 0, size = 0;
    const char *first = word + (*word == '-' || *word == '+'), *at = take_digits(first, &digits);
    int64_t count = at - first, exponent = 0;
    if (*at == '.') {
        const char *fraction = at + 1;
        at = take_digits(fraction, &digits);
        exponent = fraction - at;
        count -= exponent;
    }
    if (count == 0)
        return NULL;
    if (*at == 'e' || *at == 'E') {
        const char *sign = at + 1, *power = sign + (*sign == '-' || *sign == '+');
        at = take_digits(power, &size);
        if (at == power || at - power > 4)
            return NULL;
        exponent += *sign == '-' ? -(int64_t)size : (int64_t)size;
    }
    for (; count > MOST_DIGITS + 1 && (*first == '0' || *first == '.'); first++)
        count -= *first == '0';
    if (count <= MOST_DIGITS + 1 && round_decimal(digits, exponent, value))
        *value = *word == '-' ? -*value : *value;
    else
        *value = strtod_l(word, NULL, locale);
    return end_of_word(at);
}

static const char *take_line(const wf_market *m, const char *at, wf_market_line *line)
{
    line->value = (wf_value){.c128 = {1, 0}};
    if (m->coordinates) {
        at = take_integer(skip_blanks(at), 1, m->rows, &line->row);
        at = at ? take_integer(skip_blanks(at), 1, m->columns, &line->column) : NULL;
    }
    for (int part = 0; at && !m->pattern && part <= (m->dtype == WEFT_C128); part++)
        at = wf_is_integer(m->dtype)
                 ? take_integer(skip_blanks(at), m->dtype == WEFT_U64 ? 0 : INT64_MIN, INT64_MAX,
                                &line->value.i64)
                 : take_real(skip_blanks(at), m->text->locale, &line->value.c128[part]);
    if (!at)
        return NULL;
    at = skip_blanks(at);
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

static void read_piece(const wf_market *m, wf_market_piece *piece)
{
    wf_market_piece p = *piece;
    const char *at = p.start;
    for (; at < p.end; p.count++) {
        const char *next = take_line(m, at, &p.lines[p.count]);
        if (!next || next - at > WF_LONGEST_LINE)
            break;
        at = next;
    }
    *piece = (wf_market_piece){p.start, at, p.lines, p.count, at == p.end};
}

void wf_read_plain_lines(weft_context *ctx, const wf_market *m, const char *text, int64_t bytes,
                         wf_market_line *room, wf_market_piece pieces[WF_MARKET_PIECES])
{
    const char *start = text;
    for (int i = 0; i < WF_MARKET_PIECES; i++) {
        const char *least = text + bytes * i / WF_MARKET_PIECES;
        const char *end = text + bytes * (i + 1) / WF_MARKET_PIECES;
        while (end > least && end[-1] != '\n')
            end--;
        end = end > least ? end : start;
        pieces[i] = (wf_market_piece){start, end, room + (start - text) / 2 + i, 0, false};
        start = end;
    }
    int threads = wf_threads(ctx, 4 * bytes);
#pragma omp parallel for num_threads(threads) if (threads > 1) schedule(dynamic)
    for (int i = 0; i < WF_MARKET_PIECES; i++)
        read_piece(m, &pieces[i]);
}
