#include "grade/program.h"

#include "base/digest.h"
#include "base/version.h"
#include "compile/build.h"
#include "compile/invocation.h"
#include "rules/rules.h"

#define FLOOD_BYTES_KEPT (32 * KB)

// problem, compiler, declarations. The files are stored apart, since a regrade rarely needs them.
#define BUILD_VARIANT "(msmsmv)"

struct Program {
    const Workshop *workshop;
    Recipe *recipe;
    GStrv gcc_flags;
    bool with_declarations;
    char *key; // NULL without a store

    char *problem, *compiler;
    GVariant *declarations;
    FileSet *files; // NULL until a run needs them
    Sandbox *sandboxes[SANDBOX_TERMINAL + 1];
};

static char *key_of(const Workshop *workshop, const ProgramSource *source)
{
    const BuildSettings *settings = source->settings;
    GChecksum *digest = digest_new();
    digest_add_string(digest, PEGMARK_VERSION);
    // What a program can do with the host's files in view is another run.
    digest_add_number(digest, (workshop->toolchain->layers & LAYERS_HIDING_FILES) != 0);
    fileset_digest(source->files, digest);
    fileset_digest(settings->files, digest);
    digest_add_strings(digest, settings->flags);
    digest_add_strings(digest, (char *const *)source->gcc_flags);
    digest_add_strings(digest, settings->languages);
    digest_add_string(digest, settings->command);
    digest_add_string(digest, settings->run);
    return digest_finish(digest);
}

// NULL where there is no store.
static char *subkey(const Program *program, const char *purpose)
{
    if (!program->key)
        return NULL;
    GChecksum *digest = digest_new();
    digest_add_string(digest, program->key);
    digest_add_string(digest, purpose);
    return digest_finish(digest);
}

static char *build_key(const Program *program)
{
    return subkey(program, program->with_declarations ? "build with declarations" : "build");
}

static bool remember_build(const Program *program, GError **error)
{
    if (!program->key)
        return true;
    g_autofree char *files_key = subkey(program, "files");
    g_autofree char *key = build_key(program);
    return (!program->files || workshop_remember(program->workshop, files_key,
                                                 fileset_to_variant(program->files), error)) &&
           workshop_remember(program->workshop, key,
                             g_variant_new(BUILD_VARIANT, program->problem, program->compiler,
                                           program->declarations),
                             error);
}

static Build *compile(const Program *program, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (program->gcc_flags)
        g_strv_builder_addv(builder, (const char **)program->gcc_flags);
    if (program->with_declarations)
        g_strv_builder_add(builder, "-g");
    g_auto(GStrv) flags = g_strv_builder_end(builder);
    return build_run(program->workshop->toolchain, program->recipe, (const char *const *)flags,
                     error);
}

static bool build(Program *program, GError **error)
{
    const Recipe *recipe = program->recipe;
    g_autoptr(Build) built = compile(program, error);
    if (!built)
        return false;
    program->files = g_steal_pointer(&built->files);
    program->problem = g_steal_pointer(&built->message);
    program->compiler = g_steal_pointer(&built->compiler);
    if (program->with_declarations && program->files)
        program->declarations = rules_read_declarations(
            fileset_get(program->files, recipe->language->product), recipe->own_files);
    return !workshop_trusts(program->workshop, built->may_be_load) ||
           remember_build(program, error);
}

static bool recall_or_build(Program *program, GError **error)
{
    g_autofree char *key = build_key(program);
    g_autoptr(GVariant) stored = NULL;
    if (!workshop_recall(program->workshop, key, BUILD_VARIANT, &stored, error))
        return false;
    if (!stored)
        return build(program, error);
    g_variant_get(stored, BUILD_VARIANT, &program->problem, &program->compiler,
                  &program->declarations);
    return true;
}

Program *program_open(const Workshop *workshop, const ProgramSource *source, GError **error)
{
    g_autoptr(Program) program = g_new0(Program, 1);
    Recipe *recipe = recipe_new(source->files, source->settings);
    program->workshop = workshop;
    program->recipe = recipe;
    program->gcc_flags = g_strdupv((char **)source->gcc_flags);
    program->with_declarations = source->with_declarations && recipe->kind == RECIPE_SOURCES &&
                                 recipe->language->start == START_LINKED;
    program->key = workshop->store ? key_of(workshop, source) : NULL;
    program->problem = g_strdup(recipe->problem);
    if (!program->problem && !recall_or_build(program, error))
        return NULL;
    return g_steal_pointer(&program);
}

void program_rest(Program *program)
{
    for (size_t i = 0; i < G_N_ELEMENTS(program->sandboxes); i++)
        g_clear_pointer(&program->sandboxes[i], sandbox_close);
}

void program_close(Program *program)
{
    if (!program)
        return;
    program_rest(program);
    recipe_free(program->recipe);
    fileset_free(program->files);
    g_clear_pointer(&program->declarations, g_variant_unref);
    g_strfreev(program->gcc_flags);
    g_free(program->key);
    g_free(program->problem);
    g_free(program->compiler);
    g_free(program);
}

