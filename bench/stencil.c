/* Stencils against the bandwidth of a copy, and several steps in a call against single calls. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/harness.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define STEPS 100

typedef struct {
    const char *name;
    int axes, span;
    bool box, wave, per_point;
} pattern;

typedef struct {
    bench *b;
    const pattern *pattern;
    int64_t size, tap_count;
    double *values; /* of the weights */
    weft_array weights, in, out, scale, self, keep, per_point;
    weft_stencil_options options;
} job;

static const char *const boundaries[] = {"constant", "wrap", "clamp", "reflect", "mirror"};

static weft_shape cube(int axes, int64_t size)
{
    return (weft_shape){axes, {size, size, size}};
}

static double tolerance(const job *j)
{
    return (j->in.dtype == WEFT_F32 ? 0x1p-23 : 0x1p-52) * sqrt((double)j->tap_count + 4);
}

/* The weights differ from each other and sum to 1. */
static void make_weights(job *j, weft_dtype dtype)
{
    const pattern *p = j->pattern;
    weft_shape shape = cube(p->axes, p->span);
    int count = (int)lround(pow(p->span, p->axes));
    j->values = case_memory(j->b, count * (int64_t)sizeof(double));
    double sum = 0;
    for (int i = 0; i < count; i++) {
        int arms = 0;
        for (int axis = 0, rest = i; axis < p->axes; axis++, rest /= p->span)
            arms += rest % p->span != p->span / 2;
        sum += j->values[i] = p->box || arms < 2 ? 2 + sin(i) : 0;
        j->tap_count += j->values[i] != 0;
    }
    for (int i = 0; i < count; i++)
        j->values[i] /= sum;
    j->weights = weft_host(case_memory(j->b, count * weft_dtype_size(dtype)), dtype, shape);
    must(weft_copy(j->b->ctx, weft_host(j->values, WEFT_F64, shape), j->weights));
}

/* Random values with a long, odd period, which are quicker to make than all different ones. */
static weft_array random_grid(bench *b, weft_dtype dtype, weft_shape shape)
{
    enum { PERIOD = 1000003 };
    weft_array grid = case_array(b, dtype, shape), flat = weft_reshape(grid, WEFT_SHAPE(-1));
    weft_array values = case_random(b, dtype, WEFT_SHAPE(PERIOD));
    for (int64_t at = 0; at < flat.shape[0]; at += PERIOD) {
        weft_array part = weft_slice(flat, 0, at, at + PERIOD, 1);
        must(weft_copy(b->ctx, weft_slice(values, 0, 0, part.shape[0], 1), part));
    }
    return grid;
}

static void set_up(job *j, weft_dtype dtype, int boundary)
{
    int axes = j->pattern->axes;
    make_weights(j, dtype);
    j->in = random_grid(j->b, dtype, cube(axes, j->size));
    j->out = random_grid(j->b, dtype, cube(axes, j->size));
    for (int axis = 0; axis < axes; axis++)
        j->options.boundary[axis] = boundary;
    if (j->pattern->wave) {
        j->scale = random_grid(j->b, dtype, cube(axes, j->size));
        j->self = weft_real(2);
        j->keep = weft_real(-1);
        j->options.scale = &j->scale;
        j->options.self = &j->self;
        j->options.keep = &j->keep;
    }
    if (j->pattern->per_point) {
        weft_shape stacked = {axes + 1, {j->tap_count, j->size, j->size, j->size}};
        j->per_point = random_grid(j->b, dtype, stacked);
        j->options.per_point = &j->per_point;
    }
}

static void run(void *argument)
{
    job *j = argument;
    must(weft_stencil(j->b->ctx, j->weights, j->in, j->out, &j->options));
}

/* ---- The check: a few rows, worked out on the host */

