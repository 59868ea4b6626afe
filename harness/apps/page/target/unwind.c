// Joins WebAssembly's exceptions to GCC's C++ runtime. Clang numbers a function's landing pads, as
// GCC does where it unwinds with longjmp, so the runtime's personality routine for that serves.
#include <stdint.h>
#include <unwind.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the ABI's names
struct _Unwind_Context {
    uintptr_t landing_pad, table; // set by the compiled code
    uintptr_t selector;           // which of its handlers is to run, or 0 for none
} __wasm_lpad_context;

_Unwind_Reason_Code __gxx_personality_sj0(int version, _Unwind_Action actions, uint64_t kind,
                                          _Unwind_Exception *exception,
                                          struct _Unwind_Context *context);
_Noreturn void __cxa_call_terminate(_Unwind_Exception *exception);
_Unwind_Reason_Code _Unwind_CallPersonality(_Unwind_Exception *exception);
void pegmark_uncaught(void);

// Lets the page note the place, for the case that nothing catches the exception.
__attribute__((import_module("pegmark"), import_name("throwing"))) void note_throw(void);

static _Unwind_Exception *last_thrown;

_Unwind_Reason_Code _Unwind_RaiseException(_Unwind_Exception *exception)
{
    last_thrown = exception;
    note_throw();
    __builtin_wasm_throw(0, exception);
}

_Unwind_Reason_Code _Unwind_Resume_or_Rethrow(_Unwind_Exception *exception)
{
    return _Unwind_RaiseException(exception);
}

// The engine unwinds in one pass, so a frame that has a handler gets both phases at once.
_Unwind_Reason_Code _Unwind_CallPersonality(_Unwind_Exception *exception)
{
    struct _Unwind_Context *context = &__wasm_lpad_context;
    uint64_t kind = exception->exception_class;
    context->selector = 0;
    if (__gxx_personality_sj0(1, _UA_SEARCH_PHASE, kind, exception, context) != _URC_HANDLER_FOUND)
        return _URC_CONTINUE_UNWIND;
    return __gxx_personality_sj0(1, _UA_CLEANUP_PHASE | _UA_HANDLER_FRAME, kind, exception,
                                 context);
}

// The page calls this when an exception has left the program.
__attribute__((export_name("uncaught"))) void pegmark_uncaught(void)
{
    __cxa_call_terminate(last_thrown);
}

void _Unwind_DeleteException(_Unwind_Exception *exception)
{
    if (exception->exception_cleanup)
        exception->exception_cleanup(_URC_FOREIGN_EXCEPTION_CAUGHT, exception);
}

_Unwind_Word _Unwind_GetIPInfo(struct _Unwind_Context *context, int *is_exact)
{
    *is_exact = 1;
    return context->landing_pad + 1;
}

void *_Unwind_GetLanguageSpecificData(struct _Unwind_Context *context)
{
    return (void *)context->table;
}

void _Unwind_SetGR(struct _Unwind_Context *context, int index, _Unwind_Word value)
{
    if (index == 1)
        context->selector = value;
}

// Code has no addresses here.
void _Unwind_SetIP(struct _Unwind_Context *context, _Unwind_Word value)
{
    (void)context, (void)value;
}

#define NO_ADDRESS(name)                                                                           \
    _Unwind_Ptr name(struct _Unwind_Context *context)                                              \
    {                                                                                              \
        (void)context;                                                                             \
        return 0;                                                                                  \
    }
NO_ADDRESS(_Unwind_GetRegionStart)
NO_ADDRESS(_Unwind_GetDataRelBase)
NO_ADDRESS(_Unwind_GetTextRelBase)
// NOLINTEND(bugprone-reserved-identifier)
