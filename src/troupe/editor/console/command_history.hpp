#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

namespace troupe::editor {

/// What has been typed at the prompt, for the arrow keys to bring back.
class CommandHistory {
public:
    static constexpr std::size_t capacity = 500;

    /// It becomes the newest, even if it was there before.
    void add(const std::string& command);
    /// Both give what the prompt should show in place of `typed`. Past the newest comes what was being typed before.
    [[nodiscard]] std::string older(std::string_view typed);
    [[nodiscard]] std::string newer(std::string_view typed);

private:
    /// Newest first.
    std::deque<std::string> commands_;
    /// 0 is the draft.
    std::size_t steps_back_ = 0;
    std::string draft_;
};

} // namespace troupe::editor
