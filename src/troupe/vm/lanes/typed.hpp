#pragma once

#include "troupe/vm/lanes/draft.hpp"
#include "troupe/vm/lanes/guesses.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace troupe::vm {

/// A value in every lane, as the specialiser knows it. Its slots are never written again, unless it is a variable's.
struct Typed {
    using Slots = std::array<Slot, 3>;

    Layout layout = Layout::Unit;
    Slots slots{};
    /// A value of the kind that a lane is likely to hold; `()` if there is no telling.
    Value example;
    /// Whether every lane holds `example` itself.
    bool is_known = layout == Layout::Unit;
    /// Of a variable: slots of the prologue that hold the same.
    std::optional<Slots> steady;

    /// Of a record.
    Value form;
    std::vector<Typed> parts;

    /// Of a boxed value: the program's variables that it may be, and that could be spread.
    std::vector<std::uint32_t> sources;
    /// Of a boxed operand that is guessed to be an Int or a Float: what to tell if it is not.
    Guesses::Site* numbers = nullptr;

    [[nodiscard]] std::span<const Slot> used() const { return {slots.data(), parts_of(layout)}; }
    [[nodiscard]] bool is_record(Type container) const {
        return layout == Layout::Record && form.is(container == Type::Map ? Type::Shape : Type::Int);
    }
    [[nodiscard]] bool is_like(const Typed& other) const {
        return layout == other.layout && form.is_identical(other.form);
    }

    /// Calls `visit` for itself, or for each part that is no record.
    template <class Self, class Visit>
    void for_each_leaf(this Self& self, const Visit& visit) {
        if (self.layout != Layout::Record) visit(self);
        for (Self& part : self.parts) part.for_each_leaf(visit);
    }
    [[nodiscard]] std::size_t leaves() const {
        std::size_t count = 0;
        for_each_leaf([&](const Typed& /*leaf*/) { ++count; });
        return count;
    }

    /// For a variable whose lanes may come to differ.
    void forget() {
        is_known = layout == Layout::Unit;
        steady.reset();
        for (Typed& part : parts) part.forget();
    }
};

/// The way from a variable down to a part of it: four bits for each record on the way, which are never 0.
using Trail = std::uint32_t;

[[nodiscard]] constexpr Trail below(Trail trail, std::size_t part) {
    return (trail << 4U) + static_cast<Trail>(part) + 1;
}

// Every part of a record costs steps and registers, so one that is deeper or larger than these stays on the heap.
inline constexpr Trail deepest_record = 0xFF;
inline constexpr std::size_t most_leaves = 64;

} // namespace troupe::vm
