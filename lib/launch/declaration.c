/* Declarations of variables and functions, and where each goes. OpenCL allows local memory only at
 * the top of a kernel, so all __shared__ variables become members of one struct. Each function gets
 * a `frame` that points to it, and to the variables that the caller supplies. */
#include <inttypes.h>
#include <string.h>

#include "lib/launch/parser.h"

static symbol *declare_variable(parser *p, const token *name, const type *t, address_space home)
{
    symbol *s = wf_declare(p, &name->word->symbol, VARIABLE, t);
    s->home = wf_new_space(p, home);
    s->text = wf_renamed(p, name->word);
    s->flow = home == PRIVATE ? wf_new_flow(p) : NULL;
    return s;
}

static void say_alignment(parser *p, int64_t alignment)
{
    if (alignment > 0)
        wf_say(p, wf_read_text(p->r, "ALIGNED_TO(%" PRId64 ")", alignment));
}

static void declare_shared(parser *p, const specifiers *s, const token *name, const type *t)
{
    symbol *variable = declare_variable(p, name, t, LOCAL);
    int number = (int)(name - p->first);
    const char *field = wf_read_text(p->r, "%s" WF_SUFFIX "%d", name->word->text, number);
    if (wf_at(p, "="))
        wf_reject(p->r, p->at, "a __shared__ variable cannot have an initial value");
    if (t->kind == ARRAY && t->length == 0 && !s->is_extern)
        wf_reject(p->r, name, "a __shared__ array needs a size, or to be extern");
    if (s->is_extern && (t->kind != ARRAY || t->inner->kind == POINTER))
        wf_reject(p->r, name,
                  "an extern __shared__ variable must be an array, and not of pointers");
    pieces *out = p->out;
    p->out = s->is_extern ? &p->records : &p->shared;
    if (!p->hoisted[number]) {
        wf_say(p, s->is_extern ? "typedef" : "");
        wf_say_declaration(p, s->is_extern ? t->inner : t, field);
        say_alignment(p, s->is_extern ? 0 : wf_max(s->alignment, t->kind == ARRAY ? 16 : 0));
        wf_say(p, ";");
    }
    p->hoisted[number] = true;
    variable->is_dynamic = s->is_extern;
    p->out = out;
    variable->text = s->is_extern ? wf_read_text(p->r, "((%s IN_LOCAL *)frame.dynamic)", field)
                                  : wf_read_text(p->r, "frame.shared->%s", field);
}

static void declare_outside(parser *p, const specifiers *s, const token *name, const type *t)
{
    if (wf_at(p, "="))
        wf_reject(p->r, name, "%s is supplied by the caller, so it cannot have an initial value",
                  name->word->text);
    symbol *variable = declare_variable(p, name, t, GLOBAL);
    variable->text = wf_read_text(p->r, "(*frame.%s" WF_SUFFIX ")", name->word->text);
    variable->outside = NEW(p->r, outside);
    *variable->outside = (outside){p->outsides, name, t, false, s->is_constant};
    p->outsides = variable->outside;
}

static void declare_stored(parser *p, const specifiers *s, const token *name, const type *t)
{
    bool is_const = wf_element_of(t)->is_const;
    if (p->current && (s->is_extern || (s->is_static && !is_const)))
        wf_reject(p->r, name, "static and extern variables are not supported in a function");
    symbol *variable = declare_variable(p, name, t, p->current ? PRIVATE : CONSTANT);
    if (!p->current)
        wf_say(p, s->is_constant || s->is_device || t->kind > REAL ? "TABLE" : "FILE_CONSTANT");
    wf_say_declaration(p, t, variable->text);
    say_alignment(p, s->alignment);
    if (wf_pass(p, "=")) {
        int64_t count = 0;
        value first = wf_initializer(p, t, &count);
        if (variable->flow)
            wf_flows(p, first.flow, variable->flow);
        if (is_const && t->kind == INTEGER && t->bytes >= 4 &&
            wf_abs(first.constant.value / 2) <= INT32_MAX / 2 &&
            (first.constant.value >= 0 || !t->is_unsigned))
            variable->constant =
                (integer){first.constant.known, t->is_unsigned, first.constant.value};
        if (t->kind == ARRAY && t->length == 0 && t->inner->kind <= POINTER)
            variable->type = wf_array_of(p, t->inner, count);
    }
    if (p->current && !s->is_static)
        p->private_bytes += wf_bytes_of(variable->type);
    wf_say(p, ";");
}

/* Passes a variable or a function that only the host's code can use. */
static void skip_host_code(parser *p)
{
    while (p->at->kind != END && !wf_at(p, "; {"))
        if (wf_at(p, "( ["))
            wf_omit_brackets(p);
        else
            p->at++;
    if (wf_at(p, "{"))
        wf_omit_brackets(p);
    wf_omit(p, ";");
}

static void declare_function(parser *p, const token *first, const specifiers *s, const token *name,
                             const type *result)
{
    symbol *function = name->word->symbol;
    if (p->current)
        wf_reject(p->r, p->at,
                  "expected '=' or ';': constructors and local functions are not supported");
    if (!function || function->kind != FUNCTION)
        function = wf_declare(p, &name->word->symbol, FUNCTION, result);
    wf_omit_brackets(p);
    if (wf_at(p, "{") && (s->is_device || s->is_kernel)) {
        if (function->definition)
            wf_reject(p->r, name,
                      "%s is defined twice: overloading is C++, and only CUDA C is supported",
                      name->word->text);
        function->definition = first;
        function->is_kernel = s->is_kernel;
        function->type = result;
    }
    skip_host_code(p);
}

