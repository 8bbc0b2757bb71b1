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
    size_t length = strcspn(at, "\r\n");
    const char *next = at + length + (at[length] == '\r');
    next += *next == '\n';
    size_t first = strspn(at, " \t");
    while (length > first && strchr(" \t", at[length - 1]))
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

static bool is_remark(const char *line)
{
    return !line[0] || line[0] == '#';
}

typedef struct {
    char table[64], name[64], values[LINE_BYTES];
} choice;

/* "table.parameter = 1, 2  # a comment" */
static bool read_choice(const char *line, choice *c)
{
    int read = 0;
    if (sscanf(line, "%63[a-z0-9_].%63[a-z0-9_] =%n", c->table, c->name, &read) != 2 || read == 0)
        return false;
    char *out = c->values;
    for (const char *at = line + read;; *out++ = *at++) {
        at += strspn(at, " \t");
        size_t digits = strspn(at, "0123456789");
        out = mempcpy(out, at, digits);
        at += digits + strspn(at + digits, " \t");
        *out = '\0';
        if (digits == 0 || *at != ',')
            return digits > 0 && is_remark(at);
    }
}

/* Its number, or -1 if this release lacks it. */
static int parameter_of(const choice *c)
{
    for (int i = 0; i < wf_tuning_parameter_count; i++)
        if (strcmp(wf_tuning_parameters[i].table, c->table) == 0 &&
            strcmp(wf_tuning_parameters[i].name, c->name) == 0)
            return i;
    return -1;
}

static void take_choice(const choice *c, wf_tuning *tuning)
{
    int i = parameter_of(c);
    for (int k = 0; i >= 0 && k < WF_MOST_CANDIDATES && wf_tuning_parameters[i].candidates[k]; k++)
        if (strcmp(wf_tuning_parameters[i].candidates[k], c->values) == 0)
            tuning->chosen[i] = wf_tuning_parameters[i].candidates[k];
}

static bool read_heading(wf_tuning_file *file, const char *line, int number)
{
    char digits[10], more[2] = "";
    long format = sscanf(line, "weft tuning %9[0-9] %1s", digits, more) > 0 && is_remark(more)
                      ? strtol(digits, NULL, 10)
                      : 0;
    if (format > WF_TUNING_FORMAT)
        return FAIL(file, "its format is %ld, so a later release of Weft wrote it", format);
    return format == WF_TUNING_FORMAT ||
           FAIL(file, "line %d is not \"weft tuning %d\"", number, WF_TUNING_FORMAT);
}

/* The text past any byte order mark. */
static const char *first_line(const wf_tuning_file *file)
{
    return !file->text ? "" : file->text + (strncmp(file->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
}

bool wf_parse_tuning(wf_tuning_file *file, const char *device, wf_tuning *tuning)
{
    enum { AT_START, PAST_HEADING, IN_OTHERS, IN_OURS } place = AT_START;
    char line[LINE_BYTES];
    choice c;
    *tuning = (wf_tuning){0};
    file->damaged = true;
    const char *at = first_line(file);
    for (int number = 1; *at; number++) {
        at = read_line(at, line);
        if (is_remark(line))
            continue;
        if (place == AT_START) {
            if (!read_heading(file, line, number))
                return false;
            place = PAST_HEADING;
        } else if (line[0] == '[' && line[strlen(line) - 1] == ']') {
            place = opens_section(line, device) ? IN_OURS : IN_OTHERS;
        } else if (place == PAST_HEADING || !read_choice(line, &c)) {
            return FAIL(file,
                        "line %d is neither a [device] nor a table.parameter = values under one",
                        number);
        } else if (place == IN_OURS) {
            take_choice(&c, tuning);
        }
    }
    file->damaged = false;
    return true;
}

static void write_choices(wf_new_file *out, const char *table, const wf_tuning *tuning)
{
    char line[LINE_BYTES];
    for (int i = 0; i < wf_tuning_parameter_count; i++)
        if (tuning->chosen[i] && strcmp(wf_tuning_parameters[i].table, table) == 0)
            wf_file_write(out, line,
                          (size_t)snprintf(line, sizeof line, "%s.%s = %s\n", table,
                                           wf_tuning_parameters[i].name, tuning->chosen[i]));
}

/* Where the device's last line ends, or NULL if it has no section. */
static const char *end_of_section(const wf_tuning_file *file, const char *device, bool *has_heading)
{
    char line[LINE_BYTES];
    const char *end = NULL;
    bool is_ours = false;
    for (const char *at = first_line(file); *at;) {
        at = read_line(at, line);
        is_ours = line[0] == '[' ? opens_section(line, device) : is_ours;
        *has_heading |= !is_remark(line);
        end = is_ours && !is_remark(line) ? at : end;
    }
    return end;
}

bool wf_save_tuning(wf_tuning_file *file, const char *device, const char *table,
                    const wf_tuning *tuning)
{
    char line[LINE_BYTES];
    choice c;
    bool has_heading = false;
    const char *end = end_of_section(file, device, &has_heading);
    wf_new_file out;
    wf_file_begin(&out, file->path);
    if (!has_heading)
        wf_file_write(&out, line,
                      (size_t)snprintf(line, sizeof line, "weft tuning %d\n", WF_TUNING_FORMAT));
    bool is_ours = false;
    for (const char *at = first_line(file), *next; *at; at = next) {
        next = read_line(at, line);
        is_ours = line[0] == '[' ? opens_section(line, device) : is_ours;
        if (!(is_ours && read_choice(line, &c) && parameter_of(&c) >= 0 &&
              strcmp(c.table, table) == 0)) {
            wf_file_write(&out, at, strcspn(at, "\r\n"));
            wf_file_write(&out, "\n", 1);
        }
        if (end && next == end)
            write_choices(&out, table, tuning);
    }
    if (!end) {
        wf_file_write(&out, line, (size_t)snprintf(line, sizeof line, "[%s]\n", device));
        write_choices(&out, table, tuning);
    }
    int error = wf_file_end(&out, true, true);
    return !error || FAIL(file, "%s", strerror(error));
}
