#include "lib/program/index.h"

#include <string.h>

enum { MOST_TERMS = 48 };

/* A form on its way to being interned. It is its own key, up to its last term. */
typedef struct {
    int64_t count, constant;
    form_term terms[2 * MOST_TERMS];
} draft;

static int64_t floor_divide(int64_t a, int64_t n)
{
    return a / n - (a % n < 0);
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? wf_abs(a) : common_divisor(b, a % b);
}

static void start(draft *d, int64_t constant)
{
    d->count = 0;
    d->constant = constant;
}

static void put(draft *d, const atom *a, int64_t factor)
{
    if (factor != 0)
        d->terms[d->count++] = (form_term){a, factor};
}

static const form *finish(algebra *g, const draft *d)
{
    size_t bytes = (size_t)d->count * sizeof(form_term);
    void **known = wf_interned(g->arena, &g->forms, d, offsetof(draft, terms) + bytes);
    if (*known)
        return *known;
    form *f = wf_arena_take(g->arena, sizeof *f + bytes);
    f->low = f->high = f->constant = d->constant;
    for (const form_term *t = d->terms; t < d->terms + d->count; t++) {
        f->terms[f->count++] = *t;
        f->low += t->factor * (t->factor > 0 ? t->atom->low : t->atom->high);
        f->high += t->factor * (t->factor > 0 ? t->atom->high : t->atom->low);
        f->axes |= t->atom->axes;
    }
    return *known = f;
}

const form *wf_form_constant(algebra *g, int64_t value)
{
    draft d;
    start(&d, value);
    return finish(g, &d);
}

static const form *of_atom(algebra *g, atom a)
{
    if (a.low == a.high)
        return wf_form_constant(g, a.low);
    void **known = wf_interned(g->arena, &g->atoms, &a, offsetof(atom, low));
    if (!*known) {
        a.axes |= (a.a ? a.a->axes : 0) | (a.b ? a.b->axes | a.c->axes : 0);
        a.serial = (int)g->atoms.count;
        *known = wf_arena_copy(g->arena, &a, sizeof a);
    }
    draft d;
    start(&d, 0);
    put(&d, *known, 1);
    return finish(g, &d);
}

const form *wf_form_variable(algebra *g, int axis)
{
    int64_t n = g->sizes[axis];
    return of_atom(g, (atom){ATOM_VARIABLE, axis, n, .high = n - 1, .axes = 1U << axis});
}

const form *wf_form_add(algebra *g, const form *a, int64_t factor, const form *b, int64_t constant)
{
    draft d;
    start(&d, a->constant + (b ? factor * b->constant : 0) + constant);
    int i = 0;
    for (int j = 0; b && j < b->count; j++) {
        for (; i < a->count && a->terms[i].atom->serial < b->terms[j].atom->serial; i++)
            put(&d, a->terms[i].atom, a->terms[i].factor);
        bool meet = i < a->count && a->terms[i].atom == b->terms[j].atom;
        put(&d, b->terms[j].atom, factor * b->terms[j].factor + (meet ? a->terms[i++].factor : 0));
    }
    for (; i < a->count; i++)
        put(&d, a->terms[i].atom, a->terms[i].factor);
    const form *sum = finish(g, &d);
    if (sum->count <= MOST_TERMS)
        return sum;
    return of_atom(g, (atom){ATOM_QUOTIENT, 0, 1, sum, .low = sum->low, .high = sum->high});
}

/* ---- Division */

/* a = n *whole + *rest, where `rest` has the terms that n does not divide, and starts in [0, n). */
static void separate(algebra *g, const form *a, int64_t n, const form **whole, const form **rest)
{
    draft multiples, others;
    start(&multiples, 0);
    start(&others, a->constant);
    for (const form_term *t = a->terms; t < a->terms + a->count; t++)
        if (t->factor % n == 0)
            put(&multiples, t->atom, t->factor / n);
        else
            put(&others, t->atom, t->factor);
    multiples.constant = floor_divide(finish(g, &others)->low, n);
    others.constant -= n * multiples.constant;
    *whole = finish(g, &multiples);
    *rest = finish(g, &others);
}

static void ask_for_split(algebra *g, const form *a, int64_t n)
{
    for (const form_term *t = a->terms; t < a->terms + a->count; t++) {
        int64_t inner = n % t->factor == 0 ? n / wf_abs(t->factor) : 0;
        for (int axis = 0; inner > 1 && axis < MOST_AXES && !g->wanted_split.inner; axis++)
            if (t->atom->axes >> axis & 1 && g->sizes[axis] > inner &&
                g->sizes[axis] % inner == 0) {
                g->wanted_split.axis = axis;
                g->wanted_split.inner = inner;
            }
    }
}

void wf_form_divide(algebra *g, const form *a, int64_t n, const form **quotient, const form **rest)
{
    separate(g, a, n, quotient, rest);
    const form *r = *rest;
    if (r->high < n)
        return;
    ask_for_split(g, r, n);
    const form *carry = of_atom(g, (atom){ATOM_QUOTIENT, 0, n, r, .high = r->high / n});
    *quotient = wf_form_add(g, *quotient, 1, carry, 0);
    *rest = of_atom(g, (atom){ATOM_REMAINDER, 0, n, r, .high = n - 1});
}

/* ---- Conditions */

