/* A default tile has at most four warps, and fits 32 KiB of local memory in every operand order. */
#include "cl/linalg/gemm_menu.h"

/* ---- Matrix units */

enum { STRICT, SPLIT, TF32, MODES };

typedef struct {
    const char *target;
    int doubles, singles[MODES], halves; /* an mma_kind each */
} matrix_units;

/* On sm_90 the units for doubles outrun plain arithmetic in floats, so they serve strict F32 too.
 * NVIDIA's other cards accept those instructions, but only the ones for computing centres run them
 * at speed, or gain by the split's three products. AMD's cards for graphics have units for halves
 * only, from gfx11 on. */
static const matrix_units gemm_units[] = {
    {"sm_80", .doubles = MMA_F64, .singles = {MMA_PLAIN, MMA_SPLIT, MMA_TF32}, .halves = MMA_F16},
    {"sm_90", .doubles = MMA_F64, .singles = {MMA_F64, MMA_SPLIT, MMA_TF32}, .halves = MMA_F16},
    {"sm_100", .doubles = MMA_F64, .singles = {MMA_PLAIN, MMA_SPLIT, MMA_TF32}, .halves = MMA_F16},
    {"sm_103", .doubles = MMA_PLAIN, .singles = {MMA_PLAIN, MMA_SPLIT, MMA_TF32},
     .halves = MMA_F16},
    {"sm_80+", .doubles = MMA_PLAIN, .singles = {MMA_PLAIN, MMA_PLAIN, MMA_TF32},
     .halves = MMA_F16},
    {"gfx908", .doubles = MMA_PLAIN, .singles = {MMA_F32, MMA_F32, MMA_F32}, .halves = MMA_F16},
    {"gfx90a", .doubles = MMA_F64, .singles = {MMA_F32, MMA_F32, MMA_F32}, .halves = MMA_F16},
    {"gfx940+", .doubles = MMA_F64, .singles = {MMA_F32, MMA_F32, MMA_F32}, .halves = MMA_F16},
    {"gfx1010+", .doubles = MMA_PLAIN, .singles = {MMA_PLAIN, MMA_PLAIN, MMA_PLAIN},
     .halves = MMA_PLAIN},
    {"gfx1100+", .doubles = MMA_PLAIN, .singles = {MMA_PLAIN, MMA_PLAIN, MMA_PLAIN},
     .halves = MMA_F16},
    {"default", .doubles = MMA_PLAIN, .singles = {MMA_PLAIN, MMA_PLAIN, MMA_PLAIN},
     .halves = MMA_PLAIN},
};

