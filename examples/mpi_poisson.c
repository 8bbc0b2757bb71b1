/* Poisson's equation on the unit square, with u = 0 on its edges, by CG on any count of ranks:
 *
 *     mpirun -n 4 examples/mpi_poisson
 *
 * With -(u_xx + u_yy) = 1 the largest u is 0.0736713..., and the program fails unless it finds
 * that. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <weft/mpi.h>

enum { N = 127 };

static weft_status solve(weft_mpi_team *team, weft_krylov_report *report, double *peak)
{
    double star[3][3] = {{0, -1, 0}, {-1, 4, -1}, {0, -1, 0}}, h = 1.0 / (N + 1);
    weft_array weights = weft_host(star, WEFT_F64, WEFT_SHAPE(3, 3));
    weft_mpi_array f, u;
    weft_status status;
    if ((status = weft_mpi_alloc(team, WEFT_F64, WEFT_SHAPE(N, N), WEFT_SHAPE(0, 0), &f)) ||
        (status = weft_mpi_alloc(team, WEFT_F64, WEFT_SHAPE(N, N), WEFT_SHAPE(0, 0), &u)) ||
        (status =
             weft_mpi_check(team, weft_copy(weft_mpi_context(team), weft_real(h * h), f.local))) ||
        (status = weft_mpi_krylov(team, &(weft_mpi_operator){.weights = &weights}, f, u, report,
                                  &(weft_krylov_options){.method = WEFT_KRYLOV_CG})))
        return status;
    return weft_mpi_reduce(team, u, weft_host(peak, WEFT_F64, WEFT_SCALAR),
                           &(weft_reduce_options){.op = WEFT_OP_MAX});
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    weft_mpi_team *team = NULL;
    weft_krylov_report report = {0};
    double peak = NAN;
    /* An error reaches every rank, so one can speak for all. */
    if (weft_mpi_open(MPI_COMM_WORLD, NULL, &team) || solve(team, &report, &peak)) {
        if (rank == 0)
            fprintf(stderr, "%s\n", weft_last_error());
    } else if (rank == 0) {
        printf("%d iterations; the largest u is %.6f\n", (int)report.iterations, peak);
    }
    weft_mpi_close(team);
    MPI_Finalize();
    return fabs(peak - 0.0736713) < 1e-5 ? EXIT_SUCCESS : EXIT_FAILURE;
}
