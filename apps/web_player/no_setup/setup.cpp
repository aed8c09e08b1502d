// The standard player has no modules of its own.

namespace troupe {
class App;
} // namespace troupe

void setup(troupe::App& /*app*/) {} // NOLINT(misc-use-internal-linkage)
