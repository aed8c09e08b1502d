#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/vm/program.hpp"

#include <memory>
#include <span>

namespace troupe::rhai {

/// What `compile` leaves for the run to find: the errors of a module that does not parse, or else an import that the
/// top level is sure to fail at. `resolved` are the files that the resolver gave while `program` was compiled.
[[nodiscard]] Diagnostics find_broken_import(const vm::Program& program,
                                             std::span<const std::shared_ptr<const SourceFile>> resolved);

} // namespace troupe::rhai
