/* The names of an nd kernel's axes, arrays, types and stencils, which all differ. */
#include "lib/nd/syntax.h"

static int find(const wf_token *const *names, int count, const wf_token *name)
{
    for (int i = 0; i < count; i++)
        if (wf_same_word(names[i], name))
            return i;
    return ND_NONE;
}

int wf_nd_axis(const nd_kernel *kernel, const wf_token *name)
{
    for (int i = 0; i < kernel->axis_count; i++)
        if (name->kind == WF_NAME && wf_same_word(kernel->axes[i].name, name))
            return i;
    return ND_NONE;
}

int wf_nd_array(const nd_kernel *kernel, const wf_token *name)
{
    for (int i = 0; i < kernel->array_count; i++)
        if (wf_same_word(kernel->arrays[i].name, name))
            return i;
    return ND_NONE;
}

int wf_nd_type(const nd_kernel *kernel, const wf_token *name)
{
    return find(kernel->types, kernel->type_count, name);
}

weft_status wf_nd_check_new_name(const nd_kernel *kernel, const wf_token *name)
{
    if (name->kind != WF_NAME)
        return wf_fail_on(&kernel->tokens, name, "expected a name");
    const char *reason = wf_why_no_name(name);
    if (wf_nd_axis(kernel, name) != ND_NONE)
        reason = "is already the name of an axis";
    else if (wf_nd_array(kernel, name) != ND_NONE)
        reason = "is already the name of an array";
    else if (wf_nd_type(kernel, name) != ND_NONE)
        reason = "is already the name of a type";
    else if (find(kernel->stencils, kernel->stencil_count, name) != ND_NONE)
        reason = "is already the name of a stencil";
    return reason ? wf_fail_on(&kernel->tokens, name, "%.*s %s", SPELLING(name), reason) : WEFT_OK;
}

weft_status wf_nd_stencil(nd_kernel *kernel, const wf_token *name, int *stencil)
{
    *stencil = find(kernel->stencils, kernel->stencil_count, name);
    if (*stencil != ND_NONE)
        return WEFT_OK;
    TRY(wf_nd_check_new_name(kernel, name));
    if (kernel->stencil_count == ND_MAX_STENCILS)
        return wf_fail_on(&kernel->tokens, name, "a kernel has %d stencils at most",
                          ND_MAX_STENCILS);
    *stencil = kernel->stencil_count;
    kernel->stencils[kernel->stencil_count++] = name;
    return WEFT_OK;
}

int64_t wf_nd_whole_number(const wf_token *token)
{
    enum { MOST_DIGITS = 18 };
    if (token->kind != WF_NUMBER || token->length > MOST_DIGITS ||
        (int)strspn(token->text, "0123456789") != token->length)
        return ND_NONE;
    int64_t value = 0;
    for (int i = 0; i < token->length; i++)
        value = 10 * value + (token->text[i] - '0');
    return value;
}
