#pragma once

#include <string_view>

namespace troupe::authoring {

/// The `AGENTS.md` of a new project.
inline constexpr std::string_view agents_text = R"(# Working on this game

A Troupe project: `scenes/` and `prefabs/` are RON, `scripts/` and `tests/` are Rhai or Lua. Run these in this folder.
Status 0 means that all is well, and `troupe COMMAND --help` says more.

- `troupe api` lists every function, hook and component. `troupe api --lua` refreshes `troupe.d.lua`.
- `troupe check . --json` finds mistakes without running, each with its file, its line and the nearest real name.
- `troupe test --json` runs each `test_*` function in `tests/`.
- `troupe run . --headless --frames 60 --report -` plays, then prints the entities, logs and errors as JSON.
- `troupe run . --record play.json` records a game. `troupe diff OLD_COPY . --input play.json` names the first frame and field where a change shows.
- `troupe ctl status` asks the editor, or a `troupe run . --control`. It can also reload, step, query and take screenshots.
- `troupe mcp .` offers all of that as an MCP server.
)";

} // namespace troupe::authoring
