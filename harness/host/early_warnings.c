#include "host/early_warnings.h"

#include "base/search.h"
#include "grade/build/warnings.h"

#define GRAPHS "*.ssa"

// In a flow graph, paths meet at a line such as "# sum_1 = PHI <sum_4(D)(2), sum_7(3)>". The (D)
// marks the value that the function started with, and a local variable has none.
static bool may_leave_unset(GBytes *graph)
{
    g_autofree char *text = slice_to_string(slice_of_bytes(graph));
    g_auto(GStrv) functions = g_strsplit(text, "\n;; Function ", -1);
    for (char **function = functions; *function; function++) {
        if (!strstr(*function, "= PHI <"))
            continue;
        g_auto(GStrv) names = search_each("(?:= PHI <|\\G(?!^)).*?(\\w+)_\\d+\\(D\\)", *function);
        for (char **name = names; *name; name++) {
            g_autofree char *declaration = g_strconcat(" ", *name, ";\n", NULL);
            if (strstr(*function, declaration))
                return true;
        }
    }
    return false;
}

Outcome *early_warnings_compile(Runner *sandbox, const Command *build)
{
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_addv(line, (const char **)build->argv);
    g_strv_builder_add(line, "-fdump-tree-ssa");
    warnings_add_flags(line);
    g_auto(GStrv) argv = g_strv_builder_end(line);
    Command warning = *build;
    warning.argv = (const char *const *)argv;
    warning.collect = (const char *[]){build->collect[0], GRAPHS, NULL};
    Outcome *outcome = runner_run(sandbox, &warning);

    g_autoptr(FileSet) graphs = g_steal_pointer(&outcome->files);
    outcome->files = fileset_new();
    GBytes *product = fileset_get(graphs, build->collect[0]);
    if (!product)
        return outcome;
    fileset_put(outcome->files, build->collect[0], product);
    fileset_remove(graphs, build->collect[0]);

    outcome->has_all_warnings = fileset_count(graphs) > 0;
    FOR_EACH_FILE (graph, graphs)
        outcome->has_all_warnings = outcome->has_all_warnings && !may_leave_unset(graph->content);
    return outcome;
}
