#pragma once

#include "troupe/assets/image_data.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/entity.hpp"
#include "troupe/ron/value.hpp"

#include <cstdint>
#include <expected>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace troupe {
class App;
struct TypeInfo;
} // namespace troupe

namespace troupe::control {

template <class T = void>
using Outcome = std::expected<T, Diagnostic>;

enum class RunState : std::uint8_t { Stopped, Playing, Paused };

/// Whether the next frame's input goes to a recording, or comes from one.
enum class Tape : std::uint8_t { None, Recording, Replaying };

struct Overview {
    bool is_editor = false;
    std::filesystem::path root;
    /// From the root: the scene or the lone script.
    std::string scene;
    bool is_modified = false;
    /// Why the scene is not shown.
    std::optional<Diagnostic> error;
};

/// As `TypeInfo::set`. For the whole component, it is added if need be, and `None` removes it.
struct Assignment {
    const TypeInfo* component = nullptr;
    std::string field;
    ron::Value value;

    [[nodiscard]] bool removes() const { return field.empty() && value.kind() == ron::Kind::None; }
};

struct Newcomer {
    std::string prefab;
    Entity parent;
    /// Made to the new entity, in order.
    std::vector<Assignment> assignments;
};

/// What the control protocol drives: a game, or the editor. A change that fails changes nothing.
class Stage {
public:
    virtual ~Stage() = default;

    /// Called before each request. If it fails, nothing else is.
    virtual Outcome<> prepare() { return {}; }

    /// It may be another after `prepare`, `play`, `stop` or `run_frame`.
    [[nodiscard]] virtual App& app() = 0;
    [[nodiscard]] virtual RunState state() = 0;
    /// How many the game has run.
    [[nodiscard]] virtual std::uint64_t frame() = 0;
    [[nodiscard]] virtual Overview overview() = 0;
    [[nodiscard]] virtual Tape tape() { return Tape::None; }

    /// From `Stopped` it starts at frame 0. It runs no frame itself.
    virtual Outcome<> play() = 0;
    virtual void pause() = 0;
    virtual void stop() = 0;
    /// Only while paused.
    virtual void run_frame() = 0;
    /// Takes in the files that have changed, with no frame run, and gives their paths.
    virtual Outcome<std::vector<std::string>> reload() = 0;
    /// The game's view.
    virtual Outcome<ImageData> capture(std::uint32_t width, std::uint32_t height) = 0;

    virtual Outcome<> set(Entity entity, const Assignment& assignment) = 0;
    virtual Outcome<Entity> spawn(const Newcomer& newcomer) = 0;
    virtual Outcome<> despawn(Entity entity) = 0;
    /// Both give the name of the edit.
    virtual Outcome<std::string> undo() = 0;
    virtual Outcome<std::string> redo() = 0;
    virtual Outcome<> save() = 0;
};

} // namespace troupe::control
