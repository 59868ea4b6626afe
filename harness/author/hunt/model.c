#include "author/hunt/model.h"

#include "base/shell.h"
#include "grade/judge/call.h"

static bool are_same_words(const char *const *a, const char *const *b)
{
    return a && b ? g_strv_equal(a, b) : a == b;
}

static bool has_settings(const Case *test, const Case *settings)
{
    BuildSettings build = *test->build;
    build.calls = build.calls ? settings->build->calls : NULL;
    if (case_is_group(test) || test->checks.interactor || test->checks.unit_test ||
        !test->call.code != !settings->build->calls || !builds_are_equal(&build, settings->build) ||
        (test->call.code && !g_str_equal(test->call.setup, settings->call.setup)) ||
        g_strcmp0(test->shell_line, settings->shell_line) != 0 ||
        !are_same_words((void *)test->checks.checker_args, (void *)settings->checks.checker_args))
        return false;
    Command run = test->run;
    run.input = settings->run.input;
    run.argv = settings->run.argv;
    run.limits = settings->run.limits;
    run.collect = NULL;
    g_autofree char *own = command_sha256(&run), *usual = command_sha256(&settings->run);
    return g_str_equal(own, usual) && test->checks.compare == settings->checks.compare &&
           g_strcmp0(test->checks.checker, settings->checks.checker) == 0;
}

// The suite's defaults, with what an added case can take over from this one.
static Case settings_like(const Suite *suite, const Case *test)
{
    Case settings = *suite->defaults;
    if (!settings.checks.checker && test->checks.checker) {
        settings.checks.checker = test->checks.checker;
        settings.checks.checker_args = test->checks.checker_args;
    }
    if (!case_is_group(test) && fileset_equal(test->build->files, settings.build->files)) {
        settings.build = test->build;
        settings.shell_line = test->shell_line;
        settings.run.files = test->run.files;
        settings.node = test->node;
    }
    return settings;
}

// Those that the most of `cases` share.
static Case choose_settings(const Suite *suite, const GPtrArray *cases)
{
    g_autofree bool *is_counted = g_new0(bool, cases->len);
    Case best = *suite->defaults;
    for (guint i = 0, most = 0; i < cases->len; i++) {
        Case settings = settings_like(suite, cases->pdata[i]);
        if (is_counted[i] || !has_settings(cases->pdata[i], &settings))
            continue;
        guint count = 1;
        for (guint j = i + 1; j < cases->len; j++)
            count += !is_counted[j] && (is_counted[j] = has_settings(cases->pdata[j], &settings));
        best = count > most ? settings : best;
        most = MAX(most, count);
    }
    return best;
}

static Model *model_new(const Suite *suite, const GPtrArray *cases, Arena *arena)
{
    Model *model = ARENA_NEW(arena, Model);
    *model = (Model){choose_settings(suite, cases),
                     arena_array(arena),
                     arena_array(arena),
                     arena_array(arena),
                     arena_array(arena),
                     .plain = *suite->defaults->checks.compare};
    model->plain.ignore_prompts = false;
    FOR_EACH (Case *, test, cases) {
        model->can_judge |= !model->settings.checks.interactor && !test->checks.interactor &&
                            !test->checks.unit_test && !case_is_group(test);
        if (!has_settings(test, &model->settings))
            continue;
        g_ptr_array_add(model->cases, test);
        if (!g_str_has_prefix(test->name, HUNT_CASE_PREFIX))
            g_ptr_array_add(model->examples, test);
        for (const char *const *name = test->run.collect; name && *name; name++)
            if (!g_ptr_array_find_with_equal_func(model->files, *name, g_str_equal, NULL))
                g_ptr_array_add(model->files, (gpointer)*name);
    }
    if (model->examples->len == 0)
        g_ptr_array_extend(model->examples, model->cases, NULL, NULL);
    g_ptr_array_add(model->files, NULL);
    return model;
}

GPtrArray *models_of(const Suite *suite, Arena *arena)
{
    GPtrArray *models = arena_array(arena), *left = suite->cases;
    for (Model *model; (model = model_new(suite, left, arena))->cases->len > 0 || !models->len;) {
        const char *program = model->settings.build->program;
        FOR_EACH (Shape *, form, suite->explore)
            if (form->program ? g_strcmp0(form->program, program) == 0 : models->len == 0)
                g_ptr_array_add(model->explore, form);
        g_ptr_array_add(models, model);
        GPtrArray *others = arena_array(arena);
        FOR_EACH (Case *, test, left)
            if (!case_is_group(test) && g_strcmp0(test->build->program, program) != 0)
                g_ptr_array_add(others, test);
        left = others;
    }
    return models;
}

