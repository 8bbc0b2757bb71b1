/* The optimiser: from the notes of a recording to fewer notes with the same effect. */
#ifndef WF_PROGRAM_FUSE_H
#define WF_PROGRAM_FUSE_H

#include "lib/core/recording.h"

/* Replaces recording->notes, and leaves the old list as it was. */
weft_status wf_fuse(wf_recording *recording);

#endif
