#pragma once

#include "troupe/rhai/compiler/compile.hpp"
#include "troupe/vm/heap.hpp"
#include "troupe/vm/machine.hpp"

#include <map>
#include <string>
#include <vector>

namespace troupe::rhai {

/// What came of running a script.
struct Outcome {
    /// The debug text and the type of the result.
    std::string value;
    std::string type;
    /// "compile", "runtime" or empty; its line in the main file; and all that a user would be shown.
    std::string error;
    std::uint32_t line = 0;
    std::string report;
};

/// One instance, with modules in memory. In `Mode::Entity` each script carries on from the one before.
class Session final : private vm::Host {
public:
    explicit Session(Mode mode = Mode::Plain, const Limits& limits = {});

    Outcome run(const std::string& source);
    /// Calls a function of the last script that compiled.
    Outcome call(std::string_view function, std::span<const vm::Value> arguments = {});
    [[nodiscard]] const vm::Program& program() const { return *programs_.back(); }

    /// The source of each module, by its path.
    std::map<std::string, std::string> modules;
    std::vector<std::string> paths_tried;
    std::vector<std::string> prints;
    CompileOptions options;

private:
    void print(std::string_view text) override { prints.emplace_back(text); }
    void debug(std::string_view text) override { prints.emplace_back(text); }
    double now() override { return 0; }
    void sleep(double) override {}

    Outcome invoke(const vm::Function& function, std::span<const vm::Value> arguments);

    std::vector<std::unique_ptr<vm::Program>> programs_;
    vm::Allowance allowance_;
    vm::Heap heap_{allowance_};
    std::vector<vm::Value> globals_;
    vm::Machine machine_;
};

} // namespace troupe::rhai
