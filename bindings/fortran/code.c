/* The calls of wff_code.f90. */
#include <string.h>

#include "bindings/fortran/call.h"

/* Cuts up a text of names between some separators. Returns how many it has, and keeps the first
 * WFF_LIST_LENGTH in `names`, from `count` on. */
static int split(char *words, const char *separators, int count, const char **names)
{
    char *rest = NULL;
    for (char *name = words ? strtok_r(words, separators, &rest) : NULL; name;
         name = strtok_r(NULL, separators, &rest), count++)
        if (count < WFF_LIST_LENGTH)
            names[count] = name;
    return count;
}

static int split_names(char *words, int count, const char **names)
{
    return split(words, ", ", count, names);
}

typedef struct {
    int count;
    weft_arg args[WFF_LIST_LENGTH];
} named_list;

static named_list name_arrays(wff_call *call, text names, const any *list)
{
    const char *words[WFF_LIST_LENGTH] = {0};
    char *inputs = TEXT(names);
    char *arrow = inputs ? strstr(inputs, "->") : NULL;
    if (arrow)
        *arrow = '\0';
    int first_output = split_names(inputs, 0, words);
    int named = split_names(arrow ? arrow + 2 : NULL, first_output, words);
    named_list result = {.count = wff_count(call, list)};
    if (!arrow)
        wff_refuse(call, "names must have the form \"inputs -> outputs\", such as \"a, x -> y\"");
    if (named != result.count)
        wff_refuse(call, "there are %d names for %d arguments", named, result.count);
    for (int i = 0; i < result.count && i < named; i++)
        result.args[i] = (weft_arg){words[i], wff_array(call, words[i], list[i], i >= first_output),
                                    i >= first_output, 0};
    return result;
}

#define COMPILER .fast_math = FLAG(fast_math), .preamble = TEXT(preamble)
#define FOLD .fold = {.combine = TEXT(combine), .identity = TEXT(identity), .op = CHOICE(op)}

weft_status weft_f_map(context ctx, text code, text names, LIST_PARAMETERS, optional_text preamble,
                       optional fast_math)
{
    wff_call *call = BEGIN(ctx);
    named_list list = name_arrays(call, names, LIST);
    weft_map_options options = {COMPILER};
    return RUN(weft_map, TEXT(code), list.count, list.args, &options);
}

weft_status weft_f_map_reduce(context ctx, text code, text names, LIST_PARAMETERS, optional dims,
                              choice op, optional_text combine, optional_text identity,
                              optional_text preamble, optional fast_math)
{
    wff_call *call = BEGIN(ctx);
    named_list list = name_arrays(call, names, LIST);
    weft_map_reduce_options options = {FOLD, COMPILER};
    options.count = wff_axes(call, dims, options.axes);
    return RUN(weft_map_reduce, TEXT(code), list.count, list.args, &options);
}

weft_status weft_f_map_scan(context ctx, text code, text names, LIST_PARAMETERS, optional dim,
                            choice op, optional_text combine, optional_text identity,
                            optional exclusive, optional reverse, optional_text preamble,
                            optional fast_math)
{
    wff_call *call = BEGIN(ctx);
    named_list list = name_arrays(call, names, LIST);
    weft_map_scan_options options = {FOLD, COMPILER, .exclusive = FLAG(exclusive),
                                     .reverse = FLAG(reverse)};
    return RUN(weft_map_scan, TEXT(code), list.count, list.args, AXIS(dim), &options);
}

weft_status weft_f_map_sort(context ctx, text precedes, text names, LIST_PARAMETERS, optional dim,
                            optional_output indices, optional_text preamble, optional fast_math)
{
    wff_call *call = BEGIN(ctx);
    named_list list = name_arrays(call, names, LIST);
    weft_map_sort_options options = {COMPILER, .indices = OPTIONAL(INDICES_OUT, indices)};
    return RUN(weft_map_sort, TEXT(precedes), list.count, list.args, AXIS(dim), &options);
}

