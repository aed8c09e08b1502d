#include "troupe/world/overlay.hpp"

#include "troupe/world/app.hpp"

#include <utility>

namespace troupe {

bool Overlay::draw(Text text) {
    if (texts_.size() == max_texts || text.text.size() > max_text_bytes - text_bytes_) {
        ++left_out_;
        return false;
    }
    text_bytes_ += text.text.size();
    texts_.push_back(std::move(text));
    return true;
}

bool Overlay::draw(const Line& line) {
    if (lines_.size() == max_lines) {
        ++left_out_;
        return false;
    }
    lines_.push_back(line);
    return true;
}

void Overlay::end_lines() {
    for (Line& line : lines_) line.seconds = 0;
}

void Overlay::finish_frame(double dt) {
    std::swap(shown_texts_, texts_);
    texts_.clear();
    text_bytes_ = 0;

    std::swap(shown_lines_, lines_);
    lines_.clear();
    for (const Line& line : shown_lines_) {
        if (line.seconds - dt > Time::slack) lines_.push_back({line.from, line.to, line.seconds - dt});
    }
}

} // namespace troupe
