#include "troupe/graph/layout/rows.hpp"

#include "troupe/graph/layout.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace troupe::graph {
namespace {

using Layer = std::vector<NodeIndex>;

constexpr int max_sweeps = 12;
/// Where more pairs of wires than this could cross, a sweep is judged on a sample of the wires.
constexpr double most_pairs = 40'000;
/// How much harder Flow holds a node in line than data does, so that paths run straight.
constexpr double flow_weight = 8;
/// The same in the later sweeps, where it also keeps the paths from a Sequence in the order of its ports.
constexpr double strict_flow_weight = 1'000;

/// A neighbour draws a node to the row `offset` below its own, where the wire between them would be level.
struct Pull {
    NodeIndex neighbour = 0;
    double offset = 0;
    bool is_flow = false;
};

struct Box {
    std::int32_t rows = 1;
    std::vector<Pull> from_left;
    std::vector<Pull> from_right;
    double barycentre = 0;
    double weight = 1;
};

struct Score {
    std::size_t crossings = 0;
    /// How far the wires are from level.
    double slant = 0;

    auto operator<=>(const Score&) const = default;
};

class Arranger {
public:
    Arranger(std::span<const Node> nodes, std::vector<std::int32_t> layer)
        : layer_(std::move(layer)), boxes_(layer_.size()), row_(layer_.size()) {
        for (std::size_t i = 0; i < nodes.size(); ++i) boxes_[i].rows = rows_of(nodes[i].kind);
    }

    void add(Part& part) {
        std::ranges::stable_sort(part.links, {}, [&](const Link& link) { return layer_[link.from]; });
        for (const Link& link : part.links) add_pulls(link);
        for (const Layer& layer : part.layers) {
            std::int32_t row = 0;
            for (const NodeIndex node : layer) row_[node] = std::exchange(row, row + boxes_[node].rows);
        }
        const Layer members = std::ranges::to<Layer>(std::views::join(part.layers));
        if (!part.links.empty()) untangle(part, members);

        const std::int32_t shift = first_free_row_ - std::ranges::min(rows_in(members));
        for (const NodeIndex node : members) {
            row_[node] += shift;
            first_free_row_ = std::max(first_free_row_, row_[node] + boxes_[node].rows);
        }
    }

    [[nodiscard]] std::vector<std::int32_t> take_rows() { return std::move(row_); }

private:
    void add_pulls(const Link& link) {
        const double offset = static_cast<double>(link.from_y - link.to_y) / DEFAULT_NODE_SPACING_Y;
        boxes_[link.to].from_left.push_back({link.from, offset, link.is_flow});
        boxes_[link.from].from_right.push_back({link.to, -offset, link.is_flow});
    }

    [[nodiscard]] std::vector<std::int32_t> rows_in(const Layer& nodes) const {
        std::vector<std::int32_t> rows(nodes.size());
        std::ranges::transform(nodes, rows.begin(), [&](NodeIndex node) { return row_[node]; });
        return rows;
    }

    /// Sweeps to and fro, and keeps the best that it has seen, since a sweep can also make things worse.
    void untangle(Part& part, const Layer& members) {
        const std::vector<Link> judged = sample_of(part.links);
        Score best = score_of(judged);
        std::vector<std::int32_t> best_rows = rows_in(members);
        for (int sweep = 0; sweep < max_sweeps; ++sweep) {
            const bool is_rightward = sweep % 2 == 0;
            const double flow_pull = sweep < max_sweeps / 2 ? flow_weight : strict_flow_weight;
            for (std::size_t i = 0; i < part.layers.size(); ++i) {
                Layer& layer = part.layers[is_rightward ? i : part.layers.size() - 1 - i];
                for (const NodeIndex node : layer) find_barycentre(node, is_rightward, flow_pull);
                std::ranges::stable_sort(layer, {}, [&](NodeIndex node) { return boxes_[node].barycentre; });
                settle(layer);
            }
            if (const Score score = score_of(judged); score < best) {
                best = score;
                best_rows = rows_in(members);
            }
        }
        for (std::size_t i = 0; i < members.size(); ++i) row_[members[i]] = best_rows[i];
    }

    /// The links are sorted by where they start.
    [[nodiscard]] std::vector<Link> sample_of(const std::vector<Link>& links) const {
        const auto start_of = [&](const Link& link) { return layer_[link.from]; };
        double pairs = 0;
        for (auto link = links.begin(); link != links.end(); ++link) {
            const auto beyond = std::ranges::lower_bound(link, links.end(), layer_[link->to], {}, start_of);
            pairs += static_cast<double>(beyond - link);
        }
        const auto stride = static_cast<std::size_t>(std::sqrt(pairs / most_pairs)) + 1;
        std::vector<Link> sample;
        for (std::size_t i = 0; i < links.size(); i += stride) sample.push_back(links[i]);
        return sample;
    }

