/* A call that comes again must notice all that has changed since. Each loop here is long enough for
 * a device to keep its launch. */
#include <string.h>

#include "tests/harness.h"

enum { N = 8, TIMES = 4 };

static weft_array filled(weft_shape shape, double value)
{
    weft_array a;
    OK(weft_alloc(ctx, WEFT_F32, shape, &a));
    OK(weft_copy(ctx, weft_real(value), a));
    return a;
}

static weft_array vector_of(double value)
{
    weft_array a = filled(WEFT_SHAPE(N), value);
    case_owns(t, a);
    return a;
}

static float element(weft_array a, int64_t index)
{
    float value = 0;
    OK(weft_copy(ctx, weft_index(a, 0, index), weft_host(&value, WEFT_F32, WEFT_SCALAR)));
    return value;
}

TEST(each_call_counts_and_sees_its_own_constants)
{
    weft_array x = vector_of(1), y = vector_of(0), scalar = weft_index(vector_of(0), 0, 0);
    int64_t launches = counter(WEFT_LAUNCHES);
    for (int i = 0; i < 3 * TIMES; i++) {
        OK(weft_axpy(ctx, weft_real(i < TIMES || i % 2 ? 1 : 100), x, y, NULL));
        ck_assert_str_eq(weft_last_providers(ctx),
                         on_cpu() ? "elementwise:reference" : "elementwise:packs");
    }
    ck_assert_int_eq(counter(WEFT_LAUNCHES) - launches, on_cpu() ? 0 : 3 * TIMES);
    ck_assert(element(y, -1) == 2 * TIMES + 100 * TIMES);

    float on_host = 0;
    OK(weft_copy(ctx, weft_int(0), y));
    for (int i = 1; i <= TIMES; i++) {
        on_host = (float)(100 * i);
        OK(weft_copy(ctx, weft_int(i), scalar));
        OK(weft_axpy(ctx, scalar, x, y, NULL));
        OK(weft_axpy(ctx, weft_host(&on_host, WEFT_F32, WEFT_SCALAR), x, y, NULL));
    }
    ck_assert(element(y, 0) == 101 * (1 + 2 + 3 + 4));
}

TEST(weights_and_options_may_change_in_place)
{
    weft_array in = vector_of(1), out = vector_of(0), scale = weft_real(2);
    float weights[3] = {1, 2, 4};
    weft_stencil_options options = {.scale = &scale};
    const float expected[] = {2 * 6, 2 * 10, 3 * 10, 3 * 11};
    for (int change = 0; change < COUNT(expected); change++) {
        weights[2] = change < 1 ? 4 : 8;
        scale = weft_real(change < 2 ? 2 : 3);
        options.boundary[0] = change < 3 ? WEFT_BOUNDARY_CONSTANT : WEFT_BOUNDARY_WRAP;
        for (int i = 0; i < TIMES; i++) {
            OK(weft_copy(ctx, weft_int(0), out));
            OK(weft_stencil(ctx, weft_host(weights, WEFT_F32, WEFT_SHAPE(3)), in, out, &options));
            ck_assert(element(out, 0) == expected[change]);
        }
    }
    options.reserved[0] = 1;
    REFUSED(weft_stencil(ctx, weft_host(weights, WEFT_F32, WEFT_SHAPE(3)), in, out, &options),
            "reserved");
}

TEST(options_that_were_never_zeroed_are_refused)
{
    weft_array x = vector_of(1), y = vector_of(0);
    weft_scan_options scan;
    weft_stencil_options stencil;
    memset(&scan, 0x55, sizeof scan);
    memset(&stencil, 0x55, sizeof stencil);
    for (int i = 0; i < TIMES; i++) {
        REFUSED(weft_scan(ctx, x, 0, y, &scan), "must be zero");
        REFUSED(weft_stencil(ctx, x, x, y, &stencil), "must be zero");
    }
}

TEST(a_freed_buffer_is_still_refused)
{
    weft_array x = filled(WEFT_SHAPE(N), 1), y = vector_of(0);
    for (int i = 0; i < TIMES; i++)
        OK(weft_copy(ctx, x, y));
    OK(weft_free(ctx, x));
    weft_array successor = vector_of(5);
    REFUSED(weft_copy(ctx, x, y), "src has been freed");
    ck_assert(element(y, 0) == 1);
    OK(weft_copy(ctx, successor, y));
    ck_assert(element(y, 0) == 5);
}

TEST(a_call_through_scratch_is_made_whole_each_time)
{
    weft_array x = vector_of(1);
    for (int i = 1; i <= TIMES; i++) {
        OK(weft_axpy(ctx, weft_int(1), weft_slice(x, 0, 0, N - 1, 1), weft_slice(x, 0, 1, N, 1),
                     NULL));
        ck_assert(element(x, -1) == (float)(1 << i));
    }
}

/* Its groups leave their sums for each other, under a stamp that is new for each launch. */
TEST(a_long_scan_does_not_see_the_one_before)
{
    enum { LONG = 1 << 17 };
    weft_array x = filled(WEFT_SHAPE(LONG), 0), y = filled(WEFT_SHAPE(LONG), 0);
    case_owns(t, x);
    case_owns(t, y);
    for (int i = 1; i <= TIMES; i++) {
        OK(weft_copy(ctx, weft_int(i), x));
        OK(weft_scan(ctx, x, 0, y, NULL));
        ck_assert(element(y, -1) == (float)(i * LONG));
    }
}

TEST(trimming_and_preferences_take_effect)
{
    weft_array x = vector_of(1), y = vector_of(0);
    const char *providers[] = {NULL, on_cpu() ? NULL : "scan:multi-pass"};
    for (int round = 0; round < 3; round++) {
        if (round == 2)
            OK(weft_trim(ctx));
        else
            prefer(providers[round]);
        for (int i = 0; i < TIMES; i++) {
            OK(weft_copy(ctx, weft_int(0), y));
            OK(weft_scan(ctx, x, 0, y, NULL));
            ck_assert(preferred_served());
            ck_assert(element(y, -1) == N);
        }
    }
}
