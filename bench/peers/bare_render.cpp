// Usage: troupe_bench_render troupe|plain list|draw COUNT
// Looks at a block of cubes, with our renderer or with a plain loop and bare OpenGL. `list` finds those in sight and
// their matrices, and `draw` also draws them. Prints how many were in sight, and the median ms of a frame.

#include "troupe/assets/mesh_data.hpp"
#include "troupe/platform/window.hpp"
#include "troupe/render/canvas.hpp"
#include "troupe/render/frame/frame.hpp"
#include "troupe/render/gl/shaders.hpp"
#include "troupe/render/gl/target.hpp"
#include "troupe/render/gpu.hpp"
#include "troupe/render/renderer.hpp"
#include "troupe/render/scene/lens.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <iostream>
#include <print>
#include <string>
#include <vector>

namespace {

using namespace troupe;
using namespace troupe::rendering;

constexpr PixelSize picture{1280, 720};

struct Crowd {
    explicit Crowd(int count) {
        const int side = static_cast<int>(std::ceil(std::sqrt(count)));
        for (int index = 0; index < count; ++index) {
            const auto [row, column] = std::div(index, side);
            transforms.push_back(
                {.translation = {static_cast<float>((2 * column) - side), 0, static_cast<float>(-2 * row)}});
        }
        view = {{0, static_cast<float>(side) / 4, 10}, {-0.2F, 0, 0, 1}, {.far = 5000}};
    }

    std::vector<Transform> transforms;
    View view;
};

/// `frame` gives the number in sight.
void report(const std::function<std::uint64_t()>& frame) {
    const std::uint64_t seen = frame();
    std::vector<double> times;
    for (int round = 0; round < 9; ++round) {
        const auto start = std::chrono::steady_clock::now();
        frame();
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    std::println(R"({{"seen": {}, "ms": {}}})", seen, times[times.size() / 2]);
}

void with_troupe(const Crowd& crowd, bool draws) {
    App app{{.threads = 1}};
    for (const Transform& transform : crowd.transforms) {
        app.scene().insert(app.scene().spawn({.transform = transform}).value(), MeshRenderer{});
    }
    if (!draws) {
        Frame frame;
        report([&] {
            frame.build(Scenery::of(app), crowd.view, picture, {});
            return frame.list.seen();
        });
        return;
    }
    const auto gpu = Gpu::create().value();
    Canvas canvas{*gpu};
    canvas.resize(picture);
    Renderer renderer{*gpu, app};
    report([&] {
        const DrawStats stats = renderer.draw(crowd.view, canvas);
        glFinish();
        return stats.instances;
    });
}

std::size_t list_plainly(const Crowd& crowd, const Eye& eye, std::vector<Affine>& seen) {
    seen.clear();
    for (const Transform& transform : crowd.transforms) {
        Affine space = affine_of(transform);
        space[3] -= eye.position;
        if (eye.frustum.meets(space[3], glm::length(to_glm(transform.scale)) / 2)) seen.push_back(space);
    }
    return seen.size();
}

constexpr ShaderSource plain_shader{.vertex = R"glsl(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 a;
layout(location = 3) in vec4 b;
layout(location = 4) in vec4 c;
uniform mat4 projection;
out float light;
void main() {
    mat4x3 space = mat4x3(a, b, c);
    light = 0.3 + max(dot(mat3(space) * normal, vec3(0.3, 0.8, 0.5)), 0.0);
    gl_Position = projection * vec4(space * vec4(position, 1.0), 1.0);
})glsl",
                                    .fragment = "in float light; out vec4 pixel; void main() { pixel = vec4(light); }"};

template <class T>
void fill(GLenum target, const GlBuffer& buffer, const std::vector<T>& items) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), GL_STREAM_DRAW);
}

/// One instanced call into the same kind of target, with no shadows, sky or sRGB.
void draw_plainly(const Crowd& crowd, const Eye& eye) {
    const MeshData cube = shape_mesh(Shape::Cube);
    const GlVertexArray attributes;
    const std::array<GlBuffer, 4> buffers;
    glBindVertexArray(attributes.name());
    for (const GLuint index : {0U, 1U}) {
        fill(GL_ARRAY_BUFFER, buffers[index], index == 0 ? cube.positions : cube.normals);
        glEnableVertexAttribArray(index);
        glVertexAttribPointer(index, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    }
    fill(GL_ELEMENT_ARRAY_BUFFER, buffers[2], cube.indices);
    Shaders shaders{""};
    Program* program = shaders.use(plain_shader);
    if (program == nullptr) throw std::runtime_error{shaders.refusal()};
    program->set("projection", eye.to_clip);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);

    Picture finished;
    finished.resize(picture);
    SampledTarget samples;
    std::vector<Affine> seen;
    report([&] {
        list_plainly(crowd, eye, seen);
        samples.bind(picture);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        fill(GL_ARRAY_BUFFER, buffers[3], seen);
        for (GLuint part = 0; part < 3; ++part)
            feed_instances(2 + part, 4, GL_FLOAT, sizeof(Affine), part * sizeof(glm::vec4));
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(cube.indices.size()), GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(seen.size()));
        samples.resolve(finished, finished.whole());
        glFinish();
        return seen.size();
    });
}

} // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments{argv + 1, argv + argc};
    const bool draws = arguments.at(1) == "draw";
    const Crowd crowd{std::stoi(arguments.at(2))};
    const auto window = draws ? Window::open({.offscreen = true}) : nullptr;
    if (!window) throw std::runtime_error{render(window.error())};

    const Eye eye{usable(crowd.view), picture};
    std::vector<Affine> seen;
    if (arguments.at(0) == "troupe") {
        with_troupe(crowd, draws);
    } else if (draws) {
        draw_plainly(crowd, eye);
    } else {
        report([&] { return list_plainly(crowd, eye, seen); });
    }
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
