#pragma once

namespace troupe {
class App;
} // namespace troupe

namespace troupe::animation {

class Animators;

/// `animators` must last as long as the observers do.
void observe_actions(App& app, Animators& animators);

} // namespace troupe::animation
