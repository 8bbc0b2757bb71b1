/* Host memory that is freed all at once, and lists that grow in it. Nothing here returns a failure:
 * where memory runs out, control goes back to the WF_GUARD that came last.
 *
 *     WF_GUARD(&arena);
 *     WF_APPEND(&arena, notes, note); */
#ifndef WF_CORE_ARENA_H
#define WF_CORE_ARENA_H

#include <setjmp.h>
#include <stddef.h>

#include "lib/core/status.h"

/* A zeroed arena is empty. */
typedef struct {
    struct wf_chunk *latest;
    size_t room;
    jmp_buf escape;
} wf_arena;

#define WF_GUARD(arena)                                                                            \
    if (setjmp((arena)->escape))                                                                   \
    return wf_no_host_memory()

/* Zeroed, and aligned for any type. */
void *wf_arena_take(wf_arena *arena, size_t bytes);
void *wf_arena_copy(wf_arena *arena, const void *data, size_t bytes);
void wf_arena_free(wf_arena *arena);

#define WF_NEW(arena, type) ((type *)wf_arena_take(arena, sizeof(type)))

/* A zeroed list is empty. */
#define WF_LIST(type)                                                                              \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses): a type */                                 \
        int count, capacity;                                                                       \
    }

/* Gives the elements, with room for one more. */
void *wf_grow_list(wf_arena *arena, void *at, int count, int *capacity, size_t bytes);

#define WF_APPEND(arena, list, ...)                                                                \
    ((list).at = wf_grow_list(arena, (list).at, (list).count, &(list).capacity,                    \
                              sizeof(__typeof__(*(list).at))),                                     \
     (list).at[(list).count] = (__VA_ARGS__), (list).count++)

/* Declares `item`, which points to each element in turn. The list must not grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration */
#define WF_EACH(item, list)                                                                        \
    for (__typeof__((list).at + 0) item = (list).at; item && item < (list).at + (list).count;      \
         item++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
