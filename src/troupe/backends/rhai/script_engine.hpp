#pragma once

#include "troupe/base/limits.hpp"
#include "troupe/base/log.hpp"
#include "troupe/script/script.hpp"
#include "troupe/script/script_error.hpp"

#include <expected>
#include <memory>
#include <string>
#include <utility>

namespace troupe {

/// A script that can be run any number of times, by any engine. Cheap to copy.
class CompiledScript {
public:
    [[nodiscard]] const std::string& name() const;

private:
    friend class ScriptEngine;
    struct Code;
    explicit CompiledScript(std::shared_ptr<const Code> code) : code_(std::move(code)) {}

    std::shared_ptr<const Code> code_;
};

/// The value that a run ended with.
struct ScriptResult {
    /// As `type_of` gives it: `i64`.
    std::string type;
    /// As `debug` shows it: `42`.
    std::string text;
};

/// Runs plain Rhai, with no world, no files and no `sleep`. Use it from one thread at a time.
class ScriptEngine {
public:
    /// `print` goes to `log` as `Info`, and `debug` as `Debug`; it must outlive the engine. For no limit on
    /// operations, pass the largest number.
    explicit ScriptEngine(const Log& log, const Limits& limits = {});
    ~ScriptEngine();
    ScriptEngine(const ScriptEngine&) = delete;
    ScriptEngine& operator=(const ScriptEngine&) = delete;

    [[nodiscard]] std::expected<CompiledScript, ScriptError> compile(const ScriptAsset& script) const;
    /// Runs the top level, with fresh variables and a fresh budget. Not to be called from a log listener.
    [[nodiscard]] std::expected<ScriptResult, ScriptError> run(const CompiledScript& script);
    /// Compiles and runs it once.
    [[nodiscard]] std::expected<ScriptResult, ScriptError> run(const ScriptAsset& script);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
