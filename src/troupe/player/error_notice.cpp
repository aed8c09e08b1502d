#include "troupe/player/error_notice.hpp"

#include "troupe/player/counts.hpp"

#include <format>

namespace troupe::player {

void ErrorNotice::add(const Diagnostic& error, std::uint64_t count) {
    if (count_ == 0) {
        std::string place = error.line == 0 ? error.file : std::format("{}:{}", error.file, error.line);
        if (!place.empty()) place += ": ";
        first_ = std::format("{:.200}", place + error.message.substr(0, error.message.find('\n')));
    }
    count_ += count;
}

std::string_view ErrorNotice::advance(double seconds) {
    seconds_left_ -= seconds;
    if (count_ > 0) {
        text_ = count_ == 1 ? first_ : std::format("{} (and {})", first_, counted(count_ - 1, "more error"));
        seconds_left_ = seconds_shown;
        count_ = 0;
    }
    return seconds_left_ > 0 ? std::string_view{text_} : std::string_view{};
}

} // namespace troupe::player
