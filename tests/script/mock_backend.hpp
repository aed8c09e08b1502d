#pragma once

#include "troupe/ron/visitor.hpp"
#include "troupe/script/script_backend.hpp"

#include <atomic>
#include <functional>
#include <map>
#include <string>

namespace troupe::testing {

/// A language in which a script's text is the name of a C++ function, which is its `update`. The text `idle` has no
/// `update`, and any other does not compile. An instance's one variable counts its updates.
struct MockLanguage {
    using Update = std::function<void(WorldContext&)>;

    std::map<std::string, Update, std::less<>> updates{{"idle", nullptr}};
    bool parallel = true;
    std::atomic<int> compilations = 0;
    std::atomic<int> group_runs = 0;
    std::atomic<int> live_groups = 0;
};

class MockGroup final : public ScriptGroup, private CallSite {
public:
    MockGroup(MockLanguage& language, const MockLanguage::Update& update, ScriptCompilation::File file)
        : language_(language), update_(update), file_(std::move(file)) {
        ++language_.live_groups;
    }
    ~MockGroup() override { --language_.live_groups; }

    std::size_t run(ScriptHook hook, GroupRun& run) override {
        ++language_.group_runs;
        if (hook != ScriptHook::Update) return 0;
        for (std::size_t row = 0; row < script_group_size; ++row) {
            WorldContext* context = run.rows()[row] != 0 ? run.begin_call(row, *this) : nullptr;
            if (context == nullptr) continue;
            ++updates_[row];
            try {
                update_(*context);
                run.end_call();
            } catch (const std::exception& exception) {
                run.fail_call(file_->error({}, Phase::Runtime, "Mock", exception.what()), false);
            }
        }
        return 0;
    }

    void release(std::size_t row) override { updates_[row] = 0; }
    void drop_waits(std::size_t /*row*/) override {}
    void set_prop(std::size_t /*row*/, std::size_t /*prop*/, const ScriptValue& /*value*/) override {}
    void switch_to(ScriptProgram& /*program*/) override {}
    void visit_variables(std::size_t row, ron::Visitor& visitor) const override {
        visitor.string("updates");
        visitor.unsigned_integer(updates_[row]);
    }
    [[nodiscard]] std::uint64_t hash_variables(std::size_t row) const override { return updates_[row]; }

private:
    [[nodiscard]] ScriptPlace place() const override { return {file_, {}}; }
    void charge(std::uint64_t /*operations*/) const override {}

    MockLanguage& language_;
    const MockLanguage::Update& update_;
    ScriptCompilation::File file_;
    std::array<std::uint64_t, script_group_size> updates_{};
};

class MockProgram final : public ScriptProgram {
public:
    MockProgram(MockLanguage& language, const MockLanguage::Update& update, ScriptCompilation::File file)
        : language_(language), update_(update), file_(std::move(file)) {}

    [[nodiscard]] bool has_hook(ScriptHook hook) const override {
        return hook == ScriptHook::TopLevel || (hook == ScriptHook::Update && update_);
    }
    [[nodiscard]] std::span<const ScriptProp> props() const override { return {}; }
    [[nodiscard]] bool reads_world() const override { return true; }
    [[nodiscard]] std::unique_ptr<ScriptGroup> make_group() override {
        return std::make_unique<MockGroup>(language_, update_, file_);
    }
    void set_instance_count(std::size_t /*count*/) override {}
    [[nodiscard]] std::string why_not_batched() const override { return "it is a mock"; }

private:
    MockLanguage& language_;
    const MockLanguage::Update& update_;
    ScriptCompilation::File file_;
};

class MockBackend final : public ScriptBackend {
public:
    MockBackend(MockLanguage& language, std::string extension)
        : language_(language), extension_(std::move(extension)) {}

    [[nodiscard]] std::string_view name() const override { return extension_; }
    [[nodiscard]] std::vector<std::string> extensions() const override { return {extension_}; }
    [[nodiscard]] bool is_parallel() const override { return language_.parallel; }
    void begin_frame(const Limits& /*limits*/, unsigned /*workers*/) override {}

    [[nodiscard]] std::expected<std::unique_ptr<ScriptProgram>, Diagnostics>
    compile(ScriptCompilation& compilation) override {
        ++language_.compilations;
        const ScriptCompilation::File file = compilation.main_file();
        const auto found = language_.updates.find(file->text());
        if (found == language_.updates.end()) {
            return std::unexpected{Diagnostics{file->error({}, Phase::Compile, "Syntax", "no such function")}};
        }
        return std::make_unique<MockProgram>(language_, found->second, file);
    }

private:
    MockLanguage& language_;
    std::string extension_;
};

} // namespace troupe::testing
