#include "host/resident_javac.h"

#include "base/embed.h"
#include "run/sandbox/sandbox.h"
#include "source/language.h"

#include <sys/socket.h>
#include <unistd.h>

EMBED_TEXT(resident_java, "harness/host/assets/Resident.java");

// Its supervisor keeps all that passes, so a resident is replaced after this much.
#define TRAFFIC_BYTES_MAX (4 * MB)
enum {
    REQUESTS_BEFORE_START = 3,
};

// Compiled code needs less stack than a new javac does, and must not get further with it.
static const char *const resident_line[] = {
    "java",     "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",          "-XX:-UsePerfData",
    "-Xmx512m", "-Xss256k",         (COMMAND_PROGRAM "/Resident.java"), NULL};

struct ResidentJavac {
    Layers layers;
    Runner *sandbox; // NULL while it does not run
    pid_t owner;
    int socket;
    size_t traffic;
    int requests, starts_at;
};

static void dismiss(ResidentJavac *resident)
{
    if (!resident->sandbox)
        return;
    if (resident->owner == getpid())
        shutdown(resident->socket, SHUT_RDWR);
    close(resident->socket);
    g_clear_pointer(&resident->sandbox, runner_free);
}

static void start(ResidentJavac *resident, Command command)
{
    g_autoptr(FileSet) program = fileset_new();
    g_autoptr(GBytes) text = bytes_from_string(resident_java);
    fileset_put(program, "Resident.java", text);
    command.argv = resident_line;
    command.program = program;
    command.files = NULL;
    command.collect = NULL;
    command.limits.output_bytes = 4 * TRAFFIC_BYTES_MAX;
    resident->sandbox = sandbox_runner_new(resident->layers);
    resident->socket = sandbox_start_linked(resident->sandbox, command);
    resident->owner = getpid();
    resident->traffic = 0;
}

static void add_number(GByteArray *request, size_t number)
{
    guint32 bytes = GUINT32_TO_BE((guint32)number);
    g_byte_array_append(request, (const guint8 *)&bytes, sizeof bytes);
}

static void add_piece(GByteArray *request, Slice piece)
{
    add_number(request, piece.length);
    g_byte_array_append(request, (const guint8 *)piece.data, (guint)piece.length);
}

// NULL for a command that needs a compiler of its own: one with options for the JVM, or with
// compiled Java among its files, which javac might run as a plugin.
static GByteArray *request_for(const Command *compile)
{
    const Language *language = &LANGUAGE_JAVA;
    if (!g_str_equal(compile->argv[0], language->compile[0]))
        return NULL;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (const char *const *word = compile->argv + 1; *word; word++) {
        if (!g_str_has_prefix(*word, "-J"))
            g_ptr_array_add(arguments, (char *)*word);
        else if (!g_strv_contains(language->compile, *word))
            return NULL;
    }
    g_autoptr(FileSet) sources = fileset_new();
    FOR_EACH_FILE (file, compile->files) {
        if (g_str_has_suffix(file->name, ".class") || g_str_has_suffix(file->name, ".jar"))
            return NULL;
        if (language_of_file(file->name) == language)
            fileset_put(sources, file->name, file->content);
    }

    GByteArray *request = g_byte_array_new();
    add_number(request, arguments->len);
    for (guint i = 0; i < arguments->len; i++)
        add_piece(request, slice_of_string(arguments->pdata[i]));
    add_number(request, fileset_count(sources));
    for (size_t i = 0; i < fileset_count(sources); i++) {
        add_piece(request, slice_of_string(fileset_at(sources, i)->name));
        add_piece(request, slice_of_bytes(fileset_at(sources, i)->content));
    }
    return request;
}

static bool receive(ResidentJavac *resident, void *bytes, size_t length)
{
    resident->traffic += length;
    return length == 0 || recv(resident->socket, bytes, length, MSG_WAITALL) == (ssize_t)length;
}

static bool receive_number(ResidentJavac *resident, gint32 *number)
{
    bool has_come = receive(resident, number, sizeof *number);
    *number = GINT32_FROM_BE(*number);
    return has_come;
}

static GBytes *receive_piece(ResidentJavac *resident)
{
    gint32 length = 0;
    if (!receive_number(resident, &length) || length < 0 || length > TRAFFIC_BYTES_MAX)
        return NULL;
    g_autofree char *bytes = g_malloc((size_t)length);
    return receive(resident, bytes, (size_t)length)
               ? g_bytes_new_take(g_steal_pointer(&bytes), (size_t)length)
               : NULL;
}

// NULL if the resident has ended, or talks nonsense.
static Outcome *ask(ResidentJavac *resident, const GByteArray *request)
{
    gint32 count = 0;
    resident->traffic += request->len;
    if (send(resident->socket, request->data, request->len, MSG_NOSIGNAL) != request->len ||
        !receive_number(resident, &count))
        return NULL;
    g_autoptr(Outcome) outcome = outcome_new(END_EXIT, NULL);
    outcome->exit_code = count < 0;
    while (count-- > 0) {
        g_autoptr(GBytes) name = receive_piece(resident);
        g_autoptr(GBytes) content = name ? receive_piece(resident) : NULL;
        if (!content)
            return NULL;
        g_autofree char *path = g_strndup(slice_of_bytes(name).data, g_bytes_get_size(name));
        fileset_put(outcome->files, path, content);
    }
    return g_steal_pointer(&outcome);
}

Outcome *resident_javac_compile(ResidentJavac *resident, const Command *compile)
{
    g_autoptr(GByteArray) request = request_for(compile);
    if (!request || request->len > TRAFFIC_BYTES_MAX || ++resident->requests < resident->starts_at)
        return NULL;
    if (resident->owner != getpid() || resident->traffic > TRAFFIC_BYTES_MAX)
        dismiss(resident);
    bool is_new = !resident->sandbox;
    if (is_new)
        start(resident, *compile);
    Outcome *outcome = ask(resident, request);
    if (!outcome)
        dismiss(resident);
    // On a host where it cannot run, it is tried ever more seldom.
    if (!outcome && is_new)
        resident->starts_at = 2 * resident->requests;
    return outcome;
}

ResidentJavac *resident_javac_new(Layers layers)
{
    return g_memdup2(&(ResidentJavac){layers, .starts_at = REQUESTS_BEFORE_START},
                     sizeof(ResidentJavac));
}

void resident_javac_free(ResidentJavac *resident)
{
    dismiss(resident);
    g_free(resident);
}
