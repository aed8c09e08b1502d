#pragma once

#include "troupe/differ/difference.hpp"

namespace troupe {
class App;
} // namespace troupe

namespace troupe::differ {

struct Comparison {
    bool with_variables = true;
    /// Off for two lone scripts of different names, whose entities are bound to name different sources.
    bool with_sources = true;
};

/// What the two show differently: first the entities that only one has, then the components and scripts of each entity
/// in creation order, then the values of the whole game. It is quick for the parts whose hashes agree.
[[nodiscard]] Differences compare_worlds(const App& a, const App& b, Comparison comparison);

} // namespace troupe::differ
