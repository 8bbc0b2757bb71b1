/* Stencils. The cases reach every kernel and each of its paths with few variants: boundaries,
 * sizes and layouts cost no new one. */
#include <stdio.h>

#include "tools/check/families.h"
#include "tools/check/stencil_case.h"

enum {
    CONSTANT = WEFT_BOUNDARY_CONSTANT,
    WRAP = WEFT_BOUNDARY_WRAP,
    CLAMP = WEFT_BOUNDARY_CLAMP,
    REFLECT = WEFT_BOUNDARY_REFLECT,
    MIRROR = WEFT_BOUNDARY_MIRROR,
    PADDED = WEFT_BOUNDARY_PADDED
};

#define CASE(title, ...)                                                                           \
    {                                                                                              \
        .name = title, .shape = __VA_ARGS__                                                        \
    }
#define WAVE .scale = TERM_FIELD, .self = TERM_CONSTANT, .keep = TERM_CONSTANT
#define ALL_TERMS                                                                                  \
    .outside = TERM_SCALAR, .scale = TERM_PROFILE, .self = TERM_FIELD, .keep = TERM_SCALAR,        \
    .source = TERM_FIELD

/* In f32, with each boundary. */
static const stencil_case at_boundaries[] = {
    CASE("7-point", {5, 19, 136}, {3, 3, 3}, PATTERN_STAR, .outside = TERM_CONSTANT),
    CASE("7-point, odd", {2, 5, 17, 129}, {3, 3, 3}, PATTERN_STAR, .outside = TERM_CONSTANT),
    CASE("wave step", {11, 18, 68}, {9, 9, 9}, PATTERN_STAR, WAVE),
    CASE("wave step, narrow", {2, 3, 4}, {9, 9, 9}, PATTERN_STAR, WAVE),
    CASE("wave step, tiny", {1, 2, 3}, {9, 9, 9}, PATTERN_STAR, WAVE),
    CASE("dense", {9, 60}, {13, 12}, .origin = {2, -3}, .outside = TERM_CONSTANT),
    CASE("dense, narrow", {5, 3}, {13, 12}, .outside = TERM_CONSTANT),
    CASE("scattered", {4, 3, 9}, {21, 5, 7}, PATTERN_SPARSE, .outside = TERM_FIELD),
    CASE("5-point, 13 steps", {2, 37, 260}, {3, 3}, PATTERN_SYMMETRIC, .outside = TERM_CONSTANT,
         .steps = 13),
};

/* In f32, with each layout. */
static const stencil_case in_layouts[] = {
    CASE("7-point, mixed", {7, 9, 63}, {3, 3, 3}, PATTERN_STAR, {WRAP, MIRROR, CONSTANT},
         .outside = TERM_CONSTANT),
    CASE("5-point, 13 steps, mixed", {33, 35}, {3, 3}, PATTERN_SYMMETRIC, {CONSTANT, WRAP},
         .outside = TERM_CONSTANT, .steps = 13),
};

/* In each dtype. */
static const stencil_case in_dtypes[] = {
    CASE("18-point, all terms", {6, 17, 66}, {3, 2, 3}, PATTERN_BOX, {REFLECT, CONSTANT, WRAP},
         ALL_TERMS),
    CASE("dense, all terms", {3, 7, 20}, {2, 4, 35}, PATTERN_BOX, {WRAP, CONSTANT, MIRROR},
         ALL_TERMS, .weights_on_device = true, .layout = LAYOUT_CONJUGATED),
    CASE("per point", {3, 9, 33}, {3, 3, 3}, PATTERN_STAR, {CLAMP, CONSTANT, PADDED},
         .per_point = true, .outside = TERM_FIELD),
    CASE("uneven, 4 steps", {40, 300}, {2, 4}, PATTERN_BOX, {WRAP, CONSTANT}, {-1, 1},
         .scale = TERM_CONSTANT, .self = TERM_CONSTANT, .source = TERM_CONSTANT, .steps = 4),
};

/* Rows that are long and unaligned, whose points an H100 reads in pairs; and one that ends within a
 * pack. */
static const stencil_case in_f32[] = {
    CASE("23-point, odd", {9, 19, 301}, {9, 9, 7}, PATTERN_STAR, {CLAMP, WRAP, PADDED},
         .self = TERM_CONSTANT),
    CASE("signal", {20003}, {6}, PATTERN_BOX, {REFLECT}, {1}, .source = TERM_FIELD),
};

static const stencil_case in_f64[] = {
    CASE("25-point", {70, 9, 36}, {9, 9, 9}, PATTERN_STAR, {MIRROR, WRAP, REFLECT}),
    CASE("25-point, odd", {9, 33, 65}, {9, 9, 9}, PATTERN_STAR, {CLAMP, CONSTANT, WRAP}),
    CASE("per point, unrolled", {70, 9, 34}, {3, 3, 3}, PATTERN_STAR, {MIRROR, CONSTANT, WRAP},
         .per_point = true, .scale = TERM_CONSTANT),
    CASE("staggered", {3, 1030}, {4}, PATTERN_BOX, {WRAP}, {-1}),
    CASE("long rows", {2, 7, 601}, {5, 3}, PATTERN_BOX, {REFLECT, MIRROR}, {1, 0}, ALL_TERMS),
    CASE("long filter", {2000}, {301}, PATTERN_BOX, {REFLECT}, {100}),
    CASE("weights on the device", {20, 70}, {3, 3}, PATTERN_STAR, {PADDED, CLAMP},
         .weights_on_device = true),
    CASE("scattered, deep batch", {2, 3, 2, 4, 50}, {45}, PATTERN_SPARSE, {MIRROR},
         .layout = LAYOUT_STRIDED),
    CASE("wave, 4 steps", {20, 34}, {5, 5}, PATTERN_STAR, WAVE, .steps = 4, .penultimate = true),
    CASE("wave, 3 steps", {20, 34}, {5, 5}, PATTERN_STAR, WAVE, .steps = 3, .penultimate = true),
};

static void try_boundaries(test_case *t, stencil_case c)
{
    static const char *const names[] = {"constant", "wrap", "clamp", "reflect", "mirror", "padded"};
    const char *title = c.name;
    char name[100];
    c.name = name;
    for (int boundary = CONSTANT; boundary <= (c.steps ? MIRROR : PADDED); boundary++) {
        snprintf(name, sizeof name, "%s, %s", title, names[boundary]);
        c.boundary[0] = c.boundary[1] = c.boundary[2] = boundary;
        try_stencil(t, WEFT_F32, &c);
    }
}

void check_stencil(test_case *t)
{
    for (int i = 0; i < COUNT(at_boundaries); i++)
        try_boundaries(t, at_boundaries[i]);
    for (int i = 0; i < COUNT(in_layouts); i++)
        for (stencil_case c = in_layouts[i]; c.layout < LAYOUT_COUNT; c.layout++)
            try_stencil(t, WEFT_F32, &c);
    for (int i = 0; i < COUNT(in_dtypes); i++)
        for (int dtype = 0; dtype < COUNT(float_dtypes); dtype++)
            try_stencil(t, float_dtypes[dtype], &in_dtypes[i]);
    for (int i = 0; i < COUNT(in_f32); i++)
        try_stencil(t, WEFT_F32, &in_f32[i]);
    for (int i = 0; i < COUNT(in_f64); i++)
        try_stencil(t, WEFT_F64, &in_f64[i]);
}
