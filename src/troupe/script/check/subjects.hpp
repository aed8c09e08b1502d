#pragma once

// What a declared parameter may stand for, and the test of a literal that is given for each.

#include "troupe/script/script_check.hpp"

namespace troupe::script {

/// One of the known subjects, or a choice such as `cube|sphere`.
[[nodiscard]] bool is_subject(std::string_view text);

/// The faults of the literals among `arguments`. Adds to `scenes` the paths of those that they name.
[[nodiscard]] Diagnostics test_subjects(App& app, const SourceFile& file, const ScriptFunction& function,
                                        std::span<const WrittenArgument> arguments, ScriptLinks::Names& scenes);

} // namespace troupe::script
