// Moodle VPL's vpl_evaluate.cases, as its default evaluator vpl_evaluate.cpp judges it.
#include "author/import/vpl_file.h"
#include "base/search.h"
#include "base/shell.h"
#include "grade/judge/fits.h"
#include "suite/yaml_text.h"

#include <math.h>

#define OWN_PROGRAM "^(\\./)?vpl_(test|execution)$"
#define USUAL_MAXIMUM (10 * POINTS_ONE)

typedef struct {
    Import *import;
    const char *path;
    Points maximum;
} Vpl;

// POSIX's extended expressions, as glibc reads them, in the words of PCRE2.
static char *translate_regex(Import *import, Slice posix, const char *flags)
{
    bool by_line = strchr(flags, 'm');
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "(?%s%s)", strchr(flags, 'i') ? "i" : "", by_line ? "m" : "s");
    g_autoptr(GRegex) pieces =
        g_regex_new("\\[\\^?\\]?(?:\\[:\\w+:\\]|[^\\]])*+\\]|\\\\?.", G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pieces, arena_text(import->arena, posix), 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autoptr(GString) piece =
            g_string_new(arena_take(import->arena, g_match_info_fetch(match, 0)));
        char escaped = (char)(piece->str[0] == '\\' ? piece->str[1] : '\0');
        if (piece->str[0] == '[')
            g_string_replace(piece, "\\", "\\\\", 0);
        if (by_line && g_str_has_prefix(piece->str, "[^"))
            g_string_append(g_string_prepend(piece, "(?:(?!\\n)"), ")");
        else if (!by_line && g_str_equal(piece->str, "$"))
            g_string_assign(piece, "\\z");
        else if (escaped == '<' || escaped == '>')
            g_string_assign(piece, escaped == '<' ? "\\b(?=\\w)" : "\\b(?<=\\w)");
        else if (g_ascii_isalpha(escaped) && !strchr("wWsSbB", escaped))
            g_string_erase(piece, 0, 1);
        g_string_append(out, piece->str);
    }
    return arena_copy(import->arena, out->str);
}

static char *read_regex(Vpl *vpl, const VplValue *output, const char *typed)
{
    const char *flags = strrchr(typed, '/') + 1;
    char *pattern = translate_regex(vpl->import, (Slice){typed + 1, flags - typed - 2}, flags);
    g_autoptr(GError) cause = NULL;
    pattern_free(pattern_new(pattern, PATTERN_ANYWHERE, &cause));
    if (flags[strspn(flags, "im ")])
        import_fail(vpl->import, vpl->path, output->line,
                    "`%s` follows the last / of this pattern; only the flags i and m may", flags);
    else if (cause)
        import_fail(vpl->import, vpl->path, output->line, "%s", cause->message);
    return pattern;
}

// The look of an output says how it is compared.
static char *read_output(Vpl *vpl, const VplValue *output)
{
    Import *import = vpl->import;
    char *typed = arena_text(import->arena, slice_trim(slice_of_string(output->text)));
    size_t length = strlen(typed);
    bool is_end = *typed == '*';
    const char *way = "last_words", *text = typed;
    if (length > (is_end ? 3 : 1) && typed[is_end] == '"' && typed[length - 1] == '"') {
        way = is_end ? "last_text" : "text";
        text = arena_text(import->arena, (Slice){typed + is_end + 1, length - is_end - 2});
    } else if (length > 2 && *typed == '/' && strchr(typed + 1, '/')) {
        way = "pattern";
        text = read_regex(vpl, output, typed);
    } else if (fits_only_numbers(g_strdelimit(arena_copy(import->arena, typed), "*", ' '))) {
        way = is_end ? "last_numbers" : "numbers";
        text = g_strstrip(g_strdelimit(typed, "*", ' '));
    }
    return arena_printf(import->arena, "{%s: %s}", way, yaml_quote(import->arena, text));
}

