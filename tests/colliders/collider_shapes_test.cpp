#include "support/log_record.hpp"
#include "support/temp_folder.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/colliders/collider_module.hpp"
#include "troupe/colliders/collider_shapes.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <numbers>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;

class Colliders : public ::testing::Test {
public:
    Colliders() {
        app.add_module<AssetModule>(folder.path());
        app.add_module<ColliderModule>();
    }

    Entity spawn(std::string name, std::string_view collider, const Transform& transform = {}, Entity parent = {}) {
        const Entity entity = app.scene().spawn({std::move(name), transform, parent}).value();
        EXPECT_TRUE(app.scene().set_component(entity, "Collider", collider)) << collider;
        return entity;
    }

    std::optional<PlacedCollider> place(Entity entity) { return app.resource<ColliderShapes>()->place(entity); }
    [[nodiscard]] std::vector<std::string> warnings() const { return log.messages(LogLevel::Warn); }

    TempFolder folder;
    App app{{.threads = 1}};
    LogRecord log{app.log()};
};

/// Negative if the triangles face inwards.
double volume_of(const MeshData& mesh) {
    double volume = 0;
    for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
        const auto corner = [&](std::size_t which) { return mesh.positions.at(mesh.indices[at + which]); };
        volume += dot(corner(0), cross(corner(1), corner(2))) / 6;
    }
    return volume;
}

TEST(ShapeMeshes, AreClosedAndFaceOutwards) {
    constexpr double pi = std::numbers::pi;
    for (const auto& [shape, volume] : {std::pair{Shape::Cube, 1.0},
                                        {Shape::Sphere, pi / 6},
                                        {Shape::Capsule, (pi / 6) + (pi / 4)},
                                        {Shape::Cylinder, pi / 4},
                                        {Shape::Cone, pi / 12},
                                        {Shape::Torus, 2 * pi * pi * 0.375 / 64}}) {
        EXPECT_NEAR(volume_of(shape_mesh(shape)), volume, volume * 0.06) << static_cast<int>(shape);
    }
    EXPECT_EQ(shape_mesh(Shape::Plane).normals.at(0), (Vec3{0, 1, 0}));
}

TEST_F(Colliders, AreWrittenAsTheyAreRead) {
    for (const std::string shape : {"Box((1.0, 2.0, 3.0))", "Sphere(2.0)", "Capsule(0.25, 2.0)", "Mesh"}) {
        const Entity entity = spawn("A", "(shape: " + shape + ")");
        EXPECT_THAT(app.scene().component_text(entity, "Collider").value(), HasSubstr(shape));
    }
}

TEST_F(Colliders, TakeTheScaleAndPlaceOfTheirAncestors) {
    const Entity parent = spawn("Parent", "(shape: Sphere(1))", {{10, 0, 0}, {0, 1, 0, 0}, {2, 3, 2}});
    const Entity child = spawn("Child", "(shape: Box((1, 1, 1)))", {.translation = {1, 1, 0}}, parent);
    EXPECT_EQ(place(parent), (PlacedCollider{Collider::Sphere{3}, {10, 0, 0}, {0, 1, 0, 0}}));
    EXPECT_EQ(place(child), (PlacedCollider{Collider::Box{{2, 3, 2}}, {8, 3, 0}, {0, 1, 0, 0}}));
    EXPECT_NEAR(volume_of(place(child).value().triangles()), 96, 1e-3);
}

TEST_F(Colliders, AMirroredMeshStillFacesOutwards) {
    const Entity entity = spawn("A", "(shape: Mesh)", {.scale = {1, -2, 1}});
    app.scene().insert<MeshRenderer>(entity);
    EXPECT_NEAR(volume_of(place(entity).value().triangles()), 2, 1e-4);
}

TEST_F(Colliders, AMeshIsTheModelOnceThereIsOneAndTheShapeUntilThen) {
    const Entity entity = spawn("Rock", "(shape: Mesh)");
    app.scene().insert(entity, MeshRenderer{.mesh = "rock.glb"});
    for (int frame = 0; frame < 2; ++frame) EXPECT_NEAR(volume_of(place(entity).value().triangles()), 1, 1e-4);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("rock.glb")));

    app.resource<AssetServer>()->add("rock.glb", ModelData{.nodes = {{.transform = {.scale = {3, 1, 1}}, .parts = {0}}},
                                                           .parts = {{.mesh = shape_mesh(Shape::Cube)}}});
    EXPECT_NEAR(volume_of(place(entity).value().triangles()), 3, 1e-4);
}

TEST_F(Colliders, OneThatCannotBeUsedIsNamedOnce) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::array entities{
        spawn("Flat", "(shape: Box((1, 0, 1)))"),          spawn("Hollow", "(shape: Sphere(-1))"),
        spawn("Odd", "(shape: Capsule(1, NaN))"),          spawn("Squashed", "()", {.scale = {1, 0, 1}}),
        spawn("Lost", "()", {.translation = {nan, 0, 0}}), spawn("Bare", "(shape: Mesh)")};
    for (int frame = 0; frame < 2; ++frame) {
        for (const Entity entity : entities) EXPECT_FALSE(place(entity));
    }
    const auto names = [](const char* entity, const char* cause) { return AllOf(HasSubstr(entity), HasSubstr(cause)); };
    EXPECT_THAT(warnings(),
                ElementsAre(names("`Flat`", "half extent"), names("`Hollow`", "radius"), names("`Odd`", "height"),
                            names("`Squashed`", "scale"), names("`Lost`", "NaN"), names("`Bare`", "MeshRenderer")));
}

TEST_F(Colliders, ACrowdWithOneFaultCostsAFewLines) {
    for (int index = 0; index < 100; ++index) EXPECT_FALSE(place(spawn(std::to_string(index), "(shape: Sphere(0))")));
    ASSERT_THAT(warnings(), SizeIs(17));
    EXPECT_THAT(warnings().back(), HasSubstr("not listed"));
}

} // namespace
} // namespace troupe::testing
