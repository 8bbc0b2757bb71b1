#include "tools/check/choice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/check/families.h"

typedef struct {
    const case_choice *choice;
    int word_count;
    const char *const *words;
    bool *matched; /* for each word */
    int passing;   /* cases that the words have let through */
    case_list list;
} chooser;

static void *or_exit(void *memory)
{
    if (!memory) {
        fputs("weft: the host is out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static bool matches(chooser *c, const char *name)
{
    bool any = c->word_count == 0;
    for (int i = 0; i < c->word_count; i++) {
        const char *found = strstr(name, c->words[i]);
        if (c->choice->quick ? found == name && !c->matched[i] : found != NULL)
            any = c->matched[i] = true;
    }
    return any;
}

static bool note_case(test_case *t)
{
    chooser *c = t->runner;
    case_list *list = &c->list;
    int ordinal = list->out_of++;
    int parts = c->choice->parts > 1 ? c->choice->parts : 1;
    if (matches(c, t->name) && c->passing++ % parts == c->choice->part) {
        list->cases =
            or_exit(realloc(list->cases, (size_t)(list->count + 1) * sizeof *list->cases));
        chosen_case *chosen = &list->cases[list->count++];
        chosen->ordinal = ordinal;
        memcpy(chosen->name, t->name, sizeof chosen->name);
    }
    return false;
}

case_list choose_cases(const case_choice *choice, const weft_device_info *device)
{
    chooser c = {.choice = choice,
                 .word_count = choice->quick ? quick_case_count : choice->filter_count,
                 .words = choice->quick ? quick_cases : (const char *const *)choice->filters};
    c.matched = or_exit(calloc((size_t)c.word_count + 1, sizeof *c.matched));
    check_families(&(test_case){
        .device = *device, .family = choice->family, .admit = note_case, .runner = &c});
    for (int i = 0; i < c.word_count; i++)
        if (!c.matched[i]) {
            printf("FAIL  no case matches \"%s\"\n", c.words[i]);
            c.list.unmatched++;
        }
    free(c.matched);
    return c.list;
}