// A right exit code passes a case by itself.
static void read_expectations(Vpl *vpl, const VplCase *typed, NewCase *wanted)
{
    Import *import = vpl->import;
    GPtrArray *ways = arena_array(import->arena);
    for (guint i = 0; i < typed->outputs->len; i++)
        g_ptr_array_add(ways, read_output(vpl, typed->outputs->pdata[i]));
    const VplValue *exit = &typed->values[VPL_EXIT_CODE];
    gint64 code = 0;
    if (exit->text && !g_ascii_string_to_signed(exit->text, 10, 0, G_MAXUINT8, &code, NULL))
        import_fail(import, vpl->path, exit->line,
                    "the exit code is not a number from 0 to 255; write one");
    if (exit->text)
        g_ptr_array_add(ways, arena_printf(import->arena, "{exit_code: %d}", (int)code));
    g_autofree char *list = g_strjoinv(", ", (char **)ways->pdata);
    if (typed->outputs->len == 0)
        import_add_entry(import, wanted, "exit_code: %d", (int)code);
    else
        import_add_entry(import, wanted, ways->len > 1 ? "expect_any: [%s]" : "expect_any: %s",
                         list);
}

// Quotes count only at the start of an argument, and a backslash not at all.
static GStrv split_arguments(Import *import, const char *typed)
{
    GPtrArray *arguments = arena_array(import->arena);
    while (*(typed += strspn(typed, " "))) {
        char end = (char)(strchr("'\"", *typed) ? *typed++ : ' ');
        Slice argument = {typed, strchrnul(typed, end) - typed};
        g_ptr_array_add(arguments, arena_text(import->arena, argument));
        typed += argument.length + (typed[argument.length] != '\0');
    }
    return (GStrv)arguments->pdata;
}

static void read_start(Vpl *vpl, const VplCase *typed, NewCase *wanted)
{
    Import *import = vpl->import;
    const char *program = typed->values[VPL_PROGRAM].text ?: "";
    GStrv arguments = split_arguments(import, typed->values[VPL_ARGUMENTS].text ?: "");
    wanted->args = *arguments ? arguments : wanted->args;
    if (!*program || search_has(OWN_PROGRAM, program))
        return;
    for (char **word = arguments; *word; word++)
        if (search_has(OWN_PROGRAM, *word))
            g_strlcpy(*word, "./a.out", strlen(*word));
    g_autoptr(GString) line = g_string_new(NULL);
    shell_append_word(
        line, arena_printf(import->arena, "%s%s", strchr(program, '/') ? "" : "./", program));
    wanted->shell_line = arena_copy(import->arena, line->str);
    char *beside = arena_take(import->arena, suite_path_beside(vpl->path, program));
    if (*program != '/' && g_file_test(beside, G_FILE_TEST_IS_REGULAR))
        wanted->files = arena_strings_with(import->arena, NULL, beside);
    import_leave_out(import,
                     "%s is run in place of the program, without what vpl_run.sh and "
                     "vpl_evaluate.sh prepare. A C or C++ program is ./a.out there.",
                     program);
}

// In points. Without a `Grade reduction`, each of `count` cases costs an equal share.
static double reduction_of(Vpl *vpl, const VplCase *typed, guint count)
{
    const VplValue *reduction = &typed->values[VPL_REDUCTION];
    if (!reduction->text)
        return (double)vpl->maximum / count;
    char *end;
    double number = g_ascii_strtod(reduction->text, &end);
    end += strspn(end, " ");
    if (end > reduction->text && number >= 0 && (!*end || g_str_equal(end, "%")))
        return MIN(*end ? number / 100 * (double)vpl->maximum : number * POINTS_ONE,
                   (double)vpl->maximum);
    import_fail(vpl->import, vpl->path, reduction->line,
                "`%s` is no grade reduction; write a number such as 1.5 or 50%%", reduction->text);
    return 0;
}

