/* One shot: a source fires, and a line of receivers records the pressure. */
#ifndef SEISMIC_SHOT_H
#define SEISMIC_SHOT_H

#include "examples/seismic/model.h"

/* There is a receiver at each point of the model's inline at `receiver_depth`, in the source's
 * crossline. */
typedef struct {
    double frequency; /* Hz: the peak of the Ricker wavelet */
    double duration;  /* s */
    double courant;   /* the time step, as a share of the longest that is stable */
    int64_t source[3], receiver_depth;
} shot_plan;

typedef struct {
    weft_context *ctx;
    double dt;
    int64_t steps, done;
    float laplacian[9 * 9 * 9];
    weft_shape span;
    weft_shape grid; /* the model with its absorbing layers */
    /* On the device. Of a grid, each process has its slab. */
    weft_array scale, self, keep, wavelet;
    weft_array pressure[2], source[2], receivers[2]; /* now and a step earlier */
    weft_array record;                               /* steps x receivers; row n is at time n dt */
    weft_program *step;                              /* or NULL */
} shot;

/* The source's strength at a time. It peaks, at 1, after one and a half periods. */
double ricker(double frequency, double time);

shot shot_begin(weft_context *ctx, const earth_model *model, const shot_plan *plan);

/* Queues the steps up to `until`. This neither allocates nor moves data to or from the host. */
void shot_advance(shot *s, int64_t until);

void shot_end(shot *s);

#endif
