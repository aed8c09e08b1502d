#pragma once

#include "troupe/backends/wasm/sandbox.hpp"
#include "troupe/backends/wasm/string_table.hpp"
#include "troupe/graph/script_vm.hpp"

#include <cstdint>
#include <expected>
#include <string>
#include <vector>

namespace troupe::wasm {

template <class T = void>
using Outcome = std::expected<T, graph::RuntimeError>;

/// An `ApiError` that says that the module has broken the ABI, and how.
[[nodiscard]] std::unexpected<graph::RuntimeError> breach(std::string_view how);

/// Of a String; 0 for any other value.
[[nodiscard]] std::size_t text_bytes(const graph::Value& value);

/// Reads and writes values in a sandbox's memory. It trusts no address, tag or handle.
class Cells {
public:
    Cells(const Sandbox& sandbox, StringTable& strings) : sandbox_(sandbox), strings_(strings) {}

    [[nodiscard]] Outcome<graph::Value> read(std::uint64_t address);
    [[nodiscard]] Outcome<std::vector<graph::Value>> read(std::uint64_t address, std::uint32_t count);
    [[nodiscard]] Outcome<> write(std::uint64_t address, const graph::Value& value);
    [[nodiscard]] Outcome<const std::string*> text(std::uint64_t handle);

private:
    [[nodiscard]] Outcome<std::uint8_t*> locate(std::uint64_t address) const;

    const Sandbox& sandbox_;
    StringTable& strings_;
};

} // namespace troupe::wasm
