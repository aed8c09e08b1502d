// Usage: troupe_bench_editor COUNT
// Opens the editor with no display on a scene of that many entities, and works its panels. The entities have no shape
// and no pixel is filled, so that the times are those of the panels and the document. Prints the median ms of a frame.

#include "troupe/base/file.hpp"
#include "troupe/editor/shell/editor.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <format>
#include <functional>
#include <iostream>
#include <print>
#include <string>
#include <vector>

namespace {

using namespace troupe;
using namespace troupe::editor;

template <class T>
T or_throw(Outcome<T> outcome) {
    if (!outcome) throw std::runtime_error{render(outcome.error())};
    return *std::move(outcome);
}

double milliseconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void work_editor(const std::filesystem::path& project) {
    const auto window = or_throw(Window::open({.size = {1600, 900}, .offscreen = true}));
    Preferences preferences;
    Landmarks landmarks;
    std::unique_ptr<Editor> editor;
    const auto frame = [&](const std::vector<WindowEvent>& events) {
        editor->update(events, Time::fixed_dt);
        glEnable(GL_RASTERIZER_DISCARD);
        editor->draw();
        glFinish();
    };
    const auto median_frame = [&](const std::function<std::vector<WindowEvent>(int)>& act) {
        std::vector<double> times(21);
        for (int round = 0; double& time : times) time = milliseconds_of([&] { frame(act(round++)); });
        std::ranges::sort(times);
        return times[times.size() / 2];
    };

    const double opening = milliseconds_of([&] {
        editor = or_throw(Editor::open({.path = project}, {*window, preferences, nullptr, &landmarks}));
        frame({});
    });
    SceneEdits& edits = editor->workspace().edits();
    const Entity first = edits.app().scene().find("Gull 0");
    editor->workspace().selection().set(first);
    const PixelPoint list = landmarks.at("Hierarchy/Panel").centre();
    frame({window_event::PointerMoved{list.x, list.y}});

    const double scrolling = median_frame([](int) { return std::vector<WindowEvent>{window_event::Wheel{0, -1}}; });
    const double moving = median_frame([&](int round) {
        or_throw(edits.set_transform(first, {.translation = {static_cast<float>(round), 1, 0}}));
        return std::vector<WindowEvent>{};
    });
    const double adding = median_frame([&](int) {
        or_throw(edits.add("Empty", {}));
        return std::vector<WindowEvent>{};
    });
    std::println(R"({{"open": {}, "scroll": {}, "move": {}, "add": {}}})", opening, scrolling, moving, adding);
}

} // namespace

int main(int argc, char** argv) try {
    const int count = std::stoi(std::vector<std::string>{argv, argv + argc}.at(1));
    std::string text = "(entities: [\n";
    for (int index = 0; index < count; ++index) text += std::format("    (name: \"Gull {}\"),\n", index);
    std::string folder = std::filesystem::temp_directory_path() / "troupe-bench-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr || !write_file(folder + "/scenes/main.ron", text + "])\n")) {
        throw std::runtime_error{"cannot write a scene in " + folder};
    }
    work_editor(folder);
    std::filesystem::remove_all(folder);
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
