#include "troupe/animation/clip_set_builder.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/reflect/access.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/reflect/type_registry.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace troupe::animation {
namespace {

using ron::Value;

constexpr Easing step{Easing::Shape::Step};

/// Where the parts of a transform lie in a pose, from its first place.
constexpr std::array<std::string_view, 7> transform_channels{
    "Transform.translation.x", "Transform.translation.y", "Transform.translation.z", "Transform.rotation",
    "Transform.scale.x",       "Transform.scale.y",       "Transform.scale.z"};
constexpr std::size_t rotation_place = 3;
constexpr std::size_t scale_place = 7;

std::unexpected<ReadProblem> bad(const Value& value, std::string message, std::string hint = {}) {
    return std::unexpected{ReadProblem{ReadProblem::Kind::BadValue, value.span(), std::move(message), std::move(hint)}};
}

bool is_number(const Value& value) {
    return value.as_double().has_value();
}

bool is_number(const TypeInfo& type) {
    return type.kind == TypeKind::Float || type.kind == TypeKind::Signed || type.kind == TypeKind::Unsigned;
}

bool is_sequence(const Value& value) {
    return (value.kind() == ron::Kind::Tuple || value.kind() == ron::Kind::List) && !value.items().empty();
}

/// Scripts may leave out a colour's alpha too.
bool has_all_parts(const TypeInfo& type, const Value& value) {
    const std::size_t count = value.items().size();
    return count == type.fields.size() || (count == 3 && type.fields.size() == 4 && type.fields.back().name == "a");
}

std::expected<void, ReadProblem> read_as(const TypeInfo& type, void* object, const Value& value) {
    const ReadProblems problems = type.read(object, value);
    if (problems.empty()) return {};
    return std::unexpected{problems.front()};
}

std::expected<void, ReadProblem> add_rotation(const TypeInfo& type, const Value& value, Curve& curve) {
    const bool is_angles = value.items().size() == 3;
    if (!is_angles && value.items().size() != 4 && value.entries().empty()) {
        return bad(value, "a rotation is three angles in degrees, or the four parts of a quaternion",
                   "write it as `(0, 90, 0)`");
    }
    const Curve::Kind kind = is_angles ? Curve::Kind::Angles : Curve::Kind::Quaternions;
    if (!curve.values.empty() && kind != curve.kind) return bad(value, "a track cannot mix angles with quaternions");
    curve.kind = kind;
    curve.width = is_angles ? 3 : 4;
    if (is_angles) {
        for (const Value& angle : value.items()) curve.values.push_back(angle.as_float().value_or(NAN));
        return {};
    }
    Quat rotation;
    // Otherwise `(x: 0, y: 90, z: 0)` would pass for a quaternion.
    if (!value.entries().empty() && value.find("w") == nullptr) {
        return bad(value, "a quaternion needs its `w`", "write angles in degrees without names, as in `(0, 90, 0)`");
    }
    return read_as(type, &rotation, value).transform([&] {
        curve.values.resize(curve.values.size() + 4);
        put_rotation(unit_length(rotation), &curve.values[curve.values.size() - 4]);
    });
}

template <class T>
void add_model_curve(const ModelCurve<T>& keys, std::size_t place, Clip& clip) {
    if (keys.times.empty()) return;
    Curve curve{.place = place,
                .width = 3,
                .times = {keys.times.begin(), keys.times.end()},
                .easings = {keys.steps ? step : Easing{}}};
    for (const T& value : keys.values) {
        if constexpr (std::is_same_v<T, Quat>) {
            const Quat unit = unit_length(value);
            curve.kind = Curve::Kind::Quaternions;
            curve.width = 4;
            curve.values.insert(curve.values.end(), {unit.x, unit.y, unit.z, unit.w});
        } else {
            curve.values.insert(curve.values.end(), {value.x, value.y, value.z});
        }
    }
    clip.curves.push_back(std::move(curve));
}

} // namespace

