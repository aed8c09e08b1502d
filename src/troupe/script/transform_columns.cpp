// A wide vector is a row of 4 by 4 blocks, each transposed by itself, which takes no more shuffles than one block does.
// Vectors pass by reference, since their calling convention differs between instruction sets.

#include "troupe/script/transform_columns.hpp"

#include <cstddef>
#include <cstring>
#include <utility>

namespace troupe::script {
namespace {

using Four = float __attribute__((vector_size(16)));
using Eight = float __attribute__((vector_size(32)));
using Sixteen = float __attribute__((vector_size(64)));

template <class Vector>
constexpr std::size_t floats_in = sizeof(Vector) / sizeof(float);

/// Where the four floats of each `TransformPart` start.
constexpr std::array<std::size_t, 3> part_offsets{
    offsetof(Transform, translation), offsetof(Transform, scale) - sizeof(float), offsetof(Transform, rotation)};
static_assert(sizeof(Transform) == 10 * sizeof(float) && part_offsets[1] + sizeof(Four) == sizeof(Transform));

template <class Vector>
struct Blocks {
    Vector a;
    Vector b;
    Vector c;
    Vector d;
};

/// In each block, takes those floats: 0 to 3 of `left`, or 4 to 7 of `right`.
template <int A, int B, int C, int D, class Vector>
void shuffle(Vector& result, const Vector& left, const Vector& right) {
    // GCC takes neither a parameter pack nor a call in this built-in.
    constexpr int skip = static_cast<int>(floats_in<Vector>) - 4;
    constexpr int a = A + (A / 4 * skip);
    constexpr int b = B + (B / 4 * skip);
    constexpr int c = C + (C / 4 * skip);
    constexpr int d = D + (D / 4 * skip);
    if constexpr (floats_in<Vector> == 4) {
        result = __builtin_shufflevector(left, right, a, b, c, d);
    } else if constexpr (floats_in<Vector> == 8) {
        result = __builtin_shufflevector(left, right, a, b, c, d, a + 4, b + 4, c + 4, d + 4);
    } else {
        result = __builtin_shufflevector(left, right, a, b, c, d, a + 4, b + 4, c + 4, d + 4, a + 8, b + 8, c + 8,
                                         d + 8, a + 12, b + 12, c + 12, d + 12);
    }
}

template <class Vector>
void transpose(Blocks<Vector>& blocks) {
    Blocks<Vector> pairs;
    shuffle<0, 4, 1, 5>(pairs.a, blocks.a, blocks.b);
    shuffle<0, 4, 1, 5>(pairs.b, blocks.c, blocks.d);
    shuffle<2, 6, 3, 7>(pairs.c, blocks.a, blocks.b);
    shuffle<2, 6, 3, 7>(pairs.d, blocks.c, blocks.d);
    shuffle<0, 1, 4, 5>(blocks.a, pairs.a, pairs.b);
    shuffle<2, 3, 6, 7>(blocks.b, pairs.a, pairs.b);
    shuffle<0, 1, 4, 5>(blocks.c, pairs.c, pairs.d);
    shuffle<2, 3, 6, 7>(blocks.d, pairs.c, pairs.d);
}

// Each block of a vector is for the transform four rows after that of the last.

void load_rows(Four& vector, const std::byte* row) {
    std::memcpy(&vector, row, sizeof vector);
}

void load_rows(Eight& vector, const std::byte* row) {
    Four low;
    Four high;
    load_rows(low, row);
    load_rows(high, row + (4 * sizeof(Transform)));
    vector = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}

void load_rows(Sixteen& vector, const std::byte* row) {
    Eight low;
    Eight high;
    load_rows(low, row);
    load_rows(high, row + (8 * sizeof(Transform)));
    vector = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

void store_rows(std::byte* row, const Four& vector) {
    std::memcpy(row, &vector, sizeof vector);
}

void store_rows(std::byte* row, const Eight& vector) {
    store_rows(row, Four{__builtin_shufflevector(vector, vector, 0, 1, 2, 3)});
    store_rows(row + (4 * sizeof(Transform)), Four{__builtin_shufflevector(vector, vector, 4, 5, 6, 7)});
}

void store_rows(std::byte* row, const Sixteen& vector) {
    store_rows(row, Eight{__builtin_shufflevector(vector, vector, 0, 1, 2, 3, 4, 5, 6, 7)});
    store_rows(row + (8 * sizeof(Transform)),
               Eight{__builtin_shufflevector(vector, vector, 8, 9, 10, 11, 12, 13, 14, 15)});
}

template <class Vector>
void gather_by(const std::byte* first, std::size_t count, TransformColumns* columns) {
    std::size_t row = 0;
    for (; row + floats_in<Vector> <= count; row += floats_in<Vector>) {
        const std::byte* from = first + (row * sizeof(Transform));
        Blocks<Vector> blocks;
        load_rows(blocks.a, from);
        load_rows(blocks.b, from + sizeof(Transform));
        load_rows(blocks.c, from + (2 * sizeof(Transform)));
        load_rows(blocks.d, from + (3 * sizeof(Transform)));
        transpose(blocks);
        std::memcpy(&(*columns)[0][row], &blocks.a, sizeof(Vector));
        std::memcpy(&(*columns)[1][row], &blocks.b, sizeof(Vector));
        std::memcpy(&(*columns)[2][row], &blocks.c, sizeof(Vector));
        std::memcpy(&(*columns)[3][row], &blocks.d, sizeof(Vector));
    }
    for (; row < count; ++row) {
        Four four;
        load_rows(four, first + (row * sizeof(Transform)));
        for (std::size_t column = 0; column < 4; ++column) (*columns)[column][row] = four[column];
    }
}

template <class Vector>
void scatter_by(const TransformColumns* columns, const vm::Mask* rows, std::size_t count, std::byte* first) {
    static constexpr auto all = [] {
        std::array<std::uint8_t, floats_in<Vector>> ones{};
        ones.fill(1);
        return ones;
    }();
    for (std::size_t row = 0; row < count; row += floats_in<Vector>) {
        std::byte* to = first + (row * sizeof(Transform));
        if (std::memcmp(&(*rows)[row], all.data(), all.size()) != 0) [[unlikely]] {
            for (std::size_t lane = row; lane < row + all.size(); ++lane) {
                const Four four{(*columns)[0][lane], (*columns)[1][lane], (*columns)[2][lane], (*columns)[3][lane]};
                if ((*rows)[lane] != 0) store_rows(first + (lane * sizeof(Transform)), four);
            }
            continue;
        }
        Blocks<Vector> blocks;
        std::memcpy(&blocks.a, &(*columns)[0][row], sizeof(Vector));
        std::memcpy(&blocks.b, &(*columns)[1][row], sizeof(Vector));
        std::memcpy(&blocks.c, &(*columns)[2][row], sizeof(Vector));
        std::memcpy(&blocks.d, &(*columns)[3][row], sizeof(Vector));
        transpose(blocks);
        store_rows(to, blocks.a);
        store_rows(to + sizeof(Transform), blocks.b);
        store_rows(to + (2 * sizeof(Transform)), blocks.c);
        store_rows(to + (3 * sizeof(Transform)), blocks.d);
    }
}

} // namespace

void gather(vm::InstructionSet instructions, std::span<const Transform> transforms, TransformPart part,
            TransformColumns& columns) {
    constexpr std::array forms = vm::for_instruction_sets<gather_by<Four>, gather_by<Eight>, gather_by<Sixteen>>();
    forms[std::to_underlying(instructions)](std::as_bytes(transforms).data() + part_offsets[std::to_underlying(part)],
                                            transforms.size(), &columns);
}

void scatter(vm::InstructionSet instructions, const TransformColumns& columns, TransformPart part, const vm::Mask& rows,
             std::span<Transform> transforms) {
    constexpr std::array forms = vm::for_instruction_sets<scatter_by<Four>, scatter_by<Eight>, scatter_by<Sixteen>>();
    forms[std::to_underlying(instructions)](&columns, &rows, transforms.size(),
                                            std::as_writable_bytes(transforms).data() +
                                                part_offsets[std::to_underlying(part)]);
}

} // namespace troupe::script