const form *wf_form_inside(algebra *g, const form *a, int64_t n, const form **within)
{
    bool always = a->low >= 0 && a->high < n, never = a->high < 0 || a->low >= n;
    if (always || never) {
        *within = always ? a : wf_form_constant(g, 0);
        return wf_form_constant(g, always);
    }
    /* Where the range is whole rows, only the row's number is tested, and the rest stays linear. */
    for (const form_term *t = a->terms; t < a->terms + a->count; t++) {
        int64_t row = wf_abs(t->factor);
        const form *whole, *rest;
        if (row == 1 || n % row != 0)
            continue;
        separate(g, a, row, &whole, &rest);
        if (rest->high < row) {
            const form *condition = wf_form_inside(g, whole, n / row, within);
            *within = wf_form_add(g, rest, row, *within, 0);
            return condition;
        }
    }
    if (n > 1 && a->count == 1 && wf_abs(a->terms[0].factor) == 1)
        ask_for_split(g, a, common_divisor(n, a->low));
    *within = of_atom(
        g, (atom){ATOM_CLAMPED, 0, n, a, .low = wf_max(a->low, 0), .high = wf_min(a->high, n - 1)});
    return of_atom(g, (atom){ATOM_INSIDE, 0, n, a, .high = 1});
}

/* What the two have in common stays outside the choice, and so does a factor of the rest. */
const form *wf_form_choice(algebra *g, const form *condition, const form *a, const form *b)
{
    if (condition->count == 0 || a == b)
        return condition->constant ? a : b;
    draft d;
    start(&d, 0);
    for (const form_term *t = a->terms; t < a->terms + a->count; t++)
        for (const form_term *u = b->terms; u < b->terms + b->count; u++)
            if (t->atom == u->atom && t->factor == u->factor)
                put(&d, t->atom, t->factor);
    d.constant = b->constant;
    const form *common = finish(g, &d), *rest;
    const form *sides[] = {wf_form_add(g, a, -1, common, 0), wf_form_add(g, b, -1, common, 0)};
    int64_t unit = sides[0]->constant;
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < sides[side]->count; i++)
            unit = common_divisor(unit, sides[side]->terms[i].factor);
    unit = wf_max(wf_abs(unit), 1);
    separate(g, sides[0], unit, &a, &rest);
    separate(g, sides[1], unit, &b, &rest);
    if (wf_form_is(a, 1) && wf_form_is(b, 0))
        return wf_form_add(g, common, unit, condition, 0);
    atom choice = {ATOM_CHOICE,
                   .a = condition,
                   .b = a,
                   .c = b,
                   .low = wf_min(a->low, b->low),
                   .high = wf_max(a->high, b->high)};
    return wf_form_add(g, common, unit, of_atom(g, choice), 0);
}

/* ---- Views */

void wf_unflatten(algebra *g, const form *number, int rank, const int64_t *shape,
                  const form **index)
{
    for (int axis = rank - 1; axis > 0; axis--)
        wf_form_divide(g, number, shape[axis], &number, &index[axis]);
    if (rank > 0)
        index[0] = number;
}

const form *wf_address_in(algebra *g, const weft_array *view, const form *const *index)
{
    const form *address = wf_form_constant(g, wf_offset(view));
    for (int axis = 0; axis < view->rank; axis++)
        address = wf_form_add(g, address, view->strides[axis], index[axis], 0);
    return address;
}

/* Lists the axes longer than 1, the largest stride first, and gives their number. */
static int sort_axes(const weft_array *view, int *axes)
{
    int count = 0;
    for (int axis = 0; axis < view->rank; axis++) {
        if (view->shape[axis] == 1)
            continue;
        int place = count++;
        for (; place > 0 && wf_abs(view->strides[axes[place - 1]]) < wf_abs(view->strides[axis]);
             place--)
            axes[place] = axes[place - 1];
        axes[place] = axis;
    }
    return count;
}

bool wf_is_nested(const weft_array *view)
{
    int axes[WEFT_MAX_RANK];
    int64_t reach = 0;
    for (int i = sort_axes(view, axes) - 1; i >= 0; i--) {
        if (wf_abs(view->strides[axes[i]]) <= reach)
            return false;
        reach += wf_abs(view->strides[axes[i]]) * (view->shape[axes[i]] - 1);
    }
    return true;
}

/* The address and the view's lowest one are divided apart, digit by digit. Their difference would
 * borrow from the next digit wherever the address lies before the view, and nothing would cancel.
 */
const form *wf_index_in(algebra *g, const weft_array *view, const form *address, const form **index)
{
    int axes[WEFT_MAX_RANK];
    int count = sort_axes(view, axes);
    int64_t low, high;
    wf_extent(view, &low, &high);
    int64_t origin = wf_offset(view) + low, reach = high - low;
    const form *zero = wf_form_constant(g, 0), *condition = wf_form_constant(g, 1), *digit;
    for (int axis = 0; axis < view->rank; axis++)
        index[axis] = zero;
    for (int i = 0; i < count && condition != zero; i++) {
        int axis = axes[i];
        int64_t stride = wf_abs(view->strides[axis]), size = view->shape[axis];
        reach -= stride * (size - 1);
        if (origin % stride + reach >= stride) {
            address = wf_form_add(g, address, 0, NULL, -(origin % stride));
            origin -= origin % stride;
        }
        wf_form_divide(g, address, stride, &digit, &address);
        digit = wf_form_add(g, digit, 0, NULL, -(origin / stride));
        origin %= stride;
        condition = wf_form_choice(g, condition, wf_form_inside(g, digit, size, &digit), zero);
        index[axis] = view->strides[axis] > 0 ? digit : wf_form_add(g, zero, -1, digit, size - 1);
    }
    address = wf_form_add(g, address, 0, NULL, -origin);
    return wf_form_choice(g, condition, wf_form_inside(g, address, 1, &digit), zero);
}