const char *program_problem(const Program *program)
{
    return program->problem;
}

const Recipe *program_recipe(const Program *program)
{
    return program->recipe;
}

const char *program_compiler(const Program *program)
{
    return program->compiler;
}

GVariant *program_declarations(const Program *program)
{
    return program->declarations;
}

const FileSet *program_files(Program *program, GError **error)
{
    if (program->files)
        return program->files;
    g_autofree char *key = subkey(program, "files");
    g_autoptr(GVariant) stored = NULL;
    if (!workshop_recall(program->workshop, key, FILESET_VARIANT, &stored, error))
        return NULL;
    if (stored)
        return program->files = fileset_from_variant(stored);

    g_autoptr(Build) again = compile(program, error);
    if (again && !again->files)
        fail(error, FAULT_HOST, "a program that built before no longer does: %s", again->message);
    return program->files = again ? g_steal_pointer(&again->files) : NULL;
}

static char *trial_key(const Program *program, const Trial *trial)
{
    if (!program->key || !trial->key)
        return NULL;
    GChecksum *digest = digest_new();
    digest_add_string(digest, program->key);
    digest_add_string(digest, trial->key);
    digest_add_number(digest, trial->streams);
    digest_add_number(digest, trial->limits.cpu_ms);
    digest_add_number(digest, trial->limits.memory_bytes);
    digest_add_number(digest, trial->limits.output_bytes);
    digest_add_number(digest, trial->limits.processes);
    return digest_finish(digest);
}

static void keep_start(GBytes **flood)
{
    Slice all = slice_of_bytes(*flood);
    GBytes *start = g_bytes_new(all.data, MIN(all.length, FLOOD_BYTES_KEPT));
    g_bytes_unref(*flood);
    *flood = start;
}

static bool is_sanitized(char *const *flags)
{
    for (; flags && *flags; flags++)
        if (g_str_has_prefix(*flags, "-fsanitize="))
            return true;
    return false;
}

static Outcome *run_in_sandbox(Program *program, const Trial *trial, GError **error)
{
    const Recipe *recipe = program->recipe;
    const FileSet *built = program_files(program, error);
    if (!built)
        return NULL;

    // A suite's `run` line expects to find the program in the working folder.
    bool runs_in_place = recipe->kind == RECIPE_COMMAND;
    g_autoptr(FileSet) files = fileset_new();
    fileset_put_all(files, runs_in_place ? built : NULL);
    fileset_put_all(files, trial->files);
    Sandbox **sandbox = &program->sandboxes[trial->streams];
    if (!*sandbox)
        *sandbox = sandbox_open(&(SandboxPlan){.layers = program->workshop->toolchain->layers,
                                               .program = runs_in_place ? NULL : built,
                                               .streams = trial->streams});

    g_auto(GStrv) argv = invocation_argv(recipe, trial->args, &trial->limits);
    Allowance allowance = invocation_allowance(recipe);
    allowance.vast_address_space |=
        is_sanitized(program->gcc_flags) || is_sanitized(recipe->settings->flags);
    Command command = {
        .argv = (const char *const *)argv,
        .environment = trial->environment,
        .input = trial->input,
        .files = files,
        .collect = trial->collect,
        .limits = trial->limits,
        .vast_address_space = allowance.vast_address_space,
    };
    command.limits.cpu_ms += allowance.cpu_ms;
    command.limits.memory_bytes += allowance.memory_mb * MB;
    command.limits.processes += allowance.threads;
    g_autoptr(Outcome) outcome = sandbox_run(*sandbox, &command, error);
    if (outcome && outcome->end == END_NOT_STARTED && recipe->kind != RECIPE_EXECUTABLE) {
        fail(error, FAULT_HOST, "cannot start %s: %s", argv[0], g_strerror(outcome->code));
        return NULL;
    }
    if (outcome && runs_in_place && !toolchain_check_found(recipe->settings->run, outcome, error))
        return NULL;
    return g_steal_pointer(&outcome);
}

Outcome *program_run(Program *program, const Trial *trial, GError **error)
{
    const Workshop *workshop = program->workshop;
    g_autofree char *key = trial_key(program, trial);
    g_autoptr(GVariant) stored = NULL;
    if (!workshop_recall(workshop, key, OUTCOME_VARIANT, &stored, error))
        return NULL;
    if (stored)
        return outcome_from_variant(stored);

    g_autoptr(Outcome) outcome = run_in_sandbox(program, trial, error);
    if (!outcome)
        return NULL;
    invocation_interpret(program->recipe, outcome);
    if (outcome->end != END_EXIT && outcome->end != END_SIGNAL) {
        keep_start(&outcome->output);
        keep_start(&outcome->errors);
    }
    // A replay decides no verdict, so it is not worth doing twice.
    bool may_be_load = trial->streams == SANDBOX_PIPES && outcome_may_be_load(outcome);
    if (key && workshop_trusts(workshop, may_be_load) &&
        !workshop_remember(workshop, key, outcome_to_variant(outcome), error))
        return NULL;
    return g_steal_pointer(&outcome);
}