ClipSetBuilder::ClipSetBuilder(const TypeRegistry& types, std::shared_ptr<const ModelData> model) : types_(types) {
    set_.model = std::move(model);
    if (!set_.model) return;
    const std::vector<ModelNode>& nodes = set_.model->nodes;
    for (std::size_t index = 0; index < nodes.size(); ++index) nodes_.emplace(nodes[index].name, index);
    set_.is_rigid = std::ranges::count_if(nodes, [](const ModelNode& node) { return !node.parent; }) == 1 &&
                    std::ranges::all_of(set_.model->parts, [](const ModelPart& part) { return part.joints.empty(); });
}

ClipSetBuilder::Owner ClipSetBuilder::owner_named(const std::string& name) const {
    const auto node = nodes_.find(name);
    return {name, node != nodes_.end() ? std::optional{node->second} : std::nullopt};
}

Target& ClipSetBuilder::target_of(Owner owner, const TypeInfo& component) {
    const bool is_transform = component.id == typeid(Transform);
    if (!is_transform) owner.node.reset();
    const auto [known, is_new] = targets_.try_emplace({owner.name, owner.node, component.name}, set_.targets.size());
    if (!is_new) return set_.targets[known->second];

    Target& target = set_.targets.emplace_back(std::move(owner.name), &component, owner.node);
    // All at once and in order, so that one curve of a model's can fill a whole vector.
    for (std::size_t index = 0; is_transform && index < transform_channels.size(); ++index) {
        const Channel::Kind kind = index == rotation_place ? Channel::Kind::Rotation : Channel::Kind::Number;
        std::ignore = place_of(target, FieldPath::find(types_, transform_channels[index]).value(), kind);
    }
    return target;
}

std::optional<std::size_t> ClipSetBuilder::place_of(Target& target, const FieldPath& field, Channel::Kind kind) {
    const auto index = static_cast<std::size_t>(&target - set_.targets.data());
    const auto [known, is_new] = channels_.try_emplace({index, field.path}, target.channels.size());
    if (is_new) {
        const bool is_plain = kind == Channel::Kind::Rotation || (field.type && field.type->kind == TypeKind::Float);
        target.channels.push_back(
            {kind, set_.pose_size, field.path, field.type, is_plain ? field.offset : std::nullopt});
        set_.pose_size += target.channels.back().width();
    }
    const Channel& channel = target.channels[known->second];
    return channel.kind == kind ? std::optional{channel.place} : std::nullopt;
}

void ClipSetBuilder::add(std::string name, const ModelData& model, const ModelClip& clip) {
    Clip made{.name = std::move(name), .length = clip.seconds};
    for (const ModelTrack& track : clip.tracks) {
        const std::string& node = model.nodes[track.node].name;
        const Owner owner = &model == set_.model.get() ? Owner{node, track.node} : owner_named(node);
        const std::size_t first = target_of(owner, *types_.find<Transform>()).channels.front().place;
        add_model_curve(track.translation, first, made);
        add_model_curve(track.rotation, first + rotation_place, made);
        add_model_curve(track.scale, first + scale_place, made);
    }
    set_.clips.push_back(std::move(made));
}

Diagnostics ClipSetBuilder::add(std::string name, const AnimationClip& clip) {
    Diagnostics problems = clip.problems;
    Clip made{.name = std::move(name), .length = clip.length, .markers = clip.markers};
    for (const AnimationClip::Track& track : clip.tracks) {
        const std::size_t curves_before = made.curves.size();
        Outcome added = add_track(track, made);
        if (added) continue;
        made.curves.resize(curves_before);
        if (added.error().span == Span{}) added.error().span = track.span;
        problems.push_back(added.error().locate(*clip.file));
    }
    set_.clips.push_back(std::move(made));
    return problems;
}

ClipSetBuilder::Outcome ClipSetBuilder::add_track(const AnimationClip::Track& track, Clip& clip) {
    return FieldPath::find(types_, track.field).and_then([&](const FieldPath& field) {
        std::vector<KeyPart> keys;
        keys.reserve(track.keys.size());
        for (const AnimationClip::Key& key : track.keys) keys.push_back({&key, &key.value});
        Target& target = target_of(track.target.empty() ? Owner{} : owner_named(track.target), *field.component);
        return add_curves(target, field, keys, clip);
    });
}

