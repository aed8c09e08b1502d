#include "troupe/editor/nodes/sheet/curve.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace troupe::editor::nodes {
namespace {

float span_between(ImVec2 a, ImVec2 b) {
    return std::sqrt(ImLengthSqr(b - a));
}

/// Halfway between its chord and the path through its control points, and never 0.
float length_of_piece(const Curve::Piece& p) {
    const float around = span_between(p[0], p[1]) + span_between(p[1], p[2]) + span_between(p[2], p[3]);
    return std::max((span_between(p[0], p[3]) + around) / 2, 1.0F);
}

} // namespace

Curve::Curve(ImVec2 output, ImVec2 input) {
    const ImVec2 span = input - output;
    if (span.x > -80) {
        const ImVec2 handle{std::max(std::abs(span.x) / 2, std::min(std::abs(span.y) / 2, 40.0F)), 0};
        pieces_[0] = {output, output + handle, input - handle, input};
        return;
    }
    const float level = std::abs(span.y) >= 90 ? output.y + (span.y / 2) : std::max(output.y, input.y) + 70;
    const ImVec2 first{output.x, level};
    const ImVec2 second{input.x, level};
    const ImVec2 turn{50, 0};
    const ImVec2 third{span.x / 3, 0};
    pieces_ = {Piece{output, output + turn, first + turn, first}, Piece{first, first + third, second - third, second},
               Piece{second, second - turn, input - turn, input}};
    count_ = pieces_.size();
}

float Curve::length() const {
    float sum = 0;
    for (const Piece& piece : pieces()) sum += length_of_piece(piece);
    return sum;
}

ImVec2 Curve::at(float part) const {
    float left = part * length();
    const Piece* piece = pieces_.data();
    for (; piece != &pieces().back() && left > length_of_piece(*piece); ++piece) left -= length_of_piece(*piece);
    const auto& [a, b, c, d] = *piece;
    return ImBezierCubicCalc(a, b, c, d, left / length_of_piece(*piece));
}

ImRect Curve::bounds() const {
    ImRect all{pieces_[0][0], pieces_[0][0]};
    for (const Piece& piece : pieces()) {
        for (const ImVec2 point : piece) all.Add(point);
    }
    return all;
}

float Curve::distance_to(ImVec2 point) const {
    float least = FLT_MAX;
    for (const auto& [a, b, c, d] : pieces()) {
        least = std::min(least, span_between(ImBezierCubicClosestPoint(a, b, c, d, point, 32), point));
    }
    return least;
}

} // namespace troupe::editor::nodes
