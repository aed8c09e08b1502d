#include "troupe/cli/eval.hpp"

#include "troupe/base/problem_text.hpp"
#include "troupe/cli/repl.hpp"
#include "troupe/launcher/signals.hpp"
#include "troupe/player/json_writer.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/rhai/engine.hpp"

#include <format>
#include <iostream>
#include <stdexcept>

namespace troupe::cli {
namespace {

using Result = std::expected<rhai::Dynamic, Diagnostics>;

constexpr std::string_view source_name = "<eval>";

/// Stops a script whose output nobody reads any more.
void check_output() {
    if (!std::cout) throw std::runtime_error{"cannot write to standard output"};
}

void print_line(std::string_view line) {
    std::cout << line << '\n';
    check_output();
}

rhai::Engine make_engine(const EvalOptions& options, const std::function<void(std::string_view)>& print) {
    return rhai::Engine{{.limits = {.operations = options.max_operations},
                         .on_print = print,
                         .on_debug = print,
                         .import_root = options.file ? "" : ".",
                         .should_stop = launcher::was_interrupted}};
}

Result run_script(const EvalOptions& options, const std::function<void(std::string_view)>& print) {
    rhai::Engine engine = make_engine(options, print);
    const launcher::InterruptCatcher catcher;
    Result result = options.file ? engine.eval_file(*options.file) : engine.eval(*options.source, source_name);
    if (!result && result.error().front().code == "OperationLimit") result.error().front().hint = "`--max-ops` sets it";
    return result;
}

ExitStatus status_of(const Diagnostics& errors) {
    return errors.front().phase == Phase::Load ? ExitStatus::Refused : ExitStatus::Errors;
}

ExitStatus run_as_text(const EvalOptions& options) {
    const Result result = run_script(options, print_line);
    if (result) return ExitStatus::Success;
    std::cerr << render(result.error()) + '\n';
    return status_of(result.error());
}

std::expected<std::string, Diagnostics> whole_debug_text(const rhai::Dynamic& value) {
    constexpr std::size_t limit = Limits{}.value_bytes;
    // A text is cut between characters, so this keeps one that was cut above the limit.
    std::string text = value.to_debug(limit + sizeof(char32_t));
    if (text.size() <= limit) return text;
    return std::unexpected{Diagnostics{
        {.phase = Phase::Runtime,
         .code = "ValueSizeLimit",
         .message = std::format("the text of the result passed the limit of {} bytes (`limits.value_bytes`)", limit)}}};
}

void write_error(player::JsonWriter& json, const Diagnostics& errors) {
    const Diagnostic& error = errors.front();
    // As in Rhai, `line` is in the script itself. For an error in a module, the last diagnostic has that line.
    const Diagnostic& own = error.phase == Phase::Runtime ? errors.back() : error;
    std::string message = message_with_hint(error);
    if (&own != &error) message = std::format("{}:{}:{}: {}", error.file, error.line, error.column, message);
    json.key("error").string(name_of(error.phase));
    json.key("line").number(own.line);
    json.key("message").string(message);
}

/// Lines are written as they are printed, so a script may print any amount.
ExitStatus run_as_json(const EvalOptions& options) {
    player::JsonWriter json{std::cout};
    json.begin_object();
    json.key("prints").begin_array();
    const Result result = run_script(options, [&](std::string_view line) {
        json.string(line);
        check_output();
    });
    json.end();
    const std::expected<std::string, Diagnostics> text = result.and_then(whole_debug_text);
    if (text) {
        json.key("value").string(*text);
        json.key("type").string(result->type_name());
    } else {
        write_error(json, text.error());
    }
    json.end();
    return text ? ExitStatus::Success : status_of(text.error());
}

} // namespace

ExitStatus evaluate(const EvalOptions& options) {
    ExitStatus status = ExitStatus::Success;
    if (options.file || options.source) {
        status = options.json ? run_as_json(options) : run_as_text(options);
    } else {
        rhai::Engine engine = make_engine(options, print_line);
        run_repl(engine);
    }
    return std::cout.flush() ? status : player::refuse_for_lost_output(std::cerr);
}

} // namespace troupe::cli
