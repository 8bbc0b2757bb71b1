#include "lib/io/market.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ---- The banner and the sizes */

static weft_status choose(const wf_market *m, int word, const char *choices, int *choice)
{
    size_t length = strlen(m->text->words[word]);
    *choice = 0;
    for (const char *next = choices; *next; ++*choice) {
        size_t span = strcspn(next, ",");
        if (span == length && strncasecmp(next, m->text->words[word], length) == 0)
            return WEFT_OK;
        next += span + strspn(next + span, ", ");
    }
    return wf_damaged(m->text, "\"%.40s\" is not one of: %s", m->text->words[word], choices);
}

bool wf_is_banner(const wf_words *text)
{
    const char *first = text->count > 0 ? text->words[0] : "";
    return first[0] == '%' && strcasecmp(first + strspn(first, "%"), "MatrixMarket") == 0;
}

static weft_status read_banner(wf_market *m)
{
    static const weft_dtype dtypes[] = {WEFT_F64,  WEFT_F64, WEFT_F64,
                                        WEFT_C128, WEFT_I64, WEFT_U64};
    if (!wf_is_banner(m->text))
        return wf_damaged(m->text, "there is no %%%%MatrixMarket banner");
    if (m->text->count != 5)
        return wf_damaged(m->text,
                          "the banner must name an object, a format, a field and a symmetry");
    int object, format, field, symmetry;
    TRY(choose(m, 1, "matrix", &object));
    TRY(choose(m, 2, "array, coordinate", &format));
    TRY(choose(m, 3, "pattern, real, double, complex, integer, unsigned-integer", &field));
    TRY(choose(m, 4, "general, symmetric, skew-symmetric, hermitian", &symmetry));
    m->coordinates = format == 1;
    m->pattern = field == 0;
    m->dtype = dtypes[field];
    m->symmetry = (wf_symmetry)symmetry;
    if (m->dtype == WEFT_U64 && m->symmetry == WF_SKEW_SYMMETRIC)
        return wf_damaged(m->text, "an unsigned matrix cannot be skew-symmetric");
    return m->pattern && !m->coordinates ? wf_damaged(m->text, "a pattern needs coordinates")
                                         : WEFT_OK;
}

weft_status wf_market_begin(wf_market *m, wf_words *text)
{
    *m = (wf_market){.text = text};
    TRY(read_banner(m));
    TRY(wf_next_words(m->text, "%"));
    if (m->text->count != 2 + m->coordinates)
        return wf_damaged(m->text, "expected the counts of %s",
                          m->coordinates ? "rows, columns and entries" : "rows and columns");
    TRY(wf_parse_integer(m->text, 0, "count of rows", 0, INT64_MAX, &m->rows));
    TRY(wf_parse_integer(m->text, 1, "count of columns", 0, INT64_MAX, &m->columns));
    if (m->symmetry != WF_GENERAL && m->rows != m->columns)
        return wf_damaged(m->text, "a matrix with a symmetry must be square");
    if (m->coordinates)
        TRY(wf_parse_integer(m->text, 2, "count of entries", 0, INT64_MAX, &m->stored));
    else if (__builtin_mul_overflow(m->rows, m->columns, &m->stored))
        m->stored = INT64_MAX;
    else if (m->symmetry != WF_GENERAL)
        m->stored = (m->stored - m->rows) / 2 + (m->symmetry == WF_SKEW_SYMMETRIC ? 0 : m->rows);
    if (m->stored > text->input->most_bytes / 2)
        return wf_damaged(m->text, "the file is truncated: it is too short for %" PRId64 " entries",
                          m->stored);
    return WEFT_OK;
}

/* ---- Files that have a symmetry, and yet list both of two mirror images */

typedef struct {
    int64_t row, column, line_number;
} listing;

/* The entries off the diagonal. */
typedef struct {
    listing *all;
    int64_t count, capacity, above;
} listings;

static weft_status note_listing(listings *seen, listing entry)
{
    if (seen->count == seen->capacity) {
        int64_t capacity = wf_max(seen->capacity + seen->capacity / 2, 1 << 10);
        listing *all = realloc(seen->all, (size_t)capacity * sizeof *all);
        if (!all)
            return wf_no_host_memory();
        seen->all = all;
        seen->capacity = capacity;
    }
    seen->all[seen->count++] = entry;
    seen->above += entry.row < entry.column;
    return WEFT_OK;
}

/* Puts mirror images side by side, in the order of their lines. */
static int compare_listings(const void *first, const void *second)
{
    const listing *a = first, *b = second;
    int64_t lead = wf_max(a->row, a->column) - wf_max(b->row, b->column);
    lead = lead ? lead : wf_min(a->row, a->column) - wf_min(b->row, b->column);
    lead = lead ? lead : a->line_number - b->line_number;
    return (lead > 0) - (lead < 0);
}

static weft_status refuse_mirror_images(const wf_market *m, const listings *seen)
{
    if (seen->above == 0 || seen->above == seen->count)
        return WEFT_OK;
    qsort(seen->all, (size_t)seen->count, sizeof *seen->all, compare_listings);
    for (const listing *a = seen->all, *b = a + 1; b < seen->all + seen->count; a++, b++)
        if (a->row == b->column && a->column == b->row) {
            m->text->line_number = b->line_number;
            return wf_damaged(m->text,
                              "entry (%" PRId64 ", %" PRId64 ") mirrors that of line %" PRId64
                              ", and a symmetric, skew-symmetric or hermitian file lists only one "
                              "triangle. If this one lists both, its banner must say \"general\"",
                              b->row, b->column, a->line_number);
        }
    return WEFT_OK;
}

/* ---- Entries */

