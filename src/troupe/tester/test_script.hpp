#pragma once

#include "troupe/script/library.hpp"
#include "troupe/script/named_calls.hpp"
#include "troupe/test_api/test_context.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::tester {

/// One instance of a test file. It has a backend of its own, apart from the game's, so that the game's scripts can run
/// while one of its calls is in progress.
class TestScript final : private GroupRun {
public:
    /// For all of a test's own code, unless the project allows a hook more.
    static constexpr std::uint64_t max_operations = 100'000'000;

    /// `context` must outlive it.
    explicit TestScript(test_api::TestContext& context);
    ~TestScript() = default;
    TestScript(const TestScript&) = delete;
    TestScript& operator=(const TestScript&) = delete;

    /// Compiles the file and runs its top level. The rest is for after this has given no errors.
    [[nodiscard]] Diagnostics start(const std::string& path);
    [[nodiscard]] std::vector<script::NamedFunction> functions() const { return calls_->functions(0); }
    /// Gives the error that ended it, if one did.
    [[nodiscard]] Diagnostics call(std::string_view function);
    void note_time_passed() { calls_->note_time_passed(); }

private:
    [[nodiscard]] const GroupRows& rows() const override { return rows_; }
    [[nodiscard]] unsigned worker() const override { return 0; }
    [[nodiscard]] double dt() const override { return context_->dt(); }
    [[nodiscard]] std::span<const ScriptValue> arguments(std::size_t /*row*/) const override { return {}; }
    [[nodiscard]] const ScriptProps* overrides(std::size_t /*row*/) const override { return nullptr; }
    [[nodiscard]] const ExtensionData& extension_data(std::size_t /*row*/) const override { return no_data_; }
    [[nodiscard]] const ScriptGroup* next() const override { return nullptr; }
    [[nodiscard]] vm::LaneHost* lanes() override { return nullptr; }
    [[nodiscard]] WorldContext& peek(std::size_t row, const CallSite& site) override { return *begin_call(row, site); }
    [[nodiscard]] WorldContext* begin_call(std::size_t row, const CallSite& site) override;
    void end_call() override {}
    void fail_call(Diagnostic error, bool passed_limit) override;
    bool suspend_call(double seconds, std::int64_t token) override;
    void rehearse(FunctionRef<void()> work) override { work(); }

    test_api::TestContext* context_;
    GroupRows rows_{1};
    ExtensionData no_data_;
    Diagnostics errors_;
    script::Library library_;
    /// After the library, which holds its program.
    std::unique_ptr<ScriptGroup> group_;
    script::NamedCalls* calls_ = nullptr;
};

} // namespace troupe::tester
