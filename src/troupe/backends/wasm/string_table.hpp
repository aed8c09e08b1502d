#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace troupe::wasm {

/// What String handles index: a manifest's strings, and after them the text that one run has added.
class StringTable {
public:
    /// `initial` must outlive it.
    explicit StringTable(std::span<const std::string> initial);

    /// Null if there is no such handle. It stays where it is until `reset`.
    [[nodiscard]] const std::string* find(std::uint64_t handle) const;
    /// The same for equal text. Nothing if the run has added too much.
    [[nodiscard]] std::optional<std::uint64_t> handle_of(std::string_view text);
    /// Back to the initial strings.
    void reset();

private:
    std::span<const std::string> initial_;
    std::deque<std::string> added_;
    std::size_t added_bytes_ = 0;
    /// Ordered, so that no choice of strings can make it slow.
    std::map<std::string_view, std::uint64_t> handles_;
};

} // namespace troupe::wasm
