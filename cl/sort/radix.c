/* The two rows of the radix sort: with one sweep over the keys for each digit, and with two. */
#include "cl/sort/variant.h"

typedef struct {
    const char *target;
    int items;              /* at least DIGITS */
    int kib;                /* of local memory for a tile and its positions */
    int registers;          /* a work-item may use */
    int eager;              /* see cl/sort/digits.cl */
    int window, ahead;      /* tiles to look back at together, and to prefetch ahead */
    int portion;            /* tiles in one launch with look-back */
    int longest_merged_row; /* of 4-byte keys: up to here the merge sort is faster */
} radix_sizes;

static const radix_sizes radix_tiles[] = {
    {"sm_90", .items = 512, .kib = 90, .registers = 64, .eager = 1, .window = 2, .ahead = 32,
     .portion = 16383, .longest_merged_row = 9216},
    {"pocl", .items = 256, .kib = 16, .registers = 128, .window = 2, .portion = 63,
     .longest_merged_row = 4608},
    {"default", .items = 256, .kib = 16, .registers = 128, .window = 4, .portion = 16383,
     .longest_merged_row = 4608},
};

/* With values, a pass waits for memory, and a long row gains more from the longest tiles than from
 * several groups to a compute unit. No items: as above. */
static const radix_sizes radix_pair_tiles[] = {
    {"sm_90", .items = 1024, .kib = 186, .registers = 64, .eager = 1, .window = 2,
     .portion = 16383},
    {.target = "default"},
};

typedef struct {
    const char *target;
    int items, kib, groups_per_unit;
} count_sizes;

static const count_sizes radix_counts[] = {
    {"sm_90", .items = 1024, .kib = 128, .groups_per_unit = 1},
    {"default", .items = 256, .kib = 16, .groups_per_unit = 4},
};

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    LONG_ROW = 1 << 23,
    SHORTEST_CHUNK = 1 << 14,
    LONGEST_CHUNK = 1 << 30
};

typedef struct {
    weft_context *ctx;
    sort_problem p;
    const radix_sizes *sizes;
    int64_t rows, length, tile, row_tiles;
    int passes;
} radix_sort;

static radix_sort plan(weft_context *ctx, const sort_problem *p)
{
    radix_sort s = {ctx, *p, WF_TUNED(ctx, radix_tiles), .rows = p->keys.out.shape[0],
                    .length = p->keys.out.shape[1]};
    s.passes = (int)weft_dtype_size(p->keys.out.dtype);
    int64_t value_bytes = wf_element_bytes(&p->values.out);
    const radix_sizes *for_pairs = WF_TUNED(ctx, radix_pair_tiles);
    if (value_bytes > 0 && s.length >= LONG_ROW && for_pairs->items > 0)
        s.sizes = for_pairs;
    int64_t room = INT64_C(1024) * s.sizes->kib;
    int64_t run = room / (s.sizes->items * (wf_max(wf_max(s.passes, value_bytes), 4) + 2));
    /* Shorter tiles where full ones would leave most of the device idle. */
    if (wf_size(&p->keys.out) < run * s.sizes->items * ctx->device.compute_units / 2)
        run = wf_divide_up(run, 4);
    s.tile = run * s.sizes->items;
    s.row_tiles = wf_divide_up(s.length, s.tile);
    return s;
}

static bool suits(weft_context *ctx, const sort_problem *p)
{
    const radix_sizes *sizes = WF_TUNED(ctx, radix_tiles);
    int64_t bytes = wf_max(weft_dtype_size(p->keys.out.dtype), 2);
    return p->keys.out.shape[1] > sizes->longest_merged_row * bytes / 4;
}

/* Of every digit for look-back; else of the digit at `shift`, in the order of the output. */
static weft_status count_digits(const radix_sort *s, bool all, int shift, int64_t chunk_length,
                                const weft_array *counts)
{
    const count_sizes *sizes = WF_TUNED(s->ctx, radix_counts);
    int items = all ? sizes->items : s->sizes->items;
    int64_t chunks = wf_divide_up(s->length, chunk_length);
    wf_variant variant;
    wf_ordered_variant(&variant, "cl/sort/count.cl", s->p.keys.out.dtype);
    wf_define(&variant, "ITEMS", items);
    wf_define(&variant, "PASSES", all ? s->passes : 1);
    wf_define(&variant, "COPIES", all ? wf_min(sizes->kib / s->passes, 32) : 2);
    wf_launch launch;
    TRY(wf_prepare(s->ctx, &variant, "count_digits", &launch));
    wf_pass_array(&launch, &s->p.keys.in);
    wf_pass_array(&launch, counts);
    wf_pass_long(&launch, s->length);
    wf_pass_int(&launch, (int32_t)chunk_length);
    wf_pass_int(&launch, (int32_t)chunks);
    wf_pass_bytes(&launch, &s->p.order, sizeof s->p.order);
    wf_pass_int(&launch, shift);
    wf_pass_int(&launch, !all);
    return wf_run(&launch, s->rows * chunks, items);
}

