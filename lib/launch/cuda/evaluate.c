/* Constants: arithmetic in C++'s types, and an interpreter for constexpr functions. */
#include <math.h>
#include <string.h>
#include <weft/launch.h>

#include "lib/launch/cuda/parser.h"

enum { MOST_ELEMENTS = 1 << 16 };

/* A number; an array or a struct, which has items; or a pointer to items[integer]. */
typedef struct datum {
    int64_t integer;
    double real;
    struct datum *items;
    int count;
    bool is_set;
} datum;

typedef enum { FAILED, DONE, BROKE, CONTINUED, RETURNED } outcome;

typedef struct {
    parser *p;
    const function *function;
    datum *variables, result;
    int depth;
} activation;

/* ---- Arithmetic */

int64_t wf_wrapped(const type *t, int64_t value)
{
    if (t->number == BOOL)
        return value != 0;
    int unused = t->kind == INTEGER ? 64 - 8 * (int)t->bytes : 0;
    uint64_t high = (uint64_t)value << unused;
    return t->is_unsigned ? (int64_t)(high >> unused) : (int64_t)high >> unused;
}

static bool convert(const type *from, const type *to, datum *d)
{
    if (!from->number || !to->number)
        return from->kind == POINTER && to->kind == POINTER &&
               (wf_alike(from->inner, to->inner) ||
                (to->inner->record && to->inner->record->is_empty));
    if (to->kind == REAL && from->kind == INTEGER && to->number == FLOAT)
        d->real = from->is_unsigned ? (float)(uint64_t)d->integer : (float)d->integer;
    else if (to->kind == REAL && from->kind == INTEGER)
        d->real = from->is_unsigned ? (double)(uint64_t)d->integer : (double)d->integer;
    else if (to->kind == REAL)
        d->real = to->number == FLOAT ? (float)d->real : d->real;
    else if (from->kind == INTEGER || to->number == BOOL)
        d->integer = wf_wrapped(to, from->kind == REAL ? d->real != 0 : d->integer);
    else if (fabs(d->real) < 0x1p63 && wf_wrapped(to, (int64_t)d->real) == (int64_t)d->real)
        d->integer = (int64_t)d->real;
    else
        return false;
    return true;
}

static bool calculate_integer(const char *op, const type *t, int64_t a, int64_t b, int64_t *result)
{
    if ((wf_is_one_of(op, "<< >>") && b >= 8 * t->bytes) ||
        !wf_calculate(op, t->is_unsigned, a, b, result))
        return false;
    *result = wf_wrapped(t, *result);
    return true;
}

/* a = a op b, where a has the type t. A float's result is exact in double before it is rounded. */
static bool calculate(const char *op, const type *t, datum *a, const datum *b)
{
    int64_t i = a->integer, k = b->integer;
    double x = a->real, y = b->real;
    if (wf_is_one_of(op, "== != < > <= >=")) {
        bool less = t->is_unsigned ? (uint64_t)i < (uint64_t)k : i < k;
        a->integer = t->kind == REAL ? wf_compare(op, x<y, x == y, x> y)
                                     : wf_compare(op, less, i == k, !less && i != k);
        return a->items == b->items;
    }
    if (t->kind != REAL)
        return !b->items && calculate_integer(op, t, i, k, &a->integer);
    a->real = *op == '+' ? x + y : *op == '-' ? x - y : *op == '*' ? x * y : x / y;
    return convert(t, t, a);
}

/* ---- Objects */

static bool value_of(activation *in, const node *n, datum *out);
static outcome run(activation *in, const node *n);

/* A copy of `from`; or without one, an object that is zero or is not set. */
static bool make(parser *p, const type *t, const datum *from, bool is_zero, datum *out)
{
    *out = from ? *from : (datum){.is_set = is_zero};
    if (t->kind != ARRAY && !t->record)
        return true;
    if (wf_bytes_of(p, t) > MOST_ELEMENTS || (t->record && t->record->is_union))
        return false;
    out->count = t->record ? t->record->field_count : (int)t->length;
    if (from && from->count != out->count)
        return false;
    const datum *items = from ? from->items : NULL;
    out->items = wf_read_memory(p->r, (size_t)out->count * sizeof(datum));
    out->is_set = true;
    const field *f = t->record ? t->record->fields : NULL;
    for (int i = 0; i < out->count; i++, f = f ? f->next : NULL)
        if (!make(p, f ? f->type : t->inner, items ? &items[i] : NULL, is_zero, &out->items[i]))
            return false;
    return true;
}

static datum *variable_of(activation *in, variable *v)
{
    if (v->initial && !v->computed && v->type->is_const) {
        datum *d = NEW(in->p->r, datum);
        v->computed = value_of(in, v->initial, d) ? d : NULL;
    }
    if (v->computed || !in->function || v->owner != in->function || v->residence != IN_THREAD)
        return v->computed;
    return &in->variables[v->slot];
}

static datum *place_of(activation *in, const node *n);

