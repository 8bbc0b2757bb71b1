/* The seismic example's physics, against the Green's functions of a uniform medium. */
#include <math.h>
#include <stdlib.h>

#include "examples/seismic/shot.h"
#include "tests/harness.h"

#define PI 3.14159265358979323846
#define SPEED 2000.0
#define SPACING 20.0

static earth_model uniform(int rank, int64_t depth, int64_t width)
{
    float *speed = case_memory(t, (size_t)(depth * width) * sizeof *speed);
    for (int64_t i = 0; i < depth * width; i++)
        speed[i] = (float)SPEED;
    return (earth_model){rank, {depth, 1, width}, SPACING, speed};
}

typedef struct {
    int64_t steps, receivers;
    double dt;
    float *values;
} record;

static record shoot(const earth_model *model, const shot_plan *plan)
{
    shot s = shot_begin(ctx, model, plan);
    shot_advance(&s, s.steps);
    record r = {s.steps, model->size[INLINE], s.dt,
                case_memory(t, (size_t)weft_size(s.record) * sizeof(float))};
    OK(weft_copy(ctx, s.record, weft_host(r.values, WEFT_F32, weft_shape_of(s.record))));
    shot_end(&s);
    return r;
}

/* In 3-D, f(t - r / c) / (4 pi r). In 2-D, the integral of f(t - r cosh(a) / c) / (2 pi) over a. */
static double exact_pressure(int rank, double frequency, double distance, double time)
{
    if (rank == 3)
        return ricker(frequency, time - distance / SPEED) / (4 * PI * distance);
    const double step = 2e-3;
    double sum = 0;
    for (int i = 0; distance * cosh((i + 0.5) * step) < SPEED * time; i++)
        sum += ricker(frequency, time - distance * cosh((i + 0.5) * step) / SPEED);
    return sum * step / (2 * PI);
}

/* Leapfrog advances the phase by (omega dt)^2 / 24 of itself, which the limit allows for at twice
 * the peak frequency. The rest of it is for the edges and the differences in space. */
static void expect_exact(const earth_model *model, const shot_plan *plan, int64_t first,
                         int64_t step)
{
    record r = shoot(model, plan);
    for (int64_t x = first; x < r.receivers; x += step) {
        double distance = SPACING * hypot((double)(x - plan->source[INLINE]),
                                          (double)(plan->receiver_depth - plan->source[DEPTH]));
        double error = 0, norm = 0;
        for (int64_t n = 0; n < r.steps; n++) {
            double exact = exact_pressure(model->rank, plan->frequency, distance, (double)n * r.dt);
            error = hypot(error, r.values[n * r.receivers + x] - exact);
            norm = hypot(norm, exact);
        }
        double omega = 4 * PI * plan->frequency;
        double limit = 0.005 + omega * distance / SPEED * pow(omega * r.dt, 2) / 24;
        ck_assert_msg(error < limit * norm, "at %g m the error is %g, over %g", distance,
                      error / norm, limit);
    }
}

TEST(wave_is_the_analytic_one_in_2d)
{
    earth_model model = uniform(2, 30, 50);
    expect_exact(&model, &(shot_plan){8, 0.9, 0.1, {5, 0, 5}, 20}, 0, 7);
}

TEST(wave_is_the_analytic_one_in_3d)
{
    earth_model model = uniform(3, 7, 13);
    expect_exact(&model, &(shot_plan){10, 0.45, 0.35, {0, 0, 0}, 6}, 4, 4);
}

/* Against a model so much larger that no echo returns in time. The source is next to an edge, so
 * waves meet the layers at every angle. Each trace is measured by its own peak. */
TEST_EACH(edges_reflect_under_one_percent, 2)
{
    const int64_t depth = 40, width = 100, margin = 110, receiver_depth = _i ? depth - 1 : 2;
    earth_model small = uniform(2, depth, width);
    earth_model large = uniform(2, depth + 2 * margin, width + 2 * margin);
    shot_plan plan = {8, 2.2, 0.8, {2, 0, width / 2}, receiver_depth};
    record found = shoot(&small, &plan);
    plan.source[DEPTH] += margin;
    plan.source[INLINE] += margin;
    plan.receiver_depth += margin;
    record open = shoot(&large, &plan);
    for (int64_t x = 0; x < width; x++) {
        double echo = 0, peak = 0;
        for (int64_t n = 0; n < found.steps; n++) {
            double direct = open.values[n * open.receivers + margin + x];
            double difference = fabs(found.values[n * width + x] - direct);
            echo = difference <= echo ? echo : difference;
            peak = fmax(peak, fabs(direct));
        }
        ck_assert_msg(echo < 0.01 * peak, "receiver %d hears an echo of %g", (int)x, echo / peak);
    }
}

TEST(wave_dies_away_in_a_rough_medium)
{
    earth_model model = uniform(2, 8, 12);
    for (int i = 0; i < 8 * 12; i++)
        model.speed[i] += (float)(500 * case_uniform(t));
    record r = shoot(&model, &(shot_plan){10, 25, 0.99, {2, 0, 6}, 2});
    double peak = 0;
    for (int64_t i = 0; i < r.steps * r.receivers; i++)
        peak = fmax(peak, fabsf(r.values[i]));
    for (int64_t x = 0; x < r.receivers; x++)
        ck_assert_double_lt(fabsf(r.values[(r.steps - 1) * r.receivers + x]), 1e-4 * peak);
}

TEST_EACH(time_loop_stays_on_the_device, 2)
{
    static const weft_key still[] = {WEFT_ALLOCATIONS,      WEFT_BYTES_IN_USE,  WEFT_BYTES_POOLED,
                                     WEFT_BYTES_UPLOADED,   WEFT_WAITS,         WEFT_KERNELS_BUILT,
                                     WEFT_BYTES_DOWNLOADED, WEFT_KERNELS_LOADED};
    earth_model model = uniform(2 + _i, 6, 9);
    shot s = shot_begin(ctx, &model, &(shot_plan){20, 0.2, 0.8, {2, 0, 3}, 2});
    shot_advance(&s, 4);
    /* With no room for more, even a buffer from the pool would be refused. */
    int64_t before[COUNT(still)], scratch_limit = counter(WEFT_SCRATCH_LIMIT);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, 0));
    for (int i = 0; i < COUNT(still); i++)
        before[i] = counter(still[i]);
    shot_advance(&s, s.steps);
    ck_assert_int_gt(s.steps, 40);
    for (int i = 0; i < COUNT(still); i++)
        ck_assert_int_eq(counter(still[i]), before[i]);
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, scratch_limit));
    shot_end(&s);
}
