#include "lib/launch/tokens.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weft/launch.h>

#include "lib/core/cache.h"
#include "lib/text/scanner.h"

enum { BLOCK_BYTES = 1 << 16, MOST_BYTES = 1 << 28 };

struct reader_block {
    struct reader_block *next;
    size_t used, bytes;
    _Alignas(16) char memory[];
};

/* ---- Memory and failure */

void wf_abandon(reader *r, weft_status status)
{
    r->status = status;
    r->fault.at.word = NULL;
    longjmp(*r->escape, 1);
}

void *wf_read_memory(reader *r, size_t bytes)
{
    bytes = (bytes + 15) / 16 * 16;
    struct reader_block *block = r->blocks;
    if (!block || block->used + bytes > block->bytes) {
        size_t size = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        if ((r->held += (int64_t)size) > MOST_BYTES)
            wf_abandon(r, wf_fail(WEFT_ERROR_COMPILE,
                                  "source is too large once its macros and calls are expanded"));
        block = calloc(1, sizeof *block + size);
        if (!block)
            wf_abandon(r, wf_no_host_memory());
        block->next = r->blocks;
        block->bytes = size;
        r->blocks = block;
    }
    block->used += bytes;
    return block->memory + block->used - bytes;
}

const char *wf_read_text(reader *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t bytes = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = wf_read_memory(r, bytes);
    va_start(arguments, format);
    vsnprintf(text, bytes, format, arguments);
    va_end(arguments);
    return text;
}

void *wf_read_grow(reader *r, void *array, int count, int *capacity, size_t element_bytes)
{
    if (count < *capacity)
        return array;
    *capacity = 2 * count + 4;
    void *larger = wf_read_memory(r, (size_t)*capacity * element_bytes);
    return count ? memcpy(larger, array, (size_t)count * element_bytes) : larger;
}

void wf_close_reader(reader *r)
{
    while (r->blocks) {
        struct reader_block *block = r->blocks;
        r->blocks = block->next;
        free(block);
    }
}

static _Noreturn void fail(reader *r, const token *at, bool is_mismatch)
{
    bool is_ours = !at->file || at->file->is_built_in;
    r->fault.at = is_ours && r->blamed ? *r->blamed : *at;
    r->fault.at.word = wf_word(r, "", 0);
    r->fault.is_mismatch = is_mismatch;
    longjmp(*r->escape, 1);
}

void wf_reject(reader *r, const token *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(r->fault.reason, sizeof r->fault.reason, format, arguments);
    va_end(arguments);
    fail(r, at, false);
}

void wf_mismatch(reader *r, const token *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(r->fault.reason, sizeof r->fault.reason, format, arguments);
    va_end(arguments);
    fail(r, at, true);
}

weft_status wf_reader_failure(const reader *r)
{
    const token *at = &r->fault.at;
    const source_file *file = at->file ? at->file : r->main;
    if (!at->word)
        return r->status;
    return wf_fail_at(file->name, file->text, at->file ? at->place : file->text, "%s",
                      r->fault.reason);
}

void wf_descend(reader *r, const token *at)
{
    if (++r->depth > WEFT_MAX_SOURCE_NESTING)
        wf_reject(r, at, "this nests more than %d deep", WEFT_MAX_SOURCE_NESTING);
}

/* ---- Tokens */

word *wf_word(reader *r, const char *text, size_t length)
{
    word **link = &r->words[wf_hash(0, text, length) % WF_WORD_BUCKETS];
    while (*link && (strncmp((*link)->text, text, length) != 0 || (*link)->text[length]))
        link = &(*link)->next;
    if (!*link) {
        *link = wf_read_memory(r, sizeof(word) + length + 1);
        memcpy((*link)->text, text, length);
    }
    return *link;
}

void wf_append_token(reader *r, token_list *list, token next)
{
    list->at = wf_read_grow(r, list->at, list->count, &list->capacity, sizeof next);
    list->at[list->count++] = next;
}

bool wf_is_one_of(const char *text, const char *spellings)
{
    for (const char *at = spellings; *at; at += *at == ' ') {
        const char *own = text;
        for (; *own && *own == *at; own++)
            at++;
        if (!*own && (*at == ' ' || !*at))
            return true;
        while (*at && *at != ' ')
            at++;
    }
    return false;
}

/* C++ adds raw strings to C's tokens, and 1'000. */
static const char *after_token(const char *at)
{
    size_t fence = at[0] == 'R' && at[1] == '"' ? strcspn(at + 2, "( \n") + 1 : 0;
    if (fence > 0 && at[fence + 1] == '(') {
        for (const char *end = at + fence + 2; (end = strchr(end, ')')); end++)
            if (strncmp(end + 1, at + 2, fence - 1) == 0 && end[fence] == '"')
                return end + fence + 1;
        return at + strlen(at);
    }
    if (strchr("()[]{},;", *at))
        return at + 1;
    const char *end = wf_after_token(at);
    while (wf_starts_number(at) && *end == '\'' && isxdigit((unsigned char)end[1]))
        end = wf_starts_number(end + 1) ? wf_after_token(end + 1) : wf_after_word(end + 1);
    return end;
}

token_list wf_lex_kernel_file(reader *r, const char *text, source_file *file)
{
    token_list list = {0};
    token next = {.place = text, .file = file, .line = 1, .starts_line = true};
    const char *at = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    while (*at) {
        next.place = at;
        const char *end = wf_after_gap(at);
        if (!end)
            wf_reject(r, &next, "this comment has no end");
        if (end > at) {
            next.starts_line |= *at == '\n';
            next.spaced |= *at != '\\';
            for (; at < end; at++)
                next.line += *at == '\n';
            continue;
        }
        end = after_token(at);
        next.kind = at[0] == 'R' && at[1] == '"' ? QUOTED
                    : wf_starts_name(at)         ? NAME
                    : wf_starts_number(at)       ? NUMBER
                    : end && strchr("\"'", *at)  ? QUOTED
                                                 : PUNCTUATION;
        end = end ? end : at + 1; /* a lone quote, as in an #if 0 or an #error */
        next.word = wf_word(r, at, (size_t)(end - at));
        wf_append_token(r, &list, next);
        next.starts_line = next.spaced = false;
        for (; at < end; at++)
            next.line += *at == '\n';
    }
    next = list.count ? list.at[list.count - 1] : next;
    wf_append_token(
        r, &list,
        (token){wf_word(r, "", 0), next.place, file, next.line, END, .starts_line = true});
    return list;
}
