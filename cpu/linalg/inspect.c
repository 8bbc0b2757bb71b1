/* What a factor's diagonal tells: its first bad pivot, and the determinant. Neither is worth a loop
 * for each dtype. */
#include "cpu/linalg/stack.h"

static void set_scalar(const weft_array *stack, int64_t number, double complex value)
{
    wf_convert(&value, WEFT_C128, 1, false, matrix_of(stack, number).data, stack->dtype, 1, 1);
}

static bool shows(wf_fault fault, double complex value, int64_t length)
{
    switch (fault) {
    case WF_ZERO_PIVOT:
    case WF_DEPENDENT:
        return value == 0;
    case WF_NOT_POSITIVE:
        return !(creal(value) > 0);
    case WF_NOT_FINITE:
        return !isfinite(creal(value));
    default:
        return creal(value) < 0 || creal(value) >= (double)length;
    }
}

WF_ACCEPTS_ALL(wf_cpu_inspect, inspect)

weft_status wf_cpu_inspect_run(weft_context *ctx, const inspect_problem *problem)
{
    (void)ctx;
    const weft_array *values = &problem->values;
    int64_t length = values->shape[1];
    const wf_fault_record *claim = &problem->report.claim;
    wf_fault_record *record = wf_memory(&problem->report.record);
    for (int64_t number = 0; number < values->shape[0]; number++) {
        int64_t first = 0;
        while (first < length &&
               !shows(problem->fault, element_at(values, number, first, 0), length))
            first++;
        if (wf_present(&problem->info)) {
            *(int32_t *)matrix_of(&problem->info, number).data =
                first < length ? (int32_t)first + 1 : 0;
        } else if (first < length) {
            int64_t place = (claim->first + number * claim->step) * length + first;
            if (record->launch == 0)
                *record = *claim;
            if (record->launch == claim->launch)
                record->place =
                    (uint32_t)wf_max(record->place, ~(uint32_t)wf_min(place, UINT32_MAX));
        }
    }
    return WEFT_OK;
}

/* The product's exponent is kept apart, so one logarithm is enough. */
static void determinant(const void *problem, int64_t number)
{
    const determinant_problem *p = problem;
    matrix pivots = matrix_of(&p->pivots, number);
    double complex phase = 1;
    double fraction = 1;
    int64_t exponent = 0;
    for (int64_t i = 0; i < pivots.rows; i++) {
        double complex value = element_at(&p->diagonal, number, i, 0);
        double power = power_of_c128(value);
        value /= power;
        double size = fabs(value);
        int carried = 0;
        fraction = frexp(fraction * size, &carried);
        exponent += carried + ilogb(power) - ilogb(creal(element_at(&p->factors, number, i, 0)));
        phase *= size == 0 ? 0 : (ELEMENT(int32_t, pivots, i, 0) == i ? value : -value) / size;
    }
    set_scalar(&p->sign, number, phase == 0 ? 0 : phase / fabs(phase));
    set_scalar(&p->log_abs, number, log(2 * fraction) + (double)(exponent - 1) * M_LN2);
}

WF_ACCEPTS_ALL(wf_cpu_determinant, determinant)

weft_status wf_cpu_determinant_run(weft_context *ctx, const determinant_problem *problem)
{
    return run_tasks(ctx, determinant, problem, problem->pivots.shape[0],
                     32 * wf_size(&problem->pivots));
}
