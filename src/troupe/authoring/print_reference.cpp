#include "troupe/authoring/print_reference.hpp"

#include "troupe/player/modules.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/test_api/test_functions.hpp"
#include "troupe/world/app.hpp"

namespace troupe {

ExitStatus print_reference(ReferenceFormat format, const Setup& setup, std::ostream& out, std::ostream& err) {
    App app{{.threads = 1}};
    player::add_game_modules(app, ".", setup);
    app.resource<ScriptExtensions>()->add<test_api::TestFunctions>();
    out << script_reference(app, format) << std::flush;
    return out ? ExitStatus::Success : player::refuse_for_lost_output(err);
}

} // namespace troupe