static mma_kind kind_for(const matrix_units *units, const gemm_problem *problem)
{
    weft_dtype dtype = (weft_dtype)problem->a.dtype;
    if (wf_is_integer(dtype) || !wf_present(&problem->b))
        return MMA_PLAIN;
    int mode = problem->precision == WEFT_PRECISION_SPLIT  ? SPLIT
               : problem->precision == WEFT_PRECISION_TF32 ? TF32
                                                           : STRICT;
    return (mma_kind)(dtype == WEFT_F16      ? units->halves
                      : wf_needs_fp64(dtype) ? units->doubles
                                             : units->singles[mode]);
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
    {"sm_90",
     {{.rows = 128, .columns = 128, .depth = 16, .warp_rows = 64, .warp_columns = 32,
       .mma_depth = 4, .stages = 4, .ahead = 1, .loose = 1, .resident = 1, .speed = 132},
      {.rows = 128, .columns = 64, .depth = 8, .warp_rows = 64, .warp_columns = 32,
       .mma_depth = 4, .stages = 6, .ahead = 1, .loose = 1, .resident = 2, .speed = 124},
      {.rows = 128, .columns = 64, .depth = 16, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 4, .stages = 5, .ahead = 1, .loose = 1, .resident = 1, .speed = 120},
      {.rows = 96, .columns = 160, .depth = 16, .warp_rows = 48, .warp_columns = 40,
       .mma_depth = 4, .stages = 4, .ahead = 1, .loose = 1, .resident = 1, .speed = 126},
      {.rows = 96, .columns = 96, .depth = 16, .warp_rows = 48, .warp_columns = 48,
       .mma_depth = 4, .stages = 3, .ahead = 1, .resident = 2, .speed = 100},
      {.rows = 64, .columns = 64, .depth = 16, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 8, .stages = 3, .ahead = 1, .resident = 3, .speed = 110},
      {.rows = 64, .columns = 32, .depth = 32, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 4, .resident = 2, .speed = 70},
      {.rows = 128, .columns = 72, .depth = 8, .warp_rows = 32, .warp_columns = 72,
       .mma_depth = 4, .stages = 6, .ahead = 1, .loose = 1, .resident = 2, .speed = 105},
      {.rows = 48, .columns = 128, .depth = 8, .warp_rows = 48, .warp_columns = 32,
       .mma_depth = 8, .stages = 4, .resident = 3, .speed = 96},
      {.rows = 80, .columns = 64, .depth = 16, .warp_rows = 80, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .cached = 1, .resident = 3, .speed = 95},
      {.rows = 128, .columns = 24, .depth = 16, .warp_rows = 16, .warp_columns = 24,
       .mma_depth = 8, .stages = 4, .cached = 2, .resident = 2, .speed = 60},
      {.rows = 128, .columns = 24, .depth = 8, .warp_rows = 16, .warp_columns = 24,
       .mma_depth = 8, .stages = 4, .cached = 2, .resident = 4, .speed = 54},
      {.rows = 32, .columns = 128, .depth = 16, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 8, .stages = 3, .cached = 1, .resident = 2, .speed = 66},
      {.rows = 32, .columns = 32, .depth = 16, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .resident = 6, .speed = 48},
      {.rows = 128, .columns = 8, .depth = 8, .warp_rows = 32, .warp_columns = 8,
       .mma_depth = 8, .stages = 4, .cached = 2, .resident = 4, .speed = 34},
      {.rows = 16, .columns = 128, .depth = 8, .warp_rows = 16, .warp_columns = 32,
       .mma_depth = 8, .stages = 4, .cached = 1, .resident = 4, .speed = 52},
      {.rows = 16, .columns = 16, .depth = 16, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .resident = 12, .speed = 28},
      {.rows = 16, .columns = 8, .depth = 16, .warp_rows = 16, .warp_columns = 8,
       .mma_depth = 8, .stages = 4, .resident = 12, .speed = 21}}},
    {"default",
     {{.rows = 64, .columns = 64, .depth = 8, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 4, .stages = 2, .ahead = 1, .resident = 2, .speed = 64}}},
};

static const tile_menu gemm_c128[] = {
    {"sm_90",
     {{.rows = 128, .columns = 64, .depth = 16, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 4, .stages = 3, .ahead = 1, .resident = 1, .speed = 28},
      {.rows = 64, .columns = 64, .depth = 8, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 8, .stages = 4, .resident = 2, .speed = 27},
      {.rows = 32, .columns = 32, .depth = 8, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 4, .resident = 4, .speed = 22},
      {.rows = 64, .columns = 24, .depth = 8, .warp_rows = 16, .warp_columns = 24,
       .mma_depth = 8, .stages = 3, .cached = 2, .resident = 4, .speed = 21},
      {.rows = 64, .columns = 8, .depth = 8, .warp_rows = 16, .warp_columns = 8,
       .mma_depth = 8, .stages = 4, .cached = 2, .resident = 4, .speed = 15},
      {.rows = 16, .columns = 64, .depth = 8, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .cached = 1, .resident = 4, .speed = 19},
      {.rows = 16, .columns = 16, .depth = 8, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .resident = 12, .speed = 16},
      {.rows = 16, .columns = 8, .depth = 8, .warp_rows = 16, .warp_columns = 8,
       .mma_depth = 8, .stages = 4, .resident = 12, .speed = 12}}},
    {"default",
     {{.rows = 32, .columns = 32, .depth = 8, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 4, .stages = 2, .ahead = 1, .resident = 2, .speed = 16}}},
};

