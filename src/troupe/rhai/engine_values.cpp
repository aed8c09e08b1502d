// Values on their way between C++ and a script.

#include "troupe/base/text.hpp"
#include "troupe/rhai/engine_realm.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <format>
#include <limits>
#include <unordered_map>

namespace troupe::rhai {

using vm::Type;
using vm::Value;

namespace binding {
namespace {

class HostObject final : public vm::ForeignData {
public:
    HostObject(std::any held, std::shared_ptr<const std::string> name)
        : content(std::move(held)), name_(std::move(name)) {}

    [[nodiscard]] std::string_view type_name() const override { return *name_; }
    [[nodiscard]] const std::type_info& type() const override { return content.type(); }
    [[nodiscard]] std::unique_ptr<ForeignData> clone() const override { return std::make_unique<HostObject>(*this); }

    std::any content;

private:
    std::shared_ptr<const std::string> name_;
};

/// Null if `value` is anything else, such as one of the library's iterators.
const HostObject* host_object_in(const Value& value) {
    return value.is(Type::Foreign) ? dynamic_cast<const HostObject*>(value.as<vm::Foreign>().data.get()) : nullptr;
}

[[noreturn]] void fail_type(std::string_view wanted, const Value& value) {
    vm::fail("TypeMismatch", std::format("expected {}, found {}", wanted, language().type_name(value)));
}

const Value& expect(Value&& value, Type type) = delete;
const Value& expect(const Value& value, Type type) {
    if (!value.is(type)) fail_type(language().type_name(type), value);
    return value;
}

void charge_bytes(const Realm& realm, std::size_t bytes) {
    if (realm.machine != nullptr) realm.machine->charge_bytes(bytes);
}

void charge_items(const Realm& realm, std::size_t items) {
    if (realm.machine != nullptr) realm.machine->charge_items(items);
}

Value make_text(Realm& realm, std::string_view text) {
    charge_bytes(realm, text.size());
    return find_invalid_utf8(text) ? vm::make_string(realm.heap, as_utf8(text)) : vm::make_string(realm.heap, text);
}

/// Copies a value from another script. It keeps a stack of its own, and parts that were shared stay shared, so the
/// copy of any value is as small as the original.
class Importer {
public:
    explicit Importer(Realm& realm) : realm_(&realm) {}

    [[nodiscard]] Value copy(const Value& original) && {
        Value result;
        pending_.emplace_back(&original, &result);
        while (!pending_.empty()) {
            const auto [from, to] = pending_.back();
            pending_.pop_back();
            if (!from->is_object()) {
                *to = *from;
                continue;
            }
            Value& known = copies_[from->object()];
            if (known.is(Type::Unit)) known = start(*from);
            *to = known;
            to->set_tag(from->tag());
        }
        return result;
    }

private:
    /// A container's items are left to be filled in.
    Value start(const Value& from) {
        vm::Heap& heap = realm_->heap;
        Value result;
        const Writer to{*realm_, result};
        if (from.is(Type::Array)) {
            const std::span<const Value> items = from.as<vm::Array>().items();
            to.start_array(items.size());
            auto& array = result.edit<vm::Array>(heap);
            array.resize(items.size());
            queue(items, array.items());
        } else if (from.is(Type::Map)) {
            const auto& original = from.as<vm::Map>();
            to.start_map();
            for (std::size_t slot = 0; slot < original.size(); ++slot) {
                static_cast<void>(to.add_entry(original.key(slot).view()));
            }
            queue(original.values(), result.edit<vm::Map>(heap).values());
        } else if (from.is(Type::String)) {
            to.string(vm::text_of(from));
        } else if (from.is(Type::Blob)) {
            to.blob(std::as_bytes(from.as<vm::Blob>().items()));
        } else if (from.is(Type::Range)) {
            const auto& range = from.as<vm::Range>();
            result = vm::make_range(heap, range.start, range.end, range.inclusive);
        } else if (const HostObject* object = host_object_in(from)) {
            to.object(object->content);
        } else {
            vm::fail("TypeMismatch", std::format("a value of type {} cannot leave the script that made it",
                                                 language().type_name(from)));
        }
        return result;
    }

