/* The launcher of stockham.cl. */
#include "cl/fft/schedule.h"

static int64_t line_stride(const weft_array *a)
{
    return a->strides[a->rank - 1];
}

/* Whether each pair of real samples can move as one complex number. */
static bool pairs_align(const fft_problem *p)
{
    if (!p->plan->halved || p->before)
        return false;
    const weft_array *real = p->kind == WF_FFT_FROM_REAL ? &p->in : &p->out;
    int64_t all = wf_offset(real);
    for (int axis = 0; axis < real->rank - 1; axis++)
        all |= real->strides[axis];
    return line_stride(real) == 1 && all % 2 == 0;
}

static void define_stages(wf_variant *variant, const char *name, int count, const fft_stage *stages)
{
    wf_define_rows(variant, name, count, sizeof *stages / sizeof(int), (const int *)stages);
}

static void define_schedule(wf_variant *variant, const fft_schedule *schedule)
{
    wf_define(variant, "LINES", schedule->lines);
    wf_define(variant, "WORKERS", schedule->workers);
    wf_define(variant, "HELD", schedule->held);
    wf_define(variant, "PITCH", schedule->pitch);
    wf_define(variant, "BY_PARTS", schedule->by_parts);
    wf_define(variant, "IN_ORDER", schedule->in_order);
    wf_define(variant, "OUT_ORDER", schedule->out_order);
    wf_define(variant, "DERIVED", schedule->derived);
    wf_define(variant, "STAGGERED", schedule->stagger > 0);
    wf_define(variant, "PREFETCHED_GROUPS", schedule->prefetched_groups);
    wf_define(variant, "FIRST_RADIX", wf_cl_fft_radix(&schedule->stages[0]));
    wf_define(variant, "LAST_RADIX", wf_cl_fft_radix(&schedule->stages[schedule->count - 1]));
    wf_define(variant, "LARGEST_RADIX", wf_cl_fft_radix(&schedule->stages[0]));
    wf_define(variant, "LARGEST_FACTOR", wf_max(schedule->largest_factor, 8));
    define_stages(variant, "STAGES", schedule->count, schedule->stages);
    wf_define_rows(variant, "ROOTS", schedule->root_count, 4, (const int *)schedule->roots);
}

static void define_problem(wf_variant *variant, const fft_problem *p, const fft_schedule *schedule)
{
    const fft_plan *plan = p->plan;
    bool permutes = plan->method == WF_FFT_RADER;
    bool combines = p->before || (plan->halved && p->kind == WF_FFT_FROM_REAL);
    wf_define(variant, "RANK", p->in.rank - 1);
    wf_define(variant, "KIND", p->kind);
    wf_define(variant, "METHOD", plan->method);
    wf_define(variant, "POINTS", plan->points);
    wf_define(variant, "CORE", plan->core);
    wf_define(variant, "HALVED", plan->halved);
    wf_define(variant, "PAIRS_ALIGN", pairs_align(p));
    wf_define(variant, "IN_IS_DENSE", line_stride(&p->in) == 1);
    wf_define(variant, "OUT_IS_DENSE", line_stride(&p->out) == 1);
    wf_define(variant, "TAPS", p->before ? p->before->count : 0);
    wf_define(variant, "TAPPED_RESULTS", p->before ? p->out.shape[p->out.rank - 1] : 0);
    wf_define(variant, "TWISTED", p->twist != NULL);
    wf_define(variant, "FACTOR_SIDE", p->factor_side);
    wf_define(variant, "REAL_TERMS", !wf_is_complex(p->in.dtype));
    wf_define(variant, "TILED_IN", permutes || schedule->in_order == FFT_FLAT);
    wf_define(variant, "TILED_OUT", permutes || combines || schedule->out_order == FFT_FLAT);
    if (plan->method != WF_FFT_DIRECT)
        define_stages(variant, "SECOND_STAGES", schedule->count, schedule->second_stages);
}

