/* Follows a file of Unity tests. The linker sends its RUN_TEST and UNITY_END here. */
void pegmark_run(UnityTestFunction, const char *, int) __asm__("__real_UnityDefaultTestRun");
void pegmark_choose(UnityTestFunction, const char *, int) __asm__("__wrap_UnityDefaultTestRun");
int pegmark_end(void) __asm__("__wrap_UnityEnd");

void pegmark_choose(UnityTestFunction test, const char *name, int line)
{
    UNITY_COUNTER_TYPE failures = Unity.TestFailures, ignores = Unity.TestIgnores;
    if (!*getenv("PEGMARK_TEST"))
        pegmark_tell("listed", name);
    if (strcmp(name, getenv("PEGMARK_TEST")) != 0)
        return;
    pegmark_run(test, name, line);
    pegmark_tell(Unity.TestFailures > failures ? "failed"
                 : Unity.TestIgnores > ignores ? "skipped"
                                               : "passed",
                 "");
}

/* Without setUp() and tearDown(), which may rely on what a test does. */
int pegmark_end(void)
{
    if (freopen("/dev/null", "w", stdout) && TEST_PROTECT())
        TEST_ASSERT_EQUAL_INT(1, 2);
    pegmark_tell("control", Unity.CurrentTestFailed ? "failed" : "passed");
    return 0;
}
