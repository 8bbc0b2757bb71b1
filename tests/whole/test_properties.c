/* What holds for every call, tried on seeded random arguments: neither the layout of a view, nor a
 * wider dtype, nor an overlap changes a result, and nothing outside a view is written. */
#include "config.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/core/dispatch.h"
#include "tests/harness.h"
#include "tests/whole/jobs.h"

/* Results differ only by the order and the precision of sums of up to 1000 floats. */
static void expect_close(const sample *s, const number *expected)
{
    long double largest = 0;
    for (int64_t i = 0; i < s->count; i++)
        largest = fmaxl(largest, cabsl(expected[i]));
    expect_values(t, s, expected,
                  epsilon(s->array.dtype) > 0 ? 1000 * epsilon(WEFT_F32) * largest : 0);
}

/* ---- Views and dtypes. The jobs run once on packed arrays, and again on random ones. */

static struct {
    bool at_random;
    int count;
    sample *samples[64];
} supplied;

static job_site site;

static weft_array supply(weft_dtype dtype, weft_shape shape)
{
    bool widens = supplied.at_random && t->device.has_fp64 && case_below(t, 8) == 0;
    dtype = widens && dtype == WEFT_F32   ? WEFT_F64
            : widens && dtype == WEFT_C64 ? WEFT_C128
                                          : dtype;
    layout kind = supplied.at_random ? case_below(t, LAYOUT_COUNT) : LAYOUT_PACKED;
    supplied.samples[supplied.count] = sample_new(t, dtype, shape, kind);
    return supplied.samples[supplied.count++]->array;
}

static void run_on(const job *j, bool at_random)
{
    supplied.at_random = at_random;
    supplied.count = 0;
    site.path = temporary_path("job");
    site.supply = supply;
    OK(run_job(ctx, j, &site));
}

const char *set_up_program(void)
{
    /* So that PoCL takes the cooperative panels, and those that are meant for large matrices. */
    setenv("WEFT_TUNE", "resident_groups=1;tridiagonal_panels=34,0", 1);
    return NULL;
}

/* Each layout is a new kernel for a device, so there a seed is dear. */
TEST_EACH(layouts_and_wider_dtypes_change_no_result, job_count)
{
    number *expected[COUNT(supplied.samples)] = {0};
    int count = 0;
    run_on(&jobs[_i], false);
    for (; count < supplied.count; count++)
        expected[count] = sample_read(t, supplied.samples[count]);
    for (int seed = 0; seed < (on_cpu() && !strstr(jobs[_i].name, "user") ? 10 : 1); seed++) {
        t->random = 1000 * _i + seed;
        run_on(&jobs[_i], true);
        for (int i = 0; i < count; i++)
            expect_close(supplied.samples[i], expected[i]);
        ck_assert_msg(!t->failure[0], "%s, seed %d: %s", jobs[_i].name, seed, t->failure);
    }
}

TEST(every_provider_was_among_them)
{
    for (const wf_row *row = wf_table; row < wf_table + wf_table_rows; row++) {
        char name[100];
        snprintf(name, sizeof name, " %s:%s ", row->operation->name, row->provider);
        bool is_optional = strstr(" clblast clfft cblas lapack ", row->provider) != NULL;
        bool needs_no_compiler = strcmp(row->provider, "tape") == 0; /* tests/map takes it away */
        bool needs_sm_90 = strcmp(row->provider, "wgmma") == 0; /* tests/linalg has it on a GPU */
        if ((row->rows == WF_ROWS_CPU) != on_cpu() || needs_no_compiler || needs_sm_90 ||
            strstr(site.served, name))
            continue;
        if (is_optional)
            printf("skip %s: that library is not installed\n", name);
        expect(t, is_optional, "no job reaches%s", name);
    }
}

/* ---- Overlaps */

enum { SIDE = 12, ROOM = 30, CALLS = 9 };

static weft_status call(int which, weft_array in, weft_array out)
{
    static const float weights[2][3] = {{1, 2, 3}, {4, 5, 6}};
    static const int32_t order[SIDE] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};
    switch (which) {
    case 0:
        return weft_copy(ctx, in, out);
    case 1:
        return weft_axpy(ctx, weft_int(2), in, out, NULL);
    case 2:
        return weft_gemm(ctx, weft_int(1), in, in, weft_int(1), out, NULL);
    case 3:
        return weft_scan(ctx, in, 1, out, NULL);
    case 4:
        return weft_dct(ctx, 2, in, out, &(weft_fft_options){.count = 1, .axes = {1}});
    case 5:
        return weft_stencil(ctx, weft_host_const(weights, WEFT_F32, WEFT_SHAPE(2, 3)), in, out,
                            NULL);
    case 6:
        return weft_sort(ctx, in, 1, out, NULL);
    case 7:
        return weft_gather(ctx, in, weft_host_const(order, WEFT_I32, WEFT_SHAPE(SIDE)), 0, out,
                           NULL);
    default:
        return weft_tridiagonal_solve(ctx, weft_int(1), weft_int(4), weft_int(1), in, out, NULL);
    }
}

/* A square of the room, from a corner and with steps that the seed picks. */
static weft_array window(weft_array room, uint64_t seed)
{
    t->random = seed;
    for (int axis = 0; axis < 2; axis++) {
        int64_t step = 1 + case_below(t, 2);
        int64_t first = case_below(t, 6);
        room = weft_slice(room, axis, first, first + SIDE * step, step);
        room = case_below(t, 3) == 0 ? weft_slice(room, axis, -1, WEFT_END, -1) : room;
    }
    return case_below(t, 3) == 0 ? weft_transpose(room) : room;
}

/* The same call reads from a second room, where nothing is written. */
TEST_EACH(an_overlap_changes_no_result, CALLS)
{
    weft_shape shape = WEFT_SHAPE(ROOM, ROOM);
    for (int seed = 0; seed < (on_cpu() ? 100 : 2); seed++) {
        sample *rooms[3];
        for (int i = 0; i < 3; i++) {
            t->random = seed;
            rooms[i] = sample_new(t, WEFT_F32, shape, LAYOUT_OFFSET);
        }
        uint64_t from = 1000 * _i + 2 * seed;
        uint64_t to = from + (seed % 10 < 9);
        OK(call(_i, window(rooms[0]->array, from), window(rooms[1]->array, to)));
        OK(call(_i, window(rooms[2]->array, from), window(rooms[2]->array, to)));
        expect_unchanged(t, rooms[0]);
        expect_close(rooms[2], sample_read(t, rooms[1]));
    }
}
