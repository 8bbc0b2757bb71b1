/* A text file as a dense array: Matrix Market, or a column of numbers. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/io/market.h"

typedef struct {
    const wf_market *market;
    void *values;
} dense_matrix;

static void add_entry(void *target, int64_t row, int64_t column, const wf_value *value)
{
    const dense_matrix *d = target;
    int64_t at = row * d->market->columns + column;
    int parts = d->market->dtype == WEFT_C128 ? 2 : 1;
    if (wf_is_integer(d->market->dtype))
        ((uint64_t *)d->values)[at] += value->u64;
    else
        for (int i = 0; i < parts; i++)
            ((double *)d->values)[parts * at + i] += value->c128[i];
}

static weft_status read_market(weft_context *ctx, wf_words *text, weft_array *out)
{
    wf_market m;
    TRY(wf_market_begin(&m, text));
    weft_status status = wf_allocate(ctx, m.dtype, WEFT_SHAPE(m.rows, m.columns), out);
    if (status == WEFT_ERROR_MEMORY || status == WEFT_ERROR_ARGUMENT)
        return wf_fail(WEFT_ERROR_MEMORY, "%s: a dense %s matrix does not fit on %s",
                       text->input->path, DIMS_TEXT(WEFT_SHAPE(m.rows, m.columns)),
                       ctx->device.name);
    TRY(status);
    dense_matrix d = {&m, calloc((size_t)wf_size(out) + 1, (size_t)weft_dtype_size(m.dtype))};
    status = d.values ? wf_market_entries(ctx, &m, add_entry, &d) : wf_no_host_memory();
    if (status == WEFT_OK)
        status = weft_copy(ctx, weft_host(d.values, m.dtype, weft_shape_of(*out)), *out);
    free(d.values);
    return status;
}

typedef struct {
    double *values;
    int64_t count, capacity;
} column;

/* What a spreadsheet leaves in a cell that has no value, such as #N/A or #DIV/0!, is no comment. */
static bool starts_comment(const char *word)
{
    bool is_cell = strcmp(word, "#N/A") == 0 ||
                   (strchr("!?", word[strlen(word) - 1]) && isupper(word[1] & 127));
    return word[0] == '%' || (word[0] == '#' && !is_cell);
}

/* Tables of several columns are refused: Matrix Market that has lost its banner looks like one. */
static weft_status read_number(const wf_words *text, column *c)
{
    if (text->count > 1 && !starts_comment(text->words[1]))
        return wf_damaged(text,
                          "%d words, where a file with no %%%%MatrixMarket banner on its first "
                          "line must have one number on each line",
                          text->count);
    if (c->count == c->capacity) {
        c->capacity = wf_max(2 * c->capacity, 1 << 10);
        double *values = realloc(c->values, (size_t)c->capacity * sizeof *values);
        if (!values)
            return wf_no_host_memory();
        c->values = values;
    }
    return wf_parse_real(text, 0, &c->values[c->count++]);
}

static weft_status read_column(wf_words *text, column *c)
{
    while (text->count > 0) {
        if (!starts_comment(text->words[0]))
            TRY(read_number(text, c));
        TRY(wf_next_words(text, ""));
    }
    return c->count > 0 ? WEFT_OK : wf_damaged(text, "the file ends before any number");
}

weft_status wf_read_dense_text(weft_context *ctx, wf_input *input, weft_array *out)
{
    wf_words text;
    TRY(wf_first_words(&text, input));
    if (wf_is_banner(&text))
        return read_market(ctx, &text, out);
    column c = {0};
    weft_status status = read_column(&text, &c);
    if (status == WEFT_OK)
        status = wf_allocate(ctx, WEFT_F64, WEFT_SHAPE(c.count), out);
    if (status == WEFT_OK)
        status = weft_copy(ctx, weft_host(c.values, WEFT_F64, WEFT_SHAPE(c.count)), *out);
    free(c.values);
    return status;
}
