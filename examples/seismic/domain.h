/* Where the grid lives: on one device (device.c), or in slabs of depth over MPI's ranks (ranks.c).
 * The program is linked with one of the two. */
#ifndef SEISMIC_DOMAIN_H
#define SEISMIC_DOMAIN_H

#include <stdbool.h>
#include <weft.h>

weft_context *domain_open(const char *device);
void domain_close(weft_context *ctx);

/* This process's slab of a new f32 grid, which starts at depth *top. All grids have one shape. */
weft_array domain_alloc(weft_context *ctx, weft_shape shape, int64_t *top);

/* weft_stencil on the grids of which these are the slabs. */
void domain_stencil(weft_context *ctx, weft_array weights, weft_array in, weft_array out,
                    const weft_stencil_options *options);

/* Whether a step can be recorded. One that exchanges halos waits for them, and cannot. */
bool domain_records(void);

/* Sums the processes' records into that of the first, for which alone it returns true. */
bool domain_collect(weft_context *ctx, weft_array record);

#endif