static fft_lines_plan plan_lines(const weft_context *ctx, const fft_problem *p,
                                 const fft_schedule *schedule, int64_t groups)
{
    const int64_t waves_to_repay_a_stagger = 4;
    int units = ctx->device.compute_units, across = p->in.rank - 2;
    int run = schedule->prefetched_groups * schedule->lines;
    return (fft_lines_plan){
        .in_offset = wf_offset(&p->in),
        .out_offset = wf_offset(&p->out),
        .in_stride = line_stride(&p->in),
        .out_stride = line_stride(&p->out),
        .lines = wf_fft_lines(&p->in),
        .first_phase = p->first_phase,
        .factor_offset = p->factor_side ? wf_offset(&p->factor) : 0,
        .factor_stride = p->factor_side ? line_stride(&p->factor) : 0,
        .factors = p->factor_side ? (int32_t)p->factor.shape[p->factor.rank - 1] : 0,
        .descending = p->descending,
        .twist_shift = p->twist ? p->twist->shift : 0,
        .first_wave = groups >= waves_to_repay_a_stagger * units ? units : 0,
        .stagger = schedule->stagger / units,
        .prefetches = run > 0 && p->in.shape[across] % run == 0 && wf_packs_align(&p->in, across)};
}

static void pass_tables(wf_launch *launch, const fft_problem *p, const fft_schedule *schedule)
{
    static const fft_taps no_taps;
    static const fft_roots no_roots;
    const fft_taps *before = p->before ? p->before : &no_taps;
    const fft_taps *after = p->after ? p->after : &no_taps;
    const fft_roots *twist = p->twist ? p->twist : &no_roots;
    const weft_array *tables[] = {
        &schedule->twiddles,  &p->plan->filter, &p->plan->chirp, &p->plan->powers,
        &p->plan->untangling, &before->index,   &before->weight, &after->index,
        &after->weight,       &twist->table,    &p->factor};
    for (int i = 0; i < WF_COUNT(tables); i++)
        wf_pass_buffer(launch, tables[i]);
}

WF_ACCEPTS_ALL(wf_cl_fft_stockham, fft)

weft_status wf_cl_fft_stockham_run(weft_context *ctx, const fft_problem *problem)
{
    const fft_plan *plan = problem->plan;
    int rank = problem->in.rank - 1;
    const fft_demand demand = {.dtype = problem->dtype,
                               .points = plan->points,
                               .core = plan->core,
                               .convolves = plan->method != WF_FFT_DIRECT,
                               .twisted = problem->twist != NULL,
                               .in_across = wf_fft_runs_across(&problem->in),
                               .out_across = wf_fft_runs_across(&problem->out),
                               .may_flatten = rank == 1 && !problem->factor_side,
                               .is_plain = problem->kind == WF_FFT_COMPLEX && !problem->before &&
                                           !problem->factor_side};
    const fft_schedule *schedule;
    TRY(wf_cl_fft_schedule(ctx, &demand, &schedule));

    wf_variant variant;
    wf_variant_of(&variant, "cl/fft/stockham.cl", problem->dtype);
    define_schedule(&variant, schedule);
    define_problem(&variant, problem, schedule);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "fft_lines", &launch));

    int64_t groups = wf_divide_up(wf_fft_lines(&problem->in), schedule->lines);
    const fft_lines_plan lines = plan_lines(ctx, problem, schedule, groups);
    const double factors[] = {problem->conjugate_in ? -1 : 1, problem->conjugate_out ? -1 : 1,
                              wf_fft_final_scale(problem), 0};
    const float singles[] = {(float)factors[0], (float)factors[1], (float)factors[2], 0};
    wf_pass_buffer(&launch, &problem->in);
    wf_pass_buffer(&launch, &problem->out);
    pass_tables(&launch, problem, schedule);
    wf_pass_bytes(&launch, &lines, sizeof lines);
    const weft_array *arrays[] = {&problem->in, &problem->out,
                                  problem->twist ? &problem->phase : NULL, &problem->factor};
    wf_pass_index_map(&launch, WF_COUNT(arrays), arrays, 0, rank);
    if (wf_needs_fp64(problem->dtype))
        wf_pass_bytes(&launch, factors, sizeof factors);
    else
        wf_pass_bytes(&launch, singles, sizeof singles);
    wf_join_arguments(&launch, 3);
    return wf_run(&launch, groups, schedule->lines * schedule->workers);
}
