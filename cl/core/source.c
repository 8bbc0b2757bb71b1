/* A variant's words are its path, its dtype, and then for each define a name and a value. One of
 * rows is 0, a name, a layout and the values; the key of attached code is one such with no name.
 * They are the key of the program cache as they stand; text is made only to compile. */
#include "cl/core/source.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Path, text, path, text, ..., NULL. */
extern const char *const wf_sources[];

enum { MAX_SOURCES = 512, MAX_NESTING = 8 };

typedef struct {
    int32_t rows, columns;
} define_layout;

/* ---- Making a variant */

void wf_variant_of(wf_variant *variant, const char *path, weft_dtype dtype)
{
    variant->words[0] = (intptr_t)path;
    variant->words[1] = dtype;
    variant->used = 2;
    variant->code = NULL;
}

const char *wf_variant_path(const wf_variant *variant)
{
    return variant->words[0] ? (const char *)(intptr_t)variant->words[0] : "cl/program.cl";
}

static int64_t value_bytes(define_layout layout)
{
    return (int64_t)sizeof(int) * layout.columns * layout.rows;
}

static int64_t define_words(define_layout layout)
{
    return 3 + wf_divide_up(value_bytes(layout), sizeof(int64_t));
}

static inline void append(wf_variant *variant, const char *name, define_layout layout,
                          const void *values)
{
    int64_t end = variant->used + define_words(layout);
    if (end <= WF_VARIANT_WORDS) {
        int64_t *words = variant->words + variant->used;
        variant->words[end - 1] = 0;
        words[0] = 0;
        words[1] = (intptr_t)name;
        memcpy(&words[2], &layout, sizeof layout);
        if (value_bytes(layout) > 0)
            memcpy(&words[3], values, (size_t)value_bytes(layout));
    }
    variant->used = (int)wf_min(end, WF_VARIANT_WORDS + 1);
}

void wf_define_rows(wf_variant *variant, const char *name, int rows, int columns, const int *values)
{
    append(variant, name, (define_layout){rows, columns}, values);
}

void wf_attach_code(wf_variant *variant, const wf_code *code)
{
    variant->code = code;
    append(variant, NULL, (define_layout){1, sizeof code->key / (sizeof(int))}, code->key);
}

/* ---- Its text */

static void write_list(FILE *out, const int64_t *words, int first, int count)
{
    for (int i = 0; i < count; i++) {
        int value = 0;
        memcpy(&value, (const char *)words + sizeof value * (size_t)(first + i), sizeof value);
        fprintf(out, "%s%d", i ? "," : " ", value);
    }
}

/* Gives the number of its words. */
static int64_t write_rows(FILE *out, const int64_t *words)
{
    const char *name = (const char *)(intptr_t)words[1];
    define_layout layout;
    memcpy(&layout, &words[2], sizeof layout);
    if (name) {
        fprintf(out, "#define %s(X)", name);
        for (int row = 0; row < layout.rows; row++) {
            fputs(" X(", out);
            write_list(out, &words[3], row * layout.columns, layout.columns);
            fputc(')', out);
        }
        fputc('\n', out);
    }
    return define_words(layout);
}

static void write_defines(FILE *out, const wf_variant *variant, wf_source *source)
{
    fprintf(out, "#define DTYPE %" PRId64 "\n", variant->words[1]);
    for (const int64_t *words = variant->words + 2; words < variant->words + variant->used;) {
        const char *name = (const char *)(intptr_t)words[0];
        if (!name) {
            words += write_rows(out, words);
            continue;
        }
        fprintf(out, "#define %s %" PRId64 "\n", name, words[1]);
        if (strcmp(name, "MAX_REGISTERS") == 0)
            source->max_registers = (int)words[1];
        if (strcmp(name, "SM_90A") == 0)
            source->needs_warpgroups = words[1];
        words += 2;
    }
}

typedef struct {
    FILE *out;
    bool settled[MAX_SOURCES]; /* has been put in outside any #if */
    bool in_heading;           /* of a kernel */
} expansion;

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Copies a line, and starts each KERNEL's body with the call that cl/shim/entry.cl asks for. */
static void put_line(expansion *e, const char *text)
{
    const char *start = text + strspn(text, " ");
    e->in_heading |= starts_with(start, "KERNEL(");
    if (e->in_heading && *start == '{') {
        fputs("{ weft_enter_kernel();", e->out);
        text = start + 1;
        e->in_heading = false;
    }
    fwrite(text, 1, strcspn(text, "\n") + 1, e->out);
}

