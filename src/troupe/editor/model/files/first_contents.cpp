#include "troupe/editor/model/files/first_contents.hpp"

#include "troupe/assets/asset_database.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/ron/names.hpp"

#include <format>

namespace troupe::editor::model {
namespace {

constexpr std::string_view first_scene = R"((
    version: 1,
    entities: [
        (
            name: "Camera",
            prefab: "Camera",
            components: {
                "Transform": (translation: (0, 3, 8), rotation: (-0.17364818, 0, 0, 0.9848077)),
            },
        ),
        (
            name: "Sun",
            prefab: "Directional Light",
        ),
    ],
)
)";

constexpr std::string_view first_prefab = R"((
    version: 1,
    prefab: "Cube",
)
)";

constexpr std::string_view first_rhai = R"(let speed = 1.0;

fn update(dt) {
    rotate_y(speed * dt);
}
)";

constexpr std::string_view first_lua = R"(local speed = 1.0

function update(dt)
    rotate_y(speed * dt)
end
)";

constexpr std::string_view first_graph = R"({{
  "version":1,
  "name":"{}",
  "nodes":[
    {{"id":"say","kind":"Log","inputs":{{"message":"Hello"}},"position":[250,0]}},
    {{"id":"start","kind":"OnStart","position":[0,0]}}
  ],
  "connections":[
    {{"from":"start.out","to":"say.in"}}
  ]
}}
)";

constexpr std::string_view first_script_object = R"(import * as THREE from "three";

export class {} {{
  data = {{ size: 1, color: "#4f9dde" }};

  build() {{
    const geometry = new THREE.IcosahedronGeometry(this.data.size / 2);
    const material = new THREE.MeshStandardMaterial({{ color: this.data.color }});
    this.mesh = new THREE.Mesh(geometry, material);
    return this.mesh;
  }}

  update(deltaTime) {{
    this.mesh.rotation.y += deltaTime;
  }}
}}
)";

/// The stem itself, which is the class that a lone `.js` file runs, with `_` for what a name cannot have.
std::string class_name_for(std::string_view stem) {
    constexpr std::string_view taken =
        " THREE arguments await break case catch class const continue debugger default delete do else enum eval export "
        "extends false finally for function if implements import in instanceof interface let new null package private "
        "protected public return static super switch this throw true try typeof var void while with yield ";
    std::string name;
    while (!stem.empty()) {
        const std::size_t length = ron::is_digit(stem.front()) ? 1 : ron::identifier_length(stem);
        name += length == 0 ? "_" : stem.substr(0, length);
        stem.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return name.empty() || ron::is_digit(name.front()) || taken.contains(" " + name + " ") ? "_" + name : name;
}

} // namespace

std::string first_content(std::string_view path) {
    const std::string extension = extension_of(path);
    if (kind_of(path) == AssetKind::Scene) return std::string{first_scene};
    if (kind_of(path) == AssetKind::Prefab) return std::string{first_prefab};
    if (extension == "ron") return "()\n";
    if (extension == "rhai") return std::string{first_rhai};
    if (extension == "lua") return std::string{first_lua};
    const std::string name = class_name_for(stem_of(path));
    if (extension == "graph") return std::format(first_graph, name);
    return is_script_object_file(path) ? std::format(first_script_object, name) : "";
}

} // namespace troupe::editor::model
