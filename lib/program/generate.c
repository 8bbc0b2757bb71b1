/* The code that lib/program/problem.h describes. The body is written first, as it finds the
 * buffers, constants and element functions that the head must declare. */
#include "lib/program/generate.h"

#include <inttypes.h>
#include <string.h>

#include "lib/program/spell.h"
#include "lib/table.h"
#include "lib/text/text.h"

enum { MANY_ROWS = 4096 };

typedef struct {
    speller s;
    wf_code *head, *body;
    int count;
    const section *sections;
    fused_problem problem;
    value_list terms; /* of a reduction: one for each member of its total */
} generator;

static void spell_section(generator *w, const section *part, fused_section *sizes)
{
    const kernel *k = part->kernel;
    wf_open_block(&w->s, k);
    sizes->length = k->kind == ELEMENT_MAP ? w->s.inside_to : k->length;
    sizes->rows = k->rows / k->copies / (k->kind == ELEMENT_MAP ? sizes->length : 1);
    sizes->stores = k->stores.count;
    WF_EACH (v, part->live) {
        wf_spell_value(&w->s, *v);
        sizes->cost +=
            (*v)->kind == VALUE_CALL ? (*v)->node->e.operands.cost : (*v)->kind == VALUE_READ;
    }
}

static int stored_cell(generator *w, const store *s)
{
    int number = wf_number_of_cell(&w->s, wf_cell_of(&s->write->view));
    w->problem.written |= UINT64_C(1) << number;
    return number;
}

/* ---- Maps */

static void write_map(generator *w)
{
    wf_code *out = w->body;
    wf_code_add(out, "typedef struct {\n");
    for (int i = 0, number = 0; i < w->count; i++)
        WF_EACH (s, w->sections[i].kernel->stores) {
            wf_code_add(out, "%s value%d; %s at%d;\n", wf_c_type(s->write->view.dtype), number,
                        wf_type_of_form(s->address), number);
            number++;
        }
    wf_code_add(out,
                "} wf_results;\nWF_FUNCTION void wf_compute(const wf_operands *o, int section, "
                "long row, long at, bool inside, wf_results *r)\n{\n");
    for (int i = 0, number = 0; i < w->count; i++) {
        fused_section *sizes = &w->problem.sections[i];
        wf_code_add(out, "if (section == %d) {\n", i);
        spell_section(w, &w->sections[i], sizes);
        WF_EACH (s, w->sections[i].kernel->stores) {
            int address = wf_spell_form(&w->s, s->address);
            wf_code_add(out, "r->value%d = t%d; r->at%d = i%d;\n", number,
                        wf_plain_value(s->value)->name, number, address);
            number++;
        }
        wf_code_add(
            out, "}\n#define WF_INSIDE_FROM_%d %" PRId64 "\n#define WF_INSIDE_TO_%d %" PRId64 "\n",
            i, w->s.inside_from, i, w->s.inside_to);
    }
    wf_code_add(out, "}\nWF_FUNCTION void wf_store(const wf_operands *o, int section, "
                     "const wf_results *r)\n{\n");
    for (int i = 0, number = 0; i < w->count; i++)
        WF_EACH (s, w->sections[i].kernel->stores) {
            wf_code_add(out, "if (section == %d) WF_STORE(%s, o->a%d, r->at%d, r->value%d);\n", i,
                        wf_stored_type(s->write->view.dtype), stored_cell(w, s), number, number);
            number++;
        }
    wf_code_add(out, "}\n");
}

/* ---- Reductions */

static void write_total(generator *w)
{
    const kernel *k = w->sections[0].kernel;
    wf_code *out = w->body;
    WF_EACH (s, k->stores)
        if (s == k->stores.at || s->value != s[-1].value)
            WF_APPEND(w->s.g->arena, w->terms, s->value);
    wf_code_add(out, "#define WF_TOTALS(X)");
    for (int i = 0; i < w->terms.count; i++)
        wf_code_add(out, " X(%d, wf_state_%d)", i, wf_number_of_code(&w->s, w->terms.at[i]->node));
    wf_code_add(out, "\ntypedef struct { WF_TOTALS(WF_TOTAL_MEMBER) } wf_total;\n");

    wf_code_add(out, "WF_FUNCTION void wf_start(const wf_operands *o, wf_total *total)\n{\n");
    for (int i = 0; i < w->terms.count; i++) {
        int fixed = wf_spell_constants(&w->s, w->terms.at[i]->node);
        wf_code_add(out, "total->s%d = wf_identity_%d(&t%d);\n", i,
                    wf_number_of_code(&w->s, w->terms.at[i]->node), fixed);
    }
    wf_code_add(out, "}\nWF_FUNCTION void wf_join(const wf_operands *o, wf_total *left, "
                     "const wf_total *right)\n{\n");
    for (int i = 0; i < w->terms.count; i++) {
        int fixed = wf_spell_constants(&w->s, w->terms.at[i]->node);
        wf_code_add(out, "left->s%d = wf_combine_%d(&t%d, left->s%d, right->s%d);\n", i,
                    wf_number_of_code(&w->s, w->terms.at[i]->node), fixed, i, i);
    }
    wf_code_add(out, "}\nWF_FUNCTION void wf_term(const wf_operands *o, long row, long at, "
                     "wf_total *total)\n{\n");
    spell_section(w, &w->sections[0], &w->problem.sections[0]);
    for (int i = 0; i < w->terms.count; i++)
        wf_code_add(out, "total->s%d = wf_lift_%d(&t%d);\n", i,
                    wf_number_of_code(&w->s, w->terms.at[i]->node), w->terms.at[i]->name);
    wf_code_add(out, "}\n");
}

