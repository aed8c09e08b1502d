fn test_both_find_the_treasure() {
    load_scene("scenes/main.ron");
    wait(0.1);
    assert_eq(get_on("Ann", "Inventory.items"), ["map", "treasure"]);
    assert_eq(get_on("Bob", "Inventory.items"), ["map", "treasure"]);
}
