#pragma once

// What a module may hold and do. docs/wasm.md lists the same figures.

#include <cstddef>
#include <cstdint>

namespace troupe::wasm {

inline constexpr std::uint64_t max_memory_pages = 256;
inline constexpr std::uint64_t max_tables = 4;
/// Of each of these: types, functions, globals, exports, segments, the segments' elements, and one table's entries.
inline constexpr std::uint64_t max_items = 65'536;
/// Parameters, or results, of one function or block. A branch copies that many values for the price of one instruction.
inline constexpr std::uint64_t max_signature_values = 128;
inline constexpr std::uint64_t max_locals = 16'384;
inline constexpr std::uint64_t max_block_depth = 8'192;
inline constexpr std::uint64_t max_instructions = 4'000'000;
/// The sum, over all branches, of the blocks that each leaves: wabt walks them as it loads.
inline constexpr std::uint64_t max_branch_reach = 100'000'000;
/// As many as a Call node has.
inline constexpr std::uint32_t max_call_arguments = 8;
/// The distinct text that one run adds to the string table, and the text in one copy of the frame.
inline constexpr std::size_t max_run_text_bytes = std::size_t{256} << 20U;

/// Fuel is counted in instructions. A run gets the base, and a share for each operation that it is allowed.
inline constexpr std::int64_t base_fuel = 200'000;
inline constexpr std::int64_t fuel_per_operation = 2'000;
inline constexpr std::int64_t start_function_fuel = 2'000'000;
/// What a call of an import costs, and how much text it may handle for each further unit.
inline constexpr std::int64_t import_fuel = 50;
inline constexpr std::size_t text_bytes_per_fuel = 512;

} // namespace troupe::wasm