/* Gives the K of tK, which has the outputs of one member of `total`. */
static int conclude(generator *w, int term)
{
    const node *n = w->terms.at[term]->node;
    int fixed = wf_spell_constants(&w->s, n);
    wf_code_add(w->body, "wf_conclude_%d(&t%d, total->s%d);\n", wf_number_of_code(&w->s, n), fixed,
                term);
    return fixed;
}

static void write_finish(generator *w)
{
    const kernel *k = w->sections[0].kernel;
    wf_code_add(w->body, "WF_FUNCTION void wf_finish(const wf_operands *o, long row, "
                         "const wf_total *total)\n{\n");
    wf_open_block(&w->s, k);
    int term = 0, results = 0;
    WF_EACH (s, k->stores) {
        if (s == k->stores.at || s->value != s[-1].value)
            results = conclude(w, term++);
        int address = wf_spell_form(&w->s, s->address);
        wf_code_add(w->body, "WF_STORE(%s, o->a%d, i%d, t%d.v%d);\n",
                    wf_stored_type(s->write->view.dtype), stored_cell(w, s), address, results,
                    s->write->operand);
    }
    wf_code_add(w->body, "}\n");
}

/* The least distance between the addresses of neighbours along the axes of one role. */
static int64_t least_stride(const kernel *k, const form *address, axis_role role)
{
    int last = k->rank - 1;
    while (last >= 0 && (k->roles[last] != role || k->sizes[last] == 1))
        last--;
    int64_t least = INT64_MAX;
    for (const form_term *t = address->terms; last >= 0 && t < address->terms + address->count; t++)
        if (t->atom->axes >> last & 1)
            least = wf_min(least, wf_abs(t->factor));
    return least;
}

/* Loads that vary with both the row and the place make the traffic, so they choose. Others stay in
 * the cache, and then it is best that each work-item has a row to itself, if there are enough. */
static bool runs_along(const section *part, const fused_section *sizes)
{
    int votes = 0;
    WF_EACH (v, part->live) {
        if ((*v)->kind != VALUE_READ)
            continue;
        int64_t along = least_stride(part->kernel, (*v)->form, AXIS_FOLDED);
        int64_t across = least_stride(part->kernel, (*v)->form, AXIS_LOOPS);
        if (along < INT64_MAX && across < INT64_MAX)
            votes += along < across ? 1 : -1;
    }
    return votes != 0 ? votes > 0 : sizes->rows < MANY_ROWS && sizes->length > sizes->rows / 8;
}

/* ---- The head */

static void add_element_function(wf_code *out, const wf_code *code, int number)
{
    static const char *const names[] = {"values", "map",     "state",   "identity",
                                        "lift",   "combine", "conclude"};
    static const char *const macros[] = {"ARRAYS",   "LOADED",    "STORED",
                                         "COUNTERS", "CONSTANTS", "SPECULATES"};
    for (int i = 0; i < WF_COUNT(names); i++)
        wf_code_add(out, "#define wf_%s wf_%s_%d\n", names[i], names[i], number);
    wf_code_add_bytes(out, code->text, code->length);
    wf_resume_generated(out);
    for (int i = 0; i < WF_COUNT(names); i++)
        wf_code_add(out, "#undef wf_%s\n", names[i]);
    for (int i = 0; i < WF_COUNT(macros); i++)
        wf_code_add(out, "#undef WF_%s\n", macros[i]);
}

