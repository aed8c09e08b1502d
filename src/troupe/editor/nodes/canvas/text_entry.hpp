#pragma once

#include "troupe/editor/nodes/sheet/lens.hpp"

#include <functional>
#include <optional>
#include <string>

namespace troupe::editor::nodes {

/// A field to type in, laid over a part of the sheet for as long as it has the keyboard.
class TextEntry {
public:
    struct Request {
        ImRect area;
        std::string text;
        /// Is given the text if the user has changed it. Escape takes the changes back.
        std::function<void(const std::string& text)> take;
        /// What Tab does after that, if anything. It is told whether Shift was down.
        std::function<void(bool backward)> move_on;
    };

    void open(Request request);
    [[nodiscard]] bool is_open() const { return request_.has_value(); }
    void draw(const Lens& lens);
    void finish();
    void cancel() { request_.reset(); }

private:
    std::optional<Request> request_;
    std::string typed_;
    /// Each request is a new field to ImGui, which keeps the text of the active one.
    int serial_ = 0;
    int frames_drawn_ = 0;
};

} // namespace troupe::editor::nodes