/* The index that stands for one at most a stencil's reach beyond the grid, or -1. */
static int64_t fold(const job *j, int64_t index)
{
    int64_t last = j->size - 1;
    if (index >= 0 && index <= last)
        return index;
    const int64_t before[] = {-1, index + j->size, 0, -1 - index, -index};
    const int64_t after[] = {-1, index - j->size, last, 2 * last + 1 - index, 2 * last - index};
    return (index < 0 ? before : after)[j->options.boundary[0]];
}

/* Row `at` of a grid; zeros beyond a constant boundary. */
static double *fetch_row(const job *j, weft_array a, const int64_t *at, double *row)
{
    for (int axis = 0; a.rank > 1; axis++) {
        if (fold(j, at[axis]) < 0)
            return memset(row, 0, (size_t)j->size * sizeof *row);
        a = weft_index(a, 0, fold(j, at[axis]));
    }
    must(weft_copy(j->b->ctx, a, weft_host(row, WEFT_F64, WEFT_SHAPE(j->size))));
    return row;
}

/* `spare` has room for three rows. */
static void expect_row(const job *j, const int64_t *at, double *expected, double *spare)
{
    const pattern *p = j->pattern;
    double *row = spare, *factors = spare + j->size, *old = spare + 2 * j->size;
    memset(expected, 0, (size_t)j->size * sizeof *expected);
    for (int i = 0, tap = 0, fetched = -1; i < weft_size(j->weights); i++) {
        if (j->values[i] == 0)
            continue;
        int64_t from[2] = {0};
        for (int axis = p->axes - 2, rest = i / p->span; axis >= 0; axis--, rest /= p->span)
            from[axis] = at[axis] + rest % p->span - p->span / 2;
        if (fetched != i / p->span)
            fetch_row(j, j->in, from, row);
        fetched = i / p->span;
        if (p->per_point)
            fetch_row(j, weft_index(j->per_point, 0, tap++), at, factors);
        for (int64_t x = 0; x < j->size; x++) {
            int64_t found = fold(j, x + i % p->span - p->span / 2);
            expected[x] +=
                found < 0 ? 0 : j->values[i] * row[found] * (p->per_point ? factors[x] : 1);
        }
    }
    if (!p->wave)
        return;
    fetch_row(j, j->in, at, row);
    fetch_row(j, j->scale, at, factors);
    fetch_row(j, j->out, at, old);
    for (int64_t x = 0; x < j->size; x++)
        expected[x] = factors[x] * expected[x] + 2 * row[x] - old[x];
}

static double verify(void *argument)
{
    job *j = argument;
    int64_t last = j->size - 1;
    const int64_t rows[][2] = {{0, last}, {last / 2, last / 2 + 1}, {last / 3, 1}, {last, 0}};
    int64_t count = COUNT(rows) * j->size;
    double *expected = case_memory(j->b, 2 * count * (int64_t)sizeof(double));
    double *found = expected + count;
    if (!j->pattern->wave)
        must(weft_copy(j->b->ctx, weft_real(NAN), j->out));
    for (int i = 0; i < COUNT(rows); i++)
        expect_row(j, rows[i], expected + i * j->size, found);
    run(j);
    for (int i = 0; i < COUNT(rows); i++)
        fetch_row(j, j->out, rows[i], found + i * j->size);
    return relative_error(found, expected, WEFT_F64, count);
}

static void one_step(bench *b, const pattern *p, weft_dtype dtype, int64_t size, int boundary)
{
    if (!case_begin(b, "stencil %s %s %d^%d %s", p->name, weft_dtype_name(dtype), (int)size,
                    p->axes, boundaries[boundary]))
        return;
    job j = {.b = b, .pattern = p, .size = size};
    set_up(&j, dtype, boundary);
    double seconds = time_weft(b, run, verify, &j), points = (double)weft_size(j.out);
    int64_t grids = 2 + (p->wave ? 2 : 0) + (p->per_point ? j.tap_count : 0);
    if (j.tap_count > 100)
        report_flops(b, seconds, 2 * points * (double)j.tap_count);
    else
        report_bandwidth(b, seconds, points * (double)(grids * weft_dtype_size(dtype)));
    report_error(b, "four rows", verify(&j), tolerance(&j));
    case_end(b);
}

