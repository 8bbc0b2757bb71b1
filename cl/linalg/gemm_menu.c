/* A default tile has at most four warps, and fits 32 KiB of local memory in every operand order. */
#include "cl/linalg/gemm_menu.h"

/* ---- Matrix units */

typedef struct {
    const char *target;
    int doubles, singles[WEFT_PRECISION_TF32 + 1], halves; /* an mma_kind each */
} matrix_units;

/* On sm_90 the units for doubles outrun plain arithmetic in floats, so they serve strict F32 too.
 * NVIDIA's other cards accept those instructions, but only the ones for computing centres run them
 * at speed, or gain by the split's three products. AMD's cards for graphics have units for halves
 * only, from gfx11 on. */
static const matrix_units gemm_units[] = {
    {"sm_80", MMA_F64, {MMA_PLAIN, MMA_SPLIT, MMA_TF32}, MMA_F16},
    {"sm_90", MMA_F64, {MMA_F64, MMA_SPLIT, MMA_TF32}, MMA_F16},
    {"sm_100", MMA_F64, {MMA_PLAIN, MMA_SPLIT, MMA_TF32}, MMA_F16},
    {"sm_103", MMA_PLAIN, {MMA_PLAIN, MMA_SPLIT, MMA_TF32}, MMA_F16},
    {"sm_80+", MMA_PLAIN, {MMA_PLAIN, MMA_PLAIN, MMA_TF32}, MMA_F16},
    {"gfx908", MMA_PLAIN, {MMA_F32, MMA_F32, MMA_F32}, MMA_F16},
    {"gfx90a", MMA_F64, {MMA_F32, MMA_F32, MMA_F32}, MMA_F16},
    {"gfx940+", MMA_F64, {MMA_F32, MMA_F32, MMA_F32}, MMA_F16},
    {"gfx1010+", MMA_PLAIN, {MMA_PLAIN, MMA_PLAIN, MMA_PLAIN}, MMA_PLAIN},
    {"gfx1100+", MMA_PLAIN, {MMA_PLAIN, MMA_PLAIN, MMA_PLAIN}, MMA_F16},
    {"default", MMA_PLAIN, {MMA_PLAIN, MMA_PLAIN, MMA_PLAIN}, MMA_PLAIN}};

static mma_kind kind_for(const matrix_units *units, const gemm_problem *problem)
{
    weft_dtype dtype = (weft_dtype)problem->a.dtype;
    if (wf_is_integer(dtype) || !wf_present(&problem->b))
        return MMA_PLAIN;
    return (mma_kind)(dtype == WEFT_F16      ? units->halves
                      : wf_needs_fp64(dtype) ? units->doubles
                                             : units->singles[problem->precision]);
}

mma_kind wf_native_mma(weft_context *ctx, const gemm_problem *problem)
{
    return kind_for(WF_TUNED(ctx, gemm_units), problem);
}

mma_kind wf_emulated_mma(const gemm_problem *problem)
{
    static const matrix_units all = {"", MMA_F64, {MMA_F32, MMA_SPLIT, MMA_TF32}, MMA_F16};
    return kind_for(&all, problem);
}

/* ---- Tiles, with the fields of tile_shape in its order */

/* clang-format off */
static const tile_menu gemm_f64[] = {
    {"sm_90", {{128, 128, 16,  64, 32, 4,  4, 1, 1, 0,  1, 132},
               {128,  64,  8,  64, 32, 4,  6, 1, 1, 0,  2, 124},
               {128,  64, 16,  32, 32, 4,  5, 1, 1, 0,  1, 120},
               { 96, 160, 16,  48, 40, 4,  4, 1, 1, 0,  1, 126},
               { 96,  96, 16,  48, 48, 4,  3, 1, 0, 0,  2, 100},
               { 64,  64, 16,  32, 32, 8,  3, 1, 0, 0,  3, 110},
               { 64,  32, 32,  16, 16, 8,  4, 0, 0, 0,  2,  70},
               {128,  72,  8,  32, 72, 4,  6, 1, 1, 0,  2, 105},
               { 48, 128,  8,  48, 32, 8,  4, 0, 0, 0,  3,  96},
               { 80,  64, 16,  80, 16, 8,  3, 0, 0, 1,  3,  95},
               {128,  24, 16,  16, 24, 8,  4, 0, 0, 2,  2,  60},
               {128,  24,  8,  16, 24, 8,  4, 0, 0, 2,  4,  54},
               { 32, 128, 16,  32, 32, 8,  3, 0, 0, 1,  2,  66},
               { 32,  32, 16,  16, 16, 8,  3, 0, 0, 0,  6,  48}}},
    {"default", {{64, 64, 8,  32, 32, 4,  2, 1, 0, 0,  2, 64}}}};

static const tile_menu gemm_c128[] = {
    {"sm_90", {{128, 64, 16,  32, 32, 4,  3, 1, 0, 0,  1, 28},
               { 64, 64,  8,  32, 32, 8,  4, 0, 0, 0,  2, 27},
               { 32, 32,  8,  16, 16, 8,  4, 0, 0, 0,  4, 22}}},
    {"default", {{32, 32, 8,  16, 16, 4,  2, 1, 0, 0,  2, 16}}}};

