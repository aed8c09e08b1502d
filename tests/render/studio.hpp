#pragma once

#include "support/log_record.hpp"
#include "support/temp_folder.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/importers/importers_module.hpp"
#include "troupe/objects/script_object_module.hpp"
#include "troupe/platform/window.hpp"
#include "troupe/render/canvas.hpp"
#include "troupe/render/gpu.hpp"
#include "troupe/render/renderer.hpp"
#include "troupe/render/scene_query.hpp"
#include "troupe/world/lights.hpp"
#include "troupe/world/overlay.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/view_effects.hpp"

#include <epoxy/gl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <format>
#include <limits>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace troupe::testing {

inline constexpr Color red{1, 0, 0};
inline constexpr Color green{0, 1, 0};
inline constexpr Color blue{0, 0, 1};
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float endless = std::numeric_limits<float>::infinity();
inline constexpr Quat looking_down{-0.70710678F, 0, 0, 0.70710678F};

struct Pixel {
    int r = 0;
    int g = 0;
    int b = 0;

    [[nodiscard]] int sum() const { return r + g + b; }
    bool operator==(const Pixel&) const = default;
    friend std::ostream& operator<<(std::ostream& out, Pixel pixel) {
        return out << std::format("({}, {}, {})", pixel.r, pixel.g, pixel.b);
    }
};

inline bool is_red(Pixel pixel) {
    return pixel.r > 120 && pixel.r > 2 * std::max(pixel.g, pixel.b);
}
inline bool is_green(Pixel pixel) {
    return is_red({pixel.g, pixel.r, pixel.b});
}
inline bool is_blue(Pixel pixel) {
    return is_red({pixel.b, pixel.r, pixel.g});
}
inline bool is_close(Pixel a, Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <= 2;
}

/// A world to look at, with no OpenGL.
class Stage : public ::testing::Test {
protected:
    Stage() {
        app.add_module<AssetModule>(folder.path());
        app.add_module<ImportersModule>();
        app.add_module<ScriptObjectModule>();
    }

    Entity put(const Transform& transform = {}, Entity parent = {}) {
        return scene.spawn({.name = std::to_string(scene.size()), .transform = transform, .parent = parent}).value();
    }
    template <class Component>
    Entity put(Component component, const Transform& transform = {}, Entity parent = {}) {
        const Entity entity = put(transform, parent);
        scene.insert(entity, std::move(component));
        return entity;
    }
    Entity shape(Shape kind, Color color, const Transform& transform = {}, Entity parent = {}) {
        return put(MeshRenderer{.shape = kind, .color = color}, transform, parent);
    }
    Entity floor(Color color = {}) { return shape(Shape::Plane, color, {.scale = {100, 1, 100}}); }

    /// `members` are those of a class, and `top` goes before it.
    void write_object(const std::string& path, const std::string& members, const std::string& top = {}) {
        folder.write(path,
                     std::format(R"(import * as THREE from "three"; {} export class Thing {{ {} }})", top, members));
        app.resource<PendingReloads>()->paths.push_back(path);
    }
    /// An object whose `build` has this body, built.
    Entity object(const std::string& body, const Transform& transform = {}) {
        const std::string path = std::format("thing{}.js", objects_++);
        write_object(path, "build() {" + body + "}");
        const Entity entity = put(ScriptObject{.script_url = path, .class_name = "Thing"}, transform);
        app.step(0.1);
        EXPECT_EQ(scene.get<const ScriptObject>(entity)->runtime_error, "");
        return entity;
    }

    [[nodiscard]] AssetServer& assets() { return *app.resource<AssetServer>(); }
    [[nodiscard]] std::vector<std::string> warnings() const { return log.messages(LogLevel::Warn); }

    TempFolder folder;
    App app{{.threads = 1}};
    Scene& scene = app.scene();
    LogRecord log{app.log()};

private:
    int objects_ = 0;
};

/// The same, with a picture of it.
class Studio : public Stage {
protected:
    void SetUp() override {
        auto opened = Window::open({.size = {16, 16}, .offscreen = true});
        if (!opened && std::getenv("TROUPE_REQUIRE_ALL") == nullptr) GTEST_SKIP() << render(opened.error());
        ASSERT_TRUE(opened) << render(opened.error());
        window = std::move(*opened);
        start_drawing();
    }

    /// With the context that is current.
    void start_drawing() {
        auto created = Gpu::create();
        ASSERT_TRUE(created) << render(created.error());
        gpu = std::move(*created);
        canvas.emplace(*gpu).resize({160, 120});
        renderer.emplace(*gpu, app);
    }

    void stop_drawing() {
        renderer.reset();
        canvas.reset();
        gpu.reset();
    }

    void TearDown() override {
        EXPECT_THAT(warnings(), ::testing::Each(::testing::Not(::testing::HasSubstr("refuses a shader"))));
    }

    DrawStats draw(const DrawOptions& options = {}) {
        const DrawStats stats = renderer->draw(view, *canvas, options);
        picture = canvas->read();
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return stats;
    }

    [[nodiscard]] Pixel at(std::uint32_t x, std::uint32_t y) const {
        const std::size_t first = ((std::size_t{y} * picture.width) + x) * 4;
        return {picture.rgba.at(first), picture.rgba.at(first + 1), picture.rgba.at(first + 2)};
    }
    /// Where a point of the world is shown.
    [[nodiscard]] Pixel at(Vec3 point) const {
        const PixelPoint place = view.project(point, canvas->size()).value();
        return at(static_cast<std::uint32_t>(place.x), static_cast<std::uint32_t>(place.y));
    }
    [[nodiscard]] Pixel middle() const { return at(picture.width / 2, picture.height / 2); }

    struct Patch {
        int count = 0;
        std::uint32_t left = UINT32_MAX;
        std::uint32_t top = UINT32_MAX;
        std::uint32_t right = 0;
        std::uint32_t bottom = 0;
    };
    /// The pixels of which `test` is true.
    template <class Test>
    [[nodiscard]] Patch patch(Test test) const {
        Patch found;
        for (std::uint32_t y = 0; y < picture.height; ++y) {
            for (std::uint32_t x = 0; x < picture.width; ++x) {
                if (!test(at(x, y))) continue;
                found = {found.count + 1, std::min(found.left, x), std::min(found.top, y), std::max(found.right, x), y};
            }
        }
        return found;
    }

    View view{.position = {0, 0, 5}};
    std::unique_ptr<Window> window;
    std::unique_ptr<Gpu> gpu;
    std::optional<Canvas> canvas;
    std::optional<Renderer> renderer;
    ImageData picture;
};

} // namespace troupe::testing