static datum *assign(activation *in, const node *n, datum *old)
{
    datum b;
    datum *target = value_of(in, n->b, &b) ? place_of(in, n->a) : NULL;
    if (!target || (*n->text && !target->is_set))
        return NULL;
    *old = *target;
    if (!*n->text) {
        *target = b;
        return target;
    }
    const type *x = n->a->type;
    const type *y = n->b->type;
    if (x->kind == POINTER)
        return calculate(n->text, x, target, &b) ? target : NULL;
    bool shifts = wf_is_one_of(n->text, "<< >>");
    const type *t = shifts ? wf_promoted(x) : wf_common_type(x, y);
    return convert(x, t, target) && (shifts || convert(y, t, &b)) &&
                   calculate(n->text, t, target, &b) && convert(t, x, target)
               ? target
               : NULL;
}

static datum *place_of(activation *in, const node *n)
{
    datum d;
    datum *whole = NULL;
    switch (n->kind) {
    case USE:
        return variable_of(in, n->variable);
    case MEMBER:
        whole = place_of(in, n->a);
        return whole && n->field->index < whole->count ? &whole->items[n->field->index] : NULL;
    case DEREFERENCE:
        return value_of(in, n->a, &d) && d.integer >= 0 && d.integer < d.count ? &d.items[d.integer]
                                                                               : NULL;
    case TEMPORARY:
        whole = NEW(in->p->r, datum);
        return value_of(in, n->a, whole) ? whole : NULL;
    case ASSIGN:
        return assign(in, n, &d);
    case CHOICE:
        return value_of(in, n->a, &d) ? place_of(in, d.integer ? n->b : n->c) : NULL;
    default:
        return NULL;
    }
}

/* ---- Expressions */

static bool call(activation *in, const node *n, datum *out)
{
    parser *p = in->p;
    if (!n->function->symbol->storage.is_constexpr)
        return false;
    int first = n->kind == CONSTRUCT;
    datum *values = wf_read_memory(p->r, (size_t)(first + n->items.count) * sizeof(datum));
    for (int i = 0; i < n->items.count; i++)
        if (!value_of(in, n->items.at[i], &values[first + i]))
            return false;
    p->outer_depth += in->depth;
    const function *f = wf_defined(p, n->function, n->at);
    p->outer_depth -= in->depth;
    if (!f || !f->body || (first && !make(p, n->type, NULL, n->is_implicit, out)))
        return false;
    if (first)
        values[0] = (datum){.items = out, .count = 1, .is_set = true};
    activation callee = {p, f, wf_read_memory(p->r, (size_t)f->variable_count * sizeof(datum)),
                         .depth = in->depth};
    memcpy(callee.variables, values, (size_t)(first + n->items.count) * sizeof(datum));
    outcome end = run(&callee, f->body);
    *out = first ? *out : callee.result;
    return end == RETURNED || (end == DONE && f->result->kind == VOID);
}

static bool binary(activation *in, const node *n, datum *out)
{
    datum b;
    if (!value_of(in, n->a, out))
        return false;
    if (wf_is_one_of(n->text, "&& ||"))
        return out->integer == (*n->text == '|') || value_of(in, n->b, out);
    return value_of(in, n->b, &b) && calculate(n->text, n->a->type, out, &b);
}

static bool compute(activation *in, const node *n, datum *out)
{
    datum *place = NULL;
    switch (n->kind) {
    case CONSTANT_NODE:
        *out = (datum){n->integer, n->real, .is_set = true};
        return true;
    case ADDRESS:
    case DECAY:
        place = place_of(in, n->a);
        if (place)
            *out = n->kind == DECAY ? *place : (datum){.items = place, .count = 1, .is_set = true};
        return place != NULL;
    case CAST:
        return value_of(in, n->a, out) &&
               (n->type->kind == VOID || convert(n->a->type, n->type, out));
    case UNARY:
        if (!value_of(in, n->a, out))
            return false;
        out->real = *n->text == '-' ? -out->real : out->real;
        out->integer = wf_wrapped(n->type, *n->text == '!'   ? !out->integer
                                           : *n->text == '~' ? ~out->integer
                                           : *n->text == '-' ? (int64_t) - (uint64_t)out->integer
                                                             : out->integer);
        return true;
    case BINARY:
        return binary(in, n, out);
    case POSTFIX:
        return assign(in, n, out) != NULL;
    case CHOICE:
        return value_of(in, n->a, out) && value_of(in, out->integer ? n->b : n->c, out);
    case COMMA:
        return value_of(in, n->a, out) && value_of(in, n->b, out);
    case CALL:
    case CONSTRUCT:
        return call(in, n, out);
    case LIST:
        if (!make(in->p, n->type, NULL, true, out))
            return false;
        for (int i = 0; i < n->items.count; i++)
            if (!value_of(in, n->items.at[i], &out->items[i]))
                return false;
        return true;
    default:
        place = place_of(in, n);
        return place && make(in->p, n->type, place, false, out) && out->is_set;
    }
}

