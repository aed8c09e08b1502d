#include "troupe/player/console.hpp"

#include "troupe/base/text.hpp"
#include "troupe/player/counts.hpp"

#include <algorithm>
#include <format>
#include <ostream>
#include <utility>

namespace troupe::player {
namespace {

void append_line(std::string& text, std::string_view line) {
    std::size_t shown = std::min(line.size(), Console::max_line_bytes);
    while (shown > 0 && shown < line.size() && is_utf8_continuation(line[shown])) --shown;
    text += line.substr(0, shown);
    if (shown < line.size()) text += std::format("... ({})", counted(line.size() - shown, "more byte"));
    text += '\n';
}

} // namespace

void Console::show(const LogLine& line, std::uint64_t frame) {
    if (!admit(line.level)) return;
    if (frame != 0) held_ += std::format("[frame {}] ", frame);
    if (line.level != LogLevel::Info) held_ += std::format("{}: ", name_of(line.level));
    if (!line.entity.empty()) held_ += std::format("{:.200}: ", line.entity);
    append_line(held_, line.message);
}

void Console::show(const Diagnostic& problem, std::string_view entity, std::uint64_t count) {
    if (!admit(LogLevel::Error)) return;
    Diagnostic shown = problem;
    if (!entity.empty()) {
        shown.notes.push_back(std::format("on entity `{}`", entity));
        if (count > 1) shown.notes.back() += " and " + counted(count - 1, "other");
    }
    append_line(held_, render(shown));
}

void Console::note(std::string_view text) {
    append_line(held_, text);
}

void Console::flush() {
    if (left_out_ != 0) held_ += std::format("({} not shown)\n", counted(std::exchange(left_out_, 0), "more line"));
    for (std::uint64_t& allowance : allowances_) allowance = std::min(allowance + lines_a_frame, burst);
    if (held_.empty()) return;
    *stream_ << held_ << std::flush;
    held_.clear();
}

bool Console::admit(LogLevel level) {
    std::uint64_t& allowance = allowances_[std::to_underlying(level)];
    if (allowance == 0) {
        ++left_out_;
        return false;
    }
    --allowance;
    return true;
}

} // namespace troupe::player
