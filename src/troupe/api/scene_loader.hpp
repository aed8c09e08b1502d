#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

class App;

/// Changes the scene of a running game: a resource. Paths run from the project's root, and cannot leave it.
class SceneLoader {
public:
    struct File {
        std::string path;
        std::uint64_t bytes = 0;
    };

    /// Asks for `load` at the end of the frame, in place of any earlier request. A failure goes to `Log::report`, under
    /// the name of the entity that asked.
    void request(std::string_view path, std::string_view entity = {});
    /// Carries the request out, if there is one. `BaseApiModule` calls it in `Schedule::Last`.
    void finish_frame(App& app);
    /// Replaces every entity with those of a scene file; `on_destroy` hooks run first. If the file cannot load, nothing
    /// changes. Not to be called from a command or an observer.
    [[nodiscard]] std::expected<void, Diagnostic> load(App& app, std::string_view path);

    /// The path that waits for the end of the frame.
    [[nodiscard]] const std::optional<std::string>& requested() const { return requested_; }

    /// What the entities came from, for `asset_progress`. A host that fills the scene itself may set it.
    std::optional<File> loaded;

private:
    std::optional<std::string> requested_;
    std::string requester_;
};

} // namespace troupe
