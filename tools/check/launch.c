/* Users' kernels in CUDA C and OpenCL C: the examples, and tools/check/kernels. */
#include <math.h>
#include <string.h>

#include "tools/check/families.h"

/* Path, text, path, text, ..., NULL. */
extern const char *const case_kernels[];

#define ARGUMENTS(...) COUNT(((weft_array[]){__VA_ARGS__})), ((weft_array[]){__VA_ARGS__})

static const char *text_of(const char *file)
{
    const char *const *entry = case_kernels;
    while (strcmp(strrchr(*entry, '/') + 1, file) != 0)
        entry += 2;
    return entry[1];
}

static bool begin(test_case *t, const char *name)
{
    if (!case_begin(t, "launch %s", name))
        return false;
    if (strcmp(t->device.id, "cpu") == 0)
        case_skip(t, "the CPU backend launches no kernels");
    if (strstr(name, "OpenCL") && strncmp(t->device.id, "cuda", strlen("cuda")) == 0)
        case_skip(t, "CUDA does not read OpenCL C");
    if (strstr(name, "lanes") && !t->device.has_fp64)
        case_skip(t, "no fp64");
    if (t->skipped_for)
        case_end(t);
    return !t->skipped_for;
}

static sample *zeros(test_case *t, weft_dtype dtype, int64_t count)
{
    sample *s = sample_new(t, dtype, WEFT_SHAPE(count), LAYOUT_OFFSET);
    sample_fill(t, s, 0);
    return s;
}

static void square(test_case *t)
{
    if (!begin(t, "square, in each layout"))
        return;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        sample *x = sample_new(t, WEFT_F32, WEFT_SHAPE(7, 111), kind);
        sample *y = sample_new(t, WEFT_F32, WEFT_SHAPE(7, 111), (kind + 1) % LAYOUT_COUNT);
        number *expected = case_numbers(t, x->count);
        for (int i = 0; i < x->count; i++)
            expected[i] = x->values[i] * x->values[i];
        for (int in_place = 0; in_place < 2; in_place++) {
            expect_unchanged(t, x);
            expect_ok(t, weft_launch(
                             t->ctx, text_of("square.cu"), "square", WEFT_SHAPE(2), WEFT_SHAPE(64),
                             ARGUMENTS(x->array, (in_place ? x : y)->array, weft_int(x->count)),
                             NULL));
            expect_values(t, in_place ? x : y, expected, epsilon(WEFT_F32));
        }
    }
    case_end(t);
}

static void product(test_case *t)
{
    enum { M = 33, N = 47, K = 50 };
    if (!begin(t, "tiled product"))
        return;
    sample *a = sample_new(t, WEFT_F32, WEFT_SHAPE(M, K), LAYOUT_OFFSET);
    sample *b = sample_new(t, WEFT_F32, WEFT_SHAPE(K, N), LAYOUT_PACKED);
    sample *c = sample_new(t, WEFT_F32, WEFT_SHAPE(M, N), LAYOUT_PACKED);
    number *expected = case_numbers(t, c->count);
    for (int i = 0; i < M * N * K; i++)
        expected[i / K] += a->values[i / K / N * K + i % K] * b->values[i % K * N + i / K % N];
    expect_ok(t, weft_launch(
                     t->ctx, text_of("product.cu"), "product", WEFT_SHAPE(3, 3), WEFT_SHAPE(16, 16),
                     ARGUMENTS(a->array, b->array, c->array, weft_int(M), weft_int(N), weft_int(K)),
                     NULL));
    expect_values(t, c, expected, K * K * epsilon(WEFT_F32) / 2);
    case_end(t);
}

static void number_cells(test_case *t)
{
    const int64_t first = INT64_C(1) << 40;
    if (!begin(t, "indices in three dimensions"))
        return;
    sample *cells = sample_new(t, WEFT_I64, WEFT_SHAPE(5, 7, 19), LAYOUT_OFFSET);
    number *expected = case_numbers(t, cells->count);
    for (int i = 0; i < cells->count; i++)
        expected[i] = first + i;
    expect_ok(t, weft_launch(t->ctx, text_of("number_cells.cu"), "number_cells",
                             WEFT_SHAPE(3, 2, 3), WEFT_SHAPE(8, 4, 2),
                             ARGUMENTS(cells->array,
                                       weft_host((int[]){19, 7, 5}, WEFT_U32, WEFT_SHAPE(3)),
                                       weft_int(first)),
                             NULL));
    expect_values(t, cells, expected, 0);
    case_end(t);
}

