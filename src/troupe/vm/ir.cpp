#include "troupe/vm/ir.hpp"

#include "troupe/vm/native.hpp"

#include <algorithm>

namespace troupe::vm {

bool may_mutate(const Overloads* natives) {
    return natives != nullptr && std::ranges::any_of(natives->all(), &Native::mutates);
}

const Node& root_of(const Node& place) {
    const Node* node = &place;
    while (node->kind == Kind::Field || node->kind == Kind::Index) node = node->children.data();
    return *node;
}

const Node* changed_place(const Node& node) {
    switch (node.kind) {
    case Kind::Assign:
    case Kind::Update:
    case Kind::Method:
    case Kind::Apply: return node.children.data();
    case Kind::CallNative: return node.flag && may_mutate(node.natives) ? node.children.data() : nullptr;
    case Kind::CallValue: return node.flag ? &node.children[1] : nullptr;
    default: return nullptr;
    }
}

const Node* host_reader_of(const Node& place) {
    if (place.kind != Kind::Content) return nullptr;
    const Node& cell = place.children.front();
    if (cell.kind != Kind::CallNative || cell.natives == nullptr) return nullptr;
    return cell.natives->all().front()->is_variable_cell ? &cell.children.back() : nullptr;
}

bool may_change_local(const Node& node, std::uint32_t local) {
    if (const Node* place = changed_place(node)) {
        const Node& root = root_of(*place);
        if (root.kind == Kind::Local && root.index == local) return true;
    }
    return std::ranges::any_of(node.children, [local](const Node& child) { return may_change_local(child, local); });
}

} // namespace troupe::vm
