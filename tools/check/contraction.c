#include "tools/check/contraction.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LETTERS = 128, OUT = MOST_FACTORS };

static weft_shape shape_for(const char *word, size_t length, const char *sizes)
{
    weft_shape shape = {(int64_t)length, {0}};
    for (size_t axis = 0; axis < length; axis++)
        shape.dims[axis] = strtoll(strchr(sizes, word[axis]) + 2, NULL, 10);
    return shape;
}

contraction contraction_new(test_case *t, const char *subscripts, const char *sizes,
                            weft_dtype dtype, const layout layouts[3])
{
    contraction c = {.subscripts = subscripts, .alpha = 1};
    const char *word = subscripts;
    for (; *word != '>'; c.count++) {
        size_t length = strcspn(word, ",-");
        c.factors[c.count] =
            sample_new(t, dtype, shape_for(word, length, sizes), layouts[c.count == 0 ? 1 : 2]);
        word += length + 1;
    }
    c.out = sample_new(t, dtype, shape_for(word + 1, strlen(word + 1), sizes), layouts[0]);
    return c;
}

weft_array constant_for(weft_dtype dtype, number value)
{
    if (is_complex(dtype))
        return weft_complex((double)creall(value), (double)cimagl(value));
    return epsilon(dtype) == 0 ? weft_int((int64_t)creall(value))
                               : weft_real((double)creall(value));
}

/* A loop over one letter, and how far it moves in each array's values. */
typedef struct {
    int64_t size, at, steps[OUT + 1];
} loop;

static int read_loops(const contraction *c, loop *loops)
{
    int count = 0, loop_of[LETTERS] = {0};
    const char *word = c->subscripts;
    for (int i = 0; i <= c->count; i++) {
        const weft_array *array = i < c->count ? &c->factors[i]->array : &c->out->array;
        word += *word == '>';
        int64_t step = 1;
        for (int axis = array->rank - 1; axis >= 0; step *= array->shape[axis--]) {
            int *number_of = &loop_of[(int)word[axis]];
            if (*number_of == 0)
                loops[(*number_of = ++count) - 1].size = 1;
            if (array->shape[axis] != 1) {
                loops[*number_of - 1].size = array->shape[axis];
                loops[*number_of - 1].steps[i < c->count ? i : OUT] += step;
            }
        }
        word += array->rank + 1;
    }
    return count;
}

static bool advance(const contraction *c, loop *loops, int count, int64_t *at)
{
    for (loop *l = loops; l < loops + count; l++) {
        int64_t moved = l->at + 1 < l->size ? 1 : -l->at;
        l->at += moved;
        at[OUT] += moved * l->steps[OUT];
        for (int i = 0; i < c->count; i++)
            at[i] += moved * l->steps[i];
        if (moved == 1)
            return true;
    }
    return false;
}

/* At least the modulus, and cheaper. */
static long double size_of(number x)
{
    return fabsl(creall(x)) + fabsl(cimagl(x));
}

void expect_contraction(test_case *t, const contraction *c, long double unit, long double slack)
{
    loop *loops = case_memory(t, LETTERS * sizeof *loops);
    int count = read_loops(c, loops);
    number *expected = case_numbers(t, c->out->count), *bounds = case_numbers(t, c->out->count);
    int64_t at[OUT + 1] = {0}, terms = 1;
    for (int i = 0; i < count; i++)
        terms *= loops[i].size;
    for (bool more = terms > 0 && c->alpha != 0; more; more = advance(c, loops, count, at)) {
        number term = c->factors[0]->values[at[0]];
        for (int i = 1; i < c->count; i++)
            term *= c->factors[i]->values[at[i]];
        expected[at[OUT]] += term;
        bounds[at[OUT]] += size_of(term);
    }
    for (int64_t i = 0; i < c->out->count; i++) {
        number kept = c->beta == 0 ? 0 : c->beta * c->out->values[i];
        expected[i] = c->alpha * expected[i] + kept;
        bounds[i] = size_of(c->alpha) * bounds[i] + size_of(kept);
    }

    /* Rounding errors of random data grow as the root of their number (Higham and Mary, 2019). The
     * worst case would be too wide to show a missing term of a long sum. */
    long double roundings = (long double)terms / (long double)(c->out->count + !c->out->count);
    expect_bounded(t, c->out, expected, bounds,
                   (2 * sqrtl(roundings) + 2 * c->count + 4) * unit + slack);
    for (int i = 0; i < c->count; i++)
        expect_unchanged(t, c->factors[i]);
}
