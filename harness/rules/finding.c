#include "rules/rules.h"

void finding_free(Finding *finding)
{
    g_free(finding->rule);
    g_free(finding->file);
    g_free(finding->name);
    g_free(finding->message);
    g_free(finding);
}
