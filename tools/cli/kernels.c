/* weft kernels: lists a CUDA file's kernels, and builds each for a device. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/cli/commands.h"

enum { EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: weft kernels [OPTION]... FILE.cu [KERNEL]...\n"
    "Lists the file's kernels, and says whether each builds for a device or which line stops it.\n"
    "A template is tried as an instance that the file names; give a KERNEL such as\n"
    "'reduce<float, 256>' to try another. The exit status is 0 if all build.\n"
    "\n"
    "  -d, --device NAME   as for weft check (default: $WEFT_DEVICE, else the best GPU, else "
    "opencl)\n"
    "  -I DIRECTORY        look there for included files\n"
    "  -D NAME[=VALUE]     define a macro\n"
    "  -l, --list          only list them\n";

/* The library's message, without the call's name or the compiler's log. */
static void print_error(FILE *to, const char *start)
{
    const char *text = weft_last_error();
    const char *colon = strstr(text, ": ");
    text = colon ? colon + 2 : text;
    const char *log = strstr(text, "\nThe compiler's log:");
    fprintf(to, "%s%.*s\n", start, log ? (int)(log - text) : (int)strlen(text), text);
}

static bool builds(weft_context *ctx, const char *kernel, const weft_launch_options *options)
{
    bool is_built = weft_build_kernel(ctx, NULL, kernel, options) == WEFT_OK;
    if (is_built)
        puts("  builds");
    else
        print_error(stdout, "  does not build: ");
    return is_built;
}

static int conclude(int built, int count)
{
    printf("%d of %d kernels build\n", built, count);
    return built == count ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int try_named(weft_context *ctx, char **names, int count, const weft_launch_options *options)
{
    int built = 0;
    for (int i = 0; i < count; i++) {
        puts(names[i]);
        built += builds(ctx, names[i], options);
    }
    return conclude(built, count);
}

static int try_all(weft_context *ctx, bool only_lists, const weft_launch_options *options)
{
    int count = 0, built = 0;
    weft_status status = weft_list_kernels(ctx, NULL, NULL, 0, &count, options);
    int capacity = count;
    weft_kernel_info *kernels = calloc((size_t)capacity + 1, sizeof *kernels);
    if (status == WEFT_OK)
        status = weft_list_kernels(ctx, NULL, kernels, capacity, &count, options);
    for (int i = 0; status == WEFT_OK && i < count && i < capacity; i++) {
        const weft_kernel_info *k = &kernels[i];
        printf("%s:%d: %s", k->file, k->line, k->name);
        if (strchr(k->name, '('))
            putchar('\n');
        else
            printf("(%s)\n", k->parameters);
        built += !only_lists && builds(ctx, k->name, options);
    }
    free(kernels);
    if (status != WEFT_OK) {
        print_error(stderr, "weft kernels: ");
        return EXIT_FAILURE;
    }
    return only_lists ? EXIT_SUCCESS : conclude(built, count);
}

/* The CPU backend runs no kernels, so where it is only the default, OpenCL stands in for it. */
static weft_context *open_for_kernels(const char *asked, bool only_lists)
{
    weft_context *ctx = NULL;
    weft_device_info device;
    weft_status status = weft_open(only_lists ? "cpu" : asked, &ctx);
    if (status == WEFT_OK && !only_lists && !asked && weft_device_of(ctx, &device) == WEFT_OK &&
        strcmp(device.id, "cpu") == 0) {
        weft_close(ctx);
        ctx = NULL;
        status = weft_open("opencl", &ctx);
    }
    if (status != WEFT_OK)
        print_error(stderr, "weft kernels: ");
    else if (!only_lists && weft_device_of(ctx, &device) == WEFT_OK)
        printf("%s: %s\n", device.id, device.name);
    return ctx;
}

static int run_with(int argc, char **argv, const char **directories, const char **defines)
{
    static const struct option known[] = {{"device", required_argument, NULL, 'd'},
                                          {"list", no_argument, NULL, 'l'},
                                          {"help", no_argument, NULL, 'h'},
                                          {NULL, 0, NULL, 0}};
    weft_launch_options options = {.include_dirs = directories, .defines = defines};
    const char *device = NULL;
    bool only_lists = false;
    int option = 0;
    while ((option = getopt_long(argc, argv, "d:I:D:lh", known, NULL)) != -1 && option != '?') {
        if (option == 'h')
            return fputs(usage, stdout) < 0;
        if (option == 'I')
            directories[options.include_dir_count++] = optarg;
        if (option == 'D')
            defines[options.define_count++] = optarg;
        device = option == 'd' ? optarg : device;
        only_lists |= option == 'l';
    }
    if (option == '?' || optind == argc) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    options.path = argv[optind++];
    weft_context *ctx = open_for_kernels(device, only_lists);
    int status = !ctx ? EXIT_FAILURE
                 : optind < argc && !only_lists
                     ? try_named(ctx, argv + optind, argc - optind, &options)
                     : try_all(ctx, only_lists, &options);
    weft_close(ctx);
    return status;
}

int run_kernels(int argc, char **argv)
{
    const char **texts = (const char **)calloc(2 * (size_t)argc, sizeof *texts);
    int status = texts ? run_with(argc, argv, texts, texts + argc) : EXIT_FAILURE;
    free((void *)texts);
    return status;
}
