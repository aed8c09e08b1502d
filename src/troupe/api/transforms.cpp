#include "troupe/api/declarations.hpp"
#include "troupe/script/group_lanes.hpp"
#include "troupe/script/rotations.hpp"

#include <array>
#include <limits>

namespace troupe::api {
namespace {

using script::GroupLanes;
using script::TransformPart;
using vm::LaneCall;
using vm::Type;

template <TransformPart Part>
Vec3 get_part(const EntityContext& self) {
    return script::part_of<Part>(self.transform());
}

template <TransformPart Part>
void get_part_in_lanes(LaneCall& call) {
    const vm::Lanes<Vec3> result = call.operand<Vec3>(0);
    GroupLanes::of(call).read<Part>([&](std::size_t lane, Vec3 value) { result.set(lane, value); });
}

template <TransformPart Part>
void declare_getter(ScriptApi& api, std::string_view name, std::string_view documentation) {
    api.function(name, {}, documentation, get_part<Part>,
                 {{}, Type::Vec3, vm::lane_kernels<get_part_in_lanes<Part>>()});
}

/// A NaN leaves the lane to the interpreter.
Quat or_nan(vm::Checked<Quat> checked) {
    auto [q, ok] = checked;
    return {q.x, q.y, q.z, ok ? q.w : std::numeric_limits<float>::quiet_NaN()};
}

// An edit is made by a vector. Its `in_lanes` takes `given(lane)`.

template <TransformPart Part, bool Adds>
struct PartEdit {
    static void run(EntityContext& self, Vec3 given) {
        const Vec3 result = Adds ? get_part<Part>(self) + given : given;
        if constexpr (Part == TransformPart::Translation) {
            self.set_translation(result);
        } else {
            self.set_scale(result);
        }
    }

    static void in_lanes(LaneCall& call, const auto& given) {
        GroupLanes::of(call).edit<Part>(call, [&](std::size_t lane, Vec3 old) {
            if constexpr (Adds) return old + given(lane);
            return given(lane);
        });
    }
};

struct SetRotation {
    static void run(EntityContext& self, Vec3 degrees) { self.set_rotation(from_euler(degrees)); }

    static void in_lanes(LaneCall& call, const auto& given) {
        GroupLanes::of(call).edit<TransformPart::Rotation>(
            call, [&](std::size_t lane, Quat /*old*/) { return or_nan(from_euler_near(given(lane))); });
    }
};

struct Rotate {
    static void run(EntityContext& self, Vec3 degrees) {
        self.set_rotation(turned_by_euler(self.transform().rotation, degrees));
    }

    static void in_lanes(LaneCall& call, const auto& given) {
        GroupLanes::of(call).edit<TransformPart::Rotation>(
            call, [&](std::size_t lane, Quat old) { return or_nan(turned_by_euler_near(old, given(lane))); });
    }
};

struct LookAt {
    static void run(EntityContext& self, Vec3 target) {
        const Transform transform = self.transform();
        self.set_rotation(facing(transform.rotation, transform.translation, target));
    }

