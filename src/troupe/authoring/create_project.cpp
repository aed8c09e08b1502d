#include "troupe/authoring/create_project.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/authoring/agents_file.hpp"
#include "troupe/authoring/lua_definitions.hpp"
#include "troupe/base/file.hpp"
#include "troupe/base/text.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/ron/write.hpp"

#include <array>
#include <format>
#include <utility>

namespace troupe {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view project_text = R"((
    version: 1,
    name: {},
    main_scene: "scenes/main.ron",
    reload: Keep,
)
)";

constexpr std::string_view scene_text = R"((
    version: 1,
    entities: [
        (name: "Ground", prefab: "Plane", components: {"Transform": (scale: (10, 1, 10))}),
        (prefab: "Spinner", components: {"Transform": (translation: (0, 1, 0))}),
    ],
)
)";

constexpr std::string_view prefab_text = R"((
    version: 1,
    name: "Spinner",
    prefab: "Cube",
    components: {
        "MeshRenderer": (color: (0.9, 0.4, 0.2, 1)),
        "Script": (source: "scripts/spin.rhai"),
    },
)
)";

constexpr std::string_view script_text = R"(// Change this and save while the game runs.
let speed = 1.5;

fn init() {
    print(`spinning at ${speed} radians a second`);
}

fn update(dt) {
    rotate_y(speed * dt);
}
)";

constexpr std::string_view test_text =
    R"(// `troupe test` runs each function whose name starts with `test_`, in a world of its own.
fn test_the_spinner_turns_on_the_spot() {
    load_scene("scenes/main.ron");
    let place = world_position("Spinner");
    let facing = get_on("Spinner", "Transform.rotation");

    wait(1.0);

    assert_ne(get_on("Spinner", "Transform.rotation"), facing);
    assert_near(world_position("Spinner"), place);
}
)";

/// A folder's name may be any bytes, and a RON file is UTF-8.
std::string quoted_name(const fs::path& folder) {
    const std::string name = as_utf8(absolute_path(folder).filename().string());
    return ron::write([&](ron::Visitor& visitor) { visitor.string(name); }, ron::Style::Compact);
}

std::string shell_word(const std::string& text) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (text.find_first_not_of(plain) == std::string::npos) return text;
    std::string word = "'";
    for (const char& byte : text) word += byte == '\'' ? R"('\'')" : std::string_view{&byte, 1};
    return word + "'";
}

} // namespace

ExitStatus create_project(const fs::path& folder, const Setup& setup, std::ostream& err) {
    const auto refuse = [&](std::string_view cause) {
        return player::refuse(err,
                              {.message = std::format("cannot make a project in `{}`: {}", folder.string(), cause)});
    };
    std::error_code error;
    fs::create_directories(folder, error);
    const bool is_empty = !error && fs::is_empty(folder, error);
    if (error) return refuse(error.message());
    if (!is_empty) return refuse("the folder is not empty");

    const std::string project = std::format(project_text, quoted_name(folder));
    const std::array<std::pair<std::string_view, std::string_view>, 5> files{{{"tests/spinner.rhai", test_text},
                                                                              {"scripts/spin.rhai", script_text},
                                                                              {"prefabs/Spinner.ron", prefab_text},
                                                                              {"scenes/main.ron", scene_text},
                                                                              {project_file_name, project}}};
    for (const auto& [path, text] : files) {
        if (const auto written = write_file(folder / path, text); !written) return refuse(written.error().message);
    }
    if (const auto written = write_file(folder / "AGENTS.md", authoring::agents_text); !written)
        return refuse(written.error().message);
    if (const auto written = authoring::write_lua_definitions(folder, setup); !written) return refuse(written.error());
    err << std::format("Made a project. Start it with: troupe run {}\n", shell_word(folder.string())) << std::flush;
    return ExitStatus::Success;
}

} // namespace troupe
