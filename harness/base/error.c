#include "base/error.h"

#include <errno.h>

G_DEFINE_QUARK(pegmark_error, pegmark_error)

bool fail(GError **error, Fault fault, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PEGMARK_ERROR, (int)fault, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_errno(GError **error, Fault fault, const char *format, ...)
{
    const char *reason = g_strerror(errno);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, fault, "%s: %s", what, reason);
}

Fault error_fault(const GError *error)
{
    return error->domain == PEGMARK_ERROR ? (Fault)error->code : FAULT_HOST;
}
