#include "author/hunt/model.h"

int strings_majority(const GPtrArray *strings)
{
    guint leader = 0, lead = 0, votes = 0;
    for (guint i = 0; i < strings->len; i++) {
        leader = lead == 0 ? i : leader;
        lead += g_strcmp0(strings->pdata[i], strings->pdata[leader]) == 0 ? 1 : -1;
    }
    for (guint i = 0; i < strings->len; i++)
        votes += g_strcmp0(strings->pdata[i], strings->pdata[leader]) == 0;
    return votes > strings->len / 2 ? (int)leader : -1;
}

static Case choose_settings(const Suite *suite)
{
    g_autoptr(GPtrArray) checkers = g_ptr_array_new();
    for (guint i = 0; i < suite->cases->len; i++)
        g_ptr_array_add(checkers, ((const Case *)suite->cases->pdata[i])->checks.checker);
    int usual = strings_majority(checkers);
    Case settings = *suite->defaults;
    if (!settings.checks.checker && usual >= 0 && checkers->pdata[usual]) {
        const Case *test = suite->cases->pdata[usual];
        settings.checks.checker = test->checks.checker;
        settings.checks.checker_args = test->checks.checker_args;
    }
    return settings;
}

static bool are_same_words(GStrv a, GStrv b)
{
    return a && b ? g_strv_equal((const char *const *)a, (const char *const *)b) : a == b;
}

static bool compares_a_run(const Checks *checks)
{
    return !checks->interactor && !checks->unit_test &&
           (checks->expect || checks->checker || checks->expect_stderr ||
            checks->output_files->len > 0 || checks->exit_code != EXIT_CODE_ANY);
}

static bool has_settings(const Case *test, const Case *settings)
{
    if (case_is_group(test) || test->checks.interactor || test->checks.unit_test ||
        !builds_are_equal(test->build, settings->build) ||
        !are_same_words(test->checks.checker_args, settings->checks.checker_args))
        return false;
    Command run = test->run;
    run.input = settings->run.input;
    run.limits = settings->run.limits;
    run.collect = NULL;
    g_autofree char *own = command_sha256(&run), *usual = command_sha256(&settings->run);
    return g_str_equal(own, usual) && test->checks.compare == settings->checks.compare &&
           g_strcmp0(test->checks.checker, settings->checks.checker) == 0;
}

Model *model_new(const Suite *suite)
{
    Model *model = g_new(Model, 1);
    *model = (Model){choose_settings(suite), g_ptr_array_new(), g_ptr_array_new(),
                     .plain = *suite->defaults->checks.compare};
    model->plain.ignore_prompts = false;
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *test = suite->cases->pdata[i];
        model->can_judge |= !model->settings.checks.interactor && !case_is_group(test) &&
                            compares_a_run(&test->checks);
        if (!has_settings(test, &model->settings))
            continue;
        g_ptr_array_add(model->cases, (gpointer)test);
        for (const char *const *name = test->run.collect; name && *name; name++)
            if (!g_ptr_array_find_with_equal_func(model->files, *name, g_str_equal, NULL))
                g_ptr_array_add(model->files, (gpointer)*name);
    }
    g_ptr_array_add(model->files, NULL);
    return model;
}

void model_free(Model *model)
{
    g_ptr_array_unref(model->cases);
    g_ptr_array_unref(model->files);
    g_free(model);
}

Case model_case(const Model *model, GBytes *input, Expectation *wording)
{
    Case test = model->settings;
    test.checks.expect = wording;
    test.checks.compare = wording ? test.checks.compare : &model->plain;
    test.run.input = input;
    test.run.collect = (const char *const *)model->files->pdata;
    return test;
}

static Expectation *expect(Demands *demands, const char *name, GBytes *text)
{
    Expectation *expectation = g_new(Expectation, 1);
    *expectation = (Expectation){.name = (char *)name, .text = text};
    g_ptr_array_add(demands->expectations, expectation);
    return expectation;
}

static bool is_blank(GBytes *text)
{
    return slice_trim(slice_of_bytes(text)).length == 0;
}

// A suite that grades a complaint and its exit code need not grade silence and 0, nor the reverse.
Demands model_demands(const Model *model, const Outcome *answer)
{
    Demands demands = {model->settings.checks, g_ptr_array_new_with_free_func(g_free)};
    Checks *checks = &demands.checks;
    bool grades_stdout = checks->checker || model->cases->len == 0, grades_stderr = false;
    for (guint i = 0; i < model->cases->len; i++) {
        const Checks *graded = &((const Case *)model->cases->pdata[i])->checks;
        grades_stdout |= graded->expect != NULL;
        grades_stderr |= graded->expect_stderr &&
                         is_blank(graded->expect_stderr->text) == is_blank(answer->errors);
        if (graded->exit_code == answer->exit_code)
            checks->exit_code = answer->exit_code;
    }
    checks->expect = grades_stdout ? expect(&demands, "stdout", answer->output) : NULL;
    checks->expect_stderr = grades_stderr ? expect(&demands, "stderr", answer->errors) : NULL;
    checks->output_files = g_ptr_array_new();
    for (char **name = (char **)model->files->pdata; *name; name++) {
        GBytes *written = fileset_get(answer->files, *name);
        if (written)
            g_ptr_array_add(checks->output_files, expect(&demands, *name, written));
    }
    return demands;
}

void demands_clear(Demands *demands)
{
    g_ptr_array_unref(demands->checks.output_files);
    g_ptr_array_unref(demands->expectations);
}
