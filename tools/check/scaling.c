#include "tools/check/scaling.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { DRAWS = 48 };

typedef struct {
    test_case *t;
    const scaled_operation *operation;
    weft_dtype dtype;
    int least, most; /* exponents of the smallest number, and of the first that overflows */
    sample *samples[MOST_OPERANDS];
    number *inputs[MOST_OPERANDS], *results[MOST_OPERANDS]; /* at scale 1 */
    long double largest[MOST_OPERANDS];                     /* part of either */
    int exponents[EXPONENTS];
} experiment;

static number small_integer(test_case *t, weft_dtype dtype, int low)
{
    number value = (long double)(low + case_below(t, 4 - low));
    return is_complex(dtype) ? value + I * (long double)(low + case_below(t, 4 - low)) : value;
}

static void fill(const experiment *e, const scaled_operand *o, int64_t count, number *values)
{
    int64_t n = o->shape.rank ? o->shape.dims[o->shape.rank - 1] : 1;
    int64_t rows = o->shape.rank > 1 ? o->shape.dims[o->shape.rank - 2] : 1;
    for (int64_t at = 0; at < count; at++) {
        int64_t i = at / n % rows, j = at % n;
        bool positive = o->kind == FILL_POSITIVE || o->kind == FILL_UPDATED;
        values[at] = small_integer(e->t, e->dtype, positive ? 1 : -3);
        if (o->kind == FILL_ALPHA)
            values[at] = 3;
        if (o->kind == FILL_LARGE || (o->kind == FILL_REVERSED && i + j == n - 1))
            values[at] += 4 * (o->kind == FILL_LARGE ? 4 : (long double)n);
        if (o->kind == FILL_DOMINANT && j <= i)
            values[at] = j < i ? conjl(values[at - (i - j) * (n - 1)]) : 4 * (long double)(n + i);
    }
}

static int exponent_of(const experiment *e, int operand)
{
    int sum = 0;
    for (int i = 0; i < EXPONENTS; i++)
        sum += e->operation->operands[operand].weights[i] * e->exponents[i];
    return sum;
}

/* Inputs must be exact, and results finite. A complex product's two terms must fit too. */
static bool all_fit(const experiment *e)
{
    int of_alpha = e->exponents[EXPONENTS - 1];
    bool sums_first = e->operation->sums_first && abs(of_alpha) <= (e->most > 128 ? 34 : 14);
    for (int i = 0; i < e->operation->count; i++) {
        operand_kind kind = e->operation->operands[i].kind;
        int exponent = exponent_of(e, i), margin = kind == FILL_UPDATED && is_complex(e->dtype);
        int before_alpha = sums_first && kind == FILL_UPDATED ? exponent - of_alpha : exponent;
        if (kind != RESULT_LOGARITHM &&
            (fmin(exponent, before_alpha) < e->least ||
             ldexpl(1.01L * e->largest[i], (int)fmax(exponent, before_alpha) + margin) >=
                 ldexpl(1, e->most)))
            return false;
    }
    return true;
}

/* Moves one exponent to the least or the greatest value that fits, or to one in between. */
static void move_exponent(experiment *e, int which)
{
    int *exponent = &e->exponents[which], start = *exponent, ends[2] = {start, start};
    for (*exponent = e->least; *exponent < e->most; ++*exponent)
        if (all_fit(e)) {
            ends[0] = *exponent < ends[0] ? *exponent : ends[0];
            ends[1] = *exponent > ends[1] ? *exponent : ends[1];
        }
    int64_t choice = case_below(e->t, 3);
    *exponent = choice < 2 ? ends[choice] : ends[0] + (int)case_below(e->t, ends[1] - ends[0] + 1);
    *exponent = all_fit(e) ? *exponent : start;
}

