#pragma once

#include "troupe/backends/graph/graph_program.hpp"
#include "troupe/graph/compiler/frame.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace troupe::graph {

/// A `Timeline::Carry` between two versions of a graph.
class DelayCarrier {
public:
    DelayCarrier(const GraphOutline& from, const GraphOutline& to)
        : entries_(paired(from.delays, to.delays)), cells_(paired(from.stored_outputs, to.stored_outputs)) {
        for (IrCell cell = 0; cell < event_cells; ++cell) cells_.emplace(cell, cell);
    }

    bool operator()(std::uint32_t& entry, std::vector<Value>& frame) const {
        const auto found = entries_.find(entry);
        if (found == entries_.end()) return false;
        entry = found->second;
        std::vector<Value> moved;
        for (const auto& [from, to] : cells_) {
            if (from >= frame.size()) break;
            moved.resize(std::max<std::size_t>(moved.size(), to + 1));
            moved[to] = std::move(frame[from]);
        }
        frame = std::move(moved);
        return true;
    }

private:
    using Named = std::map<std::string, std::uint32_t>;
    using Pairs = std::map<std::uint32_t, std::uint32_t>;

    static Pairs paired(const Named& from, const Named& to) {
        Pairs pairs;
        for (const auto& [name, number] : from) {
            if (const auto found = to.find(name); found != to.end()) pairs.emplace(number, found->second);
        }
        return pairs;
    }

    Pairs entries_;
    Pairs cells_;
};

} // namespace troupe::graph
