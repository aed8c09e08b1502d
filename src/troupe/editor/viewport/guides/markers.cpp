#include "troupe/editor/viewport/guides/markers.hpp"

#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/viewport/guides/wires.hpp"
#include "troupe/editor/viewport/paint.hpp"
#include "troupe/world/lights.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

namespace troupe::editor::viewport {
namespace {

constexpr std::size_t most_markers_of_a_kind = 64;
constexpr float marker_radius = 13;

struct MarkerKind {
    const std::type_info* component;
    const char* icon;
    ImU32 color;
};

constexpr std::array<MarkerKind, 4> marker_kinds{{{&typeid(Camera), icon::video, palette::text},
                                                  {&typeid(Sun), icon::sun, palette::light},
                                                  {&typeid(PointLight), icon::lightbulb, palette::light},
                                                  {&typeid(SpotLight), icon::flashlight, palette::light}}};

void add_frustum(const Wires& wires, const Camera& lens, float aspect, float short_depth) {
    const auto corner = [&](float depth) {
        const float half = height_in_sight(lens, depth) / 2;
        return Vec3{half * aspect, half, -depth};
    };
    // The far plane is seldom in sight, so a near part shows the shape of the picture, and which way is up.
    const Vec3 middle = corner(std::min(lens.near + short_depth, lens.far));
    const Vec3 peak{0, middle.y * 1.4F, middle.z};
    wires.frustum(corner(lens.near), middle);
    for (const float side : {-0.4F, 0.4F}) wires.line({middle.y * side, middle.y, middle.z}, peak);

    Wires faint = wires;
    faint.color.a *= 0.4F;
    faint.frustum(middle, corner(lens.far));
}

void add_cone(const Wires& wires, float range, float degrees) {
    const float angle = std::clamp(degrees, 0.0F, 180.0F) * degree;
    const Vec3 centre{0, 0, -range * std::cos(angle)};
    const Vec3 x{range * std::sin(angle), 0, 0};
    const Vec3 y{0, x.x, 0};
    wires.arc(centre, x, y);
    for (const Vec3 side : {x, y, -x, -y}) wires.line({}, centre + side);
}

void add_sunbeams(const Wires& wires, const Sun& sun, float reach) {
    const float level = std::cos(sun.elevation * degree);
    const Vec3 shine = -Vec3{std::sin(sun.azimuth * degree) * level, std::sin(sun.elevation * degree),
                             std::cos(sun.azimuth * degree) * level};
    const auto [first, second] = across(shine);
    const float radius = reach / 6;
    wires.arc({}, first * radius, second * radius);
    for (const Vec3 side : {first, second, -first, -second}) {
        wires.line(side * radius, (side * radius) + (shine * (reach * 0.7F)));
        wires.line(shine * reach, (shine * (reach * 0.88F)) + (side * (reach * 0.04F)));
    }
    wires.line({}, shine * reach);
}

} // namespace

Markers::Markers() {
    for (const MarkerKind& kind : marker_kinds) nearest_.emplace_back(*kind.component, most_markers_of_a_kind);
}

bool Markers::stands_for(const Scene& scene, Entity entity) {
    return std::ranges::any_of(marker_kinds,
                               [&](const MarkerKind& kind) { return scene.has(entity, *kind.component); });
}

void Markers::update(const Scene& scene, const Picture& picture, Vec3 focus) {
    shown_.clear();
    for (const auto& [kind, nearest] : std::views::zip(marker_kinds, nearest_)) {
        for (const Entity entity : nearest.update(scene, picture, focus)) {
            const std::optional<Pose> pose = pose_of(scene, entity);
            const std::optional<ImVec2> place = pose ? picture.project(pose->position) : std::nullopt;
            if (!place || !picture.contains(*place)) continue;
            const ImVec2 whole{std::round(place->x), std::round(place->y)};
            shown_.push_back({entity, kind.icon, kind.color, whole, picture.depth_of(pose->position)});
        }
    }
    std::ranges::stable_sort(shown_, std::greater{}, &Marker::depth);
}

Entity Markers::at(ImVec2 pointer) const {
    for (const Marker& marker : shown_ | std::views::reverse) {
        if (size_of(pointer - marker.place) <= px(marker_radius)) return marker.entity;
    }
    return {};
}

void Markers::paint(const Scene& scene, const Selection& selection, Entity hovered) const {
    const ui::Scope scope{"marker"};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float radius = px(marker_radius);
    for (const Marker& marker : shown_) {
        list.AddCircleFilled(marker.place, radius, with_alpha(palette::chrome, marker.entity == hovered ? 0.9F : 0.6F));
        if (selection.contains(marker.entity)) list.AddCircle(marker.place, radius, palette::outline, 0, px(2));
        ui::paint_icon(marker.place, marker.icon, marker.color);
        const ImVec2 half{radius, radius};
        ui::mark(scene.name_of(marker.entity), marker.place - half, marker.place + half);
    }
}

void add_marker_guides(std::vector<GuideLine>& lines, const Scene& scene, Entity entity, const Picture& picture,
                       float aspect) {
    const std::optional<Pose> pose = Markers::stands_for(scene, entity) ? pose_of(scene, entity) : std::nullopt;
    if (!pose) return;
    // For what has no size of its own.
    const float reach = std::abs(picture.metres_per_pixel(pose->position)) * px(150);
    const Color light = guide_color(palette::light);

    if (const auto* lens = scene.get<Camera>(entity)) {
        add_frustum({lines, *pose, guide_color(palette::text)}, *lens, aspect, reach * 0.7F);
    }
    if (const auto* sun = scene.get<Sun>(entity)) add_sunbeams({lines, {pose->position}, light}, *sun, reach);
    if (const auto* bulb = scene.get<PointLight>(entity)) Wires{lines, {pose->position}, light}.sphere(bulb->range);
    if (const auto* spot = scene.get<SpotLight>(entity)) {
        add_cone({lines, *pose, light}, spot->range, spot->outer_angle);
        add_cone({lines, *pose, guide_color(with_alpha(palette::light, 0.4F))}, spot->range, spot->inner_angle);
    }
}

} // namespace troupe::editor::viewport
