#pragma once

#include "troupe/base/math.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace troupe {

/// The size in pixels that the game is laid out for, whatever that of its window: a resource.
struct Resolution {
    std::uint32_t width = 1920;
    std::uint32_t height = 1080;
};

/// The text and lines over the game: a resource. What is drawn during a frame is shown once that frame has finished.
class Overlay {
public:
    static constexpr std::size_t max_texts = 10'000;
    static constexpr std::size_t max_text_bytes = 4U << 20U;
    static constexpr std::size_t max_lines = 100'000;

    struct Text {
        std::string text;
        /// In pixels from the top left of the `Resolution`.
        float x = 0;
        float y = 0;
        float size = 24;
    };

    /// In world space.
    struct Line {
        Vec3 from;
        Vec3 to;
        /// How much longer it stays. Every line is shown for at least one frame.
        double seconds = 0;
    };

    /// False if the frame has no room left, and then it is left out. Lines that stay count in each of their frames.
    bool draw(Text text);
    bool draw(const Line& line);
    /// Makes this the last frame of every line, for a change of scene.
    void end_lines();
    /// Shows what has been drawn, and starts the next frame. `BaseApiModule` calls it in `Schedule::Last`.
    void finish_frame(double dt);

    /// Of the last finished frame, oldest first.
    [[nodiscard]] std::span<const Text> texts() const { return shown_texts_; }
    [[nodiscard]] std::span<const Line> lines() const { return shown_lines_; }
    /// How many texts and lines have been left out since the game began.
    [[nodiscard]] std::uint64_t left_out() const { return left_out_; }

private:
    std::vector<Text> texts_;
    std::size_t text_bytes_ = 0;
    std::vector<Line> lines_;
    std::vector<Text> shown_texts_;
    std::vector<Line> shown_lines_;
    std::uint64_t left_out_ = 0;
};

} // namespace troupe
