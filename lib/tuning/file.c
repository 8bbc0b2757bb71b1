/* Reading and writing the tuning file. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/core/file.h"
#include "lib/tuning/tuning.h"

enum { MOST_BYTES = 1 << 20, LINE_BYTES = 400 };

#define FAIL(file, ...) (snprintf((file)->error, sizeof(file)->error, __VA_ARGS__), false)

static void find_path(wf_tuning_file *file)
{
    const char *root = getenv("WEFT_TUNING_FILE");
    const char *below = "";
    if (!root && (root = getenv("XDG_CONFIG_HOME")))
        below = "/weft/tuning.txt";
    if (below[0] ? !root[0] : !root) {
        root = getenv("HOME");
        below = "/.config/weft/tuning.txt";
    }
    if (!root || !root[0] ||
        snprintf(file->path, sizeof file->path, "%s%s", root, below) >= (int)sizeof file->path)
        file->path[0] = '\0';
}

/* A home that cannot be entered, as on some compute nodes, is one without a file. */
bool wf_load_tuning(wf_tuning_file *file)
{
    *file = (wf_tuning_file){0};
    find_path(file);
    FILE *stream = file->path[0] ? fopen(file->path, "rbe") : NULL;
    if (!stream)
        return !file->path[0] || errno == ENOENT || errno == ENOTDIR ||
               (errno == EACCES && !getenv("WEFT_TUNING_FILE")) ||
               FAIL(file, "%s", strerror(errno));
    file->text = calloc(MOST_BYTES + 1, 1);
    size_t bytes = file->text ? fread(file->text, 1, MOST_BYTES, stream) : 0;
    int error = !file->text ? ENOMEM : ferror(stream) ? errno : 0;
    fclose(stream);
    if (error)
        return FAIL(file, "%s", strerror(error));
    file->damaged = bytes == MOST_BYTES || strlen(file->text) < bytes;
    return !file->damaged || FAIL(file, "it is not text of under %d bytes", MOST_BYTES);
}

/* Copies a line without the blanks around it, and returns the next one. */
static const char *read_line(const char *at, char line[LINE_BYTES])
{
    size_t length = strcspn(at, "\n");
    const char *next = at + length + (at[length] == '\n');
    size_t first = strspn(at, " \t\r");
    while (length > first && strchr(" \t\r", at[length - 1]))
        length--;
    length -= first;
    snprintf(line, LINE_BYTES, "%.*s", length < LINE_BYTES ? (int)length : LINE_BYTES, at + first);
    return next;
}

static bool opens_section(const char *line, const char *device)
{
    size_t length = strlen(device);
    return line[0] == '[' && strncmp(line + 1, device, length) == 0 &&
           strcmp(line + 1 + length, "]") == 0;
}

/* Takes the choice unless `tuning` is NULL. */
static bool read_choice(const char *line, wf_tuning *tuning)
{
    char table[64], name[64], values[64], extra = 0;
    if (sscanf(line, "%63[a-z0-9_].%63[a-z0-9_] = %63[0-9,] %c", table, name, values, &extra) != 3)
        return false;
    for (int i = 0; tuning && i < wf_knob_count; i++) {
        const wf_knob *knob = &wf_knobs[i];
        for (int k = 0; k < WF_MOST_CANDIDATES && knob->candidates[k]; k++)
            if (strcmp(knob->table, table) == 0 && strcmp(knob->name, name) == 0 &&
                strcmp(knob->candidates[k], values) == 0)
                tuning->chosen[i] = knob->candidates[k];
    }
    return true;
}

bool wf_parse_tuning(wf_tuning_file *file, const char *device, wf_tuning *tuning)
{
    static const char heading[] = "weft tuning ";
    char line[LINE_BYTES];
    *tuning = (wf_tuning){0};
    if (!file->text || !file->text[0])
        return true;
    file->damaged = true;
    const char *at =
        read_line(file->text + (strncmp(file->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0), line);
    if (strncmp(line, heading, strlen(heading)) != 0)
        return FAIL(file, "line 1 is not \"%s%d\"", heading, WF_TUNING_FORMAT);
    char *end = NULL;
    if (strtol(line + strlen(heading), &end, 10) != WF_TUNING_FORMAT || *end)
        return FAIL(file, "its format is not %d, so a later release of Weft wrote it",
                    WF_TUNING_FORMAT);
    bool in_section = false;
    bool is_ours = false;
    for (int number = 2; *at; number++) {
        at = read_line(at, line);
        if (line[0] == '[' && line[strlen(line) - 1] == ']') {
            in_section = true;
            is_ours = opens_section(line, device);
        } else if (line[0] && line[0] != '#' &&
                   !(in_section && read_choice(line, is_ours ? tuning : NULL))) {
            return FAIL(file, "line %d is neither a [device] nor a table.knob = values under one",
                        number);
        }
    }
    file->damaged = false;
    return true;
}

bool wf_save_tuning(wf_tuning_file *file, const char *device, const wf_tuning *tuning)
{
    char line[LINE_BYTES];
    wf_new_file out;
    wf_make_parents(file->path);
    wf_file_begin(&out, file->path);
    if (!file->text || !file->text[0])
        wf_file_write(&out, line,
                      (size_t)snprintf(line, sizeof line, "weft tuning %d\n", WF_TUNING_FORMAT));
    bool is_ours = false;
    for (const char *at = file->text, *next; at && *at; at = next) {
        next = read_line(at, line);
        is_ours = line[0] == '[' ? opens_section(line, device) : is_ours;
        if (!is_ours) {
            wf_file_write(&out, at, strcspn(at, "\n"));
            wf_file_write(&out, "\n", 1);
        }
    }
    wf_file_write(&out, line, (size_t)snprintf(line, sizeof line, "[%s]\n", device));
    for (int i = 0; i < wf_knob_count; i++)
        if (tuning->chosen[i])
            wf_file_write(&out, line,
                          (size_t)snprintf(line, sizeof line, "%s.%s = %s\n", wf_knobs[i].table,
                                           wf_knobs[i].name, tuning->chosen[i]));
    int error = wf_file_end(&out, true, true);
    return !error || FAIL(file, "%s", strerror(error));
}
