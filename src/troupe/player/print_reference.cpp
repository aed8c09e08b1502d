#include "troupe/player/commands.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/world/app.hpp"

namespace troupe {

ExitStatus print_reference(ReferenceFormat format, std::ostream& out, std::ostream& err) {
    App app{{.threads = 1}};
    player::add_standard_modules(app, ".");
    out << script_reference(app, format) << std::flush;
    return out ? ExitStatus::Success : player::refuse(err, {.message = "cannot write to standard output"});
}

} // namespace troupe
