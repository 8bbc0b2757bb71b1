#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/core/status.h"
#include "lib/io/npy.h"

#define HOST_ORDER (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<')

/* NumPy writes the code, and also reads the other spellings, in which C's long is as on 64-bit
 * Linux. */
static const struct {
    const char *code;
    weft_dtype dtype;
    const char *spellings;
} types[] = {
    {"f4", WEFT_F32, "f float32 single"},
    {"f8", WEFT_F64, "d float64 double float float_"},
    {"c8", WEFT_C64, "F complex64 csingle singlecomplex"},
    {"c16", WEFT_C128, "D complex128 cdouble complex complex_ cfloat"},
    {"i4", WEFT_I32, "i int32 intc"},
    {"i8", WEFT_I64, "l q p n int64 int int_ intp int0 long longlong"},
    {"u1", WEFT_U8, "B uint8 ubyte"},
    {"u4", WEFT_U32, "I uint32 uintc"},
    {"u8", WEFT_U64, "L Q P N uint64 uint uintp uint0 ulong ulonglong"},
    {"f2", WEFT_F16, "e float16 half"},
    {"b1", WEFT_BOOL, "? bool bool_ bool8"},
    {"i1", WEFT_I8, "b int8 byte"},
    {"i2", WEFT_I16, "h int16 short"},
    {"u2", WEFT_U16, "H uint16 ushort"},
};

typedef struct {
    const char *path, *start, *next;
    int64_t at; /* of `start` in the file */
} parser;

static weft_status expected(const parser *p, const char *what)
{
    return wf_fail(WEFT_ERROR_FORMAT, "%s: byte %" PRId64 " of the header: expected %s", p->path,
                   p->at + (p->next - p->start), what);
}

static bool take(parser *p, const char *word)
{
    p->next += strspn(p->next, " \t\r\n");
    bool there = strncmp(p->next, word, strlen(word)) == 0;
    p->next += there ? strlen(word) : 0;
    return there;
}

static bool take_string(parser *p, char *text, size_t bytes)
{
    take(p, "u"); /* Python 2's Unicode strings */
    const char *quote = take(p, "'") ? "'" : take(p, "\"") ? "\"" : NULL;
    if (!quote)
        return false;
    size_t length = strcspn(p->next, quote);
    snprintf(text, bytes, "%.*s", (int)wf_min((int64_t)length, (int64_t)bytes), p->next);
    p->next += length;
    return take(p, quote);
}

static bool is_among(const char *word, const char *list)
{
    while (*list) {
        size_t length = strcspn(list, " ");
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

static weft_status read_type(parser *p, wf_npy_header *h)
{
    char text[32];
    if (!take_string(p, text, sizeof text))
        return expected(p, "a plain dtype in quotes (structured ones are not read)");
    const char *name = text + (text[0] && strchr("<>|=", text[0]));
    for (int i = 0; i < WF_COUNT(types); i++)
        if (strcmp(name, types[i].code) == 0 || is_among(name, types[i].spellings)) {
            h->kind = types[i].code[0];
            h->bytes = (int)strtol(types[i].code + 1, NULL, 10);
            h->swapped = (text[0] == '<' || text[0] == '>') && text[0] != HOST_ORDER;
            h->dtype = types[i].dtype;
            return WEFT_OK;
        }
    return wf_fail(WEFT_ERROR_FORMAT, "%s: no dtype of Weft holds '%s' without loss", p->path,
                   text);
}

static weft_status read_order(parser *p, wf_npy_header *h)
{
    h->fortran = take(p, "True");
    return h->fortran || take(p, "False") ? WEFT_OK : expected(p, "True or False");
}

static weft_status read_shape(parser *p, wf_npy_header *h)
{
    if (!take(p, "("))
        return expected(p, "a shape in parentheses");
    h->shape.rank = 0;
    while (!take(p, ")")) {
        size_t digits = strspn(p->next, "0123456789");
        if (digits == 0 || digits > 18)
            return expected(p, "a size of up to 18 digits");
        if (h->shape.rank == WEFT_MAX_RANK)
            return expected(p, "at most 16 axes");
        h->shape.dims[h->shape.rank++] = strtoll(p->next, NULL, 10);
        p->next += digits;
        take(p, "L"); /* Python 2's long integers */
        if (!take(p, ",") && *p->next != ')')
            return expected(p, "a comma");
    }
    return WEFT_OK;
}

weft_status wf_parse_npy_header(const char *path, const char *text, int64_t at,
                                wf_npy_header *header)
{
    static const struct {
        const char *key;
        weft_status (*read)(parser *p, wf_npy_header *h);
    } fields[] = {{"descr", read_type}, {"fortran_order", read_order}, {"shape", read_shape}};
    parser p = {path, text, text, at};
    unsigned seen = 0;
    if (!take(&p, "{"))
        return expected(&p, "{");
    while (!take(&p, "}")) {
        char key[32];
        int i = take_string(&p, key, sizeof key) && take(&p, ":") ? 0 : WF_COUNT(fields);
        while (i < WF_COUNT(fields) && strcmp(key, fields[i].key) != 0)
            i++;
        if (i == WF_COUNT(fields))
            return expected(&p, "'descr', 'fortran_order' or 'shape', and a colon");
        TRY(fields[i].read(&p, header));
        seen |= 1U << i;
        if (!take(&p, ",") && *p.next != '}')
            return expected(&p, "a comma");
    }
    if (seen + 1 != 1U << WF_COUNT(fields))
        return expected(&p, "all of 'descr', 'fortran_order' and 'shape'");
    take(&p, "");
    return *p.next ? expected(&p, "only spaces after the dict") : WEFT_OK;
}

size_t wf_format_npy_header(const weft_array *a, char text[NPY_WRITTEN_BYTES])
{
    enum { PREFIX = NPY_MAGIC_BYTES + 4, ALIGNMENT = 64 };
    int type = 0;
    while ((int32_t)types[type].dtype != a->dtype)
        type++;
    int used = PREFIX;
    used += sprintf(text + used, "{'descr': '%c%s', 'fortran_order': False, 'shape': (",
                    weft_dtype_size(a->dtype) == 1 ? '|' : HOST_ORDER, types[type].code);
    for (int axis = 0; axis < a->rank; axis++)
        used += sprintf(text + used, "%s%" PRId64, axis ? ", " : "", a->shape[axis]);
    used += sprintf(text + used, "%s), }", a->rank == 1 ? "," : "");
    int length = (int)wf_round_up(used + 1, ALIGNMENT);
    memset(text + used, ' ', (size_t)(length - used));
    text[length - 1] = '\n';
    const unsigned char tail[] = {1, 0, (length - PREFIX) % 256, (length - PREFIX) / 256};
    memcpy(text, NPY_MAGIC, sizeof NPY_MAGIC);
    memcpy(text + NPY_MAGIC_BYTES, tail, sizeof tail);
    return (size_t)length;
}
