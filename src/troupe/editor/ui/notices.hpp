#pragma once

#include <imgui.h>

#include <cstdint>
#include <deque>
#include <string>

namespace troupe::editor {

/// Short messages that float over the panels for a few seconds.
class Notices {
public:
    enum class Kind : std::uint8_t { Done, Failed };

    void show(Kind kind, std::string text);
    /// The newest stands on `foot`, and the others above it.
    void draw(ImVec2 foot);
    [[nodiscard]] bool empty() const { return shown_.empty(); }

private:
    struct Notice {
        Kind kind;
        std::string text;
        float seconds_left;
    };

    /// Newest first.
    std::deque<Notice> shown_;
};

} // namespace troupe::editor
