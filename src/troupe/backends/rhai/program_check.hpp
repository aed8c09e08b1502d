#pragma once

#include "troupe/base/limits.hpp"
#include "troupe/script/script_check.hpp"
#include "troupe/vm/program.hpp"

#include <memory>
#include <span>

namespace troupe::rhai {

/// Finds what a program that has compiled will fail on. The compiler has resolved every name, so this reads its IR.
/// `imported` are the files that its imports led to, whether or not they parse.
void check_program(const vm::Program& program, std::span<const std::shared_ptr<const SourceFile>> imported,
                   const Limits& limits, ScriptCheck& check);

} // namespace troupe::rhai
