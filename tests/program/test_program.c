/* Recording, binding, swapping and freeing, from C. */
#include <string.h>

#include "tests/harness.h"

static weft_array vector(int64_t length, double value)
{
    return new_array(WEFT_F64, WEFT_SHAPE(length), weft_real(value));
}

static double at(weft_array a, int64_t index)
{
    double value = 0;
    OK(weft_copy(ctx, a.rank ? weft_index(a, 0, index) : a,
                 weft_host(&value, WEFT_F64, WEFT_SCALAR)));
    return value;
}

/* y += alpha x */
static weft_program *record_axpy(weft_array alpha, weft_array x, weft_array y)
{
    weft_program *program = NULL;
    OK(weft_record(ctx));
    OK(weft_axpy(ctx, alpha, x, y, NULL));
    OK(weft_record_end(ctx, &program));
    return program;
}

static weft_status run_with(weft_program *program, int count, const weft_binding *bindings)
{
    return weft_run(ctx, program, 1, &(weft_run_options){count, .bindings = bindings});
}

TEST(nothing_runs_until_the_program_does)
{
    weft_array y = vector(5, 1);
    weft_program *program = record_axpy(weft_real(2), vector(5, 3), y);
    OK(weft_run(ctx, program, 0, NULL));
    ck_assert_double_eq(at(y, 4), 1);
    OK(weft_run(ctx, program, 1000, NULL));
    ck_assert_double_eq(at(y, 4), 6001);
    REFUSED(weft_run(ctx, program, -1, NULL), "must not be negative");
    OK(weft_program_free(ctx, program));
    REFUSED(weft_run(ctx, program, 1, NULL), "has been freed");
    REFUSED(weft_program_free(ctx, program), "has been freed");
    OK(weft_program_free(ctx, NULL));
}

TEST(a_run_takes_other_arrays_and_constants_without_compiling)
{
    weft_array alpha = new_array(WEFT_F64, WEFT_SCALAR, weft_real(2)), x = vector(5, 3),
               y = vector(5, 1);
    weft_array other = vector(5, 10), longer = vector(9, 100);
    double host[5] = {0};
    weft_program *program = record_axpy(alpha, x, y);
    ck_assert_double_eq(at(alpha, 0), 2);
    int64_t built = counter(WEFT_KERNELS_BUILT);
    OK(run_with(program, 2, (weft_binding[]){{y, other}, {alpha, weft_real(-1)}}));
    OK(run_with(program, 2, (weft_binding[]){{x, other}, {alpha, weft_int(5)}}));
    OK(weft_run(ctx, program, 1, NULL));
    ck_assert_int_eq(counter(WEFT_KERNELS_BUILT), built);
    ck_assert_double_eq(at(other, 0), 7);
    ck_assert_double_eq(at(y, 0), 42);
    OK(run_with(program, 1, &(weft_binding){y, weft_slice(longer, 0, 3, 8, 1)}));
    ck_assert(at(longer, 2) == 100 && at(longer, 3) == 106 && at(longer, 7) == 106 &&
              at(longer, 8) == 100);
    OK(run_with(program, 1, &(weft_binding){y, weft_host(host, WEFT_F64, WEFT_SHAPE(5))}));
    ck_assert_double_eq(host[4], 6);
    OK(weft_program_free(ctx, program));
}

TEST(a_bad_binding_is_refused)
{
    weft_array x = vector(4, 3), y = vector(4, 1), longer = vector(8, 0);
    weft_program *program = record_axpy(weft_real(1), x, y);
    weft_array half = weft_slice(y, 0, 0, 2, 1);
    REFUSED(run_with(program, 1, &(weft_binding){x, y}), "overlaps another");
    REFUSED(run_with(program, 1, &(weft_binding){x, longer}), "is 4");
    REFUSED(run_with(program, 1, &(weft_binding){x, weft_slice(longer, 0, 0, 8, 2)}),
            "other strides");
    REFUSED(run_with(program, 1, &(weft_binding){x, weft_reinterpret(x, WEFT_I64)}), "is f64");
    REFUSED(run_with(program, 1, &(weft_binding){x, weft_real(1)}), "is a constant");
    REFUSED(run_with(program, 1, &(weft_binding){half, half}), "uses more of a buffer");
    REFUSED(run_with(program, 2, (weft_binding[]){{x, x}, {x, x}}), "two bindings");
    REFUSED(run_with(program, 1, NULL), "is NULL");
    OK(weft_program_unbind(ctx, program, x));
    REFUSED(weft_run(ctx, program, 1, NULL), "has no binding");
    ck_assert_double_eq(at(y, 0), 1);
    OK(weft_program_free(ctx, program));
}

/* Tribonacci numbers go round three arrays, and a run may end with them anywhere. */
TEST(swaps_move_nothing_between_steps_and_end_in_place)
{
    weft_array a = vector(3, 0), b = vector(3, 0), c = vector(3, 1), counter;
    weft_program *program = NULL;
    OK(weft_record(ctx));
    OK(weft_step_number(ctx, &counter));
    OK(weft_axpy(ctx, weft_int(1), b, a, NULL));
    OK(weft_axpy(ctx, weft_int(1), c, a, NULL));
    OK(weft_swap(ctx, a, b, NULL));
    OK(weft_swap(ctx, b, c, NULL));
    OK(weft_record_end(ctx, &program));
    const char *text = NULL;
    OK(weft_program_text(ctx, program, &text));
    ck_assert_msg(!strstr(text, "weft_swap"), "%s", text);
    double terms[] = {0, 0, 1}, done = 0;
    for (int steps = 1; steps <= 8; steps++) {
        OK(weft_run(ctx, program, steps, NULL));
        for (int i = 0; i < steps; i++)
            memcpy(terms, (double[]){terms[1], terms[2], terms[0] + terms[1] + terms[2]},
                   sizeof terms);
        ck_assert(at(a, 2) == terms[0] && at(b, 2) == terms[1] && at(c, 2) == terms[2]);
        ck_assert_double_eq(at(counter, 0), done += steps);
    }
    OK(weft_program_free(ctx, program));
}

