/*
 * Bytes go to a file without a name, so that a kill leaves nothing behind. The commit syncs it,
 * gives it a hidden name, and renames that over the old file.
 */
#include "topicscope/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "store/output/guard.h"
#include "store/output/stream.h"

enum { MAX_LINKS = 40, MAX_NAME_TRIES = 1000, FILE_MODE = 0666, FOLDER_MODE = 0777 };

/* How the new file took its place, which tells how to take that back. */
enum placement { UNPLACED, ADDED, SWAPPED, REPLACED };

struct ts_target {
    char shown[PATH_MAX]; /* the path as it was given */
    bool exists;
    struct stat status; /* of the old file */
    bool direct;        /* a pipe or a device, which cannot be replaced */

    int folder;
    char name[NAME_MAX + 1];
    char hidden[NAME_MAX + 1]; /* a name to remove at the end, or "" */
    enum placement placement;
};

static enum ts_status fail_to_write(const char *path, int number, struct ts_error *error)
{
    const char *reason = number == ENOENT   ? "its folder does not exist"
                         : number == EISDIR ? "it is a folder; name a file"
                                            : strerror(number);
    return ts_fail(error, TS_IO_FAILED, "cannot write %s: %s", path, reason);
}

/* The static functions that return an int give 0 or an errno value. */
static int failure_of(long result)
{
    return result < 0 ? errno : 0;
}

/* Moves target->folder and target->name to `path`, which is relative to that folder. */
static int enter(struct ts_target *target, char *path)
{
    char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (strlen(name) > NAME_MAX)
        return ENAMETOOLONG;
    memcpy(target->name, name, strlen(name) + 1);
    *name = '\0';
    int folder = openat(target->folder, slash ? path : ".", O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return errno;
    if (target->folder >= 0)
        close(target->folder);
    target->folder = folder;
    return 0;
}

/* Follows symbolic links to where the file belongs, even if nothing is there yet. */
static int locate(struct ts_target *target)
{
    char path[PATH_MAX];
    memcpy(path, target->shown, sizeof path);
    for (int links = 0; links < MAX_LINKS; links++) {
        int failure = enter(target, path);
        if (failure)
            return failure;
        ssize_t length = readlinkat(target->folder, target->name, path, sizeof path - 1);
        if (length < 0)
            return 0;
        path[length] = '\0';
    }
    return ELOOP;
}

static bool is_standard_output(const struct stat *status)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && ts_same_file(status, &output);
}

static int inspect(struct ts_target *target, const char *path)
{
    if (snprintf(target->shown, sizeof target->shown, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    target->exists = stat(path, &target->status) == 0;
    if (!target->exists)
        return errno == ENOENT && *path ? locate(target) : errno;
    if (S_ISDIR(target->status.st_mode))
        return EISDIR;
    if (access(path, W_OK) != 0)
        return errno;
    target->direct = !S_ISREG(target->status.st_mode) || is_standard_output(&target->status);
    return target->direct ? 0 : locate(target);
}

/* A file that will replace another is private until it has that one's permissions. */
static int open_new(const struct ts_target *target, const char *name, int flags)
{
    return openat(target->folder, name, flags | O_WRONLY | O_CLOEXEC,
                  target->exists ? S_IRUSR | S_IWUSR : FILE_MODE);
}

static int create_hidden(struct ts_output *output)
{
    output->descriptor = open_new(output->target, output->target->hidden, O_CREAT | O_EXCL);
    return failure_of(output->descriptor);
}

static int link_hidden(struct ts_output *output)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/proc/self/fd/%d", output->descriptor);
    return failure_of(
        linkat(AT_FDCWD, path, output->target->folder, output->target->hidden, AT_SYMLINK_FOLLOW));
}

static int claim_hidden_name(struct ts_output *output, int (*claim)(struct ts_output *))
{
    struct ts_target *target = output->target;
    int failure = EEXIST;
    for (int tries = 0; failure == EEXIST && tries < MAX_NAME_TRIES; tries++) {
        snprintf(target->hidden, sizeof target->hidden, ".topicscope-%d-%d", getpid(), tries);
        failure = claim(output);
    }
    if (failure)
        target->hidden[0] = '\0';
    return failure;
}

/* Only root may give a file away, and some file systems have no permissions: do what can be. */
static void inherit_permissions(int descriptor, const struct stat *old)
{
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & (same_group ? ACCESSPERMS : S_IRWXU | S_IRWXO));
}

static int open_file(struct ts_output *output)
{
    const struct ts_target *target = output->target;
    if (target->direct) {
        output->descriptor = is_standard_output(&target->status)
                                 ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : open(target->shown, O_WRONLY | O_NOCTTY | O_CLOEXEC);
        return failure_of(output->descriptor);
    }
    /* Naming it later needs /proc, and not every file system has files without names. */
    if (access("/proc/self/fd", X_OK) == 0)
        output->descriptor = open_new(target, ".", O_TMPFILE);
    int failure = output->descriptor < 0 ? claim_hidden_name(output, create_hidden) : 0;
    if (!failure && target->exists)
        inherit_permissions(output->descriptor, &target->status);
    return failure;
}