static const tile_menu gemm_f32[] = {
    {"sm_90",
     {{.rows = 64, .columns = 64, .depth = 32, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 8, .stages = 3, .resident = 3, .speed = 120},
      {.rows = 32, .columns = 32, .depth = 16, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .resident = 6, .speed = 60},
      {.rows = 128, .columns = 24, .depth = 16, .warp_rows = 32, .warp_columns = 24,
       .mma_depth = 8, .stages = 3, .cached = 2, .resident = 4, .speed = 88},
      {.rows = 32, .columns = 128, .depth = 16, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 8, .stages = 3, .cached = 1, .resident = 3, .speed = 88},
      {.rows = 128, .columns = 8, .depth = 8, .warp_rows = 32, .warp_columns = 8,
       .mma_depth = 8, .stages = 4, .cached = 2, .resident = 6, .speed = 47},
      {.rows = 16, .columns = 128, .depth = 8, .warp_rows = 16, .warp_columns = 32,
       .mma_depth = 8, .stages = 4, .cached = 1, .resident = 5, .speed = 72},
      {.rows = 16, .columns = 16, .depth = 16, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .resident = 16, .speed = 39},
      {.rows = 16, .columns = 8, .depth = 16, .warp_rows = 16, .warp_columns = 8,
       .mma_depth = 8, .stages = 4, .resident = 16, .speed = 29}}},
    {"default",
     {{.rows = 64, .columns = 64, .depth = 16, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 4, .stages = 2, .ahead = 1, .resident = 2, .speed = 64}}},
};

static const tile_menu gemm_c64[] = {
    {"sm_90",
     {{.rows = 64, .columns = 64, .depth = 16, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 4, .stages = 3, .ahead = 1, .resident = 2, .speed = 28},
      {.rows = 32, .columns = 32, .depth = 16, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .resident = 4, .speed = 22},
      {.rows = 64, .columns = 24, .depth = 8, .warp_rows = 16, .warp_columns = 24,
       .mma_depth = 8, .stages = 3, .cached = 2, .resident = 4, .speed = 21},
      {.rows = 64, .columns = 8, .depth = 8, .warp_rows = 16, .warp_columns = 8,
       .mma_depth = 8, .stages = 4, .cached = 2, .resident = 6, .speed = 15},
      {.rows = 16, .columns = 64, .depth = 8, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .cached = 1, .resident = 6, .speed = 19},
      {.rows = 16, .columns = 16, .depth = 8, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .resident = 12, .speed = 16},
      {.rows = 16, .columns = 8, .depth = 8, .warp_rows = 16, .warp_columns = 8,
       .mma_depth = 8, .stages = 4, .resident = 12, .speed = 12}}},
    {"default",
     {{.rows = 32, .columns = 32, .depth = 16, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 4, .stages = 2, .ahead = 1, .resident = 2, .speed = 16}}},
};

static const tile_menu gemm_split[] = {
    {"sm_90",
     {{.rows = 128, .columns = 128, .depth = 32, .warp_rows = 64, .warp_columns = 32,
       .mma_depth = 16, .stages = 5, .loose = 1, .resident = 1, .speed = 155},
      {.rows = 64, .columns = 64, .depth = 32, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 32, .stages = 3, .resident = 3, .speed = 120}}},
    {"default",
     {{.rows = 64, .columns = 64, .depth = 16, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 16, .stages = 3, .resident = 2, .speed = 64}}},
};

static const tile_menu gemm_tf32[] = {
    {"sm_90",
     {{.rows = 128, .columns = 256, .depth = 32, .warp_rows = 64, .warp_columns = 64,
       .mma_depth = 8, .stages = 4, .loose = 1, .resident = 1, .speed = 390},
      {.rows = 128, .columns = 128, .depth = 32, .warp_rows = 64, .warp_columns = 64,
       .mma_depth = 8, .stages = 3, .resident = 2, .speed = 340},
      {.rows = 64, .columns = 64, .depth = 32, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 8, .stages = 3, .resident = 4, .speed = 220}}},
    {"default",
     {{.rows = 64, .columns = 64, .depth = 16, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 8, .stages = 3, .resident = 2, .speed = 64}}},
};

static const tile_menu gemm_complex_tf32[] = {
    {"sm_90",
     {{.rows = 64, .columns = 64, .depth = 16, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 8, .stages = 3, .resident = 2, .speed = 40}}},
    {"default",
     {{.rows = 32, .columns = 32, .depth = 16, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 8, .stages = 3, .resident = 2, .speed = 16}}},
};