/* The largest come first, so that none needs padding before it. */
static void declare_constants(generator *w)
{
    char *bytes =
        wf_arena_take(&w->s.g->recording->arena, w->s.constants.count * sizeof(wf_value) + 8);
    int64_t used = 0;
    wf_code_add(w->head, "typedef struct {\n");
    for (int64_t size = sizeof(wf_value); size > 0; size /= 2)
        for (int i = 0; i < w->s.constants.count; i++) {
            const weft_array *a = w->s.constants.at[i];
            if (weft_dtype_size(a->dtype) != size)
                continue;
            wf_code_add(w->head, "%s c%d;\n", wf_c_type(a->dtype), i);
            memcpy(bytes + used, wf_data(a), (size_t)size);
            used += size;
        }
    w->problem.constants = bytes;
    w->problem.constant_bytes = wf_round_up(used + 1, 8);
    wf_code_add(w->head, "char rest[%" PRId64 "];\n} wf_constants;\n",
                w->problem.constant_bytes - used);
}

static void write_head(generator *w)
{
    wf_code *out = w->head;
    out->portable = out->fast_math = true;
    wf_code_add(out, "#include \"lib/program/prelude.inc\"\n");
    bool any_fast = false;
    for (int i = 0; i < w->s.codes.count; i++) {
        const wf_code *code = w->s.codes.at[i];
        any_fast |= code->fast_math;
        out->fast_math &= code->fast_math;
        add_element_function(out, code, i);
    }
    out->fast_math &= any_fast;
    declare_constants(w);
    wf_code_add(out, "#define WF_BUFFERS(X)");
    for (int i = 0; i < w->s.cells.count; i++)
        wf_code_add(out, " X(%d, %s)", i, w->problem.written >> i & 1 ? "" : "const");
    wf_code_add(out,
                "\ntypedef struct { WF_BUFFERS(WF_BUFFER_MEMBER) wf_constants c; } wf_operands;\n");
    for (int i = 0; i < w->count; i++)
        wf_code_add(out, "#define WF_ROWS_%d %" PRId64 "L\n#define WF_LENGTH_%d %" PRId64 "L\n", i,
                    w->problem.sections[i].rows, i, w->problem.sections[i].length);
}

/* The code lasts as long as the recording. */
static const wf_code *finish_code(generator *w)
{
    wf_arena *arena = &w->s.g->recording->arena;
    if (!w->body->failed)
        wf_code_add_bytes(w->head, w->body->text, w->body->length);
    if (w->body->failed || wf_code_finish(w->head) != WEFT_OK)
        longjmp(arena->escape, 1);
    wf_code *code = wf_arena_copy(arena, w->head, sizeof *code);
    code->text = wf_arena_copy(arena, w->head->text, w->head->length + 1);
    wf_code_free(w->head);
    wf_code_free(w->body);
    *w->head = *w->body = (wf_code){0};
    return code;
}

/* ---- Problems */

/* A view of none of the cell's elements, as only its memory counts. */
static weft_array pointer_to(wf_cell *cell)
{
    weft_array a = {WEFT_U8, 1, .strides = {1}, .opaque[WF_KIND] = WF_IN_BUFFER};
    wf_put_in_cell(&a, cell);
    return a;
}

/* Each cell counts once for its loads, as their views overlap or else together are the cell. */
static int64_t bytes_moved(const generator *w)
{
    int64_t loaded[WF_FUSED_BUFFERS * 2] = {0}, total = 0;
    for (const section *s = w->sections; s < w->sections + w->count; s++) {
        WF_EACH (t, s->kernel->stores)
            total += wf_distinct_bytes(&t->write->view) / s->kernel->copies;
        WF_EACH (v, s->live)
            for (int i = 0; (*v)->kind == VALUE_READ && i < w->s.cells.count; i++) {
                int64_t places = s->kernel->rows / s->kernel->copies * s->kernel->length;
                int64_t reach = wf_min((*v)->form->high - (*v)->form->low + 1, places);
                loaded[i] +=
                    w->s.cells.at[i] == (*v)->cell ? reach * weft_dtype_size((*v)->dtype) : 0;
            }
    }
    for (int i = 0; i < w->s.cells.count; i++)
        total += wf_min(loaded[i], wf_max(w->s.cells.at[i]->high - w->s.cells.at[i]->low, 0));
    return total;
}

static void list_operands(wf_code *out, const char *name, const weft_array *list, int first,
                          int end)
{
    wf_code_add(out, "#define %s(X)", name);
    for (int k = first; k < end; k++)
        wf_code_add(out, " X(%d, %s)", k, wf_c_type(list[k].dtype));
    wf_code_add(out, "\n");
}

/* The operands of an ordered kernel's fold: its outputs, a pointer to each cell, the counters of
 * the row and of the place, and the constants. */
