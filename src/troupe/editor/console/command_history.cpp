#include "troupe/editor/console/command_history.hpp"

namespace troupe::editor {

void CommandHistory::add(const std::string& command) {
    std::erase(commands_, command);
    commands_.push_front(command);
    if (commands_.size() > capacity) commands_.pop_back();
    steps_back_ = 0;
}

std::string CommandHistory::older(std::string_view typed) {
    if (steps_back_ == commands_.size()) return std::string{typed};
    if (steps_back_ == 0) draft_ = typed;
    return commands_[steps_back_++];
}

std::string CommandHistory::newer(std::string_view typed) {
    if (steps_back_ == 0) return std::string{typed};
    return --steps_back_ == 0 ? draft_ : commands_[steps_back_ - 1];
}

} // namespace troupe::editor
