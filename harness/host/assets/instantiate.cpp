// A plugin for GCC, used only while it precompiles standard headers.
//
// The headers' inline functions call templates. GCC instantiates those at the end of a source,
// and so anew for each program, which is most of its work. `#pragma pegmark instantiate` has it do
// so at once, as the standard also allows, so that the precompiled header holds the result.
#if __GNUC__ < 11 || __GNUC__ > 15
#error "This calls GCC's own functions, so it is only for the versions that it was tried with."
#endif

struct cpp_reader;
void c_register_pragma(const char *space, const char *name, void (*handler)(cpp_reader *));
void instantiate_pending_templates(int retries);

extern "C" {
int get_named_event_id(const char *name, int insert);
void register_callback(const char *plugin, int event, void (*callback)(void *, void *), void *data);

int plugin_is_GPL_compatible;

int plugin_init(void *, void *)
{
    auto add_pragma = [](void *, void *) {
        c_register_pragma("pegmark", "instantiate",
                          [](cpp_reader *) { instantiate_pending_templates(0); });
    };
    register_callback("instantiate", get_named_event_id("PLUGIN_PRAGMAS", 0), add_pragma, nullptr);
    return 0;
}
}
