/* nd kernels: syntax errors, binding, caching and the checking mode. */
#include <stdio.h>
#include <string.h>

#include "tests/harness.h"

#define SIGNATURE "(<T>[i] y) << [i] << (<T>[i] x)"
#define F32S(values) weft_host(values, WEFT_F32, WEFT_SHAPE(COUNT(values)))

static weft_status x_to_y(const char *source, weft_array x, weft_array y)
{
    return weft_nd(ctx, source, 2, (weft_arg[]){WEFT_IN("x", x), WEFT_OUT("y", y)}, NULL);
}

static int64_t compilations(void)
{
    return counter(WEFT_KERNELS_BUILT) + counter(WEFT_KERNELS_LOADED);
}

TEST(errors_show_the_users_line)
{
    static const char *const cases[][2] = {
        {"", "line 1: expected '(' before the outputs"},
        {"(f32[i] y) [i]",
         "line 1: expected '<<' after the outputs\n    (f32[i] y) [i]\n               ^"},
        {"(real[i] y) << [i] << () {}", "expected a dtype such as f32"},
        {"(f32[i] y) << [i,i] << () {}", "a name of its own"},
        {"(f32[i=2] y) << [i=3] << () {}", "i was given another size before"},
        {"(f32[i] i) << [i] << () {}", "i is already the name of an axis"},
        {"(f32[i] y = z) << [i] << () {}", "z is no input"},
        {"(f32[i] y = 1.2.3) << [i] << () {}", "this is no number"},
        {"(f32[i] y) << [i] << (f32[i] x = 0) {}", "only an output has a first value"},
        {SIGNATURE, "expected an annotation, or the body's '{'"},
        {SIGNATURE ":\n j: serial {}", "line 2: j is no axis or array"},
        {SIGNATURE ":\n\n i: wrapped {}", "line 3: i is an axis: it can be"},
        {SIGNATURE ": i: serial, hybrid {}", "i has an order already"},
        {SIGNATURE ": x: wrapped x[i]: clamped {}", "x has a rule along i already"},
        {SIGNATURE ": x[j]: clamped {}", "expected an axis of x"},
        {SIGNATURE ": y: fixed {}", "cannot be fixed"},
        {SIGNATURE ": x: padded {}", "no stencil loops over it"},
        {SIGNATURE " {} {}", "nothing may follow the body"},
        {SIGNATURE "{\n y(i, 0) = 1; }", "line 2: y has rank 1, and takes as many indices, not 2"},
        {SIGNATURE "{ y[i] = 1; }", "write its indices in parentheses"},
        {SIGNATURE "{ x(i) += 1; }", "x is an input, and cannot be written"},
        {SIGNATURE "{ y(i) = x.shape[1]; }", "x has rank 1"},
        {SIGNATURE "{ for (tap in s) y(i) = 1; }", "a loop over a stencil reads"},
        {SIGNATURE "{ for (tap in s(x)) y(i) = tap.j; }", "a tap has a weight and the axes of x"},
        {"(<T>[i] y = 0) << [i] << (<T>[i] x)\n{\n y(\ni) = x(i)\n  + typo;\n}",
         "source, line 5: "},
    };
    float x[] = {1, 2};
    float y[] = {7, 7};
    for (int i = 0; i < COUNT(cases); i++)
        FAILS(x_to_y(cases[i][0], F32S(x), F32S(y)), WEFT_ERROR_COMPILE, cases[i][1]);
    ck_assert_ptr_nonnull(strstr(weft_last_error(), "\n      + typo;\n"));
    ck_assert(y[0] == 7);
}

TEST(statements_nest_as_deep_as_stated)
{
    char source[2048] = SIGNATURE "{ for (tap in s(x)) ";
    char *end = source + strlen(source);
    for (int i = 0; i <= WEFT_MAX_TEXT_NESTING; i++)
        end = stpcpy(end, "if (i) ");
    stpcpy(end, "y(i) = 1; }");
    FAILS(x_to_y(source, weft_int(0), weft_int(0)), WEFT_ERROR_COMPILE, "nest more than 64 deep");
}