    void queue(std::span<const Value> from, std::span<Value> to) {
        for (std::size_t index = 0; index < from.size(); ++index) pending_.emplace_back(&from[index], &to[index]);
    }

    Realm* realm_;
    std::vector<std::pair<const Value*, Value*>> pending_;
    std::unordered_map<const vm::Object*, Value> copies_;
};

/// For a value that the host makes. The limits apply once it is given to a script.
std::shared_ptr<Realm> make_host_realm() {
    constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
    return std::make_shared<Realm>(Limits{.value_bytes = most, .heap_bytes = most}, std::make_shared<TypeNames>());
}

Value value_in(const std::shared_ptr<const Held>& held) {
    return held ? held->value : Value{};
}

} // namespace

void TypeNames::set(const std::type_info& type, std::string name) {
    names_[type] = std::make_shared<const std::string>(find_invalid_utf8(name) ? as_utf8(name) : std::move(name));
}

std::shared_ptr<const std::string> TypeNames::of(const std::type_info& type) const {
    const auto found = names_.find(type);
    return found != names_.end() ? found->second : unnamed_;
}

Dynamic hold(Realm& realm, const Value& value) {
    Dynamic result;
    Reader{realm, value}.share(result);
    return result;
}

void run_host_code(FunctionRef<void()> code) {
    try {
        code();
    } catch (const vm::Fault&) {
        throw;
    } catch (const std::exception& error) {
        vm::fail("HostException", as_utf8(error.what()));
    } catch (...) {
        vm::fail("HostException", "a host function threw an exception");
    }
}

std::expected<void, Diagnostics> guarded(FunctionRef<void()> convert) {
    try {
        run_host_code(convert);
        return {};
    } catch (const vm::Fault& fault) {
        return std::unexpected{Diagnostics{vm::describe(fault)}};
    }
}

void fail_range(const std::string& digits) {
    vm::fail("Overflow", digits + " does not fit in the integer type that is to hold it");
}

Reader Invocation::argument(std::size_t index) const {
    return {*realm, index == 0 ? *first : rest[index - 1]};
}

bool Reader::is_unit() const {
    return value_->is(Type::Unit);
}

bool Reader::boolean() const {
    return expect(*value_, Type::Bool).as_bool();
}

std::int64_t Reader::integer() const {
    return expect(*value_, Type::Int).as_int();
}

double Reader::number() const {
    if (!value_->is_number()) fail_type("a number", *value_);
    return value_->to_float();
}

char32_t Reader::character() const {
    return expect(*value_, Type::Char).as_char();
}

std::string_view Reader::string() const {
    const std::string_view text = vm::text_of(expect(*value_, Type::String));
    charge_bytes(*realm_, text.size());
    return text;
}

std::span<const std::byte> Reader::blob() const {
    const std::span<const std::uint8_t> bytes = expect(*value_, Type::Blob).as<vm::Blob>().items();
    charge_bytes(*realm_, bytes.size());
    return std::as_bytes(bytes);
}

const std::any& Reader::object(const std::type_info& type) const {
    const HostObject* found = host_object_in(*value_);
    if (found == nullptr || found->type() != type) fail_type(*realm_->type_names->of(type), *value_);
    return found->content;
}

void Reader::for_each_item(FunctionRef<void(Reader)> visit) const {
    const std::span<const Value> items = expect(*value_, Type::Array).as<vm::Array>().items();
    charge_items(*realm_, items.size());
    for (const Value& item : items) visit({*realm_, item});
}

void Reader::for_each_entry(FunctionRef<void(std::string_view, Reader)> visit) const {
    const auto& map = expect(*value_, Type::Map).as<vm::Map>();
    charge_items(*realm_, map.size());
    for (std::size_t slot = 0; slot < map.size(); ++slot) {
        charge_bytes(*realm_, map.key(slot).size);
        visit(map.key(slot).view(), {*realm_, map.values()[slot]});
    }
}

void Reader::share(Dynamic& target) const {
    target.held_ = is_unit() ? nullptr : std::make_shared<const Held>(realm_->shared_from_this(), *value_);
}

void Writer::boolean(bool value) const {
    *value_ = Value::boolean(value);
}

void Writer::integer(std::int64_t value) const {
    *value_ = Value::integer(value);
}

void Writer::number(double value) const {
    *value_ = Value::number(value);
}

void Writer::character(char32_t value) const {
    const bool is_valid = value < 0xD800 || (value > 0xDFFF && value <= 0x10'FFFF);
    *value_ = Value::character(is_valid ? value : U'\uFFFD');
}

void Writer::string(std::string_view text) const {
    *value_ = make_text(*realm_, text);
}

void Writer::blob(std::span<const std::byte> bytes) const {
    charge_bytes(*realm_, bytes.size());
    *value_ = vm::Blob::copy_of(realm_->heap, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

void Writer::object(std::any content) const {
    std::shared_ptr<const std::string> name = realm_->type_names->of(content.type());
    *value_ = vm::make_foreign(realm_->heap, std::make_unique<HostObject>(std::move(content), std::move(name)));
}

void Writer::dynamic(const Dynamic& value) const {
    const Value source = value_in(value.held_);
    const bool is_ours = !source.is_object() || value.held_->realm.get() == realm_;
    *value_ = is_ours ? source : Importer{*realm_}.copy(source);
}

void Writer::start_array(std::size_t capacity) const {
    charge_items(*realm_, capacity);
    *value_ = vm::Array::make(realm_->heap, capacity);
}

void Writer::start_map() const {
    *value_ = vm::Map::make(realm_->heap);
}

Writer Writer::add_item() const {
    auto& array = value_->edit<vm::Array>(realm_->heap);
    array.push({});
    return {*realm_, array.items().back()};
}

Writer Writer::add_entry(std::string_view key) const {
    auto& map = value_->edit<vm::Map>(realm_->heap);
    if (map.size() % 16 == 15) charge_items(*realm_, 16);
    return {*realm_, map.at(make_text(*realm_, key).as<vm::String>())};
}

void Writer::replace(FunctionRef<void(Writer)> write) const {
    Value fresh;
    write({*realm_, fresh});
    *value_ = std::move(fresh);
}

std::any& Writer::edit_object() const {
    return static_cast<HostObject&>(*value_->edit<vm::Foreign>(realm_->heap).data).content;
}

} // namespace binding

std::expected<Dynamic, Diagnostics> Dynamic::make(FunctionRef<void(binding::Writer)> write) {
    const std::shared_ptr<binding::Realm> realm = binding::make_host_realm();
    Value value;
    return binding::guarded([&] { write({*realm, value}); }).transform([&] { return binding::hold(*realm, value); });
}

std::expected<void, Diagnostics> Dynamic::read(FunctionRef<void(binding::Reader)> visit) const {
    const std::shared_ptr<binding::Realm> realm = held_ ? held_->realm : binding::make_host_realm();
    const Value value = binding::value_in(held_);
    // This may be called from within a registered function, where a limit must not become an error that is ignored.
    vm::Machine* const machine = std::exchange(realm->machine, nullptr);
    std::expected<void, Diagnostics> result = binding::guarded([&] { visit({*realm, value}); });
    realm->machine = machine;
    return result;
}

bool Dynamic::is_unit() const {
    return held_ == nullptr;
}

std::string Dynamic::type_name() const {
    return std::string{language().type_name(binding::value_in(held_))};
}

std::string Dynamic::to_string(std::size_t max_bytes) const {
    return display_text(binding::value_in(held_), max_bytes);
}

std::string Dynamic::to_debug(std::size_t max_bytes) const {
    return debug_text(binding::value_in(held_), max_bytes);
}

} // namespace troupe::rhai
