#include "lib/program/spell.h"

#include <inttypes.h>

#include "lib/text/text.h"

/* A named form or atom. While `inside` holds, it may be known to be slope * at + offset. */
typedef struct {
    int name;
    bool is_linear;
    int64_t slope, offset;
} spelling;

int wf_number_of_cell(speller *s, wf_cell *cell)
{
    for (int i = 0; i < s->cells.count; i++)
        if (s->cells.at[i] == cell)
            return i;
    return WF_APPEND(s->g->arena, s->cells, cell);
}

int wf_number_of_code(speller *s, const node *n)
{
    for (int i = 0; i < s->codes.count; i++)
        if (s->codes.at[i] == n->e.operands.code)
            return i;
    return WF_APPEND(s->g->arena, s->codes, n->e.operands.code);
}

static int number_of_constant(speller *s, const weft_array *constant)
{
    for (int i = 0; i < s->constants.count; i++)
        if (s->constants.at[i] == constant)
            return i;
    return WF_APPEND(s->g->arena, s->constants, constant);
}

const char *wf_type_of_form(const form *f)
{
    int64_t bound = wf_abs(f->constant);
    for (const form_term *t = f->terms; t < f->terms + f->count; t++)
        bound += wf_abs(t->factor) * wf_max(wf_abs(t->atom->low), wf_abs(t->atom->high));
    return bound < INT32_MAX ? "wf_narrow" : "long";
}

const char *wf_stored_type(weft_dtype dtype)
{
    return dtype == WEFT_C64    ? "wf_stored_c64"
           : dtype == WEFT_C128 ? "wf_stored_c128"
                                : wf_c_type(dtype);
}

void wf_open_block(speller *s, const kernel *k)
{
    s->kernel = k;
    s->known = (intern_table){0};
    s->place_axis = -1;
    for (int axis = 0; axis < k->rank && k->kind == ELEMENT_MAP; axis++)
        s->place_axis = k->roles[axis] == AXIS_LOOPS && k->sizes[axis] > 1 ? axis : s->place_axis;
    s->inside_from = 0;
    s->inside_to = s->place_axis < 0 ? 1 : k->sizes[s->place_axis];
}

/* ---- Forms */

static const spelling *spell_form(speller *s, const form *f);

static const char *natural_type(int64_t limit)
{
    return limit < INT32_MAX ? "wf_natural" : "ulong";
}

static void spell_variable(speller *s, const atom *a, spelling *own)
{
    const kernel *k = s->kernel;
    axis_role role = k->roles[a->axis];
    int64_t stride = 1, count = 1;
    for (int axis = 0; axis < k->rank; axis++)
        if (k->roles[axis] == role && axis != s->place_axis)
            *(axis > a->axis ? &stride : &count) *= k->sizes[axis];
    own->is_linear = a->axis == s->place_axis;
    own->slope = 1;
    if (own->is_linear)
        wf_code_add(s->out, "at");
    else
        wf_code_add(s->out, "(%s)%s / %" PRId64, natural_type(count * stride),
                    role == AXIS_FOLDED ? "at" : "row", stride);
    if (!own->is_linear && count > a->n)
        wf_code_add(s->out, " %% %" PRId64, a->n);
}

/* Narrows the inside to its longest part in which `a` is under 0, in [0, n), or over that; and
 * gives which: -1, 0 or 1. Along a line, `a` only rises or only falls. */
static int settle_test(speller *s, const spelling *a, int64_t n)
{
    int best = 0;
    int64_t from = s->inside_from, to = s->inside_to;
    s->inside_to = s->inside_from;
    while (from < to) {
        int64_t start = a->slope * from + a->offset, steps = to - from;
        int side = start < 0 ? -1 : start >= n;
        if (a->slope > 0 && side < 1)
            steps = wf_min(steps, wf_divide_up((side ? 0 : n) - start, a->slope));
        else if (a->slope < 0 && side > -1)
            steps = wf_min(steps, wf_divide_up(start + 1 - (side ? n : 0), -a->slope));
        if (steps > s->inside_to - s->inside_from) {
            s->inside_from = from;
            s->inside_to = from + steps;
            best = side;
        }
        from += steps;
    }
    return best;
}

static void spell_test(speller *s, const atom *a, const spelling *of, spelling *own)
{
    bool clamps = a->kind == ATOM_CLAMPED;
    if (of->is_linear) {
        int side = settle_test(s, of, a->n);
        own->is_linear = true;
        own->slope = clamps && side == 0 ? of->slope : 0;
        own->offset = !clamps ? side == 0 : side == 0 ? of->offset : side < 0 ? 0 : a->n - 1;
        wf_code_add(s->out, "inside ? at * %" PRId64 " + %" PRId64 " : ", own->slope, own->offset);
    }
    wf_code_add(s->out, "%s(i%d, %" PRId64 ")", clamps ? "WF_CLAMPED" : "WF_WITHIN", of->name,
                a->n);
}

static const spelling *spell_atom(speller *s, const atom *a)
{
    void **known = wf_interned(s->g->arena, &s->known, (const void *)&a, sizeof(atom *));
    if (*known)
        return *known;
    const spelling *of = a->a ? spell_form(s, a->a) : NULL;
    const spelling *first = a->b ? spell_form(s, a->b) : NULL,
                   *second = a->b ? spell_form(s, a->c) : NULL;
    spelling *own = *known = WF_NEW(s->g->arena, spelling);
    bool is_narrow = a->high < INT32_MAX && a->low > -INT32_MAX;
    int name = ++s->names;
    wf_code_add(s->out, "const %s i%d = ", is_narrow ? "wf_narrow" : "long", name);
    if (!of) {
        spell_variable(s, a, own);
    } else if (first) {
        wf_code_add(s->out, "i%d ? i%d : i%d", of->name, first->name, second->name);
        if (of->is_linear && of->slope == 0)
            *own = of->offset ? *first : *second;
    } else if (a->kind == ATOM_INSIDE || a->kind == ATOM_CLAMPED) {
        spell_test(s, a, of, own);
    } else {
        wf_code_add(s->out, "(%s)i%d %c %" PRId64, a->n == 1 ? "long" : natural_type(a->a->high),
                    of->name, a->kind == ATOM_QUOTIENT ? '/' : '%', a->n);
    }
    own->name = name;
    wf_code_add(s->out, ";\n");
    return own;
}

