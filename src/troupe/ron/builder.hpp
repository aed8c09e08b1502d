#pragma once

#include "troupe/ron/value.hpp"

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::ron {

/// Gathers the children of all open groups on one stack, so that each group is allocated once, at its exact size.
class Builder {
public:
    /// Where the children of a group that opens now will start.
    [[nodiscard]] std::size_t mark() const { return stack_.size(); }

    /// In a struct or map, keys and values alternate.
    void push(Value value) { stack_.push_back(std::move(value)); }

    /// Makes a group of all that was pushed since `mark`.
    [[nodiscard]] Value close(Kind kind, std::size_t mark, std::string_view name) {
        Value group{kind, std::span{stack_}.subspan(mark), name};
        stack_.resize(mark);
        return group;
    }

private:
    std::vector<Value> stack_;
};

} // namespace troupe::ron
