/* Moves runs of elements between a map's operands and wf_values (lib/map/problem.h).
 *
 * STRIDED counts the arrays and counters. A run is WIDTH elements along the last axis. Where WIDTH
 * is over 1, each array either has aligned runs without gaps, which one instruction moves, or has
 * its bit set in REPEATED and the same element all along. */
#include "cl/shim/index.cl"

#define DECLARE_POINTER(k, type) global type *array##k,
#define PASS_POINTER(k, type) array##k,
#define POINTERS WF_ARRAYS(DECLARE_POINTER)
#define WITH_POINTERS WF_ARRAYS(PASS_POINTER)

/* wf_pass_operands fills it. */
#define DECLARE_CONSTANT(k, type) type constant##k[16 / sizeof(type)];
typedef struct {
    struct {
        long origin, step;
    } of[STRIDED];
    WF_CONSTANTS(DECLARE_CONSTANT)
} operands;

#define DECLARE_RUN(type)                                                                          \
    union {                                                                                        \
        type at[WIDTH];                                                                            \
        uchar bits_1;                                                                              \
        ushort bits_2;                                                                             \
        uint bits_4;                                                                               \
        uint2 bits_8;                                                                              \
        uint4 bits_16;                                                                             \
    } run

/* MOVE(member, its type) for the member that has so many bytes. */
#define BY_SIZE(MOVE, bytes)                                                                       \
    if ((bytes) == 16)                                                                             \
        MOVE(bits_16, uint4);                                                                      \
    else if ((bytes) == 8)                                                                         \
        MOVE(bits_8, uint2);                                                                       \
    else if ((bytes) == 4)                                                                         \
        MOVE(bits_4, uint);                                                                        \
    else if ((bytes) == 2)                                                                         \
        MOVE(bits_2, ushort);                                                                      \
    else                                                                                           \
        MOVE(bits_1, uchar)
#define LOAD_BITS(member, bits) run.member = *(global const bits *)place
#define STORE_BITS(member, bits) *(global bits *)place = run.member

#define EACH_OF_RUN                                                                                \
    UNROLL                                                                                         \
    for (int j = 0; j < width; j++)

#define SET_CONSTANT(k, type) values->v##k = o->constant##k[0];
DEVICE void set_constants(const operands *o, wf_values *values)
{
    WF_CONSTANTS(SET_CONSTANT)
}

#define LOAD_ARRAY(k, type)                                                                        \
    {                                                                                              \
        DECLARE_RUN(type);                                                                         \
        global const type *place = array##k + o->of[k].origin + offsets[k];                        \
        BY_SIZE(LOAD_BITS, sizeof(type) * (REPEATED >> k & 1 ? 1 : width));                        \
        EACH_OF_RUN values[j].v##k = run.at[REPEATED >> k & 1 ? 0 : j];                            \
    }
#define SET_COUNTER(k, type)                                                                       \
    EACH_OF_RUN values[j].v##k = o->of[k].origin + offsets[k] + j * o->of[k].step;

#ifndef WF_POINTED
#define WF_POINTED(X)
#endif
#define SET_POINTER(k, type) EACH_OF_RUN values[j].v##k = array##k;

/* `width` is WIDTH or 1. */
DEVICE void load_run(POINTERS const operands *o, const long *offsets, int width, wf_values *values)
{
    WF_LOADED(LOAD_ARRAY)
    WF_POINTED(SET_POINTER)
    WF_COUNTERS(SET_COUNTER)
    EACH_OF_RUN set_constants(o, &values[j]);
}

#define STORE_ARRAY(k, type)                                                                       \
    {                                                                                              \
        DECLARE_RUN(type);                                                                         \
        global type *place = array##k + o->of[k].origin + offsets[k];                              \
        EACH_OF_RUN run.at[j] = values[j].v##k;                                                    \
        BY_SIZE(STORE_BITS, sizeof(type) * width);                                                 \
    }

DEVICE void store_run(POINTERS const operands *o, const long *offsets, int width,
                      const wf_values *values)
{
    WF_STORED(STORE_ARRAY)
}
