#pragma once

// What the native utf8proc says of each code point. write_unicode_tables.cpp asks it, and writes the definitions.

#include <array>
#include <cstdint>
#include <span>

namespace troupe::web {

/// It holds from `first` up to the next run.
struct CategoryRun {
    std::int32_t first;
    std::int32_t category;
};

struct CaseForms {
    std::int32_t code;
    std::int32_t lower;
    std::int32_t upper;
    /// Its case folding, and then zeros.
    std::array<std::int32_t, 3> folded;
};

/// Both are in order of code.
[[nodiscard]] std::span<const CategoryRun> category_runs();
/// Only the code points that one of their forms differs from.
[[nodiscard]] std::span<const CaseForms> case_forms();

} // namespace troupe::web
