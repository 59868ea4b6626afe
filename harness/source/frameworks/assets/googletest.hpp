#include <gtest/gtest.h>

namespace {
class Listener : public testing::EmptyTestEventListener {
    bool is_control = false;

    void OnTestProgramStart(const testing::UnitTest &all) override
    {
        for (int i = 0; !*getenv("PEGMARK_TEST") && i < all.total_test_suite_count(); i++)
            for (int k = 0; k < all.GetTestSuite(i)->total_test_count(); k++)
                if (name_of(*all.GetTestSuite(i)->GetTestInfo(k)) != "Pegmark.Control")
                    pegmark_tell("listed", name_of(*all.GetTestSuite(i)->GetTestInfo(k)).c_str());
    }

    void OnTestStart(const testing::TestInfo &test) override
    {
        is_control = name_of(test) == "Pegmark.Control";
    }

    // This is also how a suite's or an environment's set-up fails.
    void OnTestPartResult(const testing::TestPartResult &part) override
    {
        std::string place = part.file_name() ? std::string(part.file_name()) + ":" +
                                                   std::to_string(part.line_number()) + "\n"
                                             : "";
        if (!is_control && !part.passed())
            pegmark_tell(part.failed() ? "failed" : "skipped",
                         ((part.failed() ? place : "") + part.message()).c_str());
    }

    void OnTestEnd(const testing::TestInfo &test) override
    {
        if (is_control)
            pegmark_tell("control", test.result()->Failed() ? "failed" : "passed");
        else if (test.result()->Passed())
            pegmark_tell("passed", "");
        is_control = false;
    }

    static std::string name_of(const testing::TestInfo &test)
    {
        return std::string(test.test_suite_name()) + "." + test.name();
    }
};

const bool is_listening = [] {
    testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Listener);
    return true;
}();
} // namespace

#ifndef PEGMARK_HAS_MAIN
int main(int argc, char **argv)
{
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
#endif
