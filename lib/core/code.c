#include "lib/core/code.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/core/cache.h"

enum { SHOWN_COLUMNS = 160, REASON_BYTES = 512 };

/* ---- Making text */

/* The end of the text, with room for so many bytes and a terminator; or NULL. */
static char *make_room(wf_code *code, size_t bytes)
{
    size_t needed = code->length + bytes + 1;
    if (!code->failed && needed > code->capacity) {
        char *text = realloc(code->text, 2 * needed);
        code->failed = !text;
        code->text = text ? text : code->text;
        code->capacity = 2 * needed;
    }
    return code->failed ? NULL : code->text + code->length;
}

void wf_code_add_bytes(wf_code *code, const char *bytes, size_t length)
{
    char *end = make_room(code, length);
    if (!end)
        return;
    memcpy(end, bytes, length);
    end[length] = '\0';
    code->length += length;
}

void wf_code_add(wf_code *code, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        code->failed = true;
        return;
    }
    wf_code_add_bytes(code, text, (size_t)length);
    free(text);
}

/* NULL if the text is known already, or there is no memory. */
static wf_origin *add_origin(wf_code *code, const char *name, const char *text)
{
    for (int i = 0; i < code->origin_count; i++)
        if (strcmp(code->origins[i].name, name) == 0)
            return NULL;
    char *copy = code->origin_count < WF_MAX_ORIGINS ? strdup(text) : NULL;
    code->failed |= !copy;
    if (!copy)
        return NULL;
    code->origins[code->origin_count] = (wf_origin){name, copy, NULL};
    return &code->origins[code->origin_count++];
}

void wf_code_cite(wf_code *code, const char *name, const char *text)
{
    add_origin(code, name, text);
}

void wf_code_line(wf_code *code, const char *name, int line)
{
    wf_code_add(code, "\n#line %d \"<%s>\"\n", line, name);
}