GStrv model_fields_of(const Model *model, const Case *test)
{
    Slice input = slice_of_bytes(test->run.input);
    g_autoptr(GString) args = g_string_new(NULL);
    bool has_own_args = !are_same_words(test->run.argv, model->settings.run.argv);
    for (const char *const *arg = test->run.argv; has_own_args && *arg; arg++)
        shell_append_word(args, *arg);
    g_autofree char *typed = slice_to_string(input);
    bool is_text = g_utf8_validate_len(input.data, input.length, NULL);
    return is_text ? g_strdupv((char *[]){test->call.code ?: (char *)"", args->str, typed, NULL})
                   : NULL;
}

GPtrArray *model_inputs(const Model *model, const GPtrArray *forms)
{
    GPtrArray *inputs = inputs_new();
    for (guint i = 0; i < model->cases->len; i++) {
        g_auto(GStrv) fields = model_fields_of(model, model->cases->pdata[i]);
        Input *input = NULL;
        for (guint j = 0; fields && !input && j < forms->len; j++)
            input = input_recognize(forms->pdata[j], (const char *const *)fields);
        if (input)
            g_ptr_array_add(inputs, input);
    }
    return inputs;
}

Case model_case(const Model *model, const Input *input)
{
    Case test = model->settings;
    test.checks.compare = &model->plain;
    test.call.code = *input->fields[FIELD_CALL] ? input->fields[FIELD_CALL] : NULL;
    test.run.input = input->typed;
    test.run.argv = input->args ? (const char *const *)input->args : test.run.argv;
    test.run.collect = (const char *const *)model->files->pdata;
    return test;
}

char *model_expected_exception(const Model *model, const Outcome *outcome)
{
    g_auto(CallReport) report = call_report_read(fileset_get(outcome->files, CALL_REPORT));
    for (guint i = 0; report.ending == CALL_RAISED && i < model->cases->len; i++) {
        char *raises = ((const Case *)model->cases->pdata[i])->checks.raises;
        if (raises && g_str_has_suffix(g_strdelimit(report.name, "\t", '\0'), raises))
            return raises;
    }
    return NULL;
}

static Expectation *expect(Arena *arena, const char *name, GBytes *text)
{
    Expectation *expectation = ARENA_NEW(arena, Expectation);
    *expectation = (Expectation){.name = (char *)name, .text = text};
    return expectation;
}

static bool is_blank(GBytes *text)
{
    return slice_trim(slice_of_bytes(text)).length == 0;
}

// A suite that grades a complaint and its exit code need not grade silence and 0, nor the reverse.
Case *model_demanding_case(const Model *model, const Input *input, const Outcome *answer,
                           GStrv excerpts, Arena *arena)
{
    Case *test = ARENA_NEW(arena, Case);
    *test = model_case(model, input);
    test->name = (char *)HUNT_CASE_PREFIX "N";
    Checks *checks = &test->checks;
    checks->compare = model->settings.checks.compare;
    bool grades_stdout = checks->checker || (model->cases->len == 0 && !test->call.code),
         grades_stderr = false;
    for (guint i = 0; i < model->cases->len; i++) {
        const Checks *graded = &((const Case *)model->cases->pdata[i])->checks;
        grades_stdout |= graded->expect != NULL;
        grades_stderr |= graded->expect_stderr &&
                         is_blank(graded->expect_stderr->text) == is_blank(answer->errors);
        if (graded->exit_code == answer->exit_code)
            checks->exit_code = answer->exit_code;
    }
    checks->expect = grades_stdout ? expect(arena, "stdout", answer->output) : NULL;
    GBytes *value = fileset_get(answer->files, CALL_VALUE);
    bool only_prints = value && grades_stdout && call_returned_nothing(answer);
    checks->returns = value && !only_prints ? expect(arena, CALL_VALUE, value) : NULL;
    checks->raises = model_expected_exception(model, answer);
    checks->contains = grades_stdout ? NULL : excerpts;
    checks->expect_stderr = grades_stderr ? expect(arena, "stderr", answer->errors) : NULL;
    checks->output_files = arena_array(arena);
    for (char **name = (char **)model->files->pdata; *name; name++) {
        GBytes *written = fileset_get(answer->files, *name);
        if (written)
            g_ptr_array_add(checks->output_files, expect(arena, *name, written));
    }
    // A case must grade something, even where only a crash would fail it.
    if (!case_grades_something(test))
        checks->exit_code = answer->exit_code;
    return test;
}
