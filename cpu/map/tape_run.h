/* Runs a tape (lib/map/tape.h) on the first `lanes` lanes of its registers. */
#ifndef WF_CPU_MAP_TAPE_RUN_H
#define WF_CPU_MAP_TAPE_RUN_H

#include "lib/backend.h"

void wf_run_tape(const tape *t, tape_register *registers, int lanes);
void wf_run_complex_instruction(const tape_instruction *in, tape_register *registers, int lanes);

#endif