static weft_status read_entry(wf_market *m, int64_t *row, int64_t *column, wf_value *value)
{
    int first = m->coordinates ? 2 : 0;
    int wanted = first + (m->pattern ? 0 : m->dtype == WEFT_C128 ? 2 : 1);
    if (m->text->count != wanted)
        return wf_damaged(m->text, "an entry has %d numbers, and this line has %d", wanted,
                          m->text->count);
    if (m->coordinates) {
        TRY(wf_parse_integer(m->text, 0, "row", 1, m->rows, row));
        TRY(wf_parse_integer(m->text, 1, "column", 1, m->columns, column));
    }
    *value = (wf_value){.c128 = {1, 0}};
    if (m->dtype == WEFT_I64)
        return wf_parse_integer(m->text, first, "value", INT64_MIN, INT64_MAX, &value->i64);
    if (m->dtype == WEFT_U64)
        return wf_parse_unsigned(m->text, first, &value->u64);
    for (int i = first; i < wanted; i++)
        TRY(wf_parse_real(m->text, i, &value->c128[i - first]));
    return WEFT_OK;
}

static wf_value mirrored(const wf_market *m, wf_value value)
{
    bool skew = m->symmetry == WF_SKEW_SYMMETRIC;
    if (skew && m->dtype == WEFT_I64)
        value.u64 = -value.u64; /* wraps, as in NumPy */
    else if (skew)
        value.c128[0] = -value.c128[0];
    if (m->dtype == WEFT_C128 && (skew || m->symmetry == WF_HERMITIAN))
        value.c128[1] = -value.c128[1];
    return value;
}

/* Where an array's column starts, counted from 1: it holds only the lower triangle of a symmetry.
 */
static int64_t top_row(const wf_market *m, int64_t column)
{
    return m->symmetry == WF_GENERAL ? 1 : column + (m->symmetry == WF_SKEW_SYMMETRIC);
}

typedef struct {
    wf_market *market;
    wf_market_sink *add;
    void *target;
    listings seen;
    int64_t done, row, column; /* of the next entry, if the file is an array */
    wf_market_line *room;
    int room_bytes; /* of the text that it suffices for */
} reading;

static weft_status pass_on(reading *r, const wf_market_line *line)
{
    const wf_market *m = r->market;
    int64_t row = m->coordinates ? line->row : r->row;
    int64_t column = m->coordinates ? line->column : r->column;
    r->done++;
    if (!m->coordinates && ++r->row > m->rows)
        r->row = top_row(m, ++r->column);
    r->add(r->target, row - 1, column - 1, &line->value);
    if (m->symmetry == WF_GENERAL || row == column)
        return WEFT_OK;
    wf_value image = mirrored(m, line->value);
    r->add(r->target, column - 1, row - 1, &image);
    return m->coordinates ? note_listing(&r->seen, (listing){row, column, m->text->line_number})
                          : WEFT_OK;
}

static weft_status read_any_line(reading *r)
{
    wf_market *m = r->market;
    wf_market_line line = {0};
    TRY(wf_next_words(m->text, "%"));
    if (m->text->count == 0)
        return wf_damaged(m->text, "the file is truncated after %" PRId64 " of %" PRId64 " entries",
                          r->done, m->stored);
    TRY(read_entry(m, &line.row, &line.column, &line.value));
    return pass_on(r, &line);
}

/* Reads on for as long as the lines are plain. */
static weft_status read_plain_lines(weft_context *ctx, reading *r)
{
    wf_input *input = r->market->text->input;
    for (int64_t before = -1; r->done > before && r->done < r->market->stored;) {
        before = r->done;
        TRY(wf_look_ahead(input));
        if (input->end > r->room_bytes || !r->room) {
            free(r->room);
            r->room_bytes = input->end;
            r->room = malloc(((size_t)input->end / 2 + WF_MARKET_PIECES) * sizeof *r->room);
        }
        if (!r->room)
            return wf_no_host_memory();
        wf_market_piece pieces[WF_MARKET_PIECES];
        wf_read_plain_lines(ctx, r->market, (const char *)input->buffer, input->end, r->room,
                            pieces);
        for (const wf_market_piece *p = pieces; p < pieces + WF_MARKET_PIECES; p++) {
            if (p->count > r->market->stored - r->done)
                return WEFT_OK;
            for (int64_t i = 0; i < p->count; i++) {
                r->market->text->line_number++;
                TRY(pass_on(r, &p->lines[i]));
            }
            input->next += (int)(p->end - p->start);
            if (!p->is_whole)
                return WEFT_OK;
        }
    }
    return WEFT_OK;
}

static weft_status read_entries(weft_context *ctx, reading *r)
{
    /* After a line that is not plain, as many are read singly as one look ahead would find. */
    enum { SINGLY = WF_LOOK_AHEAD / 32 };
    wf_market *m = r->market;
    while (r->done < m->stored) {
        TRY(read_plain_lines(ctx, r));
        for (int i = 0; i < SINGLY && r->done < m->stored; i++)
            TRY(read_any_line(r));
    }
    TRY(wf_next_words(m->text, "%"));
    if (m->text->count > 0)
        return wf_damaged(m->text, "more than the %" PRId64 " entries that the sizes promise%s",
                          m->stored, m->symmetry == WF_GENERAL ? "" : " for one triangle");
    return refuse_mirror_images(m, &r->seen);
}

weft_status wf_market_entries(weft_context *ctx, wf_market *m, wf_market_sink *add, void *target)
{
    reading r = {m, add, target, .row = top_row(m, 1), .column = 1};
    weft_status status = read_entries(ctx, &r);
    free(r.seen.all);
    free(r.room);
    return status;
}
