#pragma once

#include "troupe/world/component_store.hpp"
#include "troupe/world/paged_array.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace troupe::detail {

/// The transforms of a scene that borrows no registry, in pages of 128 rows.
///
/// Whoever works on the same entities in every frame may *claim* a page for them. Their transforms then lie side by
/// side, in rows of its choosing, and stay there however others come and go. All other transforms are *loose*: they
/// take any vacant row of an unclaimed page, and make way when that is claimed.
class TransformPages final : public TransformStore {
public:
    static constexpr std::uint32_t page_size = 128;

    [[nodiscard]] bool contains(Handle handle) const override { return place_of(handle) != nowhere; }
    [[nodiscard]] void* find(Handle handle) override;
    void put(Handle handle, void* value) override;
    void erase(Handle handle) override;
    void each(FunctionRef<void(Handle)> visit) const override;
    void prefetch(std::span<const Handle> handles) const override;

    [[nodiscard]] Transform* load(std::span<const Handle> handles, Transform* scratch) override;
    void store(std::span<const Handle> handles, const Transform* rows) override;
    [[nodiscard]] const void* address_of(Handle handle) const override;
    /// Rises whenever a transform comes, goes or moves.
    [[nodiscard]] std::uint64_t layout() const { return layout_; }

    /// Claims a page, and moves the transform of `handles[k]` to its row k. A null handle leaves its row vacant.
    /// Nothing, and no change, if there is no entity among them or one is not loose.
    [[nodiscard]] std::optional<std::uint32_t> claim(std::span<const Handle> handles);
    /// Leaves its transforms loose, where they are.
    void release(std::uint32_t page);

    // For a claimed page.

    [[nodiscard]] Transform* rows_of(std::uint32_t page) { return &rows_[std::size_t{page} * page_size]; }
    /// Moves the entity's transform to a vacant row. False if it is not loose.
    bool move_in(std::uint32_t page, std::size_t row, Handle handle);
    /// Makes a row vacant, if it is not.
    void move_out(std::uint32_t page, std::size_t row);

private:
    /// A page's number * `page_size` + a row.
    using Place = std::uint32_t;
    static constexpr Place nowhere = UINT32_MAX;

    struct Page {
        /// A bit for each row.
        std::array<std::uint64_t, 2> vacant{UINT64_MAX, UINT64_MAX};
        bool is_claimed = false;
        /// In `with_room_`.
        bool is_listed = false;
    };

    [[nodiscard]] Place place_of(Handle handle) const {
        if (!places_.has_page_of(slot_of(handle)) || handle == Handle::Null) return nowhere;
        const Place place = places_[slot_of(handle)];
        return owners_[place] == handle ? place : nowhere;
    }
    [[nodiscard]] bool is_loose(Place place) const { return place != nowhere && !pages_[place / page_size].is_claimed; }
    /// Null unless they lie side by side, with a vacant row for each null handle.
    [[nodiscard]] Transform* contiguous_rows(std::span<const Handle> handles);

    /// A vacant row of an unclaimed page.
    [[nodiscard]] Place find_room();
    void offer_room(std::uint32_t page);
    void occupy(Place place, Handle handle, const Transform& transform);
    void vacate(Place place);
    /// Overwrites what is at `to`.
    void move(Place from, Place to);

    /// Both by place. A vacant row has no owner.
    PagedArray<Transform> rows_;
    PagedArray<Handle> owners_;
    /// By slot. That of a dead entity is stale.
    PagedArray<Place> places_;
    std::vector<Page> pages_;
    /// Every unclaimed page that has a vacant row, and some that no longer do.
    std::vector<std::uint32_t> with_room_;
    std::uint64_t layout_ = 0;
};

} // namespace troupe::detail