static void keep_positive(test_case *t)
{
    enum { LENGTH = 1000 };
    if (!begin(t, "warp-aggregated atomics"))
        return;
    sample *in = sample_new(t, WEFT_F32, WEFT_SHAPE(LENGTH), LAYOUT_PACKED);
    sample *out = zeros(t, WEFT_F32, LENGTH);
    sample *count = zeros(t, WEFT_I32, 1);
    weft_status status = weft_launch(
        t->ctx, text_of("keep_positive.cu"), "keep_positive", WEFT_SHAPE(4), WEFT_SHAPE(256),
        ARGUMENTS(in->array, weft_int(LENGTH), out->array, count->array), NULL);
    if (!t->device.is_gpu || status == WEFT_ERROR_UNSUPPORTED) {
        expect_error(t, status, WEFT_ERROR_UNSUPPORTED, "__activemask");
    } else if (expect_ok(t, status)) {
        const number *kept = sample_read(t, out);
        number positive = 0;
        number lost = 0; /* exact, as the values are floats under 1 */
        for (int i = 0; i < LENGTH; i++) {
            positive += creall(in->values[i]) > 0;
            lost += fmaxl(creall(in->values[i]), 0) - kept[i];
        }
        expect_values(t, count, &positive, 0);
        expect(t, lost == 0, "the kept values are not the positive ones");
    }
    case_end(t);
}

static void spaces(test_case *t)
{
    struct {
        char tag;
        float scale;
        int64_t shift;
    } settings = {'a', 2, 1000};
    if (!begin(t, "address spaces"))
        return;
    sample *in = zeros(t, WEFT_F32, 8);
    sample *out = zeros(t, WEFT_F32, 5);
    sample *calls = zeros(t, WEFT_U32, 1);
    for (int i = 0; i < 8; i++)
        in->values[i] = i + 1;
    sample_write(t, in);
    weft_launch_options options = {
        .shared_bytes = 32, .variables = (const char *[]){"calls", "offsets"}, .variable_count = 2};
    expect_ok(t, weft_launch(
                     t->ctx, text_of("features.cu"), "spaces", WEFT_SHAPE(1), WEFT_SHAPE(64),
                     ARGUMENTS(in->array, out->array,
                               weft_host(&settings, WEFT_U8, WEFT_SHAPE(sizeof settings)),
                               weft_int(1), calls->array,
                               weft_host_const((float[]){10, 20, 30, 40}, WEFT_F32, WEFT_SHAPE(4))),
                     &options));
    expect_values(t, out, (number[]){1020, 1052, 1058, 1004, 1200}, 0);
    expect_values(t, calls, (number[]){64}, 0);
    case_end(t);
}

static void lanes(test_case *t)
{
    enum { THREADS = 64, EACH = 12 };
    if (!begin(t, "lanes"))
        return;
    sample *out = zeros(t, WEFT_I64, THREADS * EACH);
    number *expected = case_numbers(t, out->count);
    for (int me = 0; me < THREADS; me++) {
        int lane = me % 32;
        const int64_t values[EACH] = {me - lane + 5,
                                      (INT64_C(1) << 40) + (me & ~7) + (me + 1) % 8,
                                      me % 16 < 3 ? me : me - 3,
                                      lane < 30 ? me + 2 : me,
                                      me ^ 9,
                                      me < 32 ? 0x49249249 : 0x92492492,
                                      me < 32 ? 2 : 1,
                                      UINT32_MAX,
                                      (INT64_C(1) << lane) - 1,
                                      113,
                                      ffs(me) + 100 * __builtin_popcount(me) +
                                          10000 * (me ? __builtin_clz(me) : 32),
                                      THREADS * (THREADS - 1) / 2};
        for (int i = 0; i < EACH; i++)
            expected[me * EACH + i] = values[i];
    }
    expect_ok(t, weft_launch(t->ctx, text_of("features.cu"), "lanes", WEFT_SHAPE(1),
                             WEFT_SHAPE(THREADS), ARGUMENTS(out->array), NULL));
    expect_values(t, out, expected, 0);
    case_end(t);
}

