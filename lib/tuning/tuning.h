/* The tuning file, which `weft tune` writes and a context reads. It needs nothing else of the
 * library, as the command is linked with it too.
 *
 *     weft tuning 1
 *     [a device's name]
 *     scan_tiles.packs = 11
 *
 * A line picks one of a parameter's candidates, so no file can give a kernel sizes that were not
 * meant for it. A parameter or a candidate that this release lacks is passed over. */
#ifndef WF_TUNING_TUNING_H
#define WF_TUNING_TUNING_H

#include <stdbool.h>
#include <stddef.h>

enum { WF_TUNING_FORMAT = 1, WF_MOST_CANDIDATES = 8, WF_MOST_TUNING_PARAMETERS = 48 };

/* Some neighbouring values of one of the tables that WF_TUNED reads. */
typedef struct {
    const char *table, *name;
    int position;         /* of the first value in the table's row */
    const char *workload; /* of the `weft` command, which it speeds up */
    const char *provider; /* that must serve the workload for the table to matter */
    const char *candidates[WF_MOST_CANDIDATES];
} wf_tuning_parameter;

extern const wf_tuning_parameter wf_tuning_parameters[]; /* those of one table are neighbours */
extern const int wf_tuning_parameter_count;

/* For each parameter, one of its candidates; or NULL for the built-in values. */
typedef struct {
    const char *chosen[WF_MOST_TUNING_PARAMETERS];
} wf_tuning;

/* The same in the syntax of $WEFT_TUNE. */
typedef struct {
    char text[WF_MOST_TUNING_PARAMETERS * 80];
} wf_tuning_text;
wf_tuning_text wf_spell_tuning(const wf_tuning *tuning);

typedef struct {
    char path[4096]; /* empty where there is to be no file */
    char *text;      /* NULL where there is none yet; the caller frees it */
    char error[200]; /* why a function returned false */
    bool damaged;    /* that error is in the text, not in reading it */
} wf_tuning_file;

/* Reads $WEFT_TUNING_FILE, or else weft/tuning.txt in the user's configuration. */
bool wf_load_tuning(wf_tuning_file *file);

/* Checks the whole text, and finds a device's choices in it. */
bool wf_parse_tuning(wf_tuning_file *file, const char *device, wf_tuning *tuning);

/* Writes a sound file again, whole or not at all, with a device's choices for one table replaced.
 */
bool wf_save_tuning(wf_tuning_file *file, const char *device, const char *table,
                    const wf_tuning *tuning);

#endif