    void find_barycentre(NodeIndex node, bool is_rightward, double flow_pull) {
        Box& box = boxes_[node];
        const bool looks_left = is_rightward ? !box.from_left.empty() : box.from_right.empty();
        double sum = 0;
        double weight = 0;
        for (const Pull& pull : looks_left ? box.from_left : box.from_right) {
            const double strength = pull.is_flow ? flow_pull : 1;
            sum += (row_[pull.neighbour] + pull.offset) * strength;
            weight += strength;
        }
        box.barycentre = weight > 0 ? sum / weight : row_[node];
        box.weight = std::max(weight, 1.0);
    }

    /// Puts the nodes, in their order, as near to their barycentres as they fit: those that would overlap move as one
    /// block.
    void settle(const Layer& layer) {
        struct Block {
            std::size_t count;
            std::int32_t rows;
            double top;
            double weight;
        };
        std::vector<Block> blocks;
        for (const NodeIndex node : layer) {
            Block block{1, boxes_[node].rows, boxes_[node].barycentre, boxes_[node].weight};
            while (!blocks.empty() && nearest_row(blocks.back().top) + blocks.back().rows > nearest_row(block.top)) {
                const Block above = blocks.back();
                blocks.pop_back();
                const double weight = above.weight + block.weight;
                const double top = ((above.top * above.weight) + ((block.top - above.rows) * block.weight)) / weight;
                block = {above.count + block.count, above.rows + block.rows, top, weight};
            }
            blocks.push_back(block);
        }
        auto node = layer.begin();
        for (const Block& block : blocks) {
            std::int32_t row = nearest_row(block.top);
            for (std::size_t i = 0; i < block.count; ++i, ++node)
                row_[*node] = std::exchange(row, row + boxes_[*node].rows);
        }
    }

    static std::int32_t nearest_row(double top) { return static_cast<std::int32_t>(std::floor(top + 0.5)); }

    /// Takes each wire as a straight line from port to port. The links are sorted by where they start.
    [[nodiscard]] Score score_of(const std::vector<Link>& links) const {
        struct Line {
            std::int64_t left, right, left_y, right_y;

            /// Positive if the point lies below it.
            [[nodiscard]] std::int64_t side_of(std::int64_t x, std::int64_t y) const {
                return ((y - left_y) * (right - left)) - ((right_y - left_y) * (x - left));
            }
            [[nodiscard]] bool parts_the_ends_of(const Line& other) const {
                const std::int64_t first = side_of(other.left, other.left_y);
                const std::int64_t second = side_of(other.right, other.right_y);
                return (first < 0 && second > 0) || (first > 0 && second < 0);
            }
        };
        Score score;
        std::vector<Line> lines;
        lines.reserve(links.size());
        for (const Link& link : links) {
            const auto x_of = [&](NodeIndex node) { return std::int64_t{layer_[node]} * DEFAULT_NODE_SPACING_X; };
            const auto y_of = [&](NodeIndex node) { return std::int64_t{row_[node]} * DEFAULT_NODE_SPACING_Y; };
            const Line& line = lines.emplace_back(x_of(link.from) + node_width, x_of(link.to),
                                                  y_of(link.from) + link.from_y, y_of(link.to) + link.to_y);
            score.slant += static_cast<double>(std::abs(line.right_y - line.left_y)) * (link.is_flow ? flow_weight : 1);
        }
        for (auto line = lines.begin(); line != lines.end(); ++line) {
            for (auto other = line + 1; other != lines.end() && other->left < line->right; ++other) {
                if (line->parts_the_ends_of(*other) && other->parts_the_ends_of(*line)) ++score.crossings;
            }
        }
        return score;
    }

    std::vector<std::int32_t> layer_;
    std::vector<Box> boxes_;
    std::vector<std::int32_t> row_;
    std::int32_t first_free_row_ = 0;
};

} // namespace

std::int32_t rows_of(NodeKind kind) {
    return (height_of(kind) / DEFAULT_NODE_SPACING_Y) + 1;
}

std::vector<std::int32_t> assign_rows(std::span<const Node> nodes, Layering layering) {
    Arranger arranger{nodes, std::move(layering.layer)};
    for (Part& part : layering.parts) arranger.add(part);
    std::vector<std::int32_t> rows = arranger.take_rows();
    rows.resize(nodes.size());
    return rows;
}

} // namespace troupe::graph
