#include "lib/core/dispatch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/core/call.h"
#include "lib/core/recording.h"
#include "lib/watch/watch.h"

enum { MAX_SERVED = 24, TEXT_BYTES = 1024 };

struct wf_choices {
    const wf_row *served[MAX_SERVED];
    char served_text[TEXT_BYTES];
    bool any_preferred;
    bool preferred[]; /* for each row of the table */
};

/* ---- Preferences */

static bool names_row(const char *entry, size_t length, const wf_row *row)
{
    size_t split = strlen(row->operation->name);
    return length == split + 1 + strlen(row->provider) &&
           strncmp(entry, row->operation->name, split) == 0 && entry[split] == ':' &&
           strncmp(entry + split + 1, row->provider, length - split - 1) == 0;
}

static weft_status refuse_provider(const char *entry, size_t length)
{
    char known[2 * TEXT_BYTES] = "";
    size_t used = 0;
    for (int i = 0; i < wf_table_rows && used < sizeof known; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, " %s:%s",
                                 wf_table[i].operation->name, wf_table[i].provider);
    return wf_refuse("there is no provider \"%.*s\"; there are:%s",
                     (int)wf_min((int64_t)length, 80), entry, known);
}

/* Checks every entry of the list and, unless `marks` is NULL, marks its rows. */
static weft_status read_preferences(const char *list, bool *marks)
{
    static const char separators[] = ", ";
    for (list += strspn(list, separators); *list; list += strspn(list, separators)) {
        size_t length = strcspn(list, separators);
        bool found = false;
        for (int i = 0; i < wf_table_rows; i++)
            if (names_row(list, length, &wf_table[i])) {
                found = true;
                if (marks)
                    marks[i] = true;
            }
        if (!found)
            return refuse_provider(list, length);
        list += length;
    }
    return WEFT_OK;
}

weft_status wf_prefer(weft_context *ctx, const char *providers)
{
    providers = providers ? providers : "";
    TRY(read_preferences(providers, NULL));
    memset(ctx->choices->preferred, 0, (size_t)wf_table_rows * sizeof(bool));
    ctx->choices->any_preferred = providers[0] != '\0';
    return read_preferences(providers, ctx->choices->preferred);
}

bool wf_is_preferred(const weft_context *ctx, const wf_operation *operation, const char *provider)
{
    for (int i = operation->first_row;
         ctx->choices->any_preferred && i < wf_table_rows && wf_table[i].operation == operation;
         i++)
        if (ctx->choices->preferred[i] && strcmp(wf_table[i].provider, provider) == 0)
            return true;
    return false;
}

weft_status wf_choices_open(weft_context *ctx)
{
    ctx->choices = calloc(1, sizeof *ctx->choices + (size_t)wf_table_rows * sizeof(bool));
    return ctx->choices ? wf_prefer(ctx, getenv("WEFT_PROVIDER")) : wf_no_host_memory();
}

/* ---- Who served a call */

static void note_provider(weft_context *ctx, const wf_row *row)
{
    struct wf_choices *choices = ctx->choices;
    for (int i = 0; i < ctx->served_count; i++)
        if (choices->served[i] == row)
            return;
    if (ctx->served_count < MAX_SERVED)
        choices->served[ctx->served_count++] = row;
}

const char *weft_last_providers(weft_context *ctx)
{
    if (!ctx)
        return "";
    char *text = ctx->choices->served_text;
    size_t used = 0;
    text[0] = '\0';
    for (int i = 0; i < ctx->served_count && used < TEXT_BYTES; i++) {
        const wf_row *row = ctx->choices->served[i];
        used += (size_t)snprintf(text + used, TEXT_BYTES - used, "%s%s:%s", i ? " " : "",
                                 row->operation->name, row->provider);
    }
    return text;
}

/* ---- Running a row */

static const weft_array *operand_of(const void *problem, const wf_operand *o)
{
    return (const weft_array *)((const char *)problem + o->offset);
}

