#pragma once

#include "troupe/ron/visitor.hpp"
#include "troupe/vm/value.hpp"

#include <cstddef>
#include <unordered_set>

namespace troupe::rhai {

/// Shows the values of one instance to a visitor, in time and stack that their nesting and sharing cannot blow up.
class ValueViewer {
public:
    explicit ValueViewer(ron::Visitor& visitor) : visitor_(&visitor) {}

    void show(const vm::Value& value) { show(value, 0, false); }

private:
    /// `is_repeat` says that it lies within something that has been shown before.
    void show(const vm::Value& value, std::size_t depth, bool is_repeat);
    void show_object(const vm::Value& value, std::size_t depth, bool is_repeat);

    ron::Visitor* visitor_;
    std::unordered_set<const vm::Object*> shown_;
    /// What is shown once is bounded by the heap; what is shared can double with each level, so it is counted.
    std::size_t repeated_items_ = 0;
};

} // namespace troupe::rhai
