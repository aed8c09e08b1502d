#pragma once

#include "troupe/world/prefab.hpp"

namespace troupe::detail {

/// The prefabs of a project's files. As a module's do, they only hide the others of their names.
struct FilePrefabs {
    static void add(PrefabRegistry& registry, Prefab prefab);
    static void remove_all(PrefabRegistry& registry);
};

} // namespace troupe::detail