int64_t wf_bytes_moved(const wf_operation *operation, const void *problem)
{
    int64_t bytes = 0;
    for (const wf_operand *o = operation->operands(); o->name; o++) {
        for (int i = 0; !o->minor && i < wf_operand_count(o, problem); i++) {
            weft_array a = wf_unbroadcast(operand_of(problem, o) + i);
            if (wf_has(&a, WF_IN_BUFFER | WF_ON_HOST))
                bytes += wf_size(&a) * weft_dtype_size(a.dtype) *
                         (o->count_offset ? 1 : o->read + o->written);
        }
    }
    return bytes;
}

static void trace(const weft_context *ctx, const wf_row *row, const void *problem, int64_t micros)
{
    char shapes[TEXT_BYTES] = "";
    size_t used = 0;
    for (const wf_operand *o = row->operation->operands(); o->name && used < sizeof shapes; o++) {
        const weft_array *a = operand_of(problem, o);
        if (!o->minor && !o->count_offset && wf_present(a))
            used += (size_t)snprintf(shapes + used, sizeof shapes - used, " %s=%s[%s]", o->name,
                                     weft_dtype_name(a->dtype), a->rank ? SHAPE_TEXT(a) : "");
    }
    fprintf(stderr, "weft: %s %s %s%s %" PRId64 ".%03d ms\n", row->operation->name,
            row->rows == WF_ROWS_CPU ? "cpu" : ctx->backend->name, row->provider, shapes,
            micros / 1000, (int)(micros % 1000));
}

weft_status wf_serve(weft_context *ctx, const wf_row *row, const void *problem,
                     weft_status (*work)(weft_context *ctx, const void *argument),
                     const void *argument)
{
    note_provider(ctx, row);
    if ((!ctx->settings.trace && !ctx->settings.profile) || wf_mode_of(ctx) != WF_EXECUTES)
        return work(ctx, argument);
    wf_span span;
    TRY(wf_begin_span(ctx, &span));
    TRY(wf_end_span(ctx, &span, work(ctx, argument), row->operation->name, row->provider,
                    wf_bytes_moved(row->operation, problem)));
    if (ctx->settings.trace)
        trace(ctx, row, problem, (int64_t)(1e6 * (wf_now() - span.start - span.compile_seconds)));
    return WEFT_OK;
}

/* The first of the preferred rows, or of the others, that accepts the problem. */
static const wf_row *first_row(weft_context *ctx, const wf_operation *operation, wf_rows rows,
                               bool preferred, const void *problem)
{
    for (int i = operation->first_row; i < wf_table_rows && wf_table[i].operation == operation; i++)
        if (wf_table[i].rows == rows && ctx->choices->preferred[i] == preferred &&
            wf_table[i].accepts(ctx, problem))
            return &wf_table[i];
    return NULL;
}

static const wf_row *choose(weft_context *ctx, const wf_operation *operation, wf_rows rows,
                            const void *problem)
{
    const wf_row *row =
        ctx->choices->any_preferred ? first_row(ctx, operation, rows, true, problem) : NULL;
    return row ? row : first_row(ctx, operation, rows, false, problem);
}

bool wf_accepts(weft_context *ctx, const wf_operation *operation, const void *problem)
{
    return choose(ctx, operation, ctx->backend->rows, problem) != NULL;
}

weft_status wf_choose_row(weft_context *ctx, const wf_operation *operation, wf_rows rows,
                          const void *problem, const wf_row **row)
{
    *row = choose(ctx, operation, rows, problem);
    return *row ? WEFT_OK
                : wf_fail(WEFT_ERROR_UNSUPPORTED, "no provider of %s on %s takes this problem",
                          operation->name, ctx->device.name);
}

weft_status wf_dispatch(weft_context *ctx, const wf_operation *operation, wf_rows rows,
                        const void *problem)
{
    const wf_row *row = NULL;
    TRY(wf_choose_row(ctx, operation, rows, problem, &row));
    if (ctx->queries_workspace)
        return WEFT_OK;
    if (wf_mode_of(ctx) == WF_RECORDS)
        return wf_note_problem(ctx, operation, problem);
    /* In a frame of its own, so that a loop of dispatches does not pile up their scratch. */
    return WF_CALL(ctx, wf_serve(ctx, row, problem, row->run, problem));
}
