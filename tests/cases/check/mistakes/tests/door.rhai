fn test_door() {
    press("Spcae"); // error: did you mean `Space`
    assert_eq(1); // error: `assert_eq` takes
    asert(true); // error: did you mean `assert`
}
