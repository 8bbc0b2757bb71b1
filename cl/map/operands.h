/* The host's half of cl/map/operands.cl. */
#ifndef WF_CL_MAP_OPERANDS_H
#define WF_CL_MAP_OPERANDS_H

#include "cl/kernel.h"

/* The longest run, of 16 bytes at most, that the layouts allow. `one_line` says that the last axis
 * is the only one that the kernel counts through, so that only its end cuts a run short. */
int wf_run_width(const operand_list *o, bool one_line);

/* Attaches the code and defines STRIDED, WIDTH and REPEATED. */
void wf_define_operands(wf_variant *variant, const operand_list *o, int width);

/* For POINTERS, and for a struct `operands`. */
void wf_pass_pointers(wf_launch *launch, const operand_list *o);
void wf_pass_operands(wf_launch *launch, const operand_list *o);

/* wf_pass_index_map for the arrays and counters. */
void wf_pass_layout(wf_launch *launch, const operand_list *o, int first, int end);

#endif
