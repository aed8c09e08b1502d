#include "troupe/vm/fault.hpp"

#include "troupe/base/text.hpp"
#include "troupe/vm/program.hpp"

#include <format>

namespace troupe::vm {
namespace {

/// Of a longer call stack, this many calls are shown from each end.
constexpr std::size_t calls_shown = 8;

/// A name with a `$` in it was made up by a compiler.
std::string title_of(const Function& function) {
    if (function.name.empty()) return "the top level of " + function.source->name();
    return function.name.contains('$') ? "a closure" : "`" + function.name + "`";
}

std::string call_note(const Fault::Place& callee, const Fault::Place& caller) {
    const SourceFile& source = *caller.function->source;
    const Position position = source.position_of(caller.span.offset);
    return std::format("in {}, called from {}:{}:{}", title_of(*callee.function), source.name(), position.line,
                       position.column);
}

/// Searching every name is slow, so it waits until someone reads the error.
std::string hint_of(const Fault& fault, const Function& function) {
    if (!fault.hint.empty() || fault.code != "FunctionNotFound" || !fault.value.is(Type::String)) return fault.hint;
    std::vector<std::string_view> names = function.program->natives().names();
    // No script could write these.
    std::erase_if(names, [](std::string_view name) { return name.contains('$'); });
    for (const auto& [name, other] : function.names->all()) names.push_back(name);
    const std::string_view call = text_of(fault.value);
    return did_you_mean(call.substr(0, call.find(' ')), names);
}

} // namespace

void fail(std::string code, std::string message, std::string hint) {
    throw Fault{.code = std::move(code), .message = std::move(message), .hint = std::move(hint)};
}

void fail_limit(std::string code, std::string_view what, std::uint64_t limit, std::string_view setting) {
    throw Fault{.kind = Fault::Kind::Limit,
                .code = std::move(code),
                .message = std::format("{} passed the limit of {} (the setting `limits.{}`)", what, limit, setting)};
}

Diagnostic describe(const Fault& fault) {
    if (fault.trace.empty()) {
        return {.phase = Phase::Runtime, .code = fault.code, .message = fault.message, .hint = fault.hint};
    }
    const Fault::Place& place = fault.trace.front();
    Diagnostic result = place.function->source->error(place.span, Phase::Runtime, fault.code, fault.message,
                                                      hint_of(fault, *place.function));
    const std::size_t calls = fault.trace.size() - 1;
    for (std::size_t call = 0; call < calls; ++call) {
        if (call < calls_shown || calls - call <= calls_shown) {
            result.notes.push_back(call_note(fault.trace[call], fault.trace[call + 1]));
        } else if (call == calls_shown) {
            result.notes.push_back(std::format("... {} more calls", calls - (2 * calls_shown)));
        }
    }
    return result;
}

} // namespace troupe::vm