/* ---- Several steps */

typedef struct {
    job blocked;
    weft_array states[2];
} steps_job;

static void run_singly(void *argument)
{
    steps_job *s = argument;
    job step = s->blocked;
    step.options.steps = 1;
    for (int i = 0; i < STEPS; i++) {
        step.out = s->states[i % 2];
        run(&step);
        step.in = step.out;
    }
}

static void wait_for(void *ctx)
{
    must(weft_sync(ctx));
}

static double compare_steps(void *argument)
{
    steps_job *s = argument;
    job *j = &s->blocked;
    must(weft_copy(j->b->ctx, weft_real(NAN), j->out));
    run(j);
    weft_array found = weft_slice(j->out, 0, 0, WEFT_END, 129);
    weft_array expected = weft_slice(s->states[(STEPS - 1) % 2], 0, 0, WEFT_END, 129);
    return relative_error(case_download(j->b, found), case_download(j->b, expected),
                          (weft_dtype)found.dtype, weft_size(found));
}

static void many_steps(bench *b, const pattern *p, weft_dtype dtype, int64_t size)
{
    if (!case_begin(b, "stencil %d steps %s %s %d^2", STEPS, p->name, weft_dtype_name(dtype),
                    (int)size))
        return;
    steps_job s = {{.b = b, .pattern = p, .size = size, .options.steps = STEPS}, {{0}}};
    set_up(&s.blocked, dtype, WEFT_BOUNDARY_CONSTANT);
    for (int i = 0; i < 2; i++)
        s.states[i] = case_array(b, dtype, cube(2, size));
    double singly = median_seconds(run_singly, &s, wait_for, b->ctx);
    report(b, time_weft(b, run, compare_steps, &s), "single calls", singly);
    report_error(b, "every 129th row", compare_steps(&s), STEPS * tolerance(&s.blocked));
    case_end(b);
}

void run_benchmarks(bench *b)
{
    static const pattern solids[] = {{.name = "7-point", .axes = 3, .span = 3},
                                     {.name = "27-point", .axes = 3, .span = 3, .box = true},
                                     {.name = "25-point", .axes = 3, .span = 9},
                                     {.name = "wave", .axes = 3, .span = 9, .wave = true}};
    static const pattern five = {.name = "5-point", .axes = 2, .span = 3};
    static const pattern wave = {.name = "2-D wave", .axes = 2, .span = 9, .wave = true};
    static const pattern varying = {.name = "per-point", .axes = 3, .span = 3, .per_point = true};
    static const pattern dense = {.name = "31x31", .axes = 2, .span = 31, .box = true};
    int64_t edge = b->small ? 256 : 512, side = b->small ? 4096 : 16384;
    for (weft_dtype dtype = WEFT_F32; dtype <= WEFT_F64; dtype++) {
        for (int i = 0; i < COUNT(solids); i++)
            for (int64_t size = edge; size >= edge - 11; size -= 11)
                for (int boundary = 0; boundary < COUNT(boundaries); boundary++)
                    one_step(b, &solids[i], dtype, size, boundary);
        one_step(b, &five, dtype, side, WEFT_BOUNDARY_CONSTANT);
        one_step(b, &five, dtype, side - 1, WEFT_BOUNDARY_CONSTANT);
        one_step(b, &wave, dtype, side, WEFT_BOUNDARY_CONSTANT);
        one_step(b, &varying, dtype, edge * 3 / 4, WEFT_BOUNDARY_CONSTANT);
        one_step(b, &dense, dtype, side / 4, WEFT_BOUNDARY_REFLECT);
        many_steps(b, &five, dtype, side);
    }
}
