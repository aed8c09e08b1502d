#include "troupe/colliders/collider_module.hpp"

#include "troupe/assets/asset_module.hpp"
#include "troupe/colliders/characters.hpp"
#include "troupe/colliders/collider.hpp"
#include "troupe/colliders/collider_shapes.hpp"
#include "troupe/reflect/type_registry.hpp"

namespace troupe {

void ColliderModule::build(App& app) {
    if (app.resource<AssetServer>() == nullptr) app.add_module<AssetModule>(".");
    TypeRegistry& types = app.types();
    types.describe<Collider::Box>("Box").field<&Collider::Box::half_extents>("half_extents").positional();
    types.describe<Collider::Sphere>("Sphere").field<&Collider::Sphere::radius>("radius").positional();
    types.describe<Collider::Capsule>("Capsule")
        .field<&Collider::Capsule::radius>("radius")
        .field<&Collider::Capsule::height>("height")
        .positional();
    types.describe<decltype(Collider::shape)>("ColliderShape")
        .variant<Collider::Box>("Box")
        .variant<Collider::Sphere>("Sphere")
        .variant<Collider::Capsule>("Capsule")
        .variant<Collider::Mesh>("Mesh");
    types.add<Collider>("Collider")
        .field<&Collider::shape>("shape")
        .field<&Collider::sensor>("sensor")
        .field<&Collider::friction>("friction")
        .field<&Collider::restitution>("restitution")
        .addable();
    app.insert_resource<ColliderShapes>(app);
    app.insert_resource<Characters>();
}

} // namespace troupe