/* A source that parses then fails for its arguments, so nothing is compiled. */
TEST(damaged_sources_are_refused_cleanly)
{
    static const char whole[] = "(<T>[b,y,c=3] out = in, i32 n = -1.5e0f) << [b,y] << (<T>[b,y,3] "
                                "in, f32 a): b, y: hybrid, variable;\n"
                                "in[y,b]: padded(s), out: wrapped {\n#define K 1\n<T> v = in.size; "
                                "/* c */ for (p in s(in)) if (a) do "
                                "out(b,y,'0') += p.weight * in(p.b, p.y + 1, y.size); while (0); "
                                "else atomic_add(&n, in.shape[2]); }";
    static const char letters[] = "()[]{}<>=:;,.#\\\"/*-\n 0by";
    int parsed = 0;
    for (int round = 0; round < 20000; round++) {
        char source[sizeof whole];
        memcpy(source, whole, sizeof whole);
        for (int change = 0; change < round % 4; change++) {
            char *at = source + case_below(t, (int64_t)strlen(source));
            size_t cut = strnlen(at + 1, (size_t)case_below(t, 12));
            if (case_below(t, 2))
                *at = letters[case_below(t, sizeof letters - 1)];
            else
                memmove(at, at + cut, strlen(at + cut) + 1);
        }
        weft_status status = weft_nd(ctx, source, 1, &(weft_arg){.name = "no_such_array"}, NULL);
        ck_assert(status == WEFT_ERROR_ARGUMENT || (round % 4 && status == WEFT_ERROR_COMPILE));
        parsed += status == WEFT_ERROR_ARGUMENT;
    }
    ck_assert_int_lt(parsed, 15000);
}

TEST(arguments_are_checked_against_the_signature)
{
    float x[4] = {0};
    float y[3] = {0};
    int32_t whole[3] = {0};
    weft_array integers = weft_host(whole, WEFT_I32, WEFT_SHAPE(3));
    const weft_array none = {0};
    int64_t in_use = counter(WEFT_BYTES_IN_USE);
    REFUSED(x_to_y(NULL, F32S(x), F32S(y)), "source is NULL");
    REFUSED(x_to_y(SIGNATURE "{}", F32S(x), F32S(y)),
            "y is 3, but its axis 0 (i) must be 4, as x says");
    REFUSED(x_to_y(SIGNATURE "{}", integers, F32S(y)), "y is f32 and x is i32, but both are <T>");
    REFUSED(x_to_y(SIGNATURE "{}", weft_real(1), F32S(y)),
            "x is a scalar, but the signature gives it rank 1");
    REFUSED(x_to_y(SIGNATURE "{}", none, F32S(y)), "x ");
    REFUSED(x_to_y(SIGNATURE ": x: padded(3) {}", F32S(x), none), "less than its halo of 6");
    REFUSED(x_to_y(SIGNATURE "{ for (p in s(x)); }", F32S(x), none), "the stencil s is not among");
    REFUSED(x_to_y("(f32[i] y) << [i=5] << (f32[i] x) {}", F32S(x), none),
            "must be 5, as the signature says");
    REFUSED(x_to_y("(f32[i] y) << [i] << (f32[i] x) {}", integers, none),
            "the signature makes it f32");
    REFUSED(x_to_y("(f32[i] y) << [i] << (i32 x) {}", weft_real(0.5), F32S(y)), "makes it i32");
    REFUSED(x_to_y("(f32[i] y) << [i] << (u8 x) {}", weft_int(256), F32S(y)),
            "out of range for u8");
    REFUSED(x_to_y("(f32[j] y) << [i] << (f32[i] x) {}", F32S(x), none), "the size of axis j");
    REFUSED(x_to_y("(<U>[i] y) << [i] << (f32[i] x) {}", F32S(x), none), "what <U> is");
    REFUSED(x_to_y("(f32[i] x) << [i] << (f32[i] y) {}", F32S(x), F32S(x)), "only reads it");
    REFUSED(x_to_y("(f32[i] y) << [i] << () {}", F32S(x), none), "no array or stencil \"x\"");
    REFUSED(x_to_y("(f32[i] y, f32[i] x) << [i] << () {}", F32S(x), F32S(x)), "overlap");
    REFUSED(x_to_y("(f32[i] y) << [i] << (f32[k] x): x: wrapped {}",
                   weft_slice(F32S(x), 0, 0, 0, 1), F32S(y)),
            "x is empty along k");

    weft_arg args[] = {WEFT_IN("x", F32S(x)), {.name = "y"}};
    FAILS(weft_nd(ctx, SIGNATURE "{ typo; }", 2, args, NULL), WEFT_ERROR_COMPILE, "typo");
    ck_assert_int_eq(args[1].array.dtype, 0);
    ck_assert_int_eq(counter(WEFT_BYTES_IN_USE), in_use);
}

