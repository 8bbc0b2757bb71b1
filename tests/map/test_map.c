/* Users' maps, folds and sorts: bad input, caching, aliasing and edges. */
#include <glob.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/harness.h"

#define F32S(values) weft_host(values, WEFT_F32, WEFT_SHAPE(COUNT(values)))
#define COMPILE_FAILS(call, words) FAILS(call, WEFT_ERROR_COMPILE, words)

static weft_status map_x_to_y(weft_context *context, const char *code, const char *preamble,
                              float *y)
{
    float x[] = {1, 2, 3};
    weft_arg args[] = {WEFT_IN("x", F32S(x)), WEFT_OUT("y", weft_host(y, WEFT_F32, WEFT_SHAPE(3)))};
    return weft_map(context, code, 2, args, &(weft_map_options){.preamble = preamble});
}

static int64_t compilations(void)
{
    return counter(WEFT_KERNELS_BUILT) + counter(WEFT_KERNELS_LOADED);
}

TEST(errors_show_the_users_line)
{
    static const struct {
        const char *code, *preamble, *place, *line;
    } cases[] = {
        {"float a = x;\ny = a + typo;\ny++;", NULL, "code, line 2: ", "\n    y = a + typo;\n"},
        {"y = 1;\ny = x\n\n", NULL, "code, line 2: ", "\n    y = x\n"},
        {"y = 1;\nx = 2;", NULL, "code, line 2: ", "\n    x = 2;\n"},
        {"y = 1;\ny = min(x, typo);", NULL, "code, line 2: ", "\n    y = min(x, typo);\n"},
        {"y = unheard_of(x);", NULL, "code, line 1: ", "\n    y = unheard_of(x);\n"},
        {"weft_c64 z = {x, x};\ny = (z % z).re;", NULL, "code, line 2: ", "(z % z).re;\n"},
        {"y = f(x);", "float f(float v)\n{\n  return w;\n}", "preamble, line 3: ", "return w;\n"},
        {"y = x;", "\nconst int k = 1", "preamble, line 2: expected ';'", "const int k = 1\n"},
        {"y = (x;", NULL, "line 1: this bracket is not closed", "\n    y = (x;\n        ^"},
        {"y = x; }\nvoid f() {", NULL, "line 1: this '}' closes nothing", "y = x; }"},
        {"y = x;\n/* y = 2;", NULL, "line 2: a comment is not closed", "/* y = 2;"},
        {"y = x \xe2\x88\x92 1;", NULL, "line 1: C has no use for this character", "0xe2"},
        {"#if 1\ny = x;", NULL, "line 1: this #if has no #endif", "#if 1"},
        {"y = x;", "#include <math.h>", "#include is not supported", "<math.h>"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        float y[] = {7, 7, 7};
        COMPILE_FAILS(map_x_to_y(ctx, cases[i].code, cases[i].preamble, y), cases[i].place);
        ck_assert_msg(strstr(weft_last_error(), cases[i].line), "%s", weft_last_error());
        ck_assert(y[0] == 7 && y[2] == 7);
    }
    float x[] = {1, 2};
    float s = 0;
    weft_arg args[] = {WEFT_IN("x", F32S(x)), WEFT_OUT("s", weft_host(&s, WEFT_F32, WEFT_SCALAR))};
    weft_map_reduce_options options = {.fold.combine = "\nleft.s += right.x;"};
    COMPILE_FAILS(weft_map_reduce(ctx, "s = x;", 2, args, &options), "fold.combine, line 2: ");
    args[0].output = 1;
    COMPILE_FAILS(weft_map_sort(ctx, "left.x < right.y", 1, args, 0, NULL), "precedes, line 1: ");
}

TEST(limits_are_as_stated)
{
    float y[3];
    char *text = case_memory(t, WEFT_MAX_TEXT_BYTES + 2);
    memset(text, ' ', WEFT_MAX_TEXT_BYTES + 1);
    char *next = stpcpy(text, "y = ");
    memset(next, '(', WEFT_MAX_TEXT_NESTING);
    next[WEFT_MAX_TEXT_NESTING] = 'x';
    memset(next + WEFT_MAX_TEXT_NESTING + 1, ')', WEFT_MAX_TEXT_NESTING);
    text[WEFT_MAX_TEXT_BYTES - 1] = ';';
    REFUSED(map_x_to_y(ctx, text, NULL, y), "code is longer than 65536 bytes");
    REFUSED(map_x_to_y(ctx, "y = x;", text, y), "preamble is longer than 65536 bytes");
    text[WEFT_MAX_TEXT_BYTES] = '\0';
    OK(map_x_to_y(ctx, text, NULL, y));
    ck_assert(y[2] == 3);
    next[-1] = '(';
    COMPILE_FAILS(map_x_to_y(ctx, text, NULL, y), "nests more than 64 deep");
}

TEST(takes_as_many_arguments_as_stated)
{
    float values[WEFT_MAX_TEXT_ARGS + 1][2] = {{0}};
    char names[WEFT_MAX_TEXT_ARGS + 1][8];
    char code[512] = "v0 = 0";
    weft_arg args[WEFT_MAX_TEXT_ARGS + 1];
    for (int i = 0; i <= WEFT_MAX_TEXT_ARGS; i++) {
        values[i][1] = (float)i;
        snprintf(names[i], sizeof names[i], "v%d", i);
        args[i] = (weft_arg){names[i], F32S(values[i]), i == 0, 0};
        if (i > 0 && i < WEFT_MAX_TEXT_ARGS)
            snprintf(code + strlen(code), 16, " + v%d%s", i,
                     i == WEFT_MAX_TEXT_ARGS - 1 ? ";" : "");
    }
    REFUSED(weft_map(ctx, code, WEFT_MAX_TEXT_ARGS + 1, args, NULL), "from 1 to 32");
    REFUSED(weft_map(ctx, "v0 = i;", WEFT_MAX_TEXT_ARGS, args, NULL), "more than 32");
    OK(weft_map(ctx, code, WEFT_MAX_TEXT_ARGS, args, NULL));
    ck_assert(values[0][1] == 31 * 16);
    for (int i = 0; i < WEFT_MAX_TEXT_ARGS; i++)
        args[i].output = 1;
    OK(weft_map_sort(ctx, "left.v5 > right.v5", WEFT_MAX_TEXT_ARGS, args, 0, NULL));
    ck_assert(values[31][0] == 31 && values[31][1] == 0);
}

TEST(bad_arguments_are_refused)
{
    float x[4] = {0};
    float y[3] = {0};
    weft_arg args[] = {WEFT_IN("x", F32S(x)), WEFT_OUT("y", F32S(y))};
    REFUSED(weft_map(ctx, "y = x;", 2, args, NULL), "x is 4, which does not broadcast to y (3)");
    REFUSED(weft_map(ctx, NULL, 2, args, NULL), "code is NULL");
    REFUSED(weft_map(ctx, "", 2, NULL, NULL), "args is NULL");
    REFUSED(weft_map(ctx, "", 1, args, NULL), "marked as an output");
    REFUSED(weft_map(ctx, "", 2, args, &(weft_map_options){.reserved = {1}}), "reserved");
    REFUSED(weft_map_reduce(ctx, "y = x;", 2, args, NULL), "the inputs are 4 and y is 3");
    REFUSED(weft_map_scan(ctx, "", 1, args + 1, 1, NULL), "axis 1 is out of range");
    REFUSED(
        weft_map_scan(ctx, "", 1, args + 1, 0, &(weft_map_scan_options){.fold.op = WEFT_OP_ANY}),
        "fold.op");
    REFUSED(weft_map_scan(ctx, "", 1, args + 1, 0, &(weft_map_scan_options){.fold.identity = ""}),
            "no `combine`");
    static const char *const names[] = {"", "2x", "a b", "x;", "$(x)", "local", "wf_v", "y"};
    for (int i = 0; i < COUNT(names); i++) {
        args[0] = (weft_arg)WEFT_IN(names[i], weft_int(1));
        REFUSED(weft_map(ctx, "y = 1;", 2, args, NULL), "].name");
    }
    args[0] = (weft_arg)WEFT_OUT("x", F32S(y));
    REFUSED(weft_map(ctx, "", 2, args, NULL), "overlap");
    args[0].array = F32S(x);
    REFUSED(weft_map(ctx, "", 2, args, NULL), "shapes must be equal");
    args[0].array = weft_real(1);
    REFUSED(weft_map(ctx, "", 2, args, NULL), "it is a constant");
}

TEST(a_repeated_call_compiles_nothing)
{
    weft_array y;
    OK(weft_alloc(ctx, WEFT_I64, WEFT_SHAPE(5000), &y));
    case_owns(t, y);
    int64_t before = 0;
    for (int pass = 0; pass < 20; pass++) {
        char code[] = "y = a + i;"; /* keyed by content, not by address */
        weft_arg args[] = {WEFT_IN("a", weft_int(pass)),
                           WEFT_OUT("y", weft_slice(y, 0, 0, 100 + 200 * pass, 1))};
        OK(weft_map(ctx, code, 2, args, NULL));
        before = pass ? before : compilations();
        ck_assert_int_eq(compilations(), before);
    }
    int64_t last = 0;
    OK(weft_copy(ctx, weft_index(y, 0, 3899), weft_host(&last, WEFT_I64, WEFT_SCALAR)));
    ck_assert_int_eq(last, 19 + 3899);
}

TEST(inputs_are_read_first)
{
    sample *a = sample_new(t, WEFT_F32, WEFT_SHAPE(3000), LAYOUT_PACKED);
    number *expected = case_numbers(t, a->count);
    for (int64_t i = 0; i < a->count; i++)
        expected[i] = a->values[a->count - 1 - i];
    weft_arg args[] = {WEFT_IN("x", weft_slice(a->array, 0, -1, WEFT_END, -1)),
                       WEFT_OUT("y", a->array)};
    OK(weft_map(ctx, "y = x;", 2, args, NULL));
    expect_values(t, a, expected, 0);
}

/* Each of these leaves some element unassigned, in a way that a first glance would miss. */
TEST(an_output_keeps_what_is_not_assigned)
{
    static const char *const codes[] = {"if (x > 1) y = 0;", "if (x < 2) {} else y = 0;",
                                        "if (x < 2) return; y = 0;", "y = x > 1 ? 0 : y;",
                                        "LEAVE; y = 0;"};
    for (int i = 0; i < COUNT(codes); i++) {
        float y[] = {5, 6, 7};
        OK(map_x_to_y(ctx, codes[i], i == 4 ? "#define LEAVE if (x < 2) return" : NULL, y));
        ck_assert_msg(y[0] == 5 && y[1] == 0, "%s", codes[i]);
    }
}

TEST(empty_arrays_are_valid)
{
    float none[1] = {0};
    float s[] = {9, 9};
    weft_array empty = weft_host(none, WEFT_F32, WEFT_SHAPE(2, 0));
    weft_arg out = WEFT_OUT("y", empty);
    OK(weft_map(ctx, "y = 1;", 1, &out, NULL));
    OK(weft_map_scan(ctx, "y = 1;", 1, &out, 0, NULL));
    OK(weft_map_sort(ctx, "left.y < right.y", 1, &out, 1, NULL));
    weft_arg args[] = {WEFT_IN("x", empty), WEFT_OUT("s", F32S(s))};
    weft_map_reduce_options options = {.fold.op = WEFT_OP_MAX, .count = 1, .axes = {1}};
    REFUSED(weft_map_reduce(ctx, "s = x;", 2, args, &options), "no minimum or maximum");
    options.fold.op = WEFT_OP_PRODUCT;
    OK(weft_map_reduce(ctx, "s = x;", 2, args, &options));
    ck_assert(s[0] == 1 && s[1] == 1);
}

TEST(reductions_need_no_array_and_lose_no_terms)
{
    float s = 0;
    int64_t last = 0;
    weft_arg args[] = {WEFT_IN("one", weft_broadcast(weft_real(1), WEFT_SHAPE(1 << 25))),
                       WEFT_OUT("s", weft_host(&s, WEFT_F32, WEFT_SCALAR)),
                       WEFT_OUT("last", weft_host(&last, WEFT_I64, WEFT_SCALAR))};
    OK(weft_map_reduce(ctx, "s = one; if (i == n - 1) last = i;", 3, args, NULL));
    ck_assert(s == 33554432 && last == 33554431);
    ck_assert_int_lt(counter(WEFT_SCRATCH_PEAK), 1 << 25);
}

TEST(a_nan_wins_an_extreme)
{
    float x[] = {1, NAN, 3};
    float top[3];
    weft_arg args[] = {WEFT_IN("x", F32S(x)), WEFT_OUT("top", F32S(top))};
    OK(weft_map_scan(ctx, "top = -x;", 2, args, 0,
                     &(weft_map_scan_options){.fold.op = WEFT_OP_MAX}));
    ck_assert(top[0] == -1 && isnan(top[1]) && isnan(top[2]));
}

TEST(a_comparison_without_order_stays_in_its_rows)
{
    enum { LENGTH = 3000 };
    sample *a = sample_new(t, WEFT_I32, WEFT_SHAPE(2, LENGTH), LAYOUT_PACKED);
    for (int64_t i = 0; i < a->count; i++)
        a->values[i] = i;
    sample_write(t, a);
    OK(weft_map_sort(ctx, "(left.x * 7 + right.x * 3) % 5 < 2", 1,
                     (weft_arg[]){WEFT_OUT("x", a->array)}, -1, NULL));
    const number *after = sample_read(t, a);
    for (int64_t i = 0; i < a->count; i++)
        ck_assert_int_eq((int64_t)creall(after[i]) / LENGTH, i / LENGTH);
}

/* ---- The CPU backend's compiler */

TEST(a_missing_compiler_is_named)
{
    float y[3];
    setenv("WEFT_CC", "no such compiler", 1);
    OK(map_x_to_y(ctx, "y = x + 11;", NULL, y));
    weft_status status = map_x_to_y(ctx, "float v[] = {11}; y = x + v[0];", NULL, y);
    unsetenv("WEFT_CC");
    if (on_cpu())
        FAILS(status, WEFT_ERROR_UNSUPPORTED, "needs a C compiler");
    else
        OK(status);
}

TEST(odd_directories_are_only_names)
{
    float y[3];
    const char *directory = temporary_path("a b; 'c' $d -e");
    ck_assert_int_eq(mkdir(directory, 0700), 0);
    setenv("TMPDIR", directory, 1);
    signal(SIGCHLD, on_cpu() ? SIG_IGN : SIG_DFL);
    weft_status status = map_x_to_y(ctx, "y = x + '$'; /* `a` \"b\" %s %n */", NULL, y);
    signal(SIGCHLD, SIG_DFL);
    unsetenv("TMPDIR");
    OK(status);
    ck_assert(y[0] == 1 + '$');
    ck_assert_msg(rmdir(directory) == 0, "files were left behind");
}

/* Whether a fresh CPU context had to compile a text. */
static bool compiles_anew(void)
{
    weft_context *fresh = NULL;
    float y[3];
    int64_t built = 0;
    OK(weft_open("cpu", &fresh));
    OK(map_x_to_y(fresh, "y = x + 12;", NULL, y));
    OK(weft_get(fresh, WEFT_KERNELS_BUILT, &built));
    weft_close(fresh);
    ck_assert(y[2] == 15);
    return built > 0;
}

TEST(the_disk_cache_is_used_unless_damaged)
{
    setenv("WEFT_CACHE_DIR", temporary_path("cache"), 1);
    ck_assert(compiles_anew());
    ck_assert(!compiles_anew());
    glob_t files;
    ck_assert_int_eq(glob(temporary_path("cache/*.bin"), 0, NULL, &files), 0);
    FILE *file = fopen(files.gl_pathv[0], "r+b");
    globfree(&files);
    ck_assert(file && fseek(file, 4200, SEEK_SET) == 0 && fputs("damage", file) >= 0 &&
              fclose(file) == 0);
    ck_assert(compiles_anew());
    setenv("WEFT_CACHE_DIR", "", 1);
}
