/* Copies: permutations on the device, and transfers to and from it. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "bench/harness.h"

typedef struct {
    weft_context *ctx;
    weft_array src, dst;
} job;

static void run_copy(void *argument)
{
    const job *j = argument;
    must(weft_copy(j->ctx, j->src, j->dst));
}

/* How many of some lines along each axis differ between the two views. */
static double wrong_lines(bench *b, const job *j)
{
    int wrong = 0;
    for (int along = 0; along < j->dst.rank; along++) {
        weft_array lines[] = {j->src, j->dst};
        for (int i = 0; i < 2; i++)
            for (int axis = j->dst.rank - 1; axis >= 0; axis--)
                if (axis != along)
                    lines[i] = weft_index(lines[i], axis, -1 - along % 2 * axis);
        wrong += memcmp(case_download(b, lines[0]), case_download(b, lines[1]),
                        (size_t)lines[0].shape[0] * sizeof(float)) != 0;
    }
    return wrong;
}

typedef struct {
    double log_sum;
    int count;
} mean;

static void permutation(bench *b, weft_shape shape, weft_shape axes, mean *shares)
{
    char order[WEFT_MAX_RANK + 1] = "";
    for (int i = 0; i < axes.rank; i++)
        order[i] = (char)('0' + axes.dims[i]);
    if (!case_begin(b, "permute f32 %s", order))
        return;
    shape.dims[0] /= b->small ? 8 : 1;
    job j = {b->ctx, weft_permute(case_random(b, WEFT_F32, shape), axes), {0}};
    j.dst = case_array(b, WEFT_F32, weft_shape_of(j.src));
    double seconds = time_weft(b, run_copy, NULL, &j);
    double bytes = 8.0 * (double)weft_size(j.dst);
    report_bandwidth(b, seconds, bytes);
    double wrong = wrong_lines(b, &j);
    if (wrong > 0)
        report_error(b, "wrong lines", wrong, 0);
    shares->log_sum += log(bytes / seconds / copy_bandwidth(b));
    shares->count++;
    case_end(b);
}

static void permutations(bench *b)
{
    mean shares = {0};
    for (int code = 0; code < 256; code++) {
        weft_shape axes = WEFT_AXES(code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3);
        int used = 0;
        for (int i = 0; i < 4; i++)
            used |= 1 << axes.dims[i];
        if (used == 15 && code != 0x1b) /* 0123 */
            permutation(b, WEFT_SHAPE(96, 100, 104, 108), axes, &shares);
    }
    permutation(b, WEFT_SHAPE(480, 500, 452), WEFT_AXES(2, 1, 0), &shares);
    permutation(b, WEFT_SHAPE(40, 36, 44, 42, 41), WEFT_AXES(4, 3, 2, 1, 0), &shares);
    permutation(b, WEFT_SHAPE(24, 20, 22, 21, 23, 21), WEFT_AXES(5, 4, 3, 2, 1, 0), &shares);
    if (shares.count > 1)
        printf("%d permutations: geometric mean %.3f of a plain copy\n", shares.count,
               exp(shares.log_sum / shares.count));
}

static void transfer(bench *b, bool up, bool pinned)
{
    weft_shape shape = WEFT_SHAPE(1 << 26);
    if (!case_begin(b, "%s 256 MiB, %s", up ? "upload" : "download",
                    pinned ? "pinned" : "pageable"))
        return;
    weft_array device = case_random(b, WEFT_F32, shape);
    void *data = case_download(b, device);
    weft_array host = weft_host(data, WEFT_F32, shape);
    if (pinned)
        must(weft_alloc_pinned(b->ctx, WEFT_F32, shape, &host, &data));
    job j = {b->ctx, up ? host : device, up ? device : host};
    printf("%-8s %-8s %37.1f GB/s\n", up ? "upload" : "download", pinned ? "pinned" : "pageable",
           4e-9 * (double)shape.dims[0] / time_weft(b, run_copy, NULL, &j));
    if (pinned)
        must(weft_free(b->ctx, host));
    case_end(b);
}

void run_benchmarks(bench *b)
{
    permutations(b);
    for (int i = 0; i < 4; i++)
        transfer(b, i & 1, i & 2);
}
