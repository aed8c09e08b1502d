#pragma once

#include "troupe/animation/clip_file.hpp"
#include "troupe/animation/clip_set.hpp"
#include "troupe/animation/field_path.hpp"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>

namespace troupe::animation {

/// Puts clips from files and models on common channels. A struct is keyed as its parts, so that a clip of
/// `translation` blends with one of `translation.y`.
class ClipSetBuilder {
public:
    /// `model` is the entity's own, or null.
    ClipSetBuilder(const TypeRegistry& types, std::shared_ptr<const ModelData> model);

    /// Gives the file's problems, and why any track that does not suit its field was left out.
    Diagnostics add(std::string name, const AnimationClip& clip);
    /// The nodes of any other model than the entity's own are matched by name.
    void add(std::string name, const ModelData& model, const ModelClip& clip);

    [[nodiscard]] ClipSet finish() && { return std::move(set_); }

private:
    struct Owner {
        std::optional<std::string> name;
        std::optional<std::size_t> node;
    };
    /// A key, and the part of its value that is for one field.
    struct KeyPart {
        const AnimationClip::Key* key = nullptr;
        const ron::Value* value = nullptr;
    };
    using Outcome = std::expected<void, ReadProblem>;

    [[nodiscard]] Owner owner_named(const std::string& name) const;
    [[nodiscard]] Target& target_of(Owner owner, const TypeInfo& component);
    [[nodiscard]] std::optional<std::size_t> place_of(Target& target, const FieldPath& field, Channel::Kind kind);

    Outcome add_track(const AnimationClip::Track& track, Clip& clip);
    Outcome add_curves(Target& target, const FieldPath& field, std::span<const KeyPart> keys, Clip& clip);
    Outcome add_parts(Target& target, const FieldPath& field, std::span<const KeyPart> keys, Clip& clip);
    Outcome add_key(const FieldPath& field, Channel::Kind kind, const ron::Value& value, Curve& curve);

    const TypeRegistry& types_;
    ClipSet set_;
    std::map<std::string, std::size_t> nodes_;
    /// Indices into the set's targets, and into a target's channels.
    std::map<std::tuple<std::optional<std::string>, std::optional<std::size_t>, std::string>, std::size_t> targets_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> channels_;
};

} // namespace troupe::animation
