export const LIMIT = 3;
fn twice(x) { x * 2 }
private fn secret() { nobody_has_this() } // error: no function named `nobody_has_this`
