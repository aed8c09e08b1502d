#include "troupe/control/methods/methods.hpp"

#include "troupe/control/methods/call.hpp"

namespace troupe::control {
namespace {

using enum ParameterType;

Parameter entity_parameter(bool is_required) {
    return {.name = "entity",
            .help = "An entity's name, or the `id` that `query` gives it, such as @12.",
            .is_required = is_required,
            .aliases = {"name", "id"}};
}

Method step_method() {
    return {
        "step",
        "Runs a number of frames with input, and leaves the game paused. It starts a stopped game. Returns how many "
        "frames it has `stepped`, and the `errors` met in them.",
        {{.name = "frames",
          .type = Integer,
          .help = "How many. Default: 1, or up to the last of `events`.",
          .aliases = {"n", "count"},
          .least = 1,
          .most = most_step_frames},
         {.name = "hold",
          .type = Names,
          .help = "Keys or buttons that are down in exactly these frames: KeyW, Space, ArrowUp, mouse_left, "
                  "gamepad_south, or a button of the project, such as jump.",
          .aliases = {"keys", "key"}},
         {"press", Names, "Keys or buttons that go down in the first frame, and stay down."},
         {"release", Names, "Keys or buttons that come up in the first frame."},
         {"interact", Text, "The name of an entity whose `on_interact` is called in the first frame."},
         {.name = "events",
          .type = JsonObjects,
          .help = R"(Events as in an input file, with this step's frames counted from 1: )"
                  R"([{"frame": 1, "press": "KeyW"}, {"frame": 30, "release": "KeyW", "mouse_to": [640, 360]}].)",
          .aliases = {"input"}}},
        false,
        run_step};
}

Method query_method() {
    return {"query",
            "Lists entities with their positions, components and script variables. Also returns the `shared` values "
            "and the `text` that the last frame drew. A script has variables from its first frame on.",
            {entity_parameter(false),
             {"component", Text, "Only entities that have this component."},
             {"script", Text, "Only entities that run this file, such as scripts/door.rhai."},
             {.name = "limit", .type = Integer, .help = "At most this many. Default: 100.", .most = 10'000},
             {"offset", Integer, "How many to pass over first."}},
            true,
            run_query};
}

Method set_method() {
    return {"set",
            "Sets a component of an entity, or one field of it. Returns the component as it is now. In the editor "
            "this can be undone.",
            {entity_parameter(true),
             {.name = "component",
              .help = "A component, which is added if the entity has none, or a path into one: Transform, "
                      "Transform.translation, Script.props.speed.",
              .is_required = true,
              .aliases = {"path"}},
             {.name = "value",
              .type = Any,
              .help = R"j(JSON as `query` shows it, or a string of RON: [1, 2, 3], {"shape": "Sphere"}, )j"
                      R"j("Sphere(0.5)". Fields that it leaves out stay as they are. null removes the component.)j",
              .is_required = true}},
            false,
            run_set};
}

Method spawn_method() {
    return {"spawn",
            "Makes an entity from a prefab. Returns it as `query` would. In the editor this can be undone.",
            {{"prefab", Text, "One of the project's, or Cube, Sphere, Camera and the like. Default: Empty."},
             {"name", Text, "Default: the prefab's."},
             {"position", Any, "[x, y, z], from its parent."},
             {"parent", Text, "An entity's name or id."},
             {"components", JsonObject,
              R"(Values as for `set`, by component: {"Script": {"source": "scripts/door.rhai"}}.)"}},
            false,
            run_spawn};
}

Method logs_method() {
    return {"logs",
            "Reads the log: what scripts print, warnings and errors. Pass the `cursor` that it returns to the next "
            "call, to get only what is new.",
            {{.name = "cursor",
              .type = Integer,
              .help = "Where to go on from. Default: the oldest line that is kept.",
              .aliases = {"since", "from", "after"}},
             {.name = "level",
              .help = "Only lines of this level and above.",
              .choices = {"debug", "info", "warn", "error"}},
             {.name = "limit",
              .type = Integer,
              .help = "At most this many; `more` says if others follow. Default: 200.",
              .least = 1,
              .most = 10'000}},
            true,
            run_logs};
}

Method screenshot_method() {
    return {"screenshot",
            "Draws the game's view as a PNG picture. It needs no display, and runs no frame.",
            {{.name = "path",
              .type = File,
              .help = "The .png file to write. Without one, the picture is returned.",
              .aliases = {"file", "output", "out"}},
             {.name = "width",
              .type = Integer,
              .help = "In pixels; the height follows. Default: that of the project's resolution.",
              .least = 1,
              .most = largest_screenshot_side}},
            false,
            run_screenshot};
}

} // namespace

std::span<const Method> control_methods() {
    static const std::vector<Method> methods{
        {"status",
         "Tells the state of the game and of each script. A script has its `instances`, its `error`, and the SHA-256 "
         "of the source that is running (`hash`) and of the file on disk (`file_hash`).",
         {},
         true,
         run_status},
        {"reload",
         "Takes in changed files now, and returns the `errors` and `warnings` with file and line. Call it after "
         "each edit of a script or prefab. It runs no frame, and also returns the `scripts` of `status`.",
         {},
         false,
         run_reload},
        {"play", "Starts or resumes the game, which then runs by itself.", {}, false, run_play},
        {"pause", "Pauses the game, and ends a `step` that is under way.", {}, false, run_pause},
        {"stop",
         "Ends the game. `troupe run` then exits; the editor and `troupe mcp` go back to the scene's start, and the "
         "next `play` or `step` begins afresh.",
         {},
         false,
         run_stop},
        step_method(),
        query_method(),
        set_method(),
        spawn_method(),
        {"despawn",
         "Removes an entity and its descendants. In the editor this can be undone.",
         {entity_parameter(true)},
         false,
         run_despawn},
        logs_method(),
        screenshot_method(),
        {"undo", "Takes back the editor's last edit.", {}, false, run_undo},
        {"redo", "Makes the editor's last undone edit again.", {}, false, run_redo},
        {"save", "Saves the editor's open scene.", {}, false, run_save},
    };
    return methods;
}

} // namespace troupe::control
