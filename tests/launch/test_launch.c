/* weft_launch on PoCL: what it refuses and how it says so, and the corners of C that it must keep.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/harness.h"

static int32_t result[4];

static weft_status launch(const char *source, const weft_launch_options *options)
{
    weft_array out = weft_host(result, WEFT_I32, WEFT_SHAPE(4));
    memset(result, 0, sizeof result);
    return weft_launch(ctx, source, "k", WEFT_SHAPE(1), WEFT_SHAPE(4), 1, &out, options);
}

/* The text before a kernel k(int *out), and its body, which starts on the line after. */
static weft_status launch_parts(const char *before, const char *body)
{
    size_t bytes = strlen(before) + strlen(body) + 100;
    char *source = case_memory(t, bytes);
    snprintf(source, bytes, "%s\n__global__ void k(int *out) {\n%s\n}", before, body);
    return launch(source, NULL);
}

static const struct {
    const char *before, *body, *words;
} faulty[] = {
    {"", "out[0] = 1\nout[1] = 2;", "line 3: expected ';' before 'out'\n    out[0] = 1\n"},
    {"", "\n\nout[0] = oops;", "line 5: oops is not declared"},
    {"", "\nfloat2 v = {1, 2};\nout[0] = v % 2;", "line 5: invalid operands"},
    {"", "out[0] = tex2D<float>(1, 2, 3);", "textures are not supported"},
    {"#define BAD(x) x +* 1", "out[0] = BAD(2);", "line 3"},
    {"template <class... T> __device__ int f(T... x) { return 1; }", "f(1);", "parameter packs"},
    {"__device__ void f(int &x) {}", "f(2);", "line 3: no f takes (int)"},
    {"", "*out = *new int;", "'new' is not supported"},
    {"#include <vector>", "std::vector<int> v;", "std::vector is not declared"},
    {"__device__ int f(long) { return 1; }\n__device__ int f(float) { return 2; }", "f(1);",
     "ambiguous"},
    {"struct s { __device__ virtual int f() { return 1; } };", "s x;", "virtual functions"},
    {"struct s { int *p; __device__ ~s() { *p = 1; } };", "s x{out};", "destructors"},
    {"#pragma pack(1)\nstruct s { char a; int b; };", "*out = sizeof(s);", "#pragma pack"},
    {"int on_host = 1;", "*out = on_host;", "line 3: on_host is a variable of the host"},
    {"", "static_assert(sizeof(int) == 8, \"too narrow\");", "too narrow"},
    {"", "cooperative_groups::this_grid().sync();", "line 3: a barrier across the grid"},
    {"", "const int c = *out;\nc = 2;", "cannot be assigned"},
    {"template <int N> struct s { enum { v = s<N + 1>::v }; };", "*out = s<0>::v;", "deep"},
    {"template <int N> __device__ int f() { return f<N + 1>(); }", "f<0>();", "instances"},
    {"constexpr int f() { for (;;); }", "int a[f()];", "steps"},
    {"__device__ int f(int n) { return n ? f(n - 1) : 0; }", "f(2);", "recursion"},
    {"__device__ int f();", "*out = f();", "not defined as a __device__"},
    {"__device__ int f(int n) { return n; }", "f(1, 2);", "takes 1 arguments, not 2"},
    {"", "__shared__ int s[4];\nint *p = threadIdx.x ? s : out;", "line 4: one pointer is used"},
    {"", "*(int *)((size_t)out + 4) = 1;", "from an integer"},
    {"", "asm(\"trap;\");", "assembly is not supported"},
    {"", "static int calls;", "static"},
    {"", "int n = *out;\nint a[n];", "line 4: expected an integer constant"},
    {"struct s { int a : 3; };", "s x;", "bit-fields"},
    {"__device__ int count[] = {1};", "count[0]++;", "has an initial value"},
    {"#include \"mine.h\"", "", "\"mine.h\" is not found"},
    {"__device__ int f(int, int = 2);\n__device__ int f(int = 1, int) { return 0; }", "f();",
     "no f takes ()"},
    {"template <class T> struct s { struct in {}; };\ntemplate <> struct s<int>::in { int a; };",
     "s<int>::in x;", "line 2: specialising a nested struct"},
    {"class a { int i; char c; };\nstruct b : a { char d; };", "b x;", "ends in padding"},
    {"struct s { int a = 1, b = a; };", "s x{2};", "uses another member"},
    {"", "*out = sizeof \"\\u00e9\";", "the escape \\u"},
    {"#if 1", "", "has no #endif"},
    {"#if 1 / 0\n#endif", "", "not an integer constant"},
    {"#error no good", "", "#error no good"},
    {"#define F(a, b) a", "F(1);", "takes 2 arguments"},
    {"/* open", "", "comment has no end"},
    {"", "{", "never closed"},
    {"__device__ void atomicMax(float *p, float v) {}", "atomicMax((short *)out, 1);",
     "no atomicMax takes (short *, int)"},
};