static int line_of(const char *text, const char *place)
{
    int line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

void wf_code_quote(wf_code *code, const char *name, const char *text, wf_rewriter *rewrite,
                   void *self)
{
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    wf_origin *origin = add_origin(code, name, text);
    if (origin)
        origin->inserted = calloc(strlen(text) + 1, 1);
    wf_code_line(code, name, 1);
    rewrite(self, text, length, origin ? origin->inserted : NULL);
    wf_code_add(code, "\n"); /* for a last backslash to join */
    wf_code_line(code, name, line_of(text, text + length));
}

weft_status wf_code_finish(wf_code *code)
{
    wf_code_add(code, "\n");
    if (code->failed)
        return wf_no_host_memory();
    code->key[0] = wf_hash(code->fast_math, code->text, code->length);
    code->key[1] = wf_hash(~code->key[0], code->text, code->length);
    return WEFT_OK;
}

void wf_code_free(wf_code *code)
{
    for (int i = 0; i < code->origin_count; i++) {
        free(code->origins[i].text);
        free(code->origins[i].inserted);
    }
    free(code->text);
    *code = (wf_code){0};
}

/* ---- Errors */

/* `column` counts from 0, and is negative where unknown. A long line is shown around it. */
static weft_status show_line(const char *name, int number, const char *line, int column,
                             const char *reason, const char *log)
{
    int length = (int)strcspn(line, "\r\n");
    column = column > length ? length : column;
    int skipped = column > SHOWN_COLUMNS - 20 ? column - SHOWN_COLUMNS / 2 : 0;
    int shown = length - skipped < SHOWN_COLUMNS ? length - skipped : SHOWN_COLUMNS;
    char caret[SHOWN_COLUMNS + 2] = "";
    for (int i = skipped; i <= column; i++)
        caret[i - skipped] = (char)(i == column ? '^' : line[i] == '\t' ? '\t' : ' ');
    return wf_fail(WEFT_ERROR_COMPILE, "%s, line %d: %s\n    %.*s%s%s%s%s", name, number, reason,
                   shown, line + skipped, column < 0 ? "" : "\n    ", caret,
                   log ? "\nThe compiler's log:\n" : "", log ? log : "");
}

weft_status wf_fail_at(const char *name, const char *text, const char *place, const char *format,
                       ...)
{
    char reason[REASON_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    const char *line = place;
    while (line > text && line[-1] != '\n')
        line--;
    return show_line(name, line_of(text, place), line, (int)(place - line), reason, NULL);
}

typedef struct {
    const wf_origin *origin;
    long line, column;
} mention;

/* The first "<name>:line:column" or "<name>(line)" in some bytes of a log. */
static mention find_mention(const wf_code *code, const char *log, size_t length)
{
    for (const char *at = log; at < log + length; at++)
        for (int i = 0; *at == '<' && i < code->origin_count; i++) {
            size_t name_length = strlen(code->origins[i].name);
            if (strncmp(at + 1, code->origins[i].name, name_length) != 0)
                continue;
            const char *after = at + 1 + name_length;
            if (after[0] != '>' || !after[1] || !isdigit((unsigned char)after[2]))
                continue;
            char *end = NULL;
            mention m = {&code->origins[i], strtol(after + 2, &end, 10), 0};
            if (*end == ':' && isdigit((unsigned char)end[1]))
                m.column = strtol(end + 1, &end, 10);
            return m;
        }
    return (mention){0};
}

/* An error's words follow both "error:" and its place, which PoCL writes second. */
static const char *reason_of(const char *error)
{
    const char *reason = error + strcspn(error, ":\n");
    reason += strspn(reason, ": ");
    const char *rest = strstr(reason, ": ");
    bool placed = rest && rest < reason + strcspn(reason, "\n") &&
                  (isdigit((unsigned char)rest[-1]) || rest[-1] == '>');
    return placed ? rest + 2 : reason;
}

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* A log with no place in it. NVIDIA's OpenCL compiler lets a call of an unknown function pass, and
 * its assembler knows only the name. */
static weft_status explain_unplaced(const wf_code *code, const char *log)
{
    static const char words[] = "Unresolved extern function '";
    const char *name = strstr(log, words);
    name = name ? name + strlen(words) : "";
    size_t length = strcspn(name, "'");
    for (const wf_origin *o = code->origins; o < code->origins + code->origin_count; o++)
        for (const char *at = o->text; length > 0 && *at; at++)
            if (strncmp(at, name, length) == 0 && !is_in_name(at[length]) &&
                (at == o->text || !is_in_name(at[-1])))
                return wf_fail_at(o->name, o->text, at, "there is no function %.*s", (int)length,
                                  name);
    return wf_fail(WEFT_ERROR_COMPILE, "the text did not compile:\n%s", log);
}

/* The user's column, from 0, for the compiler's, from 1; or -1. */
static int column_of(const wf_origin *origin, const char *line, long compiled)
{
    int length = (int)strcspn(line, "\n");
    for (int column = 0; origin->inserted && compiled > 0 && column <= length; column++) {
        compiled -= 1 + origin->inserted[line - origin->text + column];
        if (compiled <= 0)
            return column;
    }
    return -1;
}

static weft_status explain(const wf_code *code, const char *log)
{
    /* An error inside a macro or a header names the user's line only in a note after it. */
    const char *error = strstr(log, "error:");
    const char *start = error;
    while (start && start > log && start[-1] != '\n')
        start--;
    mention m = error ? find_mention(code, start, strlen(start)) : (mention){0};
    if (!m.origin)
        return explain_unplaced(code, log);

    const char *line = m.origin->text;
    int number = 1;
    for (const char *next; number < m.line && (next = strchr(line, '\n')) && next[1]; number++)
        line = next + 1;
    char reason[REASON_BYTES];
    const char *words = reason_of(error);
    snprintf(reason, sizeof reason, "%.*s", (int)strcspn(words, "\n"), words);
    int column = number == m.line ? column_of(m.origin, line, m.column) : -1;
    return show_line(m.origin->name, number, line, column, reason, start);
}

weft_status wf_explain_log(const wf_code *code, const char *log)
{
    char *plain = malloc(strlen(log) + 1), *end = plain;
    if (!plain)
        return wf_no_host_memory();
    for (const char *prefix; (prefix = strstr(log, WF_USER_PREFIX));
         log = prefix + strlen(WF_USER_PREFIX))
        end = mempcpy(end, log, (size_t)(prefix - log));
    memcpy(end, log, strlen(log) + 1);
    weft_status status = explain(code, plain);
    free(plain);
    return status;
}
