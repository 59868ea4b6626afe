// The functions of imports.h, for Emscripten's linker.
/* global mergeInto, LibraryManager, Asyncify, Module, UTF8ToString, allocateUTF8 */
mergeInto(LibraryManager.library, {
    page_run: function(command) {
        return Asyncify.handleAsync(function() {
            return Module["onCommand"](UTF8ToString(command)).then(allocateUTF8);
        });
    },
    page_show: function(result) {
        Module["onResult"](UTF8ToString(result));
    },
});
