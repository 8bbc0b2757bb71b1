/* Reductions on the host. A task is one output, whose elements are taken in runs or dealt to the
 * lanes in turn; or, where a kept axis is the fastest, neighbouring outputs with a lane each. Its
 * elements are halved until a lane takes at most LEAF of them, so the error of a sum grows with
 * log n. */
#include <string.h>

#include "cpu/scan/operator.h"

enum { LANES = 128, LEAF = 128, STATE_BYTES = LANES * 56, PIECES = 64, SHORT = 16 };
enum { WIDE_BYTES = 4096 }; /* of the lanes that take neighbouring outputs and keep one value */
enum { VECTOR_BYTES = 32, LONGEST_RUN_BYTES = 4 * VECTOR_BYTES * LEAF };

static bool keeps_one_value(int op)
{
    return op <= WEFT_OP_MAX;
}

/* Rows of `count` neighbours, `pitch` bytes apart. Lane i takes element i of each. The first row's
 * has the number index + i * across, and those below it count on by `down`. */
typedef struct {
    const char *x;
    int64_t rows, pitch, index, down;
    int count, across;
} slab;

/* A processor does not follow short rows that lie far apart. */
WF_INLINE void prefetch_below(const slab *s, int64_t row, int64_t bytes)
{
    enum { AHEAD = 6, LINE = 64 };
    for (int64_t at = 0; row + AHEAD < s->rows && at < wf_min(s->count * bytes, 8 * LINE);
         at += LINE)
        __builtin_prefetch(s->x + (row + AHEAD) * s->pitch + at);
}

typedef struct {
    void (*clear)(int op, void *state, int count);
    void (*fold)(int op, void *state, slab x);
    void (*merge)(int op, void *state, const void *other, int first, int count);
    void (*conclude)(const reduce_problem *p, const void *state, int count, void *out,
                     int64_t stride);
    bool (*fold_run)(int op, void *state, const void *x, int count, int64_t index);
} reducer;

#define TEMPLATE "cpu/scan/reduce.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES | INTEGER_DTYPES)
#include "lib/each_dtype.h"

#define TEMPLATE "cpu/scan/moments.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

_Static_assert(sizeof(lanes_c128) <= STATE_BYTES && sizeof(spreads_c128) <= STATE_BYTES,
               "the largest states fit");

static const reducer *const reducers[WF_DTYPE_LIMIT] = {FOR_REAL(&reducer), FOR_COMPLEX(&reducer),
                                                        FOR_INTEGER(&reducer)};
static const reducer *const moments[WF_DTYPE_LIMIT] = {FOR_REAL(&moments), FOR_COMPLEX(&moments)};

typedef struct {
    const reduce_problem *p;
    const reducer *with;
    int64_t length;  /* elements behind one output */
    int64_t columns; /* the size of the fastest kept axis; 1 if a reduced axis is faster */
    int64_t output;  /* the first one's number */
    int strip;       /* columns that a task takes at most */
    int width;       /* lanes in use */
    int abreast;     /* steps of the reduction that the lanes take at once, of `columns` each */
    bool by_runs;
} task;

static task task_at(task t, int64_t number)
{
    int64_t across = wf_divide_up(t.columns, t.strip);
    int64_t column = number % across * t.strip;
    t.output = number / across * t.columns + column;
    int64_t along = t.by_runs ? 1 : wf_min(LANES, t.length);
    t.width = (int)(t.columns > 1 ? wf_min(t.strip, t.columns - column) * t.abreast : along);
    return t;
}

static void reduce_leaf(const task *t, int64_t first, int64_t end, void *state)
{
    const weft_array *in = &t->p->in;
    int kept = t->p->kept;
    bool along = t->columns == 1;
    int64_t size = weft_dtype_size(in->dtype);
    int64_t run = in->shape[in->rank - 1];
    int64_t stride = in->strides[along ? in->rank - 1 : kept - 1];
    const char *data = (const char *)wf_data(in) + wf_offset_at(in, 0, kept, t->output) * size;
    bool converts = stride != 1 || in->dtype != (int32_t)t->p->dtype;
    _Alignas(64) char converted[WIDE_BYTES];
    t->with->clear(t->p->op, state, t->width);
    while (first < end) {
        int64_t left = kept + 1 == in->rank ? end - first : wf_min(end - first, run - first % run);
        int64_t steps = wf_min(along ? t->width : t->abreast, left);
        /* Steps that lie abreast are numbered by their elements, until the end. */
        int64_t numbers = t->abreast > 1 ? t->columns : 1;
        slab s = {.x = data + wf_offset_at(in, kept, in->rank, first) * size,
                  .rows = left / steps,
                  .pitch = steps * in->strides[in->rank - 1] * size,
                  .index = first * numbers,
                  .down = steps * numbers,
                  .across = along || t->abreast > 1};
        s.count = s.across ? (int)s.down : t->width;
        if (converts) {
            s.pitch = s.count * weft_dtype_size(t->p->dtype);
            s.rows = s.across ? wf_min(s.rows, WIDE_BYTES / s.pitch) : 1;
            wf_convert(s.x, in->dtype, stride, false, converted, t->p->dtype, 1, s.rows * s.count);
            s.x = converted;
        }
        t->with->fold(t->p->op, state, s);
        first += steps * s.rows;
    }
}

