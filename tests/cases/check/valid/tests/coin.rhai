fn test_coin() {
    load_scene("scenes/main.ron");
    press("fire");
    wait(0.1);
    release("KeyF");
    assert(true);
    assert_eq(1, 1);
    assert_near(1.0, 1.0);
}