weft_status weft_f_nd(context ctx, text source, text names, LIST_PARAMETERS, optional_text preamble,
                      optional fast_math)
{
    wff_call *call = BEGIN(ctx);
    const any *given = LIST;
    named_list list = name_arrays(call, names, given);
    weft_map_options options = {COMPILER};
    for (int i = 0; i < list.count; i++)
        list.args[i].array = wff_reversed(call, list.args[i].array);
    weft_status status = RUN(weft_nd, TEXT(source), list.count, list.args, &options);
    for (int i = 0; i < list.count && status == WEFT_OK; i++)
        if (wff_is_struct(given[i], sizeof(weft_array)) && !wff_view(given[i]).dtype)
            *(weft_array *)given[i]->base_addr = wff_reversed(call, list.args[i].array);
    return status;
}

static weft_array kernel_argument(wff_call *call, any a)
{
    if (wff_is_struct(a, a->elem_len) && a->elem_len != sizeof(weft_array))
        return weft_host_const(a->base_addr, WEFT_U8, WEFT_SHAPE((int64_t)a->elem_len));
    return wff_array(call, "an argument", a, a->rank > 0);
}

/* Where a kernel comes from. An empty text beside a path stands for that file. */
typedef struct {
    const char *text;
    const char *directories[WFF_LIST_LENGTH], *macros[WFF_LIST_LENGTH];
    weft_launch_options options;
} kernel_source;

static void read_source(wff_call *call, text source, optional_text path, optional_text include_dirs,
                        optional_text defines, kernel_source *s)
{
    weft_launch_options *o = &s->options;
    const char *file = TEXT(path);
    o->path = file && *file ? file : NULL;
    o->include_dirs = s->directories;
    o->include_dir_count = split(TEXT(include_dirs), ":", 0, s->directories);
    o->defines = s->macros;
    o->define_count = split(TEXT(defines), " ", 0, s->macros);
    if (o->include_dir_count > WFF_LIST_LENGTH || o->define_count > WFF_LIST_LENGTH)
        wff_refuse(call, "include_dirs and defines can each have %d items at most",
                   WFF_LIST_LENGTH);
    s->text = TEXT(source);
    s->text = o->path && s->text && !*s->text ? NULL : s->text;
}

weft_status weft_f_launch(context ctx, text source, text kernel, input grid, input block,
                          LIST_PARAMETERS, choice language, optional fast_math,
                          optional shared_bytes, optional_text variables, optional_text path,
                          optional_text include_dirs, optional_text defines)
{
    wff_call *call = BEGIN(ctx);
    const any *list = LIST;
    weft_array arguments[WFF_LIST_LENGTH] = {0};
    const char *names[WFF_LIST_LENGTH] = {0};
    int count = wff_count(call, list);
    for (int i = 0; i < count; i++)
        arguments[i] = kernel_argument(call, list[i]);
    kernel_source s = {.options = {.language = CHOICE(language),
                                   .fast_math = FLAG(fast_math),
                                   .shared_bytes = LONG(shared_bytes),
                                   .variables = names,
                                   .variable_count = split_names(TEXT(variables), 0, names)}};
    read_source(call, source, path, include_dirs, defines, &s);
    if (s.options.variable_count > count)
        wff_refuse(call, "there are %d variables, but only %d arguments", s.options.variable_count,
                   count);
    return RUN(weft_launch, s.text, TEXT(kernel), INTEGERS(grid), INTEGERS(block), count, arguments,
               &s.options);
}

weft_status weft_f_build_kernel(context ctx, text source, text kernel, choice language,
                                optional fast_math, optional_text path, optional_text include_dirs,
                                optional_text defines)
{
    wff_call *call = BEGIN(ctx);
    kernel_source s = {.options = {.language = CHOICE(language), .fast_math = FLAG(fast_math)}};
    read_source(call, source, path, include_dirs, defines, &s);
    return RUN(weft_build_kernel, s.text, TEXT(kernel), &s.options);
}

weft_status weft_f_list_kernels(context ctx, text source, weft_kernel_info *kernels, int capacity,
                                int *count, optional_text path, optional_text include_dirs,
                                optional_text defines)
{
    wff_call *call = BEGIN(ctx);
    kernel_source s = {0};
    read_source(call, source, path, include_dirs, defines, &s);
    return RUN(weft_list_kernels, s.text, kernels, capacity, count, &s.options);
}