static NewCase read_case(Vpl *vpl, const VplCase *typed)
{
    Import *import = vpl->import;
    NewCase wanted = import_new_case(import, typed->values[VPL_CASE].text ?: "");
    wanted.input = arena_keep_bytes(import->arena, bytes_from_string(typed->input->str));
    read_start(vpl, typed, &wanted);
    read_expectations(vpl, typed, &wanted);
    const char *message = typed->values[VPL_MESSAGE].text;
    if (message && *message) {
        wanted.hint = message;
        wanted.hidden = true;
        import_leave_out(import,
                         "VPL shows a fail message in place of the input and the output, so "
                         "such cases are hidden, as are those that need them. Students read it, as "
                         "the `hint`, only if you make them public.");
    }
    return wanted;
}

// VPL takes points off, down to 0. So a case that costs everything is one that all others need.
static void add_cases_with_points(Vpl *vpl, const GPtrArray *typed)
{
    Import *import = vpl->import;
    GPtrArray *vital = arena_array(import->arena);
    bool hides_vital = false;
    for (guint i = 0; typed->len > 1 && i < typed->len; i++) {
        if (reduction_of(vpl, typed->pdata[i], typed->len) < (double)vpl->maximum)
            continue;
        NewCase wanted = read_case(vpl, typed->pdata[i]);
        wanted.points = 0;
        hides_vital |= wanted.hidden;
        g_ptr_array_add(vital, (char *)wanted.name);
        g_array_append_val(import->cases, wanted);
    }
    const char *needs = new_case_list(import->arena, "needs", (GStrv)vital->pdata);
    double sum = 0;
    for (guint i = 0; i < typed->len; i++) {
        double reduction = reduction_of(vpl, typed->pdata[i], typed->len);
        if (typed->len > 1 && reduction >= (double)vpl->maximum)
            continue;
        NewCase wanted = read_case(vpl, typed->pdata[i]);
        wanted.points = llround(sum + reduction) - llround(sum);
        wanted.hidden |= hides_vital;
        sum += reduction;
        new_case_add_entry(import->arena, &wanted, needs);
        g_array_append_val(import->cases, wanted);
    }
    Points rest = vpl->maximum - llround(sum);
    if (needs && rest > 0) {
        NewCase group = {import_new_case(import, "All required cases").name, .points = rest,
                         .hidden = hides_vital || import->model->hidden, .ignores_stdout = true};
        new_case_add_entry(import->arena, &group, needs);
        g_array_append_val(import->cases, group);
    } else if (rest != 0) {
        import_fail(import, vpl->path, ((const VplCase *)typed->pdata[0])->line,
                    "the grade reductions add up to %s of %s, so the grades would differ from "
                    "VPL's; make them add up, or give the activity's maximum as --points",
                    points_format(llround(sum)).text, points_format(vpl->maximum).text);
    }
}

bool import_vpl(Import *import, const char *path)
{
    path = import_find(import, path, ".cases", (const char *[]){"vpl_evaluate.cases", NULL});
    if (!path)
        return false;
    const GPtrArray *all = vpl_file_read(import, path);
    g_autoptr(GPtrArray) usable = g_ptr_array_new();
    FOR_EACH (const VplCase *, typed, all) {
        const char *variation = typed->values[VPL_VARIATION].text;
        if (variation && *variation)
            import_leave_out(
                import, "The case in line %zu is for the variation %s alone, and was left out.",
                typed->line, variation);
        else if (typed->outputs->len == 0 && !typed->values[VPL_EXIT_CODE].text)
            import_leave_out(import, "The case in line %zu expects nothing, and was left out.",
                             typed->line);
        else
            g_ptr_array_add(usable, (void *)typed);
    }
    if (usable->len == 0)
        return true;
    Vpl vpl = {import, path,
               import->model->are_points_given ? import->model->points : USUAL_MAXIMUM};
    add_cases_with_points(&vpl, usable);
    import_leave_out(import,
                     "The time limit and the maximum grade are settings of the activity, so the "
                     "suite's limit applies and the grade is out of %s. --points gives another. "
                     "Only stdout is judged, where VPL mixes stderr in.",
                     points_format(vpl.maximum).text);
    return true;
}