TEST(only_compiled_sizes_compile_anew)
{
    float x[] = {1, 2, 3, 4, 5, 6, 7, 8};
    float y[8];
    float weights[] = {1, 0, 1};
    int64_t before = 0;
    for (int size = 2; size <= 8; size++) {
        weights[2] = (float)size;
        weft_arg args[] = {WEFT_IN("x", weft_slice(F32S(x), 0, 0, size, 1)),
                           WEFT_IN("s", F32S(weights)),
                           WEFT_OUT("y", weft_slice(F32S(y), 0, 0, size, 1))};
        OK(weft_nd(ctx,
                   SIGNATURE ": i: variable x: wrapped { y(i) = i.size; for (p in s(x)) y(i) += "
                             "p.weight * x(p.i); }",
                   3, args, NULL));
        ck_assert(y[0] == (float)(size + size + 2 * size));
        before = size == 2 ? compilations() : before;
        ck_assert_int_eq(compilations(), before);
    }
    for (int pass = 0; pass < 4; pass++) {
        int size = 2 + pass % 2;
        OK(x_to_y(SIGNATURE "{ y(i) = x.size; }", weft_slice(F32S(x), 0, 0, size, 1),
                  weft_slice(F32S(y), 0, 0, size, 1)));
        ck_assert(y[0] == (float)size);
    }
    ck_assert_int_eq(compilations(), before + 2);
}

/* Each of these reaches its output in a way that a variable of the point's own would get wrong. */
TEST(hidden_axes_aliases_and_far_indices)
{
    static const struct {
        const char *source;
        float y[3];
    } cases[] = {
        {SIGNATURE "{ if (i == 0) for (int i = 0; i < 3; i++) y(i) = 5; }", {5, 5, 5}},
        {SIGNATURE "{ if (i != 1) y(i) = x(2 - i); }", {3, 2, 1}},
        {SIGNATURE ": x: wrapped { y(i) = x(i - (1L << 40)); }", {3, 1, 2}},
        {"(<T>[i] y = 9) << [] << (<T>[i] x) { y(1) = x(2); }", {9, 3, 9}},
        {"(<T>[i] y = 9) << [k=0] << (<T>[i] x) { y(1) = x(2); }", {9, 9, 9}},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        sample *a = sample_new(t, WEFT_F32, WEFT_SHAPE(3), LAYOUT_PACKED);
        number expected[3];
        for (int j = 0; j < 3; j++) {
            a->values[j] = j + 1;
            expected[j] = cases[i].y[j];
        }
        sample_write(t, a);
        OK(x_to_y(cases[i].source, a->array, a->array));
        ck_assert_msg(expect_values(t, a, expected, 0), "%s", cases[i].source);
    }
}

