#pragma once

// What editors and word processors do to a text unseen. Every reader names these causes in the same words.

#include "troupe/base/source_file.hpp"

#include <cstddef>
#include <optional>

namespace troupe {

/// The error `InvalidUtf8`, if the file is UTF-16 or has a byte that is not UTF-8.
[[nodiscard]] std::optional<Diagnostic> find_encoding_fault(const SourceFile& file, Phase phase);

/// Takes a syntax error at `offset`, and names the curly quote, odd space or the like that caused it, if one did.
[[nodiscard]] Diagnostic blame_lookalike(Diagnostic error, const SourceFile& file, std::size_t offset);

} // namespace troupe