static bool has_runs(const reduce_problem *p)
{
    bool is_real = !wf_is_complex(p->dtype);
    return p->op == WEFT_OP_SUM || p->op == WF_OP_NORM ||
           (is_real && p->op >= WEFT_OP_MIN && p->op <= WEFT_OP_ALL);
}

/* This is how a mask's truths are counted. */
WF_VECTORIZED static uint64_t sum_bytes(const uint8_t *x, int count)
{
    uint32_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += x[i];
    return sum;
}

/* A frame of its own keeps the room for a run out of the recursion. */
__attribute__((noinline)) static void reduce_runs(const task *t, int64_t first, int64_t end,
                                                  void *state)
{
    const reduce_problem *p = t->p;
    const weft_array *in = &p->in;
    int64_t size = weft_dtype_size(in->dtype),
            longest = LONGEST_RUN_BYTES / weft_dtype_size(p->dtype);
    int64_t run = in->shape[in->rank - 1], stride = in->strides[in->rank - 1];
    const char *data = (const char *)wf_data(in) + wf_offset_at(in, 0, p->kept, t->output) * size;
    bool counts = p->op == WEFT_OP_SUM && in->dtype == WEFT_U8 && stride == 1 &&
                  (p->dtype == WEFT_I64 || p->dtype == WEFT_U64);
    _Alignas(64) char converted[LONGEST_RUN_BYTES];
    t->with->clear(p->op, state, 1);
    for (bool settled = false; first < end && !settled;) {
        int64_t left =
            p->kept + 1 == in->rank ? end - first : wf_min(end - first, run - first % run);
        int count = (int)wf_min(longest, left);
        const void *x = data + wf_offset_at(in, p->kept, in->rank, first) * size;
        if (counts) {
            ((lanes_u64 *)state)->value[0] += sum_bytes(x, count);
        } else {
            bool converts = stride != 1 || in->dtype != (int32_t)p->dtype;
            if (converts)
                wf_convert(x, in->dtype, stride, false, converted, p->dtype, 1, count);
            settled = t->with->fold_run(p->op, state, converts ? converted : x, count, first);
        }
        first += count;
    }
}

static void reduce_range(const task *t, int64_t first, int64_t end, void *state)
{
    int64_t leaf = t->columns > 1 ? LEAF * t->abreast : LEAF * LANES;
    bool rounds =
        !wf_is_integer(t->p->dtype) && (t->p->op == WEFT_OP_SUM || t->p->op == WF_OP_NORM);
    if (end - first <= leaf || (t->by_runs && !rounds)) {
        (t->by_runs ? reduce_runs : reduce_leaf)(t, first, end, state);
        return;
    }
    _Alignas(64) char other[STATE_BYTES];
    int64_t middle = first + wf_round_up((end - first) / 2, leaf);
    reduce_range(t, first, middle, state);
    reduce_range(t, middle, end, other);
    t->with->merge(t->p->op, state, other, 0, t->width);
}

static void conclude(const task *t, void *state)
{
    const weft_array *out = &t->p->out;
    int count = t->width;
    int outputs = t->columns == 1 ? 1 : count / t->abreast;
    for (int half = count / outputs / 2; half > 0; half = count / outputs / 2) {
        count -= half * outputs;
        t->with->merge(t->p->op, state, state, count, half * outputs);
    }
    void *place = (char *)wf_data(out) +
                  wf_offset_at(out, 0, out->rank, t->output) * weft_dtype_size(out->dtype);
    int64_t stride = outputs > 1 ? out->strides[out->rank - 1] : 0;
    t->with->conclude(t->p, state, outputs, place, stride);
    for (int i = 0; t->abreast > 1 && wf_op_gives_index(t->p->op) && i < outputs; i++)
        ((int64_t *)place)[i * stride] /= t->columns;
}

