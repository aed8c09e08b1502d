// The renderer in a program of someone else's.

#include "render/studio.hpp"
#include "support/markdown.hpp"
#include "troupe/assets/model_data.hpp"
#include "troupe/base/file.hpp"

#include <SDL3/SDL_video.h>

namespace troupe::testing {
namespace {

troupe::ImageData picture_of(troupe::App& app) {
    const auto window = troupe::Window::open({.offscreen = true}).value();
    const auto gpu = troupe::Gpu::create().value();
    troupe::Canvas canvas{*gpu};
    canvas.resize({320, 180});
    troupe::Renderer renderer{*gpu, app};
    renderer.draw(troupe::game_view(app), canvas);
    return canvas.read();
}

TEST_F(Studio, TheManualsCodeTakesAPicture) {
    stop_drawing();
    window.reset();
    shape(Shape::Cube, red);
    picture = picture_of(app);
    EXPECT_PRED1(is_red, middle());
    EXPECT_TRUE(read_file("tests/render/hosting_test.cpp", SIZE_MAX)
                    .value()
                    .contains(code_blocks("docs/rendering.md", "cpp").at(0)));
}

// WebGL 2 is OpenGL ES 3.0, whose shaders and calls are checked more strictly than the desktop's.
TEST_F(Studio, EveryPassDrawsTheSameOnOpenGLES) {
    view = {.position = {0, 2, 6}};
    floor();
    put(Sun{});
    put(SpotLight{.color = green}, {.translation = {2, 2, 0}, .rotation = looking_down});
    const std::array outlined{shape(Shape::Torus, {1, 0, 0, 0.8F}, {.translation = {-2, 1, 0}})};
    assets().add("skin.glb", ModelData{.nodes = {{.parts = {0}}},
                                       .parts = {{.mesh = {.positions = {{2, 0, 0}, {3, 0, 0}, {2, 2, 0}},
                                                           .joints = {{}, {}, {}},
                                                           .weights = {{1}, {1}, {1}},
                                                           .indices = {0, 1, 2}},
                                                  .joints = {{0, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}}}},
                                       .materials = {{}}});
    put(MeshRenderer{.mesh = "skin.glb", .color = blue});
    object(R"(
        const map = new THREE.DataTexture(new Uint8Array([128, 200, 255, 255]), 1, 1);
        Object.assign(map, {needsUpdate: true, generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter});
        const maps = {map, emissiveMap: map, normalMap: map, roughnessMap: map, metalnessMap: map, aoMap: map, alphaMap: map};
        const box = new THREE.BoxGeometry();
        return new THREE.Group().add(
            new THREE.Mesh(box, new THREE.MeshStandardMaterial({...maps, alphaTest: 0.1})),
            new THREE.Points(box, new THREE.PointsMaterial({map, size: 0.3})).translateY(2),
            new THREE.Sprite(new THREE.SpriteMaterial({map})).translateX(-3));)",
           {.translation = {0, 1, 0}});
    app.resource<ViewEffects>()->fog = {.enabled = true, .start = 3, .end = 30};
    auto& overlay = app.insert_resource<Overlay>();
    overlay.draw(Overlay::Line{{-3, 3, 0}, {3, 2, 0}});
    overlay.draw(Overlay::Text{"Score", 50, 50, 200});
    overlay.finish_frame(0);
    const std::array lines{GuideLine{{0, 0, 2}, {1, 3, 2}, green}};
    const std::array triangles{GuideTriangle{{{{-1, 0, 2}, {0, 0, 2}, {-1, 1, 2}}}, blue}};
    const DrawOptions all{.grid = true, .outlined = outlined, .lines = lines, .triangles = triangles, .notice = "oops"};
    draw(all);
    const ImageData desktop = picture;

    stop_drawing();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    const std::unique_ptr<SDL_GLContextState, decltype(&SDL_GL_DestroyContext)> context{
        SDL_GL_CreateContext(SDL_GL_GetCurrentWindow()), SDL_GL_DestroyContext};
    ASSERT_TRUE(context && !epoxy_is_desktop_gl()) << SDL_GetError();
    start_drawing();
    draw(all);
    stop_drawing();
    const auto is_near = [](int ours, int theirs) { return std::abs(ours - theirs) <= 2; };
    EXPECT_TRUE(std::ranges::equal(picture.rgba, desktop.rgba, is_near));
    EXPECT_THAT(warnings(), ::testing::IsEmpty());
}

} // namespace
} // namespace troupe::testing