TEST(random_numbers_advance_with_the_step)
{
    weft_array x = vector(2, 0), counter;
    OK(weft_random(ctx, 7, x, NULL));
    double first = at(x, 1);
    weft_program *program = NULL;
    OK(weft_record(ctx));
    OK(weft_step_number(ctx, &counter));
    OK(weft_random(ctx, 7, x, NULL));
    OK(weft_record_end(ctx, &program));
    for (int step = 0; step < 3; step++) {
        OK(weft_run(ctx, program, 1, NULL));
        ck_assert((at(x, 1) == first) == (step == 0));
    }
    OK(weft_copy(ctx, weft_int(0), counter));
    OK(weft_run(ctx, program, 1, NULL));
    ck_assert_double_eq(at(x, 1), first);
    OK(weft_program_free(ctx, program));
}

TEST(it_keeps_what_it_uses_until_it_is_freed)
{
    weft_array x, y = vector(513, 0), spectrum;
    OK(weft_trim(ctx));
    int64_t before = counter(WEFT_BYTES_IN_USE);
    OK(weft_alloc(ctx, WEFT_F64, WEFT_SHAPE(1024), &x));
    OK(weft_copy(ctx, weft_real(3), x));
    double host[1024] = {1};
    weft_program *program = NULL;
    OK(weft_record(ctx));
    OK(weft_alloc(ctx, WEFT_C128, WEFT_SHAPE(513), &spectrum));
    OK(weft_axpy(ctx, weft_int(1), weft_host(host, WEFT_F64, WEFT_SHAPE(1024)), x, NULL));
    OK(weft_fft(ctx, x, spectrum, NULL));
    OK(weft_copy(ctx, weft_real_part(spectrum), y));
    OK(weft_record_end(ctx, &program));
    host[0] = 99;
    OK(weft_free(ctx, x));
    OK(weft_free(ctx, spectrum));
    OK(weft_trim(ctx));
    REFUSED(weft_copy(ctx, x, y), "has been freed");
    weft_array litter;
    OK(weft_alloc(ctx, WEFT_F64, WEFT_SHAPE(1024), &litter));
    OK(weft_copy(ctx, weft_real(-1), litter));
    OK(weft_run(ctx, program, 2, NULL));
    ck_assert_double_eq(at(y, 0), 3 * 1024 + 2);
    OK(weft_free(ctx, litter));
    OK(weft_program_free(ctx, program));
    OK(weft_trim(ctx));
    ck_assert_int_eq(counter(WEFT_BYTES_IN_USE), before);
}

TEST(a_failed_recording_leaves_the_context_usable)
{
    weft_array x = vector(3, 1), made;
    weft_program *program = NULL;
    double sum = 0;
    REFUSED(weft_record_end(ctx, &program), "no recording");
    OK(weft_record(ctx));
    OK(weft_alloc(ctx, WEFT_F64, WEFT_SHAPE(3), &made));
    OK(weft_copy(ctx, weft_real(5), x));
    REFUSED(weft_reduce(ctx, x, weft_host(&sum, WEFT_F64, WEFT_SCALAR), NULL),
            "weft_reduce: this call writes to host memory");
    REFUSED(weft_record(ctx), "a recording is under way");
    REFUSED(weft_record_end(ctx, &program), "the recording failed in weft_reduce");
    ck_assert_ptr_null(program);
    ck_assert_double_eq(at(x, 0), 1);
    REFUSED(weft_copy(ctx, x, made), "has no memory");
    OK(weft_free(ctx, made));
}

TEST(a_text_that_does_not_compile_is_shown_as_the_recording_ends)
{
    weft_arg args[] = {{"y", vector(3, 1), 1, 0}};
    weft_program *program = NULL;
    OK(weft_record(ctx));
    OK(weft_map(ctx, "y += 1;", 1, args, NULL));
    OK(weft_map(ctx, "y = unknown;", 1, args, NULL));
    FAILS(weft_record_end(ctx, &program), WEFT_ERROR_COMPILE, "y = unknown;");
    ck_assert_double_eq(at(args[0].array, 0), 1);
}

TEST_IF(closing_ends_a_recording_and_frees_the_programs, on_cpu())
{
    weft_context *own = NULL;
    weft_program *program = NULL;
    weft_array a;
    OK(weft_open("cpu", &own));
    for (int i = 0; i < 2; i++) {
        OK(weft_record(own));
        OK(weft_alloc(own, WEFT_F32, WEFT_SHAPE(4), &a));
        OK(weft_random(own, 1, a, NULL));
        if (i == 0)
            OK(weft_record_end(own, &program));
    }
    REFUSED(weft_run(ctx, program, 1, NULL), "another context's");
    weft_close(own);
}
