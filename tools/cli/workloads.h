/* One typical call of each family, on random data, for `weft bench` and `weft tune`. */
#ifndef WEFT_CLI_WORKLOADS_H
#define WEFT_CLI_WORKLOADS_H

#include <weft.h>

typedef enum {
    COPY,
    TRANSPOSE,
    SCAN,
    SUM,
    STAR_7,
    STAR_25,
    FFT,
    SORT,
    SPMV,
    GEMM,
    EINSUM
} operation;

typedef struct {
    const char *name;
    operation operation;
    weft_dtype dtype;
    int rank;
    int64_t side[2]; /* on a GPU, and on a CPU */
} workload;

extern const workload workloads[];
extern const int workload_count;

typedef struct {
    weft_context *ctx;
    operation operation;
    int transposed; /* bits for the two operands of a product */
    weft_array a, b, out;
    weft_sparse matrix;
} work;

/* The data is the same on every device. End the work also after a failure. */
weft_status begin_work(weft_context *ctx, const workload *kind, weft_dtype dtype, int64_t side,
                       work *w);
weft_status do_work(const work *w);
void end_work(work *w);

/* The time of one call, from a batch of at least `least` seconds. */
weft_status time_work(const work *w, double least, double *seconds);

#endif
