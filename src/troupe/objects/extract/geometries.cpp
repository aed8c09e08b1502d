#include "troupe/objects/extract/geometries.hpp"

#include "troupe/objects/extract/numbers.hpp"

#include <format>

namespace troupe::objects {

using js::Value;
using Range = GeometryMirror::Range;

template <class Plain>
void Geometries::refresh(BufferMirror<Plain>& buffer) {
    const Keys& keys = reader_->keys;
    // An interleaved attribute has no version of its own.
    Value version = buffer.source[keys.version];
    if (JS_IsUndefined(version.raw()) != 0) version = buffer.source[keys.data][keys.version];
    const double number = version.to_number(0);
    Value array = buffer.source[keys.array];
    if (buffer.plain && number == buffer.version && array.identity() == buffer.array.identity()) return;

    if (!array.is_object()) reader_->engine.raise("BadGeometry", "an attribute must be a `THREE.BufferAttribute`");
    auto plain = std::make_shared<Plain>();
    copy(buffer, array, *plain);
    if (buffer.revision.id == 0) buffer.revision.id = reader_->host.new_id();
    ++buffer.revision.version;
    plain->revision = buffer.revision;
    buffer.plain = std::move(plain);
    buffer.array = std::move(array);
    buffer.version = number;
    ++reader_->buffers_copied;
}

void Geometries::copy(AttributeMirror& buffer, const Value& array, ObjectAttribute& plain) const {
    constexpr std::size_t widest = 16;
    const Value& source = buffer.source;
    const std::size_t width = plain.width = std::max(count_within(source["itemSize"].to_number(1), widest), 1U);
    const std::size_t stride =
        std::max<std::size_t>(count_within(source["data"]["stride"].to_number(0), UINT16_MAX), width);
    const std::size_t offset = count_within(source["offset"].to_number(0), UINT16_MAX);
    const double stated = source["count"].to_number(0);
    const bool is_normalized = source["normalized"].is_true();

    const js::Elements elements = array.elements();
    const std::size_t room = elements.count < offset + width ? 0 : ((elements.count - offset - width) / stride) + 1;
    const std::size_t count = count_within(stated, room);
    buffer.charge.take(reader_->engine, count * width * sizeof(float));
    plain.values.resize(count * width);
    bool is_finite = true;
    with_numbers(elements, false, [&](const auto& numbers) {
        float* next = plain.values.data();
        for (std::size_t first = offset; first < offset + (count * stride); first += stride) {
            for (std::size_t at = first; at < first + width; ++at) {
                const double number = is_normalized ? numbers.normalized(at) : numbers[at];
                is_finite = is_finite && fits_float(number);
                *next++ = fits_float(number) ? static_cast<float>(number) : 0;
            }
        }
    });
    if (!is_finite) reader_->host.warn_once("a geometry or instance has numbers that are not finite, so 0 is used");
}

void Geometries::copy(BufferMirror<ObjectIndices>& buffer, const Value& array, ObjectIndices& plain) const {
    const js::Elements elements = array.elements();
    buffer.charge.take(reader_->engine, elements.count * sizeof(std::uint32_t));
    plain.values.resize(elements.count);
    with_numbers(elements, false, [&](const auto& numbers) {
        for (std::size_t at = 0; at < elements.count; ++at) plain.values[at] = count_within(numbers[at], UINT32_MAX);
    });
    buffer.reach = plain.values.empty() ? 0 : std::uint64_t{std::ranges::max(plain.values)} + 1;
}

std::shared_ptr<const ObjectAttribute> Geometries::read(std::shared_ptr<AttributeMirror>& slot, const Value& value) {
    attributes_.hold(*reader_, slot, value);
    if (!slot) return nullptr;
    refresh(*slot);
    return slot->plain;
}

void Geometries::read(std::shared_ptr<GeometryMirror>& slot, const Value& value) {
    geometries_.hold(*reader_, slot, value);
    if (!slot || slot->pass == reader_->pass) return;
    const Keys& keys = reader_->keys;
    const Value attributes = value[keys.attributes];

    ObjectGeometry plain;
    const auto attribute = [&](std::size_t index, JSAtom key, std::string_view name) {
        std::shared_ptr<const ObjectAttribute> found = read(slot->attributes[index], attributes[key]);
        if (!found || (index > 0 && !plain.positions)) return decltype(found){};
        const bool is_short = plain.positions && found->count() < plain.positions->count();
        if (!is_short && found->width >= 2 && found->width <= 4) return found;
        reader_->host.warn_once(
            std::format("a geometry's `{}` is left out, as it does not have 2 to 4 numbers for each vertex", name));
        return decltype(found){};
    };
    plain.positions = attribute(0, keys.position, "position");
    plain.normals = attribute(1, keys.normal, "normal");
    plain.uvs = attribute(2, keys.uv, "uv");
    plain.colors = attribute(3, keys.color, "color");

    std::size_t items = plain.positions ? plain.positions->count() : 0;
    indices_.hold(*reader_, slot->indices, value[keys.index]);
    if (slot->indices) {
        refresh(*slot->indices);
        const bool is_in_range = slot->indices->reach <= items;
        if (is_in_range) plain.indices = slot->indices->plain;
        if (!is_in_range) reader_->host.warn_once("a geometry is not drawn, as it has an index past its last vertex");
        items = is_in_range ? plain.indices->values.size() : 0;
    }
    slot->range = within({.count = static_cast<std::uint32_t>(items)}, value[keys.draw_range]);
    publish(slot->plain, plain);
    slot->pass = reader_->pass;
}

Range Geometries::within(Range whole, const Value& part) const {
    const std::size_t last = whole.first + whole.count;
    const double start = part[reader_->keys.start].to_number(0);
    const double count = part[reader_->keys.count].to_number(static_cast<double>(last));
    const std::uint32_t first = std::max(count_within(start, last), whole.first);
    return {.first = first, .count = std::max(count_within(start + count, last), first) - first};
}

std::vector<Range> Geometries::groups_of(const GeometryMirror& geometry) const {
    const Keys& keys = reader_->keys;
    const Value groups = geometry.source[keys.groups];
    const std::uint32_t count = count_within(groups[keys.length].to_number(0), UINT32_MAX);
    reader_->engine.require(reader_->engine.meter().charge(std::uint64_t{count} * 4));
    std::vector<Range> ranges(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        const Value group = groups.item(index);
        ranges[index] = within(geometry.range, group);
        ranges[index].material = count_within(group[keys.material_index].to_number(0), UINT32_MAX);
    }
    return ranges;
}

} // namespace troupe::objects
