/* Philox4x32-10. A block's 16 bytes are integers as they are. A uniform float is the top bits of a
 * word of its own size, and two such words give two normal numbers by Box and Muller's method. */
#include <math.h>

#include "cpu/move/element.h"

enum { BLOCK_BYTES = WF_RANDOM_BLOCK_BYTES, ROUNDS = 10 };

typedef union {
    uint32_t u32[4];
    uint64_t u64[2];
    float f32[4];
    double f64[2];
    char bytes[BLOCK_BYTES];
} block;

static block philox(uint64_t number, uint64_t stream, uint64_t seed)
{
    block b = {.u64 = {number, stream}};
    uint32_t key[] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t first = UINT64_C(0xd2511f53) * b.u32[0];
        uint64_t second = UINT64_C(0xcd9e8d57) * b.u32[2];
        b = (block){.u32 = {(uint32_t)(second >> 32) ^ b.u32[1] ^ key[0], (uint32_t)second,
                            (uint32_t)(first >> 32) ^ b.u32[3] ^ key[1], (uint32_t)first}};
        key[0] += 0x9e3779b9;
        key[1] += 0xbb67ae85;
    }
    return b;
}

/* `size` is in (0, 1] and `turns` in [0, 1]. */
static void box_muller(double size, double turns, double *pair)
{
    const double two_pi = 6.283185307179586;
    double radius = sqrt(-2 * log(size));
    pair[0] = radius * cos(two_pi * turns);
    pair[1] = radius * sin(two_pi * turns);
}

static block elements_of(block b, const random_problem *p)
{
    block result = b;
    if (p->out.dtype == WEFT_F64 && p->normal) {
        box_muller(((double)b.u64[0] + 0.5) * 0x1p-64, (double)b.u64[1] * 0x1p-64, result.f64);
    } else if (p->out.dtype == WEFT_F64) {
        for (int i = 0; i < 2; i++)
            result.f64[i] = (double)(int64_t)(b.u64[i] >> 11) * 0x1p-53;
    } else if (p->normal) {
        for (int i = 0; i < 4; i += 2) {
            double pair[2];
            box_muller(((float)b.u32[i] + 0.5F) * 0x1p-32, (float)b.u32[i + 1] * 0x1p-32, pair);
            result.f32[i] = (float)pair[0];
            result.f32[i + 1] = (float)pair[1];
        }
    } else if (p->out.dtype == WEFT_F32) {
        for (int i = 0; i < 4; i++)
            result.f32[i] = (float)(b.u32[i] & ~(UINT32_MAX >> p->bits)) * 0x1p-32F;
    }
    return result;
}

WF_ACCEPTS_ALL(wf_cpu_random, random)

weft_status wf_cpu_random_run(weft_context *ctx, const random_problem *problem)
{
    char *out = bytes_of(&problem->out);
    int64_t element = weft_dtype_size(problem->out.dtype);
    int64_t bytes = problem->out.shape[0] * element;
    int64_t skipped = problem->skipped * element;
    uint64_t rounds = *(const uint64_t *)wf_data(&problem->rounds);
    uint64_t first = problem->block + rounds * problem->block_pace;
    uint64_t stream = problem->stream + rounds * problem->stream_pace;
    int threads = wf_threads(ctx, 8 * bytes);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t at = -skipped; at < bytes; at += BLOCK_BYTES) {
        uint64_t number = first + (uint64_t)(at + skipped) / BLOCK_BYTES;
        block b = elements_of(philox(number, stream, problem->seed), problem);
        int64_t from = wf_max(at, 0);
        int64_t count = wf_min(at + BLOCK_BYTES, bytes) - from;
        if (count == BLOCK_BYTES)
            memcpy(out + at, &b, BLOCK_BYTES);
        else
            memcpy(out + from, b.bytes + (from - at), (size_t)count);
    }
    return WEFT_OK;
}
