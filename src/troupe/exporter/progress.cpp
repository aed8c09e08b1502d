#include "troupe/exporter/progress.hpp"

#include "troupe/player/counts.hpp"

#include <format>
#include <ostream>

namespace troupe::exporter {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";

} // namespace

Step Progress::begin(std::string stage, std::size_t files) {
    stage_ = std::move(stage);
    done_ = 0;
    files_ = files;
    return check_interrupt().transform([this] { show(); });
}

Step Progress::advance() {
    ++done_;
    // A log needs only to show that the work goes on.
    const std::chrono::milliseconds pause{is_terminal_ ? 50 : 2000};
    if (Clock::now() - shown_ >= pause) show();
    return check_interrupt();
}

void Progress::show() {
    std::string line = stage_;
    if (files_ > 0) {
        line += std::format(": {}{}", done_ > 0 ? player::with_commas(done_) + " of " : "",
                            player::counted(files_, "file"));
    }
    *err_ << (is_terminal_ ? std::string{clear_line} + line : line + '\n') << std::flush;
    shown_ = Clock::now();
}

void Progress::wipe() {
    if (is_terminal_ && !stage_.empty()) *err_ << clear_line << std::flush;
}

Step Progress::check_interrupt() const {
    if (!interrupted_()) return {};
    return std::unexpected{Diagnostic{.code = "Interrupted", .message = "interrupted, so nothing is exported"}};
}

} // namespace troupe::exporter