static const tile_menu gemm_f16[] = {
    {"sm_90",
     {{.rows = 128, .columns = 128, .depth = 32, .warp_rows = 64, .warp_columns = 64,
       .mma_depth = 16, .stages = 4, .resident = 2, .speed = 540},
      {.rows = 64, .columns = 64, .depth = 32, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 16, .stages = 4, .resident = 4, .speed = 350}}},
    {"default",
     {{.rows = 64, .columns = 64, .depth = 32, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 16, .stages = 2, .resident = 2, .speed = 64}}},
};

/* Plain arithmetic, by the bytes in an element. From gfx1010 on a wave has half the lanes, and takes
 * half as much of a tile, so that its sums stay in registers. */
static const tile_menu gemm_plain_4[] = {
    {"nvidia",
     {{.rows = 128, .columns = 128, .depth = 8, .warp_rows = 64, .warp_columns = 32,
       .mma_depth = 1, .stages = 3, .ahead = 1, .resident = 2, .speed = 90},
      {.rows = 64, .columns = 64, .depth = 8, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 1, .stages = 3, .ahead = 1, .resident = 4, .speed = 70}}},
    {"amd",
     {{.rows = 128, .columns = 128, .depth = 8, .warp_rows = 64, .warp_columns = 64,
       .mma_depth = 1, .stages = 2, .ahead = 1, .resident = 2, .speed = 50},
      {.rows = 64, .columns = 64, .depth = 8, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 1, .stages = 2, .ahead = 1, .resident = 4, .speed = 40}}},
    {"gfx1010+",
     {{.rows = 128, .columns = 64, .depth = 16, .warp_rows = 64, .warp_columns = 32,
       .mma_depth = 1, .stages = 2, .resident = 2, .speed = 50},
      {.rows = 64, .columns = 64, .depth = 8, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 1, .stages = 2, .ahead = 1, .resident = 4, .speed = 40}}},
    {"pocl",
     {{.rows = 32, .columns = 32, .depth = 4, .warp_rows = 32, .warp_columns = 16,
       .mma_depth = 4, .stages = 2, .resident = 1, .speed = 8}}},
    {"default",
     {{.rows = 128, .columns = 64, .depth = 16, .warp_rows = 64, .warp_columns = 32,
       .mma_depth = 1, .stages = 2, .resident = 2, .speed = 39},
      {.rows = 64, .columns = 64, .depth = 8, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 1, .stages = 2, .ahead = 1, .resident = 2, .speed = 32}}},
};

static const tile_menu gemm_plain_8[] = {
    {"amd", /* whose registers do not hold the default's first tile */
     {{.rows = 64, .columns = 64, .depth = 8, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 1, .stages = 2, .ahead = 1, .resident = 2, .speed = 32}}},
    {"pocl",
     {{.rows = 32, .columns = 16, .depth = 4, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 4, .stages = 2, .resident = 1, .speed = 4}}},
    {"default",
     {{.rows = 128, .columns = 64, .depth = 8, .warp_rows = 64, .warp_columns = 32,
       .mma_depth = 1, .stages = 2, .resident = 2, .speed = 35},
      {.rows = 64, .columns = 64, .depth = 8, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 1, .stages = 2, .ahead = 1, .resident = 2, .speed = 32}}},
};

static const tile_menu gemm_plain_16[] = {
    {"amd",
     {{.rows = 64, .columns = 32, .depth = 8, .warp_rows = 32, .warp_columns = 16,
       .mma_depth = 1, .stages = 2, .ahead = 1, .resident = 2, .speed = 16}}},
    {"pocl",
     {{.rows = 32, .columns = 16, .depth = 4, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 4, .stages = 2, .resident = 1, .speed = 2}}},
    {"default",
     {{.rows = 64, .columns = 32, .depth = 8, .warp_rows = 32, .warp_columns = 32,
       .mma_depth = 1, .stages = 2, .resident = 2, .speed = 18},
      {.rows = 32, .columns = 32, .depth = 8, .warp_rows = 16, .warp_columns = 16,
       .mma_depth = 1, .stages = 2, .ahead = 1, .resident = 2, .speed = 8}}},
};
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