const char *set_up_program(void)
{
    unsetenv("WEFT_DUMP_DIR"); /* some of these kernels are too large for any card */
    return on_cpu() ? "the CPU backend launches no kernels" : NULL;
}

TEST_EACH(a_fault_in_the_source_shows_its_line, COUNT(faulty))
{
    FAILS(launch_parts(faulty[_i].before, faulty[_i].body), WEFT_ERROR_COMPILE, faulty[_i].words);
    ck_assert_ptr_null(strstr(weft_last_error(), "_wf"));
}

static const char *const divergent[] = {
    "if (threadIdx.x < 2) __syncthreads();",
    "if (threadIdx.x > 2) return; __syncthreads();",
    "for (int i = threadIdx.x; i < 9; i += 4) *out = __shfl_sync(~0u, i, 0);",
    "for (int i = 0; i < 9; i++) { __syncthreads(); if (out[threadIdx.x]) break; }",
    "int n = 0; while (n < 9) { __syncwarp(); n += atomicAdd(out, 1); }",
    "int n = 1; if (threadIdx.x) n = 2; if (n > 1) meet();",
    "int n = 0; set(&n); *out = n && __ballot_sync(~0u, 1);",
    "int a[2] = {0, 0}; a[threadIdx.x % 2] = 1; if (a[0]) meet();",
    "if (odd(threadIdx.x)) meet();",
    "if (threadIdx.x) goto end; meet(); end:;",
};

TEST_EACH(divergence_without_warps_is_refused, t->device.is_gpu ? 0 : COUNT(divergent))
{
    FAILS(launch_parts("__device__ void meet() { __syncthreads(); } "
                       "__device__ void set(int *n) { *n = threadIdx.x; } "
                       "__device__ int odd(int n) { if (n % 2) return 1; return 0; }",
                       divergent[_i]),
          WEFT_ERROR_UNSUPPORTED, "only some threads");
}

static const char *const lockstep[] = {
    "__shared__ int s[8]; volatile int *v = s; if (threadIdx.x < 2) v[threadIdx.x] += v[3];",
    "volatile __shared__ int s[8]; s[threadIdx.x] += s[threadIdx.x + 1];",
    "volatile __shared__ int go; if (threadIdx.x == 3) go = 1; while (!go);",
    "__shared__ struct { volatile int go; } s; s.go = threadIdx.x;",
};

TEST_EACH(lockstep_without_warps_is_refused, t->device.is_gpu ? 0 : COUNT(lockstep))
{
    FAILS(launch_parts("", lockstep[_i]), WEFT_ERROR_UNSUPPORTED, "drop the volatile");
}

TEST_IF(variables_must_fit_a_processors_stack, !t->device.is_gpu)
{
    FAILS(launch_parts("__device__ int f(int i) { int a[1 << 20] = {0}; a[i] = 1; return a[1]; }",
                       "*out = f(*out);"),
          WEFT_ERROR_UNSUPPORTED, "use smaller blocks");
}

