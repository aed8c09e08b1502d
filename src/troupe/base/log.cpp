#include "troupe/base/log.hpp"

namespace troupe {

std::string_view name_of(LogLevel level) {
    switch (level) {
    case LogLevel::Debug: return "debug";
    case LogLevel::Info: return "info";
    case LogLevel::Warn: return "warn";
    case LogLevel::Error: break;
    }
    return "error";
}

void Log::on_problem(ProblemListener listener) {
    on_problem([listener = std::move(listener)](const Diagnostic& problem, std::string_view entity, std::uint64_t count,
                                                Entity /*entity_id*/) { listener(problem, entity, count); });
}

void Log::write(const LogLine& line) const {
    for (const LineListener& listener : line_listeners_) listener(line);
}

void Log::report(const Diagnostic& problem, std::string_view entity, std::uint64_t count, Entity entity_id) const {
    for (const IdentifyingListener& listener : problem_listeners_) listener(problem, entity, count, entity_id);
}

} // namespace troupe
