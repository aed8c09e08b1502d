#pragma once

#include "troupe/world/app.hpp"

#include <cstddef>
#include <string>
#include <vector>

struct Inventory {
    std::vector<std::string> items;
    std::size_t max_slots = 8;
};

/// Gives scripts, in every language, an inventory to fill and to read.
class InventoryModule final : public troupe::Module {
public:
    [[nodiscard]] std::string_view name() const override { return "inventory"; }
    void build(troupe::App& app) override;
};