TEST(loops_over_stencils_nest_and_end)
{
    float x[] = {1, 2, 4};
    float y[3];
    int32_t pair[] = {1, 0, 10};
    float nothing[] = {0};
    const char *source = "(f32[i] y = 0) << [i] << (f32[i] x): x: fixed(100) {\n"
                         "for (p in pair(x)) {\n"
                         "    for (p in nothing(x)) if (i) y(i) = -1; else y(i) = -2;\n"
                         "    for (q in pair(x)) { y(i) += p.weight * x(p.i + q.i - i); break; }\n"
                         "}}";
    weft_arg args[] = {WEFT_IN("x", F32S(x)), WEFT_OUT("y", F32S(y)),
                       WEFT_IN("nothing", F32S(nothing)),
                       WEFT_IN("pair", weft_host(pair, WEFT_I32, WEFT_SHAPE(3)))};
    OK(weft_nd(ctx, source, 4, args, NULL));
    ck_assert(y[0] == 110 && y[1] == 120 && y[2] == 41);
}

TEST(stencils_are_as_large_as_stated)
{
    double x[] = {1, 2};
    double y[2];
    weft_arg args[] = {WEFT_IN("x", weft_host(x, WEFT_F64, WEFT_SHAPE(2))),
                       WEFT_OUT("y", weft_host(y, WEFT_F64, WEFT_SHAPE(2))),
                       WEFT_IN("s", weft_broadcast(weft_real(2), WEFT_SHAPE(7L * 7 * 7)))};
    const char *source =
        SIGNATURE ": x: fixed { y(i) = 0; for (p in s(x)) y(i) += p.weight * x(p.i); }";
    OK(weft_nd(ctx, source, 3, args, NULL));
    ck_assert(y[0] == 6 && y[1] == 6);
    args[2].array = weft_broadcast(weft_real(2), WEFT_SHAPE(500));
    FAILS(weft_nd(ctx, source, 3, args, NULL), WEFT_ERROR_UNSUPPORTED, "room for 3584");
    args[2].array = weft_broadcast(weft_real(0), WEFT_SHAPE(4097));
    REFUSED(weft_nd(ctx, source, 3, args, NULL), "from 1 to 4096 weights");
}

TEST(offsets_past_32_bits)
{
    const int64_t size = (INT64_C(1) << 31) + 2;
    if (t->device.max_buffer_bytes < size)
        return;
    weft_array all;
    uint8_t ends[2];
    OK(weft_alloc(ctx, WEFT_U8, WEFT_SHAPE(size), &all));
    case_owns(t, all);
    weft_array both = weft_slice(all, 0, 0, WEFT_END, size - 1);
    OK(x_to_y("(u8[n] y) << [i=2] << (u8 x) { y(i * (n.size - 1)) = x + i; }", weft_int(7), all));
    OK(weft_map(ctx, "y *= 2;", 1, (weft_arg[]){WEFT_OUT("y", both)}, NULL));
    OK(weft_copy(ctx, both, weft_host(ends, WEFT_U8, WEFT_SHAPE(2))));
    ck_assert(ends[0] == 14 && ends[1] == 16);
}

TEST(the_checking_mode_finds_indices_out_of_range)
{
    sample *x = sample_new(t, WEFT_F32, WEFT_SHAPE(102), LAYOUT_PACKED);
    sample *y = sample_new(t, WEFT_F32, WEFT_SHAPE(100), LAYOUT_PACKED);
    int64_t checking = counter(WEFT_CHECKING);
    OK(weft_set(ctx, WEFT_CHECKING, 1));
    REFUSED(
        x_to_y(SIGNATURE ": x: padded(1)\n{\n  y(i) = x(i - 2);\n}", x->array, y->array),
        "source, line 3: index -2 is out of range for axis 0 (i) of x, which runs from -1 to 100\n"
        "      y(i) = x(i - 2);\n             ^");
    REFUSED(x_to_y(SIGNATURE "{ y(i + 1) = 1; }", y->array, y->array), "index 100 is out of range");
    sample_read(t, y);
    OK(x_to_y(SIGNATURE ": x: padded(1) { y(i) = x(i + 1); }", x->array, y->array));
    expect_values(t, y, x->values + 2, 0);
    OK(weft_set(ctx, WEFT_CHECKING, checking));
}
