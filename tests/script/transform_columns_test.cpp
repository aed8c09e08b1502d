#include "troupe/script/transform_columns.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <utility>
#include <vector>

namespace troupe::script {
namespace {

using Floats = std::array<float, sizeof(Transform) / sizeof(float)>;

/// Every float is its own place among them all.
std::vector<Transform> numbered_transforms(std::size_t count) {
    std::vector<Transform> transforms;
    for (std::size_t row = 0; row < count; ++row) {
        Floats floats{};
        for (std::size_t at = 0; at < floats.size(); ++at) floats[at] = static_cast<float>((row * floats.size()) + at);
        transforms.push_back(std::bit_cast<Transform>(floats));
    }
    return transforms;
}

void expect_round_trip(vm::InstructionSet instructions, TransformPart part, std::size_t first, std::size_t count) {
    std::vector<Transform> transforms = numbered_transforms(count);
    TransformColumns columns{};
    gather(instructions, transforms, part, columns);
    vm::Mask rows{};
    for (std::size_t row = 0; row < count; ++row) {
        rows[row] = row % 37 == 20 ? 0 : 1;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            ASSERT_EQ(columns[column][row], static_cast<float>((row * Floats{}.size()) + first + column));
            columns[column][row] += 0.5F;
        }
    }

    scatter(instructions, columns, part, rows, transforms);
    for (std::size_t row = 0; row < count; ++row) {
        const auto floats = std::bit_cast<Floats>(transforms[row]);
        for (std::size_t at = 0; at < floats.size(); ++at) {
            const bool is_written = rows[row] != 0 && at >= first && at < first + columns.size();
            ASSERT_EQ(floats[at], static_cast<float>((row * floats.size()) + at) + (is_written ? 0.5F : 0));
        }
    }
}

TEST(TransformColumns, TakeAPartOfEveryRowAndPutBackOnlyTheRowsAsked) {
    for (int instructions = 0; instructions <= std::to_underlying(vm::best_instruction_set()); ++instructions) {
        for (const auto& [part, first] :
             {std::pair{TransformPart::Translation, 0U}, {TransformPart::Rotation, 3U}, {TransformPart::Scale, 6U}}) {
            for (const std::size_t count : {1, 4, 15, 16, 17, 100, 128}) {
                SCOPED_TRACE(::testing::Message() << instructions << ", from float " << first << " of " << count);
                expect_round_trip(static_cast<vm::InstructionSet>(instructions), part, first, count);
            }
        }
    }
}

} // namespace
} // namespace troupe::script
