#include "troupe/player/reload_in_place.hpp"

#include "troupe/player/script_objects.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/app.hpp"

namespace troupe::player {

void reload_in_place(App& app) {
    app.resource<Time>()->dt = 0;
    app.resource<ScriptHost>()->start();
    update_script_objects(app);
}

} // namespace troupe::player