TEST(the_corners_of_c_keep_their_meaning)
{
    OK(launch_parts("\xEF\xBB\xBF#define TWICE(f, x) f(f(x))\r\n#define NEXT(x) \\\r\n ((x) + 1)\n"
                    "#define out out\n#define LIST(a, ...) {a, ##__VA_ARGS__}\n#define NAME(x) #x\n"
                    "#ifdef NOTHING\nit's not C\n#elif 1 << 3 == 010 ? !0 : 0\n"
                    "typedef int *handle, pair[2];\n#endif\n"
                    "static const char *host_only = \"text\";\nconstexpr unsigned N = 2u * 3;\n"
                    "extern \"C\" {\nunion bits { float f; int i; };\n}",
                    "__shared__ pair both; handle near = both, far = out, *where = &far;\n"
                    "int one[] = LIST(1), many[N] = LIST(1, 2, 3); bits b; b.f = 1.0f;\n"
                    "if (threadIdx.x == 0) *near = TWICE(NEXT, 5);\n"
                    "for (int i = 0; i < 2; i++) { if (blockIdx.x) break; __syncthreads(); }\n"
                    "if (threadIdx.x != 3) return;\n"
                    "do (*where)[0] = both[0]; while (false);\n"
                    "out[1] = sizeof one + sizeof many + sizeof(float3) + sizeof NAME(a  + b);\n"
                    "assert(out); memset(one, 0, 4); memcpy(one, &b, 4);\n"
                    "out[2] = (*one >> 23) + pow(2, threadIdx.x) + fma(b.f, 2, __mul24(3, 4));\n"
                    "out[3] = int(2.5) + (1ULL << 40 > 1 ? many[2] : 0);"));
    ck_assert(memcmp(result, (int32_t[]){7, 4 + 24 + 12 + 6, 127 + 8 + 14, 5}, sizeof result) == 0);
}

TEST(blocks_may_meet_different_numbers_of_barriers)
{
    weft_array out = weft_host(memset(result, 0, sizeof result), WEFT_I32, WEFT_SHAPE(4));
    OK(weft_launch(ctx,
                   "__global__ void k(int *out, int n) { __shared__ int s[4];"
                   "    if (blockIdx.x == 3) return;"
                   "    for (int i = blockIdx.x; i < n; i += gridDim.x) {"
                   "        s[threadIdx.x] = i + threadIdx.x; __syncthreads();"
                   "        if (threadIdx.x == 0) out[blockIdx.x] += s[3];"
                   "        __syncthreads(); } }",
                   "k", WEFT_SHAPE(4), WEFT_SHAPE(4), 2, (weft_array[]){out, weft_int(6)}, NULL));
    ck_assert(memcmp(result, (int32_t[]){3 + 7, 4 + 8, 5, 0}, sizeof result) == 0);
}

static char *repeated(const char *piece, int times)
{
    char *text = case_memory(t, strlen(piece) * times + 1);
    for (char *end = text; times-- > 0;)
        end = stpcpy(end, piece);
    return text;
}

TEST(size_and_nesting_have_limits)
{
    REFUSED(launch(repeated(" ", WEFT_MAX_SOURCE_BYTES + 1), NULL), "longer than");
    FAILS(launch_parts("", repeated("- ", 100000)), WEFT_ERROR_COMPILE, "nests more than");
    FAILS(launch_parts("", repeated("while (1) ", 50000)), WEFT_ERROR_COMPILE, "nests more than");
    FAILS(launch_parts(repeated("#if 1\n", 1000), ""), WEFT_ERROR_COMPILE, "nests more than");
    FAILS(launch_parts("#define D(x) x x x x x x x x x x", "D(D(D(D(D(D(D(D(D(D(1))))))))))"),
          WEFT_ERROR_COMPILE, "too large");
}

