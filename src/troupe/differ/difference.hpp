#pragma once

#include "troupe/ron/value.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::differ {

/// One place in which two games differ.
struct Difference {
    enum class Kind : std::uint8_t { Entity, Component, Variable, Script, Shared, Saved, Game };

    Kind kind = Kind::Game;
    /// Its name and its number in creation order, in the first of the games that has it.
    std::optional<std::pair<std::string, std::uint64_t>> entity;
    /// The path of the script, for a variable or a script's state.
    std::string script;
    /// Such as `Transform.translation.y` or `inventory[2].count`.
    std::string field;
    /// Nothing for the game that has no such field.
    std::optional<ron::Value> a;
    std::optional<ron::Value> b;
};

/// The first of a frame's differences.
class Differences {
public:
    static constexpr std::size_t capacity = 20;

    void add(Difference difference);
    /// Adds each innermost field in which `whole.a` and `whole.b` differ. The order of a map's keys does not count.
    void add_fields(const Difference& whole);

    [[nodiscard]] const std::vector<Difference>& all() const { return all_; }
    [[nodiscard]] bool is_full() const { return all_.size() >= capacity; }

private:
    void compare(const Difference& whole, const std::string& field, const ron::Value* a, const ron::Value* b);
    void compare_items(const Difference& whole, const std::string& field, const ron::Value& a, const ron::Value& b);
    void compare_entries(const Difference& whole, const std::string& field, const ron::Value& a, const ron::Value& b);

    std::vector<Difference> all_;
};

} // namespace troupe::differ