static void atomics(test_case *t)
{
    enum { THREADS = 3 * 64 };
    if (!begin(t, "atomics"))
        return;
    sample *sums = zeros(t, WEFT_F32, 2);
    sample *ints = zeros(t, WEFT_I32, 5);
    sample *wide = zeros(t, WEFT_U64, 1);
    expect_ok(t,
              weft_launch(t->ctx, text_of("features.cu"), "atomics", WEFT_SHAPE(3), WEFT_SHAPE(64),
                          ARGUMENTS(sums->array, ints->array, wide->array), NULL));
    expect_values(t, sums, (number[]){THREADS * (THREADS - 1) / 2.0, THREADS / 2.0}, 0);
    expect_values(t, ints,
                  (number[]){THREADS - 1, 1 - THREADS, -2 * THREADS, (1 << 30) - 1, THREADS % 10},
                  0);
    expect_values(t, wide, (number[]){THREADS * 0x1p33}, 0);
    case_end(t);
}

static void mathematics(test_case *t)
{
    enum { THREADS = 64 };
    if (!begin(t, "vectors and functions"))
        return;
    sample *in = sample_new(t, WEFT_F32, WEFT_SHAPE(THREADS, 3), LAYOUT_OFFSET);
    sample *out = zeros(t, WEFT_F32, 4 * THREADS); /* not aligned for a float4 */
    number *expected = case_numbers(t, out->count);
    for (int i = 0; i < THREADS; i++) {
        long double x = creall(in->values[3 * i]);
        long double y = creall(in->values[3 * i + 1]);
        long double z = creall(in->values[3 * i + 2]);
        const number values[] = {hypotl(x, y), sinl(z) - cosl(z) * cosl(z),
                                 fmaxl(x, fminl(y, 0.25)) - 1, fmaxl(expl(x), 1)};
        memcpy(expected + 4 * i, values, sizeof values);
    }
    expect_ok(t, weft_launch(t->ctx, text_of("features.cu"), "mathematics", WEFT_SHAPE(1),
                             WEFT_SHAPE(THREADS), ARGUMENTS(in->array, out->array), NULL));
    expect_values(t, out, expected, 16 * epsilon(WEFT_F32)); /* OpenCL allows pow 16 ulp */
    case_end(t);
}

/* The place of each value in a stable ascending sort. */
static int rank_of(const sample *s, int index)
{
    int rank = 0;
    for (int i = 0; i < s->count; i++)
        rank += creall(s->values[i]) < creall(s->values[index]) ||
                (s->values[i] == s->values[index] && i < index);
    return rank;
}

static void groups(test_case *t)
{
    enum { THREADS = 25 * 3, KEYS = 277 };
    if (!begin(t, "group scan, reduce and sort"))
        return;
    sample *in = sample_new(t, WEFT_F32, WEFT_SHAPE(KEYS), LAYOUT_PACKED);
    sample *out = zeros(t, WEFT_F32, 3 * THREADS);
    sample *order = zeros(t, WEFT_I32, KEYS);
    number *expected = case_numbers(t, out->count);
    number *places = case_numbers(t, KEYS);
    long double largest = -INFINITY;
    for (int i = 0; i < KEYS; i++) {
        in->values[i] = case_below(t, 100) - 120;
        largest = i < THREADS ? fmaxl(largest, creall(in->values[i])) : largest;
    }
    sample_write(t, in);
    for (int i = 0; i < KEYS; i++)
        places[rank_of(in, i)] = i;
    for (int i = 0; i < THREADS; i++) {
        expected[3 * i] = largest;
        expected[3 * i + 1] = in->values[i] + (i ? expected[3 * i - 2] : 0);
        expected[3 * i + 2] = i * (i - 1) / 2.0;
    }
    expect_ok(t, weft_launch(t->ctx, text_of("features.cu"), "groups", WEFT_SHAPE(1),
                             WEFT_SHAPE(25, 3),
                             ARGUMENTS(in->array, out->array, order->array, weft_int(KEYS)), NULL));
    expect_values(t, out, expected, 0);
    expect_values(t, order, places, 0);
    case_end(t);
}

