#include "troupe/api/declarations.hpp"
#include "troupe/api/turn.hpp"
#include "troupe/script/group_lanes.hpp"

#include <limits>

namespace troupe::api {
namespace {

using script::GroupLanes;
using script::TransformPart;
using vm::LaneCall;
using vm::Type;

template <TransformPart Part>
Vec3 get_part(EntityContext& self) {
    return Part == TransformPart::Translation ? self.transform().translation : self.transform().scale;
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

constexpr Vec3 replace(Vec3 /*old*/, Vec3 given) {
    return given;
}

constexpr Vec3 add(Vec3 old, Vec3 given) {
    return old + given;
}

/// Sets a part to `Combine(old, given)`, where the vector is given whole or as three numbers.
template <TransformPart Part, Vec3 (*Combine)(Vec3, Vec3)>
struct VectorEdit {
    static void by_vector(EntityContext& self, Vec3 given) {
        const Vec3 result = Combine(get_part<Part>(self), given);
        if constexpr (Part == TransformPart::Translation) {
            self.set_translation(result);
        } else {
            self.set_scale(result);
        }
    }

    static void by_numbers(EntityContext& self, float x, float y, float z) { by_vector(self, {x, y, z}); }

    static void by_vector_in_lanes(LaneCall& call) {
        const vm::Lanes<Vec3> given = call.operand<Vec3>(0);
        GroupLanes::of(call).edit<Part>(call, [&](std::size_t lane, Vec3 old) { return Combine(old, given[lane]); });
    }

    static void by_numbers_in_lanes(LaneCall& call) {
        const vm::Lanes<double> x = call.operand<double>(0);
        const vm::Lanes<double> y = call.operand<double>(1);
        const vm::Lanes<double> z = call.operand<double>(2);
        GroupLanes::of(call).edit<Part>(call, [&](std::size_t lane, Vec3 old) {
            return Combine(old,
                           {static_cast<float>(x[lane]), static_cast<float>(y[lane]), static_cast<float>(z[lane])});
        });
    }

    static void declare(ScriptApi& api, std::string_view name, std::string_view documentation) {
        api.function(name, {"v"}, documentation, by_vector,
                     {{Type::Vec3}, Type::Unit, vm::lane_kernels<by_vector_in_lanes>()});
        api.function(name, {"x", "y", "z"}, documentation, by_numbers,
                     {{Type::Float, Type::Float, Type::Float}, Type::Unit, vm::lane_kernels<by_numbers_in_lanes>()});
    }
};

template <Axis About>
void rotate(EntityContext& self, double angle) {
    self.set_rotation(turned<About>(self.transform().rotation, angle));
}

template <Axis About>
void rotate_in_lanes(LaneCall& call) {
    const vm::Lanes<double> angle = call.operand<double>(0);
    GroupLanes::of(call).edit<TransformPart::Rotation>(call, [&](std::size_t lane, Quat old) {
        auto [q, ok] = turned_near<About>(old, angle[lane]);
        // A NaN leaves the lane to the interpreter.
        return Quat{q.x, q.y, q.z, ok ? q.w : std::numeric_limits<float>::quiet_NaN()};
    });
}

template <Axis About>
void declare_rotate(ScriptApi& api, std::string_view name, std::string_view documentation) {
    api.function(name, {"angle"}, documentation, rotate<About>,
                 {{Type::Float}, Type::Unit, vm::lane_kernels<rotate_in_lanes<About>>()});
}

} // namespace

void declare_transforms(ScriptApi& api) {
    using enum TransformPart;
    declare_getter<Translation>(api, "position", "The entity's translation, with this call's edits.");
    VectorEdit<Translation, replace>::declare(api, "set_position", "Sets the translation.");
    VectorEdit<Translation, add>::declare(api, "translate", "Moves along the parent's axes.");
    declare_getter<Scale>(api, "scale", "The entity's scale, with this call's edits.");
    VectorEdit<Scale, replace>::declare(api, "set_scale", "Sets the scale.");
    declare_rotate<Axis::X>(api, "rotate_x", "Turns about the parent's X axis, in radians.");
    declare_rotate<Axis::Y>(api, "rotate_y", "Turns about the parent's Y axis, in radians.");
    declare_rotate<Axis::Z>(api, "rotate_z", "Turns about the parent's Z axis, in radians.");
}

} // namespace troupe::api
