/* The grid in slabs of depth, one for each rank of MPI. Only the first rank prints. */
#include <weft/mpi.h>

#include "examples/seismic/domain.h"
#include "examples/seismic/fail.h"

static weft_mpi_team *team;
static weft_mpi_array layout; /* of every grid */
static int rank;

weft_context *domain_open(const char *device)
{
    int provided;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank > 0 && !freopen("/dev/null", "w", stdout))
        FAIL("rank %d cannot open /dev/null", rank);
    check(weft_mpi_open(MPI_COMM_WORLD, device, &team));
    return weft_mpi_context(team);
}

void domain_close(weft_context *ctx)
{
    (void)ctx;
    weft_mpi_close(team);
    MPI_Finalize();
}

weft_array domain_alloc(weft_context *ctx, weft_shape shape, int64_t *top)
{
    (void)ctx;
    check(weft_mpi_alloc(team, WEFT_F32, shape, WEFT_SCALAR, &layout));
    *top = layout.start[0];
    return layout.local;
}

void domain_stencil(weft_context *ctx, weft_array weights, weft_array in, weft_array out,
                    const weft_stencil_options *options)
{
    (void)ctx;
    weft_mpi_array from = layout, to = layout;
    from.local = in;
    to.local = out;
    check(weft_mpi_stencil(team, weights, from, to, options));
}

bool domain_records(void)
{
    return false;
}

bool domain_collect(weft_context *ctx, weft_array record)
{
    int receivers = (int)record.shape[1];
    float *values = new_floats(weft_size(record));
    weft_array on_host = weft_host(values, WEFT_F32, weft_shape_of(record));
    check(weft_copy(ctx, record, on_host));
    for (float *row = values; row < values + weft_size(record); row += receivers)
        MPI_Reduce(rank == 0 ? MPI_IN_PLACE : row, row, receivers, MPI_FLOAT, MPI_SUM, 0,
                   MPI_COMM_WORLD);
    check(weft_copy(ctx, on_host, record));
    free(values);
    return rank == 0;
}