static void opencl(test_case *t)
{
    enum { KEYS = 50 };
    if (!begin(t, "OpenCL C"))
        return;
    sample *in = sample_new(t, WEFT_F32, WEFT_SHAPE(KEYS), LAYOUT_OFFSET);
    sample *out = zeros(t, WEFT_F32, KEYS);
    sample *shift = sample_new(t, WEFT_F32, WEFT_SHAPE(1), LAYOUT_OFFSET);
    number *expected = case_numbers(t, KEYS);
    for (int i = 0; i < KEYS; i++)
        expected[rank_of(in, i)] = 2 * in->values[i] + 4 * shift->values[0];
    expect_ok(
        t,
        weft_launch(t->ctx, text_of("features.cl"), "sort_and_scale", WEFT_SHAPE(1), WEFT_SHAPE(64),
                    ARGUMENTS(in->array, out->array, weft_int(4 * KEYS), shift->array,
                              weft_int(KEYS), weft_host((float[]){4, 2}, WEFT_F32, WEFT_SHAPE(2))),
                    &(weft_launch_options){.language = WEFT_LANGUAGE_OPENCL}));
    expect_values(t, out, expected, 6 * epsilon(WEFT_F32));
    case_end(t);
}

/* AMD's runtime reports 256 work-items to a group, but can do more. */
static void largest_blocks(test_case *t, bool is_cuda)
{
    enum { BLOCK = 1024, BLOCKS = 3 };
    if (!begin(t, is_cuda ? "blocks of 1024" : "OpenCL C, groups of 1024"))
        return;
    if (t->device.max_work_items < BLOCK && strcmp(t->device.vendor, "amd") != 0)
        case_skip(t, "the device's groups are smaller");
    sample *in = sample_new(t, WEFT_I32, WEFT_SHAPE(BLOCKS, BLOCK), LAYOUT_OFFSET);
    sample *out = zeros(t, WEFT_I32, in->count);
    number *expected = case_numbers(t, in->count);
    for (int i = 0; i < in->count; i++) {
        const number *block = in->values + i / BLOCK * BLOCK;
        expected[i] = 3 * block[BLOCK - 1 - i % BLOCK];
        expected[i] += is_cuda ? block[BLOCK - 1 - ((i + 1) % BLOCK ^ 1)] : in->count + BLOCKS;
        for (int other = 0; is_cuda && other < BLOCK; other++)
            expected[i] += block[other];
    }
    weft_launch_options options = {.language = is_cuda ? WEFT_LANGUAGE_CUDA : WEFT_LANGUAGE_OPENCL};
    expect_ok(t, weft_launch(t->ctx, text_of(is_cuda ? "sizes.cu" : "features.cl"), "exchange",
                             WEFT_SHAPE(BLOCKS), is_cuda ? WEFT_SHAPE(64, 16) : WEFT_SHAPE(BLOCK),
                             ARGUMENTS(in->array, out->array), &options));
    expect_values(t, out, expected, 0);
    case_end(t);
}

/* AMD's runtime takes fewer in one launch. */
static void largest_grid(test_case *t)
{
    enum { BLOCK = 256, APART = 1 << 20, MARKS = 17, BLOCKS = (MARKS - 1) * APART + 1 };
    if (!begin(t, "2^32 threads and more"))
        return;
    sample *marks = zeros(t, WEFT_I64, 2 * (int64_t)MARKS);
    number *expected = case_numbers(t, marks->count);
    for (int64_t i = 0; i < MARKS; i++) {
        expected[2 * i] = (i * APART + 1) * BLOCK - 1;
        expected[2 * i + 1] = BLOCKS;
    }
    expect_ok(t, weft_launch(t->ctx, text_of("sizes.cu"), "mark_blocks", WEFT_SHAPE(BLOCKS),
                             WEFT_SHAPE(BLOCK), ARGUMENTS(marks->array), NULL));
    expect_values(t, marks, expected, 0);
    case_end(t);
}

void check_launch(test_case *t)
{
    square(t);
    product(t);
    number_cells(t);
    keep_positive(t);
    spaces(t);
    lanes(t);
    atomics(t);
    mathematics(t);
    groups(t);
    opencl(t);
    largest_blocks(t, true);
    largest_blocks(t, false);
    largest_grid(t);
}