ClipSetBuilder::Outcome ClipSetBuilder::add_curves(Target& target, const FieldPath& field,
                                                   std::span<const KeyPart> keys, Clip& clip) {
    const auto all_are = [&](auto test) { return std::ranges::all_of(keys, test, &KeyPart::value); };
    // An option that is ever `None` has nothing to blend.
    const FieldPath plain =
        all_are([](const Value* value) { return value->kind() != ron::Kind::None; }) ? field.unwrapped() : field;
    const TypeInfo* type = plain.type;
    const bool is_untyped = type == nullptr || type->kind == TypeKind::Raw;

    Channel::Kind kind = Channel::Kind::Constant;
    if (is_untyped ? all_are([](const Value* value) { return is_number(*value); }) : is_number(*type)) {
        kind = Channel::Kind::Number;
    } else if (!is_untyped && type->id == typeid(Quat)) {
        kind = Channel::Kind::Rotation;
    } else if (is_untyped ? all_are([](const Value* value) { return is_sequence(*value) && value->name().empty(); })
                          : type->kind == TypeKind::Struct || type->kind == TypeKind::Array) {
        return add_parts(target, plain, keys, clip);
    }

    Curve curve;
    for (const auto& [key, value] : keys) {
        if (Outcome added = add_key(kind == Channel::Kind::Constant ? field : plain, kind, *value, curve); !added)
            return added;
        curve.times.push_back(key->time);
        curve.easings.push_back(kind == Channel::Kind::Constant ? step : key->easing);
    }
    const std::optional<std::size_t> place = place_of(target, plain, kind);
    if (!place) return bad(*keys.front().value, "another track keys this field with another kind of value");
    curve.place = *place;
    clip.curves.push_back(std::move(curve));
    return {};
}

ClipSetBuilder::Outcome ClipSetBuilder::add_parts(Target& target, const FieldPath& field, std::span<const KeyPart> keys,
                                                  Clip& clip) {
    const TypeInfo* type = field.type != nullptr && field.type->kind != TypeKind::Raw ? field.type : nullptr;
    std::map<std::string, std::pair<FieldPath, std::vector<KeyPart>>> parts;
    for (const auto& [key, value] : keys) {
        std::vector<std::pair<std::string, const Value*>> given;
        for (const Value& item : value->items()) given.emplace_back(std::to_string(given.size()), &item);
        for (const ron::Entry& entry : value->entries()) given.emplace_back(entry.key.text(), &entry.value);
        const bool is_plainly_right = type == nullptr || !value->entries().empty() ||
                                      (is_sequence(*value) && type->positional && has_all_parts(*type, *value));
        if (!is_plainly_right) {
            if (Outcome read = read_as(*type, Object{*type}.data(), *value); !read) return read;
        }
        for (const auto& [name, item] : given) {
            std::expected<FieldPath, ReadProblem> part = field.enter(name);
            if (!part) {
                part.error().span = value->span();
                return std::unexpected{std::move(part.error())};
            }
            auto& [path, part_keys] = parts[part->path];
            path = *part;
            part_keys.push_back({key, item});
        }
    }
    for (const auto& [name, part] : parts) {
        if (Outcome added = add_curves(target, part.first, part.second, clip); !added) return added;
    }
    return {};
}

ClipSetBuilder::Outcome ClipSetBuilder::add_key(const FieldPath& field, Channel::Kind kind, const Value& value,
                                                Curve& curve) {
    if (kind == Channel::Kind::Constant) {
        curve.values.push_back(static_cast<double>(set_.constants.size()));
        set_.constants.push_back(value);
        return field.type != nullptr ? read_as(*field.type, Object{*field.type}.data(), value) : Outcome{};
    }
    const auto first = static_cast<std::ptrdiff_t>(curve.values.size());
    if (kind == Channel::Kind::Rotation) {
        if (Outcome added = add_rotation(*field.type, value, curve); !added) return added;
    } else if (!is_number(value)) {
        return bad(value, std::format("expected a number for `{}`, found {}", field.path, ron::describe(value.kind())));
    } else {
        const bool is_narrow = field.type != nullptr && field.type->id == typeid(float);
        curve.values.push_back(is_narrow && !value.as_float() ? unkeyed : *value.as_double());
    }
    if (std::all_of(curve.values.begin() + first, curve.values.end(), [](double x) { return std::isfinite(x); }))
        return {};
    return bad(value, "a key must be made of finite numbers");
}

} // namespace troupe::animation
