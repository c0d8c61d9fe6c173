#include "support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch_folder[] = "/tmp/topicscope-test-XXXXXX";
static struct ts_arena scratch_paths;
static pid_t scratch_owner;

void fail_test(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        fail_test(file, line, "%.10g is not within %g of %.10g", actual, tolerance, expected);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part))
        fail_test(file, line, "\"%s\" is missing from:\n%s", part, text);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    (void)info, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    if (getpid() == scratch_owner)
        nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    ts_arena_clear(&scratch_paths);
}

const char *scratch_path(const char *name)
{
    if (!scratch_owner) {
        require(mkdtemp(scratch_folder), "cannot make %s", scratch_folder);
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    size_t size = sizeof scratch_folder + strlen(name) + 1;
    char *path = ts_arena_alloc(&scratch_paths, size, 1);
    require(path, "out of memory");
    snprintf(path, size, "%s/%s", scratch_folder, name);
    return path;
}

const char *scratch_file(const char *name, const void *bytes, size_t size)
{
    char *path = (char *)scratch_path(name);
    for (char *slash = path + sizeof scratch_folder; (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
            path);
    return path;
}

const char *scratch_text(const char *name, const char *text)
{
    return scratch_file(name, text, strlen(text));
}

char *read_whole_file(const char *path, size_t *size)
{
    struct stat info;
    FILE *file = fopen(path, "rb");
    require(file && fstat(fileno(file), &info) == 0, "cannot open %s", path);
    size_t length = info.st_size;
    char *bytes = ts_alloc(length + 1, 1);
    require(bytes && fread(bytes, 1, length, file) == length, "cannot read %s", path);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}
