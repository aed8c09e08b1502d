#pragma once

namespace troupe {

class PrefabRegistry;
class TypeRegistry;

namespace detail {

/// Declares the components of camera.hpp, lights.hpp and health.hpp, and adds their prefabs.
void add_game_components(TypeRegistry& types, PrefabRegistry& prefabs);

} // namespace detail
} // namespace troupe
