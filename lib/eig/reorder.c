/* weft_schur_reorder. A group of chosen eigenvalues rises through a chain of windows, so that most
 * of the work is matrix products (Kressner, 2006). */
#include "lib/core/recording.h"
#include "lib/eig/eig.h"

enum { GROUP = 48, WINDOW = 2 * GROUP };

typedef struct {
    weft_array t, z;
    int32_t *marks; /* of each row, and a 0 after them */
    int64_t n;
} form;

static weft_status download(weft_context *ctx, weft_array vector, const double _Complex **values)
{
    void *host = NULL;
    TRY(wf_host_scratch(ctx, wf_size(&vector) * (int64_t)sizeof **values, &host));
    *values = host;
    return weft_copy(ctx, vector, weft_host(host, WEFT_C128, weft_shape_of(vector)));
}

static weft_status read_marks(weft_context *ctx, form *f, weft_array chosen)
{
    weft_array lower = wf_block_of(&f->t, 1, f->n, 0, f->n - 1);
    const double _Complex *wanted = NULL, *joined = NULL;
    void *marks = NULL;
    TRY(download(ctx, chosen, &wanted));
    TRY(download(ctx, wf_diagonal_of(&lower), &joined));
    TRY(wf_host_scratch(ctx, (f->n + 1) * (int64_t)sizeof *f->marks, &marks));
    f->marks = marks;
    f->marks[f->n] = 0;
    for (int64_t i = 0; i < f->n; i++) {
        f->marks[i] = wanted[i] != 0 ? WF_CHOSEN : 0;
        if (i == 0 || joined[i - 1] == 0)
            continue;
        if (wf_is_complex(f->t.dtype) || f->marks[i - 1] & WF_SECOND_OF_PAIR)
            return wf_refuse(
                "t is not a Schur form: its element (%" PRId64 ", %" PRId64 ") is not 0", i, i - 1);
        f->marks[i - 1] |= f->marks[i];
        f->marks[i] = f->marks[i - 1] | WF_SECOND_OF_PAIR;
    }
    return WEFT_OK;
}

static weft_status reorder_window(weft_context *ctx, const form *f, int64_t top, int64_t bottom)
{
    wf_window w = {f->t, f->z, .top = top, .bottom = bottom};
    TRY(wf_fetch_window(ctx, &w));
    weft_array marks = weft_host(f->marks + top, WEFT_I32, WEFT_SHAPE(1, bottom - top, 1));
    TRY(wf_dispatch_on_host(ctx, &wf_reorder_operation, &(reorder_problem){w.t, w.u, marks}));
    return wf_return_window(ctx, &w);
}

/* The first row from `i` on that is not chosen. */
static int64_t skip_chosen(const form *f, int64_t i)
{
    while (f->marks[i] & WF_CHOSEN)
        i++;
    return i;
}

/* The end of the next GROUP chosen rows from `i` on, or `i` if there are none. */
static int64_t end_of_group(const form *f, int64_t i)
{
    int64_t end = i;
    for (int count = 0; i < f->n && (count < GROUP || f->marks[i] & WF_SECOND_OF_PAIR); i++)
        if (f->marks[i] & WF_CHOSEN)
            end = i + 1, count++;
    return end;
}

/* Brings the chosen rows before `end` up to row `placed`. */
static weft_status raise_group(weft_context *ctx, const form *f, int64_t placed, int64_t end,
                               int64_t number)
{
    for (int64_t top = end; top > placed;) {
        top = wf_max(placed, end - WINDOW);
        top += f->marks[top] & WF_SECOND_OF_PAIR ? 1 : 0;
        TRY(WF_CALL(ctx, reorder_window(ctx, f, top, end)));
        int64_t risen = wf_min(skip_chosen(f, top), end);
        for (int64_t i = risen; i < end; i++)
            if (f->marks[i] & WF_CHOSEN)
                return wf_fail(WEFT_ERROR_NO_CONVERGENCE,
                               "two eigenvalues of matrix %" PRId64
                               " (from 0) are too close to be exchanged",
                               number);
        end = risen;
    }
    return WEFT_OK;
}

static weft_status reorder(weft_context *ctx, form f, weft_array chosen, int64_t number)
{
    TRY(read_marks(ctx, &f, chosen));
    for (int64_t placed = skip_chosen(&f, 0); end_of_group(&f, placed) > placed;
         placed = skip_chosen(&f, placed))
        TRY(raise_group(ctx, &f, placed, end_of_group(&f, placed), number));
    return WEFT_OK;
}

static weft_status reorder_stacks(weft_context *ctx, const wf_stacks *s)
{
    TRY(wf_check_not_recording(ctx, "waits for the device"));
    int64_t n = wf_rows_of(&s->at[0]);
    for (int64_t i = 0; i < s->at[0].shape[0] && n > 1; i++) {
        form f = {wf_one_of(s->at[0], i), wf_one_of(s->at[1], i), .n = n};
        TRY(WF_CALL(ctx, reorder(ctx, f, wf_one_of(s->at[2], i), s->first + i * s->step)));
    }
    return WEFT_OK;
}

weft_status weft_schur_reorder(weft_context *ctx, weft_array chosen, weft_array t,
                               const weft_array *z, const weft_solve_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"t", t, "nn", .role = WF_UPDATES},
                                   {"z", z ? *z : WF_ABSENT, z ? "nn" : NULL, .role = WF_UPDATES},
                                   {"chosen", chosen, "n", .contents = WF_INTEGERS}};
    return WF_CALL(ctx, wf_run_solver(ctx, parts, 0, reorder_stacks, options));
}
