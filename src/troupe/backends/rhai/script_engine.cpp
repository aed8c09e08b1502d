#include "troupe/backends/rhai/script_engine.hpp"

#include "troupe/rhai/compiler/compile.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/rhai/syntax/parse.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/vm/heap.hpp"

#include <chrono>

namespace troupe {
namespace {

/// With no game, the clock is the wall's.
class PlainHost final : public vm::Host {
public:
    PlainHost(const Log& log, std::string_view script) : log_(&log), script_(script) {}

    void print(std::string_view text) override { write(LogLevel::Info, text); }
    void debug(std::string_view text) override { write(LogLevel::Debug, text); }
    [[nodiscard]] double now() override {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
    }
    void sleep(double /*seconds*/) override {
        vm::fail("SleepNotAllowed", "`sleep` would block the program that runs this script");
    }

private:
    void write(LogLevel level, std::string_view text) const {
        log_->write({.level = level, .channel = script_log_channel, .message = text, .script = script_});
    }

    const Log* log_;
    std::string_view script_;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

std::shared_ptr<const vm::Natives> standard_natives() {
    auto natives = std::make_shared<vm::Natives>();
    rhai::add_standard_library(*natives);
    return natives;
}

} // namespace

struct CompiledScript::Code {
    std::shared_ptr<const vm::Natives> natives;
    std::unique_ptr<const vm::Program> program;
};

const std::string& CompiledScript::name() const {
    return code_->program->main->source->name();
}

struct ScriptEngine::State {
    State(const Log& lines, const Limits& limits) : log(lines), machine(limits) {}

    const Log& log;
    vm::Machine machine;
    std::shared_ptr<const vm::Natives> natives = standard_natives();
};

ScriptEngine::ScriptEngine(const Log& log, const Limits& limits) : state_(std::make_unique<State>(log, limits)) {}

ScriptEngine::~ScriptEngine() = default;

std::expected<CompiledScript, ScriptError> ScriptEngine::compile(const ScriptAsset& script) const {
    const Limits& limits = state_->machine.limits();
    if (script.text.size() > limits.script_bytes) {
        return std::unexpected{
            ScriptError{script.name, {.code = "FileTooLarge", .message = rhai::script_too_large(limits)}}};
    }
    auto program = rhai::compile(std::make_shared<const SourceFile>(script.name, script.text), *state_->natives,
                                 {.limits = limits});
    if (!program) return std::unexpected{ScriptError{script.name, std::move(program.error())}};
    return CompiledScript{std::make_shared<const CompiledScript::Code>(state_->natives, std::move(*program))};
}

std::expected<ScriptResult, ScriptError> ScriptEngine::run(const CompiledScript& script) {
    const vm::Program& program = *script.code_->program;
    const Limits& limits = state_->machine.limits();
    vm::Allowance allowance{limits};
    vm::Heap heap{allowance};
    PlainHost host{state_->log, script.name()};
    std::vector<vm::Value> globals(program.globals.size());

    const std::expected<vm::Value, vm::Fault> outcome =
        state_->machine.run(*program.main, {}, {.heap = &heap, .host = &host, .globals = globals.data()});
    if (!outcome && outcome.error().kind != vm::Fault::Kind::Exit) {
        return std::unexpected{ScriptError{script.name(), vm::describe(outcome.error())}};
    }
    const vm::Value& value = outcome ? *outcome : outcome.error().value;
    return ScriptResult{.type = std::string{rhai::language().type_name(value)},
                        .text = rhai::debug_text(value, limits.value_bytes)};
}

std::expected<ScriptResult, ScriptError> ScriptEngine::run(const ScriptAsset& script) {
    return compile(script).and_then([this](const CompiledScript& compiled) { return run(compiled); });
}

} // namespace troupe