/* Threads share one task, in pieces whose number does not depend on them. */
static void reduce_together(const task *t, int threads, char *states)
{
    int64_t piece =
        wf_round_up(wf_divide_up(t->length, PIECES), t->columns > 1 ? t->abreast : LANES);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t i = 0; i < PIECES; i++)
        reduce_range(t, i * piece, wf_min((i + 1) * piece, t->length), states + i * STATE_BYTES);
    for (int64_t step = 1; step < PIECES; step *= 2)
        for (int64_t i = 0; i < PIECES; i += 2 * step)
            t->with->merge(t->p->op, states + i * STATE_BYTES, states + (i + step) * STATE_BYTES, 0,
                           t->width);
    conclude(t, states);
}

/* Gives the lanes a long kept axis, where the fastest one is too short to fill them. */
static void lengthen_columns(reduce_problem *p)
{
    for (int axis = p->kept - 2; axis >= 0 && p->in.shape[p->kept - 1] < SHORT / 2; axis--)
        if (p->in.shape[axis] >= SHORT) {
            wf_move_axis(&p->in, axis, p->kept - 1);
            wf_move_axis(&p->out, axis, p->kept - 1);
        }
}

/* What all of a problem's tasks have in common. It may reorder the kept axes. */
static task plan(reduce_problem *problem)
{
    const weft_array *in = &problem->in;
    const reducer *with = (wf_op_is_moment(problem->op) ? moments : reducers)[problem->dtype];
    task whole = {problem, with, .length = wf_size(in) / wf_size(&problem->out), .columns = 1,
                  .abreast = 1};
    if (whole.length < 4 * (int64_t)SHORT)
        lengthen_columns(problem);
    /* Joining a row's lanes costs more than gathering a short row, unless they are registers. */
    bool is_short =
        whole.length < SHORT || (!has_runs(problem) && whole.length <= LANES && problem->kept > 0 &&
                                 in->shape[problem->kept - 1] >= SHORT);
    if (problem->kept > 0 && (wf_fastest_axis(in) < problem->kept || is_short))
        whole.columns = in->shape[problem->kept - 1];
    /* A few columns with no gaps between their rows would leave most lanes idle. */
    if (whole.columns > 1 && whole.length >= 4 * (int64_t)SHORT &&
        in->strides[in->rank - 1] == whole.columns * in->strides[problem->kept - 1])
        whole.abreast = (int)wf_max(LANES / whole.columns, 1);
    whole.by_runs = whole.columns == 1 && in->shape[in->rank - 1] >= SHORT && has_runs(problem);
    int64_t widest =
        keeps_one_value(problem->op) ? WIDE_BYTES / weft_dtype_size(problem->dtype) : LANES;
    int64_t strips = wf_divide_up(whole.columns, widest);
    whole.strip = (int)wf_round_up(wf_divide_up(whole.columns, strips), SHORT);
    return whole;
}

WF_ACCEPTS_ALL(wf_cpu_reduce, reduce)

weft_status wf_cpu_reduce_run(weft_context *ctx, const reduce_problem *problem)
{
    enum { WORTH_SHARING = 1 << 16 };
    reduce_problem reordered = *problem;
    const weft_array *in = &problem->in;
    task whole = plan(&reordered);
    int64_t tasks =
        wf_size(&problem->out) / whole.columns * wf_divide_up(whole.columns, whole.strip);
    int threads = wf_threads(ctx, wf_size(in) * (whole.by_runs ? 1 : 4));

    /* Joining the pieces is one thread's work, which several tasks repay only if they are long. */
    if (tasks >= PIECES || wf_size(in) / tasks < WORTH_SHARING * wf_min(tasks, 8)) {
#pragma omp parallel for num_threads(threads) if (threads > 1 && tasks > 1)
        for (int64_t i = 0; i < tasks; i++) {
            _Alignas(64) char state[STATE_BYTES];
            task t = task_at(whole, i);
            reduce_range(&t, 0, t.length, state);
            conclude(&t, state);
        }
        return WEFT_OK;
    }
    void *states = NULL;
    TRY(wf_host_scratch(ctx, (int64_t)PIECES * STATE_BYTES, &states));
    for (int64_t i = 0; i < tasks; i++) {
        task t = task_at(whole, i);
        reduce_together(&t, threads, states);
    }
    return WEFT_OK;
}
