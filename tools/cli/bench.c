/* weft bench: the rate of one typical call of each family. The programs in bench/ have the peers.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/cli/commands.h"
#include "tools/cli/workloads.h"

static void print_rate(const work *w, double seconds)
{
    double size = (double)weft_size(w->a);
    double amount = (size + (double)weft_size(w->out)) * (double)weft_dtype_size(w->a.dtype);
    const char *unit = "GB/s";
    if (w->operation >= SPMV) {
        amount = 2 * (w->operation == SPMV ? (double)w->matrix.entries : pow(size, 1.5));
        unit = "GFLOP/s";
    } else if (w->operation == SORT) {
        amount = size;
        unit = "Gkeys/s";
    }
    printf("%10.3f ms %10.2f %s\n", 1e3 * seconds, 1e-9 * amount / seconds, unit);
}

static bool measure(weft_context *ctx, const workload *kind, bool small)
{
    work w;
    double seconds = 0;
    weft_status status = begin_work(ctx, kind, kind->dtype, kind->side[small], &w);
    status = status == WEFT_OK ? time_work(&w, 0.2, &seconds) : status;
    printf("%-28s %9lld^%d  ", kind->name, (long long)kind->side[small], kind->rank);
    if (status == WEFT_OK)
        print_rate(&w, seconds);
    else
        printf("%s\n", weft_last_error());
    fflush(stdout);
    end_work(&w);
    return status == WEFT_OK || status == WEFT_ERROR_UNSUPPORTED;
}

int run_bench(const command_line *line)
{
    weft_device_info device;
    weft_context *ctx = open_device(line, &device);
    if (!ctx)
        return EXIT_FAILURE;
    int matched = 0;
    bool good = true;
    for (const workload *kind = workloads; kind < workloads + workload_count; kind++)
        if (is_wanted(line, kind->name)) {
            matched++;
            good &= measure(ctx, kind, line->small || !device.is_gpu);
        }
    weft_close(ctx);
    if (matched == 0)
        fprintf(stderr, "weft bench: no case matches\n");
    return good && matched > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