static const tile_menu gemm_f32[] = {
    {"sm_90", {{ 64,  64, 32,  32, 32, 8,  3, 0, 0, 0,  3, 120},
               { 32,  32, 16,  16, 16, 8,  3, 0, 0, 0,  6,  60},
               {128,  24, 16,  32, 24, 8,  3, 0, 0, 2,  4,  88},
               { 32, 128, 16,  32, 32, 8,  3, 0, 0, 1,  3,  88}}},
    {"default", {{64, 64, 16,  32, 32, 4,  2, 1, 0, 0,  2, 64}}}};

static const tile_menu gemm_c64[] = {
    {"sm_90", {{64, 64, 16,  32, 32, 4,  3, 1, 0, 0,  2, 28},
               {32, 32, 16,  16, 16, 8,  3, 0, 0, 0,  4, 22}}},
    {"default", {{32, 32, 16,  16, 16, 4,  2, 1, 0, 0,  2, 16}}}};

static const tile_menu gemm_split[] = {
    {"sm_90", {{128, 128, 32,  64, 32, 16,  5, 0, 1, 0,  1, 155},
               { 64,  64, 32,  32, 32, 32,  3, 0, 0, 0,  3, 120}}},
    {"default", {{64, 64, 16,  32, 32, 16,  3, 0, 0, 0,  2, 64}}}};

static const tile_menu gemm_tf32[] = {
    {"sm_90", {{128, 256, 32,  64, 64, 8,  4, 0, 1, 0,  1, 390},
               {128, 128, 32,  64, 64, 8,  3, 0, 0, 0,  2, 340},
               { 64,  64, 32,  32, 32, 8,  3, 0, 0, 0,  4, 220}}},
    {"default", {{64, 64, 16,  32, 32, 8,  3, 0, 0, 0,  2, 64}}}};

static const tile_menu gemm_complex_tf32[] = {
    {"sm_90", {{64, 64, 16,  32, 32, 8,  3, 0, 0, 0,  2, 40}}},
    {"default", {{32, 32, 16,  16, 16, 8,  3, 0, 0, 0,  2, 16}}}};

static const tile_menu gemm_f16[] = {
    {"sm_90", {{128, 128, 32,  64, 64, 16,  4, 0, 0, 0,  2, 540},
               { 64,  64, 32,  32, 32, 16,  4, 0, 0, 0,  4, 350}}},
    {"default", {{64, 64, 32,  32, 32, 16,  2, 0, 0, 0,  2, 64}}}};

/* Plain arithmetic, by the bytes in an element. From gfx1010 on a wave has half the lanes, and takes
 * half as much of a tile, so that its sums stay in registers. */
static const tile_menu gemm_plain_4[] = {
    {"nvidia", {{128, 128, 8,  64, 32, 1,  3, 1, 0, 0,  2, 90},
                { 64,  64, 8,  32, 32, 1,  3, 1, 0, 0,  4, 70}}},
    {"amd", {{128, 128, 8,  64, 64, 1,  2, 1, 0, 0,  2, 50},
             { 64,  64, 8,  32, 32, 1,  2, 1, 0, 0,  4, 40}}},
    {"gfx1010+", {{128, 128, 8,  64, 32, 1,  2, 1, 0, 0,  2, 50},
                  { 64,  64, 8,  32, 32, 1,  2, 1, 0, 0,  4, 40}}},
    {"pocl", {{32, 32, 4,  32, 16, 4,  2, 0, 0, 0,  1, 8}}},
    {"default", {{64, 64, 8,  32, 32, 1,  2, 1, 0, 0,  2, 32}}}};

static const tile_menu gemm_plain_8[] = {
    {"gfx1010+", {{64, 64, 8,  32, 16, 1,  2, 1, 0, 0,  2, 32}}},
    {"pocl", {{32, 16, 4,  16, 16, 4,  2, 0, 0, 0,  1, 4}}},
    {"default", {{64, 64, 8,  32, 32, 1,  2, 1, 0, 0,  2, 32}}}};

static const tile_menu gemm_plain_16[] = {
    {"pocl", {{32, 16, 4,  16, 16, 4,  2, 0, 0, 0,  1, 2}}},
    {"default", {{32, 32, 8,  16, 16, 1,  2, 1, 0, 0,  2, 8}}}};
/* clang-format on */

const tile_menu *wf_tile_menu(weft_context *ctx, mma_kind kind, weft_dtype dtype)
{
    int64_t bytes = weft_dtype_size(dtype);
    if (kind == MMA_PLAIN)
        return bytes == 4   ? WF_TUNED(ctx, gemm_plain_4)
               : bytes == 8 ? WF_TUNED(ctx, gemm_plain_8)
                            : WF_TUNED(ctx, gemm_plain_16);
    if (kind == MMA_F16)
        return WF_TUNED(ctx, gemm_f16);
    if (kind == MMA_SPLIT || kind == MMA_TF32)
        return dtype == WEFT_C64   ? WF_TUNED(ctx, gemm_complex_tf32)
               : kind == MMA_SPLIT ? WF_TUNED(ctx, gemm_split)
                                   : WF_TUNED(ctx, gemm_tf32);
    return dtype == WEFT_F32   ? WF_TUNED(ctx, gemm_f32)
           : dtype == WEFT_F64 ? WF_TUNED(ctx, gemm_f64)
           : dtype == WEFT_C64 ? WF_TUNED(ctx, gemm_c64)
                               : WF_TUNED(ctx, gemm_c128);
}
