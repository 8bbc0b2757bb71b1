#include "lib/launch/tokens.h"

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

static _Noreturn void escape(reader *r, weft_status status)
{
    r->status = status;
    longjmp(r->escape, 1);
}

void *wf_read_memory(reader *r, size_t bytes)
{
    bytes = (bytes + 15) / 16 * 16;
    struct reader_block *block = r->blocks;
    if (!block || block->used + bytes > block->bytes) {
        size_t size = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        if ((r->held += (int64_t)size) > MOST_BYTES)
            escape(r, wf_fail(WEFT_ERROR_COMPILE,
                              "source is too large once its macros and calls are expanded"));
        block = calloc(1, sizeof *block + size);
        if (!block)
            escape(r, wf_no_host_memory());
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

void wf_reject(reader *r, const token *at, const char *format, ...)
{
    char reason[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    escape(r, wf_fail_at("source", r->source, at->place ? at->place : r->source, "%s", reason));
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

bool wf_spelled(const token *t, const char *spellings)
{
    size_t length = t->kind == NAME || t->kind == PUNCTUATION ? strlen(t->word->text) : 0;
    for (const char *at = spellings; length && (at = strstr(at, t->word->text)); at++)
        if ((at == spellings || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

token_list wf_lex_kernel_file(reader *r, const char *text)
{
    token_list list = {0};
    token next = {.line = 1, .starts_line = true};
    const char *at = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    while (*at) {
        next.place = text == r->source ? at : NULL;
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
        end = wf_after_token(at);
        next.kind = wf_starts_name(at)          ? NAME
                    : wf_starts_number(at)      ? NUMBER
                    : end && strchr("\"'", *at) ? QUOTED
                                                : PUNCTUATION;
        end = end ? end : at + 1; /* a lone quote, as in an #if 0 or an #error */
        next.word = wf_word(r, at, (size_t)(end - at));
        wf_append_token(r, &list, next);
        next.starts_line = next.spaced = false;
        for (; at < end; at++)
            next.line += *at == '\n';
    }
    next = list.count ? list.at[list.count - 1] : next;
    wf_append_token(r, &list,
                    (token){END, wf_word(r, "", 0), next.place, next.line, true, false, false});
    return list;
}