static void run(experiment *e, bool constant_alpha)
{
    weft_array arrays[MOST_OPERANDS];
    for (int i = 0; i < e->operation->count; i++) {
        sample *s = e->samples[i];
        operand_kind kind = e->operation->operands[i].kind;
        for (int64_t at = 0; at < s->count; at++)
            s->values[at] = kind >= RESULT ? NAN : e->inputs[i][at] * ldexpl(1, exponent_of(e, i));
        sample_write(e->t, s);
        arrays[i] = kind == FILL_ALPHA && constant_alpha ? weft_real((double)creall(s->values[0]))
                                                         : s->array;
    }
    expect_ok(e->t, e->operation->call(e->t->ctx, arrays));
}

/* Every matrix is well conditioned, so the two results differ by a few roundings for each row, or
 * by a few steps between subnormal numbers. */
static void compare(const experiment *e, int operand)
{
    const scaled_operand *o = &e->operation->operands[operand];
    const sample *s = e->samples[operand];
    const number *found = sample_read(e->t, s);
    int64_t n = o->shape.rank ? o->shape.dims[o->shape.rank - 1] : 1;
    for (int64_t at = 0; at < s->count; at++) {
        bool is_lower = o->kind == RESULT_UPPER && at / n > at % n;
        int exponent = is_lower ? 0 : exponent_of(e, operand);
        number wanted = o->kind == RESULT_LOGARITHM ? e->results[operand][at] + exponent * logl(2)
                                                    : e->results[operand][at] * ldexpl(1, exponent);
        long double size = o->kind == RESULT_LOGARITHM ? cabsl(wanted) + e->largest[operand]
                           : is_lower                  ? 1
                                                       : ldexpl(e->largest[operand], exponent);
        long double steps = o->kind == FILL_UPDATED ? 64 : 4; /* each term of a sum is rounded */
        expect(e->t,
               cabsl(found[at] - wanted) <= 32 * epsilon(e->dtype) * size + ldexpl(steps, e->least),
               "with exponents %d, %d and %d, element %d of operand %d is %Lg%+Lgi, not %Lg%+Lgi",
               e->exponents[0], e->exponents[1], e->exponents[2], (int)at, operand,
               creall(found[at]), cimagl(found[at]), creall(wanted), cimagl(wanted));
    }
}

static long double largest_part(const number *values, int64_t count)
{
    long double largest = 0;
    for (int64_t i = 0; i < count; i++)
        largest = fmaxl(largest, fmaxl(fabsl(creall(values[i])), fabsl(cimagl(values[i]))));
    return largest;
}

void check_scaling(test_case *t, const scaled_operation *operation, weft_dtype dtype)
{
    if (!case_begin(t, "range %s %s", operation->name, weft_dtype_name(dtype)))
        return;
    bool wide = dtype == WEFT_F64 || dtype == WEFT_C128;
    experiment e = {t, operation, dtype,
                    .least = wide ? DBL_MIN_EXP - DBL_MANT_DIG : FLT_MIN_EXP - FLT_MANT_DIG,
                    .most = wide ? DBL_MAX_EXP : FLT_MAX_EXP};
    for (int i = 0; i < operation->count; i++) {
        const scaled_operand *o = &operation->operands[i];
        bool real = o->kind == RESULT_REAL || o->kind == RESULT_LOGARITHM || o->kind == FILL_ALPHA;
        e.samples[i] = sample_new(t,
                                  !real  ? dtype
                                  : wide ? WEFT_F64
                                         : WEFT_F32,
                                  o->shape, LAYOUT_PACKED);
        e.inputs[i] = case_numbers(t, e.samples[i]->count);
        fill(&e, o, e.samples[i]->count, e.inputs[i]);
    }
    run(&e, true);
    for (int i = 0; i < operation->count; i++) {
        e.results[i] = sample_read(t, e.samples[i]);
        e.largest[i] = largest_part(e.results[i], e.samples[i]->count);
    }
    for (int draw = 0; draw < DRAWS; draw++) {
        for (int i = 0; i < 2; i++)
            move_exponent(&e, (int)case_below(t, EXPONENTS));
        run(&e, draw % 2);
        for (int i = 0; i < operation->count; i++)
            if (operation->operands[i].kind >= FILL_UPDATED)
                compare(&e, i);
    }
    case_end(t);
}
