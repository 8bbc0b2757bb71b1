#include "cpu/text/module.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cpu/text/compiler.h"

/* Path, text, path, text, ..., NULL. */
extern const char *const wf_host_sources[];

enum { SHARES_PER_THREAD = 4 };

/* Adds text whose last line is whole, with the embedded files that it includes. */
static void put_text(wf_code *out, const char *text)
{
    static const char directive[] = "#include \"";
    for (; *text; text += strcspn(text, "\n") + 1) {
        const char *name = text + strcspn(text, "\"\n") + 1;
        const char *const *entry = wf_host_sources;
        bool includes = strncmp(text, directive, strlen(directive)) == 0;
        while (includes && *entry && strncmp(*entry, name, strlen(*entry)) != 0)
            entry += 2;
        if (includes && *entry)
            put_text(out, entry[1]);
        else
            wf_code_add_bytes(out, text, strcspn(text, "\n") + 1);
    }
}

/* Only for the functions that a text names, as each takes time to compile. */
static void add_vector_math(wf_code *out, const char *text)
{
    /* Not cbrt and log10, whose vector forms miss whole results such as log10(1e13). */
    static const char *const names[] = {"acos",  "acosh", "asin", "asinh", "atan", "atanh", "cos",
                                        "cosh",  "erf",   "erfc", "exp",   "exp2", "expm1", "log",
                                        "log1p", "log2",  "sin",  "sinh",  "tan",  "tanh"};
    static const char prefix[] = "wf_user_";
    bool named[WF_COUNT(names)] = {0};
    while ((text = strstr(text, prefix))) {
        text += strlen(prefix);
        size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789");
        length -= length > 3 && text[length - 1] == 'f'; /* the name for float; "erf" has 3 */
        for (int i = 0; i < WF_COUNT(names); i++)
            named[i] |= strlen(names[i]) == length && strncmp(text, names[i], length) == 0;
    }
    for (int i = 0; i < WF_COUNT(names); i++)
        if (named[i])
            wf_code_add(out,
                        "#if WF_HAS_VECTOR_MATH\n#define WF_NAME %s\n"
                        "#include \"cpu/text/vector_function.inc\"\n#undef wf_user_%s\n"
                        "#define wf_user_%s(x) WF_VECTOR_CALL(%s, x)\n#endif\n",
                        names[i], names[i], names[i], names[i]);
}

static weft_status write_text(const wf_module_variant *variant, wf_code *out)
{
    wf_code head = {0}, tail = {0};
    wf_code_add(&head, "#include \"cpu/text/dialect.inc\"\n");
    add_vector_math(&head, variant->code->text);
    for (int i = 0; i < WF_MODULE_DEFINES && variant->defines[i].name; i++)
        wf_code_add(&tail, "#define %s %" PRId64 "\n", variant->defines[i].name,
                    variant->defines[i].value);
    wf_code_add(&tail, "#include \"%s\"", variant->path);
    weft_status status = wf_code_finish(&head);
    status = status == WEFT_OK ? wf_code_finish(&tail) : status;
    if (status == WEFT_OK) {
        put_text(out, head.text);
        put_text(out, variant->code->text);
        put_text(out, tail.text);
        status = wf_code_finish(out);
    }
    wf_code_free(&head);
    wf_code_free(&tail);
    return status;
}

typedef struct {
    void *library;
    wf_tasks_function *function;
} module;

static void destroy_module(weft_context *ctx, void *object)
{
    (void)ctx;
    dlclose(((module *)object)->library);
    free(object);
}

static weft_status make_module(weft_context *ctx, const wf_module_variant *variant, module **out)
{
    wf_code text = {0};
    module *m = calloc(1, sizeof *m);
    weft_status status = m ? write_text(variant, &text) : wf_no_host_memory();
    if (status == WEFT_OK)
        status = wf_compile_library(ctx, text.text, variant->code, &m->library);
    wf_code_free(&text);
    if (status != WEFT_OK) {
        free(m);
        return status;
    }
    *(void **)&m->function = dlsym(m->library, "wf_tasks");
    if (!m->function) {
        destroy_module(ctx, m);
        return wf_fail(WEFT_ERROR_COMPILE, "the compiled text lacks its entry point");
    }
    *out = m;
    return WEFT_OK;
}

weft_status wf_find_module(weft_context *ctx, const wf_module_variant *variant,
                           wf_tasks_function **function)
{
    struct {
        uint64_t code[2];
        wf_module_variant rest;
    } key = {{variant->code->key[0], variant->code->key[1]}, *variant};
    key.rest.code = NULL;
    module *m = wf_cache_find(&ctx->plans, destroy_module, &key, sizeof key);
    if (!m) {
        TRY(make_module(ctx, variant, &m));
        if (ctx->settings.warnings)
            wf_note_compilation(ctx);
        TRY(wf_cache_store(ctx, &ctx->plans, destroy_module, &key, sizeof key, m, 0));
    }
    *function = m->function;
    return WEFT_OK;
}

void wf_run_tasks(weft_context *ctx, wf_tasks_function *function, const void *job, int64_t count,
                  int64_t work)
{
    if (wf_mode_of(ctx) == WF_CAPTURES)
        return;
    int threads = count > 1 ? wf_threads(ctx, work) : 1;
    if (threads <= 1) {
        function(job, 0, count);
        return;
    }
    /* A user's elements may differ widely in cost. */
    int64_t share = wf_divide_up(count, (int64_t)threads * SHARES_PER_THREAD);
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (int64_t first = 0; first < count; first += share)
        function(job, first, wf_min(first + share, count));
}
