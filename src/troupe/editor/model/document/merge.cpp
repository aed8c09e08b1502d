#include "troupe/editor/model/document/merge.hpp"

#include "troupe/editor/model/text/values.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace troupe::editor::model {
namespace {

std::string own_text_key(const Pieces& pieces) {
    return pieces.head.empty() ? pieces.lead : pieces.head + pieces.tail;
}

std::string name_key(const Pieces& pieces) {
    RonText text{pieces.head + pieces.tail, {}};
    const ron::Value* name = text.root().find("name");
    if (name == nullptr) name = text.root().find("prefab");
    return name != nullptr ? std::string{unwrapped(*name).text()} : std::string{};
}

/// Pairs the children that an item has with those of a draft.
struct Pairing {
    std::vector<Item*> unpaired;
    /// For each of the draft's, or null.
    std::vector<Item*> partners;

    /// Pairs those of one kind and key, in order.
    void pair_by(const std::vector<Draft>& drafts, std::string (*key_of)(const Pieces&)) {
        if (unpaired.empty()) return;
        const auto key = [&](ItemKind kind, const Pieces& pieces) { return key_of(pieces) + static_cast<char>(kind); };
        std::unordered_map<std::string, std::vector<Item**>> waiting;
        for (Item*& item : unpaired | std::views::reverse) waiting[key(item->kind, item->pieces)].push_back(&item);
        for (auto [draft, partner] : std::views::zip(drafts, partners)) {
            if (partner != nullptr) continue;
            const auto found = waiting.find(key(draft.kind, draft.pieces));
            if (found == waiting.end() || found->second.empty()) continue;
            partner = std::exchange(*found->second.back(), nullptr);
            found->second.pop_back();
        }
        std::erase(unpaired, nullptr);
    }
};

} // namespace

void merge(Transaction& transaction, Item& item, Draft draft) {
    transaction.rewrite(item, std::move(draft.pieces));
    Pairing pairing{.partners = std::vector<Item*>(draft.children.size())};
    for (Item* child = item.first; child != nullptr; child = child->next) pairing.unpaired.push_back(child);
    pairing.pair_by(draft.children, own_text_key);
    pairing.pair_by(draft.children, name_key);
    // If as many came as went, they were most likely renamed.
    if (std::ranges::count(pairing.partners, nullptr) == std::ssize(pairing.unpaired)) {
        pairing.pair_by(draft.children, [](const Pieces& /*any*/) { return std::string{}; });
    }

    for (Item* gone : pairing.unpaired) transaction.move(*gone, nullptr, nullptr);
    Item* next = item.first;
    for (auto [child, partner] : std::views::zip(draft.children, pairing.partners)) {
        if (partner == nullptr) {
            transaction.move(transaction.document().make(std::move(child)), &item, next);
            continue;
        }
        if (partner == next) {
            next = next->next;
        } else {
            transaction.move(*partner, &item, next);
        }
        merge(transaction, *partner, std::move(child));
    }
}

} // namespace troupe::editor::model
