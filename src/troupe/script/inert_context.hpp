#pragma once

#include "troupe/base/random_stream.hpp"
#include "troupe/script/script_backend.hpp"
#include "troupe/world/scene.hpp"

namespace troupe::script {

/// The context of `props()`: it has no entity, and nothing done through it has an effect.
class InertContext final : public WorldContext {
public:
    InertContext(const App& app, const CallSite& site) : app_(&app), site_(&site) {}

    [[nodiscard]] double dt() const override { return app_->time().dt; }
    [[nodiscard]] double elapsed() const override { return app_->time().elapsed; }
    [[nodiscard]] bool is_fixed_step() const override { return false; }
    void charge(std::uint64_t operations) const override { site_->charge(operations); }

    [[nodiscard]] Entity entity() const override { return {}; }
    [[nodiscard]] std::uint64_t entity_index() const override { return 0; }
    [[nodiscard]] Transform transform() const override { return {}; }
    [[nodiscard]] Transform transform_as_found() const override { return {}; }
    void set_translation(Vec3 /*translation*/) override {}
    void set_rotation(Quat /*rotation*/) override {}
    void set_scale(Vec3 /*scale*/) override {}
    std::uint64_t random_bits() override { return random_bits_at(random_ += random_step); }
    void seed_random(std::uint64_t seed) override { random_ = seed; }
    void start_timer(std::string_view /*name*/, double /*seconds*/, bool /*repeats*/) override {}
    void stop_timer(std::string_view /*name*/) override {}
    [[nodiscard]] std::vector<std::string> timers_finished() const override { return {}; }
    void log(LogLevel /*level*/, std::string_view /*text*/) override {}

    void queue(Command /*command*/, std::size_t /*held_bytes*/) override {}
    Entity reserve_entity() override { return {chosen_id_bit}; }
    void despawn_self() override {}
    void send(std::optional<Who> /*target*/, std::string /*name*/, ScriptValue::Map /*args*/) override {}
    [[nodiscard]] std::uint64_t pass_stamp() const override { return 0; }

private:
    [[nodiscard]] const App& app() const override { return *app_; }
    [[nodiscard]] const void* find_component(std::type_index /*type*/) const override { return nullptr; }

    const App* app_;
    const CallSite* site_;
    std::uint64_t random_ = 0;
};

} // namespace troupe::script
