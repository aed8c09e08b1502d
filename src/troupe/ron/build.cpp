#include "troupe/ron/builder.hpp"
#include "troupe/ron/write.hpp"

#include <string>
#include <vector>

namespace troupe::ron {
namespace {

class TreeVisitor final : public Visitor {
public:
    void boolean(bool value) override { add(Value::boolean(value)); }
    void integer(std::int64_t value) override { add(Value::integer(value)); }
    void unsigned_integer(std::uint64_t value) override { add(Value::unsigned_integer(value)); }
    void float32(float value) override { add(Value::float32(value)); }
    void float64(double value) override { add(Value::float64(value)); }
    void string(std::string_view text) override { add(Value::string(text)); }
    void identifier(std::string_view name) override { add(Value::identifier(name)); }
    void none() override { add(Value::none()); }
    void character(char32_t value) override { add(Value::character(value)); }
    void bytes(std::string_view bytes) override { add(Value::bytes(bytes)); }

    void begin(Kind /*kind*/, std::string_view name) override { open_.push_back({builder_.mark(), std::string{name}}); }
    void field(std::string_view name) override { identifier(name); }
    void end(Kind kind) override {
        Value group = builder_.close(kind, open_.back().mark, open_.back().name);
        open_.pop_back();
        add(std::move(group));
    }

    Value take() { return std::move(root_); }

private:
    struct Group {
        std::size_t mark;
        std::string name;
    };

    void add(Value value) {
        if (open_.empty()) {
            root_ = std::move(value);
        } else {
            builder_.push(std::move(value));
        }
    }

    Builder builder_;
    std::vector<Group> open_;
    Value root_;
};

} // namespace

Value build(FunctionRef<void(Visitor&)> produce) {
    TreeVisitor tree;
    produce(tree);
    return tree.take();
}

} // namespace troupe::ron
