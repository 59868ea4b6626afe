#ifdef PEGMARK_CATCH2_3
#include <catch2/catch_all.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
using ListenerBase = Catch::EventListenerBase;
using Acknowledgement = void;
#else
#ifdef PEGMARK_HAS_MAIN
#define CATCH_CONFIG_EXTERNAL_INTERFACES
#else
#define CATCH_CONFIG_RUNNER
#endif
#include "catch.hpp"
using ListenerBase = Catch::TestEventListenerBase;
using Acknowledgement = bool;
#endif

#include <map>
#include <unistd.h>

namespace {
struct Listener : ListenerBase {
    using ListenerBase::ListenerBase;
    std::string words;

    Acknowledgement assertionEnded(const Catch::AssertionStats &stats) override
    {
        const Catch::AssertionResult &result = stats.assertionResult;
        if ((!result.isOk() || result.hasMessage()) && words.size() < 10000) {
            words += std::string(result.getSourceInfo().file) + ":" +
                     std::to_string(result.getSourceInfo().line) + ": " +
                     (result.hasExpression() ? result.getExpressionInMacro() : "") + "\n";
            if (result.hasExpandedExpression())
                words += "  values: " + result.getExpandedExpression() + "\n";
            for (const Catch::MessageInfo &info : stats.infoMessages)
                words += "  with: " + info.message + "\n";
        }
        return Acknowledgement(true);
    }

    void testCaseStarting(const Catch::TestCaseInfo &test) override
    {
        is_control = test.name == "pegmark control";
    }

    void testCaseEnded(const Catch::TestCaseStats &stats) override
    {
        const Catch::Counts &tests = stats.totals.testCases;
        const char *status = tests.failed                         ? "failed"
                             : tests.passed || tests.failedButOk ? "passed"
                                                                  : "skipped";
        is_control ? pegmark_tell("control", status) : pegmark_tell(status, words.c_str());
    }

    bool is_control = false;
};

// Its own filters are patterns that ignore letter case, so the two tests to run get a tag.
void consider(Catch::TestCaseInfo &test)
{
    static std::map<std::string, int> namesakes;
    if (strcmp(test.lineInfo.file, getenv("PEGMARK_TESTS")) != 0)
        return;
    std::string name = test.name, wanted = getenv("PEGMARK_TEST");
    if (++namesakes[test.name] > 1)
        name += " #" + std::to_string(namesakes[test.name]);
    if (name == wanted || name == "pegmark control")
#ifdef PEGMARK_CATCH2_3
        test.tags.emplace_back("pegmark");
#else
        test.lcaseTags.push_back("pegmark");
#endif
    else if (wanted.empty() && !test.isHidden())
        pegmark_tell("listed", name.c_str());
}

// This file is linked after the tests, so they are all registered by now.
const bool has_chosen = [] {
    const Catch::ITestCaseRegistry &registry = Catch::getRegistryHub().getTestCaseRegistry();
#ifdef PEGMARK_CATCH2_3
    for (Catch::TestCaseInfo *test : registry.getAllInfos())
        consider(*test);
#else
    for (const Catch::TestCase &test : registry.getAllTests())
        consider(const_cast<Catch::TestCase &>(test));
#endif
    return true;
}();
} // namespace

CATCH_REGISTER_LISTENER(Listener)

#ifndef PEGMARK_HAS_MAIN
int main(int argc, char **argv)
{
    static bool is_over;
    Catch::Session session;
    // It would crash in tidying up if a test called exit().
    atexit([] {
        if (!is_over)
            _exit(0);
    });
    session.run(argc, argv);
    is_over = true;
}
#endif