/* A file takes effect once, wherever it is included, unless it is a template: a .inc file. */
static weft_status put_in(expansion *e, const char *path, size_t length, int conditions,
                          int nesting)
{
    static const char directive[] = "#include \"";
    int number = 0;
    const char *const *entry = wf_sources;
    for (; *entry && (strlen(*entry) != length || strncmp(*entry, path, length) != 0); entry += 2)
        number++;
    if (!*entry || number >= MAX_SOURCES || nesting > MAX_NESTING)
        return wf_fail(WEFT_ERROR_COMPILE, "cannot include %.*s", (int)length, path);
    if (e->settled[number])
        return WEFT_OK;
    bool once = strcmp(*entry + length - strlen(".inc"), ".inc") != 0;
    e->settled[number] = once && conditions == 0;

    uint64_t guard = wf_hash(0, path, length);
    if (once)
        fprintf(e->out, "#ifndef ONCE_%" PRIx64 "\n#define ONCE_%" PRIx64 "\n", guard, guard);
    fprintf(e->out, "#line 1 \"%s\"\n", *entry);
    int line = 1;
    for (const char *text = entry[1]; *text; text += strcspn(text, "\n") + 1, line++) {
        conditions += starts_with(text, "#if") - starts_with(text, "#endif");
        if (starts_with(text, directive)) {
            const char *name = text + strlen(directive);
            TRY(put_in(e, name, strcspn(name, "\""), conditions, nesting + 1));
        } else {
            put_line(e, text);
        }
        /* Text that was put in a branch not taken has thrown the count of lines off too. */
        if (starts_with(text, directive) || starts_with(text, "#e"))
            fprintf(e->out, "#line %d \"%s\"\n", line + 1, *entry);
    }
    if (once)
        fputs("#endif\n", e->out);
    return WEFT_OK;
}

/* The text keeps its own count of lines. Its #ifs are not followed, so no include settles. */
static weft_status put_code(expansion *e, const wf_code *code)
{
    for (const char *text = code->text; *text; text += strcspn(text, "\n") + 1) {
        const char *name = text + strcspn(text, "\"\n") + 1;
        if (starts_with(text, "#include \"cl/") || starts_with(text, "#include \"lib/"))
            TRY(put_in(e, name, strcspn(name, "\"\n"), 1, 0));
        else
            fwrite(text, 1, strcspn(text, "\n") + 1, e->out);
    }
    return WEFT_OK;
}

static weft_status write_text(weft_context *ctx, const wf_variant *variant, FILE *out,
                              wf_source *source)
{
    static const char shim[] = "cl/shim/language.cl";
    static const char dialect[] = "cl/shim/dialect.cl";
    const char *path = wf_variant_path(variant);
    fprintf(out, "#define LANES %d\n#define HAS_FP64 %d\n", ctx->device.lanes,
            ctx->device.has_fp64);
    const wf_features *features = wf_features_of(ctx);
    if (features->ptx)
        fprintf(out, "#define PTX_ARCH %d\n", features->ptx);
    if (features->lanes_only)
        fputs("#define WEFT_PTX_LANES 1\n", out);
    if (features->pocl)
        fprintf(out, "#define WEFT_POCL %d\n", features->pocl);
    if (features->launch_items)
        fputs("#define WEFT_IN_PIECES 1\n", out);
    const wf_code *code = variant->code;
    source->fast_math = code && code->fast_math;
    if (source->fast_math)
        fputs("#define FAST_MATH 1\n", out);
    expansion e = {.out = out};
    bool in_front = code && variant->words[0];
    if (in_front) {
        TRY(put_in(&e, shim, strlen(shim), 0, 0));
        if (code->portable)
            TRY(put_in(&e, dialect, strlen(dialect), 0, 0));
        TRY(put_code(&e, code));
    }
    write_defines(out, variant, source);
    if (code && !in_front)
        return put_code(&e, code);
    TRY(put_in(&e, shim, strlen(shim), 0, 0));
    return put_in(&e, path, strlen(path), 0, 0);
}

weft_status wf_write_source(weft_context *ctx, const wf_variant *variant, wf_source *source)
{
    char *text = NULL;
    size_t length = 0;
    *source = (wf_source){0};
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return wf_no_host_memory();
    weft_status status = write_text(ctx, variant, out, source);
    bool whole = !ferror(out);
    if (fclose(out) != 0 || !whole || !text)
        status = wf_no_host_memory();
    if (status == WEFT_OK)
        source->text = text;
    else
        free(text);
    return status;
}

/* ---- Its errors */

/* Adds the name and number that #line gives to a line of the text, counted from 1. */
static void add_place(wf_code *out, const char *text, long line)
{
    static const char directive[] = "#line ";
    const char *name = "<kernel>";
    long number = 1;
    for (; line > 1 && strchr(text, '\n'); line--, text = strchr(text, '\n') + 1) {
        number++;
        if (starts_with(text, directive)) {
            char *end = NULL;
            number = strtol(text + strlen(directive), &end, 10);
            name = starts_with(end, " \"") ? end + 2 : name;
        }
    }
    wf_code_add(out, "%.*s:%ld", (int)strcspn(name, "\"\n"), name, number);
}

/* NVIDIA's OpenCL compiler passes over #line, and calls the whole text <kernel>. */
weft_status wf_explain_build(const wf_code *code, const wf_source *source, const char *log)
{
    static const char whole[] = "<kernel>:";
    wf_code placed = {0};
    for (const char *at; (at = strstr(log, whole));) {
        char *end = NULL;
        wf_code_add_bytes(&placed, log, (size_t)(at - log));
        add_place(&placed, source->text, strtol(at + strlen(whole), &end, 10));
        log = end;
    }
    wf_code_add(&placed, "%s", log);
    weft_status status = wf_code_finish(&placed);
    if (status == WEFT_OK)
        status = wf_explain_log(code, placed.text);
    wf_code_free(&placed);
    return status;
}
