#include "troupe/script/group_lanes.hpp"

#include <cstddef>
#include <cstring>

namespace troupe::script {
namespace {

using Four = float __attribute__((vector_size(16)));

struct Block {
    Four a;
    Four b;
    Four c;
    Four d;
};

/// Where the four floats of each `TransformPart` start.
constexpr std::array<std::size_t, 3> part_offsets{
    offsetof(Transform, translation), offsetof(Transform, scale) - sizeof(float), offsetof(Transform, rotation)};
static_assert(sizeof(Transform) == 10 * sizeof(float) && part_offsets[1] + sizeof(Four) == sizeof(Transform));

Four load(const void* from) {
    Four values;
    std::memcpy(&values, from, sizeof values);
    return values;
}

void store(void* to, Four values) {
    std::memcpy(to, &values, sizeof values);
}

Block transposed(const Block& block) {
    const Four low_ab = __builtin_shufflevector(block.a, block.b, 0, 4, 1, 5);
    const Four low_cd = __builtin_shufflevector(block.c, block.d, 0, 4, 1, 5);
    const Four high_ab = __builtin_shufflevector(block.a, block.b, 2, 6, 3, 7);
    const Four high_cd = __builtin_shufflevector(block.c, block.d, 2, 6, 3, 7);
    return {__builtin_shufflevector(low_ab, low_cd, 0, 1, 4, 5), __builtin_shufflevector(low_ab, low_cd, 2, 3, 6, 7),
            __builtin_shufflevector(high_ab, high_cd, 0, 1, 4, 5),
            __builtin_shufflevector(high_ab, high_cd, 2, 3, 6, 7)};
}

bool has_four_from(const vm::Mask& rows, std::size_t first) {
    std::uint32_t four = 0;
    std::memcpy(&four, &rows[first], sizeof four);
    return four == 0x0101'0101U;
}

} // namespace

void GroupLanes::gather(std::size_t part) {
    staged_[part] = true;
    Columns& columns = parts_[part];
    const std::span<const Transform> transforms = transforms_->read();
    const std::byte* first = std::as_bytes(transforms).data() + part_offsets[part];
    const auto row_at = [first](std::size_t row) { return load(first + (row * sizeof(Transform))); };

    std::size_t row = 0;
    for (; row + 4 <= transforms.size(); row += 4) {
        const Block block = transposed({row_at(row), row_at(row + 1), row_at(row + 2), row_at(row + 3)});
        store(&columns[0][row], block.a);
        store(&columns[1][row], block.b);
        store(&columns[2][row], block.c);
        store(&columns[3][row], block.d);
    }
    for (; row < transforms.size(); ++row) {
        const Four values = row_at(row);
        for (std::size_t column = 0; column < columns.size(); ++column) columns[column][row] = values[column];
    }
}

void GroupLanes::scatter(std::size_t part, const vm::Mask& rows) {
    const Columns& columns = parts_[part];
    const std::span<Transform> transforms = transforms_->edit();
    std::byte* first = std::as_writable_bytes(transforms).data() + part_offsets[part];
    const auto row_at = [first](std::size_t row) { return first + (row * sizeof(Transform)); };

    for (std::size_t row = 0; row < transforms.size(); row += 4) {
        const Block block = transposed(
            {load(&columns[0][row]), load(&columns[1][row]), load(&columns[2][row]), load(&columns[3][row])});
        if (has_four_from(rows, row)) [[likely]] {
            store(row_at(row), block.a);
            store(row_at(row + 1), block.b);
            store(row_at(row + 2), block.c);
            store(row_at(row + 3), block.d);
            continue;
        }
        if (rows[row] != 0) store(row_at(row), block.a);
        if (rows[row + 1] != 0) store(row_at(row + 1), block.b);
        if (rows[row + 2] != 0) store(row_at(row + 2), block.c);
        if (rows[row + 3] != 0) store(row_at(row + 3), block.d);
    }
}

// The rotation comes last, since the other two put back the old value of one of its floats.
void GroupLanes::commit(vm::Mask& finished) {
    for (std::size_t part = 0; part < part_count; ++part) {
        if (edited_[part]) scatter(part, finished);
    }
    fields_.commit(finished);
    if (!has_drawn_) return;
    InstanceGroup::PerRow<std::uint64_t>& streams = group_->random_streams(pass_->app);
    vm::for_each_lane([&](std::size_t lane) { streams[lane] = finished[lane] != 0 ? random_[lane] : streams[lane]; });
}

Transform GroupLanes::transform_of(std::size_t lane) const {
    Transform transform = transforms_->read()[lane];
    const auto overlay = [&]<TransformPart Part>(PartValue<Part>& value) {
        if (edited_[std::to_underlying(Part)]) value = get<Part>(parts_[std::to_underlying(Part)], lane);
    };
    overlay.operator()<TransformPart::Translation>(transform.translation);
    overlay.operator()<TransformPart::Scale>(transform.scale);
    overlay.operator()<TransformPart::Rotation>(transform.rotation);
    return transform;
}

std::span<const std::byte> GroupLanes::upcoming() const {
    if (next_ == nullptr || !next_->transforms.used) return {};
    const std::span<const Handle> handles = next_->handles();
    const void* first = next_->transforms.rows;
    if (first == nullptr) first = pass_->scene.transform_address(handles.front());
    if (first == nullptr) return {};
    return {static_cast<const std::byte*>(first), handles.size() * sizeof(Transform)};
}

} // namespace troupe::script
