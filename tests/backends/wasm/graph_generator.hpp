#pragma once

#include "troupe/graph/node_graph.hpp"
#include "troupe/graph/validate.hpp"

#include <array>
#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <tuple>
#include <vector>

namespace troupe::testing {

/// Makes a valid graph from a seed: it tries random edits, and `NodeGraph` refuses those that would spoil it. Its Calls
/// need the functions `sample(n)`, which gives a value of any kind, and `probe(...)`, which shows one exactly.
class GraphGenerator {
public:
    explicit GraphGenerator(unsigned seed) : random_(seed), variety_(below(5)) {}

    graph::NodeGraph generate() && {
        using enum graph::NodeKind;
        exits_.push_back(add(OnStart).flow_out());
        for (std::size_t count = below(4); count > 0; --count)
            exits_.push_back(add(kind_from(OnStart, OnCollision)).flow_out());
        for (std::size_t count = 2 + below(14); count > 0; --count) add_step();
        for (std::size_t count = below(16); count > 0; --count) {
            add(one_in(2) ? kind_from(GetVariable, Lerp) : kind_from(GetVariable, variety_ == 0 ? RandomRange : Not));
        }
        for (const graph::Node& node : nodes_) wire_inputs(node);
        return std::move(graph_);
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    auto pick(const auto& items) { return items[below(items.size())]; }

    graph::NodeKind kind_from(graph::NodeKind first, graph::NodeKind last) {
        const auto lowest = static_cast<std::size_t>(first);
        return static_cast<graph::NodeKind>(lowest + below(static_cast<std::size_t>(last) - lowest + 1));
    }

    double number() {
        if (!one_in(4)) return static_cast<double>(below(41)) / 8 - 1.3;
        return pick(std::array{0.0, -0.0, 1.0, 1e308, -1e308, 1e-320, 1e-46, 3.5e38, 0x1p63, -0x1p63, 0x1p53, 0.1});
    }

    std::int64_t whole() {
        using Range = std::numeric_limits<std::int64_t>;
        if (!one_in(5)) return static_cast<std::int64_t>(below(7)) - 1;
        return pick(std::array<std::int64_t, 6>{Range::max(), Range::min(), Range::max() - 2, (1LL << 53) + 1,
                                                (1LL << 60) + (1LL << 36) + 1, 16'777'217});
    }

    Vec3 vector() {
        const auto part = [&] {
            return one_in(8) ? pick(std::array{0.0F, -0.0F, 3e38F}) : static_cast<float>(below(30)) / 7;
        };
        return {part(), part(), part()};
    }

    /// Most graphs keep to a few types, or few runs would get past their first `TypeError`.
    graph::Literal any_literal() {
        const std::size_t roll = below(8);
        if (roll == 0) return graph::Nil{};
        if (roll < 3 && (variety_ == 2 || variety_ == 4)) return vector();
        if (roll == 3 && variety_ >= 3) return text();
        if (roll == 4 && variety_ == 4) return one_in(2);
        return one_in(2) ? graph::Literal{number()} : graph::Literal{whole()};
    }

    std::string text() { return pick(std::array{"a", "b", "a", "b", "", "1", "self", "é"}); }

    graph::Literal literal_for(const graph::InputInfo& input) {
        using enum graph::DataType;
        if (input.name == "seconds" || input.name == "interval")
            return one_in(6) ? number() : 0.01 * static_cast<double>(below(6));
        if (input.name == "template") return std::string{one_in(4) ? "Missing" : ""};
        switch (input.type) {
        case Bool: return one_in(2);
        case Int: return whole();
        case Float: return number();
        case Vec3: return vector();
        case String:
        case Entity: return text();
        default: return any_literal();
        }
    }

    graph::Node add(graph::NodeKind kind, const std::string& function = {}) {
        // Ids in no relation to the order of the wires.
        const std::string id = "n" + std::to_string(below(100)) + '_' + std::to_string(nodes_.size());
        const graph::Node node = nodes_.emplace_back(graph_.add_node(kind, id).value());
        if (kind == graph::NodeKind::Call) {
            std::ignore = graph_.set_literal(node.input("function"), function);
            const auto choice = static_cast<std::int64_t>(below(variety_ == 4 ? 1'000 : 12));
            if (function == "sample") std::ignore = graph_.set_literal(node.input("arg_0"), choice);
            if (function == "probe") std::ignore = graph_.set_literal(node.input("arg_0"), any_literal());
        }
        for (const graph::InputInfo& input : info_of(kind).inputs) {
            if (kind != graph::NodeKind::Call && !one_in(5)) {
                std::ignore = graph_.set_literal(node.input(input.name), literal_for(input));
                // Such as a String to multiply.
                if (info_of(kind).role == graph::NodeRole::Pure && !validate_graph(graph_).resolved) {
                    std::ignore = graph_.set_literal(node.input(input.name), number());
                }
            }
        }
        for (const graph::OutputInfo& output : info_of(kind).outputs) {
            if (function != "probe") outputs_.push_back(node.output(output.name));
        }
        return node;
    }

    void add_step() {
        using enum graph::NodeKind;
        if (exits_.empty()) return;
        const graph::NodeKind kind = one_in(4) ? kind_from(Branch, SetVariable)
                                               : pick(std::array{Branch, ForLoop, Sequence, Delay, Log, Log, Call, Call,
                                                                 Call, SetVariable, SetVariable, SendMessage});
        const char* function = pick(std::array{"probe", "probe", "probe", "sample", "sample", "entity", "translate"});
        const bool is_tame = variety_ < 4 && (function[0] == 'e' || function[0] == 't');
        const graph::Node node = add(kind, kind != Call ? "" : is_tame ? "probe" : function);

        const auto exit = exits_.begin() + static_cast<std::ptrdiff_t>(below(exits_.size()));
        std::ignore = graph_.connect(*exit, node.flow_in());
        exits_.erase(exit);
        const std::vector<std::string_view>& ports = info_of(kind).flow_outputs;
        for (std::size_t index = 0; index < ports.size(); index += kind == Sequence ? 1 + below(9) : 1) {
            exits_.push_back(node.output(ports[index]));
        }
    }

    void wire_inputs(const graph::Node& node) {
        for (const graph::InputInfo& input : info_of(node.kind).inputs) {
            if (input.is_setting || outputs_.empty()) continue;
            if (node.kind == graph::NodeKind::Call) {
                const auto& function = std::get<std::string>(graph_.find_node(node.id)->inputs.at("function"));
                if (function != "probe" || (input.name != "arg_0" && !one_in(12))) continue;
            } else if (input.type == graph::DataType::Any || input.type == graph::DataType::Float
                           ? one_in(3)
                           : !one_in(variety_ == 4 ? 2 : 6)) {
                continue;
            }
            for (int tries = 0; tries < 3 && !graph_.connect(pick(outputs_), node.input(input.name));) ++tries;
        }
    }

    std::mt19937_64 random_;
    /// 0 and 1 numbers, 2 with vectors, 3 with text, 4 everything.
    std::size_t variety_;
    graph::NodeGraph graph_{"generated"};
    std::vector<graph::Node> nodes_;
    std::vector<graph::Port> exits_;
    std::vector<graph::Port> outputs_;
};

} // namespace troupe::testing
