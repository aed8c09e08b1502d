#pragma once

#include "troupe/vm/value.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace troupe::rhai {

/// Hashes the values of one program's instances in full: without recursion, and each shared object once.
class ValueHasher {
public:
    /// Of one instance's variables. Equal values hash alike however they share their parts.
    [[nodiscard]] std::uint64_t hash(std::span<const vm::Value> variables);

private:
    using Known = std::unordered_map<const vm::Object*, std::uint64_t>;

    /// A container whose items are being hashed.
    struct Open {
        const vm::Value* container = nullptr;
        std::span<const vm::Value> items;
        /// Of a map, its slots in the order of their keys.
        std::vector<std::uint32_t> order;
        std::size_t next = 0;
        std::uint64_t hash = 0;
    };

    [[nodiscard]] std::uint64_t hash_items(std::span<const vm::Value> items);
    /// Adds the value to the innermost open container, or opens it.
    void enter(const vm::Value& value);
    void finish(const vm::Value& value, std::uint64_t hash);
    void absorb(const vm::Value& value, std::uint64_t hash);
    [[nodiscard]] Known& known_for(const vm::Value& value) { return value.is_counted() ? shared_ : frozen_; }

    std::vector<Open> open_;
    /// The program's constants, which last from one instance to the next.
    Known frozen_;
    Known shared_;
    /// Only through a cell can a value hold itself. So a cell hashes as its place here, and its content comes later.
    std::vector<const vm::Value*> cell_contents_;
};

} // namespace troupe::rhai