static operand_list ordered_operands(generator *w, const element *e, int *outputs)
{
    operand_list o = {
        .list = wf_arena_take(w->s.g->arena, sizeof(weft_array) * 2 * WEFT_MAX_TEXT_ARGS)};
    WF_EACH (s, w->sections[0].kernel->stores)
        o.list[o.count++] = e->operands.list[s->write->operand];
    *outputs = o.count;
    o.stored = (1U << o.count) - 1;
    WF_EACH (cell, w->s.cells) {
        weft_array *a = &o.list[o.count];
        *a = wf_counter_along(e->rank, e->shape, 0, 0);
        a->dtype = WEFT_U8;
        a->opaque[WF_KIND] = WF_IN_BUFFER;
        wf_put_in_cell(a, *cell);
        o.loaded |= 1U << o.count++;
    }
    o.arrays = o.count;
    o.list[o.count++] = wf_counter_along(e->rank, e->shape, 0, e->kept);
    o.list[o.count++] = wf_counter_along(e->rank, e->shape, e->kept, e->rank);
    o.strided = o.count;
    WF_EACH (constant, w->s.constants)
        o.list[o.count++] = **constant;
    return o;
}

static wf_note *note_ordered(generator *w)
{
    const kernel *k = w->sections[0].kernel;
    const element *e = &k->roots.at[0]->e;
    wf_code *out = w->body;
    int outputs = 0;
    operand_list o = ordered_operands(w, e, &outputs);
    list_operands(out, "WF_ARRAYS", o.list, 0, o.arrays);
    list_operands(out, "WF_LOADED", o.list, 0, 0);
    list_operands(out, "WF_STORED", o.list, 0, outputs);
    list_operands(out, "WF_POINTED", o.list, outputs, o.arrays);
    list_operands(out, "WF_COUNTERS", o.list, o.arrays, o.strided);
    list_operands(out, "WF_CONSTANTS", o.list, o.strided, o.count);
    wf_code_add(out, "#define WF_ROW v%d\n#define WF_AT v%d\ntypedef struct {\n", o.arrays,
                o.arrays + 1);
    for (int i = 0; i < o.count; i++)
        wf_code_add(out, "%s v%d;\n",
                    i >= outputs && i < o.arrays ? "WF_GLOBAL const uchar *"
                                                 : wf_c_type(o.list[i].dtype),
                    i);
    wf_code_add(out,
                "} wf_values;\ntypedef wf_total wf_state;\n"
                "WF_FUNCTION wf_operands wf_operands_of(const wf_values *v)\n{\nwf_operands o;\n");
    for (int i = outputs; i < o.count; i++)
        if (i < o.arrays || i >= o.strided)
            wf_code_add(out, "o.%s%d = v->v%d;\n", i < o.arrays ? "a" : "c.c",
                        i - (i < o.arrays ? outputs : o.strided), i);
    wf_code_add(
        out,
        "return o;\n}\n#include \"lib/program/ordered.inc\"\n"
        "WF_FUNCTION void wf_conclude(wf_values *v, wf_state s)\n{\n"
        "const wf_operands all = wf_operands_of(v), *o = &all;\nconst wf_total *total = &s;\n");
    int results = conclude(w, 0);
    for (int i = 0; i < outputs; i++)
        wf_code_add(out, "v->v%d = t%d.v%d;\n", i, results, k->stores.at[i].write->operand);
    wf_code_add(out, "}\n");
    write_head(w);
    o.code = finish_code(w);
    fold_problem p = {o,
                      wf_traffic(bytes_moved(w)),
                      e->kept,
                      e->rows,
                      e->length,
                      e->state_bytes,
                      e->scans,
                      e->exclusive,
                      .along = e->along};
    return wf_add_note(w->s.g->recording, &wf_fold_operation, &p);
}

void wf_keep_fused(wf_recording *recording, void *problem)
{
    fused_problem *p = problem;
    for (int i = 0; i < p->buffer_count; i++)
        wf_keep_array(recording, &p->buffers[i], true, p->written >> i & 1);
}

wf_note *wf_generate_kernel(graph *g, int count, const section *sections)
{
    generator w = {{g, .out = &g->body},          &g->head, &g->body, count, sections,
                   .problem.section_count = count};
    const kernel *k = sections[0].kernel;
    fused_problem *p = &w.problem;
    if (k->kind == ELEMENT_MAP)
        write_map(&w);
    else
        write_total(&w);
    if (k->kind == ELEMENT_ORDERED)
        return note_ordered(&w);
    if (k->kind == ELEMENT_REDUCTION) {
        write_finish(&w);
        p->total_bytes = k->copies * k->state_bytes;
        p->along = runs_along(&sections[0], &p->sections[0]);
    }
    write_head(&w);
    p->code = finish_code(&w);
    p->traffic = wf_traffic(bytes_moved(&w));
    p->buffers = wf_arena_take(&g->recording->arena, (size_t)w.s.cells.count * sizeof *p->buffers);
    WF_EACH (cell, w.s.cells)
        p->buffers[p->buffer_count++] = pointer_to(*cell);
    return wf_add_note(g->recording, &wf_fused_operation, p);
}
