#pragma once

#include "troupe/editor/viewport/picture.hpp"

#include <array>
#include <cstddef>
#include <optional>

namespace troupe::editor::viewport {

/// The world's axes in the top right corner of a picture, and under them the name of its projection.
class Compass {
public:
    explicit Compass(const Picture& picture);

    [[nodiscard]] bool contains(ImVec2 pointer) const;
    [[nodiscard]] bool is_on_projection(ImVec2 pointer) const;
    /// The side of the world to look from, for a click there.
    [[nodiscard]] std::optional<Vec3> side_at(ImVec2 pointer) const;

    /// Also marks `compass/+x`, `compass/-y` and so on, and `compass/projection`.
    void paint(std::optional<ImVec2> pointer) const;

private:
    struct End {
        std::size_t axis = 0;
        bool is_positive = true;
        ImVec2 place;
        /// From -1 to 1, towards the eye.
        float nearness = 0;
    };

    [[nodiscard]] const End* end_at(ImVec2 pointer) const;
    void paint_end(const End& end, bool is_lit) const;

    bool is_orthographic_;
    ImVec2 centre_;
    ImVec2 label_min_;
    ImVec2 label_max_;
    /// From back to front.
    std::array<End, 6> ends_;
};

} // namespace troupe::editor::viewport
