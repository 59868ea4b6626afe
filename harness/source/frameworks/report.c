#include "source/frameworks/report.h"

#include "base/text.h"

typedef struct {
    const Framework *framework;
    const Source *source;
    GPtrArray *tests;
    GHashTable *by_name;
    ReportedTest *test; // the one whose element is open
    char *summary;      // of the failure whose element is open, until its text has come
} ReportReading;

static void reported_test_free(void *data)
{
    ReportedTest *test = data;
    g_string_free(test->words, TRUE);
    FREE_ALL(test->name, test);
}

static const char *attribute(const char **names, const char **values, const char *name)
{
    for (; *names; names++, values++)
        if (g_str_equal(*names, name))
            return *values;
    return "";
}

static bool is_failure(const char *element)
{
    return g_str_equal(element, "failure") || g_str_equal(element, "error");
}

static void open_test(ReportReading *reading, const char **names, const char **values)
{
    g_autofree char *name = reading->framework->name_of(
        reading->source, attribute(names, values, "classname"), attribute(names, values, "name"));
    reading->test = g_hash_table_lookup(reading->by_name, name);
    if (!reading->test) {
        reading->test = g_new(ReportedTest, 1);
        *reading->test = (ReportedTest){g_steal_pointer(&name), .words = g_string_new(NULL)};
        g_ptr_array_add(reading->tests, reading->test);
        g_hash_table_insert(reading->by_name, reading->test->name, reading->test);
    }
    reading->test->was_skipped |= g_str_equal(attribute(names, values, "status"), "notrun");
}

static void open_element(G_GNUC_UNUSED GMarkupParseContext *parser, const char *element,
                         const char **names, const char **values, void *data,
                         G_GNUC_UNUSED GError **error)
{
    ReportReading *reading = data;
    if (g_str_equal(element, "testcase"))
        open_test(reading, names, values);
    if (!reading->test)
        return;
    reading->test->was_skipped |= g_str_equal(element, "skipped");
    reading->test->has_failed |= is_failure(element);
    g_free(reading->summary);
    reading->summary = is_failure(element) ? g_strdup(attribute(names, values, "message")) : NULL;
}

static void add_words(ReportReading *reading, Slice words)
{
    words = slice_trim(words);
    if (words.length == 0 || !reading->summary)
        return;
    g_string_append_c(g_string_append_len(reading->test->words, words.data, (gssize)words.length),
                      '\n');
    *reading->summary = '\0';
}

static void take_text(G_GNUC_UNUSED GMarkupParseContext *parser, const char *text, gsize length,
                      void *data, G_GNUC_UNUSED GError **error)
{
    add_words(data, (Slice){text, length});
}

static void close_element(G_GNUC_UNUSED GMarkupParseContext *parser,
                          G_GNUC_UNUSED const char *element, void *data,
                          G_GNUC_UNUSED GError **error)
{
    ReportReading *reading = data;
    add_words(reading, slice_of_string(reading->summary));
    g_clear_pointer(&reading->summary, g_free);
}

GPtrArray *framework_read_report(const Framework *framework, const File *tests, GBytes *report)
{
    static const GMarkupParser hooks = {open_element, close_element, take_text, NULL, NULL};
    g_autoptr(GPtrArray) reported = g_ptr_array_new_with_free_func(reported_test_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Source) source = source_read(tests, NULL);
    ReportReading reading = {framework, source, reported, by_name, NULL, NULL};
    // A report quotes what the program printed, which may be any bytes.
    g_autofree char *text = text_from_bytes(slice_of_bytes(report), G_MAXINT);
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&hooks, G_MARKUP_TREAT_CDATA_AS_TEXT, &reading, NULL);
    bool is_whole = g_markup_parse_context_parse(parser, text, -1, NULL) &&
                    g_markup_parse_context_end_parse(parser, NULL);
    g_free(reading.summary);
    return is_whole ? g_steal_pointer(&reported) : NULL;
}