/* Opening a pipe would wait for its reader, so a mere check does not. */
static enum ts_status begin(struct ts_output **result, const char *path,
                            const struct ts_recipe *inputs, bool checking, struct ts_error *error)
{
    *result = NULL;
    struct ts_output *output = ts_alloc(1, sizeof *output);
    struct ts_target *target = ts_alloc(1, sizeof *target);
    if (!output || !target) {
        free(output);
        free(target);
        return ts_fail_memory(error);
    }
    *output = (struct ts_output){.descriptor = -1, .target = target};
    target->folder = AT_FDCWD;

    int failure = inspect(target, path);
    enum ts_status status = TS_OK;
    if (target->exists && S_ISREG(target->status.st_mode))
        status = ts_guard_inputs(path, inputs, error);
    if (status == TS_OK && !failure && !(checking && target->direct))
        failure = open_file(output);
    if (status == TS_OK && failure)
        status = fail_to_write(path, failure, error);

    if (status == TS_OK)
        *result = output;
    else
        ts_output_destroy(output);
    return status;
}

enum ts_status ts_output_create(struct ts_output **output, const char *path,
                                const struct ts_recipe *inputs, struct ts_error *error)
{
    return begin(output, path, inputs, false, error);
}

enum ts_status ts_output_check(const char *path, const struct ts_recipe *inputs,
                               struct ts_error *error)
{
    struct ts_output *output;
    enum ts_status status = begin(&output, path, inputs, true, error);
    ts_output_destroy(output);
    return status;
}

void ts_output_destroy(struct ts_output *output)
{
    if (!output)
        return;
    struct ts_target *target = output->target;
    if (output->descriptor >= 0)
        close(output->descriptor);
    if (target->hidden[0])
        unlinkat(target->folder, target->hidden, 0);
    if (target->folder >= 0)
        close(target->folder);
    ts_buffer_clear(&output->pending);
    free(target);
    free(output);
}

static int sync_file(struct ts_output *output)
{
    ts_output_flush(output);
    if (output->failure || output->target->direct)
        return output->failure;
    return failure_of(fsync(output->descriptor));
}

static int name_file(struct ts_output *output)
{
    bool nameless = !output->target->direct && !output->target->hidden[0];
    return nameless ? claim_hidden_name(output, link_hidden) : 0;
}

static int swap_names(const struct ts_target *target)
{
    return renameat2(target->folder, target->hidden, target->folder, target->name, RENAME_EXCHANGE);
}

/* Where the file system can swap names, the old file lives on under the hidden one. */
static int place_file(struct ts_output *output)
{
    struct ts_target *target = output->target;
    struct stat old;
    if (target->direct)
        return 0;
    bool replacing = fstatat(target->folder, target->name, &old, AT_SYMLINK_NOFOLLOW) == 0;
    if (replacing && S_ISREG(old.st_mode) && swap_names(target) == 0) {
        target->placement = SWAPPED;
        return 0;
    }
    if (renameat(target->folder, target->hidden, target->folder, target->name) != 0)
        return errno;
    target->placement = replacing ? REPLACED : ADDED;
    target->hidden[0] = '\0';
    return 0;
}

static void take_back(struct ts_target *target)
{
    if (target->placement == ADDED)
        unlinkat(target->folder, target->name, 0);
    else if (target->placement == SWAPPED && swap_names(target) != 0)
        target->hidden[0] = '\0'; /* the old file's only name */
}

/* The files are already whole and in place, so a failure here is not the commit's. */
static void settle(struct ts_target *target)
{
    if (target->direct)
        return;
    if (target->hidden[0] && unlinkat(target->folder, target->hidden, 0) == 0)
        target->hidden[0] = '\0';
    int folder = openat(target->folder, ".", O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool same_target(const struct ts_target *first, const struct ts_target *second)
{
    struct stat first_folder, second_folder;
    return !first->direct && strcmp(first->name, second->name) == 0 &&
           fstat(first->folder, &first_folder) == 0 && fstat(second->folder, &second_folder) == 0 &&
           ts_same_file(&first_folder, &second_folder);
}

enum ts_status ts_output_commit_all(struct ts_output *const *outputs, size_t count,
                                    struct ts_error *error)
{
    for (size_t index = 0; index < count; index++)
        for (size_t earlier = 0; earlier < index; earlier++)
            if (same_target(outputs[earlier]->target, outputs[index]->target))
                return ts_fail(error, TS_MISUSE, "two outputs are both %s; give each its own path",
                               outputs[index]->target->shown);

    /* Every file passes one stage before any begins the next. */
    static int (*const stages[])(struct ts_output *) = {sync_file, name_file, place_file};
    for (size_t stage = 0; stage < TS_COUNT(stages); stage++) {
        for (size_t index = 0; index < count; index++) {
            int failure = stages[stage](outputs[index]);
            if (!failure)
                continue;
            for (size_t earlier = 0; earlier < index; earlier++)
                take_back(outputs[earlier]->target);
            return fail_to_write(outputs[index]->target->shown, failure, error);
        }
    }
    for (size_t index = 0; index < count; index++)
        settle(outputs[index]->target);
    return TS_OK;
}

enum ts_status ts_output_commit(struct ts_output *output, struct ts_error *error)
{
    return ts_output_commit_all(&output, 1, error);
}

static int make_one_folder(const char *path)
{
    struct stat status;
    int failure = failure_of(mkdir(path, FOLDER_MODE));
    if (failure && stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
    return failure;
}

enum ts_status ts_output_make_folder(const char *path, struct ts_error *error)
{
    char parent[PATH_MAX];
    size_t length = strlen(path);
    int failure = length < sizeof parent ? 0 : ENAMETOOLONG;
    for (size_t end = 1; end <= length && !failure; end++) {
        if (end == length || path[end] == '/') {
            snprintf(parent, sizeof parent, "%.*s", (int)end, path);
            failure = make_one_folder(parent);
        }
    }
    if (failure)
        return ts_fail(error, TS_IO_FAILED, "cannot make the folder %s: %s", path,
                       failure == ENOTDIR ? "a file is in the way" : strerror(failure));
    return TS_OK;
}
