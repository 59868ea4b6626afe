#include "course/slurm.h"

#include "base/lists.h"
#include "base/shell.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    JOB_ID_MAX_BYTES = 256
};

// Not every cluster keeps accounts of its jobs, so a shard leaves a mark when it has succeeded.
static char *shard_script(const SlurmArray *array)
{
    GString *script = g_string_new(NULL);
    for (char *const *word = array->command; *word; word++)
        shell_append_word(script, *word);
    if (array->jobs)
        g_string_append_printf(script, " --jobs %zu ", array->jobs);
    else
        g_string_append(script, " --jobs \"${SLURM_CPUS_ON_NODE:-1}\" ");
    g_string_append_printf(script,
                           "--shard \"$SLURM_ARRAY_TASK_ID/%zu\" && "
                           ": >\"$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID.done\"",
                           array->count);
    return g_string_free(script, FALSE);
}

static GStrv sbatch_command(const SlurmArray *array)
{
    g_autoptr(GString) tasks = g_string_new("--array=");
    for (size_t i = 0; i < array->shards->len; i++)
        g_string_append_printf(tasks, "%s%zu", i ? "," : "",
                               g_array_index(array->shards, size_t, i));
    g_autofree char *processors = g_strdup_printf("--cpus-per-task=%zu", array->jobs);
    g_autofree char *script = shard_script(array);
    // Slurm expands "%" in the whole path of a log, its folders included.
    g_autofree char *folder = realpath(array->log_folder, NULL);
    g_autoptr(GString) log = g_string_new(folder);
    g_string_replace(log, "%", "%%", 0);
    g_string_append(g_string_prepend(log, "--output="), "/%A-%a.log");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sbatch", "--wait", "--parsable", "--job-name=pegmark",
                            tasks->str, log->str, "--wrap", script, array->jobs ? processors : NULL,
                            NULL);
    return g_strv_builder_end(builder);
}

static void prepare_sbatch(void *signal_mask)
{
    sigprocmask(SIG_SETMASK, signal_mask, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

// Reads what sbatch prints until it ends. Gives the signal that came first, or 0.
static int follow(int output, int signals, GString *job)
{
    bool announced = false;
    for (;;) {
        struct pollfd ready[] = {{.fd = output, .events = POLLIN},
                                 {.fd = signals, .events = POLLIN}};
        TEMP_FAILURE_RETRY(poll(ready, G_N_ELEMENTS(ready), -1));
        char bytes[JOB_ID_MAX_BYTES];
        ssize_t count = ready[0].revents ? read(output, bytes, sizeof bytes) : 0;
        if (count > 0 && job->len < JOB_ID_MAX_BYTES)
            g_string_append_len(job, bytes, count);
        if (!announced && strchr(job->str, '\n')) {
            fprintf(stderr, "Waiting for Slurm job %.*s\n", (int)strspn(job->str, "0123456789"),
                    job->str);
            announced = true;
        }
        struct signalfd_siginfo signal;
        if (count <= 0)
            return read(signals, &signal, sizeof signal) == sizeof signal ? (int)signal.ssi_signo
                                                                          : 0;
    }
}

// Sets `job` to the id of the job once it has ended, or to "" if there never was one.
static bool submit_and_wait(const SlurmArray *array, GString *job, GError **error)
{
    sigset_t ending, before;
    sigemptyset(&ending);
    sigaddset(&ending, SIGINT);
    sigaddset(&ending, SIGTERM);
    sigprocmask(SIG_BLOCK, &ending, &before);
    int signals = signalfd(-1, &ending, SFD_CLOEXEC | SFD_NONBLOCK);

    g_auto(GStrv) command = sbatch_command(array);
    g_autoptr(GError) cause = NULL;
    GPid sbatch;
    int output;
    int signal = 0;
    if (g_spawn_async_with_pipes(array->log_folder, command, NULL,
                                 G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, prepare_sbatch,
                                 &before, &sbatch, NULL, &output, NULL, &cause)) {
        signal = follow(output, signals, job);
        g_string_truncate(job, strspn(job->str, "0123456789"));
        if (signal)
            kill(sbatch, SIGTERM);
        waitpid(sbatch, NULL, 0);
        close(output);
    }
    close(signals);
    sigprocmask(SIG_SETMASK, &before, NULL);

    if (signal && job->len > 0) {
        const char *cancel[] = {"scancel", job->str, NULL};
        g_spawn_sync(NULL, (char **)cancel, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                     NULL);
    }
    if (signal)
        raise(signal);
    return !cause || fail(error, FAULT_HOST,
                          "cannot start sbatch (%s); run --slurm on a cluster's "
                          "login node, or leave it out to grade here",
                          cause->message);
}

bool slurm_run(const SlurmArray *array, GError **error)
{
    if (g_mkdir_with_parents(array->log_folder, 0777) != 0)
        return fail_errno(error, FAULT_HOST, "cannot make the folder %s", array->log_folder);
    g_autoptr(GString) job = g_string_new(NULL);
    if (!submit_and_wait(array, job, error))
        return false;
    if (job->len == 0)
        return fail(error, FAULT_HOST,
                    "sbatch did not take the job; set what it asks for in the environment, as in "
                    "SBATCH_PARTITION or SBATCH_ACCOUNT");

    // Listing the folder also makes NFS forget what it knew of it.
    g_autoptr(GHashTable) marks = string_table_new();
    g_autoptr(GDir) listing = g_dir_open(array->log_folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        g_hash_table_add(marks, g_strdup(name));
    g_autoptr(GString) failed = g_string_new(NULL);
    for (size_t i = 0; i < array->shards->len; i++) {
        size_t shard = g_array_index(array->shards, size_t, i);
        g_autofree char *mark = g_strdup_printf("%s-%zu.done", job->str, shard);
        if (!g_hash_table_contains(marks, mark))
            g_string_append_printf(failed, "\n  shard %zu/%zu failed: see %s/%s-%zu.log", shard,
                                   array->count, array->log_folder, job->str, shard);
    }
    return failed->len == 0 ||
           fail(error, FAULT_HOST,
                "Slurm job %s did not finish, so no report was changed; run this again to do only "
                "what is missing, or without --slurm to do it here%s",
                job->str, failed->str);
}
