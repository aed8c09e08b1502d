#include "troupe/base/radix_sort.hpp"

#include <gtest/gtest.h>

#include <random>

namespace troupe {
namespace {

TEST(RadixSort, AgreesWithAStableSortForKeysOfAnyWidth) {
    using Item = std::pair<std::uint64_t, std::size_t>;
    std::mt19937_64 random{1};
    for (const std::size_t count : {0, 1, 256, 257, 3'000}) {
        for (const int bits : {1, 11, 12, 40, 64}) {
            std::vector<Item> items;
            while (items.size() < count) items.emplace_back(~(random() >> (64 - bits)), items.size());
            std::vector<Item> expected = items;
            std::ranges::stable_sort(expected, {}, &Item::first);
            radix_sort(items, [](const Item& item) { return item.first; });
            EXPECT_EQ(items, expected) << count << " keys of " << bits << " bits";
        }
    }
}

} // namespace
} // namespace troupe
