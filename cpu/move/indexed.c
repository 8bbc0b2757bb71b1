/* Gather and scatter. A scatter whose indices may repeat runs in order, on one thread. As this
 * takes every scatter, it never meets a mask, or a gather without a table. */
#include "cpu/move/lines.h"

#define NOWHERE INT64_MIN

#define TEMPLATE "cpu/move/add.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES | INTEGER_DTYPES)
#include "lib/each_dtype.h"

typedef void adder(char *sums, const int64_t *places, line terms, int64_t count);
static adder *const adders[WF_DTYPE_LIMIT] = {FOR_REAL(add), FOR_COMPLEX(add), FOR_INTEGER(add)};

/* An index, saturated to 64 bits. */
WF_INLINE int64_t index_at(line indices, weft_dtype dtype, int64_t i)
{
    i *= indices.stride;
    if (dtype == WEFT_I32)
        return ((const int32_t *)indices.data)[i];
    if (dtype == WEFT_U32)
        return ((const uint32_t *)indices.data)[i];
    if (dtype == WEFT_U8)
        return ((const uint8_t *)indices.data)[i];
    int64_t index = ((const int64_t *)indices.data)[i];
    return dtype == WEFT_U64 && index < 0 ? INT64_MAX : index;
}

/* The common case: neighbouring indices, none of them negative or out of range. */
WF_VECTORIZED static bool find_plain_places(line indices, weft_dtype dtype, int64_t count,
                                            int64_t limit, int64_t stride, int64_t *places)
{
    uint64_t outside = 0;
    for (int64_t i = 0; dtype == WEFT_I32 && i < count; i++)
        places[i] = ((const int32_t *)indices.data)[i];
    const int64_t *wide = dtype == WEFT_I32 ? places : (const int64_t *)indices.data;
#pragma omp simd reduction(| : outside)
    for (int64_t i = 0; i < count; i++) {
        outside |= (uint64_t)wide[i] >= (uint64_t)limit;
        places[i] = wide[i] * stride;
    }
    return !outside;
}

/* Each element's offset from the start of the table's line, or NOWHERE. Returns the first index
 * that is out of range, or 0, which never is. */
static int64_t find_places(const indexed_problem *p, int64_t first, int64_t count, int64_t *places)
{
    line indices = line_at(&p->indices, first);
    int64_t along = line_at(&p->table, first).stride;
    int64_t stride = p->stride;
    int64_t limit = p->limit;
    weft_dtype dtype = p->indices.dtype;
    if (along == 0 && indices.stride == 1 && (dtype == WEFT_I32 || dtype == WEFT_I64) &&
        find_plain_places(indices, dtype, count, limit, stride, places))
        return 0;
    int64_t bad = 0;
    for (int64_t i = 0; i < count; i++) {
        int64_t index = index_at(indices, dtype, i);
        places[i] = NOWHERE;
        if (index >= -limit && index < limit)
            places[i] = (index < 0 ? index + limit : index) * stride + i * along;
        else if (bad == 0)
            bad = index;
    }
    return bad;
}

WF_INLINE void gather_piece(char *table, const int64_t *places, line dense, int64_t count,
                            int bytes)
{
    static const char zero[sizeof(wf_value)];
    for (int64_t i = 0; i < count; i++)
        if (places[i] == NOWHERE)
            move_element(dense.data, i * dense.stride, zero, 0, bytes);
        else
            move_element(dense.data, i * dense.stride, table, places[i], bytes);
}

WF_INLINE void scatter_piece(char *table, const int64_t *places, line dense, int64_t count,
                             int bytes)
{
    for (int64_t i = 0; i < count; i++)
        if (places[i] != NOWHERE)
            move_element(table, places[i], dense.data, i * dense.stride, bytes);
}

static int64_t move_part(const indexed_problem *p, bool gathers, int64_t first, int64_t end)
{
    int64_t bytes = weft_dtype_size(p->dense.dtype);
    int64_t bad = 0;
    for (int64_t count = 0; first < end; first += count) {
        int64_t places[LONGEST_PIECE];
        count = piece_at(&p->dense, first, end);
        int64_t found = find_places(p, first, count, places);
        bad = bad ? bad : found;
        char *table = line_at(&p->table, first).data;
        line dense = line_at(&p->dense, first);
        if (gathers)
            WITH_CONSTANT_SIZE(bytes, gather_piece, table, places, dense, count);
        else if (p->adds)
            adders[p->dense.dtype](table, places, dense, count);
        else
            WITH_CONSTANT_SIZE(bytes, scatter_piece, table, places, dense, count);
    }
    return bad;
}

static weft_status move(weft_context *ctx, const indexed_problem *p, bool gathers)
{
    int64_t size = wf_size(&p->dense);
    int threads = gathers || p->distinct ? wf_threads(ctx, 16 * size) : 1;
#pragma omp parallel for ordered num_threads(threads) if (threads > 1)
    for (int part = 0; part < threads; part++) {
        int64_t bad = move_part(p, gathers, part_start(size, threads, part),
                                part_start(size, threads, part + 1));
#pragma omp ordered
        if (bad && wf_present(&p->info))
            *(int32_t *)wf_data(&p->info) = 1;
        else if (bad)
            report_number(&p->report, bad);
    }
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cpu_gather, gather)

weft_status wf_cpu_gather_run(weft_context *ctx, const gather_problem *problem)
{
    return move(ctx, problem, true);
}

WF_ACCEPTS_ALL(wf_cpu_scatter, scatter)

weft_status wf_cpu_scatter_run(weft_context *ctx, const scatter_problem *problem)
{
    return move(ctx, problem, false);
}