static const spelling *spell_form(speller *s, const form *f)
{
    if (f->count == 1 && f->terms[0].factor == 1 && f->constant == 0)
        return spell_atom(s, f->terms[0].atom);
    void **known = wf_interned(s->g->arena, &s->known, (const void *)&f, sizeof(form *));
    if (*known)
        return *known;
    spelling *own = *known = WF_NEW(s->g->arena, spelling);
    *own = (spelling){.is_linear = s->place_axis >= 0, .offset = f->constant};
    for (const form_term *t = f->terms; t < f->terms + f->count; t++) {
        const spelling *term = spell_atom(s, t->atom);
        own->is_linear &= term->is_linear;
        own->slope += t->factor * term->slope;
        own->offset += t->factor * term->offset;
    }
    const char *type = wf_type_of_form(f);
    own->name = ++s->names;
    wf_code_add(s->out, "const %s i%d = ", type, own->name);
    for (const form_term *t = f->terms; t < f->terms + f->count; t++)
        wf_code_add(s->out, "(%s)i%d * %" PRId64 " + ", type, spell_atom(s, t->atom)->name,
                    t->factor);
    wf_code_add(s->out, "%" PRId64 ";\n", f->constant);
    return own;
}

int wf_spell_form(speller *s, const form *f)
{
    return spell_form(s, f)->name;
}

/* ---- Values, whose inputs have been spelled */

static int input(const value *v, int i)
{
    return wf_plain_value(v->inputs[i])->name;
}

int wf_spell_constants(speller *s, const node *n)
{
    const operand_list *o = &n->e.operands;
    int name = ++s->names;
    wf_code_add(s->out, "wf_values_%d t%d;", wf_number_of_code(s, n), name);
    for (int k = 0; k < o->count; k++)
        if (wf_is_constant(&o->list[k]))
            wf_code_add(s->out, " t%d.v%d = o->c.c%d;", name, k,
                        number_of_constant(s, &o->list[k]));
    wf_code_add(s->out, "\n");
    return name;
}

static void spell_call(speller *s, value *v)
{
    int code = wf_number_of_code(s, v->node);
    wf_code_add(s->out, "wf_values_%d t%d = {0};", code, v->name);
    for (int k = 0; k < v->count; k++)
        if (v->inputs[k])
            wf_code_add(s->out, " t%d.v%d = t%d;", v->name, k, input(v, k));
    if (v->node->e.kind == ELEMENT_MAP)
        wf_code_add(s->out, " wf_map_%d(&t%d);", code, v->name);
    wf_code_add(s->out, "\n");
}

/* The first term's wf_values take the results. */
static void spell_fold(speller *s, value *v)
{
    int code = wf_number_of_code(s, v->node), state = v->name;
    v->name = input(v, 0);
    wf_code_add(s->out, "wf_state_%d t%d = wf_lift_%d(&t%d);\n", code, state, code, v->name);
    for (int i = 1; i < v->count; i++)
        wf_code_add(s->out, "t%d = wf_combine_%d(&t%d, t%d, wf_lift_%d(&t%d));\n", state, code,
                    v->name, state, code, input(v, i));
    wf_code_add(s->out, "wf_conclude_%d(&t%d, t%d);\n", code, v->name, state);
}

static void spell_expression(speller *s, const value *v, int index)
{
    wf_code *out = s->out;
    switch (v->kind) {
    case VALUE_READ:
        wf_code_add(out, "WF_LOAD(%s, o->a%d, i%d)", wf_stored_type(v->dtype),
                    wf_number_of_cell(s, v->cell), index);
        break;
    case VALUE_CONSTANT:
        wf_code_add(out, "o->c.c%d", number_of_constant(s, &v->node->e.operands.list[v->operand]));
        break;
    case VALUE_INDEX:
        wf_code_add(out, "i%d", index);
        break;
    case VALUE_RESULT:
        wf_code_add(out, "t%d.v%d", input(v, 0), v->operand);
        break;
    case VALUE_CHOICE:
        wf_code_add(out, "i%d ? t%d : t%d", index, input(v, 0), input(v, 1));
        break;
    case VALUE_PART:
        wf_code_add(out, "t%d.%s", input(v, 0), v->operand ? "im" : "re");
        break;
    case VALUE_CONJUGATE:
        wf_code_add(out, "weft_cconj(t%d)", input(v, 0));
        break;
    default:
        wf_code_add(out, "{0}");
    }
}

void wf_spell_value(speller *s, value *v)
{
    int index = v->form && v->kind != VALUE_UNDEFINED ? wf_spell_form(s, v->form) : 0;
    v->name = ++s->names;
    if (v->kind == VALUE_CALL) {
        spell_call(s, v);
    } else if (v->kind == VALUE_FOLD) {
        spell_fold(s, v);
    } else {
        wf_code_add(s->out, "const %s t%d = ", wf_c_type(v->dtype), v->name);
        spell_expression(s, v, index);
        wf_code_add(s->out, ";\n");
    }
}
