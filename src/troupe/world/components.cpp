#include "troupe/world/components.hpp"

#include "troupe/reflect/type_registry.hpp"

namespace troupe {

void declare_components(TypeRegistry& types) {
    types.describe<Color>("Color")
        .field<&Color::r>("r")
        .field<&Color::g>("g")
        .field<&Color::b>("b")
        .field<&Color::a>("a")
        .positional();
    types.describe<Shape>("Shape")
        .variant("Cube", Shape::Cube)
        .variant("Sphere", Shape::Sphere)
        .variant("Plane", Shape::Plane)
        .variant("Capsule", Shape::Capsule)
        .variant("Cylinder", Shape::Cylinder)
        .variant("Cone", Shape::Cone)
        .variant("Torus", Shape::Torus);

    types.add<Node>("Node").field<&Node::name>("name").field<&Node::visible>("visible");
    types.add<Transform>("Transform")
        .field<&Transform::translation>("translation")
        .field<&Transform::rotation>("rotation")
        .field<&Transform::scale>("scale");
    types.add<Layer>("Layer").field<&Layer::index>("index");
    types.add<MeshRenderer>("MeshRenderer")
        .field<&MeshRenderer::shape>("shape")
        .field<&MeshRenderer::mesh>("mesh")
        .field<&MeshRenderer::color>("color")
        .addable();
}

} // namespace troupe