static weft_status prepare_move(const radix_sort *s, bool looks_back, int shift,
                                const weft_array *starts, wf_launch *launch)
{
    wf_variant variant;
    wf_ordered_variant(&variant, "cl/sort/digits.cl", s->p.keys.out.dtype);
    wf_define(&variant, "VALUE_BYTES", wf_element_bytes(&s->p.values.out));
    wf_define(&variant, "ITEMS", s->sizes->items);
    wf_define(&variant, "RUN", s->tile / s->sizes->items);
    wf_define(&variant, "EAGER", s->sizes->eager);
    wf_define(&variant, "WINDOW", s->sizes->window);
    wf_define(&variant, "AHEAD", s->sizes->ahead);
    wf_define(&variant, "MAX_REGISTERS", s->sizes->registers);
    wf_define(&variant, "LOOKS_BACK", looks_back);
    TRY(wf_prepare(s->ctx, &variant, "move_by_digit", launch));
    wf_pass_array(launch, &s->p.keys.in);
    wf_pass_array(launch, &s->p.keys.out);
    wf_pass_array(launch, &s->p.values.in);
    wf_pass_array(launch, &s->p.values.out);
    wf_pass_array(launch, starts);
    wf_pass_long(launch, s->length);
    wf_pass_long(launch, s->rows * s->length);
    wf_pass_bytes(launch, &s->p.order, sizeof s->p.order);
    wf_pass_int(launch, (int32_t)s->row_tiles);
    wf_pass_int(launch, shift);
    return WEFT_OK;
}

static weft_status counts_to_starts(weft_context *ctx, const weft_array *counts)
{
    weft_array rows = weft_reshape(*counts, WEFT_SHAPE(-1, counts->shape[counts->rank - 1]));
    wf_merge_axes(1, (weft_array *[]){&rows}, 0, 1);
    return wf_dispatch_scan(ctx, &(scan_problem){.in = rows, .out = rows, .exclusive = true});
}

/* ---- One sweep a digit */

bool wf_cl_sort_onesweep_accepts(weft_context *ctx, const sort_problem *problem)
{
    return wf_features_of(ctx)->groups_advance && suits(ctx, problem);
}

static weft_status add_up_chunks(weft_context *ctx, weft_array counts, weft_array totals)
{
    reduce_problem sum = {.in = counts, .out = totals, .op = WEFT_OP_SUM, .dtype = WEFT_I64};
    wf_move_axis(&sum.in, 1, totals.rank);
    sum.kept = wf_merge_axes(2, (weft_array *[]){&sum.in, &sum.out}, 0, totals.rank);
    return wf_dispatch_reduce(ctx, &sum);
}

static weft_status find_starts(const radix_sort *s, weft_array *starts)
{
    const count_sizes *sizes = WF_TUNED(s->ctx, radix_counts);
    int64_t wanted = wf_max(s->ctx->device.compute_units * sizes->groups_per_unit / s->rows, 1);
    int64_t chunk_length =
        wf_min(wf_round_up(wf_divide_up(s->length, wanted), SHORTEST_CHUNK), LONGEST_CHUNK);
    int64_t chunks = wf_divide_up(s->length, chunk_length);
    TRY(wf_scratch(s->ctx, WEFT_I64, WEFT_SHAPE(s->rows, s->passes, DIGITS), starts));
    weft_array counts = *starts;
    if (chunks > 1)
        TRY(wf_scratch(s->ctx, WEFT_I64, WEFT_SHAPE(s->rows, chunks, s->passes, DIGITS), &counts));
    TRY(count_digits(s, true, 0, chunk_length, &counts));
    if (chunks > 1)
        TRY(add_up_chunks(s->ctx, counts, *starts));
    return counts_to_starts(s->ctx, starts);
}

weft_status wf_cl_sort_onesweep_run(weft_context *ctx, const sort_problem *problem)
{
    radix_sort s = plan(ctx, problem);
    weft_array starts, carries;
    TRY(find_starts(&s, &starts));
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(2, DIGITS), &carries));
    TRY(wf_start_passes(ctx, &s.p, s.passes, false));
    weft_array halves[] = {weft_index(carries, 0, 0), weft_index(carries, 0, 1)};
    int64_t tiles = s.rows * s.row_tiles;
    int64_t portion = wf_min(tiles, s.sizes->portion);
    for (int pass = 0; pass < s.passes; pass++, wf_next_pass(&s.p))
        for (int64_t first = 0, turn = 0; first < tiles; first += portion, turn ^= 1) {
            wf_launch launch;
            TRY(prepare_move(&s, true, pass * DIGIT_BITS, &starts, &launch));
            wf_pass_int(&launch, (int32_t)first);
            wf_pass_array(&launch, &halves[turn]);
            wf_pass_array(&launch, &halves[!turn]);
            TRY(wf_pass_mailbox(&launch, portion * DIGITS));
            TRY(wf_run(&launch, wf_min(portion, tiles - first), s.sizes->items));
        }
    return WEFT_OK;
}

/* ---- Two sweeps a digit, in which no group waits for another */

bool wf_cl_sort_multi_pass_accepts(weft_context *ctx, const sort_problem *problem)
{
    return suits(ctx, problem);
}

weft_status wf_cl_sort_multi_pass_run(weft_context *ctx, const sort_problem *problem)
{
    radix_sort s = plan(ctx, problem);
    weft_array starts;
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(s.rows, DIGITS * s.row_tiles), &starts));
    TRY(wf_start_passes(ctx, &s.p, s.passes, false));
    for (int pass = 0; pass < s.passes; pass++, wf_next_pass(&s.p)) {
        TRY(count_digits(&s, false, pass * DIGIT_BITS, s.tile, &starts));
        TRY(counts_to_starts(ctx, &starts));
        wf_launch launch;
        TRY(prepare_move(&s, false, pass * DIGIT_BITS, &starts, &launch));
        TRY(wf_run(&launch, s.rows * s.row_tiles, s.sizes->items));
    }
    return WEFT_OK;
}
