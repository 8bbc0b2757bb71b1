/* What `weft tune` may try. Tuning files name these, so a parameter keeps its meaning for good. */
#include <stdio.h>

#include "lib/tuning/tuning.h"

/* Rows, columns and depth of a group's tile, then a warp's rows and columns. */
#define PLAIN_TILES                                                                                \
    {                                                                                              \
        "32,32,8,16,16", "64,32,8,32,16", "64,64,8,32,32", "64,64,16,32,32", "128,64,8,64,32",     \
            "128,128,8,64,32", "128,128,8,64,64"                                                   \
    }
#define MATRIX_UNIT_TILES                                                                          \
    {                                                                                              \
        "64,64,16,32,32", "64,64,32,32,32", "128,64,16,64,32", "128,128,16,64,64"                  \
    }
#define ITEMS                                                                                      \
    {                                                                                              \
        "64", "128", "256", "512"                                                                  \
    }
#define DEPTHS                                                                                     \
    {                                                                                              \
        "2", "4", "8", "16"                                                                        \
    }

const wf_tuning_parameter wf_tuning_parameters[] = {
    {"copy_strided", "items", 0, "copy f32", "copy:strided", ITEMS},
    {"copy_transpose", "items", 0, "transpose f32", "copy:transpose", {"128", "256", "512"}},
    {"copy_transpose", "tile", 1, "transpose f32", "copy:transpose", {"32", "64"}},
    {"scan_tiles", "items", 0, "scan f32", "scan:", ITEMS},
    {"scan_tiles", "packs", 1, "scan f32", "scan:", {"3", "5", "7", "11"}},
    {"reduce_tiles", "items", 0, "sum f32", "reduce:tree", ITEMS},
    {"reduce_tiles", "depth", 1, "sum f32", "reduce:tree", DEPTHS},
    {"stencil_near",
     "group",
     0,
     "stencil f32, 7 points",
     "stencil:march",
     {"16,4", "16,8", "32,4", "32,8", "64,4"}},
    {"stencil_near", "rows", 2, "stencil f32, 7 points", "stencil:march", {"1", "2", "4"}},
    {"stencil_near",
     "planes",
     6,
     "stencil f32, 7 points",
     "stencil:march",
     {"4", "16", "64", "256"}},
    {"stencil_far",
     "group",
     0,
     "stencil f32, 25 points",
     "stencil:march",
     {"16,8", "16,16", "32,8", "64,4", "64,8"}},
    {"stencil_far", "rows", 2, "stencil f32, 25 points", "stencil:march", {"1", "2"}},
    {"fft_c64", "radix", 0, "fft c64, rows", "fft:stockham", {"4,4", "8,8", "16,16"}},
    {"fft_c64", "items", 2, "fft c64, rows", "fft:stockham", {"64", "128", "256"}},
    {"fft_c128", "radix", 0, "fft c128, rows", "fft:stockham", {"4,4", "8,8", "16,16"}},
    {"radix_tiles", "tile", 0, "sort u32", "sort:", {"256,8", "256,16", "256,24", "512,40"}},
    {"spmv_diagonals", "items", 0, "sparse product f64", "spmv:diagonals", ITEMS},
    {"spmv_diagonals", "depth", 1, "sparse product f64", "spmv:diagonals", {"2", "4", "8"}},
    {"gemm_plain_4", "tile", 0, "gemm f32", "gemm:tiled", PLAIN_TILES},
    {"gemm_plain_4", "stages", 6, "gemm f32", "gemm:tiled", {"2", "3"}},
    {"gemm_plain_8", "tile", 0, "gemm f64", "gemm:tiled", PLAIN_TILES},
    {"gemm_f32", "tile", 0, "gemm f32", "gemm:tensor-core", MATRIX_UNIT_TILES},
    {"gemm_f64", "tile", 0, "gemm f64", "gemm:tensor-core", MATRIX_UNIT_TILES},
};
const int wf_tuning_parameter_count = sizeof wf_tuning_parameters / sizeof *wf_tuning_parameters;
_Static_assert(sizeof wf_tuning_parameters / sizeof *wf_tuning_parameters <=
                   WF_MOST_TUNING_PARAMETERS,
               "a wf_tuning holds them all");

wf_tuning_text wf_spell_tuning(const wf_tuning *tuning)
{
    wf_tuning_text spelled = {""};
    size_t used = 0;
    for (int i = 0; i < wf_tuning_parameter_count; i++)
        if (tuning->chosen[i])
            used +=
                (size_t)snprintf(spelled.text + used, sizeof spelled.text - used, "%s=%.*s%s;",
                                 wf_tuning_parameters[i].table, wf_tuning_parameters[i].position,
                                 ",,,,,,,,,,,,", tuning->chosen[i]);
    return spelled;
}
