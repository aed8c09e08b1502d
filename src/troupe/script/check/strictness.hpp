#pragma once

// Resources that make every `ScriptCheck` of their app less forgiving.

namespace troupe::script {

/// The app has all that the game will, so a name that a script declares `extern` is an error if it is missing.
struct RequireExterns {};

/// What is only `Certainty::Doubtful` is kept as a warning, even with no hint.
struct KeepDoubts {};

} // namespace troupe::script
