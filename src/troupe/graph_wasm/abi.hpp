#pragma once

// Version 1 of the interface between a module and its host, as docs/wasm.md gives it.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::wasm {

inline constexpr std::int64_t abi_version = 1;
inline constexpr std::string_view manifest_section = "troupe";
/// No part of the ABI: a custom section with the id of the node that a `StackOverflow` names.
inline constexpr std::string_view largest_step_section = "troupe.largest_step";
inline constexpr std::string_view import_module = "troupe";

inline constexpr std::uint32_t cell_bytes = 32;
inline constexpr std::uint32_t payload_offset = 8;
inline constexpr std::uint32_t min_frame_cells = 2;
inline constexpr std::uint32_t page_bytes = 65'536;

enum class Tag : std::uint8_t { Nil, Bool, Int, Float, String, Vec3, Entity };

enum class Status : std::uint8_t {
    Ok,
    ExecutionLimitExceeded,
    VariableLimitExceeded,
    ResourceLimitExceeded,
    DivisionByZero,
    TypeError,
    ApiError,
};

/// A module's own text, cut short and with nothing in it that could upset a terminal or a report.
[[nodiscard]] std::string quotable(std::string_view text, std::size_t max_bytes = 80);

} // namespace troupe::wasm