static bool value_of(activation *in, const node *n, datum *out)
{
    if (in->depth > 5 * WEFT_MAX_SOURCE_NESTING)
        return false;
    if (++in->p->steps > WEFT_MAX_SOURCE_STEPS)
        wf_reject(in->p->r, n->at, "computing constants takes more than %d steps",
                  WEFT_MAX_SOURCE_STEPS);
    in->depth++;
    bool is_known = compute(in, n, out);
    in->depth--;
    return is_known;
}

/* ---- Statements */

static outcome run_loop(activation *in, const node *n)
{
    datum d;
    for (bool tests = n->kind == LOOP;; tests = true) {
        if (tests && !value_of(in, n->a, &d))
            return FAILED;
        outcome end = tests && !d.integer ? BROKE : run(in, n->c);
        if (end != DONE && end != CONTINUED)
            return end == BROKE ? DONE : end;
        if (n->b && !value_of(in, n->b, &d))
            return FAILED;
    }
}

static outcome run_from(activation *in, const nodes *list, int first)
{
    outcome end = DONE;
    for (int i = first; i < list->count && end == DONE; i++)
        end = run(in, list->at[i]);
    return end;
}

static outcome run_switch(activation *in, const node *n)
{
    datum d;
    const nodes *list = &n->c->items;
    int first = list->count, cases = 0;
    if (!value_of(in, n->a, &d))
        return FAILED;
    for (int i = 0; i < list->count; i++) {
        const node *label = list->at[i];
        cases += label->kind == CASE;
        if (label->kind == CASE &&
            (label->a ? label->a->integer == d.integer : first == list->count))
            first = i;
    }
    outcome end = cases == n->integer ? run_from(in, list, first) : FAILED;
    return end == BROKE ? DONE : end;
}

static outcome run_one(activation *in, const node *n)
{
    datum d;
    datum *target = NULL;
    switch (n->kind) {
    case BLOCK:
        return run_from(in, &n->items, 0);
    case DECLARE:
        target = &in->variables[n->variable->slot];
        return (n->a ? value_of(in, n->a, target)
                     : make(in->p, n->variable->type, NULL, false, target))
                   ? DONE
                   : FAILED;
    case INITIALISE:
        target = place_of(in, n->a);
        return target && value_of(in, n->b, target) ? DONE : FAILED;
    case IF:
        return !value_of(in, n->a, &d) ? FAILED
               : d.integer             ? run(in, n->b)
               : n->c                  ? run(in, n->c)
                                       : DONE;
    case LOOP:
    case DO:
        return run_loop(in, n);
    case SWITCH:
        return run_switch(in, n);
    case CASE:
        return DONE;
    case BREAK:
        return BROKE;
    case CONTINUE:
        return CONTINUED;
    case RETURN:
        return !n->a || value_of(in, n->a, &in->result) ? RETURNED : FAILED;
    default:
        return n->kind < BLOCK && value_of(in, n, &d) ? DONE : FAILED;
    }
}

static outcome run(activation *in, const node *n)
{
    outcome end = ++in->depth > 5 * WEFT_MAX_SOURCE_NESTING ? FAILED : run_one(in, n);
    in->depth--;
    return end;
}

/* ---- Back to trees */

static node *tree_of(parser *p, const token *at, const type *t, const datum *d)
{
    if (t->kind != ARRAY && !t->record) {
        if (!d->is_set || d->items || (!t->number && d->integer != 0) || t->kind == VOID)
            return NULL;
        node *n = wf_integer(p, at, wf_unqualified(p, t), t->kind == REAL ? 0 : d->integer);
        n->real = d->real;
        return n;
    }
    node *list = wf_node(p, LIST, at, wf_unqualified(p, t), NULL, NULL);
    const field *f = t->record ? t->record->fields : NULL;
    for (int i = 0; i < d->count; i++, f = f ? f->next : NULL) {
        node *item = tree_of(p, at, f ? f->type : t->inner, &d->items[i]);
        if (!item)
            return NULL;
        wf_append(p, &list->items, item);
    }
    return list;
}

static bool is_literal(const node *n)
{
    for (int i = 0; n->kind == LIST && i < n->items.count; i++)
        if (!is_literal(n->items.at[i]))
            return false;
    return n->kind == LIST || n->kind == CONSTANT_NODE;
}

node *wf_evaluate(parser *p, node *n)
{
    datum d;
    if (is_literal(n))
        return n;
    return n->type && value_of(&(activation){.p = p}, n, &d) ? tree_of(p, n->at, n->type, &d)
                                                             : NULL;
}

node *wf_folded(parser *p, node *n)
{
    bool is_lazy =
        n->kind == BINARY && wf_is_one_of(n->text, "&& ||") && n->a->integer == (*n->text == '|');
    bool is_ready = n->kind == USE ? n->variable->initial != NULL
                                   : n->a->kind == CONSTANT_NODE &&
                                         (!n->b || n->b->kind == CONSTANT_NODE || is_lazy);
    node *constant = is_ready && n->type->number ? wf_evaluate(p, n) : NULL;
    return constant ? constant : n;
}
