#pragma once

#include "troupe/base/diagnostic.hpp"

#include <wabt/binary-reader.h>

#include <cstddef>
#include <cstdint>
#include <expected>
#include <string_view>
#include <vector>

namespace troupe::wasm {

/// Offsets in a module's bytes.
struct Extent {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// A place between two instructions where fuel is to be taken.
struct FuelCheck {
    std::size_t offset = 0;
    /// Covers all that can run before the next check.
    std::int64_t cost = 0;
    /// A bulk instruction follows, so the length on top of the stack is paid for too.
    bool is_bulk = false;
};

struct FunctionBody {
    Extent extent;
    std::vector<FuelCheck> checks;
};

/// A section that is a count and that many items.
struct ListSection {
    /// From its id on.
    Extent whole;
    std::size_t items_begin = 0;
    std::uint32_t count = 0;
};

/// What one pass over a module finds. It points into the module's bytes.
struct Survey {
    /// The content of each custom section named `troupe`.
    std::vector<std::string_view> manifests;
    std::string_view largest_step;
    ListSection globals;
    ListSection code;
    std::vector<FunctionBody> bodies;
    /// Whether it has an instruction that changes a table or drops a segment.
    bool changes_segments = false;
};

/// The features of WebAssembly 2.0, and no others.
[[nodiscard]] wabt::ReadBinaryOptions read_options();

/// `InvalidModule`, with the first of wabt's errors.
[[nodiscard]] Diagnostic invalid_module(const wabt::Errors& errors);

/// Refuses a module that is malformed or passes a limit, before anything is allocated on its word. Does not validate.
[[nodiscard]] std::expected<Survey, Diagnostic> survey_module(std::string_view bytes);

} // namespace troupe::wasm
