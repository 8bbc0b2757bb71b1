/* Sharing transforms and steps out among threads. */
#include "cpu/fft/fft.h"

enum {
    ACROSS_BUNDLE_BYTES = 600 << 10,
    ALONG_BUNDLE_BYTES = 20 << 10,
    TASKS_A_PIECE = 4096,
    WORK_A_POINT = 64,
    WORK_A_LINE_POINT = 16
};

static const fft_routines *routines_of(weft_dtype dtype)
{
    return dtype == WEFT_C64 ? &wf_cpu_fft_single : &wf_cpu_fft_double;
}

static bool runs_across(const fft_problem *problem)
{
    return wf_fft_runs_across(&problem->in) || wf_fft_runs_across(&problem->out);
}

static weft_status run_lines(weft_context *ctx, const fft_problem *problem,
                             const fft_matrix *matrix)
{
    int64_t lines = wf_fft_lines(&problem->in), points = problem->plan->points;
    int team = wf_threads(ctx, lines * points * WORK_A_LINE_POINT);
    int threads = (int)wf_min(lines, team); /* that get work */
    char *memory = wf_data(&matrix->split->memory);
    const fft_routines *routines = routines_of(problem->dtype);
    if (threads == 1) { /* even a team of one costs as much as a short line */
        for (int64_t line = 0; line < lines; line++)
            routines->run_line(problem, matrix, line, memory);
        return WEFT_OK;
    }
    int64_t thread_bytes = wf_fft_bytes(&matrix->split->memory);
    TRY(wf_host_scratch(ctx, threads * thread_bytes, (void **)&memory));
#pragma omp parallel for num_threads(team) schedule(static, wf_divide_up(lines, threads))
    for (int64_t line = 0; line < lines; line++)
        routines->run_line(problem, matrix, line, memory + wf_thread_number() * thread_bytes);
    return WEFT_OK;
}

static weft_status run_bundles(weft_context *ctx, const fft_problem *problem)
{
    const fft_layout *layout;
    TRY(wf_cpu_fft_layout(ctx, problem->dtype, problem->plan->points, &layout));
    int64_t lines = wf_fft_lines(&problem->in);
    int64_t lanes = wf_cpu_fft_lanes(problem->dtype);
    int64_t blocks = wf_divide_up(lines, lanes),
            buffer_bytes = (int64_t)layout->slots * FFT_SLOT_BYTES;
    int team = wf_threads(ctx, lines * problem->plan->core * WORK_A_POINT);
    int threads = (int)wf_min(blocks, team);

    /* Across lines a block reads one cache line of each page, and a bundle of them several. Short
     * lines bundle to share the cost of finding them. */
    int64_t bundle = 1, limit = runs_across(problem) ? ACROSS_BUNDLE_BYTES : ALONG_BUNDLE_BYTES;
    while (bundle < FFT_MAX_BUNDLE && 2 * bundle * buffer_bytes <= limit &&
           2 * bundle * threads <= blocks)
        bundle *= 2;

    char *memory;
    int64_t thread_bytes = 2 * bundle * buffer_bytes, step = bundle * lanes;
    TRY(wf_host_scratch(ctx, threads * thread_bytes, (void **)&memory));
    const fft_routines *routines = routines_of(problem->dtype);
#pragma omp parallel for num_threads(team) if (threads > 1)                                        \
    schedule(static, wf_divide_up(lines, step *threads))
    for (int64_t first = 0; first < lines; first += step)
        routines->run_bundle(problem, layout, first, wf_min(first + step, lines),
                             memory + wf_thread_number() * thread_bytes);
    return WEFT_OK;
}

/* Where blocks would leave a quarter of their lanes idle. */
static bool goes_line_by_line(const fft_problem *problem)
{
    if (problem->plan->method != WF_FFT_DIRECT || problem->before || problem->twist)
        return false;
    int64_t lines = wf_fft_lines(&problem->in), lanes = wf_cpu_fft_lanes(problem->dtype);
    return 4 * lines <= 3 * wf_round_up(lines, lanes) && (lines < lanes || !runs_across(problem));
}

WF_ACCEPTS_ALL(wf_cpu_fft, fft)

weft_status wf_cpu_fft_run(weft_context *ctx, const fft_problem *problem)
{
    if (!goes_line_by_line(problem))
        return run_bundles(ctx, problem);
    fft_matrix matrix;
    TRY(wf_cpu_fft_matrix(ctx, problem->dtype, problem->plan->points, &matrix));
    return matrix.split->rows > 0 ? run_lines(ctx, problem, &matrix) : run_bundles(ctx, problem);
}

WF_ACCEPTS_ALL(wf_cpu_fft_step, fft_step)

weft_status wf_cpu_fft_step_run(weft_context *ctx, const fft_step_problem *problem)
{
    int64_t tasks = wf_size(&problem->out), width = problem->out.shape[problem->out.rank - 1];
    int64_t pieces_a_row = wf_divide_up(width, TASKS_A_PIECE);
    const fft_routines *routines = routines_of(problem->dtype);
#pragma omp parallel for num_threads(wf_threads(ctx, tasks *WORK_A_POINT)) schedule(static)
    for (int64_t piece = 0; piece < tasks / width * pieces_a_row; piece++) {
        int64_t start = piece % pieces_a_row * TASKS_A_PIECE;
        routines->run_tasks(problem, piece / pieces_a_row * width + start,
                            wf_min(TASKS_A_PIECE, width - start));
    }
    return WEFT_OK;
}