void wf_read_declaration(parser *p)
{
    const token *first = p->at;
    specifiers s = wf_read_specifiers(p);
    for (bool more = !wf_at(p, ";"); more; more = wf_omit(p, ",")) {
        const token *name = NULL;
        const type *t = wf_read_declarator(p, &s, &name);
        if (!name)
            wf_unexpected(p, "a name");
        if (wf_at(p, "(")) {
            declare_function(p, first, &s, name, t);
            return;
        }
        bool is_fixed = wf_at(p, "=") && (s.is_constant || wf_element_of(t)->is_const);
        if (s.is_typedef && s.alignment) {
            wf_reject(p->r, name, "put the alignment on the struct, not on its typedef");
        } else if (s.is_typedef) {
            wf_declare(p, &name->word->symbol, TYPEDEF, t);
        } else if (s.is_shared) {
            declare_shared(p, &s, name, t);
        } else if (p->current || (is_fixed && !wf_holds_pointers(t))) {
            declare_stored(p, &s, name, t);
        } else if (s.is_device || s.is_constant) {
            declare_outside(p, &s, name, t);
        } else {
            skip_host_code(p);
            return;
        }
    }
    wf_need(p, ";");
}

/* Whether a declaration is for the device. The host's may use types that are unknown here. */
static bool concerns_device(parser *p)
{
    const token *t = p->at;
    bool is_function = false;
    for (; t->kind != END && !wf_spelled(t, "; { ="); t++) {
        if (wf_spelled(t, "__device__ __global__ __shared__ __constant__ typedef"))
            return true;
        is_function |= wf_spelled(t, "(") && t > p->at &&
                       !wf_spelled(t - 1, "( __align__ alignas __attribute__ aligned");
    }
    return !is_function && wf_at_type(p);
}

void wf_read_file_scope(parser *p)
{
    p->out = &p->tables;
    while (p->at->kind != END) {
        if (p->at->kind == PRAGMA && strncmp(p->at->word->text, "pack", strlen("pack")) == 0)
            wf_reject(p->r, p->at, "#pragma pack is not supported");
        if (wf_at(p, "extern") && p->at[1].kind == QUOTED && wf_spelled(p->at + 2, "{"))
            p->at += 3;
        else if (p->at->kind == PRAGMA || wf_at(p, "; }"))
            p->at++;
        else if (concerns_device(p) || wf_at(p, "namespace"))
            wf_read_declaration(p);
        else
            skip_host_code(p);
    }
}

/* ---- A function, for one call */

/* C would only warn, and C++ may have meant a built-in function of the same name. */
static bool point_to_unlike(const type *a, const type *b)
{
    if (a->kind != POINTER || b->kind != POINTER || a->inner->kind <= VOID ||
        b->inner->kind <= VOID)
        return false;
    return a->inner->kind != b->inner->kind || wf_bytes_of(a->inner) != wf_bytes_of(b->inner);
}

static void read_parameter(parser *p, instance *i, int number)
{
    specifiers s = wf_read_specifiers(p);
    const token *name = NULL;
    const type *t = wf_read_declarator(p, &s, &name);
    if (t->kind == ARRAY)
        t = wf_pointer_to(p, t->inner, wf_new_space(p, UNKNOWN));
    if (wf_at(p, "="))
        wf_reject(p->r, p->at, "default arguments are C++, and only CUDA C is supported");
    symbol *parameter = name ? declare_variable(p, name, t, PRIVATE) : NULL;
    wf_say(p, ",");
    wf_say_declaration(p, t,
                       parameter ? parameter->text : wf_read_text(p->r, "unnamed_%d", number));
    if (!i->caller) { /* the kernel's arguments are what its parameters ask for */
        i->arguments = wf_read_grow(p->r, i->arguments, i->count, &i->capacity, sizeof(value));
        i->arguments[i->count++] = (value){.type = t, .variable = parameter};
        wf_unify(p, p->at, t, wf_pointer_to(p, &wf_opaque, wf_new_space(p, GLOBAL)));
    } else if (number < i->count) {
        if (point_to_unlike(t, i->arguments[number].type))
            wf_reject(p->r, i->call,
                      "argument %d points to another type than your %s takes, which also hides any "
                      "built-in function of that name",
                      number + 1, i->call->word->text);
        wf_unify(p, i->call, t, i->arguments[number].type);
        if (parameter)
            wf_flows(p, i->arguments[number].flow, parameter->flow);
        i->arguments[number].type = t;
    }
}

void wf_read_instance(parser *p, instance *i)
{
    const symbol *mark = p->symbols;
    flow *of_caller = i->control;
    p->current = i;
    p->at = i->function->definition;
    p->out = &i->text;
    p->control = i->control = wf_new_flow(p);
    p->returned = NULL;
    wf_flows(p, of_caller, i->control);

    specifiers s = wf_read_specifiers(p);
    const token *name = NULL;
    wf_read_declarator(p, &s, &name);
    if (!i->caller)
        p->launch_bounds = s.launch_bounds;
    if (i->result.type->kind == POINTER && i->result.type->inner->kind == ARRAY)
        wf_reject(p->r, name, "a function cannot return a pointer to an array");
    wf_say(p, "HELPER");
    wf_say_declaration(p, i->result.type, "");
    wf_say_piece(p, (piece){.callee = i});
    wf_need(p, "(");
    wf_say(p, "(kernel_frame frame");
    p->at += wf_at(p, "void") && wf_spelled(p->at + 1, ")");
    int count = 0;
    for (; !wf_pass(p, ")"); count++) {
        if (count > 0)
            wf_need(p, ",");
        read_parameter(p, i, count);
    }
    if (count != i->count)
        wf_reject(p->r, i->call, "%s takes %d arguments, not %d", name->word->text, count,
                  i->count);
    wf_read_block(p);
    wf_leave_scope(p, mark);
}
