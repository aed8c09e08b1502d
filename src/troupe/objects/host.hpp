#pragma once

#include "troupe/assets/object_tree.hpp"
#include "troupe/base/entity.hpp"
#include "troupe/objects/matrix.hpp"
#include "troupe/objects/modules.hpp"

#include <map>
#include <span>

namespace troupe {
class App;
class WarnOnce;
} // namespace troupe

namespace troupe::objects {

/// On whose behalf JavaScript runs.
struct Owner {
    Entity entity;
    /// As it last was, for when the entity has gone.
    std::string name;
    /// Of its module.
    std::string path;
    std::uint64_t random_state = 0;
};

/// The engine's side of glue/host.js.
class Host {
public:
    struct Image {
        std::shared_ptr<const ImageData> data;
        ObjectRevision revision;
    };

    /// What outlasts a context.
    struct Services {
        App& app;
        Sources& sources;
        WarnOnce& warnings;
        /// The last `ObjectRevision::id`.
        std::uint64_t& last_id;
    };

    /// Leaves the functions in a global, for the glue to take.
    Host(js::Engine& engine, Modules& modules, const Services& services);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    /// Null is nobody.
    void act_for(Owner* owner) { owner_ = owner != nullptr ? owner : &nobody_; }
    void warn_once(std::string_view message);
    [[nodiscard]] std::uint64_t new_id() const { return ++services_.last_id; }
    [[nodiscard]] Matrix world_matrix_of(Entity entity) const;
    /// Of a `ProjectImage`; null if there is no such slot.
    [[nodiscard]] const Image* image_at(double slot) const;

private:
    using Arguments = std::span<const js::Value, 2>;

    template <js::Value (Host::*function)(Arguments)>
    void offer(const js::Value& table, const char* name);
    [[nodiscard]] std::string_view entity_name() const;

    js::Value log(Arguments arguments);
    js::Value warn(Arguments arguments);
    js::Value now(Arguments arguments);
    js::Value random(Arguments arguments);
    js::Value timer_limit(Arguments arguments);
    js::Value world_matrix(Arguments arguments);
    js::Value decode(Arguments arguments);

    // In project_files.cpp.
    js::Value read_file(Arguments arguments);
    js::Value open_image(Arguments arguments);
    js::Value read_pixels(Arguments arguments);
    js::Value open_model(Arguments arguments);
    js::Value read_model(Arguments arguments);
    /// The file that a URL names, which the caller needs from now on.
    [[nodiscard]] std::string claim(const js::Value& url);
    template <class T>
    AssetHandle<T> loaded(AssetHandle<T> asset);
    [[nodiscard]] js::Value describe_image(const std::string& key, std::shared_ptr<const ImageData> image);

    js::Engine* engine_;
    Modules* modules_;
    Services services_;
    Owner nobody_;
    Owner* owner_ = &nobody_;

    std::vector<Image> images_;
    std::map<std::string, std::size_t> image_slots_;
};

} // namespace troupe::objects