    static void in_lanes(LaneCall& call, const auto& given) {
        alignas(64) std::array<std::array<float, vm::lane_count>, 3> columns;
        vm::Lanes<Vec3> eye{columns[0].data(), columns[1].data(), columns[2].data()};
        GroupLanes& group = GroupLanes::of(call);
        group.read<TransformPart::Translation>([&](std::size_t lane, Vec3 position) { eye.set(lane, position); });
        group.edit<TransformPart::Rotation>(
            call, [&](std::size_t lane, Quat old) { return facing(old, eye[lane], given(lane)); });
    }
};

template <class Edit>
void by_vector_in_lanes(LaneCall& call) {
    const vm::Lanes<Vec3> given = call.operand<Vec3>(0);
    Edit::in_lanes(call, [&](std::size_t lane) { return given[lane]; });
}

template <class Edit>
void by_numbers_in_lanes(LaneCall& call) {
    const vm::Lanes<double> x = call.operand<double>(0);
    const vm::Lanes<double> y = call.operand<double>(1);
    const vm::Lanes<double> z = call.operand<double>(2);
    Edit::in_lanes(call, [&](std::size_t lane) {
        return Vec3{static_cast<float>(x[lane]), static_cast<float>(y[lane]), static_cast<float>(z[lane])};
    });
}

/// Three numbers would serve as the vector anyway, but not in lanes.
template <class Edit>
void declare_edit(ScriptApi& api, std::string_view name, std::string_view documentation) {
    api.function(name, {"v"}, documentation, Edit::run,
                 {{Type::Vec3}, Type::Unit, vm::lane_kernels<by_vector_in_lanes<Edit>>()});
    api.function(name, {"x", "y", "z"}, documentation,
                 [](EntityContext& self, float x, float y, float z) { Edit::run(self, {x, y, z}); },
                 {{Type::Float, Type::Float, Type::Float}, Type::Unit, vm::lane_kernels<by_numbers_in_lanes<Edit>>()});
}

void scale_uniformly_in_lanes(LaneCall& call) {
    const vm::Lanes<double> factor = call.operand<double>(0);
    PartEdit<TransformPart::Scale, false>::in_lanes(call, [&](std::size_t lane) {
        const auto part = static_cast<float>(factor[lane]);
        return Vec3{part, part, part};
    });
}

template <Vec3 (*Aspect)(Quat)>
void of_rotation_in_lanes(LaneCall& call) {
    const vm::Lanes<Vec3> result = call.operand<Vec3>(0);
    GroupLanes::of(call).read<TransformPart::Rotation>(
        [&](std::size_t lane, Quat rotation) { result.set(lane, Aspect(rotation)); });
}

template <Axis About>
void rotate(EntityContext& self, double angle) {
    self.set_rotation(turned<About>(self.transform().rotation, angle));
}

template <Axis About>
void rotate_in_lanes(LaneCall& call) {
    const vm::Lanes<double> angle = call.operand<double>(0);
    GroupLanes::of(call).edit<TransformPart::Rotation>(
        call, [&](std::size_t lane, Quat old) { return or_nan(turned_near<About>(old, angle[lane])); });
}

template <Axis About>
void declare_rotate(ScriptApi& api, std::string_view name, std::string_view documentation) {
    api.function(name, {"angle"}, documentation, rotate<About>,
                 {{Type::Float}, Type::Unit, vm::lane_kernels<rotate_in_lanes<About>>()});
}

} // namespace

void declare_transforms(ScriptApi& api) {
    using enum TransformPart;
    api.section("Transform");
    declare_getter<Translation>(api, "position", "The entity's translation, with this call's edits.");
    declare_edit<PartEdit<Translation, false>>(api, "set_position", "Sets the translation.");
    declare_edit<PartEdit<Translation, true>>(api, "translate", "Moves along the parent's axes.");
    declare_getter<Scale>(api, "scale", "The entity's scale, with this call's edits.");
    declare_edit<PartEdit<Scale, false>>(api, "set_scale", "Sets the scale.");
    api.function("set_scale_uniform", {"s"}, "Sets the scale to `s` on every axis.",
                 [](EntityContext& self, float factor) { self.set_scale({factor, factor, factor}); },
                 {{Type::Float}, Type::Unit, vm::lane_kernels<scale_uniformly_in_lanes>()});
    api.function("rotation", {}, "The entity's pitch, yaw and roll in degrees, with this call's edits.",
                 [](const EntityContext& self) { return euler_degrees_of(self.transform().rotation); },
                 {{}, Type::Vec3, vm::lane_kernels<of_rotation_in_lanes<euler_degrees_of>>()});
    api.function("forward", {}, "The entity's -Z axis in its parent's space, with this call's edits.",
                 [](const EntityContext& self) { return forward_of(self.transform().rotation); },
                 {{}, Type::Vec3, vm::lane_kernels<of_rotation_in_lanes<forward_of>>()});
    declare_edit<SetRotation>(api, "set_rotation",
                              "Sets the orientation, in Euler degrees: yaw (Y), then pitch (X), then roll (Z).");
    declare_edit<Rotate>(api, "rotate", "Turns about the entity's own axes, in Euler degrees.");
    declare_edit<LookAt>(api, "look_at",
                         "Points -Z at a position in the parent's space, with +Y up, unless the entity is there.");
    declare_rotate<Axis::X>(api, "rotate_x", "Turns about the parent's X axis, in radians.");
    declare_rotate<Axis::Y>(api, "rotate_y", "Turns about the parent's Y axis, in radians.");
    declare_rotate<Axis::Z>(api, "rotate_z", "Turns about the parent's Z axis, in radians.");
}

} // namespace troupe::api
