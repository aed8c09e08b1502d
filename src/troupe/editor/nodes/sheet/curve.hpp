#pragma once

#include <imgui_internal.h>

#include <array>
#include <span>

namespace troupe::editor::nodes {

/// A wire's path, which leaves its output and enters its input heading right. One that leads back turns round, runs
/// level between the two nodes or below them, and turns again.
class Curve {
public:
    /// The control points of a cubic Bézier curve.
    using Piece = std::array<ImVec2, 4>;

    Curve(ImVec2 output, ImVec2 input);

    [[nodiscard]] std::span<const Piece> pieces() const { return {pieces_.data(), count_}; }
    /// Roughly.
    [[nodiscard]] float length() const;
    /// `part` runs from 0 at the output to 1 at the input.
    [[nodiscard]] ImVec2 at(float part) const;
    [[nodiscard]] ImRect bounds() const;
    [[nodiscard]] float distance_to(ImVec2 point) const;

private:
    std::array<Piece, 3> pieces_;
    std::size_t count_ = 1;
};

} // namespace troupe::editor::nodes
