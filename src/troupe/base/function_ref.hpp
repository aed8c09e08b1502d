#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

namespace troupe {

template <class Signature>
class FunctionRef;

/// A callable that is borrowed for the length of a call, and never allocates.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
public:
    template <std::invocable<Args...> F>
        requires(!std::same_as<F, FunctionRef>)
    FunctionRef(const F& callable)
        : callable_(std::addressof(callable)), call_([](const void* target, Args... args) -> Result {
              return (*static_cast<const F*>(target))(std::forward<Args>(args)...);
          }) {}

    Result operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

private:
    const void* callable_;
    Result (*call_)(const void*, Args...);
};

} // namespace troupe
