/* Which cases a run of `weft check` has. */
#ifndef WEFT_CHECK_CHOICE_H
#define WEFT_CHECK_CHOICE_H

#include "tools/check/test_case.h"

typedef struct {
    bool quick;         /* the sample of tools/check/quick.c; else all that pass the rest */
    const char *family; /* NULL: all */
    int filter_count;   /* a case's name must hold one of the filters, if there are any */
    char **filters;
    int part, parts; /* with more than one part, only every parts-th case */
} case_choice;

typedef struct {
    int ordinal; /* among the cases that check_families begins for this family and device */
    char name[CASE_NAME_BYTES];
} chosen_case;

typedef struct {
    int count, out_of;
    chosen_case *cases; /* in the order of their ordinals; for the caller to free */
    int unmatched;      /* filters, or entries of the sample, that name no case */
} case_list;

/* Runs nothing. Prints a failure for each filter or entry that is unmatched. */
case_list choose_cases(const case_choice *choice, const weft_device_info *device);

/* The sample: for each of these, the first case whose name starts with it. */
extern const char *const quick_cases[];
extern const int quick_case_count;

#endif