TEST(arguments_must_fit_their_parameters)
{
    const char *source = "__constant__ int table[2]; __global__ void k(float *x, unsigned char n, "
                         "int2 p) { if (x) *x = table[n]; }";
    float x = 1;
    weft_array pair = weft_host((int32_t[]){3, 4}, WEFT_I32, WEFT_SHAPE(2));
    weft_array good[] = {weft_host(&x, WEFT_F32, WEFT_SCALAR), weft_real(1), pair, pair};
    weft_launch_options options = {.variables = (const char *[]){"table"}, .variable_count = 1};
    const struct {
        int place;
        weft_array argument;
        const char *words;
    } bad[] = {{0, pair, "x holds f32"},
               {0, weft_int(1), "x needs an array"},
               {1, weft_int(256), "256 is out of range for n"},
               {1, weft_int(-1), "out of range"},
               {1, weft_real(0.5), "n is an integer"},
               {1, weft_complex(1, 1), "complex"},
               {2, weft_slice(pair, 0, 0, 1, 1), "its size (8)"},
               {3, weft_slice(pair, 0, 0, 1, 1), "table has 8 bytes"}};
    weft_shape one = WEFT_SHAPE(1);
    for (int i = 0; i < COUNT(bad); i++) {
        weft_array arguments[COUNT(good)];
        memcpy(arguments, good, sizeof good);
        arguments[bad[i].place] = bad[i].argument;
        REFUSED(weft_launch(ctx, source, "k", one, one, 4, arguments, &options), bad[i].words);
    }
    REFUSED(weft_launch(ctx, source, "k", one, one, 3, good, NULL), "uses table");
    REFUSED(weft_launch(ctx, source, "k", one, one, 4, good, NULL), "takes 3 arguments, not 4");
    REFUSED(weft_launch(ctx, source, "j", one, one, 4, good, &options),
            "no __global__ function \"j\"");
    REFUSED(weft_launch(ctx, source, "k", one, WEFT_SHAPE(64, 64), 4, good, &options), "at most");
    REFUSED(weft_launch(ctx, source, "k", WEFT_SHAPE(1, 65536), one, 4, good, &options), "its y");
    OK(weft_launch(ctx, source, "k", WEFT_SHAPE(0), one, 4, good, &options));
    ck_assert(x == 1);

    int64_t built = counter(WEFT_KERNELS_BUILT);
    OK(weft_launch(ctx, source, "k", one, one, 4, good, &options));
    good[0] = weft_int(0);
    OK(weft_launch(ctx, source, "k", one, one, 4, good, &options));
    ck_assert(x == 4 && counter(WEFT_KERNELS_BUILT) == built);
}

TEST(nothing_that_is_passed_is_lost)
{
    weft_array out = weft_host(result, WEFT_I32, WEFT_SHAPE(4));
    weft_array both[] = {out, weft_slice(out, 0, 0, 2, 1)};
    weft_shape one = WEFT_SHAPE(1);
    weft_launch_options options = {.variables = (const char *[]){"c"}, .variable_count = 1};
    REFUSED(weft_launch(ctx,
                        "__constant__ int c[2] = {1, 2}; __global__ void k(int *x) { *x = *c; }",
                        "k", one, one, 2, both, &options),
            "has an initial value");
    REFUSED(weft_launch(ctx, "__global__ void k(int *x, int *y) { *x = 1; }", "k", one, one, 2,
                        both, NULL),
            "x and y overlap");
    REFUSED(launch_parts("extern __shared__ int s[];", "*s = 1;"), "options->shared_bytes");
}

TEST(other_ways_to_fail)
{
    weft_launch_options opencl = {.language = WEFT_LANGUAGE_OPENCL};
    FAILS(launch("kernel void k(global int *out)\n{\n    *out = oops;\n}", &opencl),
          WEFT_ERROR_COMPILE, "line 3");
    FAILS(launch("kernel void k(image2d_t out) {}", &opencl), WEFT_ERROR_COMPILE, "images");
    REFUSED(launch("void k(global int *out) {}", &opencl), "no kernel function");
    FAILS(launch("__global__ void k(int **out) {}", NULL), WEFT_ERROR_COMPILE, "holds pointers");
    FAILS(launch_parts(
              "", "__shared__ int s[1 << 24]; s[*out] = 1; __syncthreads(); *out = s[out[1]];"),
          t->device.is_gpu ? WEFT_ERROR_COMPILE : WEFT_ERROR_UNSUPPORTED,
          t->device.is_gpu ? "shared" : "local memory");
    REFUSED(launch("", &(weft_launch_options){.shared_bytes = INT32_MAX}), "shared_bytes");
    REFUSED(launch(NULL, NULL), "source is NULL");

    weft_context *cpu = NULL;
    OK(weft_open("cpu", &cpu));
    FAILS(weft_launch(cpu, "", "k", WEFT_SHAPE(1), WEFT_SHAPE(1), 0, NULL, NULL),
          WEFT_ERROR_UNSUPPORTED, "need a device");
    weft_close(cpu);
}
