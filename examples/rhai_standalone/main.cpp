// Rhai as an embedded language, with no world. It links `troupe::rhai` alone.

#include "troupe/rhai/engine.hpp"

#include <iostream>

struct Hero {
    std::string name;
    int hp = 100;

    void hurt(int damage) { hp -= damage; }
};

int main() {
    troupe::rhai::Engine engine{{.limits = {.operations = 100'000}}};
    engine.register_fn("twice", [](int n) { return n * 2; });
    engine.register_type<Hero>("Hero")
        .register_field("name", &Hero::name)
        .register_field("hp", &Hero::hp)
        .register_fn("hurt", &Hero::hurt);

    std::cout << engine.eval<int>("twice(21)").value_or(0) << '\n'; // 42

    const char* source = R"(
        let hits = 0;
        fn strike(hero, damage) { hits += 1; hero.hurt(damage); hero }
        fn heal(hero) { hero.hpp += 10; hero }
    )";
    auto rules = engine.compile(source, "rules.rhai");
    if (!rules) {
        std::cerr << troupe::render(rules.error()) << '\n';
        return 1;
    }

    Hero hero{.name = "Ada"};
    for (const int damage : {10, 20}) hero = rules->call<Hero>("strike", hero, damage).value_or(hero);
    std::cout << hero.name << " has " << hero.hp << " hp\n";       // Ada has 70 hp
    std::cout << rules->get<int>("hits").value_or(0) << " hits\n"; // 2 hits

    if (const auto healed = rules->call<Hero>("heal", hero); !healed) {
        std::cout << troupe::render(healed.error()) << '\n'; // ... did you mean `hp`?
    }
}
